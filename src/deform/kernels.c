#include "deform/kernels.h"

#include "base/cpu.h"
#include "base/math.h"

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

sinew_affine sinew_blend_linear(const skin_task *task, uint32_t block, uint32_t lane)
{
    const sinew_mesh *mesh = task->mesh;
    const uint32_t *starts = &mesh->influence_starts[task->first_block + block];
    sinew_affine sum = {{{0}}};
    for (uint32_t i = starts[0]; i < starts[1]; i++) {
        const sinew_affine *matrix = &task->palette[mesh->joints[i]];
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                sum.m[row][column] += mesh->weights[i].at[lane] * matrix->m[row][column];
    }
    return sum;
}

void sinew_skin_vertex(const skin_task *task, uint32_t block, uint32_t lane,
                       const sinew_affine *matrix)
{
    const lanes *rows = task->blocks + (size_t)block * task->mesh->rows;
    uint32_t carried = SINEW_MIN(task->mesh->rows, (uint32_t)task->layout);
    bool exact = task->normals == SINEW_NORMALS_EXACT;
    float *out = task->out + ((size_t)block * SINEW_LANES + lane) * task->layout;

    vec3_store(out + ROW_POSITION, affine_point(matrix, lane_get(rows + ROW_POSITION, lane)));
    sinew_vec3 normal = {0};
    if (carried > ROW_NORMAL) {
        normal = lane_get(rows + ROW_NORMAL, lane);
        normal = exact ? sinew_affine_normal(matrix, normal) : affine_direction(matrix, normal);
        if (task->normals == SINEW_NORMALS_UNIT)
            normal = vec3_normalize(normal);
        vec3_store(out + ROW_NORMAL, normal);
    }
    if (carried > ROW_TANGENT) {
        sinew_vec3 tangent = affine_direction(matrix, lane_get(rows + ROW_TANGENT, lane));
        float sign = rows[ROW_TANGENT_SIGN].at[lane], square = vec3_dot(normal, normal);
        if (task->orthogonal_tangents)
            tangent = vec3_sub(tangent, vec3_scale(normal, vec3_dot(normal, tangent) /
                                                               SINEW_MAX(square, FLT_MIN)));
        vec3_store(out + ROW_TANGENT,
                   task->normals == SINEW_NORMALS_FAST ? tangent : vec3_normalize(tangent));
        out[ROW_TANGENT_SIGN] = exact && affine_determinant(matrix) < 0 ? -sign : sign;
    }
    for (uint32_t absent = carried; absent < (uint32_t)task->layout; absent++)
        out[absent] = 0;
}

static void skin(const skin_task *task)
{
    for (uint32_t block = 0; block < task->block_count; block++) {
        for (uint32_t lane = 0; lane < SINEW_LANES; lane++) {
            sinew_affine matrix = sinew_blend_linear(task, block, lane);
            sinew_skin_vertex(task, block, lane, &matrix);
        }
    }
}

static void no_fence(void) {}

const deform_kernels *sinew_deform_kernels(sinew_simd simd)
{
    static const deform_kernels plain = {morph, skin, sinew_solve_tangents, no_fence};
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
#endif
    (void)simd;
    return &plain;
}
