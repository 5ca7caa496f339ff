/* A 2D game in pixels, with y down, that links only the runtime. A miner digs out of his cell while two guards listen.
 * Run it from the project's root: build/tiles build/tiles.pack */
#include <stdio.h>
#include <wits/wits.h>

enum {
    WIDTH = 20,
    HEIGHT = 9,
    CELL = 16, /* pixels */
    GUARDS = 2,
    FRAMES = 30 /* a second */
};

/* # is a wall, and ~ is water, which stops feet but not eyes. */
static const char MAP[HEIGHT][WIDTH + 1] = {
    "####################", /* 0 */
    "#...##......#......#", /* 1 */
    "#...##......#......#", /* 2 */
    "######..##..#..~~..#", /* 3 */
    "#.......##..#..~~..#", /* 4 */
    "#...........#......#", /* 5 */
    "#..~~~.............#", /* 6 */
    "#..~~~......#......#", /* 7 */
    "####################",
};

static wits_pack *open_pack(const char *path, wits_error *error)
{
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) {
        snprintf(error->message, sizeof error->message, "cannot read %s", path);
        return NULL;
    }
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.bytes = bytes;
    def.byte_count = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return wits_pack_create(&def, error);
}

static wits_result lay_map(wits_world *world)
{
    uint8_t cells[HEIGHT * WIDTH];
    for (int i = 0; i < HEIGHT * WIDTH; i++) {
        const char symbol = MAP[i / WIDTH][i % WIDTH];
        cells[i] = symbol == '#' ? WITS_BLOCKS_BOTH : symbol == '~' ? WITS_BLOCKS_WALKING : WITS_BLOCKS_NOTHING;
    }
    wits_tilemap map;
    wits_tilemap_defaults(&map, sizeof map);
    map.width = WIDTH;
    map.height = HEIGHT;
    map.cell_pixels = CELL;
    map.cells = cells;
    return wits_set_tilemap(world, &map);
}

/* The game's own idea of a character. */
typedef struct sprite {
    const char *name;
    wits_pixels at, facing;
    wits_entity entity;
} sprite;

static wits_pose pose_of(const wits_world *world, const sprite *s)
{
    return (wits_pose){.position = wits_from_pixels(world, s->at), .forward = {s->facing.x, 0, s->facing.y}};
}

/* The stick says which way, and how much of a speed that is in metres. A cell is a metre here. */
static void obey(wits_world *world, sprite *guard)
{
    wits_input input;
    wits_get_input(world, guard->entity, &input);
    guard->at.x += input.move.x * input.speed * CELL / FRAMES;
    guard->at.y += input.move.z * input.speed * CELL / FRAMES;
    if (input.look.x != 0 || input.look.z != 0)
        guard->facing = (wits_pixels){input.look.x, input.look.z};
    const wits_pose pose = pose_of(world, guard);
    wits_set_pose(world, guard->entity, &pose);
}

/* He clears the cell to his right, noisily, and steps into it. */
static void dig(wits_world *world, sprite *miner, float time)
{
    const int column = (int)miner->at.x / CELL + 1, row = (int)miner->at.y / CELL;
    if (wits_tilemap_at(world, column, row) == WITS_BLOCKS_NOTHING)
        return;
    printf("%4.1f s  the miner digs out column %d of row %d\n", time, column, row);
    wits_fill_tilemap(world, column, row, 1, 1, WITS_BLOCKS_NOTHING);
    wits_stimulus noise;
    wits_stimulus_defaults(&noise, sizeof noise);
    noise.kind = "dig";
    noise.source = miner->entity;
    wits_emit_stimulus(world, &noise);
    miner->at.x += CELL;
    const wits_pose pose = pose_of(world, miner);
    wits_set_pose(world, miner->entity, &pose);
}

/* True once the miner is caught. */
static bool tell(const wits_world *world, const sprite *guard, float time)
{
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        char text[200];
        if (event.entity == guard->entity && event.type == WITS_EVENT_BRANCH_STARTED)
            printf("%4.1f s  %s %s\n", time, guard->name, wits_describe_event(world, &event, text, sizeof text));
        if (event.entity == guard->entity && event.type == WITS_EVENT_ACTION_STARTED &&
            event.name == wits_name_of("arrest")) {
            printf("%4.1f s  %s arrests him from pixel (%.0f, %.0f)\n", time, guard->name, guard->at.x, guard->at.y);
            return true;
        }
    }
    return false;
}

static void play(wits_world *world)
{
    sprite miner = {"miner", {56, 24}, {1, 0}};
    sprite guards[GUARDS] = {{"Ada", {280, 24}, {0, 1}}, {"Bo", {24, 88}, {0, 1}}};
    miner.entity = wits_spawn(world, "miner", (wits_pose[]){pose_of(world, &miner)});
    for (int i = 0; i < GUARDS; i++)
        guards[i].entity = wits_spawn(world, "guard", (wits_pose[]){pose_of(world, &guards[i])});
    for (int frame = 1; frame <= 30 * FRAMES; frame++) {
        const float time = (float)frame / FRAMES;
        if (frame % (2 * FRAMES) == 0)
            dig(world, &miner, time);
        wits_step(world, 1.0 / FRAMES);
        for (int i = 0; i < GUARDS; i++) {
            if (tell(world, &guards[i], time))
                return;
            obey(world, &guards[i]);
        }
    }
}

int main(int count, char **arguments)
{
    wits_error error;
    wits_pack *pack = open_pack(count > 1 ? arguments[1] : "build/tiles.pack", &error);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    wits_world *world = pack ? wits_world_create(&def, &error) : NULL;
    const bool ready = world && lay_map(world) == WITS_OK;
    if (ready)
        play(world);
    else
        fprintf(stderr, "%s\n", world ? wits_world_error(world)->message : error.message);
    wits_world_destroy(world);
    wits_pack_destroy(pack);
    return ready ? 0 : 1;
}
