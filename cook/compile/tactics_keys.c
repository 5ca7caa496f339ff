/* The keys of tokens, queries, objects, encounters, barks and aim. */
#include "compile/keys.h"

static const wits_schema ANY = {.form = WITS_FORM_ANY};
static const wits_schema CONDITION = {.form = WITS_FORM_CONDITION};

const wits_schema wt_token_keys[] = {
    {"per", WITS_FORM_CHOICE, "Who shares one pool; default target. Outside an encounter, `encounter` means faction.",
     .among = "target|encounter|faction|world|group"},
    {"limit", WITS_FORM_FORMULA, "How many there are; default 1. Where agents disagree, the least counts."},
    {"cost", WITS_FORM_FORMULA, "How many this agent needs; default 1."},
    {"score", WITS_FORM_FORMULA, "The highest is served first; default 0."},
    {"fairness", WITS_FORM_FORMULA, "What a second of waiting adds to that; default 1."},
    {"steal", WITS_FORM_FORMULA, "It takes the token of one whose score is lower by more than this; by default never."},
    {"hold", WITS_FORM_FORMULA, "Seconds after which it must give way to one who waits; by default never."},
    {"rest", WITS_FORM_FORMULA, "Seconds from giving one back until it may have another; default 0."},
    {"gap", WITS_FORM_FORMULA, "The least seconds between two grants from the pool; default 0."},
    {"exempt", WITS_FORM_CONDITION, "While this holds, it needs none."},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_token_use_keys[] = {
    {"pool", WITS_FORM_NAME, "One of the `tokens`.", .among = "token", WT_REQUIRED},
    {"wait", WITS_FORM_FORMULA, "Seconds for which a step that has started waits for one; default 0."},
    {0},
};

const wits_schema wt_query_keys[] = {
    {"among", WITS_FORM_ANY,
     "The candidates: grid, ring, cone, cover, water, air, a kind of object, a built-in list such as `hostiles` or "
     "`cells`, or a list of places.",
     WT_REQUIRED},
    {"around", WITS_FORM_ANY, "The place in their middle; by default the agent's."},
    {"radius", WITS_FORM_FORMULA, "None is farther from that; default 15, or 50 for objects and any for a list."},
    {"near", WITS_FORM_FORMULA, "None is nearer; default 0. A ring with one is filled in as far as that."},
    {"spacing", WITS_FORM_FORMULA, "Metres between the points of a pattern; default 1.5."},
    {"towards", WITS_FORM_ANY, "The place that a cone points at; by default where the agent faces."},
    {"angle", WITS_FORM_FORMULA, "Of a cone, from edge to edge; default 90."},
    {"against", WITS_FORM_ANY, "The threat, as an entity or a place; by default the target."},
    {"keep", WITS_FORM_TABLE,
     "Named filters. `reachable`, and for cover `hidden` and `can_fire`, are added unless they are given.", &CONDITION},
    {"consider", WITS_FORM_TABLE, "Named considerations, as in `utility`; by default the shortest path wins.", &ANY},
    {"combine", WITS_FORM_CHOICE, "Default product.", .among = "product|sum"},
    {"as", WITS_FORM_NAME, "The variable that holds the place; default `spot`."},
    {"apart", WITS_FORM_FORMULA,
     "Metres that the spot keeps from those of others; by default the body's width. With 0 nothing is reserved."},
    {"anywhere", WITS_FORM_BOOL, "It may pick a place beyond the bounds of its encounter."},
    {"longest_path", WITS_FORM_FORMULA,
     "A longer walk counts as none; by default 10 m more than three times the way to the farthest candidate."},
    {"every", WITS_FORM_FORMULA, "Seconds for which an answer stands before it asks again; default 0.5."},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

static const wits_schema SLOT_KEYS[] = {
    {"at", WITS_FORM_POINT, "Where the user's feet go: left, up and forward from the object.", WT_REQUIRED},
    {"facing", WITS_FORM_NUMBER, "Degrees from the way that the object faces.", .low = -360, .high = 360},
    {0},
};

const wits_schema wt_object_keys[] = {
    {"slots", WITS_FORM_LIST, "A place for each user; by default one, at the object.",
     &(const wits_schema){.form = WITS_FORM_RECORD, .inner = SLOT_KEYS}},
    {"prepare", WITS_FORM_ANY, "What a user does on arriving."},
    {"together", WITS_FORM_INTEGER, "So many must have prepared, and they then begin on one tick.", .low = 1,
     .high = 1000},
    {"do", WITS_FORM_ANY, "What a user does then."},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_placed_object_keys[] = {
    {"kind", WITS_FORM_NAME, "One of the `objects`.", .among = "object", WT_REQUIRED},
    {"at", WITS_FORM_POINT, "Where it stands.", WT_REQUIRED},
    {"facing", WITS_FORM_NUMBER, "Its heading.", .low = -360, .high = 360},
    {"frame", WITS_FORM_INTEGER, "The frame that carries it.", .low = 1, .high = 4095},
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_encounter_keys[] = {
    {"faction", WITS_FORM_NAME, "Those of it who come inside are its members.", .among = "faction", WT_REQUIRED},
    {"delay", WITS_FORM_SECONDS, "Until the others know what one has seen; default 0.5.", .low = 0, .high = 3600},
    WT_REGION_KEYS,
    WT_FIXTURE_KEYS,
    {0},
};

const wits_schema wt_attack_keys[] = {
    {"button", WITS_FORM_NAME, "It is down through the committed window.", .among = "button", WT_REQUIRED},
    {"range", WITS_FORM_NUMBER, "The most metres between the two bodies' feet as it begins; default 2.", .low = 0,
     .high = 1e4},
    {"near", WITS_FORM_NUMBER, "The least; default 0.", .low = 0, .high = 1e4},
    {"arc", WITS_FORM_NUMBER, "Degrees from edge to edge that the other must be within; default 60.", .low = 1,
     .high = 360},
    {"telegraph", WITS_FORM_SECONDS, "The wind-up, in which it still tracks and can be stopped; default 0.5.", .low = 0,
     .high = 3600},
    {"committed", WITS_FORM_SECONDS, "The blow, in which it can do neither; default 0.3.", .low = 0, .high = 3600},
    {"cancel", WITS_FORM_SECONDS, "In which a follow-up can begin; default 0.2 with any, and else 0.", .low = 0,
     .high = 3600},
    {"recovery", WITS_FORM_SECONDS, "Until the step ends; default 0.5.", .low = 0, .high = 3600},
    {"follow_ups", WITS_FORM_LIST, "Attacks, of which one that would reach is drawn.",
     &(const wits_schema){.form = WITS_FORM_NAME, .among = "attack"}},
    {"chance", WITS_FORM_NUMBER, "That it tries a follow-up; default 1.", .low = 0, .high = 1},
    {"signals", WITS_FORM_NAME, "A stimulus that the telegraph makes, such as a hazard.", .among = "stimulus"},
    {"signals_at", WITS_FORM_CHOICE, "Where; default self.", .among = "self|target"},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_bark_keys[] = {
    {"priority", WITS_FORM_NUMBER, "A higher one cuts a lower one short; default 0.", .low = 0, .high = 1e6},
    {"lasts", WITS_FORM_SECONDS, "How long it takes to say; default 1.5.", .low = 0, .high = 3600},
    {"cooldown", WITS_FORM_SECONDS, "From its start until any friend in range may say it again; default 5.", .low = 0,
     .high = 1e6},
    {"range", WITS_FORM_NUMBER, "Metres within which friends take turns; default 40.", .low = 0, .high = 1e6},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_aim_keys[] = {
    {"reaction", WITS_FORM_FORMULA, "Seconds from when the target comes into sight to the first shot; default 0.3."},
    {"accuracy", WITS_FORM_FORMULA, "The share of shots that are aimed to hit, once it has settled; default 0.7."},
    {"first_accuracy", WITS_FORM_FORMULA, "The share as it begins to aim, if that is less; default 0.2."},
    {"settle", WITS_FORM_FORMULA, "Seconds from the one to the other; default 1."},
    {"accurate_to", WITS_FORM_FORMULA, "At twice this many metres the share is halved; by default range is no matter."},
    {"shot_speed", WITS_FORM_FORMULA,
     "Metres a second, for leading a target; default 0, for shots that arrive at once."},
    {"burst", WITS_FORM_FORMULA, "Shots in a burst; default 3."},
    {"cadence", WITS_FORM_FORMULA, "Seconds between them; default 0.15."},
    {"pause", WITS_FORM_FORMULA, "Seconds between bursts; default 0.6."},
    {"throw_speed", WITS_FORM_FORMULA, "Metres a second at which it throws; default 14, which carries 20 m."},
    {0},
};
