/* Describes a game's own sections of the data files, so that cook checks them with the rest and puts them in the pack,
 * where wits_data_find reads them. Only types are declared here; nothing needs the cook library. */
#ifndef WITS_SCHEMA_H
#define WITS_SCHEMA_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wits_form {
    WITS_FORM_BOOL = 1,
    WITS_FORM_NUMBER = 2,  /* from `low` to `high` */
    WITS_FORM_INTEGER = 3, /* from `low` to `high` */
    WITS_FORM_SECONDS = 4, /* the same, and may end in s or ms */
    WITS_FORM_TEXT = 5,
    WITS_FORM_NAME = 6,   /* one of the set `among`, or any name if that is NULL */
    WITS_FORM_CHOICE = 7, /* one of the phrases in `among`, such as "stop|follow <cast>"; <set> takes a name. Its value
                             is the phrase's index */
    WITS_FORM_POINT = 8,  /* [x, y, z] */
    WITS_FORM_CONDITION = 9, /* an expression that is true or false */
    WITS_FORM_FORMULA = 10,  /* an expression that is a number */
    WITS_FORM_RECORD = 11,   /* a map with the keys that `inner` lists */
    WITS_FORM_LIST = 12,     /* a list of what `inner` describes; one item may stand alone */
    WITS_FORM_TABLE = 13,    /* a map from names (of the set `among`, if given) to what `inner` describes */
    WITS_FORM_ANY = 14,      /* not checked */
    WITS_FORM_SETTINGS = 15  /* a map from names of the set `among`, "fact" or "key", to expressions of their types */
} wits_form;

typedef enum wits_schema_flag {
    WITS_SCHEMA_REQUIRED = 1,
    WITS_SCHEMA_ONE_OF = 2, /* a record has exactly one of the keys so marked */
    WITS_SCHEMA_SELF = 4,   /* the expression is evaluated for an agent, so it may use `self` */
    WITS_SCHEMA_OTHER = 8   /* and for a second entity, `other`; see wits_evaluate_pair */
} wits_schema_flag;

/* One key. A list of keys ends with one whose name is NULL.
 *
 * The sets of names are "action" (the game's), "actor" (the cast, and what the library can spawn), "any_action",
 * "archetype", "awareness", "bark", "bone", "branch", "button", "cast", "clue_kind", "event", "fact", "faction",
 * "fixture", "goal", "key", "material", "mesh", "modifier", "object", "query", "rank", "role", "room", "route",
 * "sense", "stimulus", "token", "way" and "zone", and the keys of any table in the data by its path, such as
 * "rules.items". */
typedef struct wits_schema {
    const char *name;
    uint32_t form; /* a wits_form */
    const char *help;
    const struct wits_schema *inner;
    const char *among;
    uint32_t flags; /* wits_schema_flag bits */
    double low, high;
    uint32_t spare[4];
} wits_schema;

#ifdef __cplusplus
}
#endif
#endif
