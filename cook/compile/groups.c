/* A group's passport, stock and roles, and the faults that only all groups together show. */
#include "compile/groups.h"

#include "core/memory.h"
#include "facts/registry.h"
#include "group/detail.h"
#include "sense/awareness.h"
#include "sense/blanks.h"

#include <stdlib.h>

static bool is_spawnable(const wt_kind *kind)
{
    return kind && kind->index != WT_NONE && !kind->script;
}

static bool descends_from(const wt_kind *kind, const char *name)
{
    for (uint32_t i = 0; i < kind->lineage.count; i++)
        if (strcmp(kind->lineage.items[i]->key, name) == 0)
            return true;
    return false;
}

static bool is_listed(const wt_kind *kind, const wt_doc *list)
{
    for (uint32_t i = 0; i < wt_doc_count(list); i++)
        if (descends_from(kind, list->items[i]->text))
            return true;
    return false;
}

/* The entries of one of a group's tables, over all of its lineage. */
static wt_doc merged_table(wt_cook *cook, const wt_kind *kind, const char *key)
{
    wt_doc merged = {.kind = WT_DOC_MAP};
    for (uint32_t i = 0; i < kind->lineage.count; i++) {
        const wt_doc *table = wt_doc_get(wt_doc_get(kind->lineage.items[i], "group"), key);
        for (uint32_t k = 0; k < wt_doc_count(table); k++)
            wt_doc_put(&cook->context, &merged, table->items[k]);
    }
    return merged;
}

static bool names_members(wt_cook *cook, const wt_kind *group)
{
    return wt_doc_count(wt_inherited(group, "group", "members")) > 0 || merged_table(cook, group, "stock").count > 0;
}

static bool is_of_faction(const wt_kind *group, const wt_kind *member)
{
    const char *faction = wt_doc_text(wt_inherited(group, NULL, "faction"));
    return !*faction || strcmp(faction, wt_doc_text(wt_inherited(member, NULL, "faction"))) == 0;
}

static bool is_named_member(wt_cook *cook, const wt_kind *group, const wt_kind *member)
{
    const wt_doc stock = merged_table(cook, group, "stock");
    return is_listed(member, wt_inherited(group, "group", "members")) || wt_doc_entry(&stock, member->shown_name);
}

static bool may_join(wt_cook *cook, const wt_kind *group, const wt_kind *member)
{
    return is_of_faction(group, member) && (!names_members(cook, group) || is_named_member(cook, group, member));
}

/* Positions among the cook's kinds. */
typedef struct kind_list {
    uint32_t *items;
    uint32_t count, capacity;
} kind_list;

static int compare_positions(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* The spawnable ones that a list names or that descend from those, in order. With `list` NULL, the group's members. */
static kind_list list_kinds(wt_cook *cook, const wt_kind *group, const wt_doc *list)
{
    kind_list all = {0}, kept = {0};
    const wt_doc stock = list ? (wt_doc){0} : merged_table(cook, group, "stock");
    list = list ? list : wt_inherited(group, "group", "members");
    for (uint32_t i = 0; i < wt_doc_count(list) + stock.count; i++) {
        const bool stocked = i < stock.count;
        const wt_kind *kind = wt_find_kind(cook, stocked ? stock.items[i]->key : list->items[i - stock.count]->text);
        for (uint32_t k = 0; kind && k < (stocked ? 1 : kind->heirs.count); k++)
            *(uint32_t *)WT_APPEND(&cook->context, all) =
                stocked ? (uint32_t)(kind - cook->kinds.items) : kind->heirs.items[k];
    }
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, compare_positions);
    for (uint32_t i = 0; i < all.count; i++)
        if ((i == 0 || all.items[i] != all.items[i - 1]) && is_spawnable(&cook->kinds.items[all.items[i]]))
            *(uint32_t *)WT_APPEND(&cook->context, kept) = all.items[i];
    return kept;
}

static wt_range compile_kinds(wt_cook *cook, const wt_kind *group, const wt_doc *list)
{
    const kind_list kinds = list_kinds(cook, group, list);
    const wt_range range = {cook->tables.count.name_lists, kinds.count};
    for (uint32_t i = 0; i < kinds.count; i++)
        wt_append_records(cook, WT_TABLE_name_lists,
                          (wits_name[]){wits_name_of(cook->kinds.items[kinds.items[i]].name)}, 1);
    return range;
}

wt_range wt_compile_quotas(wt_builder *b, const wt_doc *table)
{
    wt_cook *cook = b->cook;
    wt_range range = {cook->tables.count.quotas, 0};
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        const wt_doc *entry = table->items[i];
        const wt_kind *kind = entry->bad ? NULL : wt_find_kind(cook, entry->key);
        const char *fault = !kind ? NULL : wt_why_unspawnable(cook, kind);
        if (fault)
            wt_error(&cook->context, entry->key_at, WITS_DIAGNOSTIC_TYPE, "'%s' cannot be spawned: %s", entry->key,
                     fault);
        if (!kind || fault)
            continue;
        wt_check_literal(cook, entry, entry->key, 0, 1e6);
        const wt_quota quota = {kind->index,
                                wt_compile_amount(cook, &b->view, entry->kind == WT_DOC_EMPTY ? NULL : entry, 1)};
        range.count += wt_append_records(cook, WT_TABLE_quotas, &quota, 1).count;
    }
    return range;
}

static const char *why_unfillable(wt_cook *cook, const wt_kind *group, const wt_doc *role, const wt_doc *roles)
{
    const wt_doc *list = wt_doc_get(role, "for");
    double limit = 1;
    bool able = true, anyone = false, is_left = false;
    if (wt_read_number(wt_doc_text(wt_doc_get(role, "limit")), false, &limit) && limit < 1)
        return "its limit is under 1";
    if (wt_read_bool(wt_doc_text(wt_doc_get(role, "able")), &able) && !able)
        return "nobody is ever able";
    const bool is_open = !list && !names_members(cook, group);
    const kind_list named = list_kinds(cook, group, list);
    for (uint32_t i = 0; !is_left && i < (is_open ? cook->kinds.count : named.count); i++) {
        const wt_kind *kind = &cook->kinds.items[is_open ? i : named.items[i]];
        if (!is_spawnable(kind) || !may_join(cook, group, kind))
            continue;
        bool taken = false;
        for (wt_doc *const *earlier = roles->items; *earlier != role; earlier++)
            taken |= !wt_doc_get(*earlier, "limit") && !wt_doc_get(*earlier, "able") &&
                     (!wt_doc_get(*earlier, "for") || is_listed(kind, wt_doc_get(*earlier, "for")));
        anyone = true;
        is_left |= !taken;
    }
    return !anyone    ? "none of the archetypes that it is for can join the group"
           : !is_left ? "earlier roles with no limit take all who could hold it"
                      : NULL;
}

static wt_range compile_roles(wt_builder *b, const wt_view *pair)
{
    wt_cook *cook = b->cook;
    const wt_kind *kind = b->view.kind;
    const wt_doc roles = merged_table(cook, kind, "roles");
    const wt_range range = {cook->tables.count.roles, roles.count};
    for (uint32_t i = 0; i < roles.count; i++) {
        const wt_doc *doc = roles.items[i], *list = wt_doc_get(doc, "for"), *able = wt_doc_get(doc, "able");
        const wt_role role = {wt_intern_name(cook, doc->key, doc->key_at),
                              list ? compile_kinds(cook, kind, list) : (wt_range){0, 0},
                              wt_compile_optional(cook, pair, able, WITS_TYPE_BOOL),
                              wt_compile_amount(cook, &b->view, wt_doc_get(doc, "limit"), WITS_AUTO),
                              wt_compile_amount(cook, pair, wt_doc_get(doc, "fitness"), 0),
                              wt_compile_amount(cook, &b->view, wt_doc_get(doc, "margin"), WITS_AUTO)};
        wt_append_records(cook, WT_TABLE_roles, &role, 1);
        bool misspelt = false;
        for (uint32_t k = 0; k < wt_doc_count(list); k++)
            misspelt |= !wt_find_kind(cook, list->items[k]->text);
        const char *fault =
            b->view.lenient || misspelt || wt_doc_has_fault(doc) ? NULL : why_unfillable(cook, kind, doc, &roles);
        if (fault)
            wt_error(&cook->context, doc->key_at, WITS_DIAGNOSTIC_DEAD, "'%s' can never fill the role '%s': %s",
                     kind->name, doc->key, fault);
    }
    return range;
}

static void check_parts(wt_builder *b, const wt_doc *stock)
{
    static const char *const barred[] = {"body", "move", "senses", "viewer", "turn_based"};
    wt_cook *cook = b->cook;
    const wt_kind *kind = b->view.kind;
    for (size_t i = 0; i < WT_COUNT(barred); i++)
        if (wt_inherited(kind, NULL, barred[i]))
            wt_error(&cook->context, wt_inherited(kind, NULL, barred[i])->key_at, WITS_DIAGNOSTIC_KEY,
                     "'%s' is a group, which has no body and so no '%s'; give that to its members", kind->name,
                     barred[i]);
    for (uint32_t i = 0; i < stock->count && !b->view.lenient; i++) {
        const wt_kind *member = wt_find_kind(cook, stock->items[i]->key);
        if (member && !is_of_faction(kind, member))
            wt_error(&cook->context, stock->items[i]->key_at, WITS_DIAGNOSTIC_TYPE,
                     "'%s' is not of the faction of '%s', so it could not stay in it", member->name, kind->name);
    }
}

void wt_compile_group(wt_builder *b, wt_archetype *archetype)
{
#define KEY(key, otherwise) {#key, otherwise},
    static const struct {
        const char *key;
        float otherwise;
    } keys[] = {WT_GROUP_AMOUNTS(KEY)};
#undef KEY
    wt_cook *cook = b->cook;
    const wt_kind *kind = b->view.kind;
    archetype->flags |= (wt_inherited(kind, NULL, "viewer") ? WT_VIEWS : 0u) |
                        (wt_doc_number(wt_inherited(kind, "presence", "essential"), 0) != 0 ? WT_ESSENTIAL : 0u);
    if (!wt_is_group_kind(kind))
        return;
    wt_view pair = b->view;
    pair.has_other = pair.counts_truth = true;
    const wt_doc stock = merged_table(cook, kind, "stock");
    const wt_doc *accepts = wt_inherited(kind, "group", "accepts"), *relays = wt_inherited(kind, "group", "relays");
    check_parts(b, &stock);
    wt_group group = {compile_kinds(cook, kind, NULL), .like = WT_NONE,
                      .is_private = wt_doc_number(wt_inherited(kind, "group", "private"), 0) != 0};
    group.relays = (wt_range){cook->tables.count.name_lists, wt_doc_count(relays)};
    for (uint32_t i = 0; i < wt_doc_count(relays); i++)
        wt_append_records(cook, WT_TABLE_name_lists, (wits_name[]){wits_name_of(relays->items[i]->text)}, 1);
    group.roles = compile_roles(b, &pair);
    group.stock = wt_compile_quotas(b, &stock);
    group.accepts = wt_compile_optional(cook, &pair, accepts, WITS_TYPE_BOOL);
    for (int i = 0; i < WT_GROUP_AMOUNT_COUNT; i++) {
        const wt_doc *doc = wt_inherited(kind, "group", keys[i].key);
        wt_check_literal(cook, doc, keys[i].key, 0, 1e7);
        group.amounts[i] = wt_compile_amount(cook, &b->view, doc, keys[i].otherwise);
    }
    archetype->group = 1 + wt_append_records(cook, WT_TABLE_groups, &group, 1).first;
    archetype->max_memories = (uint32_t)wt_doc_number(wt_inherited(kind, "memory", "size"), 4);
}

/* The subgroup that a `form` names in so many words; NULL if it is worked out in play. */
static const wt_doc *subgroup_in(const wt_phrase *phrase)
{
    const wt_doc *name =
        phrase->object && phrase->object->kind == WT_DOC_MAP ? wt_doc_get(phrase->object, "subgroup") : phrase->object;
    return name ? name : wt_doc_get(&phrase->rest, "subgroup");
}

void wt_check_authority(wt_builder *b, const wt_phrase *phrase, uint32_t traits)
{
    wt_cook *cook = b->cook;
    wt_kind *kind = b->view.kind;
    const char *fault = (traits & WT_NEEDS_GROUP) && !wt_is_group_kind(kind)      ? "it has no 'group' section"
                        : (traits & WT_NEEDS_GROUP) && kind == wt_root_kind(cook) ? "it is the root"
                        : !(traits & WT_NEEDS_POWER)                              ? NULL
                        : !b->view.omniscient                                     ? "it lacks 'omniscient: true'"
                        : b->has_body       ? "it has a body, which a director does not"
                        : !cook->needs_root ? "the data has no 'population'; an empty one will do"
                                            : NULL;
    if (fault && !b->view.lenient)
        wt_error(&cook->context, phrase->at, WITS_DIAGNOSTIC_MISSING, "'%s' cannot %s, because %s", kind->shown_name,
                 phrase->verb, fault);
    if ((traits & WT_NEEDS_GROUP) && strcmp(phrase->verb, "form") == 0 && subgroup_in(phrase))
        wt_doc_append(&cook->context, &kind->forms, (wt_doc *)subgroup_in(phrase));
}

/* Returns how deep it goes, or WT_NONE for a kind that is still being followed. */
static uint32_t check_nesting(wt_cook *cook, wt_kind *kind, uint32_t *depths)
{
    uint32_t *own = &depths[kind - cook->kinds.items], depth = 1;
    if (*own != 0)
        return *own;
    *own = WT_NONE;
    const wt_doc stock = merged_table(cook, kind, "stock");
    for (uint32_t i = 0; i < stock.count + kind->forms.count; i++) {
        const bool formed = i >= stock.count;
        const wt_doc *doc = formed ? kind->forms.items[i - stock.count] : stock.items[i];
        wt_kind *inner = wt_find_kind(cook, formed ? doc->text : doc->key);
        const uint32_t below = is_spawnable(inner) && wt_is_group_kind(inner) ? check_nesting(cook, inner, depths) : 0;
        if (below == WT_NONE)
            wt_error(&cook->context, formed ? doc->at : doc->key_at, WITS_DIAGNOSTIC_CYCLE,
                     "'%s' would be inside itself, by way of this line of '%s'", inner->name, kind->name);
        else if (below == WT_MAX_NESTING)
            wt_error(&cook->context, formed ? doc->at : doc->key_at, WITS_DIAGNOSTIC_LIMIT,
                     "groups are nested over %d deep", WT_MAX_NESTING);
        depth = below != WT_NONE && below >= depth ? below + 1 : depth;
    }
    return *own = depth;
}

/* The first with a body that it names, at any depth. NULL if there is none. */
static const wt_kind *model_of(wt_cook *cook, const wt_kind *group, int depth)
{
    const wt_doc stock = merged_table(cook, group, "stock");
    const wt_doc *like = wt_inherited(group, "group", "like");
    const bool is_open = !names_members(cook, group);
    const kind_list named = list_kinds(cook, group, NULL);
    const uint32_t others = is_open ? cook->kinds.count : named.count;
    for (uint32_t i = 0; depth <= WT_MAX_NESTING && i < 1 + stock.count + others; i++) {
        const wt_kind *kind = i == 0             ? wt_find_kind(cook, wt_doc_text(like))
                              : i <= stock.count ? wt_find_kind(cook, stock.items[i - 1]->key)
                              : is_open          ? &cook->kinds.items[i - 1 - stock.count]
                                                 : &cook->kinds.items[named.items[i - 1 - stock.count]];
        if (!is_spawnable(kind) || (i > stock.count && (!may_join(cook, group, kind) || wt_is_group_kind(kind) ||
                                                        wt_inherited(kind, NULL, "viewer"))))
            continue;
        kind = wt_is_group_kind(kind) ? model_of(cook, kind, depth + 1) : kind;
        if (kind && (cook->tables.archetypes[kind->index].flags & WT_HAS_BODY))
            return kind;
    }
    return NULL;
}

static void add_proxy(wt_cook *cook, const wt_kind *kind)
{
    const wt_archetype body = cook->tables.archetypes[kind->index];
    wt_archetype proxy = wt_blank_archetype();
    proxy.name = wt_intern_name(cook, wt_format(&cook->context, "%s afar", kind->name), kind->doc->key_at);
    proxy.shown_name = body.shown_name;
    proxy.faction = body.faction;
    proxy.flags = WT_IS_PROXY | (body.flags & WT_ESSENTIAL);
    proxy.keys = body.keys;
    proxy.ranks = body.ranks;
    proxy.key_words = body.key_words;
    proxy.max_memories = body.max_memories;
    proxy.amounts = body.amounts;
    proxy.twin = 1 + kind->index;
    const uint32_t index = wt_append_records(cook, WT_TABLE_archetypes, &proxy, 1).first;
    cook->tables.archetypes[kind->index].twin = 1 + index;
}

void wt_finish_groups(wt_cook *cook)
{
    if (!cook->needs_root)
        return;
    uint32_t *depths = wt_new(&cook->context, cook->kinds.count, sizeof *depths);
    for (wt_kind *kind = cook->kinds.items; kind && kind < cook->kinds.items + cook->kinds.count; kind++)
        if (kind->index != WT_NONE && wt_is_group_kind(kind))
            check_nesting(cook, kind, depths);
    for (wt_kind *kind = cook->kinds.items; kind && kind < cook->kinds.items + cook->kinds.count; kind++) {
        if (kind->index == WT_NONE || cook->context.error_count > 0)
            continue;
        wt_archetype *archetype = &cook->tables.archetypes[kind->index];
        const wt_kind *model = archetype->group && kind != wt_root_kind(cook) ? model_of(cook, kind, 0) : NULL;
        if (model) {
            const wt_archetype *body = &cook->tables.archetypes[model->index];
            cook->tables.groups[archetype->group - 1].like = model->index;
            archetype->gait = body->gait;
            archetype->navmesh = body->navmesh;
            archetype->radius = body->radius;
            archetype->height = body->height;
            archetype->eye_height = body->eye_height;
        }
        if (wt_is_individual(archetype))
            add_proxy(cook, kind);
    }
    wt_intern_name(cook, WT_RELAY, cook->root->at);
    for (const char *const *word = wt_detail_words; *word; word++)
        wt_intern_name(cook, *word, cook->root->at);
}

wits_name wt_group_of_cast(wt_cook *cook, const wt_doc *entry, const wt_kind *kind)
{
    const wt_doc *name = wt_doc_get(entry, "group"), *cast = wt_section(cook, "cast");
    const wt_doc *other = name ? wt_doc_get(cast, name->text) : NULL;
    const wt_kind *group = other ? wt_kind_of_cast(cook, other) : NULL;
    if (!group)
        return 0;
    const bool is_later = wt_find_record(cook, WT_TABLE_cast, wits_name_of(other->key)) >=
                          wt_find_record(cook, WT_TABLE_cast, wits_name_of(entry->key));
    const char *fault = !wt_is_group_kind(group)             ? "it is no group"
                        : is_later                           ? "it must come earlier in the cast"
                        : wt_inherited(kind, NULL, "viewer") ? "a player joins no group"
                        : !is_of_faction(group, kind)        ? "it is of another faction"
                        : !may_join(cook, group, kind)       ? "its 'members' and 'stock' lack this archetype"
                                                             : NULL;
    if (fault)
        wt_error(&cook->context, name->at, WITS_DIAGNOSTIC_TYPE, "'%s' cannot join '%s': %s", entry->key, name->text,
                 fault);
    return wits_name_of(name->text);
}

void wt_add_group_names(wt_cook *cook, const char *set, wt_names *names)
{
    wt_context *context = &cook->context;
    for (const char *const *word = wt_detail_words; strcmp(set, "detail") == 0 && *word; word++)
        wt_names_add(context, names, *word);
    if (strcmp(set, "sense") == 0 && cook->needs_root)
        wt_names_add(context, names, WT_RELAY);
    for (const wt_kind *kind = cook->kinds.items; kind && kind < cook->kinds.items + cook->kinds.count; kind++) {
        const wt_doc *roles = strcmp(set, "role") == 0 ? wt_doc_get(wt_doc_get(kind->doc, "group"), "roles") : NULL;
        wt_names_add_keys(context, names, roles);
        const bool spawnable = !kind->script && !wt_why_unspawnable(cook, kind);
        if (spawnable && (strcmp(set, "spawnable") == 0 || (strcmp(set, "subgroup") == 0 && wt_is_group_kind(kind)) ||
                          (strcmp(set, "actor") == 0 && cook->needs_root)))
            wt_names_add(context, names, kind->name);
    }
}
