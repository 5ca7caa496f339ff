/* Takes the place of cook's files.c in WebAssembly, where files come from js/src/files.ts. */
#include "core/error.h"
#include "wits/files.h"

#include <stdlib.h>

/* Gives the bytes and a zero, from malloc, or NULL. */
typedef char *wt_file_fn(const char *path, size_t *size);

static wt_file_fn *reader;

void wt_set_reader(wt_file_fn *read);

void wt_set_reader(wt_file_fn *read)
{
    reader = read;
}

char *wits_read_file(const char *path, size_t limit, size_t *size, wits_error *error)
{
    *size = 0;
    char *bytes = reader ? reader(path, size) : NULL;
    if (!bytes) {
        wt_fail(error, WITS_ERROR_FILE, "cannot read %s: it is not among the files that were given", path);
    } else if (*size > limit) {
        wt_fail(error, WITS_ERROR_FILE, "cannot read %s: it is over the limit of %zu MB", path, limit >> 20);
        free(bytes);
        return NULL;
    }
    return bytes;
}
