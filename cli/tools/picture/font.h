/* Text on a canvas. */
#ifndef CLI_TOOLS_PICTURE_FONT_H
#define CLI_TOOLS_PICTURE_FONT_H

#include "cli/tools/picture/canvas.h"

/* NULL stands for a plain built-in font, which has only ASCII. */
typedef struct cli_font cli_font;

/* Loads a TrueType file, or the system's DejaVu Sans if `path` is NULL. NULL if there is no such font. */
cli_font *cli_font_load(const char *path);
void cli_font_destroy(cli_font *font);

/* `size` is the em in pixels. Text ends at its zero or after `length` bytes. */
float cli_text_width(const cli_font *font, float size, const char *text, size_t length);

/* How many bytes fit in `width`, ending with a whole word if one fits, and with at least one character. */
size_t cli_text_fit(const cli_font *font, float size, const char *text, float width);

/* `start` is the left end, halfway up a capital letter. */
void cli_stencil_text(cli_canvas *canvas, const cli_font *font, float size, cli_xy start, const char *text,
                      size_t length);

#endif
