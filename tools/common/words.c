#include "words.h"

#include "system.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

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
             percent >= 10                       ? "%.20s (%.0f%%)"
             : percent >= 1e-6 && percent < 1e-4 ? "%.20s (%.6f%%)"
                                                 : "%.20s (%.2g%%)",
             format_length(metres).text, percent);
    return out;
}

float round_length(float most)
{
    const float decade = powf(10, floorf(log10f(most)));
    return most >= 5 * decade ? 5 * decade : most >= 2 * decade ? 2 * decade : decade;
}

static bool starts_alike(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (tolower((unsigned char)a[i]) != tolower((unsigned char)b[i]))
            return false;
    return true;
}

int find_extension(const char *path, const char *extensions)
{
    const char *own = strrchr(path, '.');
    for (int position = 0; own && *extensions; position++) {
        size_t length = strcspn(extensions, "|");
        if (strlen(own) == length && starts_alike(own, extensions, length))
            return position;
        extensions += length + (extensions[length] == '|');
    }
    return -1;
}

const char *base_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(PATH_SEPARATORS, name[-1]))
        name--;
    return name;
}

uint32_t parse_index(const char *word, uint32_t count)
{
    const bool is_number = *word && !word[strspn(word, "0123456789")];
    const unsigned long long index = is_number ? strtoull(word, NULL, 10) : count;
    return index < count ? (uint32_t)index : SINEW_NONE;
}
