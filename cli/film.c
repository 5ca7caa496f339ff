#include "cli/film.h"

#include "cli/fought.h"
#include "cli/sensed.h"
#include "cli/tools/error.h"
#include "cli/tools/picture.h"
#include "wits/turns.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_POSITIONS = 1 << 21, /* of all actors together */
    MOST_FRAMES = 4000,
    MOST_ROUTES = 64,
    MOST_ROUNDS = 8, /* more would be too small to read, and would hide the tracks */
    NAME_SIZE = 64,
    TEXT_SIZE = 300
};

struct cli_film {
    uint64_t every, seen; /* in ticks */
    uint32_t actor_count, frames, capacity;
    wits_vec3 *positions; /* actor after actor */
    const char **activities;
    cli_sensed *sensed;
    cli_fought *fought;
    bool of_battle; /* so it has a frame for each step that anyone takes, and shows no senses */
};

/* The outermost named branch, since the inner ones change too fast to be read from a track. */
static const char *activity_of(const wits_world *world, wits_entity entity)
{
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(world, entity, i, &claim); i++)
        if (claim.kind == WITS_CLAIM_BRANCH)
            return wits_pack_text(wits_world_get_info(world).pack, claim.name);
    return NULL;
}

static void add_frame(cli_film *film, const sandbox *game)
{
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    film->frames -= film->frames == film->capacity;
    for (uint32_t i = 0; i < film->actor_count; i++) {
        size_t at = (size_t)i * film->capacity + film->frames;
        film->positions[at] = actors[i].present ? actors[i].pose.position : (wits_vec3){NAN, NAN, NAN};
        film->activities[at] = activity_of(sandbox_world(game), actors[i].entity);
    }
    film->frames++;
}

cli_film *cli_film_create(const sandbox *game, uint64_t ticks)
{
    cli_film *film = calloc(1, sizeof *film);
    if (!film)
        return NULL;
    sandbox_actors(game, &film->actor_count);
    uint32_t most = MOST_POSITIONS / (film->actor_count + 1) + 1;
    most = most < MOST_FRAMES ? most : MOST_FRAMES;
    film->of_battle = sandbox_plan_of(wits_world_get_info(sandbox_world(game)).pack).rounds > 0;
    film->every = ticks / most + 1;
    film->capacity = (film->of_battle ? most : (uint32_t)(ticks / film->every)) + 2;
    film->positions = calloc((size_t)film->actor_count * film->capacity + 1, sizeof *film->positions);
    film->activities = (const char **)calloc((size_t)film->actor_count * film->capacity + 1, sizeof *film->activities);
    film->sensed = cli_sensed_create(game);
    film->fought = cli_fought_create();
    if (!film->sensed || !film->fought || !film->positions || !film->activities) {
        cli_film_destroy(film);
        return NULL;
    }
    add_frame(film, game);
    return film;
}

void cli_film_destroy(cli_film *film)
{
    if (!film)
        return;
    cli_sensed_destroy(film->sensed);
    cli_fought_destroy(film->fought);
    free(film->positions);
    free((void *)film->activities);
    free(film);
}

static void follow_battle(cli_film *film, const sandbox *game)
{
    uint32_t walker, count;
    wits_vec3 position;
    for (uint32_t i = 0; sandbox_get_footstep(game, i, &walker, &position); i++) {
        add_frame(film, game);
        film->positions[(size_t)walker * film->capacity + film->frames - 1] = position;
    }
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (uint32_t i = 0; i < count; i++)
        if (happenings[i].kind == SANDBOX_PUSHES)
            add_frame(film, game);
}

/* Tracks from cell to cell would hide each other, so each is drawn a little off the middle. */
static void fan_out(cli_film *film, float spacing)
{
    for (uint32_t i = 0; i < film->actor_count; i++)
        for (size_t at = (size_t)i * film->capacity; at < (size_t)i * film->capacity + film->frames; at++) {
            film->positions[at].x += 0.17f * spacing * cosf(2.4f * (float)i);
            film->positions[at].z += 0.17f * spacing * sinf(2.4f * (float)i);
            film->activities[at] = NULL;
        }
}

void cli_film_follow(cli_film *film, const sandbox *game)
{
    if (film->of_battle) {
        follow_battle(film, game);
        return;
    }
    if (++film->seen % film->every == 0)
        add_frame(film, game);
    cli_sensed_follow(film->sensed, game);
    cli_fought_follow(film->fought, game);
}

static uint32_t list_routes(const wits_pack *pack, cli_route *routes)
{
    wits_route_info info;
    uint32_t count = 0;
    for (; count < MOST_ROUTES && wits_pack_route(pack, count, &info, NULL, 0); count++) {
        wits_vec3 *points = calloc((size_t)info.point_count + 1, sizeof *points);
        wits_pack_route(pack, count, &info, points, info.point_count);
        routes[count] =
            (cli_route){wits_pack_text(pack, info.name), points ? info.point_count : 0, points, info.closed};
    }
    return count;
}

/* Appends the loops that the groups among the actors have surveyed. */
static uint32_t list_rounds(const cli_film *film, const sandbox *game, cli_route *routes, uint32_t count)
{
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    const char *label = "rounds";
    uint32_t rounds = 0;
    for (uint32_t i = 0; i < film->actor_count; i++)
        rounds += wits_get_round(sandbox_world(game), actors[i].entity, NULL, 0) > 0;
    for (uint32_t i = 0; rounds <= MOST_ROUNDS && i < film->actor_count && count < MOST_ROUTES; i++) {
        const uint32_t length = wits_get_round(sandbox_world(game), actors[i].entity, NULL, 0);
        wits_vec3 *points = length > 0 ? calloc(length, sizeof *points) : NULL;
        if (!points)
            continue;
        wits_get_round(sandbox_world(game), actors[i].entity, points, length);
        routes[count++] = (cli_route){label, length, points, true};
        label = NULL;
    }
    return count;
}

/* The navmesh of the first who walks, among the cast and then the extras, and whether any swims or flies. */
static void describe_ground(const cli_film *film, const sandbox *game, cli_picture *picture)
{
    const wits_pack *pack = wits_world_get_info(sandbox_world(game)).pack;
    wits_cast_info entry;
    uint32_t entries = 0;
    while (wits_pack_cast(pack, entries, &entry))
        entries++;
    for (uint32_t i = 0; i < entries + film->actor_count; i++) {
        if (!wits_pack_cast(pack, i, &entry)) {
            if (!cli_is_extra(game, i - entries))
                continue;
            entry.archetype = sandbox_actors(game, NULL)[i - entries].cast;
        }
        const char *archetype = wits_pack_text(pack, entry.archetype);
        if (picture->walkable.polygon_count == 0)
            picture->walkable = wits_pack_polygons(pack, archetype);
        picture->has_profile |= wits_pack_octree(pack, archetype) != NULL;
    }
}

/* What an actor does at the outset shows on its track. A firefight has so much that only its turning points are marked.
 */
static bool is_marked(const cli_story_line *line, bool in_firefight)
{
    const uint32_t kind = line->happening.kind;
    return !line->opens &&
           !(in_firefight && (kind == SANDBOX_STARTS || kind == SANDBOX_LACKS || kind == SANDBOX_CANNOT ||
                              kind == SANDBOX_DETECTS || kind == SANDBOX_LOSES));
}

/* All that an actor does at one moment is one mark. */
static uint32_t list_marks(const cli_story *story, const sandbox *game, bool in_firefight, cli_mark *marks,
                           char (*texts)[TEXT_SIZE])
{
    uint32_t count = 0;
    const cli_story_line *last = NULL;
    for (const cli_story_line *line = story->lines; line < story->lines + story->count && count < CLI_STORY_LINES;
         line++) {
        const uint32_t actor = line->happening.actor;
        if (!is_marked(line, in_firefight))
            continue;
        if (!last || last->happening.actor != actor || last->time != line->time) {
            last = line;
            marks[count] = (cli_mark){actor, line->position, cli_story_text(line, game, texts[count], TEXT_SIZE)};
            count++;
            continue;
        }
        char text[TEXT_SIZE];
        const char *phrase = strstr(cli_story_text(line, game, text, sizeof text), "  ") + 2;
        const size_t length = strlen(texts[count - 1]);
        snprintf(texts[count - 1] + length, TEXT_SIZE - length, ",%s", phrase + strnlen(phrase, line->name_length));
    }
    return count;
}

bool cli_film_write(cli_film *film, const sandbox *game, const cli_story *story, const char *title, const char *path,
                    wits_error *error)
{
    cli_track *tracks = calloc((size_t)film->actor_count + 1, sizeof *tracks + NAME_SIZE);
    if (!tracks)
        return cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
    char *names = (char *)(tracks + film->actor_count);
    add_frame(film, game);
    while (film->actor_count > 0 && sandbox_actors(game, NULL)[film->actor_count - 1].cast == 0)
        film->actor_count--;
    for (uint32_t i = 0; i < film->actor_count; i++) {
        size_t first = (size_t)i * film->capacity;
        char *name = names + (size_t)i * NAME_SIZE;
        sandbox_actor_name(game, i, name, NAME_SIZE);
        const bool is_extra = cli_is_extra(game, i);
        if (is_extra)
            name[strcspn(name, "#")] = 0;
        const bool bodiless = sandbox_actors(game, NULL)[i].bodiless;
        tracks[i] = (cli_track){name, bodiless ? 0 : film->frames, film->positions + first,
                                is_extra ? NULL : film->activities + first, bodiless};
    }
    char texts[CLI_STORY_LINES][TEXT_SIZE];
    cli_mark marks[CLI_STORY_LINES];
    const bool in_firefight = cli_is_firefight(film->fought);
    const uint32_t mark_count = list_marks(story, game, in_firefight, marks, texts);
    wits_world_info info = wits_world_get_info(sandbox_world(game));
    char subtitle[200];
    snprintf(
        subtitle, sizeof subtitle,
        "seed %" PRIu64
        ", %.1f s; fields of view at first sightings, rays at sightings, losses and near misses, and both at the end",
        info.seed, (double)info.time / 1e6);
    cli_route routes[MOST_ROUTES];
    cli_picture picture = {title,
                           subtitle,
                           wits_pack_triangles(info.pack),
                           .tracks = tracks,
                           .routes = routes,
                           .marks = marks,
                           .track_count = film->actor_count,
                           .route_count = list_rounds(film, game, routes, list_routes(info.pack, routes)),
                           .mark_count = mark_count};
    float water;
    picture.water = wits_get_water_level(sandbox_world(game), &water) ? &water : NULL;
    describe_ground(film, game, &picture);
    wits_board_def board;
    wits_board_defaults(&board, sizeof board);
    if (picture.level.triangle_count == 0 && wits_get_board(sandbox_world(game), &board) == WITS_OK) {
        picture.board = &board;
        picture.names = info.pack;
    }
    if (film->of_battle) {
        snprintf(subtitle, sizeof subtitle,
                 "seed %" PRIu64 ", %.0f rounds; each unit's moves, from its start to where it fell or ended",
                 info.seed, (double)info.time / 1e6);
        fan_out(film, board.spacing);
    } else {
        cli_sensed_finish(film->sensed, game, &picture);
        cli_fought_finish(film->fought, &picture);
    }
    if (in_firefight) {
        snprintf(subtitle, sizeof subtitle,
                 "seed %" PRIu64 ", %.1f s; covers, the spots that were chosen, and the lines of hits", info.seed,
                 (double)info.time / 1e6);
        picture.outline_count = picture.ray_count = picture.speck_count = 0;
    }
    bool written = cli_picture_write(&picture, path, error);
    for (uint32_t i = 0; i < picture.route_count; i++)
        free((void *)routes[i].points);
    free(tracks);
    return written;
}
