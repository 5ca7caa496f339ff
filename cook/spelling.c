#include "wits/spelling.h"

#include <string.h>

enum {
    LONGEST_NAME = 48
};

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* tolower would follow the game's locale. */
static int folded(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* Letters added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint8_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *last = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            size_t cost = i + j;
            if (i > 0 && j > 0)
                cost = least(last[j - 1] + (folded(a[i - 1]) != folded(b[j - 1])), least(last[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost = least(cost, before[j - 2] + 1);
            row[j] = (uint8_t)cost;
        }
    }
    return rows[a_length % 3][b_length];
}

void wits_nearest_offer(wits_nearest *nearest, const char *name)
{
    size_t typed = strlen(nearest->typed), length = strlen(name);
    if (typed == 0 || typed > LONGEST_NAME || length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(nearest->typed, typed, name, length);
    bool plausible = distance <= (length + 2) / 3 || (typed > 1 && strncmp(nearest->typed, name, typed) == 0);
    if (plausible && (!nearest->best || distance < nearest->distance)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}
