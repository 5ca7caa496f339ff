/* Every command, in the order of `wits --help`. X(name) refers to cli_name_command, defined in name.c. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

/* clang-format off */
#define CLI_COMMANDS(X) \
    X(new) \
    X(run) \
    X(test) \
    X(view) \
    X(why) \
    X(replay) \
    X(diff) \
    X(sweep) \
    X(check) \
    X(cook) \
    X(path) \
    X(sight) \
    X(cover) \
    X(plan) \
    X(help)
/* clang-format on */

#endif
