#include "motion.h"

#include "vectors.h"

#include <stdlib.h>

#define SAMPLES_PER_SECOND 24
/* A clip travels if it strays from its middle by this share of the character's size. */
#define TRAVEL 0.2f

static void play_sample(const motion *m, const actor *a, uint32_t sample)
{
    a->play(a->user, m->clip, m->period * (float)sample / (float)(m->sample_count - 1),
            NEED_POSITIONS);
}

static sinew_vec3 position(const actor *a, size_t vertex)
{
    return vec3_at(a->vertices + vertex * a->layout);
}

static float ground_distance(sinew_vec3 a, sinew_vec3 b)
{
    return length((sinew_vec3){a.x - b.x, 0, a.z - b.z});
}

static int compare_floats(const void *a, const void *b)
{
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

/* Sets each anchor to the centroid, and returns the floor's height: the lower quartile of the
 * lowest points, which neither a jump nor a sword swung through the ground moves. */
static float follow_centroid(motion *m, const actor *a)
{
    float lows[MAX_MOTION_SAMPLES];
    for (uint32_t i = 0; i < m->sample_count; i++) {
        play_sample(m, a, i);
        sinew_box box = empty_box();
        for (size_t v = 0; v < a->vertex_count; v++)
            enclose(&box, position(a, v));
        lows[i] = box.min.y;
        m->size = fmaxf(m->size, length(difference(box.max, box.min)));
        m->anchors[i] = centroid(a->vertices, a->vertex_count, a->layout);
    }
    qsort(lows, m->sample_count, sizeof *lows, compare_floats);
    return lows[m->sample_count / 4];
}

static void settle_anchors(motion *m, float floor_height)
{
    sinew_vec3 middle = {0};
    for (uint32_t i = 0; i < m->sample_count; i++)
        middle = sum(middle, scaled(m->anchors[i], 1 / (float)m->sample_count));
    bool travels = false;
    for (uint32_t i = 0; i < m->sample_count; i++)
        travels |= ground_distance(m->anchors[i], middle) > TRAVEL * m->size;
    for (uint32_t i = 0; i < m->sample_count; i++) {
        m->anchors[i] = travels ? m->anchors[i] : middle;
        m->anchors[i].y = floor_height;
    }
}

void motion_measure(motion *m, const actor *a, uint32_t most_samples)
{
    *m = (motion){.clip = m->clip, .period = m->period};
    m->sample_count = 2 + (uint32_t)fminf(m->period * SAMPLES_PER_SECOND, (float)most_samples - 2);
    settle_anchors(m, follow_centroid(m, a));
    for (uint32_t i = 0; i < m->sample_count; i++) {
        play_sample(m, a, i);
        for (size_t v = 0; v < a->vertex_count; v++) {
            sinew_vec3 p = position(a, v);
            m->radius = fmaxf(m->radius, ground_distance(p, m->anchors[i]));
            m->height = fmaxf(m->height, p.y - m->anchors[i].y);
            m->depth = fmaxf(m->depth, m->anchors[i].y - p.y);
        }
    }
}

sinew_vec3 motion_anchor(const motion *m, float seconds)
{
    float share = m->period > 0 ? fminf(fmaxf(seconds / m->period, 0), 1) : 0;
    float at = share * (float)(m->sample_count - 1);
    uint32_t before = (uint32_t)fminf(at, (float)(m->sample_count - 2));
    return between(m->anchors[before], m->anchors[before + 1], at - (float)before);
}

sinew_affine stand_on(sinew_vec3 spot, sinew_vec3 anchor, float scale, float angle)
{
    float c = cosf(angle) * scale, n = sinf(angle) * scale;
    sinew_affine place = {{{c, 0, n, 0}, {0, scale, 0, 0}, {-n, 0, c, 0}}};
    sinew_vec3 shift = difference(spot, transformed(&place, anchor));
    place.m[0][3] = shift.x;
    place.m[1][3] = shift.y;
    place.m[2][3] = shift.z;
    return place;
}

void motion_frame(const motion *m, sinew_vec3 spot, float scale, framing *f)
{
    enum { SIDES = 12 };
    for (int side = 0; side < SIDES; side++) {
        float angle = 360 * DEGREE * (float)side / SIDES;
        sinew_vec3 top = {cosf(angle) * m->radius, m->height, sinf(angle) * m->radius};
        sinew_vec3 bottom = {top.x, -m->depth, top.z};
        framing_add(f, sum(spot, scaled(top, scale)));
        framing_add(f, sum(spot, scaled(bottom, scale)));
    }
}
