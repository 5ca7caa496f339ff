#include "move/ground.h"

#include "core/error.h"
#include "core/memory.h"
#include "move/craft.h"
#include "move/patching.h"
#include "move/shaping.h"
#include "move/tiles.h"
#include "nav/overlay.h"
#include "nav/quilt.h"
#include "nav/search.h"
#include "nav/tilemap.h"
#include "sense/sensing.h"
#include "sense/solid.h"

static void drop_searches(wt_ground *ground)
{
    wits_search_destroy(ground->flood);
    ground->flood = NULL;
    for (int i = 0; i < WT_ROUTE_LANES; i++) {
        wits_search_destroy(ground->workspaces[i].search);
        ground->workspaces[i] = (wt_workspace){0};
    }
}

static void drop_wary(wt_ground *ground)
{
    wits_search_destroy(ground->wary_search);
    wits_overlay_destroy(ground->wary);
    ground->wary_search = NULL;
    ground->wary = NULL;
}

static void clear(wt_ground *ground)
{
    drop_searches(ground);
    drop_wary(ground);
    wits_overlay_destroy(ground->overlay);
    wits_search_destroy(ground->echo);
    wt_quilt_destroy(ground->quilt);
    *ground = (wt_ground){.baked = WT_NONE};
}

bool wt_grounds_init(wt_sim *sim, wits_navmesh *const *meshes)
{
    *sim->grounds = (wt_grounds){meshes, .cuts.size = sizeof(wits_cut), .links.size = sizeof(wits_link)};
    sim->lists[WT_LIST_TILES].size = sizeof(wt_tile_record);
    sim->lists[WT_LIST_TILE_WORDS].size = sizeof(uint32_t);
    sim->lists[WT_LIST_CHANGES].size = sizeof(wt_change);
    sim->lists[WT_LIST_ROUTES].size = sizeof(wt_route);
    sim->lists[WT_LIST_WAYPOINTS].size = sizeof(wt_waypoint);
    wt_place_level_fixtures(sim);
    return wt_tilemap_from_pack(sim) && wt_grounds_rebuild(sim, NULL) == WITS_OK;
}

void wt_grounds_release(wt_sim *sim)
{
    wt_grounds *all = sim->grounds;
    for (uint32_t frame = 0; frame < all->frame_capacity; frame++) {
        for (uint32_t gait = 0; all->frames[frame] && gait < sim->tables.count.gaits; gait++)
            clear(&all->frames[frame][gait]);
        wt_release(&sim->allocator, all->frames[frame]);
    }
    wt_release(&sim->allocator, (void *)all->frames);
    wt_release(&sim->allocator, all->clearing);
    wt_release(&sim->allocator, all->cuts.items);
    wt_release(&sim->allocator, all->links.items);
}

static bool open_frame(wt_sim *sim, uint32_t frame)
{
    wt_grounds *all = sim->grounds;
    if (!wt_reserve(&sim->allocator, (void *)&all->frames, &all->frame_capacity, (size_t)frame + 1,
                    sizeof(wt_ground *)))
        return false;
    if (!all->frames[frame])
        all->frames[frame] = wt_allocate(&sim->allocator, sim->tables.count.gaits, sizeof(wt_ground));
    return all->frames[frame] != NULL;
}

static bool open_frames(wt_sim *sim)
{
    const wt_list *fixtures = &sim->lists[WT_LIST_FIXTURES], *tiles = &sim->lists[WT_LIST_TILES];
    bool ok = open_frame(sim, 0);
    for (uint32_t i = 0; ok && i < fixtures->count; i++) {
        const wits_fixture *f = &((const wt_fixture *)fixtures->items)[i].def;
        ok = f->kind != WITS_FIXTURE_DECK || open_frame(sim, f->frame);
    }
    for (uint32_t i = 0; ok && i < tiles->count; i++)
        ok = open_frame(sim, ((const wt_tile_record *)tiles->items)[i].frame);
    return ok;
}

static uint32_t baked_for(const wt_sim *sim, const wt_gait *gait, uint32_t frame)
{
    const wits_name deck = frame == 0 ? 0 : wt_deck_of(sim, frame);
    for (uint32_t i = 0; (frame == 0 || deck != 0) && i < sim->tables.count.meshes; i++)
        if (sim->tables.meshes[i].deck == deck && sim->tables.meshes[i].body == gait->body)
            return i;
    return WT_NONE;
}

static wits_result update_base(wt_sim *sim, wt_ground *ground, const wt_gait *gait, uint32_t frame, const wt_edit *edit,
                               wits_error *error)
{
    const uint32_t baked = baked_for(sim, gait, frame);
    const bool quilted = wt_needs_quilt(sim, gait, frame);
    if (baked != ground->baked || quilted != (ground->quilt != NULL))
        clear(ground);
    ground->baked = baked;
    const wits_result result = quilted ? wt_patch_ground(sim, ground, gait, frame, edit, error) : WITS_OK;
    if (result != WITS_OK) {
        clear(ground);
        return result;
    }
    ground->base = quilted ? &ground->quilt->mesh : baked == WT_NONE ? NULL : sim->grounds->meshes[baked];
    if (quilted && ground->overlay && ground->quilt->changed.count > 0 &&
        !wt_overlay_follow(ground->overlay, &ground->quilt->changed)) {
        drop_searches(ground);
        wits_overlay_destroy(ground->overlay);
        ground->overlay = NULL;
        ground->mesh = NULL;
    }
    if (quilted && ground->wary && ground->quilt->changed.count > 0)
        drop_wary(ground);
    if (quilted)
        ground->quilt->changed.count = 0;
    return WITS_OK;
}

static bool update_overlay(wt_sim *sim, wt_ground *ground, const wt_gait *gait, uint32_t frame)
{
    wt_list *cuts = &sim->grounds->cuts, *links = &sim->grounds->links;
    ground->mesh = ground->overlay ? ground->mesh : ground->base;
    if (!wt_list_shapes(sim, gait, frame, ground->baked, cuts, links))
        return false;
    if (!ground->overlay && cuts->count + links->count > 0) {
        ground->overlay =
            wits_overlay_create(&(wits_overlay_def){sizeof(wits_overlay_def), ground->base, sim->allocator}, NULL);
        if (!ground->overlay)
            return false;
        ground->mesh = wits_overlay_mesh(ground->overlay);
        drop_searches(ground);
    }
    return !ground->overlay || (wits_overlay_set_cuts(ground->overlay, cuts->items, cuts->count, NULL) == WITS_OK &&
                                wits_overlay_set_links(ground->overlay, links->items, links->count, NULL) == WITS_OK);
}

/* The same, without a look at the fixtures that an edit has left alone. */
static bool splice_overlay(wt_sim *sim, wt_ground *ground, const wt_gait *gait, uint32_t frame, const wt_edit *edit)
{
    wits_overlay *o = ground->overlay;
    if (!edit || !edit->last_fixture || !o || !ground->quilt || wt_overlay_is_littered(o))
        return update_overlay(sim, ground, gait, frame);
    wt_list *cuts = &sim->grounds->cuts, *links = &sim->grounds->links;
    const wt_list *all = &sim->lists[WT_LIST_FIXTURES];
    const wt_range fixtures = wt_span_of_ids(all->items, all->count, all->size, edit->first, edit->last_fixture);
    cuts->count = links->count = 0;
    if (!wt_add_shapes(sim, gait, frame, fixtures, o->cutter_count > 0, cuts, links) ||
        wt_overlay_splice_cuts(o, edit->first, edit->last_fixture, cuts->items, cuts->count) != WITS_OK ||
        wt_overlay_splice_links(o, edit->first, edit->last_fixture, links->items, links->count) != WITS_OK)
        return false;
    /* An area of plain ground that now comes first is no longer listed. */
    return o->cutter_count == 0 || o->cutters[0].cut.cost != 1 || update_overlay(sim, ground, gait, frame);
}

/* A search that was under way is played again over the mesh as it now is. */
static bool update_searches(const wt_sim *sim, wt_ground *ground)
{
    for (wt_workspace *w = ground->workspaces; w < ground->workspaces + WT_ROUTE_LANES; w++) {
        if (!w->search)
            w->search =
                wits_search_create(&(wits_search_def){sizeof(wits_search_def), 0, ground->mesh, sim->allocator}, NULL);
        w->work = 0;
        if (!w->search || !wt_search_fit(w->search))
            return false;
    }
    if (ground->quilt && sim->sensing->hears && !ground->echo)
        ground->echo =
            wits_search_create(&(wits_search_def){sizeof(wits_search_def), 0, ground->base, sim->allocator}, NULL);
    if (ground->quilt && sim->sensing->hears && !(ground->echo && wt_search_fit(ground->echo)))
        return false;
    if (!ground->flood && sim->tables.count.queries > 0)
        ground->flood =
            wits_search_create(&(wits_search_def){sizeof(wits_search_def), 0, ground->mesh, sim->allocator}, NULL);
    return sim->tables.count.queries == 0 || (ground->flood && wt_search_fit_flood(ground->flood));
}

static wits_result update_ground(wt_sim *sim, uint32_t index, uint32_t frame, const wt_edit *edit, wits_error *error)
{
    wt_ground *ground = &sim->grounds->frames[frame][index];
    const wt_gait *gait = &sim->tables.gaits[index];
    wits_result result = update_base(sim, ground, gait, frame, edit, error);
    const bool reshapes = !edit || edit->fixtures || !ground->mesh;
    if (ground->base &&
        !((!reshapes || splice_overlay(sim, ground, gait, frame, edit)) && update_searches(sim, ground)))
        result = wt_fail(error, WITS_ERROR_MEMORY, "out of memory for changing a navmesh");
    if (frame == 0)
        sim->sensing->live[index] = (wt_live_ground){ground->quilt ? ground->base : NULL, ground->echo};
    return result;
}

wits_result wt_grounds_patch(wt_sim *sim, const wt_edit *edit, wits_error *error)
{
    wt_grounds *all = sim->grounds;
    wits_result result = WITS_OK;
    edit = all->stale ? NULL : edit;
    if (sim->tables.count.gaits > 0 && (!edit || edit->frames) && !open_frames(sim))
        result = wt_fail(error, WITS_ERROR_MEMORY, "out of memory for changing a navmesh");
    for (uint32_t frame = 0; frame < all->frame_capacity; frame++)
        for (uint32_t i = 0; result == WITS_OK && all->frames[frame] && i < sim->tables.count.gaits; i++)
            result = update_ground(sim, i, frame, edit, error);
    all->stale = result != WITS_OK;
    return result;
}

wits_result wt_grounds_rebuild(wt_sim *sim, wits_error *error)
{
    return wt_grounds_patch(sim, NULL, error);
}

wits_result wt_grounds_update(wt_sim *sim, wits_error *error)
{
    return wt_grounds_patch(sim, &(wt_edit){.fixtures = true, .frames = true}, error);
}

wt_footing wt_footing_at(const wits_call *call, const wits_pose *pose)
{
    const uint32_t gait = wt_is_craft(call) ? WT_NONE : wt_archetype_of(call)->gait;
    wt_ground *own = wt_ground_at(call->sim, gait, pose->frame);
    if (own || pose->frame == 0)
        return (wt_footing){own, *pose};
    return (wt_footing){wt_ground_at(call->sim, gait, 0), wt_world_pose(call->sim, pose)};
}

wits_vec3 wt_point_in(const wt_sim *sim, wits_place place, uint32_t frame)
{
    if (place.frame == frame)
        return place.point;
    const wits_vec3 point = wt_resolve(sim, place).point;
    return frame == 0 ? point : wt_to_local(&sim->frames[frame], point);
}

wits_vec3 wt_direction_in(const wt_sim *sim, wits_vec3 world_direction, uint32_t frame)
{
    if (frame == 0)
        return world_direction;
    const wt_frame *f = &sim->frames[frame];
    return (wits_vec3){wt_dot(world_direction, f->x), wt_dot(world_direction, f->y), wt_dot(world_direction, f->z)};
}

wits_place wt_reach(wits_call *call, wits_place start, wits_vec3 way)
{
    if (wt_is_craft(call))
        return wt_craft_reach(call, start, way);
    const wt_footing footing = wt_footing_at(call, wt_pose_of(call));
    const uint32_t frame = footing.pose.frame;
    wits_nav_point at = {wt_point_in(call->sim, start, frame)};
    const wits_vec3 end = wt_add(at.position, wt_direction_in(call->sim, way, frame));
    if (!footing.ground)
        return (wits_place){end, frame};
    if (wits_navmesh_locate(footing.ground->mesh, at.position, WITS_SNAP_DISTANCE, &at))
        wits_navmesh_walk(footing.ground->mesh, at, end, &at);
    return (wits_place){at.position, frame};
}
