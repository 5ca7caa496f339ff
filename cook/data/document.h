/* A parsed data file: scalars, lists and maps, each with its place. */
#ifndef WT_COOK_DATA_DOCUMENT_H
#define WT_COOK_DATA_DOCUMENT_H

#include "data/context.h"

/* The greatest number in the data. It rounds to the runtime's greatest, which is a little less. */
#define WT_MAX_WRITTEN 1e18

#define WT_BACKSLASH_ADVICE "; between double quotes a backslash is an escape, so write / or use single quotes"

typedef enum wt_doc_kind {
    WT_DOC_EMPTY,
    WT_DOC_SCALAR,
    WT_DOC_LIST,
    WT_DOC_MAP
} wt_doc_kind;

typedef struct wt_doc {
    wt_doc_kind kind;
    wt_source at;
    const char *text; /* of a scalar; else "" */
    const char *key;  /* in its map, or NULL */
    wt_source key_at;
    struct wt_doc **items;
    uint32_t count, capacity;
    wt_name_index *keys; /* of a map */
    uint32_t identity;   /* a hash of the keys and indices that lead to it, which no comment or layout changes */
    double number;       /* set when a schema has checked it: a number, a bool, or which of a choice's phrases it is */
    bool quoted;
    bool one_line; /* so an offset in its text is a column */
    bool bad;      /* a fault in it has been reported, and it counts as absent */
} wt_doc;

wt_doc *wt_doc_new(wt_context *context, wt_doc_kind kind, wt_source at, const char *text);
void wt_doc_append(wt_context *context, wt_doc *parent, wt_doc *item);

/* Sets an entry of a map, in place of any with the same key. */
void wt_doc_put(wt_context *context, wt_doc *map, wt_doc *entry);

void wt_doc_remove(wt_doc *map, const char *key);

/* The calls below accept NULL as an absent document. */

/* A map's entry, even if it is bad. */
wt_doc *wt_doc_entry(const wt_doc *map, const char *key);

/* NULL if it is absent or bad. */
wt_doc *wt_doc_get(const wt_doc *map, const char *key);

static inline uint32_t wt_doc_count(const wt_doc *doc)
{
    return doc ? doc->count : 0;
}

static inline float wt_doc_number(const wt_doc *doc, float otherwise)
{
    return doc ? (float)doc->number : otherwise;
}

static inline const char *wt_doc_text(const wt_doc *doc)
{
    return doc ? doc->text : "";
}

void wt_names_add_keys(wt_context *context, wt_names *names, const wt_doc *map);

/* Whether it, or anything in it, is bad. */
bool wt_doc_has_fault(const wt_doc *doc);

/* Of a checked point; zero if it is absent. */
wits_vec3 wt_doc_point(const wt_doc *doc);

/* "a list", "'text'" and so on, for messages. */
const char *wt_doc_describe(wt_context *context, const wt_doc *doc);

/* Reads a decimal number from the start of `text`, whatever the locale, and returns its length, or 0. With `seconds`,
 * it may end in s or ms. */
size_t wt_scan_number(const char *text, bool seconds, double *value);

/* These take the whole text. */
bool wt_read_number(const char *text, bool seconds, double *value);
bool wt_read_bool(const char *text, bool *value);

/* If `text` starts with a word processor's space, dash or quote, says what to write instead; else NULL. */
const char *wt_typography_advice(const char *text);

/* Letters, digits and underscores, not starting with a digit; any non-ASCII character counts as a letter, except for
 * the spaces, dashes and quotes of word processors. */
size_t wt_scan_identifier(const char *text);
bool wt_is_identifier(const char *text);

/* Parses YAML or JSON in UTF-8 or UTF-16. NULL after a fault that leaves nothing to go on with. */
wt_doc *wt_parse_yaml(wt_context *context, const char *file, const char *bytes, size_t size);

#endif
