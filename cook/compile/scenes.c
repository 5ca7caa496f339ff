/* Scenes, which cook puts above a brain, and schedules, which are branches by the hour. */
#include "compile/scenes.h"

#include "compile/tactics.h"

#include <stdlib.h>

static wt_branch *build_text(wt_builder *b, const char *yaml, wt_source at)
{
    return wt_build(b, wt_doc_from_text(b->cook, yaml, at));
}

static wt_branch *while_it_holds(wt_builder *b, wt_branch *inner, const char *condition, wt_source at)
{
    wt_branch *guard = wt_branch_around(b, WT_NODE_result, "when", at, inner);
    guard->node.enter = guard->node.keep = wt_compile_text(b->cook, &b->view, condition, at, WITS_TYPE_BOOL);
    return guard;
}

/* Its first parameter, and the first of each other type that has no default, take the scene's arguments. */
static const char *call_of(wt_builder *b, const wt_doc *name)
{
    static const char *const sources[WT_TYPE_COUNT] = {[WITS_TYPE_NUMBER] = "self.scene_number",
                                                       [WITS_TYPE_PLACE] = "self.scene_place",
                                                       [WITS_TYPE_ENTITY] = "self.scene_who",
                                                       [WITS_TYPE_NAME] = "self.scene_name"};
    wt_context *context = &b->cook->context;
    const wt_variables parameters = wt_declared_parameters(b, name->text);
    const char *arguments = "";
    uint32_t given = 0;
    for (uint32_t i = 0; i < parameters.count; i++) {
        const wt_variable *p = &parameters.items[i];
        if ((i > 0 && p->value) || p->type >= WT_TYPE_COUNT || !sources[p->type] || (given >> p->type & 1))
            continue;
        arguments = wt_format(context, "%s%s%s: %s", arguments, given ? ", " : "", p->name, sources[p->type]);
        given |= 1u << p->type;
    }
    return wt_format(context, "{%s: {%s}}", name->text, arguments);
}

static wt_branch *build_scene(wt_builder *b, const wt_doc *name)
{
    wt_branch *steps =
        wt_branch_around(b, WT_NODE_sequence, "scene", name->at, build_text(b, call_of(b, name), name->at));
    wt_branch_add(b, steps, build_text(b, "{end_scene: true}", name->at));
    wt_branch *outcome = wt_branch_around(b, WT_NODE_try_each, "outcome", name->at, steps);
    wt_branch_add(b, outcome, build_text(b, "{end_scene: false}", name->at));
    wt_branch *both =
        wt_branch_around(b, WT_NODE_parallel, name->text, name->at, build_text(b, "play_scene", name->at));
    wt_branch_add(b, both, outcome);
    both->node.link = WT_FINISH_FIRST;
    return while_it_holds(b, both, wt_format(&b->cook->context, "self.scene == '%s'", name->text), name->at);
}

wt_branch *wt_add_scenes(wt_builder *b, wt_archetype *archetype, wt_branch *brain)
{
    wt_cook *cook = b->cook;
    const wt_doc *list = wt_inherited(b->view.kind, "scenes", "can");
    if (wt_doc_count(list) == 0)
        return brain;
    if (b->takes_turns)
        wt_error(&cook->context, list->key_at, WITS_DIAGNOSTIC_KEY, "one who takes turns cannot play scenes");
    wt_branch *root = wt_branch_new(b, WT_NODE_first_of, "scenes", list->key_at);
    wt_names callables = {0};
    wt_list_callables(b, &callables);
    wits_name *names = wt_new(&cook->context, list->count, sizeof *names);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_doc *name = list->items[i];
        if (name->bad || (b->view.lenient && !wt_is_callable(b, name->text, true)))
            continue;
        if (!wt_is_callable(b, name->text, true)) {
            wt_unknown(&cook->context, name->at, WITS_DIAGNOSTIC_NAME, "action or subtree", name->text, &callables);
            continue;
        }
        names[count++] = wt_intern_name(cook, name->text, name->at);
        wt_branch_add(b, root, build_scene(b, name));
    }
    archetype->scenes = wt_append_records(cook, WT_TABLE_name_lists, names, count);
    /* New data may lack one that is queued. */
    wt_branch_add(b, root,
                  while_it_holds(b, build_text(b, "{end_scene: false}", list->at), "self.scene != none", list->at));
    wt_branch_add(b, root, brain ? brain : wt_branch_constant(b, WITS_RUNNING, "idle", list->at));
    return root;
}

/* "6", "6.5" or "18:30". Negative if it is none of those. */
static double hour_of(const char *text)
{
    double hour = -1, minutes = 0;
    const size_t length = wt_scan_number(text, false, &hour);
    if (length == 0 || (text[length] && (text[length] != ':' || !wt_read_number(text + length + 1, false, &minutes))))
        return -1;
    return minutes >= 0 && minutes < 60 && hour + minutes / 60 < 24 ? hour + minutes / 60 : -1;
}

static int compare_hours(const void *a, const void *b)
{
    const double left = hour_of((*(wt_doc *const *)a)->key), right = hour_of((*(wt_doc *const *)b)->key);
    return (left > right) - (left < right);
}

/* In whole seconds of the day, which need no decimal mark. */
static const char *since(wt_context *context, const wt_doc *entry)
{
    return wt_format(context, "hour * 3600 >= %u", (unsigned)(hour_of(entry->key) * 3600 + 0.5));
}

wt_branch *wt_build_schedule(wt_builder *b, const wt_phrase *phrase)
{
    wt_context *context = &b->cook->context;
    const wt_doc *table = phrase->object;
    if (!table || table->kind != WT_DOC_MAP || table->count == 0) {
        wt_error(context, table ? table->at : phrase->at, WITS_DIAGNOSTIC_TYPE,
                 "'schedule' takes hours and what to do from each, as in {6: work, \"21:30\": rest}");
        return wt_branch_faulty(b, phrase->at);
    }
    wt_doc sorted = {.kind = WT_DOC_LIST};
    for (uint32_t i = 0; i < table->count; i++) {
        if (hour_of(table->items[i]->key) >= 0)
            wt_doc_append(context, &sorted, table->items[i]);
        else
            wt_error(context, table->items[i]->key_at, WITS_DIAGNOSTIC_RANGE,
                     "'%.40s' is no time of day; write an hour under 24, as in 6 or \"18:30\"", table->items[i]->key);
    }
    if (sorted.count == 0)
        return wt_branch_faulty(b, phrase->at);
    qsort((void *)sorted.items, sorted.count, sizeof(wt_doc *), compare_hours);
    wt_branch *day = wt_branch_new(b, WT_NODE_first_of, "schedule", phrase->at);
    for (uint32_t i = 0; i < sorted.count; i++) {
        wt_doc *entry = sorted.items[i];
        const wt_doc *next = sorted.items[(i + 1) % sorted.count];
        if (next != entry && hour_of(next->key) == hour_of(entry->key) && i + 1 < sorted.count)
            wt_error(context, next->key_at, WITS_DIAGNOSTIC_DUPLICATE, "this hour is given twice");
        /* It is done over and over, and after a failure is tried again in a second. */
        wt_branch *attempt = wt_branch_around(b, WT_NODE_try_each, entry->key, entry->key_at, wt_build(b, entry));
        wt_branch_add(b, attempt, build_text(b, "{wait: 1}", entry->at));
        const wt_doc *forever = wt_doc_from_text(b->cook, "{repeat: forever}", entry->at);
        wt_branch *loop = wt_find_tree_key(wt_modifiers, "repeat")->wrap(b, forever->items[0], forever, attempt);
        const char *condition = wt_format(context, "%s %s not %s", since(context, entry),
                                          i + 1 < sorted.count ? "and" : "or", since(context, next));
        wt_branch_add(b, day, while_it_holds(b, loop, condition, entry->key_at));
    }
    return day;
}

void wt_compile_day(wt_cook *cook)
{
    const wt_doc *doc = wt_section(cook, "day");
    const wt_day day = {wt_doc_number(wt_doc_get(doc, "starts"), WT_DEFAULT_DAY.starts),
                        wt_doc_number(wt_doc_get(doc, "lasts"), WT_DEFAULT_DAY.lasts)};
    wt_append_records(cook, WT_TABLE_days, &day, doc != NULL);
}

void wt_add_scene_names(wt_cook *cook, const char *set, wt_names *names)
{
    const wt_doc *archetypes = strcmp(set, "scene") == 0 ? wt_section(cook, "archetypes") : NULL;
    for (uint32_t i = 0; i < wt_doc_count(archetypes); i++) {
        const wt_doc *list = wt_doc_get(wt_doc_get(archetypes->items[i], "scenes"), "can");
        for (uint32_t k = 0; k < wt_doc_count(list); k++)
            wt_names_add(&cook->context, names, list->items[k]->text);
    }
}
