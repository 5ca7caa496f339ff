#include "world/records.h"

#include "core/claims.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/keys.h"
#include "facts/memory.h"
#include "group/society.h"
#include "mind/brain.h"
#include "mind/scenes.h"
#include "mind/turn.h"
#include "move/craft.h"
#include "move/lag.h"
#include "sense/body.h"
#include "sense/dangers.h"
#include "sense/lens.h"
#include "tactics/search.h"
#include "tactics/station.h"

#include <string.h>

static void declare_agent(wt_layout *layout, const wt_tables *tables)
{
    static const wt_member members[] = {WT_MEMBER(wt_agent, wake, true), WT_MEMBER(wt_agent, asleep, false),
                                        WT_MEMBER(wt_agent, tickets, false), WT_MEMBER(wt_agent, every, false),
                                        WT_MEMBER(wt_agent, possessed, false)};
    (void)tables;
    wt_layout_part(layout, WT_PART_AGENT, sizeof(wt_agent) / 4);
    wt_layout_members(layout, WT_PART_AGENT, members, WT_COUNT(members), WT_PHASE_COUNT);
}

static void declare_body(wt_layout *layout, const wt_tables *tables)
{
    (void)tables;
    wt_layout_part(layout, WT_PART_BODY, sizeof(wits_pose) / 4);
    wt_layout_field(layout, WT_PART_BODY, "pose", 0, 0, 0, sizeof(wits_pose) / 4);
}

static void init_body(const wt_layout *layout, const wt_tables *tables, uint32_t *record)
{
    (void)tables;
    ((wits_pose *)(record + layout->at[WT_PART_BODY]))->forward.z = 1;
}

static bool settle_body(wits_call *call)
{
    const wits_pose *pose = wt_pose_of(call);
    return wt_in_range(pose->position) && wt_in_range(pose->forward) && wt_in_range(pose->velocity) &&
           wt_frame_exists(call->sim, pose->frame);
}

typedef struct module {
    void (*declare)(wt_layout *layout, const wt_tables *tables);
    void (*init)(const wt_layout *layout, const wt_tables *tables, uint32_t *record); /* where zero will not do */
    bool (*settle)(wits_call *call);
} module;

/* In the order of their parts. What every step reads comes first, so that it takes few lines of the cache. */
static const module MODULES[] = {
    {declare_agent, NULL, NULL},
    {declare_body, init_body, settle_body},
    {wt_controller_declare, NULL, NULL},
    {wt_mover_declare, NULL, wt_mover_sound},
    {wt_keys_declare, wt_keys_init, wt_keys_sound},
    {wt_brain_declare, NULL, wt_brain_settle},
    {wt_bones_declare, NULL, wt_bones_sound},
    {wt_memory_declare, wt_memory_init, wt_memory_repair},
    {wt_senses_declare, NULL, wt_senses_sound},
    {wt_lag_declare, NULL, wt_lag_sound},
    {wt_pilot_declare, NULL, wt_pilot_sound},
    {wt_quest_declare, NULL, wt_quest_sound},
    {wt_station_declare, NULL, wt_station_sound},
    {wt_turn_declare, NULL, wt_turn_sound},
    {wt_kin_declare, wt_kin_init, wt_kin_sound},
    {wt_dangers_declare, NULL, wt_dangers_sound},
    {wt_scenes_declare, NULL, wt_scenes_sound},
};

static bool takes_part(const wt_pool *pool, const wt_agent *agent, uint32_t phase)
{
    switch (phase) {
    case WT_PHASE_SENSE:
    case WT_PHASE_PERCEIVE:
        return pool->layout.archetype->sensors.count > 0 && !agent->asleep;
    case WT_PHASE_ARBITRATE:
        return pool->layout.at[WT_PART_STATION] != 0;
    case WT_PHASE_SEARCH:
        return pool->layout.at[WT_PART_QUEST] != 0;
    case WT_PHASE_ROUTE:
        return pool->layout.at[WT_PART_MOVER] != 0;
    case WT_PHASE_STEER:
        return pool->layout.at[WT_PART_CONTROLLER] != 0;
    case WT_PHASE_ORGANISE:
        return !agent->asleep && (pool->layout.at[WT_PART_TROOP] ||
                                  (pool->layout.at[WT_PART_KIN] && pool->think_phase == WT_PHASE_DIRECT));
    default:
        return pool->think_phase == phase && !agent->asleep && !agent->possessed;
    }
}

static void set_wakes(const wt_pool *pool, wt_agent *agent, bool rouse)
{
    for (uint32_t phase = 0; phase < WT_PHASE_COUNT; phase++)
        agent->wake[phase] = !takes_part(pool, agent, phase) ? WT_NEVER : rouse ? WT_NOW : agent->wake[phase];
}

static uint64_t lines_of(const wt_layout *layout, wt_part part, size_t most)
{
    size_t from = layout->at[part], to = layout->words;
    for (uint32_t later = WT_PART_COUNT - 1; later > part; later--)
        to = layout->at[later] >= from && layout->at[later] != 0 && layout->at[later] < to ? layout->at[later] : to;
    from *= sizeof(uint32_t);
    to = to * sizeof(uint32_t) < from + most ? to * sizeof(uint32_t) : from + most;
    uint64_t lines = 0;
    for (size_t at = from / 64; (from > 0 || part == WT_PART_AGENT) && to > from && at * 64 < to && at < 64; at++)
        lines |= (uint64_t)1 << at;
    return lines;
}

/* The processor reads ahead through small records by itself, and a few of any size stay in its cache. */
static void choose_lines(wt_pool *pool)
{
    const wt_layout *l = &pool->layout;
    const size_t plenty = 512;
    if (l->words * sizeof(uint32_t) <= plenty)
        return;
    const uint64_t pose = lines_of(l, WT_PART_BODY, plenty), body = pose | lines_of(l, WT_PART_AGENT, plenty),
                   controller = lines_of(l, WT_PART_CONTROLLER, plenty), keys = lines_of(l, WT_PART_KEYS, plenty),
                   legs = controller | lines_of(l, WT_PART_MOVER, offsetof(wt_mover, path.points[3])) |
                          lines_of(l, WT_PART_CLAIMS, sizeof(wt_claims) + 2 * sizeof(wt_claim)),
                   memory = lines_of(l, WT_PART_MEMORY, plenty);
    pool->lines[WT_READS_BODY] = pose;
    pool->lines[WT_READS_INPUT] = controller;
    pool->lines[WT_READS_MOTOR] = pose | controller | lines_of(l, WT_PART_MOVER, offsetof(wt_mover, manners));
    pool->lines[WT_READS_LEGS] = body | legs;
    pool->lines[WT_READS_SENSES] = body | keys | memory | lines_of(l, WT_PART_SENSES, plenty);
    pool->lines[WT_READS_MIND] = body | keys | memory | legs | lines_of(l, WT_PART_TREE, plenty);
}

bool wt_pool_init(wt_sim *sim, uint32_t archetype)
{
    wt_pool *pool = &sim->pools[archetype];
    const wt_archetype *def = &sim->tables.archetypes[archetype];
    pool->layout = (wt_layout){.archetype = def, .allocator = &sim->allocator};
    for (size_t i = 0; i < WT_COUNT(MODULES); i++)
        MODULES[i].declare(&pool->layout, &sim->tables);
    /* Those that walk are read in every step, so each starts a line of the cache. */
    if (pool->layout.at[WT_PART_MOVER])
        pool->layout.words = (pool->layout.words + 15) / 16 * 16;
    choose_lines(pool);
    wt_mover_study(pool, &sim->tables);
    pool->headroom = WT_GAME_EVENTS + 32 + 8 * def->nodes.count + (6 + def->sensors.count) * def->max_memories +
                     (def->sensors.count ? 128 : 0);
    pool->root = def->nodes.first;
    pool->record_room = pool->headroom + def->max_records;
    pool->think_phase = def->nodes.count == 0 || (def->flags & WT_TAKES_TURNS) ? WT_NONE
                        : (def->flags & WT_OMNISCIENT) || def->group           ? WT_PHASE_DIRECT
                                                                               : WT_PHASE_DECIDE;
    pool->fresh = wt_allocate(&sim->allocator, pool->layout.words, sizeof(uint32_t));
    if (!pool->fresh || pool->layout.out_of_memory)
        return false;
    for (size_t i = 0; i < WT_COUNT(MODULES); i++)
        if (MODULES[i].init)
            MODULES[i].init(&pool->layout, &sim->tables, pool->fresh);
    set_wakes(pool, (wt_agent *)pool->fresh, true);
    return true;
}

const wt_rank *wt_find_rank(const wt_tables *tables, const wt_archetype *archetype, wits_name name)
{
    const wt_rank *ranks = tables->ranks + archetype->ranks.first;
    uint32_t index = wt_find(ranks, archetype->ranks.count, sizeof *ranks, name);
    return index == WT_NONE ? NULL : &ranks[index];
}

void wt_dress(const wt_tables *tables, const wt_layout *layout, uint32_t *record, const wt_agent *who,
              bool parameters_only)
{
    wt_agent *agent = (wt_agent *)record;
    const wt_rank *rank = wt_find_rank(tables, layout->archetype, who->rank);
    agent->rank = rank ? who->rank : 0;
    agent->cast = who->cast;
    agent->member = who->member;
    if (rank)
        wt_keys_apply(layout, tables, record, rank->settings, parameters_only);
    uint32_t entry = agent->cast ? WT_FIND(tables, cast, agent->cast) : WT_NONE;
    if (entry != WT_NONE)
        wt_keys_apply(layout, tables, record, tables->cast[entry].settings, parameters_only);
}

void wt_baseline(const wt_tables *tables, const wt_pool *pool, const uint32_t *record, uint32_t *baseline)
{
    memcpy(baseline, pool->fresh, pool->layout.words * sizeof *baseline);
    wt_dress(tables, &pool->layout, baseline, (const wt_agent *)record, false);
}

bool wt_is_carried(const wt_field *field, const uint32_t *record, const uint32_t *baseline)
{
    return !field->follows_data ||
           memcmp(record + field->offset, baseline + field->offset, field->words * sizeof *record) != 0;
}

void wt_carry(const wt_field *match, uint32_t *record, const wt_field *field, const void *source)
{
    if (match)
        memcpy(record + match->offset, (const char *)source + field->offset * sizeof *record,
               (match->words < field->words ? match->words : field->words) * sizeof *record);
}

bool wt_settle(wits_call *call, bool rouse)
{
    set_wakes(call->pool, call->agent, rouse);
    call->rewoken = (1u << WT_PHASE_COUNT) - 1;
    for (size_t i = 0; i < WT_COUNT(MODULES); i++)
        if (MODULES[i].settle && !MODULES[i].settle(call))
            return false;
    return true;
}
