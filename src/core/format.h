/* The pack format: a header, a directory, and tables of records made of little-endian 32-bit words.
 *
 * Released packs must open for ever. So a table keeps its position in WT_TABLES, a record grows only at its end, a new
 * field's zero must mean the old behaviour, and enumerations are only appended to. The directory holds each table's
 * record size, and the reader pads older, shorter records with zeros.
 *
 * A field called `text`, `path` or `file` is an offset into the text table. An expression or another index may be
 * WT_NONE where its comment says "optional". A "derived" field is worked out when the pack is opened, so that a later
 * version is free to lay its state out differently. */
#ifndef WT_CORE_FORMAT_H
#define WT_CORE_FORMAT_H

#include "core/group_format.h"
#include "core/tactics_format.h"
#include "wits/shape.h"
#include "wits/value.h"

#define WT_NONE WITS_NO_INDEX
#define WT_PACK_MAGIC "WITSPACK"

enum {
    WT_PACK_VERSION = 1,
    WT_MAX_BUTTONS = 64,
    WT_MAX_REGISTERS = 16,
    WT_MAX_EXPRESSION_NESTING = 8,
    WT_MAX_TREE_DEPTH = 128,
    WT_MAX_STATES = 64,
    WT_MAX_MEMORIES = 32,
    WT_MAX_SENSORS = 16,
    WT_MAX_POINTS = 8,
    WT_MAX_BONES = 64,
    WT_MAX_MATERIALS = 32,
    WT_MAX_PART_WORDS = 1 << 16
};

/* The start of a pack and of a save. */
typedef struct wt_header {
    char magic[8];
    uint32_t version;
    uint32_t count;    /* of directory entries in a pack */
    uint64_t size;     /* of the whole file */
    uint64_t checksum; /* of all that follows the header */
} wt_header;

typedef struct wt_directory_entry {
    uint32_t count, record_size;
    uint64_t offset;
} wt_directory_entry;

/* Sorted by name. */
typedef struct wt_name_text {
    wits_name name;
    uint32_t text;
} wt_name_text;

/* A named value: a default, a rank's setting, or an event or argument with its type. */
typedef struct wt_setting {
    wits_name name;
    uint32_t type;
    uint32_t value[4];
} wt_setting;

/* A value that an archetype stores, sorted by name. An event's slot holds its value and then its tick of delivery. */
typedef struct wt_key {
    wt_setting initial;
    uint32_t kind; /* a wits_key_kind */
    uint32_t slot; /* in words; slot 0 is always zero */
} wt_key;

/* A fact that observers remember of whom they see. */
typedef struct wt_seen_fact {
    wits_name name;
    uint32_t type;
    uint32_t slot;   /* facts have the same slots in every archetype */
    uint32_t offset; /* in a memory's copy */
} wt_seen_fact;

/* A fact that a callback computes. */
typedef struct wt_fact {
    wits_name name;
    uint32_t type;
    uint32_t argument_type;
    uint32_t built_in;
} wt_fact;

typedef struct wt_action {
    wits_name name;
    uint32_t built_in;
    uint32_t instant;
    uint32_t state_words; /* derived for a built-in one */
    uint32_t claims;      /* derived: the most that it holds at once */
    wt_range parameters;  /* of settings */
} wt_action;

/* Part of a condition: low <= word[slot] - word[other] <= high. Most conditions are only a few of these. */
typedef struct wt_test {
    uint32_t slot, other;
    float low, high;
} wt_test;

/* An instruction; the codes are in facts/ops.h. It works on register `target` and those after it. */
typedef struct wt_op {
    uint32_t code, target, a, b;
} wt_op;

/* False if a test fails; else the result of the instructions, or true if there are none. */
typedef struct wt_expression {
    wt_range tests, ops;
    uint32_t type;
    uint32_t key_words; /* how many words of stored values it needs */
    uint32_t text;
    wt_range terms; /* of indices: the expressions that show what it read */
} wt_expression;

typedef enum wt_node_flag {
    WT_NODE_ASIDE = 1 /* only instant actions, so it need not interrupt what it outranks */
} wt_node_flag;

/* A tree node; the kinds are in mind/nodes.h. */
typedef struct wt_node {
    uint32_t kind;
    wt_range children;
    uint32_t state; /* derived: offset of the words that it has while it runs */
    uint32_t enter; /* optional condition to begin */
    uint32_t keep;  /* optional condition to go on */
    wits_name name;
    uint32_t flags;
    uint32_t link;      /* the kind's own number, such as an action's index */
    wt_range arguments; /* of indices: expressions */
    uint32_t memo;      /* derived: offset of the words that it keeps between runs */
    uint32_t key;       /* a hash of its path: names its memo and its random draws */
    uint32_t path, file, line, column;
} wt_node;

typedef enum wt_attitude {
    WT_FRIENDLY = 0,
    WT_NEUTRAL = 1,
    WT_HOSTILE = 2
} wt_attitude;

/* How `from` regards `to`, where that is not the default: friendly to its own faction and neutral to others. */
typedef struct wt_relation {
    wits_name from, to;
    uint32_t attitude;
} wt_relation;

/* How a sense works, whatever it is called. */
typedef enum wt_sense_kind {
    WT_SENSE_SIGHT,
    WT_SENSE_SIXTH,
    WT_SENSE_HEARING,
    WT_SENSE_SMELL,
    WT_SENSE_RADIUS, /* touch, damage and the game's own */
    WT_SENSE_KIND_COUNT
} wt_sense_kind;

/* Whom a sensor looks for: a bit for each wt_attitude, and this one. */
enum {
    WT_FALLEN = 3
};

typedef enum wt_sensor_flag {
    WT_TURNS_WITH_BONE = 1,
    WT_NEVER_TURNS = 2,
    WT_THROUGH_WALLS = 4,
    WT_SEES_SILHOUETTES = 8,
    WT_SEES_SHADOWS = 16,
    WT_SEES_MIRRORS = 32
} wt_sensor_flag;

/* X(key in the data, default). Those up to widest_at are a wits_shape_def's. */
/* clang-format off */
#define WT_SENSOR_AMOUNTS(X)                                                                                           \
    X(angle, 110) X(near, 0) X(far, 20) X(top, WITS_AUTO) X(bottom, WITS_AUTO) X(far_top, WITS_AUTO)                   \
    X(far_bottom, WITS_AUTO) X(width, WITS_AUTO) X(near_width, WITS_AUTO) X(far_width, WITS_AUTO)                      \
    X(widest_at, WITS_AUTO) X(yaw, 0) X(pitch, 0) X(bone_weight, 1) X(lag, 0) X(track, 0) X(gain, 1)                   \
    X(needs_light, 0) X(dark_range, 1) X(acuity, 1)
/* clang-format on */

#define WT_SENSOR_AMOUNT_ID(key, otherwise) WT_SENSOR_##key,
enum {
    WT_SENSOR_AMOUNTS(WT_SENSOR_AMOUNT_ID) WT_SENSOR_AMOUNT_COUNT
};

typedef struct wt_sensor {
    wits_name sense;
    uint32_t kind, flags, shape;
    uint32_t sees; /* bits */
    wt_range only; /* of name_lists: the archetypes that it looks for, or empty for any */
    uint32_t when; /* optional expression */
    wits_name zone, event, test;
    wt_amount bone; /* a name */
    wits_vec3 offset;
    wt_range sides, heights, map; /* of shares */
    uint32_t map_columns;
    wt_amount amounts[WT_SENSOR_AMOUNT_COUNT]; /* last, so that it can grow */
} wt_sensor;

/* A bone's place at rest; or a point that rays aim at, which is a bone if it has a name. */
typedef struct wt_bone {
    wits_name name;
    wits_vec3 offset;
} wt_bone;

typedef struct wt_stance {
    wits_name name;
    float eye_height, visibility;
} wt_stance;

typedef struct wt_material {
    wits_name name;
    float depth; /* metres of it that hide: 0 for any, and WITS_AUTO for none */
    uint32_t solid;
} wt_material;

/* A material that an archetype sees through while a condition holds. */
typedef struct wt_exemption {
    uint32_t material, condition;
} wt_exemption;

/* The triangles of an occluder, in its own space. */
typedef struct wt_detail {
    wits_name name;
    wt_range vertices, indices; /* of detail_vertices and detail_indices */
} wt_detail;

typedef enum wt_stimulus_flag {
    WT_REVEALS = 1, /* it gives its source away */
    WT_TELLS = 2    /* it carries what its source knows */
} wt_stimulus_flag;

typedef struct wt_stimulus_kind {
    wits_name name, sense, event;
    uint32_t flags;
    uint32_t ignored_by; /* a bit for each attitude to its source */
    float range, spread, lasts, alarm;
    float danger, danger_for, danger_cost; /* with a radius, it is a hazard */
} wt_stimulus_kind;

typedef struct wt_modifier_kind {
    wits_name name, cue;
    float lasts;
    wt_range factors; /* of settings, each named after a sense */
} wt_modifier_kind;

/* A wits_fixture that the level starts with. */
typedef struct wt_level_fixture {
    wits_name name, material, mesh, rooms[2];
    uint32_t kind, active;
    wits_vec3 position, forward, half_size;
    float radius, angle, strength;
    wits_vec3 end;
    wits_name way;
    uint32_t blocks, one_way, frame;
} wt_level_fixture;

/* X(section of an archetype, key, default) */
/* clang-format off */
#define WT_ARCHETYPE_AMOUNTS(X)                                                                                        \
    X(memory, span, 30) X(body, visibility, 1) X(body, light, WITS_AUTO) X(awareness, time, 0)                         \
    X(awareness, close_gain, 4) X(awareness, motion_gain, 0.2f) X(awareness, fade, 0.2f)                               \
    X(awareness, suspicious_at, 0.3f) X(awareness, alert_for, 3) X(awareness, search_for, 30)                          \
    X(awareness, suspicious_for, 10) X(awareness, priority, 0) X(targeting, loyalty, 0.3f) X(tactics, strength, 1)     \
    X(tactics, foe_points, 4) X(tactics, foe_range, 1) X(move, acceleration, 0) X(move, right_of_way, 0)               \
    X(move, patience, 20) X(move, min_speed, WITS_AUTO) X(move, turning_circle, WITS_AUTO) X(move, grip, WITS_AUTO)    \
    X(move, climb_angle, WITS_AUTO) X(move, overshoot, WITS_AUTO) X(move, sway, WITS_AUTO)                             \
    X(move, whiskers, WITS_AUTO) X(move, flock, 0) X(move, ceiling, WITS_AUTO) X(move, walk_speed, 0)                  \
    X(aim, reaction, 0.3f) X(aim, accuracy, 0.7f) X(aim, first_accuracy, 0.2f) X(aim, settle, 1)                       \
    X(aim, accurate_to, WITS_AUTO) X(aim, shot_speed, 0) X(aim, burst, 3) X(aim, cadence, 0.15f)                       \
    X(aim, pause, 0.6f) X(aim, throw_speed, 14) X(presence, relevance, 1) X(viewer, view_angle, 120)                    \
    X(viewer, view_range, 100) X(viewer, view_near, 10) X(scenes, urgency, -WITS_AUTO)
/* clang-format on */

#define WT_ARCHETYPE_AMOUNT_ID(section, key, otherwise) WT_AMOUNT_##key,
enum {
    WT_ARCHETYPE_AMOUNTS(WT_ARCHETYPE_AMOUNT_ID) WT_ARCHETYPE_AMOUNT_COUNT
};

typedef struct wt_rank {
    wits_name name;
    wt_range settings;
} wt_rank;

typedef enum wt_archetype_flag {
    WT_HAS_BODY = 1,
    WT_MOVES = 2,
    WT_OMNISCIENT = 4,
    WT_BLOCKS_SIGHT = 8,
    WT_CHECKS_FIRE = 16,
    WT_TAKES_TURNS = 32,
    WT_STANDS_FIRM = 64,
    WT_NEVER_STRAFES = 128,
    WT_INSUBSTANTIAL = 256,
    WT_IS_PROXY = 512, /* see group/bodies.h */
    WT_VIEWS = 1024,
    WT_ESSENTIAL = 2048,
    WT_HAS_STATION = 4096, /* derived: one of its actions deals with the arbiter */
    WT_FIXED_SPEEDS = 8192
} wt_archetype_flag;

typedef struct wt_archetype {
    wits_name name;
    wits_name shown_name; /* differs for the private archetype of a scripted cast entry */
    wits_name faction;
    uint32_t flags;
    wt_range keys, ranks, sensors;
    wt_range nodes; /* the first is the root; empty without a brain */
    uint32_t key_words;
    uint32_t tree_words, memo_words, max_claims, brain_hash; /* derived */
    uint32_t max_memories;
    uint32_t speed, turn_rate; /* optional expressions */
    uint32_t navmesh;          /* optional */
    float think_every, sense_every;
    float radius, height, eye_height;
    wt_range bones, points; /* both of bones; without points, rays aim at its eyes */
    wt_range stances, exemptions;
    float bones_last;
    wits_name material, mesh;      /* with WT_BLOCKS_SIGHT */
    wt_amount stance, fire_from;   /* names */
    uint32_t fallen, target_score; /* optional expressions */
    wt_range amounts;              /* in the order of WT_ARCHETYPE_AMOUNTS; any that are missing have their defaults */
    uint32_t max_records;          /* derived: what its deciders may add to the trace of one decision */
    uint32_t gait;                 /* optional */
    uint32_t medium;               /* a wits_medium */
    uint32_t bulk;                 /* unless that is land */
    wt_range tokens, queries;
    uint32_t group;             /* one more than its index, or 0 */
    uint32_t twin;              /* the same for the archetype of its proxy, or that it is the proxy of */
    uint32_t disguise, regards; /* one more than an expression that is a name, or 0 */
    wt_range scenes;            /* of name_lists */
    wt_range paces;             /* of settings: the speeds that the data calls `gaits` */
    float lag, clip;            /* seconds */
} wt_archetype;

typedef struct wt_cast_entry {
    wits_name name;
    uint32_t archetype;
    wits_name rank;
    wt_range settings;
    wits_vec3 position;
    float heading, spread;
    uint32_t count;
    uint32_t frame;
    wits_name group; /* an earlier entry, or 0 */
} wt_cast_entry;

typedef enum wt_route_mode {
    WT_ROUTE_LOOP = 0,
    WT_ROUTE_BACK_AND_FORTH = 1,
    WT_ROUTE_ONCE = 2
} wt_route_mode;

typedef struct wt_route {
    wits_name name;
    uint32_t mode;
    wt_range waypoints;
} wt_route;

typedef struct wt_waypoint {
    wits_vec3 position;
    float wait;
    wits_vec3 facing; /* while it waits; may be zero */
} wt_waypoint;

/* The arrays of a wits_polygons. */
typedef struct wt_mesh {
    wt_range vertices;                                      /* of nav_vertices */
    wt_range corners, corner_counts, detail, detail_counts; /* of nav_indices */
    uint32_t hash;
    wits_name deck; /* the detail that it was baked from, or 0 for the level */
    uint32_t body;  /* a number that all gaits of one size share */
    wt_range leaps, covers;
    uint32_t index_bytes; /* the most that its index may keep */
} wt_mesh;

/* Its cells are the pack's or the world's `tilemap_words`; see nav/tilemap.h. */
typedef struct wt_tilemap {
    uint32_t width, height;
    float cell_size, cell_pixels;
    wits_vec3 origin;
    uint32_t changed; /* by the game, so that new data does not replace it */
} wt_tilemap;

/* A link that cook found. */
typedef struct wt_leap {
    wits_vec3 from, to;
    wits_name way;
    float gap; /* metres with no ground; 0 straight down or up a ledge */
} wt_leap;

/* What sets the ground of some walkers apart from that of others. */
typedef struct wt_gait {
    uint32_t body;
    float radius, height, step;
    float jump, drop, climb;
    wt_range costs; /* of settings, each named after a way; 0 forbids it */
} wt_gait;

typedef struct wt_day {
    float starts; /* an hour */
    float lasts;  /* seconds, or 0 if the clock stands */
} wt_day;

#define WT_DEFAULT_DAY ((wt_day){12, 1440})

/* An item of the game's own data. */
typedef struct wt_item {
    wt_setting setting; /* its key and value */
    wt_range children;
    uint32_t expression; /* optional */
    uint32_t text, file, line, column;
} wt_item;

#define WT_TABLES(X)                                                                                                   \
    X(char, text)                                                                                                      \
    X(wt_name_text, names)                                                                                             \
    X(uint32_t, indices)                                                                                               \
    X(wt_setting, settings)                                                                                            \
    X(wits_name, buttons)                                                                                              \
    X(wt_setting, events)                                                                                              \
    X(wt_key, keys)                                                                                                    \
    X(wt_seen_fact, seen_facts)                                                                                        \
    X(wt_fact, facts)                                                                                                  \
    X(wt_action, actions)                                                                                              \
    X(wt_test, tests)                                                                                                  \
    X(wt_op, ops)                                                                                                      \
    X(wt_expression, expressions)                                                                                      \
    X(wt_node, nodes)                                                                                                  \
    X(wt_relation, relations)                                                                                          \
    X(wt_sensor, sensors)                                                                                              \
    X(wt_rank, ranks)                                                                                                  \
    X(wt_archetype, archetypes)                                                                                        \
    X(wt_cast_entry, cast)                                                                                             \
    X(wt_route, routes)                                                                                                \
    X(wt_waypoint, waypoints)                                                                                          \
    X(wits_vec3, vertices)                                                                                             \
    X(uint32_t, triangle_indices)                                                                                      \
    X(wt_mesh, meshes)                                                                                                 \
    X(wits_vec3, nav_vertices)                                                                                         \
    X(uint32_t, nav_indices)                                                                                           \
    X(wt_item, items)                                                                                                  \
    X(wt_amount, amounts)                                                                                              \
    X(wits_name, name_lists)                                                                                           \
    X(float, shares)                                                                                                   \
    X(wt_bone, bones)                                                                                                  \
    X(wt_stance, stances)                                                                                              \
    X(wt_material, materials)                                                                                          \
    X(wt_exemption, exemptions)                                                                                        \
    X(wt_detail, details)                                                                                              \
    X(wits_vec3, detail_vertices)                                                                                      \
    X(uint32_t, detail_indices)                                                                                        \
    X(wt_stimulus_kind, stimuli)                                                                                       \
    X(wt_modifier_kind, modifiers)                                                                                     \
    X(wt_level_fixture, fixtures)                                                                                      \
    X(wt_utility, utilities)                                                                                           \
    X(wt_option, options)                                                                                              \
    X(wt_consideration, considerations)                                                                                \
    X(float, curve_points)                                                                                             \
    X(wt_plan, plans)                                                                                                  \
    X(wt_task, tasks)                                                                                                  \
    X(wt_method, methods)                                                                                              \
    X(wt_step, steps)                                                                                                  \
    X(uint32_t, terms)                                                                                                 \
    X(wt_binding_slot, variables)                                                                                      \
    X(wt_row, rows)                                                                                                    \
    X(wt_board, boards)                                                                                                \
    X(wits_cell, terrains)                                                                                             \
    X(wits_cell, cells)                                                                                                \
    X(wt_leap, leaps)                                                                                                  \
    X(wt_gait, gaits)                                                                                                  \
    X(wits_bulk, bulks)                                                                                                \
    X(float, waters)                                                                                                   \
    X(wits_name, pools)                                                                                                \
    X(wt_token, tokens)                                                                                                \
    X(wt_query, queries)                                                                                               \
    X(wt_trial, trials)                                                                                                \
    X(wt_cover, covers)                                                                                                \
    X(wt_object_slot, object_slots)                                                                                    \
    X(wt_bark, barks)                                                                                                  \
    X(wt_group, groups)                                                                                                \
    X(wt_role, roles)                                                                                                  \
    X(wt_quota, quotas)                                                                                                \
    X(wt_site, sites)                                                                                                  \
    X(wt_population, populations)                                                                                      \
    X(wt_attack, attacks)                                                                                              \
    X(wt_day, days)                                                                                                    \
    X(wt_tilemap, tilemaps)                                                                                            \
    X(uint32_t, tilemap_words)

#define WT_TABLE_ID(type, name) WT_TABLE_##name,
typedef enum wt_table {
    WT_TABLES(WT_TABLE_ID) WT_TABLE_COUNT
} wt_table;

/* Every table of one pack. */
#define WT_TABLE_POINTER(type, name) type *name; /* NOLINT(bugprone-macro-parentheses): a type cannot be bracketed */
#define WT_TABLE_LENGTH(type, name) uint32_t name;
typedef struct wt_tables {
    WT_TABLES(WT_TABLE_POINTER)
    struct {
        WT_TABLES(WT_TABLE_LENGTH)
    } count;
    uint64_t checksum;

    /* Derived; see mind/watch.h. */
    struct wt_watch *watches;
    wt_range *watch_lists; /* for each node; `first` is WT_NONE if it is never a focus */
    struct wt_calm *calms; /* for each node that is */
} wt_tables;

#endif
