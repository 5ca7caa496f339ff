#include "debug/reader.h"

#include "core/error.h"
#include "debug/json.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const double ROUNDING = 1e-4; /* seconds by which a tick's time may pass the one that was typed */

typedef struct reader {
    FILE *file;
    uint64_t size; /* UINT64_MAX for a pipe */
    wd_reading *reading;
    wd_sink sink;
    wits_error *error;
    wd_piece piece;
    wd_bytes body;
} reader;

bool wd_is_trace(const char *path)
{
    char start[64] = "";
    FILE *file = fopen(path, "rb");
    const bool is = file && fread(start, 1, sizeof start - 1, file) > 0 &&
                    (strstr(start, "wits-trace") || strncmp(start, WD_MAGIC, strlen(WD_MAGIC)) == 0);
    if (file)
        fclose(file);
    return is;
}

static bool get(reader *r, void *bytes, size_t size)
{
    const size_t got = size > 0 ? fread(bytes, 1, size, r->file) : 0;
    r->reading->bytes_read += got;
    return got == size;
}

static bool go_to(reader *r, uint64_t offset)
{
    return offset <= r->size && offset <= INT64_MAX && fseeko(r->file, (off_t)offset, SEEK_SET) == 0;
}

/* False at the end, or at a piece that is not whole. */
static bool get_piece(reader *r)
{
    const uint64_t before = r->reading->bytes_read;
    const bool whole = get(r, &r->piece, sizeof r->piece) && r->piece.size <= WD_LARGEST_PIECE &&
                       r->piece.size <= r->size && wd_reserve(&r->body, (size_t)r->piece.size + 1) &&
                       get(r, r->body.data, r->piece.size) && r->piece.checksum == wd_checksum(&r->piece, r->body.data);
    r->reading->is_cut = !whole && r->reading->bytes_read > before;
    return whole;
}

static bool look_up(reader *r, wd_entry *start)
{
    wd_end end;
    if (!go_to(r, r->size - sizeof end) || !get(r, &end, sizeof end) ||
        memcmp(end.magic, WD_END_MAGIC, sizeof end.magic) != 0 || !go_to(r, end.index) || !get_piece(r) ||
        r->piece.kind != WD_INDEX)
        return false;
    for (wd_cursor c = {r->body.data, r->piece.size}; c.left >= sizeof *start;) {
        wd_entry entry;
        wd_get(&c, &entry, sizeof entry);
        *start = (double)entry.milliseconds / 1e3 <= r->reading->from ? entry : *start;
    }
    return true;
}

/* For a file with no index: goes from head to head. */
static void scan(reader *r, wd_entry *start)
{
    uint64_t setting = 0;
    wd_piece piece;
    for (uint64_t at = sizeof(wd_start);
         go_to(r, at) && get(r, &piece, sizeof piece) && piece.milliseconds / 1e3 <= r->reading->from &&
         piece.size <= r->size - at - sizeof piece;
         at += sizeof piece + piece.size) {
        setting = piece.kind == WD_SETTING ? at : setting;
        *start = piece.kind == WD_OPENING ? (wd_entry){setting, at} : *start;
    }
}

static wits_result seek(reader *r, wd_decoder *decoder)
{
    wd_entry start = {0};
    if (r->size == UINT64_MAX || r->reading->from <= 0)
        return WITS_OK;
    if (!look_up(r, &start))
        scan(r, &start);
    if (start.opening && go_to(r, start.setting) && get_piece(r) && r->piece.kind == WD_SETTING &&
        go_to(r, start.opening))
        return wd_decode(decoder, &r->piece, r->body.data, r->error);
    go_to(r, sizeof(wd_start));
    return WITS_OK;
}

static wits_result read_pieces(reader *r)
{
    wd_reading *reading = r->reading;
    wd_start start;
    if (!get(r, &start, sizeof start) || memcmp(start.magic, WD_MAGIC, sizeof start.magic) != 0)
        return wt_fail(r->error, WITS_ERROR_CORRUPT,
                       "this is no trace; write one with `wits run SCENARIO --trace FILE`");
    if (start.version > WD_VERSION)
        return wt_fail(r->error, WITS_ERROR_VERSION, "this trace is of a later version of Wits");
    wd_decoder decoder = {r->sink};
    wits_result result = seek(r, &decoder);
    while (result == WITS_OK && get_piece(r) && r->piece.kind != WD_INDEX) {
        if (decoder.begun &&
            (r->piece.milliseconds / 1e3 > reading->until + ROUNDING || (reading->enough && *reading->enough))) {
            reading->end = INFINITY;
            break;
        }
        result = wd_decode(&decoder, &r->piece, r->body.data, r->error);
        reading->end = (double)decoder.time / 1e6;
    }
    if (result == WITS_OK && !decoder.begun)
        result = wt_fail(r->error, WITS_ERROR_CORRUPT, "this trace is cut short or damaged before its first tick");
    wd_decoder_release(&decoder);
    return result;
}

static wits_result fail_at(reader *r, uint32_t line, const char *message)
{
    wt_fail(r->error, WITS_ERROR_CORRUPT, "%s", message);
    if (r->error) {
        r->error->line = line;
        r->error->column = 1;
    }
    return WITS_ERROR_CORRUPT;
}

static wits_result check_line(reader *r, const json_t *line, bool is_first, uint32_t number)
{
    if (!is_first)
        return json_is_number(json_object_get(line, "time")) ? WITS_OK
                                                             : fail_at(r, number, "this line is no record of a trace");
    const double version = json_number_value(json_object_get(line, "version"));
    if (strcmp(wd_text_in(line, "format"), "wits-trace") != 0 || version < 1)
        return fail_at(r, number, "this is no trace; write one with `wits run SCENARIO --trace FILE`");
    return version > WD_VERSION ? wt_fail(r->error, WITS_ERROR_VERSION, "this trace is of a later version of Wits")
                                : WITS_OK;
}

/* Hands over the lines of one tick, now that it is known to be whole. */
static wits_result pass_on(reader *r, json_t *tick)
{
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(tick); i++) {
        json_t *line = json_array_get(tick, i);
        r->reading->end = fmax(r->reading->end, json_number_value(json_object_get(line, "time")));
        if (!r->sink.wants || json_object_get(line, "format") ||
            r->sink.wants(r->sink.user, wd_text_in(line, "type"), wd_text_in(line, "agent")))
            ok = r->sink.take(r->sink.user, line);
    }
    json_array_clear(tick);
    return ok ? WITS_OK : wt_fail(r->error, WITS_ERROR_MEMORY, "out of memory");
}

static wits_result read_lines(reader *r)
{
    wd_reading *reading = r->reading;
    json_t *tick = json_array();
    char *text = NULL;
    size_t capacity = 0;
    bool begun = false, stopped = false;
    wits_result result = WITS_OK;
    ssize_t length;
    for (uint32_t number = 1; result == WITS_OK && !stopped && (length = getline(&text, &capacity, r->file)) > 0;
         number++) {
        const char *start = number == 1 && strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
        reading->bytes_read += (uint64_t)length;
        if (number == 1 && (text[0] == '\xff' || text[0] == '\xfe'))
            result = fail_at(r, 1, "this has been saved as UTF-16; a trace is UTF-8");
        if (result != WITS_OK || start[strspn(start, " \t\r\n")] == 0)
            continue;
        json_t *line = json_loads(start, 0, NULL);
        reading->is_cut = !line && begun && text[length - 1] != '\n';
        result = reading->is_cut ? WITS_OK : check_line(r, line, !begun, number);
        if (result == WITS_OK && line &&
            !json_equal(json_object_get(line, "tick"), json_object_get(json_array_get(tick, 0), "tick"))) {
            result = pass_on(r, tick);
            stopped = json_number_value(json_object_get(line, "time")) > reading->until + ROUNDING ||
                      (reading->enough && *reading->enough);
        }
        if (result == WITS_OK && line && !stopped)
            json_array_append(tick, line);
        result = result == WITS_OK && !begun ? pass_on(r, tick) : result;
        begun = true;
        json_decref(line);
    }
    result = result == WITS_OK && !begun ? check_line(r, NULL, true, 1) : result;
    result = result == WITS_OK && !reading->is_cut ? pass_on(r, tick) : result;
    reading->end = stopped ? INFINITY : reading->end;
    free(text);
    json_decref(tick);
    return result;
}

wits_result wd_read_trace(const char *path, wd_reading *reading, wd_sink sink, wits_error *error)
{
    reader r = {fopen(path, "rb"), UINT64_MAX, reading, sink, error};
    if (!r.file)
        return wt_fail(error, WITS_ERROR_FILE, "cannot open it: %s", strerror(errno));
    struct stat status;
    if (fstat(fileno(r.file), &status) == 0 && S_ISREG(status.st_mode))
        r.size = (uint64_t)status.st_size;
    wits_result result = ungetc(fgetc(r.file), r.file) == WD_MAGIC[0] ? read_pieces(&r) : read_lines(&r);
    if (ferror(r.file))
        result = wt_fail(error, WITS_ERROR_FILE, "cannot read it: %s", strerror(errno));
    wd_bytes_release(&r.body);
    fclose(r.file);
    return result;
}
