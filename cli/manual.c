/* The man page, which is the commands' own help in roff. */
#include "cli/cli.h"
#include "cli/tools/output.h"

/* Ends the line. The zero-width character keeps a line that starts with a dot from being a request. */
static void put_text(FILE *page, const char *text)
{
    for (fputs("\\&", page); *text; text++) {
        const char *escape = *text == '\\' ? "\\e" : *text == '-' ? "\\-" : *text == '\n' ? "\n\\&" : NULL;
        if (escape)
            fputs(escape, page);
        else
            fputc(*text, page);
    }
    fputc('\n', page);
}

static void put_options(FILE *page, const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++) {
        fputs(".TP\n.B\n", page);
        put_text(page, cli_spell_option(option).text);
        put_text(page, option->help);
    }
}

cli_status cli_write_manual(const char *path)
{
    wits_error error;
    cli_output *output = cli_output_open(path, &error);
    if (!output)
        return cli_report(NULL, &error);
    FILE *page = cli_output_stream(output);
    fputs(".TH WITS 1 \"\" \"Wits " WITS_VERSION "\"\n.nh\n.ad l\n.SH NAME\nwits \\- " CLI_PURPOSE "\n"
          ".SH SYNOPSIS\n.B wits\n.I COMMAND\n.RI [ ARGUMENTS ]\n.br\n.B wits \\-\\-version\n"
          ".SH OPTIONS\nEvery command takes these.\n",
          page);
    put_options(page, cli_common_options);
    fputs(".SH COMMANDS\n", page);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        fprintf(page, ".SS wits %s\n\\fBwits %s\\fR ", (*command)->name, (*command)->name);
        put_text(page, (*command)->usage);
        fputs(".IP\n", page);
        put_text(page, (*command)->summary);
        if ((*command)->details) {
            fputs(".PP\n", page);
            put_text(page, (*command)->details);
        }
        put_options(page, (*command)->options);
    }
    fputs(".SH EXIT STATUS\n" CLI_STATUSES "\n.SH SEE ALSO\nThe manual, in share/doc/wits below the same prefix.\n",
          page);
    return cli_output_commit(output, &error) ? CLI_DONE : cli_report(NULL, &error);
}
