/* Judges a plan in the format of the 2020 planning competition. It shares no code with the planner or its reader. */
#ifndef TESTS_SUPPORT_VERIFIER_H
#define TESTS_SUPPORT_VERIFIER_H

/* "" if the plan solves the problem, or else its first fault. All three are texts, and the HDDL must be sound. */
const char *test_verify_plan(const char *domain, const char *problem, const char *plan);

#endif
