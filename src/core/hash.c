#include "core/hash.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Packs, saves and hashes are little-endian words in memory order."
#endif

uint64_t wits_hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;
    uint64_t hash = wt_mix(seed, size);
    uint64_t word;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = wt_mix(hash, word);
    }
    word = 0;
    if (size > 0)
        memcpy(&word, next, size);
    return wt_mix(hash, word);
}
