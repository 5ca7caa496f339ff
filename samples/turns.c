/* A game in turns: two wolves hunt a deer. Run it from the project's root: build/turns */
#include <stdio.h>
#include <wits/cook.h>
#include <wits/turns.h>
#include <wits/wits.h>

enum {
    UNIT_COUNT = 3,
    DEER = 0,
    MOST_ROUNDS = 20
};

typedef struct unit {
    const char *kind;
    uint32_t cell;
    float points;
    int health;
    wits_entity entity;
} unit;

/* The game owns the truth. Each unit knows only what it has seen of it. */
typedef struct game {
    wits_world *world;
    wits_board *board;
    uint32_t width;
    unit units[UNIT_COUNT];
} game;

static void place(game *g, unit *u, uint32_t cell)
{
    u->cell = cell;
    wits_set_pose(g->world, u->entity, &(wits_pose){.position = wits_board_position(g->board, cell)});
}

/* These two return the points that the order took, or -1 if it is against the rules. */

static float run(game *g, unit *u, wits_vec3 to, float points)
{
    wits_board_clear_occupants(g->board);
    for (const unit *other = g->units; other < g->units + UNIT_COUNT; other++)
        if (other != u)
            wits_board_set_occupant(g->board, other->cell, WITS_FOE);
    const uint32_t cell = wits_board_cell_at(g->board, to);
    double cost;
    if (wits_board_path(g->board, u->cell, cell, NULL, 0, &cost) == 0 || cost > points)
        return -1;
    place(g, u, cell);
    printf("  the %s runs to %u, %u\n", u->kind, cell % g->width, cell / g->width);
    return (float)cost;
}

static float bite(game *g, const unit *u, wits_entity whom, float points)
{
    unit *deer = &g->units[DEER];
    if (whom != deer->entity || points < 2 || wits_board_steps(g->board, u->cell, deer->cell) != 1)
        return -1;
    deer->health--;
    printf("  the %s bites\n", u->kind);
    return 2;
}

static void take_turn(game *g, unit *u)
{
    float points = u->points;
    wits_order order;
    wits_begin_turn(g->world, u->entity, points);
    while (g->units[DEER].health > 0 && wits_next_order(g->world, u->entity, &order) == WITS_OK && order.action) {
        const float cost = order.action == wits_name_of("run") ? run(g, u, order.arguments[0].as.place.point, points)
                                                               : bite(g, u, order.arguments[0].as.entity, points);
        if (cost < 0) {
            wits_finish_action(g->world, u->entity, order.ticket, false);
            return;
        }
        points -= cost;
    }
}

static void play(game *g)
{
    for (unit *u = g->units; u < g->units + UNIT_COUNT; u++) {
        u->entity = wits_spawn(g->world, u->kind, NULL);
        place(g, u, u->cell);
    }
    for (int round = 1; round <= MOST_ROUNDS && g->units[DEER].health > 0; round++) {
        printf("round %d\n", round);
        for (unit *u = g->units; u < g->units + UNIT_COUNT; u++)
            take_turn(g, u);
        /* A second for each round lets memories fade and cooldowns run. */
        wits_step(g->world, 1);
    }
    puts(g->units[DEER].health > 0 ? "the deer gets away" : "the wolves win");
}

int main(void)
{
    game g = {.units = {{"deer", 21, 3, 4}, {"wolf", 0, 3}, {"wolf", 27, 3}}};
    wits_error error = {.message = "the data has no board"};
    wits_pack *pack = wits_cook_file("samples/turns.yaml", &error);
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    g.world = pack ? wits_world_create(&def, &error) : NULL;

    wits_board_def board;
    wits_board_defaults(&board, sizeof board);
    g.board = g.world && wits_get_board(g.world, &board) == WITS_OK ? wits_board_create(&board, &error) : NULL;
    g.width = board.width;
    const int status = g.board ? 0 : 1;
    if (g.board)
        play(&g);
    else
        fprintf(stderr, "%s\n", error.message);

    wits_board_destroy(g.board);
    wits_world_destroy(g.world);
    wits_pack_destroy(pack);
    return status;
}
