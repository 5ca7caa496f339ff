#include "support/trials.h"

#include "sandbox/sandbox.h"
#include "wits/senses.h"
#include "wits/turns.h"

wits_cooked *test_try_cook(const char *path, const char *yaml, wits_error *error)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = path;
    def.text = yaml;
    def.schema = sandbox_schema;
    return wits_cook(&def, error);
}

wits_pack *test_try_pack(const void *bytes, size_t size, wits_error *error)
{
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.bytes = bytes;
    def.byte_count = size;
    return wits_pack_create(&def, error);
}

bool test_ask_all(const wits_world *world, uint32_t most_records)
{
    wits_event record;
    char text[200];
    for (uint32_t i = 0; i < most_records && wits_get_trace(world, i, &record); i++)
        wits_describe_event(world, &record, text, sizeof text);
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
        if (wits_get_info(world, e, &(wits_entity_info){0}) != WITS_OK ||
            wits_get_alertness(world, e, &(wits_alertness){0}) != WITS_OK)
            return false;
        wits_get_sensor(world, e, 0, &(wits_sensor_info){0});
        wits_get_memory(world, e, 0, &(wits_memory){0});
        wits_get_belief(world, e, (wits_vec3[4]){{0}}, 4);
        wits_get_plan_step(world, e, 1, &(wits_plan_step){0});
    }
    return true;
}

bool test_take_turns(wits_world *world, uint32_t most_records)
{
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        if (wits_begin_turn(world, e, 3) == WITS_OK && wits_next_order(world, e, &(wits_order){0}) == WITS_OK &&
            !test_ask_all(world, most_records))
            return false;
    return true;
}
