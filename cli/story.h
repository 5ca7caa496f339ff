/* A run in a few plain lines. */
#ifndef CLI_STORY_H
#define CLI_STORY_H

#include "sandbox/sandbox.h"

enum {
    CLI_STORY_LINES = 24
};

/* A happening, and the repeats that follow it directly. */
typedef struct cli_story_line {
    sandbox_happening happening;
    wits_vec3 position;
    double time, last_time;
    uint32_t count;
} cli_story_line;

/* All zero is an empty one. */
typedef struct cli_story {
    cli_story_line lines[CLI_STORY_LINES];
    uint32_t count;
    uint64_t untold; /* happenings after the last line */
} cli_story;

/* Takes in the last tick. */
void cli_story_follow(cli_story *story, const sandbox *game);

/* "4.2 s  guard sees player". Returns `text`. */
const char *cli_story_text(const cli_story_line *line, const sandbox *game, char *text, size_t capacity);

#endif
