/* Answers in words, from a trace. */
#ifndef DEBUG_EXPLAIN_H
#define DEBUG_EXPLAIN_H

#include "debug/records.h"

/* Answers a question about an agent at the moment of the last record:
 *
 *   "action"    what it is doing, and back from there to what it sensed
 *   "not"       why the branch, option or method `about` is not running
 *   "refusal"   of that, only what happened when it last came to it
 *   "sees"      whether it sees `about`, and why or why not
 *   "knows"     how it came to know of `about`, through all who passed the word on
 *   "position"  its last position query
 *
 * The answer is a list of objects with `depth` and `text`, and where known `time`, `file` and `line`. NULL for any
 * other question. */
json_t *wd_explain(const wd_records *records, const char *agent, const char *question, const char *about);

#endif
