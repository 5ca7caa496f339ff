/* Checkpoints, and the deeds between them, from which any recent tick can be reached again. */
#include "core/error.h"
#include "debug/live.h"
#include "wits/state.h"

#include <stdlib.h>

enum {
    MOST_BYTES = 256 << 20 /* of all checkpoints */
};

static uint32_t checkpoint_count(const wits_debugger *d)
{
    return (uint32_t)(d->checkpoints.size / sizeof(wd_checkpoint));
}

static wd_checkpoint *checkpoint_at(const wits_debugger *d, uint32_t index)
{
    return (wd_checkpoint *)d->checkpoints.data + index;
}

static void drop_checkpoints(wits_debugger *d, uint32_t first, uint32_t count)
{
    if (count == 0)
        return;
    for (uint32_t i = first; i < first + count; i++)
        free(checkpoint_at(d, i)->bytes);
    memmove(checkpoint_at(d, first), checkpoint_at(d, first + count),
            (checkpoint_count(d) - first - count) * sizeof(wd_checkpoint));
    d->checkpoints.size -= count * sizeof(wd_checkpoint);
}

static wits_result world_result(const wits_debugger *d, wits_result result, wits_error *error)
{
    return result == WITS_OK ? result : wt_fail(error, result, "%s", wits_world_error(d->world)->message);
}

wits_result wd_use_pack(wits_debugger *d, const wits_pack *pack, wits_error *error)
{
    wits_error failure = {WITS_ERROR_DATA, .message = "the game refused the data"};
    if (pack == wits_world_get_info(d->world).pack)
        return WITS_OK;
    if (d->hooks.reload && !d->hooks.reload(d->user, pack, &failure))
        return wt_fail(error, (wits_result)failure.result, "%s", failure.message);
    d->tracer->has_new_pack = true;
    return d->hooks.reload ? WITS_OK : world_result(d, wits_reload(d->world, pack), error);
}

static wits_result perform(wits_debugger *d, const wd_deed *deed, wits_error *error)
{
    if (deed->kind == WD_RELOAD)
        return wd_use_pack(d, deed->pack, error);
    if (deed->kind == WD_SET)
        return world_result(d,
                            wits_set_value(d->world, deed->entity,
                                           wits_pack_text(wits_world_get_info(d->world).pack, deed->name), deed->value),
                            error);
    d->driven = deed->kind == WD_RELEASE ? 0 : deed->kind == WD_DRIVE ? deed->entity : d->driven;
    if (!wits_exists(d->world, deed->entity))
        return WITS_OK;
    if (deed->kind == WD_MOVE)
        d->hooks.move(d->user, deed->entity, deed->value.as.vector);
    else
        d->hooks.drive(d->user, deed->entity, deed->kind == WD_DRIVE ? &deed->input : NULL);
    return WITS_OK;
}

static bool is_play(const wd_deed *deed)
{
    return deed->kind != WD_SET && deed->kind != WD_RELOAD;
}

wits_result wd_do(wits_debugger *d, wd_deed deed, wits_error *error)
{
    wits_entity_info info = {0};
    if (deed.entity)
        wits_get_info(d->world, deed.entity, &info);
    deed.tick = d->tracer->tick;
    deed.cast = info.cast;
    deed.member = info.member;
    const wits_result result = wd_reserve(&d->deeds, sizeof deed) ? perform(d, &deed, error)
                                                                  : wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    if (result != WITS_OK)
        return result;
    /* Whoever plays on from here no longer wants the old moves repeated. */
    if (is_play(&deed))
        d->deeds.size = d->done * sizeof deed;
    memmove(wd_deed_at(d, d->done + 1), wd_deed_at(d, d->done), (wd_deed_count(d) - d->done) * sizeof deed);
    *wd_deed_at(d, d->done++) = deed;
    d->deeds.size += sizeof deed;
    return WITS_OK;
}

static void keep_checkpoint(wits_debugger *d)
{
    const wd_segment *segment = wd_segment_at(d->tracer, wd_segment_count(d->tracer) - 1);
    uint32_t count = checkpoint_count(d);
    if (!d->hooks.save || !d->hooks.load || segment->tick != d->tracer->tick ||
        (count > 0 && checkpoint_at(d, count - 1)->tick == segment->tick))
        return;
    wd_checkpoint checkpoint = {segment->serial, segment->tick, wits_world_get_info(d->world).pack, d->driven};
    checkpoint.bytes = d->hooks.save(d->user, &checkpoint.size);
    if (!checkpoint.bytes || !wd_reserve(&d->checkpoints, sizeof checkpoint)) {
        free(checkpoint.bytes);
        return;
    }
    wd_put(&d->checkpoints, &checkpoint, sizeof checkpoint);
    size_t bytes = checkpoint.size;
    while (count > 0 && checkpoint_at(d, count - 1)->serial >= wd_segment_at(d->tracer, 0)->serial &&
           (bytes += checkpoint_at(d, count - 1)->size) <= MOST_BYTES)
        count--;
    drop_checkpoints(d, 0, count);
}

static void repeat_deeds(wits_debugger *d)
{
    for (; d->done < wd_deed_count(d) && wd_deed_at(d, d->done)->tick <= d->tracer->tick; d->done++) {
        perform(d, wd_deed_at(d, d->done), NULL);
        if (wd_deed_at(d, d->done)->kind == WD_RELOAD)
            wits_tracer_follow(d->tracer);
    }
    if (!d->catching_up || d->tracer->tick < d->catching_up_to)
        return;
    d->catching_up = false;
    if (d->newest_pack != wits_world_get_info(d->world).pack)
        wd_do(d, (wd_deed){.kind = WD_RELOAD, .pack = d->newest_pack}, NULL);
    wits_tracer_follow(d->tracer);
}

void wd_keep_history(wits_debugger *d)
{
    keep_checkpoint(d);
    repeat_deeds(d);
}

int64_t wd_earliest(const wits_debugger *d)
{
    for (uint32_t i = 0; i < checkpoint_count(d); i++)
        if (checkpoint_at(d, i)->serial >= wd_segment_at(d->tracer, 0)->serial)
            return (int64_t)checkpoint_at(d, i)->tick;
    return -1;
}

/* Keeps all up to a tick, and after it only the playing. */
static void rewind_deeds(wits_debugger *d, uint64_t checkpoint, uint64_t tick)
{
    uint32_t kept = 0;
    d->done = 0;
    for (uint32_t i = 0; i < wd_deed_count(d); i++) {
        const wd_deed deed = *wd_deed_at(d, i);
        d->done += deed.tick < checkpoint;
        if (deed.tick < tick || is_play(&deed))
            *wd_deed_at(d, kept++) = deed;
    }
    d->deeds.size = kept * sizeof(wd_deed);
}

wits_result wd_rewind(wits_debugger *d, uint64_t tick, wits_error *error)
{
    if (wd_earliest(d) < 0 || tick < (uint64_t)wd_earliest(d) || tick > d->tracer->tick)
        return wt_fail(error, WITS_ERROR_ARGUMENT, "the game cannot be taken back to that tick");
    uint32_t index = checkpoint_count(d) - 1;
    while (checkpoint_at(d, index)->tick > tick)
        index--;
    wd_checkpoint *checkpoint = checkpoint_at(d, index);
    wits_error failure = {WITS_ERROR_CORRUPT, .message = "the game could not load its state"};
    const wits_result result = wd_use_pack(d, checkpoint->pack, error);
    if (result != WITS_OK)
        return result;
    if (!d->hooks.load(d->user, checkpoint->bytes, checkpoint->size, &failure)) {
        wd_use_pack(d, d->newest_pack, NULL);
        return wt_fail(error, (wits_result)failure.result, "%s", failure.message);
    }
    wd_tracer_rewind(d->tracer, checkpoint->serial);
    checkpoint->serial = d->tracer->serial;
    d->driven = checkpoint->driven;
    rewind_deeds(d, checkpoint->tick, tick);
    drop_checkpoints(d, index + 1, checkpoint_count(d) - index - 1);
    d->catching_up = true;
    d->catching_up_to = tick;
    repeat_deeds(d);
    return WITS_OK;
}

bool wd_history_uses(const wits_debugger *d, const wits_pack *pack)
{
    for (uint32_t i = 0; i < checkpoint_count(d); i++)
        if (checkpoint_at(d, i)->pack == pack)
            return true;
    for (uint32_t i = 0; i < wd_deed_count(d) && checkpoint_count(d) > 0; i++)
        if (wd_deed_at(d, i)->pack == pack && wd_deed_at(d, i)->tick >= checkpoint_at(d, 0)->tick)
            return true;
    return false;
}

void wd_history_release(wits_debugger *d)
{
    drop_checkpoints(d, 0, checkpoint_count(d));
    wd_bytes_release(&d->checkpoints);
    wd_bytes_release(&d->deeds);
}
