/* How far decoded frames, and the mix of two, are from the source. Both modes decode linearly, so
 * that mix is the one of their positions. */
#include "bake/make/baker.h"
#include "graph/travel.h"

#define LEAST_GAP 1e-5f /* below which two times are one, rounded two ways */
#define LEAST_LOOKS_PER_SECOND 60

float sinew_baker_distance(const baker *b, const float *first, const float *second)
{
    return b->loops->farthest(first, first, 0, second, baker_vertex_count(b));
}

float sinew_error_on(const baker *b, bench *own, const take *t, const decoded_frame *frame)
{
    sinew_baker_pose(b, own, t, frame->at.sampled, NULL);
    return sinew_baker_distance(b, frame->positions,
                                sinew_baker_deform(own, SINEW_LAYOUT_POSITION));
}

typedef struct interval {
    const baker *b;
    bench *own;
    const take *t;
    const decoded_frame *frames;
    float enough, largest;
} interval;

/* Against the source less the curve as it is played, so that the two together are held to it.
 * Returns whether to go on. */
static bool look_at(interval *in, float time)
{
    const decoded_frame *from = &in->frames[0], *to = &in->frames[1];
    const float factor = (time - from->at.time) / (to->at.time - from->at.time);
    const sinew_travel root = {
        vec3_lerp(from->root.move, to->root.move, factor),
        float_lerp(from->root.turn, (float)nearest_turn(to->root.turn, from->root.turn), factor)};
    sinew_baker_pose(in->b, in->own, in->t, time, &root);
    float error = in->b->loops->farthest(from->positions, to->positions, factor,
                                         sinew_baker_deform(in->own, SINEW_LAYOUT_POSITION),
                                         baker_vertex_count(in->b));
    if (error > in->largest) {
        in->largest = error;
        in->own->worst_time = time;
    }
    return in->largest <= in->enough;
}

/* Between two times with no knot between them. The middle comes first, as the likeliest to fail. */
static bool look_within(interval *in, float from, float to)
{
    if (to - from < LEAST_GAP)
        return true;
    const uint32_t half =
        (uint32_t)float_clamp(ceilf((to - from) * LEAST_LOOKS_PER_SECOND / 2), 2, 1 << 20);
    bool go_on = true;
    for (uint32_t i = 0; go_on && i < 2 * half; i++)
        if (i != half)
            go_on = look_at(
                in, float_lerp(from, to, (float)((i + half) % (2 * half)) / (float)(2 * half)));
    return go_on && (!in->t->may_jump || look_at(in, fminf(to - LEAST_GAP / 2, nextafterf(to, 0))));
}

static const float *first_knot_after(const time_list *knots, float time)
{
    size_t low = 0;
    for (size_t high = knots->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (knots->items[middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return knots->items + low;
}

float sinew_error_between(const baker *b, bench *own, const take *t, const decoded_frame frames[2],
                          float enough)
{
    interval in = {b, own, t, frames, enough};
    const float last = frames[1].at.time, *end = SINEW_END(&t->knots);
    float from = frames[0].at.time;
    const float *knot = first_knot_after(&t->knots, from);
    for (; knot < end && *knot < last; knot++) {
        if (!look_at(&in, *knot) || !look_within(&in, from, *knot))
            return in.largest;
        from = *knot;
    }
    look_within(&in, from, last);
    return in.largest;
}

typedef struct rounding {
    const baker *b;
    const take *t;
} rounding;

/* At each knot, and halfway to the next. */
static void round_frame(void *data, uint32_t index, uint32_t worker)
{
    const rounding *r = data;
    bench *own = &r->b->benches[worker];
    const float time = (r->t->knots.items[index / 2] + r->t->knots.items[(index + 1) / 2]) / 2;
    own->frames[0].at = (frame_time){time, time};
    sinew_baker_rehearse(r->b, own, r->t, own->frames);
    own->error.on_frames =
        fmaxf(own->error.on_frames, sinew_error_on(r->b, own, r->t, own->frames));
}

bool sinew_baker_rounding(baker *b, const take *t, float *largest)
{
    bench *end = b->benches + sinew_worker_count(b->context);
    for (bench *own = b->benches; own < end; own++)
        own->error.on_frames = 0;
    bool ok =
        sinew_baker_run(b, "surveying", t, round_frame, &(rounding){b, t}, 2 * t->knots.count - 1);
    for (const bench *own = b->benches; own < end; own++)
        *largest = fmaxf(*largest, own->error.on_frames);
    return ok;
}
