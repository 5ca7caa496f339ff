/* Cover, reserved spots, tokens and encounters. Objects and encounters are fixtures; see wits/senses.h. docs/tactics.md
 * explains the model. */
#ifndef WITS_TACTICS_H
#define WITS_TACTICS_H

#include "wits/senses.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Metres a second squared, for the arc of a throw. */
#define WITS_GRAVITY 9.81f

/* The parts of an attack, in order. */
typedef enum wits_window {
    WITS_WINDOW_TURNING = 0, /* until the other is in its arc */
    WITS_WINDOW_TELEGRAPH = 1,
    WITS_WINDOW_COMMITTED = 2, /* its button is down, and its brain decides nothing */
    WITS_WINDOW_CANCEL = 3,    /* a follow-up may begin */
    WITS_WINDOW_RECOVERY = 4
} wits_window;

typedef enum wits_cover_kind {
    WITS_COVER_NONE = 0,
    WITS_COVER_CROUCH = 1,     /* duck to hide and stand to fire: a low wall or a window */
    WITS_COVER_PEEK = 2,       /* stand hidden, and step out round a corner */
    WITS_COVER_CROUCH_PEEK = 3 /* the same without standing up */
} wits_cover_kind;

/* In world space, on the ground. */
typedef struct wits_cover {
    wits_handle fixture; /* the occluder, the chunk or the tile map that gives it, or 0 for the level */
    wits_vec3 hide, fire;
    wits_vec3 facing; /* towards what it hides behind */
    uint32_t kind;    /* a wits_cover_kind */
} wits_cover;

/* Copies up to `capacity` of the covers that an archetype has now, and returns how many there are: the level's, then
 * each chunk's, then each occluder's. With an `encounter` other than 0, only those within its bounds. */
uint32_t wits_get_covers(const wits_world *world, const char *archetype, wits_handle encounter, wits_cover *covers,
                         uint32_t capacity);

/* Whether a shot between two points would be stopped by the level or a solid occluder. Bodies do not count. */
bool wits_shot_is_blocked(const wits_world *world, wits_vec3 from, wits_vec3 to);

/* What a query found, in world space. */
typedef struct wits_spot {
    wits_handle fixture; /* the object, or as for a cover; else 0 */
    wits_entity who;     /* for a query among entities */
    wits_vec3 position;
    wits_vec3 fire;   /* where to fire from */
    wits_vec3 facing; /* zero unless it is a cover or an object's slot */
    uint32_t cover;   /* a wits_cover_kind */
    wits_name query;
    float score;
    uint32_t spare[6];
} wits_spot;

/* Lists the spots that an agent holds, outermost first. False past the last. */
bool wits_get_spot(const wits_world *world, wits_entity entity, uint32_t index, wits_spot *spot);

/* Replaces the `limit` of one of the data's `tokens`, or with a negative number restores it. Holders beyond a lowered
 * limit lose their tokens, newest first. */
wits_result wits_set_token_limit(wits_world *world, const char *pool, float limit);

/* The encounter that an entity is a member of, or 0. */
wits_handle wits_get_encounter(const wits_world *world, wits_entity entity);

/* Copies up to `capacity` of an encounter's members, and returns how many it has. */
uint32_t wits_get_encounter_members(const wits_world *world, wits_handle encounter, wits_entity *members,
                                    uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
