#include "core/layout.h"

#include "core/hash.h"
#include "core/memory.h"

void wt_layout_part(wt_layout *layout, wt_part part, size_t words)
{
    layout->at[part] = layout->words;
    layout->words += (uint32_t)(words + words % 2);
}

wits_name wt_field_name(const char *label, uint32_t which)
{
    return (wits_name)wt_mix(wits_name_of(label), which);
}

wt_field *wt_layout_field(wt_layout *layout, wt_part part, const char *label, uint32_t which, uint32_t signature,
                          uint32_t offset, uint32_t words)
{
    if (!wt_reserve(layout->allocator, (void *)&layout->fields, &layout->field_capacity, layout->field_count + 1,
                    sizeof(wt_field)) ||
        !wt_reserve(layout->allocator, (void *)&layout->labels, &layout->label_capacity, layout->field_count + 1,
                    sizeof(wt_field_label))) {
        layout->out_of_memory = true;
        return NULL;
    }
    layout->labels[layout->field_count] = (wt_field_label){label, which};
    wt_field *field = &layout->fields[layout->field_count++];
    *field = (wt_field){wt_field_name(label, which), signature, layout->at[part] + offset, words, false};
    return field;
}

void wt_layout_members(wt_layout *layout, wt_part part, const wt_member *members, size_t count, uint32_t signature)
{
    for (const wt_member *m = members; m < members + count; m++)
        wt_layout_field(layout, part, m->label, 0, m->tied ? signature : 0, m->offset / 4, m->size / 4);
}

const wt_field *wt_layout_match(const wt_layout *layout, const wt_field *other)
{
    for (uint32_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].name == other->name && layout->fields[i].signature == other->signature)
            return &layout->fields[i];
    return NULL;
}
