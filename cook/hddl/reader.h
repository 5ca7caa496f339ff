/* What the files that read HDDL share. */
#ifndef WT_COOK_HDDL_READER_H
#define WT_COOK_HDDL_READER_H

#include "hddl/model.h"

typedef enum wt_hddl_space {
    WT_HDDL_TYPES,
    WT_HDDL_OBJECTS,
    WT_HDDL_RELATIONS,
    WT_HDDL_TASKS,
    WT_HDDL_SPACES
} wt_hddl_space;

typedef struct wt_hddl_reader {
    wt_hddl_model *model;
    wt_context *context;
    wt_index_map indices[WT_HDDL_SPACES];
    wt_names names[WT_HDDL_SPACES];
    uint32_t expanded; /* literals that quantifiers have made */
} wt_hddl_reader;

/* A word from a list such as "a b - t c", and its type, or NULL. */
typedef struct wt_typed {
    const wt_form *word, *type;
} wt_typed;

typedef struct wt_typed_list {
    wt_typed *items;
    uint32_t count, capacity;
} wt_typed_list;

/* From item `first` of a list, which may be NULL. */
wt_typed_list wt_hddl_typed(wt_hddl_reader *r, const wt_form *list, uint32_t first);

/* WT_NONE after reporting it. */
uint32_t wt_hddl_find(wt_hddl_reader *r, wt_hddl_space space, const wt_form *word);

/* NULL is the type of all objects, as is one that is at fault. */
uint32_t wt_hddl_type_of(wt_hddl_reader *r, const wt_form *type);

/* The relation that holds of a type's objects. */
uint32_t wt_hddl_relation_of(wt_hddl_reader *r, uint32_t type_index);

/* What follows a keyword such as ":parameters", or NULL. */
const wt_form *wt_hddl_after(const wt_form *list, const char *keyword);

/* These fill in a task's one method, or add one. */
void wt_hddl_read_action(wt_hddl_reader *r, const wt_form *form, uint32_t task);
void wt_hddl_read_method(wt_hddl_reader *r, const wt_form *form);
void wt_hddl_read_network(wt_hddl_reader *r, const wt_form *form, const wt_form *goal);
void wt_hddl_read_facts(wt_hddl_reader *r, const wt_form *init);

#endif
