/* Links. The game is told to animate one, and the agent is across when its body is. */
#include "facts/expression.h"
#include "move/walk.h"
#include "nav/mesh.h"
#include "sense/scenery.h"

static const float ACROSS = 0.3f;     /* metres from the far end */
static const float SLOWEST = 0.3f;    /* metres a second that an animation is allowed */
static const float SPARE_SECONDS = 5; /* on top of that, and for a door to open */

static void end_crossing(wits_call *call, wits_reason reason)
{
    wt_mover *mover = wt_mover_of(call);
    wt_note_about(call, WITS_EVENT_LINK_ENDED, reason, mover->crossing.way, 0,
                  (wits_place){mover->crossing.to, mover->frame});
    mover->crossing = (wt_crossing){0};
    wt_wake_brain(call);
    if (reason != WITS_REASON_NONE && wt_has_driver(call))
        wt_give_up(call, reason);
}

void wt_begin_crossing(wits_call *call, const wt_stride *s)
{
    wt_mover *mover = wt_mover_of(call);
    wt_path *path = &mover->path;
    const wits_link *link =
        s->mesh ? wt_nav_link_at(s->mesh, path->points[path->next], path->points[path->next + 1]) : NULL;
    if (!link) {
        path->count = 0;
        return;
    }
    const wt_fixture *fixture = link->id ? wt_find_fixture(call->sim, link->id) : NULL;
    const bool is_door = fixture && fixture->def.kind == WITS_FIXTURE_PORTAL;
    wt_path_aim(path, path->next + 1);
    if (is_door && !fixture->def.active)
        return;
    const float speed = wt_max(s->speed * mover->trip.pace / (link->cost > 2 ? link->cost / 2 : 1), SLOWEST);
    mover->crossing = (wt_crossing){link->id,
                                    call->sim->clock.now,
                                    s->footing.pose.position,
                                    link->to,
                                    link->kind,
                                    true,
                                    is_door,
                                    wt_distance(link->from, link->to) / speed};
    wt_note_about(call, WITS_EVENT_LINK_STARTED, WITS_REASON_NONE, link->kind, 0, (wits_place){link->to, mover->frame});
    wt_wake_brain(call);
}

static void wait_at_door(wits_call *call, float waited)
{
    wt_mover *mover = wt_mover_of(call);
    const wt_fixture *door = wt_find_fixture(call->sim, mover->crossing.fixture);
    const bool wanted =
        wt_has_driver(call) && mover->path.count > 0 && wt_distance(mover->trip.goal.point, mover->path.goal) <= 2;
    if (!door || !door->def.active || !wanted)
        end_crossing(call, WITS_REASON_NONE);
    else if (waited > SPARE_SECONDS)
        end_crossing(call, WITS_REASON_SHUT);
}

void wt_go_on_crossing(wits_call *call, wt_stride *s)
{
    const wt_crossing *crossing = &wt_mover_of(call)->crossing;
    const float spent = wt_seconds(call->sim->clock.now - crossing->began);
    const wits_vec3 position = s->footing.pose.position, rest = wt_sub(crossing->to, position);
    const wits_vec3 whole = wt_sub(crossing->to, crossing->from);
    /* An animation may well set the body down a little past the end. */
    const bool beyond =
        fabsf(rest.y) <= ACROSS && wt_dot(wt_flat(rest), whole) < 0 && wt_length(rest) <= WT_RECOVERY_DISTANCE;
    if (crossing->is_door)
        wait_at_door(call, spent);
    else if (beyond || (wt_length(rest) <= ACROSS && spent >= crossing->lasts) || wt_length(rest) <= WT_REACHED)
        end_crossing(call, WITS_REASON_NONE);
    else if (spent > wt_length(whole) / SLOWEST + SPARE_SECONDS ||
             wt_length(rest) > wt_length(whole) + WT_RECOVERY_DISTANCE)
        end_crossing(call, WITS_REASON_STUCK);
    else
        s->wish = wt_limit(wt_scale(wt_flat(rest), 1 / s->seconds), s->speed);
}

wits_vec3 wt_crossing_point(const wt_crossing *crossing, float seconds)
{
    const float share = crossing->lasts > 0 ? wt_clamp(seconds / crossing->lasts, 0, 1) : 1;
    const wits_vec3 whole = wt_sub(crossing->to, crossing->from);
    const float run = wt_length(wt_flat(whole)), early = 1 - (1 - share) * (1 - share), late = share * share;
    /* It rises before it goes over an edge, and goes over before it falls. */
    const float up = whole.y > 0 ? early : late, along = fabsf(whole.y) <= run / 2 ? share : whole.y > 0 ? late : early;
    const float arc = run * share * (1 - share) / 2;
    return share == 1 ? crossing->to
                      : wt_add(crossing->from, (wits_vec3){whole.x * along, whole.y * up + arc, whole.z * along});
}
