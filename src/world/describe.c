/* Events, records and values in words. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct wording {
    uint32_t type;
    const char *word;
    /* %n is the name, %o the other entity, %v the value, %b the branch, %e the expression, %r the reason, and %w
     * what was in the way, and %a an attack's window. %x, %y and %z are parts of the value, and %f is the value if
     * there is one. %s is an s unless the value is 1. */
    const char *phrase;
} wording;

static const wording WORDINGS[] = {
    {WITS_EVENT_ACTION_STARTED, "action_started", "asks the game to %n"},
    {WITS_EVENT_ACTION_ARGUMENT, "action_argument", "with %n = %v"},
    {WITS_EVENT_ACTION_ABORTED, "action_aborted", "calls off %n%r"},
    {WITS_EVENT_ACTION_FAILED, "action_failed", "cannot %n%r"},
    {WITS_EVENT_EMITTED, "emitted", "emits %n"},
    {WITS_EVENT_BRANCH_STARTED, "branch_started", "starts %n"},
    {WITS_EVENT_SIGHTED, "sighted", "sees %o at %v"},
    {WITS_EVENT_LOST_SIGHT, "lost_sight", "loses sight of %o%r%w"},
    {WITS_EVENT_FORGOT, "forgot", "forgets %o%r"},
    {WITS_EVENT_FLIP_FLOP, "flip_flop",
     "flip-flops: %b keeps being interrupted; a looser `while` beside its `when` would steady it"},
    {WITS_EVENT_OVERFLOW, "overflow", "made too many events or trace records in one step; %v were dropped"},
    {WITS_EVENT_DETECTED, "detected", "detects %o by %n at %v"},
    {WITS_EVENT_ENTERED, "entered", "has %o in zone %n at %v"},
    {WITS_EVENT_NOTICED, "noticed", "notices %n at %v"},
    {WITS_EVENT_FOUND_BODY, "found_body", "finds %o fallen at %v"},
    {WITS_EVENT_AWARENESS, "awareness", "becomes %n"},
    {WITS_EVENT_CUE_STARTED, "cue_started", "shows %n"},
    {WITS_EVENT_CUE_ENDED, "cue_ended", "stops showing %n"},
    {WITS_EVENT_SIGNALLED, "signalled", "signals %n at %v"},
    {WITS_EVENT_LINK_STARTED, "link_started", "takes a %n to %v"},
    {WITS_EVENT_LINK_ENDED, "link_ended", "leaves the %n%r"},
    {WITS_TRACE_YIELDED, "yielded", "makes way for %o"},
    {WITS_EVENT_TOOK_OFF, "took_off", "takes off to %v"},
    {WITS_EVENT_LANDED, "landed", "lands at %v"},
    {WITS_TRACE_VEERED, "veered", "veers from %v%r"},
    {WITS_TRACE_FELT, "felt", "feels %v with a whisker%r"},
    {WITS_EVENT_TOOK_TOKEN, "took_token", "takes a token of %n"},
    {WITS_EVENT_TOOK_SPOT, "took_spot", "takes the spot at %v by %n"},
    {WITS_EVENT_NO_SPOT, "no_spot", "finds no spot by %n%r"},
    {WITS_EVENT_BARKED, "barked", "barks %n"},
    {WITS_EVENT_BARK_CUT, "bark_cut", "breaks off %n%r"},
    {WITS_EVENT_JOINED, "joined", "joins %n"},
    {WITS_EVENT_BODY_WANTED, "body_wanted", "asks for a body at %v"},
    {WITS_EVENT_BODY_TAKEN, "body_taken", "gives up its body"},
    {WITS_EVENT_REMOVED, "removed", "is removed%r"},
    {WITS_EVENT_SPAWN_REFUSED, "spawn_refused", "cannot spawn a %n%r"},
    {WITS_EVENT_TRANSFERRED, "transferred", "passes to %o%r"},
    {WITS_EVENT_TURNED_AWAY, "turned_away", "is turned away by %o%r%e"},
    {WITS_EVENT_APPOINTED, "appointed", "is given the role %n by %o%f"},
    {WITS_EVENT_ORDERED, "ordered", "is ordered to %n by %o%f"},
    {WITS_EVENT_SURVEYED, "surveyed", "finds a loop round %v"},
    {WITS_EVENT_MIGRATED, "migrated", "moves its home to %v in %n"},
    {WITS_EVENT_SLEPT, "slept", "is put to sleep"},
    {WITS_EVENT_WOKE, "woke", "is woken"},
    {WITS_EVENT_ATTACKING, "attacking", "is %a %n at %o for %v s"},
    {WITS_EVENT_SCENE_STARTED, "scene_started", "plays the scene %n"},
    {WITS_EVENT_SCENE_ENDED, "scene_ended", "ends the scene %n%r"},
    {WITS_EVENT_RESTARTED, "restarted", "starts its brain again, since that of %n has changed"},
    {WITS_TRACE_FEARS, "fears", "keeps clear of %n at %v"},
    {WITS_TRACE_SLOTTED, "slotted", "has slot %v round %o%r"},
    {WITS_TRACE_REGARDS, "regards", "regards %o as %n%e"},
    {WITS_TRACE_RELAYED, "relayed", "hears %n from %o"},
    {WITS_TRACE_UNTOLD, "untold", "gets no word from %o%r"},
    {WITS_TRACE_RUMOUR, "rumour", "hears from %o of a clue at %v"},
    {WITS_TRACE_NOT_ADMITTED, "not_admitted", "is not admitted by %o%r%e"},
    {WITS_TRACE_DETAIL, "detail", "has its detail set to %n%r"},
    {WITS_TRACE_LEFT_VACANT, "left_vacant", "leaves a plot of %n vacant%r"},
    {WITS_TRACE_TOKEN_DENIED, "token_denied", "goes without a token of %n at a score of %v%r"},
    {WITS_TRACE_QUERIED, "queried", "weighs %v candidate%s for %n"},
    {WITS_TRACE_CANDIDATE, "candidate", "tries %v"},
    {WITS_TRACE_RATED, "rated", "rates it %v"},
    {WITS_TRACE_HUSHED, "hushed", "does not bark %n%r"},
    {WITS_TRACE_TOLD, "told", "hears from %o of the %n at %v"},
    {WITS_TRACE_AIMED, "aimed", "fires at %o with a chance of %x"},
    {WITS_EVENT_SEARCHING, "searching", "searches around %v"},
    {WITS_EVENT_PLANNED, "planned", "plans %n in %v step%s%r"},
    {WITS_EVENT_NO_PLAN, "no_plan", "finds no plan for %n%r"},
    {WITS_EVENT_BAD_VALUE, "bad_value", "reads %n, which is not a number"},
    {WITS_TRACE_OPTION, "option", "weighs %n%f"},
    {WITS_TRACE_CONSIDERED, "considered", "considers %n%e: %x gives %y"},
    {WITS_TRACE_SCORED, "scored", "scores %n at %x, for a share of %y%r"},
    {WITS_TRACE_CHOSE, "chose", "chooses %n, which scored %x and had a share of %y%z"},
    {WITS_TRACE_METHOD, "method", "plans by %n%f"},
    {WITS_TRACE_PLAN_STEP, "plan_step", "plans to %n%f"},
    {WITS_TRACE_METHOD_REFUSED, "method_refused", "gives up %n%r%e%f"},
    {WITS_TRACE_STARTED, "started", "begins %b%e"},
    {WITS_TRACE_SUCCEEDED, "succeeded", "finishes %b"},
    {WITS_TRACE_FAILED, "failed", "fails %b"},
    {WITS_TRACE_ABORTED, "aborted", "stops %b%r%e"},
    {WITS_TRACE_REFUSED, "refused", "passes over %b%r%e"},
    {WITS_TRACE_VALUE, "value", "reads%e as %v"},
    {WITS_TRACE_DREW, "drew", "draws %b, which had a share of %v"},
    {WITS_TRACE_WROTE, "wrote", "sets %n to %v"},
    {WITS_TRACE_MISSED, "missed", "does not see %o%r%w"},
    {WITS_TRACE_TARGET, "target", "takes %o as its target"},
    {WITS_TRACE_PATH, "path", "gets a path of %v m%r"},
    {WITS_TRACE_PRESSED, "pressed", "presses %n"},
    {WITS_TRACE_RELEASED, "released", "releases %n"},
};

static const wording *wording_of(uint32_t type)
{
    static const wording unknown = {0, "unknown", "does something unknown"};
    for (size_t i = 0; i < WT_COUNT(WORDINGS); i++)
        if (WORDINGS[i].type == type)
            return &WORDINGS[i];
    return &unknown;
}

const char *wits_event_type_text(uint32_t type)
{
    return wording_of(type)->word;
}

const char *wits_reason_text(uint32_t reason)
{
#define TEXT(name, number, text) [number] = (text),
    static const char *const texts[] = {WITS_REASONS(TEXT)};
#undef TEXT
    return reason < WT_COUNT(texts) ? texts[reason] : "unknown reason";
}

typedef struct writer {
    const wt_tables *tables;
    const wt_sim *sim; /* NULL where entities go by these names: */
    const char *other, *value;
    char *text;
    size_t capacity, length;
} writer;

/* False if there is nothing to describe or nowhere to put it. */
static bool open_writer(writer *w, const wits_world *world, char *text, size_t capacity)
{
    if (!text || capacity == 0)
        return false;
    text[0] = 0;
    *w = (writer){.text = text, .capacity = capacity};
    w->sim = world ? &world->state->sim : NULL;
    w->tables = world ? &w->sim->tables : NULL;
    return world != NULL;
}

static void say(writer *w, const char *format, ...) WT_PRINTF(2, 3);

static void say(writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(w->text + w->length, w->capacity - w->length, format, arguments);
    va_end(arguments);
    w->length += length > 0 ? (size_t)length : 0;
    w->length = w->length < w->capacity ? w->length : w->capacity - 1;
}

static void say_name(writer *w, wits_name name)
{
    const char *text = wt_name_text_of(w->tables, name);
    if (*text || name == 0)
        say(w, "%s", name ? text : "none");
    else
        say(w, "name %08x", name);
}

/* With a point for a decimal mark, whatever locale the game has set. */
static void say_number(writer *w, float number)
{
    char text[32];
    wt_print(text, sizeof text, "%.6g", (double)number);
    say(w, "%s", text);
}

static void say_entity(writer *w, wits_entity entity, const char *given)
{
    if (!w->sim) {
        say(w, "%s", entity && given ? given : "nobody");
        return;
    }
    const wt_tables *tables = w->tables;
    wits_call call;
    if (wt_call_peek(&call, w->sim, entity)) {
        uint32_t entry = WT_FIND(tables, cast, call.agent->cast);
        say_name(w, entry == WT_NONE ? wt_archetype_of(&call)->shown_name : call.agent->cast);
        if (entry == WT_NONE || tables->cast[entry].count > 1)
            say(w, "#%u", entry == WT_NONE ? call.agent->index : call.agent->member + 1);
        return;
    }
    for (uint32_t i = 0; entity && i < tables->count.cast; i++)
        if (w->sim->cast[i] == entity && tables->cast[i].count == 1) {
            say_name(w, tables->cast[i].name);
            return;
        }
    if (entity)
        say(w, "entity#%u", wt_entity_index(entity));
    else
        say(w, "nobody");
}

static void say_value(writer *w, const wits_value *value)
{
    if (value->type == WITS_TYPE_BOOL) {
        say(w, "%s", value->as.number != 0 ? "true" : "false");
    } else if (value->type == WITS_TYPE_NUMBER) {
        say_number(w, value->as.number);
    } else if (value->type == WITS_TYPE_ENTITY) {
        say_entity(w, value->as.entity, w->value);
    } else if (value->type == WITS_TYPE_NAME) {
        say_name(w, value->as.name);
    } else if (value->type == WITS_TYPE_PLACE && value->as.place.frame == WITS_NOWHERE) {
        say(w, "nowhere");
    } else if (value->type != WITS_TYPE_NONE) {
        const float parts[] = {value->as.vector.x, value->as.vector.y, value->as.vector.z};
        for (int i = 0; i < 3; i++) {
            say(w, "%s", i == 0 ? "[" : ", ");
            say_number(w, floorf(parts[i] * 100 + 0.5f) / 100);
        }
        say(w, "]");
        if (value->type == WITS_TYPE_PLACE && value->as.place.frame != 0)
            say(w, " in frame %u", value->as.place.frame);
    }
}

/* A value in brackets if there is one, or a draw if there was one. */
static void say_aside(writer *w, char part, const wits_value *value)
{
    if (part == 'f' ? value->type == WITS_TYPE_NONE : value->as.vector.z < 0)
        return;
    say(w, "%s", part == 'f' ? " (" : " (the draw was ");
    say_value(w, part == 'f' ? value : (wits_value[]){wits_number_value(value->as.vector.z)});
    say(w, ")");
}

static void say_part(writer *w, char part, const wits_event *event)
{
    static const char *const windows[] = {"turning for", "telegraphing", "committed to", "free to cancel",
                                          "recovering from"};
    const wt_tables *tables = w->tables;
    if (part == 'n')
        say_name(w, event->name);
    else if (part == 'a')
        say(w, "%s", windows[event->ticket % WT_COUNT(windows)]);
    else if (part == 'o')
        say_entity(w, event->other, w->other);
    else if (part == 'v')
        say_value(w, &event->value);
    else if (part == 's')
        say(w, "%s", event->value.as.number == 1 ? "" : "s");
    else if (part == 'b')
        say(w, "%s", event->node < tables->count.nodes ? tables->text + tables->nodes[event->node].path : "a branch");
    else if (part == 'e' && event->expression < tables->count.expressions)
        say(w, event->type == WITS_TRACE_VALUE ? " %s" : " (%s)",
            tables->text + tables->expressions[event->expression].text);
    else if (part == 'r' && event->reason != WITS_REASON_NONE)
        say(w, ": %s", wits_reason_text(event->reason));
    else if (part == 'x' || part == 'y')
        say_number(w, part == 'x' ? event->value.as.vector.x : event->value.as.vector.y);
    else if (part == 'f' || part == 'z')
        say_aside(w, part, &event->value);
    else if (part == 'w' && *wt_name_text_of(tables, event->name))
        say(w, " (%s)", wt_name_text_of(tables, event->name));
}

const char *wits_describe_entity(const wits_world *world, wits_entity entity, char *text, size_t capacity)
{
    writer w;
    if (open_writer(&w, world, text, capacity))
        say_entity(&w, entity, NULL);
    return text;
}

static const char *phrase_of(const wits_event *event)
{
    if (event->type == WITS_TRACE_PATH && event->reason != WITS_REASON_NONE)
        return "gets no path%r";
    if (event->type == WITS_TRACE_MISSED && !event->other)
        return "does not notice %n%r";
    if (event->type == WITS_EVENT_JOINED && !event->name)
        return "joins an encounter";
    if (event->type == WITS_TRACE_RATED && event->reason == WITS_REASON_OUTSCORED)
        return "stops there, since it can rate at most %v";
    if (event->reason == WITS_REASON_FILTERED_OUT)
        return event->type == WITS_TRACE_RATED ? "drops it by %n%e"
                                               : "finds no spot by %n: %v%e removed the last candidates";
    return wording_of(event->type)->phrase;
}

static void say_event(writer *w, const wits_event *event)
{
    for (const char *c = phrase_of(event); *c;) {
        const size_t plain = strcspn(c, "%");
        if (plain > 0)
            say(w, "%.*s", (int)plain, c);
        else
            say_part(w, c[1], event);
        c += plain > 0 ? plain : 2;
    }
}

const char *wits_describe_event(const wits_world *world, const wits_event *event, char *text, size_t capacity)
{
    writer w;
    if (open_writer(&w, world, text, capacity) && event)
        say_event(&w, event);
    return text;
}

const char *wits_describe_record(const wits_pack *pack, const wits_event *record, const char *other, const char *value,
                                 char *text, size_t capacity)
{
    if (text && capacity > 0)
        text[0] = 0;
    if (text && capacity > 0 && pack && record)
        say_event(&(writer){&pack->tables, NULL, other, value, text, capacity}, record);
    return text;
}

const char *wits_describe_expression(const wits_world *world, uint32_t expression, wits_entity self, char *text,
                                     size_t capacity)
{
    writer w;
    if (!open_writer(&w, world, text, capacity) || expression >= w.sim->tables.count.expressions)
        return text;
    const wt_tables *tables = &w.sim->tables;
    wt_range terms = tables->expressions[expression].terms;
    for (uint32_t i = 0; i < terms.count; i++) {
        uint32_t term = tables->indices[terms.first + i];
        wits_value value;
        if (wits_evaluate(world, term, self, &value) != WITS_OK)
            continue;
        say(&w, "%s%s = ", w.length ? ", " : "", tables->text + tables->expressions[term].text);
        say_value(&w, &value);
    }
    return text;
}
