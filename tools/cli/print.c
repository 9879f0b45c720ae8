#include "print.h"

#include "common/builder.h"

#include <stdlib.h>

/* The bytes of the UTF-8 character at `c`, or 0 if there is none. */
static int character_length(const unsigned char *c)
{
    const int length = *c < 0x80   ? 1
                       : *c < 0xC2 ? 0
                       : *c < 0xE0 ? 2
                       : *c < 0xF0 ? 3
                       : *c < 0xF5 ? 4
                                   : 0;
    for (int i = 1; i < length; i++)
        if ((c[i] & 0xC0) != 0x80)
            return 0;
    const bool is_overlong = (*c == 0xE0 && c[1] < 0xA0) || (*c == 0xF0 && c[1] < 0x90),
               is_no_character = (*c == 0xED && c[1] >= 0xA0) || (*c == 0xF4 && c[1] >= 0x90);
    return is_overlong || is_no_character ? 0 : length;
}

/* Of a whole character. Its code is then its last byte. */
static bool is_control(const unsigned char *c)
{
    return *c < 0x20 || *c == 0x7F || (*c == 0xC2 && c[1] < 0xA0);
}

/* A NULL stream only counts. A stray byte is escaped too, since to some terminals it is a control.
 */
int print_text(FILE *stream, const char *text)
{
    int width = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        const int length = character_length(c), taken = length > 0 ? length : 1;
        const bool is_plain = length > 0 && !is_control(c);
        if (stream && is_plain)
            fwrite(c, 1, (size_t)length, stream);
        else if (stream)
            fprintf(stream, "\\x%02X", c[taken - 1]);
        width += is_plain ? 1 : 4;
        c += taken;
    }
    return width;
}

int text_width(const char *text)
{
    return print_text(NULL, text);
}

void print_column(const char *text, int width)
{
    int left = width - print_text(stdout, text);
    printf("%*s", left > 0 ? left : 0, "");
}

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    char *plain = string ? NULL : build_text("%s", text);
    if (!plain)
        return string;
    for (unsigned char *c = (unsigned char *)plain; *c; c += character_length(c))
        if (character_length(c) == 0)
            *c = '?';
    string = json_string(plain);
    free(plain);
    return string;
}

json_t *json_index(uint32_t index)
{
    return index == SINEW_NONE ? json_null() : json_integer(index);
}

json_t *json_vec3(sinew_vec3 v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

json_t *json_with(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

/* jansson gives whole characters, and escapes only the controls that JSON says it must. */
static int print_json_piece(const char *text, size_t size, void *user)
{
    (void)user;
    const unsigned char *c = (const unsigned char *)text;
    for (const unsigned char *end = c + size; c < end; c++) {
        if (*c == '\n' || !is_control(c)) {
            putchar(*c);
            continue;
        }
        c += *c == 0xC2;
        printf("\\u%04X", *c);
    }
    return 0;
}

bool print_json(json_t *document)
{
    if (!document)
        return false;
    json_dump_callback(document, print_json_piece, NULL, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(document);
    return true;
}
