/* A recording whose blocks, packs and saves have right checksums is refused, or replays to some end. */
#include "fuzz/fuzz.h"

#include "core/tables.h"
#include "debug/bytes.h"
#include "world/save.h"

enum {
    START = 12, /* bytes before the first block */
    MOST_STEPS = 30
};

static bool keep(void *user, const void *bytes, size_t size)
{
    wd_put(user, bytes, size);
    return true;
}

void sow_recordings(void)
{
    test_monkey_def def = fuzz_monkey();
    def.write = keep;
    uint8_t calls[30 * TEST_MONKEY_CALL];
    for (uint64_t seed = 0; seed < 24; seed++) {
        for (uint64_t i = 0; i < sizeof calls; i++)
            calls[i] = (uint8_t)wits_hash_bytes(seed, &i, sizeof i);
        wd_bytes recording = {0};
        def.user = &recording;
        fuzz_require(!test_monkey(&def, calls, sizeof calls));
        fuzz_seed(recording.data, recording.size);
        wd_bytes_release(&recording);
    }
}

static void seal_contents(char *block, size_t size)
{
    wt_header header;
    for (size_t at = 0; at + sizeof header <= size; at++) {
        if (block[at] != 'W')
            continue;
        memcpy(&header, block + at, sizeof header);
        if ((memcmp(header.magic, WT_PACK_MAGIC, 8) == 0 || memcmp(header.magic, WT_SAVE_MAGIC, 8) == 0) &&
            header.size <= size - at)
            fuzz_seal(block + at, header.size);
    }
}

static void seal(char *file, size_t size)
{
    uint32_t head[2];
    for (size_t at = START; at + sizeof head <= size; at += sizeof head + head[0]) {
        memcpy(head, file + at, sizeof head);
        if (head[0] > size - at - sizeof head)
            return;
        seal_contents(file + at + sizeof head, head[0]);
        head[1] = (uint32_t)wits_hash_bytes(0, file + at + sizeof head, head[0]);
        memcpy(file + at, head, sizeof head);
    }
}

bool fuzz_recordings(char *input, size_t size)
{
    seal(input, size);
    wits_error error = {0};
    wits_replay *replay = wits_replay_create(&(wits_replay_def){sizeof(wits_replay_def), 0, input, size}, &error);
    fuzz_require(replay || error.message[0]);
    if (!replay)
        return false;
    wits_set_trace(wits_replay_world(replay), 0, WITS_TRACE_ALL);
    wits_result result = WITS_OK;
    for (int i = 0; i < MOST_STEPS && (result == WITS_OK || result == WITS_ERROR_MISMATCH); i++)
        result = wits_replay_step(replay, &error);
    wits_replay_destroy(replay);
    return result == WITS_ERROR_GONE;
}
