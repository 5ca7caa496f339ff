/* A craft's state and limits. */
#include "move/craft.h"

#include "core/memory.h"
#include "facts/expression.h"
#include "move/traffic.h"
#include "move/walk.h"

static const float STEERAGE = 0.2f; /* the share of its speed that a ship turns as if it had, when it has less */
static const float PERCH = 0.2f;    /* metres over the ground within which a flyer starts on it */

static const wt_member MEMBERS[] = {
    WT_MEMBER(wt_pilot, look_at, false), WT_MEMBER(wt_pilot, chosen_at, false), WT_MEMBER(wt_pilot, felt_until, false),
    WT_MEMBER(wt_pilot, felt, false),    WT_MEMBER(wt_pilot, motion, true),     WT_MEMBER(wt_pilot, tactic, true),
    WT_MEMBER(wt_pilot, searched, true), WT_MEMBER(wt_pilot, spot, true),       WT_MEMBER(wt_pilot, phase, false),
    WT_MEMBER(wt_pilot, stage, true),    WT_MEMBER(wt_pilot, touching, false),  WT_MEMBER(wt_pilot, hindered, false),
    WT_MEMBER(wt_pilot, helm, true),     WT_MEMBER(wt_pilot, sail, true),
};

void wt_pilot_declare(wt_layout *layout, const wt_tables *tables)
{
    (void)tables;
    if (!layout->at[WT_PART_MOVER] || layout->archetype->medium == WITS_MEDIUM_LAND)
        return;
    wt_layout_part(layout, WT_PART_PILOT, sizeof(wt_pilot) / 4);
    wt_layout_members(layout, WT_PART_PILOT, MEMBERS, WT_COUNT(MEMBERS), layout->archetype->medium);
}

bool wt_pilot_sound(wits_call *call)
{
    if (!wt_has_part(call, WT_PART_PILOT))
        return true;
    const wt_pilot *p = wt_pilot_of(call);
    const wt_motion *m = &p->motion;
    const wt_tactic *t = &p->tactic;
    const wits_vec3 numbers[] = {m->position,
                                 p->spot,
                                 {m->heading, m->pitch, m->speed},
                                 {m->turn, t->heading, t->pitch},
                                 {t->easing, t->side, t->lasts},
                                 {p->searched.low, p->searched.high, p->phase},
                                 {p->helm, p->sail, 0}};
    bool sound = p->stage <= WT_LIFTING && m->speed >= 0;
    for (size_t i = 0; i < WT_COUNT(numbers); i++)
        sound &= wt_in_range(numbers[i]);
    return sound;
}

bool wt_water_sound(const wt_sim *sim)
{
    float level;
    wt_water_level(sim, &level);
    return sim->lists[WT_LIST_WATER].count <= 1 && fabsf(level) <= WT_MAX_COORDINATE;
}

bool wt_water_level(const wt_sim *sim, float *level)
{
    const wt_list *moved = &sim->lists[WT_LIST_WATER];
    *level = moved->count > 0 ? *(const float *)moved->items : sim->tables.count.waters > 0 ? sim->tables.waters[0] : 0;
    return moved->count > 0 || sim->tables.count.waters > 0;
}

const wits_octree *wt_octree_of(const wits_call *call)
{
    return call->sim->traffic->octrees[wt_archetype_of(call)->bulk];
}

wt_band wt_band_of(wits_call *call)
{
    const wits_bulk *bulk = &wt_octree_of(call)->bulk;
    float level;
    const bool wet = wt_water_level(call->sim, &level);
    switch (wt_archetype_of(call)->medium) {
    case WITS_MEDIUM_WATER:
        return (wt_band){-WT_MAX_COORDINATE, wt_max(level - bulk->above - bulk->headroom, -WT_MAX_COORDINATE)};
    case WITS_MEDIUM_SURFACE:
        return (wt_band){level, level};
    default: {
        const float low = wet ? wt_min(level + bulk->headroom, WT_MAX_COORDINATE) : -WT_MAX_COORDINATE;
        return (wt_band){low, wt_clamp(wt_trait(call, WT_AMOUNT_ceiling), low, WT_MAX_COORDINATE)};
    }
    }
}

static float trait_or(wits_call *call, uint32_t which, float otherwise, float least, float most)
{
    const float value = wt_trait(call, which);
    return wt_clamp(value >= WITS_AUTO ? otherwise : value, least, most);
}

float wt_turn_limit(const wt_craft *c, float speed)
{
    if (c->medium == WITS_MEDIUM_SURFACE)
        return wt_min(wt_max(speed, STEERAGE * c->top) * 2 / c->circle * WT_RADIAN, c->turn_rate);
    return wt_min(c->grip / wt_max(speed, 1e-3f) * WT_RADIAN, c->turn_rate);
}

wt_craft wt_craft_of(wits_call *call)
{
    const wt_archetype *a = wt_archetype_of(call);
    const bool swims = a->medium == WITS_MEDIUM_WATER, sails = a->medium == WITS_MEDIUM_SURFACE;
    wt_craft c = {wt_octree_of(call), a->medium, wt_band_of(call), wt_max(wt_top_speed(call), 1e-3f)};
    c.least = sails ? 0 : trait_or(call, WT_AMOUNT_min_speed, swims ? c.top / 4 : 0, 0, c.top);
    const float acceleration = wt_trait(call, WT_AMOUNT_acceleration);
    c.acceleration = acceleration > 0 ? wt_clamp(acceleration, 1e-3f, 1e5f) : sails ? c.top / 5 : c.top;
    c.turn_rate = wt_max(wt_turn_rate(call), 0.1f);
    const float circle = sails ? 8 * a->radius : wt_max(8 * a->radius, wt_hovers(&c) ? c.top : 2 * c.top);
    c.circle = trait_or(call, WT_AMOUNT_turning_circle, circle, 0.1f, 1e4f);
    c.grip = trait_or(call, WT_AMOUNT_grip, 2 * c.top * c.top / c.circle, 1e-6f, 1e6f);
    c.climb_angle = trait_or(call, WT_AMOUNT_climb_angle, wt_hovers(&c) ? 90 : 30, 1, wt_hovers(&c) ? 90 : 80);
    c.overshoot = trait_or(call, WT_AMOUNT_overshoot, wt_hovers(&c) ? 0 : wt_max(a->radius, c.circle / 6), 0, 1e4f);
    c.horizon = wt_clamp(c.top / c.acceleration / 2 + 150 / wt_turn_limit(&c, c.top), 1.5f, 60);
    c.response = wt_max(c.horizon / 10, 2 * wt_seconds(call->sim->clock.step));
    return c;
}

void wt_launch(wits_call *call)
{
    wt_pilot *pilot = wt_pilot_of(call);
    if (pilot->stage != WT_UNLAUNCHED)
        return;
    const wits_pose pose = wt_world_pose(call->sim, wt_pose_of(call));
    const wits_vec3 probe = {0, PERCH, 0};
    const bool perched =
        wt_archetype_of(call)->medium == WITS_MEDIUM_AIR &&
        wits_geometry_blocks(wt_octree_of(call)->geometry, wt_add(pose.position, probe), wt_sub(pose.position, probe));
    /* The stage comes first, since its limits may ask whether it is flying. */
    pilot->stage = perched ? WT_ALIGHTED : WT_AT_LARGE;
    const wt_craft craft = wt_craft_of(call);
    pilot->motion = (wt_motion){pose.position, wits_direction_heading(pose.forward), 0,
                                perched ? 0 : wt_clamp(wt_length(pose.velocity), craft.least, craft.top)};
    pilot->phase = 360 * wt_call_draw(call, wits_name_of("sway"));
    pilot->tactic.side = pilot->phase < 180 ? 1 : -1;
}
