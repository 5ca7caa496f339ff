/* Reading and writing a pack's tables, and looking things up in them. */
#ifndef WT_CORE_TABLES_H
#define WT_CORE_TABLES_H

#include "core/format.h"

/* One table, whichever it is. */
typedef struct wt_table_view {
    void *pointer; /* to the table's pointer */
    uint32_t *count;
    uint32_t record_size;
} wt_table_view;

wt_table_view wt_table_at(wt_tables *tables, uint32_t table);

/* Fills in the header at the start of `bytes`. */
void wt_header_seal(void *bytes, size_t size, const char *magic, uint32_t version, uint32_t count);

/* Checks a header and its checksum; `what` is "pack" or "save". */
wits_result wt_header_open(const void *bytes, size_t size, const char *magic, uint32_t version, const char *what,
                           wt_header *header, wits_error *error);

/* Returns the size of the pack, and writes it if `bytes` is not NULL. */
size_t wt_tables_write(wt_tables *tables, void *bytes);

/* Copies the tables out of a pack and checks every reference from one to another. Release them even after a failure.
 */
wits_result wt_tables_read(wt_tables *tables, const void *bytes, size_t size, const wits_allocator *allocator,
                           wits_error *error);
void wt_tables_release(wt_tables *tables, const wits_allocator *allocator);

/* The index of the record that begins with `name`, or WT_NONE. */
uint32_t wt_find(const void *records, uint32_t count, size_t record_size, wits_name name);
#define WT_FIND(tables, table, name) wt_find((tables)->table, (tables)->count.table, sizeof *(tables)->table, name)

/* "" if there is no such name. */
const char *wt_name_text_of(const wt_tables *tables, wits_name name);

/* NULL if the archetype stores no such value. */
const wt_key *wt_find_key(const wt_tables *tables, const wt_archetype *archetype, wits_name name);

static inline bool wt_range_fits(wt_range range, uint32_t count)
{
    return range.first <= count && range.count <= count - range.first;
}

#endif
