#include "cli/trial.h"

#include "cli/tools/words.h"

#include <stdlib.h>
#include <string.h>

typedef struct trial {
    const wits_pack *pack;
    const json_t *keys, *values;
    wits_entity *treated; /* for each actor, the last of its ids that was given the values */
    uint32_t applied;     /* a bit for each key that someone had */
    uint32_t *starts;     /* for each node */
    json_t *brains;       /* an object with the first words of the paths of those who took part */
    json_t *measures;
    wits_error *error;
} trial;

static bool read_as(const wits_pack *pack, const char *text, wits_value *value)
{
    double number;
    if (value->type == WITS_TYPE_NUMBER && cli_read_number(text, &number))
        *value = wits_number_value((float)number);
    else if (value->type == WITS_TYPE_BOOL && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
        *value = wits_bool_value(text[0] == 't');
    else if (value->type == WITS_TYPE_NAME && *wits_pack_text(pack, wits_name_of(text)))
        value->as.name = wits_name_of(text);
    else
        return false;
    return true;
}

static bool is_called(const trial *t, wits_name name, const char *key, size_t length)
{
    const char *text = wits_pack_text(t->pack, name);
    return strlen(text) == length && strncmp(text, key, length) == 0;
}

static void apply(trial *t, wits_world *world, wits_entity entity, const wits_entity_info *info, size_t index)
{
    const char *key = json_string_value(json_array_get(t->keys, index)), *dot = strchr(key, '.');
    const char *text = json_string_value(json_array_get(t->values, index)), *name = dot ? dot + 1 : key;
    wits_value value;
    if ((dot && !is_called(t, info->cast, key, (size_t)(dot - key)) &&
         !is_called(t, info->archetype, key, (size_t)(dot - key))) ||
        wits_get_value(world, entity, name, &value) != WITS_OK)
        return;
    t->applied |= 1u << index;
    if (!read_as(t->pack, text, &value))
        cli_fail(t->error, WITS_ERROR_TYPE, "'%s' is no value that '%s' can have", text, key);
    else if (wits_set_value(world, entity, name, value) != WITS_OK)
        *t->error = *wits_world_error(world);
}

/* Those who appear later are given the values too, before they first think. */
static void treat_newcomers(void *user, sandbox *game)
{
    trial *t = user;
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    wits_entity_info info;
    for (uint32_t i = 0; i < count; i++) {
        if (actors[i].entity == t->treated[i] || wits_get_info(sandbox_world(game), actors[i].entity, &info) != WITS_OK)
            continue;
        t->treated[i] = actors[i].entity;
        if (!actors[i].scripted)
            json_object_set_new(t->brains, wits_pack_text(t->pack, info.archetype), json_true());
        for (size_t k = 0; k < json_array_size(t->keys); k++)
            apply(t, sandbox_world(game), actors[i].entity, &info, k);
    }
}

static void note(json_t *measures, const char *first, const char *second, double value)
{
    char name[400];
    snprintf(name, sizeof name, "%s%s", first, second);
    if (!json_object_get(measures, name))
        json_object_set_new(measures, name, json_real((float)value));
}

static void follow(trial *t, const sandbox *game)
{
    uint32_t count;
    const sandbox_happening *happenings = sandbox_happenings(game, &count);
    for (const sandbox_happening *h = happenings; h < happenings + count; h++) {
        const char *who = wits_pack_text(t->pack, sandbox_actors(game, NULL)[h->actor].cast);
        if (h->kind == SANDBOX_STARTS && h->node != WITS_NO_INDEX)
            t->starts[h->node]++;
        if (h->kind == SANDBOX_WINS)
            note(t->measures, who, " wins", 1);
        if (h->kind == SANDBOX_DETECTS)
            note(t->measures, who, " first detects at", (double)wits_world_get_info(sandbox_world(game)).time / 1e6);
    }
}

static void measure_cast(trial *t, const sandbox *game)
{
    uint32_t count;
    const sandbox_actor *actors = sandbox_actors(game, &count);
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(t->pack, i, &entry); i++) {
        double left = 0;
        for (const sandbox_actor *a = actors; a < actors + count; a++)
            left += a->cast == entry.name && wits_exists(sandbox_world(game), a->entity);
        if (sandbox_plan_of(t->pack).rounds > 0)
            note(t->measures, wits_pack_text(t->pack, entry.name), " wins", 0);
        note(t->measures, wits_pack_text(t->pack, entry.name), " left", left);
    }
}

/* Branches with one path, as in a subtree that is used twice, count as one. */
static void measure_branches(trial *t)
{
    json_t *counts = json_object(), *totals = json_object(), *count;
    wits_node_info node;
    for (uint32_t i = 0; wits_pack_node(t->pack, i, &node); i++) {
        const size_t length = strcspn(node.path, "/");
        if (!node.name || !json_object_getn(t->brains, node.path, length))
            continue;
        json_object_set_new(counts, node.path,
                            json_real(json_number_value(json_object_get(counts, node.path)) + t->starts[i]));
        json_object_setn_new(totals, node.path, length,
                             json_real(json_number_value(json_object_getn(totals, node.path, length)) + t->starts[i]));
    }
    const char *path;
    json_object_foreach(counts, path, count)
    {
        const double total = json_number_value(json_object_getn(totals, path, strcspn(path, "/")));
        note(t->measures, CLI_STARTS, path, json_number_value(count));
        if (total > 0)
            note(t->measures, "share of ", path, json_number_value(count) / total);
    }
    json_decref(counts);
    json_decref(totals);
}

static void measure_end(trial *t, const sandbox *game)
{
    const wits_world *world = sandbox_world(game);
    const uint32_t own = wits_data_find(t->pack, WITS_DATA_ROOT, "measures");
    wits_value value;
    for (uint32_t i = 0; i < wits_data_get(t->pack, own).count; i++) {
        const wits_data measure = wits_data_get(t->pack, wits_data_at(t->pack, own, i));
        if (measure.expression == WITS_NO_INDEX)
            note(t->measures, wits_pack_text(t->pack, measure.key), "", measure.value.as.number);
        else if (wits_evaluate(world, measure.expression, 0, &value) == WITS_OK)
            note(t->measures, wits_pack_text(t->pack, measure.key), "", value.as.number);
    }
    note(t->measures, "duration", "", (double)wits_world_get_info(world).time / 1e6);
    measure_cast(t, game);
    sandbox_expectation expectation;
    for (uint32_t i = 0; sandbox_get_expectation(t->pack, i, &expectation); i++)
        note(t->measures, "meets ", expectation.text, sandbox_verdicts(game, &(uint32_t){0})[i].outcome == SANDBOX_MET);
    measure_branches(t);
}

static bool play(trial *t, sandbox *game)
{
    uint32_t actors, nodes = 0;
    sandbox_actors(game, &actors);
    while (wits_pack_node(t->pack, nodes, &(wits_node_info){0}))
        nodes++;
    t->treated = calloc(actors + 1, sizeof *t->treated);
    t->starts = calloc(nodes + 1, sizeof *t->starts);
    if (!t->treated || !t->starts || !t->measures || !t->brains)
        return cli_fail(t->error, WITS_ERROR_MEMORY, "out of memory");
    treat_newcomers(t, game);
    for (uint64_t left = sandbox_plan_of(t->pack).ticks; left > 0 && !sandbox_is_over(game); left--) {
        if (t->error->result != WITS_OK || !sandbox_tick(game, t->error))
            return false;
        follow(t, game);
    }
    for (size_t k = 0; k < json_array_size(t->keys); k++)
        if (!(t->applied >> k & 1))
            return cli_fail(t->error, WITS_ERROR_NAME, "nobody in the run has a parameter, fact or key '%s'",
                            json_string_value(json_array_get(t->keys, k)));
    measure_end(t, game);
    return t->error->result == WITS_OK;
}

json_t *cli_run_trial(const wits_pack *pack, uint64_t seed, const json_t *keys, const json_t *values, wits_error *error)
{
    *error = (wits_error){WITS_OK};
    trial t = {pack, keys, values, .brains = json_object(), .measures = json_object(), .error = error};
    sandbox *game = sandbox_create(&(sandbox_def){pack, seed, .before_step = treat_newcomers, .user = &t}, error);
    const bool ok = game && play(&t, game);
    sandbox_destroy(game);
    free(t.treated);
    free(t.starts);
    json_decref(t.brains);
    if (!ok)
        json_decref(t.measures);
    return ok ? t.measures : NULL;
}
