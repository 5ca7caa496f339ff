#include "sense/dangers.h"

#include "core/maths.h"
#include "core/value.h"
#include "sense/sensing.h"
#include "sense/stimuli.h"

static const float PASSING = 3; /* seconds for which one that does not last is feared */

bool wt_knows_dangers(const wt_tables *tables, bool has_senses)
{
    for (uint32_t i = 0; has_senses && i < tables->count.stimuli; i++)
        if (tables->stimuli[i].danger > 0)
            return true;
    return false;
}

void wt_dangers_declare(wt_layout *layout, const wt_tables *tables)
{
    if (!wt_knows_dangers(tables, layout->archetype->sensors.count > 0))
        return;
    wt_layout_part(layout, WT_PART_DANGERS, sizeof(wt_dangers) / 4);
    wt_layout_field(layout, WT_PART_DANGERS, "dangers", 0, 0, 0, sizeof(wt_dangers) / 4);
}

bool wt_dangers_sound(wits_call *call)
{
    for (const wt_danger *d = NULL; (d = wt_next_danger(call, d)) != NULL;)
        if (!wt_in_range(d->place.point) || !(d->radius >= 0 && d->radius <= 1e4f) ||
            !(d->cost >= 1 && d->cost <= 1000))
            return false;
    return true;
}

const wt_danger *wt_next_danger(const wits_call *call, const wt_danger *danger)
{
    if (!wt_has_part(call, WT_PART_DANGERS))
        return NULL;
    const wt_danger *items = wt_dangers_of(call)->items;
    for (danger = danger ? danger + 1 : items; danger < items + WT_MAX_DANGERS; danger++)
        if (call->sim->clock.now < danger->until && wt_frame_exists(call->sim, danger->place.frame))
            return danger;
    return NULL;
}

/* A hazard is an upright cylinder, as tall above and below its place as it is wide. */
const wt_danger *wt_danger_at(const wits_call *call, wits_vec3 point)
{
    const wt_danger *deepest = NULL;
    float most = 0;
    for (const wt_danger *d = NULL; (d = wt_next_danger(call, d)) != NULL;) {
        const wits_vec3 middle = wt_resolve(call->sim, d->place).point;
        const float depth = d->radius + wt_archetype_of(call)->radius - wt_flat_distance(point, middle);
        if (depth > most && fabsf(point.y - middle.y) <= d->radius) {
            deepest = d;
            most = depth;
        }
    }
    return deepest;
}

/* The entry that it already has, or else a free one, or else that of the farthest. */
static wt_danger *entry_for(const wits_call *call, wits_handle stimulus)
{
    const wits_vec3 feet = wt_world_pose(call->sim, wt_pose_of(call)).position;
    wt_danger *items = wt_dangers_of(call)->items, *best = items;
    float most = -1;
    for (wt_danger *d = items; d < items + WT_MAX_DANGERS; d++) {
        const float gap =
            call->sim->clock.now >= d->until ? WT_FAR : wt_distance(feet, wt_resolve(call->sim, d->place).point);
        if (d->stimulus == stimulus)
            return d;
        best = gap > most ? d : best;
        most = wt_max(most, gap);
    }
    return best;
}

void wt_learn_danger(wits_call *call, const wt_stimulus_kind *kind, wits_handle stimulus, wits_place place)
{
    const wt_sim *sim = call->sim;
    if (!(kind->danger > 0) || !wt_has_part(call, WT_PART_DANGERS) || place.frame == WITS_NOWHERE)
        return;
    const wt_list *list = &sim->lists[WT_LIST_STIMULI];
    const uint32_t at = wt_list_search(list, stimulus);
    const wt_stimulus *s = at < list->count ? wt_list_at(list, at) : NULL;
    s = s && s->handle == stimulus ? s : NULL;
    const float age = s ? wt_seconds(sim->clock.now - s->born) : 0;
    const float lasts = kind->danger_for > 0 ? kind->danger_for : kind->lasts > 0 ? kind->lasts - age : PASSING;
    wt_danger *entry = entry_for(call, stimulus);
    const bool is_news = entry->stimulus != stimulus || sim->clock.now >= entry->until;
    *entry = (wt_danger){stimulus,
                         wt_expiry(sim, lasts),
                         place,
                         wt_min(kind->danger * (s ? s->scale : 1), 1e4f),
                         wt_clamp(kind->danger_cost, 1, 1000),
                         kind->name};
    if (!is_news)
        return;
    wt_note_about(call, WITS_TRACE_FEARS, WITS_REASON_NONE, kind->name, 0, place);
    wt_wake_brain(call);
    wt_dangers_of(call)->are_new = wt_has_part(call, WT_PART_MOVER);
    if (wt_has_part(call, WT_PART_MOVER))
        wt_wake_phase(call, WT_PHASE_ROUTE);
}

static const wt_danger *watch_danger_at(wits_call *call, wits_place place)
{
    const wt_danger *danger = call->agent && place.frame == 0 ? wt_danger_at(call, place.point) : NULL;
    if (danger)
        wt_wake_by(call, danger->until);
    return danger;
}

static const wt_danger *danger_here(wits_call *call)
{
    if (!wt_next_danger(call, NULL))
        return NULL;
    wt_wake_by(call, WT_NOW);
    return watch_danger_at(call, (wits_place){wt_world_pose(call->sim, wt_pose_of(call)).position, 0});
}

static void read_dangerous(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = watch_danger_at(call, value->place) != NULL;
}

static void read_danger(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_danger *danger = danger_here(call);
    value->place = danger ? danger->place : WT_NO_PLACE;
}

static void read_danger_radius(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_danger *danger = danger_here(call);
    value->number = danger ? danger->radius : 0;
}

static const wt_fact_kind FACTS[] = {
    {"dangerous", WT_SCOPE_PLACE, WITS_TYPE_BOOL, read_dangerous,
     WT_HELP("Whether the agent's body would be in a hazard that it knows of."), .habitat = WT_ANYWHERE},
    {"danger", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_danger,
     WT_HELP("The middle of the known hazard that it is deepest in, or nowhere.")},
    {"danger_radius", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_danger_radius, WT_HELP("That hazard's radius, or 0.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {{0}};

const wt_vocabulary wt_danger_vocabulary = {FACTS, ACTIONS};
