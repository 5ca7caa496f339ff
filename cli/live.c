#include "cli/live.h"

#include "cli/tools/clock.h"
#include "cli/trace.h"

#include <signal.h>
#include <time.h>

enum {
    ORDERS_A_SECOND = 5,
    FEW = 64 /* entities, up to which every tick has a frame */
};

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number)
{
    interrupted = signal_number;
}

static sandbox *game_of(void *user)
{
    return *(sandbox **)user;
}

static void move(void *user, wits_entity entity, wits_vec3 to)
{
    const uint32_t actor = sandbox_find_actor(game_of(user), entity);
    if (actor != WITS_NO_INDEX)
        sandbox_teleport(game_of(user), actor, to);
}

static void drive(void *user, wits_entity entity, const wits_input *input)
{
    const uint32_t actor = sandbox_find_actor(game_of(user), entity);
    if (actor != WITS_NO_INDEX)
        sandbox_drive(game_of(user), actor, input);
}

static void note_fault(void *error, wits_data where, bool is_error, const char *message)
{
    if (is_error && ((wits_error *)error)->result == WITS_OK)
        cli_fail(error, WITS_ERROR_DATA, "%s:%u:%u: %s", where.file, where.line, where.column, message);
}

static bool reload(void *user, const wits_pack *pack, wits_error *error)
{
    error->result = WITS_OK;
    sandbox_check(pack, note_fault, error);
    return error->result == WITS_OK && sandbox_reload(game_of(user), pack, error);
}

static void *save(void *user, size_t *size)
{
    return sandbox_save(game_of(user), size);
}

static bool load(void *user, const void *bytes, size_t size, wits_error *error)
{
    return sandbox_load(game_of(user), bytes, size, error);
}

const wits_debug_hooks cli_live_hooks = {sizeof cli_live_hooks, .move = move, .drive = drive,
                                         .reload = reload,      .save = save, .load = load};

static void say(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "%s\n", message);
}

static void tick(sandbox *game, wits_debugger *debugger, uint64_t pause_at)
{
    wits_error error;
    const bool ok = sandbox_tick(game, &error);
    cli_note_happenings(wits_debugger_tracer(debugger), game);
    wits_debugger_follow(debugger);
    if (!ok)
        wits_debugger_pause(debugger, error.message);
    else if (sandbox_is_over(game))
        wits_debugger_pause(debugger, "The battle is over");
    else if (wits_world_get_info(sandbox_world(game)).tick == pause_at)
        wits_debugger_pause(debugger, "The scenario ends here; play on if you like");
}

cli_status cli_play_live(sandbox *game, const cli_live_def *live)
{
    const sandbox_plan plan = sandbox_get_plan(game);
    const bool real_time = plan.rounds == 0, few = wits_world_get_info(sandbox_world(game)).entities <= FEW;
    wits_debug_hooks hooks = cli_live_hooks;
    hooks.move = real_time ? move : NULL;
    hooks.drive = real_time ? drive : NULL;
    wits_tracer_def tracer = cli_tracer_def(sandbox_world(game), &game, live->path, live->traces_all);
    tracer.frame_rate = few && real_time ? 30 : tracer.frame_rate;
    tracer.keeps = few ? 600 : tracer.keeps;
    tracer.times_steps = true;
    wits_debugger_def def;
    wits_debugger_defaults(&def, sizeof def);
    def.port = live->port;
    def.data = live->is_data ? live->path : NULL;
    def.schema = sandbox_schema;
    def.log = say;
    def.paused = true;
    wits_error error;
    wits_debugger *debugger = wits_debugger_create(&def, &tracer, &hooks, &error);
    if (!debugger)
        return cli_report(NULL, &error);
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    live->opened(live->user, wits_debugger_url(debugger));
    const double gap = 1.0 / (real_time ? plan.rate : ORDERS_A_SECOND);
    for (double due = 0; !interrupted;) {
        const wits_debug_pace pace = wits_debugger_poll(debugger);
        const double now = cli_seconds();
        if (pace == WITS_DEBUG_HURRY || (pace == WITS_DEBUG_STEP && now >= due)) {
            due = pace == WITS_DEBUG_HURRY ? 0 : (now > due + gap ? now : due) + gap;
            tick(game, debugger, live->pause_at);
        } else {
            nanosleep(&(struct timespec){0, 2000000}, NULL);
        }
    }
    wits_debugger_destroy(debugger);
    return CLI_DONE;
}
