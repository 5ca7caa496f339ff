#include "sense/blanks.h"

#include "core/value.h"

const char *const wt_sense_words[] = {"sight", "sixth", "hearing", "smell", "touch", "damage", "other", NULL};
const char *const wt_shape_words[] = {"pie", "cylinder", "cone", "sphere", "box", "coffin", NULL};
const char *const wt_attitude_words[] = {"friendly", "neutral", "hostile", "fallen", NULL};

#define KEY(key, otherwise) #key,
const char *const wt_sensor_keys[] = {WT_SENSOR_AMOUNTS(KEY) NULL};
#undef KEY

#define KEY(section, key, otherwise) {#section, #key, otherwise},
const wt_trait_key wt_trait_keys[WT_ARCHETYPE_AMOUNT_COUNT] = {WT_ARCHETYPE_AMOUNTS(KEY)};
#undef KEY

wt_bounds wt_sensor_bounds(uint32_t amount)
{
    static const wt_bounds bounds[WT_SENSOR_AMOUNT_COUNT] = {
        [WT_SENSOR_yaw] = {-360, 360},    [WT_SENSOR_pitch] = {-90, 90},      [WT_SENSOR_bone_weight] = {0, 1},
        [WT_SENSOR_lag] = {0, 3600},      [WT_SENSOR_track] = {0, 180},       [WT_SENSOR_gain] = {0, 1e4f},
        [WT_SENSOR_needs_light] = {0, 1}, [WT_SENSOR_dark_range] = {0, 1e7f}, [WT_SENSOR_acuity] = {0, 4}};
    return bounds[amount].high > 0 ? bounds[amount] : (wt_bounds){-WITS_AUTO, WITS_AUTO};
}

wt_bounds wt_trait_bounds(uint32_t amount)
{
    if (amount == WT_AMOUNT_priority)
        return (wt_bounds){-10, 10};
    if (amount == WT_AMOUNT_right_of_way)
        return (wt_bounds){-100, 100};
    if (amount == WT_AMOUNT_ceiling || amount == WT_AMOUNT_urgency)
        return (wt_bounds){-WITS_AUTO, WITS_AUTO};
    if (amount == WT_AMOUNT_climb_angle)
        return (wt_bounds){1, 90};
    bool is_share = amount == WT_AMOUNT_sway || amount == WT_AMOUNT_light || amount == WT_AMOUNT_suspicious_at ||
                    amount == WT_AMOUNT_loyalty || amount == WT_AMOUNT_accuracy || amount == WT_AMOUNT_first_accuracy;
    return (wt_bounds){0, is_share ? 1 : WITS_AUTO};
}

uint32_t wt_word_index(const char *const *words, const char *word)
{
    for (uint32_t i = 0; word && words[i]; i++)
        if (strcmp(words[i], word) == 0)
            return i;
    return WT_NONE;
}

uint32_t wt_sensor_flag_called(const char *key)
{
    static const char *const keys[] = {"through_walls", "silhouettes", "shadows", "mirrors", NULL};
    uint32_t index = wt_word_index(keys, key);
    return index == WT_NONE ? 0 : (uint32_t)WT_THROUGH_WALLS << index;
}

wt_amount wt_constant(float number)
{
    return (wt_amount){wt_number(number).name, WT_NONE};
}

wt_sensor wt_blank_sensor(uint32_t word)
{
#define DEFAULT(key, otherwise) wt_constant(otherwise),
    wt_sensor sensor = {wits_name_of(wt_sense_words[word]),
                        word < WT_SENSE_RADIUS ? word : WT_SENSE_RADIUS,
                        WT_TURNS_WITH_BONE,
                        .sees = 1u << WT_HOSTILE,
                        .when = WT_NONE,
                        .bone = {0, WT_NONE},
                        .amounts = {WT_SENSOR_AMOUNTS(DEFAULT)}};
#undef DEFAULT
    if (sensor.kind == WT_SENSE_SIXTH) {
        sensor.shape = WITS_SHAPE_SPHERE;
        sensor.amounts[WT_SENSOR_far] = wt_constant(1.5f);
    }
    return sensor;
}

wt_archetype wt_blank_archetype(void)
{
    return (wt_archetype){.speed = WT_NONE,
                          .turn_rate = WT_NONE,
                          .navmesh = WT_NONE,
                          .gait = WT_NONE,
                          .sense_every = 0.1f,
                          .bones_last = 0.25f,
                          .stance = {0, WT_NONE},
                          .fire_from = {0, WT_NONE},
                          .fallen = WT_NONE,
                          .target_score = WT_NONE};
}

wt_stimulus_kind wt_blank_stimulus(void)
{
    return (wt_stimulus_kind){.sense = wits_name_of("hearing"), .range = 10, .alarm = 0.5f};
}

wits_shape_def wt_shape_of(const wt_tables *tables, const wt_sensor *s, const float *numbers)
{
    const float *shares = tables->shares;
#define NUMBER(key) numbers[WT_SENSOR_##key]
    return (wits_shape_def){.kind = s->shape,
                            .angle = NUMBER(angle),
                            .near_distance = NUMBER(near),
                            .far_distance = NUMBER(far),
                            .top = NUMBER(top),
                            .bottom = NUMBER(bottom),
                            .far_top = NUMBER(far_top),
                            .far_bottom = NUMBER(far_bottom),
                            .width = NUMBER(width),
                            .near_width = NUMBER(near_width),
                            .far_width = NUMBER(far_width),
                            .widest_at = NUMBER(widest_at),
                            .sides = {s->sides.count ? shares + s->sides.first : NULL, s->sides.count},
                            .heights = {s->heights.count ? shares + s->heights.first : NULL, s->heights.count},
                            .height_map = s->map.count ? shares + s->map.first : NULL,
                            .map_rows = s->map.count ? s->map.count / s->map_columns : 0,
                            .map_columns = s->map.count ? s->map_columns : 0};
#undef NUMBER
}
