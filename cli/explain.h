/* Answers in words, from a trace. Each adds lines to an answer, about the moment of the last record. */
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "cli/records.h"

typedef struct cli_answer {
    const cli_records *records;
    const char *agent;
    json_t *lines; /* objects with `depth` and `text`, and where known `time`, `file` and `line` */
} cli_answer;

/* What it is doing, and back from there to what it sensed. */
void cli_explain_action(const cli_answer *answer);

/* Why a branch, option or method is not running. False if the agent never came to one of that name. */
bool cli_explain_refusal(const cli_answer *answer, const char *name);

/* Whether it sees another, and why or why not. */
void cli_explain_sight(const cli_answer *answer, const char *other);

/* How it came to know of another, through all who passed the word on. */
void cli_explain_knowledge(const cli_answer *answer, const char *other);

/* Its last position query. */
void cli_explain_position(const cli_answer *answer);

#endif
