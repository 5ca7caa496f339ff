/* Names, entities, places and the values that pass between a game and its agents. */
#ifndef WITS_VALUE_H
#define WITS_VALUE_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A name from the data, as a hash of its text: the same in every pack and on every platform. 0 is no name. */
typedef uint32_t wits_name;

/* An agent or another body. An id is never given out twice, so one that outlives its entity stays gone. 0 is nobody. */
typedef uint64_t wits_entity;

/* A point in a frame. Frame 0 is the world, others are placed by wits_set_frame, and WITS_NOWHERE means no place. */
typedef struct wits_place {
    wits_vec3 point;
    uint32_t frame;
} wits_place;

#define WITS_NOWHERE 0xffffffffu

typedef enum wits_type {
    WITS_TYPE_NONE = 0,
    WITS_TYPE_BOOL = 1,
    WITS_TYPE_NUMBER = 2,
    WITS_TYPE_VECTOR = 3,
    WITS_TYPE_PLACE = 4,
    WITS_TYPE_ENTITY = 5,
    WITS_TYPE_NAME = 6
} wits_type;

typedef union wits_payload {
    wits_place place;
    wits_vec3 vector;
    wits_entity entity;
    wits_name name;
    float number; /* also a bool, as 0 or 1; finite and within 1e18 */
} wits_payload;

typedef struct wits_value {
    wits_payload as;
    uint32_t type; /* a wits_type */
    uint32_t padding;
} wits_value;

/* NULL and "" give 0. */
wits_name wits_name_of(const char *text);

wits_value wits_bool_value(bool value);
wits_value wits_number_value(float value);
wits_value wits_vector_value(wits_vec3 value);
wits_value wits_place_value(wits_vec3 point, uint32_t frame);
wits_value wits_entity_value(wits_entity value);
wits_value wits_name_value(const char *text);

#ifdef __cplusplus
}
#endif
#endif
