#include "cli/props.h"
#include "cli/scenario.h"
#include "cli/tools/pool.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const KINDS[] = {
    [WITS_COVER_CROUCH] = "crouch", [WITS_COVER_PEEK] = "peek", [WITS_COVER_CROUCH_PEEK] = "crouch_peek"};
static const char *const BODY_OPTIONS[] = {"radius", "height", "step", "slope", NULL};
static const char LEVEL_BODY[] = "body"; /* the archetype that a bare level is cooked for */

typedef struct listing {
    const cli_arguments *arguments;
    const wits_pack *pack;
    wits_world *world;
    const char *archetype;
    wits_cover *covers;
    uint32_t count;
} listing;

static const char *file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool is_level(const char *path)
{
    static const char *const endings[] = {".obj", ".gltf", ".glb", ".fbx"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return true;
    return false;
}

/* The data file that a level stands for, as JSON, which is also YAML. */
static char *describe_level(const cli_arguments *arguments)
{
    json_t *body = json_object(),
           *level = json_pack("{sssb}", "file", file_name(arguments->operands[0]), "cover", true);
    for (const char *const *name = BODY_OPTIONS; *name; name++)
        if (cli_given(arguments, *name))
            json_object_set_new(body, *name, json_real(cli_number(arguments, *name, 0)));
    if (cli_given(arguments, "unit"))
        json_object_set_new(level, "unit", json_real(cli_number(arguments, "unit", 0)));
    if (cli_given(arguments, "up"))
        json_object_set_new(level, "up", json_string(cli_integer(arguments, "up", 0) == 0 ? "y" : "z"));
    json_t *data = json_pack("{s{s{s{}so}}so}", "archetypes", LEVEL_BODY, "move", "body", body, "level", level);
    char *text = json_dumps(data, JSON_REAL_PRECISION(9));
    json_decref(data);
    return text;
}

/* Faults are reported without their places, which are in text that the user has not seen. */
static cli_scenario cook_level(const cli_arguments *arguments, wits_tasks tasks)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    char *text = describe_level(arguments);
    def.path = arguments->operands[0];
    def.text = text;
    def.tasks = tasks;
    def.progress = cli_bake_progress;
    wits_error error = {WITS_ERROR_ARGUMENT, .message = "its name is not UTF-8"};
    cli_scenario scenario = {NULL, text ? wits_cook(&def, &error) : NULL};
    free(text);
    wits_diagnostic fault;
    for (uint32_t i = 0; wits_cooked_diagnostic(scenario.cooked, i, &fault); i++)
        fprintf(stderr, "%s: %s%s\n", def.path, fault.is_error ? "" : "warning: ", fault.message);
    wits_pack_def pack;
    wits_pack_defaults(&pack, sizeof pack);
    pack.bytes = wits_cooked_bytes(scenario.cooked, &pack.byte_count);
    scenario.pack = pack.bytes ? wits_pack_create(&pack, &error) : NULL;
    if (!scenario.cooked || (pack.bytes && !scenario.pack))
        cli_report(def.path, &error);
    return scenario;
}

/* The first in the cast of those who have the most covers, or NULL. */
static const char *best_covered(const listing *l)
{
    const char *best = NULL;
    uint32_t most = 0;
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(l->pack, i, &entry); i++) {
        const char *archetype = wits_pack_text(l->pack, entry.archetype);
        const uint32_t count = wits_get_covers(l->world, archetype, 0, NULL, 0);
        if (!best || count > most) {
            best = archetype;
            most = count;
        }
    }
    return best;
}

/* "level", or an occluder's name, or "occluder" if it has none. */
static const char *source_of(const listing *l, const wits_cover *cover)
{
    wits_fixture fixture;
    wits_fixture_defaults(&fixture, sizeof fixture);
    if (!cover->fixture || wits_get_fixture(l->world, cover->fixture, &fixture) != WITS_OK)
        return "level";
    return fixture.name ? wits_pack_text(l->pack, fixture.name) : "occluder";
}

static cli_status print_json(const listing *l)
{
    json_t *covers = json_array();
    for (const wits_cover *c = l->covers; c < l->covers + l->count; c++)
        if (json_array_append_new(covers,
                                  json_pack("{sssosososo}", "kind", KINDS[c->kind], "hide", wd_json_point(c->hide),
                                            "fire", wd_json_point(c->fire), "facing", wd_json_point(c->facing),
                                            "source", wd_json_text(source_of(l, c)))) != 0) {
            json_decref(covers);
            return cli_complain("out of memory");
        }
    return cli_print_json(
        json_pack("{ss?so}", "archetype", l->archetype == LEVEL_BODY ? NULL : l->archetype, "covers", covers));
}

static void summarise(const listing *l, char *text, size_t capacity)
{
    uint32_t counts[WITS_COVER_CROUCH_PEEK + 1] = {0};
    for (uint32_t i = 0; i < l->count; i++)
        counts[l->covers[i].kind]++;
    const bool named = l->archetype != LEVEL_BODY;
    snprintf(text, capacity, "%u cover%s%s%.80s: %u crouch, %u peek, %u crouch_peek", l->count, cli_plural(l->count),
             named ? " for " : "", named ? l->archetype : "", counts[WITS_COVER_CROUCH], counts[WITS_COVER_PEEK],
             counts[WITS_COVER_CROUCH_PEEK]);
}

static cli_status report(const listing *l)
{
    const char *path = l->arguments->operands[0];
    char summary[200];
    summarise(l, summary, sizeof summary);
    if (cli_given(l->arguments, "picture")) {
        cli_prop props[CLI_MOST_PROPS];
        const cli_picture picture = {file_name(path),
                                     summary,
                                     wits_pack_triangles(l->pack),
                                     wits_pack_polygons(l->pack, l->archetype),
                                     .props = props,
                                     .prop_count = cli_list_props(l->world, props),
                                     .covers = l->covers,
                                     .cover_count = l->count};
        wits_error error;
        if (!cli_picture_write(&picture, cli_text(l->arguments, "picture"), &error))
            return cli_report(NULL, &error);
    }
    if (l->count == 0 && l->archetype != LEVEL_BODY)
        fprintf(stderr,
                "%s: note: a level's own covers are found only for a body that walks, and only if its brain "
                "asks 'among: cover' or the level has 'cover: true'\n",
                path);
    if (l->arguments->json)
        return print_json(l);
    puts(summary);
    for (const wits_cover *c = l->covers; c < l->covers + l->count; c++)
        printf("%s\t%.3f,%.3f,%.3f\t%.3f,%.3f,%.3f\t%.0f\t%s\n", KINDS[c->kind], c->hide.x, c->hide.y, c->hide.z,
               c->fire.x, c->fire.y, c->fire.z, roundf(wits_direction_heading(c->facing)) + 0.0f, source_of(l, c));
    return CLI_DONE;
}

static cli_status list(listing *l)
{
    const char *path = l->arguments->operands[0];
    l->archetype = l->archetype ? l->archetype : best_covered(l);
    if (!l->archetype)
        return cli_misuse(l->arguments, "%s has no cast, so say whose covers to list with --archetype", path);
    /* Spawning is what says that a name is unknown, and which was meant. */
    if (!wits_spawn(l->world, l->archetype, NULL))
        return cli_report(path, wits_world_error(l->world));
    l->covers = cli_list_covers(l->world, l->archetype, &l->count);
    const cli_status status = l->covers ? report(l) : cli_complain("out of memory");
    free(l->covers);
    return status;
}

static cli_status list_in_pack(const cli_arguments *arguments, const wits_pack *pack, const char *archetype)
{
    wits_world_def def;
    wits_world_defaults(&def, sizeof def);
    def.pack = pack;
    wits_error error;
    listing l = {arguments, pack, wits_world_create(&def, &error), archetype};
    const cli_status status = l.world ? list(&l) : cli_report(arguments->operands[0], &error);
    wits_world_destroy(l.world);
    return status;
}

static cli_status check_options(const cli_arguments *arguments, bool of_level)
{
    if (of_level && cli_given(arguments, "archetype"))
        return cli_misuse(arguments, "a level has no archetypes; give the body with --radius and --height");
    bool describes_level = cli_given(arguments, "up") || cli_given(arguments, "unit");
    for (const char *const *name = BODY_OPTIONS; *name; name++)
        describes_level |= cli_given(arguments, *name);
    if (!of_level && describes_level)
        return cli_misuse(arguments, "a data file states its own bodies, axes and units; pick a body with --archetype");
    return cli_spare_data(arguments, "picture");
}

static cli_status run(const cli_arguments *arguments)
{
    const bool of_level = is_level(arguments->operands[0]);
    if (check_options(arguments, of_level) != CLI_DONE)
        return CLI_BAD_INPUT;
    wits_error error;
    cli_pool *pool = cli_pool_create(0, &error);
    if (!pool)
        return cli_report(NULL, &error);
    cli_faults faults = {0};
    cli_scenario scenario = of_level ? cook_level(arguments, cli_pool_tasks(pool))
                                     : cli_open_scenario(arguments->operands[0], cli_pool_tasks(pool), &faults);
    cli_pool_destroy(pool);
    const char *archetype = of_level ? LEVEL_BODY : cli_text(arguments, "archetype");
    const cli_status status = scenario.pack ? list_in_pack(arguments, scenario.pack, archetype) : CLI_BAD_INPUT;
    cli_close_scenario(&scenario);
    cli_faults_release(&faults);
    return status;
}

static const cli_option options[] = {
    {"archetype", CLI_TEXT, "NAME", "whose covers (default: the first in the cast of those with the most)"},
    {"picture", CLI_TEXT, "FILE", "draw them from above, as a PNG"},
    CLI_BODY_OPTIONS,
    CLI_LEVEL_OPTIONS,
    {0}};

const cli_command cli_cover_command = {
    .name = "cover",
    .usage = "(PATH [--archetype NAME] | LEVEL) [--picture FILE]",
    .summary = "list the covers that are generated for a body",
    .details =
        "PATH is a data file or a pack. LEVEL is an OBJ, glTF, GLB or FBX file, and takes the options for a body.\n"
        "Each row has the kind, the points to hide at and to fire from, the heading of the wall, and the source.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
