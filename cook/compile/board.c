/* A board, drawn as rows of symbols. */
#include "compile/cook.h"
#include "nav/terrain.h"

typedef struct row {
    const char *symbols;
    wt_source at;
} row;

typedef struct rows {
    row *items;
    uint32_t count, capacity;
} rows;

static rows read_rows(wt_context *context, const wt_doc *list)
{
    rows found = {0};
    for (uint32_t i = 0; i < wt_doc_count(list); i++) {
        const wt_doc *doc = list->items[i];
        wt_source at = doc->at;
        /* A block of text starts on the line after its bar. */
        at.line += strchr(doc->text, '\n') && !doc->one_line;
        for (const char *line = doc->text; *line; at.line++) {
            size_t length = strcspn(line, "\n");
            char *symbols = wt_new(context, length + 1, 1);
            for (size_t k = 0, count = 0; k < length; k++)
                if (!strchr(" \t\r", line[k]))
                    symbols[count++] = line[k];
            if (*symbols)
                *(row *)WT_APPEND(context, found) = (row){symbols, at};
            line += length + (line[length] == '\n');
        }
    }
    return found;
}

static float number_in(const wt_doc *map, const char *key, float otherwise)
{
    return wt_doc_number(wt_doc_get(map, key), otherwise);
}

/* Fills in the terrain of each symbol, counted from 1. */
static void compile_terrains(wt_cook *cook, const wt_doc *table, uint32_t of_symbol[256])
{
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        const wt_doc *doc = table->items[i];
        const wt_doc *symbol = wt_doc_get(doc, "symbol");
        wits_cell cell = {wt_intern_name(cook, doc->key, doc->key_at),
                          number_in(doc, "blocked", 0) != 0 ? 0 : number_in(doc, "cost", 1), 0,
                          (number_in(doc, "opaque", 0) != 0 ? WITS_CELL_OPAQUE : 0u) |
                              (number_in(doc, "conceals", 0) != 0 ? WITS_CELL_CONCEALS : 0u)};
        wt_append_records(cook, WT_TABLE_terrains, &cell, 1);
        if (symbol && (strlen(symbol->text) != 1 || symbol->text[0] == ' '))
            wt_error(&cook->context, symbol->at, WITS_DIAGNOSTIC_TYPE,
                     "a symbol is one ASCII character, and not a space");
        else if (symbol && of_symbol[(uint8_t)symbol->text[0]])
            wt_error(&cook->context, symbol->at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' already stands for '%s'",
                     symbol->text, table->items[of_symbol[(uint8_t)symbol->text[0]] - 1]->key);
        else if (symbol)
            of_symbol[(uint8_t)symbol->text[0]] = i + 1;
    }
}

static bool are_even(wt_context *context, const rows *list, size_t width)
{
    bool even = true;
    for (uint32_t i = 0; i < list->count; i++)
        if (strlen(list->items[i].symbols) != width) {
            wt_error(context, list->items[i].at, WITS_DIAGNOSTIC_LEVEL,
                     "this row has %u cells, and the first of the map has %u", (unsigned)strlen(list->items[i].symbols),
                     (unsigned)width);
            even = false;
        }
    return even;
}

static void compile_cells(wt_cook *cook, const rows *map, const rows *heights, const uint32_t of_symbol[256])
{
    for (uint32_t y = 0; y < map->count; y++)
        for (uint32_t x = 0; map->items[y].symbols[x]; x++) {
            const uint8_t symbol = (uint8_t)map->items[y].symbols[x];
            const int level = heights->count > 0 ? heights->items[y].symbols[x] - '0' : 0;
            wits_cell cell = of_symbol[symbol] ? cook->tables.terrains[of_symbol[symbol] - 1] : (wits_cell){0};
            if (!of_symbol[symbol])
                wt_error(&cook->context, map->items[y].at, WITS_DIAGNOSTIC_NAME, "no terrain has the symbol '%c'",
                         symbol < 128 ? symbol : '?');
            cell.height = level >= 0 && level <= 9 ? (float)level : 0;
            wt_append_records(cook, WT_TABLE_cells, &cell, 1);
        }
}

void wt_compile_board(wt_cook *cook)
{
    wt_context *context = &cook->context;
    const wt_doc *doc = wt_section(cook, "board");
    uint32_t of_symbol[256] = {0};
    compile_terrains(cook, wt_doc_get(doc, "terrains"), of_symbol);
    if (wt_doc_get(doc, "map") && !wt_doc_get(doc, "terrains") && !wt_doc_has_fault(doc))
        wt_error(context, doc->key_at, WITS_DIAGNOSTIC_MISSING,
                 "a map needs 'terrains' to say what its symbols mean, here or in an included file");
    if (!wt_doc_get(doc, "map") || !wt_doc_get(doc, "terrains") || wt_doc_has_fault(doc))
        return;
    const rows map = read_rows(context, wt_doc_get(doc, "map"));
    const rows heights = read_rows(context, wt_doc_get(doc, "heights"));
    const size_t width = map.count > 0 ? strlen(map.items[0].symbols) : 0;
    if (map.count == 0 || map.count > 8192 || width > 8192) {
        wt_error(context, wt_doc_get(doc, "map")->key_at, WITS_DIAGNOSTIC_LIMIT,
                 "a board has from 1 to 8192 rows and columns");
    } else if (heights.count > 0 && heights.count != map.count) {
        wt_error(context, wt_doc_get(doc, "heights")->key_at, WITS_DIAGNOSTIC_LEVEL,
                 "there are %u rows of heights for %u of the map", heights.count, map.count);
    } else if (are_even(context, &map, width) + are_even(context, &heights, width) == 2) {
        compile_cells(cook, &map, &heights, of_symbol);
        const wt_board board = {(uint32_t)number_in(doc, "kind", WITS_BOARD_HEX),
                                (uint32_t)width,
                                map.count,
                                wt_doc_point(wt_doc_get(doc, "origin")),
                                number_in(doc, "spacing", 1),
                                number_in(doc, "rise", 0.5f),
                                number_in(doc, "climb_cost", 1),
                                number_in(doc, "max_climb", 1),
                                number_in(doc, "zone_cost", 0),
                                number_in(doc, "zone_stops", 0) != 0,
                                number_in(doc, "pass_friends", 0) != 0};
        wt_append_records(cook, WT_TABLE_boards, &board, 1);
    }
}

wits_vec3 wt_start_of(wt_cook *cook, const wt_doc *entry)
{
    const wt_doc *cell = wt_doc_get(entry, "cell");
    const wt_doc *board = wt_doc_entry(cook->root, "board");
    if (cell && board && !wt_doc_has_fault(board) && !wt_doc_entry(board, "map"))
        wt_error(&cook->context, cell->at, WITS_DIAGNOSTIC_MISSING, "there are no cells, since the board has no 'map'");
    if (!cell || wt_doc_has_fault(cell) || (cook->tables.count.boards == 0 && board))
        return wt_doc_point(wt_doc_get(entry, "at"));
    const wits_board_def grid =
        cook->tables.count.boards > 0 ? wt_board_view(cook->tables.boards, cook->tables.cells) : (wits_board_def){0};
    if (!grid.cells || cell->count != 2 || cell->items[0]->number >= grid.width ||
        cell->items[1]->number >= grid.height || wt_doc_get(entry, "at")) {
        wt_error(&cook->context, cell->at, WITS_DIAGNOSTIC_RANGE,
                 "in place of 'at', this takes [column, row] from 0, on a board of %u by %u", grid.width, grid.height);
        return (wits_vec3){0, 0, 0};
    }
    const uint32_t index = (uint32_t)cell->items[1]->number * grid.width + (uint32_t)cell->items[0]->number;
    if (grid.cells[index].cost == 0)
        wt_warning(&cook->context, cell->at, WITS_DIAGNOSTIC_LEVEL, "'%s' starts in a cell that cannot be entered",
                   entry->key);
    return wt_grid_position(&grid, index);
}
