#include "world/vocabulary.h"

#include "core/memory.h"
#include "facts/day.h"
#include "facts/memory.h"
#include "facts/self.h"
#include "group/society.h"
#include "mind/scenes.h"
#include "mind/turn.h"
#include "move/craft.h"
#include "sense/awareness.h"
#include "sense/dangers.h"
#include "tactics/melee.h"
#include "tactics/recon.h"
#include "tactics/search.h"
#include "tactics/station.h"

static const wt_vocabulary *const VOCABULARIES[] = {
    &wt_self_vocabulary,      &wt_memory_vocabulary, &wt_controller_vocabulary, &wt_mover_vocabulary,
    &wt_awareness_vocabulary, &wt_search_vocabulary, &wt_turn_vocabulary,       &wt_board_vocabulary,
    &wt_pursuit_vocabulary,   &wt_craft_vocabulary,  &wt_station_vocabulary,    &wt_spot_vocabulary,
    &wt_aim_vocabulary,       &wt_group_vocabulary,  &wt_director_vocabulary,   &wt_melee_vocabulary,
    &wt_ring_vocabulary,      &wt_danger_vocabulary, &wt_scene_vocabulary,      &wt_day_vocabulary};

const wt_fact_kind *wt_built_in_fact(uint32_t index)
{
    for (size_t i = 0; i < WT_COUNT(VOCABULARIES); i++)
        for (const wt_fact_kind *fact = VOCABULARIES[i]->facts; fact->name; fact++)
            if (index-- == 0)
                return fact;
    return NULL;
}

const wt_action_kind *wt_built_in_action(uint32_t index)
{
    for (size_t i = 0; i < WT_COUNT(VOCABULARIES); i++)
        for (const wt_action_kind *action = VOCABULARIES[i]->actions; action->name; action++)
            if (index-- == 0)
                return action;
    return NULL;
}

const wt_fact_kind *wt_find_built_in_fact(wits_name name, uint32_t scope_type)
{
    const wt_fact_kind *fact;
    for (uint32_t i = 0; (fact = wt_built_in_fact(i)) != NULL; i++)
        if (wits_name_of(fact->name) == name && wt_scope_type(fact->scope) == scope_type)
            break;
    return fact;
}

const wt_action_kind *wt_find_built_in_action(wits_name name)
{
    const wt_action_kind *action;
    for (uint32_t i = 0; (action = wt_built_in_action(i)) != NULL; i++)
        if (wits_name_of(action->name) == name)
            break;
    return action;
}

void wt_bind_built_ins(wt_sim *sim)
{
    const wt_fact_kind *fact;
    for (uint32_t i = 0; (fact = wt_built_in_fact(i)) != NULL; i++)
        wt_bind_fact(sim, wits_name_of(fact->name), &(wits_fact_def){.read = fact->read}, true, wt_argument_type(fact));
    const wt_action_kind *action;
    for (uint32_t i = 0; (action = wt_built_in_action(i)) != NULL; i++)
        wt_bind_action(sim, wits_name_of(action->name),
                       &(wits_action_def){.start = action->start, .tick = action->tick}, true);
}
