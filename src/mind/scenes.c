#include "mind/scenes.h"

#include "core/maths.h"
#include "facts/expression.h"

void wt_scenes_declare(wt_layout *layout, const wt_tables *tables)
{
    (void)tables;
    if (layout->archetype->scenes.count == 0)
        return;
    wt_layout_part(layout, WT_PART_SCENES, sizeof(wt_playbill) / 4);
    wt_layout_field(layout, WT_PART_SCENES, "scenes", 0, 0, 0, sizeof(wt_playbill) / 4);
}

bool wt_scenes_sound(wits_call *call)
{
    for (uint32_t i = 0; i < wt_scene_count(call); i++)
        if (!wt_in_range(wt_scene_at(call, i)->at.point) || !(fabsf(wt_scene_at(call, i)->number) <= WT_MAX_NUMBER))
            return false;
    return true;
}

bool wt_can_play(const wt_tables *tables, const wt_archetype *archetype, wits_name scene)
{
    return archetype->scenes.count > 0 && wt_find(tables->name_lists + archetype->scenes.first, archetype->scenes.count,
                                                  sizeof scene, scene) != WT_NONE;
}

uint32_t wt_queue_scene(wits_call *call, wt_scene scene)
{
    uint32_t at = wt_scene_count(call);
    for (; at > 0 && wt_scene_at(call, at - 1)->priority < scene.priority; at--)
        *wt_scene_at(call, at) = *wt_scene_at(call, at - 1);
    call->agent->tickets += call->agent->tickets == UINT32_MAX ? 2 : 1;
    scene.ticket = call->agent->tickets;
    *wt_scene_at(call, at) = scene;
    wt_wake_brain(call);
    return scene.ticket;
}

static void tell_of(wits_call *call, wits_event_type type, wits_reason reason, const wt_scene *scene)
{
    wits_event *event = wt_note(call, type, reason);
    if (event) {
        event->name = scene->scene;
        event->ticket = scene->ticket;
        event->other = scene->who;
    }
}

void wt_end_scene(wits_call *call, uint32_t position, wits_reason reason)
{
    tell_of(call, WITS_EVENT_SCENE_ENDED, reason, wt_scene_at(call, position));
    for (uint32_t i = position; i < WT_MAX_SCENES; i++)
        *wt_scene_at(call, i) = i + 1 < WT_MAX_SCENES ? *wt_scene_at(call, i + 1) : (wt_scene){0};
}

void wt_end_scenes(wits_call *call, const wt_archetype *next, wits_reason reason)
{
    for (uint32_t i = wt_scene_count(call); i-- > 0;)
        if (!next || !wt_can_play(&call->sim->tables, next, wt_scene_at(call, i)->scene))
            wt_end_scene(call, i, reason);
}

/* All zero, and nowhere, if there is none. */
static wt_scene leading(const wits_call *call)
{
    return wt_scene_count(call) > 0 ? *wt_scene_at(call, 0) : (wt_scene){.at = WT_NO_PLACE};
}

static void read_scene(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_scene scene = leading(call);
    value->name = scene.ticket && scene.priority >= wt_trait(call, WT_AMOUNT_urgency) ? scene.scene : 0;
}

/* The game has named the other, so the agent may know where that one is. */
static void read_scene_place(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_scene scene = leading(call);
    wits_call other;
    value->place = scene.at;
    if (scene.at.frame != WITS_NOWHERE || !wt_call_peek(&other, call->sim, scene.who))
        return;
    wt_wake_by(call, WT_NOW);
    value->place = (wits_place){wt_pose_of(&other)->position, wt_pose_of(&other)->frame};
}

#define ARGUMENT(function, member, field)                                                                              \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        value->member = leading(call).field;                                                                           \
    }

ARGUMENT(read_scene_who, entity, who)
ARGUMENT(read_scene_number, number, number)
ARGUMENT(read_scene_name, name, name)

static wits_status play_tick(void *user, wits_call *call)
{
    (void)user;
    call->rest = WT_NEVER;
    return leading(call).ticket == *(uint32_t *)wt_action_state(call) ? WITS_RUNNING : WITS_SUCCESS;
}

static wits_status play_start(void *user, wits_call *call)
{
    const wt_scene scene = leading(call);
    *(uint32_t *)wt_action_state(call) = scene.ticket;
    if (scene.ticket)
        tell_of(call, WITS_EVENT_SCENE_STARTED, WITS_REASON_NONE, &scene);
    call->failure = WITS_REASON_NONE;
    return play_tick(user, call);
}

static wits_status end_scene(void *user, wits_call *call)
{
    (void)user;
    const wits_reason failure = call->failure ? call->failure : WITS_REASON_STEP_FAILED;
    if (wt_scene_count(call) > 0)
        wt_end_scene(call, 0, wt_argument(call, 0).number != 0 ? WITS_REASON_NONE : failure);
    wt_wake_by(call, WT_NOW);
    return WITS_SUCCESS;
}

static const wt_fact_kind FACTS[] = {
    {"scene", WT_SCOPE_SELF, WITS_TYPE_NAME, read_scene,
     WT_HELP("The scene that the game has pushed and that plays now, or none.")},
    {"scene_place", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_scene_place,
     WT_HELP("Its place, or else where its entity is.")},
    {"scene_who", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_scene_who, WT_HELP("Its entity.")},
    {"scene_number", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_scene_number, WT_HELP("Its number.")},
    {"scene_name", WT_SCOPE_SELF, WITS_TYPE_NAME, read_scene_name, WT_HELP("Its name.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"play_scene", play_start, play_tick, 0, 2 * sizeof(uint32_t), 0,
     WT_HELP("Tells the game that the leading scene has begun, and succeeds when another leads. Cook puts it beside "
             "each scene.")},
    {"end_scene", end_scene, NULL, WT_INSTANT, 0, 0, WT_HELP("Ends the leading scene. Cook puts it after each."),
     WT_PARAMETERS({"succeeded", WITS_TYPE_BOOL, "true"})},
    {0},
};

const wt_vocabulary wt_scene_vocabulary = {FACTS, ACTIONS};
