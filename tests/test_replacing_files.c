/* The debug library's writes, of traces and of a game's own data files, are whole or not at all. */
#include "support/test.h"

#include "debug/bytes.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const wd_bytes NEW = {(unsigned char[20000]){'n'}, 20000};

/* The disk fills after 5000 bytes, which either fails the write or kills the writer in the middle of it. */
static int replace_in_child(const char *path, void (*on_full)(int))
{
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, on_full);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){5000, 5000});
        _exit(wd_replace_file(path, &NEW, NULL));
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(a_full_disk_or_a_kill_leaves_the_old_file)
{
    const char *path = test_write("kept", "old");
    int status = replace_in_child(path, SIG_IGN);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == WITS_ERROR_FILE);
    status = replace_in_child(path, SIG_DFL);
    assert_true(WIFSIGNALED(status));
    assert_string_equal(test_read(path, NULL), "old");
}

/* In a container, a game has the same process number each time. */
TEST(what_a_killed_writer_left_is_not_in_the_way)
{
    const char *path = test_write("again", "old");
    test_write(test_format("again.%ld.tmp", (long)getpid()), "half");
    assert_int_equal(wd_replace_file(path, &NEW, NULL), WITS_OK);
    assert_string_equal(test_read(path, NULL), "n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_or_a_kill_leaves_the_old_file),
        cmocka_unit_test(what_a_killed_writer_left_is_not_in_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
