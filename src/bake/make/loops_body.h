/* For loops.c and loops_avx2.c to compile. */
#include "bake/make/loops.h"
#include "bake/rounding.h"
#include "compile/longest.h"

static float farthest(const float *from, const float *to, float factor, const float *source,
                      size_t count)
{
    longest found = {{0}};
    for (size_t first = 0; first < 3 * count; first += LONGEST_RUN) {
        const size_t size = SINEW_MIN(LONGEST_RUN, 3 * count - first);
        for (size_t i = 0; i < size; i++) {
            const float off =
                float_lerp(from[first + i], to[first + i], factor) - source[first + i];
            found.squares[i] = off * off;
        }
        longest_take(&found, size);
    }
    return longest_length(&found);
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
