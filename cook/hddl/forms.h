/* Bracketed lists of words, as HDDL is written. */
#ifndef WT_COOK_HDDL_FORMS_H
#define WT_COOK_HDDL_FORMS_H

#include "data/context.h"

typedef struct wt_form {
    const char *word;    /* in lower case; "" for a list */
    const char *written; /* as it was written */
    wt_source at;
    struct wt_form *items;
    uint32_t count, capacity;
    bool is_list;
} wt_form;

/* The one list that a file holds, or NULL after reporting why not. */
const wt_form *wt_read_forms(wt_context *context, const char *file, const char *text, size_t size);

/* A list's first word, or "". */
static inline const char *wt_form_head(const wt_form *form)
{
    return form && form->count > 0 ? form->items[0].word : "";
}

#endif
