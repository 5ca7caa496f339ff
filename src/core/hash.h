/* Hashes, and the random draws that are made from them. */
#ifndef WT_CORE_HASH_H
#define WT_CORE_HASH_H

#include "wits/base.h"

/* Folds one value into a hash, so that every bit of each affects every bit of the result. */
static inline uint64_t wt_mix(uint64_t hash, uint64_t value)
{
    uint64_t x = (hash ^ value) + 0x9e3779b97f4a7c15u + (hash << 17 | hash >> 47);
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9u;
    x = (x ^ x >> 27) * 0x94d049bb133111ebu;
    return x ^ x >> 31;
}

/* A draw from [0, 1). It has no state: the same keys give the same number, whatever else was drawn, so one agent's
 * luck never depends on another's or on the order of threads. */
static inline float wt_draw(uint64_t seed, uint64_t agent, uint64_t purpose, uint64_t occasion)
{
    return (float)(wt_mix(wt_mix(wt_mix(seed, agent), purpose), occasion) >> 40) * 0x1p-24f;
}

#endif
