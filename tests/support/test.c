#include "support/test.h"

#include "core/hash.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/wits-test-XXXXXX";
static bool has_folder;

static const char *join(const char *start, const char *name)
{
    static char paths[1 << 20];
    static size_t used;
    char *path = paths + used;
    used += (size_t)snprintf(path, sizeof paths - used, "%s/%s", start, name) + 1;
    assert_true(used < sizeof paths);
    return path;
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
    const char *path = join(WITS_ROOT "/../shared", name);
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
    return join(folder, name);
}

const char *test_write(const char *name, const char *text)
{
    const char *path = test_scratch(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    return path;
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
