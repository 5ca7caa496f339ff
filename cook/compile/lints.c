/* What is probably a mistake, although a game may mean it: values that nothing reads or writes, and conditions that
 * cannot hold. It runs after all else, and only when asked. */
#include "compile/cook.h"
#include "facts/ops.h"

typedef struct survey {
    wt_cook *cook;
    wt_index_map read_by_name, written; /* sets of names */
    wt_index_map read;                  /* a set of declarations */
} survey;

static void add(const survey *s, wt_index_map *set, uint64_t key)
{
    *wt_index_of(&s->cook->context, set, key) = 0;
}

static bool has(const survey *s, wt_index_map *set, uint64_t key)
{
    return *wt_index_of(&s->cook->context, set, key) != WT_NONE;
}

/* Whatever writes a key names it as a key of a map: a `set`, a rank, a cue or a table of the game's. */
static void find_writes(survey *s, const wt_doc *doc)
{
    const bool declares = doc->key && strcmp(doc->key, "blackboard") == 0;
    for (uint32_t i = 0; !declares && i < doc->count; i++) {
        if (doc->items[i]->key)
            add(s, &s->written, wits_name_of(doc->items[i]->key));
        find_writes(s, doc->items[i]);
    }
}

/* An heir that reads a value reads each of its ancestors' declarations of it. */
static void find_reads(survey *s)
{
    const wt_cook *cook = s->cook;
    for (const wt_op *op = cook->tables.ops; op && op < cook->tables.ops + cook->tables.count.ops; op++)
        if (op->code == WT_OP_LOAD_NAME || op->code == WT_OP_LOAD_SHARED)
            add(s, &s->read_by_name, op->a);
    for (uint32_t k = 0; k < cook->kinds.count; k++) {
        const wt_kind *kind = &cook->kinds.items[k];
        for (uint32_t i = 0; i < kind->lineage.count; i++)
            for (int board = 0; board < 2; board++) {
                const wt_doc *table = wt_doc_get(kind->lineage.items[i], board ? "blackboard" : "params");
                for (uint32_t n = 0; n < wt_doc_count(table); n++) {
                    const wt_variable *variable = wt_find_variable(&kind->variables, table->items[n]->key);
                    /* An abstract one with no brain may be for heirs in other files. */
                    const bool open = kind->index == WT_NONE && !board && !wt_inherited(kind, NULL, "brain");
                    if (variable && (variable->used || open))
                        add(s, &s->read, (uintptr_t)table->items[n]);
                }
            }
    }
}

static void lint_values(survey *s, const wt_kind *kind)
{
    for (int board = 0; board < 2 && !kind->script; board++) {
        const wt_doc *table = wt_doc_get(kind->doc, board ? "blackboard" : "params");
        for (uint32_t i = 0; i < wt_doc_count(table); i++) {
            const wt_doc *entry = table->items[i];
            const wt_variable *variable = wt_find_variable(&kind->variables, entry->key);
            const wits_name name = wits_name_of(entry->key);
            const bool is_read = has(s, &s->read, (uintptr_t)entry) || has(s, &s->read_by_name, name);
            if (!variable || variable->is_external || entry->key_at.file[0] == '<')
                continue;
            if (!board && !is_read)
                wt_warning(&s->cook->context, entry->key_at, WITS_DIAGNOSTIC_UNUSED,
                           "nothing reads the parameter '%s' of '%s'; if the game does, give it 'external: true'",
                           entry->key, kind->name);
            if (board && is_read && !has(s, &s->written, name))
                wt_warning(&s->cook->context, entry->key_at, WITS_DIAGNOSTIC_UNUSED,
                           "nothing writes the key '%s', so it keeps its first value; if the game does, give it "
                           "'external: true'",
                           entry->key);
        }
    }
}

static bool cannot_hold(const wt_cook *cook, uint32_t condition)
{
    const wt_tables *tables = &cook->tables;
    const wt_expression *e = &tables->expressions[condition];
    const wt_test *tests = e->tests.count > 0 ? tables->tests + e->tests.first : NULL;
    for (uint32_t i = 0; i < e->tests.count; i++)
        for (uint32_t k = 0; k < e->tests.count; k++)
            if (tests[i].slot == tests[k].slot && tests[i].other == tests[k].other && tests[i].low > tests[k].high)
                return true;
    return wt_index_find(&cook->never_true, condition) != WT_NONE;
}

static void lint_conditions(wt_cook *cook)
{
    const wt_tables *tables = &cook->tables;
    for (uint32_t i = 0; i < tables->count.nodes; i++) {
        const wt_node *node = &tables->nodes[i];
        if (node->enter == WT_NONE || !cannot_hold(cook, node->enter))
            continue;
        const char *file = tables->text + node->file;
        wt_warning(&cook->context,
                   (wt_source){wt_copy_text(&cook->context, file, strlen(file)), node->line, node->column},
                   WITS_DIAGNOSTIC_DEAD, "this can never run, because '%.200s' is never true",
                   tables->text + tables->expressions[node->enter].text);
    }
}

void wt_lint(wt_cook *cook)
{
    survey s = {cook};
    find_writes(&s, cook->root);
    find_reads(&s);
    for (uint32_t i = 0; i < cook->kinds.count; i++)
        lint_values(&s, &cook->kinds.items[i]);
    lint_conditions(cook);
}
