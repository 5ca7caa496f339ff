/* The cast library, which is built in so that data finds it wherever Wits is installed. */
#ifndef WT_COOK_DATA_LIBRARY_H
#define WT_COOK_DATA_LIBRARY_H

#include "data/check.h"

bool wt_is_in_library(const char *path);

/* `keys` are the top-level keys; unless they have the sandbox's rules, those are left out. NULL after an error. */
wt_doc *wt_parse_library_file(wt_context *context, const char *path, const wits_schema *keys, wt_source wanted_at);

#endif
