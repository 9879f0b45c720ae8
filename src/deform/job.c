#include "deform/job.h"

#include "base/math.h"

static bool take_once(sinew_context *context, const sinew_stream *stream, sinew_stream *place)
{
    if (place->components > 0)
        return sinew_fail(context, "it is a second stream of %s", sinew_usage_name(stream->usage));
    *place = *stream;
    return true;
}

static bool take_input(sinew_context *context, const sinew_stream *stream, checked_job *job)
{
    if (stream->usage < DEFORMED_USAGES)
        return take_once(context, stream, &job->inputs[stream->usage]);
    if (stream->usage == SINEW_USAGE_SHARE)
        return take_once(context, stream, &job->shares);
    if (stream->usage != SINEW_USAGE_JOINTS && stream->usage != SINEW_USAGE_WEIGHTS)
        return true;
    for (uint32_t i = 0; i < SINEW_MAX_INFLUENCE_SETS; i++) {
        influence_set *set = &job->sets[i];
        sinew_stream *place = stream->usage == SINEW_USAGE_JOINTS ? &set->joints : &set->weights;
        if (place->components == 0) {
            *place = *stream;
            job->set_count = SINEW_MAX(job->set_count, i + 1);
            return true;
        }
    }
    return sinew_fail(context, "there are more than %d streams of %s", SINEW_MAX_INFLUENCE_SETS,
                      sinew_usage_name(stream->usage));
}

static bool take_output(sinew_context *context, const sinew_stream *stream, checked_job *job)
{
    if (stream->usage >= DEFORMED_USAGES)
        return sinew_fail(context, "%s are not deformed", sinew_usage_name(stream->usage));
    job->usage_count = SINEW_MAX(job->usage_count, (uint32_t)stream->usage + 1);
    return take_once(context, stream, &job->outputs[stream->usage]);
}

static bool take_streams(sinew_context *context, const sinew_deform_job *given, checked_job *job)
{
    for (uint32_t i = 0; given->inputs && i < given->input_count; i++)
        if (!sinew_check_stream(context, &given->inputs[i], job->vertex_count) ||
            !take_input(context, &given->inputs[i], job))
            return sinew_blame(context, "input %u", i);
    for (uint32_t i = 0; given->outputs && i < given->output_count; i++)
        if (!sinew_check_stream(context, &given->outputs[i], job->vertex_count) ||
            !take_output(context, &given->outputs[i], job))
            return sinew_blame(context, "output %u", i);
    if (job->usage_count == 0)
        return sinew_fail(context, "there are no outputs");
    for (sinew_usage usage = 0; (uint32_t)usage < job->usage_count; usage++)
        if (job->inputs[usage].components == 0)
            return sinew_fail(context, "there are no %s among the inputs", sinew_usage_name(usage));
    return true;
}

static void find_layout(checked_job *job)
{
    sinew_usage last = (sinew_usage)(job->usage_count - 1);
    uintptr_t start = (uintptr_t)job->outputs[SINEW_USAGE_POSITION].data;
    job->layout = (sinew_layout)(row_of(last) + components_of(last));
    job->interleaved = start % sizeof(float) == 0;
    for (sinew_usage usage = 0; usage <= last; usage++)
        if (job->outputs[usage].stride != job->layout * sizeof(float) ||
            (uintptr_t)job->outputs[usage].data != start + row_of(usage) * sizeof(float))
            job->interleaved = false;
}

/* What is absent becomes a stream that repeats one value. */
static bool complete_influences(sinew_context *context, const sinew_deform_job *given,
                                checked_job *job)
{
    static const sinew_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    static const uint8_t first_joint = 0;
    static const float whole = 1;
    bool has_palette = given->palette && given->matrix_count > 0;
    if (job->set_count > 0 && !has_palette)
        return sinew_fail(context, "there are joints or weights, but no palette");
    job->palette = has_palette ? given->palette : &identity;
    job->matrix_count = has_palette ? given->matrix_count : 1;

    influence_set *first = job->sets;
    if (job->set_count == 0) {
        first->joints = (sinew_stream){SINEW_USAGE_JOINTS, SINEW_UINT8, 1, &first_joint};
        job->set_count = 1;
    }
    if (job->set_count == 1 && first->joints.components == 1 && first->weights.components == 0)
        first->weights = (sinew_stream){SINEW_USAGE_WEIGHTS, SINEW_FLOAT32, 1, &whole};
    for (uint32_t i = 0; i < job->set_count; i++)
        if (job->sets[i].joints.components != job->sets[i].weights.components)
            return sinew_fail(
                context, "set %u gives a vertex joints and weights in unequal numbers, %u and %u",
                i, job->sets[i].joints.components, job->sets[i].weights.components);
    return true;
}

static bool choose_method(sinew_context *context, const sinew_deform_options *options,
                          checked_job *job)
{
    bool has_shares = job->shares.components > 0;
    if ((unsigned)options->skinning > SINEW_SKINNING_MIXED ||
        (unsigned)options->normals > SINEW_NORMALS_EXACT)
        return sinew_fail(context, "the method for skinning or for normals is unknown");
    if (options->skinning == SINEW_SKINNING_MIXED && !has_shares)
        return sinew_fail(context, "the skinning is mixed, but there are no shares to mix by");
    job->method = options->skinning;
    if (job->method == SINEW_SKINNING_DEFAULT)
        job->method = has_shares ? SINEW_SKINNING_MIXED : SINEW_SKINNING_LINEAR;
    return true;
}

static bool check_morph(sinew_context *context, const sinew_morph *morph, uint32_t vertex_count)
{
    uint32_t falls = 0;
    for (uint32_t i = 1; morph->vertices && i < morph->count; i++)
        falls |= morph->vertices[i] <= morph->vertices[i - 1];
    if (falls)
        return sinew_fail(context, "its vertices are not in rising order");
    if (morph->count == 0)
        return true;
    uint32_t last = morph->vertices ? morph->vertices[morph->count - 1] : morph->count - 1;
    return last < vertex_count ||
           sinew_fail(context, "it moves vertex %u of %u", last, vertex_count);
}

/* Only live targets are read, so that the others cost nothing. */
static bool take_morphs(sinew_context *context, const sinew_deform_job *given, uint32_t most,
                        checked_job *job)
{
    uint32_t count = given->morphs && given->morph_weights ? given->morph_count : 0;
    size_t bad = sinew_first_not_finite(given->morph_weights, count);
    if (bad < count)
        return sinew_fail(context, "the weight of morph target %zu is NaN or infinite", bad);
    job->morphs = given->morphs;
    sinew_find_live_morphs(&job->live, given->morph_weights, count, most);
    for (uint32_t nth = 0, index = 0; next_live_morph(&job->live, nth, &index); nth++)
        if (!check_morph(context, &job->morphs[index], job->vertex_count))
            return sinew_blame(context, "morph target %u", index);
    if (given->dropped_weight)
        *given->dropped_weight = job->live.dropped;
    return true;
}

bool sinew_check_job(sinew_context *context, const sinew_deform_job *job,
                     const sinew_deform_options *options, checked_job *checked)
{
    sinew_deform_job given = sinew_deform_job_defaults();
    sinew_adopt(&given, job);
    *checked = (checked_job){.vertex_count = given.vertex_count};
    if (!take_streams(context, &given, checked))
        return false;
    find_layout(checked);
    if (!complete_influences(context, &given, checked) ||
        !choose_method(context, options, checked) ||
        !take_morphs(context, &given, options->max_morphs, checked))
        return false;
    checked->is_direct =
        checked->method == SINEW_SKINNING_LINEAR && checked->set_count == 1 &&
        checked->live.listed == 0 && checked->outputs[SINEW_USAGE_POSITION].data &&
        (checked->layout == SINEW_LAYOUT_POSITION ||
         (checked->layout == SINEW_LAYOUT_NORMAL && options->normals == SINEW_NORMALS_FAST));
    return true;
}
