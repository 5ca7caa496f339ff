#include "cli/tools/words.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NAME = 32
};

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

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Letters added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t change = cost[i - 1][j - 1] + (tolower((unsigned char)a[i - 1]) != b[j - 1]);
            cost[i][j] = least(change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void cli_nearest_offer(cli_nearest *nearest, const char *name)
{
    size_t typed = strlen(nearest->typed), length = strlen(name);
    if (typed == 0 || typed > LONGEST_NAME || length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(nearest->typed, typed, name, length);
    bool plausible = distance <= (length + 2) / 3 || strncmp(nearest->typed, name, typed) == 0;
    if (plausible && (!nearest->best || distance < nearest->distance)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}
