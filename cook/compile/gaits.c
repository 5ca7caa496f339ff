/* What each walker can do, and which walkers can share their ground. */
#include "compile/ground.h"

#include "sense/blanks.h"

const char *const wt_way_words[] = {"jump", "drop", "climb", "door", NULL};

static float flag_of(const wt_kind *kind, const char *part, const char *key, float otherwise)
{
    return wt_doc_number(wt_inherited(kind, part, key), otherwise);
}

static wt_range compile_costs(wt_cook *cook, const wt_kind *kind)
{
    const wt_doc *never = wt_inherited(kind, "move", "never"), *costs = wt_inherited(kind, "move", "costs");
    const wt_range range = {cook->tables.count.settings, wt_doc_count(never) + wt_doc_count(costs)};
    for (uint32_t i = 0; i < range.count; i++) {
        const bool closed = i < wt_doc_count(never);
        const wt_doc *doc = closed ? never->items[i] : costs->items[i - wt_doc_count(never)];
        const float cost = closed || doc->bad ? 0 : (float)doc->number;
        wt_append_records(
            cook, WT_TABLE_settings,
            &(wt_setting){wits_name_of(closed ? doc->text : doc->key), WITS_TYPE_NUMBER, {wt_constant(cost).constant}},
            1);
    }
    return range;
}

static void compile_paces(wt_cook *cook, const wt_kind *kind, wt_archetype *archetype)
{
    const wt_doc *gaits = wt_inherited(kind, "move", "gaits");
    archetype->paces = (wt_range){cook->tables.count.settings, wt_doc_count(gaits)};
    for (uint32_t i = 0; i < wt_doc_count(gaits); i++) {
        const wt_doc *gait = gaits->items[i];
        wt_append_records(cook, WT_TABLE_settings,
                          &(wt_setting){wt_intern_name(cook, gait->key, gait->key_at),
                                        WITS_TYPE_NUMBER,
                                        {wt_constant((float)gait->number).constant}},
                          1);
    }
    archetype->lag = flag_of(kind, "move", "lag", 0);
    archetype->clip = flag_of(kind, "move", "clip", 0);
    archetype->flags |= flag_of(kind, "move", "fixed_speeds", 0) != 0 ? WT_FIXED_SPEEDS : 0u;
    if (archetype->flags & WT_FIXED_SPEEDS && wt_doc_count(gaits) == 0)
        wt_error(&cook->context, wt_inherited(kind, "move", "fixed_speeds")->key_at, WITS_DIAGNOSTIC_MISSING,
                 "'fixed_speeds' needs 'gaits', such as {walk: 1.2, run: 4}");
    static const char *const on_land[] = {"lag", "clip", "fixed_speeds"};
    for (size_t i = 0; i < sizeof on_land / sizeof *on_land; i++)
        if (archetype->medium != WITS_MEDIUM_LAND && flag_of(kind, "move", on_land[i], 0) != 0)
            wt_error(&cook->context, wt_inherited(kind, "move", on_land[i])->key_at, WITS_DIAGNOSTIC_KEY,
                     "'%s' is only for those who move on land", on_land[i]);
}

static bool is_same_gait(const wt_tables *tables, const wt_gait *a, const wt_gait *b)
{
    return a->body == b->body && a->jump == b->jump && a->drop == b->drop && a->climb == b->climb &&
           a->costs.count == b->costs.count &&
           (a->costs.count == 0 || memcmp(tables->settings + a->costs.first, tables->settings + b->costs.first,
                                          a->costs.count * sizeof *tables->settings) == 0);
}

/* The first walker of the same size. */
static uint32_t body_of(const wt_cook *cook, const wt_kind *kind)
{
    const wits_walker *own = &kind->walker;
    for (const wt_kind *other = cook->kinds.items;; other++)
        if (other == kind ||
            (wt_walks(cook, other) && other->walker.radius == own->radius && other->walker.height == own->height &&
             other->walker.step == own->step && other->walker.slope == own->slope))
            return (uint32_t)(other - cook->kinds.items);
}

void wt_compile_gaits(wt_cook *cook)
{
    wt_tables *tables = &cook->tables;
    for (uint32_t i = 0; i < cook->kinds.count; i++) {
        const wt_kind *kind = &cook->kinds.items[i];
        if (kind->index == WT_NONE)
            continue;
        wt_archetype *archetype = &tables->archetypes[kind->index];
        archetype->flags |= (flag_of(kind, "body", "solid", 1) == 0 ? WT_INSUBSTANTIAL : 0u) |
                            (flag_of(kind, "move", "yields", 1) == 0 ? WT_STANDS_FIRM : 0u) |
                            (flag_of(kind, "move", "strafes", 1) == 0 ? WT_NEVER_STRAFES : 0u);
        compile_paces(cook, kind, archetype);
        if (!wt_walks(cook, kind))
            continue;
        const wt_gait gait = {body_of(cook, kind),
                              kind->walker.radius,
                              kind->walker.height,
                              kind->walker.step,
                              flag_of(kind, "move", "jump", 0),
                              flag_of(kind, "move", "drop", 0),
                              flag_of(kind, "move", "climb", 0),
                              compile_costs(cook, kind)};
        archetype->gait = 0;
        while (archetype->gait < tables->count.gaits && !is_same_gait(tables, &tables->gaits[archetype->gait], &gait))
            archetype->gait++;
        if (archetype->gait == tables->count.gaits)
            wt_append_records(cook, WT_TABLE_gaits, &gait, 1);
    }
}
