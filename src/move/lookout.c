/* Keeping a craft clear. It plays its own steering forward, against the level's triangles and the hazards that it knows
 * of. If that would come too close, it tries other tactics in the same way and takes the cheapest. */
#include "core/memory.h"
#include "facts/expression.h"
#include "move/traffic.h"

enum {
    STEPS = 20,
    WHISKERS = 3,
    MOST_SAMPLES = 8 /* of the level, in one step */
};

static const float LOOK_EVERY = 0.15f; /* seconds */
static const float SAFE = 0.75f;       /* the share of its clearance that it insists on */
static const float CRASH = 100, ROCK = 6, TOLERATED = 0.02f;
static const float WHISKER_SPREAD = 30;

typedef struct watch {
    const wt_craft *craft;
    const wt_voyage *voyage;
    const wt_vicinity *vicinity;
    const wt_motion *start;
    float touch; /* the room that counts as a crash: 0, or less for a body that is already in something */
} watch;

typedef struct forecast {
    float risk, cost;
    wits_vec3 where; /* of the first trouble */
    const wt_hazard *hazard;
} forecast;

/* The least room that the level leaves on a short way, up to SAFE. */
static float room_on(const watch *w, wits_vec3 from, wits_vec3 to)
{
    const wits_octree *octree = w->craft->octree;
    const wits_bulk *bulk = &octree->bulk;
    const wits_vec3 way = wt_sub(to, from);
    if (wits_octree_cast(octree, from, to) == 1)
        return SAFE;
    const float strides =
        wt_length(wt_flat(way)) / bulk->radius + 2 * fabsf(way.y) / (bulk->above + bulk->below + bulk->headroom);
    const int count = (int)wt_clamp(ceilf(strides), 1, MOST_SAMPLES);
    if (strides > MOST_SAMPLES &&
        wits_geometry_blocks(octree->geometry, wt_box_of(bulk, from).centre, wt_box_of(bulk, to).centre))
        return w->touch - 1;
    float room = SAFE;
    for (int i = 1; i <= count; i++)
        room = wt_room_at(octree, wt_along(from, way, (float)i / (float)count), room);
    return room;
}

/* The same for a hazard, on a way that starts in so many seconds. */
static float room_by(const wt_hazard *h, const wits_bulk *bulk, wits_vec3 from, wits_vec3 to, float seconds,
                     float lasts)
{
    const wits_vec3 way = wt_sub(to, from), closing = wt_along(way, h->velocity, -lasts);
    const wits_vec3 offset = wt_sub(wt_along(h->position, h->velocity, seconds), from);
    const float nearest = wt_clamp(wt_dot(offset, closing) / wt_max(wt_dot(closing, closing), 1e-9f), 0, 1);
    return wt_min(wt_room_from(h, bulk, wt_along(from, way, nearest), seconds + lasts * nearest),
                  wt_room_from(h, bulk, to, seconds + lasts));
}

static void add_risk(forecast *f, float risk, const wt_hazard *hazard, wits_vec3 where)
{
    if (f->risk == 0 && risk > 0) {
        f->where = where;
        f->hazard = hazard;
    }
    f->risk += risk;
}

static float risk_of(float room, float touch, float urgency)
{
    const float lack = wt_clamp(SAFE - room, 0, 10);
    return lack * lack * (1 + 2 * urgency) + (room < touch ? CRASH * (0.2f + urgency) : 0);
}

static float look_interval(const wt_craft *craft)
{
    return wt_max(LOOK_EVERY, craft->response / 2);
}

/* It stops once the cost, which starts at `cost`, is over `enough`. */
static forecast foresee(const watch *w, wt_tactic tactic, float cost, float enough)
{
    const wt_craft *c = w->craft;
    const float step = c->horizon / STEPS;
    wt_voyage voyage = *w->voyage;
    wt_motion m = *w->start;
    forecast f = {0};
    int arrived = -1; /* at which step */
    for (int i = 0; i < STEPS && cost + f.risk < enough; i++) {
        const wits_vec3 from = m.position;
        wt_advance(c, &voyage, &tactic, &m, step);
        tactic.lasts -= step;
        const float room = room_on(w, from, m.position), urgency = (float)(STEPS - i) / STEPS;
        add_risk(&f, ROCK * risk_of(room, w->touch, urgency), NULL, m.position);
        if (room < w->touch)
            break;
        for (uint32_t k = 0; k < w->vicinity->count; k++) {
            const wt_hazard *h = w->vicinity->hazards[k];
            /* Another swimmer or flyer may yet turn away, and to brush it is better than to hit the ground. */
            const float weight = h->gives_way ? 0.05f * urgency * urgency : 0.5f;
            if (w->vicinity->known[k])
                add_risk(&f,
                         weight *
                             risk_of(room_by(h, &c->octree->bulk, from, m.position, step * (float)i, step), 0, urgency),
                         h, m.position);
        }
        if (voyage.bound && wt_is_there(c, &voyage, &m, step)) {
            /* What lies beyond must leave it room to stop, or to go on until its next look and then turn. */
            arrived = i;
            voyage.bound = false;
            tactic = (wt_tactic){c->least > 0 ? WT_DODGE : WT_KEEP_ON, m.heading, m.pitch, .side = tactic.side,
                                 .lasts = c->horizon};
        } else if (arrived >= 0 && c->least > 0 && (float)(i - arrived) * step >= look_interval(c)) {
            tactic.kind = WT_WHEEL;
            tactic.pitch = 0;
        }
    }
    const float gained = voyage.bound ? wt_way_left(&voyage, w->start) - wt_way_left(&voyage, &m) : 0;
    const float lost = voyage.bound   ? 1 - gained / (c->top * wt_max(voyage.pace, 0.1f) * c->horizon)
                       : arrived >= 0 ? 0
                                      : 1;
    f.cost = cost + f.risk + 1.5f * wt_clamp(lost, 0, 2);
    return f;
}

typedef struct choice {
    const watch *watch;
    wt_tactic best;
    float cost;
    float side; /* that it was turning to */
} choice;

static void try_tactic(choice *c, wt_tactic tactic, float cost)
{
    cost += tactic.side != c->side ? 0.25f : 0;
    cost = cost < c->cost ? foresee(c->watch, tactic, cost, c->cost).cost : cost;
    if (cost < c->cost) {
        c->cost = cost;
        c->best = tactic;
    }
}

static void try_tactics(choice *c)
{
    static const float turns[] = {15, 35, 60, 100, 160}, easings[] = {0, 0.6f}, spans[] = {0.35f, 1};
    const wt_craft *craft = c->watch->craft;
    const wt_motion *m = c->watch->start;
    const float sides[] = {c->side, -c->side}, horizon = craft->horizon, climb = wt_min(craft->climb_angle, 50);
    const bool sails = craft->medium == WITS_MEDIUM_SURFACE;
    for (size_t s = 0; s < WT_COUNT(sides); s++) {
        try_tactic(c, (wt_tactic){WT_KEEP_ON, .easing = 1e-3f, .side = sides[s], .lasts = horizon}, 0.05f);
        try_tactic(c, (wt_tactic){WT_KEEP_ON, .easing = 0.6f, .side = sides[s], .lasts = horizon}, 0.4f);
        try_tactic(c, (wt_tactic){WT_WHEEL, .side = sides[s], .lasts = horizon}, 1.5f);
    }
    for (size_t e = 0; e < WT_COUNT(easings); e++)
        for (size_t k = 0; k < WT_COUNT(spans); k++) {
            const float cost = 0.1f + easings[e] / 2, lasts = spans[k] * horizon;
            for (size_t t = 0; t < WT_COUNT(turns); t++)
                for (size_t s = 0; s < WT_COUNT(sides); s++)
                    try_tactic(c,
                               (wt_tactic){WT_DODGE, m->heading + sides[s] * turns[t], 0, easings[e], sides[s], lasts},
                               cost + turns[t] / 300);
            for (int up = -1; !sails && up <= 1; up++) {
                try_tactic(c, (wt_tactic){WT_DODGE, m->heading, (float)up * climb, easings[e], c->side, lasts},
                           cost + 0.15f);
                if (up != 0 && k == 0)
                    try_tactic(c, (wt_tactic){WT_DODGE, m->heading, (float)up * climb / 3, easings[e], c->side, lasts},
                               cost + 0.1f);
            }
        }
    for (size_t s = 0; s < WT_COUNT(sides); s++) {
        try_tactic(c, (wt_tactic){WT_WHEEL, .side = sides[s], .lasts = horizon / 2}, 1);
        for (int up = -1; !sails && up <= 1; up += 2)
            try_tactic(c, (wt_tactic){WT_WHEEL, .pitch = (float)up * climb, .side = sides[s], .lasts = horizon}, 1.6f);
    }
}

static void note(wits_call *call, wits_event_type type, const wt_hazard *hazard, wits_vec3 where)
{
    wt_note_about(call, type, hazard ? WITS_REASON_OCCLUDED : WITS_REASON_BLOCKED, 0, hazard ? hazard->entity : 0,
                  (wits_place){where, 0});
}

static void choose(wits_call *call, const watch *w)
{
    wt_pilot *pilot = wt_pilot_of(call);
    const wt_tactic held = pilot->tactic, plain = {WT_KEEP_ON, .side = held.side};
    const uint64_t now = call->sim->clock.now;
    /* A tactic that still works is given time to, or it would weave. */
    const forecast kept = held.lasts > 0 ? foresee(w, held, 0, WITS_AUTO) : (forecast){WITS_AUTO, WITS_AUTO};
    if (kept.risk <= TOLERATED && wt_seconds(now - pilot->chosen_at) < 2.5f * w->craft->response)
        return;
    const forecast ahead = foresee(w, plain, 0, WITS_AUTO);
    choice c = {w, plain, ahead.cost, held.side};
    if (ahead.risk > TOLERATED) {
        if (kept.cost < c.cost)
            c = (choice){w, held, kept.cost - 0.2f, held.side};
        if (kept.risk > TOLERATED || held.kind == WT_WHEEL || held.easing > 0.1f)
            try_tactics(&c);
    }
    pilot->hindered = ahead.risk > TOLERATED && ahead.hazard && ahead.hazard->entity;
    if (c.best.lasts != held.lasts || c.best.kind != held.kind || c.best.heading != held.heading)
        pilot->chosen_at = now;
    if (c.best.lasts > 0 && held.lasts <= 0)
        note(call, WITS_TRACE_VEERED, ahead.hazard, ahead.where);
    pilot->tactic = c.best;
}

/* Whether any whisker, or its flank, touches a hazard. */
static bool touches(const wt_hazard *h, const wits_bulk *bulk, wits_vec3 from, const wits_vec3 *ways, wits_vec3 *point)
{
    for (const wits_vec3 *way = ways; way < ways + WHISKERS; way++) {
        *point = wt_along(from, *way, wt_clamp(wt_dot(wt_sub(h->position, from), *way) / wt_dot(*way, *way), 0, 1));
        if (wt_room_from(h, bulk, *point, 0) <= 0)
            return true;
    }
    *point = from;
    return wt_room_from(h, bulk, from, 0) < 1;
}

static void feel(wits_call *call, const wt_hazard *hazard, wits_vec3 point, bool is_news)
{
    if (is_news) {
        note(call, WITS_TRACE_FELT, hazard, point);
        wt_pilot_of(call)->look_at = 0;
    }
    wt_pilot_of(call)->touching = true;
}

/* A new touch makes it look ahead at once, and a body that is touched is known for a while. */
static void whiskers(wits_call *call, const wt_craft *craft, wt_vicinity *vicinity, float length)
{
    wt_pilot *pilot = wt_pilot_of(call);
    const wits_bulk *bulk = &craft->octree->bulk;
    const wt_motion *m = &pilot->motion;
    const bool was_touching = pilot->touching;
    wits_vec3 ways[WHISKERS], point;
    for (int i = 0; i < WHISKERS; i++) {
        ways[i] = wt_scale(wits_heading_direction(m->heading + WHISKER_SPREAD * (float)(i - 1)), wt_cos(m->pitch));
        ways[i].y = wt_sin(m->pitch);
        ways[i] = wt_scale(ways[i], wt_max(length, 0.01f) * (i == 1 ? 1 : 0.7f));
    }
    pilot->touching = false;
    for (uint32_t i = 0; i < vicinity->count; i++) {
        const wt_hazard *h = vicinity->hazards[i];
        if (!touches(h, bulk, m->position, ways, &point))
            continue;
        feel(call, h, point, !vicinity->known[i] || !(was_touching || pilot->touching));
        if (!vicinity->known[i] || pilot->felt == h->entity) {
            pilot->felt = h->entity;
            pilot->felt_until = wt_deadline(call->sim, 2 * craft->horizon);
        }
        vicinity->known[i] = true;
    }
    wits_vec3 root = m->position;
    root.y += bulk->below > 0 ? -bulk->below : bulk->above / 2;
    wits_hit hit;
    for (int i = 0; i < WHISKERS && !pilot->touching; i++)
        if (wits_geometry_cast(craft->octree->geometry, root, wt_add(root, ways[i]), &hit))
            feel(call, NULL, hit.point, !was_touching);
}

void wt_look_out(wits_call *call, const wt_craft *craft, const wt_voyage *voyage, wt_vicinity *vicinity)
{
    wt_pilot *pilot = wt_pilot_of(call);
    const wt_motion *m = &pilot->motion;
    const float given = wt_trait(call, WT_AMOUNT_whiskers);
    const float length =
        given < WITS_AUTO ? wt_min(given, 1e4f) : craft->octree->bulk.radius + m->speed * craft->horizon / 3;
    whiskers(call, craft, vicinity, length);
    if (call->sim->clock.now < pilot->look_at)
        return;

    watch w = {craft, voyage, vicinity, m, 0};
    const float room = room_on(&w, m->position, m->position);
    w.touch = wt_min(room - 0.05f, 0);
    /* One that is already too close has no time to spare. */
    pilot->look_at = wt_deadline(call->sim, room < SAFE ? 0 : look_interval(craft));
    choose(call, &w);
}
