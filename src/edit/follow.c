#include "edit/follow.h"

#include "base/math.h"
#include "edit/track_math.h"

#define MATRIX_NOISE 1e-5f
#define SHEAR_NOISE 1e-3f

/* A joint's transform is `prefix` times the way from one joint of the motion to another. */
typedef struct follower {
    const following *job;
    uint32_t joint;
    uint32_t from, to; /* `from` is SINEW_NONE for model space */
    sinew_affine prefix;
    sinew_property property;
} follower;

/* Steps the later of two joints up to its parent, and returns it; SINEW_NONE once they have met. */
static uint32_t climb(const sinew_scene *scene, uint32_t ends[2], int *side)
{
    if (ends[0] == ends[1])
        return SINEW_NONE;
    *side = ends[0] == SINEW_NONE || (ends[1] != SINEW_NONE && ends[1] > ends[0]);
    uint32_t joint = ends[*side];
    ends[*side] = scene->joints.items[joint].parent;
    return joint;
}

static sinew_affine local_at(const following *job, uint32_t joint, float time)
{
    sinew_transform local = job->motion->joints.items[joint].rest;
    for (sinew_property property = SINEW_TRANSLATION; property <= SINEW_SCALE; property++) {
        const sinew_track *track = job->motions[joint].tracks[property];
        if (!track)
            continue;
        float value[4] = {0};
        copy_value(property, value, transform_part(&local, property));
        sinew_track_evaluate(track, time, value);
        copy_value(property, transform_part(&local, property), value);
    }
    return sinew_affine_from_transform(&local);
}

/* Under a joint of no size any transform is as good as another, so a failed inverse is harmless. */
static sinew_affine matrix_at(const follower *f, uint32_t to, float time)
{
    sinew_affine sides[2] = {AFFINE_IDENTITY, AFFINE_IDENTITY}, back = AFFINE_IDENTITY;
    uint32_t ends[2] = {f->from, to};
    int side = 0;
    for (uint32_t joint; (joint = climb(f->job->motion, ends, &side)) != SINEW_NONE;) {
        sinew_affine local = local_at(f->job, joint, time);
        sides[side] = sinew_affine_mul(&local, &sides[side]);
    }
    sinew_affine_invert(&sides[0], &back);
    sinew_affine way = sinew_affine_mul(&back, &sides[1]);
    return sinew_affine_mul(&f->prefix, &way);
}

/* Ancestors with no leader stay at rest, and the prefix undoes them. */
static follower make_follower(const following *job, uint32_t joint)
{
    const sinew_joint *joints = job->character->joints.items;
    follower f = {job, joint, SINEW_NONE, job->leaders[joint], AFFINE_IDENTITY};
    sinew_affine between = AFFINE_IDENTITY;
    uint32_t above = joints[joint].parent;
    for (; above != SINEW_NONE && job->leaders[above] == SINEW_NONE; above = joints[above].parent) {
        sinew_affine local = sinew_affine_from_transform(&joints[above].rest);
        between = sinew_affine_mul(&local, &between);
    }
    sinew_affine_invert(&between, &f.prefix);
    if (above != SINEW_NONE) {
        f.from = job->leaders[above];
        return f;
    }
    for (int row = 0; row < 3; row++)
        vec3_store(f.prefix.m[row], vec3_scale(vec3_load(f.prefix.m[row]), job->scale));
    return f;
}

static float tolerance(const follower *f, sinew_property property)
{
    return tolerance_of(f->job->tolerances, property, f->joint);
}

static bool has_leaders_space(const follower *f)
{
    uint32_t parent = f->job->motion->joints.items[f->to].parent, ends[2] = {f->from, parent};
    int side = 0;
    for (uint32_t joint; (joint = climb(f->job->motion, ends, &side)) != SINEW_NONE;)
        if (f->job->motions[joint].moves)
            return false;
    const sinew_affine change = matrix_at(f, parent, 0), none = AFFINE_IDENTITY;
    for (int i = 0; i < 4; i++)
        if (vec3_distance(affine_column(&change, i), affine_column(&none, i)) >
            (i < 3 ? MATRIX_NOISE : tolerance(f, SINEW_TRANSLATION)))
            return false;
    return true;
}

/* One key that only repeats the character's rest is no use. */
static bool append(sinew_arena *arena, const follower *f, sinew_track track, track_list *tracks)
{
    sinew_transform rest = f->job->character->joints.items[f->joint].rest;
    track.target = f->joint;
    return (track.interpolation == SINEW_LINEAR && track.key_count == 1 &&
            value_distance(track.property, track.values, transform_part(&rest, track.property)) <=
                tolerance(f, track.property)) ||
           SINEW_PUSH(arena, tracks, track);
}

/* What the clip does not drive keeps the motion's rest, and not the character's. */
static bool copy_tracks(sinew_arena *arena, const follower *f, track_list *tracks)
{
    static const float start = 0;
    sinew_transform *rest = SINEW_COPY(arena, &f->job->motion->joints.items[f->to].rest, 1);
    for (sinew_property property = SINEW_TRANSLATION; rest && property <= SINEW_SCALE; property++) {
        const sinew_track *own = f->job->motions[f->to].tracks[property];
        if (!own && property == SINEW_TRANSLATION && f->job->keeps_lengths)
            continue;
        sinew_track held = sinew_track_defaults();
        held.property = property;
        held.key_count = 1;
        held.times = &start;
        held.values = transform_part(rest, property);
        sinew_track track = own ? *own : held;
        if (!sinew_complete_curves(arena, &track, held.values) || !append(arena, f, track, tracks))
            return false;
    }
    return rest != NULL;
}

static void evaluate(const void *user, float time, float value[4])
{
    const follower *f = user;
    sinew_affine matrix = matrix_at(f, f->to, time);
    sinew_transform local = sinew_affine_to_transform(&matrix);
    copy_value(f->property, value, transform_part(&local, f->property));
}

static bool gather_times(sinew_arena *arena, const follower *f, time_list *times)
{
    uint32_t ends[2] = {f->from, f->to};
    int side = 0;
    for (uint32_t joint; (joint = climb(f->job->motion, ends, &side)) != SINEW_NONE;) {
        const joint_motion *motion = &f->job->motions[joint];
        for (int i = 0; motion->moves && i < 3; i++)
            if (motion->tracks[i] && !sinew_append_key_times(arena, times, motion->tracks[i]))
                return false;
    }
    if (!SINEW_PUSH(arena, times, 0.0f))
        return false;
    times->count = sinew_sort_times(times->items, times->count);
    return true;
}

static bool resample_tracks(sinew_arena *arena, follower *f, track_list *tracks, bool *shears)
{
    time_list times = {0};
    if (!gather_times(arena, f, &times))
        return false;
    for (size_t i = 0; i < times.count && !*shears; i++) {
        sinew_affine matrix = matrix_at(f, f->to, times.items[i]);
        *shears = sinew_affine_shear(&matrix) > SHEAR_NOISE;
    }
    for (f->property = SINEW_TRANSLATION; f->property <= SINEW_SCALE; f->property++) {
        const resampling job = {
            evaluate, f, times.items, times.count, f->job->length, tolerance(f, f->property)};
        sinew_track track = sinew_track_defaults();
        track.property = f->property;
        if (!sinew_resample(arena, &job, &track) || !append(arena, f, track, tracks))
            return false;
    }
    return true;
}

bool sinew_follow(sinew_arena *arena, const following *job, uint32_t joint, track_list *tracks,
                  bool *shears)
{
    follower f = make_follower(job, joint);
    return has_leaders_space(&f) ? copy_tracks(arena, &f, tracks)
                                 : resample_tracks(arena, &f, tracks, shears);
}
