/* The cast, and the routes that it walks. */
#include "compile/groups.h"
#include "compile/keys.h"

enum {
    MOST_MEMBERS = 1 << 20 /* as many as a world holds by default */
};

static wt_waypoint read_waypoint(wt_cook *cook, wt_doc *doc)
{
    wits_schema schema = {.form = doc->kind == WT_DOC_MAP ? WITS_FORM_RECORD : WITS_FORM_POINT,
                          .inner = wt_waypoint_keys};
    wt_check(&cook->context, &cook->references, doc, &schema);
    if (doc->kind != WT_DOC_MAP)
        return (wt_waypoint){wt_doc_point(doc->bad ? NULL : doc)};
    const wt_doc *facing = wt_doc_get(doc, "facing");
    doc->bad |= !wt_doc_get(doc, "at");
    return (wt_waypoint){wt_doc_point(wt_doc_get(doc, "at")), wt_doc_number(wt_doc_get(doc, "wait"), 0),
                         facing ? wits_heading_direction((float)facing->number) : (wits_vec3){0, 0, 0}};
}

void wt_compile_routes(wt_cook *cook)
{
    const wt_doc *routes = wt_section(cook, "routes");
    for (uint32_t i = 0; i < wt_doc_count(routes); i++) {
        const wt_doc *doc = routes->items[i];
        const wt_doc *points = wt_doc_get(doc, "points");
        if (points && points->count == 0)
            wt_error(&cook->context, points->key_at, WITS_DIAGNOSTIC_MISSING, "a route needs at least one point");
        wt_route route = {wt_intern_name(cook, doc->key, doc->key_at),
                          (uint32_t)wt_doc_number(wt_doc_get(doc, "mode"), WT_ROUTE_LOOP),
                          {cook->tables.count.waypoints, wt_doc_count(points)}};
        for (uint32_t k = 0; k < route.waypoints.count; k++) {
            wt_waypoint waypoint = read_waypoint(cook, points->items[k]);
            wt_append_records(cook, WT_TABLE_waypoints, &waypoint, 1);
        }
        wt_append_records(cook, WT_TABLE_routes, &route, 1);
    }
}

void wt_declare_cast(wt_cook *cook)
{
    const wt_doc *cast = wt_section(cook, "cast");
    double members = 0;
    for (uint32_t i = 0; i < wt_doc_count(cast); i++) {
        const wt_doc *entry = cast->items[i];
        const bool had_room = members <= MOST_MEMBERS;
        members += wt_doc_number(wt_doc_get(entry, "count"), 1);
        if (had_room && members > MOST_MEMBERS)
            wt_error(&cook->context, entry->key_at, WITS_DIAGNOSTIC_LIMIT, "the cast has over %d members",
                     MOST_MEMBERS);
        const wt_kind *kind = wt_kind_of_cast(cook, entry);
        wt_append_records(cook, WT_TABLE_cast, &(wt_cast_entry){wt_intern_name(cook, entry->key, entry->key_at)}, 1);
        if (!wt_is_identifier(entry->key))
            wt_error(&cook->context, entry->key_at, WITS_DIAGNOSTIC_SYNTAX,
                     "'%.60s' cannot be used in expressions; a name is letters, digits and _, and starts with no digit",
                     entry->key);
        if (strcmp(entry->key, "self") == 0)
            wt_error(&cook->context, entry->key_at, WITS_DIAGNOSTIC_NAME,
                     "'self' means whoever reads an expression, so call this member of the cast something else");
        if (kind && kind->index == WT_NONE)
            wt_error(&cook->context, wt_doc_get(entry, "archetype")->at, WITS_DIAGNOSTIC_TYPE,
                     "'%s' is abstract; cast an archetype that extends it", kind->name);
        else if (kind && wt_doc_get(entry, "script"))
            wt_add_scripted_kind(cook, entry);
    }
}

static wits_name find_rank(wt_cook *cook, const wt_kind *kind, const wt_doc *rank)
{
    wt_range ranks = cook->tables.archetypes[kind->index].ranks;
    wt_names names = {0};
    for (uint32_t i = 0; i < kind->lineage.count && ranks.count > 0; i++) {
        const wt_doc *table = wt_doc_get(kind->lineage.items[i], "ranks");
        wt_names_add_keys(&cook->context, &names, table);
    }
    if (rank && !wt_names_have(&names, rank->text))
        wt_unknown(&cook->context, rank->at, WITS_DIAGNOSTIC_NAME, "rank", rank->text, &names);
    return wits_name_of(wt_doc_text(rank));
}

void wt_compile_cast(wt_cook *cook)
{
    const wt_doc *cast = wt_section(cook, "cast");
    for (uint32_t i = 0; i < wt_doc_count(cast); i++) {
        const wt_doc *doc = cast->items[i];
        const wt_kind *kind = wt_kind_of_cast(cook, doc);
        if (!kind || kind->index == WT_NONE)
            continue;
        cook->tables.cast[i] = (wt_cast_entry){wits_name_of(doc->key),
                                               kind->index,
                                               find_rank(cook, kind, wt_doc_get(doc, "rank")),
                                               wt_compile_settings(cook, kind, wt_doc_get(doc, "set")),
                                               wt_start_of(cook, doc),
                                               wt_doc_number(wt_doc_get(doc, "facing"), 0),
                                               wt_doc_number(wt_doc_get(doc, "spread"), 0),
                                               (uint32_t)wt_doc_number(wt_doc_get(doc, "count"), 1),
                                               (uint32_t)wt_doc_number(wt_doc_get(doc, "frame"), 0),
                                               wt_group_of_cast(cook, doc, kind)};
    }
}
