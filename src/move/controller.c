#include "move/controller.h"

#include "core/claims.h"
#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "move/craft.h"
#include "move/walk.h"

static const wt_member MEMBERS[] = {
    WT_MEMBER(wt_controller, buttons, true),     WT_MEMBER(wt_controller, pressed, true),
    WT_MEMBER(wt_controller, released, true),    WT_MEMBER(wt_controller, move, false),
    WT_MEMBER(wt_controller, look, false),       WT_MEMBER(wt_controller, gaze, false),
    WT_MEMBER(wt_controller, speed, false),      WT_MEMBER(wt_controller, last_attack, false),
    WT_MEMBER(wt_controller, next_burst, false),
};

void wt_controller_declare(wt_layout *layout, const wt_tables *tables)
{
    if (!(layout->archetype->flags & WT_HAS_BODY) || layout->archetype->nodes.count == 0)
        return;
    uint64_t button_order = wits_hash_bytes(0, tables->buttons, tables->count.buttons * sizeof(wits_name));
    wt_layout_part(layout, WT_PART_CONTROLLER, sizeof(wt_controller) / 4);
    wt_layout_members(layout, WT_PART_CONTROLLER, MEMBERS, WT_COUNT(MEMBERS), (uint32_t)button_order);
}

wits_input wt_input_of(const wits_call *call)
{
    if (!wt_has_part(call, WT_PART_CONTROLLER))
        return (wits_input){0};
    const wt_controller *c = wt_controller_of(call);
    wits_input input = {c->buttons, c->pressed, c->released, c->move, c->look, c->speed};
    if (wt_has_part(call, WT_PART_PILOT)) {
        input.helm = wt_pilot_of(call)->helm;
        input.sail = wt_pilot_of(call)->sail;
    }
    return input;
}

uint64_t wt_button_bit(const wits_call *call, wits_name button)
{
    uint32_t index = WT_FIND(&call->sim->tables, buttons, button);
    return index == WT_NONE ? 0 : (uint64_t)1 << index;
}

static void trace_buttons(wits_call *call, wits_event_type type, uint64_t bits)
{
    for (uint32_t i = 0; i < call->sim->tables.count.buttons; i++) {
        wits_event *record = bits >> i & 1 ? wt_note(call, type, WITS_REASON_NONE) : NULL;
        if (record)
            record->name = call->sim->tables.buttons[i];
    }
}

void wt_steer(wits_call *call)
{
    wt_controller *controller = wt_controller_of(call);
    uint64_t buttons = 0;
    bool gazes = false;
    const uint32_t count = wt_claim_count(call);
    for (uint32_t i = 0; i < count; i++) {
        const wt_claim *claim = &wt_claims_of(call)->items[i];
        gazes |= claim->kind == WITS_CLAIM_GAZE;
        if (claim->kind == WITS_CLAIM_BUTTON)
            buttons |= wt_button_bit(call, claim->name);
    }
    controller->pressed = buttons & ~controller->buttons;
    controller->released = controller->buttons & ~buttons;
    controller->buttons = buttons;
    if (controller->pressed | controller->released) {
        wt_wake_by(call, WT_NOW);
        trace_buttons(call, WITS_TRACE_RELEASED, controller->released);
        trace_buttons(call, WITS_TRACE_PRESSED, controller->pressed);
    }
    controller->move = controller->look = (wits_vec3){0, 0, 0};
    if (wt_has_part(call, WT_PART_PILOT))
        wt_launch(call);
    if (wt_has_part(call, WT_PART_MOVER))
        (wt_is_craft(call) ? wt_pilot_steer : wt_walk)(call, controller);
    if (gazes)
        controller->look = controller->gaze;
}

wits_status wt_hold_button(wits_call *call, wits_name button)
{
    if (!wt_button_bit(call, button) || !wt_claim_add(call, call->node, WITS_CLAIM_BUTTON, button))
        return wt_fail_because(call, WITS_REASON_UNKNOWN_NAME);
    return WITS_RUNNING;
}

wits_result wits_call_hold(wits_call *call, const char *button)
{
    if (!call || !call->node || !wt_has_part(call, WT_PART_CONTROLLER))
        return WITS_ERROR_ARGUMENT;
    wt_witness(call, WT_EFFECT_HOLD, button, NULL);
    wits_name name = wits_name_of(button);
    if (!wt_button_bit(call, name))
        return WITS_ERROR_NAME;
    uint32_t held = 0;
    for (uint32_t i = 0; i < wt_claim_count(call); i++) {
        const wt_claim *claim = &wt_claims_of(call)->items[i];
        if (claim->kind != WITS_CLAIM_BUTTON || claim->owner != wt_claim_owner(call, call->node))
            continue;
        if (claim->name == name)
            return WITS_OK;
        held++;
    }
    return held < WT_GAME_ACTION_CLAIMS && wt_claim_add(call, call->node, WITS_CLAIM_BUTTON, name) ? WITS_OK
                                                                                                   : WITS_ERROR_FULL;
}

static wits_status hold(void *user, wits_call *call)
{
    (void)user;
    return wt_hold_button(call, wt_argument(call, 0).name);
}

typedef struct press_state {
    uint64_t until;
} press_state;

static wits_status press_down(wits_call *call, wits_name button)
{
    ((press_state *)wt_action_state(call))->until = wt_deadline(call->sim, wt_argument(call, 1).number);
    return wt_hold_button(call, button);
}

static wits_status press_start(void *user, wits_call *call)
{
    (void)user;
    wits_name button = wt_argument(call, 0).name;
    /* A button that is still down from the last press gets one tick to come up, or the game would see a single press.
     */
    return wt_controller_of(call)->buttons & wt_button_bit(call, button) ? WITS_RUNNING : press_down(call, button);
}

static wits_status press_tick(void *user, wits_call *call)
{
    (void)user;
    if (!wt_claim_find(call, call->node, WITS_CLAIM_BUTTON))
        return press_down(call, wt_argument(call, 0).name);
    call->rest = ((press_state *)wt_action_state(call))->until;
    return call->sim->clock.now >= call->rest ? WITS_SUCCESS : WITS_RUNNING;
}

void wt_gaze_along(wits_call *call, wits_vec3 direction)
{
    if (!wt_claim_find(call, call->node, WITS_CLAIM_GAZE))
        wt_claim_add(call, call->node, WITS_CLAIM_GAZE, 0);
    if (wt_claim_leads(call, WITS_CLAIM_GAZE)) {
        wt_controller_of(call)->gaze = direction;
        wt_wake_phase(call, WT_PHASE_STEER);
    }
}

static void gaze_at(wits_call *call, wits_vec3 point)
{
    wt_gaze_along(call, wt_unit(wt_sub(point, wt_world_pose(call->sim, wt_pose_of(call)).position)));
}

typedef struct gaze_state {
    uint64_t moved;        /* when the place last did */
    wits_vec3 place, gaze; /* where it is, and the point that is looked at */
    float left;            /* seconds until those meet */
    uint32_t begun;
} gaze_state;

/* A remembered place moves only at each look. The gaze glides after it, since otherwise the head of one who walks
 * beside it would swing with each. */
static wits_status look_at(void *user, wits_call *call)
{
    (void)user;
    const float longest_glide = 0.6f, first_glide = 0.1f, fastest = 20;
    gaze_state *g = wt_action_state(call);
    const wits_place place = wt_resolve(call->sim, wt_argument(call, 0).place);
    if (place.frame == WITS_NOWHERE)
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    const float stride = wt_distance(place.point, g->place), step = wt_seconds(call->sim->clock.step);
    if (!g->begun || stride != 0) {
        const float age = wt_seconds(call->sim->clock.now - g->moved), glide = age > longest_glide ? first_glide : age;
        *g = (gaze_state){call->sim->clock.now, place.point, g->gaze, g->begun && stride <= fastest * glide ? glide : 0,
                          1};
    }
    const bool gliding = g->left > 1.01f * step && wt_in_range(g->gaze);
    g->gaze = gliding ? wt_along(g->gaze, wt_sub(place.point, g->gaze), step / g->left) : place.point;
    g->left = gliding ? g->left - step : 0;
    gaze_at(call, g->gaze);
    return WITS_RUNNING;
}

static wits_status look_at_start(void *user, wits_call *call)
{
    *(gaze_state *)wt_action_state(call) = (gaze_state){0};
    return look_at(user, call);
}

static wits_status face(void *user, wits_call *call)
{
    (void)user;
    const wits_place place = wt_resolve(call->sim, wt_argument(call, 0).place);
    if (place.frame == WITS_NOWHERE)
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    gaze_at(call, place.point);
    wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    wits_vec3 offset = wt_sub(place.point, pose.position);
    return wt_angle(wt_flat(pose.forward), wt_flat(offset)) <= wt_argument(call, 1).number ? WITS_SUCCESS
                                                                                           : WITS_RUNNING;
}

typedef struct sweep_state {
    uint64_t began, until;
    float heading, side;
} sweep_state;

static wits_status look_around_tick(void *user, wits_call *call)
{
    (void)user;
    const sweep_state *sweep = wt_action_state(call);
    uint64_t now = call->sim->clock.now;
    if (now >= sweep->until || sweep->until <= sweep->began)
        return WITS_SUCCESS;
    float progress = wt_seconds(now - sweep->began) / wt_seconds(sweep->until - sweep->began);
    float turn = sweep->side * wt_argument(call, 1).number / 2 * wt_sin(progress * 360);
    wt_gaze_along(call, wits_heading_direction(sweep->heading + turn));
    return WITS_RUNNING;
}

static wits_status look_around_start(void *user, wits_call *call)
{
    *(sweep_state *)wt_action_state(call) =
        (sweep_state){call->sim->clock.now, wt_deadline(call->sim, wt_argument(call, 0).number),
                      wits_direction_heading(wt_world_pose(call->sim, wt_pose_of(call)).forward),
                      wits_call_random(call, 0) < 0.5f ? -1.0f : 1.0f};
    return look_around_tick(user, call);
}

static void read_holding(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number =
        wt_has_part(call, WT_PART_CONTROLLER) && (wt_controller_of(call)->buttons & wt_button_bit(call, value->name));
}

static const wt_fact_kind FACTS[] = {
    {"holding", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_holding, WT_HELP("Whether a button was down in its last input."),
     "button"},
    {0},
};

enum {
    INPUT = WT_NEEDS_BODY | WT_IS_INPUT
};

static const wt_action_kind ACTIONS[] = {
    {"press", press_start, press_tick, INPUT, sizeof(press_state), 1,
     WT_HELP("Holds a button for a time, and for at least one tick."),
     WT_PARAMETERS({"button", WITS_TYPE_NAME, NULL, "button"}, {"for", WITS_TYPE_NUMBER, "0", "seconds"})},
    {"hold", hold, NULL, INPUT | WT_ENDLESS, 0, 1, WT_HELP("Holds a button until it is stopped."),
     WT_PARAMETERS({"button", WITS_TYPE_NAME, NULL, "button"})},
    {"look_at", look_at_start, look_at, INPUT | WT_ENDLESS, sizeof(gaze_state), 1,
     WT_HELP("Keeps looking at a place until it is stopped, whichever way the agent walks."),
     WT_PARAMETERS({"at", WITS_TYPE_PLACE})},
    {"face", face, face, INPUT, 0, 1,
     WT_HELP("Looks at a place until the body has turned to within so many degrees of it."),
     WT_PARAMETERS({"at", WITS_TYPE_PLACE}, {"within", WITS_TYPE_NUMBER, "10"})},
    {"look_around", look_around_start, look_around_tick, INPUT, sizeof(sweep_state), 1,
     WT_HELP("Sweeps its gaze to one side, to the other and back, over `angle` degrees in all."),
     WT_PARAMETERS({"for", WITS_TYPE_NUMBER, "3", "seconds"}, {"angle", WITS_TYPE_NUMBER, "160"})},
    {0},
};

const wt_vocabulary wt_controller_vocabulary = {FACTS, ACTIONS};
