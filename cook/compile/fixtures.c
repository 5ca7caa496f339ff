/* What senses sense and what gets in their way: stimuli, modifiers, materials, and the level's fixtures. */
#include "compile/senses.h"
#include "core/maths.h"
#include "core/memory.h"
#include "sense/blanks.h"
#include "sense/scenery.h"

static float number_in(const wt_doc *map, const char *key, float otherwise)
{
    return wt_doc_number(wt_doc_get(map, key), otherwise);
}

uint32_t wt_choice_bits(const wt_doc *list)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < wt_doc_count(list); i++)
        bits |= list->items[i]->bad ? 0 : 1u << (uint32_t)list->items[i]->number;
    return bits;
}

static void compile_material(wt_cook *cook, const wt_doc *doc, wits_name name)
{
    float depth = number_in(doc, "depth", 0);
    bool clear = number_in(doc, "clear", 0) != 0;
    if (clear && depth > 0)
        wt_error(&cook->context, wt_doc_get(doc, "depth")->key_at, WITS_DIAGNOSTIC_KEY,
                 "a clear material hides at no depth; leave out one of the two");
    if (cook->tables.count.materials == WT_MAX_MATERIALS)
        wt_error(&cook->context, doc->key_at, WITS_DIAGNOSTIC_LIMIT, "there are over %d materials", WT_MAX_MATERIALS);
    wt_append_records(cook, WT_TABLE_materials,
                      &(wt_material){name, clear ? WITS_AUTO : depth, number_in(doc, "solid", depth == 0) != 0}, 1);
}

/* It is made among the level's triangles, of which there are none yet, and then moved. */
static void compile_mesh(wt_cook *cook, const wt_doc *doc, wits_name name)
{
    wt_tables *tables = &cook->tables;
    uint32_t errors = cook->context.error_count;
    wt_compile_triangles(cook, doc);
    if (tables->count.triangle_indices == 0 && errors == cook->context.error_count && !wt_doc_has_fault(doc))
        wt_error(&cook->context, doc->key_at, WITS_DIAGNOSTIC_MISSING, "a mesh needs a 'file', 'boxes' or 'ramps'");
    wt_detail detail = {
        name, wt_append_records(cook, WT_TABLE_detail_vertices, tables->vertices, tables->count.vertices),
        wt_append_records(cook, WT_TABLE_detail_indices, tables->triangle_indices, tables->count.triangle_indices)};
    wt_append_records(cook, WT_TABLE_details, &detail, 1);
    tables->count.vertices = tables->count.triangle_indices = 0;
}

static void compile_stimulus(wt_cook *cook, const wt_doc *doc, wits_name name)
{
    const wt_stimulus_kind blank = wt_blank_stimulus();
    wt_stimulus_kind kind = {name,
                             wt_doc_get(doc, "sense") ? wt_name_in(cook, doc, "sense") : blank.sense,
                             wt_name_in(cook, doc, "event"),
                             (number_in(doc, "reveals", 0) != 0 ? WT_REVEALS : 0u) |
                                 (number_in(doc, "tells", 0) != 0 ? WT_TELLS : 0u),
                             wt_choice_bits(wt_doc_get(doc, "ignored_by")),
                             number_in(doc, "range", blank.range),
                             number_in(doc, "spread", 0),
                             number_in(doc, "lasts", 0),
                             number_in(doc, "alarm", blank.alarm),
                             number_in(doc, "danger", 0),
                             number_in(doc, "danger_for", 0),
                             number_in(doc, "danger_cost", 30)};
    wt_append_records(cook, WT_TABLE_stimuli, &kind, 1);
}

static void compile_modifier(wt_cook *cook, const wt_doc *doc, wits_name name)
{
    const wt_doc *senses = wt_doc_get(doc, "senses");
    wt_modifier_kind kind = {name,
                             wt_name_in(cook, doc, "cue"),
                             number_in(doc, "lasts", WITS_FOREVER),
                             {cook->tables.count.settings, wt_doc_count(senses)}};
    for (uint32_t i = 0; i < wt_doc_count(senses); i++) {
        const wt_doc *factor = senses->items[i];
        wt_append_records(cook, WT_TABLE_settings,
                          &(wt_setting){wits_name_of(factor->key),
                                        WITS_TYPE_NUMBER,
                                        {wt_constant(factor->bad ? 0 : (float)factor->number).constant}},
                          1);
    }
    wt_append_records(cook, WT_TABLE_modifiers, &kind, 1);
}

void wt_compile_sensory_tables(wt_cook *cook)
{
    static const struct {
        const char *key;
        void (*compile)(wt_cook *, const wt_doc *, wits_name);
    } sections[] = {{"materials", compile_material},
                    {"meshes", compile_mesh},
                    {"stimuli", compile_stimulus},
                    {"modifiers", compile_modifier}};
    for (size_t i = 0; i < WT_COUNT(sections); i++) {
        const wt_doc *table = wt_section(cook, sections[i].key);
        for (uint32_t k = 0; k < wt_doc_count(table); k++)
            sections[i].compile(cook, table->items[k],
                                wt_intern_name(cook, table->items[k]->key, table->items[k]->key_at));
    }
}

void wt_warn_of_unsensed_stimuli(wt_cook *cook)
{
    const wt_tables *tables = &cook->tables;
    const wt_doc *stimuli = wt_section(cook, "stimuli");
    /* A file in which nobody senses or decides is there to be included. */
    if ((tables->count.sensors == 0 && tables->count.nodes == 0) || cook->context.error_count > 0)
        return;
    for (uint32_t i = 0; i < wt_doc_count(stimuli); i++) {
        const wt_doc *doc = stimuli->items[i], *sense = wt_doc_get(doc, "sense");
        bool sensed = false;
        for (uint32_t k = 0; !sensed && k < tables->count.sensors; k++)
            sensed = tables->sensors[k].sense == tables->stimuli[i].sense;
        if (!sensed)
            wt_warning(&cook->context, doc->key_at, WITS_DIAGNOSTIC_DEAD,
                       "nobody can notice '%s', since no archetype has a sense called '%s'", doc->key,
                       sense ? sense->text : "hearing");
    }
}

/* A box from two corners, or else a point and a radius. */
static bool read_region(wt_cook *cook, const wt_doc *doc, wt_level_fixture *f)
{
    const wt_doc *from = wt_doc_get(doc, "from");
    const wt_doc *to = wt_doc_get(doc, "to");
    const bool is_box = from && to && !wt_doc_get(doc, "at") && !wt_doc_get(doc, "radius");
    f->position =
        is_box ? wt_scale(wt_add(wt_doc_point(from), wt_doc_point(to)), 0.5f) : wt_doc_point(wt_doc_get(doc, "at"));
    f->radius = number_in(doc, "radius", 0);
    if (is_box) {
        wits_vec3 half = wt_sub(wt_doc_point(to), f->position);
        f->half_size = (wits_vec3){fabsf(half.x), fabsf(half.y), fabsf(half.z)};
        f->forward = wits_heading_direction(number_in(doc, "turn", 0));
    }
    if (is_box || f->kind == WITS_FIXTURE_MIRROR || (wt_doc_get(doc, "at") && f->radius > 0 && !from && !to))
        return true;
    if (!wt_doc_has_fault(doc) && f->kind != WITS_FIXTURE_LIGHT && f->kind != WITS_FIXTURE_NOISE &&
        f->kind != WITS_FIXTURE_PORTAL)
        wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_MISSING,
                 "this needs either 'from' and 'to', or 'at' and 'radius'");
    return false;
}

/* False if the fixture lacks what it needs, which has then been reported. */
static bool read_place(wt_cook *cook, const wt_doc *doc, wt_level_fixture *f)
{
    switch (f->kind) {
    case WITS_FIXTURE_LINK:
        f->position = wt_doc_point(wt_doc_get(doc, "from"));
        f->end = wt_doc_point(wt_doc_get(doc, "to"));
        return !wt_doc_has_fault(doc);
    case WITS_FIXTURE_OBJECT:
        f->position = wt_doc_point(wt_doc_get(doc, "at"));
        f->forward = wits_heading_direction(number_in(doc, "facing", 0));
        return !wt_doc_has_fault(doc) && f->way;
    case WITS_FIXTURE_DECK:
        return !wt_doc_has_fault(doc) && f->mesh && f->frame;
    default:
        return read_region(cook, doc, f);
    }
}

static void read_portal(wt_cook *cook, const wt_doc *doc, wt_level_fixture *f)
{
    const wt_doc *between = wt_doc_get(doc, "between");
    if (wt_doc_count(between) > 2)
        wt_error(&cook->context, between->at, WITS_DIAGNOSTIC_TYPE, "a portal is between two rooms");
    for (uint32_t i = 0; i < wt_doc_count(between) && i < 2; i++)
        f->rooms[i] = wits_name_of(between->items[i]->text);
    f->active = number_in(doc, "shut", 0) != 0;
    f->strength = number_in(doc, "muffles", 10);
    f->way = number_in(doc, "locked", 0) != 0 || !f->blocks ? 0
             : f->way                                       ? f->way
                                                            : wt_intern_name(cook, "door", doc->at);
}

static void compile_fixture(wt_cook *cook, const wt_doc *doc, uint32_t kind)
{
    wt_level_fixture f = {
        wt_name_in(cook, doc, "name"),
        wt_name_in(cook, doc, "material"),
        wt_name_in(cook, doc, "mesh"),
        .kind = kind,
        .active = number_in(doc, "active", 1) != 0,
        .angle = 360,
        .strength = number_in(doc, "strength",
                              number_in(doc, "light", number_in(doc, "cost", kind == WITS_FIXTURE_LINK ? 2 : 1))),
        .way = wt_name_in(cook, doc, "kind"),
        .blocks = number_in(doc, "blocks", number_in(doc, "locked", 0)) != 0,
        .one_way = number_in(doc, "one_way", 0) != 0,
        .frame = (uint32_t)number_in(doc, "frame", 0)};
    if (!read_place(cook, doc, &f))
        return;
    if (kind == WITS_FIXTURE_ROOM) {
        f.rooms[0] = f.name;
        f.name = 0;
    } else if (kind == WITS_FIXTURE_ENCOUNTER) {
        f.way = wt_name_in(cook, doc, "faction");
        f.strength = number_in(doc, "delay", 0.5f);
    } else if (kind == WITS_FIXTURE_PORTAL) {
        read_portal(cook, doc, &f);
    } else if (kind == WITS_FIXTURE_MIRROR) {
        f.forward = wits_heading_direction(number_in(doc, "facing", 0));
        f.half_size = (wits_vec3){number_in(doc, "width", 1) / 2, number_in(doc, "height", 2) / 2, 0};
    } else if (wt_doc_get(doc, "towards")) {
        f.forward = wt_unit(wt_sub(wt_doc_point(wt_doc_get(doc, "towards")), f.position));
        f.angle = number_in(doc, "angle", 60);
    } else if (wt_doc_get(doc, "angle")) {
        wt_error(&cook->context, wt_doc_get(doc, "angle")->key_at, WITS_DIAGNOSTIC_MISSING,
                 "a spot light needs 'towards'");
    }
    const char *fault = wt_fixture_fault((wits_fixture[]){wt_fixture_of_level(&f)});
    if (fault)
        wt_error(&cook->context, doc->at, WITS_DIAGNOSTIC_LEVEL, "%s", fault);
    if (f.name && wt_find_record(cook, WT_TABLE_fixtures, f.name) != WT_NONE)
        wt_error(&cook->context, wt_doc_get(doc, "name")->at, WITS_DIAGNOSTIC_DUPLICATE,
                 "another fixture is already called '%s'", wt_doc_get(doc, "name")->text);
    wt_append_records(cook, WT_TABLE_fixtures, &f, 1);
}

void wt_compile_fixtures(wt_cook *cook, const wt_doc *level)
{
    static const char *const lists[] = {[WITS_FIXTURE_OCCLUDER] = "occluders",   [WITS_FIXTURE_LIGHT] = "lights",
                                        [WITS_FIXTURE_AMBIENT] = "shades",       [WITS_FIXTURE_MIRROR] = "mirrors",
                                        [WITS_FIXTURE_ROOM] = "rooms",           [WITS_FIXTURE_PORTAL] = "portals",
                                        [WITS_FIXTURE_NOISE] = "noises",         [WITS_FIXTURE_OBSTACLE] = "obstacles",
                                        [WITS_FIXTURE_AREA] = "areas",           [WITS_FIXTURE_LINK] = "links",
                                        [WITS_FIXTURE_DECK] = "decks",           [WITS_FIXTURE_OBJECT] = "objects",
                                        [WITS_FIXTURE_ENCOUNTER] = "encounters", [WITS_FIXTURE_ZONE] = "zones"};
    if (wt_doc_get(level, "ambient"))
        wt_append_records(cook, WT_TABLE_fixtures,
                          &(wt_level_fixture){wt_intern_name(cook, "ambient", level->at), .kind = WITS_FIXTURE_AMBIENT,
                                              .active = true, .strength = number_in(level, "ambient", 0)},
                          1);
    for (uint32_t kind = 0; kind < WT_COUNT(lists); kind++) {
        const wt_doc *list = lists[kind] ? wt_doc_get(level, lists[kind]) : NULL;
        for (uint32_t i = 0; i < wt_doc_count(list); i++)
            if (!list->items[i]->bad)
                compile_fixture(cook, list->items[i], kind);
    }
}

void wt_add_solid_occluders(wt_cook *cook, const wt_doc *level, bool opaque_only)
{
    const wt_doc *list = wt_doc_get(level, "occluders");
    for (uint32_t i = 0; i < wt_doc_count(list); i++) {
        const wt_doc *doc = list->items[i];
        uint32_t index = WT_FIND(&cook->tables, materials, wits_name_of(wt_doc_text(wt_doc_get(doc, "material"))));
        const wt_material material = index == WT_NONE ? (wt_material){.solid = true} : cook->tables.materials[index];
        if (material.solid && !(opaque_only && material.depth > 0) && number_in(doc, "active", 1) != 0 &&
            (opaque_only || number_in(doc, "blocks", 0) == 0) && wt_doc_get(doc, "from"))
            wt_add_box(cook, doc, wt_doc_point(wt_doc_get(doc, "from")), wt_doc_point(wt_doc_get(doc, "to")));
    }
}
