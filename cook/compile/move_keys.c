/* The keys of movement, and of all that shapes the ground. */
#include "compile/keys.h"

static const wits_schema COST = {.form = WITS_FORM_NUMBER, .low = 0.01, .high = 1000};
static const wits_schema WAY = {.form = WITS_FORM_NAME, .among = "way"};

const wits_schema wt_move_keys[] = {
    {"speed", WITS_FORM_FORMULA, "Metres a second at full pace; default 3."},
    {"acceleration", WITS_FORM_FORMULA, "The most that its input changes its velocity in a second; by default any."},
    {"turn_rate", WITS_FORM_FORMULA, "Degrees a second; default 540."},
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
    {0},
};

#define FRAME                                                                                                          \
    {                                                                                                                  \
        "frame", WITS_FORM_INTEGER, "The frame of a deck that it is on.", .low = 1, .high = 4095                       \
    }

const wits_schema wt_obstacle_keys[] = {WT_REGION_KEYS, FRAME, WT_FIXTURE_KEYS, {0}};

const wits_schema wt_area_keys[] = {
    {"kind", WITS_FORM_NAME, "For `costs` and `never`, such as `swamp`.", WT_REQUIRED},
    {"cost", WITS_FORM_NUMBER, "Of a metre, where plain ground has 1, the default.", .low = 0.01, .high = 1000},
    WT_REGION_KEYS,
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
