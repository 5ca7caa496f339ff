/* A trace is read, made into a page, and asked every question. The first byte says what follows it:
 *
 *   FILE_ITSELF   a file, in JSON Lines or compact, whose pieces get right checksums
 *   PLAIN + n     pieces that are not yet compressed, which come after the setting of sample n. Each is a kind, a size
 * in two bytes, and its items; a setting holds only its JSON */
#include "fuzz/fuzz.h"

#include "cli/trace.h"
#include "debug/explain.h"
#include "debug/page.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    FILE_ITSELF,
    PLAIN,
    KINDS = PLAIN + FUZZ_SAMPLES
};

static wd_bytes record(uint32_t sample, uint32_t options, int ticks)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    sandbox *game = sandbox_create(&(sandbox_def){fuzz_sample(sample), 1}, NULL);
    cli_trace *trace = cli_trace_begin(stream, sandbox_world(game), game, "sample", options, NULL);
    for (int i = 0; i < ticks; i++)
        fuzz_require(sandbox_tick(game, NULL) && cli_trace_tick(trace, NULL));
    cli_trace_end(trace);
    sandbox_destroy(game);
    fclose(stream);
    return (wd_bytes){(unsigned char *)bytes, size, size};
}

static void sow_plain(uint32_t sample, const wd_bytes *trace)
{
    wd_bytes plain = {0};
    wd_digest digest = {0};
    wd_decoder decoder = {wd_digest_sink(&digest)};
    wd_cursor c = {trace->data + sizeof(wd_start), trace->size - sizeof(wd_start)};
    for (wd_piece piece; wd_get(&c, &piece, sizeof piece), piece.kind != WD_INDEX;) {
        fuzz_require(!c.failed && wd_decode(&decoder, &piece, wd_get_part(&c, piece.size).data, NULL) == WITS_OK);
        const size_t size = piece.kind == WD_SETTING ? strlen((char *)decoder.items.data) : decoder.items.size;
        wd_put(&plain, (uint8_t[]){(uint8_t)piece.kind, (uint8_t)size, (uint8_t)(size >> 8)}, 3);
        wd_put(&plain, decoder.items.data, size);
    }
    fuzz_seed_kind((uint8_t)(PLAIN + sample), plain.data, plain.size);
    wd_decoder_release(&decoder);
    wd_digest_release(&digest);
    wd_bytes_release(&plain);
}

void sow_traces(void)
{
    for (uint32_t sample = 0; sample < FUZZ_SAMPLES; sample++) {
        wd_bytes compact = record(sample, CLI_TRACE_ALL, 4), lines = record(sample, CLI_TRACE_LINES, 2);
        sow_plain(sample, &compact);
        fuzz_seed_kind(FILE_ITSELF, compact.data, compact.size);
        fuzz_seed_kind(FILE_ITSELF, lines.data, lines.size);
        wd_bytes_release(&compact);
        wd_bytes_release(&lines);
    }
}

static void seal(char *file, size_t size)
{
    wd_piece piece;
    for (size_t at = sizeof(wd_start); at + sizeof piece <= size; at += sizeof piece + piece.size) {
        memcpy(&piece, file + at, sizeof piece);
        if (piece.size > size - at - sizeof piece)
            return;
        piece.checksum = wd_checksum(&piece, file + at + sizeof piece);
        memcpy(file + at, &piece, sizeof piece);
    }
}

static void put_pack(wd_bytes *out, const wits_pack *pack)
{
    size_t size = 0;
    wits_pack_write(pack, NULL, 0, &size);
    fuzz_require(wd_reserve(out, size) && wits_pack_write(pack, out->data + out->size, size, &size) == WITS_OK);
    out->size += size;
}

static wd_bytes compress(wd_cursor plain, const wits_pack *pack)
{
    wd_bytes file = {0}, items = {0};
    wd_put(&file, &(wd_start){WD_MAGIC, WD_VERSION}, sizeof(wd_start));
    for (uint32_t time = 0; plain.left > 3; time += 100) {
        uint8_t head[3];
        wd_get(&plain, head, sizeof head);
        const size_t size = head[1] | (size_t)head[2] << 8;
        const wd_cursor part = wd_get_part(&plain, size < plain.left ? size : plain.left);
        items.size = 0;
        wd_put(&items, part.data, part.left);
        if (head[0] == WD_SETTING) {
            wd_put_text(&items, "");
            put_pack(&items, pack);
        }
        const size_t room = ZSTD_compressBound(items.size);
        fuzz_require(wd_reserve(&file, sizeof(wd_piece) + room));
        const size_t packed = ZSTD_compress(file.data + file.size + sizeof(wd_piece), room, items.data, items.size, -9);
        wd_put(&file, &(wd_piece){head[0], (uint32_t)packed, time}, sizeof(wd_piece));
        file.size += packed;
    }
    wd_bytes_release(&items);
    return file;
}

static void ask_all(const wd_records *records)
{
    static const char *const questions[] = {"action", "not", "refusal", "sees", "knows", "position"};
    for (size_t i = 0; i < records->count; i += 1 + records->count / 4)
        for (size_t q = 0; q < sizeof questions / sizeof *questions; q++) {
            const wd_record *r = &records->items[i];
            json_t *answer = wd_explain(records, r->agent, questions[q], q < 3 ? r->name : r->other);
            fuzz_require(json_is_array(answer));
            json_decref(answer);
        }
}

bool fuzz_traces(char *input, size_t size)
{
    if (size == 0)
        return false;
    const uint32_t kind = (uint8_t)input[0] % KINDS;
    wd_bytes file = {0}, page = {0};
    if (kind == FILE_ITSELF)
        wd_put(&file, input + 1, size - 1);
    else
        file = compress((wd_cursor){(uint8_t *)input + 1, size - 1}, fuzz_sample(kind - PLAIN));
    if (file.size > 0 && file.data[0] == WD_MAGIC[0])
        seal((char *)file.data, file.size);
    fuzz_write("trace", file.data, file.size);
    wd_bytes_release(&file);

    wits_error error = {0};
    bool is_full;
    const bool accepted = wd_make_page("trace", &(wd_reading){0, INFINITY}, &page, &is_full, &error) == WITS_OK;
    fuzz_require(accepted || error.message[0]);
    wd_bytes_release(&page);

    wd_digest digest = {0};
    wd_read_trace("trace", &(wd_reading){0.15, 60}, wd_digest_sink(&digest), NULL);
    ask_all(&digest.records);
    wd_digest_release(&digest);
    return accepted;
}
