#include "support/test.h"

#include "cli/tools/clock.h"
#include "cli/tools/output.h"
#include "cli/tools/pool.h"
#include "cli/tools/queries.h"
#include "wits/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void count_call(void *context, uint32_t index)
{
    ((uint32_t *)context)[index]++;
}

TEST(the_pool_runs_every_job_once)
{
    static const uint32_t thread_counts[] = {0, 1, 2, 8};
    for (size_t i = 0; i < 4; i++) {
        cli_pool *pool = cli_pool_create(thread_counts[i], NULL);
        wits_tasks tasks = cli_pool_tasks(pool);
        uint32_t calls[50] = {0};
        for (uint32_t round = 0; round < 51 * 200; round++) {
            tasks.parallel_for(tasks.user, round % 51, count_call, calls);
            /* Long enough for the workers to fall asleep. */
            if (round % 1000 == 0)
                nanosleep(&(struct timespec){0, 2000000}, NULL);
        }
        for (uint32_t index = 0; index < 50; index++)
            assert_int_equal(calls[index], (50 - index) * 200);
        cli_pool_destroy(pool);
    }
}

typedef struct meeting {
    wits_tasks tasks;
    atomic_uint arrived, met;
    uint32_t calls[8][3];
} meeting;

static void meet(void *context, uint32_t index)
{
    meeting *m = context;
    m->arrived++;
    for (double until = cli_seconds() + 20; m->arrived < 8 && cli_seconds() < until;)
        sched_yield();
    m->met += m->arrived == 8;
    m->tasks.parallel_for(m->tasks.user, 3, count_call, m->calls[index]);
}

TEST(sleeping_workers_all_wake_and_jobs_may_nest)
{
    cli_pool *pool = cli_pool_create(8, NULL);
    nanosleep(&(struct timespec){0, 20000000}, NULL);
    meeting m = {cli_pool_tasks(pool)};
    m.tasks.parallel_for(m.tasks.user, 8, meet, &m);
    assert_int_equal(m.met, 8);
    for (int i = 0; i < 24; i++)
        assert_int_equal(m.calls[i / 3][i % 3], 1);
    cli_pool_destroy(pool);
}

static void assert_holds(const char *path, const char *text)
{
    size_t size;
    char *bytes = wits_read_file(path, 1000, &size, NULL);
    assert_non_null(bytes);
    assert_string_equal(bytes, text);
    free(bytes);
}

static void assert_no_temporary_files(void)
{
    DIR *folder = opendir(test_scratch(""));
    for (const struct dirent *entry; (entry = readdir(folder));)
        assert_null(strstr(entry->d_name, ".tmp"));
    closedir(folder);
}

static cli_output *start_writing(const char *path, const char *text)
{
    cli_output *output = cli_output_open(path, NULL);
    assert_non_null(output);
    fputs(text, cli_output_stream(output));
    fflush(cli_output_stream(output));
    return output;
}

TEST(a_file_changes_only_on_commit)
{
    const char *path = test_write("kept", "old");
    cli_output *dropped = start_writing(path, "dropped"), *kept = start_writing(path, "new");
    cli_output_discard(dropped);
    assert_holds(path, "old");
    assert_true(cli_output_commit(kept, NULL));
    assert_holds(path, "new");
    assert_no_temporary_files();
}

TEST(links_and_permissions_survive)
{
    const char *path = test_write("private", "old"), *link = test_scratch("link");
    assert_true(chmod(path, 0600) == 0 && symlink(path, link) == 0);
    assert_true(cli_write_file(link, "new", 3, NULL));
    assert_holds(path, "new");
    struct stat status;
    assert_true(stat(path, &status) == 0 && (status.st_mode & 0777) == 0600);
}

TEST(a_pipe_is_written_and_not_replaced)
{
    const char *path = test_scratch("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(cli_write_file(path, "through", 7, NULL));
    char text[16] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    close(reader);
}

/* Returns the status of a child process that does something to a path. */
static int in_child(bool (*act)(const char *path), const char *path)
{
    fflush(NULL);
    pid_t child = fork();
    if (child == 0)
        _exit(act(path) ? 0 : 1);
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

static bool write_to_redirected_output(const char *path)
{
    return freopen(path, "w", stdout) && fputs("a", stdout) >= 0 && cli_write_file("/dev/stdout", "b", 1, NULL) &&
           fputs("c", stdout) >= 0 && fflush(stdout) == 0;
}

static bool get_terminated(const char *path)
{
    start_writing(path, "half");
    return raise(SIGTERM) == 0;
}

static bool run_out_of_room(const char *path)
{
    wits_error error;
    signal(SIGXFSZ, SIG_IGN);
    return setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4}) == 0 && !cli_write_file(path, "too long", 8, &error) &&
           strstr(error.message, "too large");
}

TEST(standard_output_keeps_its_order)
{
    assert_int_equal(in_child(write_to_redirected_output, test_scratch("out")), 0);
    assert_holds(test_scratch("out"), "abc");
}

TEST(an_interrupt_or_a_failed_write_leaves_the_old_file)
{
    const char *path = test_write("kept", "old");
    int status = in_child(get_terminated, path);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    assert_int_equal(in_child(run_out_of_room, path), 0);
    assert_holds(path, "old");
    assert_no_temporary_files();
    assert_null(cli_output_open(test_scratch(""), NULL));
}

TEST(a_table_reads_the_same_however_it_was_saved)
{
    static const char *const spellings[] = {
        "1,2,3\t-4,5.5,6\n0,0,0\t7,8,9",
        "\357\273\2771,2,3\t-4,5.5,6\tyes\r\n\r\n\t\t\r\n0,0,0\t7,8,9\r\n",
        "# made by hand\rstart\tgoal\r\"1, 2, 3\"\t \"-4,+55e-1,6\" \r0,0,0\t7,8,9\r",
        "Export of May 3, 2024\n\nfrom;to\n1,2,3;-4,5.5,6\n;;\n0,0,0;7,8,9\n",
        "to,from\n\"-4,5.5,6\",\"1,2,3\",yes\n\"7,8,9\",\"0,0,0\",no\n",
        "name\tTo\tFrom\nfirst\t-4,5.5,6\t1,2,3\n\t7,8,9\t0,0,0\n",
    };
    const cli_query expected[] = {{{1, 2, 3}, {-4, 5.5f, 6}}, {{0, 0, 0}, {7, 8, 9}}};
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        cli_query *queries;
        uint32_t count;
        assert_true(cli_read_queries(test_write("table.tsv", spellings[i]), &queries, &count, NULL));
        assert_int_equal(count, 2);
        assert_memory_equal(queries, expected, sizeof expected);
        free(queries);
    }
}

TEST(a_bad_row_is_refused_at_its_place)
{
    static const struct {
        const char *text;
        uint32_t line, column;
    } faults[] = {
        {"1,2\t4,5,6\n", 1, 1},
        {"x1,2,3\t4,5,6\n", 1, 1},
        {"from\tto\r\n\r\n1,2,3\t4,nan,6\r\n", 3, 7},
        {"1,2,3\t4,5,6\nfrom\tto", 2, 1},
        {"1,2,3\t4,5,6\n1,2,3\n", 2, 6},
        {"1,2,3\t4,5,1e8\n", 1, 7},
        {"from\tto\n", 0, 0},
        {"nan,nan,nan\tnan,nan,nan\n", 1, 1},
        {"1,5,2,3\t4,5,6\n", 1, 1},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        cli_query *queries;
        uint32_t count;
        wits_error error;
        assert_false(cli_read_queries(test_write("table.tsv", faults[i].text), &queries, &count, &error));
        assert_null(queries);
        assert_int_equal(error.line, faults[i].line);
        assert_int_equal(error.column, faults[i].column);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pool_runs_every_job_once),
        cmocka_unit_test(sleeping_workers_all_wake_and_jobs_may_nest),
        cmocka_unit_test(a_file_changes_only_on_commit),
        cmocka_unit_test(links_and_permissions_survive),
        cmocka_unit_test(a_pipe_is_written_and_not_replaced),
        cmocka_unit_test(standard_output_keeps_its_order),
        cmocka_unit_test(an_interrupt_or_a_failed_write_leaves_the_old_file),
        cmocka_unit_test(a_table_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_bad_row_is_refused_at_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
