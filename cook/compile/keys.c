#include "compile/keys.h"

#include "core/format.h"

#define REQUIRED .flags = WITS_SCHEMA_REQUIRED
#define TYPES "bool|number|vector|place|entity|name"

static const wits_schema ANY = {.form = WITS_FORM_ANY};
static const wits_schema TEXT = {.form = WITS_FORM_TEXT};
static const wits_schema NAME = {.form = WITS_FORM_NAME};
static const wits_schema NUMBER = {.form = WITS_FORM_NUMBER};
static const wits_schema FACTION = {.form = WITS_FORM_NAME, .among = "faction"};
static const wits_schema ARCHETYPE = {.form = WITS_FORM_NAME, .among = "archetype"};
static const wits_schema ATTITUDE = {.form = WITS_FORM_CHOICE, .among = "friendly|neutral|hostile"};
static const wits_schema VALUES = {.form = WITS_FORM_TABLE, .inner = &ANY};
static const wits_schema NUMBERS = {.form = WITS_FORM_LIST, .inner = &NUMBER};

#define RECORD(keys)                                                                                                   \
    &(const wits_schema)                                                                                               \
    {                                                                                                                  \
        .form = WITS_FORM_RECORD, .inner = (keys)                                                                      \
    }

#define DECLARATION_KEYS                                                                                               \
    {"type", WITS_FORM_CHOICE, "Needed if there is no default to tell it from.", .among = TYPES},                      \
        {"default", WITS_FORM_ANY, "Its first value."}, {"min", WITS_FORM_NUMBER, "The least that the data may set."}, \
        {"max", WITS_FORM_NUMBER, "The most that the data may set."},                                                  \
    {                                                                                                                  \
        "description", WITS_FORM_TEXT, "For people."                                                                   \
    }

const wits_schema wt_value_keys[] = {DECLARATION_KEYS, {0}};

const wits_schema wt_fact_keys[] = {
    DECLARATION_KEYS,
    {"known", WITS_FORM_CHOICE,
     "Who may read it: the agent itself (the default), also those who see it, or only the omniscient.",
     .among = "self|seen|omniscient"},
    {"one_of", WITS_FORM_LIST, "The names that it can have, so that a slip in one is caught.", &NAME},
    {"computed", WITS_FORM_BOOL, "The game may bind a callback for it. It cannot also be `seen`."},
    {0},
};

const wits_schema wt_waypoint_keys[] = {
    {"at", WITS_FORM_POINT, "Where it is.", REQUIRED},
    {"wait", WITS_FORM_SECONDS, "How long to stand there."},
    {"facing", WITS_FORM_NUMBER, "The heading to face while waiting.", .low = -360, .high = 360},
    {0},
};

static const wits_schema ACTION_KEYS[] = {
    {"params", WITS_FORM_TABLE, "Declarations of its arguments; one with only a type is required.", &ANY},
    {"instant", WITS_FORM_BOOL, "It succeeds at once, and needs no answer."},
    {"state", WITS_FORM_INTEGER, "Bytes of state for its callbacks.", .low = 0, .high = 4096},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

static const wits_schema FACTION_KEYS[] = {
    {"hostile", WITS_FORM_LIST, "Factions that it is hostile to. They are not hostile in return unless they say so.",
     &FACTION},
    {"neutral", WITS_FORM_LIST, "Factions that it is neutral to: by default, all others.", &FACTION},
    {"friendly", WITS_FORM_LIST, "Factions that it is friendly to: by default, its own.", &FACTION},
    {0},
};

static const wits_schema BODY_KEYS[] = {
    {"radius", WITS_FORM_NUMBER, "Metres; default 0.4.", .low = 0.02, .high = 50},
    {"height", WITS_FORM_NUMBER, "Metres; default 1.8.", .low = 0.05, .high = 100},
    {"eye_height", WITS_FORM_NUMBER, "Where it looks from and is looked at; default 8/9 of the height.", .low = 0,
     .high = 100},
    {"step", WITS_FORM_NUMBER, "The highest step that it climbs; default 0.4.", .low = 0, .high = 50},
    {"slope", WITS_FORM_NUMBER, "The steepest ground that it walks, in degrees; default 45.", .low = 0, .high = 85},
    {0},
};

static const wits_schema MOVE_KEYS[] = {
    {"speed", WITS_FORM_FORMULA, "Metres a second at full pace; default 3."},
    {"turn_rate", WITS_FORM_FORMULA, "Degrees a second, for the motor; default 540."},
    {0},
};

static const wits_schema SIGHT_KEYS[] = {
    {"shape", WITS_FORM_CHOICE, "A slice as seen from above, at any height within range.", .among = "pie"},
    {"angle", WITS_FORM_FORMULA, "Degrees from edge to edge, up to 360; default 110."},
    {"near", WITS_FORM_FORMULA, "Nothing nearer is seen; default 0."},
    {"far", WITS_FORM_FORMULA, "Nothing farther is seen; default 20."},
    {"sees", WITS_FORM_LIST, "Whom it looks for, by attitude; default hostile.", &ATTITUDE},
    {0},
};

static const wits_schema SENSE_KEYS[] = {
    {"sight", WITS_FORM_RECORD, "A cone from the eyes, blocked by the level.", SIGHT_KEYS, .flags = WITS_SCHEMA_ONE_OF},
    {0},
};

static const wits_schema MEMORY_KEYS[] = {
    {"size", WITS_FORM_INTEGER, "How many others it keeps track of; default 8.", .low = 1, .high = WT_MAX_MEMORIES},
    {"span", WITS_FORM_FORMULA, "Seconds that it remembers one who is out of sight; default 30."},
    {0},
};

static const wits_schema ARCHETYPE_KEYS[] = {
    {"description", WITS_FORM_TEXT, "For people."},
    {"extends", WITS_FORM_LIST, "Archetypes that it starts from; later ones win.", &ARCHETYPE},
    {"abstract", WITS_FORM_BOOL, "It is only extended, never spawned, and may use names that its heirs declare."},
    {"faction", WITS_FORM_NAME, "Its side.", .among = "faction"},
    {"omniscient", WITS_FORM_BOOL, "Its brain may read the truth about others, as a director does."},
    {"params", WITS_FORM_TABLE, "Declarations of values that the brain reads but cannot change.", &ANY},
    {"ranks", WITS_FORM_TABLE, "Named sets of parameter values.", &VALUES},
    {"blackboard", WITS_FORM_TABLE, "Declarations of values that the brain and the game may write.", &ANY},
    {"facts", WITS_FORM_TABLE, "First values of the game's facts.", &ANY, "fact"},
    {"body", WITS_FORM_RECORD, "Lets it be seen, look, and press buttons. `move` and `senses` imply one.", BODY_KEYS},
    {"move", WITS_FORM_RECORD, "Lets it walk.", MOVE_KEYS},
    {"senses", WITS_FORM_LIST, "What it perceives with. An heir's list replaces this one.", RECORD(SENSE_KEYS)},
    {"memory", WITS_FORM_RECORD, "What it keeps of that.", MEMORY_KEYS},
    {"sense_every", WITS_FORM_SECONDS, "Time between looks; default 0.1.", .low = 0, .high = 3600},
    {"think_every", WITS_FORM_SECONDS, "Time between decisions when nothing wakes it; default 0, every step.", .low = 0,
     .high = 3600},
    {"subtrees", WITS_FORM_TABLE, "Subtrees that replace those of the same name, for it and its heirs.", &ANY},
    {"brain", WITS_FORM_ANY, "Its behaviour tree."},
    {0},
};

static const wits_schema ROUTE_KEYS[] = {
    {"points", WITS_FORM_LIST, "Each is [x, y, z] or a waypoint.", &ANY, REQUIRED},
    {"mode", WITS_FORM_CHOICE, "What follows the last point; default loop.", .among = "loop|back_and_forth|once"},
    {0},
};

static const wits_schema BOX_KEYS[] = {
    {"from", WITS_FORM_POINT, "One corner.", REQUIRED},
    {"to", WITS_FORM_POINT, "The opposite corner. A box may be flat in one direction.", REQUIRED},
    {"turn", WITS_FORM_NUMBER, "Degrees about its upright axis.", .low = -360, .high = 360},
    {0},
};

static const wits_schema RAMP_KEYS[] = {
    {"from", WITS_FORM_POINT, "The middle of one end.", REQUIRED},
    {"to", WITS_FORM_POINT, "The middle of the other. It is solid down to the lower of them.", REQUIRED},
    {"width", WITS_FORM_NUMBER, "Metres.", REQUIRED, .low = 0.01, .high = 1e5},
    {0},
};

static const wits_schema HEIGHT_FIELD_KEYS[] = {
    {"origin", WITS_FORM_POINT, "Where the first height of the first row is measured from; default [0, 0, 0]."},
    {"spacing", WITS_FORM_NUMBER, "Metres between heights.", REQUIRED, .low = 0.01, .high = 1e4},
    {"heights", WITS_FORM_LIST, "Rows of equal length that run along +X, one after another along +Z.", &NUMBERS,
     REQUIRED},
    {0},
};

static const wits_schema LEVEL_KEYS[] = {
    {"file", WITS_FORM_TEXT, "An OBJ, glTF, GLB or FBX file."},
    {"up", WITS_FORM_CHOICE, "The file's up axis; by default what it states, or y.", .among = "y|z"},
    {"unit", WITS_FORM_NUMBER, "Metres in one of the file's units; by default what it states, or 1.", .low = 1e-6,
     .high = 1e6},
    {"boxes", WITS_FORM_LIST, "Solid blocks.", RECORD(BOX_KEYS)},
    {"ramps", WITS_FORM_LIST, "Solid wedges.", RECORD(RAMP_KEYS)},
    {"height_fields", WITS_FORM_LIST, "Terrain.", RECORD(HEIGHT_FIELD_KEYS)},
    {0},
};

static const wits_schema CAST_KEYS[] = {
    {"archetype", WITS_FORM_NAME, "What it is.", .among = "archetype", REQUIRED},
    {"at", WITS_FORM_POINT, "Where its feet start; default [0, 0, 0]."},
    {"facing", WITS_FORM_NUMBER, "Its heading: 0 faces +Z and 90 faces +X.", .low = -360, .high = 360},
    {"rank", WITS_FORM_NAME, "One of its archetype's ranks."},
    {"set", WITS_FORM_TABLE, "Its own values for parameters, facts and blackboard keys.", &ANY},
    {"count", WITS_FORM_INTEGER, "How many; default 1. In expressions its name means the first.", .low = 0,
     .high = 1000000},
    {"spread", WITS_FORM_NUMBER, "Each starts at a random walkable spot within so many metres.", .low = 0, .high = 1e5},
    {"script", WITS_FORM_ANY, "An omniscient tree that runs once in place of its brain, as a scripted player."},
    {0},
};

const wits_schema wt_top_keys[] = {
    {"description", WITS_FORM_TEXT, "What the file is for."},
    {"include", WITS_FORM_LIST, "Other files, relative to this one.", &TEXT},
    {"buttons", WITS_FORM_LIST, "The buttons of the game's controller; up to 64.", &NAME},
    {"facts", WITS_FORM_TABLE, "Declarations of what the game tells each agent about itself.", &ANY},
    {"actions", WITS_FORM_TABLE, "What the game can be asked to do.", RECORD(ACTION_KEYS)},
    {"events", WITS_FORM_TABLE, "Signals to and from brains, each with the type of its value, or empty for none.",
     &ANY},
    {"factions", WITS_FORM_TABLE, "The sides, and how each regards the others.", RECORD(FACTION_KEYS)},
    {"intents", WITS_FORM_TABLE, "Named sequences of controller input.", &ANY},
    {"subtrees", WITS_FORM_TABLE, "Named pieces of behaviour.", &ANY},
    {"archetypes", WITS_FORM_TABLE, "The kinds of entity.", RECORD(ARCHETYPE_KEYS)},
    {"routes", WITS_FORM_TABLE, "Paths to patrol.", RECORD(ROUTE_KEYS)},
    {"level", WITS_FORM_RECORD, "What blocks sight and is walked on. Without one, agents walk in straight lines.",
     LEVEL_KEYS},
    {"cast", WITS_FORM_TABLE, "Named entities, placed in the level.", RECORD(CAST_KEYS)},
    {"game", WITS_FORM_ANY, "Anything of the game's own. It goes into the pack unchecked."},
    {0},
};
