/* An input is a domain, a zero and a problem. */
#include "fuzz/fuzz.h"

#include "wits/hddl.h"

#include <stdlib.h>
#include <string.h>

void sow_hddl(void)
{
    char *domain = fuzz_project_file("tests/fuzz/samples/domain.hddl");
    char *problem = fuzz_project_file("tests/fuzz/samples/problem.hddl");
    const size_t first = strlen(domain) + 1, size = first + strlen(problem);
    char *both = malloc(size);
    fuzz_require(both);
    memcpy(both, domain, first);
    memcpy(both + first, problem, size - first);
    fuzz_seed(both, size);
    free(both);
    free(problem);
    free(domain);
}

bool fuzz_hddl(char *input, size_t size)
{
    wits_hddl_def def;
    wits_hddl_defaults(&def, sizeof def);
    def.domain_path = "domain";
    def.problem_path = "problem";
    def.domain_text = input;
    def.problem_text = input + strlen(input) + (strlen(input) < size);
    def.budget = 5000;
    wits_error error = {0};
    const wits_hddl_result result = wits_hddl_solve(&def, &error);
    fuzz_require((result.status == WITS_HDDL_SOLVED) == (result.plan != NULL));
    fuzz_require(result.status != WITS_HDDL_BAD_INPUT || error.message[0]);
    free(result.plan);
    return result.status == WITS_HDDL_SOLVED;
}
