#include "sense/sensing.h"

#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "sense/belief.h"
#include "sense/hearing.h"
#include "sense/lens.h"
#include "sense/modifiers.h"
#include "sense/stimuli.h"

enum {
    FIRST_PROBES = 128,
    MOST_FIRST_PROBES = 2048
};

uint32_t wt_attitude_between(const wt_tables *tables, wits_name from, wits_name to)
{
    for (const wt_relation *r = tables->relations; r < tables->relations + tables->count.relations; r++)
        if (r->from == from && r->to == to && r->attitude <= WT_HOSTILE)
            return r->attitude;
    return from == to && from != 0 ? WT_FRIENDLY : WT_NEUTRAL;
}

static void pitch_camps(wt_sensing *sensing, const wt_tables *tables)
{
    for (uint32_t i = 0, factions = 0; i < tables->count.archetypes; i++) {
        uint32_t first = 0;
        while (tables->archetypes[first].faction != tables->archetypes[i].faction)
            first++;
        sensing->campings[i].own = first < i ? sensing->campings[first].own : (uint8_t)(factions++ % WT_CAMPS);
    }
}

static void study_archetypes(wt_sensing *sensing, const wt_tables *tables)
{
    size_t count = tables->count.archetypes;
    pitch_camps(sensing, tables);
    for (size_t i = 0; i < count * count; i++) {
        const wt_archetype *observer = &tables->archetypes[i / count];
        const wt_archetype *other = &tables->archetypes[i % count];
        uint32_t attitude = wt_attitude_between(tables, observer->faction, other->faction);
        wt_interest *interest = &sensing->interests[i];
        sensing->attitudes[i] = (uint8_t)attitude;
        for (uint32_t k = 0; k < observer->sensors.count && (other->flags & WT_HAS_BODY); k++) {
            const wt_sensor *sensor = &tables->sensors[observer->sensors.first + k];
            interest->standing |= (uint16_t)(wt_looks_for(tables, sensor, other, 1u << attitude) << k);
            interest->fallen |=
                (uint16_t)((other->fallen != WT_NONE && wt_looks_for(tables, sensor, other, 1u << WT_FALLEN)) << k);
        }
        if (interest->standing | interest->fallen) {
            sensing->watched[i % count] = true;
            sensing->campings[i / count].sought |= (uint8_t)(1u << sensing->campings[i % count].own);
        }
    }
    for (const wt_archetype *a = tables->archetypes; a < tables->archetypes + count; a++)
        sensing->tallest = wt_max(sensing->tallest, wt_max(a->height, a->eye_height) + a->radius);
    for (uint32_t i = 0; i < tables->count.bones; i++)
        sensing->tallest = wt_max(sensing->tallest, 2 * wt_length(tables->bones[i].offset));
    for (size_t i = 0; i < count; i++)
        sensing->spread =
            sensing->watched[i] && tables->archetypes[i].points.count > 1 ? sensing->tallest : sensing->spread;
}

/* True if anyone hears. */
static bool study_sensors(wt_sensing *sensing, const wt_tables *tables)
{
    bool hears = false;
    sensing->sharpest = 1;
    for (const wt_sensor *s = tables->sensors; s < tables->sensors + tables->count.sensors; s++) {
        wt_amount acuity = s->amounts[WT_SENSOR_acuity];
        float most = acuity.expression == WT_NONE ? wt_word_number(acuity.constant) : WT_MOST_ACUITY;
        sensing->sharpest = wt_clamp(most, sensing->sharpest, WT_MOST_ACUITY);
        sensing->solids[s - tables->sensors] = wt_fixed_solid(tables, s);
        hears |= s->kind == WT_SENSE_HEARING;
        for (uint32_t i = 0; i < tables->count.stimuli && s->kind < WT_SENSE_KIND_COUNT; i++)
            sensing->ways[i] |= (uint8_t)((tables->stimuli[i].sense == s->sense) << s->kind);
    }
    return hears;
}

static void size_lists(wt_sim *sim)
{
    static const uint32_t sizes[WT_LIST_COUNT] = {
        [WT_LIST_FIXTURES] = sizeof(wt_fixture),   [WT_LIST_STIMULI] = sizeof(wt_stimulus),
        [WT_LIST_MODIFIERS] = sizeof(wt_modifier), [WT_LIST_PROBES] = sizeof(wt_probe),
        [WT_LIST_RAYS] = sizeof(wt_asked),         [WT_LIST_HUNTS] = sizeof(wt_hunt)};
    for (int i = 0; i < WT_LIST_COUNT; i++)
        sim->lists[i].size = sizes[i];
    sim->sensing->figures.size = sizeof(wt_figure);
    sim->sensing->marks.size = sizeof(wt_mark);
    sim->sensing->points.size = sizeof(wits_vec3);
    sim->sensing->nearby.size = sim->sensing->itinerary.size = sizeof(uint64_t);
    sim->sensing->doorways.size = sizeof(wt_doorway);
}

bool wt_sensing_init(wt_sim *sim, wt_terrain terrain, const wits_world_def *def)
{
    const wt_tables *tables = &sim->tables;
    wt_sensing *sensing = sim->sensing;
    sensing->terrain = terrain;
    sensing->simd = wits_geometry_simd(terrain.geometry);
    sensing->attitudes = wt_allocate(&sim->allocator, tables->count.archetypes, tables->count.archetypes);
    sensing->interests =
        wt_allocate(&sim->allocator, tables->count.archetypes, tables->count.archetypes * sizeof(wt_interest));
    sensing->campings = wt_allocate(&sim->allocator, tables->count.archetypes, sizeof(wt_camping));
    sensing->watched = wt_allocate(&sim->allocator, tables->count.archetypes, sizeof(bool));
    sensing->ways = wt_allocate(&sim->allocator, tables->count.stimuli, 1);
    sensing->tests = wt_allocate(&sim->allocator, tables->count.sensors, sizeof(wt_shape_test));
    sensing->solids = wt_allocate(&sim->allocator, tables->count.sensors, sizeof(wt_solid));
    sensing->echoes = (wits_search **)wt_allocate(&sim->allocator, tables->count.meshes, sizeof(wits_search *));
    sensing->live = wt_allocate(&sim->allocator, tables->count.gaits, sizeof *sensing->live);
    if (!sensing->live || !sensing->attitudes || !sensing->interests || !sensing->campings || !sensing->watched ||
        !sensing->ways || !sensing->solids || !sensing->tests || !sensing->echoes)
        return false;
    size_lists(sim);
    wt_rays_init(&sensing->rays, def);
    const uint64_t mode = wt_float_mode_enter();
    study_archetypes(sensing, tables);
    sensing->hears = study_sensors(sensing, tables);
    wt_float_mode_leave(mode);
    for (uint32_t i = 0; sensing->hears && i < tables->count.meshes; i++) {
        wits_search_def search;
        wits_search_defaults(&search, sizeof search);
        search.mesh = terrain.meshes[i];
        search.allocator = sim->allocator;
        sensing->echoes[i] = wits_search_create(&search, NULL);
        if (!sensing->echoes[i])
            return false;
    }
    return wt_scenery_init(sim);
}

void wt_sensing_release(wt_sim *sim)
{
    wt_sensing *s = sim->sensing;
    for (uint32_t i = 0; s->echoes && i < sim->tables.count.meshes; i++)
        wits_search_destroy(s->echoes[i]);
    for (int i = 0; i < WT_CAMPS; i++)
        wt_throng_release(&s->camps[i], &sim->allocator);
    wt_neighbours_release(&s->listeners, &sim->allocator);
    wt_neighbours_release(&s->traces, &sim->allocator);
    void *const arrays[] = {s->attitudes,     s->watched,      s->ways,         s->tests,          (void *)s->echoes,
                            s->figures.items, s->points.items, s->nearby.items, s->doorways.items, s->itinerary.items,
                            s->live,          s->interests,    s->campings,     s->marks.items,    s->solids};
    for (size_t i = 0; i < WT_COUNT(arrays); i++)
        wt_release(&sim->allocator, arrays[i]);
    wt_scenery_release(sim);
    wt_rays_release(sim);
}

static bool sensor_fits(const wt_tables *tables, const wt_sensor *sensor, const wt_archetype *archetype)
{
    for (int i = 0; i < WT_SENSOR_AMOUNT_COUNT; i++)
        if (!wt_amount_fits(tables, sensor->amounts[i], WITS_TYPE_NUMBER, archetype))
            return false;
    return sensor->kind < WT_SENSE_KIND_COUNT && sensor->shape <= WITS_SHAPE_COFFIN &&
           wt_amount_fits(tables, sensor->bone, WITS_TYPE_NAME, archetype) &&
           wt_expression_fits(tables, sensor->when, archetype) &&
           (sensor->map.count == 0 || (sensor->map_columns > 0 && sensor->map.count % sensor->map_columns == 0));
}

static bool name_fits(const wt_tables *tables, uint32_t one_more, const wt_archetype *archetype)
{
    return one_more == 0 || wt_amount_fits(tables, (wt_amount){0, one_more - 1}, WITS_TYPE_NAME, archetype);
}

bool wt_senses_fit(const wt_tables *tables, const wt_archetype *a)
{
    bool fit = a->sensors.count <= WT_MAX_SENSORS && a->max_memories <= WT_MAX_MEMORIES &&
               a->points.count <= WT_MAX_POINTS && a->bones.count <= WT_MAX_BONES &&
               (a->sensors.count == 0 || (a->max_memories > 0 && (a->flags & WT_HAS_BODY))) &&
               wt_amount_fits(tables, a->stance, WITS_TYPE_NAME, a) &&
               wt_amount_fits(tables, a->fire_from, WITS_TYPE_NAME, a) && wt_expression_fits(tables, a->fallen, a) &&
               wt_expression_fits(tables, a->target_score, a) && name_fits(tables, a->disguise, a) &&
               name_fits(tables, a->regards, a);
    for (uint32_t i = 0; fit && i < a->sensors.count; i++)
        fit = sensor_fits(tables, &tables->sensors[a->sensors.first + i], a);
    for (uint32_t i = 0; fit && i < a->amounts.count; i++)
        fit = wt_amount_fits(tables, tables->amounts[a->amounts.first + i], WITS_TYPE_NUMBER, a);
    for (uint32_t i = 0; fit && i < a->exemptions.count; i++)
        fit = wt_expression_fits(tables, tables->exemptions[a->exemptions.first + i].condition, a);
    return fit;
}

bool wt_sensing_settle(wt_sim *sim)
{
    return wt_fixtures_sound(sim) && wt_stimuli_settle(sim) && wt_hunts_sound(sim);
}

bool wt_sensing_begin(wt_sim *sim)
{
    sim->sensing->gathered = sim->sensing->prepared = false;
    sim->sensing->counts = (wits_sense_counts){0};
    wt_rays_begin(&sim->sensing->rays);
    wt_fixtures_expire(sim);
    wt_modifiers_expire(sim);
    wt_hunts_expire(sim);
    return wt_stimuli_deal(sim);
}

/* Room for rays and stimuli is made before the first sighting or sound. */
static bool set_the_scene(wt_sim *sim)
{
    const uint32_t bodies = wt_body_capacity(sim);
    return wt_rays_reserve(sim, FIRST_PROBES + (bodies < MOST_FIRST_PROBES ? bodies : MOST_FIRST_PROBES)) &&
           wt_stimuli_reserve(sim) && wt_scenery_place(sim);
}

bool wt_sensing_reserve(wt_sim *sim)
{
    return sim->sensing->prepared || (wt_figures_reserve(sim) && set_the_scene(sim));
}

bool wt_sensing_prepare(wt_sim *sim)
{
    if (sim->sensing->prepared)
        return true;
    if (!sim->sensing->gathered) {
        if (!wt_figures_reserve(sim))
            return false;
        wt_figures_gather(sim, 0, sim->clock.slot_count);
        wt_figures_index(sim);
    }
    if (!set_the_scene(sim))
        return false;
    wt_traces_gather(sim);
    sim->sensing->prepared = true;
    return true;
}

void wt_wake_to_perceive(wt_sim *sim, uint32_t index)
{
    wits_call call;
    wt_call_open(&call, sim, index, NULL);
    if (!wt_has_part(&call, WT_PART_SENSES) || call.agent->asleep)
        return;
    call.agent->wake[WT_PHASE_PERCEIVE] = WT_NOW;
    wt_wakeups_set(&sim->wakeups[WT_PHASE_PERCEIVE], index, WT_NOW);
}
