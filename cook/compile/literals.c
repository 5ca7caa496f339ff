#include "compile/literals.h"

#include "compile/expression.h"

wits_name wt_constant_name(const wt_cook *cook, uint32_t expression)
{
    const wt_expression *e = &cook->tables.expressions[expression];
    if (e->type != WITS_TYPE_NAME || e->ops.count != 1)
        return 0;
    return cook->tables.ops[e->ops.first].code == WT_OP_CONSTANT ? cook->tables.ops[e->ops.first].a : 0;
}

static bool has_word(const char *text, const char *word)
{
    for (size_t length; *text; text += length > 0 ? length : 1) {
        length = wt_scan_identifier(text);
        if (length == strlen(word) && strncmp(text, word, length) == 0)
            return true;
    }
    return false;
}

/* Whether a word is in any value of a document, leaving out the part `but`. */
static bool mentions(const wt_doc *doc, const char *word, const wt_doc *but)
{
    if (!doc || doc == but)
        return false;
    for (uint32_t i = 0; i < doc->count; i++)
        if (mentions(doc->items[i], word, but))
            return true;
    return has_word(doc->text, word);
}

/* Whether a word is under some key of a task, or of a method. */
static bool is_under(wt_cook *cook, const char *key, const char *word)
{
    const wt_doc *tasks = wt_section(cook, "tasks");
    for (uint32_t i = 0; i < wt_doc_count(tasks); i++) {
        const wt_doc *methods = wt_doc_get(tasks->items[i], "methods");
        if (mentions(wt_doc_get(tasks->items[i], key), word, NULL))
            return true;
        for (uint32_t k = 0; k < wt_doc_count(methods); k++)
            if (mentions(wt_doc_get(methods->items[k], key), word, NULL))
                return true;
    }
    return false;
}

/* Lists the names in a literal's column. False if it is among them, or a formula or a task could put it there. */
static bool list_column(wt_cook *cook, const wt_literal *literal, wt_range rows, wt_names *names)
{
    const wt_tables *tables = &cook->tables;
    for (uint32_t i = rows.first; i < rows.first + rows.count; i++) {
        const wt_row *row = &tables->rows[i];
        if (row->relation != literal->number)
            continue;
        const uint32_t value = tables->indices[row->values.first + literal->column];
        const wits_name name = wt_constant_name(cook, value);
        if (name == 0 || name == wits_name_of(literal->word->text))
            return false;
        wt_names_add(&cook->context, names, tables->text + tables->expressions[value].text);
    }
    return names->count > 0 && !is_under(cook, "adds", literal->relation->key);
}

static bool warn_if_in_no_row(wt_cook *cook, const wt_literal *literal, wt_range rows)
{
    wt_names names = {0};
    if (!literal->relation || !list_column(cook, literal, rows, &names))
        return false;
    const char *meant = wt_nearest_name(&names, literal->word->text);
    wt_warning(&cook->context, literal->word->at, WITS_DIAGNOSTIC_NAME,
               "no row of '%s' has the name '%s' in this position%s", literal->relation->key, literal->word->text,
               meant                 ? wt_format(&cook->context, "; did you mean '%s'?", meant)
               : literal->could_bind ? "; if it is a variable, list it under 'vars'"
                                     : "");
    return true;
}

static bool are_alike(const wt_literal *a, const wt_literal *b)
{
    return strcmp(a->word->text, b->word->text) == 0;
}

/* The rest of the data does not know it, and either it is a variable of some other method, or it is matched and used
 * again here though no other method supplies it. */
static bool looks_like_variable(wt_cook *cook, const wt_literal *literals, uint32_t count, const wt_literal *literal)
{
    bool used_again = false, given = false;
    for (const wt_literal *other = literals; other < literals + count; other++) {
        if (other == literal || !are_alike(other, literal))
            continue;
        given |= other->method != literal->method && !other->could_bind;
        used_again |= other->method == literal->method;
    }
    return ((literal->could_bind && used_again && !given) || is_under(cook, "vars", literal->word->text)) &&
           !mentions(cook->root, literal->word->text, wt_section(cook, "tasks"));
}

void wt_warn_of_literals(wt_cook *cook, const wt_literal *literals, uint32_t count, wt_range rows)
{
    for (const wt_literal *literal = literals; literal < literals + count; literal++) {
        bool is_first = true;
        for (const wt_literal *other = literal; other > literals && other[-1].method == literal->method; other--)
            is_first &= !are_alike(other - 1, literal);
        if (!warn_if_in_no_row(cook, literal, rows) && is_first && looks_like_variable(cook, literals, count, literal))
            wt_warning(&cook->context, literal->word->at, WITS_DIAGNOSTIC_NAME,
                       "'%s' is taken as a name; if it is a variable, list it under 'vars', and if not, quote it",
                       literal->word->text);
    }
}
