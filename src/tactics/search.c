#include "tactics/search.h"

#include "core/claims.h"
#include "core/maths.h"
#include "core/value.h"
#include "facts/memory.h"
#include "mind/nodes.h"
#include "move/mover.h"
#include "sense/awareness.h"
#include "sense/belief.h"
#include "sense/sensing.h"

static const float REVIEW = 0.25f;  /* seconds between checks that its spot is still worth going to */
static const float SAME_PLACE = 4;  /* metres between places that are searched as one */
static const float ARRIVED = 0.6f;  /* metres from a spot at which it counts as searched, seen or not */
static const float ELBOW_ROOM = 10; /* metres round another's spot that are better left to him */

enum {
    MOST_NEW_HUNTS = 8 /* in one step */
};

enum {
    IDLE,
    JOINING,
    ASKING,
    GOING,
    SEARCHED, /* it has got to its spot, or cannot */
    FINISHED
};

void wt_quest_declare(wt_layout *layout, const wt_tables *tables)
{
    const wt_node *nodes = tables->nodes + layout->archetype->nodes.first;
    for (uint32_t i = 0; i < layout->archetype->nodes.count && layout->at[WT_PART_MOVER]; i++)
        if (wt_runs_built_in(tables, &nodes[i], "search")) {
            wt_layout_part(layout, WT_PART_QUEST, sizeof(wt_quest) / 4);
            wt_layout_field(layout, WT_PART_QUEST, "quest", 0, 0, 0, sizeof(wt_quest) / 4);
            return;
        }
}

bool wt_quest_sound(wits_call *call)
{
    const wt_quest *q = wt_has_part(call, WT_PART_QUEST) ? wt_quest_of(call) : NULL;
    return !q || (wt_in_range(q->origin) && wt_in_range(q->heading) && wt_in_range(q->goal) && q->radius >= 0 &&
                  q->radius <= 1000 && q->speed >= 0);
}

bool wt_search_reserve(wt_sim *sim)
{
    wt_list *list = &sim->lists[WT_LIST_HUNTS];
    for (uint32_t i = 0; list->capacity == 0 && i < sim->tables.count.archetypes; i++)
        if (sim->pools[i].count > 0 && sim->pools[i].layout.at[WT_PART_QUEST])
            return wt_list_reserve(sim, list, 16);
    return true;
}

bool wt_search_prepare(wt_sim *sim, const uint32_t *due, uint32_t count)
{
    uint32_t joining = 0;
    for (uint32_t i = 0; i < count; i++) {
        wits_call call;
        wt_call_open(&call, sim, due[i], NULL);
        joining += wt_quest_of(&call)->state != IDLE && !wt_find_hunt(sim, wt_quest_of(&call)->hunt);
    }
    /* Most join the same few; any that find no room try again in the next step. */
    sim->sensing->spare_hunts = joining < MOST_NEW_HUNTS ? joining : MOST_NEW_HUNTS;
    return wt_list_reserve(sim, &sim->lists[WT_LIST_HUNTS], sim->sensing->spare_hunts);
}

/* A hunt that began after the agent last knew anything covers what it knows. */
static wt_hunt *join(wt_sim *sim, const wits_call *call, const wt_quest *quest)
{
    wt_list *list = &sim->lists[WT_LIST_HUNTS];
    const wt_archetype *archetype = wt_archetype_of(call);
    for (uint32_t i = list->count; i-- > 0;) {
        wt_hunt *hunt = wt_list_at(list, i);
        if (hunt->faction == archetype->faction && hunt->faction != 0 && hunt->navmesh == archetype->navmesh &&
            wt_distance(hunt->origin, quest->origin) <= SAME_PLACE && hunt->lost_at + 2000000 >= quest->lost_at)
            return hunt;
    }
    if (sim->sensing->spare_hunts == 0)
        return NULL;
    sim->sensing->spare_hunts--;
    wt_hunt *hunt = wt_list_insert(sim, list, list->count);
    hunt->handle = wt_new_handle(sim);
    hunt->lost_at = quest->lost_at;
    hunt->origin = quest->origin;
    hunt->heading = quest->heading;
    hunt->faction = archetype->faction;
    hunt->navmesh = archetype->navmesh;
    hunt->speed = quest->speed;
    wt_hunt_spread(sim, hunt, archetype->gait, quest->radius);
    return hunt;
}

static bool is_posted(const wt_sim *sim, const wt_hunt *hunt, const wt_posting *posting)
{
    wits_call other;
    return posting->spot < hunt->count && wt_call_peek(&other, sim, posting->searcher) &&
           wt_has_part(&other, WT_PART_QUEST) && wt_quest_of(&other)->hunt == hunt->handle &&
           wt_quest_of(&other)->state == GOING;
}

/* Near the searcher and ahead of it, near the origin, the way that the quarry ran, and away from the others. */
static float cost_of(const wt_hunt *hunt, uint32_t spot, const wits_pose *pose)
{
    const wt_search_spot *s = &hunt->spots[spot];
    wits_vec3 way = wt_sub(s->position, pose->position);
    float cost = wt_length(way) + 3 * fabsf(way.y) - 2 * wt_dot(wt_unit(way), pose->forward) + 0.6f * s->distance -
                 0.4f * wt_dot(wt_sub(s->position, hunt->origin), hunt->heading);
    for (const wt_posting *p = hunt->postings; p < hunt->postings + WT_POSTINGS; p++)
        if (p->searcher)
            cost += 2 * wt_max(ELBOW_ROOM - wt_distance(s->position, hunt->spots[p->spot].position), 0);
    return cost;
}

static void choose_spot(const wits_call *call, wt_hunt *hunt, wt_quest *quest)
{
    const wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    wt_posting *vacant = NULL;
    quest->state = FINISHED;
    for (wt_posting *p = hunt->postings; p < hunt->postings + WT_POSTINGS; p++)
        if (!is_posted(call->sim, hunt, p))
            *(vacant = p) = (wt_posting){0};
    float least = WT_FAR;
    for (uint32_t i = 0; i < hunt->count; i++) {
        if (wt_spot_is_cleared(hunt, i))
            continue;
        quest->state = quest->state == FINISHED ? ASKING : quest->state;
        float cost = wt_spot_is_believed(call->sim, hunt, i) ? cost_of(hunt, i, &pose) : WT_FAR;
        if (cost < least) {
            least = cost;
            quest->state = GOING;
            quest->spot = i;
            quest->goal = hunt->spots[i].position;
        }
    }
    if (vacant && quest->state == GOING)
        *vacant = (wt_posting){wits_call_entity(call), quest->spot};
}

void wt_assign_searcher(wits_call *call)
{
    wt_sim *sim = (wt_sim *)call->sim;
    wt_quest *quest = wt_quest_of(call);
    if (!wt_claim_find(call, NULL, WITS_CLAIM_SEARCH) || quest->state == IDLE) {
        *quest = (wt_quest){0};
        return;
    }
    wt_hunt *hunt = wt_find_hunt(sim, quest->hunt);
    if (!hunt) {
        quest->state = JOINING;
        hunt = join(sim, call, quest);
    }
    call->wake = hunt ? wt_deadline(sim, REVIEW) : WT_NOW;
    if (!hunt)
        return;
    quest->hunt = hunt->handle;
    hunt->visited_at = sim->clock.now;
    if (quest->state == SEARCHED)
        wt_hunt_clear(hunt, quest->spot);
    if (quest->state != GOING || quest->spot >= hunt->count || wt_spot_is_cleared(hunt, quest->spot)) {
        choose_spot(call, hunt, quest);
        wt_wake_brain(call);
    }
}

static void begin_quest(wits_call *call, wits_place around)
{
    wt_quest *quest = wt_quest_of(call);
    *quest = (wt_quest){.lost_at = call->sim->clock.now,
                        .origin = around.point,
                        .radius = wt_clamp(wt_argument(call, 1).number, 0, 1000),
                        .speed = wt_clamp(wt_argument(call, 3).number, 0.1f, 1000),
                        .state = JOINING};
    wits_entity quarry = 0;
    if (wt_has_part(call, WT_PART_SENSES)) {
        const wt_recollection *known = wt_suspect(call);
        const wt_clue *clue = wt_clue_of(call);
        if (known && wt_distance(wt_resolve(call->sim, wt_last_place(known)).point, around.point) < 1) {
            quarry = known->entity;
            quest->lost_at = known->seen_at;
            quest->heading = wt_unit(wt_flat(wt_world_pose(call->sim, &known->pose).velocity));
        } else if (clue->sense && wt_distance(wt_resolve(call->sim, clue->place).point, around.point) < 1) {
            quest->lost_at = clue->at;
        }
    }
    wt_note_about(call, WITS_EVENT_SEARCHING, WITS_REASON_NONE, 0, quarry, around);
    wt_wake_phase(call, WT_PHASE_SEARCH);
}

static wits_status search_tick(void *user, wits_call *call)
{
    (void)user;
    wt_quest *quest = wt_quest_of(call);
    if (!wt_claim_leads(call, WITS_CLAIM_LEGS))
        return wt_fail_because(call, WITS_REASON_DISPLACED);
    /* It goes on without its clue, and starts afresh from a new one. */
    wits_place around = wt_resolve(call->sim, wt_argument(call, 0).place);
    around.frame = wt_in_range(around.point) ? around.frame : WITS_NOWHERE;
    if (around.frame == WITS_NOWHERE && quest->state == IDLE)
        return wt_fail_because(call, WITS_REASON_NOWHERE);
    if (around.frame != WITS_NOWHERE && (quest->state == IDLE || wt_distance(around.point, quest->origin) > SAME_PLACE))
        begin_quest(call, around);
    if (quest->state == FINISHED)
        return WITS_SUCCESS;
    if (quest->state != GOING)
        return WITS_RUNNING;
    wits_status status = wt_go(call, (wt_trip){{quest->goal, 0}, ARRIVED, wt_argument(call, 2).number});
    if (status != WITS_RUNNING) {
        wt_halt(call);
        quest->state = SEARCHED;
        wt_wake_phase(call, WT_PHASE_SEARCH);
    }
    return WITS_RUNNING;
}

static wits_status search_start(void *user, wits_call *call)
{
    wt_take_legs(call);
    wt_claim_add(call, call->node, WITS_CLAIM_SEARCH, 0);
    *wt_quest_of(call) = (wt_quest){0};
    return search_tick(user, call);
}

static const wt_fact_kind FACTS[] = {{0}};

static const wt_action_kind ACTIONS[] = {
    {"search", search_start, search_tick, WT_NEEDS_BODY | WT_NEEDS_LEGS, 0, 2,
     WT_HELP("Searches the ground within a walk of `radius` from a place, sharing it with others of its faction, until "
             "all of it has been seen. `speed` is how fast it thinks that its quarry runs."),
     WT_PARAMETERS({"around", WITS_TYPE_PLACE, "target.position"}, {"radius", WITS_TYPE_NUMBER, "12"},
                   {"pace", WITS_TYPE_NUMBER, "1"}, {"speed", WITS_TYPE_NUMBER, "4"})},
    {0},
};

const wt_vocabulary wt_search_vocabulary = {FACTS, ACTIONS};
