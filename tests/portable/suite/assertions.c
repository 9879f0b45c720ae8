#include <cmocka.h>
#include <string.h>

void check_true(bool holds, const char *condition, const char *file, int line)
{
    if (!holds) {
        printf("%s does not hold\n", condition);
        _fail(file, line);
    }
}

void check_integers(uintmax_t a, uintmax_t b, const char *file, int line)
{
    if (a != b) {
        printf("%#jx is not %#jx\n", a, b);
        _fail(file, line);
    }
}

void check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line)
{
    if (value < least || value > most) {
        printf("%ju is not from %ju to %ju\n", value, least, most);
        _fail(file, line);
    }
}

void check_strings(const char *a, const char *b, const char *file, int line)
{
    if (!a || !b || strcmp(a, b) != 0) {
        printf("\"%s\" is not \"%s\"\n", a ? a : "(null)", b ? b : "(null)");
        _fail(file, line);
    }
}

void check_memory(const void *a, const void *b, size_t size, const char *file, int line)
{
    const unsigned char *left = a, *right = b;
    for (size_t i = 0; i < size; i++) {
        if (left[i] != right[i]) {
            printf("byte %zu is %#x, not %#x\n", i, left[i], right[i]);
            _fail(file, line);
        }
    }
}
