/* The methods of the class WitsNative. */
#ifndef WG_METHODS_H
#define WG_METHODS_H

#include "engine.h"

typedef godot_variant wg_method(godot_object *self, void *data, void *instance, int count, godot_variant **arguments);

/* `data` is a wg_function. */
wg_method wg_call;

/* size_of(type), read(type, address, count), write(type, address, value) and read_bytes(address, size). */
wg_method wg_size_of, wg_read, wg_write, wg_read_bytes;

#endif
