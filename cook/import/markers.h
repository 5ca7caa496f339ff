/* The nodes of a glTF file that stand for something other than faces. docs/levels.md has the conventions. */
#ifndef WT_COOK_IMPORT_MARKERS_H
#define WT_COOK_IMPORT_MARKERS_H

#include "import/import.h"

#include <jansson.h>

typedef enum wt_marker_kind {
    WT_MARKER_ROUTE,
    WT_MARKER_SPAWN,
    WT_MARKER_ZONE,
    WT_MARKER_ROOM, /* from here on, the words are also common in the names of scenery */
    WT_MARKER_PORTAL,
    WT_MARKER_LIGHT,
    WT_MARKER_OBJECT,
    WT_MARKER_NONE
} wt_marker_kind;

/* What the name of each kind starts with, before an underscore. */
extern const char *const wt_marker_words[WT_MARKER_NONE];

/* A node of the default scene, in metres with Y up. Its pointers last as long as the list. */
typedef struct wt_node_mark {
    const char *name;
    json_t *extras; /* may be NULL */
    wt_marker_kind kind;
    bool doubtful; /* a mesh that is named like a marker, and taken as scenery */
    bool is_empty; /* it has no mesh, camera or children */
    bool in_range; /* or else what follows is not set */
    wits_vec3 position;
    float heading;
    wits_vec3 middle, half_size; /* of the upright box with that heading round its mesh, or round an empty's cube */
    float range;                 /* of its punctual light, or 0 */
    float cone;                  /* of a spot light in degrees from edge to edge, or 0 */
    wits_vec3 towards;           /* a point on that light's axis */
} wt_node_mark;

typedef struct wt_node_marks {
    json_t *document;
    wt_node_mark *items;
    uint32_t count, capacity;
} wt_node_marks;

/* The JSON of a glTF or GLB file, or NULL. It refuses one that assimp would misread without a word. */
json_t *wt_open_gltf(const wt_level_file *file, wits_error *error);

/* The indices of the default scene's roots, or NULL. */
const json_t *wt_gltf_roots(const json_t *document);

/* The element of one of the document's lists that `index` refers to, or NULL. */
const json_t *wt_gltf_element(const json_t *document, const char *list, const json_t *index);

/* How many triangles the scene must yield, leaving out the nodes whose names are keys of `skipped`. */
uint64_t wt_gltf_triangles(const json_t *document, const json_t *node_indices, const json_t *skipped);

/* An object with a key for each marker's name. NULL when out of memory. */
json_t *wt_marker_names(const json_t *document);

/* Lists the nodes of `marks->document`. False when out of memory. */
bool wt_list_nodes(wt_node_marks *marks, const wits_import_def *def);

/* Empty for a file that is no sound glTF, of which importing its faces tells. NULL when out of memory. */
wt_node_marks *wt_read_node_marks(const wits_import_def *def);
void wt_node_marks_destroy(wt_node_marks *marks);

#endif
