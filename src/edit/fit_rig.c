/* Rest poses may differ, since many files store whichever frame was showing. What stays the same is
 * where a bone lies in its parent, and medians pass over the few bones that slide. */
#include "edit/fit_rig.h"

#include "base/math.h"

#include <stdlib.h>

#define SAME_UNIT 1e-4f
#define SAME_LENGTH 0.05f
#define SAME_DIRECTION 0.97f /* a cosine */

typedef struct rig {
    const sinew_joint *joints;
    const sinew_affine *matrices;
} rig;

typedef struct bone_ratios {
    float *stored, *model;
    uint32_t count;
} bone_ratios;

static float model_length(const rig *r, uint32_t joint)
{
    return vec3_length(
        affine_direction(&r->matrices[r->joints[joint].parent], r->joints[joint].rest.translation));
}

static float model_scale(const rig *r, uint32_t joint)
{
    return vec3_length(affine_column(&r->matrices[joint], 0));
}

static bool is_ratio(float ratio)
{
    return ratio >= FLT_MIN && ratio <= FLT_MAX;
}

static float tidy(float ratio)
{
    return is_ratio(ratio) && fabsf(ratio - 1) > SAME_UNIT ? ratio : 1;
}

static int compare_floats(const void *a, const void *b)
{
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

static float median(float *values, uint32_t count)
{
    qsort(values, count, sizeof *values, compare_floats);
    return values[count / 2];
}

/* One bone might be sliding, and so might one of two that disagree. */
static bool is_convincing(const bone_ratios *ratios)
{
    return ratios->count > 2 ||
           (ratios->count == 2 && fabsf(ratios->stored[0] / ratios->stored[1] - 1) <= SAME_LENGTH);
}

static void compare_bone(const rig *from, uint32_t own, const rig *to, uint32_t other,
                         bone_ratios *ratios, rig_fit *fit)
{
    sinew_vec3 a = from->joints[own].rest.translation, b = to->joints[other].rest.translation;
    float stored = vec3_length(b) / vec3_length(a),
          model = model_length(to, other) / model_length(from, own);
    if (!is_ratio(stored) || !is_ratio(model))
        return;
    ratios->stored[ratios->count] = stored;
    ratios->model[ratios->count++] = model;
    fit->turned += vec3_dot(vec3_normalize(a), vec3_normalize(b)) < SAME_DIRECTION;
}

bool sinew_fit_rig(sinew_arena *arena, const sinew_scene *character, const sinew_scene *motion,
                   const uint32_t *joint_map, rig_fit *fit)
{
    uint32_t count = motion->counts.joints;
    const rig from = {motion->joints.items, sinew_scene_rest_matrices(arena, motion)},
              to = {character->joints.items, sinew_scene_rest_matrices(arena, character)};
    bone_ratios ratios = {SINEW_NEW(arena, float, count), SINEW_NEW(arena, float, count)};
    if (!from.matrices || !to.matrices || !ratios.stored || !ratios.model)
        return false;

    /* With too few bones to measure, the units that the files state are believed. */
    *fit = (rig_fit){1, 1};
    for (uint32_t i = count; i-- > 0;) {
        uint32_t other = joint_map[i], parent = from.joints[i].parent;
        if (other == SINEW_NONE || from.joints[i].kind == SINEW_JOINT_HELPER)
            continue;
        fit->stored_factor = tidy(model_scale(&from, i) / model_scale(&to, other));
        uint32_t other_parent = to.joints[other].parent;
        if (parent != SINEW_NONE && other_parent != SINEW_NONE &&
            joint_map[parent] == other_parent && to.joints[other_parent].kind == SINEW_JOINT_BONE)
            compare_bone(&from, i, &to, other, &ratios, fit);
    }
    fit->compared = ratios.count;
    if (is_convincing(&ratios)) {
        fit->stored_factor = tidy(median(ratios.stored, ratios.count));
        fit->model_factor = tidy(median(ratios.model, ratios.count));
    }
    for (uint32_t i = 0; i < ratios.count; i++)
        fit->resized += fabsf(ratios.stored[i] / fit->stored_factor - 1) > SAME_LENGTH;
    return true;
}
