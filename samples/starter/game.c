/* A game loop with no graphics. The thief stands for the player. */
#include <stdio.h>
#include <stdlib.h>
#include <wits/wits.h>

static wits_pack *load_pack(const char *path, wits_error *error)
{
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void *bytes = size > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)size) : NULL;
    wits_pack *pack = NULL;
    if (bytes) {
        wits_pack_def def;
        wits_pack_defaults(&def, sizeof def);
        def.bytes = bytes;
        def.byte_count = fread(bytes, 1, (size_t)size, file);
        pack = wits_pack_create(&def, error);
    }
    free(bytes);
    if (file)
        fclose(file);
    return pack;
}

/* Agents and the player share one controller. Put your own physics in place of the motor. */
static void move_body(wits_world *world, wits_entity body, const wits_input *input, float dt)
{
    wits_pose pose;
    wits_get_pose(world, body, &pose);
    wits_motor_move(world, body, input, dt, &pose);
    wits_set_pose(world, body, &pose);
}

/* Returns whether the thief is still free. */
static bool handle_events(wits_world *world, float time)
{
    bool at_large = true;
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        char text[200];
        if (event.type == WITS_EVENT_BRANCH_STARTED || event.type == WITS_EVENT_SIGHTED)
            printf("%4.1f s  guard %s\n", time, wits_describe_event(world, &event, text, sizeof text));
        if (event.type == WITS_EVENT_ACTION_STARTED && event.name == wits_name_of("arrest")) {
            printf("%4.1f s  \"You are under arrest!\"\n", time);
            wits_finish_action(world, event.entity, event.ticket, true);
            at_large = false;
        }
    }
    return at_large;
}

static void play(wits_world *world)
{
    wits_entity guard = wits_spawn_cast(world, "guard", 0);
    wits_entity thief = wits_spawn(world, "thief", &(wits_pose){.position = {10, 0, 13}});
    const float dt = 1.0f / 30;
    for (int frame = 1; frame <= 30 * 20; frame++) {
        wits_step(world, dt);
        if (!handle_events(world, (float)frame * dt))
            return;

        wits_input input;
        wits_get_input(world, guard, &input);
        move_body(world, guard, &input, dt);

        const wits_input pad = {.move = {0, 0, -0.5f}, .look = {0, 0, -1}, .speed = 2};
        move_body(world, thief, &pad, dt);
    }
    puts("The thief gets away.");
}

int main(int argc, char **argv)
{
    const char *path = argc > 1 ? argv[1] : "game.pack";
    wits_error error = {.message = "cannot be read"};
    wits_pack *pack = load_pack(path, &error);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    wits_world *world = pack ? wits_world_create(&def, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s: %s\n", path, error.message);
        wits_pack_destroy(pack);
        return 1;
    }
    play(world);
    wits_world_destroy(world);
    wits_pack_destroy(pack);
    return 0;
}
