/* The commonest job on the caller's streams, four vertices at a time. A vertex's whole matrix is
 * one register, so an influence is one instruction. The results are the same numbers as AVX2's. */
#include "deform/forms.h"
#include "deform/job.h"

#include <immintrin.h>

enum { STEP = 4 };

typedef struct step_input {
    const __m512 *columns;
    size_t matrix_count;
    const char *joints, *weights;
    size_t joints_stride, weights_stride;
} step_input;

/* False at a joint past the palette. */
static SINEW_ALWAYS_INLINE bool add_influence(const __m512 *columns, size_t count,
                                              const char *joints, const char *weights,
                                              blend_form form, uint32_t nth, __m512 *sum)
{
    const size_t joint = read_integer(joints, form.joints, nth);
    const __m512 weight =
        _mm512_set1_ps(form.unweighted ? 1 : read_fraction(weights, form.weights, nth));
    if (!SINEW_LIKELY(joint < count))
        return false;
    *sum = nth == 0 ? _mm512_mul_ps(weight, columns[joint])
                    : _mm512_fmadd_ps(weight, columns[joint], *sum);
    return true;
}

/* The influences of a step's vertices, from the `first` up to `end`. */
static SINEW_ALWAYS_INLINE bool add_influences(const step_input *in, blend_form form,
                                               uint32_t first, uint32_t end, __m512 m[STEP])
{
    SINEW_UNROLL
    for (size_t i = 0; i < STEP; i++)
        for (uint32_t k = first; k < end; k++)
            if (!add_influence(in->columns, in->matrix_count, in->joints + i * in->joints_stride,
                               in->weights + i * in->weights_stride, form, k, &m[i]))
                return false;
    return true;
}

static SINEW_ALWAYS_INLINE bool is_used(const step_input *in, blend_form form, uint32_t nth,
                                        bool with_next)
{
    bool used = false;
    SINEW_UNROLL
    for (size_t i = 0; i < STEP; i++) {
        const char *weights = in->weights + i * in->weights_stride;
        used |= with_next ? !pair_is_unused(weights, form.weights, nth)
                          : read_fraction(weights, form.weights, nth) != 0;
    }
    return used;
}

/* Neighbours tend to use as many influences, so later ones are passed over for a whole step. */
static SINEW_ALWAYS_INLINE bool blend(const step_input *in, blend_form form, __m512 m[STEP])
{
    uint32_t k = form.components == 3 ? 3 : SINEW_MIN(form.components, 2);
    if (!(k == 1   ? add_influences(in, form, 0, 1, m)
          : k == 2 ? add_influences(in, form, 0, 2, m)
                   : add_influences(in, form, 0, 3, m)))
        return false;
    for (; k + 1 < form.components; k += 2)
        if (is_used(in, form, k, true) && !add_influences(in, form, k, k + 2, m))
            return false;
    return k == form.components || !is_used(in, form, k, false) ||
           add_influences(in, form, k, k + 1, m);
}

static SINEW_ALWAYS_INLINE void transpose_quads(__m512 m[STEP])
{
    const __m512 a = _mm512_shuffle_f32x4(m[0], m[1], 0x44),
                 b = _mm512_shuffle_f32x4(m[2], m[3], 0x44);
    const __m512 c = _mm512_shuffle_f32x4(m[0], m[1], 0xEE),
                 d = _mm512_shuffle_f32x4(m[2], m[3], 0xEE);
    m[0] = _mm512_shuffle_f32x4(a, b, 0x88);
    m[1] = _mm512_shuffle_f32x4(a, b, 0xDD);
    m[2] = _mm512_shuffle_f32x4(c, d, 0x88);
    m[3] = _mm512_shuffle_f32x4(c, d, 0xDD);
}

/* A vertex in each quad. Reading four floats is safe, as another vertex follows. */
static SINEW_ALWAYS_INLINE __m512 load_vectors(const char *at, size_t stride)
{
    __m512 all = _mm512_castps128_ps512(_mm_loadu_ps((const void *)at));
    all = _mm512_insertf32x4(all, _mm_loadu_ps((const void *)(at + stride)), 1);
    all = _mm512_insertf32x4(all, _mm_loadu_ps((const void *)(at + 2 * stride)), 2);
    return _mm512_insertf32x4(all, _mm_loadu_ps((const void *)(at + 3 * stride)), 3);
}

static SINEW_ALWAYS_INLINE __m512 turn(const __m512 m[STEP], __m512 v, __m512 start)
{
    return _mm512_fmadd_ps(m[2], _mm512_permute_ps(v, 0xAA),
                           _mm512_fmadd_ps(m[1], _mm512_permute_ps(v, 0x55), start));
}

/* Into interleaved positions and normals. Returns how many vertices it did. */
static SINEW_ALWAYS_INLINE size_t skin_as(const checked_job *job, const __m512 *columns,
                                          blend_form form)
{
    const __m512i front = _mm512_setr_epi32(0, 1, 2, 16, 17, 18, 4, 5, 6, 20, 21, 22, 8, 9, 10, 24);
    const __m512i back = _mm512_setr_epi32(25, 26, 12, 13, 14, 28, 29, 30, 0, 0, 0, 0, 0, 0, 0, 0);
    const sinew_stream joints = job->sets->joints, weights = job->sets->weights;
    const sinew_stream positions = job->inputs[0], normals = job->inputs[1];
    const size_t count = job->vertex_count;
    float *out = (float *)output_at(job->outputs, 0);
    step_input in = {columns,      job->matrix_count, joints.data,
                     weights.data, joints.stride,     weights.stride};
    size_t first = 0;
    for (; first + STEP < count; first += STEP, out += STEP * SINEW_LAYOUT_NORMAL) {
        __m512 m[STEP] = {0};
        if (!blend(&in, form, m))
            break;
        in.joints += STEP * in.joints_stride;
        in.weights += STEP * in.weights_stride;
        transpose_quads(m);
        const __m512 p = load_vectors(stream_at(&positions, first), positions.stride);
        const __m512 n = load_vectors(stream_at(&normals, first), normals.stride);
        const __m512 moved = turn(m, p, _mm512_fmadd_ps(m[0], _mm512_permute_ps(p, 0), m[3]));
        const __m512 turned = turn(m, n, _mm512_mul_ps(m[0], _mm512_permute_ps(n, 0)));
        _mm512_storeu_ps(out, _mm512_permutex2var_ps(moved, front, turned));
        _mm256_storeu_ps(out + 16,
                         _mm512_castps512_ps256(_mm512_permutex2var_ps(moved, back, turned)));
    }
    return first;
}

static size_t skin_in_common_form(const checked_job *job, const __m512 *columns)
{
    const blend_form own = form_of_set(job->sets);
    blend_form form;
#define TRY(...)                                                                                   \
    if (form = (blend_form){__VA_ARGS__}, covers(&form, own))                                      \
        return skin_as(job, columns, form);
    COMMON_FORMS(TRY)
#undef TRY
    return 0;
}

/* AVX2 takes the other outputs, and what is left over. */
size_t sinew_skin_directly_avx512(const checked_job *job)
{
    if (job->layout != SINEW_LAYOUT_NORMAL || !job->interleaved ||
        job->matrix_count > MOST_DIRECT_MATRICES || job->matrix_count > job->vertex_count)
        return sinew_deform_kernels_avx2()->skin_directly(job);
    const __m512i by_columns =
        _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 12, 2, 6, 10, 12, 3, 7, 11, 12);
    __m512 columns[MOST_DIRECT_MATRICES];
    for (size_t i = 0; i < job->matrix_count; i++)
        columns[i] =
            _mm512_permutexvar_ps(by_columns, _mm512_maskz_loadu_ps(0xFFF, &job->palette[i]));
    return sinew_skin_columns_avx2(job, (const float *)columns, skin_in_common_form(job, columns));
}
