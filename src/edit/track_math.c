#include "edit/track_math.h"

#include "scene/resample.h"

/* A cubic between two keys is settled by its ends and two more points. */
bool sinew_track_moves(sinew_arena *arena, const sinew_track *track, const float *rest,
                       float tolerance, bool *moves)
{
    time_list times = {0};
    if (!sinew_append_key_times(arena, &times, track))
        return false;
    size_t count = sinew_sort_times(times.items, times.count);
    for (size_t i = 0; i < 3 * count && !*moves; i++) {
        float from = times.items[i / 3], to = times.items[SINEW_MIN(i / 3 + 1, count - 1)];
        float value[4] = {0};
        copy_value(track->property, value, rest);
        sinew_track_evaluate(track, float_lerp(from, to, (float)(i % 3) / 3), value);
        *moves = value_distance(track->property, value, rest) > tolerance;
    }
    return true;
}

bool sinew_complete_curves(sinew_arena *arena, sinew_track *track, const float *rest)
{
    if (track->interpolation != SINEW_CURVES || track->property == SINEW_ROTATION)
        return true;
    for (int i = 0; i < 3; i++) {
        const sinew_curve_key only = {.value = rest[i]};
        if (track->curves[i].key_count == 0)
            track->curves[i] = (sinew_curve){SINEW_COPY(arena, &only, 1), 1};
        if (!track->curves[i].keys)
            return false;
    }
    return true;
}

bool sinew_map_curve(sinew_arena *arena, sinew_curve *curve, float factor, float offset)
{
    sinew_curve_key *keys = SINEW_COPY(arena, curve->keys, curve->key_count);
    for (uint32_t i = 0; keys && i < curve->key_count; i++) {
        keys[i].value = keys[i].value * factor + offset;
        keys[i].in.y = keys[i].in.y * factor + offset;
        keys[i].out.y = keys[i].out.y * factor + offset;
    }
    curve->keys = keys;
    return keys != NULL;
}

/* The one column that a row draws on, or -1. */
static int only_column(const float row[3])
{
    const float whole = fabsf(row[0]) + fabsf(row[1]) + fabsf(row[2]);
    for (int column = 0; column < 3; column++)
        if (whole - fabsf(row[column]) <= 4 * FLT_EPSILON * whole)
            return column;
    return -1;
}

static bool map_curves(sinew_arena *arena, const sinew_affine *map, const float *rest,
                       sinew_track *track)
{
    sinew_track own = *track;
    bool ok = sinew_complete_curves(arena, &own, rest);
    for (int row = 0; ok && row < 3; row++) {
        const int column = only_column(map->m[row]);
        track->curves[row] = own.curves[column];
        ok = sinew_map_curve(arena, &track->curves[row], map->m[row][column], map->m[row][3]);
    }
    return ok;
}

bool sinew_map_track(sinew_arena *arena, const sinew_scene *scene, const transform_map *map,
                     float length, float tolerance, sinew_track *track)
{
    const sinew_affine *linear = track->property == SINEW_SCALE ? &map->scale : &map->translation;
    if (track->interpolation == SINEW_CURVES) {
        sinew_transform rest = scene->joints.items[track->target].rest;
        if (track->property == SINEW_ROTATION) {
            track->pre_rotation = quat_mul(map->before, track->pre_rotation);
            track->post_rotation = quat_mul(track->post_rotation, map->after);
            return true;
        }
        if (only_column(linear->m[0]) >= 0 && only_column(linear->m[1]) >= 0 &&
            only_column(linear->m[2]) >= 0)
            return map_curves(arena, linear, transform_part(&rest, track->property), track);
        if (!sinew_resample_track(arena, scene, length, tolerance, track))
            return false;
    }
    const size_t width = (size_t)property_width(track->property),
                 count = track->key_count * track_key_width(track) / width;
    float *values = SINEW_NEW(arena, float, count *width);
    for (size_t i = 0; values && i < count; i++) {
        const float *own = track->values + i * width;
        const bool is_slope = track->interpolation == SINEW_CUBIC && i % 3 != 1;
        if (track->property == SINEW_ROTATION)
            quat_store(values + 4 * i, quat_mul(quat_mul(map->before, quat_load(own)), map->after));
        else
            vec3_store(values + 3 * i,
                       (is_slope ? affine_direction : affine_point)(linear, vec3_load(own)));
    }
    track->values = values;
    return values != NULL;
}

static sinew_vec3 motion_at(const vec3_motion *motion, float time)
{
    float value[4] = {motion->rest.x, motion->rest.y, motion->rest.z};
    if (motion->track)
        sinew_track_evaluate(motion->track, time, value);
    return vec3_load(value);
}

static bool is_still(const vec3_motion *motion)
{
    const sinew_track *track = motion->track;
    return !track || (track->key_count <= 1 && track->curves[0].key_count <= 1 &&
                      track->curves[1].key_count <= 1 && track->curves[2].key_count <= 1);
}

static bool scale_curves(sinew_arena *arena, sinew_vec3 rest, sinew_vec3 factor, sinew_track *track)
{
    const float rests[3] = {rest.x, rest.y, rest.z}, factors[3] = {factor.x, factor.y, factor.z};
    bool ok = sinew_complete_curves(arena, track, rests);
    for (int i = 0; ok && i < 3; i++)
        ok = sinew_map_curve(arena, &track->curves[i], factors[i], 0);
    return ok;
}

static bool scale_track(sinew_arena *arena, const vec3_motion *motion, sinew_vec3 factor,
                        sinew_track *track)
{
    *track = *motion->track;
    if (track->interpolation == SINEW_CURVES)
        return scale_curves(arena, motion->rest, factor, track);
    size_t count = track->key_count * track_key_width(track);
    float *values = SINEW_NEW(arena, float, count);
    for (size_t i = 0; values && i < count; i += 3)
        vec3_store(values + i, vec3_mul(vec3_load(track->values + i), factor));
    track->values = values;
    return values != NULL;
}

static void evaluate_product(const void *user, float time, float value[4])
{
    const vec3_motion *pair = user;
    vec3_store(value, vec3_mul(motion_at(&pair[0], time), motion_at(&pair[1], time)));
}

bool sinew_multiply_motions(sinew_arena *arena, vec3_motion a, vec3_motion b, float length,
                            float tolerance, vec3_motion *product)
{
    *product = (vec3_motion){NULL, vec3_mul(a.rest, b.rest)};
    if (!a.track && !b.track)
        return true;
    sinew_track *track = SINEW_NEW(arena, sinew_track, 1);
    if (!track)
        return false;
    product->track = track;
    if (a.track && is_still(&b))
        return scale_track(arena, &a, motion_at(&b, 0), track);
    if (!a.track || is_still(&a))
        return scale_track(arena, &b, motion_at(&a, 0), track);

    const vec3_motion pair[] = {a, b};
    time_list times = {0};
    *track = sinew_track_defaults();
    return sinew_append_key_times(arena, &times, a.track) &&
           sinew_append_key_times(arena, &times, b.track) &&
           sinew_resample(
               arena,
               &(resampling){evaluate_product, pair, times.items, times.count, length, tolerance},
               track);
}
