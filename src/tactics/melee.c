/* An attack's claim holds its name and its window. While that is the committed one, the brain decides nothing; see
 * mind/brain.c. */
#include "tactics/melee.h"

#include "core/claims.h"
#include "core/maths.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "move/controller.h"
#include "wits/tactics.h"

const char *const wt_window_words[] = {"turning", "telegraph", "committed", "cancel", "recovery", NULL};

typedef struct swing {
    uint64_t until; /* the end of its window */
    wits_vec3 aim;
    wits_name attack;
    uint32_t window;
    uint32_t may_chain;
} swing;

static const wt_attack *attack_named(const wits_call *call, wits_name name)
{
    const uint32_t index = WT_FIND(&call->sim->tables, attacks, name);
    return index == WT_NONE ? NULL : &call->sim->tables.attacks[index];
}

/* From the agent to where it last knew the other to be. False if it does not know. */
static bool way_to(const wits_call *call, wits_entity who, wits_vec3 *way)
{
    const wt_recollection *known = wt_recall(call, who);
    if (known)
        *way = wt_sub(wt_world_pose(call->sim, &known->pose).position,
                      wt_world_pose(call->sim, wt_pose_of(call)).position);
    return known != NULL;
}

static bool is_in_range(const wt_attack *attack, wits_vec3 way)
{
    return wt_length(way) >= attack->near && wt_length(way) <= attack->range;
}

static bool is_in_arc(const wits_call *call, const wt_attack *attack, wits_vec3 way)
{
    return wt_angle(wt_flat(wt_world_pose(call->sim, wt_pose_of(call)).forward), wt_flat(way)) <= attack->arc / 2;
}

static void warn_of(wits_call *call, const wt_attack *attack, wits_vec3 way)
{
    const wits_vec3 feet = wt_world_pose(call->sim, wt_pose_of(call)).position;
    if (attack->signal && WT_FIND(&call->sim->tables, stimuli, attack->signal) != WT_NONE)
        wt_note_about(call, WITS_EVENT_SIGNALLED, WITS_REASON_NONE, attack->signal, 0,
                      (wits_place){attack->signals_at_target ? wt_add(feet, way) : feet, 0});
}

static void open_window(wits_call *call, swing *s, const wt_attack *attack, wits_window window, wits_vec3 way)
{
    const float lengths[] = {WITS_FOREVER, attack->telegraph, attack->committed, attack->cancel, attack->recovery};
    const float seconds = lengths[window] / wt_clamp(wt_argument(call, 2).number, 0.01f, 100);
    /* The button is down for at least a step, or the game would never see it. */
    *s = (swing){wt_deadline(call->sim, seconds) + (window == WITS_WINDOW_COMMITTED), s->aim, attack->name, window,
                 window == WITS_WINDOW_CANCEL && wits_call_random(call, 0) < attack->chance};
    wt_claims_release(call, call->node);
    wt_claim *claim = wt_claim_add(call, call->node, WITS_CLAIM_ATTACK, attack->name);
    if (claim)
        claim->number = window;
    if (window == WITS_WINDOW_COMMITTED) {
        wt_hold_button(call, attack->button);
        wt_controller_of(call)->last_attack = attack->name;
    }
    if (window == WITS_WINDOW_TELEGRAPH)
        warn_of(call, attack, way);
    wits_event *event = window == WITS_WINDOW_TURNING ? NULL : wt_note(call, WITS_EVENT_ATTACKING, WITS_REASON_NONE);
    if (event) {
        event->name = attack->name;
        event->other = wt_argument(call, 1).entity;
        event->ticket = window;
        event->value = wits_number_value(seconds);
    }
    wt_wake_by(call, WT_NOW);
}

/* A draw among those that would reach now. NULL if none would. */
static const wt_attack *pick_follow_up(wits_call *call, const wt_attack *attack, wits_vec3 way)
{
    const wt_attack *picked = NULL;
    float count = 0;
    for (uint32_t i = 0; i < attack->follow_ups.count; i++) {
        const wt_attack *next = attack_named(call, call->sim->tables.name_lists[attack->follow_ups.first + i]);
        if (next && is_in_range(next, way) && is_in_arc(call, next, way) && wits_call_random(call, 1 + i) * ++count < 1)
            picked = next;
    }
    return picked;
}

static wits_status attack_tick(void *user, wits_call *call)
{
    (void)user;
    swing *s = wt_action_state(call);
    const wt_attack *attack = attack_named(call, s->attack);
    if (!attack || s->window > WITS_WINDOW_RECOVERY)
        return wt_fail_because(call, attack ? WITS_REASON_BROKEN_OFF : WITS_REASON_UNKNOWN_NAME);
    if (wt_argument(call, 3).number != 0) {
        s->window = WITS_WINDOW_RECOVERY + 1;
        wt_claims_release(call, call->node);
        return wt_fail_because(call, WITS_REASON_BROKEN_OFF);
    }
    wits_vec3 way = s->aim;
    const bool is_known = way_to(call, wt_argument(call, 1).entity, &way);
    if (s->window == WITS_WINDOW_TURNING && !(is_known && is_in_range(attack, way)))
        return wt_fail_because(call, is_known ? WITS_REASON_OUT_OF_RANGE : WITS_REASON_NOWHERE);
    if (s->window == WITS_WINDOW_TURNING && is_in_arc(call, attack, way))
        open_window(call, s, attack, WITS_WINDOW_TELEGRAPH, way);
    /* A follow-up waits for the button to have come up, so that the game sees two presses. */
    const wt_attack *next =
        s->may_chain && is_known && !(wt_controller_of(call)->buttons & wt_button_bit(call, attack->button))
            ? pick_follow_up(call, attack, way)
            : NULL;
    if (next)
        open_window(call, s, attack = next, WITS_WINDOW_TELEGRAPH, way);
    if (s->window <= WITS_WINDOW_TELEGRAPH)
        s->aim = wt_unit(way);
    while (call->sim->clock.now >= s->until && s->window < WITS_WINDOW_RECOVERY)
        open_window(call, s, attack, s->window + 1, way);
    if (call->sim->clock.now >= s->until)
        return WITS_SUCCESS;
    wt_gaze_along(call, s->aim);
    wt_wake_by(call, s->until);
    call->punctual = true;
    return WITS_RUNNING;
}

static wits_status attack_start(void *user, wits_call *call)
{
    const wt_attack *attack = attack_named(call, wt_argument(call, 0).name);
    if (attack)
        open_window(call, wt_action_state(call), attack, WITS_WINDOW_TURNING, (wits_vec3){0, 0, 0});
    return attack_tick(user, call);
}

static void read_attack(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_claim *claim = wt_claim_find(call, NULL, WITS_CLAIM_ATTACK);
    value->name = claim ? claim->name : 0;
}

static void read_window(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_claim *claim = wt_claim_find(call, NULL, WITS_CLAIM_ATTACK);
    value->name = claim && claim->number <= WITS_WINDOW_RECOVERY ? wits_name_of(wt_window_words[claim->number]) : 0;
}

static void read_last_attack(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->name = wt_has_part(call, WT_PART_CONTROLLER) ? wt_controller_of(call)->last_attack : 0;
}

static void read_can_reach(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_attack *attack = attack_named(call, value->name);
    wits_vec3 way;
    wt_wake_by(call, WT_NOW);
    value->number = attack && wt_has_part(call, WT_PART_MEMORY) && way_to(call, wt_memory_of(call)->target, &way) &&
                    is_in_range(attack, way);
}

static const wt_fact_kind FACTS[] = {
    {"attack", WT_SCOPE_SELF, WITS_TYPE_NAME, read_attack,
     WT_HELP("The one of the `attacks` that it is making, or none.")},
    {"window", WT_SCOPE_SELF, WITS_TYPE_NAME, read_window,
     WT_HELP("Of that attack: turning, telegraph, committed, cancel or recovery.")},
    {"last_attack", WT_SCOPE_SELF, WITS_TYPE_NAME, read_last_attack,
     WT_HELP("The last that it committed to, or none.")},
    {"can_reach", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_can_reach,
     WT_HELP("Whether its target is within an attack's range."), "attack"},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"attack", attack_start, attack_tick, WT_NEEDS_BODY | WT_IS_INPUT, sizeof(swing), 3,
     WT_HELP("Turns to another and goes through the windows of one of the `attacks`, `tempo` times as fast. Nothing "
             "interrupts the committed one, but it fails at any time that `unless` holds."),
     WT_PARAMETERS({"move", WITS_TYPE_NAME, NULL, "attack"}, {"who", WITS_TYPE_ENTITY, "target"},
                   {"tempo", WITS_TYPE_NUMBER, "1", .most = 100}, {"unless", WITS_TYPE_BOOL, "false"})},
    {0},
};

const wt_vocabulary wt_melee_vocabulary = {FACTS, ACTIONS};
