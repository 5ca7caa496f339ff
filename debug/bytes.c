#include "debug/bytes.h"

#include "core/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool wd_grow(wd_bytes *b, size_t more)
{
    const size_t capacity = 2 * b->size + more + 64;
    unsigned char *data = b->failed ? NULL : realloc(b->data, capacity);
    b->failed = !data;
    b->data = data ? data : b->data;
    b->capacity = data ? capacity : b->size;
    return data != NULL;
}

void wd_bytes_release(wd_bytes *b)
{
    free(b->data);
    *b = (wd_bytes){0};
}

wd_cursor wd_get_part(wd_cursor *c, uint64_t size)
{
    if (size > c->left) {
        *c = (wd_cursor){c->data, 0, true};
        return *c;
    }
    const wd_cursor part = {c->data, (size_t)size};
    c->data += size;
    c->left -= (size_t)size;
    return part;
}

void wd_get(wd_cursor *c, void *bytes, size_t size)
{
    const wd_cursor part = wd_get_part(c, size);
    if (part.failed)
        memset(bytes, 0, size);
    else
        memcpy(bytes, part.data, size);
}

uint64_t wd_get_count(wd_cursor *c)
{
    uint64_t count = 0;
    unsigned char byte = 0x80;
    for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
        wd_get(c, &byte, 1);
        count |= (uint64_t)(byte & 0x7f) << shift;
    }
    return count;
}

int64_t wd_get_signed(wd_cursor *c)
{
    const uint64_t count = wd_get_count(c);
    return (int64_t)(count & 1 ? ~(count >> 1) : count >> 1);
}

uint32_t wd_get_name(wd_cursor *c)
{
    uint32_t name;
    wd_get(c, &name, sizeof name);
    return name;
}

const char *wd_get_text(wd_cursor *c)
{
    const unsigned char *end = c->left > 0 ? memchr(c->data, 0, c->left) : NULL;
    const wd_cursor part = wd_get_part(c, end ? (uint64_t)(end - c->data) + 1 : UINT64_MAX);
    return part.failed ? "" : (const char *)part.data;
}

wits_result wd_replace_file(const char *path, const wd_bytes *bytes, wits_error *error)
{
    if (bytes->failed)
        return wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    char *real = realpath(path, NULL), temporary[4200];
    const char *target = real ? real : path;
    struct stat old;
    const bool exists = stat(target, &old) == 0;
    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", target, (long)getpid());
    unlink(temporary);
    errno = EINVAL;
    FILE *file = !exists || (S_ISREG(old.st_mode) && access(target, W_OK) == 0) ? fopen(temporary, "wbx") : NULL;
    bool ok = file && (bytes->size == 0 || fwrite(bytes->data, bytes->size, 1, file) == 1) && fflush(file) == 0 &&
              fsync(fileno(file)) == 0 && (!exists || fchmod(fileno(file), old.st_mode & 0777) == 0);
    ok = file && fclose(file) == 0 && ok && rename(temporary, target) == 0;
    const int failure = errno;
    if (file && !ok)
        unlink(temporary);
    free(real);
    return ok ? WITS_OK : wt_fail(error, WITS_ERROR_FILE, "cannot write %s: %s", path, strerror(failure));
}
