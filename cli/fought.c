#include "cli/fought.h"

#include "cli/props.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_SPOTS = 256,
    MOST_SHOTS = 128
};

struct cli_fought {
    cli_spot spots[MOST_SPOTS];
    cli_shot shots[MOST_SHOTS];
    wits_cover *covers; /* of the first who took one or hit someone, as they were then */
    uint32_t spot_count, shot_count, cover_count;
};

cli_fought *cli_fought_create(void)
{
    return calloc(1, sizeof(cli_fought));
}

void cli_fought_destroy(cli_fought *fought)
{
    if (fought)
        free(fought->covers);
    free(fought);
}

static bool is_near(wits_vec3 a, wits_vec3 b, float reach)
{
    return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y) < reach;
}

static void note_covers(cli_fought *f, const wits_world *world, wits_entity entity)
{
    wits_entity_info info;
    if (f->cover_count > 0 || wits_get_info(world, entity, &info) != WITS_OK)
        return;
    free(f->covers);
    f->covers =
        cli_list_covers(world, wits_pack_text(wits_world_get_info(world).pack, info.archetype), &f->cover_count);
}

static void add_spot(cli_fought *f, uint32_t actor, const wits_spot *spot)
{
    for (const cli_spot *old = f->spots; old < f->spots + f->spot_count; old++)
        if (old->track == actor && old->cover.kind == spot->cover &&
            is_near(old->cover.fire, spot->fire, spot->cover == WITS_COVER_NONE ? 1 : 0.1f))
            return;
    if (f->spot_count < MOST_SPOTS)
        f->spots[f->spot_count++] =
            (cli_spot){actor, {spot->fixture, spot->position, spot->fire, spot->facing, spot->cover}};
}

static void add_shot(cli_fought *f, cli_shot shot)
{
    for (const cli_shot *old = f->shots; old < f->shots + f->shot_count; old++)
        if (old->track == shot.track && is_near(old->from, shot.from, 1.5f) && is_near(old->to, shot.to, 3))
            return;
    if (f->shot_count < MOST_SHOTS)
        f->shots[f->shot_count++] = shot;
}

void cli_fought_follow(cli_fought *f, const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    const sandbox_actor *actors = sandbox_actors(game, NULL);
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (const sandbox_happening *h = happenings; h < happenings + count; h++) {
        const sandbox_actor *actor = &actors[h->actor];
        wits_spot spot;
        for (uint32_t i = 0; h->kind == SANDBOX_PICKS && wits_get_spot(world, actor->entity, i, &spot); i++) {
            add_spot(f, h->actor, &spot);
            if (spot.cover != WITS_COVER_NONE)
                note_covers(f, world, actor->entity);
        }
        if (h->kind != SANDBOX_HITS || h->other == WITS_NO_INDEX)
            continue;
        add_shot(f, (cli_shot){h->actor, actor->pose.position, actors[h->other].pose.position});
        if (wits_get_encounter(world, actor->entity))
            note_covers(f, world, actor->entity);
    }
}

bool cli_is_firefight(const cli_fought *f)
{
    return f->covers != NULL;
}

void cli_fought_finish(const cli_fought *f, cli_picture *picture)
{
    picture->spots = f->spots;
    picture->spot_count = f->spot_count;
    picture->covers = f->covers;
    picture->cover_count = f->cover_count;
    picture->shots = f->shots;
    picture->shot_count = cli_is_firefight(f) ? f->shot_count : 0;
}
