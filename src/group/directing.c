/* The facts and actions of directors, who may know where the players are and what they see. */
#include "group/detail.h"

static const float PERSON_HEIGHT = 1.8f, PERSON_RADIUS = 0.4f;

static const wt_kin *kin_or_blank(const wits_call *call)
{
    static const wt_kin blank;
    return wt_has_part(call, WT_PART_KIN) ? wt_kin_of(call) : &blank;
}

static void read_player(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->entity = kin_or_blank(call)->flags & WT_KIN_ATTENDS ? kin_or_blank(call)->maker : 0;
}

static void read_spawned(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = (float)kin_or_blank(call)->spawned;
}

static void read_intensity(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number = kin_or_blank(call)->intensity;
}

static void read_watched(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number =
        value->place.frame == 0 && wt_is_watched(call->sim, value->place.point, PERSON_HEIGHT, PERSON_RADIUS);
}

static void read_nearest_player(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number = value->place.frame == 0 ? wt_distance_to_players(call->sim, value->place.point) : WT_FAR;
}

static void list_players(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const uint32_t index = wt_next_player(call->sim, value[1].name);
    wt_wake_by(call, WT_NOW);
    value[0].entity = index == WT_NONE ? 0 : wt_entity_at(call->sim, index);
    value[1].name = index == WT_NONE ? WT_NONE : index + 1;
}

static wits_status spawn_start(void *user, wits_call *call)
{
    (void)user;
    return wt_start_claim(call, WITS_CLAIM_SPAWN, wt_argument(call, 0).name);
}

static wits_status withdraw_start(void *user, wits_call *call)
{
    (void)user;
    return wt_start_claim(call, WITS_CLAIM_WITHDRAWAL, 0);
}

static const wt_fact_kind FACTS[] = {
    {"player", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_player,
     WT_HELP("For one of `population.each_player`: its player.")},
    {"spawned", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_spawned,
     WT_HELP("How many of the individuals that it has spawned are left.")},
    {"intensity", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_intensity,
     WT_HELP("Of a player: the strength of those who fight it, each counting half at 10 m. It rises over 3 s and ebbs "
             "over 10.")},
    {"watched", WT_SCOPE_PLACE, WITS_TYPE_BOOL, read_watched,
     WT_HELP("For the omniscient: whether a player could see a person there."), .expense = WT_CASTS_RAYS,
     .habitat = WT_FOR_DIRECTORS},
    {"nearest_player", WT_SCOPE_PLACE, WITS_TYPE_NUMBER, read_nearest_player,
     WT_HELP("For the omniscient: metres to the nearest player; 1e9 with none."), .habitat = WT_FOR_DIRECTORS},
    {"players", WT_SCOPE_SOURCE, WITS_TYPE_ENTITY, list_players,
     WT_HELP("For the omniscient: every entity with a `viewer`."), .habitat = WT_FOR_DIRECTORS},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"spawn", spawn_start, wt_await_claim, WT_NEEDS_POWER, 0, 1,
     WT_HELP("Makes `count` of an archetype from `near` to `far` metres from a place, where no player would see them "
             "appear. An `essential` one is never culled. It ends when the game has answered for their bodies."),
     WT_PARAMETERS({"what", WITS_TYPE_NAME, NULL, "spawnable"}, {"at", WITS_TYPE_PLACE, "self.position"},
                   {"count", WITS_TYPE_NUMBER, "1", .most = 4096}, {"near", WITS_TYPE_NUMBER, "0"},
                   {"far", WITS_TYPE_NUMBER, "10"}, {"rank", WITS_TYPE_NAME, "none", "rank"},
                   {"essential", WITS_TYPE_BOOL, "false"})},
    {"withdraw", withdraw_start, wt_await_claim, WT_NEEDS_POWER, 0, 1,
     WT_HELP("Removes what it has spawned, each when it is neither seen nor engaged, and succeeds when none is left.")},
    {0},
};

const wt_vocabulary wt_director_vocabulary = {FACTS, ACTIONS};
