#include "cli/tools/queries.h"

#include "cli/tools/error.h"
#include "cli/tools/words.h"
#include "wits/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SIZE_LIMIT = 1 << 30,
    MOST_CELLS = 64
};

typedef struct row {
    const char *start, *end;
    const char *cells[MOST_CELLS];
    uint32_t cell_count, line;
} row;

/* Spreadsheets put quotes round a cell that holds commas. */
static char *trim(char *cell)
{
    cell += strspn(cell, " \"");
    size_t length = strlen(cell);
    while (length > 0 && strchr(" \"", cell[length - 1]))
        cell[--length] = 0;
    return cell;
}

/* Spreadsheets also save with semicolons, or with commas and the points in quotes. */
static char separator_of(const char *text)
{
    if (strchr(text, '\t'))
        return '\t';
    if (strchr(text, ';'))
        return ';';
    return strchr(text, '"') ? ',' : '\t';
}

static size_t cell_length(const char *cell, char separator)
{
    const char *closing = cell[0] == '"' ? strchr(cell + 1, '"') : NULL;
    const char *end = strchr(closing ? closing : cell, separator);
    return end ? (size_t)(end - cell) : strlen(cell);
}

/* Cuts the next line into cells in place, and returns the rest of the text. */
static char *cut_row(char *text, char separator, row *out)
{
    char *end = text + strcspn(text, "\r\n");
    char *rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
    *end = 0;
    *out = (row){.start = text, .end = end, .line = out->line + 1};
    char first = text[strspn(text, " \t\";,")];
    if (first == 0 || first == '#')
        return rest;
    while (text <= end && out->cell_count < MOST_CELLS) {
        size_t length = cell_length(text, separator);
        text[length] = 0;
        out->cells[out->cell_count++] = trim(text);
        text += length + 1;
    }
    return rest;
}

/* Generous, so that a damaged first row is never skipped as a header. */
static bool resembles_point(const char *cell)
{
    const char *comma = strchr(cell, ',');
    return (cell[0] && strchr("0123456789+-.(", cell[0])) || (comma && strchr(comma + 1, ','));
}

static bool read_header(const row *header, uint32_t columns[2])
{
    uint32_t from = MOST_CELLS, to = MOST_CELLS;
    for (uint32_t i = 0; i < header->cell_count; i++) {
        const char *cell = header->cells[i];
        if (resembles_point(cell))
            return false;
        if (from == MOST_CELLS && strcasecmp(cell, "from") == 0)
            from = i;
        if (to == MOST_CELLS && strcasecmp(cell, "to") == 0)
            to = i;
    }
    if (from != MOST_CELLS && to != MOST_CELLS) {
        columns[0] = from;
        columns[1] = to;
    }
    return true;
}

static bool read_cell(const row *from, uint32_t column, wits_vec3 *point, wits_error *error)
{
    const char *cell = column < from->cell_count ? from->cells[column] : from->end;
    if (cli_read_point(cell, point))
        return true;
    if (from->cell_count == 1)
        cli_fail(error, WITS_ERROR_DATA, "expected two points with a tab between them, as in 2,0,5<tab>18,0,5");
    else
        cli_fail(error, WITS_ERROR_DATA, "expected " CLI_POINT_FORM ", not '%.60s'", cell);
    if (error) {
        error->line = from->line;
        error->column = (uint32_t)(cell - from->start) + 1;
    }
    return false;
}

static bool read_rows(char *text, cli_query *queries, uint32_t *count, wits_error *error)
{
    uint32_t columns[2] = {0, 1};
    char separator = separator_of(text);
    row current = {0};
    while (*text) {
        text = cut_row(text, separator, &current);
        if (current.cell_count == 0 || (*count == 0 && read_header(&current, columns)))
            continue;
        cli_query *query = &queries[(*count)++];
        if (!read_cell(&current, columns[0], &query->from, error) ||
            !read_cell(&current, columns[1], &query->to, error))
            return false;
    }
    return *count > 0 || cli_fail(error, WITS_ERROR_DATA, "no queries; a row is two points, as in 2,0,5<tab>18,0,5");
}

bool cli_read_queries(const char *path, cli_query **queries, uint32_t *count, wits_error *error)
{
    *queries = NULL;
    *count = 0;
    size_t size;
    char *text = wits_read_file(path, SIZE_LIMIT, &size, error);
    if (!text)
        return false;
    cli_query *rows = malloc((size / strlen("0,0,0\t0,0,0") + 1) * sizeof *rows);
    bool done = false;
    if (!rows)
        cli_fail(error, WITS_ERROR_MEMORY, "out of memory");
    else if (strlen(text) != size)
        cli_fail(error, WITS_ERROR_DATA, "this is UTF-16 or not text; save the table as UTF-8 with tabs");
    else
        done = read_rows(text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0), rows, count, error);
    free(text);
    if (!done) {
        free(rows);
        *count = 0;
        return false;
    }
    *queries = rows;
    return true;
}
