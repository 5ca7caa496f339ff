/* The stimuli that lie about for looks to find: markers that are seen, and crumbs of scent. */
#include "core/hash.h"
#include "core/maths.h"
#include "sense/sensing.h"
#include "sense/stimuli.h"

static const float CELL_SIZE = 8;

enum {
    MOST_FINDS = 4 /* for one sensor in one look */
};

void wt_traces_gather(wt_sim *sim)
{
    wt_sensing *sensing = sim->sensing;
    const wt_list *list = &sim->lists[WT_LIST_STIMULI];
    sensing->widest_trace = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_stimulus *s = wt_list_at(list, i);
        const wt_stimulus_kind *kind = wt_stimulus_kind_of(sim, s->kind);
        if (kind->lasts == 0 || s->target || !wt_frame_exists(sim, s->place.frame))
            continue;
        wits_stimulus_info info = wt_stimulus_info(sim, s);
        wt_neighbours_add(&sensing->traces, info.position, i);
        if (sensing->ways[kind - sim->tables.stimuli] >> WT_SENSE_SMELL & 1)
            sensing->widest_trace = wt_max(sensing->widest_trace, info.radius);
    }
    wt_neighbours_build(&sensing->traces, CELL_SIZE);
}

typedef struct find {
    float rank; /* lower is better; of equals, the fresher */
    uint32_t index;
} find;

typedef struct finder {
    wt_look *look;
    const wt_lens *lens;
    wits_vec3 feet;
    float acuity;
    uint32_t count;
    find finds[MOST_FINDS + 1];
} finder;

static bool is_found(const finder *f, const wt_stimulus *s, wits_vec3 position)
{
    const wits_call *call = f->look->call;
    wt_senses *senses = wt_senses_of(call);
    wits_stimulus_info info = wt_stimulus_info(call->sim, s);
    float distance = wt_distance(position, f->feet);
    /* A keener nose follows a fainter trail. */
    if (f->lens->sensor->kind == WT_SENSE_SMELL)
        return s->handle > senses->scent && distance <= info.radius * f->acuity && info.strength * f->acuity >= 0.1f;
    if (distance > info.radius || wt_lens_miss(call, f->lens, wt_add(position, (wits_vec3){0, 0.1f, 0})))
        return false;
    senses->in_view |= wt_has_noticed(senses, s->handle);
    return !wt_has_noticed(senses, s->handle);
}

/* Every other look draws lots, so that those behind a wall cannot keep a farther or staler one from its turn. */
static float rank_of(const finder *f, const wt_stimulus *s, wits_vec3 position)
{
    const uint32_t look = wt_senses_of(f->look->call)->look;
    if (look % 2 == 0)
        return (float)(wt_mix(look, s->handle) >> 40);
    return f->lens->sensor->kind == WT_SENSE_SMELL ? 0 : wt_distance(position, f->feet);
}

static void consider(void *context, const wt_neighbour *trace)
{
    finder *f = context;
    const wits_call *call = f->look->call;
    const wt_stimulus *s = wt_list_at(&call->sim->lists[WT_LIST_STIMULI], trace->id);
    const wt_stimulus_kind *kind = wt_stimulus_kind_of(call->sim, s->kind);
    if (kind->sense != f->lens->sensor->sense || wt_ignores(call, s, kind) || !is_found(f, s, trace->position))
        return;
    const find found = {rank_of(f, s, trace->position), trace->id};
    uint32_t at = f->count;
    for (; at > 0 && (found.rank < f->finds[at - 1].rank ||
                      (found.rank == f->finds[at - 1].rank && found.index > f->finds[at - 1].index));
         at--)
        f->finds[at] = f->finds[at - 1];
    f->finds[at] = found;
    f->count += f->count < MOST_FINDS;
}

static void ask_about(const finder *f, uint32_t sensor, const wt_stimulus *s)
{
    wt_probe probe = f->look->blank;
    const bool smells = f->lens->sensor->kind == WT_SENSE_SMELL;
    if (!smells)
        wt_aim_probe(&probe, f->lens, sensor, wt_resolve(f->look->call->sim, s->place).point);
    wt_probe_stimulus(f->look->call, &probe, s, sensor);
    if (smells) {
        probe.subject = WT_OF_SCENT;
        probe.stretch = 0.5f;
        probe.eye = wt_add(f->feet, (wits_vec3){0, probe.stretch, 0});
        probe.flags |= f->lens->sensor->flags & WT_THROUGH_WALLS ? WT_PROBE_THROUGH_WALLS : 0;
    }
    wt_ask(f->look, &probe);
}

void wt_look_for_traces(wt_look *look)
{
    const wt_sim *sim = look->call->sim;
    wt_senses_of(look->call)->in_view = 0;
    for (uint32_t i = 0; sim->sensing->traces.count > 0 && i < look->lens_count; i++) {
        finder f = {look, &look->lenses[i], wt_world_pose(sim, wt_pose_of(look->call)).position};
        if (f.lens->sensor->kind == WT_SENSE_SMELL) {
            f.acuity = wt_sensor_acuity(look->call, f.lens->sensor);
            wt_neighbours_visit(&sim->sensing->traces, f.feet, sim->sensing->widest_trace * f.acuity, consider, &f);
        } else if (f.lens->on) {
            wt_neighbours_visit(&sim->sensing->traces, look->centre, look->reach + 0.1f, consider, &f);
        }
        for (uint32_t k = 0; k < f.count; k++)
            ask_about(&f, i, wt_list_at(&sim->lists[WT_LIST_STIMULI], f.finds[k].index));
    }
}
