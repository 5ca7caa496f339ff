/* Moving many bodies by their own inputs, on the game's threads where that is safe. */
#include "core/error.h"
#include "core/maths.h"
#include "core/origin.h"
#include "move/motor.h"
#include "move/walk.h"
#include "world/commands.h"

#include <string.h>

enum {
    LEAST_FOR_THREADS = 512
};

typedef struct march {
    const wt_sim *sim;
    const wt_command *command;
    bool passed[WT_LANES]; /* for each share: whether it passed over any */
} march;

/* Moves either those who go their own way, or the others. True if it passed over any. */
static bool move_some(const march *m, uint32_t from, uint32_t to, bool alone)
{
    const wt_sim *sim = m->sim;
    const wits_entity *entities = m->command->def;
    wits_pose *poses = m->command->results;
    const bool is_vast = wt_outgrows_cache(sim);
    bool passed = false;
    for (uint32_t i = from; i < to; i++) {
        if (is_vast && i + WT_AHEAD < to && wt_alive(sim, entities[i + WT_AHEAD]))
            wt_prefetch_record(sim, wt_entity_index(entities[i + WT_AHEAD]), WT_READS_MOTOR);
        if (is_vast && i + 1 < to && wt_alive(sim, entities[i + 1]))
            wt_prefetch_ground(sim, wt_entity_index(entities[i + 1]));
        if (!wt_alive(sim, entities[i]) ||
            wt_address_of(sim, wt_entity_index(entities[i])).pool->moves_alone != alone) {
            passed = true;
            continue;
        }
        wits_call body;
        wt_call_open(&body, sim, wt_entity_index(entities[i]), NULL);
        wt_motor_obey(&body, (float)m->command->seconds);
        if (poses)
            poses[i] = wt_pose_to_game(sim, *wt_pose_of(&body));
    }
    return passed;
}

static void move_share(void *context, uint32_t index)
{
    march *m = context;
    const uint32_t count = m->command->number;
    const uint64_t mode = wt_float_mode_enter();
    m->passed[index] =
        move_some(m, wt_share_start(count, index, WT_LANES), wt_share_start(count, index + 1, WT_LANES), true);
    wt_float_mode_leave(mode);
}

/* Whether no slot comes twice, which would set two threads on one body. It borrows the step's list of who is due. */
static bool are_distinct(wits_world *world, const wits_entity *entities, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (wt_entity_index(entities[i]) >= world->due_capacity)
            return false;
        world->due[wt_entity_index(entities[i])] = i;
    }
    bool distinct = true;
    for (uint32_t i = 0; i < count; i++)
        distinct &= world->due[wt_entity_index(entities[i])] == i;
    return distinct;
}

wits_result wt_command_move_bodies(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    const uint32_t count = command->number;
    const wits_entity *entities = command->def;
    if ((count > 0 && !entities) || !(command->seconds >= 0 && command->seconds <= 3600))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "this needs entities, and from 0 to 3600 seconds");
    march m = {&world->state->sim, command};
    const wits_tasks *tasks = &world->def.tasks;
    if (tasks->parallel_for && count >= LEAST_FOR_THREADS && are_distinct(world, entities, count))
        tasks->parallel_for(tasks->user, WT_LANES, move_share, &m);
    else
        m.passed[0] = move_some(&m, 0, count, true);
    if (!memchr(m.passed, true, sizeof m.passed))
        return WITS_OK;
    move_some(&m, 0, count, false);
    wits_result result = WITS_OK;
    for (uint32_t i = 0; i < count; i++)
        if (!wt_alive(m.sim, entities[i]))
            result = wt_fail(&world->error, WITS_ERROR_GONE, "entity %u of the list no longer exists", (unsigned)i);
    return result;
}

wits_result wits_move_bodies(wits_world *world, const wits_entity *entities, wits_pose *poses, uint32_t count,
                             float seconds)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_move_bodies, .def = entities, .results = poses,
                                               .seconds = seconds, .number = count});
}
