/* Reading a save into a new state, under the pack that wrote it or another. */
#include "core/claims.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "move/routes.h"
#include "move/tiles.h"
#include "nav/terrain.h"
#include "nav/tilemap.h"
#include "tactics/chunks.h"
#include "wits/state.h"
#include "world/commands.h"
#include "world/recorder.h"
#include "world/records.h"
#include "world/save.h"
#include "world/stream.h"

#include <stdio.h>

/* Marks the slot of an entity whose archetype the pack no longer has. */
#define DROPPED (WT_NONE - 1)

typedef struct loader {
    wt_reader in;
    wt_sim *sim;
    bool same_pack, out_of_memory;
    bool afresh; /* work in progress has been dropped, so every agent must be roused */
    wt_event_list losses;
} loader;

/* A saved field, and where it goes now. */
typedef struct pairing {
    wt_field saved;
    const wt_field *match;
} pairing;

static bool got_memory(loader *l, bool got)
{
    l->out_of_memory |= !got;
    return got;
}

/* Whether the save is long enough for what it claims, before any memory is spent on the claim. */
static bool holds(const loader *l, size_t count, size_t size)
{
    wt_reader ahead = l->in;
    return wt_skip(&ahead, count, size) != NULL;
}

static bool read_globals(loader *l)
{
    wt_sim *sim = l->sim;
    wt_clock *clock = &sim->clock;
    uint64_t checksum = 0;
    wt_get(&l->in, &checksum, 1, sizeof checksum);
    l->same_pack = checksum == sim->tables.checksum;
    const uint32_t own_frames = clock->frame_count;
    wt_get(&l->in, clock, 1, sizeof *clock);
    if (!holds(l, clock->slot_count, sizeof(wt_slot)) || clock->frame_count > WITS_MAX_FRAMES || clock->now >> 62 ||
        !wt_in_range(clock->origin) ||
        !got_memory(l, wt_sim_reserve_slots(sim, clock->slot_count) && wt_sim_reserve_frames(sim, clock->frame_count)))
        return false;
    wt_get(&l->in, sim->slots, clock->slot_count, sizeof *sim->slots);
    for (wt_slot *slot = sim->slots; slot < sim->slots + clock->slot_count; slot++)
        *slot = (wt_slot){slot->generation, WT_NONE, slot->archetype == WT_NONE ? slot->row : DROPPED};
    wt_get(&l->in, sim->frames, clock->frame_count, sizeof *sim->frames);
    clock->frame_count = clock->frame_count > own_frames ? clock->frame_count : own_frames;
    for (const wt_frame *f = sim->frames; f < sim->frames + clock->frame_count; f++)
        if (!wt_in_range(f->origin) || !wt_in_range(f->x) || !wt_in_range(f->y) || !wt_in_range(f->z))
            return false;
    for (uint32_t left = wt_get_word(&l->in); left > 0 && !l->in.failed; left--) {
        uint32_t entry = WT_FIND(&sim->tables, cast, wt_get_word(&l->in));
        wits_entity unused;
        wt_get(&l->in, entry == WT_NONE ? &unused : &sim->cast[entry], 1, sizeof unused);
    }
    uint32_t events = wt_get_word(&l->in);
    if (!holds(l, events, sizeof(wits_event)) || !got_memory(l, wt_sim_reserve_events(sim, &sim->events, events)))
        return false;
    wt_get(&l->in, sim->events.items, events, sizeof(wits_event));
    sim->events.count = events;
    for (uint32_t i = 0; !l->same_pack && i < events; i++)
        sim->events.items[i].node = sim->events.items[i].expression = WT_NONE;
    return !l->in.failed;
}

/* Under new data the level's own fixtures are that data's, except for named ones that the game has changed. */
static bool merge_fixture(loader *l, const wt_fixture *saved)
{
    wt_list *list = &l->sim->lists[WT_LIST_FIXTURES];
    wt_fixture *own = wt_find_fixture(l->sim, saved->handle);
    if (own && saved->changed && saved->def.name != 0 && saved->def.name == own->def.name)
        *own = *saved;
    if (own || saved->handle <= UINT32_MAX)
        return true;
    own = wt_list_insert(l->sim, list, wt_list_search(list, saved->handle));
    if (own)
        *own = *saved;
    return got_memory(l, own != NULL);
}

/* Under new data a board of the same size keeps the cells that the game has changed. */
static bool read_cells(loader *l, const char *records, uint32_t count, uint32_t size)
{
    const wt_list *list = &l->sim->lists[WT_LIST_CELLS];
    for (size_t i = 0; count == list->count && size <= list->size && i < count; i++) {
        wits_cell cell = {0};
        memcpy(&cell, records + i * size, size);
        if (!wt_cell_is_sound(&cell))
            return false;
        if (cell.flags >> WT_CELL_CHANGED_SHIFT == l->sim->tables.boards->width)
            ((wits_cell *)list->items)[i] = cell;
    }
    return size <= list->size;
}

static bool read_list(loader *l, uint32_t id)
{
    wt_list *list = &l->sim->lists[id];
    uint32_t size = wt_get_word(&l->in);
    uint32_t count = wt_get_word(&l->in);
    const char *records = size > 0 ? wt_skip(&l->in, count, size) : NULL;
    bool in_progress = id == WT_LIST_PROBES || id == WT_LIST_RAYS || id == WT_LIST_HUNTS || id == WT_LIST_INQUEST ||
                       id == WT_LIST_CANDIDATES;
    l->afresh |= !l->same_pack || (in_progress && size != list->size);
    if (!records || (in_progress && l->afresh))
        return records != NULL;
    if (id == WT_LIST_CELLS)
        return read_cells(l, records, count, size);
    bool merges = id == WT_LIST_FIXTURES && !l->same_pack;
    list->count = merges ? list->count : 0;
    for (size_t i = 0; size <= list->size && i < count; i++) {
        wt_fixture fixture = {0};
        void *record = merges ? &fixture : wt_list_insert(l->sim, list, list->count);
        if (!got_memory(l, record != NULL))
            return false;
        memcpy(record, records + i * size, size);
        if (merges && !merge_fixture(l, &fixture))
            return false;
    }
    return size <= list->size;
}

/* New data replaces a tile map that the game has left alone. */
static bool settle_tilemap(loader *l)
{
    const wt_list *maps = &l->sim->lists[WT_LIST_TILEMAP];
    const wt_tilemap *map = wt_tilemap_of(l->sim);
    return wt_tilemap_sound(maps->items, maps->count, l->sim->lists[WT_LIST_TILEMAP_WORDS].count) &&
           (l->same_pack || (map && map->changed) || got_memory(l, wt_tilemap_from_pack(l->sim)));
}

static bool read_lists(loader *l)
{
    uint32_t count = wt_get_word(&l->in);
    for (uint32_t i = 0; i < count; i++)
        if (i >= WT_LIST_COUNT || !read_list(l, i))
            return false;
    l->afresh |= !l->same_pack;
    return wt_sensing_settle(l->sim) && wt_tiles_sound(l->sim) && settle_tilemap(l) && wt_water_sound(l->sim) &&
           wt_routes_sound(l->sim) && wt_chunks_sound(l->sim) && wt_arbiter_settle(l->sim);
}

/* The game may be in the middle of actions that the brain will not remember asking for. */
static bool call_off_tickets(loader *l, wits_entity entity, const wt_field *field, const char *record)
{
    wt_reader ledger = {record + (size_t)field->offset * 4, (size_t)field->words * 4, false};
    wt_event_list *events = &l->sim->events;
    for (uint32_t left = wt_get_word(&ledger); left > 0 && !ledger.failed; left--) {
        wt_claim claim = {0};
        wt_get(&ledger, &claim, 1, sizeof claim);
        if (claim.kind != WITS_CLAIM_TICKET || claim.answer != WITS_RUNNING)
            continue;
        if (!got_memory(l, wt_sim_reserve_events(l->sim, events, events->count + 1)))
            return false;
        events->items[events->count++] = (wits_event){.entity = entity,
                                                      .type = WITS_EVENT_ACTION_ABORTED,
                                                      .reason = WITS_REASON_RELOADED,
                                                      .name = claim.name,
                                                      .ticket = claim.number,
                                                      .node = WT_NONE,
                                                      .expression = WT_NONE};
    }
    return true;
}

static bool note_loss(loader *l, wits_event_type type, uint32_t index, wits_name archetype)
{
    if (!got_memory(l, wt_sim_reserve_events(l->sim, &l->losses, l->losses.count + 1)))
        return false;
    l->losses.items[l->losses.count++] =
        (wits_event){.entity = wt_entity_at(l->sim, index),
                     .type = type,
                     .reason = type == WITS_EVENT_REMOVED ? WITS_REASON_NONE : WITS_REASON_RELOADED,
                     .name = archetype,
                     .node = WT_NONE,
                     .expression = WT_NONE};
    return true;
}

static bool read_entity(loader *l, const wt_saved_pool *pool, const pairing *pairs, uint32_t archetype, bool rouse)
{
    wt_sim *sim = l->sim;
    wt_saved_entity head = {0};
    wt_get(&l->in, &head, 1, sizeof head);
    const unsigned char *carried = (const unsigned char *)wt_skip(&l->in, (pool->field_count + 31) / 32, 4);
    const char *saved = wt_skip(&l->in, pool->words, 4);
    if (!saved || !carried || head.index >= sim->clock.slot_count || sim->slots[head.index].archetype != WT_NONE ||
        sim->slots[head.index].row != DROPPED || sim->slots[head.index].generation == 0)
        return false;
    const wits_name ledger = wt_field_name(WT_CLAIMS_LABEL, 0);
    for (uint32_t i = 0; i < pool->field_count; i++)
        if (!pairs[i].match && pairs[i].saved.name == ledger &&
            !call_off_tickets(l, wt_entity_at(sim, head.index), &pairs[i].saved, saved))
            return false;
    if (archetype == WT_NONE)
        return note_loss(l, WITS_EVENT_REMOVED, head.index, pool->archetype);
    const wits_name tree = wt_field_name("tree", 0);
    for (uint32_t i = 0; i < pool->field_count; i++)
        if (!pairs[i].match && pairs[i].saved.name == tree &&
            !note_loss(l, WITS_EVENT_RESTARTED, head.index, pool->archetype))
            return false;
    if (!got_memory(l, wt_sim_reserve_rows(sim, archetype, sim->pools[archetype].count + 1)))
        return false;
    uint32_t *record = wt_sim_add_record(sim, head.index, archetype);
    wt_dress(&sim->tables, &sim->pools[archetype].layout, record,
             &(wt_agent){.rank = head.rank, .cast = head.cast, .member = head.member}, false);
    for (uint32_t i = 0; i < pool->field_count; i++)
        if (carried[i / 8] >> i % 8 & 1)
            wt_carry(pairs[i].match, record, &pairs[i].saved, saved);
    wits_call call;
    wt_call_open(&call, sim, head.index, NULL);
    return wt_settle(&call, rouse);
}

static bool read_pool(loader *l)
{
    wt_saved_pool pool = {0};
    wt_get(&l->in, &pool, 1, sizeof pool);
    if (!holds(l, pool.field_count, sizeof(wt_field)))
        return false;
    pairing *pairs = wt_allocate(&l->sim->allocator, pool.field_count, sizeof *pairs);
    if (!got_memory(l, pairs != NULL))
        return false;
    uint32_t archetype = WT_FIND(&l->sim->tables, archetypes, pool.archetype);
    bool sound = true;
    bool rouse = l->afresh;
    for (pairing *pair = pairs; pair < pairs + pool.field_count; pair++) {
        wt_get(&l->in, &pair->saved, 1, sizeof pair->saved);
        sound &= wt_range_fits((wt_range){pair->saved.offset, pair->saved.words}, pool.words);
        pair->match = archetype == WT_NONE ? NULL : wt_layout_match(&l->sim->pools[archetype].layout, &pair->saved);
        rouse |= !pair->match;
    }
    for (uint32_t i = 0; sound && i < pool.entity_count; i++)
        sound = read_entity(l, &pool, pairs, archetype, rouse);
    wt_release(&l->sim->allocator, pairs);
    return sound;
}

static bool settle_slots(loader *l)
{
    wt_sim *sim = l->sim;
    uint32_t steps = 0;
    for (uint32_t i = sim->clock.free_slot; i != WT_NONE; i = sim->slots[i].row)
        if (i >= sim->clock.slot_count || sim->slots[i].archetype != WT_NONE || steps++ == sim->clock.slot_count)
            return false;
    sim->clock.entity_count = 0;
    for (uint32_t i = 0; i < sim->clock.slot_count; i++) {
        bool dropped = sim->slots[i].archetype == WT_NONE && sim->slots[i].row == DROPPED;
        sim->clock.entity_count += dropped || sim->slots[i].archetype != WT_NONE;
        if (dropped)
            wt_sim_free_slot(sim, i);
    }
    wt_sim_reschedule(sim);
    return true;
}

static bool settle_society(loader *l)
{
    const bool sound = wt_society_settle(l->sim);
    return got_memory(l, !l->sim->society->out_of_memory) && sound;
}

static bool read_save(loader *l)
{
    if (!read_globals(l) || !read_lists(l))
        return false;
    for (uint32_t left = wt_get_word(&l->in); left > 0; left--)
        if (!read_pool(l))
            return false;
    return !l->in.failed && l->in.left == 0 && settle_slots(l) && settle_society(l);
}

static void tell_of_losses(const wits_world *world)
{
    uint32_t dropped = 0;
    for (uint32_t i = 0; i < world->losses.count; i++)
        dropped += world->losses.items[i].type == WITS_EVENT_REMOVED;
    char message[96];
    snprintf(message, sizeof message, "%u saved entities were dropped, because their archetypes are gone", dropped);
    if (dropped > 0 && world->def.log)
        world->def.log(world->def.log_user, message);
}

bool wits_get_loss(const wits_world *world, uint32_t index, wits_event *loss)
{
    if (!world || !loss || index >= world->losses.count)
        return false;
    *loss = world->losses.items[index];
    return true;
}

static bool keep_list_room(const wt_sim *sim, wt_list *list, const wt_list *old)
{
    return wt_reserve(&sim->allocator, (void *)&list->items, &list->capacity, old->capacity, list->size);
}

/* The new state gets the room that the old one had grown to, so that the steps after a load need not grow it again. */
static bool keep_room(wt_sim *sim, const wt_sim *old)
{
    bool ok = wt_sim_reserve_slots(sim, old->slot_capacity) &&
              wt_sim_reserve_events(sim, &sim->events, old->events.capacity) &&
              wt_reserve(&sim->allocator, (void *)&sim->routing->order, &sim->routing->order_capacity,
                         old->routing->order_capacity, sizeof *sim->routing->order);
    for (uint32_t i = 0; ok && i < old->tables.count.archetypes; i++) {
        const uint32_t archetype = WT_FIND(&sim->tables, archetypes, old->tables.archetypes[i].name);
        ok = archetype == WT_NONE || wt_sim_reserve_rows(sim, archetype, old->pools[i].capacity);
    }
    for (uint32_t i = 0; ok && i < WT_LIST_COUNT; i++)
        ok = keep_list_room(sim, &sim->lists[i], &old->lists[i]);
#define KEEP(list) keep_list_room(sim, &sim->list, &old->list)
    return ok && KEEP(arbiter->tenders) && KEEP(arbiter->keys) && KEEP(arbiter->reservations) &&
           KEEP(arbiter->nearby) && KEEP(society->keys) && KEEP(society->roster) && KEEP(society->arrivals) &&
           KEEP(society->views) && KEEP(society->phantom) && KEEP(sensing->rays.table) && KEEP(sensing->rays.active) &&
           KEEP(sensing->rays.tasks) && KEEP(sensing->rays.batch) && KEEP(sensing->rays.lines) &&
           KEEP(sensing->rays.links);
#undef KEEP
}

wits_result wt_load_under(wits_world *world, const wits_pack *pack, const void *bytes, size_t size)
{
    wt_header header;
    wits_result result = wt_header_open(bytes, size, WT_SAVE_MAGIC, WT_SAVE_VERSION, "save", &header, &world->error);
    if (result != WITS_OK)
        return result;
    wt_state *state = wt_state_create(world, pack);
    if (!state)
        return wt_out_of_memory(world);
    loader l = {.in = {(const char *)bytes + sizeof header, size - sizeof header, false}, .sim = &state->sim};
    const wt_sim *old = &world->state->sim;
    result =
        got_memory(&l, keep_room(l.sim, old)) && read_save(&l) ? wt_world_reshape(world, l.sim) : WITS_ERROR_CORRUPT;
    if (result != WITS_OK) {
        wt_release(&world->def.allocator, l.losses.items);
        wt_state_destroy(state);
        return l.out_of_memory || result == WITS_ERROR_MEMORY
                   ? wt_out_of_memory(world)
                   : wt_fail(&world->error, WITS_ERROR_CORRUPT, "the save is damaged: its parts do not fit together");
    }
    for (uint32_t i = 0; i < state->sim.trace_level_capacity; i++)
        state->sim.trace_levels[i] = i < old->clock.slot_count ? old->trace_levels[i] : world->trace_level;
    const bool has_new_pack = pack != world->state->pack;
    wt_state_destroy(world->state);
    world->state = state;
    wt_release(&world->def.allocator, world->losses.items);
    world->losses = l.losses;
    wt_record_state(world, has_new_pack);
    tell_of_losses(world);
    return WITS_OK;
}

wits_result wits_load(wits_world *world, const void *bytes, size_t size)
{
    return wt_world_ready(world) == WITS_OK ? wt_load_under(world, world->state->pack, bytes, size)
                                            : wt_world_ready(world);
}

/* While the old pack is still in place, so that actions written in C get their aborts. */
static wits_result stop_changed_brains(wits_world *world, const wits_pack *pack)
{
    const wt_sim *sim = &world->state->sim;
    wits_result result = WITS_OK;
    for (wits_entity e = wits_next_entity(world, 0); e && result == WITS_OK; e = wits_next_entity(world, e)) {
        const wt_archetype *old = &sim->tables.archetypes[sim->slots[wt_entity_index(e)].archetype];
        uint32_t index = WT_FIND(&pack->tables, archetypes, old->name);
        if (index == WT_NONE || pack->tables.archetypes[index].brain_hash != old->brain_hash)
            result = wt_command_run(world, &(wt_command){WT_COMMAND_restart, e});
    }
    return result;
}

wits_result wits_reload(wits_world *world, const wits_pack *pack)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!pack)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "a reload needs a pack");
    size_t size = 0;
    wits_result result = stop_changed_brains(world, pack);
    if (result != WITS_OK || wits_save(world, NULL, 0, &size) != WITS_ERROR_FULL)
        return WITS_ERROR_MEMORY;
    void *bytes = wt_allocate(&world->def.allocator, size, 1);
    result = bytes ? wits_save(world, bytes, size, &size) : wt_out_of_memory(world);
    if (result == WITS_OK)
        result = wt_load_under(world, pack, bytes, size);
    wt_release(&world->def.allocator, bytes);
    return result;
}
