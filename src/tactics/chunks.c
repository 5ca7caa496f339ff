#include "tactics/chunks.h"

#include "core/maths.h"
#include "wits/tactics.h"

void wt_chunks_init(wt_sim *sim)
{
    sim->lists[WT_LIST_CHUNKS].size = sizeof(wt_chunk);
    sim->lists[WT_LIST_CHUNK_COVERS].size = sizeof(wt_chunk_cover);
    sim->lists[WT_LIST_CHUNK_ROUTES].size = sizeof(wt_chunk_route);
}

const wt_chunk *wt_find_chunk(const wt_sim *sim, wits_handle handle)
{
    const wt_list *list = &sim->lists[WT_LIST_CHUNKS];
    const uint32_t at = wt_list_search(list, handle);
    const wt_chunk *chunk = at < list->count ? wt_list_at(list, at) : NULL;
    return chunk && chunk->handle == handle ? chunk : NULL;
}

const char *wt_cover_fault(const wt_cover *cover)
{
    if (cover->kind < WITS_COVER_CROUCH || cover->kind > WITS_COVER_CROUCH_PEEK)
        return "a cover needs a kind";
    return wt_in_range(cover->hide) && wt_in_range(cover->fire) && wt_in_range(cover->facing) &&
                   wt_length(wt_flat(cover->facing)) > 1e-3f
               ? NULL
               : "a cover needs finite places, and a facing";
}

static bool belong_to_chunks(const wt_sim *sim, const wt_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const wits_handle handle = *(const wits_handle *)wt_list_at(list, i);
        if (!wt_find_chunk(sim, handle) || (i > 0 && handle < *(const wits_handle *)wt_list_at(list, i - 1)))
            return false;
    }
    return true;
}

bool wt_chunks_sound(const wt_sim *sim)
{
    const wt_list *chunks = &sim->lists[WT_LIST_CHUNKS], *covers = &sim->lists[WT_LIST_CHUNK_COVERS];
    for (uint32_t i = 0; i < chunks->count; i++) {
        const wt_chunk *c = wt_list_at(chunks, i);
        if (c->handle % WT_HANDLE_STEP != 0 || c->handle <= (i > 0 ? c[-1].last : 0) || c->last < c->handle ||
            c->last / WT_HANDLE_STEP > sim->clock.handles || (c->last - c->handle) / WT_HANDLE_STEP > 1u << 22 ||
            !wt_in_range(c->low) || !wt_in_range(c->high))
            return false;
    }
    for (uint32_t i = 0; i < covers->count; i++)
        if (wt_cover_fault(&((const wt_chunk_cover *)covers->items)[i].cover))
            return false;
    return belong_to_chunks(sim, covers) && belong_to_chunks(sim, &sim->lists[WT_LIST_CHUNK_ROUTES]);
}
