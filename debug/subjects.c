/* The entities that a tracer knows of, and what still holds of each. */
#include "debug/tracer.h"

#include <stdlib.h>

enum {
    MOST_STANDING = 160
};

static wd_subject **slot_of(const wd_subjects *subjects, wits_entity entity)
{
    uint32_t at = (uint32_t)(entity * 0x9e3779b97f4a7c15u >> 32) & (subjects->capacity - 1);
    while (subjects->slots[at] && subjects->slots[at]->entity != entity)
        at = (at + 1) & (subjects->capacity - 1);
    return &subjects->slots[at];
}

static void forget(wd_subject *subject)
{
    wd_bytes_release(&subject->details);
    wd_bytes_release(&subject->standing);
    free(subject);
}

/* Moves all to a new table, except for those that are gone from `world`, if there is one, and were last mentioned
 * before `since`. */
static bool rebuild(wd_subjects *subjects, uint32_t capacity, const wits_world *world, uint64_t since)
{
    wd_subjects fresh = {(wd_subject **)calloc(capacity, sizeof(wd_subject *)), 0, capacity};
    if (!fresh.slots)
        return false;
    for (uint32_t i = 0; i < subjects->capacity; i++) {
        wd_subject *subject = subjects->slots[i];
        if (subject && world && subject->mentioned < since && !wits_exists(world, subject->entity)) {
            forget(subject);
        } else if (subject) {
            *slot_of(&fresh, subject->entity) = subject;
            fresh.count++;
        }
    }
    free((void *)subjects->slots);
    *subjects = fresh;
    return true;
}

wd_subject *wd_subject_of(wd_subjects *subjects, wits_entity entity)
{
    if (2 * subjects->count >= subjects->capacity &&
        !rebuild(subjects, subjects->capacity ? 2 * subjects->capacity : 64, NULL, 0))
        return NULL;
    wd_subject **slot = slot_of(subjects, entity);
    if (!*slot && (*slot = calloc(1, sizeof **slot))) {
        (*slot)->entity = entity;
        subjects->count++;
    }
    return *slot;
}

void wd_prune_subjects(wd_subjects *subjects, const wits_world *world, uint64_t since)
{
    if (world) {
        if (subjects->capacity > 0)
            rebuild(subjects, subjects->capacity, world, since);
        return;
    }
    for (uint32_t i = 0; i < subjects->capacity; i++)
        if (subjects->slots[i])
            forget(subjects->slots[i]);
    free((void *)subjects->slots);
    *subjects = (wd_subjects){0};
}

/* Removes the last that is of a type and about the same node or other. */
static void undo(wd_subject *subject, uint32_t type, const wits_event *by)
{
    wd_standing *first = (wd_standing *)subject->standing.data;
    const size_t count = subject->standing.size / sizeof *first;
    for (size_t i = count; i-- > 0;) {
        const wits_event *record = &first[i].record;
        if (record->type != type || (type == WITS_TRACE_STARTED && record->node != by->node) ||
            ((type == WITS_EVENT_SIGHTED || type == WITS_EVENT_DETECTED) && record->other != by->other))
            continue;
        memmove(first + i, first + i + 1, (count - i - 1) * sizeof *first);
        subject->standing.size -= sizeof *first;
        return;
    }
}

void wd_keep_standing(wd_subject *subject, const wits_event *record, uint64_t time)
{
    switch (record->type) {
    case WITS_TRACE_SUCCEEDED:
    case WITS_TRACE_FAILED:
    case WITS_TRACE_ABORTED:
        undo(subject, WITS_TRACE_STARTED, record);
        return;
    case WITS_EVENT_FORGOT:
        undo(subject, WITS_EVENT_DETECTED, record);
        undo(subject, WITS_EVENT_SIGHTED, record);
        return;
    case WITS_EVENT_LOST_SIGHT:
        undo(subject, WITS_EVENT_SIGHTED, record);
        return;
    case WITS_EVENT_SIGHTED:
    case WITS_EVENT_DETECTED:
    case WITS_TRACE_TARGET:
    case WITS_EVENT_AWARENESS:
    case WITS_EVENT_PLANNED:
    case WITS_EVENT_ORDERED:
    case WITS_EVENT_APPOINTED:
    case WITS_EVENT_TOOK_SPOT:
        undo(subject, record->type, record);
        break;
    case WITS_TRACE_STARTED:
        break;
    default:
        return;
    }
    if (subject->standing.size < MOST_STANDING * sizeof(wd_standing))
        wd_put(&subject->standing, &(wd_standing){*record, time}, sizeof(wd_standing));
}

void wd_list_node_keys(const wits_pack *pack, wd_bytes *keys)
{
    json_t *uses = json_object();
    wits_node_info node;
    keys->size = 0;
    for (uint32_t i = 0; wits_pack_node(pack, i, &node); i++) {
        const json_int_t before = json_integer_value(json_object_get(uses, node.path));
        json_object_set_new_nocheck(uses, node.path, json_integer(before + 1));
        wd_put(keys, &(uint64_t){wits_hash_bytes((uint64_t)before, node.path, strlen(node.path))}, sizeof(uint64_t));
    }
    json_decref(uses);
}

static uint32_t translate(uint32_t node, const wd_bytes *old_keys, const wd_bytes *keys)
{
    for (uint32_t i = 0; node < old_keys->size / sizeof(uint64_t) && i < keys->size / sizeof(uint64_t); i++)
        if (((const uint64_t *)keys->data)[i] == ((const uint64_t *)old_keys->data)[node])
            return i;
    return WITS_NO_INDEX;
}

void wd_translate_standing(wd_subject *subject, const wits_world *world, const wd_bytes *old_keys, const wd_bytes *keys)
{
    /* A brain that the new data has restarted holds nothing. */
    const bool goes_on = wits_get_claim(world, subject->entity, 0, &(wits_claim){0});
    wd_standing *all = (wd_standing *)subject->standing.data;
    size_t kept = 0;
    for (size_t i = 0; i < subject->standing.size / sizeof *all; i++) {
        all[i].record.node = translate(all[i].record.node, old_keys, keys);
        all[i].record.expression = WITS_NO_INDEX;
        if (all[i].record.type != WITS_TRACE_STARTED || (goes_on && all[i].record.node != WITS_NO_INDEX))
            all[kept++] = all[i];
    }
    subject->standing.size = kept * sizeof *all;
}
