#include "core/sort.h"

static void sink(uint64_t *keys, size_t at, size_t count, uint64_t key)
{
    for (size_t child = at * 2 + 1; child < count; at = child, child = child * 2 + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (key >= keys[child])
            break;
        keys[at] = keys[child];
    }
    keys[at] = key;
}

void wt_sort_keys(uint64_t *keys, uint32_t count)
{
    for (size_t i = count / 2; i-- > 0;)
        sink(keys, i, count, keys[i]);
    for (size_t end = count; end-- > 1;) {
        uint64_t last = keys[end];
        keys[end] = keys[0];
        sink(keys, 0, end, last);
    }
}
