/* Patrol routes from the ground. A survey lays stations along spokes round a place, and finds the cheapest loop that
 * takes one from each spoke. */
#include "core/maths.h"
#include "group/hierarchy.h"
#include "group/muster.h"
#include "move/craft.h"
#include "sense/scenery.h"

enum {
    SPOKES = WT_ROUND_POINTS,
    RINGS = 8,
    MOST_SHIFT = 3, /* rings from one station to the next */
    MOST_SKIP = 4,  /* spokes, where the ground has no way through one */
    MOST_PATCHES = 64
};

static const float INNERMOST = 0.55f, OUTERMOST = 1.45f; /* of the radius */
static const float BERTH = 0.9f;                         /* metres kept from a patch */
static const float BESIDE = 1.4f;                        /* and the distance at which one is skirted */
static const float SKIRTING = 2;                         /* within which that counts */
static const float STRIDE = 1.5f;                        /* between the points at which a leg is tested */
static const float IMPASSABLE = 1e12f;

typedef struct survey {
    const wits_navmesh *mesh; /* NULL on open ground */
    const wt_fixture *patches[MOST_PATCHES];
    uint32_t patch_count;
    wits_name skirted;
    float liking, gradient, radius;
    wits_vec3 centre;
    wits_nav_point stations[SPOKES][RINGS];
    bool usable[SPOKES][RINGS];
    float legs[SPOKES][RINGS][2 * MOST_SHIFT + 1]; /* to the next spoke; 0 until it has been tested */
} survey;

/* The point of a patch that is nearest to another, as seen from above. */
static wits_vec3 nearest_in(const wt_fixture *patch, wits_vec3 point)
{
    const wits_vec3 middle = {patch->placement.position.x, point.y, patch->placement.position.z};
    const wits_vec3 offset = wt_sub(point, middle), z = patch->placement.forward, x = {z.z, 0, -z.x};
    const wits_vec3 half = patch->def.half_size;
    if (patch->def.radius > 0)
        return wt_add(middle, wt_limit(offset, patch->def.radius));
    return wt_along(wt_along(middle, x, wt_clamp(wt_dot(offset, x), -half.x, half.x)), z,
                    wt_clamp(wt_dot(offset, z), -half.z, half.z));
}

/* Metres to the nearest patch, or to the nearest of the kind that is skirted; and that point of it. */
static float gap_at(const survey *s, wits_vec3 point, bool only_skirted, wits_vec3 *edge)
{
    float gap = WT_FAR;
    for (uint32_t i = 0; i < s->patch_count; i++) {
        const wits_vec3 nearest = nearest_in(s->patches[i], point);
        if ((only_skirted && s->patches[i]->def.way != s->skirted) || wt_distance(nearest, point) >= gap)
            continue;
        gap = wt_distance(nearest, point);
        if (edge)
            *edge = nearest;
    }
    return gap;
}

static void find_patches(survey *s, const wt_sim *sim)
{
    const wt_list *fixtures = &sim->lists[WT_LIST_FIXTURES];
    for (uint32_t i = 0; i < fixtures->count && s->patch_count < MOST_PATCHES; i++) {
        const wt_fixture *f = wt_list_at(fixtures, i);
        if (f->def.kind == WITS_FIXTURE_AREA && f->def.active && f->placement.frame == 0 &&
            (f->def.strength > 1 || f->def.way == s->skirted) &&
            wt_distance(nearest_in(f, s->centre), s->centre) < OUTERMOST * s->radius + 3 * SKIRTING)
            s->patches[s->patch_count++] = f;
    }
}

static void lay_stations(survey *s, wits_nav_point middle)
{
    const float between = s->radius * (OUTERMOST - INNERMOST) / (RINGS - 1);
    for (int i = 0; i < SPOKES * RINGS; i++) {
        const int spoke = i / RINGS, ring = i % RINGS;
        const float out = s->radius * INNERMOST + between * (float)ring;
        wits_vec3 point = wt_along(s->centre, wits_heading_direction(360.0f * (float)spoke / SPOKES), out),
                  edge = point;
        const float gap = gap_at(s, point, true, &edge);
        if (s->liking > 0 && gap > 0 && gap < BESIDE + between)
            point = wt_along(edge, wt_unit(wt_sub(point, edge)), BESIDE);
        wits_nav_point *station = &s->stations[spoke][ring];
        *station = (wits_nav_point){point, WT_NONE};
        s->usable[spoke][ring] = (!s->mesh || (wits_navmesh_locate(s->mesh, point, 2 + out * s->gradient, station) &&
                                               wt_flat_distance(station->position, point) <= between &&
                                               wits_navmesh_connected(s->mesh, middle, *station))) &&
                                 gap_at(s, station->position, false, NULL) >= BERTH;
    }
}

/* A metre costs more the farther it is from the radius, and less beside what is skirted. */
static float cost_of_leg(const survey *s, wits_nav_point from, wits_vec3 to)
{
    const wits_vec3 start = from.position, way = wt_sub(to, start);
    const float length = wt_length(wt_flat(way));
    const int strides = 1 + (int)(length / STRIDE);
    const float stride = length / (float)strides;
    float cost = 1e-3f;
    for (int i = 1; i <= strides; i++) {
        wits_nav_point next = {wt_along(start, way, (float)i / (float)strides), WT_NONE};
        const float height = from.position.y;
        if ((s->mesh && !wits_navmesh_walk(s->mesh, from, next.position, &next)) ||
            fabsf(next.position.y - height) > s->gradient * stride + 0.05f ||
            gap_at(s, next.position, false, NULL) < BERTH)
            return IMPASSABLE;
        const float astray = fabsf(wt_flat_distance(next.position, s->centre) / s->radius - 1);
        const bool skirts = s->liking > 0 && gap_at(s, next.position, true, NULL) <= SKIRTING;
        cost += stride * (1 + 3 * astray) * (skirts ? 1 - 0.9f * s->liking : 1);
        from = next;
    }
    return cost;
}

static float leg(survey *s, int spoke, int ring, int skip, int next_ring)
{
    const int next = (spoke + skip) % SPOKES;
    if (!s->usable[next][next_ring])
        return IMPASSABLE;
    float uncached = 0, *cost = skip == 1 ? &s->legs[spoke][ring][next_ring - ring + MOST_SHIFT] : &uncached;
    if (*cost == 0)
        *cost = cost_of_leg(s, s->stations[spoke][ring], s->stations[next][next_ring].position);
    return *cost;
}

/* The cheapest ways round from one station. Spokes are counted from its own, and the last is that again. */
typedef struct tour {
    float costs[SPOKES + 1][RINGS];
    uint8_t before[SPOKES + 1][RINGS];
} tour;

static void go_round(survey *s, int first, int first_ring, int most_skip, tour *t)
{
    for (int i = 0; i < (SPOKES + 1) * RINGS; i++)
        t->costs[i / RINGS][i % RINGS] = i == first_ring ? 0 : IMPASSABLE;
    for (int i = 0; i < SPOKES * RINGS; i++) {
        const int at = i / RINGS, ring = i % RINGS;
        for (int k = 0; t->costs[at][ring] < IMPASSABLE && k < most_skip * RINGS && at + k / RINGS < SPOKES; k++) {
            const int skip = 1 + k / RINGS, next = k % RINGS;
            if (next < ring - MOST_SHIFT || next > ring + MOST_SHIFT)
                continue;
            const float cost = t->costs[at][ring] + leg(s, (first + at) % SPOKES, ring, skip, next);
            if (cost < t->costs[at + skip][next]) {
                t->costs[at + skip][next] = cost;
                t->before[at + skip][next] = (uint8_t)i;
            }
        }
    }
}

/* Where every spoke has a way through, it tries each start. Otherwise the first loop that it finds will do. */
static bool find_loop(survey *s, int most_skip, wt_troop *troop)
{
    int first = 0;
    float best = IMPASSABLE;
    for (int i = 0; i < most_skip * RINGS && (most_skip == 1 || best >= IMPASSABLE); i++) {
        const int ring = i % RINGS;
        tour t;
        first = i / RINGS;
        if (!s->usable[first][ring])
            continue;
        go_round(s, first, ring, most_skip, &t);
        if (t.costs[SPOKES][ring] >= best)
            continue;
        best = t.costs[SPOKES][ring];
        troop->round_count = 0;
        for (int at = SPOKES * RINGS + ring; at >= RINGS; at = t.before[at / RINGS][at % RINGS])
            troop->round[troop->round_count++] = s->stations[(first + at / RINGS) % SPOKES][at % RINGS].position;
    }
    return best < IMPASSABLE;
}

void wt_survey_round(wt_sim *sim, uint32_t group, uint32_t claim)
{
    wits_call call;
    wt_open_claim(&call, sim, group, claim);
    const wits_place centre = wt_resolve(sim, wt_argument(&call, 0).place);
    const wt_ground *ground = wt_ground_at(sim, wt_archetype_of(&call)->gait, 0);
    const float steepest = wt_clamp(wt_argument(&call, 4).number, 0, 80);
    survey s = {ground ? ground->mesh : NULL,
                .skirted = wt_argument(&call, 2).name,
                .liking = wt_clamp(wt_argument(&call, 3).number, 0, 1),
                .gradient = wt_sin(steepest) / wt_cos(steepest),
                .radius = wt_clamp(wt_argument(&call, 1).number, 1, 1000),
                .centre = centre.point};
    wits_nav_point middle = {centre.point, WT_NONE};
    if (centre.frame == WITS_NOWHERE || !wt_in_range(wt_scale(centre.point, 1.01f)) ||
        (s.mesh && !wits_navmesh_locate(s.mesh, centre.point, s.radius, &middle))) {
        wt_answer_claim(sim, group, claim, WITS_REASON_NOWHERE);
        return;
    }
    s.centre.y = middle.position.y;
    find_patches(&s, sim);
    lay_stations(&s, middle);
    wt_troop *troop = wt_troop_at(sim, group);
    const bool found = find_loop(&s, 1, troop) || find_loop(&s, MOST_SKIP, troop);
    if (found)
        wt_announce(sim, group, WITS_EVENT_SURVEYED, WITS_REASON_NONE, 0, 0)->value = wits_place_value(s.centre, 0);
    wt_answer_claim(sim, group, claim, found ? WITS_REASON_NONE : WITS_REASON_NO_LOOP);
}

/* That of the nearest group above it that has one. */
static const wt_troop *round_for(const wits_call *call)
{
    for (uint32_t g = wt_parent_of(call); g != WT_NONE; g = wt_kin_at(call->sim, g)->parent)
        if (wt_troop_at(call->sim, g)->round_count > 0)
            return wt_troop_at(call->sim, g);
    return NULL;
}

static uint32_t nearest_point(const wt_troop *troop, wits_vec3 position)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < troop->round_count; i++)
        if (wt_distance(troop->round[i], position) < wt_distance(troop->round[nearest], position))
            nearest = i;
    return nearest;
}

/* Its state is the point that it is heading for. If the loop no longer has that, it joins the new one. */
wits_status wt_make_rounds_tick(void *user, wits_call *call)
{
    (void)user;
    const wt_troop *troop = round_for(call);
    wits_place *goal = wt_action_state(call);
    if (!troop)
        return wt_fail_because(call, WITS_REASON_NO_LOOP);
    uint32_t at = nearest_point(troop, goal->point);
    if (goal->frame == WITS_NOWHERE || wt_distance(troop->round[at], goal->point) > 0)
        at = nearest_point(troop, wt_position_at(call->sim, call->agent->index));
    wits_status status = WITS_SUCCESS;
    for (uint32_t i = 0; i < 2 && status == WITS_SUCCESS; i++) {
        *goal = (wits_place){troop->round[(at + i) % troop->round_count], 0};
        if (i > 0)
            wt_halt(call);
        status = wt_go(call, (wt_trip){*goal, 0.4f, wt_argument(call, 0).number, WT_TRIP_THROUGH});
    }
    if (status == WITS_SUCCESS)
        call->rest = WT_NOW;
    return status == WITS_FAILURE ? status : WITS_RUNNING;
}

wits_status wt_make_rounds_start(void *user, wits_call *call)
{
    *(wits_place *)wt_action_state(call) = WT_NO_PLACE;
    wt_take_legs(call);
    return wt_make_rounds_tick(user, call);
}
