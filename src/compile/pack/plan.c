#include "compile/pack/plan.h"

#include "base/math.h"

#include <stdlib.h>

enum { MOST_INTERVALS_PER_STEP = 255, MOST_MEAN_INTERVALS = 80, FALLBACK_RATE = 30 };

typedef struct track_probe {
    const sinew_track *track;
    float rest[4];
    float tolerance;
} track_probe;

static track_probe probe_track(const pack_plan *plan, uint32_t index, float share)
{
    const sinew_track *track = &plan->source->tracks[index];
    const float *rest =
        plan->skeleton->rest + track_slot(plan->skeleton, track->property, track->target);
    track_probe probe = {.track = track, .tolerance = share * plan->allowances[index]};
    for (int i = 0; i < property_width(track->property); i++)
        probe.rest[i] = rest[i * SINEW_LANES];
    return probe;
}

static void evaluate(const track_probe *probe, double time, float value[4])
{
    memcpy(value, probe->rest, sizeof probe->rest);
    sinew_track_evaluate(probe->track, (float)time, value);
}

/* For rotations, the chord that stands for a small angle. */
static float distance(const track_probe *probe, const float a[4], const float b[4])
{
    if (probe->track->property != SINEW_ROTATION)
        return vec3_distance(vec3_load(a), vec3_load(b));
    sinew_quat p = quat_load(a), q = quat_load(b);
    sinew_quat chord = quat_add(p, quat_scale(q, quat_dot(p, q) < 0 ? 1 : -1));
    return 2 * sqrtf(quat_dot(chord, chord));
}

/* How far mixing two frames is from the track, at a share `t` of the way. */
static float miss_between(const track_probe *probe, const float from[4], const float to[4], float t,
                          double time)
{
    float real[4], mixed[4];
    bool rotation = probe->track->property == SINEW_ROTATION;
    float side = rotation && quat_dot(quat_load(from), quat_load(to)) < 0 ? -1 : 1;
    for (int i = 0; i < 4; i++)
        mixed[i] = float_lerp(from[i], side * to[i], t);
    if (rotation)
        quat_store(mixed, quat_normalize(quat_load(mixed)));
    evaluate(probe, time, real);
    return distance(probe, real, mixed);
}

static float miss_in_step(const track_probe *probe, double start, double span, uint32_t intervals)
{
    static const float places[] = {0.2113f, 0.5f, 0.7887f}; /* where cubic and square terms peak */
    float worst = 0, from[4], to[4];
    evaluate(probe, start, to);
    for (uint32_t i = 0; i < intervals; i++) {
        memcpy(from, to, sizeof from);
        evaluate(probe, start + span * (i + 1) / intervals, to);
        /* What rounding the times to floats makes of a fast motion, which more frames do not mend.
         */
        float noise = distance(probe, from, to) *
                      (float)fmin(FLT_EPSILON * (start + span) * intervals / span, 0.01);
        for (size_t k = 0; k < SINEW_COUNT(places); k++) {
            float miss = miss_between(probe, from, to, places[k],
                                      start + span * (i + (double)places[k]) / intervals);
            worst = SINEW_MAX(worst, miss - noise);
        }
    }
    return worst;
}

static double cube(uint32_t count)
{
    return (double)count * count * count;
}

/* Raises `intervals` for each step to what the track needs. False if it needs too many. */
static bool refine_for(const track_probe *probe, double span, uint32_t step_count,
                       uint8_t *intervals)
{
    uint64_t total = 0, most = MOST_MEAN_INTERVALS * (uint64_t)step_count;
    for (uint32_t step = 0; step < step_count; step++) {
        uint32_t count = intervals[step];
        for (float miss;
             !((miss = miss_in_step(probe, step * span, span, count)) <= probe->tolerance);) {
            /* No error falls faster than with the cube of the count. */
            const double needed_cube = cube(count) * (miss / probe->tolerance);
            if (count == MOST_INTERVALS_PER_STEP || !(needed_cube <= cube(MOST_INTERVALS_PER_STEP)))
                return false;
            count = SINEW_MIN(count + 1 + count / 16, MOST_INTERVALS_PER_STEP);
            while (cube(count + 1) <= needed_cube)
                count++;
        }
        intervals[step] = (uint8_t)count;
        total += count;
    }
    return total <= most;
}

/* Exporters often give a key for each frame to what never moves. */
static bool is_constant(const sinew_track *track)
{
    const size_t width = track_key_width(track);
    return track->key_count == 1 || (track->interpolation <= SINEW_STEP &&
                                     memcmp(track->values, track->values + width,
                                            (track->key_count - 1) * width * sizeof(float)) == 0);
}

typedef struct refinement {
    float share;
    uint8_t *intervals; /* for each step */
    bool *held;         /* for each track */
    uint64_t frame_count;
    uint32_t held_count;
} refinement;

static uint64_t count_frames(const uint8_t *intervals, uint32_t steps)
{
    uint64_t count = 1;
    for (uint32_t step = 0; step < steps; step++)
        count += intervals[step];
    return count;
}

/* Gives up on the remaining tracks once it has more than `most_frames`. */
static bool refine(sinew_arena *arena, const pack_plan *plan, float share, uint64_t most_frames,
                   refinement *r)
{
    uint32_t steps = plan->frames.step_count;
    uint8_t *trial = SINEW_NEW(arena, uint8_t, steps);
    *r = (refinement){share, SINEW_NEW(arena, uint8_t, steps),
                      SINEW_NEW(arena, bool, plan->source->track_count), (uint64_t)steps + 1, 0};
    if (!trial || !r->intervals || !r->held)
        return false;
    memset(r->intervals, 1, steps);
    for (uint32_t i = 0; i < plan->source->track_count && r->frame_count <= most_frames; i++) {
        track_probe probe = probe_track(plan, i, share);
        memcpy(trial, r->intervals, steps);
        r->held[i] = is_constant(probe.track) ||
                     refine_for(&probe, (double)plan->source->info.period / steps, steps, trial);
        if (r->held[i])
            memcpy(r->intervals, trial, steps);
        r->held_count += r->held[i];
        r->frame_count = count_frames(r->intervals, steps);
    }
    return sinew_within(arena->context, r->frame_count, max_keys, "frames");
}

/* Steps that land on every key; or else on those of the track that has most. */
static bool choose_steps(sinew_arena *arena, pack_plan *plan)
{
    const sinew_clip *clip = plan->source;
    sinew_clip densest = {.info = clip->info};
    for (uint32_t i = 0; i < clip->track_count; i++) {
        if (!densest.tracks || clip->tracks[i].key_count > densest.tracks->key_count) {
            densest.tracks = &clip->tracks[i];
            densest.track_count = 1;
        }
    }
    uint32_t steps = clip->info.period == 0;
    for (int attempt = 0; steps == 0 && attempt < 2; attempt++) {
        time_list keys = {0};
        if (!sinew_append_clip_times(arena, &keys, attempt ? &densest : clip))
            return false;
        steps = sinew_count_key_steps(&keys, clip->info.period);
    }
    plan->frames.step_count =
        steps ? steps : (uint32_t)fminf(ceilf(FALLBACK_RATE * clip->info.period), 1 << 20);
    return true;
}

static bool lay_frames(sinew_arena *arena, pack_plan *plan, const uint8_t *intervals)
{
    SINEW_LIST(frame_run) runs = {0};
    if (!SINEW_PUSH(arena, &runs, (frame_run){0, 0, intervals[0]}))
        return false;
    uint32_t frame = intervals[0];
    for (uint32_t step = 1; step < plan->frames.step_count; frame += intervals[step++])
        if (intervals[step] != intervals[step - 1] &&
            !SINEW_PUSH(arena, &runs, (frame_run){step, frame, intervals[step]}))
            return false;
    plan->frames =
        (packed_frames){plan->frames.step_count, frame + 1, (uint32_t)runs.count, runs.items};
    return sinew_append_packed_times(arena, &plan->times, &plan->frames, plan->source->info.period);
}

/* A key that is off the frames may bend the track where refining did not look. */
static bool holds_keys(const pack_plan *plan, const track_probe *probe, const float (*values)[4])
{
    float period = plan->source->info.period;
    for (uint32_t key = 0; key < probe->track->key_count; key++) {
        float time = probe->track->times[key];
        if (time <= 0 || time >= period)
            continue;
        key_place place = frames_locate(&plan->frames, (double)time / period);
        bool on_frame = fminf(time - plan->times.items[place.key],
                              plan->times.items[place.key + 1] - time) <= 2 * FLT_EPSILON * time;
        if (!on_frame && miss_between(probe, values[place.key], values[place.key + 1], place.factor,
                                      time) > 2 * probe->tolerance)
            return false;
    }
    return true;
}

/* Finds what moves, and returns the widest range of a component. */
static float survey(const track_probe *probe, uint32_t frame_count, planned_track *planned)
{
    const float still = probe->tolerance / (planned->width == 4 ? 8.0f : 4.0f);
    float widest = 0;
    planned->at_rest = distance(probe, planned->values, probe->rest) <= still;
    for (size_t i = 0; i < planned->width; i++) {
        float least = planned->values[i], most = least;
        for (size_t frame = 1; frame < frame_count; frame++) {
            least = SINEW_MIN(least, planned->values[4 * frame + i]);
            most = SINEW_MAX(most, planned->values[4 * frame + i]);
        }
        planned->moves[i] = most - least > still;
        widest = SINEW_MAX(widest, most - least);
    }
    if (planned->width == 4)
        memset(planned->moves, widest > still, sizeof planned->moves);
    planned->at_rest = planned->at_rest && widest <= still;
    return widest;
}

static bool plan_track(sinew_arena *arena, pack_plan *plan, uint32_t index, const refinement *r)
{
    track_probe probe = probe_track(plan, index, r->share);
    const sinew_track *track = probe.track;
    if (!r->held[index])
        return SINEW_PUSH(arena, &plan->keyed, *track);
    float(*values)[4] = sinew_arena_take(arena, plan->frames.frame_count, sizeof *values);
    if (!values)
        return false;
    for (uint32_t frame = 0; frame < plan->frames.frame_count; frame++) {
        evaluate(&probe, plan->times.items[frame], values[frame]);
        sinew_quat q = quat_load(values[frame]);
        if (track->property == SINEW_ROTATION &&
            (frame ? quat_dot(q, quat_load(values[frame - 1])) : q.w) < 0)
            quat_store(values[frame], quat_scale(q, -1));
    }

    planned_track planned = {track_slot(plan->skeleton, track->property, track->target),
                             (size_t)property_width(track->property), plan->allowances[index],
                             (const float *)values};
    float range = survey(&probe, plan->frames.frame_count, &planned);
    /* Fast clips have 16 bits for a range, and small ones floats that decode it. */
    float rounding = range * (planned.width == 4 ? 2.0f : 1.0f) /
                     (float)(plan->packing == SINEW_PACK_FAST ? 4 * FAST_ONE : 1 << 22);
    if (!(rounding <= probe.tolerance) || !holds_keys(plan, &probe, (const float(*)[4])values))
        return SINEW_PUSH(arena, &plan->keyed, *track);
    return planned.at_rest || SINEW_PUSH(arena, &plan->tracks, planned);
}

static int compare_slots(const void *a, const void *b)
{
    const planned_track *left = a, *right = b;
    return (left->slot > right->slot) - (left->slot < right->slot);
}

bool sinew_plan_packing(sinew_arena *arena, pack_plan *plan, float share)
{
    refinement chosen, finer;
    if (!choose_steps(arena, plan) || !refine(arena, plan, share, UINT64_MAX, &chosen))
        return false;
    /* What a small clip does not spend between frames, it can spend on coarser residuals. */
    if (plan->packing == SINEW_PACK_SMALL) {
        const uint64_t most_frames = chosen.frame_count + chosen.frame_count / 25;
        if (!refine(arena, plan, share / 4, most_frames, &finer))
            return false;
        if (finer.held_count == chosen.held_count && finer.frame_count <= most_frames)
            chosen.intervals = finer.intervals;
    }
    if (!lay_frames(arena, plan, chosen.intervals))
        return false;
    for (uint32_t i = 0; i < plan->source->track_count; i++)
        if (!plan_track(arena, plan, i, &chosen))
            return false;
    if (plan->tracks.count > 0)
        qsort(plan->tracks.items, plan->tracks.count, sizeof(planned_track), compare_slots);
    return true;
}

sinew_clip *sinew_begin_packed_clip(sinew_arena *arena, const pack_plan *plan)
{
    sinew_clip *clip = sinew_clip_build(arena, &plan->source->info, plan->keyed.items,
                                        (uint32_t)plan->keyed.count, NULL);
    if (!clip)
        return NULL;
    clip->storage.packing = plan->packing;
    clip->storage.source_bytes = plan->source->storage.bytes;
    clip->storage.bytes += plan->frames.run_count * sizeof(frame_run);
    clip->joint_count = plan->skeleton->joint_count;
    clip->channel_count = plan->skeleton->channel_count;
    clip->frames = plan->frames;
    clip->frames.runs = SINEW_COPY(arena, plan->frames.runs, plan->frames.run_count);
    return clip->frames.runs ? clip : NULL;
}
