/* The parts of POSIX that the debug library and the program use and MinGW lacks. On Windows the build includes this
 * ahead of each of their files. */
#ifndef WD_MINGW_POSIX_H
#define WD_MINGW_POSIX_H

#include <direct.h>
#include <dirent.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define _SC_NPROCESSORS_ONLN 1

/* MinGW has these with other arguments, or another meaning. */
#define mkdir(path, mode) _mkdir(path)
#define open(...) WD_OPEN(__VA_ARGS__, 0)
#define WD_OPEN(path, flags, ...) _open(path, (flags) | O_BINARY, S_IREAD | S_IWRITE)
#define getenv(name) getenv(strcmp(name, "TMPDIR") == 0 ? "TEMP" : (name))
#define rename wd_rename
int wd_rename(const char *from, const char *to);

/* MinGW takes this name, which POSIX leaves free. */
#define tell wd_own_tell

/* A game that links the static library may have its own. */
#define alphasort wd_alphasort
#define fchmod wd_fchmod
#define fsync wd_fsync
#define getentropy wd_getentropy
#define getline wd_getline
#define lstat wd_lstat
#define mkdtemp wd_mkdtemp
#define realpath wd_realpath
#define scandir wd_scandir
#define stpcpy wd_stpcpy
#define sysconf wd_sysconf

int alphasort(const struct dirent **a, const struct dirent **b);
int fchmod(int file, int mode);
int fsync(int file);
int getentropy(void *bytes, size_t size);
ssize_t getline(char **line, size_t *capacity, FILE *stream);
int lstat(const char *path, struct stat *status);
char *mkdtemp(char *path);
char *realpath(const char *path, char *resolved);
int scandir(const char *folder, struct dirent ***entries, int (*keep)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **));
char *stpcpy(char *to, const char *from);
long sysconf(int name);

#endif
