/* Pictures of the world in a trace: how they are written, and read back as JSON.
 *
 * A frame is bodies up to a 0, then stimuli and then blocks, each of those after a 1 and up to a 0. A body is its
 * number, its position and heading as changes since its last frame, and the size of its details, which is 0 if they
 * have not changed. Lists in the details are as the stimuli are. */
#include "debug/decoder.h"
#include "debug/json.h"
#include "debug/tracer.h"
#include "wits/groups.h"
#include "wits/movement.h"
#include "wits/senses.h"

enum {
    MOST_POINTS = 16,
    MOST_BELIEFS = 48,
    MOST_MARKS = 256, /* stimuli, and fixtures */
    FEW = 32,         /* traced bodies, up to which every ray is kept, and details are in every frame */
    MOST_RAYS = 8,    /* of one look, among more */
    RAY_GAP = 1000000 /* between the looks that are kept, among more */
};

static bool more(wd_bytes *b, bool has)
{
    wd_put_count(b, has);
    return has;
}

static void put_points(wd_bytes *b, const wits_vec3 *points, uint32_t count, uint32_t most)
{
    for (uint32_t i = 0; more(b, i < count && i < most); i++)
        wd_put_point(b, points[i]);
}

static void put_mind(wits_tracer *t, wits_entity entity, float heading)
{
    const wits_world *world = t->def.world;
    wd_bytes *b = &t->scratch;
    wits_sensor_info sensor;
    for (uint32_t i = 0; more(b, wits_get_sensor(world, entity, i, &sensor)); i++) {
        wd_put_measure(b, sensor.angle < 360 ? roundf(wits_direction_heading(sensor.basis.z) - heading) : 0);
        wd_put_measure(b, sensor.angle);
        wd_put_measure(b, sensor.far_distance);
    }
    wits_memory m;
    for (uint32_t i = 0; more(b, wits_get_memory(world, entity, i, &m)); i++) {
        wd_put_count(b, wd_number_of(t, m.entity));
        wd_put_measure(b, m.meter);
        wd_put_name(b, m.sense);
        if (more(b, !m.visible))
            wd_put_point(b, m.position);
    }
    wits_vec3 points[MOST_BELIEFS];
    put_points(b, points, wits_get_path(world, entity, points, MOST_POINTS), MOST_POINTS);
    put_points(b, points, wits_get_belief(world, entity, points, MOST_BELIEFS), MOST_BELIEFS);
    wits_claim claim;
    for (uint32_t i = 0; wits_get_claim(world, entity, i, &claim); i++)
        if (claim.kind == WITS_CLAIM_TOKEN && more(b, true))
            wd_put_name(b, claim.name);
    more(b, false);
    wits_membership place;
    if (more(b, wits_pack_has_groups(t->pack) && wits_get_membership(world, entity, &place) == WITS_OK && place.group &&
                    place.group != wits_get_root(world))) {
        wd_put_count(b, wd_number_of(t, place.group));
        wd_put_name(b, place.role);
        wd_put_name(b, place.goal);
    }
}

/* Returns whether it is traced. */
static bool put_details(wits_tracer *t, wd_subject *subject, float heading)
{
    wits_entity_info info;
    wits_get_info(t->def.world, subject->entity, &info);
    wd_bytes *b = &t->scratch;
    b->size = 0;
    wd_put_measure(b, info.radius);
    wd_put_name(b, info.faction);
    wd_put_name(b, info.doing);
    if (more(b, info.trace_level != WITS_TRACE_OFF))
        put_mind(t, subject->entity, heading);
    const bool same =
        b->size == subject->details.size && (b->size == 0 || !memcmp(b->data, subject->details.data, b->size));
    wd_put_count(&t->part, same ? 0 : b->size);
    if (!same) {
        wd_put(&t->part, b->data, b->size);
        subject->details.size = 0;
        wd_put(&subject->details, b->data, b->size);
    }
    return info.trace_level != WITS_TRACE_OFF;
}

static void put_bodies(wits_tracer *t)
{
    const wits_world *world = t->def.world;
    /* Among many, the details of each are in every fifth frame. */
    const uint32_t every = t->traced > FEW ? 5 : 1;
    uint32_t traced = 0;
    t->frames++;
    wits_pose pose;
    for (wits_entity e = wits_next_body(world, 0); e; e = wits_next_body(world, e)) {
        wd_subject *subject = wits_get_world_pose(world, e, &pose) == WITS_OK ? wd_mention(t, e) : NULL;
        if (!subject)
            continue;
        const float heading = roundf(wits_direction_heading(pose.forward));
        const int32_t now[4] = {wd_hundredths(pose.position.x), wd_hundredths(pose.position.y),
                                wd_hundredths(pose.position.z), (int32_t)heading};
        wd_put_count(&t->part, subject->number);
        for (int i = 0; i < 4; i++) {
            wd_put_signed(&t->part, (int64_t)now[i] - subject->pose[i]);
            subject->pose[i] = now[i];
        }
        if (subject->details.size == 0 || (subject->number + t->frames) % every == 0)
            subject->traced = put_details(t, subject, heading);
        else
            wd_put_count(&t->part, 0);
        traced += subject->traced;
    }
    wd_put_count(&t->part, 0);
    t->traced = traced;
}

static void close_item(wits_tracer *t, wd_item item)
{
    wd_put_count(&t->items, item);
    wd_put_count(&t->items, t->part.size);
    wd_put(&t->items, t->part.data, t->part.size);
    t->part.size = 0;
}

void wd_write_frame(wits_tracer *t)
{
    const wits_world *world = t->def.world;
    wd_bytes *b = &t->part;
    put_bodies(t);
    wits_stimulus_info s;
    for (uint32_t i = 0; more(b, i < MOST_MARKS && wits_get_stimulus(world, i, &s)); i++) {
        wd_put_point(b, s.position);
        wd_put_measure(b, s.radius);
        wd_put_measure(b, s.strength);
        wd_put_name(b, s.kind);
    }
    wits_fixture f = {sizeof f};
    uint32_t count = 0;
    for (wits_handle h = 0;
         count < MOST_MARKS && (h = wits_next_fixture(world, h)) && wits_get_fixture(world, h, &f) == WITS_OK;) {
        if (!f.active || f.owner || f.frame ||
            (f.kind != WITS_FIXTURE_OCCLUDER && f.kind != WITS_FIXTURE_PORTAL && f.kind != WITS_FIXTURE_OBSTACLE))
            continue;
        count += more(b, true);
        wd_put_point(b, f.position);
        wd_put_point(b, f.half_size);
        wd_put_measure(b, f.radius);
        wd_put_measure(b, wits_direction_heading(f.forward));
    }
    more(b, false);
    close_item(t, WD_FRAME);
}

static bool keeps_ray(const wits_tracer *t, wd_subject *observer)
{
    if (t->time >= observer->next_rays) {
        observer->next_rays = t->time + RAY_GAP;
        observer->rays_tick = t->tick;
        observer->rays = 0;
    }
    return t->traced <= FEW || (observer->rays_tick == t->tick && observer->rays++ < MOST_RAYS);
}

static wits_vec3 minus(wits_vec3 a, wits_vec3 b)
{
    return (wits_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

void wd_write_rays(wits_tracer *t)
{
    wd_bytes *b = &t->part;
    wits_sight_line ray;
    for (uint32_t i = 0; wits_get_sight_line(t->def.world, i, &ray); i++) {
        wd_subject *observer = ray.observer ? wd_mention(t, ray.observer) : NULL;
        if (!observer || !keeps_ray(t, observer))
            continue;
        wd_put_count(b, observer->number);
        wd_put_point(b, ray.from);
        wd_put_point(b, minus(ray.to, ray.from));
        wd_put_count(b, ray.reason);
        if (ray.reason) {
            wd_put_point(b, minus(ray.end, ray.from));
            wd_put_count(b, wd_number_of(t, ray.blocker));
            wd_put_name(b, ray.obstacle);
        }
    }
    if (b->size > 0)
        close_item(t, WD_RAYS);
}

static json_t *get_measure(wd_cursor *c)
{
    return json_real((double)wd_get_signed(c) / 100);
}

/* Each letter is a field: a measure, a point, a name, an entity, or a point that may be absent. One field stands
 * alone. */
static json_t *get_fields(wd_decoder *d, wd_cursor *c, const char *fields)
{
    if (fields[1]) {
        json_t *list = json_array();
        for (; *fields; fields++)
            json_array_append_new(list, get_fields(d, c, (char[]){*fields, 0}));
        return list;
    }
    if (*fields == 'n')
        return wd_json_text(wits_pack_text(d->pack, wd_get_name(c)));
    if (*fields == 'e')
        return wd_json_text(wd_name_of(d, wd_get_count(c)));
    if (*fields == '?' && !wd_get_count(c))
        return json_null();
    return *fields == 'm' ? get_measure(c) : get_fields(d, c, "mmm");
}

static void get_list(wd_decoder *d, wd_cursor *c, json_t *object, const char *key, const char *fields)
{
    json_t *list = json_array();
    while (wd_get_count(c))
        json_array_append_new(list, get_fields(d, c, fields));
    if (json_array_size(list) > 0)
        json_object_set(object, key, list);
    json_decref(list);
}

static json_t *get_details(wd_decoder *d, wd_cursor c)
{
    json_t *details = json_object();
    json_object_set_new(details, "radius", get_measure(&c));
    json_object_set_new(details, "side", get_fields(d, &c, "n"));
    json_object_set_new(details, "doing", get_fields(d, &c, "n"));
    if (!wd_get_count(&c))
        return details;
    get_list(d, &c, details, "cones", "mmm");
    get_list(d, &c, details, "knows", "emn?");
    get_list(d, &c, details, "path", "p");
    get_list(d, &c, details, "beliefs", "p");
    get_list(d, &c, details, "tokens", "n");
    if (wd_get_count(&c)) {
        json_object_set_new(details, "group", get_fields(d, &c, "e"));
        json_object_set_new(details, "role", get_fields(d, &c, "n"));
        json_object_set_new(details, "goal", get_fields(d, &c, "n"));
    }
    return details;
}

json_t *wd_read_frame(wd_decoder *d, wd_cursor c)
{
    json_t *bodies = json_array(), *frame = json_pack("{so}", "bodies", bodies);
    for (wd_named *named; frame && (named = wd_named_at(d, wd_get_count(&c)));) {
        for (int i = 0; i < 4; i++)
            named->pose[i] += (double)wd_get_signed(&c);
        const uint64_t size = wd_get_count(&c);
        if (size > 0) {
            json_decref(named->details);
            named->details = get_details(d, wd_get_part(&c, size));
        }
        json_t *body = json_pack("{sos[fff]sf}", "name", wd_json_text(named->name), "at", named->pose[0] / 100,
                                 named->pose[1] / 100, named->pose[2] / 100, "heading", named->pose[3]);
        json_object_update(body, named->details);
        json_array_append_new(bodies, body);
    }
    get_list(d, &c, frame, "stimuli", "pmmn");
    get_list(d, &c, frame, "blocks", "ppmm");
    return frame;
}

static json_t *get_offset(wd_cursor *c, const int64_t from[3])
{
    json_t *point = json_array();
    for (int i = 0; i < 3; i++)
        json_array_append_new(point, json_real(((double)from[i] + (c ? (double)wd_get_signed(c) : 0)) / 100));
    return point;
}

json_t *wd_read_rays(wd_decoder *d, wd_cursor c)
{
    json_t *rays = json_array();
    while (c.left > 0) {
        json_t *ray = json_pack("{so}", "by", get_fields(d, &c, "e"));
        int64_t from[3];
        for (int i = 0; i < 3; i++)
            from[i] = wd_get_signed(&c);
        json_object_set_new(ray, "from", get_offset(NULL, from));
        json_object_set_new(ray, "to", get_offset(&c, from));
        const uint32_t reason = (uint32_t)wd_get_count(&c);
        if (reason) {
            json_object_set_new(ray, "end", get_offset(&c, from));
            const char *blocker = wd_name_of(d, wd_get_count(&c)), *obstacle = wits_pack_text(d->pack, wd_get_name(&c));
            json_object_set_new(ray, "blocker",
                                wd_json_text(*obstacle                       ? obstacle
                                             : *blocker                      ? blocker
                                             : reason == WITS_REASON_BLOCKED ? "level"
                                                                             : wits_reason_text(reason)));
        }
        json_array_append_new(rays, ray);
    }
    return rays;
}
