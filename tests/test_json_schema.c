/* Writes the JSON Schema for editors from the tables that drive cook, and checks that the file is up to date. With
 * --write it replaces the file instead. It names keys and leaves types to cook, which takes many forms of one value. */
#include "support/test.h"

#include "cli/tools/output.h"
#include "compile/keys.h"
#include "compile/tree.h"
#include "sandbox/sandbox.h"
#include "world/vocabulary.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char PATH[] = "docs/wits.schema.json";

static json_t *step_reference(void)
{
    return json_pack("{ss}", "$ref", "#/definitions/step");
}

static json_t *describe(const wits_schema *key, const char *parent);

static void add_keys(json_t *properties, const wits_schema *keys, const char *parent)
{
    for (; keys->name; keys++) {
        json_t *property = describe(keys, parent);
        json_object_set_new(property, "description", json_string(keys->help));
        json_object_set_new(properties, keys->name, property);
    }
}

/* "<<" is YAML's merge key. */
static json_t *record(const wits_schema *keys, const char *name)
{
    json_t *properties = json_pack("{s{}}", "<<");
    add_keys(properties, keys, name);
    return json_pack("{sosb}", "properties", properties, "additionalProperties", false);
}

static bool is_one_of(const char *name, const char *names)
{
    return name && strstr(names, test_format(" %s ", name));
}

static json_t *choices(const char *among)
{
    json_t *words = json_array();
    for (size_t length; *among; among += length + (among[length] != 0))
        json_array_append_new(words, json_stringn(among, length = strcspn(among, "|")));
    return json_pack("{so}", "examples", words);
}

static json_t *describe(const wits_schema *key, const char *parent)
{
    const char *name = key->name ? key->name : parent;
    if (key->form == WITS_FORM_ANY && is_one_of(name, " brain script do subtrees intents "))
        return json_pack("{s[o]}", "allOf", step_reference());
    if (key->form == WITS_FORM_RECORD && key->inner)
        return record(key->inner, name);
    if (key->form == WITS_FORM_TABLE && key->inner)
        return json_pack("{so}", "additionalProperties", describe(key->inner, name));
    if (key->form == WITS_FORM_LIST && key->inner)
        return json_pack("{so}", "items", describe(key->inner, name));
    if (key->form == WITS_FORM_BOOL)
        return json_pack("{s[bb]}", "examples", true, false);
    return key->form == WITS_FORM_CHOICE && !strchr(key->among, '<') ? choices(key->among) : json_object();
}

/* Its keys are open, since they include the data's own subtrees and actions. */
static json_t *step(void)
{
    json_t *properties = json_object();
    const wt_action_kind *action;
    for (uint32_t i = 0; (action = wt_built_in_action(i)) != NULL; i++)
        json_object_set_new(properties, action->name, json_pack("{ss}", "description", action->help));
    for (const wt_tree_key *key = wt_modifiers; key->name; key++)
        json_object_set_new(properties, key->name, json_pack("{ss}", "description", "A modifier; see docs/trees.md."));
    for (const wt_tree_key *key = wt_verbs; key->name; key++)
        json_object_set_new(properties, key->name, json_pack("{ss}", "description", "A verb; see docs/trees.md."));
    const char *name;
    json_t *property;
    json_object_foreach(properties, name, property)
    {
        if (is_one_of(name, " do sequence first_of try_each each_tick parallel random utility with "))
            json_object_set_new(property, "allOf", json_pack("[o]", step_reference()));
        if (is_one_of(name, " states schedule "))
            json_object_set_new(property, "additionalProperties", step_reference());
    }
    return json_pack("{soso}", "properties", properties, "items", step_reference());
}

static const char *write_schema(void)
{
    json_t *root = record(wt_top_keys, NULL);
    add_keys(json_object_get(root, "properties"), sandbox_schema, NULL);
    json_object_update_new(root, json_pack("{sssss{so}}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
                                           "Wits data", "definitions", "step", step()));
    char *text = test_keep(json_dumps(root, JSON_INDENT(1)), free);
    json_decref(root);
    return test_format("%s\n", text);
}

TEST(the_schema_is_up_to_date)
{
    if (strcmp(write_schema(), test_read(PATH, NULL)) != 0)
        fail_msg("%s is stale; run ./dev reference", PATH);
}

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "--write") == 0) {
        const char *text = write_schema();
        return !cli_write_file(PATH, text, strlen(text), &(wits_error){0});
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_schema_is_up_to_date)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
