/* A scenario under the live debugger. */
#ifndef CLI_LIVE_H
#define CLI_LIVE_H

#include "cli/scenario.h"
#include "wits/debug.h"

typedef struct cli_live_def {
    const char *path;
    bool is_data; /* and not a pack */
    uint32_t port;
    uint64_t pause_at; /* a tick */
    bool traces_all;
    void (*opened)(const void *user, const char *url);
    const void *user;
} cli_live_def;

/* Their `user` is a sandbox **. */
extern const wits_debug_hooks cli_live_hooks;

/* Plays in real time until the program is interrupted. */
cli_status cli_play_live(sandbox *game, const cli_live_def *live);

#endif
