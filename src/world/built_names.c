#include "world/built_names.h"

#include "core/error.h"
#include "sense/blanks.h"

typedef struct checker {
    const wt_tables *tables;
    wits_error *error;
} checker;

static void require(const checker *c, bool holds, const char *what, wits_name name, const char *fault)
{
    if (!holds && c->error->result == WITS_OK)
        wt_fail(c->error, WITS_ERROR_NAME, "the %s '%s' %s", what, wt_name_text_of(c->tables, name), fault);
}

static void check_bone(const checker *c, const wt_archetype *archetype, wits_name bone)
{
    bool known = !bone || bone == wits_name_of("root") || bone == wits_name_of("eyes");
    for (uint32_t i = 0; i < archetype->bones.count; i++)
        known |= c->tables->bones[archetype->bones.first + i].name == bone;
    require(c, known, "bone", bone, "is not among its archetype's");
}

static void check_sense(const checker *c, wits_name sense)
{
    require(c,
            wt_word_index(wt_sense_words, wt_name_text_of(c->tables, sense)) != WT_NONE ||
                WT_FIND(c->tables, sensors, sense) != WT_NONE,
            "sense", sense, "was never begun");
}

static void check_archetype(const checker *c, const wt_archetype *a)
{
    const wt_tables *t = c->tables;
    require(c, !a->material || WT_FIND(t, materials, a->material) != WT_NONE, "material", a->material,
            "was never begun");
    check_bone(c, a, a->fire_from.constant);
    for (uint32_t i = 0; i < a->points.count; i++)
        check_bone(c, a, t->bones[a->points.first + i].name);
    for (uint32_t i = 0; i < a->sensors.count; i++)
        check_bone(c, a, t->sensors[a->sensors.first + i].bone.constant);
}

void wt_check_built_names(const wt_tables *tables, wits_error *error)
{
    const checker c = {tables, error};
#define BEGUN_ONCE(table, what)                                                                                        \
    for (uint32_t i = 0; i < tables->count.table; i++)                                                                 \
    require(&c, WT_FIND(tables, table, tables->table[i].name) == i, what, tables->table[i].name, "was begun twice")
    BEGUN_ONCE(archetypes, "archetype");
    BEGUN_ONCE(materials, "material");
    BEGUN_ONCE(stimuli, "stimulus");
    BEGUN_ONCE(modifiers, "modifier");
#undef BEGUN_ONCE
    for (uint32_t i = 0; i < tables->count.archetypes; i++)
        check_archetype(&c, &tables->archetypes[i]);
    for (uint32_t i = 0; i < tables->count.name_lists; i++)
        require(&c, WT_FIND(tables, archetypes, tables->name_lists[i]) != WT_NONE, "archetype", tables->name_lists[i],
                "was never begun");
    for (uint32_t i = 0; i < tables->count.stimuli; i++)
        check_sense(&c, tables->stimuli[i].sense);
    for (uint32_t i = 0; i < tables->count.settings; i++)
        check_sense(&c, tables->settings[i].name);
}
