#include "compile/keys.h"

#include "core/format.h"

#define TYPES "bool|number|vector|place|entity|name"

static const wits_schema ANY = {.form = WITS_FORM_ANY};
static const wits_schema TEXT = {.form = WITS_FORM_TEXT};
static const wits_schema NAME = {.form = WITS_FORM_NAME};
static const wits_schema NUMBER = {.form = WITS_FORM_NUMBER};
static const wits_schema FACTION = {.form = WITS_FORM_NAME, .among = "faction"};
static const wits_schema ARCHETYPE = {.form = WITS_FORM_NAME, .among = "archetype"};
static const wits_schema POINT = {.form = WITS_FORM_POINT};
static const wits_schema CONDITION = {.form = WITS_FORM_CONDITION};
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
        {"unit", WITS_FORM_TEXT, "Such as m/s, for the debugger's slider."},                                           \
    {                                                                                                                  \
        "description", WITS_FORM_TEXT, "For people."                                                                   \
    }

const wits_schema wt_value_keys[] = {
    DECLARATION_KEYS,
    {"external", WITS_FORM_BOOL,
     "The game's code reads or writes it, so `wits check` need not warn that the data does not."},
    {0}};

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
    {"at", WITS_FORM_POINT, "Where it is.", WT_REQUIRED},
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
    {"bones", WITS_FORM_TABLE, "Each bone's place at rest: left, up and forward from its feet. The game may pose them.",
     &POINT},
    {"bones_last", WITS_FORM_SECONDS, "How long a posed bone stays so without being posed again; default 0.25."},
    {"points", WITS_FORM_LIST,
     "What others' rays aim at, in turn: up to 8 of a bone, `eyes`, `root` or [x, y, z]; by default its eyes.", &ANY},
    {"stances", WITS_FORM_TABLE, "Its postures besides standing. One called `fallen` is used while it is so.",
     RECORD(wt_stance_keys)},
    {"stance", WITS_FORM_TEXT, "An expression that gives its present stance; any other name means standing."},
    {"fallen", WITS_FORM_CONDITION,
     "While this holds it lies on the ground, senses nothing, is no target, and can be found."},
    {"disguise", WITS_FORM_TEXT,
     "An expression that gives the faction that others take it to be of; `none` is its own."},
    {"visibility", WITS_FORM_FORMULA, "Multiplies how fast it fills others' meters; default 1."},
    {"light", WITS_FORM_FORMULA, "How lit it is from 0 to 1, if the game knows; by default rays to the lights tell."},
    {"solid", WITS_FORM_BOOL, "Whether it and other bodies keep out of each other; default true."},
    {"blocks_sight", WITS_FORM_BOOL, "Its box hides what is behind it; by default only with a `material` or a `mesh`."},
    {"material", WITS_FORM_NAME, "Of that box.", .among = "material"},
    {"mesh", WITS_FORM_NAME, "Triangles above its feet, which decide whether a ray that meets the box is stopped.",
     .among = "mesh"},
    {0},
};

static const wits_schema MEMORY_KEYS[] = {
    {"size", WITS_FORM_INTEGER, "How many others it keeps track of; default 8, or for a group 4.", .low = 1,
     .high = WT_MAX_MEMORIES},
    {"span", WITS_FORM_FORMULA, "Seconds that it remembers one who is out of sight; default 30."},
    {0},
};

static const wits_schema SCENE_KEYS[] = {
    {"can", WITS_FORM_LIST, "Subtrees and actions that can be pushed as scenes.", &NAME},
    {"urgency", WITS_FORM_FORMULA, "A scene of a lower priority than this waits; by default none does."},
    {0},
};

static const wits_schema DAY_KEYS[] = {
    {"starts", WITS_FORM_NUMBER, "The hour at which the world begins; default 12.", .low = 0, .high = 24},
    {"lasts", WITS_FORM_SECONDS, "From midnight to midnight; default 1440. With 0 the clock stands.", .low = 0,
     .high = 1e7},
    {0},
};

static const wits_schema ZONE_KEYS[] = {
    {"kind", WITS_FORM_NAME, "What `PLACE.zone` calls it. Several may share one.", WT_REQUIRED},
    WT_REGION_KEYS,
    WT_FIXTURE_KEYS,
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
    {"move", WITS_FORM_RECORD, "Lets it move.", wt_move_keys},
    {"senses", WITS_FORM_LIST, "What it perceives with. An heir's list replaces this one.", RECORD(wt_sense_keys)},
    {"memory", WITS_FORM_RECORD, "What it keeps of that.", MEMORY_KEYS},
    {"awareness", WITS_FORM_RECORD, "How fast it detects, and how slowly it calms down.", wt_awareness_keys},
    {"targeting", WITS_FORM_RECORD, "How it picks its target among detected hostiles.", wt_targeting_keys},
    {"regards", WITS_FORM_TEXT,
     "An expression that gives its attitude to a `candidate` whenever it has news of one: friendly, neutral, hostile, "
     "or `none` to go by faction."},
    {"scenes", WITS_FORM_RECORD, "What the game may have it do in place of its brain.", SCENE_KEYS},
    {"aim", WITS_FORM_RECORD, "How it shoots and throws.", wt_aim_keys},
    {"group", WITS_FORM_RECORD, "Makes it a group, which has members and no body.", wt_group_keys},
    {"viewer", WITS_FORM_RECORD, "Makes it a player: detail follows it, and nothing appears in its view.",
     wt_viewer_keys},
    {"presence", WITS_FORM_RECORD, "How much it matters to the population.", wt_presence_keys},
    {"turn_based", WITS_FORM_BOOL, "It thinks only when the game asks for its next order."},
    {"tactics", WITS_FORM_RECORD, "What it assumes of others on a board.", wt_tactics_keys},
    {"sees_through", WITS_FORM_TABLE, "Materials that hide nothing from it while a condition holds.", &CONDITION,
     "material"},
    {"fire_from", WITS_FORM_TEXT,
     "The bone that its line of fire is checked from; without one, that is its line of sight."},
    {"sense_every", WITS_FORM_SECONDS, "Time between looks; default 0.1.", .low = 0, .high = 3600},
    {"think_every", WITS_FORM_SECONDS,
     "Time between decisions when nothing wakes it; default 0, every step, or for a group 0.2.", .low = 0,
     .high = 3600},
    {"subtrees", WITS_FORM_TABLE, "Subtrees that replace those of the same name, for it and its heirs.", &ANY},
    {"brain", WITS_FORM_ANY, "Its behaviour tree."},
    {0},
};

static const wits_schema ROUTE_KEYS[] = {
    {"points", WITS_FORM_LIST, "Each is [x, y, z] or a waypoint.", &ANY, WT_REQUIRED},
    {"mode", WITS_FORM_CHOICE, "What follows the last point; default loop.", .among = "loop|back_and_forth|once"},
    {0},
};

static const wits_schema BOX_KEYS[] = {
    {"from", WITS_FORM_POINT, "One corner.", WT_REQUIRED},
    {"to", WITS_FORM_POINT, "The opposite corner. A box may be flat in one direction.", WT_REQUIRED},
    {"turn", WITS_FORM_NUMBER, "Degrees about its upright axis.", .low = -360, .high = 360},
    {0},
};

static const wits_schema RAMP_KEYS[] = {
    {"from", WITS_FORM_POINT, "The middle of one end.", WT_REQUIRED},
    {"to", WITS_FORM_POINT, "The middle of the other. It is solid down to the lower of them.", WT_REQUIRED},
    {"width", WITS_FORM_NUMBER, "Metres.", WT_REQUIRED, .low = 0.01, .high = 1e5},
    {0},
};

static const wits_schema HEIGHT_FIELD_KEYS[] = {
    {"origin", WITS_FORM_POINT, "Where the first height of the first row is measured from; default [0, 0, 0]."},
    {"spacing", WITS_FORM_NUMBER, "Metres between heights.", WT_REQUIRED, .low = 0.01, .high = 1e4},
    {"heights", WITS_FORM_LIST, "Rows of equal length that run along +X, one after another along +Z.", &NUMBERS,
     WT_REQUIRED},
    {0},
};

/* clang-format off */
#define TRIANGLE_KEYS \
    {"file", WITS_FORM_TEXT, "An OBJ, glTF, GLB or FBX file."}, \
    {"up", WITS_FORM_CHOICE, "The file's up axis; by default what it states, or y.", .among = "y|z"}, \
    {"unit", WITS_FORM_NUMBER, "Metres in one of the file's units; by default what it states, or 1.", .low = 1e-6, \
     .high = 1e6}, \
    {"boxes", WITS_FORM_LIST, "Solid blocks.", RECORD(BOX_KEYS)}, \
    {"ramps", WITS_FORM_LIST, "Solid wedges.", RECORD(RAMP_KEYS)}
/* clang-format on */

static const wits_schema MESH_KEYS[] = {
    TRIANGLE_KEYS, {"walkable", WITS_FORM_BOOL, "It gets navmeshes of its own, so that it can be a deck."}, {0}};

static const wits_schema LEVEL_KEYS[] = {
    TRIANGLE_KEYS,
    {"markers", WITS_FORM_BOOL, "Whether glTF nodes with names such as `route_yard.001` are markers; default true."},
    {"height_fields", WITS_FORM_LIST, "Terrain.", RECORD(HEIGHT_FIELD_KEYS)},
    {"water", WITS_FORM_NUMBER, "The height of the water's surface, which the game may move.", .low = -1e6,
     .high = 1e6},
    {"occluders", WITS_FORM_LIST, "Windows, smoke, grass, and anything else that hides but is not always in the way.",
     RECORD(wt_occluder_keys)},
    {"ambient", WITS_FORM_NUMBER, "The light that is everywhere; default 0.", .low = 0, .high = 1},
    {"shades", WITS_FORM_LIST, "Regions with an ambient light of their own.", RECORD(wt_shade_keys)},
    {"lights", WITS_FORM_LIST, "Lamps and fires.", RECORD(wt_light_keys)},
    {"mirrors", WITS_FORM_LIST, "Upright mirrors.", RECORD(wt_mirror_keys)},
    {"rooms", WITS_FORM_LIST,
     "With any of these, sound passes between rooms only through portals. The rest is outdoors.", RECORD(wt_room_keys)},
    {"portals", WITS_FORM_LIST, "Doors and other openings.", RECORD(wt_portal_keys)},
    {"noises", WITS_FORM_LIST, "Machines and waterfalls, which weaken the hearing of those near them.",
     RECORD(wt_noise_keys)},
    {"obstacles", WITS_FORM_LIST, "Boxes and cylinders that cut the navmesh while they are active, and hide nothing.",
     RECORD(wt_obstacle_keys)},
    {"areas", WITS_FORM_LIST, "Ground with a cost of its own. Where two overlap, the later counts.",
     RECORD(wt_area_keys)},
    {"links", WITS_FORM_LIST, "Ladders, jumps and other ways that are not walked.", RECORD(wt_link_keys)},
    {"decks", WITS_FORM_LIST, "Ground that moves.", RECORD(wt_deck_keys)},
    {"objects", WITS_FORM_LIST, "Benches, turrets and other things to be used.", RECORD(wt_placed_object_keys)},
    {"encounters", WITS_FORM_LIST, "Spaces that a squad fights in and shares its knowledge in.",
     RECORD(wt_encounter_keys)},
    {"zones", WITS_FORM_LIST, "Named spaces for expressions to ask about, such as those off limits.",
     RECORD(ZONE_KEYS)},
    {"cover", WITS_FORM_BOOL,
     "Whether cover is found in the level's triangles; by default for bodies whose brains ask for it."},
    {"navmesh", WITS_FORM_TEXT,
     "A file whose faces are the finished navmesh for all bodies, read with the same `up` and `unit`. Nothing is then "
     "baked."},
    {"path_index", WITS_FORM_NUMBER,
     "The most megabytes for the index of each navmesh, which speeds up long paths and is made when the pack is "
     "opened; default 4.",
     .low = 0, .high = 1000},
    {"streamed", WITS_FORM_BOOL, "The game adds the navmesh as tiles, and nothing is baked."},
    {"tiled", WITS_FORM_TEXT, "A map of the Tiled editor, as .tmx or .tmj, that is the level's tile map."},
    {"cell_size", WITS_FORM_NUMBER, "The metres across one of its cells, from 0.1 to 100; default 1."},
    {"unreachable", WITS_FORM_LIST, "A point in each space that is meant to be seen but not reached.", &POINT},
    {0},
};

static const wits_schema CAST_KEYS[] = {
    {"archetype", WITS_FORM_NAME, "What it is.", .among = "archetype", WT_REQUIRED},
    {"at", WITS_FORM_POINT, "Where its feet start; default [0, 0, 0]."},
    {"cell", WITS_FORM_LIST, "Or else [column, row] on the board, from 0.",
     &(const wits_schema){.form = WITS_FORM_INTEGER, .low = 0, .high = 8191}},
    {"frame", WITS_FORM_INTEGER, "The frame of the deck that it starts on, which `at` is then relative to.", .low = 1,
     .high = 4095},
    {"facing", WITS_FORM_NUMBER, "Its heading: 0 faces +Z and 90 faces +X.", .low = -360, .high = 360},
    {"rank", WITS_FORM_NAME, "One of its archetype's ranks."},
    {"group", WITS_FORM_NAME, "An earlier entry: the group that it joins.", .among = "cast"},
    {"set", WITS_FORM_TABLE, "Its own values for parameters, facts and blackboard keys.", &ANY},
    {"count", WITS_FORM_INTEGER, "How many; default 1. In expressions its name means the first.", .low = 0,
     .high = 1000000},
    {"spread", WITS_FORM_NUMBER, "Each starts at a random walkable spot within so many metres.", .low = 0, .high = 1e5},
    {"script", WITS_FORM_ANY, "An omniscient tree that runs once in place of its brain, as a scripted player."},
    {0},
};

const wits_schema wt_top_keys[] = {
    {"description", WITS_FORM_TEXT, "What the file is for."},
    {"include", WITS_FORM_LIST, "Other files, relative to this one. `<casts>/` starts a file of the cast library.",
     &TEXT},
    {"without", WITS_FORM_LIST, "Top-level sections of those files to leave out, such as `expect`.", &TEXT},
    {"buttons", WITS_FORM_LIST, "The buttons of the game's controller; up to 64.", &NAME},
    {"facts", WITS_FORM_TABLE, "Declarations of what the game tells each agent about itself.", &ANY},
    {"actions", WITS_FORM_TABLE, "What the game can be asked to do.", RECORD(ACTION_KEYS)},
    {"events", WITS_FORM_TABLE, "Signals to and from brains, each with the type of its value, or empty for none.",
     &ANY},
    {"factions", WITS_FORM_TABLE, "The sides, and how each regards the others.", RECORD(FACTION_KEYS)},
    {"stimuli", WITS_FORM_TABLE, "What can be sensed besides bodies: sounds, bumps, flashes, stains and scents.",
     RECORD(wt_stimulus_keys)},
    {"modifiers", WITS_FORM_TABLE, "What weakens senses for a while.", RECORD(wt_modifier_keys)},
    {"materials", WITS_FORM_TABLE, "What occluders are made of; up to 32.", RECORD(wt_material_keys)},
    {"meshes", WITS_FORM_TABLE, "The fine shapes of occluders, and decks.", RECORD(MESH_KEYS)},
    {"ways", WITS_FORM_LIST, "Kinds of area and link that only the game will add.", &NAME},
    {"goals", WITS_FORM_LIST, "What groups can order.", &NAME},
    {"intents", WITS_FORM_TABLE, "Named sequences of controller input.", &ANY},
    {"subtrees", WITS_FORM_TABLE, "Named pieces of behaviour.", &ANY},
    {"relations", WITS_FORM_TABLE, "The facts that plans match and change.", RECORD(wt_relation_keys)},
    {"tasks", WITS_FORM_TABLE, "What plans are made of.", RECORD(wt_task_keys)},
    {"tokens", WITS_FORM_TABLE, "Pools of permits, such as to attack.", RECORD(wt_token_keys)},
    {"queries", WITS_FORM_TABLE, "Ways to pick a place.", RECORD(wt_query_keys)},
    {"objects", WITS_FORM_TABLE, "The kinds of smart object.", RECORD(wt_object_keys)},
    {"attacks", WITS_FORM_TABLE, "Blows with their reach and their timing.", RECORD(wt_attack_keys)},
    {"day", WITS_FORM_RECORD, "The clock that `hour` and `schedule` read.", DAY_KEYS},
    {"barks", WITS_FORM_TABLE, "What agents call out.", RECORD(wt_bark_keys)},
    {"board", WITS_FORM_RECORD, "Squares or hexes to play on.", wt_board_keys},
    {"archetypes", WITS_FORM_TABLE, "The kinds of entity.", RECORD(ARCHETYPE_KEYS)},
    {"routes", WITS_FORM_TABLE, "Paths to patrol.", RECORD(ROUTE_KEYS)},
    {"level", WITS_FORM_RECORD, "What blocks sight and is walked on. Without one, agents walk in straight lines.",
     LEVEL_KEYS},
    {"population", WITS_FORM_RECORD, "What lives in the level, and in how much detail.", wt_population_keys},
    {"cast", WITS_FORM_TABLE, "Named entities, placed in the level.", RECORD(CAST_KEYS)},
    {"game", WITS_FORM_ANY, "Anything of the game's own. It goes into the pack unchecked."},
    {0},
};
