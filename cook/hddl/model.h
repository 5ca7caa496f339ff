/* An HDDL domain with its problem, between the text and the planner's steps. Quantifiers have been written out over the
 * problem's objects, and types are relations like any other. */
#ifndef WT_COOK_HDDL_MODEL_H
#define WT_COOK_HDDL_MODEL_H

#include "hddl/forms.h"
#include "mind/planner.h"
#include "wits/hddl.h"

/* A term is a variable's number, or the complement of an object's. */
typedef int32_t wt_hddl_term;

#define WT_EQUALITY WT_NONE

/* A fact, a condition or an effect; or a task with its arguments. */
typedef struct wt_literal {
    uint32_t symbol; /* a relation, WT_EQUALITY or a task */
    uint32_t count;
    wt_hddl_term *terms;
    bool negative;
} wt_literal;

typedef struct wt_literals {
    wt_literal *items;
    uint32_t count, capacity;
} wt_literals;

typedef struct wt_hddl_method {
    const char *name;
    WT_LIST_OF(uint32_t, types); /* of its variables; the first are its task's arguments */
    wt_literals conditions, calls, effects, goals;
} wt_hddl_method;

typedef struct wt_hddl_task {
    const char *name;
    uint32_t arity;
    uint32_t *types;
    bool is_primitive;
    WT_LIST_OF(wt_hddl_method, methods);

    /* Inferred. */
    wt_literals needs;   /* over its arguments: true whenever it starts, in any plan */
    wt_literals changes; /* all that it may do. A term past its arguments is any object of type `term - arity` */
    uint32_t least_actions;
} wt_hddl_task;

typedef struct wt_hddl_type {
    const char *name;
    WT_LIST_OF(uint32_t, parents);
    uint64_t *members; /* a bit for each object */
    uint32_t relation; /* WT_NONE until a variable has it */
} wt_hddl_type;

typedef struct wt_hddl_relation {
    uint32_t arity, fact_count;
    bool is_type, changes;
} wt_hddl_relation;

typedef struct wt_hddl_model {
    wt_context *context;
    wt_names objects;
    WT_LIST_OF(wt_hddl_type, types);
    WT_LIST_OF(wt_hddl_relation, relations);
    WT_LIST_OF(wt_hddl_task, tasks); /* the first is the problem's own network */
    wt_literals facts;
} wt_hddl_model;

static inline bool wt_is_member(const wt_hddl_type *type, uint32_t object)
{
    return type->members[object / 64] >> object % 64 & 1;
}

/* Reports faults to the context. */
void wt_hddl_read(wt_hddl_model *model, const wt_form *domain, const wt_form *problem);

/* Works out what each task needs and may change. */
void wt_hddl_infer(wt_hddl_model *model);

/* A literal over a task's arguments, as its caller would write it. */
wt_literal wt_hddl_as_caller(wt_context *context, const wt_literal *literal, const wt_literal *call);
bool wt_literals_have(const wt_literals *list, const wt_literal *literal);

/* The first of a method's calls before which a literal must already hold, if it is to hold before call `at`. */
uint32_t wt_hddl_earliest(const wt_hddl_model *model, const wt_hddl_method *method, const wt_literal *literal,
                          uint32_t at);

/* Whether a call of a method may make a literal hold. */
bool wt_hddl_may_bring_about(const wt_hddl_model *model, const wt_hddl_method *method, const wt_literal *call,
                             const wt_literal *literal);

/* A method's `name` is its position among those of its task in the model. */
typedef struct wt_hddl_program {
    WT_LIST_OF(wt_task, tasks);
    WT_LIST_OF(wt_method, methods);
    WT_LIST_OF(wt_step, steps);
    WT_LIST_OF(uint32_t, terms);
} wt_hddl_program;

wt_hddl_program wt_hddl_lower(const wt_hddl_model *model);

/* The fewest actions that a method can come to; UINT32_MAX if it can never end. */
uint32_t wt_hddl_least_actions(const wt_hddl_model *model, const wt_hddl_method *method);

/* Fills in the result's `plan` and `actions` from a planner that has found one, and can then not go on. */
void wt_hddl_write_plan(const wt_hddl_model *model, const wt_hddl_program *program, const wt_planner *planner,
                        wits_hddl_result *result);

#endif
