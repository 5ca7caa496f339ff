/* Finds links: from spots along the rim of a navmesh, it looks straight out for ground that a body can get to through
 * the air, and keeps those that save a long walk. */
#include "compile/ground.h"
#include "compile/rims.h"
#include "nav/mesh.h"

static const float SPACING = 2;     /* metres between spots along the rim */
static const float DETOUR = 2.5f;   /* a link is kept if walking is this many times as far */
static const float LANDING = 0.25f; /* metres past the far rim */

typedef struct survey {
    wt_cook *cook;
    wt_gait most; /* of all the gaits of this body */
    wits_search *search;
    uint32_t first;
} survey;

static bool is_blocked(const survey *s, wits_vec3 a, wits_vec3 b)
{
    return wits_geometry_blocks(s->cook->geometry, a, b);
}

/* The body goes up, across at the height of the higher end, and down. */
static bool is_clear(const survey *s, wits_vec3 from, wits_vec3 to)
{
    const wits_vec3 way = wt_unit(wt_flat(wt_sub(to, from))), beside = {way.z, 0, -way.x};
    const float top = wt_max(from.y, to.y),
                heights[] = {s->most.step + 0.05f, s->most.height / 2, s->most.height - 0.05f};
    for (int side = -1; side <= 1; side++) {
        const wits_vec3 a = wt_along(from, beside, 0.7f * s->most.radius * (float)side);
        const wits_vec3 b = wt_along(to, beside, 0.7f * s->most.radius * (float)side);
        for (int i = 0; i < 3; i++) {
            const wits_vec3 over_a = {a.x, top + heights[i], a.z}, over_b = {b.x, over_a.y, b.z};
            if (is_blocked(s, over_a, over_b) || is_blocked(s, (wits_vec3){a.x, a.y + heights[0], a.z}, over_a) ||
                is_blocked(s, (wits_vec3){b.x, b.y + heights[0], b.z}, over_b))
                return false;
        }
    }
    return true;
}

static bool is_worthwhile(const survey *s, wits_vec3 from, wits_vec3 to)
{
    uint32_t budget = 2000;
    const wt_tables *tables = &s->cook->tables;
    for (uint32_t i = tables->count.leaps; i-- > s->first && i + 256 > tables->count.leaps;)
        if (wt_distance(tables->leaps[i].from, from) < SPACING * 0.6f &&
            wt_distance(tables->leaps[i].to, to) < SPACING * 0.6f)
            return false;
    wits_search_begin(s->search, from, to);
    return wits_search_advance(s->search, &budget) != WITS_PATH_FOUND ||
           wits_search_cost(s->search) > DETOUR * wt_distance(from, to);
}

static void offer(const survey *s, wits_vec3 from, wits_vec3 to, float gap)
{
    const float rise = to.y - from.y, step = s->most.step;
    if (gap > s->most.jump || -rise > wt_max(s->most.drop, step) || rise > wt_max(s->most.climb, step) ||
        !is_worthwhile(s, from, to))
        return;
    const char *way = gap > 0 ? "jump" : rise < 0 ? "drop" : "climb";
    wt_append_records(s->cook, WT_TABLE_leaps,
                      &(wt_leap){from, to, wt_intern_name(s->cook, way, s->cook->root->at), gap}, 1);
}

/* The highest ground under a point, no higher than `top` and no lower than `bottom`. */
static bool ground_under(const wits_navmesh *mesh, wits_vec3 point, float top, float bottom, wits_vec3 *found)
{
    const wt_box plumb = {{point.x, bottom, point.z}, {point.x, top, point.z}};
    uint32_t cursor = 0, polygon;
    bool any = false;
    while ((polygon = wt_box_tree_next(&mesh->tree, &plumb, &cursor)) != WT_NONE) {
        const wits_vec3 at = wt_nav_ground(mesh, polygon, wt_xz_of(point)).position;
        if (wt_nav_piece_at(mesh, polygon, wt_xz_of(point)) != WT_NONE && at.y <= top && at.y >= bottom &&
            (!any || at.y > found->y)) {
            *found = at;
            any = true;
        }
    }
    return any;
}

/* Each climb is found as the way back from a drop. Farther out, only higher ground than the last is of use. */
static void look_out(void *user, wits_nav_point rim, wits_vec3 out)
{
    const survey *s = user;
    const wits_vec3 from = rim.position;
    const wt_gait *most = &s->most;
    const float rims = 2 * most->radius, ledge = rims + 2 * LANDING + most->radius / 2;
    const int steps = (int)((most->jump + ledge - rims) / LANDING) + 1;
    float bottom = from.y - wt_max(wt_max(most->drop, most->climb), most->step);
    for (int i = 0; i <= steps; i++) {
        const float reach = rims + (float)i * LANDING;
        wits_vec3 to;
        if (!ground_under(s->cook->navmesh, wt_along(from, out, reach), from.y + most->step, bottom, &to) ||
            !is_clear(s, from, to))
            continue;
        const bool is_ledge = from.y - to.y > most->step && reach <= ledge;
        const float gap = is_ledge ? 0 : wt_max(reach - rims - LANDING, 0.01f);
        offer(s, from, to, gap);
        offer(s, to, from, gap);
        bottom = to.y + most->step + 0.01f;
    }
}

wt_range wt_find_leaps(wt_cook *cook, uint32_t body, wits_triangles triangles)
{
    survey s = {cook, .first = cook->tables.count.leaps};
    for (uint32_t i = 0; i < cook->tables.count.gaits; i++) {
        const wt_gait *g = &cook->tables.gaits[i];
        if (g->body == body)
            s.most = (wt_gait){body,
                               g->radius,
                               g->height,
                               g->step,
                               wt_max(g->jump, s.most.jump),
                               wt_max(g->drop, s.most.drop),
                               wt_max(g->climb, s.most.climb)};
    }
    if (s.most.jump + s.most.drop + s.most.climb > 0) {
        cook->geometry =
            wits_geometry_create(&(wits_geometry_def){sizeof(wits_geometry_def), .triangles = triangles}, NULL);
        cook->search = s.search =
            wits_search_create(&(wits_search_def){sizeof(wits_search_def), 0, cook->navmesh}, NULL);
        if (!cook->geometry || !s.search)
            longjmp(cook->context.out_of_memory, 1);
        wt_walk_rims(cook->navmesh, SPACING, LANDING, look_out, &s);
        wits_search_destroy(cook->search);
        wits_geometry_destroy(cook->geometry);
        cook->search = NULL;
        cook->geometry = NULL;
    }
    return (wt_range){s.first, cook->tables.count.leaps - s.first};
}
