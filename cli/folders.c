/* Finding the data files that a command line names. */
#include "cli/scenario.h"
#include "cli/tools/output.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct walk {
    cli_visit_fn *visit;
    void *user;
    uint32_t found;
    cli_status status;
} walk;

static bool is_yaml(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && (strcasecmp(dot, ".yaml") == 0 || strcasecmp(dot, ".yml") == 0);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* Links to folders are not followed, so the walk ends. */
static void walk_folder(walk *w, const char *folder)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        w->status = cli_complain("cannot read %s: %s", folder, strerror(errno));
        return;
    }
    for (int i = 0; i < count; i++) {
        char path[4096];
        struct stat status;
        snprintf(path, sizeof path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", entries[i]->d_name);
        free(entries[i]);
        if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
            walk_folder(w, path);
        } else if (is_yaml(path)) {
            w->found++;
            w->visit(w->user, path, false);
        }
    }
    free((void *)entries);
}

cli_status cli_visit_data_files(const cli_arguments *arguments, cli_visit_fn *visit, void *user)
{
    walk w = {visit, user, 0, CLI_DONE};
    for (uint32_t i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        struct stat status;
        if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
            visit(user, path, true);
            continue;
        }
        w.found = 0;
        walk_folder(&w, path);
        if (w.found == 0)
            w.status = cli_complain("there are no YAML files in %s", path);
    }
    return w.status;
}

cli_status cli_spare_data(const cli_arguments *arguments, const char *option)
{
    const char *path = cli_text(arguments, option);
    struct stat input;
    struct stat output;
    if (path && stat(path, &output) == 0 && S_ISREG(output.st_mode) &&
        (is_yaml(path) || (arguments->operand_count > 0 && stat(arguments->operands[0], &input) == 0 &&
                           cli_is_same_file(&input, &output))))
        return cli_misuse(arguments, "--%s would overwrite %s, which is data", option, path);
    return CLI_DONE;
}
