/* What was done from the page, as a scenario's timeline. */
#include "core/error.h"
#include "debug/json.h"
#include "debug/live.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void say(wd_bytes *out, const char *format, ...) WT_PRINTF(2, 3);

static void say(wd_bytes *out, const char *format, ...)
{
    char text[8400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wd_put_plain(out, text);
}

static void say_quoted(wd_bytes *out, const char *text)
{
    json_t *string = wd_json_text(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    say(out, "%s", quoted ? quoted : "");
    out->failed |= !quoted;
    free(quoted);
    json_decref(string);
}

static void say_point(wd_bytes *out, const char *key, wits_vec3 p)
{
    char x[32], y[32], z[32];
    say(out, "%s: [%s, %s, %s]", key, wd_number_text(p.x, x), wd_number_text(p.y, y), wd_number_text(p.z, z));
}

static void say_input(wd_bytes *out, const wits_pack *pack, const wits_input *input)
{
    say_point(out, "drive: {move", input->move);
    say_point(out, ", look", input->look);
    const char *lead = ", hold: [";
    for (uint32_t i = 0; i < 64; i++)
        if (input->buttons >> i & 1) {
            say(out, "%s", lead);
            say_quoted(out, wits_pack_text(pack, wits_pack_button_at(pack, i)));
            lead = ", ";
        }
    say(out, "%s}", input->buttons ? "]" : "");
}

static void say_cue(wd_bytes *out, const wits_debugger *d, const wd_deed *deed)
{
    const wits_pack *pack = wits_world_get_info(d->world).pack;
    char number[32];
    wd_number_text((float)(round((double)deed->tick / d->tracer->def.rate * 1e4) / 1e4), number);
    say(out, "  - {at: %ss, who: %s, ", number, wits_pack_text(pack, deed->cast));
    wits_cast_info entry;
    for (uint32_t i = 0; wits_pack_cast(pack, i, &entry); i++)
        if (entry.name == deed->cast && entry.count > 1)
            say(out, "member: %u, ", deed->member + 1);
    if (deed->kind == WD_SET)
        say(out, "set: {%s: %s}", wits_pack_text(pack, deed->name),
            deed->value.type != WITS_TYPE_BOOL ? wd_number_text(deed->value.as.number, number)
            : deed->value.as.number != 0       ? "true"
                                               : "false");
    else if (deed->kind == WD_MOVE)
        say_point(out, "teleport", deed->value.as.vector);
    else if (deed->kind == WD_DRIVE)
        say_input(out, pack, &deed->input);
    else
        say(out, "do: release");
    say(out, "}\n");
}

wits_result wd_save_script(const wits_debugger *d, char *path, size_t capacity, bool *exact, wits_error *error)
{
    const wits_world_info info = wits_world_get_info(d->world);
    const char *slash = strrchr(d->data_path, '/'), *name = slash ? slash + 1 : d->data_path, *dot = strrchr(name, '.');
    wd_bytes out = {0};
    char duration[32];
    say(&out, "description: A run that was played in the debugger.\ninclude: ");
    say_quoted(&out, name);
    say(&out, "\nwithout: [expect]\n\nrun: {seed: %llu, duration: %ss}\n", (unsigned long long)info.seed,
        wd_number_text((float)(round(fmax((double)d->tracer->tick, 1) / d->tracer->def.rate * 1e4) / 1e4), duration));
    *exact = true;
    for (uint32_t i = 0, cues = 0; i < d->done; i++) {
        const wd_deed *deed = wd_deed_at(d, i);
        const bool fits =
            *wits_pack_text(info.pack, deed->cast) && (deed->kind != WD_SET || *wits_pack_text(info.pack, deed->name));
        if (deed->tick >= d->tracer->tick)
            break;
        *exact &= fits || (deed->kind == WD_RELOAD && deed->tick == 0);
        if (fits) {
            say(&out, "%s", cues++ == 0 ? "\ntimeline:\n" : "");
            say_cue(&out, d, deed);
        }
    }
    unsigned number = 1;
    do
        snprintf(path, capacity, "%.*s_played_%u.yaml",
                 (int)(dot ? (size_t)(dot - d->data_path) : strlen(d->data_path)), d->data_path, number++);
    while (access(path, F_OK) == 0 && number < 100000);
    const wits_result result = wd_replace_file(path, &out, error);
    wd_bytes_release(&out);
    return result;
}
