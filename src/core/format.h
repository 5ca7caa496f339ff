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

/* A run of records in another table. */
typedef struct wt_range {
    uint32_t first, count;
} wt_range;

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

typedef struct wt_sensor {
    uint32_t attitudes;                          /* a bit for each that it looks for */
    uint32_t angle, near_distance, far_distance; /* expressions */
} wt_sensor;

typedef struct wt_rank {
    wits_name name;
    wt_range settings;
} wt_rank;

typedef enum wt_archetype_flag {
    WT_HAS_BODY = 1,
    WT_MOVES = 2,
    WT_OMNISCIENT = 4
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
    uint32_t memory_span;      /* optional expression */
    uint32_t speed, turn_rate; /* optional expressions */
    uint32_t navmesh;          /* optional */
    float think_every, sense_every;
    float radius, height, eye_height;
} wt_archetype;

typedef struct wt_cast_entry {
    wits_name name;
    uint32_t archetype;
    wits_name rank;
    wt_range settings;
    wits_vec3 position;
    float heading, spread;
    uint32_t count;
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
} wt_mesh;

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
    X(wt_item, items)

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
} wt_tables;

#endif
