#include "physics.h"

#include <math.h>

static wits_value value_of(const wits_pack *pack, uint32_t item, const char *key)
{
    return wits_data_get(pack, wits_data_find(pack, item, key)).value;
}

static box box_of(const wits_pack *pack, uint32_t item)
{
    return (box){value_of(pack, item, "from").as.place.point, value_of(pack, item, "to").as.place.point};
}

void physics_load(physics *p, const wits_pack *pack)
{
    uint32_t game = wits_data_find(pack, WITS_DATA_ROOT, "game");
    uint32_t walls = wits_data_find(pack, game, "walls"), cart = wits_data_find(pack, game, "cart");
    *p = (physics){.parked = box_of(pack, cart), .travel = value_of(pack, cart, "travel").as.number};
    for (uint32_t i = 0; i < wits_data_get(pack, walls).count && p->wall_count < MOST_WALLS; i++) {
        box wall = box_of(pack, wits_data_at(pack, walls, i));
        if (wall.high.y > 0)
            p->walls[p->wall_count++] = wall;
    }
    physics_roll_cart(p, 0);
}

void physics_roll_cart(physics *p, float time)
{
    float offset = p->travel * (1 - wits_heading_direction(20 * time).z) / 2;
    p->cart = p->parked;
    p->cart.low.x += offset;
    p->cart.high.x += offset;
}

static float clamp(float value, float low, float high)
{
    return fminf(fmaxf(value, low), high);
}

static void push_out(const box *wall, wits_pose *pose)
{
    float x = pose->position.x - clamp(pose->position.x, wall->low.x, wall->high.x);
    float z = pose->position.z - clamp(pose->position.z, wall->low.z, wall->high.z);
    float gap = sqrtf(x * x + z * z);
    if (gap >= BODY_RADIUS || gap == 0)
        return;
    float inwards = fminf(0, (pose->velocity.x * x + pose->velocity.z * z) / gap);
    pose->position.x += x / gap * (BODY_RADIUS - gap);
    pose->position.z += z / gap * (BODY_RADIUS - gap);
    pose->velocity.x -= x / gap * inwards;
    pose->velocity.z -= z / gap * inwards;
}

void physics_move(const physics *p, wits_pose *pose, const wits_input *input, float dt)
{
    const float grip = fminf(1, 15 * dt), most_turn = 540 * dt;
    pose->velocity.x += (input->move.x * input->speed - pose->velocity.x) * grip;
    pose->velocity.z += (input->move.z * input->speed - pose->velocity.z) * grip;
    pose->position.x += pose->velocity.x * dt;
    pose->position.z += pose->velocity.z * dt;
    for (uint32_t i = 0; i < p->wall_count; i++)
        push_out(&p->walls[i], pose);
    if (input->look.x != 0 || input->look.z != 0) {
        float heading = wits_direction_heading(pose->forward);
        float turn = remainderf(wits_direction_heading(input->look) - heading, 360);
        pose->forward = wits_heading_direction(heading + clamp(turn, -most_turn, most_turn));
    }
}

/* Narrows `span` to the part of a ray that is between two planes. */
static void clip(float from, float to, float low, float high, float span[2])
{
    if (from == to) {
        span[1] = from < low || from > high ? -1 : span[1];
        return;
    }
    float a = (low - from) / (to - from), b = (high - from) / (to - from);
    span[0] = fmaxf(span[0], fminf(a, b));
    span[1] = fminf(span[1], fmaxf(a, b));
}

static float cast_at(const box *b, wits_vec3 from, wits_vec3 to)
{
    float span[2] = {0, 1};
    clip(from.x, to.x, b->low.x, b->high.x, span);
    clip(from.y, to.y, b->low.y, b->high.y, span);
    clip(from.z, to.z, b->low.z, b->high.z, span);
    return span[0] <= span[1] ? span[0] : 1;
}

float physics_cast(const physics *p, wits_vec3 from, wits_vec3 to)
{
    float fraction = cast_at(&p->cart, from, to);
    for (uint32_t i = 0; i < p->wall_count; i++)
        fraction = fminf(fraction, cast_at(&p->walls[i], from, to));
    return fraction;
}

void physics_answer_rays(void *user, wits_ray *rays, uint32_t count)
{
    physics *p = user;
    for (uint32_t i = 0; i < count; i++)
        rays[i].fraction = physics_cast(p, rays[i].from, rays[i].to);
    p->rays += count;
}
