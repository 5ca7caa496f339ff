/* Running the `wits` program. */
#ifndef TESTS_SUPPORT_PROGRAM_H
#define TESTS_SUPPORT_PROGRAM_H

typedef struct test_outcome {
    int status;
    const char *out, *err; /* they last until exit */
} test_outcome;

/* Runs a line of shell in the scratch folder, with the program on the path. */
test_outcome test_shell(const char *line);

/* The same, where another exit status fails the test. */
test_outcome test_shell_ending(int status, const char *line);

#endif
