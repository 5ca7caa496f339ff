/* The debugger's page, and what it is given of a trace. */
#ifndef DEBUG_PAGE_H
#define DEBUG_PAGE_H

#include "debug/reader.h"
#include "debug/records.h"

/* Made from web/ by the build. */
extern const unsigned char wd_page_head[], wd_page_script[];

/* All zero is an empty one. */
typedef struct wd_digest {
    wd_records records;           /* all, for answers */
    wd_bytes text;                /* the lines that the page needs, each followed by a comma */
    json_t *alternatives, *files; /* objects with those that have been mentioned */
    bool is_full;
} wd_digest;

wd_sink wd_digest_sink(wd_digest *digest);
void wd_digest_release(wd_digest *digest);

/* Appends JSON that cannot end an element of a page, since it has no "<". */
void wd_put_json(wd_bytes *out, const json_t *json);

/* A data file's text, or JSON's null. */
json_t *wd_source_json(const char *path);

/* Makes a page that needs nothing else, from as much of a reading as one can hold. `*is_full` says if that is less. */
wits_result wd_make_page(const char *trace, wd_reading *reading, wd_bytes *page, bool *is_full, wits_error *error);

#endif
