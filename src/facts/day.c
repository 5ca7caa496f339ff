#include "facts/day.h"

#include <math.h>

float wt_hour(const wt_sim *sim)
{
    const wt_list *list = &sim->lists[WT_LIST_DAY];
    const wt_day_setting set =
        list->count > 0 ? *(const wt_day_setting *)list->items
                        : (wt_day_setting){0, sim->tables.count.days > 0 ? *sim->tables.days : WT_DEFAULT_DAY};
    const double days = set.day.lasts >= 1e-3f ? (double)(sim->clock.now - set.at) / 1e6 / (double)set.day.lasts : 0;
    const float hour = (float)fmod((double)set.day.starts + 24 * days, 24);
    return hour >= 0 && hour < 24 ? hour : 0;
}

static void read_hour(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number = wt_hour(call->sim);
}

static const wt_fact_kind FACTS[] = {
    {"hour", WT_SCOPE_COMMON, WITS_TYPE_NUMBER, read_hour, WT_HELP("The time of day, from 0 up to 24.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {{0}};

const wt_vocabulary wt_day_vocabulary = {FACTS, ACTIONS};
