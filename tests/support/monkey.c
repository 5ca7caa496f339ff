#include "support/monkey.h"

#include "core/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DATA[] =
    "buttons: [use]\n"
    "facts: {health: {default: 9, known: seen}, luck: {default: 0, computed: true}}\n"
    "events: {alarm: place, done: }\n"
    "actions: {dig: {state: 4, params: {depth: 1}}, ask: {}}\n"
    "factions: {us: {hostile: them}, them: {hostile: us}}\n"
    "routes: {round: {points: [[-4, 0, 4], [4, 0, 4]]}}\n"
    "materials: {smoke: {depth: 1}}\n"
    "meshes: {slat: {boxes: [{from: [-1, 0, 0], to: [0, 2, 1]}]}}\n"
    "stimuli: {bang: {range: 20, reveals: true}, scent: {sense: smell, range: 2, lasts: 3s}}\n"
    "modifiers: {fog: {senses: {sight: 0.5}, lasts: 2s}}\n"
    "tokens: {fire: {limit: 1}}\n"
    "queries: {hide: {among: cover}}\n"
    "subtrees: {bow: {wait: 0.2s}}\n"
    "archetypes:\n"
    "  thief: {faction: them, viewer: {}, move: {speed: 3}, body: {bones: {head: [0, 1.6, 0]}}}\n"
    "  guard:\n"
    "    faction: us\n"
    "    params: {pace: 3, reach: 2}\n"
    "    blackboard: {den: place, foe: entity, bold: true}\n"
    "    ranks: {old: {pace: 1}}\n"
    "    move: {speed: pace}\n"
    "    body: {bones: {head: [0, 1.6, 0]}}\n"
    "    scenes: {can: bow}\n"
    "    senses: [{sight: {shape: sphere, far: reach * 9, test: lamp, bone: head}}, hearing, smell]\n"
    "    brain:\n"
    "      first_of:\n"
    "        - {on: alarm, move_to: event.alarm, timeout: reach}\n"
    "        - {when: den.exists and luck < 9, do: [{move_to: den, within: reach}, ask]}\n"
    "        - {when: target.exists and bold, token: fire, do: [dig, {move_to: target}]}\n"
    "        - {when: target.exists, find: hide, move_to: spot}\n"
    "        - [dig, {patrol: round, timeout: 1s}, ask]\n"
    "  bird: {faction: us, params: {pace: 3}, move: {speed: pace, medium: air}, brain: wander}\n"
    "  ship: {faction: us, params: {pace: 3}, move: {speed: pace, medium: surface}, brain: wander}\n"
    "  pawn: {faction: us, turn_based: true, senses: [sight], brain: ask}\n"
    "  squad: {faction: us, group: {stock: {guard: 2}, roles: {lead: {limit: 1}}}}\n"
    "population: {full_within: 9, reduced_within: 20, abstract_within: 50}\n"
    "cast: {guard: {archetype: guard, count: 2, spread: 3}, thief: {archetype: thief, at: [2, 0, 4]}}\n"
    "expect: [{always: 'distance(guard, thief) * guard.pace > 0'}]\n";

const char *test_monkey_data(uint32_t index)
{
    static const char *const endings[TEST_MONKEY_PACKS] = {
        "level: {water: -1, boxes: [{from: [-6, -3, -6], to: [6, 0, 6]}, {from: [-1, 0, 2], to: [1, 1.1, 3]}]}",
        "board: {terrains: {grass: {symbol: g}, rock: {symbol: r, blocked: true}}, map: [ggg, grg, ggg]}",
        "level: {streamed: true}"};
    static char text[sizeof DATA + 200];
    snprintf(text, sizeof text, "%s%s", DATA, endings[index]);
    return text;
}

enum {
    KEPT = 8,
    MOST_ENTITIES = 60,
    ROOM = 1 << 19
};

typedef struct kept_bytes {
    size_t size;
    _Alignas(16) char bytes[ROOM];
} kept_bytes;

typedef struct monkey {
    const test_monkey_def *def;
    wits_world *world;
    wits_feed *feed;
    const uint8_t *next, *end;
    wits_entity entities[KEPT]; /* which stay here when they have gone */
    wits_handle handles[KEPT];
    uint32_t ticket, made;
    kept_bytes snapshot, save, agent, spare;
    bool meddles, is_inside; /* its callbacks call the world; one is doing so */
    const char *doing;
    char broken[200];
} monkey;

/* What one call's bytes stand for. Each call takes what it needs. */
typedef struct arguments {
    uint8_t call, word, choice;
    bool flag;
    uint32_t index, count;
    float number;
    wits_entity entity, other;
    wits_handle handle;
    wits_vec3 a, b;
    wits_pose pose;
    wits_value value;
} arguments;

static float number_of(uint8_t byte)
{
    static const float odd[] = {NAN,   INFINITY, -INFINITY, 3e38f, -3e38f, 1e18f, -1e18f, 9e6f,
                                -9e6f, 1e-40f,   1e-20f,    -0.0f, 3600,   360,   5e9f,   1e4f};
    return byte >= 240 ? odd[byte - 240] : byte < 160 ? (float)(byte % 20) / 4 : (float)(200 - byte) / 8;
}

static uint32_t index_of(uint8_t byte)
{
    static const uint32_t odd[] = {UINT32_MAX, 0x80000000, 0x7fffffff, 4095, 4096, 65536, 64, 33};
    return byte >= 248 ? odd[byte - 248] : byte < 128 ? 0 : byte % 12u;
}

static wits_entity entity_of(const monkey *m, uint8_t byte)
{
    const wits_entity odd[] = {0, UINT64_MAX, 1, wits_get_root(m->world), m->handles[0], m->entities[0] ^ 1ull << 32};
    return byte >= 250 ? odd[byte - 250] : m->entities[byte % KEPT];
}

static arguments next_arguments(monkey *m)
{
    uint8_t b[TEST_MONKEY_CALL] = {0};
    if (m->end - m->next >= TEST_MONKEY_CALL)
        memcpy(b, (m->next += TEST_MONKEY_CALL) - TEST_MONKEY_CALL, sizeof b);
    arguments a = {b[0],
                   b[1],
                   b[2],
                   b[2] & 1,
                   index_of(b[3]),
                   b[3] % 4u,
                   number_of(b[4]),
                   entity_of(m, b[5]),
                   entity_of(m, b[6]),
                   b[7] >= 250 ? entity_of(m, b[7]) : m->handles[b[7] % KEPT],
                   {number_of(b[8]), b[9] < 160 ? 0 : number_of(b[9]), number_of(b[10])},
                   {number_of(b[11]), number_of(b[12]), number_of(b[13])}};
    a.pose = (wits_pose){a.a, a.b, b[14] & 1 ? a.b : (wits_vec3){0}, b[14] < 200 ? 0 : a.index};
    const wits_value values[] = {wits_number_value(a.number),
                                 wits_bool_value(a.flag),
                                 {.as.entity = a.other, WITS_TYPE_ENTITY},
                                 {.as.place = {a.a, a.pose.frame}, WITS_TYPE_PLACE},
                                 {.as.vector = a.b, b[15] / 5u}};
    a.value = values[b[15] % WT_COUNT(values)];
    return a;
}

/* Mostly one of those listed. */
static const char *pick(const arguments *a, const char *const *words, size_t count)
{
    static const char *const odd[] = {NULL, "", "nobody", "guard afar", "the population", "\xff%n%s"};
    return a->word >= 250 ? odd[a->word - 250] : words[a->word % count];
}

#define ONE_OF(...) pick(a, (const char *const[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))
#define ARCHETYPE ONE_OF("guard", "thief", "bird", "ship", "pawn", "squad", "guard")
#define KEY ONE_OF("health", "pace", "reach", "den", "foe", "bold", "luck", "target")

static void require(monkey *m, bool holds, const char *promise)
{
    if (!holds && !m->broken[0])
        snprintf(m->broken, sizeof m->broken, "%s: %s", m->doing, promise);
}

static bool is_finite(wits_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static void make_call(monkey *m);

static void meddle(monkey *m)
{
    if (!m->meddles || m->is_inside)
        return;
    m->is_inside = true;
    make_call(m);
    m->is_inside = m->meddles = false;
}

static wits_status dig(void *user, wits_call *call)
{
    monkey *m = user;
    meddle(m);
    const arguments drawn = next_arguments(m), *a = &drawn;
    wits_call_set(call, KEY, a->value);
    wits_call_get(call, KEY);
    wits_call_argument(call, ONE_OF("depth"));
    wits_call_hold(call, ONE_OF("use"));
    wits_call_emit(call, ONE_OF("alarm", "done"), a->flag ? &a->value : NULL);
    wits_call_state(call, a->index);
    wits_call_rest(call, a->number);
    return (wits_status)(a->choice % 4);
}

static void stop_digging(void *user, wits_call *call)
{
    dig(user, call);
}

static void read_luck(void *user, wits_call *call, wits_payload *value)
{
    static const float lucks[] = {1, NAN, 20, -INFINITY};
    meddle(user);
    value->number = lucks[(wits_call_time(call) / 100000 + wits_call_entity(call)) % WT_COUNT(lucks)];
}

static bool is_lit(void *user, wits_call *call, wits_vec3 local)
{
    (void)call;
    meddle(user);
    return local.x > -3;
}

static void cast_rays(void *user, wits_ray *rays, uint32_t count)
{
    meddle(user);
    const arguments a = next_arguments(user);
    for (uint32_t i = 0; i < count; i++)
        rays[i].fraction = a.flag ? 1 : a.number;
}

static void hear(void *user, const char *text)
{
    (void)text;
    meddle(user);
}

static void see(void *user, const wits_stroke *stroke)
{
    require(user, is_finite(stroke->from) && is_finite(stroke->to), "a drawing is finite");
}

/* A callback may be on any thread, so a call from one leaves the world's error alone. */
static wits_result failure_of(monkey *m)
{
    const wits_result result = m->is_inside ? WITS_ERROR_BUSY : (wits_result)wits_world_error(m->world)->result;
    require(m, result != WITS_OK, "a call that gives 0 says why");
    return result;
}

static wits_result keep(monkey *m, uint64_t *kept, uint64_t id)
{
    if (id == 0)
        return failure_of(m);
    kept[m->made++ % KEPT] = id;
    return WITS_OK;
}

static wits_fixture fixture_of(const monkey *m, const arguments *a)
{
    wits_fixture f;
    wits_fixture_defaults(&f, sizeof f);
    f.kind = a->choice % 16u;
    f.owner = a->count == 3 ? a->entity : 0;
    f.position = a->a;
    f.frame = a->pose.frame;
    f.end = a->b;
    wits_vec3 *vectors[] = {&f.half_size, &f.half_size, &f.forward};
    float *numbers[] = {&f.radius, &f.angle, &f.strength, &f.lasts};
    *vectors[a->word % WT_COUNT(vectors)] = a->b;
    f.radius = a->word % 3 == 2;
    *numbers[a->word / 4u % WT_COUNT(numbers)] = a->number;
    f.material = a->word & 16 ? wits_name_of("smoke") : 0;
    f.mesh = a->word > 220 ? wits_name_of("slat") : 0;
    f.blocks = a->other == m->entities[0] ? a->index : f.blocks;
    return f;
}

static wits_result set_fixture(monkey *m, const arguments *a)
{
    const wits_handle handle = a->flag ? a->handle : wits_next_fixture(m->world, 0);
    wits_fixture fixture = fixture_of(m, a), old = fixture;
    wits_get_fixture(m->world, handle, &old);
    fixture.kind = a->count ? old.kind : fixture.kind;
    return wits_set_fixture(m->world, handle, &fixture);
}

static wits_tile tile_of(const arguments *a, wits_vec3 corners[4])
{
    static const uint32_t order[] = {0, 1, 2, 3}, count = 4;
    for (int i = 0; i < 4; i++)
        corners[i] = (wits_vec3){i < 2 ? -a->a.x : a->b.x, a->a.y, i % 3 == 0 ? -a->a.z : a->b.z};
    return (wits_tile){sizeof(wits_tile), a->pose.frame, ARCHETYPE, {corners, order, &count, NULL, NULL, 4, 1}};
}

static wits_route route_of(const arguments *a, wits_waypoint points[3])
{
    for (int i = 0; i < 3; i++)
        points[i] = (wits_waypoint){i % 2 ? a->b : a->a, a->number, i ? (wits_vec3){0} : a->b};
    return (wits_route){sizeof(wits_route), a->choice % 4u, ONE_OF("round", "new"), points, a->count, a->choice > 200};
}

static wits_handle attach_chunk(monkey *m, const arguments *a)
{
    const wits_tile tile = tile_of(a, (wits_vec3[4]){{0}});
    const wits_fixture fixture = fixture_of(m, a);
    const wits_cover cover = {0, a->a, a->b, a->b, a->count};
    const wits_route route = route_of(a, (wits_waypoint[3]){{{0}}});
    const uint32_t parts = a->choice / 16u;
    return wits_attach_chunk(m->world, &(wits_chunk){sizeof(wits_chunk), parts & 1, parts >> 1 & 1, parts >> 2 & 1,
                                                     parts >> 3, &tile, &fixture, &cover, &route});
}

static wits_result step_by_hand(wits_world *world, double seconds)
{
    uint32_t jobs = 0;
    wits_result result = wits_step_begin(world, seconds);
    while (result == WITS_OK && (result = wits_step_next(world, &jobs)) == WITS_OK && jobs > 0)
        for (uint32_t i = jobs + 2; i-- > 0;)
            wits_step_job(world, i);
    return result;
}

static wits_result push_scene(monkey *m, const arguments *a)
{
    m->ticket = wits_push_scene(
        m->world, a->entity,
        &(wits_scene_def){
            sizeof(wits_scene_def), a->b.x, ONE_OF("bow"), a->other, {a->a, a->pose.frame}, a->number, a->index});
    return m->ticket ? WITS_OK : failure_of(m);
}

/* An event of the last step, or else a made-up one. */
static wits_event latest(const monkey *m, wits_event_type type, const arguments *a)
{
    wits_event event;
    for (uint32_t i = 0; wits_get_event(m->world, i, &event); i++)
        if (event.type == type)
            return event;
    return (wits_event){.entity = a->entity, .ticket = a->index};
}

static wits_result finish_action(monkey *m, const arguments *a)
{
    const wits_event event = latest(m, WITS_EVENT_ACTION_STARTED, a);
    return wits_finish_action(m->world, event.entity, event.ticket, a->flag);
}

static wits_result play_frame(monkey *m, double seconds)
{
    const wits_result result = wits_step(m->world, seconds);
    wits_move_bodies(m->world, m->entities, NULL, KEPT, (float)seconds);
    return result;
}

static wits_result keep_bytes(kept_bytes *kept, const size_t *size, wits_result result)
{
    kept->size = result == WITS_OK ? *size : 0;
    return result;
}

#define INTO(kept, write, ...) keep_bytes(&(kept), &size, write(__VA_ARGS__, (kept).bytes, ROOM, &size))

/* Each call that can change the world: its name, whether it is all or nothing, and the call. */
#define CHANGES(X)                                                                                                     \
    X(step, false, wits_step(w, a->number))                                                                            \
    X(step_by_hand, false, step_by_hand(w, a->flag ? 0.1 : a->number))                                                 \
    X(frame, false, play_frame(m, 0.1))                                                                                \
    X(long_frame, false, play_frame(m, a->number))                                                                     \
    X(stray_job, false, (wits_step_job(w, a->index), wits_step_next(w, &(uint32_t){0}), wits_step(w, 0)))              \
    X(spawn, true, keep(m, m->entities, wits_spawn(w, ARCHETYPE, a->choice < 9 ? NULL : &a->pose)))                    \
    X(spawn_cast, true, keep(m, m->entities, wits_spawn_cast(w, ONE_OF("guard", "thief"), a->index)))                  \
    X(despawn, true, wits_despawn(w, e))                                                                               \
    X(set_asleep, true, wits_set_asleep(w, e, a->count == 0))                                                          \
    X(set_rank, true, wits_set_rank(w, e, ONE_OF("old")))                                                              \
    X(set_archetype, true, wits_set_archetype(w, e, ARCHETYPE))                                                        \
    X(set_pose, true, wits_set_pose(w, e, a->choice < 9 ? NULL : &a->pose))                                            \
    X(set_poses, false, wits_set_poses(w, (wits_entity[]){e, a->other}, (wits_pose[]){a->pose, {a->b}}, 2))            \
    X(move_bodies, false, wits_move_bodies(w, m->entities, (wits_pose[KEPT]){{{0}}}, 1 + a->count, a->number))         \
    X(set_frame, true, wits_set_frame(w, a->index, a->a, a->b, (wits_vec3){0, a->number, 0}))                          \
    X(shift_origin, true, wits_shift_origin(w, a->a))                                                                  \
    X(set_value, true, wits_set_value(w, e, KEY, a->value))                                                            \
    X(set_number, true, wits_set_number(w, e, KEY, a->number))                                                         \
    X(set_bool, true, wits_set_bool(w, e, KEY, a->flag))                                                               \
    X(send_event, true, wits_send_event(w, e, ONE_OF("alarm", "done"), a->flag ? &a->value : NULL))                    \
    X(finish_action, true, finish_action(m, a))                                                                        \
    X(set_trace, true, wits_set_trace(w, a->flag ? e : 0, (wits_trace_level)a->count))                                 \
    X(set_profile, true, wits_set_profile(w, a->flag ? hear : NULL, m))                                                \
    X(bind_action, true,                                                                                               \
      wits_bind_action(w, &(wits_action_def){sizeof(wits_action_def), ONE_OF("dig"), dig, dig, stop_digging, m}))      \
    X(bind_fact, true, wits_bind_fact(w, &(wits_fact_def){sizeof(wits_fact_def), ONE_OF("luck"), read_luck, m}))       \
    X(bind_shape, true, wits_bind_shape(w, ONE_OF("lamp"), is_lit, m))                                                 \
    X(join, true, wits_join(w, e, a->other))                                                                           \
    X(give_body, true, wits_give_body(w, latest(m, WITS_EVENT_BODY_WANTED, a).entity, a->flag ? &a->pose : NULL))      \
    X(refuse_body, true, wits_refuse_body(w, latest(m, WITS_EVENT_BODY_WANTED, a).entity))                             \
    X(populate, false, wits_populate(w))                                                                               \
    X(set_route, true, wits_set_route(w, (wits_route[]){route_of(a, (wits_waypoint[3]){{{0}}})}))                      \
    X(set_water_level, true, wits_set_water_level(w, a->number - 2))                                                   \
    X(add_tile, true, keep(m, m->handles, wits_add_tile(w, (wits_tile[]){tile_of(a, (wits_vec3[4]){{0}})})))           \
    X(attach_chunk, true, keep(m, m->handles, attach_chunk(m, a)))                                                     \
    X(detach_chunk, true, wits_detach_chunk(w, a->handle))                                                             \
    X(push_scene, true, push_scene(m, a))                                                                              \
    X(cancel_scene, true, wits_cancel_scene(w, e, a->flag ? m->ticket : a->index))                                     \
    X(set_possessed, true, wits_set_possessed(w, e, a->flag))                                                          \
    X(plant_memory, true, wits_plant_memory(w, e, a->other, a->flag ? &(wits_place){a->a, a->pose.frame} : NULL))      \
    X(erase_memory, true, wits_erase_memory(w, e, a->other))                                                           \
    X(set_hour, true, wits_set_hour(w, a->number, a->b.x))                                                             \
    X(remove, true, wits_remove(w, a->handle))                                                                         \
    X(set_bone, true, wits_set_bone(w, e, ONE_OF("head"), a->a, a->b, (wits_vec3){0, a->number, 0}))                   \
    X(add_fixture, true, keep(m, m->handles, wits_add_fixture(w, (wits_fixture[]){fixture_of(m, a)})))                 \
    X(set_fixture, true, set_fixture(m, a))                                                                            \
    X(switch_fixture, true, wits_switch_fixture(w, a->handle, a->flag))                                                \
    X(emit, true,                                                                                                      \
      keep(m, m->handles,                                                                                              \
           wits_emit_stimulus(w, &(wits_stimulus){sizeof(wits_stimulus),                                               \
                                                  a->number,                                                           \
                                                  ONE_OF("bang", "scent"),                                             \
                                                  a->flag ? e : 0,                                                     \
                                                  a->count ? 0 : a->other,                                             \
                                                  {a->a, a->pose.frame}})))                                            \
    X(add_modifier, true, keep(m, m->handles, wits_add_modifier(w, a->flag ? e : 0, ONE_OF("fog"), a->number)))        \
    X(answer_ray, true, wits_answer_ray(w, a->index, a->number))                                                       \
    X(set_token_limit, true, wits_set_token_limit(w, ONE_OF("fire"), a->number))                                       \
    X(set_tilemap, true,                                                                                               \
      wits_set_tilemap(w, &(wits_tilemap){sizeof(wits_tilemap), 3 * a->count, a->index > 64 ? a->index << 9 : 7,       \
                                          a->number, a->b.x, a->a}))                                                   \
    X(fill_tilemap, true,                                                                                              \
      wits_fill_tilemap(w, (int32_t)a->index, a->word % 9 - 2, a->index + 1, a->count, a->choice % 5u))                \
    X(begin_turn, true, wits_begin_turn(w, e, a->number))                                                              \
    X(set_points, true, wits_set_points(w, e, a->number))                                                              \
    X(next_order, false, wits_next_order(w, e, &(wits_order){0}))                                                      \
    X(set_terrain, true, wits_set_terrain(w, a->index, ONE_OF("grass", "rock"), a->number))                            \
    X(save, true, INTO(m->save, wits_save, w))                                                                         \
    X(load, true, wits_load(w, m->save.bytes, m->save.size))                                                           \
    X(restore, true, wits_restore(w, m->snapshot.bytes, m->snapshot.size))                                             \
    X(store_agent, true, INTO(m->agent, wits_store_agent, w, e))                                                       \
    X(bring_back, true,                                                                                                \
      keep(m, m->entities, wits_bring_back(w, m->agent.bytes, m->agent.size, a->flag ? &a->pose : NULL)))              \
    X(reload, false, wits_reload(w, a->word < 250 ? m->def->packs[a->word % TEST_MONKEY_PACKS] : NULL))

#define FUNCTION(name, is_whole, call)                                                                                 \
    static wits_result change_##name(monkey *m, const arguments *a)                                                    \
    {                                                                                                                  \
        wits_world *w = m->world;                                                                                      \
        const wits_entity e = a->entity;                                                                               \
        size_t size = 0;                                                                                               \
        (void)w, (void)e, (void)size;                                                                                  \
        return call;                                                                                                   \
    }
CHANGES(FUNCTION)

#define ENTRY(name, is_whole, call) {#name, change_##name, is_whole},
static const struct change {
    const char *name;
    wits_result (*make)(monkey *m, const arguments *a);
    bool is_whole;
} KINDS[] = {CHANGES(ENTRY)};

uint32_t test_monkey_kinds(void)
{
    return WT_COUNT(KINDS);
}

const char *test_monkey_kind(uint32_t kind)
{
    return KINDS[kind].name;
}

static void ask_of_entity(monkey *m, const arguments *a)
{
    const wits_world *w = m->world;
    const wits_entity e = a->entity;
    wits_vec3 points[3];
    wits_pose pose = {{0}};
    wits_input input = {0};
    char text[40];
    wits_get_inputs(w, &e, &input, 1);
    wits_get_input(w, e, &input);
    require(m, is_finite(input.move) && is_finite(input.look) && isfinite(input.speed), "an input is finite");
    wits_get_pose(w, e, &pose);
    wits_get_world_pose(w, e, &pose);
    require(m, is_finite(pose.position) && is_finite(pose.forward), "a pose is finite");
    pose = a->pose;
    if (wits_motor_move(w, e, &(wits_input){.move = a->b, a->a, a->b.x, a->b.y, a->b.z}, a->number, &pose) == WITS_OK)
        require(m, is_finite(pose.position) && is_finite(pose.forward), "the motor's pose is finite");
    wits_get_info(w, e, &(wits_entity_info){0});
    wits_get_value(w, e, KEY, &(wits_value){{{{0}}}});
    wits_get_key(w, e, a->index, &(wits_key_info){.name = 0});
    wits_evaluate(w, a->index, e, &(wits_value){.type = 0});
    wits_evaluate_pair(w, a->index, e, a->other, &(wits_value){.type = 0});
    wits_describe_entity(w, e, text, a->choice % sizeof text);
    wits_describe_expression(w, a->index, e, text, a->choice % sizeof text);
    wits_get_animation(w, e, &(wits_animation){0});
    wits_get_trajectory(w, e, a->number, (wits_pose[3]){{{0}}}, a->count);
    wits_draw(w, a->flag ? e : 0, UINT32_MAX, see, m);
    wits_get_claim(w, e, a->index, &(wits_claim){0});
    wits_get_memory(w, e, a->index, &(wits_memory){0});
    wits_get_membership(w, e, &(wits_membership){0});
    wits_next_member(w, e, a->other);
    wits_next_entity(w, e);
    wits_next_body(w, e);
    wits_get_round(w, e, points, a->count);
    wits_take_census(w, e);
    wits_get_movement(w, e, &(wits_movement){0});
    wits_get_path(w, e, points, a->count);
    wits_has_scene(w, e, a->index);
    wits_get_alertness(w, e, &(wits_alertness){0});
    wits_get_meter(w, e, a->other);
    wits_get_sensor(w, e, a->index, &(wits_sensor_info){.kind = 0});
    wits_sensor_contains(w, e, a->index, a->a);
    wits_get_point(w, e, a->index, points);
    wits_get_belief(w, e, points, a->count);
    wits_get_spot(w, e, a->index, &(wits_spot){0});
    wits_get_encounter_members(w, wits_get_encounter(w, e), (wits_entity[3]){0}, a->count);
    wits_get_plan_step(w, e, a->index, &(wits_plan_step){0});
}

static void ask_of_world(monkey *m, const arguments *a)
{
    const wits_world *w = m->world;
    char text[80];
    wits_event event = {a->entity, a->other, a->value, a->choice, a->word, a->index, a->index, a->index, a->index};
    wits_describe_event(w, &event, text, sizeof text);
    if (wits_get_event(w, a->index, &event) || wits_get_trace(w, a->index, &event) ||
        wits_get_loss(w, a->index, &event))
        wits_describe_event(w, &event, text, a->choice % sizeof text);
    wits_is_in_view(w, a->a, a->number);
    wits_get_strength(w, ONE_OF("woods"));
    wits_get_route(w, ONE_OF("round", "new"), (wits_waypoint[3]){{{0}}}, a->count, &(uint32_t){0});
    wits_world_navmesh(w, ARCHETYPE, a->index);
    wits_get_water_level(w, &(float){0});
    require(m, isfinite(wits_get_hour(w)) && is_finite(wits_get_origin(w)), "the hour and the origin are finite");
    wits_get_fixture(w, a->handle, &(wits_fixture){sizeof(wits_fixture)});
    wits_find_fixture(w, ONE_OF("door"));
    wits_next_fixture(w, a->handle);
    wits_get_stimulus(w, a->index, &(wits_stimulus_info){0});
    wits_get_ray(w, a->index, &(wits_ray){0});
    wits_get_sight_line(w, a->index, &(wits_sight_line){0});
    wits_get_sense_counts(w);
    wits_get_covers(w, ARCHETYPE, a->flag ? a->handle : 0, (wits_cover[3]){{0}}, a->count);
    wits_shot_is_blocked(w, a->a, a->b);
    wits_get_tilemap(w, &(wits_tilemap){sizeof(wits_tilemap)});
    wits_tilemap_at(w, (int32_t)a->index, a->word - 9);
    wits_from_pixels(w, wits_to_pixels(w, a->a));
    wits_get_board(w, &(wits_board_def){sizeof(wits_board_def)});
    size_t size = 0;
    wits_feed_collect(m->feed, w);
    INTO(m->spare, wits_feed_write, m->feed, w);
    if (a->count == 0)
        INTO(m->snapshot, wits_snapshot, w);
}

static void make_call(monkey *m)
{
    const arguments a = next_arguments(m);
    /* A quarter of the calls step, and an eighth ask. */
    const uint32_t kind = a.call < 64 ? a.call % 16u > 3 ? 2 : a.call % 16u : (a.call - 64u) % WT_COUNT(KINDS);
    const uint64_t hash = wits_hash(m->world);
    if (!m->is_inside)
        m->doing = a.call >= 224 ? "questions" : KINDS[kind].name;
    if (a.call >= 224) {
        /* Questions may run on many threads at once, so the world cannot tell that one is under way. */
        m->meddles = false;
        (a.call % 2 ? ask_of_entity : ask_of_world)(m, &a);
        require(m, wits_hash(m->world) == hash, "a question changes nothing");
        return;
    }
    m->meddles |= a.choice % 4 == 0;
    const wits_result result = KINDS[kind].make(m, &a);
    char promise[80];
    snprintf(promise, sizeof promise, "%s from a callback is refused", KINDS[kind].name);
    if (m->is_inside)
        require(m, result != WITS_OK && wits_hash(m->world) == hash, promise);
    else if (result != WITS_OK && result != WITS_ERROR_MEMORY && result != WITS_ERROR_REFUSED && KINDS[kind].is_whole)
        require(m, wits_hash(m->world) == hash, "a call that is refused changes nothing");
    else if (result == WITS_OK && m->def->successes)
        m->def->successes[kind]++;
}

static void check_it_is_usable(monkey *m)
{
    size_t size = 0;
    m->doing = "at the end";
    m->meddles = false;
    m->next = m->end;
    /* Memory may still be refused, but only once. */
    bool works = false;
    for (int tries = 0; tries < 2 && !works; tries++)
        works = wits_step(m->world, 0.1) == WITS_OK && INTO(m->save, wits_save, m->world) == WITS_OK;
    require(m, works, "the world steps and saves");
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = wits_world_get_info(m->world).pack;
    wits_world *twin = wits_world_create(&def, NULL);
    require(m, wits_load(twin, m->save.bytes, m->save.size) == WITS_OK, wits_world_error(twin)->message);
    wits_difference difference;
    if (wits_find_difference(twin, m->world, &difference))
        require(m, false, difference.field);
    require(m, wits_hash(twin) == wits_hash(m->world), "its save loads as the same state");
    wits_world_destroy(twin);
}

const char *test_monkey(const test_monkey_def *def, const uint8_t *bytes, size_t size)
{
    static monkey the_monkey;
    monkey *m = &the_monkey;
    memset(m, 0, offsetof(monkey, snapshot));
    m->snapshot.size = m->save.size = m->agent.size = 0;
    m->broken[0] = 0;
    m->meddles = false;
    m->def = def;
    m->next = bytes;
    m->end = bytes + size;
    const arguments a = next_arguments(m);
    wits_world_def world;
    wits_world_defaults(&world, sizeof world);
    world.pack = def->packs[a.call % TEST_MONKEY_PACKS];
    world.max_entities = MOST_ENTITIES;
    world.allocator = def->allocator;
    world.defer_rays = a.count == 1;
    world.cast_rays = a.count == 2 ? cast_rays : NULL;
    world.log = hear;
    world.rays_user = world.log_user = m;
    m->world = wits_world_create(&world, NULL);
    if (!m->world)
        return def->allocator.allocate ? NULL : "no world could be made";
    wits_feed_def feed;
    wits_feed_defaults(&feed, sizeof feed);
    m->feed = wits_feed_create(&feed, NULL);
    if (def->write)
        wits_start_recording(m->world, def->write, def->user);
    static const char *const first[KEPT] = {"guard", "thief", "guard", "squad", "bird", "ship", "pawn", "guard"};
    for (int i = 0; i < KEPT; i++)
        m->entities[i] =
            wits_spawn(m->world, first[i], &(wits_pose){{(float)i - 4, 0, i == 5 ? 9.0f : (float)(i % 2)}});
    change_bind_action(m, &(arguments){0});
    change_bind_fact(m, &(arguments){0});
    change_bind_shape(m, &(arguments){0});
    while (m->end - m->next >= TEST_MONKEY_CALL && !m->broken[0])
        make_call(m);
    check_it_is_usable(m);
    wits_feed_destroy(m->feed);
    wits_world_destroy(m->world);
    return m->broken[0] ? m->broken : NULL;
}
