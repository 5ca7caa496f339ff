#include "data/document.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wt_doc *wt_doc_new(wt_context *context, wt_doc_kind kind, wt_source at, const char *text)
{
    wt_doc *doc = wt_new(context, 1, sizeof *doc);
    *doc = (wt_doc){.kind = kind, .at = at, .text = text, .key_at = at};
    return doc;
}

static const char *key_at(const void *items, uint32_t position)
{
    return ((wt_doc *const *)items)[position]->key;
}

static uint32_t position_of(const wt_doc *map, const char *key)
{
    return wt_find_name(map->keys, (const void *)map->items, map->count, key_at, key);
}

void wt_doc_append(wt_context *context, wt_doc *parent, wt_doc *item)
{
    *(wt_doc **)wt_grow(context, (void *)&parent->items, &parent->count, &parent->capacity, 1, sizeof(wt_doc *)) = item;
    if (parent->kind == WT_DOC_MAP)
        wt_index_names(context, &parent->keys, (const void *)parent->items, parent->count, key_at);
}

void wt_doc_put(wt_context *context, wt_doc *map, wt_doc *entry)
{
    const uint32_t position = position_of(map, entry->key);
    if (position != WITS_NO_INDEX)
        map->items[position] = entry;
    else
        wt_doc_append(context, map, entry);
}

void wt_doc_remove(wt_doc *map, const char *key)
{
    const uint32_t position = position_of(map, key);
    if (position == WITS_NO_INDEX)
        return;
    for (uint32_t i = position; i + 1 < map->count; i++)
        map->items[i] = map->items[i + 1];
    map->count--;
    map->keys = NULL;
}

wt_doc *wt_doc_entry(const wt_doc *map, const char *key)
{
    const uint32_t position = map && map->kind == WT_DOC_MAP ? position_of(map, key) : WITS_NO_INDEX;
    return position != WITS_NO_INDEX ? map->items[position] : NULL;
}

wt_doc *wt_doc_get(const wt_doc *map, const char *key)
{
    wt_doc *entry = wt_doc_entry(map, key);
    return entry && !entry->bad ? entry : NULL;
}

bool wt_doc_has_fault(const wt_doc *doc)
{
    for (uint32_t i = 0; i < wt_doc_count(doc); i++)
        if (wt_doc_has_fault(doc->items[i]))
            return true;
    return doc && doc->bad;
}

wits_vec3 wt_doc_point(const wt_doc *doc)
{
    if (wt_doc_count(doc) != 3)
        return (wits_vec3){0, 0, 0};
    return (wits_vec3){(float)doc->items[0]->number, (float)doc->items[1]->number, (float)doc->items[2]->number};
}

const char *wt_doc_describe(wt_context *context, const wt_doc *doc)
{
    if (doc->kind == WT_DOC_SCALAR)
        return wt_format(context, "'%.60s'", doc->text);
    if (doc->kind == WT_DOC_LIST)
        return wt_format(context, "a list of %u", doc->count);
    return doc->kind == WT_DOC_MAP ? "a map" : "nothing";
}

static size_t digits_at(const char *text)
{
    return strspn(text, "0123456789");
}

size_t wt_scan_number(const char *text, bool seconds, double *value)
{
    size_t sign = *text == '-' || *text == '+';
    size_t whole = digits_at(text + sign);
    bool point = text[sign + whole] == '.';
    const char *fraction = text + sign + whole + point;
    size_t decimals = point ? digits_at(fraction) : 0;
    if (whole + decimals == 0 || whole + decimals > 64)
        return 0;
    const char *end = fraction + decimals;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') && digits_at(end + 1 + (end[1] == '-' || end[1] == '+')) > 0) {
        char *after;
        exponent = strtol(end + 1, &after, 10);
        exponent = exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : exponent;
        end = after;
    }
    const char *unit = end + strspn(end, " ");
    size_t unit_length = seconds ? wt_scan_identifier(unit) : 0;
    if ((unit_length == 1 && *unit == 's') || (unit_length == 2 && strncmp(unit, "ms", 2) == 0)) {
        exponent -= unit_length == 2 ? 3 : 0;
        end = unit + unit_length;
    }
    /* strtod takes its decimal mark from the locale, so it gets the digits without one. */
    char plain[96];
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)(sign + whole), text, (int)decimals, fraction,
             exponent - (long)decimals);
    *value = strtod(plain, NULL);
    return isfinite(*value) ? (size_t)(end - text) : 0;
}

bool wt_read_number(const char *text, bool seconds, double *value)
{
    size_t length = wt_scan_number(text, seconds, value);
    return length > 0 && text[length] == 0;
}

bool wt_read_bool(const char *text, bool *value)
{
    static const char *const words[] = {"false", "true", "False", "True", "FALSE", "TRUE", "no", "yes", "No", "Yes"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (strcmp(text, words[i]) == 0) {
            *value = i % 2;
            return true;
        }
    return false;
}

const char *wt_typography_advice(const char *text)
{
    static const char *const marks[][2] = {{"\xc2\xa0", "this is a non-breaking space; write a plain one"},
                                           {"\xe2\x80\x8b", "there is an invisible zero-width space here; remove it"},
                                           {"\xe2\x80\x93", "write '-' in place of this dash"},
                                           {"\xe2\x80\x94", "write '-' in place of this dash"},
                                           {"\xe2\x88\x92", "write '-' in place of this minus sign"},
                                           {"\xe2\x80\x98", "write a straight quote in place of this curly one"},
                                           {"\xe2\x80\x99", "write a straight quote in place of this curly one"},
                                           {"\xe2\x80\x9c", "write a straight quote in place of this curly one"},
                                           {"\xe2\x80\x9d", "write a straight quote in place of this curly one"}};
    for (size_t i = 0; (unsigned char)*text >= 0x80 && i < sizeof marks / sizeof *marks; i++)
        if (strncmp(text, marks[i][0], strlen(marks[i][0])) == 0)
            return marks[i][1];
    return NULL;
}

size_t wt_scan_identifier(const char *text)
{
    size_t length = 0;
    for (unsigned char c; (c = (unsigned char)text[length]) != 0; length++)
        if (!(c == '_' || (c >= 0x80 && !wt_typography_advice(text + length)) ||
              ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (length > 0 && c >= '0' && c <= '9')))
            break;
    return length;
}

bool wt_is_identifier(const char *text)
{
    return *text && text[wt_scan_identifier(text)] == 0;
}

void wt_names_add_keys(wt_context *context, wt_names *names, const wt_doc *map)
{
    for (uint32_t i = 0; i < wt_doc_count(map); i++)
        wt_names_add(context, names, map->items[i]->key);
}
