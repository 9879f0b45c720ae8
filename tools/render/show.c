#include "show.h"

#include "vectors.h"

#include <stdlib.h>

/* That a crowd's clip may take, so that whole cycles fit the loop. */
#define MAX_TEMPO_CHANGE 0.15f
#define LONGEST_CROWD_LOOP 8.0f
#define LEAST_RADIUS 0.1f

/* The tempo at which whole cycles fit the duration, or 0 if the change would show. */
static float fitted_tempo(float period, float duration)
{
    float tempo = period > 0 && duration > 0 ? roundf(duration / period) * period / duration : 1;
    return fabsf(tempo - 1) <= MAX_TEMPO_CHANGE ? tempo : 0;
}

static float total_period(const show *s)
{
    float total = 0;
    for (uint32_t i = 0; i < s->motion_count; i++)
        total += s->motions[i].period;
    return total;
}

float show_natural_duration(const show *s)
{
    if (!s->crowd || s->fade > 0)
        return total_period(s);
    float longest = 0;
    for (uint32_t i = 0; i < s->motion_count; i++)
        longest = fmaxf(longest, s->motions[i].period);
    /* By the fourth cycle of the longest clip, every other fits. */
    for (int cycles = 1;; cycles++) {
        float duration = (float)cycles * longest;
        bool fits = true;
        for (uint32_t i = 0; i < s->motion_count; i++)
            fits &= fitted_tempo(s->motions[i].period, duration) > 0;
        if (fits || duration + longest > LONGEST_CROWD_LOOP)
            return duration;
    }
}

static float wrapped(double seconds, float period)
{
    return period > 0 ? (float)(seconds - floor(seconds / period) * period) : 0;
}

static double frame_time(const show *s, uint32_t frame)
{
    return (double)s->duration * frame / s->frame_count;
}

static sinew_affine stand(const show *s, const member *m, float seconds)
{
    return stand_on(m->spot, motion_anchor(&s->motions[m->motion], seconds), s->scale,
                    m->heading - s->yaw);
}

static void pose_soloist(show *s, uint32_t frame, need wanted)
{
    member soloist = {0};
    float seconds = s->start;
    if (s->duration > 0) {
        seconds = wrapped(s->start + frame_time(s, frame), total_period(s));
        while (soloist.motion + 1 < s->motion_count && seconds >= s->motions[soloist.motion].period)
            seconds -= s->motions[soloist.motion++].period;
    }
    s->actor.play(s->actor.user, s->motions[soloist.motion].clip, seconds, wanted);
    s->instances[0].place = stand(s, &soloist, seconds);
}

/* It plays each motion once, in turn, and fades to each from the last, which plays on meanwhile. */
static instance pose_fading_member(const show *s, member m, uint32_t frame)
{
    float seconds = wrapped(s->start + frame_time(s, frame) + m.phase * s->motions[m.motion].period,
                            total_period(s));
    for (; seconds > s->motions[m.motion].period; m.motion = (m.motion + 1) % s->motion_count)
        seconds -= s->motions[m.motion].period;
    member before = m;
    before.motion = (m.motion + s->motion_count - 1) % s->motion_count;
    const motion *to = &s->motions[m.motion], *from = &s->motions[before.motion];
    const float earlier =
        sinew_vat_wrap(sinew_bake_describe(s->bake)->vat, from->clip, from->period + seconds);
    const float fade =
        seconds < fminf(s->fade, to->period) ? seconds / fminf(s->fade, to->period) : 1;
    instance posed = {stand(s, &m, seconds), {from->clip, to->clip}, {earlier, seconds}, fade};
    const sinew_affine left = stand(s, &before, earlier);
    for (int row = 0; row < 3; row++)
        posed.place.m[row][3] += (1 - fade) * (left.m[row][3] - posed.place.m[row][3]);
    return posed;
}

static instance pose_member(const show *s, const member *m, uint32_t frame)
{
    if (s->bake && s->fade > 0)
        return pose_fading_member(s, *m, frame);
    const motion *own = &s->motions[m->motion];
    float tempo = fitted_tempo(own->period, s->duration);
    double elapsed = s->start + frame_time(s, frame) * (tempo > 0 ? tempo : 1);
    float seconds = wrapped(elapsed + m->phase * own->period, own->period);
    return (instance){stand(s, m, seconds), {own->clip}, {seconds}};
}

static void frame_soloist(show *s, framing *f)
{
    const actor *a = &s->actor;
    for (uint32_t frame = 0; frame < s->frame_count; frame++) {
        pose_soloist(s, frame, NEED_POSITIONS);
        for (size_t v = 0; v < a->vertex_count; v++)
            framing_add(f, transformed(&s->instances->place, vec3_at(a->vertices + v * a->layout)));
    }
}

static void frame_crowd(show *s, framing *f)
{
    crowd_plan plan = {s->crowd, s->motion_count, s->seed, LEAST_RADIUS, f->slope.x};
    for (uint32_t i = 0; i < s->motion_count; i++)
        plan.radius = fmaxf(plan.radius, s->motions[i].radius * s->scale);
    crowd_arrange(&plan, s->members);

    for (const member *m = s->members; m < s->members + s->crowd; m++)
        motion_frame(&s->motions[m->motion], m->spot, s->scale, f);
    s->actor.play(s->actor.user, SINEW_NONE, 0, NEED_VERTICES);
}

bool show_open(show *s)
{
    s->members = calloc(s->crowd + 1, sizeof *s->members);
    s->instances = calloc(s->crowd + 1, sizeof *s->instances);
    if (!s->members || !s->instances)
        return false;
    float size = 0;
    for (uint32_t i = 0; i < s->motion_count; i++) {
        motion_measure(&s->motions[i], &s->actor, MAX_MOTION_SAMPLES);
        size = fmaxf(size, s->motions[i].size);
    }
    s->scale = isnormal(size) ? 1 / size : 1;

    framing f = framing_start(s->pitch, s->aspect);
    if (s->crowd)
        frame_crowd(s, &f);
    else
        frame_soloist(s, &f);
    s->view = framing_finish(&f);
    return true;
}

void show_close(show *s)
{
    free(s->instances);
    free(s->members);
}

shot show_shot(show *s, uint32_t frame, bool with_vertices)
{
    if (!s->crowd)
        pose_soloist(s, frame, with_vertices ? NEED_VERTICES : NEED_POSE);
    for (uint32_t i = 0; i < s->crowd; i++)
        s->instances[i] = pose_member(s, &s->members[i], frame);
    return (shot){
        .view = s->view,
        .palette = s->actor.palette,
        .channels = s->actor.channels,
        .vertices = with_vertices ? s->actor.vertices : NULL,
        .instances = s->instances,
        .instance_count = s->crowd ? s->crowd : 1,
    };
}
