/* A run in a few plain lines. */
#ifndef CLI_STORY_H
#define CLI_STORY_H

#include "sandbox/sandbox.h"

enum {
    CLI_STORY_LINES = 32,
    CLI_STORY_DRAFT = 512 /* the lines that those are chosen from */
};

/* A happening, and the repeats that follow it directly. */
typedef struct cli_story_line {
    sandbox_happening happening;
    wits_vec3 position;
    double time, last_time;
    uint32_t count;
    uint32_t others;      /* of the same kind who did the same in that moment */
    bool opens;           /* it is a branch that starts in the first tick */
    bool in_battle;       /* so its times are rounds */
    wits_name filter;     /* the one that removed a query's last candidates, or 0 */
    char phrase[200];     /* worded at once, since an extra's actor may pass to another */
    uint32_t name_length; /* of the actor, with which that begins */
} cli_story_line;

/* All zero is an empty one. */
typedef struct cli_story {
    cli_story_line lines[CLI_STORY_DRAFT];
    uint32_t count;
    uint64_t untold; /* happenings that are left out */
} cli_story;

/* Whether an actor is one that the library spawned. */
bool cli_is_extra(const sandbox *game, uint32_t actor);

/* Takes in the last tick. */
void cli_story_follow(cli_story *story, const sandbox *game);

/* Cuts it down to the CLI_STORY_LINES that matter most. */
void cli_story_finish(cli_story *story);

/* "4.2 s  guard sees player". Returns `text`. */
const char *cli_story_text(const cli_story_line *line, const sandbox *game, char *text, size_t capacity);

#endif
