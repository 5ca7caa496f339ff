/* Messages, JSON and progress. */
#include "cli/cli.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

cli_status cli_report(const char *file, const wits_error *error)
{
    if (file && error->line)
        fprintf(stderr, "%s:%u:%u: %s\n", file, error->line, error->column ? error->column : 1, error->message);
    else /* A message about reading or writing already names its file. */
        fprintf(stderr, "%s: %s\n", file && error->result != WITS_ERROR_FILE ? file : "wits", error->message);
    return CLI_BAD_INPUT;
}

cli_status cli_complain(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    fputs("wits: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    return CLI_BAD_INPUT;
}

cli_status cli_misuse(const cli_arguments *arguments, const char *format, ...)
{
    const cli_command *command = arguments->command;
    va_list values;
    va_start(values, format);
    fprintf(stderr, "wits %s: ", command->name);
    vfprintf(stderr, format, values);
    fprintf(stderr, "\nusage: wits %s %s\n", command->name, command->usage);
    va_end(values);
    return CLI_BAD_INPUT;
}

cli_status cli_print_json(json_t *object)
{
    char *text = object ? json_dumps(object, JSON_REAL_PRECISION(DBL_DIG)) : NULL;
    json_decref(object);
    if (!text)
        return cli_complain("out of memory");
    puts(text);
    free(text);
    return CLI_DONE;
}

void cli_bake_progress(void *user, uint32_t done, uint32_t total)
{
    (void)user;
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (done < total)
        fprintf(stderr, "baking the navmesh: %u of %u tiles", done, total);
}
