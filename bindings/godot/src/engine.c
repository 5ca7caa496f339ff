#include "engine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const wg_core_1_0 *gd;
const wg_core_1_2 *gd_1_2;
const wg_nativescript_1_0 *gd_script;

bool wg_meet_engine(const godot_gdnative_init_options *options)
{
    gd = (const wg_core_1_0 *)options->api_struct;
    for (const godot_gdnative_api_struct *table = gd->head.next; table; table = table->next)
        if (table->version.major == 1 && table->version.minor == 2)
            gd_1_2 = (const wg_core_1_2 *)table;
    for (unsigned i = 0; i < gd->extension_count; i++)
        if (gd->extensions[i]->type == WG_NATIVESCRIPT)
            gd_script = (const wg_nativescript_1_0 *)gd->extensions[i];
    return gd_1_2 && gd_script;
}

bool wg_error(const char *function, const char *format, ...)
{
    char message[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    gd->godot_print_error(message, function, "wits", 0);
    return false;
}

godot_variant wg_nil(void)
{
    godot_variant made;
    gd->godot_variant_new_nil(&made);
    return made;
}

godot_variant wg_int(int64_t value)
{
    godot_variant made;
    gd->godot_variant_new_int(&made, value);
    return made;
}

godot_variant wg_text(const char *text)
{
    godot_variant made;
    godot_string string = gd->godot_string_chars_to_utf8(text);
    gd->godot_variant_new_string(&made, &string);
    gd->godot_string_destroy(&string);
    return made;
}

godot_variant wg_bytes(const void *bytes, size_t size)
{
    godot_variant made;
    godot_pool_byte_array pool;
    gd->godot_pool_byte_array_new(&pool);
    gd->godot_pool_byte_array_resize(&pool, (godot_int)size);
    if (size > 0) {
        godot_pool_byte_array_write_access *access = gd->godot_pool_byte_array_write(&pool);
        memcpy(gd->godot_pool_byte_array_write_access_ptr(access), bytes, size);
        gd->godot_pool_byte_array_write_access_destroy(access);
    }
    gd->godot_variant_new_pool_byte_array(&made, &pool);
    gd->godot_pool_byte_array_destroy(&pool);
    return made;
}

bool wg_invoke(const godot_variant *object, const char *method, const godot_variant **arguments, int count,
               godot_variant *result)
{
    godot_variant_call_error error;
    godot_string name = gd->godot_string_chars_to_utf8(method);
    *result = gd->godot_variant_call((godot_variant *)object, &name, arguments, count, &error);
    gd->godot_string_destroy(&name);
    return error.error == GODOT_CALL_ERROR_CALL_OK;
}
