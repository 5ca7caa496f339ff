/* Where two worlds' states part. It goes through all that the hash covers. */
#include "core/memory.h"
#include "core/value.h"
#include "wits/state.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

static bool differs(wits_difference *d, const char *what, const void *a, const void *b, size_t size)
{
    if (size == 0 || memcmp(a, b, size) == 0)
        return false;
    snprintf(d->field, sizeof d->field, "%s", what);
    return true;
}

static bool field_differs(const wt_sim *sim, const wt_layout *layout, uint32_t index, const uint32_t *const records[2],
                          wits_difference *d)
{
    const wt_field *field = &layout->fields[index];
    const wt_field_label *label = &layout->labels[index];
    const uint32_t *a = records[0] + field->offset, *b = records[1] + field->offset;
    if (memcmp(a, b, field->words * sizeof *a) == 0)
        return false;
    const char *name = wt_name_text_of(&sim->tables, label->which);
    const char *text = strncmp(label->text, "wt_", 3) == 0 ? label->text + 3 : label->text;
    const bool is_key = strcmp(text, "key") == 0, is_pose = strcmp(text, "pose") == 0;
    snprintf(d->field, sizeof d->field, "%s%s%s", is_key && *name ? "" : text, *name && !is_key ? " " : "", name);
    const size_t part = is_pose ? (memcmp(a, b, 12) ? 0 : memcmp(a + 3, b + 3, 12) ? 1 : 2) : 0;
    if (is_pose)
        snprintf(d->field, sizeof d->field, "%s", part == 0 ? "position" : part == 1 ? "forward" : "velocity");
    for (int i = 0; i < 2 && (is_key || is_pose); i++)
        d->values[i] =
            wt_value_read(is_key ? field->signature : WITS_TYPE_VECTOR, records[i] + field->offset + 3 * part);
    return true;
}

/* What the game writes is the likelier cause, so the first round looks only at that. */
static bool entity_differs(const wt_sim *a, const wt_sim *b, uint32_t index, bool only_given, wits_difference *d)
{
    const wt_slot *one = &a->slots[index], *other = &b->slots[index];
    d->entity = wt_entity_at(one->archetype == WT_NONE ? b : a, index);
    if (one->archetype != other->archetype || one->generation != other->generation || one->archetype == WT_NONE)
        return differs(d, "existence", one, other, sizeof *one);
    const wt_layout *layout = &a->pools[one->archetype].layout;
    const uint32_t *const records[] = {wt_pool_record(&a->pools[one->archetype], one->row),
                                       wt_pool_record(&b->pools[one->archetype], other->row)};
    for (uint32_t i = layout->field_count; i > 0; i--) {
        const uint32_t field = (layout->field_count + 1 - i) % layout->field_count;
        const char *label = layout->labels[field].text;
        if ((!only_given || strcmp(label, "key") == 0 || strcmp(label, "pose") == 0) &&
            field_differs(a, layout, field, records, d))
            return true;
    }
    return !only_given &&
           differs(d, "rank or place in the cast", records[0], records[1], layout->words * sizeof(uint32_t));
}

static bool world_differs(const wt_sim *a, const wt_sim *b, wits_difference *d)
{
    static const char names[][20] = {"fixtures",
                                     "stimuli",
                                     "modifiers",
                                     "probes",
                                     "shared rays",
                                     "searches",
                                     "board cells",
                                     "tiles",
                                     "tiles",
                                     "changes of ground",
                                     "water level",
                                     "token limits",
                                     "position query",
                                     "position query",
                                     "messages",
                                     "barks",
                                     "population",
                                     "dispatches",
                                     "levels of detail",
                                     "sites",
                                     "regions",
                                     "time of day",
                                     "tile map",
                                     "tile map",
                                     "routes",
                                     "routes",
                                     "chunks",
                                     "chunks",
                                     "chunks"};
    _Static_assert(WT_COUNT(names) == WT_LIST_COUNT, "each list has a name");
    for (int i = 0; i < WT_LIST_COUNT; i++)
        if (differs(d, names[i], &a->lists[i].count, &b->lists[i].count, sizeof(uint32_t)) ||
            differs(d, names[i], a->lists[i].items, b->lists[i].items, (size_t)a->lists[i].count * a->lists[i].size))
            return true;
    const uint32_t pending[] = {a->events.count - a->events.published, b->events.count - b->events.published};
    return differs(d, "counts of entities, frames or handles", &a->clock, &b->clock, sizeof a->clock) ||
           differs(d, "frames", a->frames, b->frames, a->clock.frame_count * sizeof *a->frames) ||
           differs(d, "cast", a->cast, b->cast, a->tables.count.cast * sizeof *a->cast) ||
           differs(d, "events", &pending[0], &pending[1], sizeof *pending) ||
           differs(d, "events", a->events.items + a->events.published, b->events.items + b->events.published,
                   pending[0] * sizeof(wits_event));
}

bool wits_find_difference(const wits_world *one, const wits_world *other, wits_difference *d)
{
    if (wt_world_ready(one) != WITS_OK || wt_world_ready(other) != WITS_OK || !d)
        return false;
    const wt_sim *a = &one->state->sim, *b = &other->state->sim;
    *d = (wits_difference){0};
    if (differs(d, "data", &a->tables.checksum, &b->tables.checksum, sizeof a->tables.checksum) ||
        differs(d, "data", &a->tables.count, &b->tables.count, sizeof a->tables.count) ||
        differs(d, "seed", &a->clock.seed, &b->clock.seed, sizeof a->clock.seed) ||
        differs(d, "tick", &a->clock.tick, &b->clock.tick, sizeof a->clock.tick) ||
        differs(d, "time", &a->clock.now, &b->clock.now, sizeof a->clock.now))
        return true;
    for (uint32_t i = 0; i < a->tables.count.archetypes; i++)
        if (differs(d, "data", &a->pools[i].layout.words, &b->pools[i].layout.words, sizeof(uint32_t)))
            return true;
    for (int round = 0; round < 2; round++)
        for (uint32_t i = 0; i < a->clock.slot_count && i < b->clock.slot_count; i++)
            if (entity_differs(a, b, i, round == 0, d))
                return true;
    d->entity = 0;
    return world_differs(a, b, d);
}
