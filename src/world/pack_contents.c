/* Reading what a pack holds. */
#include "core/value.h"
#include "mind/scoring.h"
#include "world/pack.h"

wits_result wits_pack_write(const wits_pack *pack, void *bytes, size_t capacity, size_t *size)
{
    if (!pack || !size)
        return WITS_ERROR_ARGUMENT;
    wt_tables tables = pack->tables;
    *size = wt_tables_write(&tables, NULL);
    if (!bytes || capacity < *size)
        return WITS_ERROR_FULL;
    wt_tables_write(&tables, bytes);
    return WITS_OK;
}

bool wits_pack_curve(const wits_pack *pack, uint32_t curve, float *responses, uint32_t count)
{
    if (!pack || !responses || count < 2 || curve - 1 >= pack->tables.count.considerations)
        return false;
    for (uint32_t i = 0; i < count; i++)
        responses[i] =
            wt_curve_at(&pack->tables, &pack->tables.considerations[curve - 1], (float)i / (float)(count - 1));
    return true;
}

const char *wits_pack_text(const wits_pack *pack, wits_name name)
{
    return pack ? wt_name_text_of(&pack->tables, name) : "";
}

uint64_t wits_pack_button(const wits_pack *pack, const char *name)
{
    uint32_t index = pack ? WT_FIND(&pack->tables, buttons, wits_name_of(name)) : WT_NONE;
    return index == WT_NONE ? 0 : (uint64_t)1 << index;
}

wits_name wits_pack_button_at(const wits_pack *pack, uint32_t index)
{
    return pack && index < pack->tables.count.buttons ? pack->tables.buttons[index] : 0;
}

bool wits_pack_cast(const wits_pack *pack, uint32_t index, wits_cast_info *info)
{
    if (!pack || !info || index >= pack->tables.count.cast)
        return false;
    const wt_cast_entry *entry = &pack->tables.cast[index];
    const wt_archetype *archetype = &pack->tables.archetypes[entry->archetype];
    *info =
        (wits_cast_info){entry->name, archetype->shown_name, entry->count, archetype->name != archetype->shown_name};
    return true;
}

bool wits_pack_route(const wits_pack *pack, uint32_t index, wits_route_info *info, wits_vec3 *points, uint32_t capacity)
{
    if (!pack || !info || index >= pack->tables.count.routes)
        return false;
    const wt_route *route = &pack->tables.routes[index];
    *info = (wits_route_info){route->name, route->waypoints.count, route->mode == WT_ROUTE_LOOP};
    for (uint32_t i = 0; points && i < capacity && i < route->waypoints.count; i++)
        points[i] = pack->tables.waypoints[route->waypoints.first + i].position;
    return true;
}

bool wits_pack_node(const wits_pack *pack, uint32_t node, wits_node_info *info)
{
    if (!pack || !info || node >= pack->tables.count.nodes)
        return false;
    const wt_node *n = &pack->tables.nodes[node];
    *info = (wits_node_info){pack->tables.text + n->path, pack->tables.text + n->file, n->line, n->column, n->name};
    return true;
}

static const wt_item *item_at(const wits_pack *pack, uint32_t item)
{
    return pack && item < pack->tables.count.items ? &pack->tables.items[item] : NULL;
}

uint32_t wits_data_find(const wits_pack *pack, uint32_t item, const char *key)
{
    const wt_item *parent = item_at(pack, item);
    wits_name name = wits_name_of(key);
    if (!parent || name == 0)
        return WT_NONE;
    uint32_t index = wt_find(pack->tables.items + parent->children.first, parent->children.count, sizeof *parent, name);
    return index == WT_NONE ? WT_NONE : parent->children.first + index;
}

uint32_t wits_data_at(const wits_pack *pack, uint32_t item, uint32_t index)
{
    const wt_item *parent = item_at(pack, item);
    return parent && index < parent->children.count ? parent->children.first + index : WT_NONE;
}

wits_data wits_data_get(const wits_pack *pack, uint32_t item)
{
    const wt_item *found = item_at(pack, item);
    if (!found)
        return (wits_data){.text = "", .file = "", .expression = WT_NONE};
    return (wits_data){.value = wt_value_read(found->setting.type, found->setting.value),
                       .text = pack->tables.text + found->text,
                       .file = pack->tables.text + found->file,
                       .line = found->line,
                       .column = found->column,
                       .key = found->setting.name,
                       .count = found->children.count,
                       .expression = found->expression,
                       .present = 1};
}
