/* Calls from scripts to C, and back. */
#include "convert.h"
#include "methods.h"

#include <stdio.h>
#include <string.h>

static bool lower_arguments(wg_scratch *scratch, const wg_function *function, godot_variant **given, void **arguments)
{
    for (int i = 0; i < function->count; i++) {
        const wg_field *parameter = &function->parameters[i];
        arguments[i] = wg_take(scratch, parameter->type->size);
        if (!arguments[i] || !wg_lower(scratch, parameter->name, parameter->type, given[i], arguments[i]))
            return false;
    }
    return true;
}

godot_variant wg_call(godot_object *self, void *data, void *instance, int count, godot_variant **arguments)
{
    (void)self, (void)instance;
    const wg_function *function = data;
    wg_scratch scratch = {function->name};
    void *lowered[WG_MOST_PARAMETERS] = {0}, *result = wg_take(&scratch, function->result->size);
    godot_variant returned = wg_nil();
    if (count != function->count) {
        wg_error(function->name, "it takes %d arguments, not %d", function->count, count);
    } else if (result && lower_arguments(&scratch, function, arguments, lowered)) {
        function->call(lowered, result);
        for (int i = 0; i < count; i++)
            if (function->parameters[i].type->writable)
                wg_write_back(function->parameters[i].type, arguments[i], *(void **)lowered[i]);
        returned = wg_lift(function->result, result);
    }
    wg_scratch_destroy(&scratch);
    return returned;
}

static void lower_result(const char *method, const wg_type *type, const godot_variant *returned, void *result)
{
    wg_scratch scratch = {method};
    void *lowered = wg_take(&scratch, type->size);
    if (lowered && wg_lower(&scratch, "the result", type, returned, lowered))
        memcpy(result, lowered, type->size);
    wg_scratch_destroy(&scratch);
}

void wg_call_back(const wg_function *signature, void **arguments, void *result)
{
    char method[64];
    snprintf(method, sizeof method, "_on_%s", signature->name);
    godot_object *user = gd_1_2->godot_instance_from_id((godot_int)(intptr_t) * (void **)arguments[0]);
    if (!user) {
        wg_error(method, "the callback's object has been freed");
        return;
    }
    godot_variant values[WG_MOST_PARAMETERS], returned;
    const godot_variant *pointers[WG_MOST_PARAMETERS];
    gd->godot_variant_new_object(&values[0], user);
    for (int i = 1; i < signature->count; i++) {
        values[i] = wg_lift(signature->parameters[i].type, arguments[i]);
        pointers[i - 1] = &values[i];
    }
    if (!wg_invoke(&values[0], method, pointers, signature->count - 1, &returned))
        wg_error(method, "the callback's object has no such method of %d arguments", signature->count - 1);
    else if (result)
        lower_result(method, signature->result, &returned, result);
    gd->godot_variant_destroy(&returned);
    for (int i = 0; i < signature->count; i++)
        gd->godot_variant_destroy(&values[i]);
}
