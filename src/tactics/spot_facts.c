/* What a place is worth in a fight. Within a query these are about its threat, and elsewhere about the target. */
#include "core/hash.h"
#include "core/maths.h"
#include "facts/expression.h"
#include "facts/memory.h"
#include "nav/mesh.h"
#include "nav/search.h"
#include "tactics/aim.h"
#include "tactics/cover.h"
#include "tactics/friends.h"
#include "tactics/query.h"

enum {
    RAY_WORK = 3,
    ARC_RAYS = 12
};

static wt_threat threat_from(const wits_call *call, const wt_recollection *known)
{
    const wits_pose pose = wt_world_pose(call->sim, &known->pose);
    const wits_vec3 eyes = {0, wt_build_of(call, known)->eye_height, 0};
    return (wt_threat){pose.position, wt_add(pose.position, eyes), pose.forward, true};
}

/* Cover must hold when the threat stands up, so its eyes are where they would then be. */
wt_threat wt_threat_of(wits_call *call, const wt_query *query)
{
    const bool remembers = wt_has_part(call, WT_PART_MEMORY);
    if (!query || query->against == WT_NONE) {
        const wt_recollection *known = remembers ? wt_recall(call, wt_memory_of(call)->target) : NULL;
        return known ? threat_from(call, known) : (wt_threat){0};
    }
    const wits_place place = wt_resolve(call->sim, wt_evaluate(call, query->against).place);
    for (uint32_t i = 0; remembers && i < wt_memory_of(call)->count; i++) {
        const wt_threat known = threat_from(call, wt_recollection_at(wt_memory_of(call), i));
        if (wt_distance(known.feet, place.point) == 0)
            return known;
    }
    if (place.frame == WITS_NOWHERE || !wt_in_range(place.point))
        return (wt_threat){0};
    return (wt_threat){place.point, wt_add(place.point, (wits_vec3){0, wt_archetype_of(call)->eye_height, 0}),
                       wt_sub(wt_world_pose(call->sim, wt_pose_of(call)).position, place.point), true};
}

/* A place with all that is known of it, in world space. */
typedef struct scene {
    wits_call *call;
    const wt_query *query;
    wt_spot spot;
} scene;

static bool take_spot(scene *s, const wt_spot *spot, const wt_query *query)
{
    const wt_sim *sim = s->call->sim;
    const wits_place place = wt_resolve(sim, spot->place);
    if (place.point.x != s->spot.place.point.x || place.point.y != s->spot.place.point.y ||
        place.point.z != s->spot.place.point.z)
        return false;
    s->spot = *spot;
    s->spot.place = place;
    s->spot.fire = wt_resolve(sim, (wits_place){spot->fire, spot->place.frame}).point;
    s->spot.facing = wt_resolve_direction(sim, spot->facing, spot->place.frame);
    s->query = query;
    return true;
}

/* False for nowhere, or with no agent. */
static bool open_scene(scene *s, wits_call *call, wits_place place)
{
    *s = (scene){call, NULL, {.place = place, .fire = place.point}};
    if (!call->agent || place.frame == WITS_NOWHERE || !wt_in_range(place.point))
        return false;
    if (call->inquiry && call->inquiry->spot && take_spot(s, call->inquiry->spot, call->inquiry->query))
        return true;
    for (uint32_t i = wt_claim_count(call); i-- > 0;) {
        const wt_query *query = wt_query_of_claim(call, &wt_claims_of(call)->items[i]);
        if (query && take_spot(s, &wt_finding_of(call, query)->spot, query))
            return true;
    }
    for (uint32_t i = 0; i < wt_archetype_of(call)->queries.count; i++) {
        const wt_finding *found = wt_finding_of(call, wt_query_at(call, i));
        if (found->state == WT_FINDING_FOUND && wt_lease_holds(call->sim, found->answered) &&
            take_spot(s, &found->spot, wt_query_at(call, i)))
            break;
    }
    return true;
}

static wt_threat threat_in(const scene *s)
{
    wits_call *call = s->call;
    if (call->inquiry && call->inquiry->spot)
        return call->inquiry->inquest->threat;
    /* An `against` that asks about a spot of its own query must not ask for itself again. */
    const bool nested = call->estimating;
    wt_wake_by(call, WT_NOW);
    call->estimating = true;
    const wt_threat threat = wt_threat_of(call, nested ? NULL : s->query);
    call->estimating = nested;
    return threat;
}

static bool is_stopped(const scene *s, wits_vec3 from, wits_vec3 to, wits_ray_purpose purpose)
{
    if (s->call->inquiry)
        s->call->inquiry->work += RAY_WORK;
    return wt_is_stopped(s->call->sim, from, to, purpose);
}

static wits_vec3 at_eye_level(const scene *s, wits_vec3 feet, bool ducked)
{
    const wt_archetype *a = wt_archetype_of(s->call);
    return (wits_vec3){feet.x, feet.y + (ducked ? wt_ducked_eyes(&s->call->sim->tables, a) : a->eye_height), feet.z};
}

static bool ducks_to_hide(const scene *s)
{
    return s->spot.cover == WITS_COVER_CROUCH || s->spot.cover == WITS_COVER_CROUCH_PEEK;
}

/* The top of the head, both shoulders and the belly. */
static bool hides_from(const scene *s, wits_vec3 eyes)
{
    const wt_archetype *a = wt_archetype_of(s->call);
    const wits_vec3 feet = s->spot.place.point, head = at_eye_level(s, feet, ducks_to_hide(s));
    const wits_vec3 way = wt_unit(wt_flat(wt_sub(head, eyes))), across = {way.z, 0, -way.x}, up = {0, 1, 0};
    const float height = (head.y - feet.y) * a->height / wt_max(a->eye_height, 1e-3f);
    const wits_vec3 chest = wt_along(feet, up, 0.8f * height);
    const wits_vec3 points[] = {wt_along(feet, up, height), wt_along(chest, across, a->radius),
                                wt_along(chest, across, -a->radius), head, wt_along(feet, up, 0.4f * height)};
    for (size_t i = 0; i < sizeof points / sizeof *points; i++)
        if (!is_stopped(s, eyes, points[i], WITS_RAY_FIRE))
            return false;
    return true;
}

static float is_hidden(const scene *s)
{
    const wt_threat threat = threat_in(s);
    return !threat.exists || hides_from(s, threat.eyes);
}

static wits_vec3 muzzle_in(const scene *s)
{
    return at_eye_level(s, s->spot.fire, s->spot.cover == WITS_COVER_CROUCH_PEEK);
}

/* With a margin to either side, since a body never stands exactly on its mark. */
static float can_fire(const scene *s)
{
    const float margin = 0.12f;
    const wt_threat threat = threat_in(s);
    const wits_vec3 muzzle = muzzle_in(s);
    const wits_vec3 way = wt_unit(wt_flat(wt_sub(threat.eyes, muzzle))), across = {way.z, 0, -way.x};
    return !threat.exists || (!is_stopped(s, muzzle, threat.eyes, WITS_RAY_FIRE) &&
                              !is_stopped(s, wt_along(muzzle, across, margin), threat.eyes, WITS_RAY_FIRE) &&
                              !is_stopped(s, wt_along(muzzle, across, -margin), threat.eyes, WITS_RAY_FIRE));
}

/* A shot may go anywhere from over the head to short of the feet. */
static float is_masked(const scene *s)
{
    const wt_threat threat = threat_in(s);
    return threat.exists && (wt_endangers_a_friend(s->call, muzzle_in(s), threat.eyes) ||
                             wt_endangers_a_friend(s->call, muzzle_in(s), threat.feet));
}

static float nearest_friend(const scene *s)
{
    wt_wake_by(s->call, WT_NOW);
    return wt_nearest_friend(s->call, s->spot.place.point);
}

static float is_in_sight(const scene *s)
{
    const wt_threat threat = threat_in(s);
    return threat.exists && !is_stopped(s, threat.eyes, at_eye_level(s, s->spot.place.point, false), WITS_RAY_SIGHT);
}

static float can_throw(const scene *s)
{
    const wt_threat threat = threat_in(s);
    wits_vec3 direction;
    if (s->call->inquiry)
        s->call->inquiry->work += RAY_WORK * ARC_RAYS;
    return threat.exists && wt_find_arc(s->call->sim, at_eye_level(s, s->spot.place.point, false), threat.feet,
                                        wt_clamp(wt_trait(s->call, WT_AMOUNT_throw_speed), 0, 1e3f), &direction);
}

static float range_of(const scene *s)
{
    const wt_threat threat = threat_in(s);
    return threat.exists ? wt_distance(threat.feet, s->spot.place.point) : WT_FAR;
}

static float flank_of(const scene *s)
{
    const wt_threat threat = threat_in(s);
    return threat.exists ? wt_angle(wt_flat(threat.forward), wt_flat(wt_sub(s->spot.place.point, threat.feet))) : 0;
}

static float elevation_of(const scene *s)
{
    const wt_threat threat = threat_in(s);
    return threat.exists ? s->spot.place.point.y - threat.feet.y : 0;
}

static const wt_recollection *known_at(const scene *s, uint32_t index)
{
    const bool has = wt_has_part(s->call, WT_PART_MEMORY) && index < wt_memory_of(s->call)->count;
    wt_wake_by(s->call, WT_NOW);
    return has ? wt_recollection_at(wt_memory_of(s->call), index) : NULL;
}

static float count_guns(const scene *s)
{
    float count = 0;
    const wt_recollection *known;
    for (uint32_t i = 0; (known = known_at(s, i)) != NULL; i++)
        count += (float)(known->detected && wt_is_threat(known) && !hides_from(s, threat_from(s->call, known).eyes));
    return count;
}

static float balance_of(const scene *s)
{
    const float half_at = 5; /* metres */
    float balance = 0;
    const wt_recollection *known;
    for (uint32_t i = 0; (known = known_at(s, i)) != NULL; i++)
        if (known->detected && !known->fallen && known->attitude != WT_NEUTRAL)
            balance +=
                (known->attitude == WT_HOSTILE ? -half_at : half_at) /
                (half_at + wt_distance(wt_resolve(s->call->sim, wt_last_place(known)).point, s->spot.place.point));
    return balance;
}

float wt_least_path_to(const wits_call *call, wits_vec3 position)
{
    const wt_inquiry *inquiry = call->inquiry;
    const wits_vec3 origin = inquiry->inquest->origin;
    return inquiry->footing.ground
               ? wt_flat_distance(origin, position) * wt_min(inquiry->footing.ground->mesh->least_cost, 1)
               : wt_distance(origin, position);
}

static float path_to(wits_call *call, wits_vec3 position)
{
    wt_inquiry *inquiry = call->inquiry;
    const wt_ground *ground = inquiry->footing.ground;
    const uint32_t frame = inquiry->footing.pose.frame;
    const float least = wt_least_path_to(call, position), most = inquiry->inquest->longest_path;
    if (!ground || least > most)
        return least > most ? WT_FAR : least;
    if (!inquiry->flooding)
        wt_search_flood(ground->flood, wt_point_in(call->sim, (wits_place){inquiry->inquest->origin, 0}, frame));
    inquiry->flooding = true;
    const wits_vec3 to = wt_point_in(call->sim, (wits_place){position, 0}, frame);
    return wt_max(wt_min(wt_search_flood_to(ground->flood, to, most, &inquiry->work), WT_FAR), least);
}

static float path_of(const scene *s)
{
    return s->call->inquiry && s->call->inquiry->spot ? path_to(s->call, s->spot.place.point) : WT_FAR;
}

static float spacing_of(const scene *s)
{
    bool is_free;
    return s->call->inquiry && s->call->inquiry->spot ? wt_spacing_at(s->call, s->spot.place.point, 0, &is_free) : 0;
}

static float luck_of(const scene *s)
{
    const uint64_t asked = s->call->inquiry && s->call->inquiry->spot ? s->call->inquiry->inquest->asked : 0;
    return wt_draw(s->call->sim->clock.seed, wits_call_entity(s->call),
                   wits_hash_bytes(0, &s->spot.place.point, sizeof s->spot.place.point), asked);
}

#define OF_SPOT(function, member, somewhere, nowhere)                                                                  \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        scene s;                                                                                                       \
        const bool exists = open_scene(&s, call, value->place);                                                        \
        *value = wt_empty(WITS_TYPE_NONE);                                                                             \
        value->member = exists ? (somewhere) : (nowhere);                                                              \
    }

static wits_name cover_name(uint32_t kind)
{
    return kind >= WITS_COVER_CROUCH && kind <= WITS_COVER_CROUCH_PEEK ? wits_name_of(wt_cover_words[kind - 1]) : 0;
}

OF_SPOT(read_hidden, number, is_hidden(&s), 0.0f)
OF_SPOT(read_can_fire, number, can_fire(&s), 0.0f)
OF_SPOT(read_masked, number, is_masked(&s), 0.0f)
OF_SPOT(read_nearest_friend, number, nearest_friend(&s), WT_FAR)
OF_SPOT(read_in_sight, number, is_in_sight(&s), 0.0f)
OF_SPOT(read_can_throw, number, can_throw(&s), 0.0f)
OF_SPOT(read_guns, number, count_guns(&s), 0.0f)
OF_SPOT(read_range, number, range_of(&s), WT_FAR)
OF_SPOT(read_flank, number, flank_of(&s), 0.0f)
OF_SPOT(read_elevation, number, elevation_of(&s), 0.0f)
OF_SPOT(read_balance, number, balance_of(&s), 0.0f)
OF_SPOT(read_path, number, path_of(&s), WT_FAR)
OF_SPOT(read_spacing, number, spacing_of(&s), 0.0f)
OF_SPOT(read_luck, number, luck_of(&s), 0.0f)
OF_SPOT(read_cover, name, cover_name(s.spot.cover), 0)
OF_SPOT(read_fire_point, place, ((wits_place){s.spot.fire, 0}), WT_NO_PLACE)
OF_SPOT(read_ahead, place, ((wits_place){wt_along(s.spot.place.point, s.spot.facing, 10), 0}), WT_NO_PLACE)
OF_SPOT(read_who, entity, s.spot.who, 0)

#define PLACE(name, type, expense, needs, help)                                                                        \
    {                                                                                                                  \
#name, WT_SCOPE_PLACE, WITS_TYPE_##type, read_##name, help, NULL, expense, needs                               \
    }

static const wt_fact_kind FACTS[] = {
    PLACE(hidden, BOOL, WT_CASTS_RAYS, WT_ANYWHERE,
          WT_HELP("Whether no shot of the threat would reach the agent there, ducked if it is low cover. True with no "
                  "threat.")),
    PLACE(can_fire, BOOL, WT_CASTS_RAYS, WT_ANYWHERE,
          WT_HELP("Whether a shot from its fire point would reach the threat. True with no threat.")),
    PLACE(masked, BOOL, WT_CASTS_RAYS, WT_ANYWHERE,
          WT_HELP("Whether a friend, perceived or not, stands in the line from its fire point to the threat.")),
    PLACE(nearest_friend, NUMBER, WT_CASTS_RAYS, WT_ANYWHERE,
          WT_HELP("Metres to the skin of the nearest friend, perceived or not; 1e9 with none.")),
    PLACE(in_sight, BOOL, WT_CASTS_RAYS, WT_ANYWHERE,
          WT_HELP("Whether the threat has a line of sight to one who stands there.")),
    PLACE(can_throw, BOOL, WT_CASTS_RAYS, WT_ANYWHERE, WT_HELP("Whether a clear arc leads from there to the threat.")),
    PLACE(guns, NUMBER, WT_CASTS_RAYS, WT_ANYWHERE, WT_HELP("How many known hostiles it is not hidden from.")),
    PLACE(range, NUMBER, WT_CHEAP, WT_ANYWHERE, WT_HELP("Metres to the threat; 1e9 with none.")),
    PLACE(flank, NUMBER, WT_CHEAP, WT_ANYWHERE,
          WT_HELP("Degrees from where the threat faces: 90 at its side, 180 behind it.")),
    PLACE(elevation, NUMBER, WT_CHEAP, WT_ANYWHERE, WT_HELP("Metres above the threat.")),
    PLACE(balance, NUMBER, WT_CHEAP, WT_ANYWHERE,
          WT_HELP("Influence off a board: known friends less known hostiles, each counting 1 nearby and half at 5 m.")),
    PLACE(path, NUMBER, WT_FLOODS, WT_IN_QUERY,
          WT_HELP("In a query: the cost of the walk there, in metres of plain ground; 1e9 if there is none.")),
    PLACE(spacing, NUMBER, WT_CHEAP, WT_IN_QUERY,
          WT_HELP("In a query: metres to the nearest spot of another agent, up to 15.")),
    PLACE(luck, NUMBER, WT_CHEAP, WT_IN_QUERY,
          WT_HELP("In a query: a draw from 0 to 1, new for each place and each ask.")),
    PLACE(cover, NAME, WT_CHEAP, WT_ANYWHERE, WT_HELP("Of a spot: crouch, peek, crouch_peek or none.")),
    PLACE(fire_point, PLACE, WT_CHEAP, WT_ANYWHERE,
          WT_HELP("Of a cover: where to fire from. Of any other place, itself.")),
    PLACE(ahead, PLACE, WT_CHEAP, WT_ANYWHERE,
          WT_HELP("Of a cover or an object's slot: a place in the way that it faces.")),
    PLACE(who, ENTITY, WT_CHEAP, WT_ANYWHERE, WT_HELP("Of a spot from a list of entities: which one.")),
    {0},
};

static const wt_action_kind ACTIONS[] = {{0}};

const wt_vocabulary wt_spot_vocabulary = {FACTS, ACTIONS};
