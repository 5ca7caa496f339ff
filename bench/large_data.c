#include "bench/large_data.h"

#include <stdio.h>
#include <string.h>

/* A line with a # is repeated, with its number there. */
static const char *const SHAPES[][2] = {
    {"archetypes",
     "archetypes:\n  base: {move: {speed: 2}, senses: [sight], params: {p: 1}}\n"
     "  a#: {extends: base, params: {p: #}, senses: [sight: {only: a#}], brain: [{name: b#, wait: 1s}]}\n"},
    {"cast", "archetypes:\n  a#: {body: {}}\ncast:\n  c#: {archetype: a#}\n"},
    {"scripts", "archetypes: {a: {move: {}}}\ncast:\n  c#: {archetype: a, script: [{move_to: c#}]}\n"},
    {"expectations", "facts: {h: 1}\narchetypes: {a: {body: {}}}\ncast:\n  c#: {archetype: a}\n"
                     "expect:\n  - {always: c#.h > 0}\n  - {happens: c# moves}\n"
                     "timeline:\n  - {at: 1s, who: c#, set: {h: 2}}\n"},
    {"facts", "facts:\n  f#: 1\narchetypes:\n  a:\n    brain:\n      first_of:\n      - {when: f# > 0, wait: 1s}\n"},
    {"parameters", "archetypes:\n  b:\n    params:\n      p#: 1\n  a:\n    extends: b\n    params:\n      p#: 2\n"},
    {"ranks", "archetypes:\n  a:\n    params: {p: 1}\n    ranks:\n      r#: {p: #}\n"},
    {"events", "events:\n  e#:\narchetypes:\n  a:\n    brain:\n      - emit: e#\n"},
    {"actions", "actions:\n  x#: {}\narchetypes:\n  a:\n    brain:\n      - x#\n"},
    {"subtrees", "subtrees:\n  x#: {wait: 1s}\n  y#: {wait: 1s}\narchetypes:\n  a:\n    brain:\n      - x#\n"},
    {"routes",
     "routes:\n  r#: {points: [[#, 0, 0]]}\narchetypes:\n  a:\n    move: {}\n    brain:\n      - patrol: r#\n"},
    {"factions", "factions:\n  f#: {hostile: f#}\n  all:\n    hostile:\n      - f#\n"},
    {"anchors", "game:\n  a#: &a# {n: #}\n  b#: {<<: *a#}\n"},
    {"stimuli", "stimuli:\n  s#: {range: 3}\narchetypes:\n  a#: {senses: [hearing], brain: {signal: s#}}\n"},
    {"tasks", "tasks:\n  t#: {do: {wait: 1s}}\n  all:\n    methods:\n      - {do: t#}\n"
              "archetypes:\n  a#: {brain: {plan: t#}}\n  b: {brain: {plan: all}}\n"},
    {"groups", "archetypes:\n  a#: {body: {}}\n  g#: {group: {stock: {a#: 1}, roles: {lead: {limit: 1}}}}\n"
               "population:\n  sites:\n    s#: {at: [#, 0, 0], spawns: {g#: 1}}\n"},
    {"fixtures", "level:\n  lights:\n  - {name: l#, at: [#, 0, 0], radius: 2}\n"
                 "  boxes:\n  - {from: [#, 0, 0], to: [#.5, 1, 1]}\ntimeline:\n  - {switch_off: l#}\n"},
};

const char *bench_large_data_name(uint32_t index)
{
    return index < sizeof SHAPES / sizeof *SHAPES ? SHAPES[index][0] : NULL;
}

char *bench_large_data(uint32_t index, uint32_t count)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    for (const char *line = SHAPES[index][1], *end; *line; line = end) {
        end = strchr(line, '\n') + 1;
        for (uint32_t i = 0; i < (memchr(line, '#', (size_t)(end - line)) ? count : 1); i++)
            for (const char *c = line; c < end; c++)
                *c == '#' ? fprintf(stream, "%u", i) : fputc(*c, stream);
    }
    fclose(stream);
    return text;
}
