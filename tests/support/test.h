/* What every test includes. Tests run with the project's root as the working directory. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "wits/base.h"

#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

/* Sanitizers make everything several times slower, so under them a test that repeats itself divides the count by this.
 */
#ifdef WITS_SANITIZED
#define TEST_THINNING 4
#else
#define TEST_THINNING 1
#endif

#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

/* The path of a file under ../shared, which is not part of the project. Skips the test, saying so, without it. */
const char *test_shared(const char *name);

/* A path in this program's own scratch folder, and the same with `text` written there. Both last until exit. */
const char *test_scratch(const char *name);
const char *test_write(const char *name, const char *text);
const char *test_write_bytes(const char *name, const void *bytes, size_t size);

/* Returns `thing`, and destroys it at exit, after all that is kept later. */
void *test_keep(void *thing, void (*destroy)(void *));

/* Formatted text, and a file's bytes followed by a zero. Both last until exit; `size` may be NULL. */
__attribute__((format(printf, 1, 2))) const char *test_format(const char *format, ...);
const char *test_read(const char *path, size_t *size);

/* The text with its first `old` replaced, which it must have. It lasts until exit. */
const char *test_replaced(const char *text, const char *old, const char *new);

/* An allocator that counts, and fails the call numbered `fail_at` (from 1) if that is not 0. */
typedef struct test_memory {
    size_t calls, live_bytes, fail_at;
} test_memory;
wits_allocator test_allocator(test_memory *memory);

/* A seeded number from [low, high), and a whole one from [0, limit). */
float test_random(uint64_t *state, float low, float high);
uint32_t test_below(uint64_t *state, size_t limit);

#endif
