/* From C to variants. */
#include "convert.h"

#include <string.h>

static int64_t integer_at(const wg_type *type, const void *from)
{
    int64_t number = 0;
    memcpy(&number, from, type->size); /* Godot's platforms are little-endian */
    return type->kind == WG_SIGNED ? (int32_t)number : number;
}

/* A pointer that is already there stays, since the address of its copy would not outlast the call. */
static void fill_dictionary(godot_dictionary *members, const wg_type *type, const char *from)
{
    for (const wg_field *field = type->fields; field < type->fields + type->count; field++) {
        const bool is_pointer = field->type->kind == WG_POINTER || field->type->kind == WG_CALLBACK;
        godot_variant key = wg_text(field->name);
        if (!is_pointer || !gd->godot_dictionary_has(members, &key)) {
            godot_variant member = wg_lift(field->type, from + field->offset);
            gd->godot_dictionary_set(members, &key, &member);
            gd->godot_variant_destroy(&member);
        }
        gd->godot_variant_destroy(&key);
    }
}

static void fill_array(godot_array *items, const wg_type *element, const char *from)
{
    for (godot_int i = 0; i < gd->godot_array_size(items); i++) {
        godot_variant item = wg_lift(element, from + (size_t)i * element->size);
        gd->godot_array_set(items, i, &item);
        gd->godot_variant_destroy(&item);
    }
}

static void fill_buffer(godot_array *holder, const void *from)
{
    godot_pool_byte_array room = gd->godot_variant_as_pool_byte_array(gd->godot_array_operator_index_const(holder, 0));
    godot_variant filled = wg_bytes(from, (size_t)gd->godot_pool_byte_array_size(&room));
    gd->godot_array_set(holder, 0, &filled);
    gd->godot_variant_destroy(&filled);
    gd->godot_pool_byte_array_destroy(&room);
}

godot_variant wg_lift_array(const wg_type *element, const void *from, size_t count)
{
    godot_variant made;
    godot_array items;
    gd->godot_array_new(&items);
    gd->godot_array_resize(&items, (godot_int)count);
    fill_array(&items, element, from);
    gd->godot_variant_new_array(&made, &items);
    gd->godot_array_destroy(&items);
    return made;
}

godot_variant wg_lift(const wg_type *type, const void *from)
{
    godot_variant made = wg_nil();
    godot_dictionary members;
    switch (type->kind) {
    case WG_BOOL:
        gd->godot_variant_new_bool(&made, *(const bool *)from);
        return made;
    case WG_CHAR:
    case WG_SIGNED:
    case WG_UNSIGNED:
    case WG_POINTER:
        return wg_int(integer_at(type, from));
    case WG_CALLBACK:
        gd->godot_variant_new_bool(&made, integer_at(type, from) != 0);
        return made;
    case WG_REAL:
        gd->godot_variant_new_real(&made, type->size == sizeof(float) ? *(const float *)from : *(const double *)from);
        return made;
    case WG_VECTOR:
        gd->godot_variant_new_vector3(&made, from);
        return made;
    case WG_TEXT:
        return *(const char *const *)from ? wg_text(*(const char *const *)from) : made;
    case WG_ARRAY:
        return type->inner->kind == WG_CHAR ? wg_text(from) : wg_lift_array(type->inner, from, type->count);
    case WG_STRUCT:
        gd->godot_dictionary_new(&members);
        fill_dictionary(&members, type, from);
        gd->godot_variant_new_dictionary(&made, &members);
        gd->godot_dictionary_destroy(&members);
        return made;
    default:
        return made;
    }
}

void wg_write_back(const wg_type *pointer, const godot_variant *value, const void *from)
{
    if (gd->godot_variant_get_type(value) == GODOT_VARIANT_TYPE_DICTIONARY) {
        godot_dictionary members = gd->godot_variant_as_dictionary(value);
        fill_dictionary(&members, pointer->inner, from);
        gd->godot_dictionary_destroy(&members);
    } else if (gd->godot_variant_get_type(value) == GODOT_VARIANT_TYPE_ARRAY) {
        godot_array items = gd->godot_variant_as_array(value);
        if (pointer->inner->kind == WG_VOID)
            fill_buffer(&items, from);
        else
            fill_array(&items, pointer->inner, from);
        gd->godot_array_destroy(&items);
    }
}
