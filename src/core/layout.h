/* The state table. All of an entity's state is one record of words without pointers, holding only the parts that its
 * archetype uses. Each module declares its fields here, and hashes, snapshots and saves follow from that alone. */
#ifndef WT_CORE_LAYOUT_H
#define WT_CORE_LAYOUT_H

#include "core/format.h"

typedef enum wt_part {
    WT_PART_AGENT,
    WT_PART_BODY,
    WT_PART_CONTROLLER,
    WT_PART_MOVER,
    WT_PART_KEYS,
    WT_PART_TREE,
    WT_PART_CLAIMS,
    WT_PART_MEMO,
    WT_PART_BONES,
    WT_PART_MEMORY,
    WT_PART_SENSES,
    WT_PART_QUEST,
    WT_PART_TURN,
    WT_PART_PILOT,
    WT_PART_STATION,
    WT_PART_KIN,
    WT_PART_TROOP,
    WT_PART_DANGERS,
    WT_PART_SCENES,
    WT_PART_LAG,
    WT_PART_COUNT
} wt_part;

/* A saved field is loaded into the field with the same name and signature. The signature covers whatever gives the
 * words their meaning, such as a value's type or the shape of a tree. A field may grow at its end. */
typedef struct wt_field {
    wits_name name;
    uint32_t signature;
    uint32_t offset, words;
    uint32_t follows_data; /* while it has the value that the data gave it, new data replaces that value */
} wt_field;

/* What a field's name was made from. */
typedef struct wt_field_label {
    const char *text;
    uint32_t which;
} wt_field_label;

typedef struct wt_layout {
    const wt_archetype *archetype;
    const wits_allocator *allocator;
    wt_field *fields;
    wt_field_label *labels;
    uint32_t field_count, field_capacity, label_capacity;
    uint32_t words;
    uint32_t at[WT_PART_COUNT]; /* where each part begins; 0 if it is absent */
    bool out_of_memory;
} wt_layout;

/* A member of a part that is a struct. A member that is `tied` takes the part's signature. */
typedef struct wt_member {
    const char *label;
    uint32_t offset, size;
    bool tied;
} wt_member;

#define WT_MEMBER(type, member, tied)                                                                                  \
    {                                                                                                                  \
#type "." #member, offsetof(type, member), sizeof(((type *)0)->member), tied                                   \
    }

/* Appends a part, aligned to 8 bytes. */
void wt_layout_part(wt_layout *layout, wt_part part, size_t words);

/* Declares words of a part, named by `label` and `which`. NULL when out of memory. */
wt_field *wt_layout_field(wt_layout *layout, wt_part part, const char *label, uint32_t which, uint32_t signature,
                          uint32_t offset, uint32_t words);

void wt_layout_members(wt_layout *layout, wt_part part, const wt_member *members, size_t count, uint32_t signature);

wits_name wt_field_name(const char *label, uint32_t which);

/* NULL if the layout has none with that name and signature. */
const wt_field *wt_layout_match(const wt_layout *layout, const wt_field *other);

#endif
