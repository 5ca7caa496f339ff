/* What agents settle among themselves: tokens, spots, barks and what an encounter knows.
 *
 * A brain only asks, in its own record. The arbiter answers after all have decided, one agent at a time, and the brain
 * hears of it in the next step. Who holds what is read from the claims, so nothing outlasts its holder. */
#ifndef WT_TACTICS_STATION_H
#define WT_TACTICS_STATION_H

#include "core/claims.h"
#include "facts/registry.h"

/* When something that the arbiter has said stops being news. */
typedef struct wt_lease {
    uint64_t until;
    uint64_t tick; /* it is news up to this one, however long the steps are */
} wt_lease;

typedef enum wt_bid_state {
    WT_BID_NONE,
    WT_BID_OFFERED,
    WT_BID_HELD,
    WT_BID_REVOKED
} wt_bid_state;

/* An agent's dealings with one pool of tokens. */
typedef struct wt_bid {
    uint64_t group;
    wt_lease asked, refused, offered;
    uint64_t waits_since, granted_at, rests_until;
    uint32_t state;
    uint32_t news; /* a wits_reason that the arbiter has yet to trace */
} wt_bid;

/* What `surround` asks for, and has. */
typedef struct wt_ring {
    wits_entity around;
    uint64_t again;
    float radius;
    uint32_t slots;
    uint32_t slot; /* from 1, or 0 */
    uint32_t padding;
} wt_ring;

/* Followed by a bid for each of the archetype's tokens. */
typedef struct wt_station {
    wits_handle encounter;
    uint64_t briefed_at; /* it has read the messages that were due by then */
    uint64_t brief_again;
    uint64_t reported_at; /* its own place */
    wits_name bark;       /* that it wants to make */
    uint32_t verdict;     /* on that: a wits_reason */
    wits_name cut;        /* its bark that another has cut short */
    uint32_t padding;
    wt_ring ring;
} wt_station;

/* What is derived afresh in each step. */
typedef struct wt_arbiter {
    wt_sim *sim; /* the phase is serial, so its visits may change the lists */
    wt_list tenders, keys, reservations, nearby;
    wt_list besiegers; /* of those who surround another: his slot above their own, sorted */
    uint32_t budget, left;
    bool has_encounters, lists_besiegers;
} wt_arbiter;

extern const wt_vocabulary wt_station_vocabulary, wt_spot_vocabulary, wt_aim_vocabulary;

void wt_station_declare(wt_layout *layout, const wt_tables *tables);

static inline wt_station *wt_station_of(const wits_call *call)
{
    return wt_part_of(call, WT_PART_STATION);
}

/* It lasts `seconds`, and at least until the brain has had two decisions. */
static inline wt_lease wt_lease_of(const wits_call *call, float seconds)
{
    const bool has_clock = !(wt_archetype_of(call)->flags & WT_TAKES_TURNS);
    return (wt_lease){has_clock ? wt_deadline(call->sim, seconds) : 0, call->sim->clock.tick + 2};
}

static inline bool wt_lease_holds(const wt_sim *sim, wt_lease lease)
{
    return sim->clock.now < lease.until || (lease.tick != 0 && sim->clock.tick <= lease.tick);
}

/* Asks for the running phase to visit again in the step after a lease has ended. */
static inline void wt_wake_after(wits_call *call, wt_lease lease)
{
    wt_wake_by(call, lease.until > call->sim->clock.now ? lease.until : call->sim->clock.now + 1);
}

void wt_arbiter_init(wt_sim *sim, uint32_t budget);
void wt_arbiter_release(wt_sim *sim);

/* Whether a pack's tactics are safe to run. It fills in their derived fields. */
bool wt_tactics_fit(wt_tables *tables, wt_archetype *archetype);

/* Whether a loaded record, or the loaded lists, can be used. */
bool wt_station_sound(wits_call *call);
bool wt_arbiter_settle(wt_sim *sim);

/* Before the visits; it puts them in order. */
bool wt_arbiter_prepare(wt_sim *sim, uint32_t *due, uint32_t count);
void wt_arbitrate(wits_call *call);

/* Whether a brain is waiting for an answer that the next step will bring nearer. */
bool wt_awaits_arbiter(const wits_call *call);

#endif
