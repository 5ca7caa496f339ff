/* What a command is, and what all commands share. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "cli/commands.h"
#include "cli/tools/error.h"
#include "cli/tools/queries.h"
#include "debug/json.h"
#include "wits/level.h"

#include <jansson.h>
#include <stdio.h>

typedef enum cli_status {
    CLI_DONE = 0,
    CLI_FAILED = 1,   /* an expectation failed, or no plan exists */
    CLI_BAD_INPUT = 2 /* or bad usage */
} cli_status;

typedef enum cli_type {
    CLI_FLAG,
    CLI_TEXT,
    CLI_TEXTS,   /* may be given up to CLI_MOST_TEXTS times */
    CLI_INTEGER, /* from `least` to `most`; a `most` of 0 allows all 64 bits */
    CLI_NUMBER,  /* from `least` to `most` */
    CLI_POINT,
    CLI_CHOICE /* one of the words in `value`, which reads "a|b|c" */
} cli_type;

typedef struct cli_option {
    const char *name; /* without the dashes; NULL ends a table */
    cli_type type;
    const char *value; /* what stands for the value in the help; NULL for a flag */
    const char *help;
    double least, most;
    char letter; /* a short form, or 0 */
} cli_option;

enum {
    CLI_MOST_TEXTS = 8
};

typedef struct cli_value {
    const char *text; /* NULL if the option was not given */
    uint64_t integer; /* for a choice, its index */
    double number;
    wits_vec3 point;
    const char *texts[CLI_MOST_TEXTS + 1];
} cli_value;

typedef struct cli_arguments {
    const struct cli_command *command;
    cli_value *values; /* one for each of the command's options */
    const char **operands;
    uint32_t operand_count;
    bool json, help; /* every command has these two */
} cli_arguments;

#define CLI_ANY_NUMBER UINT32_MAX

typedef struct cli_command {
    const char *name;
    const char *usage;         /* what follows the name, such as "LEVEL --from X,Y,Z" */
    const char *summary;       /* one line for the list of commands */
    const char *details;       /* more for the command's own help, or NULL */
    const cli_option *options; /* may be NULL */
    uint32_t least_operands, most_operands;
    cli_status (*run)(const cli_arguments *arguments);
} cli_command;

#define CLI_DECLARE(name) extern const cli_command cli_##name##_command;
CLI_COMMANDS(CLI_DECLARE)
#undef CLI_DECLARE

/* Ends with NULL. */
extern const cli_command *const cli_commands[];

/* NULL, after saying so, if there is no such command. */
const cli_command *cli_find_command(const char *name);

#define CLI_PURPOSE "senses, decisions and movement for a game's characters"
#define CLI_STATUSES "0 done, 1 an expectation failed, 2 bad usage or bad input."

/* Those that every command has, for its help. */
extern const cli_option cli_common_options[];

typedef struct cli_spelling {
    char text[80];
} cli_spelling;

/* Such as "-o, --output PACK". */
cli_spelling cli_spell_option(const cli_option *option);

cli_status cli_write_manual(const char *path);
void cli_print_overview(FILE *stream);
void cli_print_help(const cli_command *command);

/* Reads a command line whose first word is the command's name. Release the result even on failure. */
cli_status cli_parse(const cli_command *command, int count, char **words, cli_arguments *arguments);
void cli_arguments_release(cli_arguments *arguments);

/* The value of an option in the command's table, or `otherwise` (NULL for text) if it was not given. */
bool cli_given(const cli_arguments *arguments, const char *name);
const char *cli_text(const cli_arguments *arguments, const char *name);
const char *const *cli_texts(const cli_arguments *arguments, const char *name); /* ends with NULL */
uint64_t cli_integer(const cli_arguments *arguments, const char *name, uint64_t otherwise);
double cli_number(const cli_arguments *arguments, const char *name, double otherwise);
wits_vec3 cli_point(const cli_arguments *arguments, const char *name);

/* These print to standard error and return CLI_BAD_INPUT. cli_report prints "file:line:column: message", or as much of
 * it as is known; `file` may be NULL. */
cli_status cli_report(const char *file, const wits_error *error);
cli_status cli_complain(const char *format, ...) CLI_PRINTF(1, 2);
cli_status cli_misuse(const cli_arguments *arguments, const char *format, ...) CLI_PRINTF(2, 3);

/* Prints an object on one line of standard output and releases it. NULL is reported as a lack of memory. */
cli_status cli_print_json(json_t *object);

static inline const char *cli_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* A wits_progress_fn that keeps one line up to date on standard error, if that is a terminal. `user` is not used. */
void cli_bake_progress(void *user, uint32_t done, uint32_t total);

/* clang-format off */
#define CLI_LEVEL_OPTIONS \
    {"up", CLI_CHOICE, "y|z", "the level file's up axis (default: what it states, or y)"}, \
    {"unit", CLI_NUMBER, "METRES", "one unit of the file, 0.01 for centimetres (default: what it states, or 1)", \
     1e-6, 1e6}

#define CLI_BODY_OPTIONS \
    {"radius", CLI_NUMBER, "METRES", "the body's radius (default: 0.4)", 0, 1000}, \
    {"height", CLI_NUMBER, "METRES", "its height (default: 1.8)", 0.01, 1000}, \
    {"step", CLI_NUMBER, "METRES", "the highest step that it climbs (default: 0.4)", 0, 1000}, \
    {"slope", CLI_NUMBER, "DEGREES", "the steepest ground that it walks (default: 45)", 0, 89}

#define CLI_QUERY_OPTIONS \
    {"from", CLI_POINT, "X,Y,Z", "the start, in metres with Y up"}, \
    {"to", CLI_POINT, "X,Y,Z", "the end"}, \
    {"queries", CLI_TEXT, "FILE", "many queries: rows that start X,Y,Z<tab>X,Y,Z, after an optional header"}
/* clang-format on */

/* Imports a level as CLI_LEVEL_OPTIONS direct. NULL after reporting a failure. */
wits_level *cli_load_level(const cli_arguments *arguments, const char *path);

typedef struct cli_queries {
    cli_query *items; /* to be freed with free() */
    uint32_t count;
    bool table; /* they came from --queries, so the answer is a list */
} cli_queries;

/* The one query or the table that CLI_QUERY_OPTIONS give. Reports a failure, and then leaves nothing to free. */
cli_status cli_load_queries(const cli_arguments *arguments, cli_queries *queries);

#endif
