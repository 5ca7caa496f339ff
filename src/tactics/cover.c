#include "tactics/cover.h"

#include "core/maths.h"
#include "nav/boxes.h"
#include "sense/level.h"
#include "sense/occlusion.h"
#include "sense/solid.h"
#include "tactics/chunks.h"

const char *const wt_cover_words[] = {"crouch", "peek", "crouch_peek", "in_bounds", "unclaimed", NULL};

bool wt_is_stopped(const wt_sim *sim, wits_vec3 from, wits_vec3 to, wits_ray_purpose purpose)
{
    return wt_level_blocks(sim, from, to, purpose) ||
           wt_fixtures_stop(sim, &(wits_ray){.from = from, .to = to, .purpose = purpose});
}

float wt_ducked_eyes(const wt_tables *tables, const wt_archetype *archetype)
{
    float lowest = archetype->eye_height;
    for (uint32_t i = 0; i < archetype->stances.count; i++) {
        const wt_stance *stance = &tables->stances[archetype->stances.first + i];
        if (stance->name != wits_name_of("fallen"))
            lowest = wt_min(lowest, stance->eye_height);
    }
    return lowest < archetype->eye_height ? lowest : archetype->height / 2;
}

static bool arc_is_clear(const wt_sim *sim, wits_vec3 from, wits_vec3 velocity, float flight)
{
    const int pieces = 10;
    wits_vec3 last = from;
    for (int i = 1; i <= pieces; i++) {
        const float t = flight * (float)i / (float)pieces;
        wits_vec3 next = wt_along(from, velocity, t);
        next.y -= WITS_GRAVITY / 2 * t * t;
        if (wt_is_stopped(sim, last, next, WITS_RAY_FIRE))
            return false;
        last = next;
    }
    return true;
}

bool wt_find_arc(const wt_sim *sim, wits_vec3 from, wits_vec3 to, float speed, wits_vec3 *direction)
{
    const float lift = 0.2f; /* keeps the end clear of the ground */
    const float run = wt_flat_distance(from, to), rise = to.y + lift - from.y, square = speed * speed;
    const float spare = square * square - WITS_GRAVITY * (WITS_GRAVITY * run * run + 2 * rise * square);
    for (int high = 0; high < 2 && spare >= 0 && run > 0.1f && speed > 0; high++) {
        wits_vec3 way = wt_unit(wt_flat(wt_sub(to, from)));
        way.y = (square + (high ? sqrtf(spare) : -sqrtf(spare))) / (WITS_GRAVITY * run);
        *direction = wt_unit(way);
        const wits_vec3 velocity = wt_scale(*direction, speed);
        if (arc_is_clear(sim, from, velocity, run / wt_max(wt_length(wt_flat(velocity)), 1e-3f)))
            return true;
    }
    return false;
}

typedef struct tour {
    const wt_archetype *body;
    const wits_navmesh *mesh;
    wits_vec3 centre;
    float radius;
    wt_cover_fn *visit;
    void *context;
} tour;

static void visit_level(const tour *t, const wt_tables *tables)
{
    const wt_range range = t->body->navmesh == WT_NONE ? (wt_range){0} : tables->meshes[t->body->navmesh].covers;
    const wt_cover *covers = tables->covers + range.first;
    uint32_t low = 0;
    for (uint32_t high = range.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (covers[middle].hide.x < t->centre.x - t->radius)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < range.count && covers[low].hide.x <= t->centre.x + t->radius; low++) {
        const wits_vec3 way = wt_sub(covers[low].hide, t->centre);
        if (wt_dot(way, way) <= t->radius * t->radius)
            t->visit(t->context, &covers[low], 0);
    }
}

/* Without a mesh, the ground is level with the foot of the box. */
static bool ground(const tour *t, wits_vec3 *point)
{
    const float slack = 0.25f;
    wits_nav_point found = {*point};
    if (t->mesh && (!wits_navmesh_locate(t->mesh, *point, WITS_SNAP_DISTANCE, &found) ||
                    wt_flat_distance(found.position, *point) > slack))
        return false;
    *point = found.position;
    return true;
}

static void visit_chunk(const tour *t, const wt_sim *sim, const wt_chunk *chunk)
{
    const wt_list *list = &sim->lists[WT_LIST_CHUNK_COVERS];
    const wt_chunk_cover *covers = list->items;
    if (wt_box_square(&(wt_box){chunk->low, chunk->high}, t->centre) > t->radius * t->radius)
        return;
    for (uint32_t i = wt_list_search(list, chunk->handle); i < list->count && covers[i].chunk == chunk->handle; i++) {
        wt_cover c = covers[i].cover;
        if (wt_distance(c.hide, t->centre) <= t->radius && ground(t, &c.hide) && ground(t, &c.fire))
            t->visit(t->context, &c, chunk->handle);
    }
}

/* One upright face of a box. */
typedef struct face {
    wits_handle fixture;
    wits_vec3 middle; /* of the line that a body keeps to, at the foot of the box */
    wits_vec3 along, inward;
    float half_length, top;
} face;

/* `side` is the end that it peeks round, or 0 to fire over the top. */
static void offer(const tour *t, const face *f, float along, float side)
{
    const float radius = t->body->radius;
    wt_cover c = {wt_along(f->middle, f->along, along), .facing = f->inward};
    if (wt_distance(c.hide, t->centre) > t->radius + WITS_SNAP_DISTANCE || !ground(t, &c.hide))
        return;
    const float rise = (f->top - c.hide.y) / t->body->height;
    c.fire = side == 0 ? c.hide : wt_along(f->middle, f->along, side * (f->half_length + radius + WT_STAND_OFF));
    c.kind = side == 0 ? WITS_COVER_CROUCH : rise >= 1 ? WITS_COVER_PEEK : WITS_COVER_CROUCH_PEEK;
    if (rise >= WT_DUCKED && (side == 0 ? rise < WT_RAISED : ground(t, &c.fire)) &&
        wt_distance(c.hide, t->centre) <= t->radius)
        t->visit(t->context, &c, f->fixture);
}

static void visit_face(const tour *t, const face *f)
{
    const float span = wt_max(f->half_length - t->body->radius - WT_STAND_OFF, 0);
    const int gaps = (int)wt_min(2 * span / WT_COVER_SPACING, 1000);
    if (f->half_length < t->body->radius)
        return;
    for (int i = 0; i <= gaps; i++)
        offer(t, f, gaps == 0 ? 0 : span * (2 * (float)i / (float)gaps - 1), 0);
    offer(t, f, -span, -1);
    offer(t, f, span, 1);
}

static void visit_box(const tour *t, const wt_sim *sim, const wt_fixture *fixture)
{
    const wits_fixture *box = &fixture->def;
    wits_basis basis;
    if (box->kind != WITS_FIXTURE_OCCLUDER || !box->active || box->radius > 0 || box->owner ||
        !wt_fixture_basis(sim, box, &basis) ||
        wt_distance(basis.origin, t->centre) > t->radius + wt_length(box->half_size) + 2 * t->body->radius + 2)
        return;
    const uint32_t material = WT_FIND(&sim->tables, materials, box->material);
    const wits_vec3 foot = wt_along(basis.origin, basis.y, -box->half_size.y);
    for (int i = 0; i < 4 && (material == WT_NONE || sim->tables.materials[material].solid); i++) {
        const wits_vec3 out = wt_scale(wt_unit(wt_flat(i < 2 ? basis.z : basis.x)), i % 2 ? -1.0f : 1.0f);
        const float depth = i < 2 ? box->half_size.z : box->half_size.x;
        visit_face(t, &(face){fixture->handle,
                              wt_along(foot, out, depth + t->body->radius + WT_STAND_OFF),
                              {out.z, 0, -out.x},
                              wt_scale(out, -1),
                              i < 2 ? box->half_size.x : box->half_size.z,
                              basis.origin.y + box->half_size.y});
    }
}

void wt_covers_visit(const wt_sim *sim, const wt_archetype *archetype, const wits_navmesh *mesh, wits_vec3 centre,
                     float radius, wt_cover_fn *visit, void *context)
{
    const tour t = {archetype, mesh, centre, radius, visit, context};
    visit_level(&t, &sim->tables);
    if (wt_tilemap_of(sim))
        wt_tile_covers_visit(sim, archetype, mesh, centre, radius, visit, context);
    for (uint32_t i = 0; i < sim->lists[WT_LIST_CHUNKS].count; i++)
        visit_chunk(&t, sim, wt_list_at(&sim->lists[WT_LIST_CHUNKS], i));
    for (uint32_t i = 0; archetype->height > 0 && i < sim->lists[WT_LIST_FIXTURES].count; i++)
        visit_box(&t, sim, wt_list_at(&sim->lists[WT_LIST_FIXTURES], i));
}
