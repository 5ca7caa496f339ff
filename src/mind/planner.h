/* The planner: a depth-first search of a total-order task network, without recursion or allocation.
 *
 * A method is a list of steps that test facts, bind variables, change facts and call tasks; a primitive task is one
 * method that calls nothing. A task's arguments always have values by the time that it is called. Frames are never
 * popped on return, so when a plan is found they are its decomposition, parents first. */
#ifndef WT_MIND_PLANNER_H
#define WT_MIND_PLANNER_H

#include "mind/atoms.h"
#include "wits/events.h"

/* The indices in each are into the others. */
typedef struct wt_domain {
    const wt_task *tasks;
    const wt_method *methods;
    const wt_step *steps;
    const uint32_t *terms;
} wt_domain;

typedef struct wt_task_frame {
    uint64_t onward; /* a hash of all that is left to do after it */
    uint64_t call;   /* and of the task, its arguments and the state */
    uint64_t state;
    uint32_t task, method;
    uint32_t caller;        /* offset of that frame; WT_NONE for the root */
    uint32_t back, back_at; /* the frame and step to go on with, past callers that have nothing left to do */
    uint32_t outermost;     /* the first frame of its task that it is inside with nothing changed, or itself */
    uint32_t flags;
    uint32_t padding;
    uint32_t variables[];
} wt_task_frame;

typedef struct wt_choice {
    uint64_t state;
    uint32_t frame, at; /* `at` is a step that matches, or WT_NONE for the frame's method */
    uint32_t cursor;    /* over facts, or the methods that have been tried */
    uint32_t taken, skip;
    uint32_t frame_top, trail_top, matched, actions;
} wt_choice;

typedef struct wt_planner wt_planner;

/* Gives meaning to expressions. Any of its calls may be NULL if the domain has no need of it. */
typedef struct wt_plan_host {
    bool (*run)(wt_planner *planner, wt_task_frame *frame, const wt_step *step);
    float (*score)(wt_planner *planner, const wt_task_frame *frame, const wt_method *method);
    bool (*bans)(wt_planner *planner, const wt_task_frame *frame); /* of a primitive task */
    void (*refused)(wt_planner *planner, const wt_task_frame *frame, const wt_step *step, wits_reason reason);
} wt_plan_host;

typedef enum wt_plan_status {
    WT_PLAN_FOUND,
    WT_PLAN_NONE,
    WT_PLAN_PAUSED
} wt_plan_status;

struct wt_planner {
    /* Set these, and then call wt_planner_clear. */
    wt_domain domain;
    wt_plan_host host;
    wt_atoms atoms;
    uint64_t *frames, *seen;
    wt_choice *choices;
    uint32_t frame_room, seen_mask, choice_room;

    /* These may be set after that. */
    uint32_t repeats;      /* how often a task may be inside itself with nothing changed */
    bool hasty;            /* a task that recurses with nothing changed tries each set of arguments once */
    bool wary;             /* a call that once had no way to end is not tried again from that state */
    bool effects_only;     /* conditions are passed over */
    uint32_t most_actions; /* up to WT_MAX_PLAN_STEPS; 0 for no limit */
    const uint16_t *path;  /* from wt_planner_path, to go on from there */
    const uint16_t *rival; /* from wt_planner_record: only a plan with an earlier method will do */
    uint32_t path_count, rival_count;

    bool lossy;   /* a plan may have been missed for the sake of `repeats`, `hasty` or `wary` */
    bool cramped; /* or for lack of room */
    uint32_t frame, at, frame_top, choice_count, matched;
    uint32_t actions; /* so far; counted only if there is a limit */
    bool going;
};

/* Leaves no facts. */
void wt_planner_clear(wt_planner *planner);

/* Begins a search from the facts as they are. */
void wt_planner_begin(wt_planner *planner, uint32_t task, const uint32_t *arguments);

/* Searches until `*budget` steps have been taken, and subtracts them. After a plan is found the facts are as it leaves
 * them. */
wt_plan_status wt_planner_run(wt_planner *planner, uint64_t *budget);

/* Where a paused search is, as one number for each open choice. That is all that it needs to go on in another planner,
 * so nobody has to keep this one. `path` needs `choice_room`. */
uint32_t wt_planner_path(const wt_planner *planner, uint16_t *path);

/* The methods of the plan that was found, where there was a choice. Returns how many, up to `capacity`. */
uint32_t wt_planner_record(const wt_planner *planner, uint16_t *record, uint32_t capacity);

static inline bool wt_has_choice(const wt_task *task)
{
    return task->methods.count > 1 || task->scored;
}

static inline wt_task_frame *wt_frame_at(const wt_planner *planner, uint32_t offset)
{
    return (wt_task_frame *)(planner->frames + offset);
}

/* Frames go from 0 to `frame_top`. */
static inline uint32_t wt_frame_after(const wt_planner *planner, uint32_t offset)
{
    return offset + (uint32_t)(sizeof(wt_task_frame) / 8) +
           (planner->domain.tasks[wt_frame_at(planner, offset)->task].variable_count + 1) / 2;
}

#endif
