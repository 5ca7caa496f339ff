#include "sense/modifiers.h"

#include "core/claims.h"
#include "core/maths.h"
#include "core/value.h"
#include "sense/lens.h"
#include "sense/sensing.h"

static void wake_affected(wt_sim *sim, wits_entity entity)
{
    if (wt_alive(sim, entity))
        wt_wake_to_perceive(sim, wt_entity_index(entity));
    for (uint32_t i = 0; entity == 0 && i < sim->clock.slot_count; i++)
        if (sim->slots[i].archetype != WT_NONE)
            wt_wake_to_perceive(sim, i);
}

wits_handle wt_modifier_add(wt_sim *sim, wits_entity entity, const wt_modifier_kind *kind, float strength)
{
    wt_list *list = &sim->lists[WT_LIST_MODIFIERS];
    wt_modifier *modifier = wt_list_insert(sim, list, wt_list_search(list, entity + 1));
    if (!modifier)
        return 0;
    *modifier = (wt_modifier){entity, wt_new_handle(sim), wt_expiry(sim, kind->lasts), kind->name, strength};
    wake_affected(sim, entity);
    return modifier->handle;
}

bool wt_modifier_remove(wt_sim *sim, wits_handle handle)
{
    wt_list *list = &sim->lists[WT_LIST_MODIFIERS];
    for (uint32_t i = 0; i < list->count; i++) {
        const wt_modifier *modifier = wt_list_at(list, i);
        if (modifier->handle == handle) {
            wake_affected(sim, modifier->entity);
            wt_list_remove(list, i);
            return true;
        }
    }
    return false;
}

static bool goes_on(wt_sim *sim, void *record)
{
    const wt_modifier *modifier = record;
    if (sim->clock.now < modifier->until)
        return modifier->entity == 0 || wt_alive(sim, modifier->entity);
    wake_affected(sim, modifier->entity);
    return false;
}

void wt_modifiers_expire(wt_sim *sim)
{
    wt_list_filter(sim, &sim->lists[WT_LIST_MODIFIERS], goes_on);
}

/* The modifiers that are on one agent: everyone's, its own, and its claims. */
typedef struct walk {
    const wits_call *call;
    uint32_t next, claim;
    float strength;
} walk;

static wits_name next_name(walk *w)
{
    const wt_list *list = &w->call->sim->lists[WT_LIST_MODIFIERS];
    wits_entity self = wits_call_entity(w->call);
    while (w->next < list->count) {
        const wt_modifier *modifier = wt_list_at(list, w->next++);
        w->strength = wt_clamp(modifier->strength, 0, 1);
        if (modifier->entity == 0 || modifier->entity == self)
            return modifier->kind;
        uint32_t own = wt_list_search(list, self);
        w->next = own >= w->next ? own : list->count;
    }
    w->strength = 1;
    while (w->claim < wt_claim_count(w->call)) {
        const wt_claim *claim = &wt_claims_of(w->call)->items[w->claim++];
        if (claim->kind == WITS_CLAIM_MODIFIER)
            return claim->name;
    }
    return 0;
}

/* NULL after the last. */
static const wt_modifier_kind *next_kind(walk *w)
{
    const wt_tables *tables = &w->call->sim->tables;
    for (wits_name name; tables->count.modifiers > 0 && (name = next_name(w)) != 0;) {
        uint32_t index = WT_FIND(tables, modifiers, name);
        if (index != WT_NONE)
            return &tables->modifiers[index];
    }
    return NULL;
}

float wt_modifier_factor(const wits_call *call, wits_name sense)
{
    float factor = 1;
    walk w = {call};
    for (const wt_modifier_kind *kind; (kind = next_kind(&w)) != NULL;) {
        const wt_setting *factors = call->sim->tables.settings + kind->factors.first;
        uint32_t index = wt_find(factors, kind->factors.count, sizeof *factors, sense);
        if (index != WT_NONE)
            factor *= 1 - w.strength * (1 - wt_clamp(wt_word_number(factors[index].value[0]), 0, 1));
    }
    return factor;
}

static bool has_cue(const wits_name *cues, wits_name cue)
{
    return wt_find(cues, WT_CUES, sizeof *cues, cue) != WT_NONE;
}

void wt_update_cues(wits_call *call)
{
    wits_name *shown = wt_senses_of(call)->cues;
    wits_name wanted[WT_CUES] = {0};
    uint32_t count = 0;
    walk w = {call};
    for (const wt_modifier_kind *kind; !call->agent->asleep && count < WT_CUES && (kind = next_kind(&w)) != NULL;)
        if (!has_cue(wanted, kind->cue))
            wanted[count++] = kind->cue;
    for (int i = 0; i < WT_CUES; i++)
        if (shown[i] && !has_cue(wanted, shown[i]))
            wt_note_about(call, WITS_EVENT_CUE_ENDED, WITS_REASON_NONE, shown[i], 0, WT_NO_PLACE);
    for (uint32_t i = 0; i < count; i++)
        if (!has_cue(shown, wanted[i]))
            wt_note_about(call, WITS_EVENT_CUE_STARTED, WITS_REASON_NONE, wanted[i], 0, WT_NO_PLACE);
    memcpy(shown, wanted, sizeof wanted);
}
