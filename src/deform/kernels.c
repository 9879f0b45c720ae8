#include "base/wide_plain.h"

#include "base/cpu.h"
#include "base/math.h"
#include "deform/split_wide.h"
#include "deform/streams_wide.h"
#include "deform/tangents_wide.h"

static void morph(const sinew_mesh *mesh, const morph_span *span, float weight, lanes *chunk)
{
    const lanes *delta = mesh->deltas + (size_t)span->first_delta * mesh->delta_rows;
    for (uint32_t block = 0; block < CHUNK_BLOCKS; block++) {
        if (!(span->blocks >> block & 1))
            continue;
        for (uint32_t row = 0; row < mesh->delta_rows; row++, delta++)
            for (uint32_t lane = 0; lane < SINEW_LANES; lane++)
                chunk[block * mesh->rows + row].at[lane] += weight * delta->at[lane];
    }
}

static void add_scaled(sinew_affine *sum, const sinew_affine *term, float weight)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            sum->m[row][column] += weight * term->m[row][column];
}

static sinew_vec3 reject(sinew_vec3 v, sinew_vec3 from)
{
    float square = vec3_dot(from, from);
    return vec3_sub(v, vec3_scale(from, vec3_dot(from, v) / SINEW_MAX(square, FLT_MIN)));
}

static void skin_vertex(const skin_task *task, uint32_t block, uint32_t lane,
                        const sinew_affine *matrix)
{
    const lanes *rows = task->blocks + (size_t)block * task->rows;
    uint32_t carried = SINEW_MIN(task->rows, (uint32_t)task->layout);
    bool exact = task->normals == SINEW_NORMALS_EXACT;
    float *out = task->out + ((size_t)block * SINEW_LANES + lane) * task->layout;

    vec3_store(out + ROW_POSITION, affine_point(matrix, lane_get(rows + ROW_POSITION, lane)));
    if (carried > ROW_NORMAL) {
        sinew_vec3 normal = lane_get(rows + ROW_NORMAL, lane);
        normal = exact ? sinew_affine_normal(matrix, normal) : affine_direction(matrix, normal);
        vec3_store(out + ROW_NORMAL,
                   task->normals == SINEW_NORMALS_UNIT ? vec3_normalize(normal) : normal);
    }
    if (carried > ROW_TANGENT) {
        sinew_vec3 tangent = affine_direction(matrix, lane_get(rows + ROW_TANGENT, lane));
        float sign = rows[ROW_TANGENT_SIGN].at[lane];
        if (task->orthogonal_tangents)
            tangent = reject(tangent, vec3_load(out + ROW_NORMAL));
        vec3_store(out + ROW_TANGENT,
                   task->normals == SINEW_NORMALS_FAST ? tangent : vec3_normalize(tangent));
        out[ROW_TANGENT_SIGN] = exact && affine_determinant(matrix) < 0 ? -sign : sign;
    }
    for (uint32_t absent = carried; absent < (uint32_t)task->layout; absent++)
        out[absent] = 0;
}

static sinew_affine blend_linear(const skin_task *task, uint32_t block, uint32_t lane)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = &mesh->influence_starts[task->first_block + block];
    sinew_affine sum = {{{0}}};
    for (uint32_t i = starts[0]; i < starts[1]; i++)
        add_scaled(&sum, &task->palette[mesh->joints[i]], mesh->weights[i].at[lane]);
    return sum;
}

static void skin(const skin_task *task)
{
    for (uint32_t block = 0; block < task->block_count; block++) {
        for (uint32_t lane = 0; lane < SINEW_LANES; lane++) {
            sinew_affine matrix = blend_linear(task, block, lane);
            skin_vertex(task, block, lane, &matrix);
        }
    }
}

/* Dual quaternion skinning is after Kavan, Collins, Zara and O'Sullivan, "Geometric Skinning with
 * Approximate Dual Quaternion Blending". q and -q are one rotation, so all take the side of the
 * heaviest influence. */
static sinew_split blend_dual(const skin_task *task, uint32_t block, uint32_t lane)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = &mesh->influence_starts[task->first_block + block];
    sinew_quat pivot =
        split_of(task, heaviest_influence(mesh, task->first_block + block, lane))->real;

    sinew_split sum = {0};
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        const sinew_split *term = split_of(task, i);
        float weight = mesh->weights[i].at[lane];
        float sided = quat_dot(term->real, pivot) < 0 ? -weight : weight;
        add_scaled(&sum.stretch, &term->stretch, weight);
        sum.real = quat_add(sum.real, quat_scale(term->real, sided));
        sum.dual = quat_add(sum.dual, quat_scale(term->dual, sided));
    }
    return sum;
}

static sinew_affine join(const sinew_split *sum)
{
    float square = quat_dot(sum->real, sum->real);
    sinew_quat shift = quat_scale(quat_mul(sum->dual, quat_conjugate(sum->real)),
                                  2 / SINEW_MAX(square, LEAST_SQUARED_SUM));
    sinew_affine motion = sinew_affine_from_transform(
        &(sinew_transform){{shift.x, shift.y, shift.z}, quat_normalize(sum->real), {1, 1, 1}});
    return sinew_affine_mul(&motion, &sum->stretch);
}

static sinew_affine mix(sinew_affine linear, sinew_affine dual, float share)
{
    sinew_affine mixed = {{{0}}};
    add_scaled(&mixed, &dual, share);
    add_scaled(&mixed, &linear, 1 - share);
    return mixed;
}

static void skin_dual(const skin_task *task)
{
    for (uint32_t block = 0; block < task->block_count; block++) {
        for (uint32_t lane = 0; lane < SINEW_LANES; lane++) {
            sinew_split sum = blend_dual(task, block, lane);
            sinew_affine matrix = join(&sum);
            if (task->shares)
                matrix = mix(blend_linear(task, block, lane), matrix,
                             task->shares[task->first_block + block].at[lane]);
            skin_vertex(task, block, lane, &matrix);
        }
    }
}

static void fuse(const sinew_split *sums, const lanes *shares, uint32_t block_count,
                 sinew_affine *matrices)
{
    for (uint32_t i = 0; i < block_count * SINEW_LANES; i++)
        matrices[i] =
            shares ? mix(matrices[i], join(&sums[i]), shares[i / SINEW_LANES].at[i % SINEW_LANES])
                   : join(&sums[i]);
}

static void carry(const skin_task *task, const sinew_affine *matrices)
{
    for (uint32_t i = 0; i < task->block_count * SINEW_LANES; i++)
        skin_vertex(task, i / SINEW_LANES, i % SINEW_LANES, &matrices[i]);
}

static size_t skin_directly(const struct checked_job *job)
{
    (void)job;
    return 0;
}

static void fence(void) {}

const deform_kernels *sinew_deform_kernels(sinew_simd simd)
{
    static const deform_kernels plain = DEFORM_KERNELS(skin, skin_dual, skin_directly);
#ifdef SINEW_X86_64
    if (simd == SINEW_SIMD_AVX2)
        return sinew_deform_kernels_avx2();
    if (simd == SINEW_SIMD_AVX512)
        return sinew_deform_kernels_avx512();
    if (simd == SINEW_SIMD_SSE2)
        return sinew_deform_kernels_sse2();
#elif defined(SINEW_ARM64)
    if (simd == SINEW_SIMD_NEON)
        return sinew_deform_kernels_neon();
#elif defined(SINEW_WASM_SIMD)
    if (simd == SINEW_SIMD_WASM)
        return sinew_deform_kernels_wasm();
#endif
    (void)simd;
    return &plain;
}
