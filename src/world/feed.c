/* The server's end of a stream. It compares the world with the scene that it last wrote, so it needs no word of
 * spawns, restores or loads. */
#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/origin.h"
#include "core/value.h"
#include "wits/groups.h"
#include "world/packet.h"
#include "world/world.h"

struct wits_feed {
    wits_feed_def def;
    wt_feed_scene shown, draft;
    wt_bulletin news;   /* collected, and not yet written */
    uint64_t collected; /* a hash of the last step whose events were taken, and of those */
    wits_vec3 centre;
    float radius;
};

static const wits_feed_def DEFAULTS = {
    .precision = 1.0f / 64,
    .events = WITS_EVENT_BIT(WITS_EVENT_ACTION_STARTED) | WITS_EVENT_BIT(WITS_EVENT_ACTION_ARGUMENT) |
              WITS_EVENT_BIT(WITS_EVENT_ACTION_ABORTED) | WITS_EVENT_BIT(WITS_EVENT_EMITTED) |
              WITS_EVENT_BIT(WITS_EVENT_CUE_STARTED) | WITS_EVENT_BIT(WITS_EVENT_CUE_ENDED) |
              WITS_EVENT_BIT(WITS_EVENT_SIGNALLED) | WITS_EVENT_BIT(WITS_EVENT_LINK_STARTED) |
              WITS_EVENT_BIT(WITS_EVENT_LINK_ENDED) | WITS_EVENT_BIT(WITS_EVENT_TOOK_OFF) |
              WITS_EVENT_BIT(WITS_EVENT_LANDED) | WITS_EVENT_BIT(WITS_EVENT_BARKED) |
              WITS_EVENT_BIT(WITS_EVENT_BARK_CUT),
    .margin = 2};

void wits_feed_defaults(wits_feed_def *def, size_t size)
{
    wt_def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static bool is_length(float metres)
{
    return metres >= 0 && metres <= WT_MAX_COORDINATE;
}

wits_feed *wits_feed_create(const wits_feed_def *def, wits_error *error)
{
    wits_feed_def full = DEFAULTS;
    if (!wt_def_read(&full, sizeof full, def, error))
        return NULL;
    if (!(full.precision >= WT_FINEST_PRECISION && full.precision <= WT_COARSEST_PRECISION) ||
        !is_length(full.margin)) {
        wt_fail(error, WITS_ERROR_ARGUMENT, "a feed needs a precision from 0.0001 to 16, and a margin from 0 to 1e7");
        return NULL;
    }
    wits_feed *feed = wt_allocate(&full.allocator, 1, sizeof *feed);
    if (feed && wt_bulletin_reserve(&full.allocator, &feed->news, WT_FIRST_NEWS)) {
        feed->def = full;
        feed->shown.info.precision = full.precision;
        feed->shown.info.hash = wt_scene_hash(&feed->shown);
        return feed;
    }
    wt_release(&full.allocator, feed);
    wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
    return NULL;
}

void wits_feed_destroy(wits_feed *feed)
{
    if (!feed)
        return;
    const wits_allocator allocator = feed->def.allocator;
    void *const blocks[] = {feed->shown.bodies, feed->draft.bodies, feed->news.items, feed};
    for (size_t i = 0; i < WT_COUNT(blocks); i++)
        wt_release(&allocator, blocks[i]);
}

wits_result wits_feed_set_focus(wits_feed *feed, wits_vec3 centre, float radius)
{
    if (!feed || !wt_in_range(centre) || !is_length(radius))
        return WITS_ERROR_ARGUMENT;
    feed->centre = centre;
    feed->radius = radius;
    return WITS_OK;
}

wits_stream_info wits_feed_get_info(const wits_feed *feed)
{
    return feed ? feed->shown.info : (wits_stream_info){0};
}

wits_result wits_feed_collect(wits_feed *feed, const wits_world *world)
{
    if (!feed || wt_world_ready(world) != WITS_OK)
        return feed ? wt_world_ready(world) : WITS_ERROR_ARGUMENT;
    wt_bulletin *news = &feed->news;
    const uint32_t first = news->count;
    /* The tick alone does not name a step: after a restore it comes again, perhaps with other events. */
    uint64_t step = wits_world_get_info(world).tick;
    wits_event event;
    for (uint32_t i = 0; wits_get_event(world, i, &event); i++) {
        if (event.type >= WITS_TRACE_STARTED || !(feed->def.events & WITS_EVENT_BIT(event.type)))
            continue;
        if (!wt_bulletin_reserve(&feed->def.allocator, news, (size_t)news->count + 1)) {
            news->count = first;
            return WITS_ERROR_MEMORY;
        }
        event.value = wt_value_from_game(&world->state->sim, event.value);
        if (!wt_value_accept(&event.value))
            event.value = (wits_value){0};
        news->items[news->count++] = event;
        step = wits_hash_bytes(step, &event, sizeof event);
    }
    if (step == feed->collected)
        news->count = first;
    feed->collected = step;
    return WITS_OK;
}

static bool is_in_focus(const wits_feed *feed, const wits_world *world, wits_entity entity)
{
    wits_pose pose;
    if (feed->radius == 0 || wits_get_pose(world, entity, &pose) != WITS_OK)
        return true;
    const wits_place place =
        wt_resolve(&world->state->sim, wt_place_from_game(&world->state->sim, (wits_place){pose.position, pose.frame}));
    const float distance = wt_distance(place.point, feed->centre);
    return distance <= feed->radius ||
           (distance <= feed->radius + feed->def.margin && wt_scene_find(&feed->shown, entity));
}

static uint64_t steps_of(float value, double step)
{
    return (uint64_t)(int64_t)floor(wt_clamp(value, -WT_MAX_COORDINATE, WT_MAX_COORDINATE) / step + 0.5);
}

static uint64_t angle_of(float opposite, float adjacent)
{
    return steps_of(wt_atan2(opposite, adjacent), 360.0 / WT_TURN_STEPS) % WT_TURN_STEPS;
}

static wt_likeness likeness_of(const wits_world *world, wits_entity entity, double step)
{
    wits_entity_info info = {0};
    wits_pose pose = {0};
    wits_input input = {0};
    wits_alertness alertness = {0};
    wits_membership membership = {0};
    wits_get_membership(world, entity, &membership);
    wits_get_info(world, entity, &info);
    wits_get_pose(world, entity, &pose);
    pose = wt_pose_from_game(&world->state->sim, pose);
    wits_get_input(world, entity, &input);
    wits_get_alertness(world, entity, &alertness);
    return (wt_likeness){wt_swap_halves(entity),
                         {[WT_SHOWN_POSITION_X] = steps_of(pose.position.x, step),
                          [WT_SHOWN_POSITION_Y] = steps_of(pose.position.y, step),
                          [WT_SHOWN_POSITION_Z] = steps_of(pose.position.z, step),
                          [WT_SHOWN_HEADING] = angle_of(pose.forward.x, pose.forward.z),
                          [WT_SHOWN_PITCH] = angle_of(pose.forward.y, wt_length(wt_flat(pose.forward))),
                          [WT_SHOWN_VELOCITY_X] = steps_of(pose.velocity.x, step * WT_VELOCITY_COARSENESS),
                          [WT_SHOWN_VELOCITY_Y] = steps_of(pose.velocity.y, step * WT_VELOCITY_COARSENESS),
                          [WT_SHOWN_VELOCITY_Z] = steps_of(pose.velocity.z, step * WT_VELOCITY_COARSENESS),
                          [WT_SHOWN_FRAME] = pose.frame,
                          [WT_SHOWN_BUTTONS] = input.buttons,
                          [WT_SHOWN_DOING] = info.doing,
                          [WT_SHOWN_AWARENESS] = alertness.awareness,
                          [WT_SHOWN_TARGET] = alertness.target,
                          [WT_SHOWN_ARCHETYPE] = info.archetype,
                          [WT_SHOWN_RANK] = info.rank,
                          [WT_SHOWN_ROLE] = membership.role}};
}

/* False when out of memory. */
static bool take_draft(wits_feed *feed, const wits_world *world)
{
    const wits_allocator *allocator = &feed->def.allocator;
    wt_feed_scene *draft = &feed->draft;
    uint32_t count = 0;
    /* They come by slot, which is the scene's order. */
    for (wits_entity entity = wits_next_body(world, 0); entity; entity = wits_next_body(world, entity)) {
        if (!is_in_focus(feed, world, entity))
            continue;
        if (!wt_scene_reserve(allocator, draft, (size_t)count + 1))
            return false;
        draft->bodies[count++] = likeness_of(world, entity, feed->def.precision);
    }
    const wits_world_info now = wits_world_get_info(world);
    draft->info = (wits_stream_info){feed->shown.info.sequence + 1, now.tick, now.time, 0, count, feed->def.precision};
    draft->info.hash = wt_scene_hash(draft);
    return wt_scene_reserve(allocator, &feed->shown, count);
}

wits_result wits_feed_write(wits_feed *feed, const wits_world *world, void *bytes, size_t capacity, size_t *size)
{
    if (!size)
        return WITS_ERROR_ARGUMENT;
    *size = 0;
    const wits_result result = wits_feed_collect(feed, world);
    if (result != WITS_OK)
        return result;
    const uint64_t mode = wt_float_mode_enter();
    const bool drafted = take_draft(feed, world);
    wt_float_mode_leave(mode);
    if (!drafted)
        return WITS_ERROR_MEMORY;
    const wt_feed_scene before = feed->shown;
    wt_writer out = {bytes, capacity, 0};
    wt_packet_write(&out, before.info.sequence > 0 ? &before : NULL, &feed->draft, &feed->news, feed->radius > 0);
    *size = out.size;
    if (!bytes || capacity < out.size)
        return WITS_ERROR_FULL;
    feed->shown = feed->draft;
    feed->draft = before;
    feed->news.count = 0;
    return WITS_OK;
}

wits_result wits_feed_write_whole(const wits_feed *feed, void *bytes, size_t capacity, size_t *size)
{
    if (!feed || !size)
        return WITS_ERROR_ARGUMENT;
    wt_writer out = {bytes, capacity, 0};
    wt_packet_write(&out, NULL, &feed->shown, &(wt_bulletin){0}, false);
    *size = out.size;
    return !bytes || capacity < out.size ? WITS_ERROR_FULL : WITS_OK;
}
