#include "posix.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <ntsecapi.h>

int wd_rename(const char *from, const char *to)
{
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING))
        return 0;
    errno = EACCES;
    return -1;
}

int alphasort(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* A file takes its permissions from its folder. */
int fchmod(int file, int mode)
{
    (void)file;
    (void)mode;
    return 0;
}

int fsync(int file)
{
    return _commit(file);
}

int getentropy(void *bytes, size_t size)
{
    return RtlGenRandom(bytes, (ULONG)size) ? 0 : -1;
}

ssize_t getline(char **line, size_t *capacity, FILE *stream)
{
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = getc(stream)) != EOF; length++) {
        if (length + 2 > *capacity) {
            char *grown = realloc(*line, 2 * length + 128);
            if (!grown)
                return -1;
            *line = grown;
            *capacity = 2 * length + 128;
        }
        (*line)[length] = (char)c;
        (*line)[length + 1] = 0;
    }
    return length > 0 ? (ssize_t)length : -1;
}

/* A link or a junction is not a folder. */
int lstat(const char *path, struct stat *status)
{
    if (stat(path, status) != 0)
        return -1;
    if (GetFileAttributesA(path) & FILE_ATTRIBUTE_REPARSE_POINT)
        status->st_mode = (unsigned short)(status->st_mode & ~S_IFMT);
    return 0;
}

char *mkdtemp(char *path)
{
    return _mktemp(path) && _mkdir(path) == 0 ? path : NULL;
}

/* The result has forward slashes, as the tools expect. */
char *realpath(const char *path, char *resolved)
{
    char *full = _access(path, 0) == 0 ? _fullpath(resolved, path, PATH_MAX) : NULL;
    for (char *c = full; c && *c; c++)
        *c = *c == '\\' ? '/' : *c;
    return full;
}

int scandir(const char *folder, struct dirent ***entries, int (*keep)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **))
{
    DIR *stream = opendir(folder);
    if (!stream)
        return -1;
    struct dirent **list = NULL;
    int count = 0;
    const struct dirent *entry;
    while ((entry = readdir(stream))) {
        if (!keep(entry))
            continue;
        struct dirent **grown = realloc(list, (size_t)(count + 1) * sizeof *list);
        list = grown ? grown : list;
        struct dirent *copy = grown ? malloc(sizeof *copy) : NULL;
        if (!copy)
            break;
        *copy = *entry;
        int place = count++;
        for (; place > 0 && compare((const struct dirent **)&list[place - 1], &entry) > 0; place--)
            list[place] = list[place - 1];
        list[place] = copy;
    }
    closedir(stream);
    if (entry) {
        while (count > 0)
            free(list[--count]);
        free(list);
        errno = ENOMEM;
        return -1;
    }
    *entries = list;
    return count;
}

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

long sysconf(int name)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return name == _SC_NPROCESSORS_ONLN ? (long)system.dwNumberOfProcessors : -1;
}
