/* The game's own actions and facts: in C, and by ticket. */
#include "support/worlds.h"

#include <math.h>
#include <string.h>

static const char DATA[] = "buttons: [b1, b2, b3, b4, b5]\n"
                           "facts: {alarm: false, danger: {default: 0, computed: true}}\n"
                           "events: {dug: number}\n"
                           "actions:\n"
                           "  dig: {state: 4, params: {depth: number, tool: spade}}\n"
                           "  blink: {instant: true}\n"
                           "archetypes:\n"
                           "  miner:\n"
                           "    body: {radius: 0.4}\n"
                           "    params: {goal: 3}\n"
                           "    blackboard: {reached: 0}\n"
                           "    brain:\n"
                           "      first_of:\n"
                           "        - {name: hide, when: alarm or danger > 5, do: idle}\n"
                           "        - [{dig: goal}, {name: done, do: idle}]\n"
                           "  plodder: {extends: miner, brain: {dig: goal}}\n"
                           "  blinker: {brain: {try_each: [blink, {name: sore, do: idle}]}}\n";

typedef struct mine {
    wits_world *world;
    wits_entity miner;
    char calls[64]; /* s, t and a for start, tick and abort */
    float danger;
} mine;

static void note(mine *m, char letter)
{
    m->calls[strlen(m->calls)] = letter;
}

static wits_status dig_start(void *user, wits_call *call)
{
    note(user, 's');
    assert_int_equal(wits_call_entity(call), ((mine *)user)->miner);
    assert_int_equal(*(uint32_t *)wits_call_state(call, 4), 0);
    assert_null(wits_call_state(call, 64));
    assert_int_equal(wits_call_argument(call, "tool").as.name, wits_name_of("spade"));
    assert_int_equal(wits_call_argument(call, "colour").type, WITS_TYPE_NONE);
    assert_ok(wits_call_hold(call, "b2"));
    return WITS_RUNNING;
}

static wits_status dig_tick(void *user, wits_call *call)
{
    note(user, 't');
    wits_value depth = wits_number_value((float)++*(uint32_t *)wits_call_state(call, 4));
    assert_ok(wits_call_set(call, "reached", depth));
    if (depth.as.number < wits_call_argument(call, "depth").as.number)
        return WITS_RUNNING;
    assert_ok(wits_call_emit(call, "dug", &depth));
    return WITS_SUCCESS;
}

static void dig_abort(void *user, wits_call *call)
{
    (void)call;
    note(user, 'a');
}

static wits_result bind(mine *m, const char *name, wits_action_fn *start, wits_action_fn *tick, wits_abort_fn *abort)
{
    wits_action_def def;
    wits_action_defaults(&def, sizeof def);
    def.name = name;
    def.start = start;
    def.tick = tick;
    def.abort = abort;
    def.user = m;
    return wits_bind_action(m->world, &def);
}

static void open_mine(mine *m, wits_action_fn *start, wits_action_fn *tick)
{
    *m = (mine){test_world(DATA)};
    m->miner = test_spawn(m->world, "miner", 0, 0);
    if (start)
        assert_ok(bind(m, "dig", start, tick, dig_abort));
}

static uint64_t buttons_of(const mine *m)
{
    wits_input input;
    assert_ok(wits_get_input(m->world, m->miner, &input));
    return input.buttons;
}

TEST(an_action_in_c_starts_ticks_and_finishes)
{
    mine m;
    open_mine(&m, dig_start, dig_tick);
    test_steps(m.world, 3);
    assert_int_equal(buttons_of(&m), 2);
    test_steps(m.world, 1);
    assert_int_equal(test_count_events(m.world, WITS_EVENT_EMITTED, NULL), 1);
    assert_int_equal(buttons_of(&m), 0);
    assert_string_equal(test_doing(m.world, m.miner), "done");
    assert_true(test_number(m.world, m.miner, "reached") == 3);
    assert_ok(wits_despawn(m.world, m.miner));
    assert_string_equal(m.calls, "sttt");
}

TEST(an_action_in_c_is_aborted_once_however_it_is_stopped)
{
    for (int way = 0; way < 5; way++) {
        mine m;
        open_mine(&m, dig_start, dig_tick);
        test_steps(m.world, 2);
        assert_ok(way == 0   ? wits_set_bool(m.world, m.miner, "alarm", true)
                  : way == 1 ? wits_set_asleep(m.world, m.miner, true)
                  : way == 2 ? wits_despawn(m.world, m.miner)
                  : way == 3 ? wits_set_archetype(m.world, m.miner, "blinker")
                             : wits_reload(m.world, test_pack("archetypes: {miner: {brain: idle}}")));
        test_steps(m.world, 3);
        assert_true(way == 2 || buttons_of(&m) == 0);
        wits_despawn(m.world, m.miner);
        assert_string_equal(m.calls, "sta");
    }
}

TEST(an_action_s_state_is_zero_at_each_start_and_survives_a_save)
{
    mine m;
    open_mine(&m, dig_start, dig_tick);
    test_steps(m.world, 2);
    assert_ok(wits_set_asleep(m.world, m.miner, true));
    assert_ok(wits_set_asleep(m.world, m.miner, false));
    test_steps(m.world, 3);
    assert_ok(wits_reload(m.world, test_pack(DATA)));
    test_steps(m.world, 5);
    assert_string_equal(m.calls, "stasttt");
}

static wits_status rest_a_second(void *user, wits_call *call)
{
    note(user, 't');
    wits_call_rest(call, 1);
    return WITS_RUNNING;
}

TEST(a_resting_action_is_left_alone)
{
    mine m;
    open_mine(&m, dig_start, rest_a_second);
    assert_ok(wits_set_archetype(m.world, m.miner, "plodder"));
    test_steps(m.world, 25);
    assert_string_equal(m.calls, "sttt");
}

static wits_status meddle(void *user, wits_call *call)
{
    mine *m = user;
    wits_world *world = m->world;
    const wits_result results[] = {
        wits_step(world, 0.1),
        wits_despawn(world, m->miner),
        wits_set_asleep(world, m->miner, true),
        wits_set_number(world, m->miner, "goal", 1),
        wits_set_pose(world, m->miner, &(wits_pose){0}),
        wits_send_event(world, m->miner, "dug", NULL),
        wits_finish_action(world, m->miner, 1, true),
        wits_get_pose(world, m->miner, &(wits_pose){0}),
        wits_set_trace(world, 0, WITS_TRACE_ALL),
        wits_save(world, NULL, 0, &(size_t){0}),
        wits_snapshot(world, NULL, 0, &(size_t){0}),
        wits_load(world, "", 0),
        wits_restore(world, "", 0),
        wits_reload(world, wits_world_get_info(world).pack),
        bind(m, "dig", meddle, NULL, NULL),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++)
        assert_int_equal(results[i], WITS_ERROR_BUSY);
    assert_int_equal(wits_spawn(world, "miner", NULL), 0);
    assert_int_equal(wits_call_get(call, "goal").type, WITS_TYPE_NUMBER);
    note(m, 'm');
    return WITS_RUNNING;
}

static void meddle_on_abort(void *user, wits_call *call)
{
    meddle(user, call);
}

TEST(a_callback_cannot_call_into_the_world)
{
    mine m;
    open_mine(&m, NULL, NULL);
    assert_ok(bind(&m, "dig", meddle, NULL, meddle_on_abort));
    test_steps(m.world, 3);
    assert_ok(wits_despawn(m.world, m.miner));
    assert_string_equal(m.calls, "mm");
    assert_int_equal(wits_world_get_info(m.world).entities, 0);
}

static wits_status overreach(void *user, wits_call *call)
{
    note(user, 's');
    assert_int_not_equal(wits_call_set(call, "alarm", wits_bool_value(true)), WITS_OK);
    assert_int_not_equal(wits_call_set(call, "goal", wits_number_value(1)), WITS_OK);
    assert_int_equal(wits_call_set(call, "reached", wits_bool_value(true)), WITS_ERROR_TYPE);
    assert_int_not_equal(wits_call_set(call, "reached", wits_number_value(NAN)), WITS_OK);
    assert_int_equal(wits_call_emit(call, "rumour", NULL), WITS_ERROR_NAME);
    assert_int_equal(wits_call_emit(call, "dug", NULL), WITS_ERROR_TYPE);
    assert_int_equal(wits_call_hold(call, "b9"), WITS_ERROR_NAME);
    for (int i = 1; i <= 5; i++)
        assert_int_equal(wits_call_hold(call, test_format("b%d", i)), i <= 4 ? WITS_OK : WITS_ERROR_FULL);
    return WITS_RUNNING;
}

TEST(an_action_changes_only_what_is_its_own)
{
    mine m;
    open_mine(&m, overreach, NULL);
    test_steps(m.world, 2);
    assert_string_equal(m.calls, "s");
    assert_int_equal(buttons_of(&m), 15);
    assert_true(test_number(m.world, m.miner, "alarm") == 0 && test_number(m.world, m.miner, "reached") == 0);
}

static wits_status flood(void *user, wits_call *call)
{
    (void)user;
    for (int i = 0; i < 5000; i++)
        wits_call_emit(call, "dug", (wits_value[]){wits_number_value(1)});
    return WITS_RUNNING;
}

TEST(a_flood_of_events_is_cut_short_and_reported)
{
    mine m;
    open_mine(&m, flood, NULL);
    test_steps(m.world, 1);
    wits_event overflow;
    assert_int_equal(test_count_events(m.world, WITS_EVENT_OVERFLOW, &overflow), 1);
    assert_int_equal(test_count_events(m.world, WITS_EVENT_EMITTED, NULL) + (uint32_t)overflow.value.as.number, 5000);
}

TEST(an_instant_action_that_keeps_running_is_aborted_and_fails)
{
    mine m = {test_world(DATA)};
    m.miner = test_spawn(m.world, "blinker", 0, 0);
    assert_ok(bind(&m, "blink", rest_a_second, NULL, dig_abort));
    test_steps(m.world, 1);
    wits_event failure;
    assert_int_equal(test_count_events(m.world, WITS_EVENT_ACTION_FAILED, &failure), 1);
    assert_int_equal(failure.reason, WITS_REASON_NOT_INSTANT);
    assert_string_equal(m.calls, "ta");
    assert_string_equal(test_doing(m.world, m.miner), "sore");
}

static void read_danger(void *user, wits_call *call, wits_payload *value)
{
    assert_int_not_equal(wits_call_set(call, "reached", wits_number_value(9)), WITS_OK);
    value->number = ((mine *)user)->danger;
}

TEST(a_computed_fact_is_watched_without_being_written)
{
    mine m;
    open_mine(&m, NULL, NULL);
    wits_fact_def def;
    wits_fact_defaults(&def, sizeof def);
    def.read = read_danger;
    def.user = &m;
    def.name = "alarm";
    assert_int_equal(wits_bind_fact(m.world, &def), WITS_ERROR_NAME);
    def.name = "danger";
    assert_ok(wits_bind_fact(m.world, &def));
    m.danger = INFINITY;
    test_steps(m.world, 5);
    assert_string_equal(test_doing(m.world, m.miner), "");
    m.danger = 6;
    test_steps(m.world, 1);
    assert_string_equal(test_doing(m.world, m.miner), "hide");
}

TEST(a_fact_bound_late_wakes_those_who_wait_on_it)
{
    mine m;
    open_mine(&m, NULL, NULL);
    test_steps(m.world, 5);
    wits_fact_def def;
    wits_fact_defaults(&def, sizeof def);
    def.read = read_danger;
    def.user = &m;
    def.name = "danger";
    m.danger = 6;
    assert_ok(wits_bind_fact(m.world, &def));
    test_steps(m.world, 1);
    assert_string_equal(test_doing(m.world, m.miner), "hide");
}

TEST(only_declared_actions_can_be_bound)
{
    mine m;
    open_mine(&m, NULL, NULL);
    assert_int_equal(bind(&m, "fly", dig_start, NULL, NULL), WITS_ERROR_NAME);
    assert_int_equal(bind(&m, "dig", NULL, dig_tick, NULL), WITS_ERROR_ARGUMENT);
    assert_int_equal(wits_bind_action(m.world, NULL), WITS_ERROR_ARGUMENT);
}

TEST(an_unbound_action_is_events_and_a_ticket_that_takes_one_answer)
{
    mine m;
    open_mine(&m, NULL, NULL);
    test_steps(m.world, 1);
    wits_event started;
    wits_event tool;
    assert_int_equal(test_count_events(m.world, WITS_EVENT_ACTION_STARTED, &started), 1);
    assert_int_equal(test_count_events(m.world, WITS_EVENT_ACTION_ARGUMENT, &tool), 2);
    assert_true(started.name == wits_name_of("dig") && started.value.as.number == 3 && started.ticket != 0);
    assert_true(tool.name == wits_name_of("tool") && tool.value.as.name == wits_name_of("spade"));
    assert_int_equal(tool.ticket, started.ticket);
    assert_int_equal(wits_finish_action(m.world, m.miner, started.ticket + 1, true), WITS_ERROR_GONE);
    assert_ok(wits_finish_action(m.world, m.miner, started.ticket, true));
    assert_int_equal(wits_finish_action(m.world, m.miner, started.ticket, false), WITS_ERROR_GONE);
    test_steps(m.world, 1);
    assert_string_equal(test_doing(m.world, m.miner), "done");
}

TEST(a_late_answer_does_not_finish_the_next_run_of_the_action)
{
    mine m;
    open_mine(&m, NULL, NULL);
    test_steps(m.world, 1);
    wits_event first;
    test_count_events(m.world, WITS_EVENT_ACTION_STARTED, &first);
    for (int alarm = 1; alarm >= 0; alarm--) {
        assert_ok(wits_set_bool(m.world, m.miner, "alarm", alarm));
        test_steps(m.world, 1);
    }
    assert_int_equal(test_count_events(m.world, WITS_EVENT_ACTION_STARTED, NULL), 1);
    assert_int_equal(wits_finish_action(m.world, m.miner, first.ticket, true), WITS_ERROR_GONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_action_in_c_starts_ticks_and_finishes),
        cmocka_unit_test(an_action_in_c_is_aborted_once_however_it_is_stopped),
        cmocka_unit_test(an_action_s_state_is_zero_at_each_start_and_survives_a_save),
        cmocka_unit_test(a_resting_action_is_left_alone),
        cmocka_unit_test(a_callback_cannot_call_into_the_world),
        cmocka_unit_test(an_action_changes_only_what_is_its_own),
        cmocka_unit_test(a_flood_of_events_is_cut_short_and_reported),
        cmocka_unit_test(an_instant_action_that_keeps_running_is_aborted_and_fails),
        cmocka_unit_test(a_computed_fact_is_watched_without_being_written),
        cmocka_unit_test(a_fact_bound_late_wakes_those_who_wait_on_it),
        cmocka_unit_test(only_declared_actions_can_be_bound),
        cmocka_unit_test(an_unbound_action_is_events_and_a_ticket_that_takes_one_answer),
        cmocka_unit_test(a_late_answer_does_not_finish_the_next_run_of_the_action),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
