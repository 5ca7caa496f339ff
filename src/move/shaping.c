#include "move/shaping.h"

#include "core/maths.h"
#include "core/value.h"
#include "move/ground.h"
#include "move/tiles.h"
#include "nav/mesh.h"
#include "sense/body.h"
#include "sense/solid.h"

/* One that is carried cuts the ground again once it has moved so many metres. */
static const float DRIFT = 0.2f;
static const float AREA_SLACK = 0.5f; /* metres above and below an area, so that a flat one is enough */
static const float DOORSTEP = 0.15f;  /* between a door's cut and the ends of its link */
static const float GENERATED_COST = 2;

bool wt_closes_ground(const wits_fixture *f)
{
    return f->kind == WITS_FIXTURE_OBSTACLE ||
           (f->blocks && (f->kind == WITS_FIXTURE_OCCLUDER || f->kind == WITS_FIXTURE_PORTAL));
}

bool wt_shapes_ground(const wits_fixture *f)
{
    return wt_closes_ground(f) || f->kind == WITS_FIXTURE_AREA || f->kind == WITS_FIXTURE_LINK ||
           f->kind == WITS_FIXTURE_DECK;
}

wits_name wt_deck_of(const wt_sim *sim, uint32_t frame)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    for (uint32_t i = 0; i < list->count; i++) {
        const wits_fixture *f = &((const wt_fixture *)list->items)[i].def;
        if (f->kind == WITS_FIXTURE_DECK && f->active && f->frame == frame)
            return f->mesh;
    }
    return 0;
}

static wt_placement placement_of(const wt_sim *sim, const wits_fixture *f)
{
    wits_call owner;
    wits_pose parent =
        f->owner && wt_call_peek(&owner, sim, f->owner) ? *wt_pose_of(&owner) : (wits_pose){.frame = f->frame};
    const bool aboard =
        parent.frame != 0 && (wt_deck_of(sim, parent.frame) || wt_has_tiles(sim, WT_NONE, parent.frame));
    const uint32_t frame = aboard ? parent.frame : 0;
    parent.frame = aboard ? 0 : parent.frame;
    const wits_basis basis = wt_body_basis(sim, &parent);
    const wits_vec3 forward = wt_unit(wt_flat(wt_turn_to_world(&basis, f->forward)));
    return (wt_placement){frame, wt_to_world(&basis, f->position),
                          wt_dot(forward, forward) > 0 ? forward : wt_unit(wt_flat(basis.z)),
                          wt_to_world(&basis, f->end)};
}

void wt_place_fixture(const wt_sim *sim, wt_fixture *fixture)
{
    if (wt_shapes_ground(&fixture->def))
        fixture->placement = placement_of(sim, &fixture->def);
}

void wt_place_level_fixtures(wt_sim *sim)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    for (uint32_t i = 0; i < list->count; i++)
        wt_place_fixture(sim, wt_list_at(list, i));
}

static float reach_of(const wits_fixture *f)
{
    return f->radius > 0 ? f->radius : wt_length(wt_flat(f->half_size));
}

void wt_note_fixture(wt_sim *sim, const wt_fixture *fixture, bool comes)
{
    const wits_fixture *f = &fixture->def;
    const wt_placement *at = &fixture->placement;
    if (!wt_shapes_ground(f) || !f->active || sim->tables.count.gaits == 0)
        return;
    const float reach = f->kind == WITS_FIXTURE_DECK ? WT_MAX_COORDINATE : reach_of(f);
    const wits_vec3 size = {reach, wt_max(reach, f->half_size.y), reach};
    const wits_vec3 a = at->position, b = f->kind == WITS_FIXTURE_LINK ? at->end : a;
    wt_list *changes = &sim->lists[WT_LIST_CHANGES];
    *(wt_change *)wt_list_at(changes, changes->count++) =
        (wt_change){wt_sub((wits_vec3){wt_min(a.x, b.x), wt_min(a.y, b.y), wt_min(a.z, b.z)}, size),
                    wt_add((wits_vec3){wt_max(a.x, b.x), wt_max(a.y, b.y), wt_max(a.z, b.z)}, size), at->frame,
                    comes && wt_closes_ground(f)};
}

static bool has_drifted(const wt_fixture *fixture, const wt_placement *now)
{
    const wt_placement *was = &fixture->placement;
    const float swing = fixture->def.radius > 0 ? 0 : wt_distance(was->forward, now->forward) * reach_of(&fixture->def);
    return was->frame != now->frame || wt_distance(was->position, now->position) + swing > DRIFT ||
           (fixture->def.kind == WITS_FIXTURE_LINK && wt_distance(was->end, now->end) > DRIFT);
}

bool wt_shaping_begin(wt_sim *sim)
{
    const wt_list *list = &sim->lists[WT_LIST_FIXTURES];
    bool changed = sim->grounds->stale;
    for (uint32_t i = 0; i < list->count; i++) {
        wt_fixture *fixture = wt_list_at(list, i);
        wits_fixture *f = &fixture->def;
        const bool ends = !wt_fixture_lasts(sim, fixture);
        if (!wt_shapes_ground(f) || !(ends || ((f->owner || f->frame) && f->kind != WITS_FIXTURE_DECK)))
            continue;
        const wt_placement now = placement_of(sim, f);
        if (!ends && !has_drifted(fixture, &now))
            continue;
        if (!wt_list_reserve(sim, &sim->lists[WT_LIST_CHANGES], 2)) {
            sim->grounds->stale = changed;
            return false;
        }
        wt_note_fixture(sim, fixture, false);
        fixture->placement = now;
        f->active = f->active && !ends;
        f->way = ends ? 0 : f->way;
        wt_note_fixture(sim, fixture, true);
        changed = true;
    }
    return !changed || wt_grounds_update(sim, NULL) == WITS_OK;
}

/* What a metre of some kind of way costs a gait; 0 if it never takes it. */
static float cost_for(const wt_tables *tables, const wt_gait *gait, wits_name way, float otherwise, float least)
{
    const wt_setting *costs = tables->settings + gait->costs.first;
    const uint32_t index = wt_find(costs, gait->costs.count, sizeof *costs, way);
    const float cost = index == WT_NONE ? otherwise : wt_word_number(costs[index].value[0]);
    return cost > 0 ? wt_clamp(cost, least, 1000) : 0;
}

static bool add_link(const wt_sim *sim, wt_list *links, wits_link link)
{
    wits_link *added = link.cost > 0 && wt_in_range(link.from) && wt_in_range(link.to)
                           ? wt_list_insert(sim, links, links->count)
                           : &link;
    if (added)
        *added = link;
    return added != NULL;
}

static bool add_links(const wt_sim *sim, const wt_gait *gait, const wt_fixture *fixture, wt_list *links)
{
    const wits_fixture *f = &fixture->def;
    const wt_placement *at = &fixture->placement;
    const bool is_door = f->kind == WITS_FIXTURE_PORTAL;
    wits_link link = {fixture->handle, at->position, at->end,
                      cost_for(&sim->tables, gait, f->way, is_door ? GENERATED_COST : f->strength, 1), f->way};
    if (is_door) {
        const bool thin_in_x = f->half_size.x < f->half_size.z;
        const wits_vec3 sill = {at->position.x, at->position.y - f->half_size.y, at->position.z};
        const wits_vec3 through = wt_scale(thin_in_x ? (wits_vec3){at->forward.z, 0, -at->forward.x} : at->forward,
                                           wt_min(f->half_size.x, f->half_size.z) + gait->radius + DOORSTEP);
        link.from = wt_sub(sill, through);
        link.to = wt_add(sill, through);
    }
    return add_link(sim, links, link) &&
           (f->one_way || add_link(sim, links, (wits_link){link.id, link.to, link.from, link.cost, link.kind}));
}

static bool add_cut(const wt_sim *sim, const wt_gait *gait, const wt_fixture *fixture, bool follows_cuts, wt_list *cuts)
{
    const wits_fixture *f = &fixture->def;
    const wt_placement *at = &fixture->placement;
    const bool is_area = f->kind == WITS_FIXTURE_AREA;
    const wits_vec3 half = f->radius > 0 ? (wits_vec3){0, wt_max(f->radius, f->half_size.y), 0} : f->half_size;
    wits_cut cut = wits_cut_box(at->position, half, at->forward, f->radius + (is_area ? 0 : gait->radius));
    cut.id = fixture->handle;
    cut.cost = is_area ? cost_for(&sim->tables, gait, f->way, f->strength, 0.01f) : 0;
    cut.bottom -= is_area ? AREA_SLACK : gait->height;
    cut.top += is_area ? AREA_SLACK : -gait->step - 0.01f;
    /* Ground that is as cheap as any other matters only where it lies over an earlier area. */
    if ((cut.cost == 1 && cuts->count == 0 && !follows_cuts) || !wt_cut_is_sound(&cut))
        return true;
    wits_cut *added = wt_list_insert(sim, cuts, cuts->count);
    if (added)
        *added = cut;
    return added != NULL;
}

bool wt_add_shapes(const wt_sim *sim, const wt_gait *gait, uint32_t frame, wt_range fixtures, bool follows_cuts,
                   wt_list *cuts, wt_list *links)
{
    bool ok = true;
    for (uint32_t i = fixtures.first; ok && i < fixtures.first + fixtures.count; i++) {
        const wt_fixture *fixture = wt_list_at(&sim->lists[WT_LIST_FIXTURES], i);
        const wits_fixture *f = &fixture->def;
        if (fixture->placement.frame != frame)
            continue;
        if (f->active && (wt_closes_ground(f) || f->kind == WITS_FIXTURE_AREA))
            ok = add_cut(sim, gait, fixture, follows_cuts, cuts);
        /* An open door keeps its link, which then saves nothing, so that swinging it changes no links. */
        if (f->kind == WITS_FIXTURE_LINK ? f->active : f->kind == WITS_FIXTURE_PORTAL && f->blocks && f->way)
            ok = ok && add_links(sim, gait, fixture, links);
    }
    return ok;
}

bool wt_list_shapes(const wt_sim *sim, const wt_gait *gait, uint32_t frame, uint32_t baked, wt_list *cuts,
                    wt_list *links)
{
    const wt_tables *tables = &sim->tables;
    const wt_range leaps = baked == WT_NONE ? (wt_range){0, 0} : tables->meshes[baked].leaps;
    bool ok = true;
    cuts->count = links->count = 0;
    for (uint32_t i = 0; ok && i < leaps.count; i++) {
        const wt_leap *leap = &tables->leaps[leaps.first + i];
        const float rise = leap->to.y - leap->from.y;
        if (leap->gap <= gait->jump && -rise <= wt_max(gait->drop, gait->step) &&
            rise <= wt_max(gait->climb, gait->step))
            ok = add_link(
                sim, links,
                (wits_link){0, leap->from, leap->to, cost_for(tables, gait, leap->way, GENERATED_COST, 1), leap->way});
    }
    return ok && wt_add_shapes(sim, gait, frame, (wt_range){0, sim->lists[WT_LIST_FIXTURES].count}, false, cuts, links);
}
