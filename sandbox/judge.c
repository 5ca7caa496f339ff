/* Judging a scenario's expectations, tick by tick. */
#include "sandbox/game.h"

#include <stdio.h>
#include <string.h>

typedef enum form {
    ALWAYS,
    NEVER,
    THAT,
    AT_END,
    HAPPENS,
    NEVER_HAPPENS,
    ORDER
} form;

static const char *const FORMS[] = {"always", "never", "that", "at_end", "happens", "never_happens", "order"};

static form form_of(const wits_pack *pack, uint32_t expectation)
{
    form found = ALWAYS;
    while (found < ORDER && wits_data_find(pack, expectation, FORMS[found]) == WITS_NO_INDEX)
        found++;
    return found;
}

static wits_data element(const wits_pack *pack, uint32_t list, uint32_t index)
{
    return wits_data_get(pack, wits_data_at(pack, list, index));
}

static void append(char *text, size_t capacity, const char *before, wits_data data)
{
    size_t length = strlen(text);
    if (data.present)
        snprintf(text + length, capacity - length, "%s%s", before, data.text);
}

bool sandbox_get_expectation(const wits_pack *pack, uint32_t index, sandbox_expectation *expectation)
{
    uint32_t item = wits_data_at(pack, sandbox_item(pack, WITS_DATA_ROOT, "expect"), index);
    if (item == WITS_NO_INDEX)
        return false;
    uint32_t rate = wits_data_find(pack, item, "rate");
    *expectation =
        (sandbox_expectation){.where = wits_data_get(pack, item),
                              .is_rate = rate != WITS_NO_INDEX,
                              .least = rate != WITS_NO_INDEX ? element(pack, rate, 0).value.as.number : 1,
                              .most = element(pack, rate, 1).present ? element(pack, rate, 1).value.as.number : 1};
    char *text = expectation->text;
    form kind = form_of(pack, item);
    uint32_t subject = wits_data_find(pack, item, FORMS[kind]);
    snprintf(text, sizeof expectation->text, "%s: %s", FORMS[kind], wits_data_get(pack, subject).text);
    for (uint32_t i = 0; kind == ORDER && i < wits_data_get(pack, subject).count; i++)
        append(text, sizeof expectation->text, i > 0 ? ", " : "", element(pack, subject, i));
    append(text, sizeof expectation->text, ", after ", sandbox_data(pack, item, "after"));
    append(text, sizeof expectation->text, ", within ", sandbox_data(pack, item, "within"));
    return true;
}

/* One expectation at one tick of its window. */
typedef struct trial {
    const sandbox *game;
    const wits_pack *pack;
    sandbox_verdict *verdict;
    uint32_t item, subject;
    form form;
    uint64_t tick;
    uint32_t happening_count; /* of those that count */
    bool is_last;
} trial;

static void judge_condition(const trial *t)
{
    bool holds = sandbox_number(t->game, t->subject, WITS_NO_INDEX, 0) != 0;
    bool good = holds != (t->form == NEVER);
    bool settles = t->is_last || (t->form == THAT ? good : t->form != AT_END && !good);
    if (!settles)
        return;
    t->verdict->outcome = good ? SANDBOX_MET : SANDBOX_BROKEN;
    if (!good)
        wits_describe_expression(t->game->world, wits_data_get(t->pack, t->subject).expression, 0, t->verdict->detail,
                                 sizeof t->verdict->detail);
}

static bool matches(const trial *t, uint32_t phrase, const sandbox_happening *happening)
{
    return (float)happening->kind == wits_data_get(t->pack, phrase).value.as.number &&
           t->game->actors[happening->actor].cast == element(t->pack, phrase, 0).value.as.name &&
           happening->name == element(t->pack, phrase, 2).value.as.name;
}

static void judge_count(const trial *t)
{
    uint32_t times = wits_data_find(t->pack, t->item, "times");
    wits_data most = element(t->pack, times, wits_data_get(t->pack, times).count - 1);
    float least = most.present ? element(t->pack, times, 0).value.as.number : t->form == HAPPENS ? 1 : 0;
    bool bounded = most.present || t->form == NEVER_HAPPENS;
    sandbox_verdict *verdict = t->verdict;
    for (uint32_t i = 0; i < t->happening_count; i++) {
        const sandbox_happening *happening = &t->game->happenings[i];
        if (!matches(t, t->subject, happening) || !((float)++verdict->progress > most.value.as.number && bounded))
            continue;
        char phrase[180];
        const char *reason = wits_reason_text(happening->reason);
        snprintf(verdict->detail, sizeof verdict->detail, "%s%s%s%s",
                 sandbox_describe(t->game, happening, phrase, sizeof phrase),
                 verdict->progress > 1 ? " once too often" : "", *reason ? ": " : "", reason);
        verdict->outcome = SANDBOX_BROKEN;
        return;
    }
    if ((float)verdict->progress >= least && (t->is_last || !bounded)) {
        verdict->outcome = SANDBOX_MET;
    } else if (t->is_last) {
        snprintf(verdict->detail, sizeof verdict->detail, "it happened %u time%s", verdict->progress,
                 verdict->progress == 1 ? "" : "s");
        verdict->outcome = SANDBOX_BROKEN;
    }
}

static void judge_order(const trial *t)
{
    sandbox_verdict *verdict = t->verdict;
    uint32_t count = wits_data_get(t->pack, t->subject).count;
    for (uint32_t i = 0; i < t->happening_count && verdict->progress < count; i++)
        if (matches(t, wits_data_at(t->pack, t->subject, verdict->progress), &t->game->happenings[i])) {
            verdict->progress++;
            verdict->tick = t->tick;
        }
    if (verdict->progress == count) {
        verdict->outcome = SANDBOX_MET;
    } else if (t->is_last) {
        verdict->outcome = SANDBOX_BROKEN;
        const char *awaited = element(t->pack, t->subject, verdict->progress).text;
        if (verdict->progress == 0)
            snprintf(verdict->detail, sizeof verdict->detail, "'%s' never happened", awaited);
        else
            snprintf(verdict->detail, sizeof verdict->detail, "'%s' did not follow '%s', which was at tick %llu",
                     awaited, element(t->pack, t->subject, verdict->progress - 1).text,
                     (unsigned long long)verdict->tick);
    }
}

void sandbox_judge(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    uint32_t list = sandbox_item(pack, WITS_DATA_ROOT, "expect");
    uint64_t tick = wits_world_get_info(game->world).tick;
    const uint64_t now = sandbox_moment(game);
    const bool over = sandbox_is_over(game), ends = sandbox_moment_ends(game);
    for (uint32_t i = 0; i < game->verdict_count; i++) {
        if (game->verdicts[i].outcome != SANDBOX_OPEN)
            continue;
        uint32_t item = wits_data_at(pack, list, i);
        const bool early = now < sandbox_ticks(game->plan.rate, sandbox_data(pack, item, "after").value.as.number);
        if (early && !over)
            continue;
        wits_data within = sandbox_data(pack, item, "within");
        form kind = form_of(pack, item);
        const trial t = {game,
                         pack,
                         &game->verdicts[i],
                         item,
                         wits_data_find(pack, item, FORMS[kind]),
                         kind,
                         tick,
                         early ? 0 : game->happening_count,
                         over ||
                             (ends && now >= (within.present ? sandbox_ticks(game->plan.rate, within.value.as.number)
                                                             : game->plan.ticks))};
        (kind == ORDER ? judge_order : kind >= HAPPENS ? judge_count : judge_condition)(&t);
        if (t.verdict->outcome != SANDBOX_OPEN)
            t.verdict->tick = tick;
    }
}

const sandbox_verdict *sandbox_verdicts(const sandbox *game, uint32_t *count)
{
    *count = game->verdict_count;
    return game->verdicts;
}
