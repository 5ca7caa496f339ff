#include "data/include.h"

#include "data/library.h"
#include "wits/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILES = 1000,
    MOST_NESTING = 32,
    LARGEST_FILE = 16 << 20
};

typedef struct loader {
    wt_context *context;
    wt_references *references;
    wits_schema schema;
    wt_doc *merged;
    wt_names read; /* each file is taken once, however many include it */
    wt_names open; /* the chain of includes that leads here */
    bool failed;
} loader;

/* Drops "." and "folder/.." so that one file has one name. */
static const char *tidy_path(wt_context *context, const char *path)
{
    char *tidy = wt_new(context, strlen(path) + 2, 1);
    size_t length = 0;
    uint32_t depth = 0; /* of the folders that a ".." can remove */
    for (bool first = true; *path; first = false) {
        size_t part = strcspn(path, "/");
        bool up = part == 2 && strncmp(path, "..", 2) == 0;
        bool here = (part == 1 && *path == '.') || (part == 0 && !first);
        if (up && depth > 0) {
            for (length--, depth--; length > 0 && tidy[length - 1] != '/';)
                length--;
        } else if (!here) {
            memcpy(tidy + length, path, part + 1);
            length += part + (path[part] == '/');
            depth += !up && part > 0;
        }
        path += part + (path[part] == '/');
    }
    tidy[length] = 0;
    return tidy;
}

const char *wt_path_from(wt_context *context, const wt_doc *path)
{
    char *written = wt_copy_text(context, path->text, strlen(path->text));
    if (strpbrk(written, "\a\b\t\n\v\f\r\x1b"))
        wt_error(context, path->at, WITS_DIAGNOSTIC_SYNTAX, "this path has a control character%s", WT_BACKSLASH_ADVICE);
    for (char *c = strchr(written, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    bool absolute = written[0] == '/' || wt_is_in_library(written) || (written[0] && written[1] == ':');
    size_t folder = absolute ? 0 : strlen(path->at.file);
    while (folder > 0 && path->at.file[folder - 1] != '/' && path->at.file[folder - 1] != '\\')
        folder--;
    const char *whole = wt_format(context, "%.*s%s", (int)folder, path->at.file, written);
    wt_note_file(context, whole);
    return whole;
}

/* Tables and lists add up, and a single value in a later file replaces an earlier one. */
static void merge(loader *l, wt_doc *into, wt_doc *from, const wits_schema *schema)
{
    for (uint32_t i = 0; i < from->count; i++) {
        wt_doc *item = from->items[i];
        wt_doc *existing = schema->form == WITS_FORM_LIST ? NULL : wt_doc_entry(into, item->key);
        const wits_schema *key = schema->form == WITS_FORM_RECORD ? wt_schema_key(schema->inner, item->key) : NULL;
        if (!existing)
            wt_doc_append(l->context, into, item);
        else if (schema->form == WITS_FORM_TABLE)
            wt_error(l->context, item->key_at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' is already defined at %s:%u", item->key,
                     existing->key_at.file, existing->key_at.line);
        else if (key && !item->bad && !existing->bad &&
                 (key->form == WITS_FORM_RECORD || key->form == WITS_FORM_TABLE || key->form == WITS_FORM_LIST))
            merge(l, existing, item, key);
        else if (!item->bad)
            *existing = *item;
    }
}

static wt_doc *parse_file(loader *l, const char *path, wt_source wanted_at)
{
    if (wt_is_in_library(path))
        return wt_parse_library_file(l->context, path, l->schema.inner, wanted_at);
    wits_error error;
    size_t size;
    char *bytes = wits_read_file(path, LARGEST_FILE, &size, &error);
    if (!bytes) {
        wt_error(l->context, wanted_at, WITS_DIAGNOSTIC_FILE, "%s", error.message);
        return NULL;
    }
    l->context->held = bytes;
    wt_doc *doc = wt_parse_yaml(l->context, path, bytes, size);
    l->context->held = NULL;
    free(bytes);
    return doc;
}

/* Drops the sections that a file does not want from those that it includes. */
static void leave_out(loader *l, const wt_doc *sections)
{
    wt_names valid = {0};
    for (const wits_schema *key = l->schema.inner; sections && key->name; key++)
        wt_names_add(l->context, &valid, key->name);
    for (uint32_t i = 0; sections && i < sections->count; i++) {
        const wt_doc *name = sections->items[i];
        if (!name->bad && !wt_names_have(&valid, name->text))
            wt_unknown(l->context, name->at, WITS_DIAGNOSTIC_KEY, "section", name->text, &valid);
        wt_doc_remove(l->merged, name->text);
    }
}

static void load(loader *l, const char *path, const char *text, wt_source wanted_at)
{
    const char *identity = tidy_path(l->context, path);
    if (wt_names_have(&l->open, identity)) {
        wt_error(l->context, wanted_at, WITS_DIAGNOSTIC_CYCLE, "%s includes itself, by way of this line", identity);
        return;
    }
    if (wt_names_have(&l->read, identity))
        return;
    wt_doc *doc = NULL;
    if (l->read.count == MOST_FILES || l->open.count == MOST_NESTING)
        wt_error(l->context, wanted_at, WITS_DIAGNOSTIC_LIMIT, "there are over %d files, or %d nested includes",
                 MOST_FILES, MOST_NESTING);
    else
        doc = text ? wt_parse_yaml(l->context, path, text, strlen(text)) : parse_file(l, path, wanted_at);
    if (doc)
        wt_check(l->context, l->references, doc, &l->schema);
    if (!doc || doc->bad) {
        l->failed = true;
        return;
    }
    wt_names_include(l->context, &l->read, identity);
    wt_names_add(l->context, &l->open, identity);
    const wt_doc *includes = wt_doc_get(doc, "include");
    for (uint32_t i = 0; i < wt_doc_count(includes); i++)
        if (!includes->items[i]->bad)
            load(l, wt_path_from(l->context, includes->items[i]), NULL, includes->items[i]->at);
    l->open.count--;
    leave_out(l, wt_doc_get(doc, "without"));
    /* What a file says of itself is not handed on. */
    wt_doc *description = wt_doc_entry(doc, "description");
    if (description && l->open.count > 0)
        description->bad = true;
    merge(l, l->merged, doc, &l->schema);
}

wt_doc *wt_load_documents(wt_context *context, wt_references *references, const wits_schema *keys, const char *path,
                          const char *text)
{
    loader l = {.context = context,
                .references = references,
                .schema = {.form = WITS_FORM_RECORD, .inner = keys},
                .merged = wt_doc_new(context, WT_DOC_MAP, (wt_source){path, 1, 1}, "")};
    wt_note_file(context, path);
    load(&l, path, text, (wt_source){path, 0, 0});
    return l.failed ? NULL : l.merged;
}
