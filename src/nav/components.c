/* Floods spread at one pace from all round the change, each within the component that it was in, and merge where they
 * meet. Once only one is still spreading, the others have listed all their ground, and only that is labelled anew. */
#include "nav/components.h"

#include "core/memory.h"
#include "nav/corners.h"

/* The two forests of merged sets. */
enum {
    FLOOD, /* joined, and of one old component */
    WHOLE  /* joined */
};

typedef struct wt_caller {
    uint32_t polygon;
    uint32_t parents[2];
    uint32_t waiting; /* of a flood's root: how many of its polygons have yet to be spread from */
    uint32_t label;   /* of a whole's root */
} wt_caller;

static bool is_queued(const wt_census *c, uint32_t polygon)
{
    return c->places[polygon] < c->count && c->queue[c->places[polygon]].polygon == polygon;
}

static uint32_t root_of(wt_caller *queue, uint32_t at, int forest)
{
    while (queue[at].parents[forest] != at)
        at = queue[at].parents[forest] = queue[queue[at].parents[forest]].parents[forest];
    return at;
}

/* With a `flood` of WT_NONE it starts its own. */
static void enqueue(wt_census *c, uint32_t polygon, uint32_t flood)
{
    const uint32_t root = flood == WT_NONE ? c->count : root_of(c->queue, flood, FLOOD);
    c->places[polygon] = c->count;
    c->queue[c->count++] = (wt_caller){polygon, {root, root}, 0, WT_NONE};
    c->queue[root].waiting++;
}

/* Gives new polygons to the floods that reach them first, from a place in the queue on. */
static void claim_new(wits_navmesh *mesh, wt_census *c, uint32_t first)
{
    for (uint32_t i = first; i < c->count; i++) {
        const wt_nav_polygon *p = &mesh->polygons[c->queue[i].polygon];
        for (uint32_t e = p->first_edge; e < p->first_edge + p->edge_count; e++) {
            const uint32_t across = mesh->edges[e].across;
            if (across != WT_NONE && mesh->polygons[across].component == WT_NONE) {
                mesh->polygons[across].component = p->component;
                enqueue(c, across, i);
            }
        }
    }
}

static void seed(const wits_navmesh *mesh, wt_census *c, uint32_t polygon)
{
    if (polygon != WT_NONE && mesh->polygons[polygon].component != WT_NONE && !is_queued(c, polygon))
        enqueue(c, polygon, WT_NONE);
}

/* Returns how many floods that has ended, or merged into others. */
static uint32_t spread(const wits_navmesh *mesh, wt_census *c, uint32_t at)
{
    wt_caller *queue = c->queue;
    const wt_nav_polygon *p = &mesh->polygons[queue[at].polygon];
    const uint32_t own = root_of(queue, at, FLOOD);
    uint32_t ended = 0;
    for (uint32_t e = p->first_edge; e < p->first_edge + p->edge_count; e++) {
        const uint32_t across = mesh->edges[e].across;
        if (across == WT_NONE)
            continue;
        if (!is_queued(c, across))
            enqueue(c, across, own);
        const uint32_t other = root_of(queue, c->places[across], FLOOD), whole = root_of(queue, own, WHOLE);
        queue[root_of(queue, other, WHOLE)].parents[WHOLE] = whole;
        if (other != own && mesh->polygons[across].component == p->component) {
            queue[other].parents[FLOOD] = own;
            queue[own].waiting += queue[other].waiting;
            ended++;
        }
    }
    return ended + (--queue[own].waiting == 0);
}

static void label(wits_navmesh *mesh, wt_census *c, uint32_t unspread)
{
    wt_caller *queue = c->queue;
    if (unspread < c->count)
        queue[root_of(queue, unspread, WHOLE)].label = mesh->polygons[queue[unspread].polygon].component;
    for (uint32_t i = 0; i < c->count; i++) {
        wt_caller *whole = &queue[root_of(queue, i, WHOLE)];
        whole->label = whole->label == WT_NONE ? mesh->component_count++ : whole->label;
        mesh->polygons[queue[i].polygon].component = whole->label;
    }
}

bool wt_nav_mend_components(wits_navmesh *mesh, wt_census *c, const uint32_t *changed, uint32_t count)
{
    if (!wt_reserve(&mesh->allocator, &c->places, &c->place_room, mesh->polygon_count, sizeof *c->places) ||
        !wt_reserve(&mesh->allocator, &c->queue, &c->queue_room, mesh->polygon_count, sizeof *c->queue))
        return false;
    /* Labels are never used twice, so they are renumbered once they are many. */
    if (mesh->component_count / 4 > mesh->polygon_count) {
        wt_nav_find_components(mesh, c->places);
        return true;
    }
    c->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wt_nav_polygon *p = &mesh->polygons[changed[i]];
        for (uint32_t k = 0; p->cost > 0 && k <= p->edge_count; k++)
            seed(mesh, c, k < p->edge_count ? mesh->edges[p->first_edge + k].across : changed[i]);
    }
    uint32_t floods = c->count, at = 0;
    claim_new(mesh, c, 0);
    for (uint32_t i = 0; i < count; i++) {
        wt_nav_polygon *p = &mesh->polygons[changed[i]];
        if (p->cost == 0 || p->component != WT_NONE)
            continue;
        p->component = mesh->component_count++;
        enqueue(c, changed[i], WT_NONE);
        claim_new(mesh, c, c->count - 1);
        floods++;
    }
    while (floods > 1)
        floods -= spread(mesh, c, at++);
    label(mesh, c, at);
    return true;
}

void wt_census_release(wt_census *census, const wits_allocator *allocator)
{
    wt_release(allocator, census->queue);
    wt_release(allocator, census->places);
}
