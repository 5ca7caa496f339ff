/* The game's side of the population: it makes and removes bodies as the library asks. Whoever is not of the cast plays
 * as an *extra*, in one of the actors that follow the cast's. */
#include "sandbox/game.h"

#include "wits/groups.h"

/* One that has never played comes first, so that a picture can tell its extras apart. */
static uint32_t find_free_extra(const sandbox *game)
{
    uint32_t spare = WITS_NO_INDEX;
    for (uint32_t i = game->cast_count; i < game->actor_count; i++) {
        if (game->actors[i].entity == 0)
            return i;
        spare = spare == WITS_NO_INDEX && !game->actors[i].present ? i : spare;
    }
    return spare;
}

static uint32_t find_or_enlist(sandbox *game, wits_entity entity)
{
    uint32_t actor = sandbox_find_actor(game, entity);
    wits_entity_info info;
    if (actor != WITS_NO_INDEX || wits_get_info(game->world, entity, &info) != WITS_OK)
        return actor;
    actor = find_free_extra(game);
    if (actor == WITS_NO_INDEX)
        return actor;
    sandbox_reindex_actor(game, actor, entity);
    game->actors[actor] = (sandbox_actor){entity, .cast = info.archetype, .member = (uint32_t)entity - 1};
    return actor;
}

static void give_body(sandbox *game, wits_entity entity)
{
    const uint32_t actor = find_or_enlist(game, entity);
    const uint32_t refuses = sandbox_item(game->def.pack, WITS_DATA_ROOT, "rules.refuses_body");
    if (actor == WITS_NO_INDEX || sandbox_number(game, refuses, actor, 0) != 0) {
        wits_refuse_body(game->world, entity);
    } else if (wits_give_body(game->world, entity, NULL) == WITS_OK) {
        sandbox_enter(game, actor);
        sandbox_happen(game, SANDBOX_APPEARS, actor, WITS_NO_INDEX, 0);
    }
}

/* A group or a director is an extra only while it is near, so that far ones leave room for bodies. */
static bool is_near_and_bodiless(const sandbox *game, wits_entity entity)
{
    wits_membership m;
    return wits_get_membership(game->world, entity, &m) == WITS_OK && (m.is_group || m.size == 0) &&
           m.detail <= WITS_DETAIL_REDUCED;
}

static void heed(sandbox *game, const wits_event *event)
{
    uint32_t actor = sandbox_find_actor(game, event->entity);
    const bool is_present = actor != WITS_NO_INDEX && game->actors[actor].present;
    if (event->type == WITS_EVENT_BODY_WANTED) {
        give_body(game, event->entity);
    } else if (event->type == WITS_EVENT_BODY_TAKEN || event->type == WITS_EVENT_REMOVED) {
        if (is_present) {
            sandbox_happen(game, SANDBOX_VANISHES, actor, WITS_NO_INDEX, 0);
            sandbox_leave(game, actor);
        }
    } else if (!is_present && is_near_and_bodiless(game, event->entity) &&
               (actor = find_or_enlist(game, event->entity)) != WITS_NO_INDEX) {
        sandbox_enter(game, actor);
    }
}

void sandbox_heed_population(sandbox *game)
{
    if (!wits_pack_has_groups(game->def.pack))
        return;
    wits_event event;
    for (uint32_t i = 0; wits_get_event(game->world, i, &event); i++)
        heed(game, &event);
    for (uint32_t i = game->cast_count; i < game->actor_count; i++)
        if (game->actors[i].present && game->actors[i].bodiless && !is_near_and_bodiless(game, game->actors[i].entity))
            sandbox_leave(game, i);
}
