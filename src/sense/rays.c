#include "sense/rays.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/origin.h"
#include "core/sort.h"
#include "sense/belief.h"
#include "sense/casting.h"
#include "sense/lens.h"
#include "sense/occlusion.h"
#include "sense/sensing.h"

#include <string.h>

enum {
    STARTING,
    RESUMING, /* jobs take in the game's answers */
    CHOOSING,
    CASTING,
    ADVANCING,
    OVER
};

enum {
    LEAST_PER_JOB = 64
};

/* A probe whose ray has its answer. */
typedef struct task {
    uint32_t probe, line; /* the second is optional */
} task;

void wt_rays_init(wt_rays *r, const wits_world_def *def)
{
    *r = (wt_rays){def->ray_budget,      def->ray_sharing, def->ray_lifetime,
                   def->defer_rays != 0, def->cast_rays,   def->rays_user};
    r->table.size = r->heads.size = r->links.size = sizeof(uint32_t);
    r->active.size = sizeof(uint64_t);
    r->tasks.size = sizeof(task);
    r->batch.size = sizeof(wits_ray);
    r->lines.size = sizeof(wits_sight_line);
}

void wt_rays_release(wt_sim *sim)
{
    const wt_rays *r = &sim->sensing->rays;
    const wt_list *const lists[] = {&r->table, &r->active, &r->tasks, &r->batch, &r->lines, &r->heads, &r->links};
    for (size_t i = 0; i < WT_COUNT(lists); i++)
        wt_release(&sim->allocator, lists[i]->items);
}

bool wt_rays_reserve(wt_sim *sim, uint32_t probes)
{
    wt_rays *r = &sim->sensing->rays;
    wt_list *const lists[] = {
        &sim->lists[WT_LIST_PROBES], &sim->lists[WT_LIST_RAYS], &r->active, &r->tasks, &r->links, &r->table, &r->batch};
    bool ok = wt_list_reserve(sim, &r->heads, sim->slot_capacity);
    for (size_t i = 0; ok && i < WT_COUNT(lists) - !r->cast; i++)
        ok = wt_reserve(&sim->allocator, (void *)&lists[i]->items, &lists[i]->capacity,
                        (size_t)probes * (lists[i] == &r->table ? 4 : 1), lists[i]->size);
    return ok;
}

void wt_rays_begin(wt_rays *r)
{
    r->stage = STARTING;
    r->lines.count = 0;
    r->linked = false;
}

static wt_probe *probe_at(const wt_sim *sim, uint32_t index)
{
    return (wt_probe *)sim->lists[WT_LIST_PROBES].items + index;
}

static wt_asked *asked_at(const wt_sim *sim, uint32_t index)
{
    return (wt_asked *)sim->lists[WT_LIST_RAYS].items + index;
}

/* What two rays must agree in to share an answer. */
typedef struct likeness {
    float ends[6];
    uint32_t purpose, sees_through;
} likeness;

static likeness likeness_of(const wt_rays *r, const wits_ray *ray)
{
    likeness l = {{ray->from.x, ray->from.y, ray->from.z, ray->to.x, ray->to.y, ray->to.z}};
    for (int i = 0; r->sharing > 0 && i < 6; i++)
        l.ends[i] = floorf(l.ends[i] / r->sharing);
    /* The level treats all rays alike, but a game's physics need not. */
    if (r->deferred || r->cast) {
        l.purpose = ray->purpose;
        l.sees_through = ray->sees_through;
    }
    return l;
}

static uint32_t hash_of(const wt_rays *r, const wits_ray *ray)
{
    uint64_t words[sizeof(likeness) / 8];
    memcpy(words, (likeness[]){likeness_of(r, ray)}, sizeof words);
    return (uint32_t)wt_mix(wt_mix(words[0], words[1]), words[2]);
}

static bool are_alike(const wt_rays *r, const wits_ray *a, const wits_ray *b)
{
    const likeness both[] = {likeness_of(r, a), likeness_of(r, b)};
    return memcmp((const char *)&both[0], (const char *)&both[1], sizeof *both) == 0;
}

/* The entry that holds a ray like this one, or else the empty one where it belongs. */
static uint32_t *entry_for(const wt_sim *sim, const wits_ray *ray, uint32_t hash)
{
    const wt_rays *r = &sim->sensing->rays;
    uint32_t *table = r->table.items;
    for (uint32_t at = hash;; at++) {
        uint32_t *entry = &table[at & r->table_mask];
        if (*entry == 0 ||
            ((*entry ^ hash) <= r->table_mask && are_alike(r, ray, &asked_at(sim, (*entry & r->table_mask) - 1)->ray)))
            return entry;
    }
}

static uint32_t entry_of(const wt_rays *r, uint32_t hash, uint32_t ray)
{
    return (hash & ~r->table_mask) | (ray + 1);
}

static bool make_room_for_rays(wt_sim *sim, uint32_t more)
{
    wt_rays *r = &sim->sensing->rays;
    wt_list *rays = &sim->lists[WT_LIST_RAYS];
    size_t size = 64;
    while (size < 2 * ((size_t)rays->count + more))
        size *= 2;
    if (!wt_list_reserve(sim, rays, more) || !wt_list_reserve(sim, &r->table, size) ||
        (r->cast && !wt_list_reserve(sim, &r->batch, more)))
        return false;
    if (size <= (size_t)r->table_mask + 1)
        return true;
    /* Room for later rounds too, where the memory is already there, saves entering every ray again. */
    if (2 * size <= r->table.capacity)
        size *= 2;
    r->table_mask = (uint32_t)size - 1;
    memset(r->table.items, 0, size * sizeof(uint32_t));
    for (uint32_t i = 0; i < rays->count; i++) {
        const uint32_t hash = hash_of(r, &asked_at(sim, i)->ray);
        *entry_for(sim, &asked_at(sim, i)->ray, hash) = entry_of(r, hash, i);
    }
    return true;
}

static bool is_wanted(wt_sim *sim, void *record)
{
    const wt_probe *probe = record;
    wits_call call;
    if (probe->flags & WT_PROBE_OF_LOOK && probe->asked_at == sim->clock.now && sim->clock.step > 0)
        return true;
    return probe->stage != WT_STAGE_SPENT && wt_call_peek(&call, sim, probe->observer) &&
           wt_has_part(&call, WT_PART_SENSES) && !call.agent->asleep &&
           (!(probe->flags & WT_PROBE_OF_LOOK) || probe->look == wt_senses_of(&call)->look);
}

static bool is_shareable(wt_sim *sim, void *record)
{
    const wt_asked *asked = record;
    return asked->ray.answered && wt_seconds(sim->clock.now - asked->time) < sim->sensing->rays.lifetime;
}

static bool add_task(wt_sim *sim, uint32_t probe)
{
    wt_rays *r = &sim->sensing->rays;
    task t = {probe, WT_NONE};
    if (wt_tracing_at(sim, wt_entity_index(probe_at(sim, probe)->observer)) != WITS_TRACE_OFF) {
        t.line = r->lines.count;
        if (!wt_list_insert(sim, &r->lines, t.line))
            return false;
    }
    ((task *)r->tasks.items)[r->tasks.count++] = t;
    return true;
}

static bool has_answer(const wt_sim *sim, const wt_probe *probe)
{
    return wt_probe_is_open(probe) && probe->ray < sim->lists[WT_LIST_RAYS].count &&
           asked_at(sim, probe->ray)->ray.answered;
}

static bool resume(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    wt_list *probes = &sim->lists[WT_LIST_PROBES];
    wt_list_filter(sim, probes, is_wanted);
    r->tasks.count = r->active.count = 0;
    if (probes->count > 0 && !(wt_sensing_prepare(sim) && wt_list_reserve(sim, &r->tasks, probes->count) &&
                               wt_list_reserve(sim, &r->active, probes->count)))
        return false;
    for (uint32_t i = 0; i < probes->count; i++)
        if (has_answer(sim, probe_at(sim, i)) && !add_task(sim, i))
            return false;
    return true;
}

static void open_rounds(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    wt_list_filter(sim, &sim->lists[WT_LIST_RAYS], is_shareable);
    r->table_mask = 0;
    r->sorted = false;
    for (uint32_t i = 0; i < sim->lists[WT_LIST_PROBES].count; i++) {
        probe_at(sim, i)->ray = WT_NONE;
        ((uint64_t *)r->active.items)[r->active.count++] = i;
    }
}

static void sort_by_deadline(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    uint64_t *keys = r->active.items;
    uint64_t first = WT_NEVER;
    for (uint32_t i = 0; i < r->active.count; i++)
        first = probe_at(sim, (uint32_t)keys[i])->deadline < first ? probe_at(sim, (uint32_t)keys[i])->deadline : first;
    for (uint32_t i = 0; i < r->active.count; i++) {
        uint64_t later = probe_at(sim, (uint32_t)keys[i])->deadline - first;
        keys[i] |= (later < UINT32_MAX ? later : UINT32_MAX) << 32;
    }
    wt_sort_keys(keys, r->active.count);
    r->sorted = true;
}

static void drop_settled(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    uint64_t *keys = r->active.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < r->active.count; i++) {
        const wt_probe *probe = probe_at(sim, (uint32_t)keys[i]);
        if (i + 2 * WT_AHEAD < r->active.count)
            wt_prefetch(&probe_at(sim, (uint32_t)keys[i + 2 * WT_AHEAD])->stage, 1);
        if (wt_probe_is_open(probe) && probe->ray == WT_NONE)
            keys[kept++] = keys[i];
    }
    r->active.count = kept;
}

/* Hashes the rays of the next few active probes, and sends for their entries and for the probes after them. */
static void hash_ahead(const wt_sim *sim, uint32_t first, uint32_t hashes[WT_AHEAD])
{
    const wt_rays *r = &sim->sensing->rays;
    const uint64_t *keys = r->active.items;
    for (uint32_t i = first; i < first + WT_AHEAD && i < r->active.count; i++) {
        if (i + 2 * WT_AHEAD < r->active.count)
            wt_prefetch(probe_at(sim, (uint32_t)keys[i + 2 * WT_AHEAD]), sizeof(wt_probe));
        hashes[i - first] = hash_of(r, (wits_ray[]){wt_probe_ray(probe_at(sim, (uint32_t)keys[i]))});
        wt_prefetch((uint32_t *)r->table.items + (hashes[i - first] & r->table_mask), 1);
    }
}

/* Gives probes their rays. When there are too few for all, a round spends only half of what is left, so that an urgent
 * probe's second ray goes before an idle one's first. */
static bool choose(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    wits_sense_counts *counts = &sim->sensing->counts;
    wt_list *rays = &sim->lists[WT_LIST_RAYS];
    drop_settled(sim);
    r->tasks.count = 0;
    r->first_new = rays->count;
    const uint32_t left = counts->rays < r->budget ? r->budget - counts->rays : 0;
    uint32_t allowance = r->active.count <= left ? r->active.count : r->deferred ? left : (left + 1) / 2;
    if (r->active.count > left && !r->sorted)
        sort_by_deadline(sim);
    if (r->active.count > 0 && !make_room_for_rays(sim, allowance))
        return false;
    uint32_t hashes[WT_AHEAD] = {0};
    for (uint32_t i = 0; i < r->active.count && (allowance > 0 || counts->rays >= r->budget); i++) {
        uint32_t index = (uint32_t)((uint64_t *)r->active.items)[i];
        if (i % WT_AHEAD == 0)
            hash_ahead(sim, i, hashes);
        wt_probe *probe = probe_at(sim, index);
        const wits_ray ray = wt_probe_ray(probe);
        uint32_t *entry = entry_for(sim, &ray, hashes[i % WT_AHEAD]);
        if (*entry == 0 && allowance == 0)
            continue;
        counts->shared += *entry != 0;
        if (*entry == 0) {
            *asked_at(sim, rays->count) = (wt_asked){sim->clock.tick, sim->clock.now, ray};
            *entry = entry_of(r, hashes[i % WT_AHEAD], rays->count++);
            counts->rays++;
            allowance--;
        }
        probe->ray = (*entry & r->table_mask) - 1;
        if ((!r->deferred || has_answer(sim, probe)) && !add_task(sim, index))
            return false;
    }
    return true;
}

static void ask_game(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    uint32_t count = sim->lists[WT_LIST_RAYS].count - r->first_new;
    wits_ray *batch = r->batch.items;
    for (uint32_t i = 0; i < count; i++)
        batch[i] = wt_ray_to_game(sim, asked_at(sim, r->first_new + i)->ray);
    if (count > 0)
        r->cast(r->user, batch, count);
    for (uint32_t i = 0; i < count; i++) {
        wits_ray *ray = &asked_at(sim, r->first_new + i)->ray;
        ray->fraction = wt_clamp(batch[i].fraction, 0, 1);
        ray->answered = true;
    }
}

static uint32_t work_in_stage(const wt_sim *sim)
{
    const wt_rays *r = &sim->sensing->rays;
    if (r->stage == CASTING)
        return r->deferred || r->cast ? 0 : sim->lists[WT_LIST_RAYS].count - r->first_new;
    return r->stage == RESUMING || r->stage == ADVANCING ? r->tasks.count : 0;
}

static void prefetch_figure(const wt_sim *sim, const wt_probe *probe)
{
    const uint32_t index = wt_entity_index(probe->report.entity);
    if (index < sim->clock.slot_count)
        wt_prefetch(wt_figure_at(sim, index), sizeof(wt_figure));
}

static void advance(const wt_sim *sim, uint32_t index, uint32_t *mesh_tests)
{
    const wt_rays *r = &sim->sensing->rays;
    const task *tasks = r->tasks.items, t = tasks[index];
    if (index + WT_AHEAD < r->tasks.count)
        wt_prefetch(probe_at(sim, tasks[index + WT_AHEAD].probe), sizeof(wt_probe));
    if (index + WT_AHEAD / 2 < r->tasks.count)
        prefetch_figure(sim, probe_at(sim, tasks[index + WT_AHEAD / 2].probe));
    wt_probe *probe = probe_at(sim, t.probe);
    wits_ray ray = wt_probe_ray(probe);
    ray.fraction = wt_clamp(asked_at(sim, probe->ray)->ray.fraction, 0, 1);
    wits_sight_line line = wt_follow_ray(sim, &ray, mesh_tests);
    wt_probe_answer(sim, probe, &line);
    if (t.line != WT_NONE)
        ((wits_sight_line *)r->lines.items)[t.line] = line;
}

void wt_rays_job(wt_sim *sim, uint32_t index)
{
    wt_rays *r = &sim->sensing->rays;
    uint64_t count = index < r->jobs ? work_in_stage(sim) : 0;
    uint32_t mesh_tests = 0;
    for (uint32_t i = count ? (uint32_t)(count * index / r->jobs) : 0; count && i < count * (index + 1) / r->jobs; i++)
        if (r->stage == CASTING)
            wt_cast_ray(sim, &asked_at(sim, r->first_new + i)->ray);
        else
            advance(sim, i, &mesh_tests);
    if (mesh_tests > 0)
        r->mesh_tests[index] += mesh_tests;
}

wt_probe *wt_next_probe(const wits_call *call, const wt_probe *probe)
{
    const wt_rays *r = &call->sim->sensing->rays;
    if (!r->linked)
        return NULL;
    uint32_t next = probe ? ((uint32_t *)r->links.items)[probe - probe_at(call->sim, 0)]
                          : ((uint32_t *)r->heads.items)[call->agent->index];
    return next == WT_NONE ? NULL : probe_at(call->sim, next);
}

void wt_prefetch_probes(const wt_sim *sim, uint32_t observer)
{
    const wt_rays *r = &sim->sensing->rays;
    const uint32_t *links = r->links.items;
    for (uint32_t i = r->linked ? ((uint32_t *)r->heads.items)[observer] : WT_NONE; i != WT_NONE; i = links[i])
        wt_prefetch(probe_at(sim, i), sizeof(wt_probe));
}

static bool hand_over(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    wits_sense_counts *counts = &sim->sensing->counts;
    const uint32_t count = sim->lists[WT_LIST_PROBES].count;
    if (!r->deferred)
        wt_list_filter(sim, &sim->lists[WT_LIST_RAYS], is_shareable);
    if (count == 0)
        return true;
    if (!wt_list_reserve(sim, &r->heads, sim->slot_capacity) || !wt_list_reserve(sim, &r->links, count))
        return false;
    uint32_t *heads = r->heads.items;
    for (uint32_t i = wt_next_body(sim, 0); i != WT_NONE; i = wt_next_body(sim, i + 1))
        heads[i] = WT_NONE;
    for (uint32_t i = count; i-- > 0;) {
        const wt_probe *probe = probe_at(sim, i);
        uint32_t observer = wt_entity_index(probe->observer);
        ((uint32_t *)r->links.items)[i] = heads[observer];
        if (heads[observer] == WT_NONE)
            wt_wakeups_set(&sim->wakeups[WT_PHASE_PERCEIVE], observer, WT_NOW);
        heads[observer] = i;
        if (probe->subject == WT_OF_BELIEF && probe->stage == WT_STAGE_DONE && !probe->miss)
            wt_hunt_clear(wt_find_hunt(sim, probe->handle), probe->kind);
        if (wt_probe_is_open(probe) && probe->ray == WT_NONE) {
            counts->waiting++;
            counts->longest_wait = wt_max(counts->longest_wait, wt_seconds(sim->clock.now - probe->asked_at));
        }
    }
    for (int i = 0; i < WT_LANES; i++)
        counts->mesh_tests += r->mesh_tests[i];
    memset(r->mesh_tests, 0, sizeof r->mesh_tests);
    r->linked = true;
    return true;
}

/* Does what comes between one stage's jobs and the next's. */
static bool move_on(wt_sim *sim)
{
    wt_rays *r = &sim->sensing->rays;
    switch (r->stage) {
    case STARTING:
        r->stage = RESUMING;
        return resume(sim);
    case RESUMING:
        open_rounds(sim);
        r->stage = CHOOSING;
        return true;
    case CASTING:
        if (r->cast && !r->deferred)
            ask_game(sim);
        r->stage = ADVANCING;
        return true;
    default:
        if (!choose(sim))
            return false;
        r->stage = r->tasks.count > 0 ? CASTING : OVER;
        return r->stage != OVER || hand_over(sim);
    }
}

bool wt_rays_next(wt_sim *sim, uint32_t *jobs)
{
    wt_rays *r = &sim->sensing->rays;
    r->jobs = 0;
    if (sim->lists[WT_LIST_PROBES].count == 0 && sim->lists[WT_LIST_RAYS].count == 0)
        r->stage = OVER;
    while (r->stage != OVER && r->jobs == 0) {
        if (!move_on(sim)) {
            r->stage = OVER;
            return false;
        }
        uint32_t wanted = (work_in_stage(sim) + LEAST_PER_JOB - 1) / LEAST_PER_JOB;
        r->jobs = wanted < WT_LANES ? wanted : WT_LANES;
        if (r->jobs == 1) {
            wt_rays_job(sim, 0);
            r->jobs = 0;
        }
    }
    *jobs = r->jobs;
    return true;
}

static bool is_unspent(wt_sim *sim, void *record)
{
    (void)sim;
    return ((const wt_probe *)record)->stage != WT_STAGE_SPENT;
}

void wt_rays_end(wt_sim *sim)
{
    sim->sensing->rays.linked = false;
    wt_list_filter(sim, &sim->lists[WT_LIST_PROBES], is_unspent);
}

wits_ray *wt_deferred_ray(const wt_sim *sim, uint32_t index)
{
    const wt_list *rays = &sim->lists[WT_LIST_RAYS];
    uint32_t first = wt_list_search(rays, sim->clock.tick);
    return sim->sensing->rays.deferred && index < rays->count - first ? &asked_at(sim, first + index)->ray : NULL;
}
