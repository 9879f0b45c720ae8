#include "deform/dual_quaternion.h"

#include "base/math.h"

/* Neighbouring blocks use the same few joints, so each is split about once. */
enum { CACHED_JOINTS = 32 };
typedef struct split_cache {
    uint32_t joints[CACHED_JOINTS];
    sinew_split splits[CACHED_JOINTS];
} split_cache;

static sinew_affine rigid_matrix(sinew_quat rotation, sinew_vec3 translation)
{
    return sinew_affine_from_transform(&(sinew_transform){translation, rotation, {1, 1, 1}});
}

static const sinew_split *cached_split(split_cache *cache, const sinew_affine *palette,
                                       uint32_t joint)
{
    uint32_t slot = joint % CACHED_JOINTS;
    if (cache->joints[slot] != joint) {
        cache->joints[slot] = joint;
        sinew_split_palette(&palette[joint], 1, &cache->splits[slot]);
    }
    return &cache->splits[slot];
}

static void add_scaled(sinew_affine *sum, const sinew_affine *term, float weight)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->m[row][column] += weight * term->m[row][column];
}

static sinew_affine blend_dual(const skin_task *task, split_cache *cache, uint32_t block,
                               uint32_t lane)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = &mesh->influence_starts[task->first_block + block];

    /* q and -q are one rotation; all take the side of the heaviest influence. */
    uint32_t heaviest = starts[0];
    for (uint32_t i = starts[0]; i < starts[1]; i++)
        if (mesh->weights[i].at[lane] > mesh->weights[heaviest].at[lane])
            heaviest = i;
    sinew_quat pivot = cached_split(cache, task->palette, mesh->joints[heaviest])->real;

    sinew_split sum = {0};
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        const sinew_split *term = cached_split(cache, task->palette, mesh->joints[i]);
        float weight = mesh->weights[i].at[lane];
        float sided = quat_dot(term->real, pivot) < 0 ? -weight : weight;
        add_scaled(&sum.stretch, &term->stretch, weight);
        sum.real = quat_add(sum.real, quat_scale(term->real, sided));
        sum.dual = quat_add(sum.dual, quat_scale(term->dual, sided));
    }

    sinew_quat shift =
        quat_scale(quat_mul(sum.dual, quat_conjugate(sum.real)), 2 / quat_dot(sum.real, sum.real));
    sinew_affine motion =
        rigid_matrix(quat_normalize(sum.real), (sinew_vec3){shift.x, shift.y, shift.z});
    return sinew_affine_mul(&motion, &sum.stretch);
}

void sinew_skin_dual_quaternion(const skin_task *task, bool mixed)
{
    split_cache cache;
    memset(cache.joints, 0xFF, sizeof cache.joints);
    for (uint32_t block = 0; block < task->block_count; block++) {
        for (uint32_t lane = 0; lane < SINEW_LANES; lane++) {
            sinew_affine matrix = blend_dual(task, &cache, block, lane);
            if (mixed) {
                float share =
                    task->mesh->dual_quaternion_shares[task->first_block + block].at[lane];
                sinew_affine dual = matrix, linear = sinew_blend_linear(task, block, lane);
                matrix = (sinew_affine){{{0}}};
                add_scaled(&matrix, &dual, share);
                add_scaled(&matrix, &linear, 1 - share);
            }
            sinew_skin_vertex(task, block, lane, &matrix);
        }
    }
}
