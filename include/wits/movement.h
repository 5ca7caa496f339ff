/* What a game can read of how agents move, and the navmesh tiles that it streams. Obstacles, areas, links and decks
 * are fixtures; see wits/senses.h. docs/movement.md explains the model. */
#ifndef WITS_MOVEMENT_H
#define WITS_MOVEMENT_H

#include "wits/octree.h"
#include "wits/senses.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a body moves in; docs/water-and-air.md explains all but the first. */
typedef enum wits_medium {
    WITS_MEDIUM_LAND = 0,
    WITS_MEDIUM_WATER = 1,
    WITS_MEDIUM_SURFACE = 2,
    WITS_MEDIUM_AIR = 3
} wits_medium;

typedef enum wits_progress {
    WITS_STANDING = 0, /* it has nowhere to go */
    WITS_AWAITING_PATH = 1,
    WITS_UNDER_WAY = 2,
    WITS_YIELDING = 3, /* it makes way for another */
    WITS_CROSSING = 4  /* it is on a link, or waits at a door */
} wits_progress;

/* For animation and for drawing. Points and vectors are in world space. */
typedef struct wits_movement {
    wits_handle link_fixture; /* the link or the door that it crosses; 0 for a generated link, or none */
    uint32_t progress;        /* a wits_progress */
    wits_name link;           /* that link's kind, such as "jump", "ladder" or "door" */
    wits_vec3 link_from, link_to;
    wits_vec3 goal;
    float distance_left; /* along its path */
    wits_vec3 velocity;  /* that its input asks for */
    float speed;         /* the length of that */
    float turn_rate;     /* degrees a second at which that turns; positive from +Z towards +X */
    uint32_t searches;   /* how many paths it has been given */
    uint32_t medium;     /* a wits_medium; land for a flyer that is down */
    uint32_t avoiding;   /* 1 while a swimmer, a ship or a flyer has left its course to keep clear */
    uint32_t spare[8];
} wits_movement;

/* WITS_ERROR_ARGUMENT for an entity that has no brain, or cannot move. */
wits_result wits_get_movement(const wits_world *world, wits_entity entity, wits_movement *movement);

/* Copies up to `capacity` of the points that an agent has yet to pass, in world space, and returns how many it holds.
 * A long path is held a part at a time. */
uint32_t wits_get_path(const wits_world *world, wits_entity entity, wits_vec3 *points, uint32_t capacity);

typedef enum wits_route_mode {
    WITS_ROUTE_LOOP = 0,
    WITS_ROUTE_BACK_AND_FORTH = 1,
    WITS_ROUTE_ONCE = 2
} wits_route_mode;

typedef struct wits_waypoint {
    wits_vec3 position;
    float wait;       /* seconds to stand there */
    wits_vec3 facing; /* meanwhile; may be zero */
} wits_waypoint;

/* What `patrol` walks. */
typedef struct wits_route {
    uint32_t size; /* set by the defaults call */
    uint32_t mode; /* a wits_route_mode */
    const char *name;
    const wits_waypoint *waypoints; /* copied into the world's state */
    uint32_t count;                 /* up to 65536 */
    uint32_t on_deck; /* 1 if the positions are in the frame of a deck, and so not relative to the origin */
} wits_route;

void wits_route_defaults(wits_route *route, size_t size);

/* Makes a route, or replaces the one of that name; those who patrol it start afresh. With no waypoints it undoes that,
 * which leaves the data's route or none. A failure changes nothing. */
wits_result wits_set_route(wits_world *world, const wits_route *route);

/* Copies up to `capacity` of a route's waypoints and returns how many it has, or 0 if there is no such route. `mode`
 * may be NULL. The positions are relative to the origin, even those of a deck's route. */
uint32_t wits_get_route(const wits_world *world, const char *name, wits_waypoint *waypoints, uint32_t capacity,
                        uint32_t *mode);

/* A body's pose with its frame worked in. */
wits_result wits_get_world_pose(const wits_world *world, wits_entity entity, wits_pose *pose);

/* The ground that an archetype walks on in a frame, with all that cuts it now, or NULL. It is valid until the world
 * next changes. */
const wits_navmesh *wits_world_navmesh(const wits_world *world, const char *archetype, uint32_t frame);

/* Moves the water's surface, as a tide does. It starts at the level's `water`, or else at 0. */
wits_result wits_set_water_level(wits_world *world, float height);

/* False, with a height of 0, if neither the level nor the game has given one. `height` may be NULL. */
bool wits_get_water_level(const wits_world *world, float *height);

/* The open space of a swimmer, a ship or a flyer, or NULL. It lives as long as the pack. */
const wits_octree *wits_pack_octree(const wits_pack *pack, const char *archetype);

/* A piece of navmesh that comes and goes. It joins the level's and other tiles wherever edges overlap. */
typedef struct wits_tile {
    uint32_t size;          /* set by the defaults call */
    uint32_t frame;         /* what it is relative to; 0 is the world */
    const char *archetype;  /* it is for walkers with this one's body; NULL for all */
    wits_polygons polygons; /* copied into the world's state */
} wits_tile;

void wits_tile_defaults(wits_tile *tile, size_t size);

/* 0 on failure, which changes nothing. wits_remove takes it away. */
wits_handle wits_add_tile(wits_world *world, const wits_tile *tile);

#ifdef __cplusplus
}
#endif
#endif
