#include "support/herds.h"

wits_membership test_membership(const wits_world *world, wits_entity entity)
{
    wits_membership membership;
    assert_ok(wits_get_membership(world, entity, &membership));
    return membership;
}

uint32_t test_embody_counting(wits_world *world, uint32_t steps, wits_event_type type, wits_event *last)
{
    uint32_t count = 0;
    wits_event event;
    while (steps-- > 0) {
        test_steps(world, 1);
        for (uint32_t i = 0; (type < WITS_TRACE_STARTED ? wits_get_event : wits_get_trace)(world, i, &event); i++) {
            count += event.type == type;
            if (event.type == type && last)
                *last = event;
        }
        for (uint32_t i = 0; wits_get_event(world, i, &event); i++)
            if (event.type == WITS_EVENT_BODY_WANTED)
                assert_ok(wits_give_body(world, event.entity, NULL));
    }
    return count;
}

void test_embody(wits_world *world, uint32_t steps)
{
    test_embody_counting(world, steps, WITS_EVENT_OVERFLOW, NULL);
}

wits_entity test_recruit(wits_world *world, wits_entity group, const char *archetype, float x, float z)
{
    const wits_entity entity = test_spawn(world, archetype, x, z);
    assert_ok(wits_join(world, entity, group));
    return entity;
}

static bool is_of(const wits_world *world, wits_entity entity, const char *archetype)
{
    wits_entity_info info;
    return wits_get_info(world, entity, &info) == WITS_OK && info.archetype == wits_name_of(archetype);
}

uint32_t test_count_of(const wits_world *world, const char *archetype)
{
    uint32_t count = 0;
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        count += is_of(world, e, archetype);
    return count;
}

wits_entity test_one_of(const wits_world *world, const char *archetype, uint32_t position)
{
    wits_entity e = wits_next_entity(world, 0);
    while (e && !(is_of(world, e, archetype) && position-- == 0))
        e = wits_next_entity(world, e);
    return e;
}

/* Each is listed only by the group that it names, so none is met twice. */
static uint32_t count_under(const wits_world *world, wits_entity group, int depth)
{
    const wits_membership own = test_membership(world, group);
    uint32_t count = 1, size = 0;
    float strength = 0;
    assert_in_range(depth, 0, 9);
    for (wits_entity m = wits_next_member(world, group, 0); m; m = wits_next_member(world, group, m)) {
        const wits_membership member = test_membership(world, m);
        assert_true(member.group == group);
        count += count_under(world, m, depth + 1);
        size += member.size;
        strength += member.strength;
    }
    assert_true(!own.is_group || (own.size == size && own.strength == strength));
    return count;
}

void test_assert_hierarchy(const wits_world *world, uint32_t players)
{
    assert_int_equal(count_under(world, wits_get_root(world), 0) + players, wits_world_get_info(world).entities);
}
