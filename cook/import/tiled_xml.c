#include "core/error.h"
#include "core/memory.h"
#include "import/tiled.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 64
};

typedef struct reader {
    XML_Parser parser;
    json_t *root, *open[MOST_DEPTH];
    uint32_t depth, data_depth; /* the second is that inside an open <data>, or 0 */
    char *text;
    uint32_t length, room;
    const char *fault;
} reader;

static void stop(reader *r, const char *fault)
{
    r->fault = r->fault ? r->fault : fault;
    XML_StopParser(r->parser, XML_FALSE);
}

static void check(reader *r, int failed)
{
    if (failed)
        stop(r, "out of memory");
}

/* The list of its parent's that an element belongs in. */
static const char *list_for(const char *element)
{
    static const char *const lists[][2] = {{"layer", "layers"},
                                           {"group", "layers"},
                                           {"tileset", "tilesets"},
                                           {"tile", "tiles"},
                                           {"property", "properties"}};
    for (size_t i = 0; i < WT_COUNT(lists); i++)
        if (strcmp(element, lists[i][0]) == 0)
            return lists[i][1];
    return "@others";
}

static void append(reader *r, json_t *parent, const char *list, json_t *item)
{
    if (!json_is_array(json_object_get(parent, list)))
        check(r, json_object_set_new(parent, list, json_array()));
    check(r, json_array_append_new(json_object_get(parent, list), item));
}

static json_t *value_of(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits < 12 && !text[digits] ? json_integer(strtoll(text, NULL, 10)) : json_string(text);
}

static void set_attributes(reader *r, json_t *object, const char **attributes)
{
    for (; *attributes; attributes += 2)
        check(r, json_object_set_new(object, attributes[0],
                                     strcmp(attributes[0], "name") == 0 ? json_string(attributes[1])
                                                                        : value_of(attributes[1])));
}

static json_t *make_object(reader *r, const char *element, const char **attributes)
{
    json_t *object = json_pack("{sIsI}", "@line", (json_int_t)XML_GetCurrentLineNumber(r->parser), "@column",
                               (json_int_t)XML_GetCurrentColumnNumber(r->parser) + 1);
    set_attributes(r, object, attributes);
    check(r, json_object_set_new(object, "type", json_string(strcmp(element, "layer") == 0 ? "tilelayer" : element)));
    return object;
}

/* <properties> and <data> add to their parents, and the oldest maps list a layer's tiles as elements. */
static void begin_element(void *user, const char *element, const char **attributes)
{
    reader *r = user;
    if (r->depth == MOST_DEPTH)
        stop(r, "elements are nested too deeply");
    if (r->fault)
        return;
    json_t *parent = r->depth > 0 ? r->open[r->depth - 1] : NULL, *own = parent;
    if (!parent) {
        own = r->root = make_object(r, element, attributes);
    } else if (r->data_depth > 0) {
        append(r, parent, "data", attributes[0] ? value_of(attributes[1]) : json_integer(0));
    } else if (strcmp(element, "data") == 0) {
        set_attributes(r, parent, attributes);
        r->data_depth = r->depth + 1;
        r->length = 0;
    } else if (strcmp(element, "properties") != 0) {
        own = make_object(r, element, attributes);
        append(r, parent, list_for(element), own);
    }
    r->open[r->depth++] = own;
}

static void end_element(void *user, const char *element)
{
    reader *r = user;
    (void)element;
    if (r->fault || r->depth-- != r->data_depth)
        return;
    r->data_depth = 0;
    if (json_object_get(r->open[r->depth], "encoding"))
        check(r, json_object_set_new(r->open[r->depth], "data", json_stringn(r->text ? r->text : "", r->length)));
}

static void add_text(void *user, const char *text, int length)
{
    reader *r = user;
    if (r->data_depth == 0 || r->fault || length <= 0)
        return;
    check(r, !wt_reserve(&(wits_allocator){0}, &r->text, &r->room, (size_t)r->length + (size_t)length, 1));
    if (r->fault)
        return;
    memcpy(r->text + r->length, text, (size_t)length);
    r->length += (uint32_t)length;
}

json_t *wt_tiled_from_xml(const char *text, size_t size, wits_error *error)
{
    reader r = {XML_ParserCreate(NULL)};
    if (!r.parser) {
        wt_fail(error, WITS_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, begin_element, end_element);
    XML_SetCharacterDataHandler(r.parser, add_text);
    if (XML_Parse(r.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
        wt_fail(error, WITS_ERROR_LEVEL, "this is not sound XML: %s",
                r.fault ? r.fault : XML_ErrorString(XML_GetErrorCode(r.parser)));
        error->line = (uint32_t)XML_GetCurrentLineNumber(r.parser);
        error->column = (uint32_t)XML_GetCurrentColumnNumber(r.parser) + 1;
        json_decref(r.root);
        r.root = NULL;
    }
    XML_ParserFree(r.parser);
    wt_release(&(wits_allocator){0}, r.text);
    return r.root;
}
