/* The one door to assimp. Its C interface keeps the last error in a global, which two threads that cook would share. */
#ifndef WT_IMPORT_ASSIMP_H
#define WT_IMPORT_ASSIMP_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wt_scene wt_scene;
struct aiScene;

/* `bytes` are the file's own; those that it names are found beside `path`. NULL on failure. */
wt_scene *wt_scene_read(const char *path, const char *bytes, size_t size, wits_error *error);
const struct aiScene *wt_scene_contents(const wt_scene *scene);
void wt_scene_destroy(wt_scene *scene);

#ifdef __cplusplus
}
#endif
#endif
