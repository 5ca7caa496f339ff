/* The root, its limits, and its sites and regions. */
#include "compile/groups.h"
#include "compile/tactics.h"
#include "core/maths.h"
#include "core/memory.h"

#define DEFAULT_ROOT "the population"

bool wt_needs_root(const wt_cook *cook)
{
    const wt_doc *archetypes = wt_section(cook, "archetypes");
    for (uint32_t i = 0; i < wt_doc_count(archetypes); i++)
        if (wt_doc_get(archetypes->items[i], "group") || wt_doc_get(archetypes->items[i], "viewer"))
            return true;
    return wt_section(cook, "population") != NULL;
}

wt_doc *wt_default_root(wt_cook *cook)
{
    if (!cook->needs_root || wt_doc_entry(wt_section(cook, "population"), "root"))
        return NULL;
    wt_doc *doc = wt_doc_from_text(cook, "{group: {}}", cook->root->at);
    doc->key = DEFAULT_ROOT;
    doc->key_at = doc->at;
    return doc;
}

wt_kind *wt_root_kind(const wt_cook *cook)
{
    const wt_doc *name = wt_doc_get(wt_section(cook, "population"), "root");
    return wt_find_kind(cook, name ? name->text : DEFAULT_ROOT);
}

const char *wt_why_unspawnable(const wt_cook *cook, const wt_kind *kind)
{
    return kind->index == WT_NONE               ? "it is abstract"
           : kind == wt_root_kind(cook)         ? "it is the root"
           : wt_inherited(kind, NULL, "viewer") ? "it is a player"
                                                : NULL;
}

static float number_in(const wt_doc *map, const char *key, float otherwise)
{
    return wt_doc_number(wt_doc_get(map, key), otherwise);
}

static void read_region(wt_cook *cook, const wt_doc *doc, wt_site *site)
{
    const wits_vec3 from = wt_doc_point(wt_doc_get(doc, "from")), to = wt_doc_point(wt_doc_get(doc, "to"));
    const wt_doc *band = wt_doc_get(doc, "strength");
    site->centre = wt_scale(wt_add(from, to), 0.5f);
    site->half_size = (wits_vec3){fabsf(to.x - from.x) / 2, fabsf(to.y - from.y) / 2, fabsf(to.z - from.z) / 2};
    const float plots = 4e-6f * site->half_size.x * site->half_size.z * number_in(doc, "density", 0);
    site->plots = (uint32_t)wt_min(plots + 0.5f, WT_MAX_PLOTS + 1);
    if (wt_doc_has_fault(doc))
        return;
    if (site->half_size.x == 0 || site->half_size.z == 0)
        wt_error(&cook->context, doc->key_at, WITS_DIAGNOSTIC_RANGE,
                 "'%s' has no area; its corners must differ in x and in z", doc->key);
    else if (site->plots == 0 && plots > 0)
        wt_warning(&cook->context, wt_doc_get(doc, "density")->at, WITS_DIAGNOSTIC_DEAD,
                   "at this density to a square kilometre, '%s' is too small to hold anything", doc->key);
    if (band && (band->count != 2 || band->items[0]->number > band->items[1]->number)) {
        wt_error(&cook->context, band->at, WITS_DIAGNOSTIC_RANGE, "'strength' is [least, most]");
    } else if (band) {
        site->least = (float)band->items[0]->number;
        site->most = (float)band->items[1]->number;
    }
}

/* Returns its plots. */
static uint32_t compile_site(wt_builder *b, const wt_doc *doc, bool is_region)
{
    wt_cook *cook = b->cook;
    const wt_doc *rank = wt_doc_get(doc, "rank");
    wt_site site = {wt_intern_name(cook, doc->key, doc->key_at),
                    wt_doc_point(wt_doc_get(doc, "at")),
                    .radius = is_region ? 0 : number_in(doc, "radius", 5),
                    .plots = (uint32_t)number_in(doc, "count", 1),
                    .spawns = wt_compile_quotas(b, wt_doc_get(doc, "spawns")),
                    .rank = {0, rank ? wt_compile_expression(cook, &b->view, rank, WITS_TYPE_NAME, "rank") : WT_NONE},
                    .respawn = number_in(doc, "respawn", WITS_FOREVER),
                    .most = WITS_AUTO};
    if (is_region)
        read_region(cook, doc, &site);
    if (wt_find_record(cook, WT_TABLE_sites, site.name) != WT_NONE)
        wt_error(&cook->context, doc->key_at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' is both a site and a region", doc->key);
    wt_append_records(cook, WT_TABLE_sites, &site, 1);
    return site.plots;
}

static wt_range compile_attendants(wt_cook *cook, const wt_doc *list)
{
    wt_range range = {cook->tables.count.quotas, 0};
    for (uint32_t i = 0; i < wt_doc_count(list); i++) {
        const wt_kind *kind = wt_find_kind(cook, list->items[i]->text);
        if (kind && (wt_why_unspawnable(cook, kind) || wt_is_group_kind(kind) ||
                     (cook->tables.archetypes[kind->index].flags & (WT_HAS_BODY | WT_OMNISCIENT)) != WT_OMNISCIENT))
            wt_error(&cook->context, list->items[i]->at, WITS_DIAGNOSTIC_TYPE,
                     "a player's director needs 'omniscient: true', and is no group, has no body and is not abstract");
        else if (kind)
            range.count += wt_append_records(cook, WT_TABLE_quotas, &(wt_quota){kind->index, {0, WT_NONE}}, 1).count;
    }
    return range;
}

/* Each of three must be no less than the one before. One that is not given is as the next, or else as no limit. */
static void order_three(wt_cook *cook, const wt_doc *doc, const char *const *keys, float *numbers)
{
    for (int i = 1; i >= 0; i--) {
        if (wt_doc_get(doc, keys[i]) && numbers[i] > numbers[i + 1])
            wt_error(&cook->context, wt_doc_get(doc, keys[i])->at, WITS_DIAGNOSTIC_RANGE,
                     "'%s' cannot be more than '%s'", keys[i], keys[wt_doc_get(doc, keys[i + 1]) ? i + 1 : 2]);
        numbers[i] = wt_min(numbers[i], numbers[i + 1]);
    }
}

static bool check_root(wt_cook *cook, const wt_kind *root, const wt_doc *name)
{
    static const char *const unused[] = {"roles", "stock", "members", "accepts"};
    if (root->index == WT_NONE || !wt_is_group_kind(root)) {
        wt_error(&cook->context, name->at, WITS_DIAGNOSTIC_TYPE, "the root needs 'group: {}', and cannot be abstract");
        return false;
    }
    for (size_t i = 0; i < WT_COUNT(unused); i++)
        if (wt_inherited(root, "group", unused[i]))
            wt_error(&cook->context, wt_inherited(root, "group", unused[i])->key_at, WITS_DIAGNOSTIC_KEY,
                     "the root has no '%s': it takes everyone, and 'sites' and 'regions' say what it spawns",
                     unused[i]);
    return true;
}

void wt_compile_population(wt_cook *cook)
{
#define KEY(key, otherwise) #key,
    static const char *const keys[] = {WT_POPULATION_NUMBERS(KEY)};
#undef KEY
#define DEFAULT(key, otherwise) otherwise,
    wt_population population = {.numbers = {WT_POPULATION_NUMBERS(DEFAULT)}};
#undef DEFAULT
    const wt_doc *doc = wt_section(cook, "population");
    wt_kind *root = cook->needs_root ? wt_root_kind(cook) : NULL;
    if (!root || !check_root(cook, root, wt_doc_get(doc, "root")))
        return;
    population.root = root->index;
    population.attendants = compile_attendants(cook, wt_doc_get(doc, "each_player"));
    for (int i = 0; i < WT_POPULATION_NUMBER_COUNT; i++)
        population.numbers[i] = number_in(doc, keys[i], population.numbers[i]);
    order_three(cook, doc, keys + WT_POPULATION_full_within, population.numbers + WT_POPULATION_full_within);
    order_three(cook, doc, keys + WT_POPULATION_most_full, population.numbers + WT_POPULATION_most_full);
    wt_append_records(cook, WT_TABLE_populations, &population, 1);
    wt_builder b = {cook, {root, .has_self = true, .omniscient = true, .by_name = true}};
    uint64_t plots = 0;
    for (int is_region = 0; is_region < 2; is_region++) {
        const wt_doc *table = wt_doc_get(doc, is_region ? "regions" : "sites");
        for (uint32_t i = 0; i < wt_doc_count(table); i++)
            plots += compile_site(&b, table->items[i], is_region);
    }
    if (plots > WT_MAX_PLOTS)
        wt_error(&cook->context, doc->key_at, WITS_DIAGNOSTIC_LIMIT, "sites and regions hold over %d loners and groups",
                 WT_MAX_PLOTS);
    bool has_player = false;
    for (uint32_t i = 0; i < cook->kinds.count; i++)
        has_player |= wt_inherited(&cook->kinds.items[i], NULL, "viewer") != NULL;
    if (!has_player && (population.numbers[WT_POPULATION_full_within] < WITS_AUTO || population.attendants.count > 0))
        wt_warning(&cook->context, doc->key_at, WITS_DIAGNOSTIC_MISSING,
                   "no archetype has a 'viewer', so there is no player for anything to be near");
}
