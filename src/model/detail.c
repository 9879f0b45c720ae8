/* Levels of detail. A joint that is left out rests on its nearest ancestor that is not, so its
 * matrix in the palette is that ancestor's times a constant. */
#include "base/math.h"
#include "model/model.h"

static bool derive(sinew_arena *arena, const sinew_model *model, uint32_t joint_count,
                   palette_recipe *recipe)
{
    const sinew_skeleton *skeleton = model->skeleton;
    uint32_t needed = model->info.needed_joint_count;
    sinew_arena scratch = {.context = arena->context};
    uint32_t *anchors = SINEW_NEW(&scratch, uint32_t, needed);
    sinew_affine *offsets = SINEW_NEW(&scratch, sinew_affine, needed);
    uint32_t *joints = SINEW_COPY(arena, recipe->joints, recipe->matrix_count);
    sinew_affine *inverse_binds = SINEW_COPY(arena, recipe->inverse_binds, recipe->matrix_count);
    bool ok = anchors && offsets && joints && inverse_binds;

    for (uint32_t joint = joint_count; ok && joint < needed; joint++) {
        uint32_t parent = skeleton->parents[joint];
        offsets[joint] = sinew_affine_from_transform(&skeleton->joints[joint].rest);
        anchors[joint] = parent < joint_count ? parent : anchors[parent];
        if (parent >= joint_count)
            offsets[joint] = sinew_affine_mul(&offsets[parent], &offsets[joint]);
    }
    for (uint32_t i = 0; ok && i < recipe->matrix_count; i++) {
        if (joints[i] >= joint_count) {
            inverse_binds[i] = sinew_affine_mul(&offsets[joints[i]], &inverse_binds[i]);
            joints[i] = anchors[joints[i]];
        }
    }
    sinew_arena_release(&scratch);
    *recipe =
        (palette_recipe){joint_count, recipe->matrix_count, recipe->parents, joints, inverse_binds};
    return ok;
}

bool sinew_model_derive_recipes(sinew_arena *arena, sinew_model *model)
{
    for (int level = 0; level < SINEW_DETAIL_LEVELS; level++) {
        palette_recipe *recipe = &model->recipes[level];
        *recipe =
            (palette_recipe){model->info.needed_joint_count, model->info.matrix_count,
                             model->skeleton->parents, model->palette_joints, model->inverse_binds};
        uint32_t joint_count = model->info.detail_joint_counts[level];
        if (joint_count < recipe->joint_count && !derive(arena, model, joint_count, recipe))
            return false;
    }
    return true;
}
