/* A variable that takes each value of a list in turn, such as each hostile or each cell. It lives in a key of the
 * agent's own, where expressions read it. */
#ifndef WT_MIND_SUBJECTS_H
#define WT_MIND_SUBJECTS_H

#include "facts/expression.h"

enum {
    WT_TRACED_SUBJECTS = 128 /* of one option; any more are weighed but not traced */
};

/* Fills in the derived fields. */
bool wt_subjects_prepare(const wt_tables *tables, const wt_archetype *archetype, wt_subjects *subjects);

/* Gives the variable its next value. Start `cursor` at 0. Without a variable there is one turn. */
bool wt_next_subject(wits_call *call, const wt_subjects *subjects, uint32_t *cursor);

static inline wits_value wt_subject_of(const wits_call *call, const wt_subjects *subjects)
{
    return subjects->key ? wt_value_read(subjects->type, call->keys + subjects->slot) : (wits_value){0};
}

static inline void wt_set_subject(wits_call *call, const wt_subjects *subjects, const wits_payload *value)
{
    if (subjects->key)
        memcpy(call->keys + subjects->slot, value, wt_type_words(subjects->type) * sizeof(uint32_t));
}

#endif
