#include "debug/decoder.h"

#include "core/error.h"
#include "debug/json.h"

#include <stdio.h>
#include <zstd.h>

enum {
    CURVE_POINTS = 21
};

wd_named *wd_named_at(const wd_decoder *d, uint64_t number)
{
    return number > 0 && number <= d->names.size / sizeof(wd_named) ? (wd_named *)d->names.data + number - 1 : NULL;
}

const char *wd_name_of(const wd_decoder *d, uint64_t number)
{
    return wd_named_at(d, number) ? wd_named_at(d, number)->name : "";
}

static void forget_names(wd_decoder *d)
{
    for (uint64_t number = 1; wd_named_at(d, number); number++)
        json_decref(wd_named_at(d, number)->details);
    d->names.size = 0;
}

void wd_decoder_release(wd_decoder *d)
{
    forget_names(d);
    ZSTD_freeDCtx(d->zstd);
    wits_pack_destroy(d->pack);
    json_decref(d->about);
    json_decref(d->curves);
    wd_bytes_release(&d->items);
    wd_bytes_release(&d->names);
    *d = (wd_decoder){d->sink};
}

static bool wants(const wd_decoder *d, const char *type, const char *agent)
{
    return !d->sink.wants || d->sink.wants(d->sink.user, type, agent);
}

static void give(wd_decoder *d, json_t *line)
{
    d->out_of_memory |= !line || !d->sink.take(d->sink.user, line);
    json_decref(line);
}

static json_t *line_of(const wd_decoder *d, uint64_t time, const char *agent, const char *type, const char *text)
{
    return json_pack("{sIsfsososo}", "tick", (json_int_t)d->tick, "time", (double)time / 1e6, "agent",
                     *agent ? wd_json_text(agent) : json_null(), "type", wd_json_text(type), "text",
                     wd_json_text(text));
}

static void give_drawing(wd_decoder *d, const char *type, json_t *value)
{
    json_t *line = line_of(d, d->time, "", type, "");
    json_object_set_new(line, "value", value);
    give(d, line);
}

static json_t *value_json(const wd_decoder *d, const wits_value *value)
{
    switch (value->type) {
    case WITS_TYPE_BOOL:
        return json_boolean(value->as.number != 0);
    case WITS_TYPE_NUMBER:
        return wd_json_float(value->as.number);
    case WITS_TYPE_ENTITY:
        return value->as.entity ? wd_json_text(wd_name_of(d, value->as.entity)) : json_null();
    case WITS_TYPE_NAME:
        return wd_json_text(wits_pack_text(d->pack, value->as.name));
    default:
        return value->type == WITS_TYPE_PLACE && value->as.place.frame == WITS_NOWHERE
                   ? json_null()
                   : wd_json_point(value->as.vector);
    }
}

/* Its entities are their numbers. */
static wits_event get_record(wd_cursor *c)
{
    wits_event r = {.type = (uint32_t)wd_get_count(c)};
    r.entity = wd_get_count(c);
    const uint64_t fields = wd_get_count(c);
    r.node = fields & WD_NODE ? (uint32_t)wd_get_count(c) : WITS_NO_INDEX;
    r.expression = fields & WD_EXPRESSION ? (uint32_t)wd_get_count(c) : WITS_NO_INDEX;
    r.value.type = fields & WD_VALUE ? (uint32_t)wd_get_count(c) : WITS_TYPE_NONE;
    if (r.value.type == WITS_TYPE_ENTITY)
        r.value.as.entity = wd_get_count(c);
    else if (r.value.type)
        wd_get(c, &r.value.as, wd_payload_size(r.value.type));
    r.name = fields & WD_NAMED ? wd_get_name(c) : 0;
    r.reason = fields & WD_REASON ? (uint32_t)wd_get_count(c) : 0;
    r.other = fields & WD_OTHER ? wd_get_count(c) : 0;
    r.ticket = fields & WD_TICKET ? (uint32_t)wd_get_count(c) : 0;
    return r;
}

/* Once for each setting, before the first record that is on it. */
static void give_curve(wd_decoder *d, uint32_t curve)
{
    char key[16];
    float responses[CURVE_POINTS];
    snprintf(key, sizeof key, "%u", curve);
    if (json_object_get(d->curves, key) || !wants(d, "curve", "") ||
        !wits_pack_curve(d->pack, curve, responses, CURVE_POINTS))
        return;
    json_object_set_new(d->curves, key, json_true());
    json_t *list = json_array();
    for (int i = 0; i < CURVE_POINTS; i++)
        json_array_append_new(list, wd_json_float(responses[i]));
    give_drawing(d, "curve", json_pack("{sIso}", "ticket", (json_int_t)curve, "responses", list));
}

static void give_record(wd_decoder *d, const wits_event *r, uint64_t time, bool standing)
{
    const char *agent = wd_name_of(d, r->entity), *type = wits_event_type_text(r->type);
    if (!wants(d, type, agent))
        return;
    if (r->type == WITS_TRACE_CONSIDERED)
        give_curve(d, r->ticket);
    char text[600];
    wits_describe_record(d->pack, r, wd_name_of(d, r->other), wd_name_of(d, r->value.as.entity), text, sizeof text);
    json_t *line = line_of(d, time, agent, type, text);
    wits_node_info node;
    if (r->name)
        json_object_set_new(line, "name", wd_json_text(wits_pack_text(d->pack, r->name)));
    if (r->other)
        json_object_set_new(line, "other", wd_json_text(wd_name_of(d, r->other)));
    if (r->value.type != WITS_TYPE_NONE)
        json_object_set_new(line, "value", value_json(d, &r->value));
    if (r->reason != WITS_REASON_NONE)
        json_object_set_new(line, "reason", json_integer(r->reason));
    if (r->ticket)
        json_object_set_new(line, "ticket", json_integer(r->ticket));
    if (wits_pack_node(d->pack, r->node, &node))
        json_object_update_new(line, json_pack("{sososi}", "node", wd_json_text(node.path), "file",
                                               wd_json_text(node.file), "line", (int)node.line));
    if (standing)
        json_object_set_new(line, "standing", json_true());
    give(d, line);
}

static void read_name(wd_decoder *d, wd_cursor *c)
{
    const uint64_t number = wd_get_count(c);
    if (number == d->names.size / sizeof(wd_named) + 1)
        wd_put(&d->names, &(wd_named){""}, sizeof(wd_named));
    wd_named *named = wd_named_at(d, number);
    if (named)
        snprintf(named->name, sizeof named->name, "%s", wd_get_text(c));
    c->failed |= !named;
}

static void read_note(wd_decoder *d, wd_cursor *c)
{
    const char *agent = wd_name_of(d, wd_get_count(c)), *other = wd_name_of(d, wd_get_count(c));
    const char *word = wd_get_text(c), *phrase = wd_get_text(c);
    if (!*agent || !wants(d, word, agent))
        return;
    json_t *line = line_of(d, d->time, agent, word, phrase);
    if (*other)
        json_object_set_new(line, "other", wd_json_text(other));
    give(d, line);
}

static void read_costs(wd_decoder *d, wd_cursor *c)
{
    json_t *costs = json_object();
    for (int i = 0; i < WD_PARTS; i++)
        json_object_set_new(costs, wd_part_names[i], json_real((double)wd_get_count(c) / 1e3));
    if (wants(d, "costs", ""))
        give_drawing(d, "costs", json_incref(costs));
    json_decref(costs);
}

static void read_item(wd_decoder *d, wd_cursor *c)
{
    const uint64_t item = wd_get_count(c);
    if (item == WD_RECORD || item == WD_STANDING) {
        const uint64_t time = item == WD_STANDING ? wd_get_count(c) : d->time;
        const wits_event record = get_record(c);
        if (!c->failed && (item == WD_RECORD || d->tells_standing))
            give_record(d, &record, time, item == WD_STANDING);
    } else if (item == WD_FRAME || item == WD_RAYS) {
        const wd_cursor part = wd_get_part(c, wd_get_count(c));
        const char *type = item == WD_FRAME ? "frame" : "rays";
        if (wants(d, type, ""))
            give_drawing(d, type, (item == WD_FRAME ? wd_read_frame : wd_read_rays)(d, part));
    } else if (item == WD_AFRESH) {
        d->tells_standing = true;
        give(d, line_of(d, d->time, "", "afresh", ""));
    } else if (item == WD_NAME) {
        read_name(d, c);
    } else if (item == WD_NOTE) {
        read_note(d, c);
    } else if (item == WD_COSTS) {
        read_costs(d, c);
    } else {
        c->failed = true;
    }
}

static bool unpack(wd_decoder *d, const wd_piece *piece, const void *bytes)
{
    d->zstd = d->zstd ? d->zstd : ZSTD_createDCtx();
    if (!d->zstd)
        return !(d->out_of_memory = true);
    if (piece->kind != WD_TICK) {
        ZSTD_DCtx_reset(d->zstd, ZSTD_reset_session_only);
        ZSTD_DCtx_setParameter(d->zstd, ZSTD_d_windowLogMax, 23);
    }
    ZSTD_inBuffer in = {bytes, piece->size, 0};
    d->items.size = 0;
    while (d->items.size <= WD_LARGEST_PIECE && wd_reserve(&d->items, 1 << 16)) {
        ZSTD_outBuffer out = {d->items.data, d->items.capacity, d->items.size};
        if (ZSTD_isError(ZSTD_decompressStream(d->zstd, &out, &in)))
            return false;
        d->items.size = out.pos;
        if (in.pos == in.size && out.pos < out.size)
            return true;
    }
    return false;
}

static wits_result read_setting(wd_decoder *d, wd_cursor *c, wits_error *error)
{
    json_decref(d->about);
    json_decref(d->curves);
    wits_pack_destroy(d->pack);
    d->about = json_loads(wd_get_text(c), 0, NULL);
    d->curves = json_object();
    d->in_segment = false;
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.bytes = c->data;
    def.byte_count = c->left;
    wits_error failure;
    d->pack = wits_pack_create(&def, &failure);
    c->failed |= !json_is_object(d->about);
    return d->pack ? WITS_OK
                   : wt_fail(error, (wits_result)failure.result, "the data in this trace cannot be opened: %s",
                             failure.message);
}

static void open_segment(wd_decoder *d)
{
    forget_names(d);
    d->in_segment = true;
    d->tells_standing = !d->begun;
    if (!d->begun)
        give(d, json_pack("{sssisosO?sO?sI}", "format", "wits-trace", "version", WD_VERSION, "scenario",
                          wd_json_text(wd_text_in(d->about, "scenario")), "seed", json_object_get(d->about, "seed"),
                          "rate", json_object_get(d->about, "rate"), "tick", (json_int_t)d->tick));
    d->begun = true;
    if (d->about && wants(d, "stage", ""))
        give_drawing(d, "stage", wd_stage_json(d->pack, d->about));
    json_decref(d->about);
    d->about = NULL;
}

wits_result wd_decode(wd_decoder *d, const wd_piece *piece, const void *bytes, wits_error *error)
{
    if (piece->kind != WD_SETTING && piece->kind != WD_OPENING && piece->kind != WD_TICK)
        return WITS_OK;
    const bool in_place = piece->kind == WD_SETTING || (d->pack && (piece->kind == WD_OPENING || d->in_segment));
    wd_cursor c = {.failed = !in_place || !unpack(d, piece, bytes)};
    c.data = d->items.data;
    c.left = c.failed ? 0 : d->items.size;
    if (!c.failed && piece->kind == WD_SETTING) {
        const wits_result result = read_setting(d, &c, error);
        if (result != WITS_OK)
            return result;
    } else if (!c.failed) {
        d->tick = wd_get_count(&c) & INT64_MAX;
        d->time = wd_get_count(&c);
        if (piece->kind == WD_OPENING)
            open_segment(d);
        while (c.left > 0 && !c.failed && !d->out_of_memory)
            read_item(d, &c);
    }
    if (d->out_of_memory || d->items.failed || d->names.failed)
        return wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    return c.failed ? wt_fail(error, WITS_ERROR_CORRUPT, "the trace is damaged at %.2f s", piece->milliseconds / 1e3)
                    : WITS_OK;
}

wits_result wd_decode_all(wd_decoder *d, const wd_bytes *pieces, wits_error *error)
{
    wits_result result = pieces->failed ? wt_fail(error, WITS_ERROR_MEMORY, "out of memory") : WITS_OK;
    for (wd_cursor c = {pieces->data, pieces->size}; c.left > 0 && result == WITS_OK;) {
        wd_piece piece;
        wd_get(&c, &piece, sizeof piece);
        const wd_cursor body = wd_get_part(&c, piece.size);
        result = body.failed ? wt_fail(error, WITS_ERROR_CORRUPT, "a piece of the trace is cut short")
                             : wd_decode(d, &piece, body.data, error);
    }
    return result;
}
