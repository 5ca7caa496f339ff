/* The game's own drawing and animation, from above. */
#ifndef ARENA_RENDER_H
#define ARENA_RENDER_H

#include "game.h"

#include <SDL.h>

enum {
    SCREEN_WIDTH = 960,
    SCREEN_HEIGHT = 660
};

/* `debug` adds what Wits itself draws: paths and memories. */
void render(SDL_Renderer *screen, const game *g, bool debug);

#endif
