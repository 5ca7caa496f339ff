#include "bench/fights.h"

#include "bench/play.h"
#include "sandbox/sandbox.h"

#include <jansson.h>
#include <stdlib.h>

wits_pack *bench_cook_fights(int squads, int size)
{
    json_t *cast = json_object(),
           *boxes = json_pack("[{s[iii]s[iii]}]", "from", -25, -1, -20, "to", 100 * squads, 0, 20);
    static const char *const kinds[] = {"rifleman", "rifleman", "grenadier", "heavy", "rusher"};
    for (int s = 0, x = 0; s < squads; s++, x += 100) {
        char name[40];
        for (int i = 0; i < 12; i++)
            json_array_append_new(boxes, json_pack("{s[iii]s[ffi]}", "from", x - 15 + i / 3 * 9, 0, i % 3 * 9 - 11,
                                                   "to", x - 14.4 + (double)(i - i % 3) * 3, 1.1, i % 3 * 9 - 7));
        for (int k = 0; k < 5; k++) {
            snprintf(name, sizeof name, "squad_%d_%d", s, k);
            json_object_set_new(cast, name,
                                json_pack("{sss[iii]sisisi}", "archetype", kinds[k], "at", x + 17, 0, 5 * k - 10,
                                          "facing", -90, "count", size / 5, "spread", 2 + size / 20));
        }
        snprintf(name, sizeof name, "intruder_%d", s);
        json_object_set_new(cast, name,
                            json_pack("{sss[iii]s{sf}s{sss[{s[iii]}{ss}{s[iii]}{ss}]}}", "archetype", "intruder", "at",
                                      x - 20, 0, 0, "set", "health", 1e9, "script", "repeat", "forever", "do",
                                      "move_to", x - 17, 0, -9, "wait", "4s", "move_to", x - 17, 0, 9, "wait", "4s"));
    }
    json_t *data = json_pack("{sss{so}so}", "include", "<casts>/squad.yaml", "level", "boxes", boxes, "cast", cast);
    char *text = json_dumps(data, 0);
    wits_error error = {.message = "out of memory"};
    wits_pack *pack = text ? bench_pack("fight.yaml", text, &error) : NULL;
    if (!pack)
        fprintf(stderr, "%s\n", error.message);
    free(text);
    json_decref(data);
    return pack;
}
