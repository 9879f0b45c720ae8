/* For loops.c and loops_avx2.c to compile. */
#include "bake/make/loops.h"
#include "bake/rounding.h"

/* Squares are in the order of their bits, with NaN above all, and that comparison vectorises.
 * Summing every three neighbours, and keeping each third sum, spares it any shuffle. */
static float farthest(const float *from, const float *to, float factor, const float *source,
                      size_t count)
{
    enum { SPAN = 3 * SINEW_LANES, RUN = 16 * SPAN };
    float squares[RUN + 2] = {0};
    int32_t most[SPAN] = {0};
    for (size_t first = 0; first < 3 * count; first += RUN) {
        const size_t size = SINEW_MIN(RUN, 3 * count - first);
        for (size_t i = 0; i < size; i++) {
            const float off =
                float_lerp(from[first + i], to[first + i], factor) - source[first + i];
            squares[i] = off * off;
        }
        for (const float *span = squares; span < squares + size; span += SPAN) {
            for (size_t i = 0; i < SPAN; i++) {
                const int32_t bits =
                    (int32_t)(float_to_bits(span[i] + span[i + 1] + span[i + 2]) & INT32_MAX);
                most[i] = SINEW_MAX(most[i], bits);
            }
        }
    }
    for (size_t i = 3; i < SPAN; i += 3)
        most[0] = SINEW_MAX(most[0], most[i]);
    const float square = float_from_bits((uint32_t)most[0]);
    return isnan(square) ? INFINITY : sqrtf(square);
}

/* Eight at a time, so that each lane keeps to one axis. */
static sinew_box bound(const float *points, size_t count)
{
    enum { SPAN = 3 * SINEW_LANES };
    float least[SPAN], most[SPAN];
    memcpy(least, points, sizeof least);
    memcpy(most, points, sizeof most);
    for (const float *span = points; span < points + 3 * count; span += SPAN) {
        for (size_t i = 0; i < SPAN; i++) {
            least[i] = SINEW_MIN(least[i], span[i]);
            most[i] = SINEW_MAX(most[i], span[i]);
        }
    }
    sinew_box box = BOX_EMPTY;
    for (size_t i = 0; i < SPAN; i += 3)
        box = box_union(box, (sinew_box){vec3_load(least + i), vec3_load(most + i)});
    return box;
}
