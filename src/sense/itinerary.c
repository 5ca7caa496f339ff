#include "sense/itinerary.h"

#include "core/maths.h"
#include "core/memory.h"
#include "sense/sensing.h"

enum {
    FEWEST = 64,
    DIGITS = 256
};

static const float CELLS_PER_METRE = 1.0f / 8;

/* The low eight bits of a cell's number, with a gap after each. Cells that are 2 km apart are taken for one. */
static uint32_t spread_cell(float coordinate)
{
    uint32_t bits = (uint32_t)(int32_t)wt_clamp(coordinate * CELLS_PER_METRE, -0x1p29f, 0x1p29f) & 0xff;
    bits = (bits | bits << 4) & 0x0f0f;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
}

/* How far along a Z-order curve over the ground. */
static uint32_t rank_of(const wt_sim *sim, uint32_t slot)
{
    wits_call call;
    const wits_vec3 position =
        sim->sensing->watched[sim->slots[slot].archetype] || !wt_call_peek(&call, sim, wt_entity_at(sim, slot))
            ? wt_mark_at(sim, slot)->point
            : wt_world_pose(sim, wt_pose_of(&call)).position;
    return spread_cell(position.x) | spread_cell(position.z) << 1;
}

/* Keys with the same digit keep their order. */
static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift)
{
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[(from[i] >> shift) % DIGITS + 1]++;
    for (uint32_t i = 1; i < DIGITS; i++)
        starts[i] += starts[i - 1];
    for (uint32_t i = 0; i < count; i++)
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
}

bool wt_order_by_place(wt_sim *sim, uint32_t *slots, uint32_t count)
{
    wt_list *room = &sim->sensing->itinerary;
    if (sim->slot_capacity >= FEWEST && !wt_list_reserve(sim, room, 2 * (size_t)wt_body_capacity(sim)))
        return false;
    if (count < FEWEST)
        return true;
    uint64_t *keys = room->items;
    for (uint32_t i = 0; i < count; i++) {
        if (i + WT_AHEAD < count && !sim->sensing->watched[sim->slots[slots[i + WT_AHEAD]].archetype])
            wt_prefetch_record(sim, slots[i + WT_AHEAD], WT_READS_BODY);
        keys[i] = (uint64_t)rank_of(sim, slots[i]) << 32 | slots[i];
    }
    sort_by_digit(keys, keys + count, count, 32);
    sort_by_digit(keys + count, keys, count, 40);
    for (uint32_t i = 0; i < count; i++)
        slots[i] = (uint32_t)keys[i];
    return true;
}
