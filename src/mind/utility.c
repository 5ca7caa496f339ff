/* The `utility` node. Each child is an option; one with a variable stands in the pool with one of its values.
 *
 * A choice is made in silence and as fast as it can be. If it is traced, all is then weighed again aloud. */
#include "core/error.h"
#include "core/hash.h"
#include "core/maths.h"
#include "mind/scoring.h"
#include "mind/subjects.h"
#include "mind/turn.h"

typedef struct utility_state {
    uint32_t child;
    uint32_t began; /* the tick, whose draws hold until the node ends, so that only a change of scores interrupts */
    uint64_t review_at;
} utility_state;

typedef struct last_choice {
    uint32_t option; /* counted from 1 */
    uint32_t turn;
} last_choice;

typedef struct candidate {
    wits_payload subject;
    float score; /* 0 if it is out of the pool */
    float rank;
} candidate;

typedef struct pool {
    wits_call *call;
    const wt_node *node;
    const wt_utility *def;
    const wt_option *options;
    uint32_t last; /* the option chosen last, or WT_NONE */
    bool running;  /* it still is */
    uint32_t began;
    bool urgent_only, first_will_do;
    float cutoff, favour;
    float top_rank, total, draw;
    uint32_t winner;
    wits_name bad_fact;
    candidate entries[WT_MAX_CHOICES];
} pool;

static void open_pool(pool *p, wits_call *call, const wt_node *node, bool running)
{
    p->call = call;
    p->node = node;
    p->def = &call->sim->tables.utilities[node->link];
    p->options = call->sim->tables.options + p->def->options.first;
    p->last = running ? wt_running_child(call, node) : ((const last_choice *)wt_memo(call, node))->option - 1;
    p->began = running ? ((const utility_state *)wt_words_of(call, node))->began : (uint32_t)call->sim->clock.tick;
    p->running = running;
    p->urgent_only = p->first_will_do = false;
    p->cutoff = wt_max(wt_amount_number(call, p->def->cutoff), 0);
    p->favour = 1 + wt_clamp(wt_amount_number(call, p->def->persistence), 0, 1e6f);
    p->bad_fact = 0;
}

static float draw_for(const pool *p, uint64_t purpose)
{
    return wt_draw(p->call->sim->clock.seed, wits_call_entity(p->call), purpose, p->began);
}

/* Whether it could start. What is running has no need to. */
static bool is_open(const pool *p, uint32_t option, bool incumbent)
{
    return (incumbent && p->running) || wt_outlook_of(p->call, wt_child(p->call, p->node, option)) != WITS_FAILURE;
}

/* A score that rests on a value that is not a number counts as none. */
static float score_of(pool *p, uint32_t option, bool incumbent, bool explain)
{
    p->call->bad_fact = 0;
    float score = wt_score(p->call, wt_child(p->call, p->node, option), &p->options[option], explain);
    p->bad_fact = p->call->bad_fact ? p->call->bad_fact : p->bad_fact;
    return p->call->bad_fact ? 0 : incumbent ? score * p->favour : score;
}

static bool is_incumbent(const pool *p, uint32_t option, const wits_value *before)
{
    const wt_subjects *s = &p->options[option].subjects;
    return option == p->last &&
           memcmp(p->call->keys + s->slot, &before->as, wt_type_words(before->type) * sizeof(uint32_t)) == 0;
}

/* Conditions come before scores here, since they rule out most values cheaply. */
static void weigh_subjects(pool *p, uint32_t index, candidate *entry)
{
    const wt_option *option = &p->options[index];
    const wits_value before = wt_subject_of(p->call, &option->subjects);
    float total = 0;
    for (uint32_t cursor = 0;
         !(p->first_will_do && entry->score > 0) && wt_next_subject(p->call, &option->subjects, &cursor);) {
        const bool incumbent = is_incumbent(p, index, &before);
        const float score = is_open(p, index, incumbent) ? score_of(p, index, incumbent, false) : 0;
        if (score <= p->cutoff)
            continue;
        total += score;
        if (option->flags & WT_DRAWS ? draw_for(p, wt_mix(p->node->key + index, cursor)) * total < score
                                     : score > entry->score) {
            entry->subject = wt_subject_of(p->call, &option->subjects).as;
            entry->score = score;
        }
    }
    wt_set_subject(p->call, &option->subjects, &before.as);
}

static void draw_winner(pool *p)
{
    p->total = 0;
    for (uint32_t i = 0; i < p->def->options.count; i++)
        p->total += p->entries[i].rank == p->top_rank ? p->entries[i].score : 0;
    p->draw = draw_for(p, p->node->key);
    float left = p->total * p->draw;
    for (uint32_t i = 0; i < p->def->options.count && left >= 0; i++)
        if (p->entries[i].rank == p->top_rank && p->entries[i].score > 0) {
            p->winner = i;
            left -= p->entries[i].score;
        }
}

/* With `thorough`, every option gets its entry, even if it cannot win. */
static void weigh(pool *p, bool thorough)
{
    wits_call *call = p->call;
    const uint32_t trace_level = call->trace_level;
    const uint64_t wake = call->wake;
    const bool draws = p->def->flags & WT_DRAWS;
    float best = 0;
    call->trace_level = WITS_TRACE_OFF;
    p->winner = WT_NONE;
    p->top_rank = -2 * WT_MAX_NUMBER;
    for (uint32_t i = 0; i < p->def->options.count && !(p->first_will_do && p->winner != WT_NONE); i++) {
        const wt_option *option = &p->options[i];
        candidate *entry = &p->entries[i];
        entry->score = 0;
        entry->rank = option->flags & WT_URGENT ? 2 * WT_MAX_NUMBER : wt_amount_number(call, option->rank);
        if ((entry->rank < p->top_rank && !thorough) || (p->urgent_only && !(option->flags & WT_URGENT)))
            continue;
        if (option->subjects.key) {
            weigh_subjects(p, i, entry);
        } else {
            const float score = score_of(p, i, i == p->last, false);
            if (score > p->cutoff && (draws || thorough || score > best || entry->rank > p->top_rank) &&
                is_open(p, i, i == p->last))
                entry->score = score;
        }
        if (entry->score > 0 && (entry->rank > p->top_rank || (entry->rank == p->top_rank && entry->score > best))) {
            p->winner = i;
            p->top_rank = entry->rank;
            best = entry->score;
        }
    }
    if ((draws || thorough) && p->winner != WT_NONE && !p->first_will_do) {
        const uint32_t highest = p->winner;
        draw_winner(p);
        p->winner = draws ? p->winner : highest;
    }
    call->trace_level = trace_level;
    call->wake = wake;
}

static void explain_candidate(pool *p, uint32_t index, const wits_value *before)
{
    wits_call *call = p->call;
    const wt_node *child = wt_child(call, p->node, index);
    const candidate *entry = &p->entries[index];
    const wits_value subject = wt_subject_of(call, &p->options[index].subjects);
    const bool incumbent = is_incumbent(p, index, before);
    wits_event *record = wt_note_node(call, child, WITS_TRACE_OPTION, WITS_REASON_NONE, WT_NONE);
    if (record) {
        record->name = p->options[index].name;
        record->value = subject;
    }
    if (!is_open(p, index, incumbent))
        return;
    const float score = score_of(p, index, incumbent, true);
    const bool stands =
        entry->score > 0 && memcmp(&subject.as, &entry->subject, wt_type_words(subject.type) * sizeof(uint32_t)) == 0;
    const wits_reason reason = call->bad_fact              ? WITS_REASON_NOT_A_NUMBER
                               : score <= p->cutoff        ? WITS_REASON_CUT_OFF
                               : entry->rank < p->top_rank ? WITS_REASON_OUTRANKED
                               : !stands                   ? WITS_REASON_BETTERED
                                                           : WITS_REASON_NONE;
    record = wt_note_node(call, child, WITS_TRACE_SCORED, reason, WT_NONE);
    if (record) {
        record->name = p->options[index].name;
        record->value =
            wits_vector_value((wits_vec3){score, reason ? 0 : score / p->total, wt_min(entry->rank, WT_MAX_NUMBER)});
    }
}

static void explain(const pool *made)
{
    pool p = *made;
    wits_call *call = p.call;
    const uint64_t wake = call->wake;
    const bool rechecking = call->rechecking;
    p.first_will_do = false;
    weigh(&p, true);
    call->rechecking = false;
    for (uint32_t i = 0; i < p.def->options.count; i++) {
        const wt_subjects *subjects = &p.options[i].subjects;
        const wits_value before = wt_subject_of(call, subjects);
        for (uint32_t cursor = 0, n = 0;
             n < WT_TRACED_SUBJECTS && (!p.urgent_only || (p.options[i].flags & WT_URGENT)) &&
             wt_next_subject(call, subjects, &cursor);
             n++)
            explain_candidate(&p, i, &before);
        wt_set_subject(call, subjects, &before.as);
    }
    wits_event *record = p.winner == WT_NONE ? NULL
                                             : wt_note_node(call, wt_child(call, p.node, p.winner), WITS_TRACE_CHOSE,
                                                            WITS_REASON_NONE, WT_NONE);
    if (record) {
        const float score = p.entries[p.winner].score;
        record->name = p.options[p.winner].name;
        record->value = wits_vector_value((wits_vec3){score, score / p.total, p.def->flags & WT_DRAWS ? p.draw : -1});
    }
    call->rechecking = rechecking;
    call->wake = wake;
}

typedef enum occasion {
    PROBING,
    STARTING,
    REVIEWING,
    EMERGENCY
} occasion;

/* The option to run, or WT_NONE; `*changes` is whether that or its subject is not what is running. Out of line, so that
 * the pool is off the stack before a child starts. */
static WT_NO_INLINE uint32_t choose(wits_call *call, const wt_node *node, occasion when, wits_payload *subject,
                                    bool *changes)
{
    pool p;
    open_pool(&p, call, node, when >= REVIEWING);
    p.first_will_do = when == PROBING;
    p.urgent_only = when == EMERGENCY;
    weigh(&p, false);
    *changes = when == STARTING || (when == REVIEWING && p.winner == WT_NONE);
    if (p.winner != WT_NONE && when != PROBING) {
        const wits_value running = wt_subject_of(call, &p.options[p.winner].subjects);
        *subject = running.type ? p.entries[p.winner].subject : running.as;
        *changes |=
            p.winner != p.last || memcmp(subject, &running.as, wt_type_words(running.type) * sizeof(uint32_t)) != 0;
    }
    const bool refuses = when == PROBING && p.winner == WT_NONE;
    if (p.bad_fact && (when != PROBING || refuses))
        wt_note_about(call, WITS_EVENT_BAD_VALUE, WITS_REASON_NOT_A_NUMBER, p.bad_fact, 0, WT_NO_PLACE);
    if (wt_tracing(call) != WITS_TRACE_OFF && (*changes || (refuses && wt_tracing(call) > (uint32_t)call->rechecking) ||
                                               (when == REVIEWING && wt_tracing(call) == WITS_TRACE_ALL)))
        explain(&p);
    return p.winner;
}

/* It must look again at the next decision, since what it read is not watched. */
static wits_status refuse(wits_call *call, const wt_node *node)
{
    wt_wake_by(call, WT_NOW);
    return wt_refuse(call, node, WITS_REASON_EMPTY_POOL);
}

static wits_status probe(wits_call *call, const wt_node *node)
{
    wits_payload subject;
    bool changes;
    return choose(call, node, PROBING, &subject, &changes) == WT_NONE ? refuse(call, node) : WITS_RUNNING;
}

static void schedule_review(wits_call *call, const wt_node *node)
{
    float period = wt_amount_number(call, call->sim->tables.utilities[node->link].reconsider);
    ((utility_state *)wt_words_of(call, node))->review_at =
        period >= WITS_FOREVER ? WT_NEVER : wt_deadline(call->sim, period);
}

static wits_status begin_option(wits_call *call, const wt_node *node, uint32_t index, const wits_payload *subject)
{
    if (index == WT_NONE)
        return refuse(call, node);
    const wt_tables *tables = &call->sim->tables;
    wt_set_subject(call, &tables->options[tables->utilities[node->link].options.first + index].subjects, subject);
    ((utility_state *)wt_words_of(call, node))->child = index;
    schedule_review(call, node);
    const wits_status status = wt_begin(call, wt_child(call, node, index));
    /* Ending a turn in which it has acted is no change of mind. */
    const wt_turn *turn = wt_has_part(call, WT_PART_TURN) ? wt_turn_of(call) : NULL;
    last_choice *last = (last_choice *)wt_memo(call, node);
    if (!turn || turn->ended != turn->number || last->turn != turn->number)
        *last = (last_choice){index + 1, turn ? turn->number : 0};
    return status;
}

static wits_status start(wits_call *call, const wt_node *node)
{
    wits_payload subject;
    bool changes;
    const uint32_t chosen = choose(call, node, STARTING, &subject, &changes);
    if (chosen != WT_NONE)
        ((utility_state *)wt_words_of(call, node))->began = (uint32_t)call->sim->clock.tick;
    return begin_option(call, node, chosen, &subject);
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    const wt_utility *def = &call->sim->tables.utilities[node->link];
    const utility_state *state = wt_words_of(call, node);
    const uint32_t running = wt_running_child(call, node);
    const bool due = call->sim->clock.now >= state->review_at;
    const bool on_guard =
        (def->flags & WT_URGENT) && !(call->sim->tables.options[def->options.first + running].flags & WT_URGENT);
    wits_payload subject;
    bool changes = false;
    uint32_t chosen = due || on_guard ? choose(call, node, due ? REVIEWING : EMERGENCY, &subject, &changes) : running;
    if (changes) {
        wt_interrupt(call, wt_child(call, node, running),
                     chosen == WT_NONE ? WITS_REASON_CUT_OFF : WITS_REASON_OUTSCORED, WT_NONE);
        return begin_option(call, node, chosen, &subject);
    }
    if (due)
        schedule_review(call, node);
    wt_wake_by(call, on_guard || state->review_at <= call->sim->clock.now ? WT_NOW : state->review_at);
    return wt_resume(call, wt_child(call, node, running));
}

const wt_node_kind wt_node_utility = {start,
                                      resume,
                                      wt_stop_running_child,
                                      probe,
                                      .state_words = sizeof(utility_state) / 4,
                                      .memo_words = sizeof(last_choice) / 4,
                                      .min_children = 1,
                                      .max_children = WT_MAX_CHOICES,
                                      .link = WT_LINK_UTILITY};
