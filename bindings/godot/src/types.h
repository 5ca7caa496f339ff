/* The C API as tables, which generate/godot.ts writes. */
#ifndef WG_TYPES_H
#define WG_TYPES_H

#include <stdbool.h>
#include <stddef.h>

enum {
    WG_MOST_PARAMETERS = 10
};

typedef enum wg_kind {
    WG_VOID,
    WG_OPAQUE,
    WG_BOOL,
    WG_CHAR,
    WG_SIGNED,
    WG_UNSIGNED,
    WG_REAL,
    WG_VECTOR,
    WG_TEXT,
    WG_POINTER,
    WG_CALLBACK,
    WG_ARRAY,
    WG_STRUCT /* or a union */
} wg_kind;

typedef struct wg_type wg_type;

typedef struct wg_field {
    const char *name;
    const wg_type *type;
    size_t offset;
} wg_field;

struct wg_type {
    const char *name;
    wg_kind kind;
    bool writable; /* what a pointer leads to */
    size_t size;
    size_t count;         /* of fields or elements */
    const wg_type *inner; /* of a pointer or an array */
    const wg_field *fields;
    void (*thunk)(void); /* a callback's C function */
};

typedef struct wg_function {
    const char *name;
    const wg_type *result;
    int count;
    wg_field parameters[WG_MOST_PARAMETERS];
    void (*call)(void **arguments, void *result);
} wg_function;

/* Each ends with a zero. */
extern const wg_function wg_functions[];
extern const wg_type *const wg_types[];

/* Calls `_on_NAME` of the object whose id is the first argument. `result` stays as it is if that fails. */
void wg_call_back(const wg_function *signature, void **arguments, void *result);

#endif
