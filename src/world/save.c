#include "world/save.h"

#include "core/error.h"
#include "core/memory.h"
#include "wits/state.h"
#include "world/records.h"
#include "world/stream.h"
#include "world/world.h"

static void write_entity(const wt_sim *sim, const wt_pool *pool, const uint32_t *record, uint32_t *baseline,
                         wt_writer *out)
{
    const wt_agent *agent = (const wt_agent *)record;
    const wt_layout *layout = &pool->layout;
    wt_put(out, &(wt_saved_entity){agent->index, agent->rank, agent->cast, agent->member}, sizeof(wt_saved_entity));
    wt_baseline(&sim->tables, pool, record, baseline);
    for (uint32_t first = 0; first < layout->field_count; first += 32) {
        uint32_t bits = 0;
        for (uint32_t i = first; i < layout->field_count && i < first + 32; i++)
            bits |= (uint32_t)wt_is_carried(&layout->fields[i], record, baseline) << (i - first);
        wt_put_word(out, bits);
    }
    wt_put(out, record, layout->words * sizeof *record);
}

bool wt_write_entities(const wt_sim *sim, const wt_pool *pool, wits_name archetype, wt_range rows, wt_writer *out)
{
    const wt_layout *layout = &pool->layout;
    wt_saved_pool head = {archetype, layout->words, rows.count ? layout->field_count : 0, rows.count};
    wt_put(out, &head, sizeof head);
    wt_put(out, layout->fields, head.field_count * sizeof *layout->fields);
    uint32_t *baseline = wt_allocate(&sim->allocator, layout->words, sizeof *baseline);
    for (uint32_t row = rows.first; baseline && row < rows.first + rows.count; row++)
        write_entity(sim, pool, wt_pool_record(pool, row), baseline, out);
    wt_release(&sim->allocator, baseline);
    return baseline != NULL;
}

wits_result wits_save(wits_world *world, void *bytes, size_t capacity, size_t *size)
{
    if (wt_world_ready(world) != WITS_OK || !size)
        return size ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    const wt_sim *sim = &world->state->sim;
    wt_writer out = {bytes, bytes ? capacity : 0, sizeof(wt_header)};
    wt_put(&out, &sim->tables.checksum, sizeof sim->tables.checksum);
    wt_put(&out, &sim->clock, sizeof sim->clock);
    wt_put(&out, sim->slots, sim->clock.slot_count * sizeof *sim->slots);
    wt_put(&out, sim->frames, sim->clock.frame_count * sizeof *sim->frames);
    wt_put_word(&out, sim->tables.count.cast);
    for (uint32_t i = 0; i < sim->tables.count.cast; i++) {
        wt_put_word(&out, sim->tables.cast[i].name);
        wt_put(&out, &sim->cast[i], sizeof sim->cast[i]);
    }
    uint32_t pending = sim->events.count - sim->events.published;
    wt_put_word(&out, pending);
    wt_put(&out, sim->events.items + sim->events.published, pending * sizeof(wits_event));
    wt_put_word(&out, WT_LIST_COUNT);
    for (const wt_list *list = sim->lists; list < sim->lists + WT_LIST_COUNT; list++) {
        wt_put_word(&out, list->size);
        wt_put_word(&out, list->count);
        wt_put(&out, list->items, (size_t)list->count * list->size);
    }
    wt_put_word(&out, sim->tables.count.archetypes);
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++)
        if (!wt_write_entities(sim, &sim->pools[i], sim->tables.archetypes[i].name, (wt_range){0, sim->pools[i].count},
                               &out))
            return wt_out_of_memory(world);
    *size = out.size;
    if (out.size > out.capacity)
        return wt_fail(&world->error, WITS_ERROR_FULL, "the save needs %llu bytes", (unsigned long long)out.size);
    wt_header_seal(bytes, out.size, WT_SAVE_MAGIC, WT_SAVE_VERSION, 0);
    return WITS_OK;
}
