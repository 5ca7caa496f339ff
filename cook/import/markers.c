#include "import/markers.h"

#include "core/maths.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

static const wits_allocator heap;

const char *const wt_marker_words[WT_MARKER_NONE] = {"route", "spawn", "zone", "room", "portal", "light", "object"};

static const char *name_of(const json_t *node)
{
    const char *name = json_string_value(json_object_get(node, "name"));
    return name ? name : "";
}

static wt_marker_kind kind_by_name(const char *name)
{
    for (int kind = 0; kind < WT_MARKER_NONE; kind++) {
        const size_t length = strlen(wt_marker_words[kind]);
        if (strncmp(name, wt_marker_words[kind], length) == 0 && name[length] == '_' && name[length + 1])
            return (wt_marker_kind)kind;
    }
    return WT_MARKER_NONE;
}

static const json_t *light_of(const json_t *holder, const char *key)
{
    return json_object_get(json_object_get(json_object_get(holder, "extensions"), "KHR_lights_punctual"), key);
}

/* Blender before 3.2 hangs a lamp on a child, which turns it to glTF's axes. */
static bool only_turns_lamp(const json_t *node)
{
    const char *end = strrchr(name_of(node), '_');
    return end && strcmp(end, "_Orientation") == 0 && light_of(node, "light");
}

static bool is_doubtful(const json_t *node)
{
    const wt_marker_kind kind = kind_by_name(name_of(node));
    return kind >= WT_MARKER_ROOM && kind != WT_MARKER_NONE && !light_of(node, "light") &&
           json_object_get(node, "mesh") && json_object_size(json_object_get(node, "extras")) == 0;
}

static wt_marker_kind kind_of(const json_t *node)
{
    const json_t *flag = json_object_get(json_object_get(node, "extras"), "marker");
    const bool refused = json_is_false(flag) || (json_is_number(flag) && json_number_value(flag) == 0);
    return refused || is_doubtful(node) || only_turns_lamp(node) ? WT_MARKER_NONE : kind_by_name(name_of(node));
}

json_t *wt_marker_names(const json_t *document)
{
    const json_t *nodes = json_object_get(document, "nodes");
    json_t *names = json_object();
    for (size_t i = 0; names && i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        if (kind_of(node) != WT_MARKER_NONE && json_object_set_new(names, name_of(node), json_true()) != 0) {
            json_decref(names);
            return NULL;
        }
    }
    return names;
}

static double number_at(const json_t *list, size_t index, double otherwise)
{
    const json_t *number = json_array_get(list, index);
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

static wt_placement place(const wt_placement *parent, const json_t *node)
{
    const json_t *matrix = json_object_get(node, "matrix"), *q = json_object_get(node, "rotation");
    const double x = number_at(q, 0, 0), y = number_at(q, 1, 0), z = number_at(q, 2, 0), w = number_at(q, 3, 1);
    wt_placement own = {{{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                         {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                         {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}}};
    for (size_t row = 0; row < 3; row++) {
        own.rows[row][3] = number_at(json_object_get(node, "translation"), row, 0);
        for (size_t column = 0; column < 4; column++) {
            const double scale = column < 3 ? number_at(json_object_get(node, "scale"), column, 1) : 1;
            own.rows[row][column] = number_at(matrix, column * 4 + row, own.rows[row][column] * scale);
        }
    }
    return wt_placement_join(parent, &own);
}

static wits_vec3 axis_of(const wt_placement *p, int column)
{
    return wt_unit((wits_vec3){(float)p->rows[0][column], (float)p->rows[1][column], (float)p->rows[2][column]});
}

/* A node's front is +Z, which Blender shows as -Y. One that points straight up or down is headed by its side. */
static float heading_of(const wt_placement *placement, uint32_t up)
{
    const wits_vec3 front = up == WITS_AXIS_Z ? wt_scale(axis_of(placement, 1), -1) : axis_of(placement, 2);
    const wits_vec3 side = axis_of(placement, 0);
    return wits_direction_heading(fabsf(front.y) < 0.999f ? front : (wits_vec3){-side.z, 0, side.x});
}

static void find_bounds(const json_t *document, const json_t *node, double bounds[2][3])
{
    const json_t *mesh = wt_gltf_element(document, "meshes", json_object_get(node, "mesh"));
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        const json_t *attributes = json_object_get(json_array_get(primitives, i), "attributes");
        const json_t *accessor = wt_gltf_element(document, "accessors", json_object_get(attributes, "POSITION"));
        for (size_t k = 0; k < 3; k++) {
            const double low = number_at(json_object_get(accessor, "min"), k, -1);
            const double high = number_at(json_object_get(accessor, "max"), k, 1);
            bounds[0][k] = i == 0 ? low : fmin(bounds[0][k], low);
            bounds[1][k] = i == 0 ? high : fmax(bounds[1][k], high);
        }
    }
}

static bool measure(const json_t *document, const json_t *node, const wt_placement *placement, wt_node_mark *mark)
{
    double bounds[2][3] = {{-1, -1, -1}, {1, 1, 1}}, middle[3];
    find_bounds(document, node, bounds);
    for (int k = 0; k < 3; k++)
        middle[k] = (bounds[0][k] + bounds[1][k]) / 2;
    if (!wt_placement_apply(placement, middle, &mark->middle))
        return false;
    const wits_vec3 front = wits_heading_direction(mark->heading), side = {front.z, 0, -front.x};
    for (int i = 0; i < 8; i++) {
        wits_vec3 corner;
        if (!wt_placement_apply(placement, (double[]){bounds[i & 1][0], bounds[i >> 1 & 1][1], bounds[i >> 2][2]},
                                &corner))
            return false;
        const wits_vec3 out = wt_sub(corner, mark->middle), half = mark->half_size;
        mark->half_size =
            (wits_vec3){wt_max(half.x, wt_dot(out, side)), wt_max(half.y, out.y), wt_max(half.z, wt_dot(out, front))};
    }
    return true;
}

static void read_lamp(const json_t *document, const json_t *node, const wt_placement *placement, float unit,
                      wt_node_mark *mark)
{
    const json_t *index = light_of(node, "light");
    if (!json_is_integer(index))
        return;
    const json_t *lamp = json_array_get(light_of(document, "lights"), (size_t)json_integer_value(index));
    const json_t *spot = json_object_get(lamp, "spot"), *cone = json_object_get(spot, "outerConeAngle");
    mark->range = (float)json_number_value(json_object_get(lamp, "range")) * (unit > 0 ? unit : 1);
    mark->cone = !spot ? 0 : cone ? (float)json_number_value(cone) * 2 * 57.29578f : 90;
    mark->towards = wt_sub(mark->position, axis_of(placement, 2));
}

static bool list_below(wt_node_marks *marks, const wits_import_def *def, const json_t *indices,
                       const wt_placement *parent)
{
    const uint32_t above = marks->count;
    for (size_t i = 0; i < json_array_size(indices); i++) {
        const json_t *node = wt_gltf_element(marks->document, "nodes", json_array_get(indices, i));
        const json_t *children = json_object_get(node, "children");
        const wt_placement placement = place(parent, node);
        if (above > 0 && only_turns_lamp(node)) {
            read_lamp(marks->document, node, &placement, def->unit, &marks->items[above - 1]);
            continue;
        }
        wt_node_mark mark = {name_of(node), json_object_get(node, "extras"), kind_of(node), is_doubtful(node),
                             !children && !json_object_get(node, "mesh") && !json_object_get(node, "camera")};
        if (wt_placement_apply(&placement, (double[]){0, 0, 0}, &mark.position)) {
            mark.heading = heading_of(&placement, def->up);
            mark.in_range = measure(marks->document, node, &placement, &mark);
            read_lamp(marks->document, node, &placement, def->unit, &mark);
        }
        if (!wt_reserve(&heap, &marks->items, &marks->capacity, marks->count + 1, sizeof mark))
            return false;
        marks->items[marks->count++] = mark;
        if (!list_below(marks, def, children, &placement))
            return false;
    }
    return true;
}

bool wt_list_nodes(wt_node_marks *marks, const wits_import_def *def)
{
    const wt_placement file = wt_placement_of_file(def->up, def->unit);
    return list_below(marks, def, wt_gltf_roots(marks->document), &file);
}

void wt_node_marks_destroy(wt_node_marks *marks)
{
    if (!marks)
        return;
    json_decref(marks->document);
    wt_release(&heap, marks->items);
    free(marks);
}
