#include "debug/explain.h"

#include "core/error.h"
#include "debug/json.h"
#include "wits/events.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_RUNNING = 64,
    MOST_CAUSES = 16, /* in one chain */
    MOST_RIVALS = 4
};

typedef const wd_record *record;

typedef struct wd_answer {
    const wd_records *records;
    const char *agent;
    json_t *lines;
} wd_answer;

static bool is(record r, const char *types)
{
    return wd_is_among(r->type, types);
}

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static record end_of(const wd_answer *a)
{
    return a->records->items + a->records->count;
}

/* The last record before `before` that fits. A NULL agent, name or other is any. */
static record last(const wd_answer *a, record before, const char *agent, const char *types, const char *name,
                   const char *other)
{
    const bool wants_weighing = wd_is_among("refused", types) || wd_is_among("option", types) ||
                                wd_is_among("missed", types) || wd_is_among("candidate", types);
    for (record r = before; r && r-- > a->records->items;) {
        if (r->weighings > 0 && !wants_weighing)
            r -= r->weighings - 1;
        else if ((!agent || same(r->agent, agent) || !*r->agent) && is(r, types) && (!name || same(r->name, name)) &&
                 (!other || same(r->other, other)))
            return r;
    }
    return NULL;
}

static void say(const wd_answer *a, int depth, record about, const char *format, ...) WT_PRINTF(4, 5);

static void say(const wd_answer *a, int depth, record about, const char *format, ...)
{
    char text[1200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_t *line = json_pack("{siso}", "depth", depth, "text", wd_json_text(text));
    if (about)
        json_object_set_new(line, "time", json_real(about->time));
    if (about && *about->file)
        json_object_update_new(line, json_pack("{sosi}", "file", wd_json_text(about->file), "line", (int)about->line));
    json_array_append_new(a->lines, line);
}

/* Past the records after `r` that give the values of its condition. */
static record past_values(const wd_answer *a, record r)
{
    record next = r + 1;
    while (next < end_of(a) && is(next, " value ") && next->tick == r->tick && same(next->agent, r->agent))
        next++;
    return next;
}

static void tell(const wd_answer *a, int depth, record r)
{
    say(a, depth, r, "%s %s", r->agent, r->text);
    for (record value = r + 1, end = past_values(a, r); value < end; value++)
        say(a, depth + 1, NULL, "it %s", value->text);
}

/* The record that brought `r` about, or NULL at the start of a chain. */
static record cause_of(const wd_answer *a, record r)
{
    if (is(r, " target "))
        return last(a, r, r->agent, " detected ", NULL, r->other);
    if (is(r, " detected ") && same(r->name, "relay"))
        return last(a, r, r->agent, " told noticed ", NULL, NULL);
    if (is(r, " detected ")) {
        const record sensed = last(a, r, r->agent, " sighted noticed ", NULL, r->other);
        return sensed ? sensed : last(a, r, r->agent, " noticed ", NULL, NULL);
    }
    if (is(r, " awareness "))
        return same(r->name, "unaware")
                   ? NULL
                   : last(a, r, r->agent, " detected noticed found_body lost_sight told ", NULL, NULL);
    if (is(r, " told rumour "))
        return last(a, r, r->other, is(r, " told ") ? " detected " : " noticed found_body rumour ", NULL, NULL);
    if (is(r, " noticed fears ")) {
        const record made = last(a, r, NULL, " signalled ", r->name, NULL);
        return made && r->time - made->time < 1.5 ? made : NULL;
    }
    if (is(r, " signalled "))
        return last(a, r, r->agent, " branch_started ", NULL, NULL);
    if (is(r, " ordered appointed "))
        return last(a, r, r->other, " method branch_started ", NULL, NULL);
    if (is(r, " branch_started method ")) {
        const record news = last(a, r, r->agent, " target noticed ordered rumour ", NULL, NULL);
        return news && r->time - news->time < 1.5 ? news : NULL;
    }
    return NULL;
}

static void tell_chain(const wd_answer *a, int depth, record r)
{
    for (int i = 0; r && i < MOST_CAUSES; i++, r = cause_of(a, r))
        say(a, depth + (i > 0), r, "%s %s %s", i == 0 ? "because" : "after", r->agent, r->text);
}

/* As in the data's names, whatever the locale. */
static bool is_letter_or_digit(char c)
{
    return (unsigned char)c >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9');
}

static bool mentions(const char *text, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = text; length > 0 && (at = strstr(at, word)); at++)
        if ((at == text || !(is_letter_or_digit(at[-1]) || at[-1] == '_')) && !is_letter_or_digit(at[length]))
            return true;
    return false;
}

/* What last changed the thing that a condition read. */
static record source_of(const wd_answer *a, record value)
{
    static const struct {
        const char *word, *types;
    } sources[] = {{"target", " target lost_sight "},
                   {"enemies", " detected lost_sight "},
                   {"threats", " detected forgot "},
                   {"suspect", " sighted "},
                   {"clue", " noticed found_body "},
                   {"awareness", " awareness "},
                   {"alertness", " awareness "},
                   {"danger", " fears "},
                   {"goal", " ordered "},
                   {"role", " appointed "},
                   {"rumour", " rumour "},
                   {"scene", " scene_started "}};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        if (mentions(value->text, sources[i].word)) {
            const record found = last(a, value, value->agent, sources[i].types, NULL, NULL);
            const record target = last(a, value, value->agent, " target ", NULL, NULL);
            /* A loss of sight explains nothing unless it is of the target, and still lasts. */
            const bool stale = found && i == 0 && is(found, " lost_sight ") &&
                               (!target || !same(found->other, target->other) ||
                                last(a, value, value->agent, " sighted lost_sight ", NULL, found->other) != found);
            return stale ? target : found;
        }
    for (record r = value; (r = last(a, r, value->agent, " wrote ", NULL, NULL));)
        if (mentions(value->text, r->name))
            return r;
    return NULL;
}

static void tell_with_causes(const wd_answer *a, int depth, record r, record *told)
{
    tell(a, depth, r);
    for (record value = r + 1, end = past_values(a, r); value < end; value++) {
        const record source = source_of(a, value);
        if (source && source != *told)
            tell_chain(a, depth + 1, *told = source);
    }
}

/* The first record of its agent's visit in which `r` was made. */
static record visit_of(const wd_answer *a, record r)
{
    while (r > a->records->items && r[-1].tick == r->tick && same(r[-1].agent, r->agent))
        r--;
    return r;
}

/* The considerations that came just before a score, then the score. */
static void tell_score(const wd_answer *a, int depth, record scored)
{
    say(a, depth, scored, "it %s", scored->text);
    record first = scored;
    while (first > a->records->items && is(first - 1, " considered "))
        first--;
    for (record r = first; r < scored; r++)
        say(a, depth + 1, NULL, "it %s", r->text);
}

static void tell_choice(const wd_answer *a, int depth, record started)
{
    const record choice = last(a, started, a->agent, " chose drew ", NULL, NULL);
    if (!choice || choice->tick != started->tick || !same(choice->node, started->node))
        return;
    const record first = visit_of(a, choice);
    say(a, depth, NULL, "it %s", choice->text);
    int rivals = 0;
    for (record r = first; r < choice; r++)
        if (is(r, " scored ") && r->point.y > 0 && (same(r->node, choice->node) || rivals++ < MOST_RIVALS))
            tell_score(a, depth + 1, r);
}

/* Oldest first. Going back, a start is running unless an end of the same step has been passed. */
static size_t list_running(const wd_answer *a, record *running)
{
    record ends[MOST_RUNNING], r = end_of(a);
    size_t count = 0, ended = 0;
    while ((r = last(a, r, a->agent, " started succeeded failed aborted dies removed afresh ", NULL, NULL)) &&
           !is(r, " dies removed afresh ")) {
        size_t match = 0;
        while (match < ended && !(same(ends[match]->node, r->node) && ends[match]->line == r->line))
            match++;
        if (!is(r, " started ")) {
            ends[ended < MOST_RUNNING ? ended++ : 0] = r;
        } else if (match < ended) {
            ends[match] = ends[--ended];
        } else if (count < MOST_RUNNING) {
            memmove((void *)(running + 1), (const void *)running, count++ * sizeof(record));
            running[0] = r;
        }
    }
    return count;
}

static void tell_plan(const wd_answer *a, record started, record *told)
{
    const record plan = last(a, end_of(a), a->agent, " planned ", NULL, NULL);
    if (!plan || plan < started || !same(plan->node, started->node))
        return;
    tell(a, 2, plan);
    for (record r = plan + 1; r < end_of(a) && is(r, " method plan_step ") && same(r->agent, a->agent); r++)
        say(a, 3, NULL, "it %s", r->text);
    for (record r = visit_of(a, plan); r < plan; r++)
        if (is(r, " method_refused "))
            tell_with_causes(a, 3, r, told);
    const record news = last(a, plan, a->agent, " target ordered rumour ", NULL, NULL);
    if (news && news != *told && plan->time - news->time < 1.5)
        tell_chain(a, 3, *told = news);
}

static bool was_weighed(const wd_answer *a, record refusal)
{
    for (record r = refusal; r-- > a->records->items && r->tick == refusal->tick && same(r->agent, a->agent);)
        if (same(r->name, refusal->name) && is(r, " option "))
            return true;
    return false;
}

static void explain_action(const wd_answer *a)
{
    record running[MOST_RUNNING], told = NULL;
    const size_t count = list_running(a, running);
    if (count == 0) {
        const record ended =
            last(a, end_of(a), a->agent, " succeeded failed aborted dies removed slept body_taken ", NULL, NULL);
        say(a, 0, NULL, "%s is doing nothing.", a->agent);
        if (ended)
            tell(a, 1, ended);
        const record choice = last(a, ended, a->agent, " chose ", NULL, NULL);
        if (ended && choice && same(choice->node, ended->node))
            tell_choice(a, 2, choice + 1);
        return;
    }
    say(a, 0, NULL, "%s is in %s.", a->agent, running[count - 1]->node);
    for (size_t i = 0; i < count; i++) {
        tell_with_causes(a, 1, running[i], &told);
        tell_choice(a, 2, running[i]);
        tell_plan(a, running[i], &told);
    }
    record newest = running[count - 1];
    for (size_t i = 0; i < count; i++)
        newest = *running[i]->name ? running[i] : newest;
    const char *heading = "In the same decision:";
    for (record r = visit_of(a, newest); r < newest; r++)
        if (is(r, " refused aborted action_failed ") && (*r->name || is(r, " refused ")) && !was_weighed(a, r)) {
            if (*heading)
                say(a, 0, NULL, "%s", heading);
            heading = "";
            tell(a, 1, r);
        }
}

static bool is_called(record r, const char *name)
{
    const char *slash = strrchr(r->node, '/');
    return same(r->name, name) || same(r->node, name) || (slash && !*r->name && same(slash + 1, name));
}

/* False if the agent never came to a branch, option or method of that name. */
static bool explain_refusal(const wd_answer *a, const char *name)
{
    record told = NULL, r = end_of(a);
    do
        r = last(a, r, a->agent, " refused scored method_refused aborted succeeded failed ", NULL, NULL);
    while (r && !is_called(r, name));
    if (!r)
        return false;
    say(a, 0, NULL, "%s is not in %s. When it last came to it:", a->agent, name);
    /* An option may be weighed for many values, and the best of those tells most. */
    for (record rival = visit_of(a, r), end = r; rival < end && is(end, " scored refused "); rival++)
        r = is(rival, " scored ") && is_called(rival, name) && (!is(r, " scored ") || rival->number > r->number) ? rival
                                                                                                                 : r;
    if (is(r, " scored ")) {
        tell_score(a, 1, r);
        for (record next = r; next < end_of(a) && next->tick == r->tick; next++)
            if (is(next, " chose ") && same(next->agent, a->agent)) {
                tell(a, 1, next);
                break;
            }
        return true;
    }
    tell_with_causes(a, 1, r, &told);
    for (record detail = visit_of(a, r); detail < r; detail++)
        if (is(detail, " token_denied no_spot action_failed no_plan "))
            tell(a, 1, detail);
    return true;
}

static void explain_absence(const wd_answer *a, const char *name)
{
    record running[MOST_RUNNING], told = NULL;
    const size_t count = list_running(a, running);
    for (size_t i = 0; i < count; i++)
        if (is_called(running[i], name)) {
            say(a, 0, NULL, "%s is in %s.", a->agent, running[i]->node);
            tell_with_causes(a, 1, running[i], &told);
            return;
        }
    if (!explain_refusal(a, name)) {
        say(a, 0, NULL,
            "%s has not come to anything called '%s': a branch before it has always been open, or the name is wrong.",
            a->agent, name);
        explain_action(a);
    } else if (count > 0) {
        say(a, 0, running[count - 1], "It is in %s instead.", running[count - 1]->node);
    }
}

static void explain_sight(const wd_answer *a, const char *other)
{
    const record change = last(a, end_of(a), a->agent, " sighted lost_sight ", NULL, other);
    const record miss = last(a, end_of(a), a->agent, " missed ", NULL, other);
    const record known = last(a, end_of(a), a->agent, " detected forgot ", NULL, other);
    const bool sees = change && is(change, " sighted ");
    say(a, 0, NULL, "%s %s %s.", a->agent, sees ? "sees" : "does not see", other);
    if (change)
        tell(a, 1, change);
    if (!sees && miss && (!change || miss > change))
        tell(a, 1, miss);
    else if (!sees && last(a, end_of(a), a->agent, " missed ", NULL, NULL))
        say(a, 1, NULL, "%s has been too far away for any sense to try", other);
    else if (!sees)
        say(a, 1, NULL, "a trace written with --trace-all has the reason for each look");
    if (known)
        tell(a, 1, known);
    else if (sees)
        say(a, 1, NULL, "its meter has not filled");
}

static void explain_knowledge(const wd_answer *a, const char *other)
{
    const record known = last(a, end_of(a), a->agent, " detected forgot ", NULL, other);
    say(a, 0, NULL, "%s %s of %s.", a->agent, known && is(known, " detected ") ? "knows" : "does not know", other);
    tell_chain(a, 1, known);
}

static void tell_filters(const wd_answer *a, record first, record end)
{
    json_t *dropped = json_object(), *count;
    const char *text;
    for (record r = first; r < end; r++)
        if (is(r, " rated ") && r->reason == WITS_REASON_FILTERED_OUT)
            json_object_set_new(dropped, r->text,
                                json_integer(json_integer_value(json_object_get(dropped, r->text)) + 1));
    json_object_foreach(dropped, text, count)
        say(a, 2, NULL, "for %d of them, it %s", (int)json_integer_value(count), text);
    json_decref(dropped);
}

static void explain_position(const wd_answer *a)
{
    const record result = last(a, end_of(a), a->agent, " took_spot no_spot ", NULL, NULL);
    if (!result) {
        say(a, 0, NULL, "%s has asked no position query.", a->agent);
        return;
    }
    say(a, 0, result, "%s %s.", a->agent, result->text);
    const record query = last(a, result, a->agent, " queried ", result->name, NULL);
    if (!query)
        return;
    tell(a, 1, query);
    record end = query + 1, ceiling = NULL;
    while (end < result && is(end, " candidate considered rated "))
        end++;
    tell_filters(a, query, end);
    for (int place = 0; place < MOST_RIVALS; place++) {
        record best = NULL;
        for (record r = query; r < end; r++)
            if (is(r, " rated ") && r->reason != WITS_REASON_FILTERED_OUT && (!best || r->number > best->number) &&
                (!ceiling || r->number < ceiling->number || (r->number == ceiling->number && r > ceiling)))
                best = r;
        const record candidate = last(a, ceiling = best, a->agent, " candidate ", NULL, NULL);
        if (!best || !candidate)
            return;
        say(a, 2, NULL, "it %s and %s", candidate->text, best->text);
        for (record r = candidate + 1; r < best; r++)
            say(a, 3, NULL, "it %s", r->text);
    }
}

json_t *wd_explain(const wd_records *records, const char *agent, const char *question, const char *about)
{
    if (!wd_is_among(question, " action not refusal sees knows position "))
        return NULL;
    wd_record none = {0};
    const wd_answer a = {records->items ? records : &(wd_records){&none}, agent, json_array()};
    if (same(question, "action"))
        explain_action(&a);
    else if (same(question, "not"))
        explain_absence(&a, about);
    else if (same(question, "refusal"))
        explain_refusal(&a, about);
    else if (same(question, "sees"))
        explain_sight(&a, about);
    else if (same(question, "knows"))
        explain_knowledge(&a, about);
    else
        explain_position(&a);
    return a.lines;
}
