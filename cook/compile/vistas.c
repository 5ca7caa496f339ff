/* Finds ground that agents can see but cannot walk to, where a player could stand and be stared at for ever. Roofs and
 * the tops of things are left out: a space counts if it is behind a window, level with the onlooker, or where a member
 * of the cast starts. */
#include "compile/senses.h"
#include "nav/mesh.h"

static const float LEAST_AREA = 2; /* square metres */
static const float SAME_LEVEL = 0.5f;
static const float BESIDE = 1; /* metres from a window at which one stands */

enum {
    MOST_RAYS = 2000000,
    UNSEEN = 0,
    HOME,
    OCCUPIED,
    REPORTED
};

typedef struct survey {
    wt_cook *cook;
    const wits_navmesh *mesh;
    uint8_t *marks; /* for each component */
    float *areas;
    wits_vec3 *middles;
    float eye_height, range;
    uint32_t rays;
} survey;

static uint32_t component_at(const survey *s, wits_vec3 point, float reach, wits_vec3 *ground)
{
    wits_nav_point found;
    if (!wits_navmesh_locate(s->mesh, point, reach, &found))
        return WT_NONE;
    *ground = found.position;
    return s->mesh->polygons[found.polygon].component;
}

static float sight_range(const wt_tables *tables, const wt_archetype *archetype)
{
    float range = 0;
    for (const wt_sensor *s = tables->sensors + archetype->sensors.first;
         archetype->sensors.count > 0 && s < tables->sensors + archetype->sensors.first + archetype->sensors.count; s++)
        if (s->kind == WT_SENSE_SIGHT)
            range = wt_max(range, s->amounts[WT_SENSOR_far].expression == WT_NONE
                                      ? wt_word_number(s->amounts[WT_SENSOR_far].constant)
                                      : 20);
    return range;
}

static void mark_starts(survey *s, const wt_doc *level, uint32_t mesh)
{
    const wt_tables *tables = &s->cook->tables;
    wits_vec3 ground;
    for (const wt_cast_entry *entry = tables->cast; entry < tables->cast + tables->count.cast; entry++) {
        const wt_archetype *archetype = &tables->archetypes[entry->archetype];
        uint32_t component = component_at(s, entry->position, WITS_SNAP_DISTANCE, &ground);
        float range = archetype->navmesh == mesh ? sight_range(tables, archetype) : 0;
        if (component == WT_NONE || (range == 0 && !(archetype->flags & WT_MOVES)))
            continue;
        s->marks[component] = range > 0 || s->marks[component] == HOME ? HOME : OCCUPIED;
        s->eye_height = range > s->range ? archetype->eye_height : s->eye_height;
        s->range = wt_max(s->range, range);
    }
    const wt_doc *accepted = wt_doc_get(level, "unreachable");
    for (uint32_t i = 0; i < wt_doc_count(accepted); i++) {
        uint32_t component = component_at(s, wt_doc_point(accepted->items[i]), WITS_SNAP_DISTANCE, &ground);
        if (component != WT_NONE && s->marks[component] != HOME)
            s->marks[component] = REPORTED;
    }
}

static void measure(survey *s)
{
    for (uint32_t i = 0; i < s->mesh->polygon_count; i++) {
        const wt_nav_polygon *polygon = &s->mesh->polygons[i];
        wt_xz middle = {0, 0};
        double area = 0;
        for (uint32_t edge = polygon->first_edge; edge < polygon->first_edge + polygon->edge_count; edge++) {
            wt_xz a = wt_nav_start(s->mesh, edge), b = wt_nav_end(s->mesh, edge);
            middle = wt_xz_along(middle, a, 1.0 / polygon->edge_count);
            area += a.x * b.z - a.z * b.x;
        }
        s->middles[i] = wt_nav_ground(s->mesh, i, middle).position;
        s->areas[polygon->component] += (float)fabs(area / 2);
    }
}

static bool is_in_question(const survey *s, uint32_t component)
{
    return component != WT_NONE && s->marks[component] != HOME && s->marks[component] != REPORTED &&
           s->areas[component] >= LEAST_AREA;
}

static void report(survey *s, uint32_t component, wt_source at, wits_vec3 space, wits_vec3 onlooker)
{
    s->marks[component] = REPORTED;
    wt_warning(&s->cook->context, at, WITS_DIAGNOSTIC_LEVEL,
               "the space at [%.1f, %.1f, %.1f] can be seen from [%.1f, %.1f, %.1f] but not reached; give it a way in, "
               "or list the point under 'unreachable'",
               (double)space.x, (double)space.y, (double)space.z, (double)onlooker.x, (double)onlooker.y,
               (double)onlooker.z);
}

static bool in_view(survey *s, wits_vec3 from, wits_vec3 to)
{
    const wits_vec3 eye = {0, s->eye_height, 0};
    return s->rays++ < MOST_RAYS && !wits_geometry_blocks(s->cook->geometry, wt_add(from, eye), wt_add(to, eye));
}

static void look_through(survey *s, const wt_doc *window)
{
    const wits_vec3 a = wt_doc_point(wt_doc_get(window, "from")), b = wt_doc_point(wt_doc_get(window, "to"));
    const bool thin_in_x = fabsf(a.x - b.x) < fabsf(a.z - b.z);
    const wits_vec3 middle = {(a.x + b.x) / 2, wt_min(a.y, b.y), (a.z + b.z) / 2};
    const wits_vec3 across =
        wt_scale(wits_heading_direction(wt_doc_number(wt_doc_get(window, "turn"), 0) + (thin_in_x ? 90.0f : 0.0f)),
                 BESIDE + wt_min(fabsf(a.x - b.x), fabsf(a.z - b.z)) / 2);
    wits_vec3 sides[2] = {{0}};
    const uint32_t components[] = {component_at(s, wt_add(middle, across), s->eye_height, &sides[0]),
                                   component_at(s, wt_sub(middle, across), s->eye_height, &sides[1])};
    for (int i = 0; i < 2; i++)
        if (components[i] != WT_NONE && s->marks[components[i]] == HOME && is_in_question(s, components[!i]) &&
            in_view(s, sides[i], sides[!i]))
            report(s, components[!i], window->at, sides[!i], sides[i]);
}

static void look_at_polygon(survey *s, uint32_t polygon, wt_source at)
{
    const uint32_t component = s->mesh->polygons[polygon].component;
    const wits_vec3 space = s->middles[polygon];
    for (uint32_t i = 0; i < s->mesh->polygon_count && s->rays < MOST_RAYS && is_in_question(s, component); i++)
        if (s->marks[s->mesh->polygons[i].component] == HOME &&
            (s->marks[component] == OCCUPIED || fabsf(space.y - s->middles[i].y) <= SAME_LEVEL) &&
            wt_distance(space, s->middles[i]) <= s->range && in_view(s, s->middles[i], space))
            report(s, component, at, space, s->middles[i]);
}

void wt_check_vistas(wt_cook *cook, const wt_doc *level, uint32_t mesh)
{
    wt_tables *tables = &cook->tables;
    const uint32_t count = cook->navmesh->polygon_count;
    survey s = {cook, cook->navmesh, wt_new(&cook->context, count, 1), wt_new(&cook->context, count, sizeof(float)),
                wt_new(&cook->context, count, sizeof(wits_vec3))};
    mark_starts(&s, level, mesh);
    if (s.range == 0)
        return;
    measure(&s);
    const wt_tables before = *tables;
    wt_add_solid_occluders(cook, level, true);
    wits_geometry_def def;
    wits_geometry_defaults(&def, sizeof def);
    def.triangles = (wits_triangles){tables->vertices, tables->triangle_indices, tables->count.vertices,
                                     tables->count.triangle_indices / 3};
    cook->geometry = wits_geometry_create(&def, NULL);
    tables->count = before.count;
    const wt_doc *occluders = wt_doc_get(level, "occluders");
    for (uint32_t i = 0; cook->geometry && i < wt_doc_count(occluders); i++)
        if (wt_doc_get(occluders->items[i], "from"))
            look_through(&s, occluders->items[i]);
    for (uint32_t i = 0; cook->geometry && i < count; i++)
        look_at_polygon(&s, i, level->key_at);
}
