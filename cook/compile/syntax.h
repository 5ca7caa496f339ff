/* Parsing the expression language. */
#ifndef WT_COOK_COMPILE_SYNTAX_H
#define WT_COOK_COMPILE_SYNTAX_H

#include "data/document.h"

typedef enum wt_syntax_kind {
    WT_SYNTAX_FAULT, /* already reported */
    WT_SYNTAX_NUMBER,
    WT_SYNTAX_STRING,
    WT_SYNTAX_WORD,
    WT_SYNTAX_MEMBER, /* parts[0].word, with parts[1] as its argument if it has one */
    WT_SYNTAX_CALL,
    WT_SYNTAX_TRIPLE,
    WT_SYNTAX_OPERATOR /* `word` is its sign or name; it has one part or two */
} wt_syntax_kind;

enum {
    WT_MAX_PARTS = 3
};

typedef struct wt_syntax {
    wt_syntax_kind kind;
    wt_source at;
    const char *word;
    const char *source; /* the text that it spans */
    uint32_t length;
    uint32_t count;
    uint32_t identity; /* tells it from the same text elsewhere in the data */
    double number;
    const struct wt_syntax *parts[WT_MAX_PARTS];
} wt_syntax;

/* Parses a scalar, or a list of three as a triple. */
const wt_syntax *wt_parse_expression(wt_context *context, const wt_doc *doc);

#endif
