/* Opening a pack. Once this has passed it, nothing in it can make the runtime read or write out of bounds. */
#include "world/pack.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/sort.h"
#include "facts/expression.h"
#include "facts/keys.h"
#include "group/society.h"
#include "mind/brain.h"
#include "mind/watch.h"
#include "move/mover.h"
#include "move/tiles.h"
#include "nav/tilemap.h"
#include "sense/sensing.h"
#include "tactics/recon.h"
#include "tactics/station.h"
#include "world/vocabulary.h"

/* Smaller meshes are searched as quickly without an index. */
enum {
    INDEXED_POLYGONS = 256
};

void wits_pack_defaults(wits_pack_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_pack_def){0}, sizeof *def);
}

static bool actions_differ(const wt_tables *tables, const wits_allocator *allocator, bool *out_of_memory)
{
    uint64_t *names = wt_allocate(allocator, tables->count.actions, sizeof *names);
    *out_of_memory = !names;
    if (!names)
        return false;
    for (uint32_t i = 0; i < tables->count.actions; i++)
        names[i] = tables->actions[i].name;
    wt_sort_keys(names, tables->count.actions);
    bool differ = true;
    for (uint32_t i = 1; i < tables->count.actions; i++)
        differ &= names[i] != names[i - 1];
    wt_release(allocator, names);
    return differ;
}

static bool prepare_vocabulary(wt_tables *tables)
{
    for (uint32_t i = 0; i < tables->count.actions; i++) {
        wt_action *action = &tables->actions[i];
        const wt_action_kind *kind = action->built_in ? wt_find_built_in_action(action->name) : NULL;
        if (action->built_in != (kind != NULL))
            return false;
        action->claims = kind ? kind->claims : WT_GAME_ACTION_CLAIMS;
        action->state_words = kind ? kind->state_size / 4 : action->state_words;
    }
    for (const wt_fact *fact = tables->facts; fact < tables->facts + tables->count.facts; fact++) {
        const wt_fact_kind *kind = wt_find_built_in_fact(
            fact->name, fact->argument_type == WITS_TYPE_NAME ? WITS_TYPE_NONE : fact->argument_type);
        if (fact->built_in > 1 ||
            (fact->built_in && (!kind || kind->type != fact->type || wt_argument_type(kind) != fact->argument_type)))
            return false;
    }
    return true;
}

static bool has_parts_for_actions(const wt_tables *tables, wt_archetype *archetype)
{
    for (uint32_t i = 0; i < archetype->nodes.count; i++) {
        const wt_node *node = &tables->nodes[archetype->nodes.first + i];
        if (node->kind != WT_NODE_action || node->link >= tables->count.actions ||
            !tables->actions[node->link].built_in)
            continue;
        uint32_t traits = wt_find_built_in_action(tables->actions[node->link].name)->traits;
        archetype->flags |= traits & WT_USES_STATION ? WT_HAS_STATION : 0;
        if (((traits & WT_NEEDS_BODY) && !(archetype->flags & WT_HAS_BODY)) ||
            ((traits & WT_NEEDS_LEGS) && !(archetype->flags & WT_MOVES)))
            return false;
    }
    return true;
}

static bool prepare_archetypes(wt_tables *tables)
{
    uint32_t nodes_taken = 0;
    for (wt_archetype *a = tables->archetypes; a < tables->archetypes + tables->count.archetypes; a++) {
        /* Each has nodes of its own, because their offsets are worked out for it. */
        if (a->nodes.count > 0 && a->nodes.first < nodes_taken)
            return false;
        nodes_taken = a->nodes.count > 0 ? a->nodes.first + a->nodes.count : nodes_taken;
        if (!wt_keys_fit(tables, a) || !wt_brain_prepare(tables, a) || !wt_senses_fit(tables, a) ||
            !wt_mover_fits(tables, a) || !wt_tactics_fit(tables, a) || !has_parts_for_actions(tables, a))
            return false;
    }
    return true;
}

static uint64_t sum_of(const uint32_t *numbers, wt_range range)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < range.count; i++)
        sum += numbers[range.first + i];
    return sum;
}

static bool meshes_add_up(const wt_tables *tables)
{
    for (const wt_mesh *m = tables->meshes; m < tables->meshes + tables->count.meshes; m++)
        if (sum_of(tables->nav_indices, m->corner_counts) != m->corners.count ||
            sum_of(tables->nav_indices, m->detail_counts) * 3 != m->detail.count ||
            (m->detail_counts.count != 0 && m->detail_counts.count != m->corner_counts.count))
            return false;
    return true;
}

static bool fixtures_make_sense(const wt_tables *tables)
{
    for (uint32_t i = 0; i < tables->count.fixtures; i++)
        if (wt_fixture_fault((wits_fixture[]){wt_fixture_of_level(&tables->fixtures[i])}))
            return false;
    return true;
}

static bool build_level(wits_pack *pack, uint32_t simd, wits_error *error)
{
    wits_geometry_def geometry;
    wits_geometry_defaults(&geometry, sizeof geometry);
    geometry.simd = simd;
    geometry.triangles = wits_pack_triangles(pack);
    geometry.allocator = pack->allocator;
    pack->geometry = wits_geometry_create(&geometry, error);
    for (uint32_t i = 0; pack->geometry && i < pack->tables.count.details; i++) {
        const wt_detail *detail = &pack->tables.details[i];
        geometry.triangles = (wits_triangles){pack->tables.detail_vertices + detail->vertices.first,
                                              pack->tables.detail_indices + detail->indices.first,
                                              detail->vertices.count, detail->indices.count / 3};
        pack->details[i] = wits_geometry_create(&geometry, error);
        if (!pack->details[i])
            return false;
    }
    for (uint32_t i = 0; pack->geometry && i < pack->tables.count.meshes; i++) {
        wits_navmesh_def mesh;
        wits_navmesh_defaults(&mesh, sizeof mesh);
        mesh.polygons = wt_polygons_of(&pack->tables, &pack->tables.meshes[i]);
        mesh.allocator = pack->allocator;
        mesh.index_bytes = mesh.polygons.polygon_count >= INDEXED_POLYGONS ? pack->tables.meshes[i].index_bytes : 0;
        pack->navmeshes[i] = wits_navmesh_create(&mesh, error);
        if (!pack->navmeshes[i])
            return false;
    }
    for (uint32_t i = 0; pack->geometry && i < pack->tables.count.bulks; i++) {
        pack->octrees[i] =
            wits_octree_create(&(wits_octree_def){sizeof(wits_octree_def), pack->tables.bulks[i],
                                                  wits_pack_triangles(pack), pack->geometry, pack->allocator},
                               error);
        if (!pack->octrees[i])
            return false;
    }
    return pack->geometry != NULL;
}

static bool open_pack(wits_pack *pack, const wits_pack_def *def, wits_error *error)
{
    wt_tables *tables = &pack->tables;
    if (wt_tables_read(tables, def->bytes, def->byte_count, &pack->allocator, error) != WITS_OK)
        return false;
    pack->navmeshes = wt_allocate(&pack->allocator, tables->count.meshes, sizeof(wits_navmesh *));
    pack->details = (wits_geometry **)wt_allocate(&pack->allocator, tables->count.details, sizeof(wits_geometry *));
    pack->octrees = (wits_octree **)wt_allocate(&pack->allocator, tables->count.bulks, sizeof(wits_octree *));
    bool out_of_memory = !pack->octrees || !pack->navmeshes || !pack->details;
    if (!out_of_memory && wt_expressions_sound(tables, &pack->allocator, &out_of_memory) &&
        actions_differ(tables, &pack->allocator, &out_of_memory) && prepare_vocabulary(tables) &&
        prepare_archetypes(tables) && meshes_add_up(tables) && fixtures_make_sense(tables) &&
        wt_tilemap_sound(tables->tilemaps, tables->count.tilemaps, tables->count.tilemap_words) &&
        wt_society_fits(tables) && wt_board_fits(tables)) {
        if (wt_watches_build(tables, &pack->allocator))
            return build_level(pack, def->simd, error);
        out_of_memory = true;
    }
    if (out_of_memory)
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory while opening the pack");
    else
        wt_fail(error, WITS_ERROR_CORRUPT, "the pack is damaged, or uses something that this version of Wits lacks");
    return false;
}

wits_pack *wits_pack_create(const wits_pack_def *def, wits_error *error)
{
    wits_pack_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    wits_pack *pack = wt_allocate(&full.allocator, 1, sizeof *pack);
    if (!pack) {
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory while opening the pack");
        return NULL;
    }
    pack->allocator = full.allocator;
    if (open_pack(pack, &full, error))
        return pack;
    wits_pack_destroy(pack);
    return NULL;
}

void wits_pack_destroy(wits_pack *pack)
{
    if (!pack)
        return;
    wits_allocator allocator = pack->allocator;
    for (uint32_t i = 0; pack->navmeshes && i < pack->tables.count.meshes; i++)
        wits_navmesh_destroy(pack->navmeshes[i]);
    for (uint32_t i = 0; pack->details && i < pack->tables.count.details; i++)
        wits_geometry_destroy(pack->details[i]);
    for (uint32_t i = 0; pack->octrees && i < pack->tables.count.bulks; i++)
        wits_octree_destroy(pack->octrees[i]);
    wt_release(&allocator, (void *)pack->octrees);
    wits_geometry_destroy(pack->geometry);
    wt_release(&allocator, (void *)pack->details);
    wt_release(&allocator, (void *)pack->navmeshes);
    wt_tables_release(&pack->tables, &allocator);
    wt_release(&allocator, pack);
}

wits_triangles wits_pack_triangles(const wits_pack *pack)
{
    if (!pack)
        return (wits_triangles){0};
    const wt_tables *t = &pack->tables;
    return (wits_triangles){t->vertices, t->triangle_indices, t->count.vertices, t->count.triangle_indices / 3};
}

const wits_geometry *wits_pack_geometry(const wits_pack *pack)
{
    return pack ? pack->geometry : NULL;
}

const wits_octree *wits_pack_octree(const wits_pack *pack, const char *archetype)
{
    const uint32_t index = pack ? WT_FIND(&pack->tables, archetypes, wits_name_of(archetype)) : WT_NONE;
    const wt_archetype *a = index == WT_NONE ? NULL : &pack->tables.archetypes[index];
    return a && a->medium != WITS_MEDIUM_LAND ? pack->octrees[a->bulk] : NULL;
}

static uint32_t mesh_of(const wits_pack *pack, const char *archetype)
{
    uint32_t index = pack ? WT_FIND(&pack->tables, archetypes, wits_name_of(archetype)) : WT_NONE;
    return index == WT_NONE ? WT_NONE : pack->tables.archetypes[index].navmesh;
}

const wits_navmesh *wits_pack_navmesh(const wits_pack *pack, const char *archetype)
{
    uint32_t mesh = mesh_of(pack, archetype);
    return mesh == WT_NONE ? NULL : pack->navmeshes[mesh];
}

wits_polygons wits_pack_polygons(const wits_pack *pack, const char *archetype)
{
    uint32_t mesh = mesh_of(pack, archetype);
    return mesh == WT_NONE ? (wits_polygons){0} : wt_polygons_of(&pack->tables, &pack->tables.meshes[mesh]);
}
