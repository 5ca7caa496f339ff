/* What happened in a tick, in the phrases that expectations use. */
#include "sandbox/game.h"

#include "wits/tactics.h"

#include <stdio.h>

void sandbox_happen(sandbox *game, sandbox_happening_kind kind, uint32_t actor, uint32_t other, wits_name name)
{
    if (sandbox_reserve(game, (void *)&game->happenings, game->happening_count, &game->happening_capacity,
                        sizeof *game->happenings))
        game->happenings[game->happening_count++] = (sandbox_happening){
            kind,         actor, other, other == WITS_NO_INDEX ? name : game->actors[other].cast, WITS_REASON_NONE,
            WITS_NO_INDEX};
}

static uint32_t kind_of(const wits_event *event)
{
    static const uint32_t pairs[][2] = {
        {WITS_EVENT_SIGHTED, SANDBOX_SEES},           {WITS_EVENT_LOST_SIGHT, SANDBOX_LOSES},
        {WITS_EVENT_FORGOT, SANDBOX_FORGETS},         {WITS_EVENT_BRANCH_STARTED, SANDBOX_STARTS},
        {WITS_EVENT_EMITTED, SANDBOX_EMITS},          {WITS_EVENT_ACTION_STARTED, SANDBOX_ASKS},
        {WITS_EVENT_ACTION_ABORTED, SANDBOX_CANCELS}, {WITS_EVENT_ACTION_FAILED, SANDBOX_CANNOT},
        {WITS_EVENT_FLIP_FLOP, SANDBOX_FLIP_FLOPS},   {WITS_EVENT_DETECTED, SANDBOX_DETECTS},
        {WITS_EVENT_NOTICED, SANDBOX_NOTICES},        {WITS_EVENT_AWARENESS, SANDBOX_BECOMES},
        {WITS_EVENT_FOUND_BODY, SANDBOX_FINDS},       {WITS_EVENT_ENTERED, SANDBOX_ENTERS},
        {WITS_EVENT_SIGNALLED, SANDBOX_SIGNALS},      {WITS_EVENT_SEARCHING, SANDBOX_SEARCHES},
        {WITS_EVENT_NO_PLAN, SANDBOX_ABANDONS},       {WITS_EVENT_LINK_STARTED, SANDBOX_TAKES},
        {WITS_EVENT_LANDED, SANDBOX_LANDS},           {WITS_EVENT_TOOK_OFF, SANDBOX_LIFTS},
        {WITS_EVENT_TOOK_TOKEN, SANDBOX_GETS},        {WITS_EVENT_TOOK_SPOT, SANDBOX_PICKS},
        {WITS_EVENT_NO_SPOT, SANDBOX_LACKS},          {WITS_EVENT_BARKED, SANDBOX_BARKS},
        {WITS_EVENT_TRANSFERRED, SANDBOX_JOINS},      {WITS_EVENT_APPOINTED, SANDBOX_SERVES},
        {WITS_EVENT_ORDERED, SANDBOX_OBEYS},          {WITS_EVENT_SLEPT, SANDBOX_SLEEPS},
        {WITS_EVENT_SCENE_STARTED, SANDBOX_PLAYS}};
    if (event->type == WITS_EVENT_SCENE_ENDED)
        return event->reason ? SANDBOX_DROPS : SANDBOX_COMPLETES;
    if (event->type == WITS_EVENT_ATTACKING && event->ticket <= WITS_WINDOW_COMMITTED)
        return event->ticket == WITS_WINDOW_COMMITTED ? SANDBOX_COMMITS : SANDBOX_TELEGRAPHS;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (pairs[i][0] == event->type)
            return pairs[i][1];
    return WITS_NO_INDEX;
}

void sandbox_read_events(sandbox *game)
{
    wits_event event;
    for (uint32_t i = 0; wits_get_event(game->world, i, &event); i++) {
        uint32_t actor = sandbox_find_actor(game, event.type == WITS_EVENT_ENTERED ? event.other : event.entity);
        uint32_t kind = kind_of(&event);
        if (actor == WITS_NO_INDEX || kind == WITS_NO_INDEX || (kind == SANDBOX_SERVES && !event.name))
            continue;
        if (kind == SANDBOX_ASKS && !game->field.board)
            sandbox_take_errand(game, actor, &event);
        if (kind == SANDBOX_CANCELS)
            sandbox_drop_errand(game, actor, event.ticket);
        if (kind == SANDBOX_CANNOT && event.reason == WITS_REASON_GAME && game->field.board)
            event.reason = game->fighters[actor].refusal;
        uint32_t index = game->happening_count;
        bool of_another =
            kind <= SANDBOX_FORGETS || kind == SANDBOX_DETECTS || kind == SANDBOX_FINDS || kind == SANDBOX_JOINS;
        sandbox_happen(game, kind, actor, sandbox_find_actor(game, of_another ? event.other : 0),
                       kind == SANDBOX_FLIP_FLOPS ? 0 : event.name);
        if (index < game->happening_count) {
            game->happenings[index].reason = event.reason;
            game->happenings[index].node = event.node;
        }
    }
}

const sandbox_happening *sandbox_happenings(const sandbox *game, uint32_t *count)
{
    *count = game->happening_count;
    return game->happenings;
}

const char *sandbox_happening_verb(uint32_t kind)
{
#define VERB(id, verb, object) verb,
    static const char *const verbs[] = {SANDBOX_HAPPENINGS(VERB)};
#undef VERB
    return verbs[kind];
}

const char *sandbox_describe(const sandbox *game, const sandbox_happening *happening, char *text, size_t capacity)
{
    char who[80];
    char whom[80];
    const char *object = happening->other == WITS_NO_INDEX
                             ? wits_pack_text(game->def.pack, happening->name)
                             : sandbox_actor_name(game, happening->other, whom, sizeof whom);
    snprintf(text, capacity, "%s %s%s%s", sandbox_actor_name(game, happening->actor, who, sizeof who),
             sandbox_happening_verb(happening->kind), *object ? " " : "", object);
    return text;
}
