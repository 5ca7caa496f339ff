/* A bare word in a plan that is no variable is taken as a name. This finds those that were probably meant otherwise. */
#ifndef WT_COOK_COMPILE_LITERALS_H
#define WT_COOK_COMPILE_LITERALS_H

#include "compile/cook.h"

/* One such word, as an argument of a pattern or a call. */
typedef struct wt_literal {
    const wt_doc *word;
    const wt_doc *relation; /* NULL in a call */
    uint32_t number;        /* of that relation in the plan */
    uint32_t column;
    uint32_t method;
    bool could_bind; /* a variable would take its value here */
} wt_literal;

/* The name that an expression always gives, or 0. */
wits_name wt_constant_name(const wt_cook *cook, uint32_t expression);

/* Takes all the literals of one plan, and its rows in the pack. */
void wt_warn_of_literals(wt_cook *cook, const wt_literal *literals, uint32_t count, wt_range rows);

#endif
