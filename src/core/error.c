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

wits_result wt_fail(wits_error *error, wits_result result, const char *format, ...)
{
    if (!error)
        return result;
    error->result = result;
    error->line = error->column = 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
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
