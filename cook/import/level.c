/* The faces that a reader has found. */
#include "import/import.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

static const wits_allocator heap;

struct wits_level {
    wits_vec3 *vertices;
    uint32_t *corners, *corner_counts, *indices;
    uint32_t *slots; /* a hash table of vertices by position; each holds an index plus one */
    uint32_t vertex_count, corner_count, face_count, index_count, slot_count;
    uint32_t vertex_capacity, corner_capacity, face_capacity, index_capacity;
    uint32_t face_start; /* the first corner of the face that is being added */
};

wits_result wt_check_triangle_count(uint64_t count, wits_error *error)
{
    return count <= WT_MOST_TRIANGLES
               ? WITS_OK
               : wt_fail(error, WITS_ERROR_LEVEL,
                         "the level has over %d triangles; export only what bodies collide with", WT_MOST_TRIANGLES);
}

wits_level *wt_level_create(void)
{
    return wt_allocate(&heap, 1, sizeof(wits_level));
}

void wits_level_destroy(wits_level *level)
{
    if (!level)
        return;
    wt_release(&heap, level->vertices);
    wt_release(&heap, level->corners);
    wt_release(&heap, level->corner_counts);
    wt_release(&heap, level->indices);
    wt_release(&heap, level->slots);
    wt_release(&heap, level);
}

static uint32_t *find_slot(const wits_level *level, wits_vec3 position)
{
    for (uint64_t i = wits_hash_bytes(0, &position, sizeof position);; i++) {
        uint32_t *slot = &level->slots[i & (level->slot_count - 1)];
        if (*slot == 0)
            return slot;
        wits_vec3 known = level->vertices[*slot - 1];
        if (known.x == position.x && known.y == position.y && known.z == position.z)
            return slot;
    }
}

static bool reserve_slot(wits_level *level)
{
    if (level->vertex_count < level->slot_count / 2)
        return true;
    uint32_t count = level->slot_count ? level->slot_count * 2 : 256;
    uint32_t *slots = count ? wt_allocate(&heap, count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    wt_release(&heap, level->slots);
    level->slots = slots;
    level->slot_count = count;
    for (uint32_t i = 0; i < level->vertex_count; i++)
        *find_slot(level, level->vertices[i]) = i + 1;
    return true;
}

bool wt_level_add_corner(wits_level *level, wits_vec3 position)
{
    if (!reserve_slot(level) ||
        !wt_reserve(&heap, &level->vertices, &level->vertex_capacity, level->vertex_count + 1, sizeof(wits_vec3)) ||
        !wt_reserve(&heap, &level->corners, &level->corner_capacity, level->corner_count + 1, sizeof(uint32_t)))
        return false;
    /* Adding zero turns -0 into 0, so that equal positions have equal bytes. */
    position = wt_add(position, (wits_vec3){0, 0, 0});
    uint32_t *slot = find_slot(level, position);
    if (*slot == 0) {
        level->vertices[level->vertex_count++] = position;
        *slot = level->vertex_count;
    }
    level->corners[level->corner_count++] = *slot - 1;
    return true;
}

bool wt_level_end_face(wits_level *level)
{
    uint32_t count = level->corner_count - level->face_start;
    size_t index_count = level->index_count + (size_t)3 * (count - 2);
    if (!wt_reserve(&heap, &level->corner_counts, &level->face_capacity, level->face_count + 1, sizeof(uint32_t)) ||
        !wt_reserve(&heap, &level->indices, &level->index_capacity, index_count, sizeof(uint32_t)) ||
        !wt_triangulate(level->vertices, level->corners + level->face_start, count,
                        level->indices + level->index_count))
        return false;
    level->corner_counts[level->face_count++] = count;
    level->index_count = (uint32_t)index_count;
    level->face_start = level->corner_count;
    return true;
}

wits_triangles wits_level_triangles(const wits_level *level)
{
    if (!level)
        return (wits_triangles){0};
    return (wits_triangles){level->vertices, level->indices, level->vertex_count, level->index_count / 3};
}

wits_polygons wits_level_faces(const wits_level *level)
{
    if (!level)
        return (wits_polygons){0};
    return (wits_polygons){.vertices = level->vertices,
                           .corners = level->corners,
                           .corner_counts = level->corner_counts,
                           .vertex_count = level->vertex_count,
                           .polygon_count = level->face_count};
}
