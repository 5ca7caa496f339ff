/* What buttons do. It cannot tell a player from an agent. */
#include "sandbox/game.h"

#include "wits/tactics.h"

#include <math.h>

void sandbox_read_abilities(sandbox *game)
{
    const wits_pack *pack = game->def.pack;
    uint32_t table = sandbox_item(pack, WITS_DATA_ROOT, "rules.abilities");
    for (uint32_t i = 0; i < game->ability_count; i++) {
        uint32_t item = wits_data_at(pack, table, i);
#define FIELD(name) .name = wits_data_find(pack, item, #name)
        game->abilities[i] = (sandbox_ability){wits_pack_button(pack, sandbox_data(pack, item, "button").text),
                                               wits_data_get(pack, item).key,
                                               FIELD(requires),
                                               FIELD(windup),
                                               FIELD(recover),
                                               FIELD(reach),
                                               FIELD(arc),
                                               FIELD(at_start),
                                               FIELD(set),
                                               FIELD(hit),
                                               FIELD(at_end),
                                               FIELD(emit),
                                               FIELD(throw),
                                               FIELD(wound),
                                               FIELD(shoots),
                                               FIELD(lobs),
                                               FIELD(blast),
                                               FIELD(victim),
                                               .overlaps = sandbox_data(pack, item, "overlaps").value.as.number != 0};
#undef FIELD
    }
}

static wits_vec3 middle_of(const sandbox_actor *actor, const wits_entity_info *info)
{
    return (wits_vec3){actor->pose.position.x, actor->pose.position.y + info->height / 2, actor->pose.position.z};
}

static bool in_arc(const wits_pose *pose, wits_vec3 way, float arc)
{
    float turn = fabsf(wits_direction_heading(way) - wits_direction_heading(pose->forward));
    return (way.x == 0 && way.z == 0) || (turn > 180 ? 360 - turn : turn) <= arc / 2;
}

static uint32_t find_victim(sandbox *game, uint32_t actor, const sandbox_ability *ability)
{
    const sandbox_actor *user = &game->actors[actor];
    wits_entity_info own;
    wits_get_info(game->world, user->entity, &own);
    wits_vec3 from = middle_of(user, &own);
    float arc = sandbox_number(game, ability->arc, actor, 90);
    float nearest = sandbox_number(game, ability->reach, actor, 1.5f);
    uint32_t victim = WITS_NO_INDEX;
    for (uint32_t i = 0; i < game->actor_count; i++) {
        wits_entity_info info;
        if (i == actor || wits_get_info(game->world, game->actors[i].entity, &info) != WITS_OK || info.radius == 0)
            continue;
        game->other = game->actors[i].entity;
        if (sandbox_number(game, ability->victim, actor, info.faction == 0 || info.faction != own.faction) == 0)
            continue;
        wits_vec3 to = middle_of(&game->actors[i], &info);
        wits_vec3 way = {to.x - from.x, to.y - from.y, to.z - from.z};
        float gap = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z) - info.radius;
        if (gap <= nearest && in_arc(&user->pose, way, arc) && !wits_shot_is_blocked(game->world, from, to)) {
            nearest = gap;
            victim = i;
        }
    }
    return victim;
}

static void hurt(sandbox *game, uint32_t actor, const sandbox_ability *ability, uint32_t victim)
{
    if (victim == WITS_NO_INDEX)
        return;
    game->other = game->actors[victim].entity;
    sandbox_apply(game, ability->hit, actor, victim, true);
    sandbox_happen(game, SANDBOX_HITS, actor, victim, 0);
    sandbox_emit(game, ability->wound, wits_data_get(game->def.pack, ability->wound).text, actor, victim, NULL, 1);
}

static void take_effect(sandbox *game, uint32_t actor, const sandbox_ability *ability)
{
    wits_vec3 at = game->actors[actor].pose.position;
    if (ability->lobs != WITS_NO_INDEX) {
        at = sandbox_lob(game, actor, sandbox_number(game, ability->lobs, actor, 0));
        for (uint32_t i = 0; ability->hit != WITS_NO_INDEX && i < game->actor_count; i++)
            if (sandbox_is_caught(game, i, at, sandbox_number(game, ability->blast, actor, 3)))
                hurt(game, actor, ability, i);
    } else if (ability->shoots != WITS_NO_INDEX) {
        hurt(game, actor, ability, sandbox_shoot(game, actor, sandbox_number(game, ability->shoots, actor, 0)));
    } else if (ability->hit != WITS_NO_INDEX) {
        hurt(game, actor, ability, find_victim(game, actor, ability));
    }
    if (ability->throw != WITS_NO_INDEX)
        at = sandbox_landing(game, actor, sandbox_number(game, ability->throw, actor, 0));
    sandbox_emit(game, ability->emit, wits_data_get(game->def.pack, ability->emit).text, actor, WITS_NO_INDEX, &at, 1);
    sandbox_apply(game, ability->set, actor, actor, false);
}

/* Moves on through the phases whose time is up. */
static void advance(sandbox *game, uint32_t actor, const sandbox_ability *ability, sandbox_use *use)
{
    if (use->phase == SANDBOX_WINDING_UP && use->ticks_left == 0) {
        take_effect(game, actor, ability);
        *use = (sandbox_use){SANDBOX_RECOVERING,
                             sandbox_ticks(game->plan.rate, sandbox_number(game, ability->recover, actor, 0))};
    }
    if (use->phase == SANDBOX_RECOVERING && use->ticks_left == 0) {
        sandbox_apply(game, ability->at_end, actor, actor, false);
        use->phase = SANDBOX_READY;
    }
}

static void note_buttons(sandbox *game, uint32_t actor, sandbox_happening_kind kind, uint64_t buttons)
{
    for (uint32_t i = 0; buttons != 0; i++, buttons >>= 1)
        if (buttons & 1)
            sandbox_happen(game, kind, actor, WITS_NO_INDEX, wits_pack_button_at(game->def.pack, i));
}

void sandbox_control(sandbox *game, uint32_t actor)
{
    const wits_input *input = &game->actors[actor].input;
    sandbox_use *uses = game->uses + (size_t)actor * game->ability_count;
    note_buttons(game, actor, SANDBOX_RELEASES, input->released);
    note_buttons(game, actor, SANDBOX_PRESSES, input->pressed);
    bool busy = false;
    for (uint32_t i = 0; i < game->ability_count; i++) {
        uses[i].ticks_left -= uses[i].ticks_left > 0;
        advance(game, actor, &game->abilities[i], &uses[i]);
        busy |= uses[i].phase != SANDBOX_READY && !game->abilities[i].overlaps;
    }
    for (uint32_t i = 0; i < game->ability_count; i++) {
        const sandbox_ability *ability = &game->abilities[i];
        if (!((input->buttons | input->pressed) & ability->button) || uses[i].phase != SANDBOX_READY ||
            (busy && !ability->overlaps) || sandbox_number(game, ability->requires, actor, 1) == 0)
            continue;
        busy |= !ability->overlaps;
        sandbox_happen(game, SANDBOX_USES, actor, WITS_NO_INDEX, ability->name);
        sandbox_apply(game, ability->at_start, actor, actor, false);
        uses[i] = (sandbox_use){SANDBOX_WINDING_UP,
                                sandbox_ticks(game->plan.rate, sandbox_number(game, ability->windup, actor, 0))};
        advance(game, actor, ability, &uses[i]);
    }
}
