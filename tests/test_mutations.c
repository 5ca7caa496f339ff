/* Damaged data, packs and saves are refused or harmless. Packs and saves are sealed again after the damage, so that it
 * reaches the checks behind the checksum. For a longer search, set WITS_MUTATIONS to a multiple of the usual rounds. */
#include "core/tables.h"
#include "support/trials.h"
#include "support/worlds.h"
#include "world/save.h"
#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TREES test_read("tests/fuzz/samples/trees.yaml", NULL)
#define SENSES test_read("tests/fuzz/samples/senses.yaml", NULL)
#define MINDS test_read("tests/fuzz/samples/minds.yaml", NULL)

static uint64_t rounds(uint64_t usual)
{
    const char *multiple = getenv("WITS_MUTATIONS");
    return usual * (multiple ? strtoull(multiple, NULL, 10) : 1) / TEST_THINNING;
}

static void play(const wits_pack *pack, bool traced)
{
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        if (entry.count > 100)
            return;
    wits_error error = {0};
    sandbox *game = sandbox_create(&(sandbox_def){pack, 1}, &error);
    if (game && traced)
        wits_set_trace(sandbox_world(game), 0, WITS_TRACE_ALL);
    for (int i = 0; game && i < 15 && sandbox_tick(game, &error); i++)
        assert_true(test_ask_all(sandbox_world(game), UINT32_MAX));
    assert_true((game && error.result == WITS_OK) || error.message[0]);
    if (game)
        assert_true(test_take_turns(sandbox_world(game), UINT32_MAX));
    sandbox_destroy(game);
}

static bool open_and_play(const void *bytes, size_t size, bool traced)
{
    wits_error error = {0};
    wits_pack *pack = test_try_pack(bytes, size, &error);
    assert_true(pack || error.message[0]);
    if (pack)
        play(pack, traced);
    wits_pack_destroy(pack);
    return pack != NULL;
}

/* Replaces a word or a sign with nothing, something odd, or a word from elsewhere. */
static void mutate_text(char *text, uint64_t *state)
{
    static const char *const oddities[] = {"",   "[]", "{}", "~",  "-1",   "0", "1e18", "[[1]]", "{a: b}", "''",
                                           "*a", "(",  ".",  "\n", "none", ",", "\xff", "self",  "true",   "[1, 2, 3]"};
    static const char signs[] = " \n,:[]{}'";
    size_t size = strlen(text);
    char *at = text + test_below(state, size);
    while (at > text && !strchr(signs, *at) && !strchr(signs, at[-1]))
        at--;
    const char *word = text + test_below(state, size);
    word += strcspn(word, signs);
    word += strspn(word, signs);
    char insert[20];
    if (test_below(state, 2))
        snprintf(insert, sizeof insert, "%s", oddities[test_below(state, sizeof oddities / sizeof *oddities)]);
    else
        snprintf(insert, sizeof insert, "%.*s", (int)(strcspn(word, signs) % sizeof insert), word);
    const char *rest = at + (strchr(signs, *at) ? 1 : strcspn(at, signs));
    size_t length = strlen(insert);
    memmove(at + length, rest, strlen(rest) + 1);
    for (size_t i = 0; i < length; i++)
        at[i] = insert[i];
}

static void damage_data(const char *data)
{
    assert_string_equal(test_faults(test_cook(NULL, data)), "");
    uint64_t state = 1;
    uint64_t played = 0;
    for (uint64_t round = 0; round < rounds(2000); round++) {
        char text[8000];
        snprintf(text, sizeof text, "%s", data);
        for (uint64_t i = 0; i <= round % 3; i++)
            mutate_text(text, &state);
        wits_cooked *cooked = test_try_cook("damaged.yaml", text, NULL);
        size_t size;
        const void *bytes = wits_cooked_bytes(cooked, &size);
        bool placed = false;
        wits_diagnostic diagnostic;
        for (uint32_t i = 0; wits_cooked_diagnostic(cooked, i, &diagnostic); i++)
            placed |= diagnostic.is_error && diagnostic.line > 0 && diagnostic.column > 0;
        if (bytes ? placed || !open_and_play(bytes, size, round % 2) : !placed)
            fail_msg("neither an error with a place nor a sound pack came of:\n%s", text);
        played += bytes != NULL;
        wits_cooked_destroy(cooked);
    }
    /* Few survive, so a smaller sample needs a wider margin. */
    assert_in_range(played, rounds(20) / TEST_THINNING, rounds(1000));
}

TEST(damaged_data_gives_a_placed_error_or_a_pack_that_plays)
{
    /* Without their ground, which is on the first line of one and the last of the other, so that nothing is baked. */
    const char *senses = SENSES;
    damage_data(strchr(TREES, '\n') + 1);
    damage_data(test_format("%.*s", (int)(strstr(senses, "\n  boxes:") + 1 - senses), senses));
    damage_data(MINDS);
}

/* A copy with up to three words changed, under a right checksum. The caller frees it. */
static char *mutate_bytes(const void *bytes, size_t size, const char *magic, uint64_t *state)
{
    static const uint32_t oddities[] = {0,          1,          2,          64,         0xffff,
                                        0x7fffffff, 0xffffffff, 0x7f800000, 0xff7fffff, 0x5d000000};
    char *copy = malloc(size);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    wt_header header;
    memcpy(&header, bytes, sizeof header);
    for (size_t left = 1 + test_below(state, 3); left > 0; left--) {
        char *at = copy + sizeof header + 4 * test_below(state, (size - sizeof header) / 4);
        uint32_t word;
        memcpy(&word, at, sizeof word);
        const uint32_t choices[] = {word + 1, word - 1, word ^ 1u << test_below(state, 32),
                                    oddities[test_below(state, sizeof oddities / sizeof *oddities)]};
        memcpy(at, &choices[test_below(state, 4)], sizeof word);
    }
    wt_header_seal(copy, size, magic, header.version, header.count);
    return copy;
}

static void damage_pack(const char *data)
{
    size_t size;
    const void *bytes = wits_cooked_bytes(test_cook(NULL, data), &size);
    assert_non_null(bytes);
    uint64_t state = 1;
    uint64_t played = 0;
    for (uint64_t round = 0; round < rounds(1500); round++) {
        char *copy = mutate_bytes(bytes, size, WT_PACK_MAGIC, &state);
        played += open_and_play(copy, size, round % 2);
        free(copy);
    }
    assert_in_range(played, rounds(100), rounds(1400));
}

TEST(a_damaged_pack_is_refused_or_plays)
{
    damage_pack(TREES);
    damage_pack(SENSES);
    damage_pack(MINDS);
}

static void live_on(wits_world *world)
{
    for (int i = 0; i < 5; i++) {
        test_steps(world, 1);
        assert_true(test_ask_all(world, UINT32_MAX));
        assert_true(test_take_turns(world, UINT32_MAX));
        for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e)) {
            wits_input input;
            wits_pose pose;
            assert_ok(wits_get_input(world, e, &input));
            assert_ok(wits_get_pose(world, e, &pose));
            if (wits_motor_move(world, e, &input, 0.1f, &pose) == WITS_OK)
                wits_set_pose(world, e, &pose);
        }
    }
    for (wits_entity e = wits_next_entity(world, 0); e; e = wits_next_entity(world, e))
        assert_ok(wits_despawn(world, e));
    test_spawn(world, "guard", 0, 0);
    assert_int_equal(wits_world_get_info(world).entities, 1);
}

static void damage_saves(const char *data)
{
    sandbox *game = test_sandbox(data);
    wits_world *world = test_world_of(wits_world_get_info(sandbox_world(game)).pack);
    uint64_t state = 1;
    uint64_t loaded = 0;
    for (int tick = 0; tick < 20; tick++) {
        test_play(game, 1);
        test_bytes save = test_save(sandbox_world(game));
        assert_ok(wits_set_trace(world, 0, tick % 2 ? WITS_TRACE_ALL : WITS_TRACE_OFF));
        for (uint64_t round = 0; round < rounds(200); round++) {
            char *copy = mutate_bytes(save.bytes, save.size, WT_SAVE_MAGIC, &state);
            uint64_t hash = wits_hash(world);
            wits_result result = wits_load(world, copy, save.size);
            free(copy);
            loaded += result == WITS_OK;
            if (result == WITS_OK)
                live_on(world);
            else
                assert_true(result == WITS_ERROR_CORRUPT && wits_hash(world) == hash);
        }
        free(save.bytes);
    }
    assert_in_range(loaded, rounds(400), rounds(3900));
}

TEST(a_damaged_save_is_refused_whole_or_goes_on)
{
    damage_saves(TREES);
    damage_saves(SENSES);
    damage_saves(MINDS);
}

TEST(the_saves_that_are_damaged_hold_all_that_senses_keep)
{
    sandbox *game = test_sandbox(SENSES);
    uint32_t held = 0;
    for (int tick = 0; tick < 20; tick++) {
        test_play(game, 1);
        for (uint32_t i = 0; i < WT_LIST_COUNT; i++)
            held |= (uint32_t)(sandbox_world(game)->state->sim.lists[i].count > 0) << i;
    }
    const uint32_t wanted = 1u << WT_LIST_FIXTURES | 1u << WT_LIST_STIMULI | 1u << WT_LIST_MODIFIERS |
                            1u << WT_LIST_PROBES | 1u << WT_LIST_HUNTS;
    assert_int_equal(held & wanted, wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_data_gives_a_placed_error_or_a_pack_that_plays),
        cmocka_unit_test(a_damaged_pack_is_refused_or_plays),
        cmocka_unit_test(a_damaged_save_is_refused_whole_or_goes_on),
        cmocka_unit_test(the_saves_that_are_damaged_hold_all_that_senses_keep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
