/* The records that cook and the builder start from, and the words that both know them by. */
#ifndef WT_SENSE_BLANKS_H
#define WT_SENSE_BLANKS_H

#include "core/format.h"

/* Each ends with NULL. */
extern const char *const wt_sense_words[];    /* the kinds of sense in the data; the last is "other" */
extern const char *const wt_shape_words[];    /* in the order of wits_shape_kind */
extern const char *const wt_attitude_words[]; /* in the order of a sensor's `sees` */
extern const char *const wt_sensor_keys[];    /* in the order of WT_SENSOR_AMOUNTS */

/* Its position in one of those, or WT_NONE. */
uint32_t wt_word_index(const char *const *words, const char *word);

typedef struct wt_trait_key {
    const char *section, *key;
    float otherwise;
} wt_trait_key;

extern const wt_trait_key wt_trait_keys[WT_ARCHETYPE_AMOUNT_COUNT];

/* The flag of a sensor that a true-or-false key sets, or 0. */
uint32_t wt_sensor_flag_called(const char *key);

/* What a number may be. A shape's measures are judged together, by wt_shape_fault. */
typedef struct wt_bounds {
    float low, high;
} wt_bounds;

wt_bounds wt_sensor_bounds(uint32_t amount);
wt_bounds wt_trait_bounds(uint32_t amount);

wt_amount wt_constant(float number);

/* For one of wt_sense_words. */
wt_sensor wt_blank_sensor(uint32_t word);
wt_archetype wt_blank_archetype(void);
wt_stimulus_kind wt_blank_stimulus(void);

/* `numbers` are in the order of WT_SENSOR_AMOUNTS. */
wits_shape_def wt_shape_of(const wt_tables *tables, const wt_sensor *sensor, const float *numbers);

#endif
