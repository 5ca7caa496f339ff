/* Only the senses: no brains, no navmesh, no data files and no cook library. The game's own physics answers the rays,
 * and its own code decides what a guard does. */
#include <stdio.h>
#include <wits/wits.h>

/* The game's physics: one wall at z = 5, from x = 0 onwards. */
static void cast_rays(void *user, wits_ray *rays, uint32_t count)
{
    (void)user;
    for (wits_ray *ray = rays; ray < rays + count; ray++) {
        bool crosses = (ray->from.z < 5) != (ray->to.z < 5);
        float share = crosses ? (5 - ray->from.z) / (ray->to.z - ray->from.z) : 1;
        ray->fraction = ray->from.x + (ray->to.x - ray->from.x) * share >= 0 ? share : 1;
    }
}

static wits_pack *build_pack(wits_error *error)
{
    wits_builder *b = wits_builder_create(NULL);
    wits_builder_begin(b, "faction", "watch");
    wits_builder_text(b, "hostile", "thieves");
    wits_builder_begin(b, "stimulus", "footstep");
    wits_builder_number(b, "range", 12);

    wits_builder_begin(b, "archetype", "thief");
    wits_builder_text(b, "faction", "thieves");

    wits_builder_begin(b, "archetype", "guard");
    wits_builder_text(b, "faction", "watch");
    wits_builder_number(b, "awareness.time", 2);
    wits_builder_begin(b, "sight", NULL);
    wits_builder_number(b, "angle", 100);
    wits_builder_number(b, "far", 15);
    wits_builder_begin(b, "hearing", NULL);
    return wits_builder_finish(b, error);
}

int main(void)
{
    wits_error error;
    wits_pack *pack = build_pack(&error);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    def.cast_rays = cast_rays;
    wits_world *world = pack ? wits_world_create(&def, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    wits_pose pose = {.position = {3, 0, 8}, .velocity = {-2, 0, 0}};
    wits_entity guard = wits_spawn(world, "guard", NULL);
    wits_entity thief = wits_spawn(world, "thief", &pose);
    wits_stimulus footstep;
    wits_stimulus_defaults(&footstep, sizeof footstep);
    footstep.kind = "footstep";
    footstep.source = thief;

    for (int tick = 1; tick <= 100; tick++) {
        pose.position.x += pose.velocity.x / 30;
        wits_set_pose(world, thief, &pose);
        if (tick == 15)
            wits_emit_stimulus(world, &footstep);
        wits_step(world, 1.0 / 30);
        wits_event event;
        char text[200];
        for (uint32_t i = 0; wits_get_event(world, i, &event); i++)
            printf("%.2f s  meter %.2f  the guard %s\n", tick / 30.0, (double)wits_get_meter(world, guard, thief),
                   wits_describe_event(world, &event, text, sizeof text));
    }
    wits_world_destroy(world);
    wits_pack_destroy(pack);
    return 0;
}
