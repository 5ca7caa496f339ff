/* What Godot calls when it loads the library. */
#include "methods.h"
#include "types.h"

#define CLASS "WitsNative"

void godot_gdnative_init(godot_gdnative_init_options *options)
{
    if (!wg_meet_engine(options))
        options->report_loading_error(options->gd_native_library, "Wits needs Godot 3.2.3 or a later Godot 3");
}

void godot_gdnative_terminate(godot_gdnative_terminate_options *options)
{
    (void)options;
}

/* An instance has no state. */
static void *create(godot_object *self, void *data)
{
    (void)self, (void)data;
    return NULL;
}

static void destroy(godot_object *self, void *data, void *instance)
{
    (void)self, (void)data, (void)instance;
}

static void add(void *handle, const char *name, wg_method *method, const void *data)
{
    gd_script->godot_nativescript_register_method(handle, CLASS, name,
                                                  (godot_method_attributes){GODOT_METHOD_RPC_MODE_DISABLED},
                                                  (godot_instance_method){method, (void *)data, NULL});
}

void godot_nativescript_init(void *handle)
{
    if (!gd_script || !gd_1_2)
        return;
    gd_script->godot_nativescript_register_class(handle, CLASS, "Reference",
                                                 (godot_instance_create_func){create, NULL, NULL},
                                                 (godot_instance_destroy_func){destroy, NULL, NULL});
    for (const wg_function *function = wg_functions; function->name; function++)
        add(handle, function->name, wg_call, function);
    add(handle, "size_of", wg_size_of, NULL);
    add(handle, "read", wg_read, NULL);
    add(handle, "write", wg_write, NULL);
    add(handle, "read_bytes", wg_read_bytes, NULL);
}
