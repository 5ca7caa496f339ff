#include "cli/grid_map.h"

#include "cli/tools/clock.h"
#include "wits/board.h"
#include "wits/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LARGEST_FILE = 256 << 20
};

typedef struct lines {
    const char *path;
    char *text, *next;
    uint32_t number;
} lines;

bool cli_is_grid_map(const char *path)
{
    return strlen(path) > 4 && strcasecmp(path + strlen(path) - 4, ".map") == 0;
}

static bool open_lines(lines *in, const char *path)
{
    size_t size;
    wits_error error;
    *in = (lines){path, wits_read_file(path, LARGEST_FILE, &size, &error)};
    if (!in->text) {
        cli_report(NULL, &error);
        return false;
    }
    /* These files are ASCII, so UTF-16 is the same with zeros between. */
    size_t length = 0;
    const bool wide = size >= 2 && (uint8_t)in->text[0] >= 0xfe && (uint8_t)in->text[1] >= 0xfe;
    for (size_t i = wide ? 2 : strncmp(in->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < size; i++)
        if (in->text[i] || !wide)
            in->text[length++] = in->text[i] ? in->text[i] : '?';
    in->text[length] = 0;
    in->next = in->text;
    return true;
}

/* The next that is not blank, without the space round it; NULL at the end. */
static char *next_line(lines *in)
{
    while (*in->next) {
        char *line = in->next + strspn(in->next, " \t");
        char *end = line + strcspn(line, "\r\n");
        in->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != 0);
        in->number++;
        while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = 0;
        if (*line)
            return line;
    }
    return NULL;
}

static cli_status fault(const lines *in, size_t column, const char *message)
{
    wits_error error = {WITS_ERROR_DATA, in->number > 0 ? in->number : 1, (uint32_t)column};
    snprintf(error.message, sizeof error.message, "%s", message);
    return cli_report(in->path, &error);
}

static bool read_whole(const char *text, uint32_t *number)
{
    char *end;
    unsigned long value = strtoul(text, &end, 10);
    *number = (uint32_t)value;
    return end > text && !*end && value <= 1000000;
}

static cli_status read_header(lines *in, wits_board_def *def)
{
    for (char *line; (line = next_line(in)) == NULL || strcasecmp(line, "map") != 0;) {
        if (!line)
            return fault(in, 1, "expected a line that says 'map', and then the rows");
        const bool known =
            strncasecmp(line, "type", 4) == 0 ||
            (strncasecmp(line, "height", 6) == 0 && !def->height && read_whole(line + 6, &def->height)) ||
            (strncasecmp(line, "width", 5) == 0 && !def->width && read_whole(line + 5, &def->width));
        if (!known)
            return fault(in, 1, "expected 'type octile', 'height N', 'width N' or 'map', once each");
    }
    return def->width - 1 < 8192 && def->height - 1 < 8192
               ? CLI_DONE
               : fault(in, 1, "the map needs a width and a height from 1 to 8192 before this");
}

static cli_status read_cells(lines *in, const wits_board_def *def, wits_cell *cells)
{
    for (uint32_t y = 0; y < def->height; y++) {
        const char *line = next_line(in);
        if (!line || strlen(line) != def->width)
            return fault(
                in, 1, line ? "this row is not as long as the map is wide" : "the map has fewer rows than its height");
        for (uint32_t x = 0; x < def->width; x++) {
            if (!strchr(".GS@OTWgsotw", line[x]))
                return fault(in, x + 1, "a cell is one of . G S for open ground, or @ O T W for what blocks");
            cells[(size_t)y * def->width + x].cost = strchr(".GSgs", line[x]) ? 1 : 0;
        }
    }
    return next_line(in) ? fault(in, 1, "the map has more rows than its height") : CLI_DONE;
}

static wits_board *load_map(const char *path, wits_board_def *def)
{
    lines in;
    wits_board *board = NULL;
    wits_board_defaults(def, sizeof *def);
    def->kind = WITS_BOARD_DIAGONAL;
    def->width = def->height = 0;
    if (open_lines(&in, path) && read_header(&in, def) == CLI_DONE) {
        wits_error error = {WITS_ERROR_MEMORY, .message = "out of memory"};
        wits_cell *cells = calloc((size_t)def->width * def->height, sizeof *cells);
        def->cells = cells;
        if ((!cells || read_cells(&in, def, cells) == CLI_DONE) &&
            (!cells || (board = wits_board_create(def, &error)) == NULL))
            cli_report(path, &error);
        free(cells);
    }
    free(in.text);
    return board;
}

/* A row ends with the map's width and height, the two cells and the best length; the map's name may have spaces. */
static cli_status read_query(const lines *in, char *line, const wits_board_def *def, uint32_t ends[2])
{
    uint32_t numbers[7];
    for (int i = 7; i-- > 0;) {
        char *word = line + strlen(line);
        while (word > line && word[-1] != ' ' && word[-1] != '\t')
            word--;
        if (word == line || (i < 6 && !read_whole(word, &numbers[i])))
            return fault(in, (size_t)(word - line) + 1,
                         "expected a bucket, a map, its width and height, the start's x and y, the goal's x and y, and "
                         "a length");
        while (word > line && (word[-1] == ' ' || word[-1] == '\t'))
            *--word = 0;
    }
    if (numbers[0] != def->width || numbers[1] != def->height)
        return fault(in, 1, "this query is for a map of another size");
    if (numbers[2] >= def->width || numbers[4] >= def->width || numbers[3] >= def->height || numbers[5] >= def->height)
        return fault(in, 1, "this query is off the map");
    ends[0] = numbers[3] * def->width + numbers[2];
    ends[1] = numbers[5] * def->width + numbers[4];
    return CLI_DONE;
}

static cli_status answer_all(lines *in, wits_board *board, const wits_board_def *def, json_t *lengths)
{
    for (char *line; (line = next_line(in)) != NULL;) {
        uint32_t ends[2] = {0, 0};
        double length;
        if (json_array_size(lengths) == 0 && strncasecmp(line, "version", 7) == 0)
            continue;
        if (read_query(in, line, def, ends) != CLI_DONE)
            return CLI_BAD_INPUT;
        wits_board_path(board, ends[0], ends[1], NULL, 0, &length);
        if (json_array_append_new(lengths, wd_json_float((float)length)) != 0)
            return cli_complain("out of memory");
    }
    return json_array_size(lengths) > 0 ? CLI_DONE : fault(in, 1, "there are no queries in this file");
}

cli_status cli_answer_grid(const cli_arguments *arguments)
{
    if (!cli_given(arguments, "scen") || cli_given(arguments, "from") || cli_given(arguments, "queries"))
        return cli_misuse(arguments, "a .map file takes its queries from --scen FILE, and from nothing else");
    wits_board_def def;
    lines in = {0};
    wits_board *board = load_map(arguments->operands[0], &def);
    json_t *lengths = json_array();
    const double start = cli_seconds();
    cli_status status =
        board && open_lines(&in, cli_text(arguments, "scen")) ? answer_all(&in, board, &def, lengths) : CLI_BAD_INPUT;
    const size_t count = json_array_size(lengths);
    if (status == CLI_DONE && arguments->json)
        status = cli_print_json(
            json_pack("{sOso}", "lengths", lengths, "us_per_query",
                      wd_json_float(count > 0 ? (float)((cli_seconds() - start) * 1e6 / (double)count) : 0)));
    for (size_t i = 0; status == CLI_DONE && !arguments->json && i < count; i++)
        printf("%.*f\n", json_number_value(json_array_get(lengths, i)) < 0 ? 0 : 3,
               json_number_value(json_array_get(lengths, i)));
    json_decref(lengths);
    free(in.text);
    wits_board_destroy(board);
    return status;
}
