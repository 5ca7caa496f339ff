#include "cli/frames.h"

#include "wits/turns.h"

#include <math.h>

enum {
    MOST_DETAILED = 64, /* bodies in a frame; the rest have only their poses */
    MOST_POINTS = 16,
    MOST_MARKS = 256 /* stimuli, and fixtures */
};

json_t *cli_entity_json(const sandbox *game, wits_entity entity)
{
    char name[80];
    uint32_t actor = sandbox_find_actor(game, entity);
    if (entity == 0)
        return json_null();
    return cli_json_text(actor == WITS_NO_INDEX ? wits_describe_entity(sandbox_world(game), entity, name, sizeof name)
                                                : sandbox_actor_name(game, actor, name, sizeof name));
}

static json_t *rounded(float number)
{
    return json_real(isfinite(number) ? round((double)number * 100) / 100 : 0);
}

static json_t *point_json(wits_vec3 p)
{
    return json_pack("[ooo]", rounded(p.x), rounded(p.y), rounded(p.z));
}

static json_t *name_json(const wits_world *world, wits_name name)
{
    return cli_json_text(wits_pack_text(wits_world_get_info(world).pack, name));
}

static json_t *faces_json(const wits_vec3 *vertices, const uint32_t *corners, const uint32_t *counts, uint32_t count)
{
    json_t *faces = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_t *face = json_array();
        for (uint32_t left = counts ? counts[i] : 3; left > 0; left--)
            json_array_append_new(face, point_json(vertices[*corners++]));
        json_array_append_new(faces, face);
    }
    return faces;
}

static json_t *board_json(const wits_world *world)
{
    wits_board_def def;
    wits_board_defaults(&def, sizeof def);
    wits_board *board = wits_get_board(world, &def) == WITS_OK ? wits_board_create(&def, NULL) : NULL;
    if (!board)
        return json_null();
    json_t *cells = json_array();
    for (uint32_t i = 0; def.cells && i < def.width * def.height; i++)
        json_array_append_new(cells,
                              json_pack("{sososo}", "at", point_json(wits_board_position(board, i)), "terrain",
                                        name_json(world, def.cells[i].terrain), "cost", rounded(def.cells[i].cost)));
    wits_board_destroy(board);
    return json_pack("{sisoso}", "sides", def.kind == WITS_BOARD_HEX ? 6 : 4, "spacing", rounded(def.spacing), "cells",
                     cells);
}

json_t *cli_stage_json(const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    const wits_pack *pack = wits_world_get_info(world).pack;
    const wits_triangles level = wits_pack_triangles(pack);
    wits_polygons mesh = {0};
    wits_cast_info entry;
    for (uint32_t i = 0; mesh.polygon_count == 0 && wits_pack_cast(pack, i, &entry); i++)
        mesh = wits_pack_polygons(pack, wits_pack_text(pack, entry.archetype));
    return json_pack("{sososo}", "level", faces_json(level.vertices, level.indices, NULL, level.triangle_count),
                     "navmesh", faces_json(mesh.vertices, mesh.corners, mesh.corner_counts, mesh.polygon_count),
                     "board", board_json(world));
}

static void put_list(json_t *object, const char *key, json_t *list)
{
    if (json_array_size(list) > 0)
        json_object_set(object, key, list);
    json_decref(list);
}

static void add_senses(json_t *body, const sandbox *game, wits_entity entity)
{
    const wits_world *world = sandbox_world(game);
    json_t *cones = json_array(), *knows = json_array();
    wits_sensor_info sensor;
    wits_memory m;
    for (uint32_t i = 0; wits_get_sensor(world, entity, i, &sensor); i++)
        json_array_append_new(
            cones,
            json_pack(
                "[ooo]", rounded(wits_direction_heading(sensor.basis.z)),
                rounded(sensor.kind == WITS_SHAPE_SPHERE || sensor.kind == WITS_SHAPE_CYLINDER ? 360 : sensor.angle),
                rounded(sensor.far_distance)));
    for (uint32_t i = 0; wits_get_memory(world, entity, i, &m); i++)
        json_array_append_new(knows, json_pack("[oooob]", cli_entity_json(game, m.entity), point_json(m.position),
                                               rounded(m.meter), name_json(world, m.sense), m.visible));
    put_list(body, "cones", cones);
    put_list(body, "knows", knows);
}

static void add_dealings(json_t *body, const sandbox *game, wits_entity entity)
{
    const wits_world *world = sandbox_world(game);
    json_t *path = json_array(), *tokens = json_array();
    wits_vec3 points[MOST_POINTS];
    wits_claim claim;
    wits_membership membership;
    for (uint32_t i = 0, count = wits_get_path(world, entity, points, MOST_POINTS); i < count && i < MOST_POINTS; i++)
        json_array_append_new(path, point_json(points[i]));
    for (uint32_t i = 0; wits_get_claim(world, entity, i, &claim); i++)
        if (claim.kind == WITS_CLAIM_TOKEN)
            json_array_append_new(tokens, name_json(world, claim.name));
    put_list(body, "path", path);
    put_list(body, "tokens", tokens);
    if (wits_get_membership(world, entity, &membership) == WITS_OK && membership.group != wits_get_root(world) &&
        membership.group)
        json_object_update_new(body,
                               json_pack("{sososo}", "group", cli_entity_json(game, membership.group), "role",
                                         name_json(world, membership.role), "goal", name_json(world, membership.goal)));
}

static json_t *bodies_json(const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    json_t *bodies = json_array();
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    wits_entity_info info;
    for (const sandbox_actor *a = actors; a < actors + count; a++) {
        if (!a->present || wits_get_info(world, a->entity, &info) != WITS_OK)
            continue;
        json_t *body =
            json_pack("{sososososo}", "name", cli_entity_json(game, a->entity), "at", point_json(a->pose.position),
                      "heading", rounded(wits_direction_heading(a->pose.forward)), "radius",
                      rounded(a->bodiless ? 0 : info.radius), "side", name_json(world, info.faction));
        if (info.doing)
            json_object_set_new(body, "doing", name_json(world, info.doing));
        if (json_array_size(bodies) < MOST_DETAILED) {
            add_senses(body, game, a->entity);
            add_dealings(body, game, a->entity);
        }
        json_array_append_new(bodies, body);
    }
    return bodies;
}

json_t *cli_frame_json(const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    json_t *frame = json_pack("{so}", "bodies", bodies_json(game)), *stimuli = json_array(), *blocks = json_array();
    wits_stimulus_info s;
    for (uint32_t i = 0; i < MOST_MARKS && wits_get_stimulus(world, i, &s); i++)
        json_array_append_new(stimuli,
                              json_pack("[ooo]", point_json(s.position), rounded(s.radius), rounded(s.strength)));
    wits_fixture f = {sizeof f};
    for (wits_handle h = 0; json_array_size(blocks) < MOST_MARKS && (h = wits_next_fixture(world, h)) &&
                            wits_get_fixture(world, h, &f) == WITS_OK;)
        if (f.active && !f.owner && !f.frame &&
            (f.kind == WITS_FIXTURE_OCCLUDER || f.kind == WITS_FIXTURE_PORTAL || f.kind == WITS_FIXTURE_OBSTACLE))
            json_array_append_new(blocks, json_pack("[oooo]", point_json(f.position), point_json(f.half_size),
                                                    rounded(f.radius), rounded(wits_direction_heading(f.forward))));
    put_list(frame, "stimuli", stimuli);
    put_list(frame, "blocks", blocks);
    return frame;
}
