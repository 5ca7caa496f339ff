#include "core/value.h"

#include "core/maths.h"

wits_name wits_name_of(const char *text)
{
    if (!text || !*text)
        return 0;
    wits_name name = (wits_name)wits_hash_bytes(0, text, strlen(text));
    return name ? name : 1;
}

const char *wt_type_text(uint32_t type)
{
    static const char *const texts[WT_TYPE_COUNT] = {"nothing", "bool", "number", "vector", "place", "entity", "name"};
    return type < WT_TYPE_COUNT ? texts[type] : "unknown";
}

wits_value wt_value_read(uint32_t type, const void *words)
{
    wits_value value = {.type = type};
    if (type != WITS_TYPE_NONE)
        memcpy(&value.as, words, wt_type_words(type) * sizeof(uint32_t));
    return value;
}

bool wt_value_accept(wits_value *value)
{
    if (value->type >= WT_TYPE_COUNT)
        return false;
    *value = wt_value_read(value->type, &value->as);
    switch (value->type) {
    case WITS_TYPE_BOOL:
        value->as.number = value->as.number != 0;
        return true;
    case WITS_TYPE_NUMBER:
        return fabsf(value->as.number) <= WT_MAX_NUMBER;
    case WITS_TYPE_VECTOR:
    case WITS_TYPE_PLACE:
        return wt_in_range(value->as.vector);
    default:
        return true;
    }
}

wits_value wits_bool_value(bool value)
{
    float number = value;
    return wt_value_read(WITS_TYPE_BOOL, &number);
}

wits_value wits_number_value(float value)
{
    return wt_value_read(WITS_TYPE_NUMBER, &value);
}

wits_value wits_vector_value(wits_vec3 value)
{
    return wt_value_read(WITS_TYPE_VECTOR, &value);
}

wits_value wits_place_value(wits_vec3 point, uint32_t frame)
{
    return wt_value_read(WITS_TYPE_PLACE, &(wits_place){point, frame});
}

wits_value wits_entity_value(wits_entity value)
{
    return wt_value_read(WITS_TYPE_ENTITY, &value);
}

wits_value wits_name_value(const char *text)
{
    wits_name name = wits_name_of(text);
    return wt_value_read(WITS_TYPE_NAME, &name);
}
