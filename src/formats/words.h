/* Words and numbers between white space, in text that is not terminated. */
#ifndef SINEW_FORMATS_WORDS_H
#define SINEW_FORMATS_WORDS_H

#include "io/text.h"

/* Control characters count, since files come padded with NUL or closed by Ctrl-Z. */
static inline bool is_blank(char c)
{
    return (unsigned char)c <= ' ';
}

static inline const char *skip_blanks(const char *at, const char *end)
{
    while (at < end && is_blank(*at))
        at++;
    return at;
}

static inline const char *skip_word(const char *at, const char *end)
{
    while (at < end && !is_blank(*at))
        at++;
    return at;
}

/* How much of the word at `at` a message shows, for "%.*s". */
static inline int shown_length(const char *at, const char *end)
{
    return (int)(skip_word(at, end - at > 40 ? at + 40 : end) - at);
}

size_t sinew_count_words(const char *at, const char *end);

/* Reads a whole word as a number, with a decimal point or comma. Returns its end, or NULL. */
const char *sinew_parse_number_word(const char *at, const char *end, double *value);

#endif
