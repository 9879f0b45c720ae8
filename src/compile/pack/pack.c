/* Packing a model's clips: each is encoded, measured against its source, and encoded again more
 * finely or coarsely, until the bound holds with little to spare. */
#include "base/math.h"
#include "compile/compiler.h"
#include "compile/pack/misfit.h"
#include "compile/pack/plan.h"
#include "io/text.h"

#include <sinew/compile.h>

/* The share of the bound that the measure may find. The rest covers peaks between its samples. */
#define MEASURED_SHARE 0.97f
/* Between two samples whose mean is above this share of the bound, the measure looks again. */
#define CLOSE_SHARE 0.8f
/* Kernels differ by rounding, so no bound below this share of the coordinates can be promised. */
#define FINEST_BOUND 2e-6f

typedef struct packer {
    sinew_context *context;
    sinew_model *model;
    sinew_packing packing;
    float bound;
    float *joint_allowances; /* by the model's joint, then property */
    const float *channel_allowances;
    misfit_gauge gauge;
} packer;

/* A clip in the making: its plan, where it is measured, and the best encoding so far. */
typedef struct attempt {
    sinew_arena arena;
    pack_plan plan;
    const small_fit *fit;
    time_list times;
    float coarseness, error; /* `coarseness` is 0 until one holds the bound */
} attempt;

static bool find_allowances(sinew_arena *arena, packer *p, const sinew_scene *scene)
{
    const sinew_model_info *info = &p->model->info;
    tolerances leverage;
    p->joint_allowances = SINEW_NEW(arena, float, 3 * (size_t)info->counts.joints);
    if (!p->joint_allowances ||
        !sinew_find_tolerances_within(arena, scene, (sinew_budget){p->bound, false}, &leverage))
        return false;
    /* Those tolerances assume that errors along a chain all add up; here the measure decides. */
    for (size_t joint = 0; joint < info->counts.joints; joint++) {
        uint32_t source = info->source_joints[joint];
        float alone =
            p->bound / (fmaxf(info->size, FLT_MIN) * (leverage.reaches[source] + STAND_IN_REACH));
        float gain = alone / tolerance_of(&leverage, SINEW_ROTATION, source);
        for (sinew_property property = 0; property < SINEW_CHANNEL; property++)
            p->joint_allowances[3 * joint + property] =
                gain * tolerance_of(&leverage, property, source);
    }
    p->channel_allowances = leverage.of_channels;
    return true;
}

static bool begin_attempt(const packer *p, const sinew_clip *clip, float share, attempt *a)
{
    float *allowances = SINEW_NEW(&a->arena, float, clip->track_count);
    for (uint32_t i = 0; allowances && i < clip->track_count; i++) {
        const sinew_track *track = &clip->tracks[i];
        allowances[i] = track->property == SINEW_CHANNEL
                            ? p->channel_allowances[track->target]
                            : p->joint_allowances[3 * (size_t)track->target + track->property];
    }
    a->plan = (pack_plan){.skeleton = p->model->skeleton,
                          .source = clip,
                          .allowances = allowances,
                          .packing = p->packing};
    time_list knots = {0};
    if (!allowances || !sinew_plan_packing(&a->arena, &a->plan, share) ||
        !sinew_append_packed_times(&a->arena, &knots, &a->plan.frames, clip->info.period) ||
        !sinew_append_clip_times(&a->arena, &knots, clip) ||
        !sinew_append_times_between(&a->arena, &knots, &a->times))
        return false;
    for (size_t i = 0; i < knots.count; i++)
        if (!SINEW_PUSH(&a->arena, &a->times, knots.items[i]))
            return false;
    a->times.count = sinew_sort_times(a->times.items, a->times.count);
    if (p->packing == SINEW_PACK_SMALL)
        a->fit = sinew_fit_small(&a->arena, &a->plan, share);
    return p->packing == SINEW_PACK_FAST || a->fit;
}

static sinew_clip *encode(sinew_arena *arena, const attempt *a, float coarseness)
{
    return a->fit ? sinew_pack_small(arena, a->fit, coarseness) : sinew_pack_fast(arena, &a->plan);
}

/* Where nlerp's wobble adds to rounding, a peak may lie a tenth above the samples beside it. */
static bool measure_peaks(sinew_arena *arena, const packer *p, const time_list *times, float *error)
{
    time_list closer = {0};
    const float *found = sinew_gauge_misfit(arena, &p->gauge, times, error);
    for (size_t i = 1; found && *error <= MEASURED_SHARE * p->bound && i < times->count; i++)
        if (found[i - 1] + found[i] > 2 * CLOSE_SHARE * p->bound &&
            !sinew_append_times_between(arena, &(time_list){times->items + i - 1, 2}, &closer))
            return false;
    return found && sinew_gauge_misfit(arena, &p->gauge, &closer, error);
}

/* Gives the error as a share of what the measure may find, and keeps an encoding that holds. */
static bool try_coarseness(packer *p, attempt *a, float coarseness, float *excess)
{
    sinew_arena arena = {.context = p->context};
    float error = 0;
    p->gauge.source.clip = a->plan.source;
    p->gauge.packed.clip = encode(&arena, a, coarseness);
    bool ok = p->gauge.packed.clip && measure_peaks(&arena, p, &a->times, &error);
    sinew_arena_release(&arena);
    *excess = error / (MEASURED_SHARE * p->bound);
    if (ok && *excess <= 1) {
        a->coarseness = coarseness;
        a->error = error;
    }
    return ok;
}

/* The error is nearly proportional to the coarseness, so each try aims just under the bound. */
static bool search(packer *p, attempt *a, float share)
{
    const float coarsest = 1.5f, finest = share / 6, near_enough = 1.06f;
    float coarseness = share, too_coarse = coarsest * near_enough, excess;
    for (int tries = 0; tries < 8 && coarseness >= finest; tries++) {
        if (!try_coarseness(p, a, coarseness, &excess))
            return false;
        if (!(excess <= 1))
            too_coarse = coarseness;
        if (!a->fit || (excess <= 1 && excess * near_enough >= 1) ||
            a->coarseness * near_enough >= too_coarse)
            break;
        coarseness = float_clamp(coarseness * 0.97f / fmaxf(excess, 0.1f), 0, too_coarse / 1.03f);
        if (coarseness <= a->coarseness * 1.01f)
            coarseness = sqrtf(a->coarseness * too_coarse);
    }
    return true;
}

/* Frames would far outnumber the keys of a clip that is minutes long and has fewer than four a
 * second. */
static bool find_sparse(sinew_context *context, const sinew_clip *clip, bool *is_sparse)
{
    enum { HIGHEST_RATE = 240 };
    const double steps = (double)clip->info.period * HIGHEST_RATE;
    sinew_arena scratch = {.context = context};
    time_list keys = {0};
    const bool ok = steps <= sinew_most_steps(0) || sinew_append_clip_times(&scratch, &keys, clip);
    *is_sparse = steps > sinew_most_steps(keys.count);
    sinew_arena_release(&scratch);
    return ok;
}

/* A clip stays keyed, and so exact, if it is sparse, no packing holds the bound, or a small one
 * would be larger. */
static sinew_clip *pack_clip(packer *p, const sinew_clip *source)
{
    static const float shares[] = {0.4f, 0.15f, 0.04f};
    sinew_arena *arena = &p->model->arena;
    bool is_sparse;
    if (!find_sparse(p->context, source, &is_sparse))
        return NULL;
    for (size_t i = 0; !is_sparse && i < SINEW_COUNT(shares); i++) {
        attempt a = {.arena = {.context = p->context}};
        bool ok = begin_attempt(p, source, shares[i], &a) && search(p, &a, shares[i]);
        const sinew_clip *draft =
            ok && a.coarseness > 0 ? encode(&a.arena, &a, a.coarseness) : NULL;
        bool worthwhile = draft && (!a.fit || draft->storage.bytes < source->storage.bytes);
        sinew_clip *clip = worthwhile ? encode(arena, &a, a.coarseness) : NULL;
        sinew_arena_release(&a.arena);
        if (clip)
            clip->storage.error = a.error;
        if (!ok || worthwhile || (a.coarseness > 0 && !draft))
            return clip;
        if (draft)
            break;
    }
    return sinew_clip_build(arena, &source->info, source->tracks, source->track_count, NULL);
}

static bool choose_bound(packer *p, sinew_budget budget)
{
    const sinew_model_info *info = &p->model->info;
    float size = info->size > 0 ? info->size : 1;
    if (!(budget.amount >= 0 && budget.amount <= FLT_MAX))
        return sinew_fail(p->context, "the largest error must be a finite amount");
    p->bound = budget.amount == 0 ? size * (p->packing == SINEW_PACK_FAST ? 1e-4f : 5e-5f)
                                  : budget.amount * (budget.of_size ? size : 1);
    if (p->bound >= FINEST_BOUND * size * 0.999f)
        return true;
    char best[SINEW_NUMBER_BYTES];
    return sinew_fail(p->context,
                      "floats cannot hold so small an error: the best reachable is 0.0002%% of the "
                      "size, or %s mm",
                      sinew_format_float(best, ceilf(FINEST_BOUND * size * 1e7f) / 1e4f));
}

static bool pack_clips(sinew_arena *scratch, packer *p, const sinew_scene *scene,
                       sinew_budget budget)
{
    sinew_model *model = p->model;
    const sinew_clip **clips =
        SINEW_NEW(&model->arena, const sinew_clip *, model->info.counts.clips);
    if (!clips || !choose_bound(p, budget) || !find_allowances(scratch, p, scene) ||
        !sinew_prepare_gauge(scratch, model, p->bound, &p->gauge))
        return false;
    for (uint32_t i = 0; i < model->info.counts.clips; i++) {
        clips[i] = pack_clip(p, model->clips[i]);
        if (!clips[i])
            return sinew_blame(p->context, "clip \"%s\"", model->clips[i]->info.name);
    }
    model->clips = clips;
    return true;
}

sinew_model *sinew_scene_pack(sinew_context *context, const sinew_scene *scene,
                              const sinew_pack_options *options)
{
    sinew_pack_options own = sinew_pack_defaults();
    sinew_adopt(&own, options);
    if (own.packing != SINEW_PACK_SMALL && own.packing != SINEW_PACK_FAST)
        return sinew_scene_compile(context, scene);

    sinew_arena scratch = {.context = context};
    packer p = {.context = context,
                .model = sinew_compile_model(context, scene, &scratch),
                .packing = own.packing};
    bool ok = p.model && pack_clips(&scratch, &p, scene, own.max_error);
    sinew_arena_release(&scratch);
    if (!ok)
        sinew_model_destroy(p.model);
    return ok ? p.model : NULL;
}
