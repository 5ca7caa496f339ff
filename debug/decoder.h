/* Reads the pieces of a compact trace back as the lines of a trace in JSON. docs/debugger.md lists their keys. */
#ifndef DEBUG_DECODER_H
#define DEBUG_DECODER_H

#include "debug/format.h"
#include "wits/events.h"

#include <jansson.h>

typedef struct wd_sink {
    bool (*take)(void *user, json_t *line); /* borrows it; false when out of memory */

    /* Whether lines of a type are worth making. `agent` is "" for those of nobody. NULL wants all. */
    bool (*wants)(void *user, const char *type, const char *agent);
    void *user;
} wd_sink;

/* An entity of the present segment. */
typedef struct wd_named {
    char name[80];
    double pose[4];
    json_t *details;
} wd_named;

/* All zero but for its sink is a new one. */
typedef struct wd_decoder {
    wd_sink sink;
    struct ZSTD_DCtx_s *zstd;
    wits_pack *pack;
    json_t *about;  /* of a setting whose opening is still to come */
    json_t *curves; /* an object with those that it has told of */
    wd_bytes items, names;
    uint64_t tick, time;
    bool begun, in_segment, tells_standing, out_of_memory;
} wd_decoder;

/* `bytes` are those after the piece's head, whose checksum has been checked. */
wits_result wd_decode(wd_decoder *decoder, const wd_piece *piece, const void *bytes, wits_error *error);

/* The same for whole pieces, one after another, that come straight from a tracer. */
wits_result wd_decode_all(wd_decoder *decoder, const wd_bytes *pieces, wits_error *error);

void wd_decoder_release(wd_decoder *decoder);

/* NULL and "" for 0, or a number that has no name. */
wd_named *wd_named_at(const wd_decoder *decoder, uint64_t number);
const char *wd_name_of(const wd_decoder *decoder, uint64_t number);

json_t *wd_read_frame(wd_decoder *d, wd_cursor c);
json_t *wd_read_rays(wd_decoder *d, wd_cursor c);
json_t *wd_stage_json(const wits_pack *pack, const json_t *scenery);

#endif
