/* Writes docs/reference.md from the tables that drive cook, and checks that the page is up to date. With --write it
 * replaces the page instead, which is what `./dev reference` does. */
#include "support/test.h"

#include "cli/tools/output.h"
#include "compile/keys.h"
#include "compile/tree.h"
#include "sandbox/sandbox.h"
#include "wits/cook.h"
#include "world/vocabulary.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char PAGE[] = "docs/reference.md";

#define PHRASE(id, verb, object) "<actor> " verb object "|"
static const char HAPPENINGS[] = SANDBOX_HAPPENINGS(PHRASE);

enum {
    MOST_LISTS = 512,
    MOST_WRAPPINGS = 8 /* lists and tables in one another, which could go on for ever */
};

/* A list of keys. It is named after the shortest way to it, and printed once however many keys lead there. */
typedef struct key_list {
    const wits_schema *keys;
    const struct key_list *parent;
    char title[200];
} key_list;

typedef struct page {
    FILE *out;
    key_list lists[MOST_LISTS];
    size_t count;
} page;

static const key_list *find_list(const page *p, const wits_schema *keys)
{
    for (size_t i = 0; i < p->count; i++)
        if (p->lists[i].keys == keys)
            return &p->lists[i];
    return NULL;
}

static void add_list(page *p, const wits_schema *keys, const key_list *parent, const char *name)
{
    if (!keys || find_list(p, keys))
        return;
    assert_true(p->count < MOST_LISTS);
    key_list list = {keys, parent};
    bool nested = parent && parent->parent;
    snprintf(list.title, sizeof list.title, "%s%s%s", nested ? parent->title : "", nested ? "." : "", name);
    p->lists[p->count++] = list;
}

static bool wraps(const wits_schema *schema)
{
    return (schema->form == WITS_FORM_LIST || schema->form == WITS_FORM_TABLE) && schema->inner &&
           schema->inner->form != WITS_FORM_ANY;
}

static void find_nested_lists(page *p)
{
    for (size_t i = 0; i < p->count; i++)
        for (const wits_schema *key = p->lists[i].keys; key->name; key++) {
            const wits_schema *item = key;
            for (int depth = 0; depth < MOST_WRAPPINGS && wraps(item); depth++)
                item = item->inner;
            if (item->form == WITS_FORM_RECORD)
                add_list(p, item->inner, &p->lists[i], key->name);
        }
}

static void print_link(FILE *out, const char *title)
{
    fprintf(out, "[%s](#", title);
    for (const char *c = title; *c; c++)
        if (*c != '.')
            fputc(*c == ' ' ? '-' : tolower((unsigned char)*c), out);
    fputc(')', out);
}

static void print_help(FILE *out, const char *help)
{
    fputs(" | ", out);
    for (const char *c = help ? help : ""; *c; c++)
        fprintf(out, "%s%c", *c == '|' ? "\\" : "", *c);
    fputs(" |\n", out);
}

static void print_choices(FILE *out, const char *choices, const char *first, const char *between)
{
    for (const char *before = first; *choices; before = between) {
        size_t length = strcspn(choices, "|");
        fprintf(out, "%s`%.*s`", before, (int)length, choices);
        choices += length + (choices[length] == '|');
    }
}

static void print_form(const page *p, const wits_schema *schema, int depth)
{
    static const char *const words[] = {
        [WITS_FORM_BOOL] = "bool",       [WITS_FORM_NUMBER] = "number", [WITS_FORM_INTEGER] = "integer",
        [WITS_FORM_SECONDS] = "time",    [WITS_FORM_TEXT] = "text",     [WITS_FORM_NAME] = "name",
        [WITS_FORM_CHOICE] = "choice",   [WITS_FORM_POINT] = "point",   [WITS_FORM_CONDITION] = "condition",
        [WITS_FORM_FORMULA] = "formula", [WITS_FORM_RECORD] = "map",    [WITS_FORM_LIST] = "list",
        [WITS_FORM_TABLE] = "table",     [WITS_FORM_ANY] = "other",     [WITS_FORM_SETTINGS] = "settings"};
    assert_in_range(schema->form, WITS_FORM_BOOL, sizeof words / sizeof *words - 1);
    if (schema->form == WITS_FORM_RECORD && schema->inner) {
        const key_list *list = find_list(p, schema->inner);
        print_link(p->out, list ? list->title : "");
    } else if (schema->form == WITS_FORM_CHOICE && strcmp(schema->among, HAPPENINGS) == 0) {
        fputs("[happening](#happenings)", p->out);
    } else if (schema->form == WITS_FORM_CHOICE) {
        print_choices(p->out, schema->among, "", ", ");
    } else {
        fputs(words[schema->form], p->out);
        if (schema->among)
            fprintf(p->out, " (%s)", schema->among);
        if (schema->low < schema->high)
            fprintf(p->out, ", %.10g to %.10g", schema->low, schema->high);
        if (wraps(schema) && depth < MOST_WRAPPINGS) {
            fputs(" of ", p->out);
            print_form(p, schema->inner, depth + 1);
        }
    }
}

static void print_list(const page *p, const key_list *list)
{
    fprintf(p->out, "\n%s %s\n\n| key | value | meaning |\n|---|---|---|\n", list->parent ? "###" : "##", list->title);
    for (const wits_schema *key = list->keys; key->name; key++) {
        fprintf(p->out, "| `%s`%s%s | ", key->name, key->flags & WITS_SCHEMA_REQUIRED ? " (required)" : "",
                key->flags & WITS_SCHEMA_ONE_OF ? " (one of)" : "");
        print_form(p, key, 0);
        print_help(p->out, key->help);
    }
    for (size_t i = 0; i < p->count; i++)
        if (p->lists[i].parent == list)
            print_list(p, &p->lists[i]);
}

static void print_keys(page *p)
{
    find_nested_lists(p);
    for (size_t i = 0; i < p->count; i++)
        if (!p->lists[i].parent)
            print_list(p, &p->lists[i]);
}

static void print_facts(FILE *out)
{
    static const char *const owners[] = {[WT_SCOPE_SELF] = "self.", [WT_SCOPE_REMEMBERED] = "OTHER.",
                                         [WT_SCOPE_COMMON] = "",    [WT_SCOPE_PLACE] = "PLACE.",
                                         [WT_SCOPE_PAIR] = "",      [WT_SCOPE_SOURCE] = "for_each: "};
    fputs("\n## Built-in facts\n\n`OTHER` is any entity, such as `target`. Facts about it come from the agent's "
          "memory.\n\n"
          "| fact | type | meaning |\n|---|---|---|\n",
          out);
    const wt_fact_kind *fact;
    for (size_t scope = 0; scope < sizeof owners / sizeof *owners; scope++)
        for (uint32_t i = 0; (fact = wt_built_in_fact(i)) != NULL; i++) {
            if (fact->scope != scope)
                continue;
            fprintf(out, "| `%s%s", owners[scope], fact->name);
            if (fact->argument || scope == WT_SCOPE_PAIR)
                fprintf(out, "(%s)", fact->argument ? fact->argument : "PLACE, PLACE");
            fprintf(out, "` | %s", wt_type_text(fact->type));
            print_help(out, fact->help);
        }
}

static void print_actions(FILE *out)
{
    fputs("\n## Built-in actions\n\nA parameter without a default is required. *Needs* is the section that the "
          "archetype must "
          "have.\n\n| action | parameters | needs | meaning |\n|---|---|---|---|\n",
          out);
    const wt_action_kind *action;
    for (uint32_t i = 0; (action = wt_built_in_action(i)) != NULL; i++) {
        fprintf(out, "| `%s`%s%s | ", action->name, action->traits & WT_INSTANT ? " (instant)" : "",
                action->traits & WT_IS_INPUT ? " (input)" : "");
        for (uint32_t k = 0; action->parameters && action->parameters[k].name; k++) {
            const wt_parameter *parameter = &action->parameters[k];
            fprintf(out, "%s`%s`: %s", k > 0 ? "; " : "", parameter->name,
                    parameter->among ? parameter->among : wt_type_text(parameter->type));
            if (parameter->fallback)
                fprintf(out, " = `%s`", parameter->fallback);
        }
        fprintf(out, " | %s",
                action->traits & WT_NEEDS_GROUP   ? "`group`"
                : action->traits & WT_NEEDS_POWER ? "`omniscient`"
                : action->traits & WT_NEEDS_LEGS  ? "`move`"
                : action->traits & WT_NEEDS_BODY  ? "`body`"
                                                  : "");
        print_help(out, action->help);
    }
}

static const char *type_or_any(wits_type type)
{
    return type == WITS_TYPE_NONE ? "any" : wt_type_text(type);
}

static void print_functions(FILE *out)
{
    fputs("\n## Functions\n\n| function | type | meaning |\n|---|---|---|\n", out);
    for (const wt_function *function = wt_functions; function->name; function++) {
        fprintf(out, "| `%s(", function->name);
        for (uint32_t i = 0; i < function->count; i++)
            fprintf(out, "%s%s", i > 0 ? ", " : "", type_or_any(function->arguments[i]));
        fprintf(out, ")` | %s", type_or_any(function->result));
        print_help(out, function->help);
    }
}

typedef struct code {
    int number;
    const char *name, *text;
} code;

#define CODE(name, number, text) {number, #name, text},

static void print_codes(FILE *out, const char *title, const code *codes)
{
    fprintf(out, "\n## %s\n\n| number | in C | meaning |\n|---|---|---|\n", title);
    for (; codes->name; codes++) {
        fprintf(out, "| %d | `%s`", codes->number, codes->name);
        print_help(out, codes->text);
    }
}

static const char PREFACE[] =
    "# Reference\n\n"
    "`./dev reference` writes this page from the tables that the compiler checks data against. Change those, not "
    "this.\n[Trees](trees.md) has the verbs and modifiers of a brain.\n\n"
    "| value | is written as |\n|---|---|\n"
    "| time | `2`, `0.5s` or `300ms` |\n"
    "| point | `[x, y, z]`, in metres with Y up |\n"
    "| condition, formula | an [expression](expressions.md) that is a bool, or a number |\n"
    "| name | a word; brackets say what it must be the name of |\n"
    "| list | `[a, b]`; a single item needs no brackets |\n"
    "| table | a map whose keys are names of your choice, or of what the brackets say |\n"
    "| settings | a map from such names to expressions |\n\n"
    "A map has exactly one of the keys that are marked *one of*.\n";

/* The text is to be freed. `roots` ends with one that has no keys. */
static char *write_page(const key_list *roots)
{
    static const code reasons[] = {WITS_REASONS(CODE){0}};
    static const code diagnostics[] = {WITS_DIAGNOSTICS(CODE){0}};
    static const code results[] = {WITS_RESULTS(CODE){0}};
    page p = {0};
    char *text = NULL;
    size_t size;
    p.out = open_memstream(&text, &size);
    assert_non_null(p.out);
    fputs(PREFACE, p.out);
    for (; roots->keys; roots++)
        add_list(&p, roots->keys, NULL, roots->title);
    print_keys(&p);
    print_facts(p.out);
    print_actions(p.out);
    print_functions(p.out);
    fputs("\n## Happenings\n\n[Scenarios](scenarios.md#happenings) says when each comes.\n", p.out);
    print_choices(p.out, HAPPENINGS, "\n- ", "\n- ");
    fputc('\n', p.out);
    print_codes(p.out, "Reasons", reasons + 1);
    print_codes(p.out, "Diagnostics", diagnostics);
    print_codes(p.out, "Results", results);
    fclose(p.out);
    return text;
}

static const key_list ROOTS[] = {
    {wt_top_keys, .title = "Top-level keys"},
    {sandbox_schema, .title = "Sandbox keys"},
    {wt_value_keys, .title = "Declaring a value"},
    {wt_fact_keys, .title = "Declaring a fact"},
    {wt_waypoint_keys, .title = "Waypoints"},
    {wt_utility_keys, .title = "Utility"},
    {wt_option_keys, .title = "Options"},
    {wt_consideration_keys, .title = "Considerations"},
    {wt_plan_keys, .title = "Plans"},
    {0},
};

TEST(the_page_is_up_to_date)
{
    char *fresh = write_page(ROOTS);
    const char *stored = test_read(PAGE, NULL);
    bool same = strcmp(fresh, stored) == 0;
    free(fresh);
    if (!same)
        fail_msg("%s is stale; run ./dev reference", PAGE);
}

TEST(shared_and_recursive_lists_are_printed_once)
{
    wits_schema shape[] = {{"radius", WITS_FORM_NUMBER, "a|b"}, {"parts", WITS_FORM_LIST, ""}, {0}};
    const wits_schema one_shape = {.form = WITS_FORM_RECORD, .inner = shape};
    shape[1].inner = &one_shape;
    const wits_schema top[] = {{"see", WITS_FORM_RECORD, "", shape}, {"hear", WITS_FORM_RECORD, "", shape}, {0}};
    char *text = write_page((const key_list[]){{top, .title = "Top"}, {0}});
    assert_contains(text, "| `hear` | [see](#see) |");
    assert_contains(text, "| `parts` | list of [see](#see) |");
    assert_contains(text, "| `radius` | number | a\\|b |");
    assert_null(strstr(text, "### hear"));
    free(text);
}

static int count_missing(const char *path, const char *text, const char *word)
{
    char quoted[100];
    snprintf(quoted, sizeof quoted, "`%s`", word);
    if (strstr(text, quoted))
        return 0;
    print_message("%s does not mention %s\n", path, word);
    return 1;
}

/* These tables have no help of their own, so prose describes them. */
TEST(the_manual_has_every_verb_modifier_and_record)
{
    int missing = 0;
    const char *trees = test_read("docs/trees.md", NULL);
    for (const wt_tree_key *key = wt_verbs; key->name; key++)
        missing += count_missing("docs/trees.md", trees, key->name);
    for (const wt_tree_key *key = wt_modifiers; key->name; key++)
        missing += count_missing("docs/trees.md", trees, key->name);
    const char *commands = test_read("docs/debugger.md", NULL);
    for (uint32_t type = 1; type < 256; type++)
        if (strcmp(wits_event_type_text(type), wits_event_type_text(0)) != 0)
            missing += count_missing("docs/debugger.md", commands, wits_event_type_text(type));
    assert_int_equal(missing, 0);
}

/* Such a parameter would take the key from data that means the modifier. */
TEST(no_built_in_verb_hides_a_modifier)
{
    const wt_action_kind *action;
    for (uint32_t i = 0; (action = wt_built_in_action(i)) != NULL; i++)
        for (const wt_parameter *p = action->parameters; p && p->name; p++)
            assert_null(wt_find_tree_key(wt_modifiers, p->name));
    for (const wt_tree_key *verb = wt_verbs; verb->name; verb++)
        assert_false(verb->companion && wt_find_tree_key(wt_modifiers, verb->companion));
}

static int replace_page(void)
{
    wits_error error;
    char *text = write_page(ROOTS);
    bool written = cli_write_file(PAGE, text, strlen(text), &error);
    free(text);
    if (!written)
        fprintf(stderr, "%s\n", error.message);
    return !written;
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--write") == 0)
        return replace_page();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_is_up_to_date),
        cmocka_unit_test(shared_and_recursive_lists_are_printed_once),
        cmocka_unit_test(the_manual_has_every_verb_modifier_and_record),
        cmocka_unit_test(no_built_in_verb_hides_a_modifier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
