/* Filling a pack's tables, and the sets of names that the data may refer to. */
#include "compile/groups.h"
#include "compile/scenes.h"
#include "compile/senses.h"
#include "compile/tactics.h"
#include "world/vocabulary.h"

void *wt_add_records(wt_cook *cook, wt_table table, size_t count)
{
    wt_table_view view = wt_table_at(&cook->tables, table);
    return wt_grow(&cook->context, view.pointer, view.count, &cook->capacities[table], count, view.record_size);
}

wt_range wt_append_records(wt_cook *cook, wt_table table, const void *records, size_t count)
{
    wt_table_view view = wt_table_at(&cook->tables, table);
    wt_range range = {*view.count, (uint32_t)count};
    if (count > 0)
        memcpy(wt_add_records(cook, table, count), records, count * view.record_size);
    return range;
}

uint32_t wt_find_record(wt_cook *cook, wt_table table, wits_name name)
{
    const wt_table_view view = wt_table_at(&cook->tables, table);
    wt_index_map *positions = &cook->records[table].positions;
    uint32_t *covered = &cook->records[table].covered;
    const char *records;
    memcpy((void *)&records, view.pointer, sizeof records);
    /* What was compiled only for its faults has been dropped. */
    if (*covered > *view.count) {
        *positions = (wt_index_map){0};
        *covered = 0;
    }
    for (; *covered < *view.count; ++*covered) {
        uint32_t *position =
            wt_index_of(&cook->context, positions, *(const wits_name *)(records + (size_t)*covered * view.record_size));
        *position = *position == WT_NONE ? *covered : *position;
    }
    return wt_index_find(positions, name);
}

uint32_t wt_intern_text(wt_cook *cook, const char *text)
{
    size_t size = strlen(text) + 1;
    uint32_t *offset = wt_index_of(&cook->context, &cook->texts, wits_hash_bytes(1, text, size));
    if (*offset == WT_NONE)
        *offset = wt_append_records(cook, WT_TABLE_text, text, size).first;
    return *offset;
}

wits_name wt_intern_name(wt_cook *cook, const char *text, wt_source at)
{
    wits_name name = wits_name_of(text);
    if (name == 0)
        return 0;
    wt_name_text entry = {name, wt_intern_text(cook, text)};
    uint32_t *index = wt_index_of(&cook->context, &cook->name_indices, name);
    if (*index == WT_NONE)
        *index = wt_append_records(cook, WT_TABLE_names, &entry, 1).first;
    else if (cook->tables.names[*index].text != entry.text)
        wt_error(&cook->context, at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' has the same hash as '%s'; rename one of them",
                 text, cook->tables.text + cook->tables.names[*index].text);
    return name;
}

wits_name wt_name_in(wt_cook *cook, const wt_doc *map, const char *key)
{
    const wt_doc *doc = wt_doc_get(map, key);
    return doc ? wt_intern_name(cook, doc->text, doc->at) : 0;
}

static void add_members(wt_context *context, wt_names *names, const wt_doc *doc)
{
    for (uint32_t i = 0; i < wt_doc_count(doc); i++)
        wt_names_add(context, names, doc->kind == WT_DOC_MAP ? doc->items[i]->key : doc->items[i]->text);
}

static const wt_doc *at_path(wt_cook *cook, const char *path)
{
    const wt_doc *doc = cook->root;
    while (doc && *path) {
        size_t length = strcspn(path, ".");
        doc = wt_doc_get(doc, wt_copy_text(&cook->context, path, length));
        path += length + (path[length] == '.');
    }
    return doc;
}

wt_names wt_set_named(wt_cook *cook, const char *set)
{
    static const char *const sections[][2] = {
        {"action", "actions"},     {"any_action", "actions"}, {"archetype", "archetypes"},   {"button", "buttons"},
        {"event", "events"},       {"fact", "facts"},         {"faction", "factions"},       {"key", "facts"},
        {"route", "routes"},       {"way", "ways"},           {"material", "materials"},     {"mesh", "meshes"},
        {"modifier", "modifiers"}, {"stimulus", "stimuli"},   {"terrain", "board.terrains"}, {"task", "tasks"},
        {"token", "tokens"},       {"bark", "barks"},         {"object", "objects"},         {"goal", "goals"},
        {"actor", "cast"},         {"attack", "attacks"},     {"last_attack", "attacks"}};
    if (strcmp(set, "branch") == 0)
        return cook->branches;
    wt_names names = {0};
    const char *path = set;
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        path = strcmp(set, sections[i][0]) == 0 ? sections[i][1] : path;
    add_members(&cook->context, &names, at_path(cook, path));
    wt_add_sense_names(cook, set, &names);
    wt_add_tactical_names(cook, set, &names);
    wt_add_group_names(cook, set, &names);
    wt_add_scene_names(cook, set, &names);
    for (uint32_t i = 0; strcmp(set, "any_action") == 0 && wt_built_in_action(i); i++)
        wt_names_add(&cook->context, &names, wt_built_in_action(i)->name);
    const wt_doc *archetypes = wt_section(cook, "archetypes");
    for (uint32_t i = 0; i < wt_doc_count(archetypes); i++) {
        if (strcmp(set, "rank") == 0)
            add_members(&cook->context, &names, wt_doc_get(archetypes->items[i], "ranks"));
        if (strcmp(set, "key") == 0) {
            add_members(&cook->context, &names, wt_doc_get(archetypes->items[i], "params"));
            add_members(&cook->context, &names, wt_doc_get(archetypes->items[i], "blackboard"));
        }
    }
    return names;
}

static const char *describe_set(wt_context *context, const char *set)
{
    if (strchr(set, '.'))
        return wt_format(context, "entry of %s", set);
    if (strncmp(set, "clue_", 5) == 0)
        return set[5] == 'k' ? "kind of clue" : "sense";
    if (strcmp(set, "spawnable") == 0)
        return "archetype that can be spawned";
    return strcmp(set, "cast") == 0 || strcmp(set, "actor") == 0 ? "member of the cast"
           : strcmp(set, "any_action") == 0                      ? "action"
                                                                 : set;
}

void wt_check_references(wt_cook *cook)
{
    wt_index_map positions = {0};
    struct {
        wt_names *items;
        uint32_t count, capacity;
    } sets = {0};
    for (uint32_t i = 0; i < cook->references.count; i++) {
        const wt_reference *reference = &cook->references.items[i];
        uint32_t *position = wt_index_of(&cook->context, &positions, wits_name_of(reference->set));
        if (*position == WT_NONE || !sets.items) {
            *position = sets.count;
            wt_names names = wt_set_named(cook, reference->set);
            wt_names_index(&cook->context, &names);
            *(wt_names *)WT_APPEND(&cook->context, sets) = names;
        }
        if (wt_names_have(&sets.items[*position], reference->name))
            continue;
        const char *what = describe_set(&cook->context, reference->set);
        wt_unknown(&cook->context, reference->at, WITS_DIAGNOSTIC_NAME, what, reference->name, &sets.items[*position]);
    }
}
