#include "cli/story.h"

#include <stdio.h>

static const double REPEAT_GAP = 4; /* seconds */

/* Buttons are too fine a grain, and what an agent uses is told by the branch that it starts. */
static bool is_worth_telling(const sandbox_happening *happening)
{
    return happening->kind != SANDBOX_PRESSES && happening->kind != SANDBOX_RELEASES && happening->kind != SANDBOX_USES;
}

static cli_story_line *find_recent(cli_story *story, const sandbox_happening *happening, double time)
{
    for (cli_story_line *line = story->lines; line < story->lines + story->count; line++)
        if (line->happening.kind == happening->kind && line->happening.actor == happening->actor &&
            line->happening.name == happening->name && line->happening.other == happening->other &&
            time - line->last_time <= REPEAT_GAP)
            return line;
    return NULL;
}

void cli_story_follow(cli_story *story, const sandbox *game)
{
    double time = (double)wits_world_get_info(sandbox_world(game)).time / 1e6;
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_worth_telling(&happenings[i]))
            continue;
        cli_story_line *line = find_recent(story, &happenings[i], time);
        if (line) {
            line->count++;
            line->last_time = time;
        } else if (story->count < CLI_STORY_LINES) {
            story->lines[story->count++] = (cli_story_line){
                happenings[i], sandbox_actors(game, NULL)[happenings[i].actor].pose.position, time, time, 1};
        } else {
            story->untold++;
        }
    }
}

const char *cli_story_text(const cli_story_line *line, const sandbox *game, char *text, size_t capacity)
{
    char phrase[200];
    char repeats[32] = "";
    const char *reason = wits_reason_text(line->happening.reason);
    if (line->count > 1)
        snprintf(repeats, sizeof repeats, " (%u times)", line->count);
    snprintf(text, capacity, "%.1f s  %s%s%s%s", line->time,
             sandbox_describe(game, &line->happening, phrase, sizeof phrase), repeats, *reason ? ": " : "", reason);
    return text;
}
