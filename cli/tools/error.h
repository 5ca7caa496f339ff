/* Filling a wits_error from outside the library. */
#ifndef CLI_TOOLS_ERROR_H
#define CLI_TOOLS_ERROR_H

#include "wits/base.h"

#if defined(__MINGW32__) && !defined(__clang__)
#define CLI_PRINTF(format_index, first) __attribute__((format(gnu_printf, format_index, first)))
#elif defined(__GNUC__)
#define CLI_PRINTF(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define CLI_PRINTF(format_index, first)
#endif

/* Fills `error` if there is one, with no place, and returns false. */
bool cli_fail(wits_error *error, wits_result result, const char *format, ...) CLI_PRINTF(3, 4);

#endif
