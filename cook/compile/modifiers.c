/* The keys that may stand beside any verb. Their order in the file never matters: they nest as this table lists them.
 */
#include "compile/tree.h"

#include <math.h>

static wt_doc checked(wt_builder *b, const wt_doc *entry, wits_form form)
{
    wt_doc copy = *entry;
    wt_check(&b->cook->context, &b->cook->references, &copy, &(wits_schema){.form = form});
    return copy;
}

static void check_whole(wt_builder *b, const wt_doc *entry)
{
    double number;
    if (wt_read_number(entry->text, true, &number) && (number != floor(number) || strchr(entry->text, 's')))
        wt_error(&b->cook->context, entry->at, WITS_DIAGNOSTIC_TYPE, "'%s' is a count, so it cannot be %s", entry->key,
                 entry->text);
}

static wt_branch *wrap_loop(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    wt_branch *loop = wt_branch_around(b, WT_NODE_repeat, entry->key, entry->key_at, inner);
    loop->node.link = strcmp(entry->key, "repeat") == 0 ? WITS_SUCCESS : WITS_FAILURE;
    check_whole(b, entry);
    if (strcmp(entry->text, "forever") != 0)
        wt_branch_amount(b, loop, entry);
    return loop;
}

static wt_branch *wrap_delay(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    wt_branch *steps = wt_branch_around(b, WT_NODE_sequence, "delay", entry->key_at, wt_branch_wait(b, entry));
    wt_branch_add(b, steps, inner);
    return steps;
}

static wt_branch *wrap_with(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    wt_branch *parallel = wt_branch_new(b, WT_NODE_parallel, "with", entry->key_at);
    parallel->node.link = WT_FINISH_LAST_CHILD;
    for (uint32_t i = 0; i < (entry->kind == WT_DOC_LIST ? entry->count : 1); i++)
        wt_branch_add(b, parallel, wt_build(b, entry->kind == WT_DOC_LIST ? entry->items[i] : entry));
    wt_branch_add(b, parallel, inner);
    return parallel;
}

static wt_branch *wrap_decorator(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    wt_node_kind_id kind = wt_find_tree_key(wt_modifiers, entry->key)->kind;
    if (kind == WT_NODE_cost && !b->takes_turns && !b->view.lenient)
        wt_error(&b->cook->context, entry->key_at, WITS_DIAGNOSTIC_MISSING,
                 "'%s' has no action points to pay with; give it 'turn_based: true'", b->view.kind->shown_name);
    if (kind == WT_NODE_limit)
        check_whole(b, entry);
    wt_branch *branch = wt_branch_around(b, kind, entry->key, entry->key_at, inner);
    if (kind == WT_NODE_on)
        wt_branch_listen(b, branch, entry);
    else if (kind == WT_NODE_until)
        wt_branch_argument(b, branch, entry, WITS_TYPE_BOOL, NULL);
    else
        wt_branch_amount(b, branch, entry);
    return branch;
}

static wt_branch *guarded(wt_builder *b, const wt_doc *entry, wt_branch *inner)
{
    if (inner->node.enter != WT_NONE)
        inner = wt_branch_around(b, WT_NODE_result, entry->key, entry->key_at, inner);
    inner->node.enter = wt_compile_expression(b->cook, &b->view, entry, WITS_TYPE_BOOL, NULL);
    return inner;
}

static wt_branch *wrap_if(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    return guarded(b, entry, inner);
}

static wt_branch *wrap_when(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    const wt_doc *looser = wt_doc_get(node, "while");
    inner = guarded(b, entry, inner);
    inner->node.keep = looser && looser != entry
                           ? wt_compile_expression(b->cook, &b->view, looser, WITS_TYPE_BOOL, NULL)
                           : inner->node.enter;
    return inner;
}

static wt_branch *wrap_while(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    return wt_doc_get(node, "when") ? inner : wrap_when(b, entry, node, inner);
}

static wt_branch *wrap_name(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    return checked(b, entry, WITS_FORM_NAME).bad ? inner : wt_branch_named(b, inner, entry->text, entry->at);
}

static wt_branch *wrap_invert(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    if (checked(b, entry, WITS_FORM_BOOL).number == 0)
        return inner;
    inner = wt_branch_around(b, WT_NODE_result, "invert", entry->key_at, inner);
    inner->node.link = wt_two_ways(WITS_FAILURE, WITS_SUCCESS);
    return inner;
}

wt_branch *wt_branch_optional(wt_builder *b, wt_branch *branch)
{
    branch = wt_branch_around(b, WT_NODE_result, "optional", branch->at, branch);
    branch->node.link = wt_two_ways(WITS_SUCCESS, WITS_SUCCESS);
    return branch;
}

static wt_branch *wrap_optional(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    return checked(b, entry, WITS_FORM_BOOL).number == 0 ? inner : wt_branch_optional(b, inner);
}

static wt_branch *wrap_description(wt_builder *b, const wt_doc *entry, const wt_doc *node, wt_branch *inner)
{
    (void)node;
    checked(b, entry, WITS_FORM_TEXT);
    return inner;
}

const wt_tree_key wt_modifiers[] = {
    {"retry", .wrap = wrap_loop},
    {"repeat", .wrap = wrap_loop},
    {"delay", .wrap = wrap_delay},
    {"with", .wrap = wrap_with},
    {"until", .wrap = wrap_decorator, WT_NODE_until},
    {"timeout", .wrap = wrap_decorator, WT_NODE_timeout},
    {"find", .kind = WT_NODE_find},
    {"token", .wrap = wt_wrap_token},
    {"cooldown", .wrap = wrap_decorator, WT_NODE_cooldown},
    {"limit", .wrap = wrap_decorator, WT_NODE_limit},
    {"cost", .wrap = wrap_decorator, WT_NODE_cost},
    {"on", .wrap = wrap_decorator, WT_NODE_on},
    {"name", .wrap = wrap_name},
    {"while", .wrap = wrap_while},
    {"when", .wrap = wrap_when},
    {"if", .wrap = wrap_if},
    {"invert", .wrap = wrap_invert},
    {"optional", .wrap = wrap_optional},
    {"description", .wrap = wrap_description},
    {0},
};
