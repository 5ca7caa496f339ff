#include "cli/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Made from samples/starter by the build: each file's name and text, and then NULL. */
extern const char *const cli_starter[];

enum {
    LONGEST_PATH = 4096,
    LONGEST_NAME = 100
};

typedef struct path {
    char text[LONGEST_PATH];
} path;

static path path_in(const char *folder, const char *name)
{
    path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", folder, name);
    return joined;
}

/* Returns an errno value. A file that exists is left alone, and one that cannot be finished is removed. */
static int create(const char *name, const char *text)
{
    int file = open(name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (file < 0)
        return errno;
    const unsigned size = (unsigned)strlen(text);
    errno = 0;
    bool written = write(file, text, size) == (ssize_t)size;
    if (close(file) == 0 && written)
        return 0;
    int failure = errno ? errno : ENOSPC;
    remove(name);
    return failure;
}

/* Writes all of the files or none. */
static cli_status create_all(const char *folder)
{
    for (const char *const *file = cli_starter; *file; file += 2) {
        const path target = path_in(folder, file[0]);
        int failure = create(target.text, file[1]);
        if (!failure)
            continue;
        for (const char *const *made = cli_starter; made < file; made += 2)
            remove(path_in(folder, made[0]).text);
        return failure == EEXIST ? cli_complain("%s exists already, so nothing was written", target.text)
                                 : cli_complain("cannot write %s: %s", target.text, strerror(failure));
    }
    return CLI_DONE;
}

static cli_status run(const cli_arguments *arguments)
{
    const char *folder = arguments->operands[0];
    if (strlen(folder) >= LONGEST_PATH - LONGEST_NAME)
        return cli_misuse(arguments, "the folder's name is too long");
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return cli_complain("cannot make the folder %s: %s", folder, strerror(errno));
    if (create_all(folder) != CLI_DONE)
        return CLI_BAD_INPUT;
    if (!arguments->json) {
        printf("Made a project in %s; its README.md has the rest. There, try:\n  wits run break_in.yaml\n", folder);
        return CLI_DONE;
    }
    json_t *files = json_array();
    for (const char *const *file = cli_starter; *file; file += 2)
        json_array_append_new(files, wd_json_text(path_in(folder, file[0]).text));
    return cli_print_json(json_pack("{so}", "files", files));
}

const cli_command cli_new_command = {
    .name = "new",
    .usage = "DIR",
    .summary = "start a project: a level, a guard, a scenario that tests him, and a game loop",
    .details = "DIR is made if it is missing. If it has any of the project's files, nothing is written.",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
