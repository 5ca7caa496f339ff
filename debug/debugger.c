/* The debugger as the game sees it: when to step, and what happens between steps. */
#include "debug/live.h"

#include "core/error.h"
#include "debug/json.h"
#include "debug/server.h"

#include <stdio.h>
#include <stdlib.h>

void wits_debugger_defaults(wits_debugger_def *def, size_t size)
{
    wt_def_write(def, size, &(wits_debugger_def){0}, sizeof *def);
}

void wits_debug_hooks_defaults(wits_debug_hooks *hooks, size_t size)
{
    wt_def_write(hooks, size, &(wits_debug_hooks){0}, sizeof *hooks);
}

wits_debugger *wits_debugger_create(const wits_debugger_def *def, const wits_tracer_def *tracer,
                                    const wits_debug_hooks *hooks, wits_error *error)
{
    wits_debugger_def full = {0};
    wits_debug_hooks all = {0};
    if (!wt_def_read(&full, sizeof full, def, error) || (hooks && !wt_def_read(&all, sizeof all, hooks, error)))
        return NULL;
    wits_debugger *d = calloc(1, sizeof *d);
    if (!d || full.port > 65535 || (full.data && strlen(full.data) >= sizeof d->data_path)) {
        wt_fail(error, d ? WITS_ERROR_ARGUMENT : WITS_ERROR_MEMORY, "%s",
                d ? "the port or the path is out of range" : "out of memory");
        free(d);
        return NULL;
    }
    d->def = full;
    d->paused = full.paused != 0;
    d->hooks = all;
    snprintf(d->data_path, sizeof d->data_path, "%s", full.data ? full.data : "");
    d->tracer = wd_tracer_create(tracer, true, error);
    if (d->tracer) {
        d->world = d->tracer->def.world;
        d->user = d->tracer->def.user;
        d->first_pack = d->newest_pack = wits_world_get_info(d->world).pack;
        wd_keep_history(d);
        d->watcher = full.data ? wd_watcher_create(full.data, full.schema) : NULL;
        if (full.data && !d->watcher)
            wt_fail(error, WITS_ERROR_MEMORY, "cannot start a thread to watch the data");
        else
            d->server = wd_server_create(d, full.port, error);
    }
    if (d->server)
        return d;
    wits_debugger_destroy(d);
    return NULL;
}

/* Keeps the newest, for its files, and those whose packs are or may again be in use. */
static void drop_old_data(wits_debugger *d)
{
    for (wd_data **link = d->all_data ? &d->all_data->next : &d->all_data; *link;) {
        wd_data *data = *link;
        if (data == d->data ||
            (data->pack && (data->pack == d->newest_pack || data->pack == wits_world_get_info(d->world).pack ||
                            wd_history_uses(d, data->pack)))) {
            link = &data->next;
        } else {
            *link = data->next;
            wd_data_destroy(data);
        }
    }
}

void wits_debugger_destroy(wits_debugger *d)
{
    if (!d)
        return;
    wd_server_destroy(d->server);
    wd_watcher_destroy(d->watcher);
    if (d->driven && wits_exists(d->world, d->driven))
        d->hooks.drive(d->user, d->driven, NULL);
    if (d->tracer)
        wd_use_pack(d, d->first_pack, NULL);
    while (d->all_data) {
        wd_data *data = d->all_data;
        d->all_data = data->next;
        /* A game that would not go back still needs it. */
        data->pack = data->pack == wits_world_get_info(d->world).pack ? NULL : data->pack;
        wd_data_destroy(data);
    }
    wits_tracer_destroy(d->tracer);
    wd_history_release(d);
    wd_edits_release(d);
    json_decref(d->faults);
    free(d);
}

const char *wits_debugger_url(const wits_debugger *d)
{
    return d ? wd_server_url(d->server) : "";
}

wits_tracer *wits_debugger_tracer(const wits_debugger *d)
{
    return d ? d->tracer : NULL;
}

void wits_debugger_pause(wits_debugger *d, const char *why)
{
    if (!d)
        return;
    d->paused = true;
    d->steps = 0;
    snprintf(d->why_paused, sizeof d->why_paused, "%s", why ? why : "");
}

static uint64_t hash_of(const wits_pack *pack)
{
    size_t size = 0;
    wits_pack_write(pack, NULL, 0, &size);
    void *bytes = malloc(size);
    const uint64_t hash =
        wits_pack_write(pack, bytes, size, &size) == WITS_OK ? wits_hash_bytes(0, bytes, size) : (uintptr_t)pack;
    free(bytes);
    return hash;
}

static void tell(const wits_debugger *d, bool reloaded)
{
    char message[4800];
    for (size_t i = 0; d->def.log && i < json_array_size(d->faults); i++) {
        const json_t *fault = json_array_get(d->faults, i);
        snprintf(message, sizeof message, "%s:%d:%d: %s", wd_text_in(fault, "file"),
                 (int)json_integer_value(json_object_get(fault, "line")),
                 (int)json_integer_value(json_object_get(fault, "column")), wd_text_in(fault, "message"));
        if (json_is_true(json_object_get(fault, "is_error")))
            d->def.log(d->user, message);
    }
    snprintf(message, sizeof message, "reloaded %s", d->data_path);
    if (d->def.log && reloaded)
        d->def.log(d->user, message);
}

static void adopt(wits_debugger *d, wd_data *data)
{
    data->next = d->all_data;
    d->all_data = data;
    d->revision++;
    json_decref(d->faults);
    d->faults = json_incref(data->faults);
    memcpy(d->condition_fault, data->condition_fault, sizeof d->condition_fault);
    const bool differs = data->pack && hash_of(data->pack) != hash_of(d->newest_pack);
    wits_error error;
    if (differs && wd_do(d, (wd_deed){.kind = WD_RELOAD, .pack = data->pack}, &error) != WITS_OK) {
        json_array_append_new(d->faults,
                              json_pack("{sosisisosb}", "file", wd_json_text(d->data_path), "line", 0, "column", 0,
                                        "message", wd_json_text(error.message), "is_error", true));
    } else if (data->pack) {
        d->was_true &= d->data && strcmp(d->data->condition, data->condition) == 0;
        d->data = data;
        d->newest_pack = differs ? data->pack : d->newest_pack;
        wits_tracer_follow(d->tracer);
    }
    tell(d, differs && d->data == data);
    drop_old_data(d);
}

wits_debug_pace wits_debugger_poll(wits_debugger *d)
{
    if (!d)
        return WITS_DEBUG_STEP;
    wd_data *data = d->catching_up ? NULL : wd_watcher_take(d->watcher);
    if (data)
        adopt(d, data);
    wd_server_serve(d->server);
    return d->catching_up ? WITS_DEBUG_HURRY : !d->paused || d->steps > 0 ? WITS_DEBUG_STEP : WITS_DEBUG_WAIT;
}

/* It breaks when the condition comes true, so that the game can be resumed while it still holds. */
static void heed_break(wits_debugger *d)
{
    const uint32_t condition = wd_break_in(wits_world_get_info(d->world).pack);
    const wits_entity self = wits_exists(d->world, d->selected) ? d->selected : 0;
    wits_value value = {0};
    const bool is_true = condition != WITS_NO_INDEX && wits_evaluate(d->world, condition, self, &value) == WITS_OK &&
                         value.as.number != 0;
    if (is_true && !d->was_true && !d->catching_up) {
        char values[400], why[sizeof d->why_paused];
        wits_describe_expression(d->world, condition, self, values, sizeof values);
        snprintf(why, sizeof why, "The condition holds%s%s", *values ? ": " : "", values);
        wits_debugger_pause(d, why);
    }
    d->was_true = is_true;
}

wits_result wits_debugger_follow(wits_debugger *d)
{
    if (!d)
        return WITS_ERROR_ARGUMENT;
    const wits_result result = wits_tracer_follow(d->tracer);
    d->steps -= d->steps > 0;
    heed_break(d);
    wd_keep_history(d);
    return result;
}
