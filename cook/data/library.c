#include "data/library.h"

#include "wits/spelling.h"

#include <string.h>

#define FOLDER "<casts>/"

/* Each file's name and text, and then NULL. wits_embed in cmake/targets.cmake makes it from scenarios/casts. */
extern const char *const wt_cast_library[];

bool wt_is_in_library(const char *path)
{
    return strncmp(path, FOLDER, strlen(FOLDER)) == 0;
}

wt_doc *wt_parse_library_file(wt_context *context, const char *path, const wits_schema *keys, wt_source wanted_at)
{
    wits_nearest nearest = {path + strlen(FOLDER)};
    const char *const *file = wt_cast_library;
    for (; *file && strcmp(*file, nearest.typed) != 0; file += 2)
        wits_nearest_offer(&nearest, *file);
    if (!*file) {
        wt_error(context, wanted_at, WITS_DIAGNOSTIC_FILE, "the cast library has no file '%s'%s", nearest.typed,
                 nearest.best ? wt_format(context, "; did you mean '%s'?", nearest.best) : "");
        return NULL;
    }
    wt_doc *doc = wt_parse_yaml(context, path, file[1], strlen(file[1]));
    const wits_schema *rules = wt_schema_key(keys, "rules");
    if (doc && !(rules && rules->form == WITS_FORM_RECORD && wt_schema_key(rules->inner, "abilities")))
        wt_doc_remove(doc, "rules");
    return doc;
}
