/* A long yard of fights, for the sandbox. */
#ifndef BENCH_FIGHTS_H
#define BENCH_FIGHTS_H

#include "wits/pack.h"

/* Squads of the cast library's soldiers, each in its own part with an intruder who cannot be killed. NULL on failure.
 */
wits_pack *bench_cook_fights(int squads, int size);

#endif
