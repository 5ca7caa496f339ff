/* Holds the code to its architecture: includes point down, and the runtime needs nothing but a little of libc. */
#include "support/program.h"
#include "support/test.h"

#include "wits/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each list is words with a space on either side. */
static const char layers[] = " core space nav facts mind sense move tactics group world ";
static const char cook_headers[] = " wits/cook.h wits/hddl.h wits/level.h wits/files.h wits/spelling.h ";
static const char runtime_system_headers[] =
    " assert.h float.h inttypes.h limits.h math.h stdalign.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h"
    " string.h fenv.h cpuid.h intrin.h immintrin.h emmintrin.h xmmintrin.h arm_neon.h ";

/* The maths here is exact by definition, so every platform agrees on it. */
static const char runtime_imports[] =
    " calloc malloc free memchr memcmp bcmp memcpy memmove memset strchr strcmp strcspn strlen strncmp strrchr strspn"
    " strstr snprintf vsnprintf abs llabs sqrt sqrtf fabs fabsf floor floorf ceil ceilf trunc truncf round roundf"
    " llround llroundf fmod fmodf copysign copysignf"
    " __assert_fail __stack_chk_fail __stack_chk_guard __memcpy_chk __memmove_chk __memset_chk __snprintf_chk"
    " __vsnprintf_chk __popcountdi2 _GLOBAL_OFFSET_TABLE_ ";

static const char *find_word(const char *list, const char *word)
{
    char spaced[300];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(list, spaced);
}

typedef struct folder {
    char name[100];
} folder;

static folder first_folder(const char *path)
{
    folder found;
    snprintf(found.name, sizeof found.name, "%.*s", strchr(path, '/') ? (int)strcspn(path, "/") : 0, path);
    return found;
}

static bool layer_may_use(const char *own, const char *other)
{
    if (!find_word(layers, own) || !find_word(layers, other) || find_word(layers, other) > find_word(layers, own))
        return false;
    return !find_word(" facts mind ", own) || !find_word(" space nav ", other);
}

static bool runtime_may_include(const char *layer, const char *header, bool quoted)
{
    folder target = first_folder(header);
    if (strcmp(header, "wits/space.h") == 0)
        return layer_may_use(layer, "space");
    if (strcmp(header, "wits/nav.h") == 0)
        return layer_may_use(layer, "nav");
    if (strcmp(target.name, "wits") == 0)
        return !find_word(cook_headers, header);
    if (!quoted)
        return find_word(runtime_system_headers, header);
    return layer_may_use(layer, target.name[0] ? target.name : layer);
}

/* `file` is relative to the project's root, and `header` is as written. */
static bool may_include(const char *file, const char *header, bool quoted)
{
    folder part = first_folder(file), target = first_folder(header);
    if (strstr(header, ".."))
        return false;
    if (strcmp(part.name, "src") == 0)
        return runtime_may_include(first_folder(file + strlen("src/")).name, header, quoted);
    if (strcmp(part.name, "include") == 0 && strcmp(target.name, "wits") == 0)
        return !find_word(cook_headers, header) || find_word(cook_headers, file + strlen("include/"));
    if (strcmp(part.name, "include") == 0)
        return !quoted && find_word(runtime_system_headers, header);
    if (strcmp(part.name, "cook") == 0)
        return !find_word(" debug sandbox cli samples tests bench ", target.name);
    /* The test of fairness moves players in the middle of a step, which the API forbids. */
    if (strcmp(file, "cli/tools/twins.c") == 0 && strcmp(header, "world/world.h") == 0)
        return true;
    if (strcmp(part.name, "debug") == 0 &&
        (strcmp(header, "core/error.h") == 0 || find_word(" sandbox cli samples ", target.name)))
        return strcmp(target.name, "core") == 0;
    if (find_word(layers, target.name) || find_word(" src cook tests bench ", target.name))
        return false;
    return strcmp(part.name, "sandbox") != 0 ||
           (!find_word(cook_headers, header) && !find_word(" debug cli samples ", target.name));
}

/* Prints the includes that break the rules, and returns how many they are. */
static int check_source(const char *file, const char *text)
{
    int faults = 0;
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        char quote, header[200];
        const char *start = line + strspn(line, "\n\r \t");
        if (*start != '#' || sscanf(start, "# include %c%199[^\">]", &quote, header) != 2 ||
            may_include(file, header, quote == '"'))
            continue;
        print_message("%s must not include %s\n", file, header);
        faults++;
    }
    return faults;
}

static int files_seen, faults_seen;

static int check_file(const char *path, const struct stat *status, int type)
{
    (void)status;
    const char *extension = strrchr(path, '.');
    if (type != FTW_F || !extension || !find_word(" .c .h .cpp .inc ", extension))
        return 0;
    size_t size;
    char *text = wits_read_file(path, 1 << 24, &size, NULL);
    assert_non_null(text);
    faults_seen += size > 0 ? check_source(path, text) : 0;
    files_seen++;
    free(text);
    return 0;
}

TEST(includes_point_down)
{
    static const char *const parts[] = {"include", "src", "cook", "debug", "sandbox", "cli", "samples"};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        ftw(parts[i], check_file, 8);
    assert_true(files_seen > 50);
    assert_int_equal(faults_seen, 0);
}

TEST(includes_that_point_up_are_noticed)
{
    static const char *const wrong[][2] = {
        {"src/core/a.c", "space/bvh.h"},      {"src/space/a.c", "wits/nav.h"},
        {"src/mind/a.c", "nav/mesh.h"},       {"src/facts/a.c", "wits/space.h"},
        {"src/sense/a.c", "move/mover.h"},    {"src/world/a.c", "wits/cook.h"},
        {"src/world/a.c", "cli/cli.h"},       {"src/core/a.c", "../world/world.h"},
        {"src/new/a.c", "core/maths.h"},      {"cook/a.c", "sandbox/sandbox.h"},
        {"sandbox/a.c", "wits/level.h"},      {"sandbox/a.c", "core/maths.h"},
        {"cli/a.c", "src/core/maths.h"},      {"samples/a.c", "cook/yaml.h"},
        {"include/wits/a.h", "wits/files.h"}, {"include/wits/a.h", "core/maths.h"},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof wrong[0]; i++)
        assert_false(may_include(wrong[i][0], wrong[i][1], true));
    assert_int_equal(check_source("src/nav/example.c", "#include \"space/bvh.h\"\n#  include <pthread.h>\n"), 1);
}

typedef struct symbols {
    char defined[1 << 18], imported[1 << 18], writable[1 << 14], foreign[1 << 14];
} symbols;

static void append(char *list, size_t size, const char *word)
{
    size_t used = strlen(list);
    if (!find_word(list, word))
        assert_true((size_t)snprintf(list + used, size - used, used ? "%s " : " %s ", word) < size - used);
}

static void note_symbol(symbols *found, const char *line)
{
    char name[256], kind, section[100];
    if (sscanf(line, "%255[^ |] |%*[^|]| %c |%*[^|]|%*[^|]|%*[^|]|%99s", name, &kind, section) != 3)
        return;
    if (kind == 'U')
        append(found->imported, sizeof found->imported, name);
    else if (kind >= 'A' && kind <= 'Z')
        append(found->defined, sizeof found->defined, name);
    /* A constant that holds addresses is written once, by the loader. */
    if (strchr("bBCdDgGsSV", kind) && !strstr(section, ".rel.ro"))
        append(found->writable, sizeof found->writable, name);
}

static const symbols *read_symbols(const char *library)
{
#ifdef WITS_SANITIZED
    print_message("skipped: sanitizers and coverage add globals and imports of their own\n");
    skip();
#endif
    static symbols found;
    memset(&found, 0, sizeof found);
    char line[1024];
    snprintf(line, sizeof line, "nm -f sysv '%s/%s'", WITS_BUILD, library);
    FILE *listing = popen(line, "r");
    assert_non_null(listing);
    while (fgets(line, sizeof line, listing))
        note_symbol(&found, line);
    assert_int_equal(pclose(listing), 0);
    for (char *name = strtok(found.imported, " "); name; name = strtok(NULL, " "))
        if (!find_word(found.defined, name) && !find_word(runtime_imports, name))
            append(found.foreign, sizeof found.foreign, name);
    return &found;
}

TEST(the_runtime_has_no_writable_globals_and_few_imports)
{
    const symbols *runtime = read_symbols("libwits.a");
    assert_contains(runtime->defined, " wits_version ");
    assert_string_equal(runtime->writable, "");
    assert_string_equal(runtime->foreign, "");
}

TEST(globals_and_imports_are_noticed_in_the_tools)
{
    const symbols *tools = read_symbols("cli/libwits_tools.a");
    assert_contains(tools->writable, " pending ");
    assert_contains(tools->foreign, " qsort ");
    assert_contains(tools->foreign, " atan2f ");
    assert_contains(tools->foreign, " pthread_create ");
}

/* A linker takes the first of two such definitions without a word, if nothing else needs the other's file. */
TEST(no_symbol_is_defined_twice_across_the_libraries)
{
    static const char listing[] = "(cd '" WITS_BUILD "' && nm -g --defined-only libwits.a cook/libwits_cook.a "
                                  "sandbox/libwits_sandbox.a cli/libwits_tools.a tests/libwits_test_support.a) > all";
    static const char repeats[] = "awk '$2 ~ /^[BDRT]$/ && seen[$3]++ == 1 { print $3 }'";
    test_shell_ending(0, listing);
    assert_string_equal(test_shell_ending(0, test_format("%s all", repeats)).out, "");
    assert_contains(test_shell_ending(0, test_format("%s all all", repeats)).out, "wits_version\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(includes_point_down),
        cmocka_unit_test(includes_that_point_up_are_noticed),
        cmocka_unit_test(the_runtime_has_no_writable_globals_and_few_imports),
        cmocka_unit_test(globals_and_imports_are_noticed_in_the_tools),
        cmocka_unit_test(no_symbol_is_defined_twice_across_the_libraries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
