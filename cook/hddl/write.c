/* Writes a plan as text: its actions in order, and then the tasks that they came of. */
#include "hddl/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct printer {
    const wt_hddl_model *model;
    const wt_hddl_program *program;
    const wt_planner *planner;
    WT_LIST_OF(char, text);
} printer;

static void print(printer *out, const char *before, const char *word)
{
    const size_t lengths[] = {strlen(before), strlen(word)};
    char *room = wt_grow(out->model->context, (void *)&out->text.items, &out->text.count, &out->text.capacity,
                         lengths[0] + lengths[1], 1);
    memcpy(room, before, lengths[0]);
    memcpy(room + lengths[0], word, lengths[1]);
}

static void print_number(printer *out, const char *before, uint32_t number)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%u", number);
    print(out, before, digits);
}

/* A frame's place in the plan. */
typedef struct entry {
    uint32_t offset, id, first_child, last_child, next; /* the last three are entries, or 0 */
} entry;

static entry *list_entries(const printer *out, uint32_t *count, uint32_t *actions)
{
    const wt_planner *p = out->planner;
    *count = *actions = 0;
    for (uint32_t offset = 0; offset < p->frame_top; offset = wt_frame_after(p, offset), ++*count)
        *actions += out->model->tasks.items[wt_frame_at(p, offset)->task].is_primitive;
    entry *entries = wt_new(out->model->context, *count, sizeof *entries);
    uint32_t ids[] = {*actions, 0};
    for (uint32_t i = 1, offset = wt_frame_after(p, 0); i < *count; i++, offset = wt_frame_after(p, offset)) {
        wt_task_frame *frame = wt_frame_at(p, offset);
        entries[i] = (entry){offset, ids[out->model->tasks.items[frame->task].is_primitive]++};
        /* The search is over, so its flags can hold the entry. */
        frame->flags = i;
        entry *parent = &entries[frame->caller == 0 ? 0 : wt_frame_at(p, frame->caller)->flags];
        *(parent->last_child ? &entries[parent->last_child].next : &parent->first_child) = i;
        parent->last_child = i;
    }
    return entries;
}

static void print_entry(printer *out, const entry *entries, uint32_t index)
{
    const wt_task_frame *frame = wt_frame_at(out->planner, entries[index].offset);
    const wt_hddl_task *task = &out->model->tasks.items[frame->task];
    if (index > 0)
        print_number(out, "", entries[index].id);
    print(out, index > 0 ? " " : "", task->name);
    for (uint32_t i = 0; i < task->arity; i++)
        print(out, " ", out->model->objects.items[frame->variables[i]]);
    if (index > 0 && !task->is_primitive)
        print(out, " -> ", task->methods.items[out->program->methods.items[frame->method].name].name);
    for (uint32_t child = entries[index].first_child; child; child = entries[child].next)
        print_number(out, " ", entries[child].id);
    print(out, "", "\n");
}

void wt_hddl_write_plan(const wt_hddl_model *model, const wt_hddl_program *program, const wt_planner *planner,
                        wits_hddl_result *result)
{
    printer out = {model, program, planner};
    uint32_t count;
    const entry *entries = list_entries(&out, &count, &result->actions);
    print(&out, "", "==>\n");
    for (int actions = 1; actions >= 0; actions--)
        for (uint32_t i = 0; i < count; i++)
            if (model->tasks.items[wt_frame_at(planner, entries[i].offset)->task].is_primitive == actions)
                print_entry(&out, entries, i);
    print(&out, "", "<==\n");
    result->plan = calloc((size_t)out.text.count + 1, 1);
    if (!result->plan)
        longjmp(model->context->out_of_memory, 1);
    memcpy(result->plan, out.text.items, out.text.count);
}
