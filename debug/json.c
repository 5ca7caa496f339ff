#include "debug/json.h"

#include "debug/bytes.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

json_t *wd_json_float(float value)
{
    if (!isfinite(value))
        return json_null();
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        if (strtof(text, NULL) == value)
            break;
    }
    return json_real(strtod(text, NULL));
}

json_t *wd_json_point(wits_vec3 point)
{
    return json_pack("[ooo]", wd_json_float(point.x), wd_json_float(point.y), wd_json_float(point.z));
}

json_t *wd_json_text(const char *text)
{
    json_t *string = json_string(text);
    char *plain = string ? NULL : strdup(text);
    if (!plain)
        return string;
    for (char *c = plain; *c; c++)
        if (*c & 0x80)
            *c = '?';
    string = json_string(plain);
    free(plain);
    return string;
}

json_t *wd_json_measure(float value)
{
    return json_real(wd_hundredths(value) / 100.0);
}

json_t *wd_json_spot(wits_vec3 point)
{
    return json_pack("[ooo]", wd_json_measure(point.x), wd_json_measure(point.y), wd_json_measure(point.z));
}

const char *wd_text_in(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static float part_of(const json_t *list, size_t index)
{
    const double part = json_number_value(json_array_get(list, index));
    return fabs(part) <= FLT_MAX ? (float)part : 0;
}

wits_vec3 wd_point_in(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    return (wits_vec3){part_of(list, 0), part_of(list, 1), part_of(list, 2)};
}

bool wd_is_among(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if (at > list && at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}
