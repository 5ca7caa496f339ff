#include "cli/tools/words.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double farthest = 1e7;

bool cli_read_integer(const char *text, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)text[0]) && !*end && errno == 0;
}

/* Returns what follows the number and any spaces, or NULL. */
static const char *scan_number(const char *text, double *value)
{
    text += strspn(text, " ");
    char *end;
    *value = strtod(text, &end);
    bool decimal = end > text && end == text + strspn(text, "0123456789+-.eE");
    return decimal && isfinite(*value) ? end + strspn(end, " ") : NULL;
}

bool cli_read_number(const char *text, double *value)
{
    text = scan_number(text, value);
    return text && !*text;
}

bool cli_read_point(const char *text, wits_vec3 *point)
{
    double parts[3];
    for (int i = 0; i < 3; i++) {
        text = scan_number(text, &parts[i]);
        if (!text || *text != (i < 2 ? ',' : 0) || fabs(parts[i]) > farthest)
            return false;
        text++;
    }
    *point = (wits_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return true;
}
