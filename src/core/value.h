/* Values as they are stored: a run of 32-bit words whose type is known from elsewhere. */
#ifndef WT_CORE_VALUE_H
#define WT_CORE_VALUE_H

#include "wits/value.h"

#include <string.h>

/* Numbers stay within this, so that no product of two overflows and NaN can never arise. */
#define WT_MAX_NUMBER 1e18f

/* The distance to something unknown. */
#define WT_FAR 1e9f

enum {
    WT_TYPE_COUNT = WITS_TYPE_NAME + 1
};

static inline uint32_t wt_type_words(uint32_t type)
{
    static const uint8_t words[WT_TYPE_COUNT] = {0, 1, 1, 3, 4, 2, 1};
    return words[type];
}

const char *wt_type_text(uint32_t type);

#define WT_NO_PLACE ((wits_place){{0, 0, 0}, WITS_NOWHERE})

/* False, zero, nobody, no name or nowhere. */
static inline wits_payload wt_empty(uint32_t type)
{
    return (wits_payload){.place = {.frame = type == WITS_TYPE_PLACE ? WITS_NOWHERE : 0}};
}

static inline wits_payload wt_number(float number)
{
    wits_payload payload = wt_empty(WITS_TYPE_NUMBER);
    payload.number = number;
    return payload;
}

static inline float wt_word_number(uint32_t word)
{
    float number;
    memcpy(&number, &word, sizeof number);
    return number;
}

/* Of two whose unused bytes are zero. */
static inline bool wt_same_payload(const wits_payload *a, const wits_payload *b)
{
    uint64_t left[2], right[2];
    memcpy(left, a, sizeof left);
    memcpy(right, b, sizeof right);
    return left[0] == right[0] && left[1] == right[1];
}

/* Reads stored words. The payload's other bytes are zero, so that equal values have equal bits. */
wits_value wt_value_read(uint32_t type, const void *words);

/* Checks a value from the game and tidies its unused bytes. */
bool wt_value_accept(wits_value *value);

#endif
