/* Godot's side of GDNative, and short forms of its calls. Every variant that is returned must be destroyed. */
#ifndef WG_ENGINE_H
#define WG_ENGINE_H

#include <gdnative_tables.h>

extern const wg_core_1_0 *gd;
extern const wg_core_1_2 *gd_1_2;
extern const wg_nativescript_1_0 *gd_script;

/* False if this Godot is too old. */
bool wg_meet_engine(const godot_gdnative_init_options *options);

/* Reports to Godot's debugger, and returns false. */
bool wg_error(const char *function, const char *format, ...) __attribute__((format(printf, 2, 3)));

godot_variant wg_nil(void);
godot_variant wg_int(int64_t value);
godot_variant wg_text(const char *text);
godot_variant wg_bytes(const void *bytes, size_t size);

/* Calls a method. False, with a nil result, if there is none that takes those arguments. */
bool wg_invoke(const godot_variant *object, const char *method, const godot_variant **arguments, int count,
               godot_variant *result);

#endif
