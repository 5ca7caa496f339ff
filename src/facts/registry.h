/* The registry of facts and actions. A pack lists the ones that it uses, and each is bound by name to callbacks: the
 * library's own or the game's, in the same way. That is why trees know nothing of senses or movement. */
#ifndef WT_FACTS_REGISTRY_H
#define WT_FACTS_REGISTRY_H

#include "core/call.h"

/* What may be known of a fact. */
typedef enum wt_scope {
    WT_SCOPE_SELF,       /* self.name */
    WT_SCOPE_REMEMBERED, /* other.name, from the agent's memory; the callback's value holds `other` on entry */
    WT_SCOPE_COMMON,     /* a bare name, the same for all */
    WT_SCOPE_PLACE,      /* place.name; the value holds the place, in world space, on entry */
    WT_SCOPE_PAIR,       /* name(a, b); the value and the one after it hold two such places */
    WT_SCOPE_SOURCE /* a list for `for_each`. The name of the value after is a cursor: 0 at first, WT_NONE at the end */
} wt_scope;

/* The types of argument that stand for the last two scopes in a pack. */
#define WT_PAIR_TYPE WITS_TYPE_VECTOR
#define WT_CURSOR_TYPE WITS_TYPE_NUMBER

/* Position queries run their cheapest trials first. */
typedef enum wt_expense {
    WT_CHEAP,
    WT_CASTS_RAYS,
    WT_FLOODS
} wt_expense;

/* Where a fact about places means something. */
typedef enum wt_habitat {
    WT_ON_BOARD,
    WT_ANYWHERE,
    WT_IN_QUERY,
    WT_FOR_DIRECTORS
} wt_habitat;

/* Text that only the reference reads. The amalgamation leaves it out. */
#ifndef WT_HELP
#define WT_HELP(text) text
#endif

/* A built-in fact, as cook checks it and as the reference lists it. */
typedef struct wt_fact_kind {
    const char *name;
    wt_scope scope;
    wits_type type;
    wits_fact_fn *read;
    const char *help;
    const char *argument; /* the set of names that it takes one of, as in self.doing('fight'); or NULL */
    wt_expense expense;
    wt_habitat habitat;
} wt_fact_kind;

typedef struct wt_parameter {
    const char *name;
    wits_type type;
    const char *fallback; /* an expression; NULL if it is required */
    const char *among;    /* for a name, its set; for a number, "seconds" if it is a time */
    float most;           /* a number is written from 0 to this; 0 for no upper limit */
} wt_parameter;

/* A list that ends with a NULL name. */
#define WT_PARAMETERS(...) ((const wt_parameter[]){__VA_ARGS__, {0}})

enum {
    WT_GAME_ACTION_CLAIMS = 4
};

typedef enum wt_action_trait {
    WT_INSTANT = 1,
    WT_NEEDS_BODY = 2,
    WT_NEEDS_LEGS = 4,
    WT_IS_INPUT = 8, /* may be a step of an intent */
    WT_ENDLESS = 16,
    WT_NEEDS_TURNS = 32,
    WT_NEEDS_GROUP = 64,
    WT_NEEDS_POWER = 128, /* omniscience, no body, and a population */
    WT_USES_STATION = 256
} wt_action_trait;

/* A built-in action. */
typedef struct wt_action_kind {
    const char *name;
    wits_action_fn *start, *tick;
    uint32_t traits, state_size, claims;
    const char *help;
    const wt_parameter *parameters; /* from WT_PARAMETERS, and only ever appended to; or NULL */
} wt_action_kind;

/* A module's facts and actions; each list ends with a NULL name. */
typedef struct wt_vocabulary {
    const wt_fact_kind *facts;
    const wt_action_kind *actions;
} wt_vocabulary;

/* What an action of the game's may do besides changing its state. */
typedef enum wt_effect {
    WT_EFFECT_SET = 1,
    WT_EFFECT_HOLD = 2,
    WT_EFFECT_EMIT = 3
} wt_effect;

/* One binding for each action and fact of the pack. */
typedef struct wt_registry {
    wits_action_def *actions;
    wits_fact_def *facts;
    void (*witness)(void *user, wt_effect effect, const char *name,
                    const wits_value *value); /* while one is recorded */
    void *witness_user;
} wt_registry;

static inline void wt_witness(const wits_call *call, wt_effect effect, const char *name, const wits_value *value)
{
    if (call->sim->registry->witness)
        call->sim->registry->witness(call->sim->registry->witness_user, effect, name, value);
}

/* These return false if the pack uses nothing of that name. */
bool wt_bind_action(wt_sim *sim, wits_name name, const wits_action_def *def, bool built_in);
bool wt_bind_fact(wt_sim *sim, wits_name name, const wits_fact_def *def, bool built_in, uint32_t argument_type);

/* WITS_TYPE_NONE for those of the agent itself and common ones, which may yet take a name. */
uint32_t wt_scope_type(wt_scope scope);
uint32_t wt_argument_type(const wt_fact_kind *kind);

/* `value` holds the fact's argument on entry. */
void wt_read_fact(wits_call *call, uint32_t fact, wits_payload *value);

/* The running action's argument at a position. */
wits_payload wt_argument(wits_call *call, uint32_t position);

/* The running action's state. */
static inline void *wt_action_state(const wits_call *call)
{
    return (uint32_t *)wt_part_of(call, WT_PART_TREE) + call->node->state;
}

static inline wits_status wt_fail_because(wits_call *call, wits_reason reason)
{
    call->reason = reason;
    return WITS_FAILURE;
}

#endif
