/* Assertions and random numbers. */
#include "support/bed.h"

#include <stdlib.h>

void check_near(double got, double want, double tolerance, const char *file, int line)
{
    if (!(fabs(got - want) <= tolerance)) {
        print_error("%.9g is not within %g of %.9g\n", got, tolerance, want);
        _fail(file, line);
    }
}

void check_vec3(sinew_vec3 got, sinew_vec3 want, double tolerance, const char *file, int line)
{
    if (!(vec3_distance(got, want) <= tolerance)) {
        print_error("(%.9g, %.9g, %.9g) is not within %g of (%.9g, %.9g, %.9g)\n", got.x, got.y,
                    got.z, tolerance, want.x, want.y, want.z);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

void fail_with_error(const test_bed *bed, const char *file, int line)
{
    print_error("%s\n", sinew_context_error(bed->context));
    _fail(file, line);
    abort();
}

/* Knuth's MMIX generator, whose high bits are the good ones. */
static uint32_t random_bits(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 32);
}

float random_between(uint64_t *seed, float least, float most)
{
    return float_lerp(least, most, (float)(random_bits(seed) >> 8) * 0x1p-24f);
}

uint32_t random_below(uint64_t *seed, uint32_t count)
{
    return (uint32_t)((uint64_t)random_bits(seed) * count >> 32);
}

sinew_quat random_rotation(uint64_t *seed)
{
    float xyzw[4];
    for (int i = 0; i < 4; i++)
        xyzw[i] = random_between(seed, -1, 1);
    return quat_normalize(quat_load(xyzw));
}
