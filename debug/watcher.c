#include "debug/watcher.h"

#include "debug/bytes.h"
#include "debug/json.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#define BREAK_KEY "debugger_breaks_when"

enum {
    LOOK_EVERY = 200000000 /* nanoseconds */
};

struct wd_watcher {
    char path[4096], wrapper[4200]; /* a file that is not there, which includes the first and holds the condition */
    wd_bytes schema;
    json_t *files; /* an object with the stamp of each; the thread's own */
    pthread_t thread;
    pthread_mutex_t lock; /* over the rest */
    pthread_cond_t changed;
    char condition[400];
    wd_data *ready;
    bool asked, stopping;
};

void wd_data_destroy(wd_data *data)
{
    if (!data)
        return;
    wits_pack_destroy(data->pack);
    wits_cooked_destroy(data->cooked);
    json_decref(data->faults);
    free(data);
}

uint32_t wd_break_in(const wits_pack *pack)
{
    return wits_data_get(pack, wits_data_find(pack, WITS_DATA_ROOT, BREAK_KEY)).expression;
}

static json_int_t stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
#if defined(__linux__)
    const int64_t fraction = status.st_mtim.tv_nsec;
#else
    const int64_t fraction = 0;
#endif
    const int64_t parts[] = {status.st_mtime, fraction, status.st_size, (int64_t)status.st_ino};
    return (json_int_t)(wits_hash_bytes(0, parts, sizeof parts) >> 1);
}

/* Returns whether any has changed since the last call. */
static bool restamp(wd_watcher *w)
{
    bool changed = false;
    const char *path;
    json_t *stamp;
    json_object_foreach(w->files, path, stamp)
    {
        const json_int_t now = stamp_of(path);
        changed |= now != json_integer_value(stamp);
        json_integer_set(stamp, now);
    }
    return changed;
}

static wits_cooked *cook_with(wd_watcher *w, const char *condition)
{
    wits_cook_def def;
    wits_cook_defaults(&def, sizeof def);
    const char *slash = strrchr(w->path, '/');
    json_t *wrapper =
        json_pack("{soso}", "include", wd_json_text(slash ? slash + 1 : w->path), BREAK_KEY, wd_json_text(condition));
    char *text = *condition ? json_dumps(wrapper, 0) : NULL;
    def.path = text ? w->wrapper : w->path;
    def.text = text;
    def.schema = (const wits_schema *)w->schema.data;
    wits_cooked *cooked = wits_cook(&def, NULL);
    free(text);
    json_decref(wrapper);
    const char *file;
    for (uint32_t i = 0; (file = wits_cooked_file(cooked, i)); i++)
        if (!json_object_get(w->files, file))
            json_object_set_new_nocheck(w->files, file, json_integer(stamp_of(file)));
    return cooked;
}

static void add_fault(wd_data *data, const wits_diagnostic *d)
{
    json_array_append_new(data->faults,
                          json_pack("{sosisisosb}", "file", wd_json_text(d->file), "line", (int)d->line, "column",
                                    (int)d->column, "message", wd_json_text(d->message), "is_error", d->is_error));
}

static wd_data *cook(wd_watcher *w, const char *condition)
{
    wd_data *data = calloc(1, sizeof *data);
    if (!data)
        return NULL;
    data->cooked = cook_with(w, condition);
    wits_diagnostic d;
    for (uint32_t i = 0; !data->condition_fault[0] && wits_cooked_diagnostic(data->cooked, i, &d); i++)
        if (d.is_error && strcmp(d.file, w->wrapper) == 0)
            snprintf(data->condition_fault, sizeof data->condition_fault, "%s", d.message);
    if (data->condition_fault[0]) {
        wits_cooked_destroy(data->cooked);
        data->cooked = cook_with(w, condition = "");
    }
    snprintf(data->condition, sizeof data->condition, "%s", condition);
    data->faults = json_array();
    for (uint32_t i = 0; wits_cooked_diagnostic(data->cooked, i, &d); i++)
        add_fault(data, &d);
    wits_pack_def def;
    wits_pack_defaults(&def, sizeof def);
    def.bytes = wits_cooked_bytes(data->cooked, &def.byte_count);
    wits_error error = {.message = "out of memory"};
    data->pack = def.bytes ? wits_pack_create(&def, &error) : NULL;
    if (!data->pack && (def.bytes || !data->cooked))
        add_fault(data, &(wits_diagnostic){w->path, error.message, .is_error = true});
    return data;
}

static void *watch(void *user)
{
    wd_watcher *w = user;
    pthread_mutex_lock(&w->lock);
    for (bool settling = false; !w->stopping;) {
        /* An editor may write a file in several goes, so it must have been left alone for one look. */
        const bool changed = restamp(w), due = w->asked || (settling && !changed);
        settling = changed && !due;
        if (!due) {
            struct timespec until;
            clock_gettime(CLOCK_REALTIME, &until);
            until.tv_sec += (until.tv_nsec + LOOK_EVERY) / 1000000000;
            until.tv_nsec = (until.tv_nsec + LOOK_EVERY) % 1000000000;
            pthread_cond_timedwait(&w->changed, &w->lock, &until);
            continue;
        }
        char condition[sizeof w->condition];
        memcpy(condition, w->condition, sizeof condition);
        w->asked = false;
        pthread_mutex_unlock(&w->lock);
        wd_data *data = cook(w, condition);
        pthread_mutex_lock(&w->lock);
        if (data && data->condition_fault[0] && !w->asked)
            w->condition[0] = 0;
        wd_data_destroy(w->ready);
        w->ready = data;
    }
    pthread_mutex_unlock(&w->lock);
    return NULL;
}

static void release(wd_watcher *w)
{
    pthread_cond_destroy(&w->changed);
    pthread_mutex_destroy(&w->lock);
    wd_data_destroy(w->ready);
    wd_bytes_release(&w->schema);
    json_decref(w->files);
    free(w);
}

wd_watcher *wd_watcher_create(const char *path, const wits_schema *schema)
{
    static const wits_schema own[] = {{BREAK_KEY, WITS_FORM_CONDITION, "", .flags = WITS_SCHEMA_SELF}, {0}};
    wd_watcher *w = calloc(1, sizeof *w);
    if (!w)
        return NULL;
    snprintf(w->path, sizeof w->path, "%s", path);
    snprintf(w->wrapper, sizeof w->wrapper, "%s (break)", path);
    for (; schema && schema->name; schema++)
        wd_put(&w->schema, schema, sizeof *schema);
    wd_put(&w->schema, own, sizeof own);
    w->files = json_object();
    w->asked = true;
    pthread_mutex_init(&w->lock, NULL);
    pthread_cond_init(&w->changed, NULL);
    if (w->files && !w->schema.failed && pthread_create(&w->thread, NULL, watch, w) == 0)
        return w;
    release(w);
    return NULL;
}

void wd_watcher_destroy(wd_watcher *w)
{
    if (!w)
        return;
    pthread_mutex_lock(&w->lock);
    w->stopping = true;
    pthread_cond_signal(&w->changed);
    pthread_mutex_unlock(&w->lock);
    pthread_join(w->thread, NULL);
    release(w);
}

void wd_watcher_ask(wd_watcher *w, const char *condition)
{
    pthread_mutex_lock(&w->lock);
    if (condition)
        snprintf(w->condition, sizeof w->condition, "%s", condition);
    w->asked = true;
    pthread_cond_signal(&w->changed);
    pthread_mutex_unlock(&w->lock);
}

wd_data *wd_watcher_take(wd_watcher *w)
{
    if (!w)
        return NULL;
    pthread_mutex_lock(&w->lock);
    wd_data *data = w->ready;
    w->ready = NULL;
    pthread_mutex_unlock(&w->lock);
    return data;
}
