/* Lets scripts reach what C gives them only the address of. */
#include "convert.h"
#include "methods.h"

#include <string.h>

/* The type that the first of `wanted` arguments names. NULL after an error. */
static const wg_type *type_of(const char *method, int wanted, int count, godot_variant **arguments)
{
    static const wg_type TEXT = {"String", WG_TEXT, .size = sizeof(char *)};
    wg_scratch scratch = {method};
    const char *name = NULL;
    const wg_type *const *type = wg_types;
    if (count == wanted)
        wg_lower(&scratch, "type", &TEXT, arguments[0], &name);
    while (*type && !(name && strcmp((*type)->name, name) == 0))
        type++;
    wg_scratch_destroy(&scratch);
    if (!*type)
        wg_error(method, "it takes %d arguments, of which the first names a C type", wanted);
    return *type;
}

static void *address_of(const godot_variant *value)
{
    return (void *)(intptr_t)gd->godot_variant_as_int(value); /* NOLINT(performance-no-int-to-ptr) */
}

static bool is_span(const char *method, const godot_variant *address, int64_t count)
{
    return count == 0 || (count > 0 && count <= INT32_MAX && address_of(address)) ||
           wg_error(method, "it needs an address, and a count from 0 up");
}

godot_variant wg_size_of(godot_object *self, void *data, void *instance, int count, godot_variant **arguments)
{
    (void)self, (void)data, (void)instance;
    const wg_type *type = type_of("size_of", 1, count, arguments);
    return type ? wg_int((int64_t)type->size) : wg_nil();
}

godot_variant wg_read(godot_object *self, void *data, void *instance, int count, godot_variant **arguments)
{
    (void)self, (void)data, (void)instance;
    const wg_type *type = type_of("read", 3, count, arguments);
    if (!type || !is_span("read", arguments[1], gd->godot_variant_as_int(arguments[2])))
        return wg_nil();
    return wg_lift_array(type, address_of(arguments[1]), (size_t)gd->godot_variant_as_int(arguments[2]));
}

godot_variant wg_write(godot_object *self, void *data, void *instance, int count, godot_variant **arguments)
{
    (void)self, (void)data, (void)instance;
    const wg_type *type = type_of("write", 3, count, arguments);
    wg_scratch scratch = {"write"};
    if (type && is_span("write", arguments[1], 1))
        wg_lower(&scratch, "value", type, arguments[2], address_of(arguments[1]));
    wg_scratch_destroy(&scratch);
    return wg_nil();
}

godot_variant wg_read_bytes(godot_object *self, void *data, void *instance, int count, godot_variant **arguments)
{
    (void)self, (void)data, (void)instance;
    const int64_t size = count == 2 ? gd->godot_variant_as_int(arguments[1]) : -1;
    if (count != 2)
        wg_error("read_bytes", "it takes an address and a size");
    else if (is_span("read_bytes", arguments[0], size))
        return wg_bytes(address_of(arguments[0]), (size_t)size);
    return wg_nil();
}
