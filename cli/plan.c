#include "cli/cli.h"
#include "cli/tools/clock.h"
#include "wits/hddl.h"

#include <inttypes.h>
#include <stdlib.h>

static cli_status run(const cli_arguments *arguments)
{
    static const char *const outcomes[] = {"solved", "unsolvable", "out_of_budget"};
    wits_hddl_def def;
    wits_hddl_defaults(&def, sizeof def);
    def.domain_path = arguments->operands[0];
    def.problem_path = arguments->operands[1];
    def.budget = cli_integer(arguments, "budget", def.budget);
    wits_error error;
    const double start = cli_seconds();
    const wits_hddl_result result = wits_hddl_solve(&def, &error);
    if (result.status == WITS_HDDL_BAD_INPUT) {
        fprintf(stderr, "%s%s\n", error.line ? "" : "wits: ", error.message);
        return CLI_BAD_INPUT;
    }
    cli_status status = CLI_DONE;
    if (arguments->json)
        status = cli_print_json(json_pack("{sssIsIsoso}", "result", outcomes[result.status], "actions",
                                          (json_int_t)result.actions, "work", (json_int_t)result.work, "seconds",
                                          wd_json_float((float)(cli_seconds() - start)), "plan",
                                          result.plan ? wd_json_text(result.plan) : json_null()));
    else if (result.plan)
        fputs(result.plan, stdout);
    if (result.status == WITS_HDDL_UNSOLVABLE)
        fputs("no plan exists: every way to do the problem's tasks has been tried\n", stderr);
    if (result.status == WITS_HDDL_OUT_OF_BUDGET)
        fprintf(stderr, "no plan was found in %" PRIu64 " steps of search; there may be one with a larger --budget\n",
                result.work);
    free(result.plan);
    return status != CLI_DONE || result.status == WITS_HDDL_SOLVED ? status : CLI_FAILED;
}

static const cli_option options[] = {{"budget", CLI_INTEGER, "STEPS",
                                      "how much to search before giving up (default: 1000000000, under a minute)", 1,
                                      1e15},
                                     {0}};

const cli_command cli_plan_command = {
    .name = "plan",
    .usage = "DOMAIN.hddl PROBLEM.hddl",
    .summary = "solve a total-order HDDL problem with the agents' planner",
    .details =
        "The plan is printed with its decomposition, in the format of the 2020 International Planning Competition.\n"
        "The exit status is 1 if there is no plan, or if none is found within the budget.",
    .options = options,
    .least_operands = 2,
    .most_operands = 2,
    .run = run,
};
