/* Reads a data file and all that it includes into one checked document. */
#ifndef WT_COOK_DATA_INCLUDE_H
#define WT_COOK_DATA_INCLUDE_H

#include "data/check.h"

/* `keys` are the top-level keys. `text` stands in for the file's content if it is not NULL. The result is NULL if some
 * file could not be parsed, since every name that it declares would then be reported as unknown. */
wt_doc *wt_load_documents(wt_context *context, wt_references *references, const wits_schema *keys, const char *path,
                          const char *text);

/* The file that a path in the data refers to: relative to the file that it is written in, with either kind of slash. It
 * is noted in the context. */
const char *wt_path_from(wt_context *context, const wt_doc *path);

#endif
