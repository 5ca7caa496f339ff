/* From variants to C. */
#include "convert.h"

#include <stdlib.h>
#include <string.h>

typedef union wg_block {
    union wg_block *next;
    max_align_t alignment;
} wg_block;

void *wg_take(wg_scratch *scratch, size_t size)
{
    wg_block *block = calloc(1, sizeof *block + size);
    if (!block) {
        wg_error(scratch->function, "out of memory");
        return NULL;
    }
    block->next = scratch->blocks;
    scratch->blocks = block;
    return block + 1;
}

void wg_scratch_destroy(wg_scratch *scratch)
{
    while (scratch->blocks) {
        wg_block *block = scratch->blocks;
        scratch->blocks = block->next;
        free(block);
    }
}

static bool is(const godot_variant *value, godot_variant_type type)
{
    return gd->godot_variant_get_type(value) == type;
}

static void *copy(wg_scratch *scratch, const void *bytes, size_t size)
{
    void *kept = wg_take(scratch, size + 1);
    return kept && size > 0 ? memcpy(kept, bytes, size) : kept;
}

static void *copy_text(wg_scratch *scratch, const godot_variant *value)
{
    godot_string string = gd->godot_variant_as_string(value);
    godot_char_string text = gd->godot_string_utf8(&string);
    void *kept = copy(scratch, gd->godot_char_string_get_data(&text), (size_t)gd->godot_char_string_length(&text));
    gd->godot_char_string_destroy(&text);
    gd->godot_string_destroy(&string);
    return kept;
}

static void *copy_bytes(wg_scratch *scratch, const godot_variant *value)
{
    godot_pool_byte_array pool = gd->godot_variant_as_pool_byte_array(value);
    godot_pool_byte_array_read_access *access = gd->godot_pool_byte_array_read(&pool);
    void *kept =
        copy(scratch, gd->godot_pool_byte_array_read_access_ptr(access), (size_t)gd->godot_pool_byte_array_size(&pool));
    gd->godot_pool_byte_array_read_access_destroy(access);
    gd->godot_pool_byte_array_destroy(&pool);
    return kept;
}

static bool lower_integer(const wg_type *type, int64_t number, void *to)
{
    const int64_t span = type->size < 8 ? (int64_t)1 << 8 * type->size : 0,
                  low = type->kind == WG_SIGNED ? -span / 2 : 0;
    memcpy(to, &number, type->size); /* Godot's platforms are little-endian */
    return span == 0 || (number >= low && number < low + span);
}

/* A null item is left as zeros, so that an Array that has only been resized is room for results. */
static bool lower_items(wg_scratch *scratch, const char *name, const wg_type *element, const godot_array *items,
                        char *to)
{
    for (godot_int i = 0; i < gd->godot_array_size(items); i++) {
        const godot_variant *item = gd->godot_array_operator_index_const(items, i);
        if (!is(item, GODOT_VARIANT_TYPE_NIL) &&
            !wg_lower(scratch, name, element, item, to + (size_t)i * element->size))
            return false;
    }
    return true;
}

static bool lower_array(wg_scratch *scratch, const char *name, const wg_type *type, const godot_variant *value,
                        void *to)
{
    godot_array items = gd->godot_variant_as_array(value);
    const bool done = (size_t)gd->godot_array_size(&items) <= type->count
                          ? lower_items(scratch, name, type->inner, &items, to)
                          : wg_error(scratch->function, "'%s' takes at most %zu items", name, type->count);
    gd->godot_array_destroy(&items);
    return done;
}

static bool lower_struct(wg_scratch *scratch, const char *name, const wg_type *type, const godot_variant *value,
                         char *to)
{
    godot_dictionary members = gd->godot_variant_as_dictionary(value);
    godot_int unknown = gd->godot_dictionary_size(&members);
    bool done = true;
    /* Backwards, so that a union that was read whole goes back by its first member, which has all of its bits. */
    for (size_t i = type->count; done && i-- > 0;) {
        const wg_field *field = &type->fields[i];
        godot_variant key = wg_text(field->name);
        if (gd->godot_dictionary_has(&members, &key)) {
            unknown--;
            done = wg_lower(scratch, field->name, field->type,
                            gd->godot_dictionary_operator_index_const(&members, &key), to + field->offset);
        }
        gd->godot_variant_destroy(&key);
    }
    gd->godot_dictionary_destroy(&members);
    return done && (unknown == 0 || wg_error(scratch->function, "'%s' has a key that %s lacks", name, type->name));
}

static void *copy_items(wg_scratch *scratch, const char *name, const wg_type *element, const godot_variant *value)
{
    godot_array items = gd->godot_variant_as_array(value);
    const size_t count = (size_t)gd->godot_array_size(&items);
    void *kept = NULL;
    if (element->size > 0) {
        kept = wg_take(scratch, count * element->size);
        if (kept && !lower_items(scratch, name, element, &items, kept))
            kept = NULL;
    } else if (count == 1 && element->kind == WG_VOID) {
        kept = copy_bytes(scratch, gd->godot_array_operator_index_const(&items, 0));
    }
    gd->godot_array_destroy(&items);
    return kept;
}

static void *id_of(const godot_variant *object)
{
    godot_variant id;
    wg_invoke(object, "get_instance_id", NULL, 0, &id);
    return (void *)(intptr_t)gd->godot_variant_as_int(&id); /* NOLINT(performance-no-int-to-ptr) */
}

static bool lower_pointer(wg_scratch *scratch, const char *name, const wg_type *target, const godot_variant *value,
                          void **to)
{
    *to = NULL;
    if (is(value, GODOT_VARIANT_TYPE_NIL))
        return true;
    if (is(value, GODOT_VARIANT_TYPE_INT)) {
        *to = (void *)(intptr_t)gd->godot_variant_as_int(value); /* NOLINT(performance-no-int-to-ptr) */
        return true;
    }
    if (is(value, GODOT_VARIANT_TYPE_DICTIONARY) && target->kind == WG_STRUCT)
        return (*to = wg_take(scratch, target->size)) && lower_struct(scratch, name, target, value, *to);
    if (is(value, GODOT_VARIANT_TYPE_ARRAY))
        *to = copy_items(scratch, name, target, value);
    else if (is(value, GODOT_VARIANT_TYPE_POOL_BYTE_ARRAY) && (target->kind == WG_VOID || target->size == 1))
        *to = copy_bytes(scratch, value);
    else if (is(value, GODOT_VARIANT_TYPE_OBJECT) && target->kind == WG_VOID)
        *to = id_of(value);
    return *to || wg_error(scratch->function, "'%s' cannot be made a pointer to %s", name, target->name);
}

static bool lower_simple(wg_scratch *scratch, const wg_type *type, const godot_variant *value, void *to)
{
    const bool whole = is(value, GODOT_VARIANT_TYPE_INT) || is(value, GODOT_VARIANT_TYPE_BOOL);
    switch (type->kind) {
    case WG_BOOL:
        *(bool *)to = gd->godot_variant_as_bool(value);
        return whole;
    case WG_SIGNED:
    case WG_UNSIGNED:
        return whole && lower_integer(type, gd->godot_variant_as_int(value), to);
    case WG_REAL:
        if (type->size == sizeof(float))
            *(float *)to = (float)gd->godot_variant_as_real(value);
        else
            *(double *)to = gd->godot_variant_as_real(value);
        return whole || is(value, GODOT_VARIANT_TYPE_REAL);
    case WG_VECTOR:
        *(godot_vector3 *)to = gd->godot_variant_as_vector3(value);
        return is(value, GODOT_VARIANT_TYPE_VECTOR3);
    case WG_TEXT:
        *(void **)to = is(value, GODOT_VARIANT_TYPE_STRING) ? copy_text(scratch, value) : NULL;
        return *(void **)to || is(value, GODOT_VARIANT_TYPE_NIL);
    case WG_CALLBACK:
        *(void (**)(void))to = gd->godot_variant_as_bool(value) ? type->thunk : NULL;
        return is(value, GODOT_VARIANT_TYPE_BOOL) || is(value, GODOT_VARIANT_TYPE_NIL);
    default:
        return false;
    }
}

bool wg_lower(wg_scratch *scratch, const char *name, const wg_type *type, const godot_variant *value, void *to)
{
    if (type->kind == WG_POINTER)
        return lower_pointer(scratch, name, type->inner, value, to);
    if (type->kind == WG_STRUCT && is(value, GODOT_VARIANT_TYPE_DICTIONARY))
        return lower_struct(scratch, name, type, value, to);
    if (type->kind == WG_ARRAY && is(value, GODOT_VARIANT_TYPE_ARRAY))
        return lower_array(scratch, name, type, value, to);
    if (type->kind == WG_ARRAY && type->inner->kind == WG_CHAR) {
        const char *text = copy_text(scratch, value);
        return text && strncpy(to, text, type->size - 1);
    }
    return lower_simple(scratch, type, value, to) || wg_error(scratch->function, "'%s' must be a %s", name, type->name);
}
