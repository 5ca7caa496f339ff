#include "mind/atoms.h"

#include <string.h>

/* A fact is these words, then its values, and then a link for each list that it is in: that of its whole self, that of
 * its relation, and that of each value. A link is a fact's offset, times 32, plus which of its lists it is; 0 ends. */
enum {
    RELATION,
    ARITY,
    TRUTH,
    HEAD_WORDS
};

enum {
    WHOLE_LIST,
    RELATION_LIST,
    VALUE_LISTS
};

static uint64_t stir(uint64_t hash, uint32_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

static uint64_t hash_of(uint32_t relation, const uint32_t *values, uint32_t arity)
{
    uint64_t hash = stir(0x243f6a8885a308d3u, relation);
    for (uint32_t i = 0; i < arity; i++)
        hash = stir(hash, values[i]);
    return stir(hash, arity);
}

static wt_bucket *bucket_of(const wt_atoms *a, uint32_t relation, const uint32_t *values, uint32_t arity, uint32_t list)
{
    uint64_t hash = list == WHOLE_LIST ? hash_of(relation, values, arity)
                                       : stir((uint64_t)(relation * 32 + list) << 32,
                                              list == RELATION_LIST ? 0 : values[list - VALUE_LISTS]);
    return &a->buckets[hash >> 32 & a->bucket_mask];
}

static uint32_t *links_of(uint32_t *fact)
{
    return fact + HEAD_WORDS + fact[ARITY];
}

void wt_atoms_clear(wt_atoms *a)
{
    memset(a->buckets, 0, ((size_t)a->bucket_mask + 1) * sizeof *a->buckets);
    a->top = 1;
    a->trail_top = 0;
    a->hash = 0;
}

static bool fits(const uint32_t *fact, uint32_t relation, const uint32_t *pattern, uint32_t arity)
{
    if (fact[RELATION] != relation || fact[ARITY] != arity)
        return false;
    for (uint32_t i = 0; i < arity; i++)
        if (pattern[i] != fact[HEAD_WORDS + i] && pattern[i] != WT_ANY_VALUE)
            return false;
    return true;
}

/* A fact's offset, or 0. */
static uint32_t find(const wt_atoms *a, uint64_t hash, uint32_t relation, const uint32_t *values, uint32_t arity)
{
    uint32_t link = a->buckets[hash >> 32 & a->bucket_mask].first;
    while (link && !fits(a->words + link / 32, relation, values, arity))
        link = links_of(a->words + link / 32)[link % 32];
    return link / 32;
}

bool wt_atoms_hold(const wt_atoms *a, uint32_t relation, const uint32_t *values, uint32_t arity)
{
    const uint32_t found = find(a, hash_of(relation, values, arity), relation, values, arity);
    return found && a->words[found + TRUTH];
}

bool wt_atoms_set(wt_atoms *a, uint32_t relation, const uint32_t *values, uint32_t arity, bool truth)
{
    const uint64_t hash = hash_of(relation, values, arity);
    const uint32_t found = find(a, hash, relation, values, arity);
    uint32_t *fact = a->words + (found ? found : a->top);
    const uint32_t size = HEAD_WORDS + VALUE_LISTS + 2 * arity;
    if (truth == (found && fact[TRUTH]))
        return true;
    if (a->trail_top == a->trail_room || (!found && a->room - a->top < size))
        return false;
    a->hash ^= hash;
    a->trail[a->trail_top++] = found ? (wt_undo){fact + TRUTH, !truth} : (wt_undo){NULL, a->top};
    if (found) {
        fact[TRUTH] = truth;
        return true;
    }
    fact[RELATION] = relation;
    fact[ARITY] = arity;
    fact[TRUTH] = true;
    for (uint32_t i = 0; i < arity; i++)
        fact[HEAD_WORDS + i] = values[i];
    for (uint32_t list = 0; list < VALUE_LISTS + arity; list++) {
        wt_bucket *bucket =
            list == WHOLE_LIST ? &a->buckets[hash >> 32 & a->bucket_mask] : bucket_of(a, relation, values, arity, list);
        links_of(fact)[list] = bucket->first;
        *bucket = (wt_bucket){a->top * 32 + list, bucket->count + 1};
    }
    a->top += size;
    return true;
}

bool wt_atoms_write(wt_atoms *a, uint32_t *word, uint32_t which, uint32_t value)
{
    if (a->trail_top == a->trail_room)
        return false;
    a->trail[a->trail_top++] = (wt_undo){word, *word};
    a->hash ^= hash_of(~which, word, 1) ^ hash_of(~which, &value, 1);
    *word = value;
    return true;
}

void wt_atoms_undo(wt_atoms *a, uint32_t trail_top)
{
    while (a->trail_top > trail_top) {
        const wt_undo undo = a->trail[--a->trail_top];
        if (undo.word) {
            *undo.word = undo.old;
            continue;
        }
        uint32_t *fact = a->words + undo.old;
        for (uint32_t list = VALUE_LISTS + fact[ARITY]; list-- > 0;) {
            wt_bucket *bucket = bucket_of(a, fact[RELATION], fact + HEAD_WORDS, fact[ARITY], list);
            *bucket = (wt_bucket){links_of(fact)[list], bucket->count - 1};
        }
        a->top = undo.old;
    }
}

uint32_t wt_atoms_first(const wt_atoms *a, uint32_t relation, const uint32_t *pattern, uint32_t arity)
{
    const wt_bucket *best = bucket_of(a, relation, pattern, arity, RELATION_LIST);
    for (uint32_t i = 0; i < arity && best->count > 2; i++) {
        const wt_bucket *bucket =
            pattern[i] == WT_ANY_VALUE ? best : bucket_of(a, relation, pattern, arity, VALUE_LISTS + i);
        best = bucket->count < best->count ? bucket : best;
    }
    return best->first;
}

const uint32_t *wt_atoms_next(const wt_atoms *a, uint32_t *cursor, uint32_t relation, const uint32_t *pattern,
                              uint32_t arity)
{
    while (*cursor) {
        const uint32_t offset = *cursor / 32;
        uint32_t *fact = a->words + offset;
        /* Two of a fact's lists may share a bucket, and are then next to each other in it. */
        while (*cursor / 32 == offset)
            *cursor = links_of(fact)[*cursor % 32];
        if (fact[TRUTH] && fits(fact, relation, pattern, arity))
            return fact + HEAD_WORDS;
    }
    return NULL;
}
