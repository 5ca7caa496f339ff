/* An actor whose controller is held by a person, or by the timeline. */
#include "sandbox/game.h"
#include "wits/scenes.h"

#include <math.h>

wits_result sandbox_drive(sandbox *game, uint32_t actor, const wits_input *hand)
{
    sandbox_actor *a = &game->actors[actor];
    const wits_result result = hand && a->driven ? WITS_OK : wits_set_possessed(game->world, a->entity, hand != NULL);
    if (result != WITS_OK)
        return result;
    a->driven = hand != NULL;
    a->hand = hand ? (wits_input){hand->buttons, .move = hand->move, .look = hand->look} : (wits_input){0};
    return WITS_OK;
}

static wits_vec3 no_longer_than_one(wits_vec3 v)
{
    const float length = fmaxf(sqrtf(v.x * v.x + v.y * v.y + v.z * v.z), 1);
    return (wits_vec3){v.x / length, v.y / length, v.z / length};
}

void sandbox_obey_hand(sandbox *game, uint32_t actor)
{
    sandbox_actor *a = &game->actors[actor];
    const uint64_t before = a->input.buttons;
    const wits_vec3 move = no_longer_than_one(a->hand.move), ahead = a->pose.forward;
    const float across = ahead.z * move.x - ahead.x * move.z, along = ahead.x * move.x + ahead.z * move.z;
    a->input = (wits_input){a->hand.buttons,
                            a->hand.buttons & ~before,
                            before & ~a->hand.buttons,
                            move,
                            no_longer_than_one(a->hand.look),
                            .helm = along < 0 ? copysignf(1, across) : fmaxf(fminf(3 * across, 1), -1),
                            .sail = sqrtf(move.x * move.x + move.z * move.z)};
}
