/* Cover behind the ends of a tile map's walls. */
#include "nav/tilemap.h"
#include "tactics/cover.h"

/* Whether a body can stand at a point, and see out. */
static bool is_clear(const wt_sim *sim, const wits_navmesh *mesh, wits_vec3 point)
{
    return wt_tilemap_cell_at(wt_tilemap_of(sim), sim->lists[WT_LIST_TILEMAP_WORDS].items, point) ==
               WITS_BLOCKS_NOTHING &&
           (!mesh || wits_navmesh_locate(mesh, point, 0.01f, NULL));
}

static bool is_wall(const wt_sim *sim, wits_vec3 point)
{
    return wt_tilemap_cell_at(wt_tilemap_of(sim), sim->lists[WT_LIST_TILEMAP_WORDS].items, point) == WITS_BLOCKS_BOTH;
}

/* One of the eight ways to hide behind a cell and step out round one of its corners. False if it gives no cover. */
static bool peek_round(const wt_sim *sim, const wits_navmesh *mesh, float radius, wits_vec3 middle, int way,
                       wt_cover *c)
{
    const float size = wt_tilemap_of(sim)->cell_size, gap = radius + WT_STAND_OFF;
    const float sign = way & 1 ? -1.0f : 1.0f, side = way & 4 ? -1.0f : 1.0f;
    const wits_vec3 out = {way & 2 ? sign : 0, 0, way & 2 ? 0 : sign}, along = {side * out.z, 0, -side * out.x};
    const wits_vec3 edge = wt_along(wt_along(middle, out, size / 2 + gap), along, size / 2);
    *c = (wt_cover){wt_along(edge, along, -wt_max(radius, wt_min(gap, size / 2))),
                    wt_along(edge, along, wt_max(radius + 0.02f, wt_min(gap, size / 2))), wt_scale(out, -1),
                    WITS_COVER_PEEK};
    return is_clear(sim, NULL, wt_along(middle, along, size)) && is_clear(sim, NULL, wt_along(middle, out, size)) &&
           wt_tile_cover_stands(sim, radius, c->hide, c->facing) && is_clear(sim, mesh, c->hide) &&
           is_clear(sim, mesh, c->fire);
}

bool wt_tile_cover_stands(const wt_sim *sim, float radius, wits_vec3 hide, wits_vec3 facing)
{
    return is_wall(sim, wt_along(hide, facing, radius + WT_STAND_OFF + wt_tilemap_of(sim)->cell_size / 2));
}

void wt_tile_covers_visit(const wt_sim *sim, const wt_archetype *archetype, const wits_navmesh *mesh, wits_vec3 centre,
                          float radius, wt_cover_fn *visit, void *context)
{
    const wt_tilemap *map = wt_tilemap_of(sim);
    const uint32_t *words = sim->lists[WT_LIST_TILEMAP_WORDS].items;
    const float reach = radius + archetype->radius + WT_STAND_OFF + map->cell_size;
    const wits_vec3 offset = wt_sub(centre, map->origin);
    const int32_t left = wt_tilemap_line(map, offset.x - reach), right = wt_tilemap_line(map, offset.x + reach),
                  bottom = wt_tilemap_line(map, offset.z + reach);
    for (int32_t row = wt_tilemap_line(map, offset.z - reach); row <= bottom && row < (int32_t)map->height; row++)
        for (int32_t column = left; column <= right && column < (int32_t)map->width; column++) {
            if (wt_tilemap_cell(map, words, column, row) != WITS_BLOCKS_BOTH)
                continue;
            const wits_vec3 middle =
                wt_along(map->origin, (wits_vec3){(float)column + 0.5f, 0, (float)row + 0.5f}, map->cell_size);
            for (int way = 0; way < 8; way++) {
                wt_cover cover;
                if (peek_round(sim, mesh, archetype->radius, middle, way, &cover) &&
                    wt_distance(cover.hide, centre) <= radius)
                    visit(context, &cover, WITS_TILEMAP_HANDLE);
            }
        }
}
