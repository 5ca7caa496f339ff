/* Wavefront OBJ. It does not go through assimp, which skips lines that it cannot read, so that every later face takes
 * the wrong vertices, and which reports no line numbers. */
#include "import/import.h"

#include "core/error.h"
#include "core/maths.h"
#include "core/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const wits_allocator heap;

/* Statements that add no faces. */
static const char *const ignored[] = {
    "vt",         "vn",        "vp",     "vc",  "g",     "o",      "s",      "l",        "p",
    "usemtl",     "mtllib",    "mg",     "lod", "bevel", "maplib", "usemap", "c_interp", "d_interp",
    "shadow_obj", "trace_obj", "cstype", "deg", "bmat",  "step",   "curv",   "curv2",    "parm",
    "trim",       "hole",      "scrv",   "sp",  "end",   "con",    "ctech",  "stech",
};

typedef struct word {
    const char *text;
    size_t length; /* 0 at the end of a statement */
} word;

typedef struct reader {
    const char *at, *line_start;
    uint32_t line;
    wt_placement placement;
    wits_vec3 *vertices;
    uint32_t vertex_count, vertex_capacity;
    uint32_t passed; /* the vertices before this point of the file, which negative indices count back from */
    uint64_t triangles;
    wits_level *level;
    wits_error *error;
} reader;

static void next_line(reader *r)
{
    r->at += strcspn(r->at, "\r\n");
    r->at += r->at[0] == '\r' && r->at[1] == '\n' ? 2 : r->at[0] != 0;
    r->line_start = r->at;
    r->line++;
}

static bool continues(const char *at)
{
    return at[0] == '\\' && strchr("\r\n", at[1 + strspn(at + 1, " \t")]);
}

static word next_word(reader *r)
{
    static const char blanks[] = " \t\f\v\x1a";
    for (r->at += strspn(r->at, blanks); continues(r->at); r->at += strspn(r->at, blanks))
        next_line(r);
    word found = {r->at, strcspn(r->at, " \t\f\v\x1a\r\n#")};
    if (found.length > 1 && continues(found.text + found.length - 1))
        found.length--;
    r->at += found.length;
    return found;
}

static bool is(word w, const char *text)
{
    return w.length == strlen(text) && memcmp(w.text, text, w.length) == 0;
}

static wits_result refuse(const reader *r, word at, const char *message)
{
    char shown[44] = "";
    for (size_t i = 0; i < at.length && i + 1 < sizeof shown; i++)
        shown[i] = (char)(at.text[i] >= ' ' && at.text[i] <= '~' ? at.text[i] : '?');
    wt_fail(r->error, WITS_ERROR_LEVEL, at.length ? "%s: '%s'" : "%s%s", message, shown);
    if (r->error) {
        r->error->line = r->line;
        r->error->column = (uint32_t)(at.text - r->line_start) + 1;
    }
    return WITS_ERROR_LEVEL;
}

/* strtod takes its decimal mark from the game's locale, so it is handed the digits and an exponent without one. */
static bool read_number(word w, double *value)
{
    static const char digits[] = "0123456789";
    const char *at = w.text + (w.text[0] == '-' || w.text[0] == '+');
    size_t whole = strspn(at, digits);
    const char *fraction = at + whole + (at[whole] == '.');
    size_t decimals = strspn(fraction, digits);
    const char *end = fraction + decimals;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') && isdigit((unsigned char)end[1 + (end[1] == '-' || end[1] == '+')])) {
        char *after;
        exponent = strtol(end + 1, &after, 10);
        end = after;
    }
    char plain[400];
    if (whole + decimals == 0 || end != w.text + w.length || w.length > 350 || exponent < -9999 || exponent > 9999)
        return false;
    snprintf(plain, sizeof plain, "%.*s%.*se%ld", (int)(at + whole - w.text), w.text, (int)decimals, fraction,
             exponent - (long)decimals);
    *value = strtod(plain, NULL);
    return true;
}

static wits_result read_vertex(reader *r)
{
    /* What may follow the position is a weight, which only curves use, or a colour. */
    double numbers[7];
    size_t count = 0;
    word w = next_word(r);
    for (; w.length; w = next_word(r)) {
        if (count == WT_COUNT(numbers))
            return refuse(r, w, "a vertex has too many numbers");
        if (!read_number(w, &numbers[count]))
            return refuse(r, w,
                          memchr(w.text, ',', w.length) ? "numbers need a decimal point, and spaces between them"
                                                        : "expected a number");
        if (count++ < 3 && fabs(numbers[count - 1]) * r->placement.rows[0][0] > WT_MAX_COORDINATE)
            return refuse(r, w, "this is over 10,000 km from the origin; is the unit right?");
    }
    wits_vec3 position;
    if (count < 3 || !wt_placement_apply(&r->placement, numbers, &position))
        return refuse(r, w, "a vertex needs three numbers");
    if (!wt_reserve(&heap, &r->vertices, &r->vertex_capacity, r->vertex_count + 1, sizeof *r->vertices))
        return wt_fail(r->error, WITS_ERROR_MEMORY, "out of memory");
    r->vertices[r->vertex_count++] = position;
    return WITS_OK;
}

static wits_result read_corner(reader *r, word w)
{
    char *end;
    long long number = strtoll(w.text, &end, 10);
    size_t used = (size_t)(end - w.text);
    if (used == 0 || (used < w.length && (*end != '/' || used + strspn(end, "0123456789/-") < w.length)))
        return refuse(r, w, "expected a vertex number");
    long long index = number < 0 ? r->passed + number : number - 1;
    if (index < 0 || index >= r->vertex_count) {
        char message[80];
        snprintf(message, sizeof message, "no such vertex (they count from 1, and there are %u)",
                 number < 0 ? r->passed : r->vertex_count);
        return refuse(r, w, message);
    }
    if (!wt_level_add_corner(r->level, r->vertices[index]))
        return wt_fail(r->error, WITS_ERROR_MEMORY, "out of memory");
    return WITS_OK;
}

static wits_result read_face(reader *r)
{
    size_t count = 0;
    word w = next_word(r);
    for (; w.length; w = next_word(r), count++) {
        wits_result result = read_corner(r, w);
        if (result != WITS_OK)
            return result;
    }
    if (count < 3)
        return refuse(r, w, "a face needs at least three vertices");
    return wt_level_end_face(r->level) ? WITS_OK : wt_fail(r->error, WITS_ERROR_MEMORY, "out of memory");
}

static wits_result count_face(reader *r)
{
    size_t count = 0;
    for (word w = next_word(r); w.length; w = next_word(r))
        if (++count > WT_MOST_CORNERS)
            return refuse(r, (word){w.text, 0}, WT_TOO_MANY_CORNERS);
    r->triangles += count > 2 ? count - 2 : 0;
    return wt_check_triangle_count(r->triangles, r->error);
}

/* The first pass reads vertices, and checks that every statement is known. */
static wits_result gather_vertices(reader *r, word keyword)
{
    if (is(keyword, "v"))
        return read_vertex(r);
    if (is(keyword, "surf"))
        return refuse(r, keyword, "free-form surfaces are not read; export them as meshes");
    if (is(keyword, "f"))
        return count_face(r);
    bool known = false;
    for (size_t i = 0; i < WT_COUNT(ignored) && !known; i++)
        known = is(keyword, ignored[i]);
    return known ? WITS_OK : refuse(r, keyword, "not an OBJ statement");
}

/* Faces take a second pass, because they may name vertices that come later. */
static wits_result gather_faces(reader *r, word keyword)
{
    r->passed += is(keyword, "v");
    return is(keyword, "f") ? read_face(r) : WITS_OK;
}

static wits_result read_statements(reader *r, const char *text, wits_result (*read)(reader *, word))
{
    r->at = r->line_start = text;
    for (r->line = 1; *r->at; next_line(r)) {
        word keyword = next_word(r);
        wits_result result = keyword.length ? read(r, keyword) : WITS_OK;
        if (result != WITS_OK)
            return result;
        /* Only lists of numbers run on: a name that ends in a backslash must not swallow the next line. */
        bool named = is(keyword, "o") || is(keyword, "g") || is(keyword, "usemtl") || is(keyword, "mtllib");
        while (!named && next_word(r).length)
            continue;
    }
    return WITS_OK;
}

wits_result wt_read_obj(const wt_level_file *file, wits_level *level, wits_error *error)
{
    if (strlen(file->bytes) != file->size)
        return wt_fail(error, WITS_ERROR_LEVEL, "this is binary or UTF-16, and an OBJ level is UTF-8 text");
    reader r = {.placement = wt_placement_of_file(file->def->up, file->def->unit), .level = level, .error = error};
    wits_result result = read_statements(&r, file->bytes, gather_vertices);
    if (result == WITS_OK)
        result = read_statements(&r, file->bytes, gather_faces);
    wt_release(&heap, r.vertices);
    return result;
}
