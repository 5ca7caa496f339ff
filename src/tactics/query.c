#include "tactics/query.h"

#include "core/maths.h"
#include "mind/scoring.h"
#include "mind/subjects.h"
#include "sense/scenery.h"
#include "tactics/encounters.h"

enum {
    IN_BOUNDS = 0,
    OWN_TRIALS = WT_COMMON_TRIALS
};

typedef struct session {
    wits_call *call; /* a copy of the visit's, so that what facts ask of it goes nowhere */
    wt_inquiry inquiry;
    const wt_trial *trials;
    uint32_t end; /* of the trials, counting the common ones */
    wt_candidate *candidates;
    uint32_t count;
    const wt_fixture *bounds;
    float room;
    float best[WT_MAX_TRIALS]; /* response */
} session;

static float room_of(wits_call *call, const wt_query *query)
{
    const float apart = wt_amount_number(call, query->amounts[WT_QUERY_apart]);
    return apart < WITS_AUTO ? apart : 2 * wt_archetype_of(call)->radius;
}

static void reserve(wits_call *call, const wt_query *query)
{
    wt_list *list = &call->sim->arbiter->reservations;
    const wits_place place = wt_resolve(call->sim, wt_finding_of(call, query)->spot.place);
    const float room = room_of(call, query);
    if (room > 0 && place.frame != WITS_NOWHERE && list->count < list->capacity)
        *(wt_reservation *)wt_list_at(list, list->count++) = (wt_reservation){place.point, room, call->agent->index};
}

static bool is_reserved(const wits_call *call, const wt_query *query)
{
    const wt_node *node = &call->sim->tables.nodes[query->node];
    return wt_lease_holds(call->sim, wt_finding_of(call, query)->reserved) ||
           wt_claim_find(call, node, WITS_CLAIM_SPOT);
}

bool wt_queries_prepare(wt_sim *sim)
{
    wt_list *list = &sim->arbiter->reservations, *candidates = &sim->lists[WT_LIST_CANDIDATES];
    size_t most = 1;
    list->count = sim->arbiter->nearby.count = sim->arbiter->keys.count = 0;
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        most += (size_t)2 * pool->capacity * pool->layout.archetype->queries.count;
    if (!wt_list_reserve(sim, list, most) || !wt_list_reserve(sim, &sim->arbiter->nearby, most) ||
        !wt_list_reserve(sim, &sim->arbiter->keys, WT_MAX_CANDIDATES) ||
        !wt_list_reserve(sim, candidates, WT_MAX_CANDIDATES - candidates->count) ||
        !wt_list_reserve(sim, &sim->lists[WT_LIST_INQUEST], 1))
        return false;
    for (const wt_pool *pool = sim->pools; pool < sim->pools + sim->tables.count.archetypes; pool++)
        for (uint32_t row = 0; pool->layout.archetype->queries.count > 0 && row < pool->count; row++) {
            wits_call call;
            wt_call_open(&call, sim, ((const wt_agent *)wt_pool_record(pool, row))->index, NULL);
            for (uint32_t i = 0; i < pool->layout.archetype->queries.count; i++)
                if (is_reserved(&call, wt_query_at(&call, i)))
                    reserve(&call, wt_query_at(&call, i));
        }
    return true;
}

/* Keeps the reservations of others that are near enough to any candidate to matter. */
static void look_at_neighbours(const session *s)
{
    const float heeded = 15;
    const wt_list *all = &s->call->sim->arbiter->reservations;
    wt_list *nearby = &s->call->sim->arbiter->nearby;
    const wits_vec3 middle = s->count > 0 ? wt_resolve(s->call->sim, s->candidates->spot.place).point : (wits_vec3){0};
    float reach = 0;
    for (uint32_t i = 0; all->count > 16 && i < s->count; i++)
        reach = wt_max(reach, wt_distance(middle, wt_resolve(s->call->sim, s->candidates[i].spot.place).point));
    nearby->count = 0;
    for (const wt_reservation *r = all->items; r < (const wt_reservation *)all->items + all->count; r++)
        if (r->index != s->call->agent->index &&
            (all->count <= 16 || wt_distance(middle, r->position) <= reach + heeded + wt_max(r->room, s->room)))
            *(wt_reservation *)wt_list_at(nearby, nearby->count++) = *r;
}

float wt_spacing_at(const wits_call *call, wits_vec3 position, float room, bool *is_free)
{
    const wt_list *nearby = &call->sim->arbiter->nearby;
    float nearest = 15;
    *is_free = true;
    for (const wt_reservation *r = nearby->items; r < (const wt_reservation *)nearby->items + nearby->count; r++) {
        const float distance = wt_distance(position, r->position);
        nearest = wt_min(nearest, distance);
        *is_free &= distance >= wt_max(room, r->room);
    }
    return nearest;
}

static float combine(const session *s, float score, float response)
{
    return s->inquiry.query->flags & WT_SUMS ? wt_clamp(score + response, -WT_MAX_NUMBER, WT_MAX_NUMBER)
                                             : wt_min(score * wt_clamp(response, 0, WT_MAX_NUMBER), WT_MAX_NUMBER);
}

static const wt_consideration *consideration_of(const session *s, const wt_trial *trial)
{
    return &s->call->sim->tables.considerations[trial->consideration];
}

/* It folds the responses in the order that the score will, so rounding cannot put the score above it. */
static float bound_of(const session *s, const wt_candidate *c)
{
    float bound = c->spot.score;
    for (const wt_trial *t = s->trials + c->next - OWN_TRIALS; t < s->trials + s->end - OWN_TRIALS; t++)
        if (t->filter == WT_NONE)
            bound = combine(
                s, bound,
                t->is_path ? wt_best_response(s->call, consideration_of(s, t),
                                              wt_least_path_to(s->call, wt_resolve(s->call->sim, c->spot.place).point))
                           : s->best[t - s->trials]);
    return bound;
}

static void attend_to(session *s, const wt_spot *spot)
{
    s->inquiry.spot = spot;
    wt_set_subject(s->call, &s->inquiry.query->variable, &(wits_payload){.place = spot->place});
}

static bool passes_common_trial(const session *s, const wt_candidate *c)
{
    const wits_vec3 position = wt_resolve(s->call->sim, c->spot.place).point;
    bool is_free = true;
    if (c->next == IN_BOUNDS)
        return !s->bounds || wt_fixture_holds(s->call->sim, s->bounds, position);
    if (s->room > 0)
        wt_spacing_at(s->call, position, s->room, &is_free);
    return is_free;
}

static void try_next(session *s, wt_candidate *c, bool aloud)
{
    const wt_trial *t = c->next < OWN_TRIALS ? NULL : &s->trials[c->next - OWN_TRIALS];
    s->inquiry.work++;
    if (!t) {
        c->removed = !passes_common_trial(s, c);
    } else if (t->filter != WT_NONE) {
        c->removed = !wt_holds(s->call, t->filter);
    } else {
        const wt_node *node = aloud ? &s->call->sim->tables.nodes[s->inquiry.query->node] : NULL;
        c->spot.score = combine(s, c->spot.score, wt_response(s->call, consideration_of(s, t), node));
    }
    c->next += !c->removed;
}

static bool has_budget(const session *s)
{
    return s->inquiry.work < s->call->sim->arbiter->left;
}

static bool screen(session *s)
{
    for (uint32_t *done = &s->inquiry.inquest->screened; *done < s->count;) {
        wt_candidate *c = &s->candidates[(*done)++];
        attend_to(s, &c->spot);
        while (!c->removed && c->next < s->end &&
               (c->next < OWN_TRIALS || s->trials[c->next - OWN_TRIALS].expense == WT_CHEAP))
            try_next(s, c, false);
        c->bound = c->removed ? 0 : bound_of(s, c);
        if (!has_budget(s))
            return false;
    }
    return true;
}

/* The least key is the highest bound, and of equals the first. */
static uint64_t key_of(const session *s, uint32_t index)
{
    const uint32_t bits = wt_number(s->candidates[index].bound + 0.0f).name;
    return (uint64_t)(bits >> 31 ? bits : ~bits & 0x7fffffffu) << 32 | index;
}

static void sift_down(uint64_t *heap, uint32_t count, uint32_t at)
{
    const uint64_t key = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (key <= heap[child])
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = key;
}

/* False if the budget ran out. `*winner` stays NULL if nobody is left. */
static bool contend(session *s, const wt_candidate **winner)
{
    uint64_t *heap = s->call->sim->arbiter->keys.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->count; i++)
        if (!s->candidates[i].removed)
            heap[count++] = key_of(s, i);
    for (uint32_t i = count / 2; i-- > 0;)
        sift_down(heap, count, i);
    for (bool first = true; count > 0; first = false) {
        wt_candidate *c = &s->candidates[(uint32_t)heap[0]];
        if (c->next == s->end) {
            *winner = c;
            break;
        }
        if (!first && !has_budget(s))
            return false;
        attend_to(s, &c->spot);
        try_next(s, c, false);
        c->bound = c->removed ? 0 : bound_of(s, c);
        heap[0] = c->removed ? heap[--count] : key_of(s, (uint32_t)heap[0]);
        sift_down(heap, count, 0);
    }
    return true;
}

static wits_name name_of_trial(const session *s, uint32_t trial)
{
    return trial < OWN_TRIALS ? wits_name_of(trial == IN_BOUNDS ? "in_bounds" : "unclaimed")
                              : s->trials[trial - OWN_TRIALS].name;
}

static wits_event *note_trial(const session *s, wits_call *call, wits_event_type type, uint32_t trial)
{
    wits_event *note = wt_note(call, type, trial == WT_NONE ? WITS_REASON_NONE : WITS_REASON_FILTERED_OUT);
    if (!note)
        return NULL;
    note->node = s->inquiry.query->node;
    note->name = trial == WT_NONE ? s->inquiry.query->name : name_of_trial(s, trial);
    note->expression = trial == WT_NONE || trial < OWN_TRIALS ? WT_NONE : s->trials[trial - OWN_TRIALS].filter;
    return note;
}

/* Whether the answer is other than the last, so that a query that is asked again and again is not traced each time. */
static bool is_news(const session *s, const wits_call *call, const wt_candidate *winner)
{
    const wt_finding *f = wt_finding_of(call, s->inquiry.query);
    return winner ? f->told || memcmp(&f->spot.place, &winner->spot.place, sizeof f->spot.place) != 0 : !f->told;
}

/* At WITS_TRACE_ALL, takes every candidate through every trial that it passes. Otherwise it tells how far the search
 * took each. */
static void explain(session *s, wits_call *call)
{
    wits_event *record = note_trial(s, call, WITS_TRACE_QUERIED, WT_NONE);
    if (record)
        record->value = wits_number_value((float)s->count);
    for (uint32_t i = 0; i < s->count && i < WT_TRACED_CANDIDATES; i++) {
        wt_candidate c = s->candidates[i];
        wt_note_about(call, WITS_TRACE_CANDIDATE, WITS_REASON_NONE, s->inquiry.query->name, c.spot.who, c.spot.place);
        if (wt_tracing(call) == WITS_TRACE_ALL) {
            c = (wt_candidate){c.spot};
            c.spot.score = s->inquiry.query->flags & WT_SUMS ? 0 : 1;
            attend_to(s, &c.spot);
            s->call->records = call->records;
            while (!c.removed && c.next < s->end)
                try_next(s, &c, true);
            call->records = s->call->records;
        }
        record = note_trial(s, call, WITS_TRACE_RATED, c.removed ? c.next : WT_NONE);
        if (record && !c.removed) {
            record->value = wits_number_value(c.next < s->end ? c.bound : c.spot.score);
            record->reason = c.next < s->end ? WITS_REASON_OUTSCORED : WITS_REASON_NONE;
        }
    }
}

/* A failure is reported when its cause changes, and not at every ask in the background. */
static void answer(const session *s, wits_call *call, const wt_candidate *winner)
{
    const wt_query *query = s->inquiry.query;
    wt_finding *f = wt_finding_of(call, query);
    f->state = winner ? WT_FINDING_FOUND : WT_FINDING_FAILED;
    f->answered = wt_lease_of(call, wt_amount_number(s->call, query->amounts[WT_QUERY_every]));
    wt_wake_brain(call);
    if (winner) {
        *f = (wt_finding){winner->spot, f->answered, f->answered, f->asked, f->state};
        wt_mooring_of(call->sim, &f->spot, &f->mooring);
        reserve(s->call, query);
        return;
    }
    uint32_t last = s->count > 0 ? 0 : WT_NONE;
    for (uint32_t i = 0; i < s->count; i++)
        last = s->candidates[i].next > last ? s->candidates[i].next : last;
    const wits_name culprit = last == WT_NONE ? 0 : name_of_trial(s, last);
    wits_event *event = f->told && culprit == f->culprit ? NULL : note_trial(s, call, WITS_EVENT_NO_SPOT, last);
    if (event) {
        event->reason = last == WT_NONE ? WITS_REASON_NO_CANDIDATES : event->reason;
        event->name = query->name;
        event->value = culprit ? (wits_value){.as.name = culprit, .type = WITS_TYPE_NAME} : event->value;
    }
    f->culprit = culprit;
    f->told = true;
}

static void open_inquest(session *s, wt_sim *sim)
{
    wits_call *call = s->call;
    const wt_query *query = s->inquiry.query;
    wt_inquest *inquest = s->inquiry.inquest = sim->lists[WT_LIST_INQUEST].items;
    const uint64_t asked = wt_finding_of(call, query)->asked;
    if (sim->lists[WT_LIST_INQUEST].count == 1 && inquest->entity == wits_call_entity(call) &&
        inquest->node == query->node && inquest->asked == asked)
        return;
    const wits_vec3 origin = wt_world_pose(sim, wt_pose_of(call)).position;
    const float given = wt_amount_number(call, query->amounts[WT_QUERY_longest_path]);
    sim->lists[WT_LIST_INQUEST].count = 1;
    sim->lists[WT_LIST_CANDIDATES].count = 0;
    *inquest = (wt_inquest){wits_call_entity(call), asked, wt_threat_of(call, query), origin, given, query->node};
    wt_generate(call, &s->inquiry);
    float farthest = 0;
    for (uint32_t i = 0; i < sim->lists[WT_LIST_CANDIDATES].count; i++) {
        wt_candidate *c = wt_list_at(&sim->lists[WT_LIST_CANDIDATES], i);
        c->spot.score = query->flags & WT_SUMS ? 0 : 1;
        farthest = wt_max(farthest, wt_distance(origin, wt_resolve(sim, c->spot.place).point));
    }
    inquest->longest_path = given < WITS_AUTO ? given : 3 * farthest + 10;
}

/* False if the budget ran out. */
static bool serve(wits_call *call, const wt_query *query)
{
    wt_arbiter *arbiter = call->sim->arbiter;
    wt_list *candidates = &arbiter->sim->lists[WT_LIST_CANDIDATES];
    wits_call copy = *call;
    session s = {&copy,
                 {query, .footing = wt_footing_at(call, wt_pose_of(call))},
                 call->sim->tables.trials + query->trials.first,
                 OWN_TRIALS + query->trials.count};
    const wits_value before = wt_subject_of(call, &query->variable);
    copy.inquiry = &s.inquiry;
    open_inquest(&s, arbiter->sim);
    call->dropped = copy.dropped;
    s.candidates = candidates->items;
    s.count = candidates->count;
    s.bounds = query->flags & WT_ROAMS ? NULL : wt_encounter_of(call);
    s.room = room_of(&copy, query);
    look_at_neighbours(&s);
    for (uint32_t i = 0; i < query->trials.count; i++)
        if (s.trials[i].filter == WT_NONE)
            s.best[i] = wt_best_response(&copy, consideration_of(&s, &s.trials[i]), -WT_MAX_NUMBER);
    for (uint32_t i = 0; i < s.count; i++)
        s.candidates[i].next = s.candidates[i].next < s.end ? s.candidates[i].next : s.end - s.candidates[i].removed;
    const wt_candidate *winner = NULL;
    const bool done = screen(&s) && contend(&s, &winner);
    arbiter->left -= s.inquiry.work < arbiter->left ? s.inquiry.work : arbiter->left;
    if (done && wt_tracing(call) != WITS_TRACE_OFF && (wt_tracing(call) == WITS_TRACE_ALL || is_news(&s, call, winner)))
        explain(&s, call);
    wt_set_subject(call, &query->variable, &before.as);
    if (done) {
        answer(&s, call, winner);
        candidates->count = arbiter->sim->lists[WT_LIST_INQUEST].count = 0;
    }
    return done;
}

const wt_query *wt_oldest_query(const wits_call *call)
{
    const wt_query *oldest = NULL;
    for (uint32_t i = 0; i < wt_archetype_of(call)->queries.count; i++) {
        const wt_finding *f = wt_finding_of(call, wt_query_at(call, i));
        if (f->state == WT_FINDING_ASKED && (!oldest || f->asked < wt_finding_of(call, oldest)->asked))
            oldest = wt_query_at(call, i);
    }
    return oldest;
}

void wt_queries_serve(wits_call *call)
{
    const wt_query *query = wt_oldest_query(call);
    while (query && call->sim->arbiter->left > 0 && serve(call, query))
        query = wt_oldest_query(call);
    if (query)
        wt_wake_by(call, WT_NOW);
}
