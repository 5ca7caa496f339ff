#include "sense/lens.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"
#include "sense/blanks.h"
#include "sense/modifiers.h"
#include "sense/sensing.h"

static const wt_member MEMBERS[] = {
    WT_MEMBER(wt_senses, looked_at, false), WT_MEMBER(wt_senses, until, false),
    WT_MEMBER(wt_senses, hinted, false),    WT_MEMBER(wt_senses, scent, false),
    WT_MEMBER(wt_senses, noticed, false),   WT_MEMBER(wt_senses, clue, false),
    WT_MEMBER(wt_senses, look, false),      WT_MEMBER(wt_senses, waiting, false),
    WT_MEMBER(wt_senses, awareness, false), WT_MEMBER(wt_senses, next_noticed, false),
    WT_MEMBER(wt_senses, skip, false),      WT_MEMBER(wt_senses, cues, false),
    WT_MEMBER(wt_senses, in_view, false),
};

void wt_senses_declare(wt_layout *layout, const wt_tables *tables)
{
    const uint32_t head = sizeof(wt_senses) / 4;
    const uint32_t words = sizeof(wt_swivel) / 4;
    wt_range sensors = layout->archetype->sensors;
    if (sensors.count == 0)
        return;
    wt_layout_part(layout, WT_PART_SENSES, head + (size_t)sensors.count * words);
    wt_layout_members(layout, WT_PART_SENSES, MEMBERS, WT_COUNT(MEMBERS), 0);
    for (uint32_t i = 0; i < sensors.count; i++)
        wt_layout_field(layout, WT_PART_SENSES, "swivel", i, tables->sensors[sensors.first + i].sense, head + i * words,
                        words);
}

bool wt_senses_sound(wits_call *call)
{
    if (!wt_has_part(call, WT_PART_SENSES))
        return true;
    for (uint32_t i = 0; i < wt_archetype_of(call)->sensors.count; i++) {
        const wt_swivel *swivel = wt_swivel_of(call, i);
        if (!wt_in_range(swivel->direction) || !wt_in_range(swivel->aim) || !(fabsf(swivel->spin) <= WT_MAX_NUMBER))
            return false;
    }
    return wt_senses_of(call)->awareness <= WITS_ALERT && wt_in_range(wt_senses_of(call)->clue.place.point);
}

bool wt_looks_for(const wt_tables *tables, const wt_sensor *sensor, const wt_archetype *other, uint32_t guises)
{
    return wt_has_shape(sensor) && (sensor->sees & guises) &&
           (sensor->only.count == 0 || wt_find(tables->name_lists + sensor->only.first, sensor->only.count,
                                               sizeof(wits_name), other->shown_name) != WT_NONE);
}

static float amount(wits_call *call, const wt_sensor *sensor, uint32_t which)
{
    return wt_amount_number(call, sensor->amounts[which]);
}

/* How much of a sensor's range is left: 0 while it is switched off, or its owner has fallen. */
static float range_factor(wits_call *call, const wt_sensor *sensor)
{
    uint32_t fallen = wt_archetype_of(call)->fallen;
    if ((sensor->when != WT_NONE && !wt_holds(call, sensor->when)) || (fallen != WT_NONE && wt_holds(call, fallen)))
        return 0;
    return wt_modifier_factor(call, sensor->sense);
}

float wt_sensor_acuity(wits_call *call, const wt_sensor *sensor)
{
    return range_factor(call, sensor) * wt_clamp(amount(call, sensor, WT_SENSOR_acuity), 0, WT_MOST_ACUITY);
}

/* The call is needed only for measures that are expressions. */
static wt_solid solid_of(wits_call *call, const wt_tables *tables, const wt_sensor *s)
{
    float numbers[WT_SENSOR_widest_at + 1];
    for (uint32_t i = 0; i < WT_COUNT(numbers); i++)
        numbers[i] = amount(call, s, i);
    const wits_shape_def def = wt_shape_of(tables, s, numbers);
    return wt_solid_of(&def, 1);
}

wt_solid wt_fixed_solid(const wt_tables *tables, const wt_sensor *sensor)
{
    for (uint32_t i = 0; i <= WT_SENSOR_widest_at; i++)
        if (sensor->amounts[i].expression != WT_NONE)
            return (wt_solid){0};
    return solid_of(&(wits_call){0}, tables, sensor);
}

/* Where the sensor would be without lag or tracking. */
static wits_basis mount(wits_call *call, const wt_sensor *sensor, float stretch)
{
    wits_basis basis = wt_body_basis(call->sim, wt_pose_of(call));
    wt_joint bone =
        wt_bone_now(call, wt_amount_name(call, sensor->bone), stretch, amount(call, sensor, WT_SENSOR_bone_weight));
    basis.origin = wt_to_world(&basis, bone.position);
    if (sensor->flags & WT_NEVER_TURNS)
        basis = (wits_basis){basis.origin, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    else if (sensor->flags & WT_TURNS_WITH_BONE && (bone.forward.z != 1 || bone.up.y != 1))
        basis = wits_basis_of(basis.origin, wt_turn_to_world(&basis, bone.forward), wt_turn_to_world(&basis, bone.up));
    basis.origin = wt_to_world(&basis, sensor->offset);
    float yaw = amount(call, sensor, WT_SENSOR_yaw);
    float pitch = wt_clamp(amount(call, sensor, WT_SENSOR_pitch), -90, 90);
    if (yaw == 0 && pitch == 0)
        return basis;
    wits_vec3 level = wt_turn_to_world(&basis, wits_heading_direction(yaw));
    return wits_basis_of(basis.origin, wt_add(wt_scale(level, wt_cos(pitch)), wt_scale(basis.y, wt_sin(pitch))),
                         wt_sub(wt_scale(basis.y, wt_cos(pitch)), wt_scale(level, wt_sin(pitch))));
}

static void open_lens(wits_call *call, uint32_t index, float stretch, wt_lens *lens)
{
    const wt_sensor *sensor = wt_sensor_at(call, index);
    float factor = range_factor(call, sensor);
    const wt_solid *fixed = &call->sim->sensing->solids[sensor - call->sim->tables.sensors];
    lens->sensor = sensor;
    lens->basis = mount(call, sensor, stretch);
    if (fixed->far_distance > 0)
        lens->solid = *fixed;
    else
        lens->solid = solid_of(call, &call->sim->tables, sensor);
    lens->solid.limit = lens->solid.far_distance * factor;
    lens->needs_light = wt_clamp(amount(call, sensor, WT_SENSOR_needs_light), 0, 1);
    lens->dark_range = amount(call, sensor, WT_SENSOR_dark_range);
    lens->on = factor > 0;
}

static void follow_swivel(const wt_swivel *swivel, wt_lens *lens)
{
    if (wt_dot(swivel->direction, swivel->direction) > 0)
        lens->basis = wits_basis_of(lens->basis.origin, swivel->direction, lens->basis.y);
}

void wt_lens_of(wits_call *call, uint32_t index, float stretch, wt_lens *lens)
{
    open_lens(call, index, stretch, lens);
    follow_swivel(wt_swivel_of(call, index), lens);
}

/* Turns as if from rest at an even acceleration, which takes `lag` seconds for a half turn. It heads for where the body
 * faced at the look before, since the body may have turned only just now. */
static void lag_behind(wt_swivel *swivel, const wits_basis *mounted, float lag, float seconds)
{
    float acceleration = 360 / (lag * lag);
    float angle = wt_angle(swivel->direction, swivel->aim);
    float turn = (swivel->spin + acceleration * seconds / 2) * seconds;
    if (wt_dot(swivel->aim, swivel->aim) == 0) {
        swivel->direction = mounted->z;
    } else if (turn >= angle) {
        swivel->direction = swivel->aim;
        swivel->spin = seconds > 0 ? angle / seconds : 0;
    } else {
        wits_vec3 aside =
            wt_unit(wt_sub(swivel->aim, wt_scale(swivel->direction, wt_dot(swivel->aim, swivel->direction))));
        if (angle > 179)
            aside = wt_unit(wt_cross(mounted->y, swivel->direction));
        swivel->direction = wt_unit(wt_add(wt_scale(swivel->direction, wt_cos(turn)), wt_scale(aside, wt_sin(turn))));
        swivel->spin += acceleration * seconds;
    }
    swivel->aim = mounted->z;
}

/* Zero if the one whom it tracks is gone, or farther round than it may turn. */
static wits_vec3 towards_quarry(wits_call *call, const wt_swivel *swivel, const wt_lens *lens)
{
    wits_call other;
    if (!wt_call_peek(&other, call->sim, swivel->tracking) ||
        !call->sim->sensing->watched[other.pool - call->sim->pools])
        return (wits_vec3){0, 0, 0};
    wits_vec3 way = wt_sub(wt_points_at(call->sim, other.agent->index)[0], lens->basis.origin);
    if (lens->solid.vertical == 0)
        way = wt_sub(way, wt_scale(lens->basis.y, wt_dot(way, lens->basis.y)));
    return wt_angle(way, lens->basis.z) <= amount(call, lens->sensor, WT_SENSOR_track) ? wt_unit(way)
                                                                                       : (wits_vec3){0, 0, 0};
}

void wt_lens_turn(wits_call *call, uint32_t index, float stretch, float seconds, wt_lens *lens)
{
    open_lens(call, index, stretch, lens);
    wt_swivel *swivel = wt_swivel_of(call, index);
    wits_vec3 tracked = towards_quarry(call, swivel, lens);
    float lag = amount(call, lens->sensor, WT_SENSOR_lag);
    if (wt_dot(tracked, tracked) > 0)
        *swivel = (wt_swivel){swivel->tracking, tracked, lens->basis.z};
    else if (lag > 1e-3f)
        lag_behind(swivel, &lens->basis, wt_min(lag, 3600), seconds);
    else
        *swivel = (wt_swivel){0};
    follow_swivel(swivel, lens);
}

bool wt_lens_passes(const wits_call *call, const wt_lens *lens, wits_vec3 point)
{
    if (lens->sensor->test == 0)
        return true;
    const wt_shape_test *own = &call->sim->sensing->tests[lens->sensor - call->sim->tables.sensors];
    wits_call reader = *call;
    reader.lane = NULL;
    reader.node = NULL;
    return own->test && own->test(own->user, &reader, wt_to_local(&lens->basis, point));
}

wits_reason wt_lens_miss(const wits_call *call, const wt_lens *lens, wits_vec3 point)
{
    if (!lens->on)
        return WITS_REASON_IMPAIRED;
    wits_reason miss = wt_solid_miss(&lens->solid, wt_to_local(&lens->basis, point));
    return miss || wt_lens_passes(call, lens, point) ? miss : WITS_REASON_OUTSIDE_SHAPE;
}

uint32_t wt_has_noticed(const wt_senses *senses, uint64_t id)
{
    for (int i = 0; i < WT_NOTICED; i++)
        if (senses->noticed[i] == id)
            return 1u << i;
    return 0;
}

static bool is_saturated(const wt_senses *senses)
{
    return senses->in_view == (1u << WT_NOTICED) - 1;
}

/* Orders markers by age, after all bodies. */
static uint64_t freshness(uint64_t id)
{
    return id ^ (uint64_t)1 << 63;
}

bool wt_marker_is_news(const wt_senses *senses, wits_handle marker)
{
    for (int i = 0; is_saturated(senses) && i < WT_NOTICED; i++)
        if (freshness(senses->noticed[i]) > freshness(marker))
            return false;
    return !wt_has_noticed(senses, marker);
}

void wt_add_noticed(wt_senses *senses, uint64_t id)
{
    uint32_t at = senses->next_noticed % WT_NOTICED;
    for (uint32_t i = 0; i < WT_NOTICED; i++)
        if (is_saturated(senses))
            at = freshness(senses->noticed[i]) < freshness(senses->noticed[at]) ? i : at;
        else if (senses->in_view >> at & 1)
            at = (at + 1) % WT_NOTICED;
    senses->noticed[at] = id;
    senses->in_view |= 1u << at;
    senses->next_noticed = at + 1;
}
