/* The table of attacks. */
#include "compile/tactics.h"
#include "tactics/melee.h"

static float number_in(const wt_doc *map, const char *key, float otherwise)
{
    return wt_doc_number(wt_doc_get(map, key), otherwise);
}

void wt_compile_attacks(wt_cook *cook)
{
    const wt_doc *table = wt_section(cook, "attacks");
    for (uint32_t i = 0; i < wt_doc_count(table); i++) {
        const wt_doc *doc = table->items[i], *follow_ups = wt_doc_get(doc, "follow_ups");
        const wt_attack attack = {wt_intern_name(cook, doc->key, doc->key_at),
                                  wits_name_of(wt_doc_text(wt_doc_get(doc, "button"))),
                                  wits_name_of(wt_doc_text(wt_doc_get(doc, "signals"))),
                                  number_in(doc, "signals_at", 0) != 0,
                                  number_in(doc, "near", 0),
                                  number_in(doc, "range", 2),
                                  number_in(doc, "arc", 60),
                                  number_in(doc, "telegraph", 0.5f),
                                  number_in(doc, "committed", 0.3f),
                                  number_in(doc, "cancel", follow_ups ? 0.2f : 0),
                                  number_in(doc, "recovery", 0.5f),
                                  number_in(doc, "chance", 1),
                                  {cook->tables.count.name_lists, wt_doc_count(follow_ups)}};
        for (uint32_t k = 0; k < wt_doc_count(follow_ups); k++)
            wt_append_records(cook, WT_TABLE_name_lists, (wits_name[]){wits_name_of(follow_ups->items[k]->text)}, 1);
        wt_append_records(cook, WT_TABLE_attacks, &attack, 1);
        if (attack.near > attack.range)
            wt_error(&cook->context, wt_doc_get(doc, "near")->at, WITS_DIAGNOSTIC_RANGE,
                     "'near' is beyond 'range', so '%s' could never be made", doc->key);
        if (follow_ups && attack.cancel == 0)
            wt_warning(&cook->context, follow_ups->key_at, WITS_DIAGNOSTIC_DEAD,
                       "a follow-up begins in the cancel window, and '%s' has none", doc->key);
    }
    for (const char *const *word = wt_window_words; table && *word; word++)
        wt_intern_name(cook, *word, table->at);
}
