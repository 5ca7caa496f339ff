/* Whole files. Part of the cook library; the runtime never touches a disk. */
#ifndef WITS_FILES_H
#define WITS_FILES_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The file's bytes followed by a zero, to be freed with free(); NULL on failure. A file over `limit` is refused. */
char *wits_read_file(const char *path, size_t limit, size_t *size, wits_error *error);

#ifdef __cplusplus
}
#endif
#endif
