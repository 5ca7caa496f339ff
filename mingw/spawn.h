/* Starting another program, as far as the tools need it. */
#ifndef WD_MINGW_SPAWN_H
#define WD_MINGW_SPAWN_H

#include <errno.h>
#include <process.h>
#include <sys/types.h>

/* The child has no special actions or attributes. */
static inline int posix_spawnp(pid_t *child, const char *program, const void *actions, const void *attributes,
                               char *const arguments[], char *const environment[])
{
    (void)actions;
    (void)attributes;
    *child = _spawnvpe(_P_NOWAIT, program, (const char *const *)arguments, (const char *const *)environment);
    return *child == -1 ? errno : 0;
}

#endif
