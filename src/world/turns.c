/* The calls of wits/turns.h. */
#include "wits/turns.h"

#include "core/claims.h"
#include "core/error.h"
#include "core/origin.h"
#include "mind/plan.h"
#include "mind/turn.h"
#include "nav/terrain.h"
#include "world/commands.h"

static wits_result check_takes_turns(wits_world *world, const wits_call *call)
{
    if (wt_has_part(call, WT_PART_TURN))
        return WITS_OK;
    return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "'%s' takes no turns; give its archetype 'turn_based: true'",
                   wt_name_text_of(&call->sim->tables, wt_archetype_of(call)->shown_name));
}

wits_result wt_command_set_points(wits_world *world, wt_command *command, wits_call *call)
{
    const float points = command->value->as.number;
    if (check_takes_turns(world, call) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    if (!(points >= 0 && points <= 1e6f))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "action points go from 0 to a million");
    wt_turn_of(call)->points = points;
    wt_turn_of(call)->number += command->flag;
    return WITS_OK;
}

wits_result wits_begin_turn(wits_world *world, wits_entity entity, float points)
{
    return wt_command_run(world,
                          &(wt_command){WT_COMMAND_set_points, entity,
                                        .value = &(wits_value){.as.number = points, WITS_TYPE_NUMBER}, .flag = true});
}

wits_result wits_set_points(wits_world *world, wits_entity entity, float points)
{
    return wt_command_run(world, &(wt_command){WT_COMMAND_set_points, entity,
                                               .value = &(wits_value){.as.number = points, WITS_TYPE_NUMBER}});
}

wits_result wt_command_prompt(wits_world *world, wt_command *command, wits_call *call)
{
    (void)command;
    if (check_takes_turns(world, call) != WITS_OK)
        return WITS_ERROR_ARGUMENT;
    if (call->agent->asleep || call->agent->possessed || !wt_has_part(call, WT_PART_TREE) ||
        wt_turn_of(call)->ended == wt_turn_of(call)->number)
        return WITS_OK;
    wt_turn_catch_up(call);
    if (wt_has_part(call, WT_PART_SENSES))
        wt_wake_phase(call, WT_PHASE_SENSE);
    wt_wake_phase(call, wt_archetype_of(call)->flags & WT_OMNISCIENT ? WT_PHASE_DIRECT : WT_PHASE_DECIDE);
    return WITS_OK;
}

static void read_order(const wits_world *world, const wits_call *call, wits_order *order)
{
    const wt_turn *turn = wt_turn_of(call);
    order->points = turn->points;
    for (uint32_t i = 0; i < wt_claim_count(call); i++) {
        const wt_claim *claim = &wt_claims_of(call)->items[i];
        order->option = claim->kind == WITS_CLAIM_BRANCH && !order->option ? claim->name : order->option;
        if (claim->kind == WITS_CLAIM_TICKET && claim->answer == WITS_RUNNING && !order->action) {
            order->action = claim->name;
            order->ticket = claim->number;
        }
    }
    order->reason = order->action                 ? WITS_REASON_NONE
                    : turn->ended == turn->number ? WITS_REASON_CHOICE
                                                  : WITS_REASON_EMPTY_POOL;
    wits_event event;
    for (uint32_t i = 0;
         order->action && order->argument_count < WITS_MAX_ARGUMENTS && wits_get_event(world, i, &event); i++)
        if (event.type == WITS_EVENT_ACTION_ARGUMENT && event.ticket == order->ticket &&
            event.entity == wits_call_entity(call))
            order->arguments[order->argument_count++] = event.value;
}

enum {
    MOST_PROMPTS = 64
};

wits_result wits_next_order(wits_world *world, wits_entity entity, wits_order *order)
{
    if (!order)
        return WITS_ERROR_ARGUMENT;
    *order = (wits_order){0};
    wits_result result = WITS_OK;
    wits_call call;
    /* A brain that asks for a token or a spot has its answer a step later. */
    for (int tries = 0; tries < MOST_PROMPTS; tries++) {
        result = wt_command_run(world, &(wt_command){WT_COMMAND_prompt, entity});
        result = result == WITS_OK ? wits_step(world, 0) : result;
        if (result != WITS_OK || !wt_call_peek(&call, &world->state->sim, entity))
            break;
        read_order(world, &call, order);
        if (order->reason != WITS_REASON_EMPTY_POOL || !wt_awaits_arbiter(&call))
            break;
    }
    return result;
}

wits_result wits_get_board(const wits_world *world, wits_board_def *def)
{
    if (wt_world_ready(world) != WITS_OK || !def || def->size < sizeof def->size)
        return wt_world_ready(world) != WITS_OK ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    if (!wt_has_board(&world->state->sim))
        return WITS_ERROR_NAME;
    wits_board_def full = wt_board_of(&world->state->sim);
    full.allocator = world->def.allocator;
    wt_def_write(def, def->size, &full, sizeof full);
    return WITS_OK;
}

wits_result wt_command_set_terrain(wits_world *world, wt_command *command, wits_call *call)
{
    (void)call;
    wt_sim *sim = &world->state->sim;
    const uint32_t index = WT_FIND(&sim->tables, terrains, wits_name_of(command->name));
    if (index == WT_NONE)
        return wt_unknown_name(world, "terrain", command->name);
    wits_cell cell = sim->tables.terrains[index];
    cell.height = command->value->as.number;
    cell.flags |= wt_has_board(sim) ? sim->tables.boards->width << WT_CELL_CHANGED_SHIFT : 0;
    if (command->number >= sim->lists[WT_LIST_CELLS].count || !wt_cell_is_sound(&cell))
        return wt_fail(&world->error, WITS_ERROR_ARGUMENT, "the cell must be on the board, and its height within 1000");
    *(wits_cell *)wt_list_at(&sim->lists[WT_LIST_CELLS], command->number) = cell;
    return WITS_OK;
}

wits_result wits_set_terrain(wits_world *world, uint32_t cell, const char *terrain, float height)
{
    return wt_command_run(world,
                          &(wt_command){WT_COMMAND_set_terrain, .name = terrain,
                                        .value = &(wits_value){.as.number = height, WITS_TYPE_NUMBER}, .number = cell});
}

bool wits_get_plan_step(const wits_world *world, wits_entity entity, uint32_t index, wits_plan_step *step)
{
    wits_call call;
    const wt_claim *claim = step && wt_world_ready(world) == WITS_OK && wt_call_peek(&call, &world->state->sim, entity)
                                ? wt_claim_find(&call, NULL, WITS_CLAIM_PLAN)
                                : NULL;
    const wt_node *node = claim ? &call.sim->tables.nodes[wt_archetype_of(&call)->nodes.first + claim->owner] : NULL;
    if (!node || node->kind != WT_NODE_plan || !wt_plan_step_at(&call, node, index, step))
        return false;
    for (uint32_t i = 0; i < WITS_MAX_ARGUMENTS; i++)
        step->arguments[i] = wt_value_to_game(call.sim, step->arguments[i]);
    return true;
}
