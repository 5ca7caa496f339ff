/* The library's values as JSON, and back. */
#ifndef DEBUG_JSON_H
#define DEBUG_JSON_H

#include "wits/base.h"

#include <jansson.h>

/* The shortest decimal that reads back as the same float, a point as three of them, and text of any encoding. */
json_t *wd_json_float(float value);
json_t *wd_json_point(wits_vec3 point);
json_t *wd_json_text(const char *text);

/* The same to the nearest hundredth. */
json_t *wd_json_measure(float value);
json_t *wd_json_spot(wits_vec3 point);

/* "" if it has no such text. */
const char *wd_text_in(const json_t *object, const char *key);

/* From the start of a list; what is missing is 0. */
wits_vec3 wd_point_in(const json_t *object, const char *key);

/* Whether a word is one of those in a list that has a space before and after each. */
bool wd_is_among(const char *word, const char *list);

#endif
