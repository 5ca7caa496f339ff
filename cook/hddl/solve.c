/* Runs the planner on an HDDL problem.
 *
 * A depth-first search can lose itself for ever under one early choice, so it is started again and again with a larger
 * budget: with methods as they were written, with the shortest first, and with methods and facts shuffled. */
#include "wits/hddl.h"

#include "core/hash.h"
#include "hddl/model.h"
#include "wits/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 256 << 20,
    FIRST_BUDGET = 50000,
    FIRST_ROOM = 1 << 14, /* frames of a few words each */
    MOST_ROOM = 1 << 23,
    FIRST_SHUFFLES = 4,
    MOST_SHUFFLES = 1024
};

typedef enum order {
    AS_WRITTEN,
    SHORTEST_FIRST,
    SHUFFLED
} order;

typedef struct solver {
    wt_context context;
    wits_hddl_def def;
    wits_hddl_result result;
    char *text; /* of the file being read */
    void *workspace;
    wt_hddl_model model;
    wt_hddl_program program;
    wt_planner planner;
    uint32_t room, repeats;
    bool hasty, wary;
    uint64_t draws;
    uint32_t *fact_order;
} solver;

static const wits_hddl_def DEFAULTS = {.budget = 1000000000};

void wits_hddl_defaults(wits_hddl_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static const wt_form *read_file(solver *s, const char *path, const char *text)
{
    size_t size = text ? strlen(text) : 0;
    wits_error error;
    free(s->text);
    s->text = text ? NULL : wits_read_file(path, LARGEST_FILE, &size, &error);
    if (text || s->text)
        return wt_read_forms(&s->context, path, text ? text : s->text, size);
    wt_error(&s->context, (wt_source){path}, WITS_DIAGNOSTIC_FILE, "%s", error.message);
    return NULL;
}

static uint32_t power_of_two(size_t least)
{
    uint32_t size = 64;
    while (size < least && size < 1u << 24)
        size *= 2;
    return size;
}

/* Untouched pages cost nothing, so only the tables that are cleared have to be kept small. */
static void make_room(solver *s, uint64_t budget)
{
    size_t fact_words = 1;
    for (uint32_t i = 0; i < s->model.facts.count; i++)
        fact_words += 5 + 2 * (size_t)s->model.facts.items[i].count;
    wt_planner *p = &s->planner;
    const size_t atom_room = fact_words + 4 * (size_t)s->room;
    p->frame_room = 8 * s->room + s->program.tasks.items[0].variable_count;
    p->choice_room = s->room;
    p->seen_mask = power_of_two(budget / 8) - 1;
    p->atoms = (wt_atoms){.room = (uint32_t)(atom_room < 1u << 27 ? atom_room : 1u << 27) - 1,
                          .bucket_mask = power_of_two(fact_words / 2 + s->room / 16) - 1,
                          .trail_room = s->model.facts.count + 2 * s->room};
    free(s->workspace);
    s->workspace = malloc(((size_t)p->frame_room + p->seen_mask + 1) * sizeof(uint64_t) +
                          p->choice_room * sizeof(wt_choice) + p->atoms.trail_room * sizeof(wt_undo) +
                          ((size_t)p->atoms.bucket_mask + 1) * sizeof(wt_bucket) + p->atoms.room * sizeof(uint32_t));
    if (!s->workspace)
        longjmp(s->context.out_of_memory, 1);
    p->frames = s->workspace;
    p->seen = p->frames + p->frame_room;
    p->choices = (wt_choice *)(p->seen + p->seen_mask + 1);
    p->atoms.trail = (wt_undo *)(p->choices + p->choice_room);
    p->atoms.buckets = (wt_bucket *)(p->atoms.trail + p->atoms.trail_room);
    p->atoms.words = (uint32_t *)(p->atoms.buckets + p->atoms.bucket_mask + 1);
}

static uint32_t draw_below(solver *s, uint32_t count)
{
    return (uint32_t)(wt_mix(1, s->draws++) % count);
}

static void order_methods(solver *s, uint32_t task, order how)
{
    const wt_range range = s->program.tasks.items[task].methods;
    wt_method *methods = s->program.methods.items + range.first;
    uint64_t *keys = wt_new(&s->context, range.count + 1, sizeof *keys);
    for (uint32_t i = 0; i < range.count; i++) {
        const wt_method method = methods[i];
        const uint64_t rank =
            how == SHUFFLED ? draw_below(s, 1u << 30)
            : how == SHORTEST_FIRST
                ? wt_hddl_least_actions(&s->model, &s->model.tasks.items[task].methods.items[method.name])
                : 0;
        const uint64_t key = rank << 32 | method.name;
        uint32_t at = i;
        for (; at > 0 && key < keys[at - 1]; at--) {
            methods[at] = methods[at - 1];
            keys[at] = keys[at - 1];
        }
        methods[at] = method;
        keys[at] = key;
    }
}

/* Backwards, since the newest fact is found first. */
static void add_facts(solver *s, order how)
{
    const wt_literals *facts = &s->model.facts;
    for (uint32_t i = 0; i < facts->count; i++) {
        const uint32_t other = how == SHUFFLED ? draw_below(s, i + 1) : i;
        s->fact_order[i] = s->fact_order[other];
        s->fact_order[other] = i;
    }
    for (uint32_t i = facts->count; i-- > 0;) {
        const wt_literal *fact = &facts->items[s->fact_order[i]];
        uint32_t values[WT_MAX_ARITY];
        for (uint32_t k = 0; k < fact->count; k++)
            values[k] = (uint32_t)~fact->terms[k];
        s->planner.cramped |= !wt_atoms_set(&s->planner.atoms, fact->symbol, values, fact->count, true);
    }
}

/* True once the matter is settled. */
static bool attempt(solver *s, order how, uint64_t budget)
{
    wt_planner *p = &s->planner;
    const uint64_t given = budget < s->def.budget - s->result.work ? budget : s->def.budget - s->result.work;
    make_room(s, given);
    for (uint32_t i = 0; i < s->program.tasks.count; i++)
        if (s->program.tasks.items[i].methods.count > 1)
            order_methods(s, i, how);
    wt_planner_clear(p);
    add_facts(s, how);
    p->hasty = s->hasty;
    p->wary = s->wary && how != AS_WRITTEN;
    p->repeats = s->repeats;
    budget = given;
    wt_planner_begin(p, 0, NULL);
    const wt_plan_status status = wt_planner_run(p, &budget);
    /* Starting again is work too, or a search that ends at once could start for ever. */
    const uint64_t spent = given - budget + s->model.facts.count + p->seen_mask / 16;
    s->result.work += spent < s->def.budget - s->result.work ? spent : s->def.budget - s->result.work;
    if (p->cramped && s->room < MOST_ROOM)
        s->room *= 8;
    if (status == WT_PLAN_NONE && p->lossy && p->wary) {
        s->wary = false;
    } else if (status == WT_PLAN_NONE && p->lossy) {
        s->repeats += !s->hasty;
        s->hasty = false;
    }
    s->result.status = status == WT_PLAN_FOUND                              ? WITS_HDDL_SOLVED
                       : status == WT_PLAN_NONE && !p->lossy && !p->cramped ? WITS_HDDL_UNSOLVABLE
                                                                            : WITS_HDDL_OUT_OF_BUDGET;
    return s->result.status != WITS_HDDL_OUT_OF_BUDGET || s->result.work == s->def.budget;
}

static void search(solver *s)
{
    s->planner.domain =
        (wt_domain){s->program.tasks.items, s->program.methods.items, s->program.steps.items, s->program.terms.items};
    s->fact_order = wt_new(&s->context, s->model.facts.count + 1, sizeof *s->fact_order);
    s->room = FIRST_ROOM;
    s->hasty = s->wary = true;
    uint32_t shuffles = FIRST_SHUFFLES;
    for (uint64_t budget = FIRST_BUDGET + 8 * (uint64_t)s->model.facts.count;;
         budget = budget < s->def.budget / 4 ? budget * 4 : budget) {
        if (attempt(s, SHORTEST_FIRST, budget) || attempt(s, AS_WRITTEN, budget))
            return;
        for (uint32_t i = 0; i < shuffles; i++)
            if (attempt(s, SHUFFLED, budget / shuffles))
                return;
        shuffles *= shuffles < MOST_SHUFFLES && budget < s->def.budget / 4 ? 2 : 1;
    }
}

static void report_faults(solver *s, wits_error *error)
{
    wt_sort_diagnostics(&s->context);
    const wits_diagnostic *first = s->context.diagnostics;
    if (first->line == 0)
        wt_fail(error, WITS_ERROR_FILE, "%s", first->message);
    else
        wt_fail(error, WITS_ERROR_DATA, "%s:%u:%u: %s", first->file, first->line, first->column, first->message);
    for (uint32_t i = 1; error && i < s->context.diagnostic_count; i++) {
        const wits_diagnostic *d = &first[i];
        const char *line = wt_format(&s->context, "\n%s:%u:%u: %s", d->file, d->line, d->column, d->message);
        const size_t length = strlen(error->message);
        if (length + strlen(line) < sizeof error->message)
            memcpy(error->message + length, line, strlen(line) + 1);
    }
    if (error) {
        error->line = first->line;
        error->column = first->column;
    }
}

static bool solve_within_memory(solver *s, wits_error *error)
{
    if (setjmp(s->context.out_of_memory) != 0)
        return false;
    const wt_form *domain = read_file(s, s->def.domain_path, s->def.domain_text);
    const wt_form *problem = read_file(s, s->def.problem_path, s->def.problem_text);
    s->model.context = &s->context;
    if (domain && problem)
        wt_hddl_read(&s->model, domain, problem);
    if (s->context.error_count > 0) {
        report_faults(s, error);
        return true;
    }
    wt_hddl_infer(&s->model);
    s->program = wt_hddl_lower(&s->model);
    search(s);
    if (s->result.status == WITS_HDDL_SOLVED)
        wt_hddl_write_plan(&s->model, &s->program, &s->planner, &s->result);
    return true;
}

wits_hddl_result wits_hddl_solve(const wits_hddl_def *def, wits_error *error)
{
    wits_hddl_result result = {.status = WITS_HDDL_BAD_INPUT};
    wits_hddl_def full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, def, error))
        return result;
    if (!full.domain_path || !full.problem_path || full.budget == 0) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "planning needs two paths and a budget");
        return result;
    }
    solver *s = calloc(1, sizeof *s);
    if (s) {
        s->def = full;
        s->result = result;
    }
    if (s && solve_within_memory(s, error))
        result = s->result;
    else
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory while planning");
    if (s) {
        wt_context_release(&s->context);
        free(s->text);
        free(s->workspace);
    }
    free(s);
    return result;
}
