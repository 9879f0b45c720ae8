/* Numbers and encodings in text, the same in every locale. */
#ifndef SINEW_IO_TEXT_H
#define SINEW_IO_TEXT_H

#include "io/buffer.h"

/* Each reads from `at`, never at or past `end`, and returns where the number stops, or NULL if none
 * starts there. Neither skips white space. */

/* A decimal such as -1, +.5, 2. or 1.5E-3. One too large for a double is infinite. */
const char *sinew_parse_number(const char *at, const char *end, double *value);
/* Also NULL if it does not fit. */
const char *sinew_parse_integer(const char *at, const char *end, int64_t *value);

enum { SINEW_NUMBER_BYTES = 32 };

/* The fewest digits, from six, that read back as the same finite float. Returns `text`. */
char *sinew_format_float(char text[SINEW_NUMBER_BYTES], float value);

/* The text without its byte-order mark, and as UTF-8 if that marks it as UTF-16. */
bool sinew_decode_text(sinew_arena *arena, sinew_bytes bytes, sinew_bytes *text);

/* White space is passed over, and padding is optional. */
bool sinew_decode_base64(sinew_arena *arena, const char *text, size_t length, sinew_bytes *bytes);
void sinew_append_base64(sinew_buffer *buffer, sinew_bytes bytes);

/* Turns %20 and its like into bytes. A percent sign that starts no escape stands for itself. */
char *sinew_decode_percents(sinew_arena *arena, const char *uri);

#endif
