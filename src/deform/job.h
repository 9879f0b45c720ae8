/* A caller's job, checked and sorted out. */
#ifndef SINEW_DEFORM_JOB_H
#define SINEW_DEFORM_JOB_H

#include "deform/kernels.h"
#include "deform/live_morphs.h"
#include "deform/streams.h"

typedef struct checked_job {
    uint32_t vertex_count;
    /* By usage. The first `usage_count` inputs are there, and make up `layout`. An output that is
     * not wanted has no data. */
    sinew_stream inputs[DEFORMED_USAGES], outputs[DEFORMED_USAGES];
    uint32_t usage_count;
    sinew_layout layout;
    bool interleaved; /* the outputs are one array of floats in that layout */

    /* There is at least one set and one matrix. */
    influence_set sets[SINEW_MAX_INFLUENCE_SETS];
    uint32_t set_count;
    const sinew_affine *palette;
    uint32_t matrix_count;
    sinew_skinning method; /* never the default, and mixed only with shares */
    sinew_stream shares;

    const sinew_morph *morphs;
    live_morphs live;

    /* Linear skinning by one set, of positions and perhaps fast normals, with no live morph. */
    bool is_direct;
} checked_job;

/* Checks all but the joints' values, and reports the dropped weight. */
bool sinew_check_job(sinew_context *context, const sinew_deform_job *job,
                     const sinew_deform_options *options, checked_job *checked);

#endif
