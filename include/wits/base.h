/* Types that every part of Wits shares. Space is metres, Y up, right-handed; angles are degrees. */
#ifndef WITS_BASE_H
#define WITS_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WITS_VERSION "0.1.0"

/* Marks an index that refers to nothing. */
#define WITS_NO_INDEX 0xffffffffu

/* Every result, with its number and meaning. A number never changes. */
#define WITS_RESULTS(X)                                                                                                \
    X(WITS_OK, 0, "done")                                                                                              \
    X(WITS_ERROR_ARGUMENT, 1, "an argument is missing or out of range")                                                \
    X(WITS_ERROR_MEMORY, 2, "out of memory")                                                                           \
    X(WITS_ERROR_GONE, 3, "the entity or ticket no longer exists")                                                     \
    X(WITS_ERROR_NAME, 4, "the data declares no such name")                                                            \
    X(WITS_ERROR_TYPE, 5, "the value has the wrong type")                                                              \
    X(WITS_ERROR_BUSY, 6, "the call is not allowed during a step or a callback")                                       \
    X(WITS_ERROR_FULL, 7, "a buffer or limit is too small")                                                            \
    X(WITS_ERROR_CORRUPT, 8, "the bytes are damaged or of another kind")                                               \
    X(WITS_ERROR_VERSION, 9, "the bytes were written by a later version")                                              \
    X(WITS_ERROR_MISMATCH, 10, "it is of another pack or another run")                                                 \
    X(WITS_ERROR_FILE, 11, "a file cannot be read or written")                                                         \
    X(WITS_ERROR_DATA, 12, "the data has errors")                                                                      \
    X(WITS_ERROR_LEVEL, 13, "the level cannot be used")                                                                \
    X(WITS_ERROR_REFUSED, 14, "the group does not take it")

#define WITS_ENUMERATOR(name, number, text) name = (number),

typedef enum wits_result {
    WITS_RESULTS(WITS_ENUMERATOR)
} wits_result;

/* Why a call failed. Every `wits_error *` parameter may be NULL. */
typedef struct wits_error {
    int32_t result;    /* a wits_result */
    uint32_t line;     /* 1-based line of the input at fault, or 0 where there is no place */
    uint32_t column;   /* 1-based column, or 0 */
    char message[500]; /* UTF-8, without the place */
} wits_error;

typedef struct wits_vec3 {
    float x, y, z;
} wits_vec3;

/* Where memory comes from. All zero means the C library. Wits never calls it from a job of a step. */
typedef struct wits_allocator {
    void *(*allocate)(void *user, size_t size, size_t alignment); /* NULL on failure; alignment is at most 64 */
    void (*release)(void *user, void *block, size_t size);        /* size is the one that was asked for */
    void *user;
} wits_allocator;

/* Takes the next bytes of a recording or a trace. False on failure. */
typedef bool wits_write_fn(void *user, const void *bytes, size_t size);

typedef void wits_job_fn(void *context, uint32_t index);

/* The game's task system. All zero means that jobs run on the calling thread. */
typedef struct wits_tasks {
    /* Calls job(context, i) once for each i below count, on any threads in any order, and returns when all are done. */
    void (*parallel_for)(void *user, uint32_t count, wits_job_fn *job, void *context);
    void *user;
} wits_tasks;

/* The version of the linked library, as in WITS_VERSION. */
const char *wits_version(void);

/* The meaning of a result, as static text. */
const char *wits_result_text(wits_result result);

/* A 64-bit hash that is the same on every platform. Pass one result as the next seed to chain calls. */
uint64_t wits_hash_bytes(uint64_t seed, const void *bytes, size_t size);

/* Trigonometry that gives the same bits on every platform, for games that must stay in step with their peers.
 * A heading is a turn about Y in degrees: 0 faces +Z and 90 faces +X. */
wits_vec3 wits_heading_direction(float heading);
float wits_direction_heading(wits_vec3 direction);

#ifdef __cplusplus
}
#endif
#endif
