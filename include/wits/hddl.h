/* Solves a total-order HDDL problem with the planner that agents use. Part of the cook library. */
#ifndef WITS_HDDL_H
#define WITS_HDDL_H

#include "wits/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_hddl_def {
    uint32_t size;                          /* set by the defaults call */
    const char *domain_path, *problem_path; /* for messages too */
    const char *domain_text, *problem_text; /* if not NULL, are used as those files' content */
    uint64_t budget;                        /* steps of search; default 1,000,000,000 */
} wits_hddl_def;

typedef enum wits_hddl_status {
    WITS_HDDL_SOLVED = 0,
    WITS_HDDL_UNSOLVABLE = 1,    /* the search was complete */
    WITS_HDDL_OUT_OF_BUDGET = 2, /* there may yet be a plan */
    WITS_HDDL_BAD_INPUT = 3      /* or no memory; the error says which, and its message starts with the place */
} wits_hddl_status;

typedef struct wits_hddl_result {
    char *plan;       /* in the format of the 2020 planning competition, to be freed with free(); NULL unless solved */
    uint64_t work;    /* steps of search */
    uint32_t status;  /* a wits_hddl_status */
    uint32_t actions; /* in the plan */
    uint32_t spare[4];
} wits_hddl_result;

void wits_hddl_defaults(wits_hddl_def *def, size_t size);
wits_hddl_result wits_hddl_solve(const wits_hddl_def *def, wits_error *error);

#ifdef __cplusplus
}
#endif
#endif
