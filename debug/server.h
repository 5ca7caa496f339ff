/* The debugger's server. Its threads never touch the game: they leave a job, which the game's thread does. */
#ifndef DEBUG_SERVER_H
#define DEBUG_SERVER_H

#include "wits/debug.h"

typedef struct wd_server wd_server;

/* NULL on failure. */
wd_server *wd_server_create(wits_debugger *debugger, uint32_t port, wits_error *error);
void wd_server_destroy(wd_server *server);

const char *wd_server_url(const wd_server *server);

/* Does the job that waits, if there is one. */
void wd_server_serve(wd_server *server);

#endif
