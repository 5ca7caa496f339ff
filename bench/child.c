#include "bench/child.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

bool bench_child_start(bench_child *child, char *const arguments[])
{
    int down[2], up[2];
    *child = (bench_child){0};
    if (signal(SIGPIPE, SIG_IGN) == SIG_ERR || pipe(down) != 0 || pipe(up) != 0)
        return false;
    child->id = fork();
    if (child->id == 0) {
        if (dup2(down[0], STDIN_FILENO) >= 0 && dup2(up[1], STDOUT_FILENO) >= 0 && close(down[1]) == 0)
            execvp(arguments[0], arguments);
        _exit(1);
    }
    close(down[0]);
    close(up[1]);
    child->to = fdopen(down[1], "w");
    child->from = fdopen(up[0], "r");
    return child->id > 0 && child->to && child->from;
}

void bench_child_end(bench_child *child)
{
    if (child->to)
        fclose(child->to);
    if (child->from)
        fclose(child->from);
    if (child->id > 0)
        waitpid(child->id, NULL, 0);
}
