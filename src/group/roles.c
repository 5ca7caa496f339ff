/* Roles are filled in the order that they are written, each with the fittest of those who are left. */
#include "core/maths.h"
#include "core/sort.h"
#include "group/hierarchy.h"
#include "group/muster.h"

/* The roster has two words for each member on duty. */
typedef struct nominee {
    uint32_t index;
    wits_name role;
} nominee;

/* The fittest sorts first, after any holder who cannot be displaced. Equals go in the order that they joined. */
static uint64_t key_of(wits_call *group, const wt_role *role, const nominee *n, uint32_t position)
{
    const bool holds = wt_kin_at(group->sim, n->index)->role == role->name;
    const float margin = holds ? wt_amount_number(group, role->margin) : 0;
    const float fitness = wt_amount_number(group, role->fitness) + (margin < WITS_AUTO ? margin : 0);
    return (uint64_t)(margin < WITS_AUTO) << 63 | (uint64_t)wt_sortable(-fitness) << 31 | (uint64_t)!holds << 30 |
           position;
}

static void nominate(wt_sim *sim, uint32_t group, const wt_role *role, nominee *nominees, uint32_t count)
{
    wits_call call = wt_peek_at(sim, group);
    uint64_t *keys = sim->society->keys.items;
    uint32_t able = 0;
    for (uint32_t i = 0; i < count; i++) {
        call.candidate = wt_entity_at(sim, nominees[i].index);
        if (!nominees[i].role && wt_kinds_include(sim, role->kinds, wt_archetype_at(sim, nominees[i].index)) &&
            (role->able == WT_NONE || wt_holds(&call, role->able)))
            keys[able++] = key_of(&call, role, &nominees[i], i);
    }
    call.candidate = 0;
    const float limit = able > 0 ? wt_amount_number(&call, role->limit) : 0;
    if ((float)able > limit)
        wt_sort_keys(keys, able);
    for (uint32_t i = 0; i < able && (float)(i + 1) <= limit; i++)
        nominees[keys[i] & ((1u << 30) - 1)].role = role->name;
}

static void appoint(wt_sim *sim, uint32_t group, uint32_t member, wits_name name)
{
    wt_kin *kin = wt_kin_at(sim, member);
    if (kin->role == name)
        return;
    kin->role = name;
    wits_call call = wt_peek_at(sim, group);
    const wt_range roles = wt_group_of(sim, wt_archetype_of(&call))->roles;
    const uint32_t role = name ? wt_find(sim->tables.roles + roles.first, roles.count, sizeof(wt_role), name) : WT_NONE;
    call.candidate = wt_entity_at(sim, member);
    const wits_value fitness =
        role == WT_NONE ? (wits_value){0}
                        : wits_number_value(wt_amount_number(&call, sim->tables.roles[roles.first + role].fitness));
    wt_announce(sim, member, WITS_EVENT_APPOINTED, WITS_REASON_NONE, name, wt_entity_at(sim, group))->value = fitness;
    wt_rouse_brain(sim, member);
}

void wt_fill_roles(wt_sim *sim, uint32_t group)
{
    const wt_range roles = wt_group_of(sim, wt_archetype_at(sim, group))->roles;
    wt_list *roster = &sim->society->roster;
    uint32_t count = 0;
    sim->society->keys.count = roster->count = 0;
    for (uint32_t m = wt_first_member(sim, group); m != WT_NONE; m = wt_next_sibling(sim, m)) {
        if (roles.count == 0 || !wt_is_on_duty(sim, m))
            appoint(sim, group, m, 0);
        else if (wt_make_room(sim, roster, 2 * (size_t)(count + 1)) &&
                 wt_make_room(sim, &sim->society->keys, count + 1))
            ((nominee *)roster->items)[count++] = (nominee){m, 0};
        else
            return;
    }
    for (uint32_t i = 0; count > 0 && i < roles.count; i++)
        nominate(sim, group, &sim->tables.roles[roles.first + i], roster->items, count);
    for (uint32_t i = 0; i < count; i++)
        appoint(sim, group, ((nominee *)roster->items)[i].index, ((nominee *)roster->items)[i].role);
}
