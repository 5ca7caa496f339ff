#include "debug/page.h"

#include "core/error.h"
#include "debug/explain.h"
#include "debug/json.h"
#include "wits/files.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TEXT = 60 << 20,
    MOST_RECORDS = 1000000,
    LARGEST_SOURCE = 1 << 20
};

/* Answers times records. Each answer may read all the records before it, so a long trace has answers only for its
 * start. */
static const double MOST_READING = 6e9;

void wd_put_json(wd_bytes *out, const json_t *json)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    out->failed |= !text;
    for (const char *rest = text; rest && *rest;) {
        const size_t plain = strcspn(rest, "<");
        wd_put(out, plain > 0 ? rest : "\\u003c", plain > 0 ? plain : 6);
        rest += plain > 0 ? plain : 1;
    }
    free(text);
}

static void put_line(wd_bytes *out, json_t *line)
{
    wd_put_json(out, line);
    wd_put(out, ",\n", 2);
    json_decref(line);
}

/* A copy with only some keys. */
static json_t *only(json_t *line, const char *keys)
{
    json_t *copy = json_object(), *value;
    const char *key;
    json_object_foreach(line, key, value) if (wd_is_among(key, keys)) json_object_set(copy, key, value);
    return copy;
}

/* The first time that an agent comes to something, the page learns that it can ask why not. */
static void note_alternative(wd_digest *digest, json_t *line)
{
    char key[400];
    snprintf(key, sizeof key, "%s %s", wd_text_in(line, "agent"), wd_text_in(line, "name"));
    if (!*wd_text_in(line, "name") || json_object_get(digest->alternatives, key))
        return;
    json_object_set_new_nocheck(digest->alternatives, key, json_true());
    json_t *alternative = only(line, " tick time agent name ");
    json_object_set_new(alternative, "type", json_string("alternative"));
    put_line(&digest->text, alternative);
}

static bool take(void *user, json_t *line)
{
    wd_digest *digest = user;
    const char *type = wd_text_in(line, "type");
    digest->alternatives = digest->alternatives ? digest->alternatives : json_object();
    digest->files = digest->files ? digest->files : json_object();
    if (*wd_text_in(line, "file"))
        json_object_set_new(digest->files, wd_text_in(line, "file"), json_true());
    if (wd_is_among(type, " refused scored method_refused branch_started "))
        note_alternative(digest, line);
    if (wd_is_among(type, " considered scored candidate rated "))
        put_line(&digest->text, only(line, " tick time agent type name value ticket reason "));
    else if (!wd_is_among(type, " option refused value missed pressed released path "))
        put_line(&digest->text, json_incref(line));
    digest->is_full = digest->text.size > MOST_TEXT || digest->records.count > MOST_RECORDS;
    return wd_add_record(&digest->records, line) && !digest->text.failed;
}

wd_sink wd_digest_sink(wd_digest *digest)
{
    return (wd_sink){take, NULL, digest};
}

void wd_digest_release(wd_digest *digest)
{
    wd_records_release(&digest->records);
    wd_bytes_release(&digest->text);
    json_decref(digest->alternatives);
    json_decref(digest->files);
    *digest = (wd_digest){0};
}

json_t *wd_source_json(const char *path)
{
    const char *dot = strrchr(path, '.');
    size_t size;
    char *text = dot && wd_is_among(dot, " .yaml .yml ") ? wits_read_file(path, LARGEST_SOURCE, &size, NULL) : NULL;
    json_t *source = text && strlen(text) == size ? wd_json_text(text) : json_null();
    free(text);
    return source;
}

/* The question whose answer a record changes, or NULL. */
static const char *question_of(const wd_record *r, const char **about)
{
    static const char *const questions[][2] = {{"action", " started succeeded failed aborted dies planned "},
                                               {"position", " took_spot no_spot "},
                                               {"knows", " detected forgot "},
                                               {"sees", " sighted lost_sight missed "},
                                               {"refusal", " refused scored method_refused aborted succeeded failed "}};
    for (size_t i = *about ? 4 : 0; i < sizeof questions / sizeof *questions; i++)
        if (wd_is_among(r->type, questions[i][1])) {
            *about = i < 2 ? "" : i < 4 ? r->other : r->name;
            return i < 2 || **about ? questions[i][0] : NULL;
        }
    return NULL;
}

/* Once a tick at most; and for steps of weighing, only when the reason changes or a second has passed. */
static bool is_news(json_t *asked, const wd_record *r, const char *question, const char *about)
{
    char key[400];
    snprintf(key, sizeof key, "%s %s %s", question, r->agent, about);
    json_int_t tick = -1, reason = -1;
    double time = 0;
    json_unpack(json_object_get(asked, key), "[IIf]", &tick, &reason, &time);
    if (tick == r->tick || (r->weighings > 0 && reason == r->reason && r->time < time + 1))
        return false;
    json_object_set_new_nocheck(asked, key, json_pack("[IIf]", (json_int_t)r->tick, (json_int_t)r->reason, r->time));
    return true;
}

static void put_answers(wd_bytes *page, const wd_records *records)
{
    json_t *asked = json_object();
    wd_records so_far = {records->items};
    double reading = 0, weighty = 0;
    for (size_t i = 0; i < 2 * records->count; i++) {
        const wd_record *r = &records->items[i / 2];
        for (; so_far.count < records->count && records->items[so_far.count].tick <= r->tick; so_far.count++)
            weighty += records->items[so_far.count].weighings == 0;
        /* A step that ends changes two answers. */
        const char *about = i % 2 ? "" : NULL, *question = question_of(r, &about);
        if (!question || !is_news(asked, r, question, about))
            continue;
        if ((reading += 10 * weighty) > MOST_READING || page->size > 2 * (size_t)MOST_TEXT) {
            put_line(page, json_pack("{sssIsf}", "type", "answers_end", "tick", (json_int_t)r->tick, "time", r->time));
            break;
        }
        put_line(page, json_pack("{sssIsfsosssoso}", "type", "answer", "tick", (json_int_t)r->tick, "time", r->time,
                                 "agent", wd_json_text(r->agent), "name", question, "other", wd_json_text(about),
                                 "value", wd_explain(&so_far, r->agent, question, about)));
    }
    json_decref(asked);
}

wits_result wd_make_page(const char *trace, wd_reading *reading, wd_bytes *page, bool *is_full, wits_error *error)
{
    wd_digest digest = {0};
    reading->enough = &digest.is_full;
    wits_result result = wd_read_trace(trace, reading, wd_digest_sink(&digest), error);
    reading->enough = NULL;
    *is_full = digest.is_full;
    if (result == WITS_OK) {
        wd_put_plain(page, wd_page_head);
        wd_put_plain(page, "<script id=\"trace\" type=\"application/json\">{\"lines\":[\n");
        wd_put(page, digest.text.data, digest.text.size);
        put_answers(page, &digest.records);
        wd_put_plain(page, "null],\"sources\":");
        const char *path;
        json_t *unused;
        json_object_foreach(digest.files, path, unused) json_object_set_new(digest.files, path, wd_source_json(path));
        wd_put_json(page, digest.files);
        wd_put_plain(page, "}</script>\n<script>");
        wd_put_plain(page, wd_page_script);
        wd_put_plain(page, "</script>\n");
        result = page->failed ? wt_fail(error, WITS_ERROR_MEMORY, "out of memory") : WITS_OK;
    }
    wd_digest_release(&digest);
    return result;
}
