/* The commonest job on the caller's streams, with no pass through blocks: a vertex's matrix is
 * blended as four columns side by side, which then weigh its components. Include the wide header of
 * an instruction set with four or eight lanes first. */
#ifndef SINEW_DEFORM_DIRECT_WIDE_H
#define SINEW_DEFORM_DIRECT_WIDE_H

#include "deform/job.h"
#include "deform/streams_wide.h"

#include <stdalign.h>

/* Where interleaved vertices are not their own input, a store may spill into the next one's place.
 */
typedef enum direct_output { POSITIONS_ONLY, WITH_NORMALS, WITH_NORMALS_SPILLING } direct_output;

static SINEW_ALWAYS_INLINE quad splat_component(const char *at, size_t index)
{
    return quad_splat(read_fraction(at, SINEW_FLOAT32, index));
}

static SINEW_ALWAYS_INLINE quad turn(const wide *columns, const char *at, quad start)
{
    return quad_mul_add(quad_of(columns, 2), splat_component(at, 2),
                        quad_mul_add(quad_of(columns, 1), splat_component(at, 1), start));
}

/* Skins the vertices from `first` up to `end`, and returns the one that it stopped at. Strides are
 * added from the job, as there are too few registers to hold them. */
static SINEW_ALWAYS_INLINE size_t skin_range(const checked_job *job, const float *columns,
                                             size_t first, size_t end, blend_form form,
                                             direct_output output)
{
    const blend_table table = {columns, COLUMN_FLOATS, job->matrix_count, true};
    const sinew_stream *in = job->inputs, *out = job->outputs;
    const size_t last = output == POSITIONS_ONLY ? SINEW_USAGE_POSITION : SINEW_USAGE_NORMAL;
    const char *joints = stream_at(&job->sets->joints, first),
               *weights = stream_at(&job->sets->weights, first);
    const char *position = stream_at(in, first), *normal = stream_at(&in[last], first);
    char *position_out = output_at(out, first), *normal_out = output_at(&out[last], first);
    for (size_t left = end - first; left > 0;) {
        wide m[WIDES_FOR(COLUMN_FLOATS)];
        if (!add_influences(m, table, joints, weights, form))
            return end - left;
        quad moved = turn(m, position,
                          quad_mul_add(quad_of(m, 0), splat_component(position, 0), quad_of(m, 3)));
        quad turned = turn(m, normal, quad_mul(quad_of(m, 0), splat_component(normal, 0)));
        if (output == WITH_NORMALS_SPILLING) {
            quad_store((void *)position_out, moved);
            quad_store((void *)(position_out + sizeof(sinew_vec3)), turned);
        } else {
            quad_write_three(position_out, moved);
            if (output == WITH_NORMALS)
                quad_write_three(normal_out, turned);
        }
        if (--left == 0) /* before any pointer leaves its buffer */
            break;
        joints += job->sets->joints.stride;
        weights += job->sets->weights.stride;
        position += in->stride;
        normal += in[last].stride;
        position_out += output == WITH_NORMALS_SPILLING ? 2 * sizeof(sinew_vec3) : out->stride;
        normal_out += out[last].stride;
    }
    return end;
}

static SINEW_ALWAYS_INLINE size_t skin_in_common_form(const checked_job *job, const float *columns,
                                                      size_t end, direct_output output)
{
    const blend_form own = form_of_set(job->sets);
    blend_form form;
#define TRY(...)                                                                                   \
    if (form = (blend_form){__VA_ARGS__}, covers(&form, own))                                      \
        return skin_range(job, columns, 0, end, form, output);
    COMMON_FORMS(TRY)
#undef TRY
    return 0;
}

static SINEW_NEVER_INLINE size_t skin_by_columns(const checked_job *job, const float *columns)
{
    const size_t count = job->vertex_count;
    if (job->layout == SINEW_LAYOUT_POSITION)
        return skin_in_common_form(job, columns, count, POSITIONS_ONLY);
    if (!job->interleaved || job->inputs[0].data == job->outputs[0].data ||
        job->inputs[1].data == job->outputs[1].data)
        return skin_in_common_form(job, columns, count, WITH_NORMALS);
    size_t done = skin_in_common_form(job, columns, count - 1, WITH_NORMALS_SPILLING);
    return skin_range(job, columns, done, count, form_of_set(job->sets), WITH_NORMALS);
}

static size_t skin_directly(const checked_job *job)
{
    alignas(64) float columns[MOST_DIRECT_MATRICES * COLUMN_FLOATS];
    if (job->matrix_count > MOST_DIRECT_MATRICES || job->matrix_count > job->vertex_count)
        return 0;
    for (size_t i = 0; i < job->matrix_count; i++)
        quad_store_columns(columns + i * COLUMN_FLOATS, (const float *)&job->palette[i]);
    return skin_by_columns(job, columns);
}

#endif
