/* Uneven frames: each as far from the last as the budget allows. Sections of a clip are searched
 * apart, so that workers can share them and the result does not depend on how many there are. */
#include "bake/make/baker.h"

enum { STOPS_PER_SECTION = 64, FRAMES_PER_SECTION = 1 << 14, REFINEMENTS = 3, MOST_HALVINGS = 20 };

typedef SINEW_LIST(frame_time) frame_list;

typedef struct section {
    uint32_t count; /* 0 if nothing holds */
    frame_time frames[FRAMES_PER_SECTION];
} section;

typedef struct search {
    const baker *b;
    const take *t;
    frame_list stops; /* the knots, and before each that is a jump its other side */
    size_t first_stop;
    section *sections;
} search;

/* From the bench's first frame. */
static bool reaches(const search *s, bench *own, frame_time to)
{
    const float allowance = s->b->allowance;
    own->frames[1].at = to;
    sinew_baker_rehearse(s->b, own, s->t, &own->frames[1]);
    return sinew_error_between(s->b, own, s->t, own->frames, allowance) <= allowance &&
           sinew_error_on(s->b, own, s->t, &own->frames[1]) <= allowance;
}

/* The furthest stop after `passed` that is in reach, by doubling and then halving; or `passed`. */
static size_t furthest_stop(const search *s, bench *own, size_t passed, size_t last)
{
    size_t beyond = last + 1;
    for (size_t stride = 1; passed + 1 < beyond; stride *= 2) {
        size_t tried = beyond > last ? SINEW_MIN(passed + stride, last) : (passed + beyond) / 2;
        *(reaches(s, own, s->stops.items[tried]) ? &passed : &beyond) = tried;
    }
    return passed;
}

/* A time between the two that is in reach, or else `from`. */
static float furthest_time(const search *s, bench *own, float from, float beyond, bool must_move)
{
    float best = from;
    for (int i = 0, left = REFINEMENTS; i < MOST_HALVINGS && left > 0; i++) {
        float tried = (best + beyond) / 2;
        if (tried <= best || tried >= beyond)
            break;
        *(reaches(s, own, (frame_time){tried, tried}) ? &best : &beyond) = tried;
        left -= !must_move || best > from;
    }
    return best;
}

static void search_section(void *data, uint32_t index, uint32_t worker)
{
    const search *s = data;
    bench *own = &s->b->benches[worker];
    section *out = &s->sections[index];
    size_t passed = s->first_stop + (size_t)index * STOPS_PER_SECTION;
    const size_t last = SINEW_MIN(passed + STOPS_PER_SECTION, s->stops.count - 1);
    frame_time at = s->stops.items[passed];
    for (out->count = 0; passed < last; out->frames[out->count++] = at) {
        own->frames[0].at = at;
        sinew_baker_rehearse(s->b, own, s->t, own->frames);
        const size_t stop = furthest_stop(s, own, passed, last);
        at = stop > passed ? s->stops.items[stop] : at;
        const float time =
            stop < last
                ? furthest_time(s, own, at.time, s->stops.items[stop + 1].time, stop == passed)
                : at.time;
        if (out->count == FRAMES_PER_SECTION || (stop == passed && time == at.time)) {
            out->count = 0;
            return;
        }
        at = time > at.time ? (frame_time){time, time} : at;
        passed = stop;
    }
}

static bool jumps_at(const search *s, frame_time before)
{
    bench *own = s->b->benches;
    own->frames[0].at = (frame_time){before.time, before.time};
    sinew_baker_pose(s->b, own, s->t, before.sampled, NULL);
    memcpy(own->frames[0].positions, sinew_baker_deform(own, SINEW_LAYOUT_POSITION),
           baker_vertex_count(s->b) * sizeof(sinew_vec3));
    return sinew_error_on(s->b, own, s->t, own->frames) > s->b->allowance / 8;
}

static bool list_stops(sinew_arena *scratch, search *s)
{
    for (size_t i = 0; i < s->t->knots.count; i++) {
        const float knot = s->t->knots.items[i];
        const frame_time before = {knot, nextafterf(knot, 0)};
        if ((i > 0 && s->t->may_jump && jumps_at(s, before) &&
             !SINEW_PUSH(scratch, &s->stops, before)) ||
            !SINEW_PUSH(scratch, &s->stops, (frame_time){knot, knot}))
            return false;
    }
    return true;
}

static bool search_clip(baker *b, sinew_arena *scratch, search *s, frame_list *frames, bool *found)
{
    const size_t batch = 4 * (size_t)sinew_worker_count(b->context);
    s->sections = sinew_arena_take(scratch, batch, sizeof(section));
    if (!s->sections || !list_stops(scratch, s) || !SINEW_PUSH(scratch, frames, (frame_time){0}))
        return false;
    *found = true;
    for (; *found && s->first_stop + 1 < s->stops.count;
         s->first_stop += batch * STOPS_PER_SECTION) {
        size_t count =
            SINEW_MIN(batch, (s->stops.count - 2 - s->first_stop) / STOPS_PER_SECTION + 1);
        if (!sinew_baker_run(b, "choosing frames", s->t, search_section, s, count))
            return false;
        for (const section *part = s->sections; part < s->sections + count; part++) {
            *found = *found && part->count > 0;
            for (uint32_t i = 0; i < part->count; i++)
                if (!SINEW_PUSH(scratch, frames, part->frames[i]))
                    return false;
        }
    }
    return sinew_within_limit(b->context, frames->count, INT32_MAX, "frames");
}

bool sinew_find_uneven_frames(baker *b, take *t, bool *found)
{
    sinew_arena scratch = {.context = b->context};
    frame_list frames = {0};
    bool ok = search_clip(b, &scratch, &(search){b, t}, &frames, found);
    t->frame_count = (uint32_t)frames.count;
    t->times = ok ? SINEW_COPY(&b->arena, frames.items, frames.count) : NULL;
    sinew_arena_release(&scratch);
    return t->times != NULL;
}
