#include "hddl/forms.h"

#include "data/document.h"

#include <string.h>

enum {
    MOST_DEPTH = 200
};

/* Turns UTF-16 into UTF-8, and drops a byte-order mark. */
static const char *as_bytes(wt_context *context, const char *text, size_t *size)
{
    const bool little = *size >= 2 && memcmp(text, "\xff\xfe", 2) == 0;
    if (!little && !(*size >= 2 && memcmp(text, "\xfe\xff", 2) == 0)) {
        size_t mark = *size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        *size -= mark;
        return text + mark;
    }
    char *bytes = wt_new(context, *size / 2 * 3 + 1, 1);
    size_t length = 0;
    for (size_t i = 2; i + 1 < *size; i += 2) {
        const unsigned unit = (uint8_t)text[i + !little] | (unsigned)(uint8_t)text[i + little] << 8;
        if (unit >= 0x800)
            bytes[length++] = (char)(0xe0 | unit >> 12);
        if (unit >= 0x80)
            bytes[length++] = (char)(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3f) : 0xc0 | unit >> 6);
        bytes[length++] = (char)(unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit);
    }
    *size = length;
    return bytes;
}

static wt_form *add_item(wt_context *context, wt_form *list, wt_source at)
{
    wt_form *item = WT_APPEND(context, *list);
    *item = (wt_form){"", "", at};
    return item;
}

static void read_word(wt_context *context, wt_form *form, const char *start, size_t length)
{
    char *lower = wt_copy_text(context, start, length);
    bool changed = false;
    for (char *c = lower; *c; c++)
        if (*c >= 'A' && *c <= 'Z') {
            *c = (char)(*c - 'A' + 'a');
            changed = true;
        }
    form->word = lower;
    form->written = changed ? wt_copy_text(context, start, length) : lower;
}

static bool ends_word(char c)
{
    return (uint8_t)c <= ' ' || c == '(' || c == ')' || c == ';';
}

/* A word processor's dash would otherwise be one more object, and not the mark of a type. */
static bool is_plainly_typed(wt_context *context, const char *word, wt_source at)
{
    for (; *word; word++, at.column++)
        if (wt_typography_advice(word)) {
            wt_error(context, at, WITS_DIAGNOSTIC_SYNTAX, "%s", wt_typography_advice(word));
            return false;
        }
    return true;
}

const wt_form *wt_read_forms(wt_context *context, const char *file, const char *text, size_t size)
{
    text = as_bytes(context, text, &size);
    wt_form *open[MOST_DEPTH + 1] = {wt_new(context, 1, sizeof(wt_form))};
    uint32_t depth = 0;
    wt_source at = {file, 1, 1};
    for (size_t i = 0, length; i < size; i += length, at.column += (uint32_t)length) {
        const char c = text[i];
        length = 1;
        if (c == '\n' || (c == '\r' && (i + 1 == size || text[i + 1] != '\n'))) {
            at = (wt_source){file, at.line + 1, 0};
        } else if (c == ';') {
            while (i + length < size && text[i + length] != '\n' && text[i + length] != '\r')
                length++;
        } else if (c == '(' && depth < MOST_DEPTH) {
            open[depth + 1] = add_item(context, open[depth], at);
            open[++depth]->is_list = true;
        } else if (c == '(' || (c == ')' && depth-- == 0)) {
            wt_error(context, at, WITS_DIAGNOSTIC_SYNTAX, "%s",
                     c == '(' ? "brackets are nested too deeply" : "this bracket closes nothing");
            return NULL;
        } else if (!ends_word(c)) {
            while (i + length < size && !ends_word(text[i + length]))
                length++;
            if (!is_plainly_typed(context, wt_copy_text(context, text + i, length), at))
                return NULL;
            read_word(context, add_item(context, open[depth], at), text + i, length);
        }
    }
    if (depth > 0)
        wt_error(context, open[depth]->at, WITS_DIAGNOSTIC_SYNTAX, "this bracket is never closed");
    else if (open[0]->count != 1 || strcmp(wt_form_head(open[0]->items), "define") != 0)
        wt_error(context,
                 open[0]->count > 0 ? open[0]->items[open[0]->items[0].is_list && open[0]->count > 1].at
                                    : (wt_source){file, 1, 1},
                 WITS_DIAGNOSTIC_SYNTAX, "an HDDL file is one list that starts with (define");
    else
        return open[0]->items;
    return NULL;
}
