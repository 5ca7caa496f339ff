#include "support/holdings.h"

#include <math.h>

bool test_has_token(const wits_world *world, wits_entity entity, const char *pool)
{
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(world, entity, i, &claim); i++)
        if (claim.kind == WITS_CLAIM_TOKEN && claim.name == wits_name_of(pool))
            return true;
    return false;
}

uint32_t test_count_holders(const wits_world *world, const char *pool)
{
    uint32_t count = 0;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        count += test_has_token(world, e, pool);
    return count;
}

wits_spot test_spot(const wits_world *world, wits_entity entity)
{
    wits_spot innermost = {0}, spot;
    for (uint32_t i = 0; wits_get_spot(world, entity, i, &spot); i++)
        innermost = spot;
    return innermost;
}

static float spacing_from(const wits_world *world, wits_vec3 position, wits_entity after)
{
    float least = 1e9f;
    wits_spot spot;
    for (wits_entity e = wits_next_entity(world, after); e; e = wits_next_entity(world, e))
        for (uint32_t i = 0; wits_get_spot(world, e, i, &spot); i++)
            least = fminf(least, hypotf(test_apart(position, spot.position), position.y - spot.position.y));
    return least;
}

float test_least_spacing(const wits_world *world)
{
    float least = 1e9f;
    wits_spot spot;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        for (uint32_t i = 0; wits_get_spot(world, e, i, &spot); i++)
            least = fminf(least, spacing_from(world, spot.position, e));
    return least;
}

uint32_t test_count_records(const wits_world *world, wits_entity entity, wits_event_type type, wits_event *last)
{
    uint32_t count = 0;
    wits_event record;
    for (uint32_t i = 0; wits_get_trace(world, i, &record); i++) {
        if (record.type != type || record.entity != entity)
            continue;
        count++;
        if (last)
            *last = record;
    }
    return count;
}

void test_live(wits_world *world, uint32_t steps)
{
    while (steps-- > 0) {
        test_steps(world, 1);
        for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
            assert_ok(wits_move_bodies(world, &e, NULL, 1, 0.1f));
    }
}

float test_apart(wits_vec3 a, wits_vec3 b)
{
    return hypotf(a.x - b.x, a.z - b.z);
}
