#include "world/recorder.h"

#include "core/error.h"
#include "core/memory.h"
#include "wits/recording.h"
#include "wits/state.h"
#include "world/coder.h"

typedef struct wt_recorder {
    wt_coder block;
    wt_coder answer; /* of the action or the rays whose callback is running */
    wits_write_fn *write;
    void *user;
    double seconds;    /* of the step that is under way */
    uint32_t last_key; /* of an answer in this command */
    bool has_key;
    wits_result failure;
} wt_recorder;

enum {
    HEAD = 2 * sizeof(uint32_t)
};

static void put_word(wt_coder *c, uint32_t word)
{
    wt_code_word(c, &word);
}

static void hand_over(wt_recorder *r, const void *bytes, size_t size)
{
    if (!r->failure && (r->block.failed || r->answer.failed))
        r->failure = WITS_ERROR_MEMORY;
    if (!r->failure && !r->write(r->user, bytes, size))
        r->failure = WITS_ERROR_FILE;
    r->block.failed |= r->failure != WITS_OK;
}

static void open_block(wt_recorder *r)
{
    r->block.size = 0;
    wt_code_bytes(&r->block, (char[HEAD]){0}, HEAD);
}

static void close_block(wt_recorder *r)
{
    wt_coder *c = &r->block;
    if (!c->failed)
        memcpy(c->out, (uint32_t[]){c->size - HEAD, (uint32_t)wits_hash_bytes(0, c->out + HEAD, c->size - HEAD)}, HEAD);
    hand_over(r, c->out, c->size);
    open_block(r);
}

static void put_command(wt_recorder *r, const wt_command *command)
{
    put_word(&r->block, WT_ENTRY_COMMAND);
    wt_code_command(&r->block, &(wt_parcel){*command});
    r->has_key = false;
}

void wt_record_command(wits_world *world, const wt_command *command, wits_result result)
{
    wt_recorder *r = world->recorder;
    /* A refusal may make events, and a list may have been partly served. */
    const bool counts = result == WITS_OK || result == WITS_ERROR_REFUSED ||
                        (result == WITS_ERROR_GONE && command->kind == WT_COMMAND_move_bodies);
    if (r && result == WITS_ERROR_MEMORY && !r->failure)
        r->block.failed = true;
    if (r && command->kind == WT_COMMAND_step)
        r->seconds = command->seconds;
    else if (r && counts)
        put_command(r, command);
}

void wt_record_step(wits_world *world)
{
    wt_recorder *r = world->recorder;
    if (!r || r->failure)
        return;
    put_command(r, &(wt_command){WT_COMMAND_step, .seconds = r->seconds});
    wt_code_bytes(&r->block, &(uint64_t){wits_hash(world)}, sizeof(uint64_t));
    world->busy = true;
    close_block(r);
    world->busy = false;
}

static void put_saved(wits_world *world, wt_entry_kind kind)
{
    wt_coder *c = &world->recorder->block;
    const wits_pack *pack = world->state->pack;
    const wits_error error = world->error;
    size_t size = 0;
    const bool is_pack = kind == WT_ENTRY_PACK;
    void *bytes =
        (is_pack ? wits_pack_write(pack, NULL, 0, &size) : wits_save(world, NULL, 0, &size)) == WITS_ERROR_FULL
            ? wt_allocate(c->allocator, size, 1)
            : NULL;
    c->failed |= !bytes || (is_pack ? wits_pack_write(pack, bytes, size, &size)
                                    : wits_save(world, bytes, size, &size)) != WITS_OK;
    put_word(c, kind);
    if (is_pack)
        wt_code_bytes(c, &(uint64_t){pack->tables.checksum}, sizeof(uint64_t));
    wt_code_blob(c, &(const void *){bytes}, &size);
    wt_release(c->allocator, bytes);
    world->error = error;
}

void wt_record_state(wits_world *world, bool with_pack)
{
    if (world->recorder && with_pack)
        put_saved(world, WT_ENTRY_PACK);
    if (world->recorder)
        put_saved(world, WT_ENTRY_STATE);
}

void wt_record_binding(wits_world *world, const wt_binding *b)
{
    if (!world->recorder)
        return;
    wt_coder *c = &world->recorder->block;
    put_word(c, WT_ENTRY_BINDING);
    put_word(c, b->name);
    put_word(c, (b->action.start ? WT_CALLS_START : 0) | (b->action.tick ? WT_CALLS_TICK : 0) |
                    (b->action.abort ? WT_CALLS_ABORT : 0) | (b->fact.read ? WT_CALLS_FACT : 0) |
                    (b->shape.test ? WT_CALLS_SHAPE : 0));
}

static void put_answer(wt_recorder *r, uint32_t key, const void *bytes, size_t size)
{
    put_word(&r->block, WT_ENTRY_ANSWER);
    wt_code_bytes(&r->block, &key, sizeof key);
    wt_code_blob(&r->block, &bytes, &size);
}

/* A call that only reads the world may ask too, on any thread, and changes nothing. Zeros at the end are left out. */
static void put_repeatable_answer(const wits_world *world, uint32_t key, const void *bytes, size_t size)
{
    wt_recorder *r = world->recorder;
    if (!world->busy || (r->has_key && r->last_key == key))
        return;
    while (size > 0 && ((const char *)bytes)[size - 1] == 0)
        size--;
    put_answer(r, key, bytes, size);
    r->last_key = key;
    r->has_key = true;
}

static void listen_to_fact(void *user, wits_call *call, wits_payload *value)
{
    const wt_binding *b = user;
    b->fact.read(b->fact.user, call, value);
    const uint32_t fact = WT_FIND(&call->sim->tables, facts, b->name);
    put_repeatable_answer(b->world, wt_answer_key(call, b->name, WT_CALLS_FACT, NULL), value,
                          wt_type_words(call->sim->tables.facts[fact].type) * sizeof(uint32_t));
}

static bool listen_to_shape(void *user, wits_call *call, wits_vec3 local)
{
    const wt_binding *b = user;
    const uint8_t inside = b->shape.test(b->shape.user, call, local);
    put_repeatable_answer(b->world, wt_answer_key(call, b->name, WT_CALLS_SHAPE, &local), &inside, 1);
    return inside;
}

static void witness(void *user, wt_effect effect, const char *name, const wits_value *value)
{
    wt_coder *c = user;
    put_word(c, effect);
    wt_code_text(c, &name);
    wits_value copy = value && value->type < WT_TYPE_COUNT ? *value : (wits_value){0};
    wt_code_value(c, &copy);
}

/* An answer is the action's effects up to a 0, its status, its rest and its state. */
static wits_status listen_to_action(const wt_binding *b, wits_call *call, wt_callback callback)
{
    wt_recorder *r = b->world->recorder;
    wt_coder *c = &r->answer;
    wt_registry *registry = call->sim->registry;
    c->size = 0;
    registry->witness = witness;
    registry->witness_user = c;
    wits_status status = WITS_RUNNING;
    if (callback == WT_CALLS_ABORT)
        b->action.abort(b->action.user, call);
    else
        status = (callback == WT_CALLS_START ? b->action.start : b->action.tick)(b->action.user, call);
    registry->witness = NULL;
    put_word(c, 0);
    put_word(c, status);
    wt_code_count(c, &call->rest);
    wt_code_bytes(c, wt_action_state(call), call->sim->tables.actions[call->node->link].state_words * sizeof(uint32_t));
    put_answer(r, wt_answer_key(call, b->name, callback, NULL), c->out, c->size);
    return status;
}

static wits_status listen_to_start(void *user, wits_call *call)
{
    return listen_to_action(user, call, WT_CALLS_START);
}

static wits_status listen_to_tick(void *user, wits_call *call)
{
    return listen_to_action(user, call, WT_CALLS_TICK);
}

static void listen_to_abort(void *user, wits_call *call)
{
    listen_to_action(user, call, WT_CALLS_ABORT);
}

wt_binding wt_listening_to(const wt_binding *b)
{
    void *user = (void *)b;
    return (wt_binding){b->name,
                        {.start = b->action.start ? listen_to_start : NULL,
                         .tick = b->action.tick ? listen_to_tick : NULL,
                         .abort = b->action.abort ? listen_to_abort : NULL,
                         .user = user},
                        {.read = b->fact.read ? listen_to_fact : NULL, .user = user},
                        {b->shape.test ? listen_to_shape : NULL, user}};
}

/* Each fraction is the bits in which it differs from 1. */
void wt_listen_to_rays(void *user, struct wits_ray *rays, uint32_t count)
{
    const wits_world *world = user;
    wt_coder *c = &world->recorder->answer;
    world->def.cast_rays(world->def.rays_user, rays, count);
    c->size = 0;
    for (uint32_t i = 0; i < count; i++)
        put_word(c, wt_number(rays[i].fraction).name ^ wt_number(1).name);
    put_answer(world->recorder, wt_answer_key(NULL, 0, WT_CALLS_RAYS, NULL), c->out, c->size);
}

wits_result wits_start_recording(wits_world *world, wits_write_fn *write, void *user)
{
    if (wt_world_ready(world) != WITS_OK)
        return wt_world_ready(world);
    if (!write || world->recorder)
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT,
                       "recording needs a writer, and a world that is not being recorded");
    wt_recorder *r = world->recorder = wt_allocate(&world->def.allocator, 1, sizeof *r);
    if (!r)
        return wt_out_of_memory(world);
    *r = (wt_recorder){{&world->def.allocator, true}, {&world->def.allocator, true}, write, user};
    open_block(r);
    put_word(&r->block, WT_ENTRY_LIMITS);
    wt_code_limits(&r->block, &world->def, &(uint32_t){world->def.cast_rays != NULL});
    wt_record_state(world, true);
    for (uint32_t i = 0; i < world->binding_count; i++)
        wt_record_binding(world, &world->bindings[i]);
    char start[12] = WT_RECORDING_MAGIC;
    memcpy(start + 8, &(uint32_t){WT_RECORDING_VERSION}, 4);
    world->busy = true;
    hand_over(r, start, sizeof start);
    close_block(r);
    world->busy = false;
    wt_apply_bindings(world, &world->state->sim);
    return r->failure ? wits_stop_recording(world) : WITS_OK;
}

wits_result wits_stop_recording(wits_world *world)
{
    if (wt_world_ready(world) != WITS_OK || !world->recorder)
        return wt_world_ready(world);
    const wits_result result = world->recorder->failure;
    wt_release_recorder(world);
    wt_apply_bindings(world, &world->state->sim);
    return result ? wt_fail(&world->error, result, "the recording ended early: %s", wits_result_text(result)) : WITS_OK;
}

void wt_release_recorder(wits_world *world)
{
    if (!world->recorder)
        return;
    wt_coder_release(&world->recorder->block);
    wt_coder_release(&world->recorder->answer);
    wt_release(&world->def.allocator, world->recorder);
    world->recorder = NULL;
}
