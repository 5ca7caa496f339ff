#include "debug/records.h"

#include "debug/json.h"

#include <stdlib.h>
#include <string.h>

/* Its texts share one block, which `agent` begins. */
bool wd_add_record(wd_records *records, const json_t *line)
{
    static const char *const keys[] = {"agent", "type", "text", "name", "other", "node", "file"};
    if (!*wd_text_in(line, "agent") && strcmp(wd_text_in(line, "type"), "afresh") != 0)
        return true;
    if (records->count == records->capacity) {
        wd_record *items = realloc(records->items, (2 * records->capacity + 1024) * sizeof *items);
        if (!items)
            return false;
        records->items = items;
        records->capacity = 2 * records->capacity + 1024;
    }
    wd_record *r = &records->items[records->count];
    const json_t *value = json_object_get(line, "value");
    *r = (wd_record){.tick = json_integer_value(json_object_get(line, "tick")),
                     .time = json_number_value(json_object_get(line, "time")),
                     .number = json_number_value(json_is_array(value) ? json_array_get(value, 0) : value),
                     .point = wd_point_in(line, "value"),
                     .line = (uint32_t)json_integer_value(json_object_get(line, "line")),
                     .reason = (uint32_t)json_integer_value(json_object_get(line, "reason"))};
    const char **fields[] = {&r->agent, &r->type, &r->text, &r->name, &r->other, &r->node, &r->file};
    size_t size = 0;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        size += strlen(*fields[i] = wd_text_in(line, keys[i])) + 1;
    char *block = malloc(size);
    if (!block)
        return false;
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const size_t length = strlen(*fields[i]) + 1;
        *fields[i] = memcpy(block, *fields[i], length);
        block += length;
    }
    r->weighings = wd_is_among(r->type, WD_WEIGHING) ? (records->count > 0 ? r[-1].weighings : 0) + 1 : 0;
    records->count++;
    return true;
}

void wd_records_release(wd_records *records)
{
    for (size_t i = 0; i < records->count; i++)
        free((char *)records->items[i].agent);
    free(records->items);
    *records = (wd_records){0};
}
