/* Repeats a recording, with callbacks that give the answers in it. */
#include "core/error.h"
#include "core/memory.h"
#include "wits/recording.h"
#include "wits/state.h"
#include "world/coder.h"

typedef struct recorded_answer {
    const void *bytes;
    size_t size;
    uint32_t key;
} recorded_answer;

struct wits_replay {
    wits_allocator allocator;
    wt_reader file;
    wt_coder block;
    wits_world_def def;
    wits_world *world;
    wits_pack *pack, *next_pack; /* the second waits for its state */
    recorded_answer *answers;    /* for the next command */
    uint32_t answer_count, answer_capacity;
    uint32_t near, next; /* where to look for an answer that may be repeated, and for one that comes in order */
    bool is_cut;
    wits_result end;
};

void wits_replay_defaults(wits_replay_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_replay_def){0}, sizeof *def);
}

/* A traced agent reads some facts again, or ones that it would have skipped. */
static const recorded_answer *find_repeatable(wits_replay *r, uint32_t key)
{
    for (uint32_t gap = 0; gap < r->answer_count; gap++) {
        const uint32_t places[] = {r->near + gap, r->near - gap};
        for (int i = 0; i < 2; i++)
            if (places[i] < r->answer_count && r->answers[places[i]].key == key)
                return &r->answers[r->near = places[i]];
    }
    return NULL;
}

/* It has failed from the start if there is no such answer. */
static wt_coder find_next(wits_replay *r, uint32_t key)
{
    for (uint32_t at = r->next; at < r->answer_count; at++)
        if (r->answers[at].key == key) {
            r->next = at + 1;
            return (wt_coder){.in = {r->answers[at].bytes, r->answers[at].size}};
        }
    return (wt_coder){.failed = true, .in.failed = true};
}

static void replay_fact(void *user, wits_call *call, wits_payload *value)
{
    const wt_binding *b = user;
    wits_replay *r = b->world->replay;
    const recorded_answer *answer =
        b->world->busy ? find_repeatable(r, wt_answer_key(call, b->name, WT_CALLS_FACT, NULL)) : NULL;
    if (!answer)
        return;
    *value = (wits_payload){0};
    memcpy(value, answer->bytes, answer->size < sizeof *value ? answer->size : sizeof *value);
}

static bool replay_shape(void *user, wits_call *call, wits_vec3 local)
{
    const wt_binding *b = user;
    const recorded_answer *answer =
        b->world->busy ? find_repeatable(b->world->replay, wt_answer_key(call, b->name, WT_CALLS_SHAPE, &local)) : NULL;
    return answer && answer->size > 0;
}

static wits_status replay_action(const wt_binding *b, wits_call *call, wt_callback callback)
{
    wt_coder c = find_next(b->world->replay, wt_answer_key(call, b->name, callback, NULL));
    uint32_t effect = 0, status = 0;
    while (wt_code_word(&c, &effect), effect != 0 && !c.failed) {
        const char *name = NULL;
        wits_value value = {0};
        wt_code_text(&c, &name);
        wt_code_value(&c, &value);
        if (effect == WT_EFFECT_SET)
            wits_call_set(call, name, value);
        else if (effect == WT_EFFECT_HOLD)
            wits_call_hold(call, name);
        else
            wits_call_emit(call, name, value.type ? &value : NULL);
    }
    wt_code_word(&c, &status);
    wt_code_count(&c, &call->rest);
    wt_code_bytes(&c, wt_action_state(call),
                  call->sim->tables.actions[call->node->link].state_words * sizeof(uint32_t));
    return c.failed || status > WITS_SUCCESS ? WITS_FAILURE : (wits_status)status;
}

static wits_status replay_start(void *user, wits_call *call)
{
    return replay_action(user, call, WT_CALLS_START);
}

static wits_status replay_tick(void *user, wits_call *call)
{
    return replay_action(user, call, WT_CALLS_TICK);
}

static void replay_abort(void *user, wits_call *call)
{
    replay_action(user, call, WT_CALLS_ABORT);
}

static void replay_rays(void *user, struct wits_ray *rays, uint32_t count)
{
    wt_coder c = find_next(user, wt_answer_key(NULL, 0, WT_CALLS_RAYS, NULL));
    for (uint32_t i = 0, bits = 0; i < count; i++) {
        wt_code_word(&c, &bits);
        rays[i].fraction = wt_word_number(bits ^ wt_number(1).name);
    }
}

static wits_result replay_binding(wits_replay *r)
{
    uint32_t name = 0, calls = 0;
    wt_code_word(&r->block, &name);
    wt_code_word(&r->block, &calls);
    wt_binding b = {name, .is_its_own_user = true};
    if (calls & WT_CALLS_START)
        b.action = (wits_action_def){.start = replay_start,
                                     .tick = calls & WT_CALLS_TICK ? replay_tick : NULL,
                                     .abort = calls & WT_CALLS_ABORT ? replay_abort : NULL};
    else if (calls & WT_CALLS_FACT)
        b.fact.read = replay_fact;
    else
        b.shape.test = replay_shape;
    return r->world ? wt_keep_binding(r->world, b) : WITS_ERROR_CORRUPT;
}

static wits_result replay_pack(wits_replay *r, wits_error *error)
{
    uint64_t checksum = 0;
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.allocator = r->allocator;
    wt_code_bytes(&r->block, &checksum, sizeof checksum);
    wt_code_blob(&r->block, &def.bytes, &def.byte_count);
    wits_pack_destroy(r->next_pack);
    r->next_pack = wits_pack_create(&def, error);
    if (!r->next_pack)
        return (wits_result)error->result;
    /* Saves know their pack by the checksum that it had when it was cooked. */
    r->next_pack->tables.checksum = checksum;
    return WITS_OK;
}

static wits_result replay_state(wits_replay *r, wits_error *error)
{
    const void *bytes = NULL;
    size_t size = 0;
    wt_code_blob(&r->block, &bytes, &size);
    r->def.pack = r->next_pack ? r->next_pack : r->pack;
    if (!r->world) {
        r->world = wits_world_create(&r->def, error);
        if (!r->world)
            return error->result == WITS_ERROR_MEMORY ? WITS_ERROR_MEMORY : WITS_ERROR_CORRUPT;
        r->world->replay = r;
    }
    const wits_result result = wt_load_under(r->world, r->def.pack, bytes, size);
    if (result != WITS_OK) {
        *error = r->world->error;
    } else if (r->next_pack) {
        wits_pack_destroy(r->pack);
        r->pack = r->next_pack;
        r->next_pack = NULL;
    }
    return result;
}

static wits_result replay_answer(wits_replay *r)
{
    if (!wt_reserve(&r->allocator, (void *)&r->answers, &r->answer_capacity, r->answer_count + 1, sizeof *r->answers))
        return WITS_ERROR_MEMORY;
    recorded_answer *answer = &r->answers[r->answer_count++];
    wt_code_bytes(&r->block, &answer->key, sizeof answer->key);
    wt_code_blob(&r->block, &answer->bytes, &answer->size);
    return WITS_OK;
}

static wits_result replay_command(wits_replay *r)
{
    wt_parcel parcel = {0};
    wt_code_command(&r->block, &parcel);
    if (r->block.failed || !r->world)
        return WITS_ERROR_CORRUPT;
    const bool steps = parcel.command.kind == WT_COMMAND_step;
    const wits_result result =
        steps ? wits_step(r->world, parcel.command.seconds) : wt_command_run(r->world, &parcel.command);
    r->answer_count = r->near = r->next = 0;
    if (!steps || result == WITS_ERROR_MEMORY)
        return result == WITS_ERROR_MEMORY ? result : WITS_OK;
    uint64_t hash = 0;
    wt_code_bytes(&r->block, &hash, sizeof hash);
    return r->block.in.left > 0 || result != WITS_OK ? WITS_ERROR_CORRUPT
           : hash == wits_hash(r->world)             ? WITS_OK
                                                     : WITS_ERROR_MISMATCH;
}

static wits_result replay_entry(wits_replay *r, wits_error *error)
{
    uint32_t kind = 0, casts_rays = 0;
    wt_code_word(&r->block, &kind);
    switch (kind) {
    case WT_ENTRY_LIMITS:
        wt_code_limits(&r->block, &r->def, &casts_rays);
        r->def.cast_rays = casts_rays ? replay_rays : NULL;
        return WITS_OK;
    case WT_ENTRY_PACK:
        return replay_pack(r, error);
    case WT_ENTRY_STATE:
        return replay_state(r, error);
    case WT_ENTRY_BINDING:
        return replay_binding(r);
    case WT_ENTRY_ANSWER:
        return replay_answer(r);
    default:
        return kind == WT_ENTRY_COMMAND ? replay_command(r) : WITS_ERROR_CORRUPT;
    }
}

static wits_result replay_block(wits_replay *r, wits_error *error)
{
    const bool is_over = r->file.left == 0;
    const uint32_t size = wt_get_word(&r->file), checksum = wt_get_word(&r->file);
    const char *bytes = wt_skip(&r->file, size, 1);
    r->is_cut = !bytes && !is_over;
    if (!bytes)
        return wt_fail(error, WITS_ERROR_GONE, "the recording has no more steps");
    wits_error failure = {WITS_OK};
    wits_result result =
        checksum == (uint32_t)wits_hash_bytes(0, bytes, size) && size > 0 ? WITS_OK : WITS_ERROR_CORRUPT;
    r->block.in = (wt_reader){bytes, size};
    while (result == WITS_OK && !r->block.failed && r->block.in.left > 0)
        result = replay_entry(r, &failure);
    result = r->block.out_of_memory                      ? WITS_ERROR_MEMORY
             : r->block.failed || (!r->world && !result) ? WITS_ERROR_CORRUPT
                                                         : result;
    const unsigned long long tick = wits_world_get_info(r->world).tick;
    if (result == WITS_ERROR_MISMATCH)
        return wt_fail(error, result, "after tick %llu the state is not what it was in the game", tick);
    if (result != WITS_OK)
        wt_fail(error, result, "the recording cannot be read past tick %llu: %.300s", tick,
                failure.result ? failure.message : wits_result_text(result));
    return result;
}

wits_replay *wits_replay_create(const wits_replay_def *def, wits_error *error)
{
    wits_replay_def full = {0};
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    wt_reader file = {full.bytes, full.bytes ? full.byte_count : 0};
    const char *magic = wt_skip(&file, 8, 1);
    const uint32_t version = wt_get_word(&file);
    if (file.failed || memcmp(magic, WT_RECORDING_MAGIC, 8) != 0) {
        wt_fail(error, WITS_ERROR_CORRUPT, "this is not a recording");
        return NULL;
    }
    if (version > WT_RECORDING_VERSION) {
        wt_fail(error, WITS_ERROR_VERSION, "the recording was written by a later version of Wits");
        return NULL;
    }
    wits_replay *r = wt_allocate(&full.allocator, 1, sizeof *r);
    if (!r) {
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *r = (wits_replay){full.allocator, file, {&r->allocator}};
    wits_world_defaults(&r->def, sizeof r->def);
    r->def.allocator = full.allocator;
    r->def.rays_user = r;
    const wits_result result = replay_block(r, error);
    if (result == WITS_OK)
        return r;
    if (result == WITS_ERROR_GONE)
        wt_fail(error, WITS_ERROR_CORRUPT, "the recording is cut short before its first step");
    wits_replay_destroy(r);
    return NULL;
}

void wits_replay_destroy(wits_replay *r)
{
    if (!r)
        return;
    const wits_allocator allocator = r->allocator;
    wits_world_destroy(r->world);
    wits_pack_destroy(r->pack);
    wits_pack_destroy(r->next_pack);
    wt_coder_release(&r->block);
    wt_release(&allocator, r->answers);
    wt_release(&allocator, r);
}

wits_world *wits_replay_world(const wits_replay *r)
{
    return r ? r->world : NULL;
}

wits_result wits_replay_step(wits_replay *r, wits_error *error)
{
    if (!r || r->end)
        return wt_fail(error, r ? r->end : WITS_ERROR_ARGUMENT, "the replay has ended");
    const wits_result result = replay_block(r, error);
    r->end = result == WITS_ERROR_MISMATCH ? WITS_OK : result;
    return result;
}

bool wits_replay_is_cut(const wits_replay *r)
{
    return r && r->is_cut;
}
