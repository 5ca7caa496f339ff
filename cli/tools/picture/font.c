#include "cli/tools/picture/font.h"

#include "wits/files.h"

#include <math.h>
#include <stb_easy_font.h>
#include <stb_truetype.h>
#include <stdlib.h>

enum {
    SMALLEST_FILE = 1 << 10,
    LARGEST_FILE = 1 << 26,
    LARGEST_GLYPH = 96
};

/* The built-in font's capitals are this many of its own pixels high. */
static const float plain_capital = 7;
static const float capital_per_em = 0.72f;

struct cli_font {
    stbtt_fontinfo info;
    unsigned char *bytes;
};

static const char *const system_fonts[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu/DejaVuSans.ttf",          "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/local/share/fonts/dejavu/DejaVuSans.ttf",    "/Library/Fonts/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Verdana.ttf",
};

static cli_font *load_file(const char *path)
{
    cli_font *font = calloc(1, sizeof *font);
    if (!font)
        return NULL;
    size_t size;
    font->bytes = (unsigned char *)wits_read_file(path, LARGEST_FILE, &size, NULL);
    int offset = font->bytes && size >= SMALLEST_FILE ? stbtt_GetFontOffsetForIndex(font->bytes, 0) : -1;
    if (offset >= 0 && stbtt_InitFont(&font->info, font->bytes, offset))
        return font;
    cli_font_destroy(font);
    return NULL;
}

cli_font *cli_font_load(const char *path)
{
    if (path)
        return load_file(path);
    cli_font *font = NULL;
    for (size_t i = 0; !font && i < sizeof system_fonts / sizeof system_fonts[0]; i++)
        font = load_file(system_fonts[i]);
    return font;
}

void cli_font_destroy(cli_font *font)
{
    if (font)
        free(font->bytes);
    free(font);
}

/* Reads the character at `*at` and steps over it. */
static int next_character(const char *text, size_t *at)
{
    int code = (unsigned char)text[(*at)++];
    if (code < 0x80)
        return code < ' ' ? ' ' : code;
    if (code < 0xc0)
        return '?';
    int following = 1 + (code >= 0xe0) + (code >= 0xf0);
    for (code &= 0x3f >> following; following > 0 && (text[*at] & 0xc0) == 0x80; following--)
        code = code << 6 | (text[(*at)++] & 0x3f);
    return following ? '?' : code;
}

static char plain_character(int code)
{
    return (char)(code <= '~' ? code : '?');
}

static float advance(const cli_font *font, float size, int code)
{
    if (!font)
        return (float)stb_easy_font_width((char[]){plain_character(code), 0}) * size * capital_per_em / plain_capital;
    int width;
    stbtt_GetCodepointHMetrics(&font->info, code, &width, NULL);
    return (float)width * stbtt_ScaleForMappingEmToPixels(&font->info, size);
}

float cli_text_width(const cli_font *font, float size, const char *text, size_t length)
{
    float width = 0;
    for (size_t at = 0; at < length && text[at];)
        width += advance(font, size, next_character(text, &at));
    return width;
}

size_t cli_text_fit(const cli_font *font, float size, const char *text, float width)
{
    size_t at = 0, word_end = 0;
    while (text[at]) {
        size_t start = at;
        int code = next_character(text, &at);
        if (code == ' ')
            word_end = start;
        width -= advance(font, size, code);
        if (width < 0 && start > 0)
            return word_end ? word_end : start;
    }
    return at;
}

static void stencil_plain_glyph(cli_canvas *canvas, float size, cli_xy foot, int code)
{
    struct {
        float x, y, z;
        unsigned char colour[4];
    } corners[256];
    int quads =
        stb_easy_font_print(0, -plain_capital, (char[]){plain_character(code), 0}, NULL, corners, sizeof corners);
    float scale = size * capital_per_em / plain_capital;
    for (int i = 0; i < 4 * quads; i += 4)
        cli_stencil_box(canvas, (cli_xy){foot.x + corners[i].x * scale, foot.y + corners[i].y * scale},
                        (cli_xy){foot.x + corners[i + 2].x * scale, foot.y + corners[i + 2].y * scale});
}

static void stencil_glyph(cli_canvas *canvas, const cli_font *font, float size, cli_xy foot, int code)
{
    float scale = stbtt_ScaleForMappingEmToPixels(&font->info, size), shift = foot.x - floorf(foot.x);
    int left, top, right, bottom;
    stbtt_GetCodepointBitmapBoxSubpixel(&font->info, code, scale, scale, shift, 0, &left, &top, &right, &bottom);
    int width = right - left, height = bottom - top;
    if (width > LARGEST_GLYPH || height > LARGEST_GLYPH)
        return;
    unsigned char cover[LARGEST_GLYPH * LARGEST_GLYPH];
    stbtt_MakeCodepointBitmapSubpixel(&font->info, cover, width, height, width, scale, scale, shift, 0, code);
    left += cli_floor_within(foot.x, -LARGEST_GLYPH, canvas->width + LARGEST_GLYPH);
    top += cli_floor_within(foot.y, -LARGEST_GLYPH, canvas->height + LARGEST_GLYPH);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            cli_stencil_pixel(canvas, left + x, top + y, (float)cover[y * width + x] / 255);
}

void cli_stencil_text(cli_canvas *canvas, const cli_font *font, float size, cli_xy start, const char *text,
                      size_t length)
{
    cli_xy foot = {start.x, roundf(start.y + size * capital_per_em / 2)};
    for (size_t at = 0; at < length && text[at] && foot.x < (float)canvas->width;) {
        int code = next_character(text, &at);
        if (font)
            stencil_glyph(canvas, font, size, foot, code);
        else
            stencil_plain_glyph(canvas, size, foot, code);
        foot.x += advance(font, size, code);
    }
}
