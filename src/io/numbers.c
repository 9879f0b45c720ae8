#include "io/text.h"

#include <stdio.h>

static bool digit_at(const char *at, const char *end)
{
    return at < end && *at >= '0' && *at <= '9';
}

static const char *skip_sign(const char *at, const char *end, bool *negative)
{
    *negative = at < end && *at == '-';
    return at < end && (*at == '-' || *at == '+') ? at + 1 : at;
}

/* Correctly rounded up to 15 digits and 22 places, where both factors are exact; beyond that it may
 * miss by a few units in a double's last place, far below a float's. */
static double scale_by_ten(double value, int64_t exponent)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    exponent = SINEW_MAX(-400, SINEW_MIN(exponent, 400));
    for (; exponent > 22; exponent -= 22)
        value *= 1e22;
    for (; exponent < -22; exponent += 22)
        value /= 1e22;
    return exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
}

/* Adds an exponent such as E-3, if one starts at `at`. */
static const char *parse_exponent(const char *at, const char *end, int64_t *exponent)
{
    if (at == end || (*at != 'e' && *at != 'E'))
        return at;
    bool negative;
    const char *digits = skip_sign(at + 1, end, &negative);
    if (!digit_at(digits, end))
        return at;
    int64_t size = 0;
    for (; digit_at(digits, end); digits++)
        size = SINEW_MIN(size * 10 + (*digits - '0'), INT32_MAX);
    *exponent += negative ? -size : size;
    return digits;
}

const char *sinew_parse_number(const char *at, const char *end, double *value)
{
    const uint64_t full = UINT64_MAX / 10 - 1;
    bool negative;
    at = skip_sign(at, end, &negative);
    if (!digit_at(at < end && *at == '.' ? at + 1 : at, end))
        return NULL;

    uint64_t digits = 0;
    int64_t exponent = 0;
    for (; digit_at(at, end); at++) {
        if (digits < full)
            digits = digits * 10 + (uint64_t)(*at - '0');
        else
            exponent++;
    }
    if (at < end && *at == '.') {
        for (at++; digit_at(at, end); at++) {
            if (digits < full) {
                digits = digits * 10 + (uint64_t)(*at - '0');
                exponent--;
            }
        }
    }
    at = parse_exponent(at, end, &exponent);
    double size = scale_by_ten((double)digits, exponent);
    *value = negative ? -size : size;
    return at;
}

const char *sinew_parse_integer(const char *at, const char *end, int64_t *value)
{
    bool negative;
    at = skip_sign(at, end, &negative);
    if (!digit_at(at, end))
        return NULL;
    uint64_t size = 0, most = (uint64_t)INT64_MAX + negative;
    for (; digit_at(at, end); at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (size > (most - digit) / 10)
            return NULL;
        size = size * 10 + digit;
    }
    *value = negative && size > 0 ? -(int64_t)(size - 1) - 1 : (int64_t)size;
    return at;
}

/* Whatever the locale put between the digits becomes one point. Returns the new end. */
static char *use_decimal_point(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (strchr("0123456789e+-", *from))
            *to++ = *from;
        else if (to == text || to[-1] != '.')
            *to++ = '.';
    }
    *to = '\0';
    return to;
}

char *sinew_format_float(char text[SINEW_NUMBER_BYTES], float value)
{
    for (int digits = 6; digits <= 9; digits++) {
        double back = 0;
        snprintf(text, SINEW_NUMBER_BYTES, "%.*g", digits, value);
        if (sinew_parse_number(text, use_decimal_point(text), &back) && (float)back == value)
            break;
    }
    return text;
}
