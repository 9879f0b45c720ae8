#include "io/bytes.h"
#include "io/text.h"

static uint8_t *put_utf8(uint8_t *to, uint32_t code)
{
    int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    static const uint8_t marks[] = {0x00, 0xC0, 0xE0, 0xF0};
    *to++ = (uint8_t)(marks[trailing] | code >> 6 * trailing);
    while (trailing-- > 0)
        *to++ = (uint8_t)(0x80 | (code >> 6 * trailing & 0x3F));
    return to;
}

static uint32_t utf16_unit(sinew_bytes bytes, size_t index)
{
    const uint8_t *at = bytes.data + 2 * index;
    return bytes.data[0] == 0xFF ? load_u16(at) : (uint32_t)(at[0] << 8 | at[1]);
}

static bool decode_utf16(sinew_arena *arena, sinew_bytes bytes, sinew_bytes *text)
{
    size_t units = bytes.size / 2;
    uint8_t *start = sinew_arena_take(arena, units, 3), *to = start;
    if (!start)
        return false;
    for (size_t i = 1; i < units; i++) {
        uint32_t code = utf16_unit(bytes, i), next = i + 1 < units ? utf16_unit(bytes, i + 1) : 0;
        if (code >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i++;
        }
        to = put_utf8(to, code);
    }
    *text = (sinew_bytes){start, (size_t)(to - start)};
    return true;
}

bool sinew_decode_text(sinew_arena *arena, sinew_bytes bytes, sinew_bytes *text)
{
    if (bytes_start_with(bytes, "\xFF\xFE") || bytes_start_with(bytes, "\xFE\xFF"))
        return decode_utf16(arena, bytes, text);
    *text = bytes_start_with(bytes, "\xEF\xBB\xBF") ? (sinew_bytes){bytes.data + 3, bytes.size - 3}
                                                    : bytes;
    return true;
}

static const char base64_digits[] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool sinew_decode_base64(sinew_arena *arena, const char *text, size_t length, sinew_bytes *bytes)
{
    enum { PASSED_OVER = 64, FOREIGN = 65 };
    uint8_t values[256];
    memset(values, FOREIGN, sizeof values);
    for (uint8_t value = 0; value < 64; value++)
        values[(uint8_t)base64_digits[value]] = value;
    for (const char *c = "= \t\r\n"; *c; c++)
        values[(uint8_t)*c] = PASSED_OVER;

    uint8_t *start = sinew_arena_take(arena, length / 4 + 1, 3), *to = start;
    if (!start)
        return false;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < length; i++) {
        uint8_t value = values[(uint8_t)text[i]];
        if (value == FOREIGN)
            return sinew_fail(arena->context, "character %zu is not base64", i);
        if (value == PASSED_OVER)
            continue;
        bits = bits << 6 | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            *to++ = (uint8_t)(bits >> bit_count);
        }
    }
    *bytes = (sinew_bytes){start, (size_t)(to - start)};
    return true;
}

void sinew_append_base64(sinew_buffer *buffer, sinew_bytes bytes)
{
    char *to = sinew_buffer_extend(buffer, (bytes.size + 2) / 3 * 4);
    for (size_t i = 0; to && i < bytes.size; i += 3) {
        size_t count = SINEW_MIN(bytes.size - i, 3);
        uint32_t bits = 0;
        for (size_t k = 0; k < count; k++)
            bits |= (uint32_t)bytes.data[i + k] << (16 - 8 * k);
        for (size_t k = 0; k < 4; k++)
            *to++ = (char)(k <= count ? base64_digits[bits >> (18 - 6 * k) & 63] : '=');
    }
}

static int hex_value(char c)
{
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) % 16 : -1;
}

char *sinew_decode_percents(sinew_arena *arena, const char *uri)
{
    char *decoded = sinew_arena_new(arena, strlen(uri) + 1, 1);
    for (char *to = decoded; decoded && *uri; to++) {
        int high = *uri == '%' ? hex_value(uri[1]) : -1, low = high < 0 ? -1 : hex_value(uri[2]);
        bool escape = low >= 0 && high + low > 0;
        *to = (char)(escape ? high * 16 + low : *uri);
        uri += escape ? 3 : 1;
    }
    return decoded;
}
