/* What the sandbox's own files share. */
#ifndef SANDBOX_GAME_H
#define SANDBOX_GAME_H

#include "sandbox/sandbox.h"
#include "wits/turns.h"

/* An entry of `rules.abilities`. Its fields are items of the pack's data, and may be absent. */
typedef struct sandbox_ability {
    uint64_t button;
    wits_name name;
    uint32_t requires, windup, recover, reach, arc, at_start, set, hit, at_end, emit, throw, wound, shoots, lobs, blast,
        victim;
    bool overlaps;
} sandbox_ability;

typedef enum sandbox_phase {
    SANDBOX_READY,
    SANDBOX_WINDING_UP,
    SANDBOX_RECOVERING
} sandbox_phase;

/* One actor's use of one ability. */
typedef struct sandbox_use {
    uint32_t phase, ticks_left;
} sandbox_use;

/* An action that the sandbox carries out in the game's stead. */
typedef struct sandbox_errand {
    uint32_t actor, ticket;
    wits_name action;
    uint32_t ticks_left;
} sandbox_errand;

typedef struct sandbox_id {
    wits_entity entity;
    uint32_t actor;
} sandbox_id;

enum {
    SANDBOX_MOST_ORDERS = 16 /* in one turn */
};

/* Whose turn it is in a battle, and how far it has got. */
typedef struct sandbox_turn {
    uint32_t round, actor; /* `actor` is WITS_NO_INDEX between turns */
    uint32_t orders, failures, over;
    float points;
} sandbox_turn;

typedef struct sandbox_fighter {
    wits_name faction; /* it outlasts the fighter, who may yet be on the winning side */
    uint32_t waiting;  /* its turn in this round is still to come */
    uint32_t refusal;  /* why its last order failed, as a wits_reason; its brain is told only that it did */
} sandbox_fighter;

/* The game's own board, which holds the truth. */
typedef struct sandbox_field {
    wits_board *board;  /* NULL without a battle */
    wits_board_def def; /* without its cells */
    float *costs;
    uint32_t *path;
    uint32_t walker, walked; /* in the last tick: who, and how many steps along `path` */
} sandbox_field;

struct sandbox {
    sandbox_def def;
    sandbox_plan plan;
    wits_world *world;
    uint32_t actor_count, cast_count, ability_count, cue_count, verdict_count;

    /* With the world, these are the whole state. */
    sandbox_actor *actors;
    sandbox_use *uses; /* actor after actor */
    uint32_t *fired;   /* for each cue of the timeline */
    sandbox_verdict *verdicts;
    sandbox_errand *errands;
    uint32_t errand_count, errand_capacity;
    sandbox_turn *turn;
    sandbox_fighter *fighters;

    sandbox_field field;
    sandbox_ability *abilities;
    sandbox_id *ids;       /* sorted */
    wits_entity *marchers; /* these three are room for those who move together */
    wits_input *inputs;
    wits_pose *poses;
    sandbox_happening *happenings;
    uint32_t happening_count, happening_capacity;
    bool watched[SANDBOX_HAPPENING_COUNT]; /* whether an expectation counts it */
    double library_seconds;
    wits_entity other;  /* whom that word means in the rule that is being applied */
    wits_error failure; /* the first of this tick */
};

/* An item of the pack's data by its path from another, such as "rules.abilities". */
uint32_t sandbox_item(const wits_pack *pack, uint32_t from, const char *path);
wits_data sandbox_data(const wits_pack *pack, uint32_t from, const char *path);

/* The value of a number or an expression for an actor, which may be WITS_NO_INDEX. A bool is 0 or 1. */
float sandbox_number(const sandbox *game, uint32_t item, uint32_t actor, float otherwise);

/* The nearest whole number of ticks. */
uint32_t sandbox_ticks(uint32_t rate, float seconds);

/* Notes the first failure of a tick; `item` is the data at fault, or WITS_NO_INDEX. */
void sandbox_fail(sandbox *game, uint32_t item, wits_result result, const char *message);

/* The same for a call to the world, unless it went well. */
void sandbox_expect_ok(sandbox *game, uint32_t item, wits_result result);

/* Makes room for one more at the end of an array. False, and a failure, if there is no memory. */
bool sandbox_reserve(sandbox *game, void *array, uint32_t count, uint32_t *capacity, size_t size);

/* The arrays that the pack calls for, with the cast named but not spawned. Release them even on failure. */
bool sandbox_allocate(sandbox *game);
void sandbox_release(sandbox *game);

/* Spawns those of the cast who never have been, unless the timeline will. */
void sandbox_spawn_newcomers(sandbox *game);

/* Turns what a driven actor's hand holds into this tick's input. */
void sandbox_obey_hand(sandbox *game, uint32_t actor);

void sandbox_spawn(sandbox *game, uint32_t actor);
void sandbox_despawn(sandbox *game, uint32_t actor);
void sandbox_index_actors(sandbox *game);

/* Before one actor's entity changes. */
void sandbox_reindex_actor(sandbox *game, uint32_t actor, wits_entity entity);

/* An actor whose entity is in the world begins to play, or ceases to. */
void sandbox_enter(sandbox *game, uint32_t actor);
void sandbox_leave(sandbox *game, uint32_t actor);

/* Writes settings to `to`, after evaluating them all for `from`. With `add`, numbers are added to what is there. */
void sandbox_apply(sandbox *game, uint32_t settings, uint32_t from, uint32_t to, bool add);

void sandbox_happen(sandbox *game, sandbox_happening_kind kind, uint32_t actor, uint32_t other, wits_name name);

/* Whether the timeline spawns a cast entry, which then does not start in the level. */
bool sandbox_enters_later(const wits_pack *pack, wits_name cast);

/* Delivers a cue's event. `named` is the member of the cast that its value names, if it names one. */
wits_result sandbox_send(wits_world *world, uint32_t cue, wits_entity to, wits_entity named);

/* Makes a stimulus, unless `kind` is "". Either actor may be WITS_NO_INDEX, and `at` NULL. */
void sandbox_emit(sandbox *game, uint32_t item, const char *kind, uint32_t source, uint32_t target, const wits_vec3 *at,
                  float scale);

/* Where something that an actor throws straight ahead comes down. */
wits_vec3 sandbox_landing(const sandbox *game, uint32_t actor, float distance);

/* Whom an actor's shot hits, or WITS_NO_INDEX; where its throw ends; and whether a blast reaches an actor. */
uint32_t sandbox_shoot(const sandbox *game, uint32_t actor, float range);
wits_vec3 sandbox_lob(const sandbox *game, uint32_t actor, float speed);
bool sandbox_is_caught(const sandbox *game, uint32_t actor, wits_vec3 blast, float radius);

void sandbox_read_abilities(sandbox *game);
void sandbox_read_watched(sandbox *game);

/* The parts of a tick, in order. */
void sandbox_play_timeline(sandbox *game);
void sandbox_stir(sandbox *game);
void sandbox_turn_tide(sandbox *game);
void sandbox_heed_population(sandbox *game);

/* Reads every actor's input and moves it. */
void sandbox_move(sandbox *game);

/* By the game's clock, or 0 without one. */
double sandbox_now(const sandbox *game);

void sandbox_carry_frames(sandbox *game);
void sandbox_watch_motion(sandbox *game);
void sandbox_watch_contact(sandbox *game);
void sandbox_read_events(sandbox *game);
void sandbox_control(sandbox *game, uint32_t actor);
void sandbox_run_errands(sandbox *game);
void sandbox_judge(sandbox *game);

/* A battle's tick is one order or the start of a round, and then a look at who is left. */
void sandbox_fight(sandbox *game);
void sandbox_call_battle(sandbox *game);

/* How far the run has got, in ticks or in a battle in rounds; and whether this is the last tick of that. */
uint64_t sandbox_moment(const sandbox *game);
bool sandbox_moment_ends(const sandbox *game);

void sandbox_open_field(sandbox *game);
void sandbox_close_field(sandbox *game);

/* Puts one who has just spawned in the nearest free cell. */
void sandbox_deploy(sandbox *game, uint32_t actor);

/* Carries out an order of the actor whose turn it is. Returns why it was refused, cut short or could not be done. */
wits_reason sandbox_obey(sandbox *game, const wits_order *order);

/* WITS_NO_INDEX off the board. */
uint32_t sandbox_cell_of(const sandbox *game, uint32_t actor);

/* Walks towards a place with the points left in the turn. Returns why it does not arrive. */
wits_reason sandbox_walk(sandbox *game, uint32_t actor, wits_vec3 place);

/* Moves a victim one cell away from an actor, if there is room. */
bool sandbox_push(sandbox *game, uint32_t actor, uint32_t victim);

/* The start and the abort of one of the game's actions. */
void sandbox_take_errand(sandbox *game, uint32_t actor, const wits_event *event);
void sandbox_drop_errand(sandbox *game, uint32_t actor, uint32_t ticket);

#endif
