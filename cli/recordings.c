#include "cli/recordings.h"

#include "wits/files.h"

#include <stdlib.h>

cli_recording cli_open_recording(const char *path)
{
    wits_error error;
    wits_replay_def def;
    wits_replay_defaults(&def, sizeof def);
    cli_recording recording = {wits_read_file(path, (size_t)1 << 31, &def.byte_count, &error)};
    def.bytes = recording.bytes;
    recording.replay = recording.bytes ? wits_replay_create(&def, &error) : NULL;
    if (!recording.replay)
        cli_report(recording.bytes ? path : NULL, &error);
    return recording;
}

void cli_close_recording(cli_recording *recording)
{
    wits_replay_destroy(recording->replay);
    free(recording->bytes);
    *recording = (cli_recording){0};
}
