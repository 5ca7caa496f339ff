#include "wits/files.h"

#include "core/error.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads to the end instead of asking for the size, so that pipes work too. Returns an errno value. */
static int read_stream(FILE *file, size_t limit, char **bytes, size_t *size)
{
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        char *grown = realloc(*bytes, capacity + 1);
        if (!grown)
            return ENOMEM;
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        grown[*size] = 0;
        if (ferror(file))
            return errno ? errno : EIO;
        if (*size > limit)
            return EFBIG;
        if (*size < capacity)
            return 0;
    }
}

static bool is_too_large(FILE *file, size_t limit)
{
    if (limit > LONG_MAX || fseek(file, (long)limit, SEEK_SET) != 0)
        return false;
    const bool has_more = fgetc(file) != EOF;
    clearerr(file);
    return fseek(file, 0, SEEK_SET) != 0 || has_more;
}

char *wits_read_file(const char *path, size_t limit, size_t *size, wits_error *error)
{
    char *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rb");
    int failure = !file ? errno : is_too_large(file, limit) ? EFBIG : read_stream(file, limit, &bytes, size);
    if (file)
        fclose(file);
    if (file && !failure)
        return bytes;
    free(bytes);
    if (failure == EFBIG)
        wt_fail(error, WITS_ERROR_FILE, "cannot read %s: it is over the limit of %zu MB", path, limit >> 20);
    else
        wt_fail(error, WITS_ERROR_FILE, "cannot read %s: %s", path, strerror(failure));
    return NULL;
}
