#include "sense/scenery.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/value.h"
#include "sense/sensing.h"
#include "sense/solid.h"

static const float LARGE = 16; /* metres of reach, and the size of a cell */

const wits_fixture wt_default_fixture = {
    .size = sizeof(wits_fixture), .angle = 360, .strength = 1, .lasts = WITS_FOREVER, .active = 1};

static bool is_size(float size)
{
    return size >= 0 && size <= WT_MAX_COORDINATE;
}

const char *wt_fixture_fault(const wits_fixture *f)
{
    bool has_box = f->half_size.x > 0 || f->half_size.y > 0 || f->half_size.z > 0;
    if (f->kind >= WT_FIXTURE_KINDS)
        return "there is no such kind of fixture";
    if (!wt_in_range(f->position) || !wt_in_range(f->forward) || !wt_in_range(f->end))
        return "a fixture's place must be finite, and within 1e7 of the origin";
    if (!is_size(f->half_size.x) || !is_size(f->half_size.y) || !is_size(f->half_size.z) || !is_size(f->radius) ||
        !is_size(f->strength) || !(f->lasts >= 0))
        return "a fixture's sizes, strength and time must be finite, and not negative";
    if (!(f->angle >= 0 && f->angle <= 360))
        return "an angle goes from 0 to 360 degrees";
    if ((f->kind == WITS_FIXTURE_LIGHT || f->kind == WITS_FIXTURE_NOISE) && f->radius == 0)
        return "a light or a noise needs a radius";
    if ((f->kind == WITS_FIXTURE_OCCLUDER || f->kind == WITS_FIXTURE_ROOM || f->kind == WITS_FIXTURE_PORTAL) &&
        !has_box && f->radius == 0)
        return "an occluder, a room or a portal needs a size";
    if ((f->kind == WITS_FIXTURE_OBSTACLE || f->kind == WITS_FIXTURE_AREA) && !has_box && f->radius == 0)
        return "an obstacle or an area needs a size";
    if (f->kind == WITS_FIXTURE_ENCOUNTER && ((!has_box && f->radius == 0) || f->way == 0))
        return "an encounter needs a size and a faction";
    if (f->kind == WITS_FIXTURE_ZONE && ((!has_box && f->radius == 0) || f->way == 0))
        return "a zone needs a size and a kind";
    if (f->kind == WITS_FIXTURE_OBJECT && f->way == 0)
        return "an object needs a kind";
    if (f->frame >= WITS_MAX_FRAMES || (f->kind == WITS_FIXTURE_DECK && (f->frame == 0 || f->mesh == 0 || f->owner)))
        return "a frame's number is below 4096, and a deck needs a frame from 1 up, a mesh and no owner";
    if (f->kind == WITS_FIXTURE_MIRROR && (f->half_size.x == 0 || f->half_size.y == 0))
        return "a mirror needs a width and a height";
    return f->kind == WITS_FIXTURE_NOISE && f->strength > 1 ? "a noise's strength goes from 0 to 1" : NULL;
}

wits_fixture wt_fixture_of_level(const wt_level_fixture *s)
{
    return (wits_fixture){.size = sizeof(wits_fixture),
                          .kind = s->kind,
                          .position = s->position,
                          .forward = s->forward,
                          .half_size = s->half_size,
                          .radius = s->radius,
                          .angle = s->angle,
                          .strength = s->strength,
                          .lasts = WITS_FOREVER,
                          .active = s->active != 0,
                          .name = s->name,
                          .material = s->material,
                          .mesh = s->mesh,
                          .rooms = {s->rooms[0], s->rooms[1]},
                          .frame = s->frame,
                          .end = s->end,
                          .way = s->way,
                          .blocks = s->blocks != 0,
                          .one_way = s->one_way != 0};
}

wt_fixture *wt_find_fixture(const wt_sim *sim, wits_handle handle)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    uint32_t at = wt_list_search(list, handle);
    return at < list->count && ((wt_fixture *)wt_list_at(list, at))->handle == handle ? wt_list_at(list, at) : NULL;
}

bool wt_scenery_init(wt_sim *sim)
{
    wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    sim->sensing->scenery.placed.size = sizeof(wt_placed);
    for (uint32_t i = 0; i < sim->tables.count.fixtures; i++) {
        const wt_level_fixture *source = &sim->tables.fixtures[i];
        uint32_t handle = source->name ? source->name : i + 1;
        while (handle == 0 || wt_find_fixture(sim, handle))
            handle++;
        wt_fixture *fixture = wt_list_insert(sim, list, wt_list_search(list, handle));
        if (!fixture)
            return false;
        *fixture = (wt_fixture){handle, WT_NEVER, .def = wt_fixture_of_level(source)};
    }
    return true;
}

void wt_scenery_release(wt_sim *sim)
{
    wt_scenery *scenery = &sim->sensing->scenery;
    wt_release(&sim->allocator, scenery->placed.items);
    for (int i = 0; i < WT_SENSORY_KINDS; i++)
        wt_neighbours_release(&scenery->shelves[i].grid, &sim->allocator);
}

bool wt_fixtures_sound(const wt_sim *sim)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    const wt_fixture *fixtures = list->items;
    for (uint32_t i = 0; i < list->count; i++)
        if (wt_fixture_fault(&fixtures[i].def) || fixtures[i].handle <= (i > 0 ? fixtures[i - 1].handle : 0))
            return false;
    return true;
}

bool wt_fixture_lasts(const wt_sim *sim, const wt_fixture *fixture)
{
    return sim->clock.now < fixture->until && (fixture->def.owner == 0 || wt_alive(sim, fixture->def.owner));
}

static bool goes_on(wt_sim *sim, void *record)
{
    return wt_fixture_lasts(sim, record);
}

void wt_fixtures_expire(wt_sim *sim)
{
    wt_list_filter(sim, &sim->lists[WT_LIST_FIXTURES], goes_on);
}

bool wt_fixture_basis(const wt_sim *sim, const wits_fixture *fixture, wits_basis *basis)
{
    wits_call owner;
    if (fixture->owner ? !wt_call_peek(&owner, sim, fixture->owner) : !wt_frame_exists(sim, fixture->frame))
        return false;
    wits_basis parent = wt_body_basis(sim, fixture->owner ? wt_pose_of(&owner) : &(wits_pose){.frame = fixture->frame});
    bool turned = wt_dot(fixture->forward, fixture->forward) > 0;
    *basis = turned ? wits_basis_of(parent.origin, wt_turn_to_world(&parent, fixture->forward), parent.y) : parent;
    basis->origin = wt_to_world(&parent, fixture->position);
    return true;
}

static void shelve(wt_sim *sim, uint32_t kind, wt_placed placed)
{
    wt_scenery *scenery = &sim->sensing->scenery;
    wt_shelf *shelf = &scenery->shelves[kind];
    uint32_t index = scenery->placed.count++;
    placed.reach = placed.radius > 0 ? placed.radius : wt_length(placed.half_size);
    placed.reach = placed.reach > 0 ? placed.reach : WT_FAR;
    if (placed.reach > LARGE) {
        placed.next_large = shelf->first_large;
        shelf->first_large = index;
    } else {
        shelf->reach = wt_max(shelf->reach, placed.reach);
        wt_neighbours_add(&shelf->grid, placed.basis.origin, index);
    }
    shelf->count++;
    *(wt_placed *)wt_list_at(&scenery->placed, index) = placed;
}

bool wt_placed_of(const wt_sim *sim, const wits_fixture *f, wt_placed *placed)
{
    *placed = (wt_placed){f,
                          f->owner,
                          .half_size = f->half_size,
                          .radius = f->radius,
                          .strength = f->strength,
                          .angle = f->angle,
                          .material = WT_FIND(&sim->tables, materials, f->material),
                          .detail = WT_FIND(&sim->tables, details, f->mesh),
                          .name = f->name ? f->name : f->material};
    return wt_fixture_basis(sim, f, &placed->basis);
}

static void place_fixture(wt_sim *sim, const wits_fixture *f)
{
    wt_placed placed;
    if ((!f->active && f->kind != WITS_FIXTURE_PORTAL) || !wt_placed_of(sim, f, &placed))
        return;
    shelve(sim, f->kind, placed);
    if (f->active && f->kind == WITS_FIXTURE_PORTAL)
        shelve(sim, WITS_FIXTURE_OCCLUDER, placed);
}

static void place_body(wt_sim *sim, uint32_t index)
{
    wits_call call;
    wt_call_open(&call, sim, index, NULL);
    const wt_archetype *a = wt_archetype_of(&call);
    float half_height = a->height * wt_appearance_of(&call).stretch / 2;
    wt_placed placed = {NULL,
                        wits_call_entity(&call),
                        wt_body_basis(sim, wt_pose_of(&call)),
                        {a->radius, half_height, a->radius},
                        .lift = half_height,
                        .material = WT_FIND(&sim->tables, materials, a->material),
                        .detail = WT_FIND(&sim->tables, details, a->mesh),
                        .name = a->shown_name};
    placed.basis.origin = wt_to_world(&placed.basis, (wits_vec3){0, half_height, 0});
    shelve(sim, WITS_FIXTURE_OCCLUDER, placed);
}

static bool blocks_sight(const wt_sim *sim, uint32_t archetype)
{
    return archetype != WT_NONE && (sim->tables.archetypes[archetype].flags & WT_BLOCKS_SIGHT);
}

bool wt_scenery_place(wt_sim *sim)
{
    wt_scenery *scenery = &sim->sensing->scenery;
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    const wt_fixture *fixtures = list->items;
    uint32_t counts[WT_FIXTURE_KINDS] = {0};
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++)
        bodies += blocks_sight(sim, i) ? sim->pools[i].count : 0;
    for (uint32_t i = 0; i < list->count; i++)
        counts[fixtures[i].def.kind]++;
    counts[WITS_FIXTURE_OCCLUDER] += counts[WITS_FIXTURE_PORTAL] + bodies;
    scenery->placed.count = 0;
    if (!wt_list_reserve(sim, &scenery->placed, (size_t)list->count + counts[WITS_FIXTURE_PORTAL] + bodies))
        return false;
    for (int kind = 0; kind < WT_SENSORY_KINDS; kind++) {
        wt_shelf *shelf = &scenery->shelves[kind];
        *shelf = (wt_shelf){shelf->grid, .first_large = WT_NONE};
        shelf->grid.count = 0;
        if (counts[kind] > 0 && !wt_neighbours_reset(&shelf->grid, &sim->allocator, counts[kind]))
            return false;
    }
    for (uint32_t i = 0; i < list->count; i++)
        if (fixtures[i].def.kind < WT_SENSORY_KINDS)
            place_fixture(sim, &fixtures[i].def);
    /* By slot, so that ties fall the same way after a load. */
    for (uint32_t i = wt_next_body(sim, 0); bodies > 0 && i != WT_NONE; i = wt_next_body(sim, i + 1))
        if (blocks_sight(sim, sim->slots[i].archetype))
            place_body(sim, i);
    for (int kind = 0; kind < WT_SENSORY_KINDS; kind++)
        wt_neighbours_build(&scenery->shelves[kind].grid, LARGE);
    return true;
}

typedef struct relay {
    const wt_placed *placed;
    wt_placed_fn *visit;
    void *context;
} relay;

static void pass_on(void *context, const wt_neighbour *neighbour)
{
    const relay *r = context;
    r->visit(r->context, &r->placed[neighbour->id]);
}

void wt_scenery_visit(const wt_sim *sim, wits_fixture_kind kind, wits_vec3 point, float radius, wt_placed_fn *visit,
                      void *context)
{
    const wt_shelf *shelf = &sim->sensing->scenery.shelves[kind];
    const wt_placed *placed = sim->sensing->scenery.placed.items;
    for (uint32_t i = shelf->first_large; i != WT_NONE; i = placed[i].next_large)
        visit(context, &placed[i]);
    wt_neighbours_visit(&shelf->grid, point, radius + shelf->reach + 0.01f, pass_on, &(relay){placed, visit, context});
}

typedef struct nesting {
    wits_vec3 point;
    const wt_placed *best;
} nesting;

static void nest(void *context, const wt_placed *placed)
{
    nesting *n = context;
    float enters, leaves;
    if ((placed->reach >= WT_FAR || wt_passes_through(placed, n->point, n->point, &enters, &leaves)) &&
        (!n->best || placed->reach < n->best->reach || (placed->reach == n->best->reach && placed > n->best)))
        n->best = placed;
}

const wt_placed *wt_innermost(const wt_sim *sim, wits_fixture_kind kind, wits_vec3 point)
{
    nesting n = {point, NULL};
    wt_scenery_visit(sim, kind, point, 0, nest, &n);
    return n.best;
}

static bool cross_sphere(float radius, wits_vec3 start, wits_vec3 way, float *enters, float *leaves)
{
    float squared = wt_dot(way, way);
    float middle = squared > 1e-12f ? -wt_dot(start, way) / squared : 0;
    wits_vec3 nearest = wt_add(start, wt_scale(way, middle));
    float spare = radius * radius - wt_dot(nearest, nearest);
    float half = spare > 0 && squared > 1e-12f ? sqrtf(spare / squared) : 1;
    *enters = wt_max(middle - half, 0);
    *leaves = wt_min(middle + half, 1);
    return spare > 0 && *enters <= *leaves;
}

bool wt_passes_through(const wt_placed *placed, wits_vec3 from, wits_vec3 to, float *enters, float *leaves)
{
    wits_vec3 start = wt_to_local(&placed->basis, from);
    wits_vec3 way = wt_sub(wt_to_local(&placed->basis, to), start);
    if (placed->radius > 0)
        return cross_sphere(placed->radius, start, way, enters, leaves);
    const float axes[3][3] = {{start.x, way.x, placed->half_size.x},
                              {start.y, way.y, placed->half_size.y},
                              {start.z, way.z, placed->half_size.z}};
    *enters = 0;
    *leaves = 1;
    for (int i = 0; i < 3; i++) {
        float at = axes[i][0], speed = axes[i][1], half = axes[i][2];
        if (fabsf(speed) < 1e-9f) {
            if (fabsf(at) > half)
                return false;
            continue;
        }
        float a = (-half - at) / speed, b = (half - at) / speed;
        *enters = wt_max(*enters, wt_min(a, b));
        *leaves = wt_min(*leaves, wt_max(a, b));
    }
    return *enters <= *leaves;
}

bool wt_fixture_holds(const wt_sim *sim, const wt_fixture *fixture, wits_vec3 position)
{
    const float lift = 0.25f; /* keeps feet clear of a box that stands on the ground */
    wt_placed placed = {.half_size = fixture->def.half_size, .radius = fixture->def.radius};
    float enters, leaves;
    position.y += lift;
    return wt_fixture_basis(sim, &fixture->def, &placed.basis) &&
           wt_passes_through(&placed, position, position, &enters, &leaves);
}

const wt_fixture *wt_zone_at(const wt_sim *sim, wits_vec3 position)
{
    const wt_list *fixtures = &sim->lists[WT_LIST_FIXTURES];
    const wt_fixture *smallest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < fixtures->count; i++) {
        const wt_fixture *f = wt_list_at(fixtures, i);
        const float size = wt_max(f->def.radius, wt_length(f->def.half_size));
        if (f->def.kind == WITS_FIXTURE_ZONE && f->def.active && size < least && wt_fixture_holds(sim, f, position)) {
            smallest = f;
            least = size;
        }
    }
    return smallest;
}
