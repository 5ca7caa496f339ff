/* The encodings of a Tiled layer's tiles. */
#include "import/tiled.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char *const WRONG_COUNT = "does not have one tile for each cell of the map";
static const char *const NOT_A_TILE = "has a tile that is not a whole number from 0 to 4294967295";
static const char *const SPACE = " \t\r\n";

static const char *from_list(const json_t *list, uint32_t *tiles, size_t count)
{
    if (json_array_size(list) != count)
        return WRONG_COUNT;
    for (size_t i = 0; i < count; i++) {
        const json_t *tile = json_array_get(list, i);
        if (!json_is_integer(tile) || json_integer_value(tile) < 0 || json_integer_value(tile) > UINT32_MAX)
            return NOT_A_TILE;
        tiles[i] = (uint32_t)json_integer_value(tile);
    }
    return NULL;
}

static const char *from_csv(const char *text, uint32_t *tiles, size_t count)
{
    size_t read = 0;
    for (text += strspn(text, SPACE); *text; text += strspn(text, SPACE)) {
        char *end;
        const unsigned long long tile = strtoull(text, &end, 10);
        if (*text < '0' || *text > '9' || tile > UINT32_MAX)
            return NOT_A_TILE;
        if (read == count)
            return WRONG_COUNT;
        tiles[read++] = (uint32_t)tile;
        text = end + strspn(end, SPACE);
        text += *text == ',';
    }
    return read == count ? NULL : WRONG_COUNT;
}

static bool from_base64(const char *text, uint8_t *bytes, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr(SPACE, *text))
            return false;
        bits = digit ? (bits & 0xff) << 6 | (uint32_t)(digit - digits) : bits;
        held += digit ? 6 : 0;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

static const char *expand(uint8_t *bytes, size_t size, uint8_t *to, size_t wanted)
{
    const int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream = {.avail_in = (uInt)size, .avail_out = (uInt)wanted};
    stream.next_in = bytes;
    stream.next_out = to;
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK)
        return "cannot be read for lack of memory";
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return stream.avail_out == 0 ? NULL : WRONG_COUNT;
    return status == Z_BUF_ERROR && stream.avail_out == 0 ? WRONG_COUNT : "has compressed data that is damaged";
}

static const char *from_bytes(const char *text, const char *compression, uint32_t *tiles, size_t count)
{
    if (*compression && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
        return "has a compression that cannot be read; set the map's Tile Layer Format to CSV, zlib or gzip";
    uint8_t *bytes = calloc(strlen(text) + 1, 1), *raw = (uint8_t *)tiles;
    size_t size = 0;
    const char *fault = !bytes                             ? "cannot be read for lack of memory"
                        : !from_base64(text, bytes, &size) ? "has data that is not base64"
                        : *compression                     ? expand(bytes, size, raw, 4 * count)
                        : size != 4 * count                ? WRONG_COUNT
                                                           : NULL;
    const uint8_t *from = *compression ? raw : bytes;
    for (size_t i = 0; !fault && i < count; i++, from += 4)
        tiles[i] = from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
    free(bytes);
    return fault;
}

const char *wt_tiled_decode(const json_t *layer, uint32_t *tiles, size_t count)
{
    const json_t *data = json_object_get(layer, "data");
    const char *encoding = json_string_value(json_object_get(layer, "encoding"));
    const char *compression = json_string_value(json_object_get(layer, "compression"));
    if (!json_is_string(data))
        return from_list(data, tiles, count);
    if (encoding && strcmp(encoding, "csv") == 0)
        return from_csv(json_string_value(data), tiles, count);
    return encoding && strcmp(encoding, "base64") == 0
               ? from_bytes(json_string_value(data), compression ? compression : "", tiles, count)
               : "has an encoding that is neither csv nor base64";
}
