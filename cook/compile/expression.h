/* Compiling expressions: names are resolved, types and fairness are checked, and instructions come out. */
#ifndef WT_COOK_COMPILE_EXPRESSION_H
#define WT_COOK_COMPILE_EXPRESSION_H

#include "compile/cook.h"
#include "compile/syntax.h"
#include "facts/ops.h"

/* The parameters of the subtree that is being expanded. Each stands for the caller's expression. */
typedef struct wt_macros {
    wt_variables parameters; /* `value` is the argument */
    const struct wt_macros *caller;
} wt_macros;

/* What an expression may read. */
typedef struct wt_view {
    wt_kind *kind; /* its agent's archetype, or NULL if that could be any */
    const wt_macros *macros;
    bool has_self;
    bool has_other;    /* `other` is a second entity, whose facts are read as they are */
    bool by_name;      /* slots are not known, so values are looked up by name */
    bool omniscient;   /* it may name members of the cast, and read the truth about them */
    bool lenient;      /* it is only being checked, and unknown words may be declared by whoever uses it */
    bool in_query;     /* it is tried on the candidates of a position query */
    bool counts_truth; /* true and false will do as 1 and 0 */
} wt_view;

/* Returns the expression's index, even after a fault. For a name, `among` is its set, or NULL. */
uint32_t wt_compile_expression(wt_cook *cook, const wt_view *view, const wt_doc *doc, uint32_t type, const char *among);

/* WT_NONE if `doc` is NULL. */
uint32_t wt_compile_optional(wt_cook *cook, const wt_view *view, const wt_doc *doc, uint32_t type);

/* The same from text that is not in a file, such as a default. */
uint32_t wt_compile_text(wt_cook *cook, const wt_view *view, const char *text, wt_source at, uint32_t type);

/* The variable that holds an event for an archetype, which is added on first use. */
wt_variable *wt_listen(wt_cook *cook, wt_kind *kind, const wt_variable *event);

/* A number that is fixed if it can be. */
wt_amount wt_compile_amount(wt_cook *cook, const wt_view *view, const wt_doc *doc, float otherwise);

/* The index of a built-in fact in the pack, where it is added on first use. */
struct wt_fact_kind;
uint32_t wt_fact_index(wt_cook *cook, const struct wt_fact_kind *fact, wt_source at);

/* Reports a fact that only directors may read, in a view that is not omniscient. */
void wt_check_secret(wt_cook *cook, const wt_view *view, const struct wt_fact_kind *fact, wt_source at);

/* The rest is shared by the files of the expression compiler. */

/* Types that only literals have, until their use settles them. */
enum {
    WT_TRIPLE_TYPE = 100, /* a place or a vector */
    WT_NOTHING_TYPE = 101 /* `none`: nobody, no name or nowhere */
};

typedef struct wt_term {
    const wt_syntax *syntax;
    const wt_macros *macros;
} wt_term;

typedef struct wt_emitter {
    wt_cook *cook;
    wt_view view;
    struct {
        wt_op *items;
        uint32_t count, capacity;
    } ops;
    wt_term terms[8]; /* what it reads, for the trace */
    uint32_t term_count;
    uint32_t depth, work;
    uint32_t nesting;  /* of expressions that are evaluated as someone else */
    const char *among; /* the set of the last name-valued fact, for checking what it is compared with */
    bool inside_term;
} wt_emitter;

void wt_emit_op(wt_emitter *e, wt_op_code code, uint32_t target, uint32_t a, uint32_t b);

/* Each leaves a value in register `target`, using only later ones besides, and returns its type. */
uint32_t wt_emit(wt_emitter *e, const wt_syntax *syntax, uint32_t target);
uint32_t wt_emit_as(wt_emitter *e, const wt_syntax *syntax, uint32_t target, uint32_t type, const char *among);
uint32_t wt_emit_word(wt_emitter *e, const wt_syntax *syntax, uint32_t target, const char *among);
uint32_t wt_emit_member(wt_emitter *e, const wt_syntax *syntax, uint32_t target);
uint32_t wt_emit_call(wt_emitter *e, const wt_syntax *syntax, uint32_t target);
uint32_t wt_emit_operator(wt_emitter *e, const wt_syntax *syntax, uint32_t target);

/* A function that is a built-in fact of two places. WITS_TYPE_NONE if there is none of that name. */
uint32_t wt_emit_pair(wt_emitter *e, const wt_syntax *syntax, uint32_t target);

/* Emits a place in world space. */
uint32_t wt_emit_resolved(wt_emitter *e, const wt_syntax *syntax, uint32_t target);

/* Whether a word means something here. */
bool wt_word_is_known(const wt_emitter *e, const char *word);

/* The parameter that a word stands for, or NULL; `*argument` gets its expression. */
const wt_variable *wt_find_macro(const wt_emitter *e, const wt_syntax *syntax, const wt_syntax **argument);

/* Stores what an emitter holds as an expression. */
uint32_t wt_finish_expression(wt_emitter *e, const wt_syntax *syntax, uint32_t type);

/* Reports a fault, and returns WT_UNKNOWN_TYPE. */
uint32_t wt_type_error(wt_emitter *e, const wt_syntax *syntax, const char *wanted, uint32_t type);

/* A function of the language, for the compiler and the reference. */
typedef struct wt_function {
    const char *name;
    uint32_t count;
    wits_type arguments[WT_MAX_PARTS], result;
    wt_op_code code;
    const char *help;
} wt_function;

/* Ends with a NULL name. */
extern const wt_function wt_functions[];

#endif
