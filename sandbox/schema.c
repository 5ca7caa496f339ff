/* The sandbox's sections of the data, and the faults in them that a schema cannot express. */
#include "sandbox/game.h"

#include <stdio.h>

#define SELF .flags = WITS_SCHEMA_SELF
#define PAIR .flags = (WITS_SCHEMA_SELF | WITS_SCHEMA_OTHER)
#define ONE_OF .flags = WITS_SCHEMA_ONE_OF
#define RECORD(keys) (&(const wits_schema){.form = WITS_FORM_RECORD, .inner = (keys)})
#define PHRASE(id, verb, object) "<actor> " verb object "|"

static const char PHRASES[] = SANDBOX_HAPPENINGS(PHRASE);
static const wits_schema HAPPENING = {.form = WITS_FORM_CHOICE, .among = PHRASES};
static const wits_schema MEASURE = {.form = WITS_FORM_FORMULA};
static const wits_schema SHARE = {.form = WITS_FORM_NUMBER, .low = 0, .high = 1};
static const wits_schema COUNT = {.form = WITS_FORM_INTEGER, .low = 0, .high = 1e7};

static const wits_schema RUN_KEYS[] = {
    {"duration", WITS_FORM_SECONDS, "How long it lasts, or in a battle the most rounds; default 60.", .low = 0.001,
     .high = 1e6},
    {"rate", WITS_FORM_INTEGER, "Ticks a second; default 30.", .low = 1, .high = 1000},
    {"seed", WITS_FORM_INTEGER, "The first seed; default 1.", .low = 0, .high = 1e7},
    {"seeds", WITS_FORM_INTEGER, "How many seeds `wits test` tries; default 1, or 50 with a `rate` to judge.", .low = 1,
     .high = 1e6},
    {"ray_budget", WITS_FORM_INTEGER, "Rays for all senses in one tick; default 20000.", .low = 1, .high = 1e7},
    {"extras", WITS_FORM_INTEGER,
     "Room for bodies and near groups that are not of the cast; default 256. Any more are refused.", .low = 0,
     .high = 1e6},
    {0},
};

static const wits_schema ABILITY_KEYS[] = {
    {"button", WITS_FORM_NAME, "It starts while this is down and no other ability is in use.", .among = "button",
     .flags = WITS_SCHEMA_REQUIRED},
    {"requires", WITS_FORM_CONDITION, "What else must hold for it to start.", SELF},
    {"overlaps", WITS_FORM_BOOL, "It neither waits for other abilities nor holds them up."},
    {"at_start", WITS_FORM_SETTINGS, "The user's facts when it starts.", .among = "fact", SELF},
    {"windup", WITS_FORM_FORMULA, "Seconds until it takes effect; default 0.", SELF},
    {"set", WITS_FORM_SETTINGS, "The user's facts when it takes effect.", .among = "fact", SELF},
    {"hit", WITS_FORM_SETTINGS,
     "Added to the facts of the nearest body of another faction that is in reach, in the arc and not behind a wall. "
     "That one is `other`.",
     .among = "fact", PAIR},
    {"victim", WITS_FORM_CONDITION, "What must hold of `other`, in place of being of another faction.", PAIR},
    {"reach", WITS_FORM_FORMULA, "Metres from the user's middle to the victim's skin; default 1.5.", SELF},
    {"arc", WITS_FORM_FORMULA, "Degrees from edge to edge; default 90.", SELF},
    {"shoots", WITS_FORM_FORMULA,
     "Or else the victim is the first body of any faction within so many metres along the input's look.", SELF},
    {"lobs", WITS_FORM_FORMULA,
     "Or else something is thrown along that look at this speed, and bursts at once where its arc ends.", SELF},
    {"blast", WITS_FORM_FORMULA, "Metres from there within which all are victims, unless behind a wall; default 3.",
     SELF},
    {"wound", WITS_FORM_NAME, "The stimulus that the victim feels.", .among = "stimulus"},
    {"emit", WITS_FORM_NAME, "The stimulus that it makes when it takes effect.", .among = "stimulus"},
    {"throw", WITS_FORM_FORMULA, "That is made where something thrown so many metres ahead comes down.", SELF},
    {"recover", WITS_FORM_FORMULA, "Seconds from then until it ends; default 0.", SELF},
    {"at_end", WITS_FORM_SETTINGS, "The user's facts when it ends.", .among = "fact", SELF},
    {0},
};

static const wits_schema STAND_IN_KEYS[] = {
    {"takes", WITS_FORM_FORMULA, "Seconds until it is answered; by default the next tick has the answer.", SELF},
    {"teleports", WITS_FORM_BOOL, "It puts the body at its first argument, a place, as soon as it is asked for."},
    {"succeeds", WITS_FORM_CONDITION, "Whether it then succeeds; by default it does.", SELF},
    {"set", WITS_FORM_SETTINGS, "The agent's facts after a success. No player could do this, so it counts as cheating.",
     .among = "fact", SELF},
    {0},
};

static const wits_schema TRAIL_KEYS[] = {
    {"every", WITS_FORM_SECONDS, "Default 0.5."},
    {"when", WITS_FORM_CONDITION, "Who leaves it, and when; by default everyone always.", SELF},
    {"scale", WITS_FORM_FORMULA, "Multiplies its range; default 1.", SELF},
    {0},
};

static const wits_schema ORDER_KEYS[] = {
    {"cost", WITS_FORM_FORMULA, "The points that it takes, besides those of a walk; default 0.", PAIR},
    {"requires", WITS_FORM_CONDITION,
     "What else must hold. If the first argument is an entity, that is the victim, `other`.", PAIR},
    {"walks", WITS_FORM_BOOL, "The user walks to the first argument, as far as its points and the others allow."},
    {"range", WITS_FORM_FORMULA, "The most steps to the victim, who must also be in sight; default 1.", PAIR},
    {"chance", WITS_FORM_FORMULA, "Of a hit, from 0 to 1; default 1.", PAIR},
    {"hit", WITS_FORM_SETTINGS, "Added to the victim's facts after a hit.", .among = "fact", PAIR},
    {"miss", WITS_FORM_SETTINGS, "Added to them after a miss.", .among = "fact", PAIR},
    {"pushes", WITS_FORM_BOOL, "A hit moves the victim one cell away, if there is room."},
    {"set", WITS_FORM_SETTINGS, "The user's facts afterwards.", .among = "fact", PAIR},
    {0},
};

static const wits_schema BATTLE_KEYS[] = {
    {"initiative", WITS_FORM_FORMULA,
     "Of those yet to act in a round, the highest goes next; by default the first in the cast.", SELF},
    {"points", WITS_FORM_FORMULA, "Action points for a turn; default 4.", SELF},
    {"at_turn", WITS_FORM_SETTINGS, "A unit's facts when its turn begins.", .among = "fact", SELF},
    {"orders", WITS_FORM_TABLE, "What the game's own actions do. One with no entry does nothing.", RECORD(ORDER_KEYS),
     "action"},
    {0},
};

static const wits_schema TIDE_KEYS[] = {
    {"from", WITS_FORM_NUMBER, "The water's level at the start.", .flags = WITS_SCHEMA_REQUIRED, .low = -1e6,
     .high = 1e6},
    {"to", WITS_FORM_NUMBER, "Its level half a period later.", .flags = WITS_SCHEMA_REQUIRED, .low = -1e6, .high = 1e6},
    {"period", WITS_FORM_SECONDS, "There and back; default 60.", .low = 0.1, .high = 1e6},
    {0},
};

static const wits_schema FIXTURE = {.form = WITS_FORM_NAME, .among = "fixture"};

static const wits_schema RULES_KEYS[] = {
    {"dies_when", WITS_FORM_CONDITION, "Whoever this holds for is despawned.", SELF},
    {"refuses_body", WITS_FORM_CONDITION, "Whoever this holds for is refused when the library asks for its body.",
     SELF},
    {"abilities", WITS_FORM_TABLE, "What buttons do, for players and agents alike. The first that can start does.",
     RECORD(ABILITY_KEYS)},
    {"actions", WITS_FORM_TABLE, "How the sandbox stands in for the game's own actions.", RECORD(STAND_IN_KEYS),
     "action"},
    {"trails", WITS_FORM_TABLE, "Stimuli that bodies leave as they go, such as footsteps and scent.",
     RECORD(TRAIL_KEYS), "stimulus"},
    {"bump", WITS_FORM_NAME, "The stimulus that one feels when another walks into it.", .among = "stimulus"},
    {"frames", WITS_FORM_TABLE, "The frame that each of these members of the cast carries, such as a ship's.",
     &(const wits_schema){.form = WITS_FORM_INTEGER, .low = 1, .high = 4095}, "cast"},
    {"tide", WITS_FORM_RECORD, "Moves the water's surface.", TIDE_KEYS},
    {"doors", WITS_FORM_LIST,
     "Portals that are open while anyone is at them, and otherwise shut. One that blocks opens only when asked.",
     &FIXTURE},
    {"battle", WITS_FORM_RECORD, "Play goes in turns on the `board`, and a second in the data is a round.",
     BATTLE_KEYS},
    {0},
};

static const wits_schema BUTTON = {.form = WITS_FORM_NAME, .among = "button"};

static const wits_schema DRIVE_KEYS[] = {
    {"move", WITS_FORM_POINT, "The stick, up to 1 long; a ship steers towards it."},
    {"look", WITS_FORM_POINT, "The direction to face."},
    {"hold", WITS_FORM_LIST, "The buttons that are down.", &BUTTON},
    {0},
};

static const wits_schema CUE_KEYS[] = {
    {"at", WITS_FORM_SECONDS, "Not before this time; default 0."},
    {"when", WITS_FORM_CONDITION, "Not before this holds."},
    {"who", WITS_FORM_NAME,
     "The cast entry, or the archetype of the extras, that it happens to. The last seven cues can do without.",
     .among = "actor"},
    {"member", WITS_FORM_INTEGER, "Only that one of them, from 1.", .low = 1, .high = 1e7},
    {"set", WITS_FORM_SETTINGS, "Writes facts, parameters or blackboard keys.", .among = "key",
     .flags = WITS_SCHEMA_ONE_OF | WITS_SCHEMA_SELF},
    {"send", WITS_FORM_NAME, "Delivers an event.", .among = "event", ONE_OF},
    {"value", WITS_FORM_ANY, "That event's value: a bool, a number, a name, a point or a member of the cast."},
    {"teleport", WITS_FORM_POINT, "Moves the body.", ONE_OF},
    {"drive", WITS_FORM_RECORD, "Possesses it and holds its controller so, until the next `drive` or a `release`.",
     DRIVE_KEYS, ONE_OF},
    {"rank", WITS_FORM_NAME, "Changes the rank.", .among = "rank", ONE_OF},
    {"become", WITS_FORM_NAME, "Changes the archetype.", .among = "archetype", ONE_OF},
    {"scene", WITS_FORM_NAME, "Pushes a scene, with `value` as its place, its entity, its number or its name.",
     .among = "scene", ONE_OF},
    {"priority", WITS_FORM_NUMBER, "Of that scene; default 0."},
    {"plant", WITS_FORM_NAME, "Plants a memory of this member of the cast, at `value` or else where it is.",
     .among = "cast", ONE_OF},
    {"join", WITS_FORM_NAME, "Asks to join this group of the cast.", .among = "cast", ONE_OF},
    {"do", WITS_FORM_CHOICE, "An entry whose first cue is `spawn` does not start in the level.",
     .among = "spawn|despawn|sleep|wake|possess|release|cancel_scenes|erase_memory|store_and_return", ONE_OF},
    {"emit", WITS_FORM_NAME, "Makes a stimulus, with `who` as its source, at `value` or else where that one is.",
     .among = "stimulus", ONE_OF},
    {"modify", WITS_FORM_NAME, "Puts a modifier on `who`, or else on everyone.", .among = "modifier", ONE_OF},
    {"limit", WITS_FORM_NAME, "Gives a pool of tokens `value` as its limit, or with none the data's again.",
     .among = "token", ONE_OF},
    {"switch_on", WITS_FORM_NAME, "Lights a lamp, starts a machine, raises smoke or shuts a door.", .among = "fixture",
     ONE_OF},
    {"switch_off", WITS_FORM_NAME, "The opposite.", .among = "fixture", ONE_OF},
    {"dig", WITS_FORM_POINT, "Opens the tile map's cell there.", ONE_OF},
    {"fill", WITS_FORM_POINT, "Makes that cell a wall.", ONE_OF},
    {0},
};

static const wits_schema EXPECTATION_KEYS[] = {
    {"always", WITS_FORM_CONDITION, "It holds after every tick.", ONE_OF},
    {"never", WITS_FORM_CONDITION, "It holds after no tick.", ONE_OF},
    {"that", WITS_FORM_CONDITION, "It holds after some tick.", ONE_OF},
    {"at_end", WITS_FORM_CONDITION, "It holds after the last tick.", ONE_OF},
    {"happens", WITS_FORM_CHOICE, "A happening, at least once.", .among = PHRASES, ONE_OF},
    {"never_happens", WITS_FORM_CHOICE, "A happening that must not come.", .among = PHRASES, ONE_OF},
    {"order", WITS_FORM_LIST, "Happenings in this order, with any others between them.", &HAPPENING, ONE_OF},
    {"times", WITS_FORM_LIST, "Beside `happens`: exactly how often, or [least, most].", &COUNT},
    {"after", WITS_FORM_SECONDS, "Ticks before this time do not count."},
    {"within", WITS_FORM_SECONDS, "Ticks after this time, from the start of the run, do not count."},
    {"rate", WITS_FORM_LIST, "The least share of seeds that must meet it, or [least, most].", &SHARE},
    {0},
};

const wits_schema sandbox_schema[] = {
    {"run", WITS_FORM_RECORD, "How the sandbox runs it.", RUN_KEYS},
    {"rules", WITS_FORM_RECORD, "The sandbox's game.", RULES_KEYS},
    {"timeline", WITS_FORM_LIST, "What the game does to the cast. Each cue fires once, before a tick.",
     RECORD(CUE_KEYS)},
    {"measures", WITS_FORM_TABLE, "Numbers that `wits sweep` takes at the end of each run.", &MEASURE},
    {"expect", WITS_FORM_LIST, "What must come of it.", RECORD(EXPECTATION_KEYS)},
    {0},
};

static float plain(const wits_pack *pack, uint32_t from, const char *path, float otherwise)
{
    wits_data data = sandbox_data(pack, from, path);
    /* Cook has checked the range, but a pack may be damaged, or cooked with another schema. */
    return data.present && data.value.as.number >= 0 && data.value.as.number <= 1e7f ? data.value.as.number : otherwise;
}

/* Each tick of a battle is the start of a round, or an order. */
static sandbox_plan in_rounds(const wits_pack *pack, sandbox_plan plan)
{
    uint64_t actors = 0;
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        actors += entry.count;
    const uint32_t rounds = sandbox_ticks(1, plain(pack, WITS_DATA_ROOT, "run.duration", 60));
    plan.rate = 1;
    plan.rounds = rounds > 0 ? rounds : 1;
    plan.ticks = plan.rounds * (1 + actors * SANDBOX_MOST_ORDERS);
    return plan;
}

sandbox_plan sandbox_plan_of(const wits_pack *pack)
{
    bool has_rate = false;
    sandbox_expectation expectation;
    for (uint32_t i = 0; sandbox_get_expectation(pack, i, &expectation); i++)
        has_rate |= expectation.is_rate;
    uint32_t rate = (uint32_t)plain(pack, WITS_DATA_ROOT, "run.rate", 30);
    uint32_t ticks = sandbox_ticks(rate, plain(pack, WITS_DATA_ROOT, "run.duration", 60));
    const sandbox_plan plan = {
        ticks > 0 ? ticks : 1,
        (uint64_t)plain(pack, WITS_DATA_ROOT, "run.seed", 1),
        rate > 0 ? rate : 1,
        (uint32_t)plain(pack, WITS_DATA_ROOT, "run.seeds", has_rate ? 50 : 1),
        (uint32_t)plain(pack, WITS_DATA_ROOT, "run.ray_budget", 0),
        .extras = wits_pack_has_groups(pack) ? (uint32_t)plain(pack, WITS_DATA_ROOT, "run.extras", 256) : 0};
    return sandbox_data(pack, WITS_DATA_ROOT, "rules.battle").present ? in_rounds(pack, plan) : plan;
}

typedef struct checker {
    const wits_pack *pack;
    sandbox_fault_fn *report;
    void *user;
    float duration;
    wits_world *stage; /* for rehearsing cues, since only a world knows an event's type; may be NULL */
} checker;

static void check_bounds(const checker *c, uint32_t item)
{
    wits_data list = wits_data_get(c->pack, item);
    float first = wits_data_get(c->pack, wits_data_at(c->pack, item, 0)).value.as.number;
    float last = wits_data_get(c->pack, wits_data_at(c->pack, item, list.count - 1)).value.as.number;
    if (list.present && (list.count < 1 || list.count > 2 || first > last))
        c->report(c->user, list, true, "expected one number, or [least, most]");
}

static void check_expectation(const checker *c, uint32_t item)
{
    wits_data after = sandbox_data(c->pack, item, "after");
    wits_data within = sandbox_data(c->pack, item, "within");
    wits_data times = sandbox_data(c->pack, item, "times");
    wits_data order = sandbox_data(c->pack, item, "order");
    check_bounds(c, sandbox_item(c->pack, item, "times"));
    check_bounds(c, sandbox_item(c->pack, item, "rate"));
    if (times.present && !sandbox_data(c->pack, item, "happens").present)
        c->report(c->user, times, true, "'times' goes only with 'happens'");
    if (order.present && order.count == 0)
        c->report(c->user, order, true, "'order' needs at least one happening");
    if (within.value.as.number > c->duration)
        c->report(c->user, within, true, "this is after the end of the run; lengthen 'duration' under 'run'");
    if (after.value.as.number > (within.present ? within.value.as.number : c->duration))
        c->report(c->user, after, true,
                  "no tick is left to judge; 'after' and 'within' both count from the start of the run");
}

static void check_send(const checker *c, uint32_t cue)
{
    wits_entity who = c->stage ? wits_spawn_cast(c->stage, sandbox_data(c->pack, cue, "who").text, 0) : 0;
    if (who != 0 && sandbox_send(c->stage, cue, who, who) == WITS_ERROR_TYPE)
        c->report(c->user, sandbox_data(c->pack, cue, "send"), true, wits_world_error(c->stage)->message);
}

static void check_cue(const checker *c, uint32_t item)
{
    wits_data at = sandbox_data(c->pack, item, "at");
    wits_data value = sandbox_data(c->pack, item, "value");
    bool emits = sandbox_data(c->pack, item, "emit").present;
    bool limits = sandbox_data(c->pack, item, "limit").present;
    if (at.value.as.number >= c->duration)
        c->report(c->user, at, false, "the run is over by this time");
    if (sandbox_data(c->pack, item, "send").present)
        check_send(c, item);
    else if (value.present && !sandbox_data(c->pack, item, "scene").present &&
             !((emits || sandbox_data(c->pack, item, "plant").present) && value.value.type == WITS_TYPE_PLACE) &&
             !(limits && value.value.type == WITS_TYPE_NUMBER))
        c->report(
            c->user, value, true,
            "'value' goes only with 'send' or 'scene', as a point with 'emit' or 'plant', or as a number with 'limit'");
    bool needs_nobody = limits || (emits && value.present) || sandbox_data(c->pack, item, "modify").present ||
                        sandbox_data(c->pack, item, "switch_on").present ||
                        sandbox_data(c->pack, item, "switch_off").present ||
                        sandbox_data(c->pack, item, "dig").present || sandbox_data(c->pack, item, "fill").present;
    if (!needs_nobody && !sandbox_data(c->pack, item, "who").present)
        c->report(c->user, wits_data_get(c->pack, item), true,
                  "this needs 'who': the cast entry whose members it happens to");
}

static void check_stand_in(const checker *c, uint32_t item)
{
    wits_data set = sandbox_data(c->pack, item, "set");
    char message[240];
    snprintf(
        message, sizeof message,
        "action '%s' changes facts without any input, which no player can do; an ability on a button would be fair",
        wits_pack_text(c->pack, wits_data_get(c->pack, item).key));
    if (set.count > 0)
        c->report(c->user, set, false, message);
}

static void check_battle(const checker *c)
{
    const wits_data battle = sandbox_data(c->pack, WITS_DATA_ROOT, "rules.battle");
    wits_board_def board;
    wits_board_defaults(&board, sizeof board);
    if (!battle.present)
        return;
    if (c->stage && wits_get_board(c->stage, &board) != WITS_OK && wits_pack_cast(c->pack, 0, &(wits_cast_info){0}))
        c->report(c->user, battle, true, "a battle needs a 'board' with a 'map'");
    static const char *const unused[] = {"run.rate", "rules.abilities", "rules.actions"};
    for (size_t i = 0; i < sizeof unused / sizeof *unused; i++)
        if (sandbox_data(c->pack, WITS_DATA_ROOT, unused[i]).present)
            c->report(c->user, sandbox_data(c->pack, WITS_DATA_ROOT, unused[i]), false,
                      "this has no effect in a battle");
}

static void check_each(const checker *c, const char *path, void (*check)(const checker *, uint32_t))
{
    uint32_t list = sandbox_item(c->pack, WITS_DATA_ROOT, path);
    for (uint32_t i = 0; i < wits_data_get(c->pack, list).count; i++)
        check(c, wits_data_at(c->pack, list, i));
}

void sandbox_check(const wits_pack *pack, sandbox_fault_fn *report, void *user)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    const bool rehearses = sandbox_data(pack, WITS_DATA_ROOT, "timeline").count > 0 ||
                           sandbox_data(pack, WITS_DATA_ROOT, "rules.battle").present;
    const checker c = {pack, report, user, plain(pack, WITS_DATA_ROOT, "run.duration", 60),
                       rehearses ? wits_world_create(&def, NULL) : NULL};
    check_battle(&c);
    check_each(&c, "rules.actions", check_stand_in);
    check_each(&c, "timeline", check_cue);
    check_each(&c, "expect", check_expectation);
    wits_world_destroy(c.stage);
}
