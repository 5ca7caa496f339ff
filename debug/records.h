/* The records of a trace, for answering questions. */
#ifndef DEBUG_RECORDS_H
#define DEBUG_RECORDS_H

#include "wits/base.h"

#include <jansson.h>

/* The steps of weighing, which are most of a trace. */
#define WD_WEIGHING " option considered scored refused value candidate rated missed "

/* A text that the line does not have is "". */
typedef struct wd_record {
    const char *agent, *type, *text, *name, *other, *node, *file;
    int64_t tick;
    double time;
    double number; /* its value, or the first part of that */
    wits_vec3 point;
    uint32_t line, reason;
    size_t weighings; /* how many in a row, up to and with this one, are steps of weighing */
} wd_record;

/* All zero is an empty list. */
typedef struct wd_records {
    wd_record *items;
    size_t count, capacity;
} wd_records;

/* Keeps a line of a trace, if it is about an agent. False when out of memory. */
bool wd_add_record(wd_records *records, const json_t *line);
void wd_records_release(wd_records *records);

#endif
