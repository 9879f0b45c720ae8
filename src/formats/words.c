#include "formats/words.h"

size_t sinew_count_words(const char *at, const char *end)
{
    size_t count = at < end && !is_blank(*at);
    for (size_t i = 1; i < (size_t)(end - at); i++)
        count += (size_t)is_blank(at[i - 1]) & (size_t)!is_blank(at[i]);
    return count;
}

static const char *parse_with_comma(const char *at, const char *end, double *value)
{
    char copy[64];
    size_t length = (size_t)(skip_word(at, end) - at);
    char *comma = length <= sizeof copy ? memchr(memcpy(copy, at, length), ',', length) : NULL;
    if (!comma)
        return NULL;
    *comma = '.';
    return sinew_parse_number(copy, copy + length, value) == copy + length ? at + length : NULL;
}

const char *sinew_parse_number_word(const char *at, const char *end, double *value)
{
    const char *stop = sinew_parse_number(at, end, value);
    return stop && (stop == end || is_blank(*stop)) ? stop : parse_with_comma(at, end, value);
}
