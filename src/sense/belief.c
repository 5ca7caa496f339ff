#include "sense/belief.h"

#include "core/hash.h"
#include "core/maths.h"
#include "nav/flood.h"
#include "sense/level.h"

static const float ABANDONED = 10;  /* seconds without a searcher after which a hunt is dropped */
static const float CROUCHED = 0.8f; /* the height at which a spot must be seen */
static const float LEAST_SPACING = 1.5f;

enum {
    SPOTS_PER_LOOK = 12
};

wt_hunt *wt_find_hunt(const wt_sim *sim, wits_handle handle)
{
    const wt_list *list = &sim->lists[WT_LIST_HUNTS];
    uint32_t at = wt_list_search(list, handle);
    return at < list->count && ((wt_hunt *)wt_list_at(list, at))->handle == handle ? wt_list_at(list, at) : NULL;
}

typedef struct layer {
    wt_hunt *hunt;
    float gap; /* no two spots in view of each other are nearer */
    const wits_navmesh *mesh;
} layer;

static bool add_spot(void *context, wits_nav_point point, float distance)
{
    const layer *l = context;
    wt_hunt *hunt = l->hunt;
    for (uint32_t i = 0; i < hunt->count; i++)
        if (wt_distance(point.position, hunt->spots[i].position) < l->gap &&
            (!l->mesh || wits_navmesh_walk(l->mesh, point, hunt->spots[i].position, NULL)))
            return true;
    hunt->spots[hunt->count++] = (wt_search_spot){point.position, distance};
    return hunt->count < WT_SPOTS;
}

void wt_hunt_spread(const wt_sim *sim, wt_hunt *hunt, uint32_t gait, float radius)
{
    /* On open ground this lays about 180, which leaves some for nooks. */
    const float spacing = wt_max(radius / 7.5f, LEAST_SPACING);
    layer l = {hunt, spacing * 0.7f, wt_ground_of_level(sim, gait, hunt->navmesh).mesh};
    wits_nav_point start = {hunt->origin, WT_NONE};
    if (l.mesh && !wits_navmesh_locate(l.mesh, hunt->origin, 3 * WITS_SNAP_DISTANCE, &start))
        return;
    add_spot(&l, start, 0);
    if (l.mesh) {
        wt_nav_flood(l.mesh, start, radius, spacing, add_spot, &l);
        return;
    }
    for (int cell = 0; cell < 15 * 15; cell++) {
        const int row = cell / 15;
        wits_vec3 offset = {(float)(cell % 15 - 7) * spacing, 0, (float)(row - 7) * spacing};
        if (wt_length(offset) <= radius)
            add_spot(&l, (wits_nav_point){wt_add(hunt->origin, offset)}, wt_length(offset));
    }
}

void wt_hunt_clear(wt_hunt *hunt, uint32_t spot)
{
    if (hunt && spot < hunt->count)
        hunt->cleared[spot / 64] |= (uint64_t)1 << spot % 64;
}

bool wt_spot_is_believed(const wt_sim *sim, const wt_hunt *hunt, uint32_t spot)
{
    return !wt_spot_is_cleared(hunt, spot) &&
           hunt->spots[spot].distance <= hunt->speed * wt_seconds(sim->clock.now - hunt->lost_at);
}

static bool goes_on(wt_sim *sim, void *record)
{
    return wt_seconds(sim->clock.now - ((const wt_hunt *)record)->visited_at) < ABANDONED;
}

void wt_hunts_expire(wt_sim *sim)
{
    wt_list_filter(sim, &sim->lists[WT_LIST_HUNTS], goes_on);
}

bool wt_hunts_sound(const wt_sim *sim)
{
    for (uint32_t i = 0; i < sim->lists[WT_LIST_HUNTS].count; i++) {
        const wt_hunt *hunt = wt_list_at(&sim->lists[WT_LIST_HUNTS], i);
        if (hunt->count > WT_SPOTS)
            return false;
        for (uint32_t k = 0; k < hunt->count; k++)
            if (!wt_in_range(hunt->spots[k].position))
                return false;
    }
    return true;
}

void wt_look_for_quarry(wt_look *look)
{
    const wits_call *call = look->call;
    const wt_hunt *hunt = wt_has_part(call, WT_PART_QUEST) ? wt_find_hunt(call->sim, wt_quest_of(call)->hunt) : NULL;
    /* Each look starts somewhere else, so that hidden spots cannot keep the others from their turn. */
    const uint32_t start = (uint32_t)(wt_mix(call->agent->index, wt_senses_of(call)->looked_at) % WT_SPOTS);
    for (uint32_t n = 0, asked = 0; hunt && n < hunt->count && asked < SPOTS_PER_LOOK; n++) {
        const uint32_t spot = (start + n) % hunt->count;
        const wits_vec3 point = wt_add(hunt->spots[spot].position, (wits_vec3){0, CROUCHED, 0});
        for (uint32_t i = 0; i < look->lens_count && wt_spot_is_believed(call->sim, hunt, spot); i++) {
            const wt_lens *lens = &look->lenses[i];
            if (lens->sensor->kind != WT_SENSE_SIGHT || wt_lens_miss(call, lens, point))
                continue;
            wt_probe probe = look->blank;
            wt_aim_probe(&probe, lens, i, point);
            probe.subject = WT_OF_BELIEF;
            probe.handle = hunt->handle;
            probe.kind = spot;
            probe.place = (wits_place){hunt->spots[spot].position, 0};
            probe.stretch = CROUCHED;
            wt_ask(look, &probe);
            asked++;
            break;
        }
    }
}
