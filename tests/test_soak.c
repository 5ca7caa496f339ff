/* A small world is played for a long time, with deaths, spawns, saves and reloads. It must not grow, allocate in a
 * steady step, leak a claim or leave an agent stuck. An argument gives the hours to play, and a second the seed. */
#include "support/holdings.h"

#include "tactics/query.h"
#include "tactics/tokens.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RATE = 20,
    MINUTE = 60 * RATE,
    ROUND = 10 * MINUTE,
    UPSET_EVERY = 47 * RATE, /* out of step with all that the data does */
    PATIENCE = 3 * MINUTE,   /* no brain here stays in one place so long */
    GRACE = RATE,            /* for the arbiter and the groups to catch up */
    SETTLING = 2 * RATE,
    MOST_OUTGROWINGS = 6,
    CHURN = 400,
    CRATES_EVERY = 71 * RATE,
    MOST_SLOTS = 32,
    VERSIONS = 3
};

/* What must happen in each round, or the checks would pass on a world in which nothing does. */
#define DEEDS(X) X(deaths) X(bodies) X(tokens) X(covers) X(seats) X(roles)
#define DEED_ID(name) DEED_##name,
#define DEED_NAME(name) #name,
enum {
    DEEDS(DEED_ID) DEED_COUNT
};
static const char *const DEED_NAMES[] = {DEEDS(DEED_NAME)};

/* Each time is the last tick at which all was well. */
typedef struct watched {
    wits_entity entity;
    wits_vec3 anchor;
    uint64_t moved, bids_fitted, roles_fitted;
    uint32_t token_node, spot_node;
} watched;

typedef struct soak soak;
struct soak {
    sandbox *game;
    wits_world *world;
    const wits_pack *packs[VERSIONS];
    test_memory memory;
    void (*sabotage)(soak *s); /* runs as part of each tick */
    uint64_t tick, upsets, switches, shaken_at, steady_steps, outgrowings;
    uint64_t deeds[DEED_COUNT];
    watched watched[MOST_SLOTS];
    size_t most_bytes[2], most_saved[2]; /* in each half of the run */
    char fault[200];
};

#define require(s, condition, ...)                                                                                     \
    ((void)((condition) || (s)->fault[0] || snprintf((s)->fault, sizeof(s)->fault, __VA_ARGS__)))

/* The second version lets every brain go on. The third has other trees, records and cover. */
static void cook_versions(const wits_pack *packs[VERSIONS])
{
    static const char path[] = "tests/soak/yard.yaml";
    static const wits_pack *cooked[VERSIONS];
    if (!cooked[0]) {
        const char *text = test_read(path, NULL);
        const char *other = test_replaced(text, "{name: sit, wait: [2s, 5s]}", "[{wait: 1s}, {name: sit, wait: 3s}]");
        other = test_replaced(other, "    facts: {health", "    blackboard: {medals: 0}\n    facts: {health");
        other = test_replaced(other, "[7, 0, -5], to: [7.6, 1.1, -1]", "[7, 0, -3], to: [7.6, 1.1, 1]");
        cooked[0] = test_open(test_cook(path, text));
        cooked[1] = test_open(test_cook(path, test_replaced(text, "camping: 4", "camping: 9")));
        cooked[2] = test_open(test_cook(path, other));
    }
    memcpy(packs, cooked, sizeof cooked);
}

static wits_call call_of(const soak *s, wits_entity entity)
{
    wits_call call;
    assert_true(wt_call_peek(&call, &s->world->state->sim, entity));
    return call;
}

static wits_membership membership_of(const soak *s, wits_entity entity)
{
    wits_membership membership;
    assert_ok(wits_get_membership(s->world, entity, &membership));
    return membership;
}

static bool is_on_duty(const soak *s, wits_entity entity)
{
    return membership_of(s, entity).has_body && !call_of(s, entity).agent->asleep;
}

static void check_claims(soak *s, watched *w)
{
    uint32_t token = WITS_NO_INDEX, spot = WITS_NO_INDEX;
    bool fights = false, rests = false;
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(s->world, w->entity, i, &claim); i++) {
        fights |= claim.kind == WITS_CLAIM_BRANCH && claim.name == wits_name_of("fight");
        rests |= claim.kind == WITS_CLAIM_BRANCH && claim.name == wits_name_of("rest");
        if (claim.kind != WITS_CLAIM_TOKEN && claim.kind != WITS_CLAIM_SPOT)
            continue;
        const bool is_seat = claim.name == wits_name_of("bench");
        require(s, is_on_duty(s, w->entity) && (is_seat ? rests : fights), "a claim on %s has outlived its branch",
                wits_pack_text(wits_world_get_info(s->world).pack, claim.name));
        *(claim.kind == WITS_CLAIM_TOKEN ? &token : &spot) = claim.node;
    }
    if (spot != w->spot_node && spot != WITS_NO_INDEX) {
        const wits_spot found = test_spot(s->world, w->entity);
        s->deeds[DEED_covers] += found.cover != WITS_COVER_NONE;
        s->deeds[DEED_seats] += found.query == wits_name_of("bench");
    }
    s->deeds[DEED_tokens] += token != w->token_node && token != WITS_NO_INDEX;
    w->token_node = token;
    w->spot_node = spot;
}

/* The arbiter counts bids and leases as well as claims, so one that outlasts its claim keeps others out. */
static void check_arbiter(soak *s, watched *w)
{
    const wits_call call = call_of(s, w->entity);
    bool fits = true;
    for (uint32_t i = 0; is_on_duty(s, w->entity) && i < wt_archetype_of(&call)->tokens.count; i++)
        fits &= wt_bid_at(&call, i)->state < WT_BID_HELD || wt_holds_token(&call, wt_token_at(&call, i)->name);
    w->bids_fitted = fits ? s->tick : w->bids_fitted;
    require(s, s->tick - w->bids_fitted < GRACE, "a pool counts a token that nobody holds");
    for (uint32_t i = 0; i < wt_archetype_of(&call)->queries.count; i++)
        require(s, wt_finding_of(&call, wt_query_at(&call, i))->reserved.until < wt_deadline(call.sim, 1),
                "a spot stays reserved for nobody");
}

/* Each of a band's two roles has one holder, as far as it has members on duty. */
static void check_roles(soak *s, watched *w)
{
    uint32_t on_duty = 0, points = 0, seconds = 0, absent = 0;
    for (wits_entity m = wits_next_member(s->world, w->entity, 0); m; m = wits_next_member(s->world, w->entity, m)) {
        const wits_name role = membership_of(s, m).role;
        on_duty += is_on_duty(s, m);
        points += role == wits_name_of("point");
        seconds += role == wits_name_of("second");
        absent += role && call_of(s, m).agent->asleep & WT_PUT_TO_SLEEP;
    }
    bool fits = points + seconds == 0;
    if (w->entity != wits_get_root(s->world))
        fits = absent == 0 && points <= 1 && seconds <= 1 && points + seconds >= (on_duty < 2 ? on_duty : 2);
    w->roles_fitted = fits ? s->tick : w->roles_fitted;
    require(s, s->tick - w->roles_fitted < GRACE, "a role is vacant, or held by one who should not have it");
}

static void check_progress(soak *s, watched *w)
{
    const wits_vec3 position = test_position(s->world, w->entity);
    if (test_apart(position, w->anchor) > 2) {
        w->anchor = position;
        w->moved = s->tick;
    }
    require(s, s->tick - w->moved < PATIENCE, "an agent is stuck in '%s' at [%.1f, %.1f]",
            test_doing(s->world, w->entity), position.x, position.z);
}

static void check_everyone(soak *s)
{
    for (wits_entity e = wits_next_entity(s->world, 0); e; e = wits_next_entity(s->world, e)) {
        require(s, wt_entity_index(e) < MOST_SLOTS, "entities pile up");
        watched *w = &s->watched[wt_entity_index(e) % MOST_SLOTS];
        if (w->entity != e)
            *w = (watched){e, {0}, s->tick, s->tick, s->tick, WITS_NO_INDEX, WITS_NO_INDEX};
        check_claims(s, w);
        check_arbiter(s, w);
        if (membership_of(s, e).is_group)
            check_roles(s, w);
        else if (is_on_duty(s, e))
            check_progress(s, w);
        else
            w->moved++; /* its time away does not count, and does not clear it */
    }
}

static size_t room_in_lists(const soak *s)
{
    const wt_sim *sim = &s->world->state->sim;
    size_t room = (size_t)sim->events.capacity + sim->society->arrivals.capacity + sim->arbiter->tenders.capacity;
    for (int i = 0; i < WT_LIST_COUNT; i++)
        room += sim->lists[i].capacity;
    return room;
}

/* After the first round a step is steady, unless it closely follows a load or a change of the bodies or the level, or
 * one of the world's lists is longer than it has ever had room for. Lists double, so that must be rare. */
static void play_tick(soak *s)
{
    const size_t calls = s->memory.calls, room = room_in_lists(s);
    const uint32_t entities = wits_world_get_info(s->world).entities;
    test_play(s->game, 1);
    s->tick++;
    if (s->sabotage)
        s->sabotage(s);
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(s->game, &count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t kind = happenings[i].kind;
        s->deeds[DEED_deaths] += kind == SANDBOX_DIES;
        s->deeds[DEED_bodies] += kind == SANDBOX_APPEARS;
        s->deeds[DEED_roles] += kind == SANDBOX_SERVES;
        s->shaken_at = kind == SANDBOX_APPEARS || kind == SANDBOX_VANISHES ? s->tick : s->shaken_at;
    }
    s->shaken_at = wits_world_get_info(s->world).entities > entities ? s->tick : s->shaken_at;
    if (s->tick > ROUND && s->tick - s->shaken_at > SETTLING) {
        const bool has_outgrown = room_in_lists(s) > room;
        s->outgrowings += has_outgrown;
        s->steady_steps += !has_outgrown;
        require(s, s->memory.calls == calls || has_outgrown, "a steady step allocates");
        require(s, s->outgrowings <= MOST_OUTGROWINGS, "a list keeps growing");
    }
    check_everyone(s);
}

static void reload(soak *s, uint64_t version)
{
    wits_error error;
    if (!sandbox_reload(s->game, s->packs[version % VERSIONS], &error))
        fail_msg("%s", error.message);
    s->shaken_at = s->tick;
}

static void save_and_load(soak *s)
{
    const uint64_t hash = sandbox_hash(s->game);
    size_t size;
    wits_error error;
    void *bytes = sandbox_save(s->game, &size);
    assert_non_null(bytes);
    if (!sandbox_load(s->game, bytes, size, &error))
        fail_msg("%s", error.message);
    free(bytes);
    s->shaken_at = s->tick;
    require(s, sandbox_hash(s->game) == hash, "a save does not load as it was");
}

static void note_size(soak *s, bool is_late)
{
    size_t saved = 0;
    wits_snapshot(s->world, NULL, 0, &saved);
    if (saved > s->most_saved[is_late])
        s->most_saved[is_late] = saved;
    if (s->memory.live_bytes > s->most_bytes[is_late])
        s->most_bytes[is_late] = s->memory.live_bytes;
}

static void switch_crates(soak *s)
{
    assert_ok(wits_switch_fixture(s->world, wits_find_fixture(s->world, "crates"), s->switches++ % 2 != 0));
    s->shaken_at = s->tick;
}

/* A navmesh keeps the litter of its changes up to a bound. The churn takes it there, so that all rounds compare. */
static void play_round(soak *s, bool is_upset, bool is_late)
{
    uint64_t before[DEED_COUNT];
    memcpy(before, s->deeds, sizeof before);
    for (uint32_t i = 1; i <= ROUND && !s->fault[0]; i++) {
        play_tick(s);
        if (i % RATE == 0)
            note_size(s, is_late);
        if (i <= CHURN || i % CRATES_EVERY == 0)
            switch_crates(s);
        if (!is_upset || s->tick % UPSET_EVERY != 0)
            continue;
        if (s->upsets++ % 2 == 0)
            save_and_load(s);
        else
            reload(s, s->upsets / 2);
    }
    for (int i = 0; i < DEED_COUNT; i++)
        require(s, s->deeds[i] > before[i], "a round has passed with no %s", DEED_NAMES[i]);
}

/* A load builds the world afresh, which could hide what has piled up or got stuck. So the middle third has none. */
static void run(soak *s, uint32_t rounds, uint64_t seed)
{
    cook_versions(s->packs);
    s->game = sandbox_create(&(sandbox_def){s->packs[0], seed, .allocator = test_allocator(&s->memory)}, NULL);
    assert_non_null(s->game);
    s->world = sandbox_world(s->game);
    for (uint32_t round = 0; round < rounds && !s->fault[0]; round++)
        play_round(s, 3 * round / rounds != 1, 2 * round >= rounds);
    require(s, s->most_bytes[1] <= s->most_bytes[0] + s->most_bytes[0] / 20, "memory grows from %zu bytes to %zu",
            s->most_bytes[0], s->most_bytes[1]);
    require(s, s->most_saved[1] <= s->most_saved[0] + s->most_saved[0] / 4, "the state grows from %zu bytes to %zu",
            s->most_saved[0], s->most_saved[1]);
    sandbox_destroy(s->game);
    require(s, s->memory.live_bytes == 0, "memory outlives the world");
}

static uint32_t rounds_to_play = TEST_THINNING > 1 ? 3 : 6;
static uint64_t seed_to_play = 1;

TEST(a_long_run_stays_flat_and_lively)
{
    soak s = {0};
    assert_true(rounds_to_play > 0);
    run(&s, rounds_to_play, seed_to_play);
    print_message("%.1f hours, %zu steps, %zu loads and reloads\n", (double)s.tick / (60 * MINUTE), (size_t)s.tick,
                  (size_t)s.upsets);
    print_message("%zu steady steps, and %zu more in which a list outgrew its room\n", (size_t)s.steady_steps,
                  (size_t)s.outgrowings);
    for (int i = 0; i < DEED_COUNT; i++)
        print_message("%12zu %s\n", (size_t)s.deeds[i], DEED_NAMES[i]);
    print_message("most memory in each half: %zu and %zu bytes; most state: %zu and %zu\n", s.most_bytes[0],
                  s.most_bytes[1], s.most_saved[0], s.most_saved[1]);
    if (s.fault[0])
        fail_msg("at tick %zu: %s", (size_t)s.tick, s.fault);
}

static void assert_caught(void (*sabotage)(soak *s), const char *fault)
{
    soak s = {.sabotage = sabotage};
    run(&s, 2, 1);
    assert_contains(s.fault, fault);
}

static void leak(soak *s)
{
    s->memory.live_bytes += 16;
}

static void leak_once(soak *s)
{
    s->memory.live_bytes += s->tick == 1;
}

static void allocate(soak *s)
{
    wt_release(&s->world->def.allocator, wt_allocate(&s->world->def.allocator, 1, 1));
}

static void hoard(soak *s)
{
    wt_sim *sim = &s->world->state->sim;
    wt_list *list = &sim->lists[WT_LIST_MODIFIERS];
    if (s->tick > ROUND && s->tick % MINUTE == 0)
        assert_true(wt_list_reserve(sim, list, list->capacity + 1));
}

static void breed(soak *s)
{
    if (s->tick % RATE == 0)
        test_spawn(s->world, "visitor", 0, 100);
}

TEST(growth_and_allocation_are_caught)
{
    assert_caught(leak, "memory grows");
    assert_caught(leak_once, "memory outlives the world");
    assert_caught(allocate, "a steady step allocates");
    assert_caught(hoard, "a list keeps growing");
    assert_caught(breed, "entities pile up");
}

/* False if no soldier is in that branch. */
static bool find_soldier(const soak *s, const char *doing, wits_call *call)
{
    for (wits_entity e = wits_next_body(s->world, 0); e; e = wits_next_body(s->world, e))
        if (strcmp(test_doing(s->world, e), doing) == 0) {
            *call = call_of(s, e);
            return true;
        }
    return false;
}

static void leave_token(soak *s)
{
    wits_call call;
    if (find_soldier(s, "march", &call))
        wt_claim_add(&call, &call.sim->tables.nodes[wt_archetype_of(&call)->nodes.first], WITS_CLAIM_TOKEN,
                     wits_name_of("fire"));
}

static void leave_bid(soak *s)
{
    wits_call call;
    if (find_soldier(s, "sit", &call))
        wt_bid_at(&call, 0)->state = WT_BID_HELD;
}

static void leave_reservation(soak *s)
{
    wits_call call;
    if (find_soldier(s, "sit", &call))
        wt_finding_of(&call, wt_query_at(&call, 0))->reserved.until = UINT64_MAX;
}

static void misname_seat(soak *s)
{
    wits_call call;
    if (find_soldier(s, "sit", &call))
        wt_claim_find(&call, NULL, WITS_CLAIM_SPOT)->name = wits_name_of("nearest_cover");
}

static void promote_everyone(soak *s)
{
    for (wits_entity e = wits_next_body(s->world, 0); e; e = wits_next_body(s->world, e)) {
        const wits_call call = call_of(s, e);
        wt_kin_of(&call)->role = wits_name_of("point");
    }
}

TEST(leaked_claims_are_caught)
{
    assert_caught(leave_token, "a claim on fire has outlived its branch");
    assert_caught(misname_seat, "a claim on nearest_cover has outlived its branch");
    assert_caught(leave_bid, "a pool counts a token that nobody holds");
    assert_caught(leave_reservation, "a spot stays reserved for nobody");
    assert_caught(promote_everyone, "a role is vacant, or held by one who should not have it");
}

static void pin_visitor(soak *s)
{
    assert_ok(sandbox_teleport(s->game, 0, (wits_vec3){0, 0, 20}));
}

static void withhold_tokens(soak *s)
{
    static const char *const pools[] = {"fire", "move", "investigate", "grenade", "suppress", "flank"};
    for (size_t i = 0; i < sizeof pools / sizeof *pools; i++)
        assert_ok(wits_set_token_limit(s->world, pools[i], 0));
}

static void remove_benches(soak *s)
{
    wits_fixture fixture;
    wits_fixture_defaults(&fixture, sizeof fixture);
    for (wits_handle h = wits_next_fixture(s->world, 0); h; h = wits_next_fixture(s->world, h))
        if (wits_get_fixture(s->world, h, &fixture) == WITS_OK && fixture.kind == WITS_FIXTURE_OBJECT)
            assert_ok(wits_switch_fixture(s->world, h, false));
}

TEST(standstills_are_caught)
{
    assert_caught(pin_visitor, "an agent is stuck");
    assert_caught(withhold_tokens, "an agent is stuck");
    assert_caught(remove_benches, "a round has passed with no seats");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_run_stays_flat_and_lively),
        cmocka_unit_test(growth_and_allocation_are_caught),
        cmocka_unit_test(leaked_claims_are_caught),
        cmocka_unit_test(standstills_are_caught),
    };
    if (argc > 1) {
        rounds_to_play = 6 * (uint32_t)strtoul(argv[1], NULL, 10);
        seed_to_play = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
        cmocka_set_test_filter("a_long_run*");
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
