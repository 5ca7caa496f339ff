#include "sense/solid.h"

#include "core/maths.h"
#include "space/bvh.h"

static float given(float measure, float otherwise)
{
    return measure >= WITS_AUTO ? otherwise : wt_clamp(measure, -WT_MAX_COORDINATE, WT_MAX_COORDINATE);
}

/* The definition with nothing left automatic. */
static wits_shape_def filled(const wits_shape_def *def)
{
    wits_shape_def d = *def;
    d.far_distance = wt_clamp(d.far_distance, -WT_MAX_COORDINATE, WT_MAX_COORDINATE);
    d.near_distance = given(d.near_distance, 0);
    d.top = given(d.top, wt_max(d.far_distance, given(d.far_top, 0)));
    d.bottom = given(d.bottom, wt_min(-d.far_distance, given(d.far_bottom, 0)));
    d.far_top = given(d.far_top, d.top);
    d.far_bottom = given(d.far_bottom, d.bottom);
    d.width = given(d.width, d.far_distance / 2);
    d.near_width = given(d.near_width, d.width / 4);
    d.far_width = given(d.far_width, d.width / 2);
    d.widest_at = given(d.widest_at, d.near_distance + (d.far_distance - d.near_distance) / 3);
    return d;
}

static wt_line line_through(float from, float from_value, float to, float to_value)
{
    if (fabsf(to - from) < 1e-4f)
        return (wt_line){wt_max(from_value, to_value), 0};
    float slope = (to_value - from_value) / (to - from);
    return (wt_line){from_value - slope * from, slope};
}

wt_solid wt_solid_of(const wits_shape_def *def, float factor)
{
    const wits_shape_def d = filled(def);
    bool whole = d.kind == WITS_SHAPE_CYLINDER || d.kind == WITS_SHAPE_SPHERE || d.angle >= 360;
    wt_solid s = {.straight = d.kind >= WITS_SHAPE_BOX,
                  .is_cut = d.sides.count > 0 || d.heights.count > 0 || d.map_rows > 0,
                  .near_distance = d.near_distance,
                  .limit = d.far_distance * factor,
                  .far_distance = d.far_distance,
                  .angle = whole ? 360 : wt_max(d.angle, 0),
                  .vertical = d.kind == WITS_SHAPE_CONE || d.kind == WITS_SHAPE_SPHERE ? 1.0f : 0.0f,
                  .top = line_through(0, d.top, d.far_distance, d.far_top),
                  .bottom = line_through(0, d.bottom, d.far_distance, d.far_bottom),
                  .widening = {d.width / 2, 0},
                  .narrowing = {d.width / 2, 0},
                  .sides = d.sides,
                  .heights = d.heights,
                  .map = d.height_map,
                  .map_rows = d.map_rows,
                  .map_columns = d.map_columns};
    s.edge = whole || s.straight ? -2 : wt_cos(s.angle / 2);
    if (d.kind == WITS_SHAPE_COFFIN) {
        s.widening = line_through(d.near_distance, d.near_width / 2, d.widest_at, d.width / 2);
        s.narrowing = line_through(d.widest_at, d.width / 2, d.far_distance, d.far_width / 2);
    }
    return s;
}

static bool are_shares(const float *shares, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!shares || !(shares[i] >= 0 && shares[i] <= 1))
            return false;
    return true;
}

const char *wt_shape_fault(const wits_shape_def *def, const char **key)
{
    const wits_shape_def d = filled(def);
    const bool coffin = d.kind == WITS_SHAPE_COFFIN;
    const float measures[] = {def->near_distance, def->far_distance, def->top,        def->bottom,    def->far_top,
                              def->far_bottom,    def->width,        def->near_width, def->far_width, def->widest_at};
    bool finite = true;
    for (size_t i = 0; i < sizeof measures / sizeof *measures; i++)
        finite &= measures[i] == WITS_AUTO || fabsf(measures[i]) <= WT_MAX_COORDINATE;
    const struct {
        bool holds;
        const char *key, *fault;
    } rules[] = {
        {d.kind <= WITS_SHAPE_COFFIN, "shape", "there is no such kind of shape"},
        {finite, "far", "a measure must be finite, and within 1e7"},
        {d.far_distance >= 0, "far", "a range cannot be negative"},
        {d.near_distance >= 0 || d.kind >= WITS_SHAPE_BOX, "near", "a range cannot be negative"},
        {d.near_distance <= d.far_distance, "near", "'near' is beyond 'far', so nothing can be sensed"},
        {d.angle >= 0 && d.angle <= 360, "angle", "an angle goes from 0 to 360 degrees"},
        {d.bottom <= d.top, "bottom",
         "'bottom' is above 'top'; both are heights above the sensor, so 'bottom' is usually negative"},
        {d.far_bottom <= d.far_top, "far_bottom", "'far_bottom' is above 'far_top'"},
        {d.width >= 0, "width", "a width cannot be negative"},
        {!coffin || (d.near_width >= 0 && d.near_width <= d.width), "near_width",
         "'near_width' goes from 0 to 'width'"},
        {!coffin || (d.far_width >= 0 && d.far_width <= d.width), "far_width", "'far_width' goes from 0 to 'width'"},
        {!coffin || (d.widest_at >= d.near_distance && d.widest_at <= d.far_distance), "widest_at",
         "'widest_at' goes from 'near' to 'far'"},
        {are_shares(d.sides.shares, d.sides.count), "sides", "a share goes from 0 to 1"},
        {are_shares(d.heights.shares, d.heights.count), "heights", "a share goes from 0 to 1"},
        {d.map_rows <= 4096 && d.map_columns <= 4096 && (d.map_rows == 0) == (d.map_columns == 0) &&
             are_shares(d.height_map, (size_t)d.map_rows * d.map_columns),
         "height_map", "a height map needs up to 4096 rows and columns of shares from 0 to 1"},
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (!rules[i].holds) {
            *key = rules[i].key;
            return rules[i].fault;
        }
    return NULL;
}

static float on_line(wt_line line, float distance)
{
    return line.at + line.slope * distance;
}

float wt_solid_reach(const wt_solid *s, bool with_height)
{
    if (s->vertical != 0)
        return s->limit * 1.0001f;
    float length = wt_max(s->limit, -s->near_distance);
    float height = 0;
    float aside = 0;
    for (int end = 0; end < 2; end++) {
        float distance = end ? s->limit : s->near_distance;
        height = wt_max(height, wt_max(fabsf(on_line(s->top, distance)), fabsf(on_line(s->bottom, distance))));
        aside = s->straight ? wt_max(aside, on_line(s->widening, distance)) : 0;
    }
    return wt_length((wits_vec3){aside, with_height ? height : 0, length}) * 1.0001f;
}

wits_vec3 wt_turn_to_world(const wits_basis *b, wits_vec3 local)
{
    return wt_add(wt_add(wt_scale(b->x, local.x), wt_scale(b->y, local.y)), wt_scale(b->z, local.z));
}

wits_vec3 wt_to_world(const wits_basis *basis, wits_vec3 local)
{
    return wt_add(basis->origin, wt_turn_to_world(basis, local));
}

/* A Catmull-Rom spline, level at its ends. */
static float curve_at(wits_curve curve, float along)
{
    if (curve.count < 2)
        return curve.count == 0 ? 1 : curve.shares[0];
    uint32_t last = curve.count - 1;
    float position = wt_clamp(along, 0, 1) * (float)last;
    uint32_t i = (uint32_t)position < last ? (uint32_t)position : last - 1;
    float t = position - (float)i;
    float a = curve.shares[i];
    float b = curve.shares[i + 1];
    float leaving = i > 0 ? (b - curve.shares[i - 1]) / 2 : 0;
    float arriving = i + 1 < last ? (curve.shares[i + 2] - a) / 2 : 0;
    return wt_clamp(
        a + t * (leaving + t * (3 * (b - a) - 2 * leaving - arriving + t * (2 * (a - b) + leaving + arriving))), 0, 1);
}

static uint32_t cell_at(float offset, float half_side, uint32_t cells)
{
    return (uint32_t)wt_clamp((0.5f - offset / (2 * half_side)) * (float)cells, 0, (float)(cells - 1));
}

static bool survives_cuts(const wt_solid *s, wits_vec3 p, float distance)
{
    float length = wt_max(s->far_distance, 1e-4f);
    if (s->sides.count > 0) {
        float aside = s->straight
                          ? fabsf(p.x) / wt_max(wt_min(on_line(s->widening, p.z), on_line(s->narrowing, p.z)), 1e-4f)
                          : wt_angle((wits_vec3){0, 0, 1}, (wits_vec3){p.x, p.y * s->vertical, p.z}) /
                                wt_max(s->angle / 2, 1e-4f);
        if (distance > s->limit * curve_at(s->sides, aside))
            return false;
    }
    float share = curve_at(s->heights, distance / length);
    float top = on_line(s->top, distance) * share;
    float bottom = on_line(s->bottom, distance) * share;
    if (s->map_rows > 0) {
        float painted =
            s->map[cell_at(p.z, length, s->map_rows) * s->map_columns + cell_at(p.x, length, s->map_columns)];
        top = painted > 0 ? bottom + (top - bottom) * painted : bottom - 1;
    }
    return p.y >= bottom && p.y <= top;
}

wits_reason wt_solid_miss(const wt_solid *s, wits_vec3 p)
{
    float height = p.y * s->vertical;
    float distance = s->straight ? p.z : sqrtf(p.x * p.x + p.z * p.z + height * height);
    if (!(distance >= s->near_distance && distance <= s->limit))
        return WITS_REASON_OUT_OF_RANGE;
    bool inside = s->straight ? fabsf(p.x) <= on_line(s->widening, p.z) && fabsf(p.x) <= on_line(s->narrowing, p.z)
                              : s->edge * distance <= p.z;
    inside = inside && p.y >= on_line(s->bottom, distance) && p.y <= on_line(s->top, distance) &&
             (!s->is_cut || survives_cuts(s, p, distance));
    return inside ? WITS_REASON_NONE : WITS_REASON_OUTSIDE_SHAPE;
}

uint64_t wt_solid_test(const wt_solid *solid, const wits_basis *basis, const float *x, const float *y, const float *z,
                       uint32_t count, wits_simd simd)
{
    uint32_t sifted = 0;
    uint64_t bits = 0;
#ifdef WT_X86_64
    sifted = simd == WITS_SIMD_AVX2 ? count & ~7u : simd == WITS_SIMD_SSE2 ? count & ~3u : 0;
    if (sifted > 0)
        bits = (simd == WITS_SIMD_AVX2 ? wt_sift_avx2 : wt_sift_sse2)(solid, basis, x, y, z, sifted);
#elif defined(WT_ARM64)
    sifted = simd == WITS_SIMD_NEON ? count & ~3u : 0;
    if (sifted > 0)
        bits = wt_sift_neon(solid, basis, x, y, z, sifted);
#else
    (void)simd;
#endif
    for (uint32_t i = solid->is_cut ? 0 : sifted; i < count; i++)
        if (i >= sifted || (bits >> i & 1)) {
            bool inside = wt_solid_miss(solid, wt_to_local(basis, (wits_vec3){x[i], y[i], z[i]})) == WITS_REASON_NONE;
            bits = (bits & ~((uint64_t)1 << i)) | (uint64_t)inside << i;
        }
    return bits;
}
