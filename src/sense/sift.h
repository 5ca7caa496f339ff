/* The body of a vector kernel for wt_solid. The file that includes it defines SIFT, WIDTH, the type `lanes` and V(),
 * which names an intrinsic, and at_most(). The operations and their order are those of wt_solid_miss. */

KERNEL lanes along(wits_vec3 axis, lanes x, lanes y, lanes z)
{
    return V(add)(V(add)(V(mul)(x, V(set1)(axis.x)), V(mul)(y, V(set1)(axis.y))), V(mul)(z, V(set1)(axis.z)));
}

KERNEL lanes on_line(wt_line line, lanes distance)
{
    return V(add)(V(set1)(line.at), V(mul)(V(set1)(line.slope), distance));
}

KERNEL lanes between(lanes low, lanes value, lanes high)
{
    return V(and)(at_most(low, value), at_most(value, high));
}

TARGET uint64_t SIFT(const wt_solid *solid, const wits_basis *basis, const float *x, const float *y, const float *z,
                     uint32_t count)
{
    const wt_solid s = *solid;
    const wits_basis b = *basis;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i += WIDTH) {
        lanes dx = V(sub)(V(loadu)(x + i), V(set1)(b.origin.x));
        lanes dy = V(sub)(V(loadu)(y + i), V(set1)(b.origin.y));
        lanes dz = V(sub)(V(loadu)(z + i), V(set1)(b.origin.z));
        lanes left = along(b.x, dx, dy, dz);
        lanes up = along(b.y, dx, dy, dz);
        lanes ahead = along(b.z, dx, dy, dz);
        lanes distance = ahead;
        lanes inside;
        if (s.straight) {
            lanes aside = V(andnot)(V(set1)(-0.0f), left);
            inside = V(and)(at_most(aside, on_line(s.widening, ahead)), at_most(aside, on_line(s.narrowing, ahead)));
        } else {
            lanes height = V(mul)(up, V(set1)(s.vertical));
            distance = V(sqrt)(V(add)(V(add)(V(mul)(left, left), V(mul)(ahead, ahead)), V(mul)(height, height)));
            inside = at_most(V(mul)(V(set1)(s.edge), distance), ahead);
        }
        inside = V(and)(inside, between(V(set1)(s.near_distance), distance, V(set1)(s.limit)));
        inside = V(and)(inside, between(on_line(s.bottom, distance), up, on_line(s.top, distance)));
        bits |= (uint64_t)V(movemask)(inside) << i;
    }
    return bits;
}
