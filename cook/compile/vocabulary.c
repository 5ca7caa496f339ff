/* The game's buttons, facts, events, actions and factions. */
#include "compile/cook.h"
#include "compile/keys.h"

static void compile_buttons(wt_cook *cook)
{
    const wt_doc *buttons = wt_section(cook, "buttons");
    for (uint32_t i = 0; i < wt_doc_count(buttons); i++) {
        const wt_doc *button = buttons->items[i];
        wits_name name = wt_intern_name(cook, button->text, button->at);
        if (button->bad || WT_FIND(&cook->tables, buttons, name) != WT_NONE)
            continue;
        if (cook->tables.count.buttons == WT_MAX_BUTTONS)
            wt_error(&cook->context, button->at, WITS_DIAGNOSTIC_LIMIT, "there are over %d buttons", WT_MAX_BUTTONS);
        else
            wt_append_records(cook, WT_TABLE_buttons, &name, 1);
    }
}

static void compile_facts(wt_cook *cook)
{
    const wt_doc *facts = wt_section(cook, "facts");
    uint32_t seen_words = 0;
    cook->fact_words = 1;
    for (uint32_t i = 0; i < wt_doc_count(facts); i++) {
        wt_variable fact = wt_declare(cook, facts->items[i], wt_fact_keys, NULL);
        if (wt_doc_get(facts->items[i], "one_of"))
            fact.among = wt_format(&cook->context, "facts.%s.one_of", fact.name);
        wt_setting initial = wt_read_setting(cook, &fact, fact.value);
        fact.kind = WITS_KEY_FACT;
        fact.slot = cook->fact_words;
        cook->fact_words += wt_type_words(initial.type);
        if (fact.computed && fact.known == WT_KNOWN_SEEN)
            wt_error(&cook->context, fact.at, WITS_DIAGNOSTIC_TYPE,
                     "a computed fact cannot be seen; let the game write it instead");
        if (fact.computed)
            wt_append_records(cook, WT_TABLE_facts, &(wt_fact){initial.name, initial.type, WITS_TYPE_NONE, false}, 1);
        if (fact.known == WT_KNOWN_SEEN) {
            wt_seen_fact seen = {initial.name, initial.type, fact.slot, seen_words};
            fact.seen_index = wt_append_records(cook, WT_TABLE_seen_facts, &seen, 1).first;
            seen_words += wt_type_words(initial.type);
        }
        wt_add_variable(&cook->context, &cook->facts, fact);
    }
}

static void compile_events(wt_cook *cook)
{
    static const wits_schema type = {.form = WITS_FORM_CHOICE, .among = "none|bool|number|vector|place|entity|name"};
    const wt_doc *events = wt_section(cook, "events");
    for (uint32_t i = 0; i < wt_doc_count(events); i++) {
        const wt_doc *entry = events->items[i];
        wt_doc carried = *entry;
        carried.key = "type";
        if (entry->kind != WT_DOC_EMPTY && !(entry->kind == WT_DOC_MAP && entry->count == 0))
            wt_check(&cook->context, &cook->references, &carried, &type);
        wt_variable event = {.name = entry->key,
                             .at = entry->key_at,
                             .type = carried.bad ? WT_UNKNOWN_TYPE : (uint32_t)carried.number,
                             .kind = WITS_KEY_EVENT};
        wt_setting setting = wt_read_setting(cook, &event, NULL);
        wt_append_records(cook, WT_TABLE_events, &setting, 1);
        wt_add_variable(&cook->context, &cook->events, event);
    }
}

/* The game's actions come first in the table, in the order of their declarations. */
static void compile_actions(wt_cook *cook)
{
    const wt_doc *actions = wt_section(cook, "actions");
    for (uint32_t i = 0; i < wt_doc_count(actions); i++) {
        const wt_doc *entry = actions->items[i];
        const wt_doc *params = wt_doc_get(entry, "params");
        wt_action action = {.name = wt_intern_name(cook, entry->key, entry->key_at),
                            .instant = wt_doc_number(wt_doc_get(entry, "instant"), 0) != 0,
                            .state_words = ((uint32_t)wt_doc_number(wt_doc_get(entry, "state"), 0) + 7) / 8 * 2,
                            .parameters = {cook->tables.count.settings, wt_doc_count(params)}};
        for (uint32_t k = 0; k < wt_doc_count(params); k++) {
            wt_variable parameter = wt_declare(cook, params->items[k], wt_value_keys, NULL);
            wt_setting setting = wt_read_setting(cook, &parameter, parameter.value);
            wt_append_records(cook, WT_TABLE_settings, &setting, 1);
        }
        wt_append_records(cook, WT_TABLE_actions, &action, 1);
    }
}

static void compile_factions(wt_cook *cook)
{
    static const char *const attitudes[] = {
        [WT_FRIENDLY] = "friendly", [WT_NEUTRAL] = "neutral", [WT_HOSTILE] = "hostile"};
    const wt_doc *factions = wt_section(cook, "factions");
    for (uint32_t i = 0; i < wt_doc_count(factions); i++) {
        const wt_doc *faction = factions->items[i];
        wits_name from = wt_intern_name(cook, faction->key, faction->key_at);
        wt_names listed = {0};
        for (uint32_t attitude = WT_FRIENDLY; attitude <= WT_HOSTILE; attitude++) {
            const wt_doc *others = wt_doc_get(faction, attitudes[attitude]);
            for (uint32_t k = 0; k < wt_doc_count(others); k++) {
                const wt_doc *other = others->items[k];
                const uint32_t before = listed.count;
                if (wt_names_include(&cook->context, &listed, other->text) < before)
                    wt_error(&cook->context, other->at, WITS_DIAGNOSTIC_DUPLICATE, "'%s' lists '%s' twice",
                             faction->key, other->text);
                wt_append_records(cook, WT_TABLE_relations, &(wt_relation){from, wits_name_of(other->text), attitude},
                                  1);
            }
        }
    }
}

static void check_callables_differ(wt_cook *cook)
{
    static const char *const sections[] = {"actions", "intents", "subtrees"};
    for (size_t later = 1; later < 3; later++) {
        const wt_doc *table = wt_section(cook, sections[later]);
        for (uint32_t i = 0; i < wt_doc_count(table); i++)
            for (size_t earlier = 0; earlier < later; earlier++)
                if (wt_doc_entry(wt_section(cook, sections[earlier]), table->items[i]->key))
                    wt_error(&cook->context, table->items[i]->key_at, WITS_DIAGNOSTIC_DUPLICATE,
                             "'%s' is also one of the %s", table->items[i]->key, sections[earlier]);
    }
}

void wt_compile_vocabulary(wt_cook *cook)
{
    compile_buttons(cook);
    compile_facts(cook);
    compile_events(cook);
    compile_actions(cook);
    compile_factions(cook);
    check_callables_differ(cook);
}
