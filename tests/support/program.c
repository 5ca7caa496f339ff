#include "support/program.h"

#include "support/test.h"

#include <stdlib.h>
#include <sys/wait.h>

test_outcome test_shell(const char *line)
{
    int ending =
        system(test_format("cd '%s' && PATH='%s':\"$PATH\" && (%s) >.out 2>.err", test_scratch(""), WITS_BUILD, line));
    assert_true(WIFEXITED(ending));
    return (test_outcome){WEXITSTATUS(ending), test_read(test_scratch(".out"), NULL),
                          test_read(test_scratch(".err"), NULL)};
}

test_outcome test_shell_ending(int status, const char *line)
{
    test_outcome outcome = test_shell(line);
    if (outcome.status != status)
        fail_msg("`%s` ended with %d, not %d:\n%s%s", line, outcome.status, status, outcome.out, outcome.err);
    return outcome;
}
