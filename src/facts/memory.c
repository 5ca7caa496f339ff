#include "facts/memory.h"

#include "core/hash.h"
#include "core/maths.h"
#include "core/memory.h"
#include "facts/expression.h"

enum {
    HEAD_WORDS = sizeof(wt_memory) / 4,
    RECOLLECTION_WORDS = sizeof(wt_recollection) / 4
};

static const wt_member MEMBERS[] = {WT_MEMBER(wt_memory, target, false), WT_MEMBER(wt_memory, count, false)};

static uint32_t stride_of(const wt_tables *tables)
{
    uint32_t words = 0;
    for (const wt_seen_fact *fact = tables->seen_facts; fact < tables->seen_facts + tables->count.seen_facts; fact++)
        if (words < fact->offset + wt_type_words(fact->type))
            words = fact->offset + wt_type_words(fact->type);
    return RECOLLECTION_WORDS + words + words % 2;
}

void wt_memory_declare(wt_layout *layout, const wt_tables *tables)
{
    uint32_t capacity = layout->archetype->max_memories;
    if (capacity == 0)
        return;
    uint32_t stride = stride_of(tables);
    wt_layout_part(layout, WT_PART_MEMORY, HEAD_WORDS + (size_t)capacity * stride);
    wt_layout_members(layout, WT_PART_MEMORY, MEMBERS, WT_COUNT(MEMBERS), 0);
    for (uint32_t i = 0; i < capacity; i++) {
        uint32_t offset = HEAD_WORDS + i * stride;
        wt_layout_field(layout, WT_PART_MEMORY, "recollection", i, 0, offset, RECOLLECTION_WORDS);
        for (const wt_seen_fact *f = tables->seen_facts; f < tables->seen_facts + tables->count.seen_facts; f++)
            wt_layout_field(layout, WT_PART_MEMORY, "seen", (uint32_t)wt_mix(f->name, i), f->type,
                            offset + RECOLLECTION_WORDS + f->offset, wt_type_words(f->type));
    }
}

void wt_memory_init(const wt_layout *layout, const wt_tables *tables, uint32_t *record)
{
    if (layout->at[WT_PART_MEMORY])
        ((wt_memory *)(record + layout->at[WT_PART_MEMORY]))->stride = stride_of(tables);
}

bool wt_memory_repair(wits_call *call)
{
    if (!wt_has_part(call, WT_PART_MEMORY))
        return true;
    wt_memory *memory = wt_memory_of(call);
    if (memory->count > wt_archetype_of(call)->max_memories)
        memory->count = wt_archetype_of(call)->max_memories;
    if (!wt_recall(call, memory->target))
        memory->target = 0;
    for (uint32_t i = 0; i < memory->count; i++)
        if (!wt_in_range(wt_recollection_at(memory, i)->pose.position))
            return false;
    return true;
}

wt_recollection *wt_recall(const wits_call *call, wits_entity entity)
{
    if (!wt_has_part(call, WT_PART_MEMORY))
        return NULL;
    wt_memory *memory = wt_memory_of(call);
    for (uint32_t i = 0; i < memory->count; i++)
        if (wt_recollection_at(memory, i)->entity == entity)
            return wt_recollection_at(memory, i);
    return NULL;
}

wits_payload wt_recall_fact(const wits_call *call, wits_entity entity, const wt_seen_fact *fact)
{
    const wt_recollection *known = wt_recall(call, entity);
    return known ? wt_value_read(fact->type, (const uint32_t *)(known + 1) + fact->offset).as : wt_empty(fact->type);
}

void wt_memorise_facts(const wt_tables *tables, wt_recollection *recollection, const uint32_t *keys)
{
    for (const wt_seen_fact *fact = tables->seen_facts; fact < tables->seen_facts + tables->count.seen_facts; fact++)
        memcpy((uint32_t *)(recollection + 1) + fact->offset, keys + fact->slot,
               wt_type_words(fact->type) * sizeof *keys);
}

void wt_forget(wits_call *call, wt_recollection *recollection, wits_reason reason)
{
    wits_event *event = wt_note(call, WITS_EVENT_FORGOT, reason);
    if (event)
        event->other = recollection->entity;
    wt_memory *memory = wt_memory_of(call);
    wt_recollection *last = wt_recollection_at(memory, --memory->count);
    memmove(recollection, (uint32_t *)recollection + memory->stride, (size_t)((char *)last - (char *)recollection));
    memset(last, 0, memory->stride * sizeof(uint32_t));
}

static bool is_lesser(const wt_recollection *a, const wt_recollection *b)
{
    int first = wt_is_threat(a) ? 1 + (a->detected != 0) : 0;
    int second = wt_is_threat(b) ? 1 + (b->detected != 0) : 0;
    return first != second ? first < second : a->seen_at < b->seen_at;
}

wt_recollection *wt_admit(wits_call *call, wits_entity entity, uint32_t attitude)
{
    wt_memory *memory = wt_memory_of(call);
    if (memory->count == wt_archetype_of(call)->max_memories) {
        wt_recollection *least = NULL;
        for (uint32_t i = 0; i < memory->count; i++) {
            wt_recollection *known = wt_recollection_at(memory, i);
            if (!known->visible && (!least || is_lesser(known, least)))
                least = known;
        }
        if (!least || (wt_is_threat(least) && attitude != WT_HOSTILE))
            return NULL;
        wt_forget(call, least, WITS_REASON_CROWDED);
    }
    wt_recollection *known = wt_recollection_at(memory, memory->count++);
    *known = (wt_recollection){.entity = entity, .metered_at = call->sim->clock.now, .attitude = attitude};
    wt_memorise_facts(&call->sim->tables, known, call->pool->fresh + call->pool->layout.at[WT_PART_KEYS]);
    return known;
}

static float seconds_since(const wits_call *call, uint64_t time)
{
    return wt_seconds(call->sim->clock.now - time);
}

float wt_meter_now(const wt_sim *sim, const wt_recollection *known)
{
    return known->detected
               ? 1
               : wt_clamp(known->meter + known->rate * wt_seconds(sim->clock.now - known->metered_at), 0, 0.999f);
}

float wt_confidence(wits_call *call, const wt_recollection *known)
{
    if (known->visible)
        return 1;
    return known->trust *
           wt_clamp(1 - seconds_since(call, known->seen_at) / wt_max(wt_trait(call, WT_AMOUNT_span), 1e-3f), 0, 1);
}

const wt_recollection *wt_suspect(const wits_call *call)
{
    if (!wt_has_part(call, WT_PART_MEMORY))
        return NULL;
    wt_memory *memory = wt_memory_of(call);
    const wt_recollection *best = wt_recall(call, memory->target);
    for (uint32_t i = 0; i < memory->count; i++) {
        const wt_recollection *known = wt_recollection_at(memory, i);
        if (wt_is_threat(known) && (!best || wt_meter_now(call->sim, known) > wt_meter_now(call->sim, best)))
            best = known;
    }
    return best;
}

static float distance_to(const wits_call *call, const wt_recollection *known)
{
    return wt_distance(wt_world_pose(call->sim, wt_pose_of(call)).position,
                       wt_world_pose(call->sim, &known->pose).position);
}

/* Without a score in the data: those in sight by distance, then the rest by how lately they were seen. */
static float target_score(wits_call *call, const wt_recollection *known, bool is_target)
{
    uint32_t formula = wt_archetype_of(call)->target_score;
    if (formula == WT_NONE && !known->visible)
        return -WT_MAX_COORDINATE * (4 + seconds_since(call, known->seen_at));
    call->candidate = known->entity;
    float score = formula == WT_NONE ? -distance_to(call, known) : wt_evaluate(call, formula).number;
    call->candidate = 0;
    /* A rival must be clearly better, or two equals would trade places at every look. */
    return is_target ? score + fabsf(score) * wt_clamp(wt_trait(call, WT_AMOUNT_loyalty), 0, 1) : score;
}

void wt_choose_target(wits_call *call)
{
    wt_memory *memory = wt_memory_of(call);
    wits_entity best = 0;
    float best_score = 0;
    for (uint32_t i = 0; i < memory->count; i++) {
        const wt_recollection *known = wt_recollection_at(memory, i);
        if (!wt_is_threat(known) || !known->detected)
            continue;
        bool is_target = known->entity == memory->target;
        float score = target_score(call, known, is_target);
        if (!best || score > best_score || (score == best_score && is_target)) {
            best = known->entity;
            best_score = score;
        }
    }
    if (best == memory->target)
        return;
    memory->target = best;
    wits_event *record = wt_note(call, WITS_TRACE_TARGET, WITS_REASON_NONE);
    if (record)
        record->other = best;
}

static void read_target(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->entity = wt_has_part(call, WT_PART_MEMORY) ? wt_memory_of(call)->target : 0;
}

static void read_candidate(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->entity = call->candidate;
}

static void read_suspect(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    const wt_recollection *known = wt_suspect(call);
    value->entity = known ? known->entity : 0;
}

/* With an attitude of WT_NONE, everyone. */
static void list_memory(const wits_call *call, wits_payload *value, uint32_t attitude)
{
    for (uint32_t i = value[1].name; wt_has_part(call, WT_PART_MEMORY) && i < wt_memory_of(call)->count; i++) {
        const wt_recollection *known = wt_recollection_at(wt_memory_of(call), i);
        if (known->detected && (attitude == WT_NONE || (known->attitude == attitude && !known->fallen))) {
            value[0].entity = known->entity;
            value[1].name = i + 1;
            return;
        }
    }
    value[1].name = WT_NONE;
}

#define LISTED(function, attitude)                                                                                     \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        list_memory(call, value, attitude);                                                                            \
    }

LISTED(list_hostiles, WT_HOSTILE)
LISTED(list_allies, WT_FRIENDLY)
LISTED(list_known, WT_NONE)

static void read_enemies(void *user, wits_call *call, wits_payload *value)
{
    (void)user;
    value->number = 0;
    for (uint32_t i = 0; wt_has_part(call, WT_PART_MEMORY) && i < wt_memory_of(call)->count; i++) {
        const wt_recollection *known = wt_recollection_at(wt_memory_of(call), i);
        value->number += (float)(known->visible && known->detected && wt_is_threat(known));
    }
}

/* Defines a fact about the entity in `value`, from what is `known` of it. One that changes between looks says so. */
#define REMEMBERED(function, changes, member, if_known, if_unknown)                                                    \
    static void function(void *user, wits_call *call, wits_payload *value)                                             \
    {                                                                                                                  \
        (void)user;                                                                                                    \
        const wt_recollection *known = wt_recall(call, value->entity);                                                 \
        if (known && (changes))                                                                                        \
            wt_wake_by(call, WT_NOW);                                                                                  \
        value->member = known ? (if_known) : (if_unknown);                                                             \
    }

static float bearing_of(const wits_call *call, const wt_recollection *known)
{
    wits_pose self = wt_world_pose(call->sim, wt_pose_of(call));
    wits_vec3 offset = wt_sub(wt_world_pose(call->sim, &known->pose).position, self.position);
    return wt_angle(wt_flat(self.forward), wt_flat(offset));
}

static const wits_vec3 ZERO = {0, 0, 0};

REMEMBERED(read_exists, false, number, 1.0f, 0.0f)
REMEMBERED(read_visible, false, number, (float)(known->visible != 0), 0.0f)
REMEMBERED(read_hostile, false, number, (float)(known->attitude == WT_HOSTILE), 0.0f)
REMEMBERED(read_position, false, place, wt_last_place(known), WT_NO_PLACE)
REMEMBERED(read_velocity, known->pose.frame != 0, vector, wt_world_pose(call->sim, &known->pose).velocity, ZERO)
REMEMBERED(read_forward, known->pose.frame != 0, vector, wt_world_pose(call->sim, &known->pose).forward, ZERO)
REMEMBERED(read_distance, true, number, distance_to(call, known), WT_FAR)
REMEMBERED(read_bearing, true, number, bearing_of(call, known), 180.0f)
REMEMBERED(read_age, !known->visible, number, known->visible ? 0 : seconds_since(call, known->seen_at), WT_FAR)
REMEMBERED(read_seen_for, known->visible, number, known->visible ? seconds_since(call, known->since) : 0, 0.0f)
REMEMBERED(read_faction, false, name, known->faction, 0)
REMEMBERED(read_archetype, false, name, known->archetype, 0)
REMEMBERED(read_detected, false, number, (float)(known->detected != 0), 0.0f)
REMEMBERED(read_meter, !known->detected, number, wt_meter_now(call->sim, known), 0.0f)
REMEMBERED(read_confidence, !known->visible, number, wt_confidence(call, known), 0.0f)
REMEMBERED(read_sense, false, name, known->sense, 0)
REMEMBERED(read_zone, false, name, known->zone, 0)
REMEMBERED(read_light, false, number, known->light, 0.0f)
REMEMBERED(read_in_line_of_fire, false, number, (float)(known->in_line_of_fire != 0), 0.0f)
REMEMBERED(read_grudge, false, number, known->grudge, 0.0f)
REMEMBERED(read_fallen, false, number, (float)(known->fallen != 0), 0.0f)

static wits_status forget(void *user, wits_call *call)
{
    (void)user;
    wt_recollection *known = wt_recall(call, wt_argument(call, 0).entity);
    if (known) {
        wt_forget(call, known, WITS_REASON_CHOICE);
        call->surveyed = false;
        wt_choose_target(call);
    }
    return WITS_SUCCESS;
}

static const wt_fact_kind FACTS[] = {
    {"target", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_target,
     WT_HELP("The detected hostile with the best score: by default the nearest in sight, or else the one seen last. "
             "Plain `target` means the same.")},
    {"suspect", WT_SCOPE_SELF, WITS_TYPE_ENTITY, read_suspect,
     WT_HELP("The hostile with the fullest meter, detected or not.")},
    {"candidate", WT_SCOPE_COMMON, WITS_TYPE_ENTITY, read_candidate,
     WT_HELP("In `targeting.score`, the hostile that is being scored; in `tactics`, the one being judged.")},
    {"hostiles", WT_SCOPE_SOURCE, WITS_TYPE_ENTITY, list_hostiles,
     WT_HELP("The detected hostiles in its memory who have not fallen.")},
    {"allies", WT_SCOPE_SOURCE, WITS_TYPE_ENTITY, list_allies,
     WT_HELP("The friends in its memory who have not fallen.")},
    {"known", WT_SCOPE_SOURCE, WITS_TYPE_ENTITY, list_known, WT_HELP("Everyone in its memory who has been detected.")},
    {"enemies_in_sight", WT_SCOPE_SELF, WITS_TYPE_NUMBER, read_enemies, WT_HELP("How many detected hostiles it sees.")},
    {"exists", WT_SCOPE_REMEMBERED, WITS_TYPE_BOOL, read_exists, WT_HELP("Whether the agent remembers it.")},
    {"visible", WT_SCOPE_REMEMBERED, WITS_TYPE_BOOL, read_visible,
     WT_HELP("Whether the agent saw it at its last look, even as a glimpse.")},
    {"hostile", WT_SCOPE_REMEMBERED, WITS_TYPE_BOOL, read_hostile,
     WT_HELP("Whether the agent's faction is hostile to it.")},
    {"position", WT_SCOPE_REMEMBERED, WITS_TYPE_PLACE, read_position,
     WT_HELP("Where it was last seen; nowhere if unknown.")},
    {"velocity", WT_SCOPE_REMEMBERED, WITS_TYPE_VECTOR, read_velocity, WT_HELP("How it was moving then.")},
    {"forward", WT_SCOPE_REMEMBERED, WITS_TYPE_VECTOR, read_forward, WT_HELP("Where it was facing then.")},
    {"distance", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_distance,
     WT_HELP("Metres to that place; 1e9 if unknown.")},
    {"bearing", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_bearing,
     WT_HELP("Degrees from the agent's facing to that place, 0 to 180.")},
    {"age", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_age,
     WT_HELP("Seconds since it was seen; 0 in sight, 1e9 if unknown.")},
    {"seen_for", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_seen_for,
     WT_HELP("Seconds that it has been in sight; else 0.")},
    {"faction", WT_SCOPE_REMEMBERED, WITS_TYPE_NAME, read_faction, WT_HELP("Its faction.")},
    {"archetype", WT_SCOPE_REMEMBERED, WITS_TYPE_NAME, read_archetype, WT_HELP("Its archetype.")},
    {"detected", WT_SCOPE_REMEMBERED, WITS_TYPE_BOOL, read_detected,
     WT_HELP("Whether its meter has filled. It stays so until it is forgotten.")},
    {"meter", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_meter, WT_HELP("Its detection meter, from 0 to 1.")},
    {"confidence", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_confidence,
     WT_HELP("1 in sight, falling to 0 over the memory's span; less for hearsay.")},
    {"sense", WT_SCOPE_REMEMBERED, WITS_TYPE_NAME, read_sense, WT_HELP("The sense that last told of it.")},
    {"zone", WT_SCOPE_REMEMBERED, WITS_TYPE_NAME, read_zone,
     WT_HELP("The first listed zone that it is in sight in, or none.")},
    {"light", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_light,
     WT_HELP("How lit it was when last seen, from 0 to 1.")},
    {"in_line_of_fire", WT_SCOPE_REMEMBERED, WITS_TYPE_BOOL, read_in_line_of_fire,
     WT_HELP("Whether it is in sight, and a shot from `fire_from` would reach it.")},
    {"grudge", WT_SCOPE_REMEMBERED, WITS_TYPE_NUMBER, read_grudge,
     WT_HELP("How many of its blows the agent has felt, or a comrade who told of it: stimuli for one target that "
             "reveal it.")},
    {"fallen", WT_SCOPE_REMEMBERED, WITS_TYPE_BOOL, read_fallen, WT_HELP("Whether it was down when last seen.")},
    {0},
};

static const wt_action_kind ACTIONS[] = {
    {"forget", forget, NULL, WT_INSTANT, 0, 0, WT_HELP("Drops an entity from memory."),
     WT_PARAMETERS({"who", WITS_TYPE_ENTITY, "target"})},
    {0},
};

const wt_vocabulary wt_memory_vocabulary = {FACTS, ACTIONS};
