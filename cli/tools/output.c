#include "cli/tools/output.h"

#include "cli/tools/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct cli_output {
    FILE *stream;
    cli_output *_Atomic next;
    char path[PATH_MAX];
    char target[PATH_MAX];         /* `path` with links followed, so that a link stays one */
    char temporary[PATH_MAX + 40]; /* empty when the target is written directly */
};

/* The outputs that are open, for the signal handler. */
static cli_output *_Atomic pending;

static void remove_pending(int signal_number)
{
    for (cli_output *output = pending; output; output = output->next)
        if (output->temporary[0])
            unlink(output->temporary);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void watch_signals(void)
{
#ifdef _WIN32
    signal(SIGINT, remove_pending);
#else
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        struct sigaction action;
        if (sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = remove_pending;
            sigaction(fatal[i], &action, NULL);
        }
    }
#endif
}

bool cli_is_same_file(const struct stat *a, const struct stat *b)
{
    /* Windows gives every file the number 0. */
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino &&
           (a->st_ino != 0 || (a->st_size == b->st_size && a->st_mtime == b->st_mtime));
}

static int open_temporary(cli_output *output)
{
    const char *slash = strrchr(output->target, '/');
    int folder = slash ? (int)(slash - output->target) + 1 : 0;
    int file;
    unsigned attempt = 0;
    do {
        snprintf(output->temporary, sizeof output->temporary, "%.*s.wits-%ld-%u.tmp", folder, output->target,
                 (long)getpid(), attempt++);
        file = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL, 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0)
        output->temporary[0] = 0;
    return file;
}

/* Returns a descriptor, or -1 with errno set. */
static int open_target(cli_output *output)
{
    struct stat existing, standard;
    if (stat(output->path, &existing) != 0) {
        memcpy(output->target, output->path, sizeof output->target);
        return errno == ENOENT && output->path[0] ? open_temporary(output) : -1;
    }
    for (int file = STDOUT_FILENO; file <= STDERR_FILENO; file++)
        if (fstat(file, &standard) == 0 && cli_is_same_file(&standard, &existing)) {
            fflush(stdout);
            return dup(file);
        }
    if (!S_ISREG(existing.st_mode) || strncmp(output->path, "/dev/fd/", strlen("/dev/fd/")) == 0)
        return open(output->path, O_WRONLY | O_APPEND);
    if (access(output->path, W_OK) != 0 || !realpath(output->path, output->target))
        return -1;
    int file = open_temporary(output);
    if (file >= 0)
        fchmod(file, existing.st_mode & 0777);
    return file;
}

static bool cannot_write(const char *path, int failure, wits_error *error)
{
    return cli_fail(error, WITS_ERROR_FILE, "cannot write %s: %s", path, strerror(failure));
}

cli_output *cli_output_open(const char *path, wits_error *error)
{
    cli_output *output = strlen(path) < PATH_MAX ? calloc(1, sizeof *output) : NULL;
    if (!output) {
        cannot_write(path, strlen(path) < PATH_MAX ? ENOMEM : ENAMETOOLONG, error);
        return NULL;
    }
    snprintf(output->path, sizeof output->path, "%s", path);
    watch_signals();
    int file = open_target(output);
    output->next = pending;
    pending = output;
    output->stream = file >= 0 ? fdopen(file, "wb") : NULL;
    if (output->stream)
        return output;
    cannot_write(path, errno, error);
    if (file >= 0)
        close(file);
    cli_output_discard(output);
    return NULL;
}

FILE *cli_output_stream(cli_output *output)
{
    return output->stream;
}

/* Returns an errno value. */
static int finish(cli_output *output)
{
    if (fflush(output->stream) != 0 || ferror(output->stream))
        return errno ? errno : EIO;
    if (output->temporary[0] && fsync(fileno(output->stream)) != 0 && errno != EINVAL)
        return errno;
    FILE *stream = output->stream;
    output->stream = NULL;
    if (fclose(stream) != 0 || (output->temporary[0] && rename(output->temporary, output->target) != 0))
        return errno;
    output->temporary[0] = 0;
    return 0;
}

bool cli_output_commit(cli_output *output, wits_error *error)
{
    int failure = finish(output);
    if (failure)
        cannot_write(output->path, failure, error);
    cli_output_discard(output);
    return !failure;
}

void cli_output_discard(cli_output *output)
{
    if (!output)
        return;
    if (output->stream)
        fclose(output->stream);
    if (output->temporary[0])
        unlink(output->temporary);
    cli_output *_Atomic *link = &pending;
    while (*link != output)
        link = &(*link)->next;
    *link = output->next;
    free(output);
}

bool cli_write_file(const char *path, const void *bytes, size_t size, wits_error *error)
{
    cli_output *output = cli_output_open(path, error);
    if (!output)
        return false;
    if (size > 0)
        fwrite(bytes, 1, size, output->stream);
    return cli_output_commit(output, error);
}
