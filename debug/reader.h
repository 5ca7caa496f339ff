/* Reads a trace file, compact or in JSON Lines. */
#ifndef DEBUG_READER_H
#define DEBUG_READER_H

#include "debug/decoder.h"

typedef struct wd_reading {
    double from, until; /* seconds. A compact trace is read from its last opening that is not after `from` */
    const bool *enough; /* if not NULL, reading stops after the tick in which this comes true */

    /* These are filled in. */
    double end;  /* the time of the last whole tick, or INFINITY if that was not reached */
    bool is_cut; /* the file stops in the middle of a tick */
    uint64_t bytes_read;
} wd_reading;

/* Whether a file starts as either kind of trace does. */
bool wd_is_trace(const char *path);

wits_result wd_read_trace(const char *path, wd_reading *reading, wd_sink sink, wits_error *error);

#endif
