/* Reporting failures, and reading the definition structs that callers pass. */
#ifndef WT_CORE_ERROR_H
#define WT_CORE_ERROR_H

#include "wits/base.h"

#include <stdarg.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define WT_PRINTF(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#elif defined(__GNUC__)
#define WT_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define WT_PRINTF(format_index, first)
#endif

#if defined(__GNUC__)
#define WT_NO_INLINE __attribute__((noinline))
#else
#define WT_NO_INLINE
#endif

/* vsnprintf, but with a point in decimals whatever locale the game has set. */
void wt_print_list(char *text, size_t capacity, const char *format, va_list arguments) WT_PRINTF(3, 0);
void wt_print(char *text, size_t capacity, const char *format, ...) WT_PRINTF(3, 4);

/* Fills `error` if there is one, with no place, and returns `result`. */
wits_result wt_fail(wits_error *error, wits_result result, const char *format, ...) WT_PRINTF(3, 4);

/* Definition structs begin with their size and only ever grow at the end, so a program built against an earlier
 * header passes a shorter one. This writes as much of `defaults` as the caller's struct has room for. */
void wt_def_write(void *def, size_t size, const void *defaults, size_t known);

/* Lays the caller's struct over `full`, which holds the defaults. False if it did not come from a defaults call. */
bool wt_def_read(void *full, size_t known, const void *def, wits_error *error);

#endif
