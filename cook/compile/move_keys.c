/* The keys of movement, and of all that shapes the ground. */
#include "compile/keys.h"

static const wits_schema COST = {.form = WITS_FORM_NUMBER, .low = 0.01, .high = 1000};
static const wits_schema SPEED = {.form = WITS_FORM_NUMBER, .low = 0.01, .high = 1e4};
static const wits_schema WAY = {.form = WITS_FORM_NAME, .among = "way"};

const wits_schema wt_move_keys[] = {
    {"medium", WITS_FORM_CHOICE, "Whether it walks (the default), swims, sails or flies.",
     .among = "land|water|surface|air"},
    {"speed", WITS_FORM_FORMULA, "Metres a second at full pace; default 3."},
    {"gaits", WITS_FORM_TABLE, "Named speeds for animation, such as `{walk: 1.2, run: 4}`.", &SPEED},
    {"fixed_speeds", WITS_FORM_BOOL,
     "A walker's input is always at rest or at the speed of one of its `gaits`, whatever its `acceleration`."},
    {"lag", WITS_FORM_SECONDS, "How late a walker's body answers its input; default 0.", .low = 0, .high = 2},
    {"clip", WITS_FORM_SECONDS, "How long a walker's body keeps to an input once it has begun; default 0.", .low = 0,
     .high = 2},
    {"acceleration", WITS_FORM_FORMULA,
     "The most that its input changes its velocity in a second; by default any on land, a fifth of `speed` for a ship, "
     "and else all of it."},
    {"turn_rate", WITS_FORM_FORMULA,
     "Degrees a second; default 540 on land, 120 in water, 45 on it and 180 in the air."},
    {"strafes", WITS_FORM_BOOL, "Whether it can go any way while it turns; default true. If not, it slows for bends."},
    {"right_of_way", WITS_FORM_FORMULA, "Those with less make way for it; from -100 to 100, default 0."},
    {"yields", WITS_FORM_BOOL, "Whether it ever makes way; default true."},
    {"patience", WITS_FORM_FORMULA, "Seconds that it waits in a crowd without getting nearer; default 20."},
    {"jump", WITS_FORM_NUMBER, "The widest gap that it jumps; default 0.", .low = 0, .high = 30},
    {"drop", WITS_FORM_NUMBER, "The highest ledge that it drops from; default 0.", .low = 0, .high = 100},
    {"climb", WITS_FORM_NUMBER, "The highest ledge that it climbs; default 0.", .low = 0, .high = 100},
    {"costs", WITS_FORM_TABLE, "What a metre of each kind of area or link costs it, in place of their own costs.",
     &COST, "way"},
    {"never", WITS_FORM_LIST, "The kinds of area and link that are closed to it.", &WAY},
    {"min_speed", WITS_FORM_FORMULA,
     "It never goes slower, and at 0 it hovers; default a quarter of `speed` in water, and 0 in the air."},
    {"turning_circle", WITS_FORM_FORMULA,
     "The diameter of a swimmer's or a flyer's cruising arcs, or of a ship's tightest turn."},
    {"grip", WITS_FORM_FORMULA,
     "The most that it accelerates sideways; by default what its turning circle takes at full speed."},
    {"climb_angle", WITS_FORM_FORMULA, "Its steepest climb or dive in degrees; default 30, or 90 if it hovers."},
    {"overshoot", WITS_FORM_FORMULA,
     "Metres by which it may miss a goal that it passes; default a sixth of its turning circle and at least its "
     "radius, or 0 if it hovers."},
    {"sway", WITS_FORM_FORMULA,
     "How much its heading and speed vary as it cruises, from 0 to 1; default 0.5 in water, and else 0."},
    {"whiskers", WITS_FORM_FORMULA,
     "Metres ahead that it feels what it has not perceived; by default its radius plus a third of its look-ahead."},
    {"flock", WITS_FORM_FORMULA,
     "It keeps together with its kind, about so many metres apart; default 0, for not at all."},
    {"ceiling", WITS_FORM_FORMULA, "The height that a flyer keeps under; by default none."},
    {"walk_speed", WITS_FORM_FORMULA, "With this, a flyer that has landed walks until it takes off."},
    {"draught", WITS_FORM_NUMBER, "Metres of a ship under the surface; default 1.", .low = 0.01, .high = 100},
    {"clearance", WITS_FORM_NUMBER, "Metres that it keeps from the level; default half its radius, and at least 0.4.",
     .low = 0.01, .high = 100},
    {"voxel", WITS_FORM_NUMBER, "The smallest in its octree; by default one that suits its size and the level's.",
     .low = 0.05, .high = 1000},
    {0},
};

#define FRAME                                                                                                          \
    {                                                                                                                  \
        "frame", WITS_FORM_INTEGER, "The frame of a deck that it is on.", .low = 1, .high = 4095                       \
    }

const wits_schema wt_obstacle_keys[] = {WT_COLUMN_KEYS, FRAME, WT_FIXTURE_KEYS, {0}};

const wits_schema wt_area_keys[] = {
    {"kind", WITS_FORM_NAME, "For `costs` and `never`, such as `swamp`.", WT_REQUIRED},
    {"cost", WITS_FORM_NUMBER, "Of a metre, where plain ground has 1, the default.", .low = 0.01, .high = 1000},
    WT_COLUMN_KEYS,
    FRAME,
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_link_keys[] = {
    {"kind", WITS_FORM_NAME, "What the game is told to animate, such as `ladder`.", WT_REQUIRED},
    {"from", WITS_FORM_POINT, "Where it starts, on the ground.", WT_REQUIRED},
    {"to", WITS_FORM_POINT, "Where it ends.", WT_REQUIRED},
    {"one_way", WITS_FORM_BOOL, "It cannot be taken backwards."},
    {"cost", WITS_FORM_NUMBER, "Of a metre along it; default 2.", .low = 1, .high = 1000},
    FRAME,
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_deck_keys[] = {
    {"frame", WITS_FORM_INTEGER, "The frame that carries it, which the game moves.", WT_REQUIRED, .low = 1,
     .high = 4095},
    {"mesh", WITS_FORM_NAME, "One that is `walkable`.", .among = "mesh", WT_REQUIRED},
    WT_FIXTURE_KEYS,
    {0},
};
