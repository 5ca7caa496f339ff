/* Whole files, for the parts of cook that read from disk. */
#ifndef WT_COOK_FILES_H
#define WT_COOK_FILES_H

#include "wits/base.h"

/* The file's bytes followed by a zero, to be freed with free(); NULL on failure. A file over `limit` is refused. */
char *wt_read_file(const char *path, size_t limit, size_t *size, wits_error *error);

#endif
