/* The cook library's entry: runs the stages and writes the pack. */
#include "compile/cook.h"

#include "compile/groups.h"
#include "compile/keys.h"
#include "compile/scenes.h"
#include "compile/senses.h"
#include "compile/tactics.h"
#include "core/memory.h"
#include "data/include.h"

#include <stdlib.h>

/* Bytes for compiling archetypes. Subtrees, facts and ranks multiply with them, so a short file could take any amount.
 */
enum {
    ALLOWANCE = 160 << 20,
    ALLOWANCE_A_VALUE = 2 << 10
};

struct wits_cooked {
    wt_cook cook;
    void *bytes;
    size_t size;
};

void wits_cook_defaults(wits_cook_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_cook_def){0}, sizeof *def);
}

/* The game's keys come first, so they hide any that a later version adds. */
static const wits_schema *top_keys(wt_cook *cook)
{
    struct {
        wits_schema *items;
        uint32_t count, capacity;
    } keys = {0};
    const wits_schema *const lists[] = {cook->def.schema, wt_top_keys};
    for (size_t i = 0; i < WT_COUNT(lists); i++)
        for (const wits_schema *key = lists[i]; key && key->name; key++)
            *(wits_schema *)WT_APPEND(&cook->context, keys) = *key;
    *(wits_schema *)WT_APPEND(&cook->context, keys) = (wits_schema){0};
    return keys.items;
}

static int compare_names(const void *a, const void *b)
{
    wits_name left = ((const wt_name_text *)a)->name;
    wits_name right = ((const wt_name_text *)b)->name;
    return (left > right) - (left < right);
}

static void run_stages(wits_cooked *cooked)
{
    wt_cook *cook = &cooked->cook;
    const wits_schema *keys = top_keys(cook);
    const char *path = wt_copy_text(&cook->context, cook->def.path, strlen(cook->def.path));
    wt_doc *root = wt_load_documents(&cook->context, &cook->references, keys, path, cook->def.text);
    cook->root = root;
    if (root) {
        wt_import_markers(cook, root);
        /* C allows no offset from a null pointer, not even 0. */
        for (uint32_t table = 0; table < WT_TABLE_COUNT; table++)
            wt_add_records(cook, (wt_table)table, 0);
        cook->needs_root = wt_needs_root(cook);
        wt_intern_text(cook, "");
        wt_compile_vocabulary(cook);
        wt_compile_sensory_tables(cook);
        wt_compile_tactical_tables(cook);
        wt_compile_attacks(cook);
        wt_compile_day(cook);
        wt_compile_board(cook);
        wt_compile_routes(cook);
        cook->context.allowance = cook->context.taken + ALLOWANCE + (size_t)cook->context.values * ALLOWANCE_A_VALUE;
        wt_declare_archetypes(cook);
        wt_declare_cast(cook);
        wt_compile_archetypes(cook);
        wt_compile_cast(cook);
        cook->context.allowance = 0;
        wt_compile_population(cook);
        wt_compile_level(cook);
        wt_finish_groups(cook);
        wt_compile_game_data(cook, keys);
        wt_check_references(cook);
        wt_warn_of_unsensed_stimuli(cook);
        if (cook->def.lints && cook->context.error_count == 0)
            wt_lint(cook);
    }
    wt_sort_diagnostics(&cook->context);
    if (!cook->root || cook->context.error_count > 0)
        return;
    if (cook->tables.count.names > 0)
        qsort(cook->tables.names, cook->tables.count.names, sizeof *cook->tables.names, compare_names);
    cooked->size = wt_tables_write(&cook->tables, NULL);
    cooked->bytes = wt_new(&cook->context, cooked->size, 1);
    wt_tables_write(&cook->tables, cooked->bytes);
}

static bool report_swelling(wt_cook *cook)
{
    wt_context *context = &cook->context;
    const size_t allowance = context->allowance;
    if (allowance == 0 || context->taken <= allowance)
        return false;
    if (setjmp(context->out_of_memory) != 0)
        return false;
    context->allowance = 0;
    wt_error(context, cook->root->at, WITS_DIAGNOSTIC_LIMIT,
             "the archetypes swell to over %zu MB, since each has its own copy of every fact, rank and subtree it uses",
             allowance >> 20);
    wt_sort_diagnostics(context);
    return true;
}

static bool run_within_memory(wits_cooked *cooked)
{
    if (setjmp(cooked->cook.context.out_of_memory) != 0)
        return report_swelling(&cooked->cook);
    run_stages(cooked);
    return true;
}

wits_cooked *wits_cook(const wits_cook_def *def, wits_error *error)
{
    wits_cook_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!full.path || wt_schema_key(full.schema, "include")) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "cooking needs a path, and a schema cannot take the key 'include'");
        return NULL;
    }
    wits_cooked *cooked = calloc(1, sizeof *cooked);
    if (cooked) {
        cooked->cook.def = full;
        bool done = run_within_memory(cooked);
        wt_release_level(&cooked->cook);
        if (done)
            return cooked;
    }
    wits_cooked_destroy(cooked);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory while cooking %s", full.path);
    return NULL;
}

void wits_cooked_destroy(wits_cooked *cooked)
{
    if (cooked)
        wt_context_release(&cooked->cook.context);
    free(cooked);
}

const void *wits_cooked_bytes(const wits_cooked *cooked, size_t *size)
{
    if (size)
        *size = cooked ? cooked->size : 0;
    return cooked ? cooked->bytes : NULL;
}

bool wits_cooked_diagnostic(const wits_cooked *cooked, uint32_t index, wits_diagnostic *diagnostic)
{
    if (!cooked || !diagnostic || index >= cooked->cook.context.diagnostic_count)
        return false;
    *diagnostic = cooked->cook.context.diagnostics[index];
    return true;
}

const char *wits_cooked_file(const wits_cooked *cooked, uint32_t index)
{
    return cooked && index < cooked->cook.context.file_count ? cooked->cook.context.files[index] : NULL;
}

bool wits_cooked_parameter(const wits_cooked *cooked, const char *archetype, const char *rank, const char *cast,
                           uint32_t index, wits_parameter *parameter)
{
    const wt_kind *kind = cooked && cooked->bytes && archetype ? wt_find_kind(&cooked->cook, archetype) : NULL;
    return kind && parameter &&
           wt_describe_parameter(&cooked->cook, kind, rank ? rank : "", cast ? cast : "", index, parameter);
}

static void report_first_error(const wits_cooked *cooked, wits_error *error)
{
    wits_diagnostic d = {"", ""};
    for (uint32_t i = 0; !d.is_error && wits_cooked_diagnostic(cooked, i, &d);)
        i++;
    if (d.line == 0)
        wt_fail(error, d.code == WITS_DIAGNOSTIC_FILE ? WITS_ERROR_FILE : WITS_ERROR_DATA, "%s", d.message);
    else
        wt_fail(error, WITS_ERROR_DATA, "%s:%u:%u: %s", d.file, d.line, d.column, d.message);
    if (error) {
        error->line = d.line;
        error->column = d.column;
    }
}

wits_pack *wits_cook_file(const char *path, wits_error *error)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    def.path = path;
    wits_cooked *cooked = wits_cook(&def, error);
    wits_pack_def contents;
    wits_pack_defaults(&contents, sizeof contents);
    contents.bytes = wits_cooked_bytes(cooked, &contents.byte_count);
    wits_pack *pack = contents.bytes ? wits_pack_create(&contents, error) : NULL;
    if (cooked && !contents.bytes)
        report_first_error(cooked, error);
    wits_cooked_destroy(cooked);
    return pack;
}
