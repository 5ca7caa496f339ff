/* Turns the markers of the level's file into the data that could have been written for them. */
#include "import/markers.h"

#include "compile/cook.h"
#include "compile/keys.h"
#include "core/maths.h"
#include "data/include.h"

#include <stdlib.h>

static const float LIGHT_RADIUS = 10; /* metres, for a lamp that states no range */

typedef struct marker {
    wt_cook *cook;
    const wt_node_mark *node;
    wt_source at;
    const char *label; /* "yard" in route_yard.001 */
    double number;     /* and 1 */
    wt_doc *doc;
} marker;

/* Where each kind goes. Those that are not in `level` are tables. */
static const struct {
    const char *key;
    bool in_level;
} SECTIONS[WT_MARKER_NONE] = {{"routes", false}, {"cast", false},  {"zones", true},  {"rooms", true},
                              {"portals", true}, {"lights", true}, {"objects", true}};

static wt_doc *new_doc(const marker *m, wt_doc_kind kind, const char *text)
{
    return wt_doc_new(&m->cook->context, kind, m->at, wt_copy_text(&m->cook->context, text, strlen(text)));
}

/* Printed as whole numbers, which no locale spells differently. */
static wt_doc *number_doc(const marker *m, double number)
{
    const double millionths = round(number * 1e6);
    if (fmod(millionths, 1e6) == 0 || !(fabs(number) < 1e9))
        return new_doc(m, WT_DOC_SCALAR, wt_format(&m->cook->context, "%.0f", round(number)));
    return new_doc(m, WT_DOC_SCALAR,
                   wt_format(&m->cook->context, "%s%.0f.%06.0f", number < 0 ? "-" : "", floor(fabs(millionths) / 1e6),
                             fmod(fabs(millionths), 1e6)));
}

static wt_doc *point_doc(const marker *m, wits_vec3 point)
{
    wt_doc *list = new_doc(m, WT_DOC_LIST, "");
    wt_doc_append(&m->cook->context, list, number_doc(m, point.x));
    wt_doc_append(&m->cook->context, list, number_doc(m, point.y));
    wt_doc_append(&m->cook->context, list, number_doc(m, point.z));
    return list;
}

static wt_doc *put(const marker *m, wt_doc *map, const char *key, wt_doc *value)
{
    value->key = wt_copy_text(&m->cook->context, key, strlen(key));
    wt_doc_put(&m->cook->context, map, value);
    return value;
}

static wt_doc *child(const marker *m, wt_doc *map, const char *key, wt_doc_kind kind)
{
    wt_doc *existing = wt_doc_entry(map, key);
    return existing ? existing : put(m, map, key, new_doc(m, kind, ""));
}

static void offer(const marker *m, const char *key, wt_doc *value)
{
    if (!wt_doc_entry(m->doc, key))
        put(m, m->doc, key, value);
}

static wt_doc *value_doc(const marker *m, json_t *value)
{
    if (json_is_number(value))
        return number_doc(m, json_number_value(value));
    if (json_is_string(value) || json_is_boolean(value))
        return new_doc(m, WT_DOC_SCALAR,
                       json_is_string(value) ? json_string_value(value)
                       : json_is_true(value) ? "true"
                                             : "false");
    wt_doc *doc = new_doc(m,
                          json_is_array(value)    ? WT_DOC_LIST
                          : json_is_object(value) ? WT_DOC_MAP
                                                  : WT_DOC_EMPTY,
                          "");
    for (size_t i = 0; i < json_array_size(value); i++)
        wt_doc_append(&m->cook->context, doc, value_doc(m, json_array_get(value, i)));
    for (void *i = json_object_iter(value); i; i = json_object_iter_next(value, i))
        put(m, doc, json_object_iter_key(i), value_doc(m, json_object_iter_value(i)));
    return doc;
}

/* Blender's panel cannot make a list of words, and before 3.5 had no true or false. */
static wt_doc *property_doc(const marker *m, json_t *value, const wits_schema *key)
{
    if (key->form == WITS_FORM_BOOL && json_is_integer(value))
        return new_doc(m, WT_DOC_SCALAR, json_integer_value(value) ? "true" : "false");
    if (key->form != WITS_FORM_LIST || !json_is_string(value))
        return value_doc(m, value);
    wt_doc *list = new_doc(m, WT_DOC_LIST, "");
    for (const char *text = json_string_value(value); *(text += strspn(text, ", "));) {
        const size_t length = strcspn(text, ", ");
        wt_doc_append(&m->cook->context, list,
                      new_doc(m, WT_DOC_SCALAR, wt_copy_text(&m->cook->context, text, length)));
        text += length;
    }
    return list;
}

/* Of one entry of the marker's section. */
static const wits_schema *schema_of(const marker *m)
{
    const wits_schema *keys =
        SECTIONS[m->node->kind].in_level ? wt_schema_key(wt_top_keys, "level")->inner : wt_top_keys;
    return wt_schema_key(keys, SECTIONS[m->node->kind].key)->inner;
}

/* NULL if the marker cannot have it. The node's transform alone says where it is. */
static const wits_schema *key_of(const marker *m, const char *name)
{
    static const char *const barred[] = {"at", "from", "to", "turn", "cell", "points", "script"};
    for (size_t i = 0; i < sizeof barred / sizeof *barred; i++)
        if (strcmp(name, barred[i]) == 0)
            return NULL;
    const wits_schema *key = wt_schema_key(schema_of(m)->inner, name);
    return key || m->node->kind != WT_MARKER_ROUTE ? key : wt_schema_key(wt_waypoint_keys, name);
}

static void warn_of_property(const marker *m, const char *name)
{
    wt_context *context = &m->cook->context;
    if (m->node->kind == WT_MARKER_NONE) {
        wt_warning(context, m->at, WITS_DIAGNOSTIC_KEY, "the property '%.60s' is ignored, since this is no marker",
                   name);
        return;
    }
    wt_names valid = {0};
    const wits_schema *const lists[] = {schema_of(m)->inner, wt_waypoint_keys};
    for (int i = 0; i < 1 + (m->node->kind == WT_MARKER_ROUTE); i++)
        for (const wits_schema *key = lists[i]; key->name; key++)
            if (key_of(m, key->name))
                wt_names_add(context, &valid, key->name);
    const char *meant = wt_nearest_name(&valid, name);
    wt_warning(context, m->at, WITS_DIAGNOSTIC_KEY, "the unknown property '%.60s' is ignored%s", name,
               meant ? wt_format(context, "; did you mean '%s'?", meant) : "");
}

static void read_properties(const marker *m)
{
    json_t *extras = m->node->extras;
    if (extras && !json_is_object(extras))
        wt_warning(&m->cook->context, m->at, WITS_DIAGNOSTIC_KEY, "its extras are ignored, since they are not a map");
    for (void *i = json_object_iter(extras); i; i = json_object_iter_next(extras, i)) {
        const char *name = json_object_iter_key(i);
        const wits_schema *key = m->node->kind == WT_MARKER_NONE ? NULL : key_of(m, name);
        if (key)
            put(m, m->doc, name, property_doc(m, json_object_iter_value(i), key));
        else if (m->node->kind == WT_MARKER_SPAWN && strncmp(name, "set.", 4) == 0)
            put(m, child(m, m->doc, "set", WT_DOC_MAP), name + 4, value_doc(m, json_object_iter_value(i)));
        else if (name[0] != '_' && strcmp(name, "marker") != 0 && strncmp(name, "cycles", 6) != 0)
            warn_of_property(m, name);
    }
}

static void warn_of_name(const marker *m)
{
    wt_context *context = &m->cook->context;
    const char *name = m->node->name, *word = wt_copy_text(context, name, strcspn(name, "_"));
    wt_names words = {0};
    for (int i = 0; i < WT_MARKER_NONE; i++)
        wt_names_add(context, &words, wt_marker_words[i]);
    const char *meant = strchr(name, '_') && !wt_names_have(&words, word) ? wt_nearest_name(&words, word) : NULL;
    if (m->node->doubtful)
        wt_warning(context, m->at, WITS_DIAGNOSTIC_LEVEL,
                   "this mesh is named like a marker but is taken as scenery; set its property 'marker' to say which");
    else if (m->node->is_empty && meant)
        wt_warning(context, m->at, WITS_DIAGNOSTIC_NAME, "this is no marker; did you mean '%s%s'?", meant,
                   strchr(name, '_'));
}

static void place_region(const marker *m)
{
    const wt_node_mark *node = m->node;
    if (wt_doc_entry(m->doc, "radius")) {
        offer(m, "at", point_doc(m, node->middle));
        return;
    }
    offer(m, "from", point_doc(m, wt_sub(node->middle, node->half_size)));
    offer(m, "to", point_doc(m, wt_add(node->middle, node->half_size)));
    offer(m, "turn", number_doc(m, node->heading));
}

/* Adds what the node's name and transform say, where no property has. */
static void describe(const marker *m)
{
    const wt_node_mark *node = m->node;
    const wt_marker_kind kind = node->kind;
    if (kind == WT_MARKER_ZONE || kind == WT_MARKER_ROOM || kind == WT_MARKER_PORTAL)
        place_region(m);
    else
        offer(m, "at", point_doc(m, node->position));
    if (kind == WT_MARKER_SPAWN || kind == WT_MARKER_OBJECT ||
        (kind == WT_MARKER_ROUTE && fabsf(node->heading) > 0.01f))
        offer(m, "facing", number_doc(m, node->heading));
    if (kind == WT_MARKER_SPAWN || kind == WT_MARKER_OBJECT || kind == WT_MARKER_ZONE)
        offer(m, kind == WT_MARKER_SPAWN ? "archetype" : "kind", new_doc(m, WT_DOC_SCALAR, m->label));
    if (SECTIONS[kind].in_level)
        offer(m, "name", new_doc(m, WT_DOC_SCALAR, kind == WT_MARKER_ROOM ? m->label : node->name));
    if (kind == WT_MARKER_LIGHT)
        offer(m, "radius", number_doc(m, node->range > 0 ? node->range : LIGHT_RADIUS));
    if (kind == WT_MARKER_LIGHT && node->cone > 0) {
        offer(m, "towards", point_doc(m, node->towards));
        offer(m, "angle", number_doc(m, node->cone));
    }
}

/* False if the data already has that name. */
static bool add_entry(const marker *m, wt_doc *table, const char *name, wt_doc *entry)
{
    const wt_doc *existing = wt_doc_entry(table, name);
    if (existing)
        wt_error(&m->cook->context, m->at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' is already defined %s", name,
                 existing->key_at.node
                     ? wt_format(&m->cook->context, "by %s", existing->key_at.node)
                     : wt_format(&m->cook->context, "at %s:%u", existing->key_at.file, existing->key_at.line));
    else
        put(m, table, name, entry);
    return !existing;
}

static void add_waypoint(const marker *m, wt_doc *routes)
{
    wt_context *context = &m->cook->context;
    wt_doc *route = wt_doc_entry(routes, m->label), *waypoint = new_doc(m, WT_DOC_MAP, "");
    if ((!route || !route->at.node) && !add_entry(m, routes, m->label, route = new_doc(m, WT_DOC_MAP, "")))
        return;
    for (uint32_t i = 0; i < m->doc->count; i++) {
        wt_doc *entry = m->doc->items[i];
        const wits_schema *shared = wt_schema_key(schema_of(m)->inner, entry->key);
        const wt_doc *earlier = shared ? wt_doc_get(route, entry->key) : NULL;
        if (earlier && strcmp(earlier->text, entry->text) != 0)
            wt_error(context, m->at, WITS_DIAGNOSTIC_DUPLICATE, "its '%s' differs from that of %s", entry->key,
                     earlier->at.node);
        wt_check(context, &m->cook->references, entry, shared);
        wt_doc_put(context, shared ? route : waypoint, entry);
    }
    wt_doc *points = child(m, route, "points", WT_DOC_LIST);
    waypoint->number = m->number;
    wt_doc_append(context, points, waypoint);
    uint32_t at = points->count - 1;
    for (; at > 0 && points->items[at - 1]->number > m->number; at--)
        points->items[at] = points->items[at - 1];
    points->items[at] = waypoint;
    if (at > 0 && points->items[at - 1]->number == m->number)
        wt_error(context, m->at, WITS_DIAGNOSTIC_DUPLICATE, "it has the same number in its route as %s",
                 points->items[at - 1]->at.node);
}

static void add_marker(marker *m, wt_doc *root)
{
    wt_context *context = &m->cook->context;
    const wt_marker_kind kind = m->node->kind;
    const char *rest = strchr(m->node->name, '_') + 1, *dot = strrchr(rest, '.');
    dot = dot && dot[1] && dot[1 + strspn(dot + 1, "0123456789")] == 0 ? dot : NULL;
    m->label = wt_copy_text(context, rest, dot ? (size_t)(dot - rest) : strlen(rest));
    m->number = dot ? (double)strtoul(dot + 1, NULL, 10) : -1;
    wt_doc *section = SECTIONS[kind].in_level ? child(m, wt_doc_entry(root, "level"), SECTIONS[kind].key, WT_DOC_LIST)
                                              : child(m, root, SECTIONS[kind].key, WT_DOC_MAP);
    if (section->bad)
        return;
    describe(m);
    if (kind == WT_MARKER_ROUTE) {
        add_waypoint(m, section);
        return;
    }
    wt_check(context, &m->cook->references, m->doc, schema_of(m));
    if (kind == WT_MARKER_SPAWN)
        add_entry(m, section, dot ? wt_format(context, "%s_%s", m->label, dot + 1) : m->label, m->doc);
    else
        wt_doc_append(context, section, m->doc);
}

void wt_import_markers(wt_cook *cook, wt_doc *root)
{
    const wt_doc *level = wt_section(cook, "level"), *file = wt_doc_get(level, "file");
    if (!file || wt_doc_number(wt_doc_get(level, "markers"), 1) == 0)
        return;
    const wits_import_def def = wt_import_def_of(cook, level, file);
    cook->marks = wt_read_node_marks(&def);
    if (!cook->marks)
        longjmp(cook->context.out_of_memory, 1);
    for (uint32_t i = 0; i < cook->marks->count; i++) {
        const wt_node_mark *node = &cook->marks->items[i];
        marker m = {cook, node, file->at};
        m.at.node = wt_format(&cook->context, "node '%.100s' of %s", node->name, file->text);
        m.doc = new_doc(&m, WT_DOC_MAP, "");
        read_properties(&m);
        if (node->kind == WT_MARKER_NONE)
            warn_of_name(&m);
        else if (!node->in_range)
            wt_error(&cook->context, m.at, WITS_DIAGNOSTIC_LEVEL, "it is over 10,000 km from the origin");
        else if (!wt_schema_key(cook->def.schema, SECTIONS[node->kind].key) || SECTIONS[node->kind].in_level)
            add_marker(&m, root);
    }
    wt_release_level(cook);
}
