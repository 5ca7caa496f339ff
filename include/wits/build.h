/* Makes a pack of bodies and senses in code, for a game that wants no data files and no cook library.
 *
 * A builder is told what a data file would say, in the same words (see docs/reference.md): begin a thing, and then set
 * its keys. The first fault is kept, later calls do nothing, and wits_builder_finish reports it. */
#ifndef WITS_BUILD_H
#define WITS_BUILD_H

#include "wits/pack.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_builder wits_builder;

/* `allocator` may be NULL. NULL when out of memory, which the other calls accept. */
wits_builder *wits_builder_create(const wits_allocator *allocator);

/* `what` is "faction", "material", "stimulus", "modifier" or "archetype"; or a sense of the last archetype, such as
 * "sight" or "hearing", whose `name` may be NULL. */
void wits_builder_begin(wits_builder *builder, const char *what, const char *name);

/* A number, or a bool as 0 or 1. A key inside an archetype's section is written as "awareness.time". */
void wits_builder_number(wits_builder *builder, const char *key, float value);

/* A name or a choice. For a list, such as "hostile" or "sees", call it once for each item. */
void wits_builder_text(wits_builder *builder, const char *key, const char *value);

/* A sense's "offset", one of "body.points", or a bone as "body.bones.head". */
void wits_builder_point(wits_builder *builder, const char *key, wits_vec3 value);

/* Adds triangles that block sight; they are copied. A game whose physics answers the rays needs none. */
void wits_builder_level(wits_builder *builder, wits_triangles triangles);

/* Destroys the builder. NULL on failure. */
wits_pack *wits_builder_finish(wits_builder *builder, wits_error *error);

#ifdef __cplusplus
}
#endif
#endif
