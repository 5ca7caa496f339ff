/* Changes one value in a data file and leaves every other byte as it is. */
#include "core/error.h"
#include "debug/live.h"
#include "wits/files.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_FILE = 16 << 20
};

const char *wd_number_text(float number, char text[32])
{
    int digits = 6;
    while (snprintf(text, 32, "%.*g", digits, (double)number), digits < 9 && strtof(text, NULL) != number)
        digits++;
    wt_print(text, 32, "%.*g", digits, (double)number + 0.0);
    return text;
}

/* A file's text as units of one byte, or in UTF-16 of two. */
typedef struct units {
    const unsigned char *bytes;
    size_t count, width;
    bool big_endian;
} units;

static uint32_t unit_at(const units *u, size_t index)
{
    if (index >= u->count)
        return 0;
    const unsigned char *b = u->bytes + index * u->width;
    return u->width == 1 ? b[0] : (uint32_t)b[u->big_endian] | (uint32_t)b[!u->big_endian] << 8;
}

static size_t past_character(const units *u, size_t at)
{
    for (at++; u->width == 1 ? unit_at(u, at) >> 6 == 2 : unit_at(u, at) >> 10 == 0x37;)
        at++;
    return at;
}

/* Where a value's own text begins, past any anchor, tag and quote; or `count` if it is not there. */
static size_t find_value(const units *u, const wits_parameter *p)
{
    size_t at = unit_at(u, 0) == 0xef || unit_at(u, 0) == 0xfeff ? past_character(u, 0) : 0;
    for (uint32_t line = 1; line < p->line && at < u->count; at++)
        line += unit_at(u, at) == '\n' || (unit_at(u, at) == '\r' && unit_at(u, at + 1) != '\n');
    for (uint32_t column = 1; column < p->column; column++)
        at = past_character(u, at);
    while (unit_at(u, at) == '&' || unit_at(u, at) == '!') {
        while (unit_at(u, at) > ' ')
            at++;
        while (unit_at(u, at) != 0 && unit_at(u, at) <= ' ')
            at++;
    }
    at += unit_at(u, at) == '"' || unit_at(u, at) == '\'';
    const size_t length = strlen(p->text);
    for (size_t i = 0; i < length; i++)
        if (unit_at(u, at + i) != (unsigned char)p->text[i])
            return u->count;
    const uint32_t next = unit_at(u, at + length);
    return length > 0 && (next <= ' ' || (next < 128 && strchr(",]}'\"", (int)next))) ? at : u->count;
}

wits_result wd_save_parameter(wits_debugger *d, const wits_parameter *p, const char *text, wits_error *error)
{
    if (p->file[0] == '<')
        return wt_fail(error, WITS_ERROR_FILE, "%s is built into Wits; give '%s' a value in an archetype of your own",
                       p->file, p->name);
    if (!*p->text)
        return wt_fail(error, WITS_ERROR_DATA, "'%s' has no value written at %s:%u to change", p->name, p->file,
                       p->line);
    wd_edit edit = {0};
    edit.before.data = (unsigned char *)wits_read_file(p->file, LARGEST_FILE, &edit.before.size, error);
    if (!edit.before.data)
        return WITS_ERROR_FILE;
    const unsigned char *bytes = edit.before.data;
    const size_t width = bytes[0] >= 0xfe ? 2 : 1;
    const units u = {bytes, edit.before.size / width, width, bytes[0] == 0xfe};
    const size_t at = find_value(&u, p), end = (at + strlen(p->text)) * width;
    wits_result result = at == u.count
                             ? wt_fail(error, WITS_ERROR_MISMATCH,
                                       "%s:%u no longer reads as it did, so it was left alone", p->file, p->line)
                             : WITS_OK;
    wd_bytes after = {0};
    if (result == WITS_OK) {
        wd_put(&after, bytes, at * width);
        for (; *text; text++)
            wd_put(&after, (char[]){0, *text, 0} + !u.big_endian, width);
        wd_put(&after, bytes + end, edit.before.size - end);
        edit.path = strdup(p->file);
        after.failed |= !edit.path || !wd_reserve(&d->edits, sizeof edit);
        result = wd_replace_file(p->file, &after, error);
    }
    if (result == WITS_OK) {
        edit.after = wits_hash_bytes(0, after.data, after.size);
        *(wd_edit *)(d->edits.data + d->edits.size) = edit;
        d->edits.size += sizeof edit;
    } else {
        free(edit.path);
        wd_bytes_release(&edit.before);
    }
    wd_bytes_release(&after);
    return result;
}

static wd_edit *last_edit(const wits_debugger *d)
{
    return d->edits.size > 0 ? (wd_edit *)(d->edits.data + d->edits.size) - 1 : NULL;
}

static void forget_edit(wits_debugger *d)
{
    free(last_edit(d)->path);
    wd_bytes_release(&last_edit(d)->before);
    d->edits.size -= sizeof(wd_edit);
}

wits_result wd_undo_edit(wits_debugger *d, wits_error *error)
{
    const wd_edit *edit = last_edit(d);
    if (!edit)
        return wt_fail(error, WITS_ERROR_ARGUMENT, "there is nothing to undo");
    size_t size;
    char *now = wits_read_file(edit->path, LARGEST_FILE, &size, error);
    if (!now)
        return WITS_ERROR_FILE;
    const wits_result result =
        wits_hash_bytes(0, now, size) == edit->after
            ? wd_replace_file(edit->path, &edit->before, error)
            : wt_fail(error, WITS_ERROR_MISMATCH, "%s has been edited since, so it was left alone", edit->path);
    free(now);
    if (result != WITS_ERROR_FILE)
        forget_edit(d);
    return result;
}

void wd_edits_release(wits_debugger *d)
{
    while (last_edit(d))
        forget_edit(d);
    wd_bytes_release(&d->edits);
}
