#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *wits_version(void)
{
    return WITS_VERSION;
}

const char *wits_result_text(wits_result result)
{
#define TEXT(name, number, text) [number] = (text),
    static const char *const texts[] = {WITS_RESULTS(TEXT)};
#undef TEXT
    return (size_t)result < sizeof texts / sizeof texts[0] ? texts[result] : "unknown result";
}

static bool prints_decimals(const char *format)
{
    while ((format = strchr(format, '%')) != NULL) {
        format += 1 + strspn(format + 1, "0123456789.*");
        if (*format == 'f' || *format == 'g')
            return true;
        format += *format != 0;
    }
    return false;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

void wt_print_list(char *text, size_t capacity, const char *format, va_list arguments)
{
    vsnprintf(text, capacity, format, arguments);
    if (capacity == 0 || !prints_decimals(format))
        return;
    /* Unlike localeconv, this is safe on any thread. The mark may be several bytes. */
    char half[16];
    snprintf(half, sizeof half, "%.1f", 0.5);
    const size_t length = strlen(half) - 2;
    for (char *c = text; half[1] != '.' && *c; c++)
        if (is_digit(*c) && strncmp(c + 1, half + 1, length) == 0 && is_digit(c[1 + length])) {
            c[1] = '.';
            memmove(c + 2, c + 1 + length, strlen(c + 1 + length) + 1);
        }
}

void wt_print(char *text, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wt_print_list(text, capacity, format, arguments);
    va_end(arguments);
}

wits_result wt_fail(wits_error *error, wits_result result, const char *format, ...)
{
    if (!error)
        return result;
    error->result = result;
    error->line = error->column = 0;
    va_list arguments;
    va_start(arguments, format);
    wt_print_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return result;
}

void wt_def_write(void *def, size_t size, const void *defaults, size_t known)
{
    uint32_t stated = (uint32_t)size;
    if (!def || size < sizeof stated)
        return;
    memset(def, 0, size);
    memcpy(def, defaults, size < known ? size : known);
    memcpy(def, &stated, sizeof stated);
}

bool wt_def_read(void *full, size_t known, const void *def, wits_error *error)
{
    uint32_t size = 0;
    if (def)
        memcpy(&size, def, sizeof size);
    if (size <= sizeof size || size > known) {
        wt_fail(error, WITS_ERROR_ARGUMENT,
                "the definition must start from its defaults call, with headers no later than this library");
        return false;
    }
    memcpy(full, def, size);
    return true;
}
