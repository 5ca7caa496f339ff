#include "cli/cli.h"

void cli_print_overview(FILE *stream)
{
    fputs("wits: senses, decisions and movement for a game's characters\n\n"
          "usage: wits COMMAND [ARGUMENTS]\n\ncommands:\n",
          stream);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(stream, "  %-7s %s\n", (*command)->name, (*command)->summary);
    fputs("\n'wits COMMAND --help' lists a command's options, and 'wits --version' prints the version.\n"
          "Exit status: 0 done, 1 an expectation failed, 2 bad usage or bad input.\n",
          stream);
}

static void print_option(const cli_option *option)
{
    char spelling[80], letter[8] = "";
    if (option->letter)
        snprintf(letter, sizeof letter, "-%c, ", option->letter);
    snprintf(spelling, sizeof spelling, "%s--%s %s", letter, option->name, option->value ? option->value : "");
    printf("  %-20s %s\n", spelling, option->help);
}

void cli_print_help(const cli_command *command)
{
    printf("wits %s: %s\n\nusage: wits %s %s\n\n", command->name, command->summary, command->name, command->usage);
    if (command->details)
        printf("%s\n\n", command->details);
    puts("options:");
    for (const cli_option *option = command->options; option && option->name; option++)
        print_option(option);
    print_option(&(cli_option){"json", CLI_FLAG, NULL, "print the result as one JSON object"});
    print_option(&(cli_option){"help", CLI_FLAG, NULL, "print this help", .letter = 'h'});
}

static cli_status run(const cli_arguments *arguments)
{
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

const cli_command cli_help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "list the commands, or the options of one",
    .most_operands = 1,
    .run = run,
};
