/* Compiling groups and the population. */
#ifndef WT_COOK_COMPILE_GROUPS_H
#define WT_COOK_COMPILE_GROUPS_H

#include "compile/tree.h"

static inline bool wt_is_group_kind(const wt_kind *kind)
{
    return wt_inherited(kind, NULL, "group") != NULL;
}

/* Whether the data has groups, players or a `population`, and so needs a root. */
bool wt_needs_root(const wt_cook *cook);

/* The archetype that cook adds for a root if the data names none; else NULL. */
wt_doc *wt_default_root(wt_cook *cook);

/* NULL if there is none. */
wt_kind *wt_root_kind(const wt_cook *cook);

/* NULL if the library can spawn it. */
const char *wt_why_unspawnable(const wt_cook *cook, const wt_kind *kind);

/* Also its `viewer` and its `presence`. */
void wt_compile_group(wt_builder *b, wt_archetype *archetype);

/* Reports an action that needs a group or a director, in a brain that is neither. */
void wt_check_authority(wt_builder *b, const wt_phrase *phrase, uint32_t traits);

/* A table of archetypes and formulas. */
wt_range wt_compile_quotas(wt_builder *b, const wt_doc *table);

/* After the level, since groups and proxies take after archetypes that are finished only then. */
void wt_finish_groups(wt_cook *cook);
void wt_compile_population(wt_cook *cook);

/* The cast entry whose group an entry joins, or 0. */
wits_name wt_group_of_cast(wt_cook *cook, const wt_doc *entry, const wt_kind *kind);

void wt_add_group_names(wt_cook *cook, const char *set, wt_names *names);

#endif
