#include "cli/film.h"

#include "cli/tools/error.h"
#include "cli/tools/picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_POSITIONS = 1 << 21, /* of all actors together */
    MOST_CONES = 48,
    MOST_ROUTES = 64,
    NAME_SIZE = 64
};

struct cli_film {
    uint64_t every, seen; /* in ticks */
    uint32_t actor_count, frames, capacity;
    wits_vec3 *positions; /* actor after actor */
    const char **activities;
    cli_cone cones[MOST_CONES];
    uint32_t cone_count;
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
    film->every = ticks / (most < 4000 ? most : 4000) + 1;
    film->capacity = (uint32_t)(ticks / film->every) + 2;
    film->positions = calloc((size_t)film->actor_count * film->capacity + 1, sizeof *film->positions);
    film->activities = (const char **)calloc((size_t)film->actor_count * film->capacity + 1, sizeof *film->activities);
    if (!film->positions || !film->activities) {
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
    free(film->positions);
    free((void *)film->activities);
    free(film);
}

static void add_cones(cli_film *film, const sandbox *game, uint32_t actor, uint32_t limit)
{
    wits_sensor_info s;
    for (uint32_t i = 0; film->cone_count < limit &&
                         wits_get_sensor(sandbox_world(game), sandbox_actors(game, NULL)[actor].entity, i, &s);
         i++)
        film->cones[film->cone_count++] = (cli_cone){actor, s.basis.origin, s.basis.z, s.angle, s.far_distance};
}

void cli_film_follow(cli_film *film, const sandbox *game)
{
    if (++film->seen % film->every == 0)
        add_frame(film, game);
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (uint32_t i = 0; i < count; i++)
        if (happenings[i].kind == SANDBOX_SEES && !sandbox_actors(game, NULL)[happenings[i].actor].scripted)
            add_cones(film, game, happenings[i].actor, 3);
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

static wits_polygons first_mesh(const wits_pack *pack)
{
    wits_cast_info entry;
    wits_polygons mesh = {0};
    for (uint32_t i = 0; mesh.polygon_count == 0 && wits_pack_cast(pack, i, &entry); i++)
        mesh = wits_pack_polygons(pack, wits_pack_text(pack, entry.archetype));
    return mesh;
}

bool cli_film_write(cli_film *film, const sandbox *game, const cli_story *story, const char *title, const char *path,
                    wits_error *error)
{
    cli_track *tracks = calloc((size_t)film->actor_count + 1, sizeof *tracks + NAME_SIZE);
    if (!tracks)
        return cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
    char *names = (char *)(tracks + film->actor_count);
    add_frame(film, game);
    for (uint32_t i = 0; i < film->actor_count; i++) {
        size_t first = (size_t)i * film->capacity;
        tracks[i] = (cli_track){sandbox_actor_name(game, i, names + (size_t)i * NAME_SIZE, NAME_SIZE), film->frames,
                                film->positions + first, film->activities + first};
        if (!sandbox_actors(game, NULL)[i].scripted)
            add_cones(film, game, i, MOST_CONES);
    }
    char texts[CLI_STORY_LINES][300];
    cli_mark marks[CLI_STORY_LINES];
    for (uint32_t i = 0; i < story->count; i++)
        marks[i] = (cli_mark){story->lines[i].happening.actor, story->lines[i].position,
                              cli_story_text(&story->lines[i], game, texts[i], sizeof texts[i])};
    wits_world_info info = wits_world_get_info(sandbox_world(game));
    char subtitle[160];
    snprintf(subtitle, sizeof subtitle,
             "seed %" PRIu64 ", %.1f s; cones are drawn at the first sightings and at the end", info.seed,
             (double)info.time / 1e6);
    cli_route routes[MOST_ROUTES];
    const cli_picture picture = {title,
                                 subtitle,
                                 wits_pack_triangles(info.pack),
                                 first_mesh(info.pack),
                                 wits_pack_geometry(info.pack),
                                 tracks,
                                 film->cones,
                                 routes,
                                 marks,
                                 film->actor_count,
                                 film->cone_count,
                                 list_routes(info.pack, routes),
                                 story->count};
    bool written = cli_picture_write(&picture, path, error);
    for (uint32_t i = 0; i < picture.route_count; i++)
        free((void *)routes[i].points);
    free(tracks);
    return written;
}
