/* What a world keeps of its chunks besides their tiles, fixtures and routes: which those are, and their cover. */
#ifndef WT_TACTICS_CHUNKS_H
#define WT_TACTICS_CHUNKS_H

#include "core/sim.h"
#include "wits/tactics.h"

/* All three lists are sorted by the chunk's handle. */
typedef struct wt_chunk {
    wits_handle handle;
    wits_handle last;    /* its tiles and fixtures have the handles after its own, up to this one */
    wits_vec3 low, high; /* of its covers */
} wt_chunk;

typedef struct wt_chunk_cover {
    wits_handle chunk;
    wt_cover cover;
} wt_chunk_cover;

typedef struct wt_chunk_route {
    wits_handle chunk;
    wits_name name;
    uint32_t padding;
} wt_chunk_route;

void wt_chunks_init(wt_sim *sim);

/* NULL if there is none. */
const wt_chunk *wt_find_chunk(const wt_sim *sim, wits_handle handle);

/* What makes no sense in a cover, or NULL. */
const char *wt_cover_fault(const wt_cover *cover);

/* Whether the loaded lists can be used. */
bool wt_chunks_sound(const wt_sim *sim);

#endif
