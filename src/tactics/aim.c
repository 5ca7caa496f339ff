/* A shot hits or misses by a draw, and the gaze is then put on the body or past it. So `accuracy` is the share of
 * shots that hit, whatever the size of the target, and the game needs only to fire along the input's `look`. */
#include "tactics/aim.h"

#include "core/maths.h"
#include "facts/expression.h"
#include "move/controller.h"
#include "nav/tilemap.h"
#include "sense/sensing.h"
#include "tactics/cover.h"
#include "tactics/friends.h"
#include "tactics/station.h"

static const float FACING = 12;  /* degrees within which the body has turned enough */
static const float PATIENCE = 1; /* seconds without a shot that can be taken, after which it gives up */
static const float HIGH_MISSES = 0.7f;

const wt_archetype *wt_build_of(const wits_call *call, const wt_recollection *known)
{
    const uint32_t index = WT_FIND(&call->sim->tables, archetypes, known->archetype);
    return index == WT_NONE ? wt_archetype_of(call) : &call->sim->tables.archetypes[index];
}

static wits_vec3 muzzle_of(wits_call *call)
{
    const wits_vec3 feet = wt_world_pose(call->sim, wt_pose_of(call)).position;
    return (wits_vec3){feet.x, feet.y + wt_archetype_of(call)->eye_height * wt_appearance_of(call).stretch, feet.z};
}

typedef struct sighting {
    wits_vec3 muzzle, mark;
    float feet; /* the height of the target's */
} sighting;

/* The chest if that shows, and else the head. False if neither does. */
static bool find_mark(wits_call *call, const wt_recollection *known, sighting *s)
{
    s->muzzle = muzzle_of(call);
    const wits_pose pose = wt_world_pose(call->sim, &known->pose);
    const float eyes =
        wt_build_of(call, known)->eye_height * (known->visible && known->stretch > 0 ? known->stretch : 1);
    const float speed = wt_trait(call, WT_AMOUNT_shot_speed);
    wits_vec3 feet = pose.position;
    if (known->visible) {
        const wits_vec3 now = wt_along(feet, pose.velocity, wt_seconds(call->sim->clock.now - known->seen_at));
        feet = now;
        for (int round = 0; speed > 0 && round < 4; round++)
            feet = wt_along(now, pose.velocity, wt_min(wt_distance(s->muzzle, feet) / wt_max(speed, 0.01f), 10));
    }
    s->feet = feet.y;
    for (int high = 0; high < 2; high++) {
        s->mark = (wits_vec3){feet.x, feet.y + (high ? eyes : 0.75f * eyes), feet.z};
        if (!wt_is_stopped(call->sim, s->muzzle, s->mark, WITS_RAY_FIRE))
            return true;
    }
    return false;
}

typedef struct volley {
    uint64_t began;
    uint64_t next;     /* no shot is taken before this */
    uint64_t gives_up; /* unless a shot can be taken by then */
    uint32_t shots, bursts;
} volley;

static float accuracy_of(wits_call *call, const volley *v, const wt_recollection *known, float distance)
{
    const float aimed = wt_seconds(call->sim->clock.now - (known->since > v->began ? known->since : v->began));
    const float best = wt_trait(call, WT_AMOUNT_accuracy), settle = wt_trait(call, WT_AMOUNT_settle);
    const float first = wt_min(wt_trait(call, WT_AMOUNT_first_accuracy), best);
    const float settled = aimed >= settle ? best : first + (best - first) * aimed / settle;
    return settled * wt_min(wt_trait(call, WT_AMOUNT_accurate_to) / wt_max(distance, 0.01f), 1);
}

static bool flies_on_safely(const wits_call *call, wits_vec3 muzzle, wits_vec3 through)
{
    const float overshoot = 60; /* metres */
    wits_hit end;
    wits_geometry_cast(call->sim->sensing->terrain.geometry, muzzle,
                       wt_along(through, wt_unit(wt_sub(through, muzzle)), overshoot), &end);
    const float open = wt_tilemap_cast(call->sim, muzzle, end.point, WITS_BLOCKS_BOTH);
    return !wt_endangers_a_friend(call, muzzle,
                                  open < 1 ? wt_along(muzzle, wt_sub(end.point, muzzle), open) : end.point);
}

/* Over the head or short of the feet, since a miss to the side would shake the body's heading with every shot. False if
 * both would endanger a friend. */
static bool find_miss(wits_call *call, const wt_recollection *known, const sighting *s, wits_vec3 *miss)
{
    const wt_archetype *body = wt_build_of(call, known);
    const bool high_first = wits_call_random(call, 2) < HIGH_MISSES;
    const float run = wt_max(wt_flat_distance(s->muzzle, s->mark) - body->radius, 0.1f);
    for (int i = 0; i < 2; i++) {
        const bool high = high_first == (i == 0);
        const float edge = s->feet + (high ? body->height : 0);
        /* A sloping line must clear the rim as well as the middle. */
        const float margin = body->radius * (0.5f + wits_call_random(call, 1) + fabsf(edge - s->muzzle.y) / run);
        *miss = (wits_vec3){s->mark.x, edge + (high ? margin : -margin), s->mark.z};
        if (flies_on_safely(call, s->muzzle, *miss))
            return true;
    }
    return false;
}

/* A button comes up between two presses, so the action holds it for one step at a time. */
static bool let_go(wits_call *call)
{
    const bool was_down = wt_claim_find(call, call->node, WITS_CLAIM_BUTTON) != NULL;
    if (was_down)
        wt_claims_release(call, call->node);
    return was_down;
}

static wits_status pull(wits_call *call, wits_vec3 direction)
{
    wt_gaze_along(call, direction);
    call->punctual = true;
    return wt_hold_button(call, wt_argument(call, 0).name);
}

static bool faces(const wits_call *call, wits_vec3 direction)
{
    const wits_vec3 flat = wt_flat(direction);
    return wt_dot(flat, flat) < 1e-4f || !wt_has_part(call, WT_PART_MOVER) ||
           wt_angle(wt_flat(wt_world_pose(call->sim, wt_pose_of(call)).forward), flat) <= FACING;
}

static wits_status hold_fire(wits_call *call, const volley *v, wits_reason reason)
{
    return call->sim->clock.now >= v->gives_up ? wt_fail_because(call, reason) : WITS_RUNNING;
}

static wits_status fire(wits_call *call, volley *v, const wt_recollection *known, const sighting *s)
{
    const wits_vec3 muzzle = s->muzzle, mark = s->mark;
    const float chance = accuracy_of(call, v, known, wt_distance(muzzle, mark));
    wits_vec3 miss = mark;
    /* Both outcomes must be safe before the draw, or holding fire would change the share that hit. */
    if ((known->visible ? wt_endangers_a_friend(call, muzzle, mark) : !flies_on_safely(call, muzzle, mark)) ||
        (chance < 1 && !find_miss(call, known, s, &miss)))
        return hold_fire(call, v, WITS_REASON_FRIEND_IN_LINE);
    const bool hits = wits_call_random(call, 0) < chance;
    const bool ends_burst = (float)++v->shots >= wt_trait(call, WT_AMOUNT_burst);
    const float delay = wt_max(wt_trait(call, ends_burst ? WT_AMOUNT_pause : WT_AMOUNT_cadence), 0);
    *v = (volley){v->began, wt_deadline(call->sim, delay), wt_deadline(call->sim, delay + PATIENCE),
                  ends_burst ? 0 : v->shots, v->bursts + ends_burst};
    if (ends_burst && wt_has_part(call, WT_PART_CONTROLLER))
        wt_controller_of(call)->next_burst = v->next;
    wits_event *record = wt_note(call, WITS_TRACE_AIMED, WITS_REASON_NONE);
    if (record) {
        record->other = known->entity;
        record->value = wits_vector_value((wits_vec3){chance, hits, 0});
    }
    return pull(call, wt_unit(wt_sub(hits ? mark : miss, muzzle)));
}

static wits_status shoot_tick(void *user, wits_call *call)
{
    (void)user;
    volley *v = wt_action_state(call);
    const uint64_t now = call->sim->clock.now;
    const bool was_down = let_go(call), blind = wt_argument(call, 3).number != 0;
    const wt_recollection *known = wt_recall(call, wt_argument(call, 1).entity);
    if ((float)v->bursts >= wt_argument(call, 2).number)
        return WITS_SUCCESS;
    if (!known)
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    sighting s;
    const bool clear = find_mark(call, known, &s);
    const wits_vec3 direction = wt_unit(wt_sub(s.mark, s.muzzle));
    wt_gaze_along(call, direction);
    call->punctual = true;
    if (was_down || now < v->next)
        return WITS_RUNNING;
    if (!clear || (!known->visible && !blind))
        return hold_fire(call, v, clear ? WITS_REASON_UNSEEN : WITS_REASON_NO_LINE_OF_FIRE);
    if (!faces(call, direction) ||
        (known->visible && wt_seconds(now - known->since) < wt_trait(call, WT_AMOUNT_reaction))) {
        v->gives_up = wt_deadline(call->sim, PATIENCE);
        return WITS_RUNNING;
    }
    return fire(call, v, known, &s);
}

static wits_status shoot_start(void *user, wits_call *call)
{
    const uint64_t now = call->sim->clock.now;
    const uint64_t ready = wt_has_part(call, WT_PART_CONTROLLER) ? wt_controller_of(call)->next_burst : 0;
    const uint64_t wait = ready > now ? ready - now : 0;
    *(volley *)wt_action_state(call) = (volley){now, now + (wait ? wait : 1), wt_deadline(call->sim, PATIENCE) + wait};
    return shoot_tick(user, call);
}

static wits_status lob(void *user, wits_call *call)
{
    (void)user;
    const wits_place at = wt_resolve(call->sim, wt_argument(call, 1).place);
    wits_vec3 direction;
    if (let_go(call))
        return WITS_SUCCESS;
    if (at.frame == WITS_NOWHERE || !wt_in_range(at.point))
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    if (wt_nearest_friend(call, at.point) < wt_argument(call, 2).number)
        return wt_fail_because(call, WITS_REASON_FRIEND_IN_LINE);
    if (!wt_find_arc(call->sim, muzzle_of(call), at.point, wt_clamp(wt_trait(call, WT_AMOUNT_throw_speed), 0, 1e3f),
                     &direction))
        return wt_fail_because(call, WITS_REASON_NO_ARC);
    wt_gaze_along(call, direction);
    return faces(call, direction) ? pull(call, direction) : WITS_RUNNING;
}

static const wt_fact_kind FACTS[] = {{0}};

static const wt_action_kind ACTIONS[] = {
    {"shoot", shoot_start, shoot_tick, WT_NEEDS_BODY | WT_IS_INPUT, sizeof(volley), 2,
     WT_HELP("Aims and presses a button once for each shot, as the archetype's `aim` says. With `blind` it also fires "
             "at where one who is out of sight was. It fails after a second without a shot that it can take."),
     WT_PARAMETERS({"button", WITS_TYPE_NAME, NULL, "button"}, {"at", WITS_TYPE_ENTITY, "target"},
                   {"bursts", WITS_TYPE_NUMBER, "1"}, {"blind", WITS_TYPE_BOOL, "false"})},
    {"lob", lob, lob, WT_NEEDS_BODY | WT_IS_INPUT, 0, 2,
     WT_HELP("Looks along a clear arc to a place, for a throw at the `throw_speed` of its `aim`, and presses a button. "
             "It fails if a friend is within `blast` metres of that place."),
     WT_PARAMETERS({"button", WITS_TYPE_NAME, NULL, "button"}, {"at", WITS_TYPE_PLACE, "target.position"},
                   {"blast", WITS_TYPE_NUMBER, "3"})},
    {0},
};

const wt_vocabulary wt_aim_vocabulary = {FACTS, ACTIONS};
