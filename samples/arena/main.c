/* A small stealth game. WASD or the arrows move, Shift sneaks, Tab shows paths and memories, and Escape ends it.
 *
 * usage: arena [--threads N] [--demo SECONDS [--screenshot FILE.bmp]]
 *
 * A demo plays itself, as fast as it can. */
#include "render.h"
#include "workers.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct options {
    int threads;
    float demo;
    const char *screenshot;
} options;

static bool read_options(int argc, char **argv, options *o)
{
    for (int i = 1; i + 1 < argc; i += 2) {
        if (SDL_strcmp(argv[i], "--threads") == 0)
            o->threads = SDL_atoi(argv[i + 1]);
        else if (SDL_strcmp(argv[i], "--demo") == 0)
            o->demo = (float)SDL_atof(argv[i + 1]);
        else if (SDL_strcmp(argv[i], "--screenshot") == 0)
            o->screenshot = argv[i + 1];
        else
            return false;
    }
    return argc % 2 == 1 && o->threads > 0 && (o->demo > 0 || (o->demo == 0 && !o->screenshot));
}

/* The pack is beside the program. */
static wits_pack *load_pack(wits_error *error)
{
    char path[4096], *folder = SDL_GetBasePath();
    snprintf(path, sizeof path, "%sarena.pack", folder ? folder : "");
    SDL_free(folder);
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    void *bytes = SDL_LoadFile(path, &def.byte_count);
    def.bytes = bytes;
    wits_pack *pack = bytes ? wits_pack_create(&def, error) : NULL;
    SDL_free(bytes);
    return pack;
}

/* The player's input has the same form as an agent's. */
static wits_input stick(float x, float z, float speed)
{
    float length = fmaxf(1, sqrtf(x * x + z * z));
    wits_vec3 move = {x / length, 0, z / length};
    return (wits_input){.move = move, .look = move, .speed = speed};
}

static wits_input read_keys(void)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    int x = (down[SDL_SCANCODE_D] | down[SDL_SCANCODE_RIGHT]) - (down[SDL_SCANCODE_A] | down[SDL_SCANCODE_LEFT]);
    int z = (down[SDL_SCANCODE_S] | down[SDL_SCANCODE_DOWN]) - (down[SDL_SCANCODE_W] | down[SDL_SCANCODE_UP]);
    return stick((float)x, (float)z, down[SDL_SCANCODE_LSHIFT] ? 2 : 5);
}

static void play(SDL_Window *window, SDL_Renderer *screen, game *g)
{
    bool debug = false;
    float owed = 0;
    for (Uint32 last = SDL_GetTicks();; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE)
                return;
            debug ^= key == SDLK_TAB;
        }
        const Uint32 now = SDL_GetTicks();
        const wits_input keys = read_keys();
        owed = fminf(owed + (float)(now - last) / 1000, 0.25f);
        last = now;
        while (owed >= TICK) {
            game_tick(g, &keys);
            owed -= TICK;
        }
        char title[100];
        snprintf(title, sizeof title, "Arena: %d gold. WASD moves, Shift sneaks, Tab shows paths", g->score);
        SDL_SetWindowTitle(window, title);
        render(screen, g, debug);
        SDL_RenderPresent(screen);
    }
}

static bool take_screenshot(SDL_Renderer *screen, const char *path)
{
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 24, SDL_PIXELFORMAT_RGB24);
    bool taken =
        image &&
        SDL_RenderReadPixels(screen, &image->clip_rect, SDL_PIXELFORMAT_RGB24, image->pixels, image->pitch) == 0 &&
        SDL_SaveBMP(image, path) == 0;
    SDL_FreeSurface(image);
    return taken;
}

/* The player runs out into the yard, lingers, and then hides in the hay. */
static bool play_demo(SDL_Renderer *screen, game *g, const options *o)
{
    while (g->time < o->demo) {
        const box cart = g->physics.cart;
        const wits_vec3 at = g->bodies[0].pose.position, hay = {(cart.low.x + cart.high.x) / 2, 0, cart.low.z + 1};
        const wits_vec3 goal = g->time < 1.3f ? (wits_vec3){-12, 0, 1} : g->time < 10 ? (wits_vec3){-5, 0, 2} : hay;
        const wits_input input = stick(goal.x - at.x, goal.z - at.z, 5);
        game_tick(g, &input);
    }
    printf("rays %" PRIu64 ", hash %016" PRIx64 "\n", g->physics.rays, wits_hash(g->world));
    render(screen, g, true);
    return !o->screenshot || take_screenshot(screen, o->screenshot);
}

int main(int argc, char **argv)
{
    options o = {.threads = 2};
    if (!read_options(argc, argv, &o)) {
        fputs("usage: arena [--threads N] [--demo SECONDS [--screenshot FILE.bmp]]\n", stderr);
        return 2;
    }
    SDL_Window *window = NULL;
    SDL_Renderer *screen = NULL;
    wits_error error = {WITS_OK};
    wits_pack *pack = load_pack(&error);
    workers pool;
    wits_tasks tasks = workers_start(&pool, o.threads - 1);
    game g = {0};
    bool ok = pack && game_start(&g, pack, tasks, &error) && SDL_Init(SDL_INIT_VIDEO) == 0 &&
              SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, 0, &window, &screen) == 0;
    if (ok && o.demo > 0)
        ok = play_demo(screen, &g, &o);
    else if (ok)
        play(window, screen, &g);
    if (!ok)
        fprintf(stderr, "arena: %s\n", error.result != WITS_OK ? error.message : SDL_GetError());
    wits_world_destroy(g.world);
    wits_pack_destroy(pack);
    workers_stop(&pool);
    SDL_Quit();
    return !ok;
}
