#include "mind/plan.h"

#include "core/claims.h"
#include "facts/keys.h"
#include "mind/desk.h"

static const float REST = 1; /* seconds before it tries again after running out of budget or room */

enum {
    RECORD_SIZE = 32
};

typedef enum errand {
    NO_SEARCH,
    FIRST_PLAN, /* it has none */
    BETTER_PLAN
} errand;

/* Followed by its steps: the arguments of each, and then their tasks. */
typedef struct course {
    uint32_t child; /* first, as for any node that runs one child */
    uint32_t running;
    uint64_t review_at;
    uint32_t count, next;
    uint32_t search, work; /* an errand, and what it has cost so far */
    uint32_t why;          /* a wits_reason: why it is searching */
    uint32_t cramped;      /* in any slice of this search */
    uint32_t padding;
    uint32_t path_count, record_count, ban_count;
    uint32_t bans[WT_BANS];
    uint16_t path[WT_DESK_CHOICES], record[RECORD_SIZE];
} course;

/* One node of one agent. */
typedef struct planning {
    wits_call *call;
    const wt_node *node;
    const wt_plan *plan;
    wt_domain domain;
    course *course;
    wits_payload *arguments;
    uint32_t *tasks;
} planning;

uint32_t wt_plan_state_words(const wt_plan *plan)
{
    return (uint32_t)(sizeof(course) / 4) + plan->most_steps * (1 + 4 * plan->widest);
}

static planning planning_of(const wits_call *call, const wt_node *node)
{
    const wt_plan *plan = &call->sim->tables.plans[node->link];
    course *c = wt_words_of(call, node);
    wits_payload *arguments = (wits_payload *)(c + 1);
    return (planning){(wits_call *)call,
                      node,
                      plan,
                      wt_domain_of(&call->sim->tables, plan),
                      c,
                      arguments,
                      (uint32_t *)(arguments + (size_t)plan->most_steps * plan->widest)};
}

/* A damaged save cannot make these point elsewhere. */
static uint32_t step_count(const planning *p)
{
    uint32_t count = 0;
    while (count < p->course->count && count < p->plan->most_steps && p->tasks[count] < p->plan->tasks.count &&
           p->domain.tasks[p->tasks[count]].action != WT_NONE)
        count++;
    return count;
}

static wits_payload *arguments_of(const planning *p, uint32_t step)
{
    return p->arguments + (size_t)step * p->plan->widest;
}

static const wt_method *method_of(const planning *p, uint32_t step)
{
    return &p->domain.methods[p->domain.tasks[p->tasks[step]].methods.first];
}

static wits_value argument_value(const planning *p, uint32_t step, uint32_t index)
{
    return wt_value_read(p->call->sim->tables.variables[method_of(p, step)->variables.first + index].type,
                         &arguments_of(p, step)[index]);
}

bool wt_plan_step_at(const wits_call *call, const wt_node *node, uint32_t index, wits_plan_step *step)
{
    const planning p = planning_of(call, node);
    if (index >= step_count(&p))
        return false;
    const wt_task *task = &p.domain.tasks[p.tasks[index]];
    *step =
        (wits_plan_step){task->name, (uint32_t)(node - call->sim->tables.nodes), index < p.course->next, task->arity};
    for (uint32_t i = 0; i < task->arity; i++)
        step->arguments[i] = argument_value(&p, index, i);
    return true;
}

/* The world as it is, and what the steps so far have done to relations that only plans change. */
static wt_desk *open_desk(const planning *p, bool aloud)
{
    wt_desk *desk = wt_desk_open(p->call, p->node);
    const uint32_t done = p->plan->has_own_relations && p->course->next <= step_count(p) ? p->course->next : 0;
    for (uint32_t i = 0; i < done; i++)
        wt_desk_try(desk, p->tasks[i], arguments_of(p, i), true);
    if (done > 0)
        wt_desk_keep_only_own(desk);
    wt_desk_add_facts(desk);
    wt_desk_listen(desk, p->course->bans, aloud);
    return desk;
}

static bool holds_from(const planning *p, uint32_t first, bool with_current, bool aloud)
{
    wt_desk *desk = open_desk(p, aloud);
    bool holds = !with_current || wt_desk_try(desk, p->tasks[first - 1], arguments_of(p, first - 1), true);
    for (uint32_t i = first, count = step_count(p); holds && i < count; i++)
        holds = wt_desk_try(desk, p->tasks[i], arguments_of(p, i), false);
    wt_desk_close(desk);
    return holds;
}

/* The effects of a step that is running may or may not have come about yet, so either will do. */
static bool still_holds(const planning *p)
{
    const uint32_t first = p->course->next + (p->course->running != 0);
    if (first >= step_count(p) || first < p->course->next ||
        (p->course->running && holds_from(p, first, true, false)) || holds_from(p, first, false, false))
        return true;
    if (wt_tracing(p->call) != WITS_TRACE_OFF)
        holds_from(p, first, p->course->running, true);
    return false;
}

static void trace_plan(const planning *p, const wt_desk *desk)
{
    const wt_planner *planner = &desk->planner;
    for (uint32_t offset = wt_frame_after(planner, 0); offset < planner->frame_top;
         offset = wt_frame_after(planner, offset)) {
        const wt_task_frame *frame = wt_frame_at(planner, offset);
        const wt_task *task = &p->domain.tasks[frame->task];
        const wt_method *method = &p->domain.methods[frame->method];
        wits_event *record =
            wt_note_node(p->call, p->node, task->action == WT_NONE ? WITS_TRACE_METHOD : WITS_TRACE_PLAN_STEP,
                         WITS_REASON_NONE, WT_NONE);
        if (!record)
            return;
        record->name = method->name;
        for (uint32_t up = frame->caller; up != 0; up = wt_frame_at(planner, up)->caller)
            record->ticket++;
        if (task->arity > 0)
            record->value = wt_value_read(p->call->sim->tables.variables[method->variables.first].type,
                                          &desk->values[frame->variables[0] % WT_DESK_VALUES]);
    }
}

static uint32_t hash_of_step(const planning *p, uint32_t step)
{
    return wt_step_hash(p->tasks[step], arguments_of(p, step), p->domain.tasks[p->tasks[step]].arity);
}

/* As a plan goes on, the same remaining steps come to be reached by earlier methods. That is no new plan. */
static bool is_what_remains(const planning *p, const wt_desk *desk, uint32_t step)
{
    const wt_planner *planner = &desk->planner;
    const uint32_t count = step_count(p);
    for (uint32_t offset = 0; offset < planner->frame_top; offset = wt_frame_after(planner, offset)) {
        const wt_task_frame *frame = wt_frame_at(planner, offset);
        if (p->domain.tasks[frame->task].action == WT_NONE)
            continue;
        if (step >= count || p->tasks[step] != frame->task)
            return false;
        for (uint32_t i = 0; i < p->domain.tasks[frame->task].arity; i++)
            if (!wt_same_payload(&arguments_of(p, step)[i], &desk->values[frame->variables[i] % WT_DESK_VALUES]))
                return false;
        step++;
    }
    return step == count;
}

/* Its own doings open earlier methods too, as loading makes it armed. That must not send it back to a step that it has
 * taken, unless the other method is for the whole of the plan. */
static bool starts_over(const planning *p, const wt_desk *desk)
{
    const wt_planner *planner = &desk->planner;
    uint32_t agreed = 0;
    for (uint32_t offset = 0; p->course->next > 0 && offset < planner->frame_top;
         offset = wt_frame_after(planner, offset)) {
        const wt_task_frame *frame = wt_frame_at(planner, offset);
        const wt_task *task = &p->domain.tasks[frame->task];
        if (task->action != WT_NONE) {
            for (uint32_t i = 0, count = step_count(p); i <= p->course->next && i < count; i++)
                if (hash_of_step(p, i) == wt_desk_hash(desk, frame))
                    return true;
            return false;
        }
        if (wt_has_choice(task) && agreed < planner->rival_count && frame->method != planner->rival[agreed++]) {
            if (frame->back == WT_NONE)
                return false;
            agreed = planner->rival_count;
        }
    }
    return false;
}

static void adopt(const planning *p, const wt_desk *desk)
{
    const wt_planner *planner = &desk->planner;
    course *c = p->course;
    /* The game may bring about a step's effects before it says that the step is over. */
    const bool is_stale =
        c->search == BETTER_PLAN && (is_what_remains(p, desk, c->next) ||
                                     (c->running && is_what_remains(p, desk, c->next + 1)) || starts_over(p, desk));
    c->record_count = wt_planner_record(planner, c->record, RECORD_SIZE);
    if (is_stale)
        return;
    memset(p->arguments, 0, (size_t)(wt_plan_state_words(p->plan) - sizeof *c / 4) * 4);
    c->count = c->next = 0;
    for (uint32_t offset = 0; offset < planner->frame_top; offset = wt_frame_after(planner, offset)) {
        const wt_task_frame *frame = wt_frame_at(planner, offset);
        if (p->domain.tasks[frame->task].action == WT_NONE)
            continue;
        for (uint32_t i = 0; i < p->domain.tasks[frame->task].arity; i++)
            arguments_of(p, c->count)[i] = desk->values[frame->variables[i] % WT_DESK_VALUES];
        p->tasks[c->count++] = frame->task;
    }
    wits_event *event = wt_note_node(p->call, p->node, WITS_EVENT_PLANNED, c->why, WT_NONE);
    if (event) {
        event->name = p->domain.tasks[0].name;
        event->value = wits_number_value((float)c->count);
    }
    if (wt_tracing(p->call) != WITS_TRACE_OFF)
        trace_plan(p, desk);
}

static void begin_search(course *c, errand search, wits_reason why)
{
    c->search = search;
    c->why = why;
    c->work = c->path_count = c->cramped = 0;
}

/* One slice. WITS_REASON_NONE for a plan, and WITS_REASON_WAITING to go on at the next decision. */
static wits_reason search(const planning *p)
{
    course *c = p->course;
    wt_desk *desk = open_desk(p, wt_tracing(p->call) > (uint32_t)(c->search == BETTER_PLAN));
    wt_planner *planner = &desk->planner;
    planner->most_actions = p->plan->most_steps;
    planner->path = c->path;
    planner->path_count = c->path_count <= WT_DESK_CHOICES ? c->path_count : 0;
    planner->rival = c->search == BETTER_PLAN ? c->record : NULL;
    planner->rival_count = c->search == BETTER_PLAN && c->record_count <= RECORD_SIZE ? c->record_count : 0;
    uint64_t budget = p->plan->budget;
    wt_planner_begin(planner, 0, NULL);
    const wt_plan_status status = wt_planner_run(planner, &budget);
    c->work += p->plan->budget - (uint32_t)budget;
    c->cramped |= planner->cramped;
    c->path_count = status == WT_PLAN_PAUSED ? wt_planner_path(planner, c->path) : 0;
    if (status == WT_PLAN_FOUND)
        adopt(p, desk);
    wt_desk_close(desk);
    if (status == WT_PLAN_PAUSED)
        return c->work < p->plan->give_up ? WITS_REASON_WAITING : WITS_REASON_OUT_OF_BUDGET;
    return status == WT_PLAN_FOUND ? WITS_REASON_NONE : c->cramped ? WITS_REASON_OUT_OF_ROOM : WITS_REASON_NO_METHOD;
}

static void halt(const planning *p, wits_reason reason)
{
    if (p->course->running)
        wt_interrupt(p->call, wt_child(p->call, p->node, wt_running_child(p->call, p->node)), reason, WT_NONE);
    p->course->running = false;
}

static void schedule_review(const planning *p)
{
    float period = wt_amount_number(p->call, p->plan->reconsider);
    p->course->review_at = period >= WITS_FOREVER ? WT_NEVER : wt_deadline(p->call->sim, period);
}

static void drop_plan(const planning *p, wits_reason why)
{
    halt(p, why);
    p->course->count = p->course->next;
    begin_search(p->course, FIRST_PLAN, why);
}

/* A better plan that starts with what it is already doing leaves that running. */
static void look_for_better(const planning *p)
{
    course *c = p->course;
    const uint32_t doing = c->running && c->next < step_count(p) ? hash_of_step(p, c->next) : 0;
    const wits_reason outcome = search(p);
    if (outcome == WITS_REASON_NONE && (c->next >= step_count(p) || hash_of_step(p, c->next) != doing))
        halt(p, WITS_REASON_BETTER_METHOD);
    if (outcome != WITS_REASON_WAITING)
        c->search = NO_SEARCH;
}

static wits_status give_up(const planning *p, wits_reason reason)
{
    wits_event *event = wt_note_node(p->call, p->node, WITS_EVENT_NO_PLAN, reason, WT_NONE);
    if (event)
        event->name = p->domain.tasks[0].name;
    if (reason != WITS_REASON_NO_METHOD || p->course->ban_count > 0)
        *(uint64_t *)wt_memo(p->call, p->node) = wt_deadline(p->call->sim, REST);
    return WITS_FAILURE;
}

/* What a step sets on the blackboard is the agent's own doing, so it comes true. Facts are the game's to change. */
static void keep_effects(const planning *p, uint32_t index)
{
    const wt_range steps = method_of(p, index)->steps;
    for (const wt_step *step = p->domain.steps + steps.first; step < p->domain.steps + steps.first + steps.count;
         step++)
        if (step->kind == WT_STEP_ASSIGN && p->call->sim->tables.keys[step->key].kind == WITS_KEY_BLACKBOARD)
            wt_key_assign(p->call, &p->call->sim->tables.keys[step->key],
                          (wits_payload[]){wt_evaluate(p->call, step->subject)});
}

/* Runs steps until one takes time, or until a new plan is needed. */
static wits_status follow(const planning *p)
{
    course *c = p->course;
    while (c->next < step_count(p)) {
        const wt_task *task = &p->domain.tasks[p->tasks[c->next]];
        c->child = c->running ? c->child : task->action;
        wt_bind_variables(p->call, method_of(p, c->next), arguments_of(p, c->next), task->arity);
        const wits_status status = (c->running ? wt_resume : wt_start)(
            p->call, wt_child(p->call, p->node, wt_running_child(p->call, p->node)));
        c->running = status == WITS_RUNNING;
        if (c->running)
            return WITS_RUNNING;
        if (status == WITS_FAILURE) {
            c->bans[c->ban_count++ % WT_BANS] = hash_of_step(p, c->next);
            drop_plan(p, WITS_REASON_STEP_FAILED);
            return c->ban_count > WT_BANS ? give_up(p, WITS_REASON_STEP_FAILED) : WITS_RUNNING;
        }
        keep_effects(p, c->next++);
        c->search = NO_SEARCH;
        if (!still_holds(p)) {
            drop_plan(p, WITS_REASON_PLAN_BROKE);
            return WITS_RUNNING;
        }
    }
    halt(p, WITS_REASON_PLAN_BROKE);
    return WITS_SUCCESS;
}

static wits_status resume(wits_call *call, const wt_node *node)
{
    const planning p = planning_of(call, node);
    course *c = p.course;
    if (c->search == NO_SEARCH && call->sim->clock.now >= c->review_at) {
        schedule_review(&p);
        if (!still_holds(&p))
            drop_plan(&p, WITS_REASON_PLAN_BROKE);
        else if (c->record_count > 0)
            begin_search(c, BETTER_PLAN, WITS_REASON_BETTER_METHOD);
    }
    const bool has_searched = c->search == BETTER_PLAN;
    if (has_searched)
        look_for_better(&p);
    wits_status status = c->search == FIRST_PLAN ? WITS_RUNNING : follow(&p);
    /* One slice in a decision, but a unit that takes turns gets no second decision to go on in. */
    for (uint32_t slices = has_searched; status == WITS_RUNNING && c->search == FIRST_PLAN &&
                                         (slices == 0 || (wt_has_part(call, WT_PART_TURN) && slices < 1024));
         slices++) {
        const wits_reason outcome = search(&p);
        if (outcome == WITS_REASON_NONE) {
            c->search = NO_SEARCH;
            schedule_review(&p);
            status = follow(&p);
        } else if (outcome != WITS_REASON_WAITING) {
            status = give_up(&p, outcome);
        }
    }
    wt_wake_by(call, c->search != NO_SEARCH || c->review_at <= call->sim->clock.now ? WT_NOW : c->review_at);
    return status;
}

static wits_status start(wits_call *call, const wt_node *node)
{
    if (!wt_reached(call, *(uint64_t *)wt_memo(call, node)))
        return wt_refuse(call, node, WITS_REASON_COOLDOWN);
    *(course *)wt_words_of(call, node) = (course){.search = FIRST_PLAN};
    wt_claim_add(call, node, WITS_CLAIM_PLAN,
                 wt_domain_of(&call->sim->tables, &call->sim->tables.plans[node->link]).tasks[0].name);
    return resume(call, node);
}

/* It is closed only if one slice shows that there is no plan. */
static wits_status probe(wits_call *call, const wt_node *node)
{
    if (!wt_reached(call, *(uint64_t *)wt_memo(call, node)))
        return wt_refuse(call, node, WITS_REASON_COOLDOWN);
    if (call->sim->tables.tasks[call->sim->tables.plans[node->link].tasks.first].sure)
        return WITS_RUNNING;
    for (int aloud = 0; aloud <= (wt_tracing(call) > (uint32_t)call->rechecking); aloud++) {
        wt_desk *desk = wt_desk_open(call, node);
        wt_desk_listen(desk, NULL, aloud);
        uint64_t budget = desk->plan->budget;
        desk->planner.most_actions = desk->plan->most_steps;
        wt_desk_add_facts(desk);
        wt_planner_begin(&desk->planner, 0, NULL);
        const bool is_open = wt_planner_run(&desk->planner, &budget) != WT_PLAN_NONE || desk->planner.cramped;
        wt_desk_close(desk);
        if (is_open)
            return WITS_RUNNING;
    }
    wt_wake_by(call, WT_NOW);
    return wt_refuse(call, node, WITS_REASON_NO_METHOD);
}

static void stop(wits_call *call, const wt_node *node)
{
    if (((const course *)wt_words_of(call, node))->running)
        wt_stop_running_child(call, node);
}

const wt_node_kind wt_node_plan = {
    start, resume, stop, probe, .memo_words = 2, .min_children = 1, .max_children = UINT32_MAX, .link = WT_LINK_PLAN};
