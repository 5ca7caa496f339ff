/* The libFuzzer targets, which scripts/fuzz builds into one program. It runs in a scratch folder, and whatever an input
 * names, the libraries can read no file outside that. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "sandbox/sandbox.h"
#include "support/monkey.h"
#include "wits/cook.h"

#define FUZZ_TARGETS(X)                                                                                                \
    X(expressions) X(data) X(hddl) X(maps) X(packs) X(saves) X(traces) X(requests) X(recordings) X(calls)

/* sow_NAME hands its first inputs to fuzz_seed. fuzz_NAME tries one, which is followed by a zero, and returns whether
 * the reader accepted it. */
#define FUZZ_DECLARE(name)                                                                                             \
    void sow_##name(void);                                                                                             \
    bool fuzz_##name(char *input, size_t size);
FUZZ_TARGETS(FUZZ_DECLARE)

#define fuzz_require(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

void fuzz_seed(const void *bytes, size_t size);

/* The same after a byte that picks among a target's readers. */
void fuzz_seed_kind(uint8_t kind, const void *bytes, size_t size);

void fuzz_write(const char *path, const void *bytes, size_t size);

/* A file of the project, to be freed with free(). */
char *fuzz_project_file(const char *path);

/* Calls back with the text of each of samples/, and then of each whole file that the docs show. */
void fuzz_each_scenario(void (*take)(const char *yaml));

/* The packs of samples/, round and round. They last until exit. */
const wits_pack *fuzz_sample(uint32_t index);
enum {
    FUZZ_SAMPLES = 4
};

/* With the sandbox's keys. The first of these never fails; the second gives NULL if the data has errors. */
wits_cooked *fuzz_cook(const char *yaml);
wits_pack *fuzz_pack(const char *yaml);

/* Of sound data, and never to be destroyed. */
const wits_pack *fuzz_lasting_pack(const char *yaml);

test_monkey_def fuzz_monkey(void);

/* NULL if it is refused, which must be with a message. */
wits_pack *fuzz_open(const void *bytes, size_t size);

/* Mends the size and checksum of a pack, a save or the like, so that damage reaches the checks behind them. */
void fuzz_seal(void *bytes, size_t size);

/* Plays a few traced ticks in the sandbox, unless the cast is huge. */
void fuzz_play(const wits_pack *pack);

/* Steps and moves the bodies of a world that has no game, and asks it about everything. */
void fuzz_live_on(wits_world *world);

#endif
