#include "support/errands.h"

#include <stdlib.h>

const char *const TEST_RUNNER = "archetypes:\n"
                                "  runner:\n"
                                "    move: {speed: 4}\n"
                                "    blackboard: {goal: {type: place}}\n"
                                "    brain: {first_of: [[{move_to: goal}, idle], {wait: 0.5s}]}\n";

wits_entity test_send_runner(wits_world *world, wits_vec3 from, wits_vec3 to)
{
    const wits_entity entity = wits_spawn(world, "runner", &(wits_pose){from});
    assert_ok(wits_set_value(world, entity, "goal", wits_place_value(to, 0)));
    return entity;
}

uint32_t test_run_for(wits_world *world, float seconds, wits_event_type type, wits_event *last)
{
    const float step = 1.0f / 30;
    uint32_t count = 0;
    for (int ticks = (int)(seconds / step + 0.99f); ticks > 0; ticks--) {
        wits_event event;
        assert_ok(wits_step(world, step));
        const uint32_t found = test_count_events(world, type, &event);
        if (found > 0 && last)
            *last = event;
        count += found;
        for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
            assert_ok(wits_move_bodies(world, &e, NULL, 1, step));
    }
    return count;
}

wits_world *test_copy_world(wits_world *world)
{
    const test_bytes save = test_save(world);
    wits_world *copy = wits_world_create((wits_world_def[]){test_world_def(wits_world_get_info(world).pack)}, NULL);
    assert_ok(wits_load(copy, save.bytes, save.size));
    free(save.bytes);
    return copy;
}
