/* Checks a document against a schema, and marks what is wrong so that later stages can pass over it. */
#ifndef WT_COOK_DATA_CHECK_H
#define WT_COOK_DATA_CHECK_H

#include "data/document.h"

/* A name that must turn out to be in a set, once all is known. */
typedef struct wt_reference {
    const char *set, *name;
    wt_source at;
} wt_reference;

typedef struct wt_references {
    wt_reference *items;
    uint32_t count, capacity;
} wt_references;

/* Also tidies: numbers are read, a lone item becomes a list, an empty value becomes an empty map or list, and a
 * misspelt key, once reported, becomes the one that was meant. */
void wt_check(wt_context *context, wt_references *references, wt_doc *doc, const wits_schema *schema);

void wt_refer(wt_context *context, wt_references *references, const char *set, const char *name, wt_source at);

/* NULL if the list has no such key. */
const wits_schema *wt_schema_key(const wits_schema *keys, const char *name);

/* Reports a key that does not belong, and returns the one that was meant, or NULL. */
const char *wt_unknown_key(wt_context *context, const wt_doc *entry, const char *what, const wt_names *valid);

#endif
