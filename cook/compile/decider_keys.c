/* The keys of utility, plans and boards. */
#include "compile/keys.h"
#include "core/format.h"

static const wits_schema ANY = {.form = WITS_FORM_ANY};
static const wits_schema TEXT = {.form = WITS_FORM_TEXT};
static const wits_schema NAME = {.form = WITS_FORM_NAME};
static const wits_schema TYPE = {.form = WITS_FORM_CHOICE, .among = "bool|number|vector|place|entity|name"};

const wits_schema wt_utility_keys[] = {
    {"options", WITS_FORM_ANY, "Up to 64 steps, each of which may also have an option's keys.", WT_REQUIRED},
    {"choose", WITS_FORM_CHOICE, "The highest score, or a draw weighted by score; default best.", .among = "best|draw"},
    {"cutoff", WITS_FORM_FORMULA, "A score must be above this to be in the pool; default 0."},
    {"persistence", WITS_FORM_FORMULA, "The share by which the score of the last choice is raised; default 0."},
    {"reconsider", WITS_FORM_FORMULA,
     "Seconds between weighings while an option runs; by default only an emergency interrupts it."},
    {0},
};

const wits_schema wt_option_keys[] = {
    {"for_each", WITS_FORM_ANY,
     "One variable and its values, as in {foe: hostiles}: a built-in list, or a list of expressions."},
    {"score", WITS_FORM_FORMULA, "What its considerations start from; default 1, or 0 for a sum."},
    {"consider", WITS_FORM_TABLE,
     "Named considerations: each an expression that counts as it is, or a map with a curve.", &ANY},
    {"combine", WITS_FORM_CHOICE, "Default product. A compensated one does not sink just for having many factors.",
     .among = "product|compensated|sum"},
    {"rank", WITS_FORM_FORMULA, "Only options of the highest open rank are in the pool; default 0."},
    {"emergency", WITS_FORM_BOOL, "It outranks all others, and is watched for while they run."},
    {"pick", WITS_FORM_CHOICE, "Which value of its variable stands for it in the pool; default best.",
     .among = "best|draw"},
    {0},
};

const wits_schema wt_consideration_keys[] = {
    {"input", WITS_FORM_FORMULA, "What it reads. True and false count as 1 and 0.", WT_REQUIRED},
    {"from", WITS_FORM_FORMULA,
     "The input at the start of the curve; default 0. Inputs beyond the ends count as the ends."},
    {"to", WITS_FORM_FORMULA, "The input at its end, which may be the lesser; default 1."},
    {"curve", WITS_FORM_ANY,
     "linear (the default), square, cube, root, smooth, bell or step; or a list of evenly spaced heights."},
    {"low", WITS_FORM_FORMULA, "The response where the curve is 0; default 0."},
    {"high", WITS_FORM_FORMULA, "The response where it is 1; default 1."},
    {0},
};

const wits_schema wt_plan_keys[] = {
    {"task", WITS_FORM_TEXT, "A task and its arguments, as in `hunt target`.", WT_REQUIRED},
    {"budget", WITS_FORM_INTEGER, "Steps of search in one decision; default 500.", .low = 1, .high = 1e7},
    {"give_up", WITS_FORM_INTEGER, "Steps of search after which it fails; default 20000.", .low = 1, .high = 1e7},
    {"max_steps", WITS_FORM_INTEGER, "The longest plan; default 16.", .low = 1, .high = WT_MAX_PLAN_STEPS},
    {"reconsider", WITS_FORM_FORMULA,
     "Seconds between checks that the plan holds and that no better method has opened; default 0.25."},
    {0},
};

const wits_schema wt_relation_keys[] = {
    {"of", WITS_FORM_LIST, "The type of each argument; up to 8.", &TYPE},
    {"rows", WITS_FORM_LIST,
     "Its facts, each a list of expressions. Without `rows`, `for_each` or `if`, only plans add to it.", &ANY},
    {"for_each", WITS_FORM_ANY, "Makes the rows once for each value of a variable; by default one row of just that."},
    {"if", WITS_FORM_CONDITION, "A row is a fact only while this holds."},
    {"order", WITS_FORM_FORMULA, "With `for_each`, the highest is matched first."},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

static const wits_schema METHOD_KEYS[] = {
    {"name", WITS_FORM_NAME, "For the trace."},
    {"vars", WITS_FORM_LIST, "Its own variables, which `match` gives values.", &NAME},
    {"match", WITS_FORM_LIST, "Patterns such as `road here next` or `not guarded _`, tried in order.", &TEXT},
    {"if", WITS_FORM_CONDITION, "What else must hold, with the values that the plan has set so far."},
    {"score", WITS_FORM_FORMULA,
     "Of the task's arguments. Methods are tried from the highest, and never at 0; default 1."},
    {"do", WITS_FORM_LIST, "Tasks with their arguments, in order; by default none.", &TEXT},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_task_keys[] = {
    {"params", WITS_FORM_TABLE, "The type of each argument; up to 8.", &TYPE},
    {"methods", WITS_FORM_LIST, "Ways to do it, best first.",
     &(const wits_schema){.form = WITS_FORM_RECORD, .inner = METHOD_KEYS}, .flags = WITS_SCHEMA_ONE_OF},
    {"do", WITS_FORM_ANY, "Or else the tree that does it, which makes it a primitive task.",
     .flags = WITS_SCHEMA_ONE_OF},
    {"match", WITS_FORM_LIST, "Of a primitive task: patterns that must hold.", &TEXT},
    {"if", WITS_FORM_CONDITION, "Of a primitive task: what else must hold."},
    {"removes", WITS_FORM_LIST, "Of a primitive task: the facts that it ends.", &TEXT},
    {"adds", WITS_FORM_LIST, "Of a primitive task: the facts that it brings about.", &TEXT},
    {"sets", WITS_FORM_TABLE,
     "Of a primitive task: what it does to the agent's values, in order. Those on the blackboard come true when it "
     "succeeds.",
     &ANY},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_tactics_keys[] = {
    {"strength", WITS_FORM_FORMULA, "Of a `candidate`, for influence and threat; default 1."},
    {"foe_points", WITS_FORM_FORMULA,
     "The points that a hostile `candidate` can spend on walking in a turn; default 4."},
    {"foe_range", WITS_FORM_FORMULA, "The steps over which it can strike; default 1."},
    {0},
};

static const wits_schema TERRAIN_KEYS[] = {
    {"symbol", WITS_FORM_TEXT, "The one character that stands for it in the map.", WT_REQUIRED},
    {"cost", WITS_FORM_NUMBER, "The points that entering it takes; default 1.", .low = 0.001, .high = 1e4},
    {"blocked", WITS_FORM_BOOL, "It cannot be entered."},
    {"opaque", WITS_FORM_BOOL, "Nothing is seen past it."},
    {"conceals", WITS_FORM_BOOL, "One who is in it is seen only from next to it."},
    {0},
};

const wits_schema wt_board_keys[] = {
    {"kind", WITS_FORM_CHOICE,
     "Default hex, with odd rows half a cell to the right. A square has four neighbours, or with diagonal eight.",
     .among = "hex|square|diagonal"},
    {"terrains", WITS_FORM_TABLE, "The kinds of ground.",
     &(const wits_schema){.form = WITS_FORM_RECORD, .inner = TERRAIN_KEYS}},
    {"map", WITS_FORM_LIST,
     "Rows of symbols, as lines of one text or as a list. Spaces are ignored. A file may leave it to one that includes "
     "it.",
     &TEXT},
    {"heights", WITS_FORM_LIST, "The same with a digit for each cell's level; any other symbol is 0.", &TEXT},
    {"origin", WITS_FORM_POINT, "The middle of the first cell. Columns run along +X, and rows along +Z."},
    {"spacing", WITS_FORM_NUMBER, "Metres between neighbours; default 1.", .low = 0.001, .high = 1000},
    {"rise", WITS_FORM_NUMBER, "Metres in a level; default 0.5.", .low = 0, .high = 1e4},
    {"climb_cost", WITS_FORM_NUMBER, "Points added for each level up; default 1.", .low = 0, .high = 1e4},
    {"max_climb", WITS_FORM_NUMBER, "The most levels between neighbours that can be crossed; default 1.", .low = 0,
     .high = 1e4},
    {"zone_cost", WITS_FORM_NUMBER, "Points added for leaving a cell next to a foe; default 0.", .low = 0, .high = 1e4},
    {"zone_stops", WITS_FORM_BOOL, "A walk ends at the first cell next to a foe."},
    {"pass_friends", WITS_FORM_BOOL, "A walk may go through friends."},
    {0},
};
