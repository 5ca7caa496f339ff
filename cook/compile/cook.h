/* The compiler from a checked document to a pack's tables. */
#ifndef WT_COOK_COMPILE_COOK_H
#define WT_COOK_COMPILE_COOK_H

#include "core/tables.h"
#include "core/value.h"
#include "data/check.h"
#include "wits/world.h"

typedef enum wt_known {
    WT_KNOWN_SELF,
    WT_KNOWN_SEEN,
    WT_KNOWN_OMNISCIENT
} wt_known;

/* A declared value: a fact, parameter, blackboard key, event or argument. */
typedef struct wt_variable {
    const char *name;
    const wt_doc *value; /* its default as written, or NULL if it has only a type */
    wt_source at;
    uint32_t type; /* WT_UNKNOWN_TYPE if its declaration is at fault */
    uint32_t kind; /* a wits_key_kind */
    uint32_t slot;
    double low, high;
    const char *among; /* the set of names that it has been used as one of */
    const char *local; /* for a variable of an option or a method, the hidden key that holds it */
    wt_known known;
    uint32_t seen_index;
    bool computed, used, is_external;
    const char *unit, *description; /* NULL if it has none */
    const char *owner;              /* the archetype that gave its default, or NULL */
} wt_variable;

/* The type of something whose fault has been reported. It fits everywhere, so that one slip gives one message. */
#define WT_UNKNOWN_TYPE 99u

typedef struct wt_variables {
    wt_variable *items;
    uint32_t count, capacity;
    wt_name_index *names;
} wt_variables;

/* An archetype while it is compiled. */
typedef struct wt_kind {
    const char *name;
    const wt_doc *doc;
    const wt_doc *script; /* of the cast entry that it was made for, or NULL */
    const char *shown_name;
    wt_doc lineage;              /* a list of its ancestors and then itself */
    WT_LIST_OF(uint32_t, heirs); /* among the cook's kinds: all that have it in their lineage, but for scripts */
    wt_variables variables;
    uint32_t key_words;
    uint32_t index; /* in the pack; WT_NONE if it is abstract */
    wits_walker walker;
    wt_doc forms; /* a list of the subgroups that its brain names */
} wt_kind;

typedef struct wt_cook {
    wt_context context;
    wits_cook_def def;
    const wt_doc *root;
    wt_tables tables;
    uint32_t capacities[WT_TABLE_COUNT];
    wt_index_map texts, name_indices;
    wt_references references;
    wt_variables facts, events;
    uint32_t fact_words;
    struct {
        wt_kind *items;
        uint32_t count, capacity;
        wt_name_index *names;
    } kinds;
    wt_index_map scripts; /* the kind of each cast entry's script */
    bool needs_root;      /* there are groups, viewers or a population */
    struct {
        wt_index_map positions;
        uint32_t covered;
    } records[WT_TABLE_COUNT]; /* by name */
    wt_names branches;
    wt_index_map expanded;   /* the subtrees that some brain uses */
    wt_index_map never_true; /* the conditions with a part that is `false`, or is the opposite of another */
    wits_level *level;       /* these six are held only while in use, and freed if cooking ends early */
    wits_baked *baked;
    wits_navmesh *navmesh;
    wits_geometry *geometry;
    wits_search *search;
    struct wt_node_marks *marks;
} wt_cook;

/* Adds zeroed records to a table, and returns the first. It is valid until the table next grows. */
void *wt_add_records(wt_cook *cook, wt_table table, size_t count);
#define WT_ADD(cook, table, count) wt_add_records(cook, WT_TABLE_##table, count)

/* Appends records, and returns where they are. */
wt_range wt_append_records(wt_cook *cook, wt_table table, const void *records, size_t count);

/* The first record with a name, or WT_NONE, in a table whose records begin with theirs. */
uint32_t wt_find_record(wt_cook *cook, wt_table table, wits_name name);

/* These put text into the pack, once. */
uint32_t wt_intern_text(wt_cook *cook, const char *text);
wits_name wt_intern_name(wt_cook *cook, const char *text, wt_source at);

/* The same for a map's entry; 0 if it is absent. */
wits_name wt_name_in(wt_cook *cook, const wt_doc *map, const char *key);

static inline const wt_doc *wt_section(const wt_cook *cook, const char *key)
{
    return wt_schema_key(cook->def.schema, key) ? NULL : wt_doc_get(cook->root, key);
}

/* The names of a set, as wits/schema.h lists them. */
wt_names wt_set_named(wt_cook *cook, const char *set);
void wt_check_references(wt_cook *cook);

/* Reads "name: 5", "name: number" or "name: {default: 5, ...}", where `keys` are those of the last form. `inherited`
 * is the declaration that it overrides, or NULL. */
wt_variable wt_declare(wt_cook *cook, wt_doc *entry, const wits_schema *keys, const wt_variable *inherited);

void wt_add_variable(wt_context *context, wt_variables *variables, wt_variable variable);

/* NULL if there is none. */
wt_variable *wt_find_variable(const wt_variables *variables, const char *name);

/* Reads a plain value for a variable, or its empty value if `doc` is NULL. */
wt_setting wt_read_setting(wt_cook *cook, const wt_variable *variable, const wt_doc *doc);

/* Reports an expression that is just a number, and one that `name` cannot be. Other expressions are left to the
 * runtime, which copes with any value. */
void wt_check_literal(wt_cook *cook, const wt_doc *doc, const char *name, double low, double high);

/* The stages, in order. */
void wt_import_markers(wt_cook *cook, wt_doc *root);
void wt_compile_vocabulary(wt_cook *cook);
void wt_compile_board(wt_cook *cook);
void wt_compile_routes(wt_cook *cook);
void wt_declare_archetypes(wt_cook *cook);
void wt_declare_cast(wt_cook *cook);
void wt_compile_archetypes(wt_cook *cook);
void wt_compile_cast(wt_cook *cook);
void wt_compile_level(wt_cook *cook);
void wt_compile_game_data(wt_cook *cook, const wits_schema *keys);

void wt_lint(wt_cook *cook);

/* Where a cast entry starts, by its `at` or its `cell`. */
wits_vec3 wt_start_of(wt_cook *cook, const wt_doc *entry);

/* An archetype by name, or the one that a cast entry spawns. NULL if there is none. */
wt_kind *wt_find_kind(const wt_cook *cook, const char *name);
wt_kind *wt_kind_of_cast(const wt_cook *cook, const wt_doc *entry);

/* An archetype that declares a value of this name, or NULL. */
const wt_kind *wt_kind_with_value(const wt_cook *cook, const char *name);

/* Whether an unknown word in something that is only being checked is a slip for a valid one. Heirs, even those in
 * files that this one has never heard of, may declare any word, so it takes a close likeness. */
bool wt_is_slip(const wt_cook *cook, const wt_names *valid, const char *word);

/* Gives an archetype the game's facts, and the parameters and blackboard keys of its lineage. */
void wt_declare_variables(wt_cook *cook, wt_kind *kind);

/* For wits_cooked_parameter. */
bool wt_describe_parameter(const wt_cook *cook, const wt_kind *kind, const char *rank, const char *cast, uint32_t index,
                           wits_parameter *parameter);

/* The name that a variable's key has in the pack. */
wits_name wt_key_name(const wt_variable *variable);

/* Adds the private archetype of a scripted cast entry. */
void wt_add_scripted_kind(wt_cook *cook, const wt_doc *entry);

/* The value that an archetype has or inherits for `key`, or for `key` within `part` if that is not NULL. */
wt_doc *wt_inherited(const wt_kind *kind, const char *part, const char *key);

/* Appends the settings that a map such as a cast entry's `set` gives. */
wt_range wt_compile_settings(wt_cook *cook, const wt_kind *kind, const wt_doc *map);

/* Adds the triangles of the level's boxes, ramps and height fields. */
void wt_compile_shapes(wt_cook *cook, const wt_doc *level);
void wt_add_box(wt_cook *cook, const wt_doc *box, wits_vec3 a, wits_vec3 b);

/* Adds those, and the triangles of its `file`. */
void wt_compile_triangles(wt_cook *cook, const wt_doc *level);

/* How a `file` of the level, or of one of the `meshes`, is read. */
wits_import_def wt_import_def_of(wt_cook *cook, const wt_doc *level, const wt_doc *file);

/* Frees what the level stage holds outside the context. */
void wt_release_level(wt_cook *cook);

#endif
