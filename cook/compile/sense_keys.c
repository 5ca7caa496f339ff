/* The keys of senses, and of all that affects them. */
#include "compile/keys.h"
#include "core/format.h"

static const wits_schema SHARE = {.form = WITS_FORM_NUMBER, .low = 0, .high = 1};
static const wits_schema SHARES = {.form = WITS_FORM_LIST, .inner = &SHARE};
static const wits_schema ROOM = {.form = WITS_FORM_NAME, .among = "room"};
static const wits_schema ARCHETYPE = {.form = WITS_FORM_NAME, .among = "archetype"};
static const wits_schema ATTITUDE = {.form = WITS_FORM_CHOICE, .among = "friendly|neutral|hostile"};
static const wits_schema GUISE = {.form = WITS_FORM_CHOICE, .among = "friendly|neutral|hostile|fallen"};

/* clang-format off */
#define ANY_SENSE \
    {"name", WITS_FORM_NAME, "What stimuli and modifiers call it; by default its kind, such as `sight`."}, \
    {"when", WITS_FORM_CONDITION, "It works only while this holds."}, \
    {"event", WITS_FORM_NAME, "Delivered to the brain when someone enters its shape, or else when it notices a stimulus.", .among = "event"}
#define ACUITY {"acuity", WITS_FORM_FORMULA, "Multiplies the range of each stimulus, up to 4 times; default 1."}
/* clang-format on */

static const wits_schema SHAPED_KEYS[] = {
    {"shape", WITS_FORM_CHOICE, "By default a pie for sight, and a sphere for the sixth sense.",
     .among = "pie|cylinder|cone|sphere|box|coffin"},
    {"angle", WITS_FORM_FORMULA, "Of a pie or a cone: degrees from edge to edge, up to 360; default 110."},
    {"near", WITS_FORM_FORMULA, "Nothing nearer is sensed; default 0. A box or a coffin may start behind."},
    {"far", WITS_FORM_FORMULA, "Nothing farther is sensed; default 20 for sight, and 1.5 for the sixth sense."},
    {"top", WITS_FORM_FORMULA, "The greatest height above the sensor; by default `far`."},
    {"bottom", WITS_FORM_FORMULA, "The least, which is usually negative; by default minus `far`."},
    {"far_top", WITS_FORM_FORMULA, "The same at `far`, which slopes the shape; by default `top`."},
    {"far_bottom", WITS_FORM_FORMULA, "By default `bottom`."},
    {"width", WITS_FORM_FORMULA, "Of a box, or of a coffin at its widest; by default half of `far`."},
    {"near_width", WITS_FORM_FORMULA, "Of a coffin; by default a quarter of `width`."},
    {"far_width", WITS_FORM_FORMULA, "Of a coffin; by default half of `width`."},
    {"widest_at", WITS_FORM_FORMULA, "Of a coffin; by default a third of the way from `near` to `far`."},
    {"sides", WITS_FORM_LIST, "A spline: the share of `far` that is left, from the middle to the edge.", &SHARE},
    {"heights", WITS_FORM_LIST, "A spline: the share of `top` and `bottom` that is left, from the sensor to `far`.",
     &SHARE},
    {"height_map", WITS_FORM_LIST,
     "Rows over the square of `far` each way, with forward at the top: the share of the way from `bottom` to `top` "
     "that is left.",
     &SHARES},
    {"test", WITS_FORM_NAME, "A test of the game's own that a point must also pass; see `wits_bind_shape`."},
    {"bone", WITS_FORM_TEXT,
     "What it is attached to: `eyes` (the default), `root`, one of the body's bones, or an expression that gives one."},
    {"turns", WITS_FORM_CHOICE, "What it turns with; default bone.", .among = "body|bone|never"},
    {"bone_weight", WITS_FORM_FORMULA,
     "How far it follows the bone's pose: 0 leaves it at rest on the body; default 1."},
    {"offset", WITS_FORM_POINT, "From there, in its own space: left, up and forward."},
    {"yaw", WITS_FORM_FORMULA, "Degrees to the left."},
    {"pitch", WITS_FORM_FORMULA, "Degrees upwards."},
    {"lag", WITS_FORM_FORMULA, "Seconds that it takes to follow a half turn; default 0."},
    {"track", WITS_FORM_FORMULA, "Degrees that it may turn from its bone to stay on one whom it sees; default 0."},
    {"sees", WITS_FORM_LIST, "Whom it looks for; default hostile.", &GUISE},
    {"only", WITS_FORM_LIST, "Of those, only these archetypes and their heirs.", &ARCHETYPE},
    {"zone", WITS_FORM_NAME, "A tag for those who are in it, such as `danger`."},
    {"gain", WITS_FORM_FORMULA, "Multiplies how fast it fills the meter; default 1."},
    {"needs_light", WITS_FORM_FORMULA,
     "The least light that it sees by, up to 1; default 0, which casts no rays to lights."},
    {"dark_range", WITS_FORM_FORMULA, "Metres within which it sees without light; default 1."},
    {"silhouettes", WITS_FORM_BOOL, "It sees an unlit figure against a light."},
    {"shadows", WITS_FORM_BOOL, "It notices a hidden body's shadow, and the light that one carries."},
    {"mirrors", WITS_FORM_BOOL, "It sees in mirrors."},
    {"through_walls", WITS_FORM_BOOL, "Nothing blocks it."},
    ANY_SENSE,
    {0},
};

static const wits_schema CARRIED_KEYS[] = {
    ACUITY,
    {"through_walls", WITS_FORM_BOOL, "Only the straight distance counts."},
    ANY_SENSE,
    {0},
};

static const wits_schema PLAIN_KEYS[] = {ACUITY, ANY_SENSE, {0}};

#define ONE_OF .flags = WITS_SCHEMA_ONE_OF

const wits_schema wt_sense_keys[] = {
    {"sight", WITS_FORM_RECORD, "Sees bodies and visible stimuli in a shape.", SHAPED_KEYS, ONE_OF},
    {"sixth", WITS_FORM_RECORD, "Feels that someone is in a shape, without knowing who. Anything solid blocks it.",
     SHAPED_KEYS, ONE_OF},
    {"hearing", WITS_FORM_RECORD, "Hears sounds, which go round walls.", CARRIED_KEYS, ONE_OF},
    {"smell", WITS_FORM_RECORD, "Finds the freshest crumb of scent within reach.", CARRIED_KEYS, ONE_OF},
    {"touch", WITS_FORM_RECORD, "Takes the bumps that the game reports.", PLAIN_KEYS, ONE_OF},
    {"damage", WITS_FORM_RECORD, "Takes the hits that the game reports.", PLAIN_KEYS, ONE_OF},
    {"other", WITS_FORM_RECORD,
     "A sense of the game's own, which needs a `name`. It takes stimuli by straight distance.", PLAIN_KEYS, ONE_OF},
    {0},
};

const wits_schema wt_stance_keys[] = {
    {"eye_height", WITS_FORM_NUMBER, "In this stance. Its bones at rest and its points sink in proportion.",
     WT_REQUIRED, .low = 0, .high = 100},
    {"visibility", WITS_FORM_NUMBER, "Multiplies how fast it fills others' meters; default 1.", .low = 0, .high = 1000},
    {0},
};

const wits_schema wt_awareness_keys[] = {
    {"time", WITS_FORM_FORMULA,
     "Seconds to detect a still, lit hostile at the end of a sensor's range; default 0, at once."},
    {"close_gain", WITS_FORM_FORMULA, "How many times as fast it is at no distance; default 4."},
    {"motion_gain", WITS_FORM_FORMULA,
     "The share by which each metre a second of the other's speed adds to that; default 0.2."},
    {"fade", WITS_FORM_FORMULA, "How much of the meter is lost in a second out of sight; default 0.2."},
    {"suspicious_at", WITS_FORM_FORMULA, "The meter at which a glimpse becomes a clue; default 0.3."},
    {"alert_for", WITS_FORM_FORMULA, "Seconds that it stays alert after losing its enemies; default 3."},
    {"search_for", WITS_FORM_FORMULA,
     "Seconds that it is searching after that, or after a clue with an alarm of 1; default 30."},
    {"suspicious_for", WITS_FORM_FORMULA,
     "Seconds that it is suspicious after that, or after a lesser clue; default 10."},
    {"priority", WITS_FORM_FORMULA,
     "Seconds by which it goes ahead of others when rays are short, from -10 to 10; default 0."},
    {0},
};

const wits_schema wt_targeting_keys[] = {
    {"score", WITS_FORM_FORMULA, "Of each `candidate`; the highest becomes the target."},
    {"loyalty", WITS_FORM_FORMULA, "The share of its score by which the present target is favoured; default 0.3."},
    {0},
};

const wits_schema wt_material_keys[] = {
    {"depth", WITS_FORM_NUMBER, "Metres of it that hide, as for smoke or grass; default 0, for any at all.", .low = 0,
     .high = 1e5},
    {"clear", WITS_FORM_BOOL, "It hides nothing, as glass."},
    {"solid", WITS_FORM_BOOL,
     "It stops shots, scent and the sixth sense, and in the level walkers too; by default true unless it has a "
     "`depth`."},
    {0},
};

const wits_schema wt_stimulus_keys[] = {
    {"sense", WITS_FORM_NAME, "The sense that takes it; default hearing.", .among = "sense"},
    {"range", WITS_FORM_NUMBER, "Metres; default 10.", .low = 0, .high = 1e5},
    {"lasts", WITS_FORM_SECONDS,
     "How long it stays, as a marker, a scent or a sound that comes again each second; default 0, one step."},
    {"spread", WITS_FORM_NUMBER, "Metres that its range grows in a second.", .low = 0, .high = 1e4},
    {"alarm", WITS_FORM_NUMBER,
     "0 is only an event, under 1 makes an agent suspicious, and 1 or more starts a search; default 0.5.", .low = 0,
     .high = 100},
    {"danger", WITS_FORM_NUMBER, "Makes it a hazard of this radius, which those who have sensed it keep out of.",
     .low = 0, .high = 1e4},
    {"danger_for", WITS_FORM_SECONDS, "How long they do; by default as long as it `lasts`, or else 3.", .low = 0,
     .high = 1e7},
    {"danger_cost", WITS_FORM_NUMBER, "The metres of detour that a metre through it is worth; default 30.", .low = 1,
     .high = 1000},
    {"reveals", WITS_FORM_BOOL, "It gives away where its source is, and adds its alarm to the meter."},
    {"tells", WITS_FORM_BOOL, "It passes its source's target or clue on to that one's friends, as a shout does."},
    {"ignored_by", WITS_FORM_LIST, "Those with these attitudes to its source take no notice.", &ATTITUDE},
    {"event", WITS_FORM_NAME, "Delivered to the brain of each who notices it.", .among = "event"},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_modifier_keys[] = {
    {"senses", WITS_FORM_TABLE, "The share of each sense's range that is left. It can only weaken.", &SHARE, "sense",
     WT_REQUIRED},
    {"lasts", WITS_FORM_SECONDS, "By default, until it is removed."},
    {"cue", WITS_FORM_NAME, "The body language that the game is asked to show meanwhile."},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_occluder_keys[] = {
    WT_REGION_KEYS,
    {"material", WITS_FORM_NAME, "By default it stops everything.", .among = "material"},
    {"mesh", WITS_FORM_NAME, "Triangles round its middle, which decide whether a ray that meets the box is stopped.",
     .among = "mesh"},
    {"blocks", WITS_FORM_BOOL, "It cuts the navmesh while it is active, and is not baked in as other solid ones are."},
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_light_keys[] = {
    {"at", WITS_FORM_POINT, "Where it is; keep it clear of walls.", WT_REQUIRED},
    {"radius", WITS_FORM_NUMBER, "Its light falls evenly to nothing at this distance.", WT_REQUIRED, .low = 0.001,
     .high = 1e5},
    {"strength", WITS_FORM_NUMBER, "Its light at no distance; default 1, which is fully lit.", .low = 0, .high = 1000},
    {"towards", WITS_FORM_POINT, "What a spot light points at."},
    {"angle", WITS_FORM_NUMBER, "Of a spot light from edge to edge; default 60 with `towards`.", .low = 0, .high = 360},
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_shade_keys[] = {
    WT_REGION_KEYS,
    {"light", WITS_FORM_NUMBER, "In place of the level's `ambient`; the smallest region counts.", WT_REQUIRED, .low = 0,
     .high = 1},
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_mirror_keys[] = {
    {"at", WITS_FORM_POINT, "Its middle.", WT_REQUIRED},
    {"facing", WITS_FORM_NUMBER, "The heading of its bright side.", WT_REQUIRED, .low = -360, .high = 360},
    {"width", WITS_FORM_NUMBER, "Metres; default 1.", .low = 0.01, .high = 1e4},
    {"height", WITS_FORM_NUMBER, "Metres; default 2.", .low = 0.01, .high = 1e4},
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_room_keys[] = {
    {"name", WITS_FORM_NAME, "Regions with one name are one room.", WT_REQUIRED},
    WT_REGION_KEYS,
    {0},
};

const wits_schema wt_portal_keys[] = {
    {"from", WITS_FORM_POINT, "One corner of the opening.", WT_REQUIRED},
    {"to", WITS_FORM_POINT, "The opposite corner.", WT_REQUIRED},
    {"turn", WITS_FORM_NUMBER, "Degrees about its upright axis.", .low = -360, .high = 360},
    {"between", WITS_FORM_LIST, "Two rooms, or one that it leads outdoors from; by default those on its broad sides.",
     &ROOM},
    {"shut", WITS_FORM_BOOL, "It starts with its door shut, which blocks sight and muffles sound."},
    {"blocks", WITS_FORM_BOOL,
     "Its shut door cuts the navmesh. Walkers then ask the game to open it, unless it is locked."},
    {"locked", WITS_FORM_BOOL, "It blocks, and nobody asks for it to be opened."},
    {"kind", WITS_FORM_NAME, "The kind of link that a door that blocks is; default `door`."},
    {"muffles", WITS_FORM_NUMBER, "Metres that its shut door adds to a sound's way; default 10.", .low = 0,
     .high = 1e6},
    {"material", WITS_FORM_NAME, "Of its door; by default it stops everything.", .among = "material"},
    {"name", WITS_FORM_NAME, "For the game to find it by, and for the trace."},
    {0},
};

const wits_schema wt_noise_keys[] = {
    {"at", WITS_FORM_POINT, "Where it is.", WT_REQUIRED},
    {"radius", WITS_FORM_NUMBER, "Its effect falls evenly to nothing at this distance.", WT_REQUIRED, .low = 0.001,
     .high = 1e5},
    {"strength", WITS_FORM_NUMBER, "The share of hearing's range that it takes at no distance; default 1.", .low = 0,
     .high = 1},
    WT_FIXTURE_KEYS,
    {0},
};
