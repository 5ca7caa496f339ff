/* Each line is a request of the debugger's protocol, answered in this process with a tick after it. The debugger edits
 * a file in the scratch folder, and the linker leaves its server out, so no socket is opened. */
#include "fuzz/fuzz.h"

#include "cli/live.h"
#include "cli/trace.h"
#include "debug/json.h"
#include "debug/live.h"

#include <sched.h>
#include <stdlib.h>

enum {
    MOST_REQUESTS = 12
};

static const char DATA[] = "buttons: [use]\n"
                           "facts: {health: 9}\n"
                           "factions: {us: {hostile: us}}\n"
                           "archetypes:\n"
                           "  a:\n"
                           "    faction: us\n"
                           "    params: {pace: {default: 2, min: 0, max: 9}, rest: 300ms, bold: true}\n"
                           "    ranks: {old: {pace: '1'}}\n"
                           "    senses: [sight]\n"
                           "    move: {speed: pace}\n"
                           "    brain: [{wait: rest}, {move_to: target}]\n"
                           "cast:\n"
                           "  ada: {archetype: a, rank: old}\n"
                           "  bob: {archetype: a, at: [0, 0, 5], count: 2, set: {bold: false}}\n"
                           "run: {rate: 2}\n";

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__wrap_wd_server_create(wits_debugger *debugger, uint32_t port, wits_error *error);
void __wrap_wd_server_serve(void *server);
void __wrap_wd_server_destroy(void *server);

void *__wrap_wd_server_create(wits_debugger *debugger, uint32_t port, wits_error *error)
{
    (void)port, (void)error;
    return debugger;
}

void __wrap_wd_server_serve(void *server)
{
    (void)server;
}

void __wrap_wd_server_destroy(void *server)
{
    (void)server;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void sow_requests(void)
{
    static const char *const seeds[] = {
        "{'do':'state'}\n{'do':'pause'}\n{'do':'step'}\n{'do':'resume'}\n{'do':'source','file':'data.yaml'}",
        "{'do':'select','agent':'ada'}\n{'do':'break','when':'self.speed > 0'}\n{'do':'parameters','agent':'bob#1'}",
        "{'do':'save','agent':'ada','name':'pace','value':4.5}\n{'do':'undo'}\n{'do':'rewind','tick':1}",
        "{'do':'save','agent':'bob#2','name':'bold','value':true}\n{'do':'save','agent':'ada','name':'rest','value':1}",
        ("{'do':'set','agent':'ada','name':'health','value':3}\n{'do':'move','agent':'bob#1','to':[1,0,2]}\n"
         "{'do':'drive','agent':'ada','move':[1,0,0],'look':[0,0,1],'hold':['use']}\n{'do':'release'}\n"
         "{'do':'rewind','tick':2}\n{'do':'script'}")};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        fuzz_seed(seeds[i], strlen(seeds[i]));
}

/* Cooking is on another thread, and waiting for it makes each answer repeatable. */
static void await_cooking(wits_debugger *debugger)
{
    for (const uint32_t revision = debugger->revision; wits_debugger_poll(debugger), debugger->revision == revision;)
        sched_yield();
}

static bool answer(wits_debugger *debugger, sandbox *game, const char *line)
{
    json_t *request = json_loads(line, 0, NULL);
    wits_error error = {0};
    json_t *reply = request ? wd_answer_request(debugger, request, &error) : NULL;
    fuzz_require(!request || reply || error.message[0]);
    if (reply && wd_is_among(wd_text_in(request, "do"), " save undo break "))
        await_cooking(debugger);
    if (*wd_text_in(reply, "path"))
        fuzz_require(remove(wd_text_in(reply, "path")) == 0);
    json_decref(request);
    json_decref(reply);
    do {
        fuzz_require(sandbox_tick(game, NULL) && wits_debugger_follow(debugger) == WITS_OK);
    } while (wits_debugger_poll(debugger) == WITS_DEBUG_HURRY);
    return reply != NULL;
}

bool fuzz_requests(char *input, size_t size)
{
    fuzz_write("data.yaml", DATA, strlen(DATA));
    wits_pack *pack = fuzz_pack(DATA);
    sandbox *game = sandbox_create(&(sandbox_def){pack, 1}, NULL);
    fuzz_require(game);
    wits_debugger_def def;
    wits_debugger_defaults(&def, sizeof def);
    def.data = "data.yaml";
    def.schema = sandbox_schema;
    const wits_tracer_def tracer = cli_tracer_def(sandbox_world(game), &game, "live", false);
    wits_debugger *debugger = wits_debugger_create(&def, &tracer, &cli_live_hooks, NULL);
    fuzz_require(debugger);
    await_cooking(debugger);

    /* Single quotes keep the seeds legible. */
    for (size_t i = 0; i < size; i++)
        input[i] = (char)(input[i] == '\'' ? '"' : input[i]);
    bool accepted = true;
    char *rest, *line = strtok_r(input, "\n", &rest);
    for (int i = 0; line && i < MOST_REQUESTS; i++, line = strtok_r(NULL, "\n", &rest))
        accepted &= answer(debugger, game, line);
    wits_debugger_destroy(debugger);
    sandbox_destroy(game);
    wits_pack_destroy(pack);
    return accepted;
}
