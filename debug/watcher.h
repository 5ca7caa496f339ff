/* Cooks a game's data on a thread of its own, whenever a file of it or the condition to break on changes. */
#ifndef DEBUG_WATCHER_H
#define DEBUG_WATCHER_H

#include "wits/cook.h"

#include <jansson.h>

/* What came of one cooking. */
typedef struct wd_data {
    wits_cooked *cooked;
    wits_pack *pack; /* NULL if there are errors */
    json_t *faults;  /* a list of objects with `file`, `line`, `column`, `message` and `is_error` */
    char condition[400], condition_fault[400];
    struct wd_data *next;
} wd_data;

void wd_data_destroy(wd_data *data);

/* The expression to break on, or WITS_NO_INDEX. */
uint32_t wd_break_in(const wits_pack *pack);

typedef struct wd_watcher wd_watcher;

/* It begins by cooking once. NULL when out of memory or threads. */
wd_watcher *wd_watcher_create(const char *path, const wits_schema *schema);
void wd_watcher_destroy(wd_watcher *watcher);

/* Cooks again now, with another condition unless that is NULL. "" is none. */
void wd_watcher_ask(wd_watcher *watcher, const char *condition);

/* The newest that has not been taken, or NULL. */
wd_data *wd_watcher_take(wd_watcher *watcher);

#endif
