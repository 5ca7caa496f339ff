/* A small thread pool that serves as the library's task system. */
#ifndef CLI_TOOLS_POOL_H
#define CLI_TOOLS_POOL_H

#include "wits/base.h"

typedef struct cli_pool cli_pool;

/* `threads` includes the caller, so 1 starts none; 0 takes one for each processor. NULL on failure. */
cli_pool *cli_pool_create(uint32_t threads, wits_error *error);
void cli_pool_destroy(cli_pool *pool);

/* Valid while the pool lives. A call made from a job, or while another is under way, runs on the calling thread. */
wits_tasks cli_pool_tasks(cli_pool *pool);

#endif
