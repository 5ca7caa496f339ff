/* Fills a pack's tables from calls, and opens the result as any other pack. */
#include "wits/build.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/tables.h"
#include "core/value.h"
#include "sense/awareness.h"
#include "sense/blanks.h"
#include "world/built_names.h"

struct wits_builder {
    wt_tables tables;
    uint32_t capacities[WT_TABLE_COUNT];
    wits_allocator allocator;
    wt_table open; /* whose last record takes the keys; WT_TABLE_text before the first */
    wits_name faction;
    bool sees_given;
    uint32_t point_count;
    wt_bone points[WT_MAX_POINTS]; /* of the last archetype; they go after its bones */
    wits_error error;
};

#define LAST(b, table) (&(b)->tables.table[(b)->tables.count.table - 1])

static bool is_usable(const wits_builder *b)
{
    return b && b->error.result == WITS_OK;
}

static bool append(wits_builder *b, wt_table table, const void *records, size_t count)
{
    wt_table_view view = wt_table_at(&b->tables, table);
    if (!wt_reserve(&b->allocator, view.pointer, &b->capacities[table], *view.count + count, view.record_size))
        return wt_fail(&b->error, WITS_ERROR_MEMORY, "out of memory") == WITS_OK;
    char *items;
    memcpy((void *)&items, view.pointer, sizeof items);
    if (count > 0)
        memcpy(items + (size_t)*view.count * view.record_size, records, count * view.record_size);
    *view.count += (uint32_t)count;
    return true;
}

static wits_name intern(wits_builder *b, const char *text)
{
    wt_name_text entry = {wits_name_of(text), b->tables.count.text};
    if (!entry.name || *wt_name_text_of(&b->tables, entry.name) || !append(b, WT_TABLE_text, text, strlen(text) + 1) ||
        !append(b, WT_TABLE_names, &entry, 1))
        return entry.name;
    wt_name_text *at = LAST(b, names);
    for (; at > b->tables.names && at[-1].name > entry.name; at--)
        *at = at[-1];
    *at = entry;
    return entry.name;
}

wits_builder *wits_builder_create(const wits_allocator *allocator)
{
    const wits_allocator own = allocator ? *allocator : (wits_allocator){0};
    wits_builder *b = wt_allocate(&own, 1, sizeof *b);
    if (!b)
        return NULL;
    b->allocator = own;
    append(b, WT_TABLE_text, "", 1);
    const char *const *const lists[] = {wt_sense_words, wt_clue_words, wt_awareness_words};
    for (size_t i = 0; i < WT_COUNT(lists); i++)
        for (const char *const *word = lists[i]; *word; word++)
            intern(b, *word);
    return b;
}

static void close_sensor(wits_builder *b)
{
    if (b->open != WT_TABLE_sensors)
        return;
    float numbers[WT_SENSOR_AMOUNT_COUNT];
    for (int i = 0; i < WT_SENSOR_AMOUNT_COUNT; i++)
        numbers[i] = wt_word_number(LAST(b, sensors)->amounts[i].constant);
    const char *key;
    const char *fault = wt_shape_fault((wits_shape_def[]){wt_shape_of(&b->tables, LAST(b, sensors), numbers)}, &key);
    if (LAST(b, sensors)->sense == wits_name_of("other"))
        fault = "a sense of the game's own needs a name";
    if (fault)
        wt_fail(&b->error, WITS_ERROR_ARGUMENT, "a sense of '%s': %s",
                wt_name_text_of(&b->tables, LAST(b, archetypes)->name), fault);
}

static void close_archetype(wits_builder *b)
{
    if (b->tables.count.archetypes == 0)
        return;
    wt_archetype *a = LAST(b, archetypes);
    a->eye_height = a->eye_height < 0 ? a->height * 8 / 9 : a->eye_height;
    a->points = (wt_range){b->tables.count.bones, b->point_count};
    append(b, WT_TABLE_bones, b->points, b->point_count);
    b->point_count = 0;
}

static void begin_archetype(wits_builder *b, wits_name name)
{
    close_archetype(b);
    wt_archetype a = wt_blank_archetype();
    a.name = a.shown_name = name;
    a.flags = WT_HAS_BODY;
    a.key_words = 1;
    a.radius = 0.4f;
    a.height = 1.8f;
    a.eye_height = -1;
    a.sensors.first = b->tables.count.sensors;
    a.bones.first = b->tables.count.bones;
    a.amounts = (wt_range){b->tables.count.amounts, WT_ARCHETYPE_AMOUNT_COUNT};
    for (int i = 0; i < WT_ARCHETYPE_AMOUNT_COUNT; i++)
        append(b, WT_TABLE_amounts, (wt_amount[]){wt_constant(wt_trait_keys[i].otherwise)}, 1);
    append(b, WT_TABLE_archetypes, &a, 1);
}

static void begin_sensor(wits_builder *b, uint32_t word, wits_name name)
{
    wt_archetype *a = b->tables.count.archetypes > 0 ? LAST(b, archetypes) : NULL;
    if (!a || a->sensors.count == WT_MAX_SENSORS) {
        wt_fail(&b->error, WITS_ERROR_ARGUMENT, "a sense must follow an archetype, which may have up to %d",
                WT_MAX_SENSORS);
        return;
    }
    wt_sensor sensor = wt_blank_sensor(word);
    sensor.sense = name ? name : sensor.sense;
    a->sensors.count++;
    a->max_memories = a->max_memories ? a->max_memories : 8;
    b->sees_given = false;
    append(b, WT_TABLE_sensors, &sensor, 1);
}

void wits_builder_begin(wits_builder *b, const char *what, const char *name)
{
    static const char *const things[] = {"faction", "material", "stimulus", "modifier", "archetype", NULL};
    static const wt_table tables[] = {WT_TABLE_relations, WT_TABLE_materials, WT_TABLE_stimuli, WT_TABLE_modifiers,
                                      WT_TABLE_archetypes};
    if (is_usable(b))
        close_sensor(b);
    const wits_name own = is_usable(b) ? intern(b, name) : 0;
    if (!is_usable(b))
        return;
    const uint32_t thing = wt_word_index(things, what);
    wt_stimulus_kind stimulus = wt_blank_stimulus();
    stimulus.name = own;
    b->open = thing == WT_NONE ? WT_TABLE_sensors : tables[thing];
    if (wt_word_index(wt_sense_words, what) != WT_NONE)
        begin_sensor(b, wt_word_index(wt_sense_words, what), own);
    else if (thing == WT_NONE || !own)
        wt_fail(&b->error, WITS_ERROR_NAME,
                "cannot begin '%s': it must be a sense, or have a name and be a faction, material, stimulus, modifier "
                "or archetype",
                what ? what : "");
    else if (b->open == WT_TABLE_relations)
        b->faction = own;
    else if (b->open == WT_TABLE_materials)
        append(b, b->open, &(wt_material){own, 0, true}, 1);
    else if (b->open == WT_TABLE_stimuli)
        append(b, b->open, &stimulus, 1);
    else if (b->open == WT_TABLE_modifiers)
        append(b, b->open, &(wt_modifier_kind){own, 0, WITS_FOREVER, {b->tables.count.settings, 0}}, 1);
    else
        begin_archetype(b, own);
}

/* Keys that are one word of a record. */
typedef struct field {
    wt_table table;
    const char *key;
    size_t offset;
    bool is_name;
    uint32_t flag; /* if not 0, the bit of that word that a bool sets */
} field;

#define FIELD(table, type, key, member, ...)                                                                           \
    {                                                                                                                  \
        WT_TABLE_##table, key, offsetof(type, member), __VA_ARGS__                                                     \
    }

static const field FIELDS[] = {
    FIELD(archetypes, wt_archetype, "faction", faction, true),
    FIELD(archetypes, wt_archetype, "sense_every", sense_every, false),
    FIELD(archetypes, wt_archetype, "body.radius", radius, false),
    FIELD(archetypes, wt_archetype, "body.height", height, false),
    FIELD(archetypes, wt_archetype, "body.eye_height", eye_height, false),
    FIELD(archetypes, wt_archetype, "body.bones_last", bones_last, false),
    FIELD(archetypes, wt_archetype, "body.material", material, true),
    FIELD(archetypes, wt_archetype, "body.blocks_sight", flags, false, WT_BLOCKS_SIGHT),
    FIELD(archetypes, wt_archetype, "fire_from", fire_from, true),
    FIELD(sensors, wt_sensor, "zone", zone, true),
    FIELD(sensors, wt_sensor, "test", test, true),
    FIELD(sensors, wt_sensor, "bone", bone, true),
    FIELD(materials, wt_material, "depth", depth, false),
    FIELD(materials, wt_material, "solid", solid, false, 1),
    FIELD(stimuli, wt_stimulus_kind, "sense", sense, true),
    FIELD(stimuli, wt_stimulus_kind, "range", range, false),
    FIELD(stimuli, wt_stimulus_kind, "spread", spread, false),
    FIELD(stimuli, wt_stimulus_kind, "lasts", lasts, false),
    FIELD(stimuli, wt_stimulus_kind, "alarm", alarm, false),
    FIELD(stimuli, wt_stimulus_kind, "reveals", flags, false, WT_REVEALS),
    FIELD(stimuli, wt_stimulus_kind, "tells", flags, false, WT_TELLS),
    FIELD(modifiers, wt_modifier_kind, "cue", cue, true),
    FIELD(modifiers, wt_modifier_kind, "lasts", lasts, false),
};

static void set_flag(uint32_t *word, uint32_t flag, bool on)
{
    *word = on ? *word | flag : *word & ~flag;
}

static bool set_field(wits_builder *b, const char *key, bool is_name, uint32_t value)
{
    for (const field *f = FIELDS; f < FIELDS + WT_COUNT(FIELDS); f++) {
        if (f->table != b->open || f->is_name != is_name || strcmp(f->key, key) != 0)
            continue;
        wt_table_view view = wt_table_at(&b->tables, f->table);
        char *items;
        memcpy((void *)&items, view.pointer, sizeof items);
        uint32_t *word = (uint32_t *)(items + (size_t)(*view.count - 1) * view.record_size + f->offset);
        if (f->flag)
            set_flag(word, f->flag, wt_word_number(value) != 0);
        else
            *word = value;
        return is_name || wt_word_number(value) >= 0;
    }
    return false;
}

/* What follows "section." in a key, or NULL. */
static const char *within(const char *key, const char *section)
{
    size_t length = strlen(section);
    return strncmp(key, section, length) == 0 && key[length] == '.' ? key + length + 1 : NULL;
}

static bool is_within(float value, wt_bounds bounds)
{
    return value >= bounds.low && value <= bounds.high;
}

static bool set_number(wits_builder *b, const char *key, float value)
{
    for (uint32_t i = 0; b->open == WT_TABLE_archetypes && i < WT_ARCHETYPE_AMOUNT_COUNT; i++)
        if (within(key, wt_trait_keys[i].section) &&
            strcmp(within(key, wt_trait_keys[i].section), wt_trait_keys[i].key) == 0) {
            b->tables.amounts[LAST(b, archetypes)->amounts.first + i] = wt_constant(value);
            return is_within(value, wt_trait_bounds(i));
        }
    if (b->open == WT_TABLE_archetypes && strcmp(key, "memory.size") == 0 && value >= 1 && value <= WT_MAX_MEMORIES) {
        LAST(b, archetypes)->max_memories = (uint32_t)value;
    } else if (b->open == WT_TABLE_sensors && wt_word_index(wt_sensor_keys, key) != WT_NONE) {
        LAST(b, sensors)->amounts[wt_word_index(wt_sensor_keys, key)] = wt_constant(value);
        return is_within(value, wt_sensor_bounds(wt_word_index(wt_sensor_keys, key)));
    } else if (b->open == WT_TABLE_sensors && wt_sensor_flag_called(key)) {
        set_flag(&LAST(b, sensors)->flags, wt_sensor_flag_called(key), value != 0);
    } else if (b->open == WT_TABLE_materials && (strcmp(key, "clear") == 0 || strcmp(key, "depth") == 0) &&
               value >= 0) {
        *LAST(b, materials) = (wt_material){LAST(b, materials)->name, key[0] == 'c' && value != 0 ? WITS_AUTO : value,
                                            key[0] == 'c' || value == 0};
    } else if (b->open == WT_TABLE_modifiers && within(key, "senses") && value >= 0 && value <= 1) {
        LAST(b, modifiers)->factors.count++;
        append(b, WT_TABLE_settings,
               &(wt_setting){intern(b, within(key, "senses")), WITS_TYPE_NUMBER, {wt_constant(value).constant}}, 1);
    } else {
        return set_field(b, key, false, wt_constant(value).constant);
    }
    return true;
}

static bool add_point(wits_builder *b, wt_bone point)
{
    if (b->point_count < WT_MAX_POINTS)
        b->points[b->point_count] = point;
    return b->point_count < WT_MAX_POINTS && ++b->point_count > 0;
}

static bool set_sensor_choice(wits_builder *b, const char *key, const char *value)
{
    static const char *const turns[] = {"body", "bone", "never", NULL};
    wt_sensor *sensor = LAST(b, sensors);
    if (strcmp(key, "shape") == 0 && wt_word_index(wt_shape_words, value) != WT_NONE) {
        sensor->shape = wt_word_index(wt_shape_words, value);
    } else if (strcmp(key, "turns") == 0 && wt_word_index(turns, value) != WT_NONE) {
        sensor->flags =
            (sensor->flags & ~(uint32_t)(WT_TURNS_WITH_BONE | WT_NEVER_TURNS)) | wt_word_index(turns, value);
    } else if (strcmp(key, "sees") == 0 && wt_word_index(wt_attitude_words, value) != WT_NONE) {
        sensor->sees = (b->sees_given ? sensor->sees : 0) | 1u << wt_word_index(wt_attitude_words, value);
        b->sees_given = true;
    } else if (strcmp(key, "only") == 0) {
        sensor->only =
            (wt_range){sensor->only.count ? sensor->only.first : b->tables.count.name_lists, sensor->only.count + 1};
        append(b, WT_TABLE_name_lists, (wits_name[]){wits_name_of(value)}, 1);
    } else {
        return false;
    }
    return true;
}

static bool set_text(wits_builder *b, const char *key, const char *value)
{
    const wits_name name = intern(b, value);
    if (b->open == WT_TABLE_relations)
        return wt_word_index(wt_attitude_words, key) <= WT_HOSTILE &&
               append(b, WT_TABLE_relations, &(wt_relation){b->faction, name, wt_word_index(wt_attitude_words, key)},
                      1);
    if (b->open == WT_TABLE_stimuli && strcmp(key, "ignored_by") == 0 &&
        wt_word_index(wt_attitude_words, value) <= WT_HOSTILE) {
        LAST(b, stimuli)->ignored_by |= 1u << wt_word_index(wt_attitude_words, value);
        return true;
    }
    if (b->open == WT_TABLE_archetypes && strcmp(key, "body.points") == 0)
        return add_point(b, (wt_bone){name});
    if (b->open == WT_TABLE_archetypes && strcmp(key, "body.material") == 0)
        LAST(b, archetypes)->flags |= WT_BLOCKS_SIGHT;
    if (b->open == WT_TABLE_archetypes && strcmp(key, "fire_from") == 0)
        LAST(b, archetypes)->flags |= WT_CHECKS_FIRE;
    return (b->open == WT_TABLE_sensors && set_sensor_choice(b, key, value)) || set_field(b, key, true, name);
}

static bool set_point(wits_builder *b, const char *key, wits_vec3 value)
{
    if (b->open == WT_TABLE_sensors && strcmp(key, "offset") == 0) {
        LAST(b, sensors)->offset = value;
        return true;
    }
    if (b->open == WT_TABLE_archetypes && within(key, "body.bones")) {
        LAST(b, archetypes)->bones.count++;
        return append(b, WT_TABLE_bones, &(wt_bone){intern(b, within(key, "body.bones")), value}, 1);
    }
    return b->open == WT_TABLE_archetypes && strcmp(key, "body.points") == 0 && add_point(b, (wt_bone){0, value});
}

static void refuse_unless(wits_builder *b, bool accepted, const char *key)
{
    if (!accepted && is_usable(b))
        wt_fail(&b->error, WITS_ERROR_ARGUMENT, "'%s' is not a key of what was last begun, or cannot have that value",
                key ? key : "");
}

void wits_builder_number(wits_builder *b, const char *key, float value)
{
    refuse_unless(b, is_usable(b) && key && fabsf(value) <= WITS_AUTO && set_number(b, key, value), key);
}

void wits_builder_text(wits_builder *b, const char *key, const char *value)
{
    refuse_unless(b, is_usable(b) && key && value && set_text(b, key, value), key);
}

void wits_builder_point(wits_builder *b, const char *key, wits_vec3 value)
{
    refuse_unless(b, is_usable(b) && key && wt_in_range(value) && set_point(b, key, value), key);
}

void wits_builder_level(wits_builder *b, wits_triangles triangles)
{
    if (!is_usable(b) || triangles.triangle_count == 0)
        return;
    const uint32_t first = b->tables.count.vertices;
    bool sound = triangles.vertices && triangles.indices &&
                 append(b, WT_TABLE_vertices, triangles.vertices, triangles.vertex_count);
    for (size_t i = 0; sound && i < (size_t)triangles.triangle_count * 3; i++)
        sound = triangles.indices[i] < triangles.vertex_count &&
                append(b, WT_TABLE_triangle_indices, (uint32_t[]){first + triangles.indices[i]}, 1);
    if (!sound && is_usable(b))
        wt_fail(&b->error, WITS_ERROR_ARGUMENT, "a triangle of the level refers to a vertex that is not there");
}

wits_pack *wits_builder_finish(wits_builder *b, wits_error *error)
{
    if (!b) {
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (is_usable(b)) {
        close_sensor(b);
        close_archetype(b);
    }
    if (is_usable(b))
        wt_check_built_names(&b->tables, &b->error);
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.allocator = b->allocator;
    def.byte_count = wt_tables_write(&b->tables, NULL);
    void *bytes = is_usable(b) ? wt_allocate(&b->allocator, def.byte_count, 1) : NULL;
    def.bytes = bytes;
    wits_pack *pack = NULL;
    if (bytes) {
        wt_tables_write(&b->tables, bytes);
        pack = wits_pack_create(&def, error);
    } else {
        wt_fail(error, is_usable(b) ? WITS_ERROR_MEMORY : (wits_result)b->error.result, "%s",
                is_usable(b) ? "out of memory" : b->error.message);
    }
    wt_release(&def.allocator, bytes);
    wt_tables_release(&b->tables, &def.allocator);
    wt_release(&def.allocator, b);
    return pack;
}
