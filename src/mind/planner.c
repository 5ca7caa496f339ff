#include "mind/planner.h"

#include "core/hash.h"

#include <string.h>

enum {
    HAS_ENDED = 1, /* flags of a frame */
    WAS_CUT = 2,
    MAY_END = 4,          /* it has ended, or might have with other tasks around it */
    NEAREST_CALLERS = 64, /* that are searched for the same call */
    SEEN_PROBES = 4,
    SEEN_BITS = 9 /* the lowest of an entry, which hold how many actions came before */
};

_Static_assert(WT_MAX_PLAN_STEPS < 1 << SEEN_BITS, "an entry can hold the length of any plan");

static const float RIVAL_FAVOUR = 0.1f; /* of its score, so that near equals do not take turns */

void wt_planner_clear(wt_planner *p)
{
    wt_atoms_clear(&p->atoms);
    p->repeats = p->most_actions = p->path_count = p->rival_count = 0;
    p->hasty = p->wary = p->effects_only = p->lossy = p->cramped = false;
    p->rival = NULL;
}

static bool no_room(wt_planner *p)
{
    p->cramped = true;
    return false;
}

static bool refuse(wt_planner *p, const wt_task_frame *frame, const wt_step *step, wits_reason reason)
{
    if (p->host.refused)
        p->host.refused(p, frame, step, reason);
    return false;
}

/* Where a key is or would go. When the table is crowded it forgets, which costs only time. */
static uint64_t *place_of(wt_planner *p, uint64_t key)
{
    uint64_t *entry = NULL;
    for (uint32_t i = 0; i < SEEN_PROBES; i++) {
        entry = &p->seen[((key >> 32) + i) & p->seen_mask];
        if ((*entry ^ key) >> SEEN_BITS == 0 || *entry == 0)
            break;
    }
    return entry;
}

/* True the first time, and when it comes after fewer actions, since a plan may then fit that did not before. */
static bool is_news(wt_planner *p, uint64_t key)
{
    uint64_t *entry = place_of(p, key);
    const uint64_t fresh = key >> SEEN_BITS << SEEN_BITS | p->actions;
    if ((*entry ^ key) >> SEEN_BITS == 0 && *entry <= fresh)
        return false;
    *entry = fresh;
    return true;
}

static void read_terms(const wt_planner *p, const wt_task_frame *frame, wt_range range, uint32_t *values)
{
    for (uint32_t i = 0; i < range.count; i++) {
        const uint32_t term = p->domain.terms[range.first + i];
        values[i] = wt_term_kind(term) == WT_TERM_BOUND      ? frame->variables[wt_term_index(term)]
                    : wt_term_kind(term) == WT_TERM_CONSTANT ? wt_term_index(term)
                                                             : WT_ANY_VALUE;
    }
}

/* Leaves it for the main loop to take the first alternative, as it would any later one. */
static bool open_choice(wt_planner *p, uint32_t at, uint32_t cursor)
{
    if (p->choice_count == p->choice_room)
        return no_room(p);
    const uint32_t skip = p->choice_count < p->path_count ? p->path[p->choice_count] : 0;
    p->choices[p->choice_count++] = (wt_choice){p->atoms.hash, p->frame,           at,         cursor,    0, skip,
                                                p->frame_top,  p->atoms.trail_top, p->matched, p->actions};
    p->path_count = p->choice_count < p->path_count ? p->path_count : 0;
    p->going = false;
    return true;
}

static void use_method(wt_planner *p, wt_task_frame *frame, uint32_t method)
{
    frame->method = method;
    p->at = p->domain.methods[method].steps.first;
}

/* Marks a frame and its callers that come after the one at `outer`. WT_NONE marks them all. */
static void spare(wt_planner *p, wt_task_frame *frame, uint32_t outer)
{
    for (uint32_t left = NEAREST_CALLERS; p->wary && left > 0; left--) {
        frame->flags |= MAY_END;
        if (frame->caller == WT_NONE || (outer != WT_NONE && frame->caller <= outer))
            return;
        frame = wt_frame_at(p, frame->caller);
    }
}

/* Whether a call may go on, given those that it is inside. */
static bool is_worth_calling(wt_planner *p, wt_task_frame *frame)
{
    if (p->wary && (*place_of(p, frame->call) ^ frame->call) >> SEEN_BITS == 0) {
        p->lossy = true;
        return false;
    }
    if (!is_news(p, wt_mix(frame->call + p->matched, frame->onward))) {
        spare(p, frame, frame->back);
        return false;
    }
    uint32_t repeats = 0;
    uint32_t left = NEAREST_CALLERS;
    for (uint32_t offset = frame->back; offset != WT_NONE && left-- > 0; offset = wt_frame_at(p, offset)->back) {
        wt_task_frame *outer = wt_frame_at(p, offset);
        if (outer->task == frame->task && outer->state == frame->state)
            frame->outermost = outer->outermost;
        if (outer->call == frame->call && repeats++ == p->repeats) {
            /* Nothing is lost if the outer call has no way to end either. */
            outer->flags |= WAS_CUT;
            p->lossy |= outer->flags & HAS_ENDED;
            spare(p, frame, offset);
            return false;
        }
    }
    if (!p->hasty || frame->outermost == p->frame ||
        is_news(p, wt_mix(~frame->call, wt_frame_at(p, frame->outermost)->onward)))
        return true;
    spare(p, frame, frame->outermost);
    p->lossy = true;
    return false;
}

/* `frame` is at the top, with its task, arguments and way back filled in. */
static bool enter(wt_planner *p, wt_task_frame *frame)
{
    const wt_task *task = &p->domain.tasks[frame->task];
    p->frame = p->frame_top;
    p->frame_top = wt_frame_after(p, p->frame);
    frame->flags = 0;
    frame->outermost = p->frame;
    frame->state = p->atoms.hash;
    frame->call = 0;
    if (task->methods.count == 0)
        return false;
    frame->method = task->methods.first;
    if (task->action != WT_NONE && p->host.bans && p->host.bans(p, frame))
        return refuse(p, frame, NULL, WITS_REASON_FAILED_BEFORE);
    if (task->action != WT_NONE && p->most_actions > 0 && p->actions++ == p->most_actions)
        return refuse(p, frame, NULL, WITS_REASON_OUT_OF_ROOM) || no_room(p);
    if (task->action == WT_NONE) {
        frame->call = wt_mix(frame->state, frame->task);
        for (uint32_t i = 0; i < task->arity; i++)
            frame->call = wt_mix(frame->call, frame->variables[i]);
        if (!is_worth_calling(p, frame))
            return refuse(p, frame, NULL, WITS_REASON_LOOP);
    }
    if (wt_has_choice(task))
        return open_choice(p, WT_NONE, 0);
    use_method(p, frame, task->methods.first);
    return true;
}

static wt_task_frame *new_frame(wt_planner *p, uint32_t task)
{
    if (p->frame_room - p->frame_top < sizeof(wt_task_frame) / 8 + (p->domain.tasks[task].variable_count + 1) / 2)
        return NULL;
    wt_task_frame *frame = wt_frame_at(p, p->frame_top);
    frame->task = task;
    return frame;
}

static void note_end(wt_planner *p, wt_task_frame *frame)
{
    frame->flags |= HAS_ENDED;
    p->lossy |= (frame->flags & WAS_CUT) != 0;
}

static bool call(wt_planner *p, wt_task_frame *caller, const wt_step *step, bool is_last)
{
    wt_task_frame *frame = new_frame(p, step->subject);
    if (!frame)
        return no_room(p);
    read_terms(p, caller, step->terms, frame->variables);
    frame->caller = p->frame;
    frame->back = is_last ? caller->back : p->frame;
    frame->back_at = is_last ? caller->back_at : p->at;
    frame->onward = caller->onward;
    if (is_last) {
        note_end(p, caller);
    } else if (p->domain.tasks[step->subject].action == WT_NONE) {
        frame->onward = wt_mix(frame->onward, p->at);
        for (uint32_t i = 0; i < step->live.count; i++)
            frame->onward =
                wt_mix(frame->onward, caller->variables[wt_term_index(p->domain.terms[step->live.first + i])]);
    }
    return enter(p, frame);
}

void wt_planner_begin(wt_planner *p, uint32_t task, const uint32_t *arguments)
{
    p->frame_top = p->choice_count = p->actions = 0;
    p->matched = p->rival ? 0 : WT_NONE;
    if (p->domain.tasks[task].action == WT_NONE)
        memset(p->seen, 0, ((size_t)p->seen_mask + 1) * sizeof *p->seen);
    wt_task_frame *frame = new_frame(p, task);
    p->going = frame != NULL;
    p->cramped |= !frame;
    if (!frame)
        return;
    for (uint32_t i = 0; i < p->domain.tasks[task].arity; i++)
        frame->variables[i] = arguments[i];
    frame->caller = frame->back = WT_NONE;
    frame->onward = frame->back_at = 0;
    p->going = enter(p, frame) && p->going;
}

static bool exists(const wt_planner *p, const wt_step *step, const uint32_t *values)
{
    bool ground = true;
    for (uint32_t i = 0; i < step->terms.count; i++)
        ground &= values[i] != WT_ANY_VALUE;
    if (ground)
        return wt_atoms_hold(&p->atoms, step->subject, values, step->terms.count);
    uint32_t cursor = wt_atoms_first(&p->atoms, step->subject, values, step->terms.count);
    return wt_atoms_next(&p->atoms, &cursor, step->subject, values, step->terms.count) != NULL;
}

static bool take_step(wt_planner *p, wt_task_frame *frame, const wt_step *step, bool is_last)
{
    if (step->kind == WT_STEP_CALL)
        return call(p, frame, step, is_last);
    if (p->effects_only && step->kind < WT_STEP_COPY)
        return true;
    if (step->kind == WT_STEP_TEST || step->kind >= WT_STEP_EVALUATE)
        return p->host.run(p, frame, step) || (!p->cramped && refuse(p, frame, step, WITS_REASON_CONDITION));
    uint32_t values[WT_MAX_ARITY];
    values[0] = values[1] = 0;
    read_terms(p, frame, step->terms, values);
    switch (step->kind) {
    case WT_STEP_MATCH:
        return open_choice(p, p->at - 1, wt_atoms_first(&p->atoms, step->subject, values, step->terms.count));
    case WT_STEP_HOLDS:
    case WT_STEP_LACKS:
        return exists(p, step, values) == (step->kind == WT_STEP_HOLDS) || refuse(p, frame, step, WITS_REASON_NO_MATCH);
    case WT_STEP_SAME:
    case WT_STEP_DIFFERS:
        return (values[0] == values[1]) == (step->kind == WT_STEP_SAME) || refuse(p, frame, step, WITS_REASON_NO_MATCH);
    case WT_STEP_COPY:
        frame->variables[step->subject] = values[0];
        return true;
    default:
        return wt_atoms_set(&p->atoms, step->subject, values, step->terms.count, step->kind == WT_STEP_ADD) ||
               no_room(p);
    }
}

static bool next_match(wt_planner *p, wt_choice *choice, wt_task_frame *frame)
{
    const wt_step *step = &p->domain.steps[choice->at];
    uint32_t pattern[WT_MAX_ARITY];
    read_terms(p, frame, step->terms, pattern);
    const uint32_t *values = wt_atoms_next(&p->atoms, &choice->cursor, step->subject, pattern, step->terms.count);
    if (!values)
        return choice->taken == 0 && refuse(p, frame, step, WITS_REASON_NO_MATCH);
    for (uint32_t i = 0; i < step->terms.count; i++) {
        const uint32_t term = p->domain.terms[step->terms.first + i];
        if (wt_term_kind(term) == WT_TERM_FREE)
            frame->variables[wt_term_index(term)] = values[i];
    }
    p->at = choice->at + 1;
    return true;
}

/* The best of those that are not among the bits of `tried`, or WT_NONE. One that scores nothing is never tried. */
static uint32_t best_method(wt_planner *p, const wt_task_frame *frame, uint32_t tried, uint32_t rival)
{
    const wt_range methods = p->domain.tasks[frame->task].methods;
    uint32_t best = WT_NONE;
    float most = 0;
    for (uint32_t i = 0; i < methods.count && i < WT_MAX_SCORED_METHODS; i++) {
        const wt_method *method = &p->domain.methods[methods.first + i];
        float score = tried >> i & 1 ? 0 : method->score == WT_NONE ? 1 : p->host.score(p, frame, method);
        score *= methods.first + i == rival ? 1 + RIVAL_FAVOUR : 1;
        if (score > most) {
            best = i;
            most = score;
        }
    }
    return best;
}

static bool next_method(wt_planner *p, wt_choice *choice, wt_task_frame *frame)
{
    const wt_task *task = &p->domain.tasks[frame->task];
    const bool competing = choice->matched != WT_NONE;
    const uint32_t rival = choice->matched < p->rival_count ? p->rival[choice->matched] : WT_NONE;
    if (competing &&
        (rival - task->methods.first >= task->methods.count || (choice->taken > 0 && frame->method == rival)))
        return false;
    const uint32_t index = task->scored ? best_method(p, frame, choice->cursor, rival) : choice->taken;
    if (index >= task->methods.count)
        return refuse(p, frame, NULL, WITS_REASON_NO_METHOD);
    choice->cursor |= 1u << index % 32;
    use_method(p, frame, task->methods.first + index);
    p->matched = competing && frame->method == rival ? choice->matched + 1 : WT_NONE;
    return true;
}

/* Takes the newest choice's next alternative, or closes it. */
static bool choose(wt_planner *p)
{
    wt_choice *choice = &p->choices[p->choice_count - 1];
    wt_atoms_undo(&p->atoms, choice->trail_top);
    p->atoms.hash = choice->state;
    p->frame = choice->frame;
    p->frame_top = choice->frame_top;
    p->matched = choice->matched;
    p->actions = choice->actions;
    while ((choice->at == WT_NONE ? next_method : next_match)(p, choice, wt_frame_at(p, choice->frame)))
        if (choice->taken++ >= choice->skip)
            return true;
    const wt_task_frame *frame = wt_frame_at(p, choice->frame);
    if (p->wary && choice->at == WT_NONE && !(frame->flags & MAY_END))
        is_news(p, frame->call);
    p->choice_count--;
    return false;
}

/* Goes on after a method's last step. False if that ends the plan and the plan will not do. */
static bool leave(wt_planner *p, wt_task_frame *frame)
{
    note_end(p, frame);
    spare(p, frame, frame->back);
    p->frame = frame->back;
    p->at = frame->back_at;
    return p->frame != WT_NONE || p->matched == WT_NONE;
}

wt_plan_status wt_planner_run(wt_planner *p, uint64_t *budget)
{
    for (;;) {
        /* Finding its way back to where it paused is not charged. */
        const bool charged = p->path_count == 0;
        bool ok;
        if (!p->going) {
            if (p->choice_count == 0)
                return WT_PLAN_NONE;
            if (*budget == 0 && charged)
                return WT_PLAN_PAUSED;
            p->going = true;
            ok = choose(p);
        } else if (p->frame == WT_NONE) {
            return WT_PLAN_FOUND;
        } else {
            wt_task_frame *frame = wt_frame_at(p, p->frame);
            const wt_range steps = p->domain.methods[frame->method].steps;
            const uint32_t left = steps.first + steps.count - p->at;
            ok = left == 0 ? leave(p, frame) : take_step(p, frame, &p->domain.steps[p->at++], left == 1);
        }
        *budget -= charged && *budget > 0;
        if (!ok) {
            p->going = false;
            p->path_count = 0;
        }
    }
}

uint32_t wt_planner_path(const wt_planner *p, uint16_t *path)
{
    for (uint32_t i = 0; i < p->choice_count; i++) {
        const wt_choice *choice = &p->choices[i];
        const uint32_t next = choice->taken > choice->skip ? choice->taken : choice->skip;
        path[i] = (uint16_t)(i + 1 < p->choice_count ? choice->taken - 1 : next);
    }
    return p->choice_count;
}

uint32_t wt_planner_record(const wt_planner *p, uint16_t *record, uint32_t capacity)
{
    uint32_t count = 0;
    for (uint32_t offset = 0; offset < p->frame_top && count < capacity; offset = wt_frame_after(p, offset))
        if (wt_has_choice(&p->domain.tasks[wt_frame_at(p, offset)->task]))
            record[count++] = (uint16_t)wt_frame_at(p, offset)->method;
    return count;
}
