#include "cli/story.h"

#include <stdio.h>
#include <string.h>

static const double REPEAT_GAP = 4;  /* seconds */
static const double MUSTERING = 0.5; /* in which the first bodies, roles and orders are handed out */

bool cli_is_extra(const sandbox *game, uint32_t actor)
{
    const wits_pack *pack = wits_world_get_info(sandbox_world(game)).pack;
    wits_cast_info entry;
    uint32_t members = 0;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        members += entry.count;
    return actor >= members;
}

/* How many named branches a node is in, itself included. */
static uint32_t depth_of(const wits_pack *pack, uint32_t node)
{
    wits_node_info info;
    if (!wits_pack_node(pack, node, &info))
        return 0;
    uint32_t depth = 0;
    for (const char *slash = strchr(info.path, '/'); slash; slash = strchr(slash + 1, '/'))
        depth++;
    return depth;
}

/* An actor's story is told at the outermost depth where it has chosen between branches. Cutting at a fixed depth
 * would silence a brain that is all one subtree. */
static bool is_inner_branch(const cli_story *story, const wits_pack *pack, const sandbox_happening *start)
{
    uint32_t depth = depth_of(pack, start->node);
    uint32_t outer_starts = 0;
    for (const cli_story_line *line = story->lines; line < story->lines + story->count; line++)
        outer_starts += line->happening.kind == SANDBOX_STARTS && line->happening.actor == start->actor &&
                        depth_of(pack, line->happening.node) < depth;
    return outer_starts >= depth;
}

/* Buttons are too fine a grain, and what an agent uses is told by the branch that it starts. */
static bool is_worth_telling(const cli_story *story, const wits_pack *pack, const sandbox_happening *happening,
                             double time)
{
    if (happening->kind == SANDBOX_STARTS)
        return !is_inner_branch(story, pack, happening);
    /* A detection that comes with the sighting is no news, and a state of mind shows in what the agent then starts. */
    const cli_story_line *last = story->count > 0 ? &story->lines[story->count - 1] : NULL;
    if (happening->kind == SANDBOX_DETECTS)
        return !last || last->happening.kind != SANDBOX_SEES || last->happening.actor != happening->actor ||
               last->last_time != time;
    return happening->kind != SANDBOX_BECOMES && happening->kind != SANDBOX_SEARCHES &&
           happening->kind != SANDBOX_ENTERS && happening->kind != SANDBOX_PRESSES &&
           happening->kind != SANDBOX_RELEASES && happening->kind != SANDBOX_USES && happening->kind != SANDBOX_GETS &&
           happening->kind != SANDBOX_PICKS;
}

/* A battle has too many blows to tell. It is told by who falls, and by the first time that each kind does a thing. */
static bool is_news_of_battle(const cli_story *story, const sandbox *game, const sandbox_happening *happening)
{
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    const uint32_t kind = happening->kind;
    if (kind == SANDBOX_WINS)
        return actors[happening->actor].present;
    if (kind != SANDBOX_STARTS && kind != SANDBOX_CANNOT && kind != SANDBOX_EMITS && kind != SANDBOX_ABANDONS)
        return kind == SANDBOX_DIES || kind == SANDBOX_PUSHES || kind == SANDBOX_FLIP_FLOPS;
    for (const cli_story_line *line = story->lines; line < story->lines + story->count; line++)
        if (line->happening.kind == kind && line->happening.name == happening->name &&
            actors[line->happening.actor].cast == actors[happening->actor].cast)
            return false;
    return true;
}

static bool is_mustering(uint32_t kind)
{
    return kind == SANDBOX_APPEARS || kind == SANDBOX_JOINS || kind == SANDBOX_SERVES || kind == SANDBOX_OBEYS;
}

/* Extras are many, so the story has only the first time that each archetype does a thing, besides deaths. Returns
 * whether that has been told, and counts this one in if it was in the same moment. */
static bool is_told_of_its_kind(cli_story *story, const sandbox *game, const sandbox_happening *happening, double time)
{
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    for (cli_story_line *line = story->lines + story->count; line-- > story->lines;) {
        const sandbox_happening *told = &line->happening;
        if (told->kind != happening->kind || told->name != happening->name ||
            actors[told->actor].cast != actors[happening->actor].cast)
            continue;
        if (line->time == time && told->other == happening->other && told->actor != happening->actor)
            line->others++;
        else if (happening->kind == SANDBOX_DIES)
            return false;
        else
            story->untold++;
        return true;
    }
    return false;
}

static wits_name last_filter_of(const sandbox *game, const sandbox_happening *happening)
{
    const wits_entity asker = sandbox_actors(game, NULL)[happening->actor].entity;
    wits_event event;
    for (uint32_t i = 0;
         happening->reason == WITS_REASON_FILTERED_OUT && wits_get_event(sandbox_world(game), i, &event); i++)
        if (event.type == WITS_EVENT_NO_SPOT && event.entity == asker && event.node == happening->node)
            return event.value.as.name;
    return 0;
}

/* A repeat never joins a line from before some other turn of events. Only an exchange of blows may interleave. */
static cli_story_line *find_repeated(cli_story *story, const sandbox_happening *happening, double time)
{
    for (uint32_t i = story->count; story->untold == 0 && i-- > 0;) {
        cli_story_line *line = &story->lines[i];
        if (line->happening.kind != happening->kind)
            break;
        if (line->happening.actor == happening->actor && line->happening.name == happening->name &&
            line->happening.other == happening->other && line->happening.reason == happening->reason)
            return time - line->last_time <= REPEAT_GAP ? line : NULL;
        if (happening->kind != SANDBOX_HITS)
            break;
    }
    return NULL;
}

void cli_story_follow(cli_story *story, const sandbox *game)
{
    wits_world_info info = wits_world_get_info(sandbox_world(game));
    double time = (double)info.time / 1e6;
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    const bool in_battle =
        wits_data_find(info.pack, wits_data_find(info.pack, WITS_DATA_ROOT, "rules"), "battle") != WITS_NO_INDEX;
    for (uint32_t i = 0; i < count; i++) {
        if (in_battle ? !is_news_of_battle(story, game, &happenings[i])
                      : !is_worth_telling(story, info.pack, &happenings[i], time))
            continue;
        if ((time < MUSTERING && is_mustering(happenings[i].kind)) ||
            (cli_is_extra(game, happenings[i].actor) && is_told_of_its_kind(story, game, &happenings[i], time)))
            continue;
        cli_story_line *line = find_repeated(story, &happenings[i], time);
        const wits_name filter = last_filter_of(game, &happenings[i]);
        if (line && line->filter == filter) {
            line->count++;
            line->last_time = time;
        } else if (story->count < CLI_STORY_DRAFT) {
            story->lines[story->count++] =
                (cli_story_line){happenings[i],
                                 sandbox_actors(game, NULL)[happenings[i].actor].pose.position,
                                 time,
                                 time,
                                 1,
                                 0,
                                 info.tick == 1 && happenings[i].kind == SANDBOX_STARTS,
                                 in_battle,
                                 filter};
            line = &story->lines[story->count - 1];
            line->name_length =
                (uint32_t)strlen(sandbox_actor_name(game, happenings[i].actor, line->phrase, sizeof line->phrase));
            sandbox_describe(game, &happenings[i], line->phrase, sizeof line->phrase);
        } else {
            story->untold++;
        }
    }
}

enum {
    GREATEST_WEIGHT = 5
};

/* Outcomes matter most, then what led to them, then what agents did about it. What an actor does again matters least.
 */
static uint32_t weight_of(const cli_story *story, const cli_story_line *line)
{
    const sandbox_happening *h = &line->happening;
    bool done_by_another = false;
    for (const cli_story_line *earlier = story->lines; earlier < line; earlier++) {
        const sandbox_happening *e = &earlier->happening;
        if (e->kind != h->kind || e->name != h->name)
            continue;
        if (e->actor == h->actor)
            return h->kind == SANDBOX_STARTS || h->kind == SANDBOX_HITS;
        done_by_another = true;
    }
    switch (h->kind) {
    case SANDBOX_FORGETS:
    case SANDBOX_SERVES:
        return 1;
    case SANDBOX_LOSES:
        return done_by_another ? 1 : 2;
    case SANDBOX_STARTS:
        return line->opens ? 1 : done_by_another ? 2 : 3;
    case SANDBOX_APPEARS:
    case SANDBOX_VANISHES:
    case SANDBOX_JOINS:
    case SANDBOX_OBEYS:
    case SANDBOX_ASKS:
    case SANDBOX_CANCELS:
    case SANDBOX_EMITS:
    case SANDBOX_NOTICES:
    case SANDBOX_SIGNALS:
        return done_by_another ? 2 : 4;
    case SANDBOX_SEES:
    case SANDBOX_DETECTS:
        return done_by_another ? 3 : 4;
    default:
        return GREATEST_WEIGHT;
    }
}

void cli_story_finish(cli_story *story)
{
    uint32_t weights[CLI_STORY_DRAFT], quotas[GREATEST_WEIGHT + 1] = {0};
    for (uint32_t i = 0; i < story->count; i++) {
        weights[i] = weight_of(story, &story->lines[i]);
        quotas[weights[i]]++;
    }
    for (uint32_t weight = GREATEST_WEIGHT + 1, room = CLI_STORY_LINES; weight-- > 0; room -= quotas[weight])
        quotas[weight] = quotas[weight] < room ? quotas[weight] : room;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < story->count; i++)
        if (quotas[weights[i]] > 0) {
            quotas[weights[i]]--;
            story->lines[kept++] = story->lines[i];
        } else {
            story->untold += story->lines[i].count;
        }
    story->count = kept;
}

const char *cli_story_text(const cli_story_line *line, const sandbox *game, char *text, size_t capacity)
{
    char repeats[64] = "";
    const char *reason = line->happening.reason == WITS_REASON_CHOICE ? "" : wits_reason_text(line->happening.reason);
    char when[32], cause[120];
    if (line->filter) {
        snprintf(cause, sizeof cause, "%s removed the last candidates",
                 wits_pack_text(wits_world_get_info(sandbox_world(game)).pack, line->filter));
        reason = cause;
    }
    if (line->others > 0)
        snprintf(repeats, sizeof repeats, " (with %u more)", line->others);
    else if (line->count > 1)
        snprintf(repeats, sizeof repeats, line->in_battle ? " (%u times, to round %.0f)" : " (%u times, to %.1f s)",
                 line->count, line->last_time);
    snprintf(when, sizeof when, line->in_battle ? "round %.0f" : "%.1f s", line->time);
    snprintf(text, capacity, "%s  %s%s%s%s", when, line->phrase, repeats, *reason ? ": " : "", reason);
    return text;
}
