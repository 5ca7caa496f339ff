#include "support/test.h"

#include "core/hash.h"
#include "wits/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/wits-test-XXXXXX";
static bool has_folder;

typedef struct kept {
    struct kept *earlier;
    void *thing;
    void (*destroy)(void *);
} kept;

static kept *latest;

static void destroy_kept(void)
{
    while (latest) {
        kept *entry = latest;
        latest = entry->earlier;
        entry->destroy(entry->thing);
        free(entry);
    }
}

void *test_keep(void *thing, void (*destroy)(void *))
{
    kept *entry = malloc(sizeof *entry);
    if (!entry || !thing)
        abort();
    if (!latest)
        atexit(destroy_kept);
    *entry = (kept){latest, thing, destroy};
    latest = entry;
    return thing;
}

const char *test_format(const char *format, ...)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    return test_keep(text, free);
}

const char *test_read(const char *path, size_t *size)
{
    size_t unused;
    wits_error error;
    char *bytes = wits_read_file(path, 1 << 30, size ? size : &unused, &error);
    if (!bytes)
        fail_msg("%s", error.message);
    return test_keep(bytes, free);
}

void test_assert_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" is not in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}

const char *test_shared(const char *name)
{
    const char *path = test_format("%s/../shared/%s", WITS_ROOT, name);
    if (access(path, R_OK) != 0) {
        print_message("skipped: ../shared/%s is absent\n", name);
        skip();
    }
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *test_scratch(const char *name)
{
    if (!has_folder) {
        assert_non_null(mkdtemp(folder));
        has_folder = true;
        atexit(remove_folder);
    }
    return test_format("%s/%s", folder, name);
}

const char *test_write_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = test_scratch(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *test_write(const char *name, const char *text)
{
    return test_write_bytes(name, text, strlen(text));
}

static void *counted_allocate(void *user, size_t size, size_t alignment)
{
    test_memory *memory = user;
    (void)alignment;
    if (++memory->calls == memory->fail_at)
        return NULL;
    memory->live_bytes += size;
    return malloc(size);
}

static void counted_release(void *user, void *block, size_t size)
{
    ((test_memory *)user)->live_bytes -= size;
    free(block);
}

wits_allocator test_allocator(test_memory *memory)
{
    return (wits_allocator){counted_allocate, counted_release, memory};
}

float test_random(uint64_t *state, float low, float high)
{
    return low + (high - low) * wt_draw(0, 0, 0, (*state)++);
}

const char *test_replaced(const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    return test_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

uint32_t test_below(uint64_t *state, size_t limit)
{
    return (uint32_t)((size_t)test_random(state, 0, (float)limit) % limit);
}
