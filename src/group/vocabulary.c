/* The facts and actions of groups and their members. */
#include "core/maths.h"
#include "facts/memory.h"
#include "group/detail.h"
#include "group/hierarchy.h"
#include "group/muster.h"

/* Defines a fact from the `kin` or the `troop` of the agent, which has a value of `otherwise` without one. */
#define FACT(function, part, type, changes, member, if_there, otherwise)                                               \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        const type *own = wt_has_part(call, part) ? wt_part_of(call, part) : NULL;                                     \
        if (changes)                                                                                                   \
            wt_wake_by(call, WT_NOW);                                                                                  \
        value->member = own ? (if_there) : (otherwise);                                                                \
    }
#define KIN(function, ...) FACT(function, WT_PART_KIN, wt_kin, __VA_ARGS__)
#define TROOP(function, ...) FACT(function, WT_PART_TROOP, wt_troop, __VA_ARGS__)

static bool is_in_group(const wits_call *call, const wt_kin *kin)
{
    return kin->parent != WT_NONE && kin->parent != wt_root_of(call->sim);
}

/* The next under the group with that role, or else of that archetype. */
static uint32_t next_match(const wits_call *call, uint32_t index, wits_name name, bool by_role)
{
    do
        index = wt_next_under(call->sim, call->agent->index, index);
    while (index != WT_NONE &&
           (by_role ? wt_kin_at(call->sim, index)->role : wt_archetype_at(call->sim, index)->shown_name) != name);
    return index;
}

static float count_matches(const wits_call *call, wits_name name, bool by_role)
{
    float count = 0;
    for (uint32_t m = call->agent->index; (m = next_match(call, m, name, by_role)) != WT_NONE;)
        count++;
    return count;
}

static wits_entity first_holder(const wits_call *call, wits_name role)
{
    const uint32_t index = next_match(call, call->agent->index, role, true);
    return index == WT_NONE ? 0 : wt_entity_at(call->sim, index);
}

static float count_threats(wits_call *call, float least_grudge)
{
    float count = 0;
    for (uint32_t i = 0; wt_has_part(call, WT_PART_MEMORY) && i < wt_memory_of(call)->count; i++) {
        const wt_recollection *known = wt_recollection_at(wt_memory_of(call), i);
        count += known->detected && wt_is_threat(known) && known->grudge >= least_grudge;
    }
    return count;
}

static void read_threats(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = count_threats(call, 0);
}

static void read_attackers(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = count_threats(call, 1);
}

KIN(read_group, false, entity, is_in_group(call, own) ? wt_entity_at(call->sim, own->parent) : 0, 0)
KIN(read_grouped, false, number, (float)is_in_group(call, own), 0.0f)
KIN(read_role, false, name, own->role, 0)
KIN(read_goal, false, name, own->goal, 0)
KIN(read_goal_place, false, place, own->goal_place, WT_NO_PLACE)
KIN(read_goal_who, false, entity, own->goal_who, 0)
KIN(read_fulfilled, false, number, (float)(own->goal && own->fulfilled == own->order), 0.0f)
KIN(read_size, true, number, (float)own->size, 0.0f)
KIN(read_strength, true, number, (float)own->weight / WT_WEIGHT_UNIT, 0.0f)
KIN(read_detail, true, name, wits_name_of(wt_detail_words[own->detail]), 0)
TROOP(read_holders, true, number, count_matches(call, value->name, true), 0.0f)
TROOP(read_holder, true, entity, first_holder(call, value->name), 0)
TROOP(read_count, true, number, count_matches(call, value->name, false), 0.0f)
TROOP(read_spread, true, number, own->spread, 0.0f)
TROOP(read_mark, false, entity, own->mark, 0)
TROOP(read_rumour, false, place, own->rumour, WT_NO_PLACE)
TROOP(read_rumour_alarm, false, number, own->rumour_alarm, 0.0f)
TROOP(read_rumour_age, true, number, own->rumour_at ? wt_seconds(call->sim->clock.now - own->rumour_at) : WT_FAR,
      WT_FAR)

static wits_status order_start(void *user, wits_call *call)
{
    (void)user;
    return wt_start_claim(call, WITS_CLAIM_ORDER, wt_argument(call, 0).name);
}

static wits_status form_start(void *user, wits_call *call)
{
    (void)user;
    return wt_start_claim(call, WITS_CLAIM_FORM, wt_argument(call, 0).name);
}

static wits_status survey_start(void *user, wits_call *call)
{
    (void)user;
    return wt_start_claim(call, WITS_CLAIM_SURVEY, 0);
}

static wits_status fulfil(void *user, wits_call *call)
{
    (void)user;
    if (wt_has_part(call, WT_PART_KIN))
        wt_kin_of(call)->fulfilled = wt_kin_of(call)->order;
    wt_wake_by(call, WT_NOW);
    return WITS_SUCCESS;
}

static const wt_fact_kind FACTS[] = {
    {"group", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_group,
     WT_HELP("The group that it is directly in, or none for a loner. Plain `group.KEY` reads a value of the nearest "
             "group above it that has one.")},
    {"grouped", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_grouped, WT_HELP("Whether it is in a group.")},
    {"role", WT_SCOPE_SELF, WITS_TYPE_NAME, read_role, WT_HELP("The role that its group has given it, or none.")},
    {"goal", WT_SCOPE_SELF, WITS_TYPE_NAME, read_goal, WT_HELP("What its group has ordered, or none.")},
    {"goal_place", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_goal_place, WT_HELP("That order's place, or nowhere.")},
    {"goal_who", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_goal_who, WT_HELP("Whom that order is about, or none.")},
    {"fulfilled", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_fulfilled,
     WT_HELP("Whether it has run `fulfil` since that order came.")},
    {"size", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_size,
     WT_HELP("The individuals in a group, at any depth; 1 for an individual.")},
    {"strength", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_strength, WT_HELP("The sum of their `tactics.strength`.")},
    {"detail", WT_SCOPE_SELF, WITS_TYPE_NAME, read_detail, WT_HELP("full, reduced, abstract or asleep.")},
    {"threats", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_threats, WT_HELP("How many detected hostiles it remembers.")},
    {"attackers", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_attackers,
     WT_HELP("How many of those it has a `grudge` against.")},
    {"holders", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_holders,
     WT_HELP("How many in a group, at any depth, have a role."), "role"},
    {"holder", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_holder, WT_HELP("The first of those, or none."), "role"},
    {"count", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_count,
     WT_HELP("How many in a group, at any depth, are of an archetype."), "archetype"},
    {"spread", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_spread,
     WT_HELP("Metres from a group's middle to its farthest body.")},
    {"mark", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_mark,
     WT_HELP("The hostile that `form` has dealt to this subgroup, or none.")},
    {"rumour", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_rumour,
     WT_HELP("The last clue that a group's members have reported, or nowhere.")},
    {"rumour_age", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_rumour_age,
     WT_HELP("Seconds since it was noticed; 1e9 without one.")},
    {"rumour_alarm", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_rumour_alarm, WT_HELP("How alarming it was.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"order", order_start, wt_await_claim, WT_NEEDS_GROUP, 0, 1,
     WT_HELP("Gives a goal to all members, or to those with the role `to`, until it is stopped. With `await`, it "
             "succeeds when all of them have run `fulfil`."),
     WT_PARAMETERS({"goal", WITS_TYPE_NAME, NULL, "goal"}, {"to", WITS_TYPE_NAME, "none", "role"},
                   {"at", WITS_TYPE_PLACE, "none"}, {"who", WITS_TYPE_ENTITY, "none"},
                   {"await", WITS_TYPE_BOOL, "false"})},
    {"form", form_start, wt_await_claim, WT_NEEDS_GROUP, 0, 1,
     WT_HELP("Until it is stopped, keeps the members that a kind of group accepts in up to `count` of those, equal in "
             "strength."),
     WT_PARAMETERS({"subgroup", WITS_TYPE_NAME, NULL, "subgroup"}, {"count", WITS_TYPE_NUMBER, "1", .most = 16})},
    {"survey", survey_start, wt_await_claim, WT_NEEDS_GROUP, 0, 1,
     WT_HELP("Finds a loop round a place for `make_rounds`. It keeps off costly areas, slopes over `steepest` degrees "
             "and areas of the kind `beside`, but runs along the edges of those as much as `liking` says."),
     WT_PARAMETERS({"around", WITS_TYPE_PLACE, "self.position"}, {"radius", WITS_TYPE_NUMBER, "15", .most = 1000},
                   {"beside", WITS_TYPE_NAME, "none", "way"}, {"liking", WITS_TYPE_NUMBER, "1", .most = 1},
                   {"steepest", WITS_TYPE_NUMBER, "25", .most = 80})},
    {"make_rounds", wt_make_rounds_start, wt_make_rounds_tick, WT_NEEDS_BODY | WT_NEEDS_LEGS, sizeof(wits_place), 1,
     WT_HELP("Walks the loop that its group has surveyed, from the nearest point, until it is stopped."),
     WT_PARAMETERS({"pace", WITS_TYPE_NUMBER, "1", .most = 1})},
    {"fulfil", fulfil, NULL, WT_INSTANT, 0, 0, WT_HELP("Tells its group that it has carried out its goal.")},
    {0},
};

const wt_vocabulary wt_group_vocabulary = {FACTS, ACTIONS};
