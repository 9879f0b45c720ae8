/* The deformer that stands alone. It takes a few vertices at a time through buffers on the stack,
 * where they lie in blocks as a mesh's do. */
#include "deform/job.h"
#include "deform/split_cache.h"

#include <stdalign.h>

enum { BATCH_BLOCKS = 8, BATCH_VERTICES = BATCH_BLOCKS * SINEW_LANES };

typedef struct deformer {
    alignas(64) lanes rows[BATCH_BLOCKS * MAX_ROWS];
    sinew_affine matrices[BATCH_VERTICES];
    float vertices[BATCH_VERTICES * MAX_ROWS];

    const checked_job *job;
    const deform_kernels *kernels;
    blend_range range;
    skin_task task;
    uint32_t cursors[LISTED_MORPHS]; /* each listed target's next entry */
    split_cache splits;
} deformer;

/* The first of a target's entries, from `low` on, that moves `vertex` or a later one. */
static uint32_t entry_from(const sinew_morph *morph, uint32_t low, uint32_t high, size_t vertex)
{
    if (!morph->vertices)
        return (uint32_t)SINEW_MIN(vertex, morph->count);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (morph->vertices[middle] < vertex)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void apply_morphs(deformer *d)
{
    const live_morphs *live = &d->job->live;
    const size_t first = d->range.first;
    for (uint32_t nth = 0, index = 0; next_live_morph(live, nth, &index); nth++) {
        const sinew_morph *morph = &d->job->morphs[index];
        const sinew_vec3 *deltas[] = {morph->positions, morph->normals, morph->tangents};
        uint32_t start =
            nth < LISTED_MORPHS ? d->cursors[nth] : entry_from(morph, 0, morph->count, first);
        uint32_t end =
            entry_from(morph, start, start + SINEW_MIN(morph->count - start, BATCH_VERTICES),
                       first + d->range.count);
        if (nth < LISTED_MORPHS)
            d->cursors[nth] = end;
        for (sinew_usage usage = 0; end > start && usage < DEFORMED_USAGES; usage++)
            if ((uint32_t)usage < d->job->usage_count && deltas[usage])
                d->kernels->add_deltas(
                    &(delta_range){morph->vertices ? morph->vertices + start : NULL,
                                   deltas[usage] + start, first, end - start, live->weights[index]},
                    d->rows + row_of(usage), d->task.rows);
    }
}

/* Returns how many vertices it did, as the kernels do. */
static size_t blend_dual(deformer *d, bool mixed)
{
    alignas(64) lanes shares[BATCH_BLOCKS] = {0};
    sinew_split sums[BATCH_VERTICES];
    const blend_range *range = &d->range;
    size_t done = d->kernels->blend_splits(range, &d->splits, sums);
    if (done < range->count)
        return done;
    memset(sums + done, 0, ((size_t)d->task.block_count * SINEW_LANES - done) * sizeof *sums);
    for (size_t i = 0; mixed && i < done; i++)
        shares[i / SINEW_LANES].at[i % SINEW_LANES] =
            read_fraction(stream_at(&d->job->shares, range->first + i), d->job->shares.type, 0);
    d->kernels->fuse(sums, mixed ? shares : NULL, d->task.block_count, d->matrices);
    return done;
}

static size_t blend(deformer *d)
{
    const sinew_skinning method = d->job->method;
    const size_t count = d->range.count;
    if (count % SINEW_LANES != 0)
        memset(d->matrices + count, 0, (SINEW_LANES - count % SINEW_LANES) * sizeof *d->matrices);
    size_t done = method == SINEW_SKINNING_DUAL_QUATERNION
                      ? count
                      : d->kernels->blend(&d->range, d->matrices);
    return method == SINEW_SKINNING_LINEAR || done < count
               ? done
               : blend_dual(d, method == SINEW_SKINNING_MIXED);
}

static SINEW_ALWAYS_INLINE void scatter(const deformer *d, sinew_usage usage, size_t bytes)
{
    const sinew_stream output = d->job->outputs[usage];
    const size_t first = d->range.first, count = output.data ? d->range.count : 0,
                 step = d->task.rows;
    for (size_t i = 0; i < count; i++)
        memcpy(output_at(&output, first + i), d->vertices + i * step + row_of(usage), bytes);
}

static void write_vertices(deformer *d)
{
    bool directly = d->job->interleaved && d->range.count % SINEW_LANES == 0;
    d->task.out = directly
                      ? (void *)output_at(&d->job->outputs[SINEW_USAGE_POSITION], d->range.first)
                      : d->vertices;
    d->kernels->carry(&d->task, d->matrices);
    if (directly)
        return;
    scatter(d, SINEW_USAGE_POSITION, sizeof(sinew_vec3));
    scatter(d, SINEW_USAGE_NORMAL, sizeof(sinew_vec3));
    scatter(d, SINEW_USAGE_TANGENT, sizeof(sinew_vec4));
}

static bool deform_batch(sinew_context *context, deformer *d)
{
    const blend_range *range = &d->range;
    d->task.block_count = ((uint32_t)range->count + SINEW_LANES - 1) / SINEW_LANES;
    size_t done = blend(d);
    if (done < range->count)
        return sinew_fail(context, "vertex %zu weighs a joint past the palette of %u",
                          range->first + done, range->matrix_count);
    for (sinew_usage usage = 0; (uint32_t)usage < d->job->usage_count; usage++)
        d->kernels->gather(&d->job->inputs[usage], range->first, range->count,
                           d->rows + row_of(usage), d->task.rows);
    apply_morphs(d);
    write_vertices(d);
    return true;
}

static bool deform_from(sinew_context *context, const deform_kernels *kernels,
                        const checked_job *job, const sinew_deform_options *options, size_t first)
{
    deformer d;
    d.job = job;
    d.kernels = kernels;
    d.range = (blend_range){first, 0, job->sets, job->set_count, job->palette, job->matrix_count};
    d.task = (skin_task){.rows = job->layout,
                         .blocks = d.rows,
                         .layout = job->layout,
                         .normals = options->normals,
                         .orthogonal_tangents = options->orthogonal_tangents};
    memset(d.cursors, 0, sizeof d.cursors);
    sinew_split_cache_open(&d.splits, kernels, job->palette, job->matrix_count);
    for (; d.range.first < job->vertex_count; d.range.first += d.range.count) {
        d.range.count = SINEW_MIN(job->vertex_count - d.range.first, BATCH_VERTICES);
        if (!deform_batch(context, &d))
            return false;
    }
    return true;
}

bool sinew_deform(sinew_context *context, const sinew_deform_job *job,
                  const sinew_deform_options *options)
{
    const deform_kernels *kernels = sinew_deform_kernels(sinew_context_simd(context));
    sinew_deform_options own = sinew_deform_defaults();
    sinew_adopt(&own, options);
    checked_job checked;
    if (!sinew_check_job(context, job, &own, &checked))
        return false;
    size_t done = checked.is_direct ? kernels->skin_directly(&checked) : 0;
    return done == checked.vertex_count || deform_from(context, kernels, &checked, &own, done);
}
