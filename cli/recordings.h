/* Opening a recording. */
#ifndef CLI_RECORDINGS_H
#define CLI_RECORDINGS_H

#include "cli/cli.h"
#include "wits/recording.h"

typedef struct cli_recording {
    char *bytes;
    wits_replay *replay; /* NULL after a failure, which has been reported */
} cli_recording;

cli_recording cli_open_recording(const char *path);
void cli_close_recording(cli_recording *recording);

#endif
