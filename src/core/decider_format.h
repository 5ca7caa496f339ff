/* The pack's records for utility, plans and boards. The rules of core/format.h hold here too. */
#ifndef WT_CORE_DECIDER_FORMAT_H
#define WT_CORE_DECIDER_FORMAT_H

#include "wits/board.h"

/* A run of records in another table. */
typedef struct wt_range {
    uint32_t first, count;
} wt_range;

/* A number or a name that is fixed, or else that an expression gives. */
typedef struct wt_amount {
    uint32_t constant;
    uint32_t expression; /* optional */
} wt_amount;

/* A variable, and the values that it takes in turn. */
typedef struct wt_subjects {
    wits_name key;       /* that holds it; 0 if there is none */
    uint32_t source;     /* optional: a fact that lists them */
    wt_range items;      /* or else, of indices: expressions */
    uint32_t slot, type; /* derived */
} wt_subjects;

typedef enum wt_curve {
    WT_CURVE_LINEAR,
    WT_CURVE_SQUARE,
    WT_CURVE_CUBE,
    WT_CURVE_ROOT,
    WT_CURVE_SMOOTH,
    WT_CURVE_BELL,
    WT_CURVE_STEP,
    WT_CURVE_POINTS,
    WT_CURVE_RAW, /* the input as it is, unbounded */
    WT_CURVE_COUNT
} wt_curve;

/* low + (high - low) * curve(how far the input is on the way from `from` to `to`) */
typedef struct wt_consideration {
    uint32_t slot; /* derived: optional; of the input, if it is a stored value and the amounts are fixed */
    float scale;   /* derived: 1 / (to - from), if so */
    uint32_t curve;
    wt_amount from, low, high, to;
    uint32_t input; /* an expression */
    wits_name name;
    wt_range points;    /* of curve_points */
    uint32_t is_truth;  /* in a query: its input is only ever 0 or 1 */
    uint32_t is_steady; /* in a query: its amounts are the same for all candidates */
} wt_consideration;

typedef enum wt_combine {
    WT_COMBINE_PRODUCT,
    WT_COMBINE_COMPENSATED,
    WT_COMBINE_SUM
} wt_combine;

typedef enum wt_utility_flag {
    WT_DRAWS = 1, /* by weight, where it would otherwise take the best */
    WT_URGENT = 2 /* an emergency; of a node, that it has one */
} wt_utility_flag;

typedef struct wt_option {
    uint32_t flags, combine;
    wt_amount base, rank;
    wt_range considerations;
    wt_subjects subjects;
    wits_name name;
    uint32_t plain; /* derived: a plain product of stored values through polynomials, all from 0 to 1 */
} wt_option;

/* Its options match its node's children. */
typedef struct wt_utility {
    uint32_t flags;
    wt_range options;
    wt_amount cutoff, persistence, reconsider;
} wt_utility;

enum {
    WT_MAX_ARITY = 29,
    WT_MAX_SCORED_METHODS = 32,
    WT_MAX_PLAN_STEPS = 256
};

/* A term is one of these in its top two bits, and a value or a variable's number below. */
typedef enum wt_term_kind_id {
    WT_TERM_BOUND,
    WT_TERM_FREE, /* a match gives it its value */
    WT_TERM_CONSTANT,
    WT_TERM_ANY
} wt_term_kind_id;

static inline uint32_t wt_term_of(wt_term_kind_id kind, uint32_t index)
{
    return (uint32_t)kind << 30 | index;
}

static inline uint32_t wt_term_kind(uint32_t term)
{
    return term >> 30;
}

static inline uint32_t wt_term_index(uint32_t term)
{
    return term & 0x3fffffffu;
}

/* Conditions come before WT_STEP_COPY. */
typedef enum wt_step_kind {
    WT_STEP_MATCH, /* subject: a relation. It binds free terms, in each way that it can */
    WT_STEP_HOLDS,
    WT_STEP_LACKS,
    WT_STEP_SAME, /* of two terms */
    WT_STEP_DIFFERS,
    WT_STEP_TEST, /* subject: an expression */
    WT_STEP_COPY, /* subject: a variable, which gets its one term */
    WT_STEP_ADD,  /* subject: a relation */
    WT_STEP_REMOVE,
    WT_STEP_CALL,     /* subject: a task */
    WT_STEP_EVALUATE, /* subject: an expression; target: a variable */
    WT_STEP_ASSIGN,   /* subject: an expression; target: the name of a key */
    WT_STEP_KIND_COUNT
} wt_step_kind;

typedef struct wt_step {
    uint32_t kind, subject;
    wt_range terms;
    wt_range live; /* of terms: for a call, the variables that have values and are needed after it */
    uint32_t target;
    wits_name text; /* as it was written */
    uint32_t key;   /* derived: the key that it assigns */
} wt_step;

/* The key where expressions read a variable. */
typedef struct wt_binding_slot {
    wits_name key;
    uint32_t slot, type; /* derived */
} wt_binding_slot;

/* Its first variables are its task's arguments. */
typedef struct wt_method {
    wits_name name;
    wt_range steps;
    uint32_t score;     /* optional expression */
    wt_range variables; /* of the whole table of variables: those that have names */
} wt_method;

typedef struct wt_task {
    wits_name name;
    uint32_t arity, variable_count; /* the most that any of its methods has */
    wt_range methods;
    uint32_t action; /* optional: for a primitive task, the child of the plan's node that does it */
    uint32_t scored;
    uint32_t sure; /* derived: it has a plan whatever the facts */
} wt_task;

/* A fact of a relation, or one for each subject. */
typedef struct wt_row {
    uint32_t relation;
    wt_range values;           /* of indices: expressions */
    uint32_t condition, order; /* optional expressions */
    wt_subjects subjects;
} wt_row;

/* Within it, tasks, methods, steps and terms are counted from its own first. Task 0 is the root. */
typedef struct wt_plan {
    wt_range tasks, methods, steps, terms, rows;
    uint32_t budget, give_up, most_steps;
    uint32_t has_own_relations; /* some that no row fills */
    wt_amount reconsider;
    uint32_t widest; /* derived: the most arguments of a primitive task */
} wt_plan;

/* The measures of a wits_board_def. A pack has at most one, and its cells are the table of cells. */
typedef struct wt_board {
    uint32_t kind, width, height;
    wits_vec3 origin;
    float spacing, rise, climb_cost, max_climb, zone_cost;
    uint32_t zone_stops, pass_friends;
} wt_board;

#endif
