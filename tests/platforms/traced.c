/* scripts/packages links this with the installed debug library. It traces hello's guard into run.trace. */
#include <wits/cook.h>
#include <wits/debug.h>
#include <wits/wits.h>

int main(void)
{
    wits_pack *pack = wits_cook_file("samples/hello.yaml", NULL);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    wits_world *world = wits_world_create(&def, NULL);
    wits_tracer_def tracing;
    wits_tracer_defaults(&tracing, sizeof tracing);
    tracing.world = world;
    wits_tracer *tracer = wits_tracer_create(&tracing, NULL);
    bool ok = tracer && wits_spawn(world, "guard", NULL);
    for (int frame = 0; ok && frame < 30; frame++)
        ok = wits_step(world, 1.0 / 30) == WITS_OK && wits_tracer_follow(tracer) == WITS_OK;
    ok = ok && wits_tracer_save(tracer, "run.trace", NULL) == WITS_OK;
    wits_tracer_destroy(tracer);
    wits_world_destroy(world);
    wits_pack_destroy(pack);
    return !ok;
}
