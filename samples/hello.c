/* A game loop with one guard and one thief. Run it from the project's root: build/hello */
#include <stdio.h>
#include <wits/cook.h>
#include <wits/wits.h>

static void handle_events(wits_world *world, float time)
{
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        char text[200];
        if (event.type == WITS_EVENT_BRANCH_STARTED || event.type == WITS_EVENT_SIGHTED)
            printf("%.1f s  guard %s\n", time, wits_describe_event(world, &event, text, sizeof text));
        /* Our own action. The brain waits for the ticket's answer, which could also come many frames later. */
        if (event.type == WITS_EVENT_ACTION_STARTED && event.name == wits_name_of("arrest")) {
            printf("%.1f s  \"You are under arrest!\"\n", time);
            wits_despawn(world, event.value.as.entity);
            wits_finish_action(world, event.entity, event.ticket, true);
        }
    }
}

int main(void)
{
    wits_error error;
    wits_pack *pack = wits_cook_file("samples/hello.yaml", &error);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    wits_world *world = pack ? wits_world_create(&def, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        wits_pack_destroy(pack);
        return 1;
    }

    /* The game owns the bodies, and tells the world where they are. */
    wits_pose guard_pose = {.position = {0, 0, 0}, .forward = {1, 0, 0}};
    wits_pose thief_pose = {.position = {14, 0, 8}};
    wits_entity guard = wits_spawn(world, "guard", &guard_pose);
    wits_entity thief = wits_spawn(world, "thief", &thief_pose);

    const float dt = 1.0f / 30;
    for (int frame = 1; frame <= 300; frame++) {
        wits_step(world, dt);
        handle_events(world, (float)frame * dt);

        /* The guard's output is a stick and a direction to face, like a player's. */
        wits_input input;
        wits_get_input(world, guard, &input);
        guard_pose.position.x += input.move.x * input.speed * dt;
        guard_pose.position.z += input.move.z * input.speed * dt;
        if (input.look.x != 0 || input.look.z != 0)
            guard_pose.forward = input.look;
        wits_set_pose(world, guard, &guard_pose);

        thief_pose.position.z -= dt;
        if (wits_exists(world, thief))
            wits_set_pose(world, thief, &thief_pose);
    }

    wits_world_destroy(world);
    wits_pack_destroy(pack);
    return 0;
}
