/* The requests of the protocol that read or change the game. docs/debugger.md lists them. */
#include "core/error.h"
#include "debug/json.h"
#include "debug/live.h"
#include "debug/page.h"
#include "wits/movement.h"
#include "wits/nav.h"

#include <stdio.h>

static const float FARTHEST = 1e6f;

typedef struct request {
    wits_debugger *d;
    const json_t *json;
    wits_entity agent;
    wits_entity_info info; /* of that agent */
    json_t *reply;
    wits_error *error;
} request;

static const wits_pack *pack_of(const wits_debugger *d)
{
    return wits_world_get_info(d->world).pack;
}

static const char *text_of(const request *r, wits_name name)
{
    return wits_pack_text(pack_of(r->d), name);
}

static const char *name_of(const wits_debugger *d, wits_entity entity)
{
    const wd_subject *subject = entity ? wd_subject_of(&d->tracer->subjects, entity) : NULL;
    return subject ? subject->name : "";
}

static wits_entity entity_called(const wits_debugger *d, const char *name)
{
    const wd_subjects *subjects = &d->tracer->subjects;
    for (uint32_t i = 0; *name && i < subjects->capacity; i++)
        if (subjects->slots[i] && strcmp(subjects->slots[i]->name, name) == 0 &&
            wits_exists(d->world, subjects->slots[i]->entity))
            return subjects->slots[i]->entity;
    return 0;
}

static wits_result state(request *r)
{
    const wits_debugger *d = r->d;
    json_t *buttons = json_array();
    for (uint32_t i = 0; wits_pack_button_at(pack_of(d), i); i++)
        json_array_append_new(buttons, wd_json_text(text_of(r, wits_pack_button_at(pack_of(d), i))));
    const char *condition = d->data ? d->data->condition : "";
    json_object_update_new(
        r->reply,
        json_pack("{sIsbsbsosososisosisIsosos{sbsbsb}}", "tick", (json_int_t)d->tracer->tick, "paused", d->paused,
                  "catching_up", d->catching_up, "why_paused", wd_json_text(d->why_paused), "condition",
                  wd_json_text(condition), "condition_fault", wd_json_text(d->condition_fault), "revision",
                  (int)d->revision, "faults", d->faults ? json_deep_copy(d->faults) : json_array(), "edits",
                  (int)(d->edits.size / sizeof(wd_edit)), "earliest", (json_int_t)wd_earliest(d), "driven",
                  wd_json_text(name_of(d, d->driven)), "buttons", buttons, "can", "move", d->hooks.move != NULL,
                  "drive", d->hooks.drive != NULL, "edit", d->watcher != NULL));
    return WITS_OK;
}

static wits_result pause_game(request *r)
{
    wits_debugger_pause(r->d, "");
    return WITS_OK;
}

static wits_result resume(request *r)
{
    wits_debugger_pause(r->d, "");
    r->d->paused = false;
    return WITS_OK;
}

static wits_result step(request *r)
{
    const uint32_t steps = r->d->steps;
    wits_debugger_pause(r->d, "");
    r->d->steps = steps + 1;
    return WITS_OK;
}

static wits_result select_agent(request *r)
{
    wits_debugger *d = r->d;
    if (r->agent == d->selected)
        return WITS_OK;
    if (wits_exists(d->world, d->selected))
        wits_set_trace(d->world, d->selected, (wits_trace_level)d->selected_level);
    d->selected = r->agent;
    d->selected_level = r->info.trace_level;
    return wits_set_trace(d->world, r->agent, WITS_TRACE_ALL);
}

static bool get_parameter(const request *r, uint32_t index, wits_parameter *parameter)
{
    return r->d->data && wits_cooked_parameter(r->d->data->cooked, text_of(r, r->info.archetype),
                                               text_of(r, r->info.rank), text_of(r, r->info.cast), index, parameter);
}

static wits_result parameters(request *r)
{
    json_t *list = json_array();
    wits_parameter p;
    wits_value value;
    for (uint32_t i = 0; get_parameter(r, i, &p); i++) {
        if ((p.type != WITS_TYPE_NUMBER && p.type != WITS_TYPE_BOOL) ||
            wits_get_value(r->d->world, r->agent, p.name, &value) != WITS_OK)
            continue;
        json_array_append_new(
            list,
            json_pack("{sososososososososososisoso}", "name", wd_json_text(p.name), "value",
                      p.type == WITS_TYPE_BOOL ? json_boolean(value.as.number != 0) : wd_json_float(value.as.number),
                      "written", wd_json_text(p.text), "unit", wd_json_text(p.unit), "description",
                      wd_json_text(p.description), "archetype", wd_json_text(p.archetype), "rank", wd_json_text(p.rank),
                      "cast", wd_json_text(p.cast), "of", wd_json_text(text_of(r, r->info.archetype)), "file",
                      wd_json_text(p.file), "line", (int)p.line, "min",
                      p.low > -1e17f ? wd_json_float(p.low) : json_null(), "max",
                      p.high < 1e17f ? wd_json_float(p.high) : json_null()));
    }
    json_object_set_new(r->reply, "parameters", list);
    return WITS_OK;
}

static wits_result read_value(const request *r, wits_value *value)
{
    const json_t *given = json_object_get(r->json, "value");
    if (!json_is_boolean(given) && !(json_is_number(given) && fabs(json_number_value(given)) < 1e17))
        return wt_fail(r->error, WITS_ERROR_TYPE, "'value' must be a number, true or false");
    *value = json_is_boolean(given) ? wits_bool_value(json_is_true(given))
                                    : wits_number_value((float)json_number_value(given));
    return WITS_OK;
}

static wits_result set(request *r)
{
    wd_deed deed = {.kind = WD_SET, .entity = r->agent, .name = wits_name_of(wd_text_in(r->json, "name"))};
    if (!*text_of(r, deed.name))
        return wt_fail(r->error, WITS_ERROR_NAME, "the data has nothing called '%.100s'", wd_text_in(r->json, "name"));
    const wits_result result = read_value(r, &deed.value);
    return result == WITS_OK ? wd_do(r->d, deed, r->error) : result;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static wits_result save(request *r)
{
    wits_parameter p;
    wits_value value = {0};
    bool found = false;
    for (uint32_t i = 0; !found && get_parameter(r, i, &p); i++)
        found = strcmp(p.name, wd_text_in(r->json, "name")) == 0;
    if (!found)
        return wt_fail(r->error, WITS_ERROR_NAME, "it has no parameter called '%.100s'", wd_text_in(r->json, "name"));
    wits_result result = read_value(r, &value);
    if (result != WITS_OK)
        return result;
    if (value.type != p.type || (p.type == WITS_TYPE_NUMBER && (value.as.number < p.low || value.as.number > p.high)))
        return wt_fail(r->error, WITS_ERROR_ARGUMENT, "that is no value that '%s' can have", p.name);
    char number[32], text[40];
    const char *unit = ends_with(p.text, "ms") ? "ms" : ends_with(p.text, "s") ? "s" : "";
    snprintf(text, sizeof text, "%s%s", wd_number_text(value.as.number * (*unit == 'm' ? 1000.0f : 1.0f), number),
             unit);
    result = wd_save_parameter(r->d, &p,
                               p.type == WITS_TYPE_NUMBER ? text
                               : value.as.number != 0     ? "true"
                                                          : "false",
                               r->error);
    if (result == WITS_OK)
        wd_watcher_ask(r->d->watcher, NULL);
    return result;
}

static wits_result undo(request *r)
{
    const wits_result result = wd_undo_edit(r->d, r->error);
    if (result == WITS_OK)
        wd_watcher_ask(r->d->watcher, NULL);
    return result;
}

static wits_result break_when(request *r)
{
    if (strlen(wd_text_in(r->json, "when")) >= sizeof r->d->condition_fault)
        return wt_fail(r->error, WITS_ERROR_FULL, "the condition is too long");
    wd_watcher_ask(r->d->watcher, wd_text_in(r->json, "when"));
    return WITS_OK;
}

static bool is_near(wits_vec3 v, float most)
{
    return fabsf(v.x) <= most && fabsf(v.y) <= most && fabsf(v.z) <= most;
}

static wits_result move(request *r)
{
    wits_vec3 to = wd_point_in(r->json, "to");
    if (!r->d->hooks.move || json_array_size(json_object_get(r->json, "to")) != 3 || !is_near(to, FARTHEST))
        return wt_fail(r->error, WITS_ERROR_ARGUMENT, "the game cannot move it there");
    const wits_vec3 origin = wits_get_origin(r->d->world);
    const wits_navmesh *mesh =
        r->info.medium == WITS_MEDIUM_LAND ? wits_world_navmesh(r->d->world, text_of(r, r->info.archetype), 0) : NULL;
    wits_nav_point ground;
    if (mesh && wits_navmesh_locate(mesh, (wits_vec3){to.x + origin.x, to.y + origin.y, to.z + origin.z}, 5, &ground))
        to = (wits_vec3){ground.position.x - origin.x, ground.position.y - origin.y, ground.position.z - origin.z};
    const wits_result result =
        wd_do(r->d, (wd_deed){.kind = WD_MOVE, .entity = r->agent, .value = wits_vector_value(to)}, r->error);
    wits_tracer_follow(r->d->tracer);
    return result;
}

static wits_result release(request *r)
{
    return r->d->driven ? wd_do(r->d, (wd_deed){.kind = WD_RELEASE, .entity = r->d->driven}, r->error) : WITS_OK;
}

static wits_result drive(request *r)
{
    wits_input input = {.move = wd_point_in(r->json, "move"), .look = wd_point_in(r->json, "look")};
    if (!r->d->hooks.drive || r->info.radius == 0 || !is_near(input.move, 1) || !is_near(input.look, 1))
        return wt_fail(r->error, WITS_ERROR_ARGUMENT, "the game does not let it be driven so");
    const json_t *held = json_object_get(r->json, "hold");
    for (size_t i = 0; i < json_array_size(held); i++)
        input.buttons |= wits_pack_button(pack_of(r->d), json_string_value(json_array_get(held, i)));
    if (r->d->driven != r->agent)
        release(r);
    return wd_do(r->d, (wd_deed){.kind = WD_DRIVE, .entity = r->agent, .input = input}, r->error);
}

static wits_result rewind_game(request *r)
{
    const json_t *tick = json_object_get(r->json, "tick");
    wits_debugger_pause(r->d, "");
    return wd_rewind(r->d, json_is_integer(tick) ? (uint64_t)json_integer_value(tick) : UINT64_MAX, r->error);
}

static wits_result script(request *r)
{
    char path[4200];
    bool exact;
    const wits_result result = wd_save_script(r->d, path, sizeof path, &exact, r->error);
    if (result == WITS_OK)
        json_object_update_new(r->reply, json_pack("{sosb}", "path", wd_json_text(path), "exact", exact));
    return result;
}

static wits_result source(request *r)
{
    const char *wanted = wd_text_in(r->json, "file"), *file;
    for (const wd_data *data = r->d->all_data; data; data = data->next)
        for (uint32_t i = 0; (file = wits_cooked_file(data->cooked, i)); i++)
            if (strcmp(file, wanted) == 0) {
                json_object_set_new(r->reply, "text", wd_source_json(file));
                return WITS_OK;
            }
    return wt_fail(r->error, WITS_ERROR_FILE, "that is not a file of the game's data");
}

enum {
    AGENT = 1,  /* it needs one */
    DATA = 2,   /* it needs the files */
    PRESENT = 4 /* it must wait until a rewind has caught up */
};

static const struct {
    const char *name;
    wits_result (*answer)(request *r);
    uint32_t needs;
} REQUESTS[] = {
    {"state", state},
    {"pause", pause_game},
    {"resume", resume, PRESENT},
    {"step", step, PRESENT},
    {"select", select_agent, AGENT},
    {"parameters", parameters, AGENT},
    {"set", set, AGENT | PRESENT},
    {"save", save, AGENT | DATA},
    {"undo", undo, DATA},
    {"break", break_when, DATA},
    {"move", move, AGENT | PRESENT},
    {"drive", drive, AGENT | PRESENT},
    {"release", release, PRESENT},
    {"rewind", rewind_game, PRESENT},
    {"script", script, DATA | PRESENT},
    {"source", source, DATA},
};

json_t *wd_answer_request(wits_debugger *d, const json_t *json, wits_error *error)
{
    request r = {d, json, entity_called(d, wd_text_in(json, "agent")), .reply = json_object(), .error = error};
    const char *name = wd_text_in(json, "do");
    size_t i = 0;
    while (i < sizeof REQUESTS / sizeof *REQUESTS && strcmp(REQUESTS[i].name, name) != 0)
        i++;
    wits_result result;
    if (i == sizeof REQUESTS / sizeof *REQUESTS)
        result = wt_fail(error, WITS_ERROR_NAME, "there is no request called '%.100s'", name);
    else if (REQUESTS[i].needs & AGENT && wits_get_info(d->world, r.agent, &r.info) != WITS_OK)
        result =
            wt_fail(error, WITS_ERROR_GONE, "nobody called '%.100s' is in the world now", wd_text_in(json, "agent"));
    else if (REQUESTS[i].needs & DATA && !d->watcher)
        result = wt_fail(error, WITS_ERROR_FILE, "the game has not told the debugger where its data is");
    else if (REQUESTS[i].needs & PRESENT && d->catching_up)
        result = wt_fail(error, WITS_ERROR_BUSY, "a rewind is still catching up");
    else
        result = REQUESTS[i].answer(&r);
    if (result == WITS_OK)
        return r.reply;
    json_decref(r.reply);
    return NULL;
}
