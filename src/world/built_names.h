/* Checks the names in what a builder was told. A thing may be named before it is begun, so this waits for the end. */
#ifndef WT_WORLD_BUILT_NAMES_H
#define WT_WORLD_BUILT_NAMES_H

#include "core/tables.h"

/* Writes the first fault, if there is one, to an `error` that holds none. */
void wt_check_built_names(const wt_tables *tables, wits_error *error);

#endif
