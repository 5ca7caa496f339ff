/* Boxes, ramps and height fields as triangles that face outwards. */
#include "compile/cook.h"
#include "core/maths.h"

/* Corners go counter-clockwise seen from the front. A half with no area is left out. */
static void add_quad(wt_cook *cook, const uint32_t corners[4])
{
    for (int half = 1; half < 3; half++) {
        const uint32_t triangle[] = {corners[0], corners[half], corners[half + 1]};
        const wits_vec3 *v = cook->tables.vertices;
        if (wt_length(wt_cross(wt_sub(v[triangle[1]], v[triangle[0]]), wt_sub(v[triangle[2]], v[triangle[0]]))) > 0)
            wt_append_records(cook, WT_TABLE_triangle_indices, triangle, 3);
    }
}

/* An upright solid under four corners, which go counter-clockwise seen from above. */
static void add_solid(wt_cook *cook, const wits_vec3 top[4], float bottom)
{
    uint32_t first = wt_append_records(cook, WT_TABLE_vertices, top, 4).first;
    bool flat = true;
    for (int i = 0; i < 4; i++) {
        wt_append_records(cook, WT_TABLE_vertices, &(wits_vec3){top[i].x, bottom, top[i].z}, 1);
        flat &= top[i].y == bottom;
    }
    add_quad(cook, (uint32_t[]){first, first + 1, first + 2, first + 3});
    if (!flat)
        add_quad(cook, (uint32_t[]){first + 7, first + 6, first + 5, first + 4});
    for (uint32_t i = 0; i < 4; i++)
        add_quad(cook, (uint32_t[]){first + i, first + 4 + i, first + 4 + (i + 1) % 4, first + (i + 1) % 4});
}

void wt_add_box(wt_cook *cook, const wt_doc *box, wits_vec3 a, wits_vec3 b)
{
    if ((a.x == b.x) + (a.y == b.y) + (a.z == b.z) > 1)
        wt_error(&cook->context, box->at, WITS_DIAGNOSTIC_LEVEL,
                 "this box is only a line; 'from' and 'to' are its opposite corners");
    float high = wt_max(a.y, b.y);
    wits_vec3 least = {wt_min(a.x, b.x), high, wt_min(a.z, b.z)};
    wits_vec3 most = {wt_max(a.x, b.x), high, wt_max(a.z, b.z)};
    wits_vec3 top[] = {least, {least.x, high, most.z}, most, {most.x, high, least.z}};
    float turn = wt_doc_number(wt_doc_get(box, "turn"), 0);
    wits_vec3 centre = wt_scale(wt_add(least, most), 0.5f);
    wits_vec3 z = wits_heading_direction(turn);
    for (int i = 0; turn != 0 && i < 4; i++) {
        wits_vec3 arm = wt_sub(top[i], centre);
        top[i] = (wits_vec3){centre.x + arm.x * z.z + arm.z * z.x, high, centre.z + arm.z * z.z - arm.x * z.x};
    }
    add_solid(cook, top, wt_min(a.y, b.y));
}

static void add_ramp(wt_cook *cook, const wt_doc *ramp, wits_vec3 a, wits_vec3 b)
{
    wits_vec3 along = wt_flat(wt_sub(b, a));
    if (wt_length(along) == 0) {
        wt_error(&cook->context, ramp->at, WITS_DIAGNOSTIC_LEVEL, "this ramp has one end straight above the other");
        return;
    }
    wits_vec3 side =
        wt_scale((wits_vec3){along.z, 0, -along.x}, wt_doc_number(wt_doc_get(ramp, "width"), 1) / 2 / wt_length(along));
    add_solid(cook, (wits_vec3[]){wt_sub(a, side), wt_sub(b, side), wt_add(b, side), wt_add(a, side)},
              wt_min(a.y, b.y));
}

static void add_height_field(wt_cook *cook, const wt_doc *field, const wt_doc *rows)
{
    uint32_t width = rows->count > 0 ? rows->items[0]->count : 0;
    if (rows->count < 2 || width < 2) {
        wt_error(&cook->context, rows->at, WITS_DIAGNOSTIC_LEVEL,
                 "a height field needs at least two rows of two heights");
        return;
    }
    wits_vec3 origin = wt_doc_point(wt_doc_get(field, "origin"));
    float spacing = wt_doc_number(wt_doc_get(field, "spacing"), 1);
    for (uint32_t z = 0; z < rows->count; z++) {
        const wt_doc *row = rows->items[z];
        if (row->count != width) {
            wt_error(&cook->context, row->at, WITS_DIAGNOSTIC_LEVEL, "this row has %u heights, and the first has %u",
                     row->count, width);
            return;
        }
        for (uint32_t x = 0; x < width; x++) {
            float height = row->items[x]->bad ? 0 : (float)row->items[x]->number;
            wits_vec3 vertex = wt_add(origin, (wits_vec3){(float)x * spacing, height, (float)z * spacing});
            uint32_t at = wt_append_records(cook, WT_TABLE_vertices, &vertex, 1).first;
            if (x > 0 && z > 0)
                add_quad(cook, (uint32_t[]){at - width - 1, at - 1, at, at - width});
        }
    }
}

static void add_solids(wt_cook *cook, const wt_doc *list, void (*add)(wt_cook *, const wt_doc *, wits_vec3, wits_vec3))
{
    for (uint32_t i = 0; i < wt_doc_count(list); i++) {
        const wt_doc *from = wt_doc_get(list->items[i], "from");
        const wt_doc *to = wt_doc_get(list->items[i], "to");
        if (from && to)
            add(cook, list->items[i], wt_doc_point(from), wt_doc_point(to));
    }
}

void wt_compile_shapes(wt_cook *cook, const wt_doc *level)
{
    add_solids(cook, wt_doc_get(level, "boxes"), wt_add_box);
    add_solids(cook, wt_doc_get(level, "ramps"), add_ramp);
    const wt_doc *fields = wt_doc_get(level, "height_fields");
    for (uint32_t i = 0; i < wt_doc_count(fields); i++)
        if (wt_doc_get(fields->items[i], "heights"))
            add_height_field(cook, fields->items[i], wt_doc_get(fields->items[i], "heights"));
}
