/* Finds cover: from spots along the rim of a navmesh, rays tell how high the wall beside each is, and where it ends. */
#include "compile/ground.h"
#include "compile/rims.h"
#include "compile/tactics.h"
#include "core/maths.h"
#include "tactics/cover.h"

#include <stdlib.h>

static const float STRIDE = 0.25f;   /* metres between spots along the rim */
static const float INSET = 0.1f;     /* from the rim */
static const double SHORTEST = 0.01; /* of an edge of it */

typedef struct survey {
    wt_cook *cook;
    float radius, height, reach;
    wt_index_map last_in_cell;
    struct {
        uint32_t *items; /* for each cover, the one before it in its cell */
        uint32_t count, capacity;
    } chain;
    uint32_t first;
    void (*look)(struct survey *s, wits_nav_point hide, wits_vec3 facing);
} survey;

static wits_vec3 raised(const survey *s, wits_vec3 feet, float share)
{
    return (wits_vec3){feet.x, feet.y + share * s->height, feet.z};
}

static bool is_walled(const survey *s, wits_vec3 feet, float share, wits_vec3 facing, float reach)
{
    return wits_geometry_blocks(s->cook->geometry, raised(s, feet, share),
                                wt_along(raised(s, feet, share), facing, reach));
}

static bool shelters(const survey *s, wits_vec3 feet, float share, wits_vec3 facing)
{
    const wits_vec3 along = {facing.z, 0, -facing.x};
    for (int side = -1; side <= 1; side++)
        if (!is_walled(s, wt_along(feet, along, (float)side * s->radius), share, facing, s->reach))
            return false;
    return is_walled(s, feet, share / 2, facing, s->reach);
}

static uint32_t *cell_of(survey *s, wits_vec3 point, int dx, int dz)
{
    const uint32_t x = (uint32_t)((int32_t)floorf(point.x / WT_COVER_SPACING) + dx);
    const uint32_t z = (uint32_t)((int32_t)floorf(point.z / WT_COVER_SPACING) + dz);
    return wt_index_of(&s->cook->context, &s->last_in_cell, ((uint64_t)x << 32 | z) ^ 0x8000000080000000u);
}

static bool is_alike(const wt_cover *a, const wt_cover *b)
{
    return a->kind == b->kind && wt_distance(a->hide, b->hide) < WT_COVER_SPACING &&
           wt_dot(a->facing, b->facing) > 0.8f && wt_dot(wt_sub(a->fire, a->hide), wt_sub(b->fire, b->hide)) >= 0;
}

static void offer(survey *s, wt_cover cover)
{
    for (int cell = 0; cell < 9; cell++)
        for (uint32_t i = *cell_of(s, cover.hide, cell % 3 - 1, cell / 3 - 1); i != WT_NONE; i = s->chain.items[i])
            if (is_alike(&s->cook->tables.covers[s->first + i], &cover))
                return;
    uint32_t *last = cell_of(s, cover.hide, 0, 0);
    *(uint32_t *)WT_APPEND(&s->cook->context, s->chain) = *last;
    *last = s->chain.count - 1;
    wt_append_records(s->cook, WT_TABLE_covers, &cover, 1);
}

/* A step to one side from which a body's width of view opens past the wall. */
static void look_round(survey *s, wits_nav_point hide, wits_vec3 facing, float side, wits_cover_kind kind)
{
    const wits_vec3 along = {side * facing.z, 0, -side * facing.x};
    const float eyes = kind == WITS_COVER_PEEK ? WT_RAISED : 0.9f * WT_DUCKED,
                view = s->reach + wt_max(2, 5 * s->radius);
    for (int steps = 2; steps <= 3; steps++) {
        const wits_vec3 wanted = wt_along(hide.position, along, (float)steps * s->radius + 0.2f);
        const wits_nav_point fire = wits_navmesh_slide(s->cook->navmesh, hide, wanted);
        if (wt_flat_distance(fire.position, wanted) < 0.2f && !is_walled(s, fire.position, eyes, facing, view) &&
            !is_walled(s, wt_along(fire.position, along, -0.75f * s->radius), eyes, facing, view)) {
            offer(s, (wt_cover){hide.position, fire.position, facing, kind});
            return;
        }
    }
}

/* The rim only roughly follows a wall, so the wall's own triangle says which way it faces. */
static bool find_wall(const survey *s, wits_vec3 feet, wits_vec3 out, wits_vec3 *facing)
{
    const wt_tables *tables = &s->cook->tables;
    const wits_vec3 from = raised(s, feet, WT_DUCKED);
    wits_hit hit;
    if (!wits_geometry_cast(s->cook->geometry, from, wt_along(from, out, s->reach), &hit))
        return false;
    const uint32_t *corners = tables->triangle_indices + (size_t)3 * hit.triangle;
    const wits_vec3 a = tables->vertices[corners[0]];
    const wits_vec3 normal =
        wt_unit(wt_cross(wt_sub(tables->vertices[corners[1]], a), wt_sub(tables->vertices[corners[2]], a)));
    *facing = wt_scale(wt_unit(wt_flat(normal)), wt_dot(normal, out) < 0 ? -1.0f : 1.0f);
    return fabsf(normal.y) < 0.75f && wt_dot(*facing, out) > 0.5f;
}

static void look_square(survey *s, wits_nav_point hide, wits_vec3 facing)
{
    const bool is_tall = shelters(s, hide.position, 1, facing);
    if (!is_walled(s, hide.position, WT_RAISED, facing, s->reach + 1))
        offer(s, (wt_cover){hide.position, hide.position, facing, WITS_COVER_CROUCH});
    /* A wall that hides the head may yet have a window at the height of the eyes. */
    const bool stands = is_tall && is_walled(s, hide.position, WT_RAISED, facing, s->reach);
    for (int side = -1; side <= 1; side += 2)
        look_round(s, hide, facing, (float)side, stands ? WITS_COVER_PEEK : WITS_COVER_CROUCH_PEEK);
}

/* Faces halfway from the wall to the side that it peeks round. A blunt corner opens no view square to its wall, and a
 * sharp one hides from a threat on that side only some way back. */
static void look_aslant(survey *s, wits_nav_point hide, wits_vec3 square)
{
    for (int side = -1; side <= 1; side += 2) {
        const wits_vec3 facing = wt_unit(wt_along(square, (wits_vec3){square.z, 0, -square.x}, (float)side));
        if (shelters(s, hide.position, WT_DUCKED, facing) && shelters(s, hide.position, WT_RAISED, facing) &&
            shelters(s, hide.position, 1, facing))
            look_round(s, hide, facing, (float)side, WITS_COVER_PEEK);
    }
}

static void look_out(void *user, wits_nav_point rim, wits_vec3 out)
{
    survey *s = user;
    const wits_nav_point hide = wits_navmesh_slide(s->cook->navmesh, rim, wt_along(rim.position, out, -INSET));
    wits_vec3 facing;
    if (find_wall(s, hide.position, out, &facing) && shelters(s, hide.position, WT_DUCKED, facing))
        s->look(s, hide, facing);
}

static bool is_asked_for(const wt_cook *cook, const wt_kind *kind)
{
    const wt_tables *tables = &cook->tables;
    for (const wt_archetype *a = tables->archetypes; a < tables->archetypes + tables->count.archetypes; a++)
        for (uint32_t i = 0;
             a->gait != WT_NONE && &cook->kinds.items[tables->gaits[a->gait].body] == kind && i < a->queries.count; i++)
            if (tables->queries[a->queries.first + i].generator == WT_AMONG_COVER)
                return true;
    return false;
}

static int compare_covers(const void *a, const void *b)
{
    const float left = ((const wt_cover *)a)->hide.x, right = ((const wt_cover *)b)->hide.x;
    return left != right ? (left > right) - (left < right) : memcmp(a, b, sizeof(wt_cover));
}

void wt_find_covers(wt_cook *cook, const wt_doc *level, const wt_kind *kind)
{
    wt_tables *tables = &cook->tables;
    if (wt_doc_number(wt_doc_get(level, "cover"), is_asked_for(cook, kind)) == 0)
        return;
    survey s = {cook, kind->walker.radius, kind->walker.height, kind->walker.radius + 0.8f,
                .first = tables->count.covers};
    const wits_triangles triangles = {tables->vertices, tables->triangle_indices, tables->count.vertices,
                                      tables->count.triangle_indices / 3};
    cook->geometry =
        wits_geometry_create(&(wits_geometry_def){sizeof(wits_geometry_def), .triangles = triangles}, NULL);
    if (!cook->geometry)
        longjmp(cook->context.out_of_memory, 1);
    s.look = look_square;
    wt_walk_rims(cook->navmesh, STRIDE, SHORTEST, look_out, &s);
    s.reach *= sqrtf(2);
    s.look = look_aslant;
    wt_walk_rims(cook->navmesh, STRIDE, SHORTEST, look_out, &s);
    wits_geometry_destroy(cook->geometry);
    cook->geometry = NULL;
    tables->meshes[tables->count.meshes - 1].covers = (wt_range){s.first, s.chain.count};
    if (s.chain.count > 0)
        qsort(tables->covers + s.first, s.chain.count, sizeof(wt_cover), compare_covers);
}
