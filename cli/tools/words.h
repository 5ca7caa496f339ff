/* Reading what people type. The programs never call setlocale, so the decimal mark is always a point. */
#ifndef CLI_TOOLS_WORDS_H
#define CLI_TOOLS_WORDS_H

#include "wits/base.h"

#define CLI_POINT_FORM "a point X,Y,Z such as 2,1.6,-5 (each within 1e7)"

/* Each takes the whole text or fails. Numbers are decimal and finite. */
bool cli_read_integer(const char *text, uint64_t *value);
bool cli_read_number(const char *text, double *value);
bool cli_read_point(const char *text, wits_vec3 *point);

#endif
