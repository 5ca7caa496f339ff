#include "core/tables.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/value.h"

wt_table_view wt_table_at(wt_tables *tables, uint32_t table)
{
#define VIEW(type, name) {offsetof(wt_tables, name), offsetof(wt_tables, count.name), sizeof(type)},
    static const struct {
        uint16_t pointer, count, record_size;
    } views[] = {WT_TABLES(VIEW)};
#undef VIEW
    char *base = (char *)tables;
    return (wt_table_view){base + views[table].pointer, (void *)(base + views[table].count), views[table].record_size};
}

static char *records_of(wt_table_view view)
{
    char *records;
    memcpy(&records, view.pointer, sizeof records);
    return records;
}

void wt_header_seal(void *bytes, size_t size, const char *magic, uint32_t version, uint32_t count)
{
    wt_header header = {.version = version, .count = count, .size = size};
    memcpy(header.magic, magic, sizeof header.magic);
    header.checksum = wits_hash_bytes(count, (char *)bytes + sizeof header, size - sizeof header);
    memcpy(bytes, &header, sizeof header);
}

wits_result wt_header_open(const void *bytes, size_t size, const char *magic, uint32_t version, const char *what,
                           wt_header *header, wits_error *error)
{
    if (!bytes || size < sizeof *header || memcmp(bytes, magic, sizeof header->magic) != 0)
        return wt_fail(error, WITS_ERROR_CORRUPT, "this is not a Wits %s", what);
    memcpy(header, bytes, sizeof *header);
    if (header->version > version)
        return wt_fail(error, WITS_ERROR_VERSION, "the %s has format %u, and this version of Wits reads up to %u", what,
                       header->version, version);
    if (header->size != size)
        return wt_fail(error, WITS_ERROR_CORRUPT, "the %s should have %llu bytes but has %llu", what,
                       (unsigned long long)header->size, (unsigned long long)size);
    if (header->version == 0 ||
        header->checksum != wits_hash_bytes(header->count, (const char *)bytes + sizeof *header, size - sizeof *header))
        return wt_fail(error, WITS_ERROR_CORRUPT, "the %s is damaged: its checksum does not match", what);
    return WITS_OK;
}

size_t wt_tables_write(wt_tables *tables, void *bytes)
{
    char *out = bytes;
    size_t size = sizeof(wt_header) + WT_TABLE_COUNT * sizeof(wt_directory_entry);
    for (uint32_t i = 0; i < WT_TABLE_COUNT; i++) {
        wt_table_view view = wt_table_at(tables, i);
        wt_directory_entry entry = {*view.count, view.record_size, size};
        size_t length = (size_t)entry.count * entry.record_size;
        if (out)
            memcpy(out + sizeof(wt_header) + i * sizeof entry, &entry, sizeof entry);
        if (out && length > 0)
            memcpy(out + size, records_of(view), length);
        size += length;
    }
    if (out)
        wt_header_seal(out, size, WT_PACK_MAGIC, WT_PACK_VERSION, WT_TABLE_COUNT);
    return size;
}

typedef enum rule_kind {
    INDEX,
    OPTIONAL,
    RANGE,
    SETTING,
    TYPE,
    SIZE,
    MEASURE,
    NUMBER,
    SPAN, /* a measure that may be endless */
    POINT
} rule_kind;

/* What one field of every record of a table must be. */
typedef struct rule {
    uint8_t table, offset, kind, target;
} rule;

#define RULE(table, type, field, kind, target)                                                                         \
    {                                                                                                                  \
        WT_TABLE_##table, offsetof(type, field), kind, WT_TABLE_##target                                               \
    }
#define PLAIN(table, type, field, kind) RULE(table, type, field, kind, text)

static const rule RULES[] = {
    RULE(names, wt_name_text, text, INDEX, text),
    {WT_TABLE_indices, 0, INDEX, WT_TABLE_expressions},
    PLAIN(settings, wt_setting, name, SETTING),
    PLAIN(events, wt_setting, name, SETTING),
    PLAIN(keys, wt_key, initial, SETTING),
    PLAIN(keys, wt_key, slot, SIZE),
    PLAIN(seen_facts, wt_seen_fact, type, TYPE),
    PLAIN(seen_facts, wt_seen_fact, slot, SIZE),
    PLAIN(seen_facts, wt_seen_fact, offset, SIZE),
    PLAIN(facts, wt_fact, type, TYPE),
    PLAIN(facts, wt_fact, argument_type, TYPE),
    PLAIN(actions, wt_action, state_words, SIZE),
    RULE(actions, wt_action, parameters, RANGE, settings),
    RULE(expressions, wt_expression, tests, RANGE, tests),
    RULE(expressions, wt_expression, ops, RANGE, ops),
    PLAIN(expressions, wt_expression, type, TYPE),
    PLAIN(expressions, wt_expression, key_words, SIZE),
    RULE(expressions, wt_expression, text, INDEX, text),
    RULE(expressions, wt_expression, terms, RANGE, indices),
    RULE(nodes, wt_node, children, RANGE, nodes),
    RULE(nodes, wt_node, enter, OPTIONAL, expressions),
    RULE(nodes, wt_node, keep, OPTIONAL, expressions),
    RULE(nodes, wt_node, arguments, RANGE, indices),
    RULE(nodes, wt_node, path, INDEX, text),
    RULE(nodes, wt_node, file, INDEX, text),
    RULE(sensors, wt_sensor, only, RANGE, name_lists),
    RULE(sensors, wt_sensor, when, OPTIONAL, expressions),
    PLAIN(sensors, wt_sensor, offset, POINT),
    RULE(sensors, wt_sensor, sides, RANGE, shares),
    RULE(sensors, wt_sensor, heights, RANGE, shares),
    RULE(sensors, wt_sensor, map, RANGE, shares),
    {WT_TABLE_shares, 0, MEASURE, WT_TABLE_text},
    PLAIN(bones, wt_bone, offset, POINT),
    PLAIN(stances, wt_stance, eye_height, MEASURE),
    PLAIN(stances, wt_stance, visibility, MEASURE),
    RULE(exemptions, wt_exemption, material, INDEX, materials),
    RULE(exemptions, wt_exemption, condition, INDEX, expressions),
    RULE(details, wt_detail, vertices, RANGE, detail_vertices),
    RULE(details, wt_detail, indices, RANGE, detail_indices),
    PLAIN(materials, wt_material, depth, SPAN),
    PLAIN(stimuli, wt_stimulus_kind, range, MEASURE),
    PLAIN(stimuli, wt_stimulus_kind, spread, MEASURE),
    PLAIN(stimuli, wt_stimulus_kind, lasts, SPAN),
    PLAIN(stimuli, wt_stimulus_kind, alarm, MEASURE),
    PLAIN(modifiers, wt_modifier_kind, lasts, SPAN),
    RULE(modifiers, wt_modifier_kind, factors, RANGE, settings),
    RULE(utilities, wt_utility, options, RANGE, options),
    RULE(options, wt_option, considerations, RANGE, considerations),
    RULE(considerations, wt_consideration, input, INDEX, expressions),
    RULE(considerations, wt_consideration, points, RANGE, curve_points),
    {WT_TABLE_curve_points, 0, NUMBER, WT_TABLE_text},
    RULE(plans, wt_plan, tasks, RANGE, tasks),
    RULE(plans, wt_plan, methods, RANGE, methods),
    RULE(plans, wt_plan, steps, RANGE, steps),
    RULE(plans, wt_plan, terms, RANGE, terms),
    RULE(plans, wt_plan, rows, RANGE, rows),
    RULE(methods, wt_method, variables, RANGE, variables),
    RULE(rows, wt_row, values, RANGE, indices),
    RULE(rows, wt_row, condition, OPTIONAL, expressions),
    RULE(rows, wt_row, order, OPTIONAL, expressions),
    RULE(ranks, wt_rank, settings, RANGE, settings),
    RULE(archetypes, wt_archetype, keys, RANGE, keys),
    RULE(archetypes, wt_archetype, ranks, RANGE, ranks),
    RULE(archetypes, wt_archetype, sensors, RANGE, sensors),
    RULE(archetypes, wt_archetype, nodes, RANGE, nodes),
    PLAIN(archetypes, wt_archetype, key_words, SIZE),
    RULE(archetypes, wt_archetype, bones, RANGE, bones),
    RULE(archetypes, wt_archetype, points, RANGE, bones),
    RULE(archetypes, wt_archetype, stances, RANGE, stances),
    RULE(archetypes, wt_archetype, exemptions, RANGE, exemptions),
    RULE(archetypes, wt_archetype, amounts, RANGE, amounts),
    RULE(archetypes, wt_archetype, fallen, OPTIONAL, expressions),
    RULE(archetypes, wt_archetype, target_score, OPTIONAL, expressions),
    PLAIN(archetypes, wt_archetype, bones_last, SPAN),
    RULE(archetypes, wt_archetype, speed, OPTIONAL, expressions),
    RULE(archetypes, wt_archetype, turn_rate, OPTIONAL, expressions),
    RULE(archetypes, wt_archetype, navmesh, OPTIONAL, meshes),
    PLAIN(archetypes, wt_archetype, think_every, MEASURE),
    PLAIN(archetypes, wt_archetype, sense_every, MEASURE),
    PLAIN(archetypes, wt_archetype, radius, MEASURE),
    PLAIN(archetypes, wt_archetype, height, MEASURE),
    PLAIN(archetypes, wt_archetype, eye_height, MEASURE),
    RULE(cast, wt_cast_entry, archetype, INDEX, archetypes),
    RULE(cast, wt_cast_entry, settings, RANGE, settings),
    PLAIN(cast, wt_cast_entry, position, POINT),
    PLAIN(cast, wt_cast_entry, spread, MEASURE),
    RULE(routes, wt_route, waypoints, RANGE, waypoints),
    PLAIN(waypoints, wt_waypoint, position, POINT),
    PLAIN(waypoints, wt_waypoint, wait, MEASURE),
    PLAIN(waypoints, wt_waypoint, facing, POINT),
    RULE(meshes, wt_mesh, vertices, RANGE, nav_vertices),
    RULE(meshes, wt_mesh, corners, RANGE, nav_indices),
    RULE(meshes, wt_mesh, corner_counts, RANGE, nav_indices),
    RULE(meshes, wt_mesh, detail, RANGE, nav_indices),
    RULE(meshes, wt_mesh, detail_counts, RANGE, nav_indices),
    RULE(meshes, wt_mesh, leaps, RANGE, leaps),
    RULE(archetypes, wt_archetype, gait, OPTIONAL, gaits),
    PLAIN(gaits, wt_gait, radius, MEASURE),
    PLAIN(gaits, wt_gait, height, MEASURE),
    PLAIN(gaits, wt_gait, step, MEASURE),
    RULE(gaits, wt_gait, costs, RANGE, settings),
    {WT_TABLE_waters, 0, NUMBER, WT_TABLE_text},
    RULE(archetypes, wt_archetype, paces, RANGE, settings),
    PLAIN(archetypes, wt_archetype, lag, MEASURE),
    PLAIN(archetypes, wt_archetype, clip, MEASURE),
    RULE(archetypes, wt_archetype, tokens, RANGE, tokens),
    RULE(archetypes, wt_archetype, queries, RANGE, queries),
    RULE(tokens, wt_token, exempt, OPTIONAL, expressions),
    RULE(queries, wt_query, around, INDEX, expressions),
    RULE(queries, wt_query, against, OPTIONAL, expressions),
    RULE(queries, wt_query, towards, OPTIONAL, expressions),
    RULE(queries, wt_query, trials, RANGE, trials),
    RULE(trials, wt_trial, filter, OPTIONAL, expressions),
    RULE(trials, wt_trial, consideration, OPTIONAL, considerations),
    RULE(meshes, wt_mesh, covers, RANGE, covers),
    PLAIN(covers, wt_cover, hide, POINT),
    PLAIN(covers, wt_cover, fire, POINT),
    PLAIN(covers, wt_cover, facing, POINT),
    PLAIN(object_slots, wt_object_slot, offset, POINT),
    PLAIN(object_slots, wt_object_slot, facing, POINT),
    PLAIN(barks, wt_bark, priority, MEASURE),
    PLAIN(barks, wt_bark, lasts, MEASURE),
    PLAIN(barks, wt_bark, cooldown, MEASURE),
    PLAIN(barks, wt_bark, range, MEASURE),
    RULE(groups, wt_group, kinds, RANGE, name_lists),
    RULE(groups, wt_group, relays, RANGE, name_lists),
    RULE(groups, wt_group, roles, RANGE, roles),
    RULE(groups, wt_group, stock, RANGE, quotas),
    RULE(groups, wt_group, accepts, OPTIONAL, expressions),
    RULE(groups, wt_group, like, OPTIONAL, archetypes),
    RULE(roles, wt_role, kinds, RANGE, name_lists),
    RULE(roles, wt_role, able, OPTIONAL, expressions),
    RULE(quotas, wt_quota, archetype, INDEX, archetypes),
    PLAIN(sites, wt_site, centre, POINT),
    PLAIN(sites, wt_site, half_size, POINT),
    PLAIN(sites, wt_site, radius, MEASURE),
    RULE(sites, wt_site, spawns, RANGE, quotas),
    PLAIN(sites, wt_site, respawn, SPAN),
    PLAIN(sites, wt_site, least, SPAN),
    PLAIN(sites, wt_site, most, SPAN),
    RULE(populations, wt_population, root, INDEX, archetypes),
    RULE(populations, wt_population, attendants, RANGE, quotas),
    PLAIN(attacks, wt_attack, near, MEASURE),
    PLAIN(attacks, wt_attack, range, MEASURE),
    PLAIN(attacks, wt_attack, arc, MEASURE),
    PLAIN(attacks, wt_attack, telegraph, MEASURE),
    PLAIN(attacks, wt_attack, committed, MEASURE),
    PLAIN(attacks, wt_attack, cancel, MEASURE),
    PLAIN(attacks, wt_attack, recovery, MEASURE),
    PLAIN(attacks, wt_attack, chance, MEASURE),
    PLAIN(stimuli, wt_stimulus_kind, danger, MEASURE),
    PLAIN(stimuli, wt_stimulus_kind, danger_for, MEASURE),
    PLAIN(stimuli, wt_stimulus_kind, danger_cost, MEASURE),
    RULE(attacks, wt_attack, follow_ups, RANGE, name_lists),
    RULE(archetypes, wt_archetype, scenes, RANGE, name_lists),
    PLAIN(items, wt_item, setting, SETTING),
    RULE(items, wt_item, children, RANGE, items),
    RULE(items, wt_item, expression, OPTIONAL, expressions),
    RULE(items, wt_item, text, INDEX, text),
    RULE(items, wt_item, file, INDEX, text),
};

static bool setting_is_sound(const wt_setting *setting)
{
    if (setting->type >= WT_TYPE_COUNT)
        return false;
    wits_value value = wt_value_read(setting->type, setting->value);
    return wt_value_accept(&value);
}

static bool obeys(uint32_t kind, const void *field, uint32_t limit)
{
    uint32_t word = *(const uint32_t *)field;
    switch (kind) {
    case INDEX:
        return word < limit;
    case OPTIONAL:
        return word < limit || word == WT_NONE;
    case RANGE:
        return wt_range_fits(*(const wt_range *)field, limit);
    case SETTING:
        return setting_is_sound(field);
    case TYPE:
        return word < WT_TYPE_COUNT;
    case SIZE:
        return word <= WT_MAX_PART_WORDS;
    case MEASURE:
        return wt_word_number(word) >= 0 && wt_word_number(word) <= WT_MAX_COORDINATE;
    case NUMBER:
        return fabsf(wt_word_number(word)) <= WT_MAX_COORDINATE;
    case SPAN:
        return wt_word_number(word) >= 0 && wt_word_number(word) <= WITS_AUTO;
    default:
        return wt_in_range(*(const wits_vec3 *)field);
    }
}

static bool references_are_sound(wt_tables *tables)
{
    for (const rule *r = RULES; r < RULES + WT_COUNT(RULES); r++) {
        wt_table_view view = wt_table_at(tables, r->table);
        uint32_t limit = *wt_table_at(tables, r->target).count;
        for (size_t i = 0; i < *view.count; i++)
            if (!obeys(r->kind, records_of(view) + i * view.record_size + r->offset, limit))
                return false;
    }
    return tables->count.text > 0 && tables->text[tables->count.text - 1] == 0 &&
           tables->count.buttons <= WT_MAX_BUTTONS && tables->count.materials <= WT_MAX_MATERIALS;
}

wits_result wt_tables_read(wt_tables *tables, const void *bytes, size_t size, const wits_allocator *allocator,
                           wits_error *error)
{
    wt_header header = {0};
    wits_result result = wt_header_open(bytes, size, WT_PACK_MAGIC, WT_PACK_VERSION, "pack", &header, error);
    if (result != WITS_OK)
        return result;
    tables->checksum = header.checksum;
    const char *in = bytes;
    bool sound = header.count <= WT_TABLE_COUNT && sizeof header + header.count * sizeof(wt_directory_entry) <= size;
    for (uint32_t i = 0; sound && i < WT_TABLE_COUNT; i++) {
        wt_table_view view = wt_table_at(tables, i);
        wt_directory_entry entry = {.record_size = view.record_size};
        if (i < header.count)
            memcpy(&entry, in + sizeof header + i * sizeof entry, sizeof entry);
        sound = entry.record_size > 0 && entry.record_size <= view.record_size && entry.offset <= size &&
                entry.count <= (size - entry.offset) / entry.record_size;
        if (!sound)
            break;
        char *records = wt_allocate(allocator, entry.count, view.record_size);
        if (!records)
            return wt_fail(error, WITS_ERROR_MEMORY, "out of memory while opening the pack");
        for (size_t k = 0; k < entry.count; k++)
            memcpy(records + k * view.record_size, in + entry.offset + k * entry.record_size, entry.record_size);
        memcpy(view.pointer, &records, sizeof records);
        *view.count = entry.count;
    }
    if (!sound || !references_are_sound(tables))
        return wt_fail(error, WITS_ERROR_CORRUPT, "the pack is damaged: its tables do not fit together");
    return WITS_OK;
}

void wt_tables_release(wt_tables *tables, const wits_allocator *allocator)
{
    for (uint32_t i = 0; i < WT_TABLE_COUNT; i++)
        wt_release(allocator, records_of(wt_table_at(tables, i)));
    wt_release(allocator, tables->watches);
    wt_release(allocator, tables->watch_lists);
    wt_release(allocator, tables->calms);
}

static wits_name name_at(const void *records, size_t record_size, uint32_t index)
{
    return *(const wits_name *)((const char *)records + index * record_size);
}

uint32_t wt_find(const void *records, uint32_t count, size_t record_size, wits_name name)
{
    for (uint32_t i = 0; i < count; i++)
        if (name_at(records, record_size, i) == name)
            return i;
    return WT_NONE;
}

static uint32_t find_sorted(const void *records, uint32_t count, size_t record_size, wits_name name)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (name_at(records, record_size, middle) < name)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && name_at(records, record_size, low) == name ? low : WT_NONE;
}

const char *wt_name_text_of(const wt_tables *tables, wits_name name)
{
    uint32_t index = find_sorted(tables->names, tables->count.names, sizeof *tables->names, name);
    return index == WT_NONE ? "" : tables->text + tables->names[index].text;
}

const wt_key *wt_find_key(const wt_tables *tables, const wt_archetype *archetype, wits_name name)
{
    const wt_key *keys = tables->keys + archetype->keys.first;
    uint32_t index = find_sorted(keys, archetype->keys.count, sizeof *keys, name);
    return index == WT_NONE ? NULL : keys + index;
}
