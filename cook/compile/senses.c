/* An archetype's senses, and what others' senses find of its body. */
#include "compile/senses.h"

#include "compile/ground.h"
#include "core/memory.h"
#include "sense/awareness.h"
#include "sense/blanks.h"

static wt_amount compile_amount(wt_builder *b, const wt_doc *doc, wt_amount otherwise)
{
    return wt_compile_amount(b->cook, &b->view, doc, wt_word_number(otherwise.constant));
}

/* One of the body's own bones or stances, or an expression that gives one. */
static wt_amount compile_choice(wt_builder *b, const wt_doc *doc, const char *section, const char *set)
{
    if (!doc)
        return (wt_amount){0, WT_NONE};
    if (!wt_is_identifier(doc->text) || wt_find_variable(&b->view.kind->variables, doc->text))
        return (wt_amount){0, wt_compile_expression(b->cook, &b->view, doc, WITS_TYPE_NAME, set)};
    const wt_doc *table = wt_inherited(b->view.kind, "body", section);
    wt_names names = {0};
    wt_names_add_keys(&b->cook->context, &names, table);
    if (section[0] == 'b') {
        wt_names_add(&b->cook->context, &names, "eyes");
        wt_names_add(&b->cook->context, &names, "root");
    }
    if (!wt_names_have(&names, doc->text) && !b->view.lenient)
        wt_unknown(&b->cook->context, doc->at, WITS_DIAGNOSTIC_NAME, set ? set : "stance", doc->text, &names);
    return (wt_amount){wt_intern_name(b->cook, doc->text, doc->at), WT_NONE};
}

static wt_range compile_shares(wt_cook *cook, const wt_doc *list)
{
    wt_range range = {cook->tables.count.shares, wt_doc_count(list)};
    for (uint32_t i = 0; i < range.count; i++)
        wt_append_records(cook, WT_TABLE_shares, &(float){list->items[i]->bad ? 0 : (float)list->items[i]->number}, 1);
    return range;
}

static void compile_map(wt_cook *cook, const wt_doc *rows, wt_sensor *sensor)
{
    sensor->map.first = cook->tables.count.shares;
    sensor->map_columns = wt_doc_count(rows) > 0 ? rows->items[0]->count : 0;
    for (uint32_t i = 0; i < wt_doc_count(rows); i++) {
        if (rows->items[i]->count == sensor->map_columns && sensor->map_columns > 0)
            sensor->map.count += compile_shares(cook, rows->items[i]).count;
        else
            wt_error(&cook->context, rows->items[i]->at, WITS_DIAGNOSTIC_TYPE,
                     "every row of a height map needs as many values as the first, and at least one");
    }
}

static wt_range compile_only(wt_cook *cook, const wt_doc *only)
{
    wt_range range = {cook->tables.count.name_lists, 0};
    for (uint32_t i = 0; i < wt_doc_count(only); i++) {
        range.count +=
            wt_append_records(cook, WT_TABLE_name_lists, (wits_name[]){wits_name_of(only->items[i]->text)}, 1).count;
        const wt_kind *kind = wt_find_kind(cook, only->items[i]->text);
        for (uint32_t k = 0; kind && k < kind->heirs.count; k++) {
            const wt_kind *heir = &cook->kinds.items[kind->heirs.items[k]];
            if (heir != kind)
                range.count +=
                    wt_append_records(cook, WT_TABLE_name_lists, (wits_name[]){wits_name_of(heir->name)}, 1).count;
        }
    }
    return range;
}

/* A number, or a parameter's first value. False if only the game can tell. */
static bool read_known(const wt_builder *b, const wt_doc *doc, float *value)
{
    const wt_variable *variable = wt_find_variable(&b->view.kind->variables, doc->text);
    double number;
    if (!wt_read_number(variable && variable->kind == WITS_KEY_PARAMETER ? wt_doc_text(variable->value) : doc->text,
                        true, &number))
        return false;
    *value = number < -1e9 ? -1e9f : number > 9e8 ? 9e8f : (float)number;
    return true;
}

static void check_shape(const wt_builder *b, const wt_doc *keys, const wt_sensor *sensor, const wt_sensor *blank)
{
    static const char *const needs[][2] = {{"angle", "pie cone"},
                                           {"width", "box coffin"},
                                           {"near_width", "coffin"},
                                           {"far_width", "coffin"},
                                           {"widest_at", "coffin"}};
    wt_context *context = &b->cook->context;
    float numbers[WT_SENSOR_AMOUNT_COUNT];
    for (int i = 0; i < WT_SENSOR_AMOUNT_COUNT; i++) {
        const wt_doc *doc = wt_doc_get(keys, wt_sensor_keys[i]);
        numbers[i] = wt_word_number(blank->amounts[i].constant);
        if (doc && !read_known(b, doc, &numbers[i]) && (i == WT_SENSOR_far || i == WT_SENSOR_width))
            numbers[i] = 1e6f;
    }
    const char *key;
    const char *fault = wt_shape_fault((wits_shape_def[]){wt_shape_of(&b->cook->tables, sensor, numbers)}, &key);
    if (fault)
        wt_error(context, wt_doc_get(keys, key) ? wt_doc_get(keys, key)->at : keys->key_at, WITS_DIAGNOSTIC_RANGE, "%s",
                 fault);
    for (size_t i = 0; i < WT_COUNT(needs); i++)
        if (wt_doc_get(keys, needs[i][0]) && !strstr(needs[i][1], wt_shape_words[sensor->shape]) &&
            !wt_doc_has_fault(keys))
            wt_error(context, wt_doc_get(keys, needs[i][0])->key_at, WITS_DIAGNOSTIC_KEY, "a %s has no '%s'",
                     wt_shape_words[sensor->shape], needs[i][0]);
    if (!wt_doc_get(keys, "needs_light") && wt_doc_number(wt_doc_get(keys, "silhouettes"), 0) != 0)
        wt_warning(context, wt_doc_get(keys, "silhouettes")->key_at, WITS_DIAGNOSTIC_DEAD,
                   "without 'needs_light' nobody is too dark to see, so this has no effect");
}

static void check_bounds(wt_cook *cook, const wt_doc *doc, const char *key, wt_bounds bounds)
{
    wt_check_literal(cook, doc, key, (double)bounds.low, (double)bounds.high);
}

static wt_sensor compile_sensor(wt_builder *b, const wt_doc *keys, uint32_t word)
{
    wt_cook *cook = b->cook;
    const wt_sensor blank = wt_blank_sensor(word);
    wt_sensor s = blank;
    s.sense = wt_intern_name(cook, wt_doc_get(keys, "name") ? wt_doc_get(keys, "name")->text : keys->key, keys->key_at);
    s.shape = (uint32_t)wt_doc_number(wt_doc_get(keys, "shape"), (float)s.shape);
    s.flags = (uint32_t)wt_doc_number(wt_doc_get(keys, "turns"), WT_TURNS_WITH_BONE);
    for (uint32_t i = 0; i < keys->count; i++)
        s.flags |= keys->items[i]->bad || keys->items[i]->number == 0 ? 0 : wt_sensor_flag_called(keys->items[i]->key);
    s.sees = wt_doc_get(keys, "sees") ? wt_choice_bits(wt_doc_get(keys, "sees")) : s.sees;
    s.only = compile_only(cook, wt_doc_get(keys, "only"));
    s.when = wt_compile_optional(b->cook, &b->view, wt_doc_get(keys, "when"), WITS_TYPE_BOOL);
    s.zone = wt_name_in(cook, keys, "zone");
    s.event = wt_name_in(cook, keys, "event");
    s.test = wt_name_in(cook, keys, "test");
    s.bone = compile_choice(b, wt_doc_get(keys, "bone"), "bones", "bone");
    s.offset = wt_doc_point(wt_doc_get(keys, "offset"));
    s.sides = compile_shares(cook, wt_doc_get(keys, "sides"));
    s.heights = compile_shares(cook, wt_doc_get(keys, "heights"));
    compile_map(cook, wt_doc_get(keys, "height_map"), &s);
    for (int i = 0; i < WT_SENSOR_AMOUNT_COUNT; i++)
        s.amounts[i] = compile_amount(b, wt_doc_get(keys, wt_sensor_keys[i]), s.amounts[i]);
    for (uint32_t i = 0; i < WT_SENSOR_AMOUNT_COUNT; i++)
        check_bounds(cook, wt_doc_get(keys, wt_sensor_keys[i]), wt_sensor_keys[i], wt_sensor_bounds(i));
    if (wt_has_shape(&s))
        check_shape(b, keys, &s, &blank);
    if (strcmp(keys->key, "other") == 0 && !wt_doc_entry(keys, "name"))
        wt_error(&cook->context, keys->key_at, WITS_DIAGNOSTIC_MISSING, "a sense of the game's own needs a 'name'");
    return s;
}

static void compile_sensors(wt_builder *b, wt_archetype *archetype)
{
    wt_cook *cook = b->cook;
    const wt_doc *senses = wt_inherited(b->view.kind, NULL, "senses");
    if (wt_doc_count(senses) > WT_MAX_SENSORS)
        wt_error(&cook->context, senses->at, WITS_DIAGNOSTIC_LIMIT, "there are over %d senses", WT_MAX_SENSORS);
    archetype->sensors.first = cook->tables.count.sensors;
    for (uint32_t i = 0; i < wt_doc_count(senses); i++)
        for (uint32_t word = 0; wt_sense_words[word] && !senses->items[i]->bad; word++) {
            const wt_doc *keys = wt_doc_get(senses->items[i], wt_sense_words[word]);
            if (keys)
                archetype->sensors.count +=
                    wt_append_records(cook, WT_TABLE_sensors, (wt_sensor[]){compile_sensor(b, keys, word)}, 1).count;
        }
    if (archetype->sensors.count == 0)
        return;
    archetype->max_memories = (uint32_t)wt_doc_number(wt_inherited(b->view.kind, "memory", "size"), 8);
    for (const char *const *word = wt_clue_words; *word; word++)
        wt_intern_name(cook, *word, senses->at);
    for (const char *const *word = wt_awareness_words; *word; word++)
        wt_intern_name(cook, *word, senses->at);
}

static void compile_skeleton(wt_builder *b, wt_archetype *archetype)
{
    wt_cook *cook = b->cook;
    const wt_doc *bones = wt_inherited(b->view.kind, "body", "bones");
    const wt_doc *points = wt_inherited(b->view.kind, "body", "points");
    if (wt_doc_count(bones) > WT_MAX_BONES || wt_doc_count(points) > WT_MAX_POINTS)
        wt_error(&cook->context, wt_doc_count(bones) > WT_MAX_BONES ? bones->at : points->at, WITS_DIAGNOSTIC_LIMIT,
                 "a body may have up to %d bones and %d points", WT_MAX_BONES, WT_MAX_POINTS);
    archetype->bones = (wt_range){cook->tables.count.bones, wt_doc_count(bones)};
    for (uint32_t i = 0; i < wt_doc_count(bones); i++) {
        const wt_doc *doc = bones->items[i];
        wt_append_records(cook, WT_TABLE_bones,
                          &(wt_bone){wt_intern_name(cook, doc->key, doc->key_at), wt_doc_point(doc->bad ? NULL : doc)},
                          1);
    }
    archetype->points = (wt_range){cook->tables.count.bones, wt_doc_count(points)};
    for (uint32_t i = 0; i < wt_doc_count(points); i++) {
        wt_doc doc = *points->items[i];
        wt_bone point = {0};
        if (wt_is_identifier(doc.text) && !wt_find_variable(&b->view.kind->variables, doc.text)) {
            point.name = compile_choice(b, &doc, "bones", "bone").constant;
        } else {
            wt_check(&cook->context, &cook->references, &doc, &(wits_schema){.form = WITS_FORM_POINT});
            point.offset = wt_doc_point(doc.bad ? NULL : &doc);
        }
        wt_append_records(cook, WT_TABLE_bones, &point, 1);
    }
    archetype->bones_last = wt_doc_number(wt_inherited(b->view.kind, "body", "bones_last"), archetype->bones_last);
}

static void compile_looks(wt_builder *b, wt_archetype *archetype)
{
    wt_cook *cook = b->cook;
    const wt_kind *kind = b->view.kind;
    const wt_doc *stances = wt_inherited(kind, "body", "stances");
    archetype->stances = (wt_range){cook->tables.count.stances, wt_doc_count(stances)};
    for (uint32_t i = 0; i < wt_doc_count(stances); i++) {
        const wt_doc *doc = stances->items[i];
        wt_append_records(cook, WT_TABLE_stances,
                          &(wt_stance){wt_intern_name(cook, doc->key, doc->key_at),
                                       wt_doc_number(wt_doc_get(doc, "eye_height"), 0),
                                       wt_doc_number(wt_doc_get(doc, "visibility"), 1)},
                          1);
    }
    archetype->stance = compile_choice(b, wt_inherited(kind, "body", "stance"), "stances", NULL);
    archetype->fallen = wt_compile_optional(b->cook, &b->view, wt_inherited(kind, "body", "fallen"), WITS_TYPE_BOOL);
    archetype->material = wits_name_of(wt_doc_text(wt_inherited(kind, "body", "material")));
    archetype->mesh = wits_name_of(wt_doc_text(wt_inherited(kind, "body", "mesh")));
    if (wt_doc_number(wt_inherited(kind, "body", "blocks_sight"), archetype->material || archetype->mesh) != 0)
        archetype->flags |= WT_BLOCKS_SIGHT;
}

static void compile_traits(wt_builder *b, wt_archetype *archetype)
{
    wt_amount amounts[WT_ARCHETYPE_AMOUNT_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < WT_ARCHETYPE_AMOUNT_COUNT; i++) {
        const wt_trait_key *trait = &wt_trait_keys[i];
        const wt_doc *doc = wt_inherited(b->view.kind, trait->section, trait->key);
        check_bounds(b->cook, doc, trait->key, wt_trait_bounds(i));
        amounts[i] = compile_amount(b, doc, wt_constant(trait->otherwise));
        count = doc ? i + 1 : count;
    }
    archetype->amounts = wt_append_records(b->cook, WT_TABLE_amounts, amounts, count);
}

/* One more than its index, or 0 without it. */
static uint32_t compile_name(wt_builder *b, const wt_doc *doc, const char *set)
{
    return doc ? 1 + wt_compile_expression(b->cook, &b->view, doc, WITS_TYPE_NAME, set) : 0;
}

void wt_compile_senses(wt_builder *b, wt_archetype *archetype)
{
    wt_cook *cook = b->cook;
    const wt_kind *kind = b->view.kind;
    compile_skeleton(b, archetype);
    compile_looks(b, archetype);
    compile_sensors(b, archetype);
    compile_traits(b, archetype);
    archetype->target_score =
        wt_compile_optional(b->cook, &b->view, wt_inherited(kind, "targeting", "score"), WITS_TYPE_NUMBER);
    archetype->disguise = compile_name(b, wt_inherited(kind, "body", "disguise"), "faction");
    archetype->regards = compile_name(b, wt_inherited(kind, NULL, "regards"), "attitude");
    for (const char *const *word = wt_attitude_words; archetype->regards && *word; word++)
        wt_intern_name(cook, *word, kind->doc->at);
    archetype->fire_from = compile_choice(b, wt_inherited(kind, NULL, "fire_from"), "bones", "bone");
    archetype->flags |= wt_inherited(kind, NULL, "fire_from") ? WT_CHECKS_FIRE : 0;
    const wt_doc *exemptions = wt_inherited(kind, NULL, "sees_through");
    archetype->exemptions = (wt_range){cook->tables.count.exemptions, wt_doc_count(exemptions)};
    for (uint32_t i = 0; i < wt_doc_count(exemptions); i++) {
        const wt_doc *doc = exemptions->items[i];
        wt_append_records(cook, WT_TABLE_exemptions,
                          &(wt_exemption){WT_FIND(&cook->tables, materials, wits_name_of(doc->key)),
                                          wt_compile_optional(b->cook, &b->view, doc, WITS_TYPE_BOOL)},
                          1);
    }
}

static void add_names(wt_context *context, wt_names *names, const char *const *words)
{
    for (; *words; words++)
        wt_names_add(context, names, *words);
}

/* The value of a key in each map of a list. */
static void add_values(wt_context *context, wt_names *names, const wt_doc *list, const char *key)
{
    for (uint32_t i = 0; i < wt_doc_count(list); i++)
        if (wt_doc_get(list->items[i], key))
            wt_names_include(context, names, wt_doc_get(list->items[i], key)->text);
}

void wt_add_sense_names(wt_cook *cook, const char *set, wt_names *names)
{
    wt_context *context = &cook->context;
    const bool of_senses = strcmp(set, "sense") == 0 || strcmp(set, "clue_sense") == 0;
    const wt_doc *level = wt_section(cook, "level");
    if (of_senses)
        add_names(context, names, wt_sense_words);
    if (strcmp(set, "awareness") == 0)
        add_names(context, names, wt_awareness_words);
    if (strcmp(set, "attitude") == 0)
        add_names(context, names, wt_attitude_words);
    if (strcmp(set, "zone") == 0)
        add_values(context, names, wt_doc_get(level, "zones"), "kind");
    if (strcmp(set, "formation") == 0)
        add_names(context, names, (const char *const[]){"wedge", "line", "column", "ring", NULL});
    if (strcmp(set, "way") == 0) {
        add_names(context, names, wt_way_words);
        for (uint32_t i = 0; i < wt_doc_count(level); i++)
            if (strcmp(level->items[i]->key, "objects") != 0 && strcmp(level->items[i]->key, "zones") != 0)
                add_values(context, names, level->items[i], "kind");
    }
    if (strcmp(set, "bone") == 0)
        add_names(context, names, (const char *const[]){"eyes", "root", NULL});
    if (strcmp(set, "clue_kind") == 0) {
        add_names(context, names, wt_clue_words);
        wt_names_add_keys(context, names, wt_section(cook, "stimuli"));
    }
    for (uint32_t i = 0; i < wt_doc_count(level); i++)
        if (strcmp(set, strcmp(level->items[i]->key, "rooms") == 0 ? "room" : "fixture") == 0)
            add_values(context, names, level->items[i], "name");
    const wt_doc *archetypes = wt_section(cook, "archetypes");
    for (uint32_t i = 0; i < wt_doc_count(archetypes); i++) {
        const wt_doc *senses = wt_doc_get(archetypes->items[i], "senses");
        if (strcmp(set, "bone") == 0)
            wt_names_add_keys(context, names, wt_doc_get(wt_doc_get(archetypes->items[i], "body"), "bones"));
        for (uint32_t k = 0; k < wt_doc_count(senses) && (of_senses || strcmp(set, "zone") == 0); k++)
            add_values(context, names, senses->items[k], of_senses ? "name" : "zone");
    }
}
