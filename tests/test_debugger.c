/* The live debugger inside a game of the test's own, asked as a page would ask it. */
#include "support/worlds.h"

#include "debug/json.h"
#include "wits/debug.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const char DATA[] =
    "archetypes:\r\n"
    "  walker:\r\n"
    "    params:   # é, and a comment\r\n"
    "      pace: {description: Déjà vu., default: &p 2, min: 0, max: 9, unit: m/s}  # stays\r\n"
    "      rest: '500ms'\r\n"
    "      shy: false\r\n"
    "    ranks: {old: {rest: 3s}}\r\n"
    "    move: {speed: pace}\r\n"
    "    brain: [{name: rest_up, wait: rest}, {name: walk, move_to: [0, 0, 1000]}]\r\n"
    "  heir: {extends: walker}\r\n"
    "cast: {ann: {archetype: heir}, bob: {archetype: heir, rank: old, set: {shy: true}, at: [9, 0, 0]}}\r\n";

static struct {
    wits_pack *pack;
    wits_world *world;
    wits_entity cast[2];
    wits_debugger *debugger;
    const char *path;
    unsigned port;
    char token[40];
} game;

static void *save(void *user, size_t *size)
{
    (void)user;
    wits_save(game.world, NULL, 0, size);
    void *bytes = malloc(*size);
    assert_ok(wits_save(game.world, bytes, *size, size));
    return bytes;
}

static bool load(void *user, const void *bytes, size_t size, wits_error *error)
{
    (void)user;
    (void)error;
    return wits_load(game.world, bytes, size) == WITS_OK;
}

static void frame(void)
{
    if (wits_debugger_poll(game.debugger) == WITS_DEBUG_WAIT)
        return;
    assert_ok(wits_step(game.world, 1.0 / 30));
    assert_ok(wits_move_bodies(game.world, game.cast, NULL, 2, 1.0f / 30));
    assert_ok(wits_debugger_follow(game.debugger));
}

/* Sends a request to the game's own server, and runs the game until the whole reply has come. */
static const char *send_text(const char *text)
{
    static char reply[1 << 20];
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)game.port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    assert_int_equal(connect(connection, (const struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(write(connection, text, strlen(text)), strlen(text));
    size_t size = 0;
    for (ssize_t got = 1; got > 0;) {
        frame();
        if (poll(&(struct pollfd){connection, POLLIN}, 1, 1) > 0 &&
            (got = read(connection, reply + size, sizeof reply - 1 - size)) > 0)
            size += (size_t)got;
    }
    close(connection);
    reply[size] = 0;
    return reply;
}

static const char *post(const char *headers, const char *body)
{
    return send_text(test_format("POST /api HTTP/1.1\r\n%sContent-Length: %zu\r\n\r\n%s", headers, strlen(body), body));
}

/* Single quotes stand for double ones, in the request and in the reply. */
static const char *ask(const char *request)
{
    char *body = (char *)test_format("%s", request);
    for (char *c = body; (c = strchr(c, '\''));)
        *c = '"';
    char *reply = (char *)test_format(
        "%s", post(test_format("Host: 127.0.0.1:%u\r\nWits-Token: %s\r\n", game.port, game.token), body));
    for (char *c = reply; (c = strchr(c, '"'));)
        *c = '\'';
    return reply;
}

static const char *await(const char *part)
{
    const char *state = "";
    for (int tries = 0; tries < 6000 && !strstr(state = ask("{'do':'state'}"), part); tries++)
        poll(NULL, 0, 5);
    assert_contains(state, part);
    return state;
}

static void start_with(const void *data, size_t size)
{
    game.path = test_write_bytes("walkers.yaml", data, size);
    game.pack = wits_cook_file(game.path, NULL);
    const wits_world_def world = test_world_def(game.pack);
    game.world = wits_world_create(&world, NULL);
    game.cast[0] = wits_spawn_cast(game.world, "ann", 0);
    game.cast[1] = wits_spawn_cast(game.world, "bob", 0);
    wits_tracer_def tracer;
    wits_tracer_defaults(&tracer, sizeof tracer);
    tracer.world = game.world;
    wits_debugger_def def;
    wits_debugger_defaults(&def, sizeof def);
    def.data = game.path;
    def.paused = true;
    wits_debug_hooks hooks = {.save = save, .load = load};
    assert_null(wits_debugger_create(&def, &tracer, &hooks, NULL)); /* it has no size */
    wits_debug_hooks_defaults(&hooks, sizeof hooks);
    hooks.save = save;
    hooks.load = load;
    game.debugger = wits_debugger_create(&def, &tracer, &hooks, NULL);
    const char *url = wits_debugger_url(game.debugger);
    assert_memory_equal(url, "http://127.0.0.1:", 17);
    game.port = (unsigned)strtoul(url + 17, NULL, 10);
    snprintf(game.token, sizeof game.token, "%s", strchr(url, '=') + 1);
    await("'revision':1");
}

static void start(void)
{
    start_with(DATA, strlen(DATA));
}

static void stop(void)
{
    wits_debugger_destroy(game.debugger);
    assert_ptr_equal(wits_world_get_info(game.world).pack, game.pack);
    wits_world_destroy(game.world);
    wits_pack_destroy(game.pack);
}

static void step(int ticks)
{
    for (int i = 0; i < ticks; i++)
        ask("{'do':'step'}");
    frame();
}

static float number_of(int who, const char *name)
{
    wits_value value;
    assert_ok(wits_get_value(game.world, game.cast[who], name, &value));
    return value.as.number;
}

TEST(only_its_own_page_with_its_token_is_served)
{
    start();
    const char *host = test_format("Host: localhost:%u\r\n", game.port),
               *token = test_format("Wits-Token: %s\r\n", game.token);
    const char *resume = "{\"do\":\"resume\"}", *old_token = test_format("%s", game.token);
    assert_contains(post(host, resume), " 403 ");
    assert_contains(post(test_format("%sWits-Token: %032d\r\n", host, 0), resume), " 403 ");
    assert_contains(post(test_format("Host: elsewhere.test:%u\r\n%s", game.port, token), resume), " 403 ");
    assert_contains(post(test_format("%s%sOrigin: http://elsewhere.test\r\n", host, token), resume), " 403 ");
    assert_contains(post(test_format("%s%sOrigin: null\r\n", host, token), resume), " 403 ");
    assert_contains(send_text(test_format("GET / HTTP/1.1\r\n%s\r\n", host)), " 403 ");
    assert_int_equal(wits_world_get_info(game.world).tick, 0);
    assert_contains(send_text(test_format("GET /?token=%s HTTP/1.1\r\n%s\r\n", game.token, host)), "<!doctype html>");
    assert_contains(send_text(test_format("GET /walkers.yaml?token=%s HTTP/1.1\r\n%s\r\n", game.token, host)), " 404 ");
    assert_contains(post(test_format("%s%sOrigin: http://localhost:%u\r\n", host, token, game.port), resume), " 200 ");
    assert_contains(ask(test_format("{'do':'source','file':'%s'}", test_write("other.yaml", "a: 1"))),
                    "not a file of the game");
    assert_contains(ask(test_format("{'do':'source','file':'%s'}", game.path)), "# stays");
    stop();
    start();
    assert_string_not_equal(game.token, old_token);
    stop();
}

TEST(bad_requests_are_refused_with_a_reason)
{
    start();
    static const char *const cases[][2] = {
        {"[", "JSON object"},
        {"{'do':'fly'}", "no request called"},
        {"{'do':'set','agent':'cat','name':'pace','value':1}", "nobody called"},
        {"{'do':'set','agent':'ann','name':'pase','value':1}", "nothing called"},
        {"{'do':'set','agent':'ann','name':'pace','value':1e300}", "must be a number"},
        {"{'do':'save','agent':'ann','name':'pace','value':10}", "no value that"},
        {"{'do':'move','agent':'ann','to':[0,0,0]}", "cannot move"},
        {"{'do':'rewind','tick':50}", "cannot be taken back"},
        {"{'do':'undo'}", "nothing to undo"},
        {"{'do':'why','agent':'ann','question':'what'}", "no such question"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(ask(cases[i][0]), "{'error':");
        assert_contains(ask(cases[i][0]), cases[i][1]);
    }
    stop();
}

TEST(it_steps_explains_and_breaks_when_a_condition_comes_true)
{
    start();
    step(20);
    assert_int_equal(wits_world_get_info(game.world).tick, 20);
    assert_contains(ask("{'do':'poll'}"), "'text':'starts walk'");
    assert_contains(ask("{'do':'why','agent':'ann','question':'action','tick':5}"), "ann is in heir/rest_up");
    ask("{'do':'break','when':'ann.positon.z > 3'}");
    assert_contains(await("'revision':2"), "did you mean");
    ask("{'do':'break','when':'ann.position.z > 3'}");
    await("'condition':'ann.position.z > 3'");
    ask("{'do':'resume'}");
    assert_contains(await("'paused':true"), "ann.position.z = 3.0");
    stop();
}

TEST(a_parameter_is_saved_where_it_is_written_with_all_else_intact_and_can_be_undone)
{
    start();
    const char *list = ask("{'do':'parameters','agent':'bob'}");
    assert_contains(
        list, "'name':'pace','value':2.0,'written':'2','unit':'m/s','description':'Déjà vu.','archetype':'walker'");
    assert_contains(list, "'line':4,'min':0.0,'max':9.0");
    assert_contains(list, "'archetype':'walker','rank':'old'");
    assert_contains(list, "'cast':'bob'");
    static const char *const edits[][3] = {{"'ann','name':'pace','value':4.25", "&p 2", "&p 4.25"},
                                           {"'ann','name':'rest','value':0.25", "500ms", "250ms"},
                                           {"'bob','name':'rest','value':7", "3s", "7s"},
                                           {"'bob','name':'shy','value':false", "shy: true", "shy: false"}};
    const char *expected = DATA;
    for (int i = 0; i < 4; i++) {
        const float before = number_of(0, "pace") + number_of(0, "rest") + number_of(1, "rest") + number_of(1, "shy");
        assert_contains(ask(test_format("{'do':'save','agent':%s}", edits[i][0])), "\n{}");
        assert_string_equal(test_read(game.path, NULL), expected = test_replaced(expected, edits[i][1], edits[i][2]));
        await(test_format("'revision':%d", i + 2));
        assert_true(before != number_of(0, "pace") + number_of(0, "rest") + number_of(1, "rest") + number_of(1, "shy"));
    }
    assert_float_equal(number_of(1, "pace"), 4.25, 0);
    for (int i = 0; i < 4; i++) {
        assert_contains(ask("{'do':'undo'}"), "\n{}");
        await(test_format("'revision':%d", i + 6));
    }
    assert_string_equal(test_read(game.path, NULL), DATA);
    assert_float_equal(number_of(1, "pace"), 2, 0);
    ask("{'do':'save','agent':'ann','name':'pace','value':3}");
    const char *edited = test_format("%s# mine\n", test_read(game.path, NULL));
    test_write("walkers.yaml", edited);
    assert_contains(ask("{'do':'undo'}"), "has been edited since");
    assert_string_equal(test_read(game.path, NULL), edited);
    stop();
}

TEST(a_file_in_utf_16_stays_so)
{
    const char *text =
        "archetypes: {w: {body: {}, params: {pace: 2}}}\ncast: {ann: {archetype: w}, bob: {archetype: w}}\n";
    char wide[400] = "\xff\xfe";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    start_with(wide, 2 + 2 * strlen(text));
    assert_contains(ask("{'do':'save','agent':'ann','name':'pace','value':12.5}"), "\n{}");
    await("'revision':2");
    assert_float_equal(number_of(1, "pace"), 12.5, 0);
    stop();
}

TEST(a_broken_edit_leaves_the_old_data_running_and_a_good_one_keeps_the_state)
{
    start();
    step(30);
    test_write("walkers.yaml", test_replaced(DATA, "speed: pace", "sped: pace"));
    assert_contains(await("'revision':2"), "'line':8,'column':12,'message':'unknown key");
    assert_ptr_equal(wits_world_get_info(game.world).pack, game.pack);
    step(1);
    test_write("walkers.yaml", test_replaced(DATA, "&p 2", "6"));
    assert_contains(await("'revision':3"), "'faults':[]");
    step(2);
    wits_pose pose;
    wits_entity_info info;
    assert_ok(wits_get_pose(game.world, game.cast[0], &pose));
    assert_ok(wits_get_info(game.world, game.cast[0], &info));
    assert_float_equal(pose.velocity.z, 6, 0.01);
    assert_int_equal(info.doing, wits_name_of("walk"));
    stop();
}

TEST(a_rewind_reaches_the_very_same_state_with_the_changes_made_before_it)
{
    start();
    step(65);
    ask("{'do':'set','agent':'ann','name':'pace','value':5}");
    step(10);
    const uint64_t hash = wits_hash(game.world);
    step(5);
    ask("{'do':'set','agent':'ann','name':'pace','value':1}");
    step(60);
    assert_contains(ask("{'do':'poll'}"), "'epoch':1");
    ask("{'do':'rewind','tick':75}");
    await("'tick':75,'paused':true,'catching_up':false");
    assert_int_equal(wits_hash(game.world), hash);
    const char *lines = ask("{'do':'poll','epoch':1,'from':1}");
    assert_contains(lines, "'epoch':2");
    assert_null(strstr(lines, "'tick':76"));
    step(10);
    assert_float_equal(number_of(0, "pace"), 5, 0);
    stop();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_its_own_page_with_its_token_is_served),
        cmocka_unit_test(bad_requests_are_refused_with_a_reason),
        cmocka_unit_test(it_steps_explains_and_breaks_when_a_condition_comes_true),
        cmocka_unit_test(a_parameter_is_saved_where_it_is_written_with_all_else_intact_and_can_be_undone),
        cmocka_unit_test(a_file_in_utf_16_stays_so),
        cmocka_unit_test(a_broken_edit_leaves_the_old_data_running_and_a_good_one_keeps_the_state),
        cmocka_unit_test(a_rewind_reaches_the_very_same_state_with_the_changes_made_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
