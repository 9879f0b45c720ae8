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

short_text format_length(double metres)
{
    short_text out;
    if (metres >= 0.9995)
        snprintf(out.text, sizeof out.text, "%.4g m", metres);
    else
        snprintf(out.text, sizeof out.text, metres >= 1e-9 && metres < 1e-7 ? "%.6f mm" : "%.3g mm",
                 metres * 1000);
    return out;
}

short_text format_bytes(uint64_t bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 999.5 && unit < 4; unit++)
        amount /= 1000;
    short_text out;
    snprintf(out.text, sizeof out.text, "%.3g %s", amount, units[unit]);
    return out;
}

short_text format_count(uint32_t count, const char *one, const char *many)
{
    short_text out;
    snprintf(out.text, sizeof out.text, "%u %s", count, count == 1 ? one : many);
    return out;
}

short_text format_error(double metres, double size)
{
    if (!(size > 0))
        return format_length(metres);
    double percent = 100 * metres / size;
    short_text out;
    snprintf(out.text, sizeof out.text,
             percent >= 1e-6 && percent < 1e-4 ? "%.20s (%.6f%%)" : "%.20s (%.2g%%)",
             format_length(metres).text, percent);
    return out;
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
