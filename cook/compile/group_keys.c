/* The keys of groups and of the population. */
#include "compile/keys.h"

static const wits_schema ARCHETYPE = {.form = WITS_FORM_NAME, .among = "archetype"};
static const wits_schema EVENT = {.form = WITS_FORM_NAME, .among = "event"};
static const wits_schema FORMULA = {.form = WITS_FORM_FORMULA};
static const wits_schema STRENGTH = {.form = WITS_FORM_NUMBER, .low = 0, .high = 1e8};

static const wits_schema ROLE_KEYS[] = {
    {"for", WITS_FORM_LIST, "Archetypes that may hold it, with their heirs; by default any.", &ARCHETYPE},
    {"able", WITS_FORM_CONDITION, "What else must hold of the member, which is `other`."},
    {"limit", WITS_FORM_FORMULA, "The most holders; by default all who are able."},
    {"fitness", WITS_FORM_FORMULA, "The highest are picked; by default the first to have joined."},
    {"margin", WITS_FORM_FORMULA, "How much fitter another must be to displace a holder; by default none ever does."},
    {"description", WITS_FORM_TEXT, "For people."},
    {0},
};

const wits_schema wt_group_keys[] = {
    {"stock", WITS_FORM_TABLE, "How many of each archetype it is made with. They may be groups.", &FORMULA,
     "archetype"},
    {"refill", WITS_FORM_FORMULA, "Seconds of calm in which it replaces one loss from its stock; by default never."},
    {"members", WITS_FORM_LIST,
     "Archetypes that may join, with their heirs, besides those of its stock. With neither, any of its faction may.",
     &ARCHETYPE},
    {"accepts", WITS_FORM_CONDITION, "What else must hold of one who joins, which is `other`."},
    {"most", WITS_FORM_FORMULA, "Individuals that it can hold; by default any number."},
    {"least", WITS_FORM_FORMULA, "Once it has had so many, it disbands with fewer; default 1. With 0 it never does."},
    {"roles", WITS_FORM_TABLE, "What its members can be. Earlier ones are filled first, and each member has one.",
     &(const wits_schema){.form = WITS_FORM_RECORD, .inner = ROLE_KEYS}},
    {"delay", WITS_FORM_FORMULA, "Seconds that word takes to pass through it; default 0.5."},
    {"range", WITS_FORM_FORMULA, "Metres from the first to tell within which members hear of it; by default any."},
    {"private", WITS_FORM_BOOL, "No word passes through it."},
    {"relays", WITS_FORM_LIST, "Events that pass as word does when it or a member emits them.", &EVENT},
    {"radius", WITS_FORM_FORMULA, "Metres from its middle within which members are given bodies; default 8."},
    {"speed", WITS_FORM_FORMULA, "Metres a second at which it travels as one point; default 2."},
    {"like", WITS_FORM_NAME,
     "Whose ground or medium its queries, surveys and places are for; by default its first member's.",
     .among = "archetype"},
    {0},
};

const wits_schema wt_viewer_keys[] = {
    {"view_angle", WITS_FORM_FORMULA, "Degrees from edge to edge, as seen from above; default 120."},
    {"view_range", WITS_FORM_FORMULA, "Metres beyond which nothing can be made out; default 100."},
    {"view_near", WITS_FORM_FORMULA, "Metres within which the view is all round; default 10."},
    {0},
};

const wits_schema wt_presence_keys[] = {
    {"relevance", WITS_FORM_FORMULA,
     "Its distance from the players is divided by this; default 1. In a group, the outermost's counts."},
    {"essential", WITS_FORM_BOOL, "Neither it nor its group is ever culled."},
    {0},
};

/* clang-format off */
#define SPAWN_KEYS \
    {"spawns", WITS_FORM_TABLE, "Archetypes, each with its weight in the draw.", &FORMULA, "archetype", WT_REQUIRED}, \
    {"rank", WITS_FORM_TEXT, "An expression that gives their rank. A group's stock takes the group's."}, \
    {"respawn", WITS_FORM_SECONDS, "Until one that is gone is replaced; by default never.", .low = 0, .high = 1e7}, \
    {"description", WITS_FORM_TEXT, "For people."}
/* clang-format on */

static const wits_schema SITE_KEYS[] = {
    {"at", WITS_FORM_POINT, "Its middle.", WT_REQUIRED},
    {"radius", WITS_FORM_NUMBER, "Metres within which they stand, and regions put nothing; default 5.", .low = 0,
     .high = 1e5},
    {"count", WITS_FORM_INTEGER, "How many loners or groups it holds; default 1.", .low = 0, .high = 1e6},
    SPAWN_KEYS,
    {0},
};

static const wits_schema REGION_KEYS[] = {
    {"from", WITS_FORM_POINT, "One corner of a box that holds its ground.", WT_REQUIRED},
    {"to", WITS_FORM_POINT, "The opposite corner.", WT_REQUIRED},
    {"density", WITS_FORM_NUMBER, "Loners or groups to a square kilometre.", WT_REQUIRED, .low = 0, .high = 1e6},
    {"strength", WITS_FORM_LIST,
     "[least, most]: the band that the sum of its individuals' `tactics.strength` is kept in.", &STRENGTH},
    SPAWN_KEYS,
    {0},
};

#define METRES .low = 0, .high = 1e7
#define HEADS .low = 0, .high = 1e7

const wits_schema wt_population_keys[] = {
    {"root", WITS_FORM_NAME, "The group that all are under; by default one with no brain.", .among = "archetype"},
    {"each_player", WITS_FORM_LIST, "Directors of which every player gets one.", &ARCHETYPE},
    {"sites", WITS_FORM_TABLE, "Marked places with their own kinds.",
     &(const wits_schema){.form = WITS_FORM_RECORD, .inner = SITE_KEYS}},
    {"regions", WITS_FORM_TABLE, "Land that is filled evenly.",
     &(const wits_schema){.form = WITS_FORM_RECORD, .inner = REGION_KEYS}},
    {"cap", WITS_FORM_INTEGER, "Individuals, with a body or not, beyond which every spawn is refused.", HEADS},
    {"cull_above", WITS_FORM_INTEGER, "Sites fill up to so many. Beyond that the farthest are removed.", HEADS},
    {"recycle_within", WITS_FORM_NUMBER, "Metres within which a survivor looks for a group; default 300.", METRES},
    {"full_within", WITS_FORM_NUMBER, "Metres from a player within which detail is full.", METRES},
    {"reduced_within", WITS_FORM_NUMBER, "Metres within which there are bodies.", METRES},
    {"abstract_within", WITS_FORM_NUMBER, "Metres within which groups travel. The rest sleep.", METRES},
    {"most_full", WITS_FORM_INTEGER, "Individuals at full detail; the rest are reduced.", HEADS},
    {"most_awake", WITS_FORM_INTEGER, "Individuals that run; the rest keep their bodies but sleep.", HEADS},
    {"most_bodies", WITS_FORM_INTEGER, "Bodies that are asked for.", HEADS},
    {"reduced_every", WITS_FORM_SECONDS, "Between looks and decisions at reduced detail; default 0.5.", .low = 0,
     .high = 3600},
    {"abstract_every", WITS_FORM_SECONDS, "Between a far group's decisions and moves; default 2.", .low = 0,
     .high = 3600},
    {"budget", WITS_FORM_INTEGER,
     "Far units and plots looked at in a step, and bodies given or taken in a quarter of a second; default 128.",
     .low = 1, .high = 1e7},
    {0},
};
