#include "cli/cli.h"
#include "wits/spelling.h"

#include <errno.h>
#include <string.h>

#define ADDRESS(name) &cli_##name##_command,
const cli_command *const cli_commands[] = {CLI_COMMANDS(ADDRESS) NULL};

const cli_command *cli_find_command(const char *name)
{
    wits_nearest nearest = {name};
    for (const cli_command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
        wits_nearest_offer(&nearest, (*command)->name);
    }
    if (nearest.best)
        cli_complain("unknown command '%s'; did you mean '%s'?", name, nearest.best);
    else
        cli_complain("unknown command '%s'; 'wits --help' lists the commands", name);
    return NULL;
}

static cli_status dispatch(int count, char **words)
{
    if (count == 0) {
        cli_print_overview(stderr);
        return CLI_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("wits %s\n", wits_version());
        return CLI_DONE;
    }
    bool help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0;
    if (!help && words[0][0] == '-')
        return cli_complain("'%s' cannot come before the command; 'wits --help' lists the commands", words[0]);
    const cli_command *command = help ? &cli_help_command : cli_find_command(words[0]);
    if (!command)
        return CLI_BAD_INPUT;

    cli_arguments arguments;
    cli_status status = cli_parse(command, count, words, &arguments);
    if (status == CLI_DONE && arguments.help)
        cli_print_help(command);
    else if (status == CLI_DONE)
        status = command->run(&arguments);
    cli_arguments_release(&arguments);
    return status;
}

int main(int argc, char **argv)
{
    cli_status status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = cli_complain("cannot write to standard output: %s", strerror(errno));
    return (int)status;
}
