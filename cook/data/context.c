#include "data/context.h"

#include "core/hash.h"
#include "wits/spelling.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 1 << 18,
    MOST_DIAGNOSTICS = 1000,
    MOST_LISTED = 24,
    SHORT_LIST = 24
};

typedef struct wt_block {
    struct wt_block *next;
    size_t used, size;
    max_align_t bytes[];
} wt_block;

typedef struct wt_index_entry {
    uint64_t key;
    uint32_t index;
    bool taken;
} wt_index_entry;

struct wt_name_index {
    wt_index_map positions;
    uint32_t covered;
};

void wt_context_release(wt_context *context)
{
    free(context->held);
    context->held = NULL;
    while (context->blocks) {
        wt_block *block = context->blocks;
        context->blocks = block->next;
        free(block);
    }
}

void *wt_new(wt_context *context, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size)
        longjmp(context->out_of_memory, 1);
    size_t bytes = (count * size + 15) / 16 * 16;
    wt_block *block = context->blocks;
    if (!block || block->size - block->used < bytes) {
        size_t room = bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE;
        context->taken += room;
        block = context->allowance && context->taken > context->allowance ? NULL : calloc(1, sizeof *block + room);
        if (!block)
            longjmp(context->out_of_memory, 1);
        block->next = context->blocks;
        block->size = room;
        context->blocks = block;
    }
    block->used += bytes;
    return (char *)block->bytes + block->used - bytes;
}

void *wt_grow(wt_context *context, void *array, uint32_t *count, uint32_t *capacity, size_t more, size_t size)
{
    char *items;
    memcpy(&items, array, sizeof items);
    if (more > UINT32_MAX / 4 - *count)
        longjmp(context->out_of_memory, 1);
    if (!items || *count + more > *capacity) {
        *capacity = (uint32_t)(*count * 2 + more + 2);
        char *grown = wt_new(context, *capacity, size);
        if (items)
            memcpy(grown, items, *count * size);
        items = grown;
        memcpy(array, &items, sizeof items);
    }
    *count += (uint32_t)more;
    return memset(items + (*count - more) * size, 0, more * size);
}

char *wt_copy_text(wt_context *context, const char *text, size_t length)
{
    return memcpy(wt_new(context, length + 1, 1), text, length);
}

const char *wt_format(wt_context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = wt_new(context, size, 1);
    va_start(arguments, format);
    wt_print_list(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static wt_index_entry *probe(const wt_index_map *map, uint64_t key)
{
    size_t at = wt_mix(0, key) % map->capacity;
    while (map->entries[at].taken && map->entries[at].key != key)
        at = (at + 1) % map->capacity;
    return &map->entries[at];
}

uint32_t *wt_index_of(wt_context *context, wt_index_map *map, uint64_t key)
{
    if (map->count >= map->capacity / 2) {
        wt_index_map old = *map;
        map->capacity = old.capacity * 2 + 16;
        map->entries = wt_new(context, map->capacity, sizeof *map->entries);
        for (uint32_t i = 0; i < old.capacity; i++)
            if (old.entries[i].taken)
                *probe(map, old.entries[i].key) = old.entries[i];
    }
    wt_index_entry *entry = probe(map, key);
    if (!entry->taken) {
        *entry = (wt_index_entry){key, WITS_NO_INDEX, true};
        map->count++;
    }
    return &entry->index;
}

uint32_t wt_index_find(const wt_index_map *map, uint64_t key)
{
    const wt_index_entry *entry = map->count > 0 ? probe(map, key) : NULL;
    return entry && entry->taken ? entry->index : WITS_NO_INDEX;
}

void wt_index_names(wt_context *context, wt_name_index **index, const void *items, uint32_t count, wt_name_at *name_at)
{
    if (count <= SHORT_LIST)
        return;
    wt_name_index *own = *index = *index ? *index : wt_new(context, 1, sizeof **index);
    for (; own->covered < count; own->covered++) {
        const char *name = name_at(items, own->covered);
        uint32_t *position = wt_index_of(context, &own->positions, wits_hash_bytes(0, name, strlen(name)));
        *position = *position == WITS_NO_INDEX ? own->covered : *position;
    }
}

uint32_t wt_find_name(const wt_name_index *index, const void *items, uint32_t count, wt_name_at *name_at,
                      const char *name)
{
    const uint32_t found =
        index ? wt_index_find(&index->positions, wits_hash_bytes(0, name, strlen(name))) : WITS_NO_INDEX;
    if (found < count && strcmp(name_at(items, found), name) == 0)
        return found;
    for (uint32_t i = index && found == WITS_NO_INDEX ? index->covered : 0; i < count; i++)
        if (strcmp(name_at(items, i), name) == 0)
            return i;
    return WITS_NO_INDEX;
}

/* A copy without the start of any character that a limit on a name's length has cut in two. */
static const char *whole_characters(wt_context *context, const char *text)
{
    char *copy = wt_new(context, strlen(text) + 1, 1), *end = copy;
    for (size_t length; *text; text += length) {
        const uint8_t first = (uint8_t)*text;
        const size_t wanted = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
        for (length = 1; length < wanted && (uint8_t)text[length] >> 6 == 2;)
            length++;
        if (length == wanted)
            end = (char *)memcpy(end, text, length) + length;
    }
    return copy;
}

static void report(wt_context *context, wt_source at, wits_diagnostic_code code, bool is_error, const char *message)
{
    context->error_count += is_error;
    if (context->diagnostic_count > MOST_DIAGNOSTICS)
        return;
    if (at.node)
        message = wt_format(context, "%s: %s", at.node, message);
    uint64_t key = wits_hash_bytes(wt_mix(wt_mix(wits_name_of(at.file), at.line), at.column), message, strlen(message));
    uint32_t *index = wt_index_of(context, &context->reported, key);
    if (*index != WITS_NO_INDEX)
        return;
    *index = context->diagnostic_count;
    if (*index == MOST_DIAGNOSTICS)
        message = "there are too many faults to list";
    wits_diagnostic diagnostic = {at.file, whole_characters(context, message), at.line, at.column, code, is_error};
    *(wits_diagnostic *)wt_grow(context, (void *)&context->diagnostics, &context->diagnostic_count,
                                &context->diagnostic_capacity, 1, sizeof diagnostic) = diagnostic;
}

void wt_error(wt_context *context, wt_source at, wits_diagnostic_code code, const char *format, ...)
{
    char message[800];
    va_list arguments;
    va_start(arguments, format);
    wt_print_list(message, sizeof message, format, arguments);
    va_end(arguments);
    report(context, at, code, true, message);
}

void wt_warning(wt_context *context, wt_source at, wits_diagnostic_code code, const char *format, ...)
{
    char message[800];
    va_list arguments;
    va_start(arguments, format);
    wt_print_list(message, sizeof message, format, arguments);
    va_end(arguments);
    report(context, at, code, false, message);
}

static int by_place(const void *left, const void *right)
{
    const wits_diagnostic *a = left;
    const wits_diagnostic *b = right;
    if (strcmp(a->file, b->file) != 0)
        return strcmp(a->file, b->file);
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return a->column != b->column ? (a->column < b->column ? -1 : 1) : strcmp(a->message, b->message);
}

void wt_sort_diagnostics(wt_context *context)
{
    if (context->diagnostic_count > 1)
        qsort(context->diagnostics, context->diagnostic_count, sizeof *context->diagnostics, by_place);
}

void wt_names_add(wt_context *context, wt_names *names, const char *name)
{
    *(const char **)WT_APPEND(context, *names) = name;
}

static const char *name_at(const void *items, uint32_t position)
{
    return ((const char *const *)items)[position];
}

bool wt_names_have(const wt_names *names, const char *name)
{
    return wt_find_name(names->index, (const void *)names->items, names->count, name_at, name) != WITS_NO_INDEX;
}

void wt_names_index(wt_context *context, wt_names *names)
{
    wt_index_names(context, &names->index, (const void *)names->items, names->count, name_at);
}

uint32_t wt_names_include(wt_context *context, wt_names *names, const char *name)
{
    wt_names_index(context, names);
    const uint32_t position = wt_find_name(names->index, (const void *)names->items, names->count, name_at, name);
    if (position != WITS_NO_INDEX)
        return position;
    wt_names_add(context, names, name);
    return names->count - 1;
}

/* What other tools call things, and what they are called here. */
static const char *const SYNONYMS[][2] = {{"selector", "first_of"}, {"fallback", "first_of"}, {"condition", "when"},
                                          {"loop", "repeat"},       {"next", "then"},         {"goto", "to"},
                                          {"go_to", "move_to"},     {"speed", "pace"},        {"range", "far"},
                                          {"fov", "angle"},         {"position", "at"},       {"type", "archetype"},
                                          {"inherits", "extends"},  {"behaviour", "brain"},   {"behavior", "brain"},
                                          {"tree", "brain"},        {"eventually", "that"}};

const char *wt_nearest_name(const wt_names *valid, const char *typed)
{
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof *SYNONYMS; i++)
        if (strcmp(typed, SYNONYMS[i][0]) == 0 && wt_names_have(valid, SYNONYMS[i][1]) && !wt_names_have(valid, typed))
            return SYNONYMS[i][1];
    wits_nearest nearest = {typed, NULL, 0};
    for (uint32_t i = 0; i < valid->count; i++)
        wits_nearest_offer(&nearest, valid->items[i]);
    return nearest.best;
}

const char *wt_unknown(wt_context *context, wt_source at, wits_diagnostic_code code, const char *what,
                       const char *typed, const wt_names *valid)
{
    const char *nearest = context->diagnostic_count > MOST_DIAGNOSTICS ? NULL : wt_nearest_name(valid, typed);
    if (nearest) {
        wt_error(context, at, code, "unknown %s '%.80s'; did you mean '%s'?", what, typed, nearest);
        return nearest;
    }
    const char *list = valid->count == 0 ? "none is declared" : "the choices are ";
    for (uint32_t i = 0; i < valid->count && i < MOST_LISTED && context->diagnostic_count <= MOST_DIAGNOSTICS; i++)
        if (!wt_names_have(&(wt_names){valid->items, i, i}, valid->items[i]))
            list = wt_format(context, "%s%s%s", list, i ? ", " : "", valid->items[i]);
    wt_error(context, at, code, "unknown %s '%.80s'; %s%s", what, typed, list,
             valid->count > MOST_LISTED ? " and more" : "");
    return NULL;
}

void wt_note_file(wt_context *context, const char *path)
{
    *(const char **)wt_grow(context, (void *)&context->files, &context->file_count, &context->file_capacity, 1,
                            sizeof *context->files) = path;
}
