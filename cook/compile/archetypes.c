/* Compiling archetypes: body, senses, brain, stored values and ranks. */
#include "compile/ground.h"
#include "compile/groups.h"
#include "compile/scenes.h"
#include "compile/senses.h"
#include "compile/tactics.h"
#include "sense/blanks.h"

#include <stdlib.h>

static uint32_t compile_formula(wt_builder *b, const wt_doc *doc, const char *otherwise)
{
    return doc ? wt_compile_expression(b->cook, &b->view, doc, WITS_TYPE_NUMBER, NULL)
               : wt_compile_text(b->cook, &b->view, otherwise, b->view.kind->doc->at, WITS_TYPE_NUMBER);
}

static void compile_body(wt_builder *b, wt_archetype *archetype)
{
    wt_kind *kind = b->view.kind;
    b->has_legs = wt_inherited(kind, NULL, "move") != NULL;
    b->has_body =
        b->has_legs || wt_inherited(kind, NULL, "body") || wt_doc_count(wt_inherited(kind, NULL, "senses")) > 0;
    wits_bake_def defaults;
    wits_bake_defaults(&defaults, sizeof defaults);
    kind->walker = (wits_walker){wt_doc_number(wt_inherited(kind, "body", "radius"), defaults.walker.radius),
                                 wt_doc_number(wt_inherited(kind, "body", "height"), defaults.walker.height),
                                 wt_doc_number(wt_inherited(kind, "body", "step"), defaults.walker.step),
                                 wt_doc_number(wt_inherited(kind, "body", "slope"), defaults.walker.slope)};
    if (b->has_body) {
        archetype->flags |= WT_HAS_BODY;
        archetype->radius = kind->walker.radius;
        archetype->height = kind->walker.height;
        archetype->eye_height = wt_doc_number(wt_inherited(kind, "body", "eye_height"), archetype->height * 8 / 9);
    }
    if (b->has_legs) {
        static const char *const turn_rates[] = {"540", "120", "45", "180"};
        archetype->flags |= WT_MOVES;
        wt_check_literal(b->cook, wt_inherited(kind, "move", "speed"), "speed", 0, (double)WT_MAX_NUMBER);
        wt_check_literal(b->cook, wt_inherited(kind, "move", "turn_rate"), "turn_rate", 0, (double)WT_MAX_NUMBER);
        archetype->speed = compile_formula(b, wt_inherited(kind, "move", "speed"), "3");
        archetype->turn_rate =
            compile_formula(b, wt_inherited(kind, "move", "turn_rate"), turn_rates[wt_medium_of(kind)]);
    }
}

/* NULL if it has none. */
static wt_branch *build_brain(wt_builder *b)
{
    const wt_kind *kind = b->view.kind;
    const wt_doc *brain = kind->script ? kind->script : wt_inherited(kind, NULL, "brain");
    if (!brain || brain->kind == WT_DOC_EMPTY)
        return NULL;
    wt_branch *root = wt_build(b, brain);
    if (b->branch_count > WT_MAX_PART_WORDS)
        wt_error(&b->cook->context, brain->key_at, WITS_DIAGNOSTIC_LIMIT,
                 "with its subtrees expanded, this has over %d nodes", WT_MAX_PART_WORDS);
    if (!kind->script)
        return root;
    wt_branch *once = wt_branch_around(b, WT_NODE_sequence, "script", brain->at, wt_branch_optional(b, root));
    wt_branch_add(b, once, wt_branch_constant(b, WITS_RUNNING, "idle", brain->at));
    return once;
}

static int compare_keys(const void *a, const void *b)
{
    wits_name left = ((const wt_key *)a)->initial.name;
    wits_name right = ((const wt_key *)b)->initial.name;
    return (left > right) - (left < right);
}

static wt_range compile_keys(wt_cook *cook, const wt_kind *kind)
{
    wt_key *keys = wt_new(&cook->context, kind->variables.count, sizeof *keys);
    for (uint32_t i = 0; i < kind->variables.count; i++) {
        const wt_variable *variable = &kind->variables.items[i];
        keys[i] = (wt_key){wt_read_setting(cook, variable, variable->value), variable->kind, variable->slot};
        keys[i].initial.name = wt_key_name(variable);
    }
    qsort(keys, kind->variables.count, sizeof *keys, compare_keys);
    return wt_append_records(cook, WT_TABLE_keys, keys, kind->variables.count);
}

/* Each rank also restores the parameters that only other ranks set, so that a change of rank leaves nothing behind. */
static wt_range compile_ranks(wt_cook *cook, const wt_kind *kind)
{
    wt_doc ranks = {.kind = WT_DOC_MAP};
    wt_doc varied = {.kind = WT_DOC_MAP};
    for (uint32_t i = 0; i < kind->lineage.count; i++) {
        const wt_doc *table = wt_doc_get(kind->lineage.items[i], "ranks");
        for (uint32_t r = 0; r < wt_doc_count(table); r++) {
            const wt_doc *row = table->items[r];
            wt_doc *merged = wt_doc_entry(&ranks, row->key);
            if (!merged) {
                merged = wt_doc_new(&cook->context, WT_DOC_MAP, row->key_at, "");
                merged->key = row->key;
                wt_doc_append(&cook->context, &ranks, merged);
            }
            for (uint32_t k = 0; !row->bad && k < row->count; k++) {
                wt_doc_put(&cook->context, merged, row->items[k]);
                wt_doc_put(&cook->context, &varied, row->items[k]);
            }
        }
    }
    wt_range range = {cook->tables.count.ranks, ranks.count};
    for (uint32_t r = 0; r < ranks.count; r++) {
        wt_rank rank = {wt_intern_name(cook, ranks.items[r]->key, ranks.items[r]->at),
                        wt_compile_settings(cook, kind, ranks.items[r])};
        for (uint32_t k = 0; k < varied.count; k++) {
            const wt_variable *variable = wt_find_variable(&kind->variables, varied.items[k]->key);
            if (!variable || variable->kind != WITS_KEY_PARAMETER || wt_doc_entry(ranks.items[r], variable->name))
                continue;
            wt_setting setting = wt_read_setting(cook, variable, variable->value);
            rank.settings.count += wt_append_records(cook, WT_TABLE_settings, &setting, 1).count;
        }
        wt_append_records(cook, WT_TABLE_ranks, &rank, 1);
    }
    return range;
}

/* A slip in overriding an inherited parameter would otherwise just declare another. */
static void warn_of_slips(wt_cook *cook, const wt_kind *kind)
{
    const wt_doc *own = wt_doc_get(kind->doc, "params");
    wt_names inherited = {0};
    for (uint32_t i = 0; i + 1 < kind->lineage.count; i++) {
        const wt_doc *params = wt_doc_get(kind->lineage.items[i], "params");
        wt_names_add_keys(&cook->context, &inherited, params);
    }
    wt_names_index(&cook->context, &inherited);
    for (uint32_t i = 0; i < wt_doc_count(own); i++) {
        const wt_doc *entry = own->items[i];
        const wt_variable *variable = wt_find_variable(&kind->variables, entry->key);
        const char *meant = wt_names_have(&inherited, entry->key) ? NULL : wt_nearest_name(&inherited, entry->key);
        if (meant && variable && !variable->used && !wt_doc_entry(own, meant))
            wt_warning(&cook->context, entry->key_at, WITS_DIAGNOSTIC_NAME,
                       "'%s' is a new parameter that nothing reads; did you mean '%s'?", entry->key, meant);
    }
}

static wt_archetype compile_archetype(wt_cook *cook, wt_kind *kind)
{
    bool omniscient = kind->script || wt_doc_number(wt_inherited(kind, NULL, "omniscient"), 0) != 0;
    wt_builder b = {cook, {kind, .has_self = true, .omniscient = omniscient, .lenient = kind->index == WT_NONE}};
    wt_source at = kind->doc->key_at;
    wt_archetype archetype = wt_blank_archetype();
    archetype.name = wt_intern_name(cook, kind->name, at);
    archetype.shown_name = wt_intern_name(cook, kind->shown_name, at);
    archetype.faction = wits_name_of(wt_doc_text(wt_inherited(kind, NULL, "faction")));
    b.takes_turns = wt_doc_number(wt_inherited(kind, NULL, "turn_based"), 0) != 0;
    archetype.flags = (omniscient ? WT_OMNISCIENT : 0u) | (b.takes_turns ? WT_TAKES_TURNS : 0u);
    archetype.think_every = wt_doc_number(wt_inherited(kind, NULL, "think_every"), wt_is_group_kind(kind) ? 0.2f : 0);
    archetype.sense_every = wt_doc_number(wt_inherited(kind, NULL, "sense_every"), archetype.sense_every);
    compile_body(&b, &archetype);
    wt_compile_senses(&b, &archetype);
    wt_compile_group(&b, &archetype);
    b.first_token = cook->tables.count.tokens;
    b.first_query = cook->tables.count.queries;
    wt_branch *root = wt_add_scenes(&b, &archetype, build_brain(&b));
    archetype.tokens = (wt_range){b.first_token, cook->tables.count.tokens - b.first_token};
    archetype.queries = (wt_range){b.first_query, cook->tables.count.queries - b.first_query};
    /* Values are read after the brain, which shows whether a name is that of a route or a button. */
    archetype.keys = compile_keys(cook, kind);
    archetype.key_words = kind->key_words;
    archetype.ranks = compile_ranks(cook, kind);
    if (kind->key_words > WT_MAX_PART_WORDS)
        wt_error(&cook->context, at, WITS_DIAGNOSTIC_LIMIT, "'%s' stores over %d words of values", kind->name,
                 WT_MAX_PART_WORDS);
    if (root)
        archetype.nodes = wt_flatten(cook, &archetype, kind->script ? kind->doc->key : kind->name, root);
    if (kind->index != WT_NONE && !kind->script)
        warn_of_slips(cook, kind);
    return archetype;
}

static void check_unused(wt_cook *cook, const wt_kind *owner, const wt_doc *table, bool are_intents)
{
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        if (*wt_index_of(&cook->context, &cook->expanded, (uintptr_t)table->items[i]) != WT_NONE)
            continue;
        wt_kind kind = *owner;
        wt_declare_variables(cook, &kind);
        wt_check_definition(&(wt_builder){cook, {&kind, .has_self = true, .lenient = true}}, table->items[i],
                            are_intents);
    }
}

/* What no spawnable archetype uses is compiled only for its faults, and then dropped from the pack. */
static void check_the_rest(wt_cook *cook)
{
    const wt_tables before = cook->tables;
    const uint32_t branches = cook->branches.count;
    for (uint32_t i = 0; i < cook->kinds.count; i++) {
        wt_kind *kind = &cook->kinds.items[i];
        if (kind->index == WT_NONE)
            compile_archetype(cook, kind);
        check_unused(cook, kind, wt_doc_get(kind->doc, "subtrees"), false);
    }
    const wt_kind anyone = {"", cook->root, .shown_name = "", .index = WT_NONE};
    check_unused(cook, &anyone, wt_section(cook, "subtrees"), false);
    check_unused(cook, &anyone, wt_section(cook, "intents"), true);
    wt_check_unused_tactics(cook, &anyone);
    const uint32_t text = cook->tables.count.text;
    const uint32_t names = cook->tables.count.names;
    cook->tables.count = before.count;
    cook->tables.count.text = text;
    cook->tables.count.names = names;
    cook->branches.count = branches;
}

void wt_compile_archetypes(wt_cook *cook)
{
    for (uint32_t i = 0; i < cook->kinds.count; i++) {
        wt_kind *kind = &cook->kinds.items[i];
        if (kind->index == WT_NONE)
            continue;
        wt_archetype archetype = compile_archetype(cook, kind);
        cook->tables.archetypes[kind->index] = archetype;
    }
    if (cook->kinds.count > 0 || wt_section(cook, "subtrees") || wt_section(cook, "intents") ||
        wt_section(cook, "queries"))
        check_the_rest(cook);
}
