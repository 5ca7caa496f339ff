/* The optional debug library: a tracer, which writes what agents did and why, and a debugger, which serves a page from
 * inside the game. Call both only between steps, on the thread that steps the world. docs/debugger.md explains them. */
#ifndef WITS_DEBUG_H
#define WITS_DEBUG_H

#include "wits/events.h"
#include "wits/schema.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes what the game calls an entity and returns `text`, or returns NULL for wits_describe_entity's name. */
typedef const char *wits_name_fn(void *user, wits_entity entity, char *text, size_t capacity);

typedef struct wits_tracer_def {
    uint32_t size;  /* set by the defaults call */
    uint32_t level; /* a wits_trace_level for all entities; default WITS_TRACE_CHANGES. Off leaves each as it is set */
    wits_world *world;
    const char *title;    /* copied; may be NULL */
    float rate;           /* steps a second, for playing it back; default 30 */
    float frame_rate;     /* pictures of the world a second, or 0 for one at each step; default 10 */
    float keeps;          /* seconds that stay in memory for wits_tracer_save; default 60 */
    uint32_t times_steps; /* 1 to record what each part of a step costs, which takes over the world's `profile` */
    wits_write_fn *write; /* gets the whole trace as it is made, once or more in each step; may be NULL */
    wits_name_fn *name;   /* may be NULL */
    void *user;           /* for both */
} wits_tracer_def;

typedef struct wits_tracer wits_tracer;

void wits_tracer_defaults(wits_tracer_def *def, size_t size);

/* NULL on failure. */
wits_tracer *wits_tracer_create(const wits_tracer_def *def, wits_error *error);

/* Ends what `write` gets with an index, by which a reader seeks. Destroy it before its world. */
void wits_tracer_destroy(wits_tracer *tracer);

/* Adds something of the game's own to the next wits_tracer_follow: a word such as "hits", and a phrase such as
 * "hits player". `other` may be 0. After the word "dies", none of the entity's tree counts as running. */
void wits_tracer_note(wits_tracer *tracer, wits_entity entity, wits_entity other, const char *word, const char *phrase);

/* Records the last step. Call it after each, once the bodies have moved. After a failure it records no more. */
wits_result wits_tracer_follow(wits_tracer *tracer);

/* The flight recorder: writes at least the last `keeps` seconds to a file, whole or not at all. */
wits_result wits_tracer_save(const wits_tracer *tracer, const char *path, wits_error *error);

/* What the debugger may ask of the game. Each may be NULL, and the page then does not offer it. All get the tracer's
 * `user`, and run within the debugger's calls. */
typedef struct wits_debug_hooks {
    uint32_t size; /* set by the defaults call */

    /* Puts a body somewhere else. */
    void (*move)(void *user, wits_entity entity, wits_vec3 to);

    /* From now on this is the entity's stick, look and held buttons; or with NULL it is the game's or the brain's
     * again. */
    void (*drive)(void *user, wits_entity entity, const wits_input *input);

    /* Moves the game to new data. Without it the debugger calls wits_reload. The pack is the debugger's. */
    bool (*reload)(void *user, const wits_pack *pack, wits_error *error);

    /* For rewinding: the state of the game and its world, as bytes for free(); and its return to that state. */
    void *(*save)(void *user, size_t *size);
    bool (*load)(void *user, const void *bytes, size_t size, wits_error *error);
} wits_debug_hooks;

void wits_debug_hooks_defaults(wits_debug_hooks *hooks, size_t size);

typedef struct wits_debugger_def {
    uint32_t size;             /* set by the defaults call */
    uint32_t port;             /* on 127.0.0.1; default 0, for any that is free */
    const char *data;          /* the main YAML file, for reloading, sliders and breaks; copied; may be NULL */
    const wits_schema *schema; /* the game's own keys in it, or NULL */
    wits_log_fn *log;          /* is told of reloads and faults in the data; may be NULL */
    uint32_t paused;           /* 1 to wait for the page's Play */
} wits_debugger_def;

typedef struct wits_debugger wits_debugger;

void wits_debugger_defaults(wits_debugger_def *def, size_t size);

/* Starts a tracer and a server. `hooks` may be NULL. NULL on failure. */
wits_debugger *wits_debugger_create(const wits_debugger_def *def, const wits_tracer_def *tracer,
                                    const wits_debug_hooks *hooks, wits_error *error);

/* Returns the game to the pack that it began with. Destroy it before that pack and the world. */
void wits_debugger_destroy(wits_debugger *debugger);

/* Where the page is, with this run's token. */
const char *wits_debugger_url(const wits_debugger *debugger);

/* For notes and saves. The debugger follows and destroys it. */
wits_tracer *wits_debugger_tracer(const wits_debugger *debugger);

typedef enum wits_debug_pace {
    WITS_DEBUG_WAIT = 0, /* do not step */
    WITS_DEBUG_STEP = 1, /* step when it is time to */
    WITS_DEBUG_HURRY = 2 /* step at once: a rewind is catching up */
} wits_debug_pace;

/* Does what the page has asked, and reloads data that has changed. Call it in every frame, even while paused. */
wits_debug_pace wits_debugger_poll(wits_debugger *debugger);

/* In place of wits_tracer_follow. */
wits_result wits_debugger_follow(wits_debugger *debugger);

/* Pauses, and shows the page why. */
void wits_debugger_pause(wits_debugger *debugger, const char *why);

#ifdef __cplusplus
}
#endif
#endif
