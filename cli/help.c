#include "cli/scenario.h"

void cli_print_overview(FILE *stream)
{
    fputs("wits: " CLI_PURPOSE "\n\n"
          "usage: wits COMMAND [ARGUMENTS]\n\ncommands:\n",
          stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-7s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'wits COMMAND --help' lists a command's options, and 'wits --version' prints the version.\n"
          "Exit status: " CLI_STATUSES "\n",
          stream);
}

const cli_option cli_common_options[] = {{"json", CLI_FLAG, NULL, "print the result as one JSON object"},
                                         {"help", CLI_FLAG, NULL, "print this help", .letter = 'h'},
                                         {0}};

cli_spelling cli_spell_option(const cli_option *option)
{
    cli_spelling spelling;
    char letter[8] = "";
    if (option->letter)
        snprintf(letter, sizeof letter, "-%c, ", option->letter);
    snprintf(spelling.text, sizeof spelling.text, "%s--%s %s", letter, option->name,
             option->value ? option->value : "");
    return spelling;
}

static void print_options(const cli_option *options)
{
    for (const cli_option *option = options; option && option->name; option++)
        printf("  %-20s %s\n", cli_spell_option(option).text, option->help);
}

void cli_print_help(const cli_command *command)
{
    printf("wits %s: %s\n\nusage: wits %s %s\n\n", command->name, command->summary, command->name, command->usage);
    if (command->details)
        printf("%s\n\n", command->details);
    puts("options:");
    print_options(command->options);
    print_options(cli_common_options);
}

static cli_status run(const cli_arguments *arguments)
{
    if (cli_given(arguments, "man"))
        return cli_spare_data(arguments, "man") == CLI_DONE ? cli_write_manual(cli_text(arguments, "man"))
                                                            : CLI_BAD_INPUT;
    if (arguments->operand_count == 0) {
        cli_print_overview(stdout);
        return CLI_DONE;
    }
    const cli_command *command = cli_find_command(arguments->operands[0]);
    if (!command)
        return CLI_BAD_INPUT;
    cli_print_help(command);
    return CLI_DONE;
}

static const cli_option options[] = {{"man", CLI_TEXT, "FILE", "write the help of all commands as a man page"}, {0}};

const cli_command cli_help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "list the commands, or the options of one",
    .options = options,
    .most_operands = 1,
    .run = run,
};
