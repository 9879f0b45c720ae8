#include "print.h"

#include <stdlib.h>

/* A NULL stream only counts. */
int print_text(FILE *stream, const char *text)
{
    int width = 0;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool two_byte_control = c[0] == 0xC2 && c[1] >= 0x80 && c[1] < 0xA0;
        c += two_byte_control;
        bool control = two_byte_control || *c < 0x20 || *c == 0x7F;
        if (stream)
            fprintf(stream, control ? "\\x%02X" : "%c", *c);
        width += control ? 4 : (*c & 0xC0) != 0x80;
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
    char *plain = string ? NULL : strdup(text);
    if (!plain)
        return string;
    for (char *c = plain; *c; c++)
        if (*c & 0x80)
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

bool print_json(json_t *document)
{
    if (!document)
        return false;
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(document);
    return true;
}
