/* What the live debugger's own files share. Everything here belongs to the game's thread, unless it says otherwise. */
#ifndef DEBUG_LIVE_H
#define DEBUG_LIVE_H

#include "debug/tracer.h"
#include "debug/watcher.h"

typedef enum wd_deed_kind {
    WD_SET,
    WD_MOVE,
    WD_DRIVE,
    WD_RELEASE,
    WD_RELOAD
} wd_deed_kind;

/* Something that was done to the game from the page, between `tick` and the next. */
typedef struct wd_deed {
    uint64_t tick;
    wd_deed_kind kind;
    wits_entity entity;
    wits_name cast, name; /* the entity's entry in the cast; the key that was set */
    uint32_t member;
    wits_value value; /* of that key, or where it was moved to */
    wits_input input;
    const wits_pack *pack;
} wd_deed;

/* The game as it was at the opening of a segment of the trace. */
typedef struct wd_checkpoint {
    uint64_t serial, tick;
    const wits_pack *pack;
    wits_entity driven;
    void *bytes;
    size_t size;
} wd_checkpoint;

/* A file's text before the page changed it, and a hash of it afterwards. */
typedef struct wd_edit {
    char *path;
    wd_bytes before;
    uint64_t after;
} wd_edit;

struct wits_debugger {
    wits_debugger_def def;
    wits_debug_hooks hooks;
    char data_path[4096];
    wits_tracer *tracer;
    wits_world *world;
    void *user;
    struct wd_server *server;

    wd_watcher *watcher;
    wd_data *all_data; /* a list of those that are still of use */
    wd_data *data;     /* the last without errors */
    const wits_pack *first_pack, *newest_pack;
    json_t *faults;    /* of the last cooking */
    uint32_t revision; /* counts cookings */
    char condition_fault[400];
    wd_bytes edits;

    wd_bytes deeds, checkpoints;
    uint32_t done; /* the deeds after these are those of a future that was rewound, and will be done again */
    uint64_t catching_up_to;
    wits_entity selected, driven;
    uint32_t selected_level; /* its trace level before */
    uint32_t steps;          /* still to be taken while paused */
    bool paused, catching_up, was_true;
    char why_paused[500];
};

static inline uint32_t wd_deed_count(const wits_debugger *d)
{
    return (uint32_t)(d->deeds.size / sizeof(wd_deed));
}

static inline wd_deed *wd_deed_at(const wits_debugger *d, uint32_t index)
{
    return (wd_deed *)d->deeds.data + index;
}

/* Does a deed now, and keeps it for rewinds and scripts. */
wits_result wd_do(wits_debugger *d, wd_deed deed, wits_error *error);

/* After each step: keeps a checkpoint if a segment has opened, and repeats the deeds that are due. */
void wd_keep_history(wits_debugger *d);

/* Goes back to the last checkpoint that is not after a tick, from where the game is to catch up. */
wits_result wd_rewind(wits_debugger *d, uint64_t tick, wits_error *error);

/* The earliest tick to which it can, or -1. */
int64_t wd_earliest(const wits_debugger *d);

bool wd_history_uses(const wits_debugger *d, const wits_pack *pack);
void wd_history_release(wits_debugger *d);

/* Moves the game to a pack. */
wits_result wd_use_pack(wits_debugger *d, const wits_pack *pack, wits_error *error);

/* Writes `text` in place of a parameter's value in its file, and undoes the last such edit. */
wits_result wd_save_parameter(wits_debugger *d, const wits_parameter *parameter, const char *text, wits_error *error);
wits_result wd_undo_edit(wits_debugger *d, wits_error *error);
void wd_edits_release(wits_debugger *d);

/* A number as data writes it, whatever the locale. Returns `text`. */
const char *wd_number_text(float number, char text[32]);

/* Writes a scenario that repeats the deeds, in a new file beside the data. `*exact` says if it has them all. */
wits_result wd_save_script(const wits_debugger *d, char *path, size_t capacity, bool *exact, wits_error *error);

/* Answers a request of the protocol that concerns the game. NULL after a failure. */
json_t *wd_answer_request(wits_debugger *d, const json_t *json, wits_error *error);

#endif
