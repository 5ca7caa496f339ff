#include "mind/desk.h"

#include "core/hash.h"
#include "core/memory.h"
#include "mind/subjects.h"

enum {
    MOST_ROWS = 128 /* from one `for_each` */
};

bool wt_desks_reserve(wt_sim *sim, uint32_t lanes)
{
    if (sim->tables.count.plans == 0 || lanes <= sim->desk_count)
        return true;
    size_t words = 0;
    for (uint32_t i = 0; i < sim->tables.count.archetypes; i++)
        words = sim->tables.archetypes[i].key_words > words ? sim->tables.archetypes[i].key_words : words;
    wt_desk *desks = wt_allocate(&sim->allocator, lanes, sizeof(wt_desk) + words * sizeof(uint32_t));
    if (!desks)
        return false;
    wt_release(&sim->allocator, sim->desks);
    sim->desks = desks;
    sim->desk_count = lanes;
    for (size_t i = 0; i < lanes; i++) {
        wt_desk *d = &sim->desks[i];
        d->keys = (uint32_t *)(sim->desks + lanes) + i * words;
        d->planner = (wt_planner){.atoms = {d->atom_words, d->buckets, d->trail, WT_COUNT(d->atom_words),
                                            WT_COUNT(d->buckets) - 1, WT_COUNT(d->trail)},
                                  .frames = d->frames,
                                  .seen = d->seen,
                                  .choices = d->choices,
                                  .frame_room = WT_COUNT(d->frames),
                                  .seen_mask = WT_COUNT(d->seen) - 1,
                                  .choice_room = WT_DESK_CHOICES};
    }
    return true;
}

static uint32_t intern(wt_desk *d, const wits_payload *value)
{
    for (uint32_t i = 0; i < d->value_count; i++)
        if (wt_same_payload(&d->values[i], value))
            return i;
    d->planner.cramped |= d->value_count == WT_DESK_VALUES;
    if (d->value_count == WT_DESK_VALUES)
        return 0;
    d->values[d->value_count] = *value;
    return d->value_count++;
}

/* Unused bytes are cleared, so that equal values have equal bits. */
static uint32_t evaluate(wt_desk *d, uint32_t expression)
{
    const uint32_t words = wt_type_words(d->call->sim->tables.expressions[expression].type);
    wits_payload value = wt_evaluate(d->call, expression);
    uint64_t halves[2];
    memcpy(halves, &value, sizeof halves);
    halves[0] &= words >= 2 ? UINT64_MAX : words == 1 ? UINT32_MAX : 0;
    halves[1] &= words == 4 ? UINT64_MAX : words == 3 ? UINT32_MAX : 0;
    memcpy(&value, halves, sizeof value);
    return intern(d, &value);
}

static void bind_one(wits_call *call, const wt_binding_slot *slot, const wits_payload *value)
{
    const uint32_t words = slot->key ? wt_type_words(slot->type) : 0;
    uint32_t *stored = call->keys + slot->slot;
    if (words == 1)
        *stored = value->name;
    else
        memcpy(stored, value, words * sizeof *stored);
}

void wt_bind_variables(wits_call *call, const wt_method *method, const wits_payload *values, uint32_t count)
{
    for (uint32_t i = 0; i < count && i < method->variables.count; i++)
        bind_one(call, &call->sim->tables.variables[method->variables.first + i], &values[i]);
}

/* One that has no value yet gets any; no expression reads it. */
static void bind(wt_desk *d, const wt_task_frame *frame, const wt_method *method)
{
    for (uint32_t i = 0; i < method->variables.count; i++)
        if (frame->variables[i] < d->value_count)
            bind_one(d->call, &d->call->sim->tables.variables[method->variables.first + i],
                     &d->values[frame->variables[i]]);
}

static bool run(wt_planner *planner, wt_task_frame *frame, const wt_step *step)
{
    wt_desk *d = (wt_desk *)planner;
    bind(d, frame, &planner->domain.methods[frame->method]);
    if (step->kind == WT_STEP_TEST)
        return wt_holds(d->call, step->subject);
    if (step->kind == WT_STEP_EVALUATE) {
        frame->variables[step->target] = evaluate(d, step->subject);
        return d->value_count < WT_DESK_VALUES;
    }
    const wt_key *key = &d->call->sim->tables.keys[step->key];
    const wits_payload value = wt_evaluate(d->call, step->subject);
    uint32_t words[4];
    memcpy(words, &value, sizeof words);
    for (uint32_t i = 0; i < wt_type_words(key->initial.type); i++)
        if (!wt_atoms_write(&planner->atoms, d->call->keys + key->slot + i, key->slot + i, words[i])) {
            planner->cramped = true;
            return false;
        }
    return true;
}

static float score(wt_planner *planner, const wt_task_frame *frame, const wt_method *method)
{
    wt_desk *d = (wt_desk *)planner;
    bind(d, frame, method);
    return wt_evaluate(d->call, method->score).number;
}

uint32_t wt_step_hash(uint32_t task, const wits_payload *arguments, uint32_t arity)
{
    return (uint32_t)wits_hash_bytes(task, arguments, arity * sizeof *arguments) | 1;
}

uint32_t wt_desk_hash(const wt_desk *d, const wt_task_frame *frame)
{
    const uint32_t arity = d->planner.domain.tasks[frame->task].arity;
    wits_payload arguments[WITS_MAX_ARGUMENTS];
    for (uint32_t i = 0; i < arity; i++)
        arguments[i] = d->values[frame->variables[i] % WT_DESK_VALUES];
    return wt_step_hash(frame->task, arguments, arity);
}

static bool bans(wt_planner *planner, const wt_task_frame *frame)
{
    const wt_desk *d = (const wt_desk *)planner;
    return wt_find(d->bans, WT_BANS, sizeof *d->bans, wt_desk_hash(d, frame)) != WT_NONE;
}

static void refused(wt_planner *planner, const wt_task_frame *frame, const wt_step *step, wits_reason reason)
{
    const wt_desk *d = (const wt_desk *)planner;
    wits_call *call = d->call;
    if (call->records + 16 > call->pool->record_room / 2 || (frame->caller == WT_NONE && frame->task == 0))
        return;
    wits_event *record = wt_note_node(call, d->node, WITS_TRACE_METHOD_REFUSED, reason,
                                      step && step->kind == WT_STEP_TEST ? step->subject : WT_NONE);
    if (record) {
        record->name = step ? planner->domain.methods[frame->method].name : planner->domain.tasks[frame->task].name;
        record->value = step && step->text ? (wits_value){.as.name = step->text, WITS_TYPE_NAME} : (wits_value){0};
    }
}

void wt_desk_listen(wt_desk *d, const uint32_t *banned, bool aloud)
{
    d->bans = banned;
    d->planner.host = (wt_plan_host){run, score, banned && banned[0] ? bans : NULL, aloud ? refused : NULL};
}

wt_desk *wt_desk_open(wits_call *call, const wt_node *node)
{
    wt_desk *d = &call->sim->desks[call->lane->number];
    d->call = call;
    d->node = node;
    d->plan = &call->sim->tables.plans[node->link];
    d->wake = call->wake;
    d->value_count = 0;
    d->planner.domain = wt_domain_of(&call->sim->tables, d->plan);
    wt_desk_listen(d, NULL, false);
    wt_planner_clear(&d->planner);
    memcpy(d->keys, call->keys, wt_archetype_of(call)->key_words * sizeof *d->keys);
    return d;
}

void wt_desk_close(wt_desk *d)
{
    memcpy(d->call->keys, d->keys, wt_archetype_of(d->call)->key_words * sizeof *d->keys);
    d->call->wake = d->wake;
}

static void add_row(wt_desk *d, const wt_row *row)
{
    uint32_t values[WITS_MAX_ARGUMENTS];
    for (uint32_t i = 0; i < row->values.count; i++)
        values[i] = evaluate(d, d->call->sim->tables.indices[row->values.first + i]);
    d->planner.cramped |= !wt_atoms_set(&d->planner.atoms, row->relation, values, row->values.count, true);
}

static void add_rows(wt_desk *d, const wt_row *row)
{
    wits_payload subjects[MOST_ROWS + 1];
    float orders[MOST_ROWS + 1];
    uint32_t count = 0;
    for (uint32_t cursor = 0; wt_next_subject(d->call, &row->subjects, &cursor);) {
        if (row->condition != WT_NONE && !wt_holds(d->call, row->condition))
            continue;
        const float order = row->order == WT_NONE ? 0 : wt_evaluate(d->call, row->order).number;
        uint32_t at = count;
        for (; at > 0 && order > orders[at - 1]; at--) {
            subjects[at] = subjects[at - 1];
            orders[at] = orders[at - 1];
        }
        subjects[at] = wt_subject_of(d->call, &row->subjects).as;
        orders[at] = order;
        count += count < MOST_ROWS;
    }
    while (count > 0) {
        wt_set_subject(d->call, &row->subjects, &subjects[--count]);
        add_row(d, row);
    }
}

/* Backwards, since the newest fact is found first. */
void wt_desk_add_facts(wt_desk *d)
{
    for (uint32_t i = d->plan->rows.count; i-- > 0;) {
        const wt_row *row = &d->call->sim->tables.rows[d->plan->rows.first + i];
        if (row->subjects.key)
            add_rows(d, row);
        else if (row->condition == WT_NONE || wt_holds(d->call, row->condition))
            add_row(d, row);
    }
}

bool wt_desk_try(wt_desk *d, uint32_t task, const wits_payload *arguments, bool effects_only)
{
    uint32_t values[WITS_MAX_ARGUMENTS];
    for (uint32_t i = 0; i < d->planner.domain.tasks[task].arity; i++)
        values[i] = intern(d, &arguments[i]);
    d->planner.effects_only = effects_only;
    wt_planner_begin(&d->planner, task, values);
    bool held = wt_planner_run(&d->planner, &(uint64_t){4096}) == WT_PLAN_FOUND;
    d->planner.effects_only = false;
    return held;
}

void wt_desk_keep_only_own(wt_desk *d)
{
    memcpy(d->call->keys, d->keys, wt_archetype_of(d->call)->key_words * sizeof *d->keys);
    uint32_t anything[WITS_MAX_ARGUMENTS];
    memset(anything, 0xff, sizeof anything);
    wt_atoms *atoms = &d->planner.atoms;
    for (uint32_t i = 0; atoms->top > 1 && i < d->plan->rows.count; i++) {
        const wt_row *row = &d->call->sim->tables.rows[d->plan->rows.first + i];
        if (i > 0 && row[-1].relation == row->relation)
            continue;
        uint32_t cursor = wt_atoms_first(atoms, row->relation, anything, row->values.count);
        for (const uint32_t *values;
             (values = wt_atoms_next(atoms, &cursor, row->relation, anything, row->values.count)) != NULL;)
            d->planner.cramped |= !wt_atoms_set(atoms, row->relation, values, row->values.count, false);
    }
}
