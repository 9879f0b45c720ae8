/* The tracks of a driven link: the file's own keys where they fit a track, else resampled. */
#include "anim/curve.h"
#include "anim/track.h"
#include "edit/track_math.h"
#include "formats/collada/animation.h"

#define SHARE_OF_SIZE 2e-5f

static void values_at(const dae_step *step, float time, float values[STEP_MOST_VALUES])
{
    for (int i = 0; i < STEP_MOST_VALUES; i++)
        values[i] = sinew_curve_evaluate(&step->drive->curves[i], time, step->values[i]);
}

static sinew_transform step_at(const dae_step *step, float time)
{
    if (!step->drive)
        return step->rest;
    if (step->drive->poses.count > 0)
        return sinew_dae_pose_at(&step->drive->poses, time);
    float values[STEP_MOST_VALUES];
    values_at(step, time, values);
    return sinew_dae_step_transform(step->kind, values);
}

/* Whether the step has any part in the property of its own transform. */
static bool sets(const dae_step *step, sinew_property property)
{
    return step->kind >= STEP_MATRIX || (int)step->kind == (int)property;
}

/* Whether a driven step changes the property. Turns and scales also move later translations. */
static bool changes(const dae_link *link, sinew_property property)
{
    bool is_driven = false;
    for (const dae_step *step = link->steps; step < link->steps + link->step_count; step++) {
        is_driven = step->drive || (is_driven && property == SINEW_TRANSLATION);
        if (is_driven && sets(step, property))
            return true;
    }
    return false;
}

/* The one step that decides the property, or NULL. */
static const dae_step *find_sole_step(const dae_link *link, sinew_property property)
{
    const dae_step *found = NULL;
    for (const dae_step *step = link->steps; step < link->steps + link->step_count; step++) {
        if (!sets(step, property))
            continue;
        if (found || (property == SINEW_TRANSLATION && step != link->steps))
            return NULL;
        found = step;
    }
    return found;
}

/* 0, 1 or 2 for a rotation about a fixed X, Y or Z, either way; else -1. */
static int find_axis(const dae_step *step)
{
    int axis = -1;
    for (int i = 0; i < 3; i++) {
        if (step->kind != STEP_ROTATE || (step->drive && step->drive->curves[i].key_count) ||
            (step->values[i] != 0 && axis >= 0))
            return -1;
        axis = step->values[i] != 0 ? i : axis;
    }
    return axis;
}

/* Euler angles between two fixed rotations. */
typedef struct euler_fit {
    const dae_step *about[3];
    int axes[3], count; /* in the document's order, so the last acts first */
    sinew_quat before, after;
} euler_fit;

static bool fit_euler(const dae_link *link, euler_fit *fit)
{
    const dae_step *last = NULL;
    for (const dae_step *step = link->steps; step < link->steps + link->step_count; step++)
        if (step->drive && sets(step, SINEW_ROTATION))
            last = step;
    *fit = (euler_fit){.before = QUAT_IDENTITY, .after = QUAT_IDENTITY};
    for (const dae_step *step = link->steps; last && step < link->steps + link->step_count;
         step++) {
        if (!sets(step, SINEW_ROTATION))
            continue;
        if (step > last) {
            fit->after = quat_mul(fit->after, step->rest.rotation);
        } else if (!step->drive && fit->count == 0) {
            fit->before = quat_mul(fit->before, step->rest.rotation);
        } else {
            int axis = find_axis(step);
            if (axis < 0 || fit->about[axis])
                return false;
            fit->about[axis] = step;
            fit->axes[fit->count++] = axis;
        }
    }
    return last != NULL;
}

static bool make_angle_curve(sinew_arena *arena, const dae_step *step, int axis, sinew_curve *curve)
{
    sinew_curve_key fixed = {.value = step->values[ROTATE_ANGLE]};
    *curve = step->drive ? step->drive->curves[ROTATE_ANGLE] : (sinew_curve){&fixed, 1};
    return sinew_map_curve(arena, curve,
                           (float)(step->values[axis] < 0 ? -SINEW_DEGREE : SINEW_DEGREE), 0);
}

static bool make_euler_track(sinew_arena *arena, euler_fit *fit, sinew_track *track)
{
    /* By the axis that acts first, and the one that acts second. */
    static const sinew_euler_order orders[3][3] = {
        {[1] = SINEW_EULER_XYZ, [2] = SINEW_EULER_XZY},
        {[0] = SINEW_EULER_YXZ, [2] = SINEW_EULER_YZX},
        {[0] = SINEW_EULER_ZXY, [1] = SINEW_EULER_ZYX},
    };
    for (int axis = 0; axis < 3; axis++) {
        if (!fit->about[axis])
            fit->axes[fit->count++] = axis;
        else if (!make_angle_curve(arena, fit->about[axis], axis, &track->curves[axis]))
            return false;
    }
    track->interpolation = SINEW_CURVES;
    track->euler_order = orders[fit->axes[2]][fit->axes[1]];
    track->pre_rotation = fit->before;
    track->post_rotation = fit->after;
    return true;
}

typedef struct link_property {
    const dae_link *link;
    sinew_property property;
} link_property;

static void evaluate_link(const void *user, float time, float value[4])
{
    const link_property *what = user;
    sinew_transform product = TRANSFORM_IDENTITY;
    for (size_t i = 0; i < what->link->step_count; i++) {
        sinew_transform next = step_at(&what->link->steps[i], time);
        product = sinew_dae_compose(&product, &next);
    }
    product.rotation = quat_normalize(product.rotation);
    copy_value(what->property, value, transform_part(&product, what->property));
}

static bool gather_times(sinew_arena *arena, const dae_drive *drive, time_list *times)
{
    for (uint32_t key = 0; key < drive->poses.count; key++)
        if (!SINEW_PUSH(arena, times, drive->poses.times[key]))
            return false;
    for (int i = 0; i < STEP_MOST_VALUES; i++)
        for (uint32_t key = 0; key < drive->curves[i].key_count; key++)
            if (!SINEW_PUSH(arena, times, drive->curves[i].keys[key].time))
                return false;
    return true;
}

static bool resample_link(clip_maker *clip, const dae_link *link, sinew_track *track)
{
    const dae_reader *r = clip->reader;
    if (!clip->tolerances->of_joints &&
        !sinew_find_tolerances(r->scratch, r->scene, SHARE_OF_SIZE, clip->tolerances))
        return false;
    time_list times = {0};
    for (size_t i = 0; i < link->step_count; i++)
        if (link->steps[i].drive && !gather_times(clip->arena, link->steps[i].drive, &times))
            return false;
    link_property what = {link, track->property};
    resampling job = {evaluate_link,       &what,   times.items, times.count,
                      clip->window.length, INFINITY};
    for (size_t i = 0; i < link->joints.count; i++)
        job.tolerance = fminf(
            job.tolerance, tolerance_of(clip->tolerances, track->property, link->joints.items[i]));
    return sinew_resample(clip->arena, &job, track);
}

static bool make_track(clip_maker *clip, const dae_link *link, sinew_track *track)
{
    const dae_step *sole = find_sole_step(link, track->property);
    const dae_drive *drive = sole ? sole->drive : NULL;
    euler_fit fit;
    if (drive && drive->poses.count > 0) {
        *track = sinew_dae_pose_track(&drive->poses, track->property);
        size_t width = track_key_width(track);
        if (memcmp(track->values, track->values + width,
                   (track->key_count - 1) * width * sizeof(float)) == 0)
            track->key_count = 1;
        return true;
    }
    if (drive && (sole->kind == STEP_TRANSLATE || sole->kind == STEP_SCALE)) {
        track->interpolation = SINEW_CURVES;
        memcpy(track->curves, drive->curves, sizeof track->curves);
        return true;
    }
    if (track->property == SINEW_ROTATION && fit_euler(link, &fit))
        return make_euler_track(clip->arena, &fit, track);
    return resample_link(clip, link, track);
}

/* Whether a matrix that is animated one number at a time shears at any key. */
static bool loses_shear(const dae_step *step)
{
    if (step->kind != STEP_MATRIX || !step->drive || step->drive->poses.count > 0)
        return false;
    for (const sinew_curve *c = step->drive->curves; c < step->drive->curves + STEP_MOST_VALUES;
         c++) {
        for (uint32_t key = 0; key < c->key_count; key++) {
            float values[STEP_MOST_VALUES];
            values_at(step, c->keys[key].time, values);
            if (sinew_dae_step_shears(step->kind, values))
                return true;
        }
    }
    return false;
}

bool sinew_dae_add_tracks(clip_maker *clip, const dae_link *link)
{
    for (const dae_step *step = link->steps; step < link->steps + link->step_count; step++)
        if (loses_shear(step))
            sinew_dae_note(clip->reader, NOTE_SHEAR, step->element);
    for (sinew_property property = 0; property < SINEW_CHANNEL; property++) {
        sinew_track track = sinew_track_defaults();
        track.property = property;
        if (!changes(link, property))
            continue;
        if (!make_track(clip, link, &track))
            return false;
        for (size_t i = 0; i < link->joints.count; i++) {
            track.target = link->joints.items[i];
            if (!SINEW_PUSH(clip->arena, &clip->tracks, track))
                return false;
        }
    }
    return true;
}
