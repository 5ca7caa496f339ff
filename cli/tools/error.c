#include "cli/tools/error.h"

#include <stdarg.h>
#include <stdio.h>

bool cli_fail(wits_error *error, wits_result result, const char *format, ...)
{
    if (!error)
        return false;
    *error = (wits_error){.result = result};
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}
