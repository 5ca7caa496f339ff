/* The names that a domain and its problem declare. */
#include "hddl/reader.h"

#include <string.h>

static uint32_t *slot_of(wt_hddl_reader *r, wt_hddl_space space, const char *word)
{
    return wt_index_of(r->context, &r->indices[space], wits_hash_bytes(7, word, strlen(word)));
}

uint32_t wt_hddl_find(wt_hddl_reader *r, wt_hddl_space space, const wt_form *word)
{
    static const char *const kinds[] = {"type", "object", "predicate", "task or action"};
    uint32_t index = word->is_list ? WT_NONE : *slot_of(r, space, word->word);
    if (word->is_list)
        wt_error(r->context, word->at, WITS_DIAGNOSTIC_SYNTAX, "expected the name of a %s, not a list", kinds[space]);
    else if (index == WT_NONE && r->context->error_count < 50)
        wt_unknown(r->context, word->at, WITS_DIAGNOSTIC_NAME, kinds[space], word->word, &r->names[space]);
    return index;
}

/* False if it already is. */
static bool declare(wt_hddl_reader *r, wt_hddl_space space, const char *word, uint32_t index)
{
    uint32_t *slot = slot_of(r, space, word);
    if (*slot != WT_NONE)
        return false;
    *slot = index;
    wt_names_add(r->context, &r->names[space], word);
    return true;
}

wt_typed_list wt_hddl_typed(wt_hddl_reader *r, const wt_form *list, uint32_t first)
{
    wt_typed_list found = {0};
    if (list && !list->is_list)
        wt_error(r->context, list->at, WITS_DIAGNOSTIC_SYNTAX, "expected a list in brackets, not '%s'", list->written);
    for (uint32_t i = first, untyped = 0; list && i < list->count; i++) {
        const wt_form *item = &list->items[i];
        wt_form *joined = item->word[0] == '-' && item->word[1] ? wt_new(r->context, 1, sizeof *joined) : NULL;
        if (joined)
            *joined = (wt_form){item->word + 1, item->written + 1, item->at};
        if (item->is_list || (item->word[0] == '-' && !joined && i + 1 == list->count)) {
            wt_error(r->context, item->at, WITS_DIAGNOSTIC_SYNTAX, "expected names, with a dash and a type after some");
        } else if (item->word[0] == '-') {
            const wt_form *type = joined ? joined : &list->items[++i];
            while (untyped < found.count)
                found.items[untyped++].type = type;
        } else {
            *(wt_typed *)WT_APPEND(r->context, found) = (wt_typed){item, NULL};
        }
    }
    return found;
}

static uint32_t add_type(wt_hddl_reader *r, const char *word)
{
    wt_hddl_model *m = r->model;
    if (declare(r, WT_HDDL_TYPES, word, m->types.count))
        *(wt_hddl_type *)WT_APPEND(r->context, m->types) = (wt_hddl_type){word, .relation = WT_NONE};
    return *slot_of(r, WT_HDDL_TYPES, word);
}

static uint64_t *no_members(const wt_hddl_reader *r)
{
    return wt_new(r->context, r->model->objects.count / 64 + 1, sizeof(uint64_t));
}

uint32_t wt_hddl_type_of(wt_hddl_reader *r, const wt_form *type)
{
    wt_hddl_model *m = r->model;
    if (!type || strcmp(wt_form_head(type), "either") != 0) {
        uint32_t index = type ? wt_hddl_find(r, WT_HDDL_TYPES, type) : 0;
        return index == WT_NONE ? 0 : index;
    }
    uint64_t *members = no_members(r);
    for (uint32_t i = 1; i < type->count; i++) {
        uint32_t part = wt_hddl_find(r, WT_HDDL_TYPES, &type->items[i]);
        for (uint32_t k = 0; part != WT_NONE && k <= m->objects.count / 64; k++)
            members[k] |= m->types.items[part].members[k];
    }
    *(wt_hddl_type *)WT_APPEND(r->context, m->types) =
        (wt_hddl_type){"either", .members = members, .relation = WT_NONE};
    return m->types.count - 1;
}

uint32_t wt_hddl_relation_of(wt_hddl_reader *r, uint32_t type_index)
{
    wt_hddl_model *m = r->model;
    wt_hddl_type *type = &m->types.items[type_index];
    if (type->relation != WT_NONE)
        return type->relation;
    type->relation = m->relations.count;
    wt_hddl_relation *relation = WT_APPEND(r->context, m->relations);
    *relation = (wt_hddl_relation){1, .is_type = true};
    for (uint32_t object = 0; object < m->objects.count; object++)
        if (wt_is_member(type, object)) {
            wt_hddl_term *term = wt_new(r->context, 1, sizeof *term);
            *term = ~(wt_hddl_term)object;
            *(wt_literal *)WT_APPEND(r->context, m->facts) = (wt_literal){type->relation, 1, term};
            relation->fact_count++;
        }
    return type->relation;
}

const wt_form *wt_hddl_after(const wt_form *list, const char *keyword)
{
    for (uint32_t i = 0; list && i + 1 < list->count; i++)
        if (strcmp(list->items[i].word, keyword) == 0)
            return &list->items[i + 1];
    return NULL;
}

static void read_types(wt_hddl_reader *r, const wt_form *section)
{
    const wt_typed_list list = wt_hddl_typed(r, section, 1);
    for (uint32_t i = 0; i < list.count; i++) {
        const wt_form *above = list.items[i].type;
        const uint32_t own = add_type(r, list.items[i].word->word);
        for (uint32_t k = above && above->is_list; above && k < (above->is_list ? above->count : 1); k++) {
            const uint32_t parent = add_type(r, above->is_list ? above->items[k].word : above->word);
            *(uint32_t *)WT_APPEND(r->context, r->model->types.items[own].parents) = parent;
        }
    }
}

static void name_objects(wt_hddl_reader *r, const wt_form *section)
{
    const wt_typed_list list = wt_hddl_typed(r, section, 1);
    for (uint32_t i = 0; i < list.count; i++)
        if (declare(r, WT_HDDL_OBJECTS, list.items[i].word->word, r->model->objects.count))
            wt_names_add(r->context, &r->model->objects, list.items[i].word->written);
}

static void type_objects(wt_hddl_reader *r, const wt_form *section)
{
    const wt_typed_list list = wt_hddl_typed(r, section, 1);
    for (uint32_t i = 0; i < list.count; i++) {
        const uint32_t object = *slot_of(r, WT_HDDL_OBJECTS, list.items[i].word->word);
        const uint32_t type = list.items[i].type ? wt_hddl_find(r, WT_HDDL_TYPES, list.items[i].type) : 0;
        r->model->types.items[0].members[object / 64] |= (uint64_t)1 << object % 64;
        r->model->types.items[type == WT_NONE ? 0 : type].members[object / 64] |= (uint64_t)1 << object % 64;
    }
}

static void pass_members_up(wt_hddl_model *m)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (const wt_hddl_type *type = m->types.items; type < m->types.items + m->types.count; type++)
            for (uint32_t i = 0; i < type->parents.count; i++)
                for (uint32_t k = 0; k <= m->objects.count / 64; k++) {
                    uint64_t *above = &m->types.items[type->parents.items[i]].members[k];
                    grew |= (type->members[k] & ~*above) != 0;
                    *above |= type->members[k];
                }
    }
}

static bool has_name(wt_hddl_reader *r, const wt_form *form, uint32_t at)
{
    if (form->count <= at || form->items[at].is_list)
        wt_error(r->context, form->at, WITS_DIAGNOSTIC_MISSING, "this needs a name");
    return form->count > at && !form->items[at].is_list;
}

static void check_arity(wt_hddl_reader *r, const wt_form *form, uint32_t arity)
{
    if (arity > WT_MAX_ARITY)
        wt_error(r->context, form->at, WITS_DIAGNOSTIC_LIMIT, "a predicate may have up to %d arguments", WT_MAX_ARITY);
}

static void read_predicates(wt_hddl_reader *r, const wt_form *section)
{
    for (const wt_form *p = section->items + 1; p < section->items + section->count; p++) {
        if (!has_name(r, p, 0) || !declare(r, WT_HDDL_RELATIONS, p->items[0].word, r->model->relations.count))
            continue;
        const uint32_t arity = wt_hddl_typed(r, p, 1).count;
        check_arity(r, p, arity);
        *(wt_hddl_relation *)WT_APPEND(r->context, r->model->relations) = (wt_hddl_relation){arity};
    }
}

static void declare_task(wt_hddl_reader *r, const wt_form *section)
{
    if (!has_name(r, section, 1))
        return;
    if (!declare(r, WT_HDDL_TASKS, section->items[1].word, r->model->tasks.count)) {
        wt_error(r->context, section->items[1].at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' is declared twice",
                 section->items[1].written);
        return;
    }
    const wt_typed_list parameters = wt_hddl_typed(r, wt_hddl_after(section, ":parameters"), 0);
    wt_hddl_task task = {section->items[1].written, parameters.count,
                         wt_new(r->context, parameters.count + 1, sizeof(uint32_t)),
                         strcmp(wt_form_head(section), ":action") == 0};
    for (uint32_t i = 0; i < parameters.count; i++)
        task.types[i] = wt_hddl_type_of(r, parameters.items[i].type);
    *(wt_hddl_task *)WT_APPEND(r->context, r->model->tasks) = task;
    if (task.is_primitive)
        wt_hddl_read_action(r, section, r->model->tasks.count - 1);
}

static void each(wt_hddl_reader *r, const wt_form *file, const char *head,
                 void (*read)(wt_hddl_reader *, const wt_form *))
{
    for (uint32_t i = 1; i < file->count; i++)
        if (strcmp(wt_form_head(&file->items[i]), head) == 0)
            read(r, &file->items[i]);
}

static const wt_form *section_of(const wt_form *file, const char *head)
{
    for (uint32_t i = 1; i < file->count; i++)
        if (strcmp(wt_form_head(&file->items[i]), head) == 0)
            return &file->items[i];
    return NULL;
}

/* `heads` start with the kind of file, and end with NULL. */
static bool check_sections(wt_hddl_reader *r, const wt_form *file, const char *const *heads)
{
    wt_names known = {0};
    for (; heads[known.count];)
        wt_names_add(r->context, &known, heads[known.count]);
    if (!section_of(file, heads[0])) {
        wt_error(r->context, file->at, WITS_DIAGNOSTIC_TYPE,
                 "this is not a %s; give the domain first and the problem second", heads[0]);
        return false;
    }
    for (const wt_form *section = file->items + 1; section < file->items + file->count; section++)
        if (strcmp(wt_form_head(section), ":functions") == 0 || strcmp(wt_form_head(section), ":derived") == 0 ||
            strcmp(wt_form_head(section), ":durative-action") == 0)
            wt_error(r->context, section->at, WITS_DIAGNOSTIC_KEY, "%s is not supported", wt_form_head(section));
        else if (!wt_names_have(&known, wt_form_head(section)))
            wt_unknown(r->context, section->at, WITS_DIAGNOSTIC_KEY, "section",
                       section->is_list ? wt_form_head(section) : section->word, &known);
    return true;
}

void wt_hddl_read(wt_hddl_model *m, const wt_form *domain, const wt_form *problem)
{
    wt_hddl_reader r = {m, m->context};
    if (!check_sections(&r, domain,
                        (const char *const[]){"domain", ":requirements", ":types", ":constants", ":predicates", ":task",
                                              ":method", ":action", NULL}) ||
        !check_sections(
            &r, problem,
            (const char *const[]){"problem", ":domain", ":requirements", ":objects", ":htn", ":init", ":goal", NULL}))
        return;
    add_type(&r, "object");
    each(&r, domain, ":types", read_types);
    each(&r, domain, ":constants", name_objects);
    each(&r, problem, ":objects", name_objects);
    for (uint32_t i = 0; i < m->types.count; i++)
        m->types.items[i].members = no_members(&r);
    each(&r, domain, ":constants", type_objects);
    each(&r, problem, ":objects", type_objects);
    pass_members_up(m);
    each(&r, domain, ":predicates", read_predicates);
    *(wt_hddl_task *)WT_APPEND(r.context, m->tasks) = (wt_hddl_task){"root"};
    each(&r, domain, ":task", declare_task);
    each(&r, domain, ":action", declare_task);
    each(&r, domain, ":method", wt_hddl_read_method);
    each(&r, problem, ":init", wt_hddl_read_facts);
    if (section_of(problem, ":htn"))
        wt_hddl_read_network(&r, section_of(problem, ":htn"), section_of(problem, ":goal"));
    else
        wt_error(r.context, problem->at, WITS_DIAGNOSTIC_MISSING,
                 "the problem has no :htn, so there is no task to plan");
}
