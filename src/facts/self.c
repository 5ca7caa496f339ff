#include "facts/self.h"

#include "core/claims.h"
#include "core/maths.h"
#include "core/value.h"

/* Defines a fact of the agent itself. An omniscient expression may ask it of an entity that is gone. */
#define OWN(function, changes, member, if_there, if_gone)                                                              \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        if (changes)                                                                                                   \
            wt_wake_by(call, WT_NOW);                                                                                  \
        value->member = call->agent ? (if_there) : (if_gone);                                                          \
    }

static bool is_doing(const wits_call *call, wits_name branch)
{
    for (uint32_t i = 0; i < wt_claim_count(call); i++)
        if (wt_claims_of(call)->items[i].kind == WITS_CLAIM_BRANCH && wt_claims_of(call)->items[i].name == branch)
            return true;
    return false;
}

static const wits_vec3 ZERO = {0, 0, 0};

OWN(read_self, false, entity, wits_call_entity(call), 0)
OWN(read_exists, false, number, 1.0f, 0.0f)
OWN(read_position, true, place, ((wits_place){wt_pose_of(call)->position, wt_pose_of(call)->frame}),
    wt_empty(WITS_TYPE_PLACE).place)
OWN(read_forward, true, vector, wt_world_pose(call->sim, wt_pose_of(call)).forward, ZERO)
OWN(read_velocity, true, vector, wt_world_pose(call->sim, wt_pose_of(call)).velocity, ZERO)
OWN(read_speed, true, number, wt_length(wt_pose_of(call)->velocity), 0.0f)
OWN(read_doing, false, number, (float)is_doing(call, value->name), 0.0f)
OWN(read_asleep, false, number, (float)(call->agent->asleep != 0), 0.0f)
OWN(read_rank, false, name, call->agent->rank, 0)
OWN(read_faction, false, name, wt_archetype_of(call)->faction, 0)
OWN(read_archetype, false, name, wt_archetype_of(call)->shown_name, 0)

static void read_time(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    wt_wake_by(call, WT_NOW);
    value->number = wt_seconds(call->sim->clock.now);
}

static const wt_fact_kind FACTS[] = {
    {"self", WT_SCOPE_COMMON, WITS_TYPE_ENTITY, read_self, WT_HELP("The agent.")},
    {"time", WT_SCOPE_COMMON, WITS_TYPE_NUMBER, read_time, WT_HELP("Seconds since the world began.")},
    {"exists", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_exists,
     WT_HELP("False for a member of the cast that has been despawned.")},
    {"position", WT_SCOPE_SELF, WITS_TYPE_PLACE, read_position, WT_HELP("Where its feet are.")},
    {"forward", WT_SCOPE_SELF, WITS_TYPE_VECTOR, read_forward, WT_HELP("The unit direction that it faces.")},
    {"velocity", WT_SCOPE_SELF, WITS_TYPE_VECTOR, read_velocity, WT_HELP("Metres a second, as the game reports.")},
    {"speed", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_speed, WT_HELP("The length of its velocity.")},
    {"doing", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_doing,
     WT_HELP("Whether a state, subtree, intent or named branch is running."), "branch"},
    {"asleep", WT_SCOPE_SELF, WITS_TYPE_BOOL, read_asleep,
     WT_HELP("Whether the game, or its level of detail, has put it to sleep.")},
    {"rank", WT_SCOPE_SELF, WITS_TYPE_NAME, read_rank, WT_HELP("Its rank.")},
    {"faction", WT_SCOPE_SELF, WITS_TYPE_NAME, read_faction, WT_HELP("Its faction.")},
    {"archetype", WT_SCOPE_SELF, WITS_TYPE_NAME, read_archetype, WT_HELP("Its archetype.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {{0}};

const wt_vocabulary wt_self_vocabulary = {FACTS, ACTIONS};
