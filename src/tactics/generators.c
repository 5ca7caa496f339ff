/* Where a query's candidates come from. A new generator is one function and one line of the table. */
#include "core/maths.h"
#include "facts/memory.h"
#include "mind/subjects.h"
#include "move/craft.h"
#include "sense/solid.h"
#include "tactics/cover.h"
#include "tactics/query.h"

typedef struct field {
    wits_call *call;
    wt_inquiry *inquiry;
    wits_vec3 centre; /* in world space */
    float radius, near, spacing;
    uint32_t region; /* of a craft's octree that the agent is in, or WT_CLOSED */
} field;

static bool is_craft(const wits_call *call)
{
    return wt_archetype_of(call)->medium != WITS_MEDIUM_LAND && wt_has_part(call, WT_PART_PILOT);
}

static uint32_t region_around(wits_call *call)
{
    const wits_octree *octree = wt_octree_of(call);
    wits_vec3 open;
    return wt_nearest_open(octree, wt_world_pose(call->sim, wt_pose_of(call)).position, wt_band_of(call), 0, &open)
               ? octree->nodes[wt_voxel_at(octree, open).node]
               : WT_CLOSED;
}

/* The inside of a rock is open space too, but of another region. */
static bool is_navigable(const field *f, wits_vec3 point)
{
    const wits_octree *octree = wt_octree_of(f->call);
    return f->region != WT_CLOSED && octree->nodes[wt_voxel_at(octree, point).node] == f->region &&
           !wt_is_buried(octree, wt_box_of(&octree->bulk, point).centre, false);
}

static void add(const field *f, wt_spot spot)
{
    wt_list *list = &f->call->sim->arbiter->sim->lists[WT_LIST_CANDIDATES];
    f->inquiry->work++;
    if (list->count < WT_MAX_CANDIDATES)
        *(wt_candidate *)wt_list_at(list, list->count++) = (wt_candidate){spot};
    else
        f->call->dropped++;
}

static bool is_in_range(const field *f, wits_vec3 point)
{
    const float distance = wt_distance(point, f->centre);
    return distance >= f->near && distance <= f->radius;
}

/* Puts a point of a pattern where the body can be, or drops it. */
static void add_point(const field *f, wits_vec3 point)
{
    const wt_footing *footing = &f->inquiry->footing;
    wits_place place = {point, 0};
    if (!wt_in_range(point))
        return;
    if (is_craft(f->call)) {
        const wt_band band = wt_band_of(f->call);
        place.point.y = wt_clamp(point.y, band.low, band.high);
        f->inquiry->work += 2;
        if (!is_navigable(f, place.point))
            return;
    } else if (footing->ground) {
        const float headroom = 2, slope = 0.5f;
        const wits_vec3 local = wt_point_in(f->call->sim, place, footing->pose.frame);
        wits_nav_point found;
        f->inquiry->work += 2;
        if (!wits_navmesh_locate(footing->ground->mesh, local, headroom + slope * wt_distance(point, f->centre),
                                 &found) ||
            wt_flat_distance(found.position, local) > f->spacing / 2)
            return;
        place = (wits_place){found.position, footing->pose.frame};
    }
    add(f, (wt_spot){.place = place, .fire = place.point});
}

/* Its points are fixed in the world, so that one who asks again is offered the spot where it stands. */
static void lay_lattice(field *f, bool solid)
{
    const float most_steps = solid ? 7 : 24;
    f->spacing = wt_max(f->spacing, f->radius / most_steps);
    const int steps = (int)(f->radius / f->spacing) + 1, layers = solid ? steps : 0;
    const wits_vec3 middle = {roundf(f->centre.x / f->spacing), roundf(f->centre.y / f->spacing),
                              roundf(f->centre.z / f->spacing)};
    const wt_band band =
        solid && wt_has_part(f->call, WT_PART_PILOT) ? wt_band_of(f->call) : (wt_band){-WT_FAR, WT_FAR};
    for (int y = -layers; y <= layers; y++)
        for (int z = -steps; z <= steps; z++)
            for (int x = -steps; x <= steps; x++) {
                wits_vec3 point = wt_scale(wt_add(middle, (wits_vec3){(float)x, (float)y, (float)z}), f->spacing);
                point.y = solid ? point.y : f->centre.y;
                if (is_in_range(f, point) && point.y >= band.low && point.y <= band.high)
                    add_point(f, point);
            }
}

static void lay_grid(field *f)
{
    lay_lattice(f, false);
}

static void fill_volume(field *f)
{
    lay_lattice(f, true);
}

/* From `radius` in to `near`; with no `near`, a ring has only its rim. */
static void lay_arcs(field *f, float heading, float angle, float innermost)
{
    const float radians = 0.017453292f;
    f->spacing = wt_max(f->spacing, f->radius / 24);
    const int arcs = (int)((f->radius - innermost) / f->spacing);
    for (int arc = 0; arc <= arcs; arc++) {
        const float radius = f->radius - (float)arc * f->spacing;
        const int count = 1 + (int)(angle * radians * radius / f->spacing);
        for (int i = 0; i < count; i++) {
            const float turn = angle * (((float)i + 0.5f) / (float)count - 0.5f);
            add_point(f, wt_along(f->centre, wits_heading_direction(heading + turn), radius));
        }
    }
}

static void lay_ring(field *f)
{
    lay_arcs(f, 0, 360, f->near > 0 ? f->near : f->radius);
}

static void lay_cone(field *f)
{
    const wt_query *query = f->inquiry->query;
    const wits_place towards =
        query->towards == WT_NONE ? WT_NO_PLACE : wt_resolve(f->call->sim, wt_evaluate(f->call, query->towards).place);
    const wits_vec3 way = towards.frame == WITS_NOWHERE ? wt_world_pose(f->call->sim, wt_pose_of(f->call)).forward
                                                        : wt_sub(towards.point, f->centre);
    lay_arcs(f, wits_direction_heading(way),
             wt_clamp(wt_amount_number(f->call, query->amounts[WT_QUERY_angle]), 0, 360), f->near);
}

/* One that has the threat on its open side is no candidate, which spares its rays. */
static void add_cover(void *context, const wt_cover *cover, wits_handle fixture)
{
    const field *f = context;
    const wt_threat *threat = &f->inquiry->inquest->threat;
    if ((f->near <= 0 || is_in_range(f, cover->hide)) &&
        (!threat->exists || wt_dot(cover->facing, wt_sub(threat->feet, cover->hide)) > 0))
        add(f, (wt_spot){fixture, 0, {cover->hide, 0}, cover->fire, cover->facing, cover->kind});
}

static void list_covers(field *f)
{
    const wt_footing *footing = &f->inquiry->footing;
    wt_covers_visit(f->call->sim, wt_archetype_of(f->call),
                    footing->ground && footing->pose.frame == 0 ? footing->ground->mesh : NULL, f->centre, f->radius,
                    add_cover, f);
}

static void list_slots(const field *f, const wt_fixture *object)
{
    const wt_sim *sim = f->call->sim;
    const uint32_t frame = object->def.owner ? 0 : object->def.frame;
    wits_basis basis;
    if (!wt_fixture_basis(sim, &object->def, &basis))
        return;
    for (const wt_object_slot *s = sim->tables.object_slots;
         s < sim->tables.object_slots + sim->tables.count.object_slots; s++) {
        const wits_vec3 at = wt_to_world(&basis, s->offset), local = wt_point_in(sim, (wits_place){at, 0}, frame);
        if (s->object == object->def.way && is_in_range(f, at) && wt_in_range(local))
            add(f, (wt_spot){object->handle,
                             0,
                             {local, frame},
                             local,
                             wt_direction_in(sim, wt_turn_to_world(&basis, s->facing), frame)});
    }
}

static void list_objects(field *f)
{
    const wt_list *fixtures = &f->call->sim->lists[WT_LIST_FIXTURES];
    for (uint32_t i = 0; i < fixtures->count; i++) {
        const wt_fixture *object = wt_list_at(fixtures, i);
        if (object->def.kind == WITS_FIXTURE_OBJECT && object->def.active &&
            object->def.way == f->inquiry->query->object)
            list_slots(f, object);
    }
}

static void list_values(field *f)
{
    const wt_subjects *list = &f->inquiry->query->list;
    const wits_value before = wt_subject_of(f->call, list);
    for (uint32_t cursor = 0; wt_next_subject(f->call, list, &cursor);) {
        const wits_value value = wt_subject_of(f->call, list);
        const wt_recollection *known = value.type == WITS_TYPE_ENTITY ? wt_recall(f->call, value.as.entity) : NULL;
        const wits_place place = known                           ? wt_last_place(known)
                                 : value.type == WITS_TYPE_PLACE ? value.as.place
                                                                 : WT_NO_PLACE;
        const wits_place resolved = wt_resolve(f->call->sim, place);
        if (resolved.frame != WITS_NOWHERE && wt_in_range(place.point) && is_in_range(f, resolved.point))
            add(f, (wt_spot){0, known ? known->entity : 0, place, place.point});
    }
    wt_set_subject(f->call, list, &before.as);
}

void wt_generate(wits_call *call, wt_inquiry *inquiry)
{
    static void (*const generators[WT_GENERATOR_COUNT])(field *) = {
        [WT_AMONG_GRID] = lay_grid,     [WT_AMONG_RING] = lay_ring,        [WT_AMONG_CONE] = lay_cone,
        [WT_AMONG_COVER] = list_covers, [WT_AMONG_OBJECTS] = list_objects, [WT_AMONG_WATER] = fill_volume,
        [WT_AMONG_AIR] = fill_volume,   [WT_AMONG_LIST] = list_values};
    const wt_amount *amounts = inquiry->query->amounts;
    const wits_place centre = wt_resolve(call->sim, wt_evaluate(call, inquiry->query->around).place);
    field f = {call, inquiry, centre.point, wt_clamp(wt_amount_number(call, amounts[WT_QUERY_radius]), 0, 1e5f)};
    f.near = wt_clamp(wt_amount_number(call, amounts[WT_QUERY_near]), 0, f.radius);
    f.spacing = wt_clamp(wt_amount_number(call, amounts[WT_QUERY_spacing]), 0.05f, 1e5f);
    f.region = is_craft(call) ? region_around(call) : WT_CLOSED;
    if (centre.frame != WITS_NOWHERE && wt_in_range(centre.point))
        generators[inquiry->query->generator](&f);
}
