#ifndef CLI_TOOLS_CLOCK_H
#define CLI_TOOLS_CLOCK_H

/* Seconds on a clock that never goes back. Only differences mean anything. */
double cli_seconds(void);

#endif
