/* Choosing a small clip's values, and the splines that leave them the least to say. */
#include "base/math.h"
#include "compile/pack/small.h"
#include "compile/pack/spline.h"

enum { WIDEST_KNOT_SHIFT = 7 };

/* Where the `index`th value's component goes: rotations have three rows for each eight. */
static small_value *place_value(small_fit *fit, bool rotation, uint32_t index, uint32_t component)
{
    uint32_t rotations = fit->tracks.rotation_count, group = index / SINEW_LANES,
             lane = index % SINEW_LANES;
    uint32_t used = SINEW_MIN(rotations - group * SINEW_LANES, SINEW_LANES);
    small_value *value =
        rotation ? &fit->values[3 * SINEW_LANES * (size_t)group + component * used + lane]
                 : &fit->values[3 * (size_t)rotations + index];
    value->row = rotation ? 3 * group + component : 3 * groups_for(rotations) + group;
    value->lane = lane;
    return value;
}

/* Stereographic projection from w = -1. A rotation that heads that way changes to its other sign.
 */
static void project_rotation(small_fit *fit, const planned_track *track, uint32_t index)
{
    uint32_t frame_count = fit->plan->frames.frame_count;
    small_value *axes[3] = {place_value(fit, true, index, 0), place_value(fit, true, index, 1),
                            place_value(fit, true, index, 2)};
    float sign = 1;
    double squares = 0;
    for (size_t frame = 0; frame < frame_count; frame++) {
        const float *q = track->values + 4 * frame;
        sign = sign * q[3] < -0.6f ? -sign : sign;
        for (int i = 0; i < 3; i++) {
            float coordinate = axes[i]->samples[frame] = sign * q[i] / (1 + sign * q[3]);
            squares += coordinate * coordinate;
        }
    }
    /* A move of d at the point p is a turn of 4 d / (1 + p.p). */
    for (int i = 0; i < 3; i++)
        axes[i]->allowance = track->allowance * (float)(1 + squares / frame_count) / 4;
}

/* Sends the `index`th rotation, counted through the sources, to its place in the pose. */
static void add_to_patches(small_tracks *small, small_patch *patches, size_t index, size_t slot)
{
    const small_patch next = {(uint32_t)(index / SINEW_LANES),
                              (uint32_t)(slot / GROUP_FLOATS),
                              {-1, -1, -1, -1, -1, -1, -1, -1}};
    const small_patch *last = small->patch_count ? &patches[small->patch_count - 1] : NULL;
    if (!last || last->source != next.source || last->group != next.group)
        patches[small->patch_count++] = next;
    patches[small->patch_count - 1].picks[slot % SINEW_LANES] = (int8_t)(index % SINEW_LANES);
}

static bool is_at_rest(const pack_plan *plan, const planned_track *track)
{
    bool same = true;
    for (size_t i = 0; i < track->width; i++)
        same = same && track->values[i] == plan->skeleton->rest[track->slot + i * SINEW_LANES];
    return same;
}

static void gather_rotations(small_fit *fit, float *stills, small_patch *patches)
{
    const pack_plan *plan = fit->plan;
    const planned_track *first = plan->tracks.items, *end = SINEW_END(&plan->tracks);
    small_tracks *small = &fit->tracks;
    uint32_t moving = 0;
    for (const planned_track *track = first; track != end; track++) {
        if (track->width == 4 && track->moves[0]) {
            add_to_patches(small, patches, moving, track->slot);
            project_rotation(fit, track, moving++);
        }
    }
    for (const planned_track *track = first; track != end; track++) {
        if (track->width < 4 || track->moves[0] || is_at_rest(plan, track))
            continue;
        size_t still = small->still_count++;
        add_to_patches(small, patches, groups_for(moving) * SINEW_LANES + still, track->slot);
        for (size_t i = 0; i < 4; i++)
            stills[(still / SINEW_LANES * 4 + i) * SINEW_LANES + still % SINEW_LANES] =
                track->values[i];
    }
    small->stills = stills;
    small->patches = patches;
}

static void gather_scalars(small_fit *fit, small_constant *constants, uint32_t *slots)
{
    const pack_plan *plan = fit->plan;
    small_tracks *small = &fit->tracks;
    uint32_t scalars = 0;
    for (const planned_track *track = plan->tracks.items; track != SINEW_END(&plan->tracks);
         track++) {
        for (size_t i = 0; track->width < 4 && i < track->width; i++) {
            uint32_t slot = (uint32_t)(track->slot + i * SINEW_LANES);
            if (!track->moves[i]) {
                if (track->values[i] != plan->skeleton->rest[slot])
                    constants[small->constant_count++] = (small_constant){slot, track->values[i]};
                continue;
            }
            slots[scalars] = slot;
            small_value *value = place_value(fit, false, scalars++, 0);
            value->allowance = track->allowance;
            for (size_t frame = 0; frame < plan->frames.frame_count; frame++)
                value->samples[frame] = track->values[4 * frame + i];
        }
    }
    small->constants = constants;
    small->slots = slots;
}

static bool choose_values(sinew_arena *arena, small_fit *fit)
{
    const pack_plan *plan = fit->plan;
    small_tracks *small = &fit->tracks;
    for (const planned_track *track = plan->tracks.items; track != SINEW_END(&plan->tracks);
         track++) {
        small->rotation_count += track->width == 4 && track->moves[0];
        for (size_t i = 0; track->width < 4 && i < track->width; i++)
            small->scalar_count += track->moves[i];
    }
    small_constant *constants = SINEW_NEW(arena, small_constant, 4 * plan->tracks.count);
    uint32_t *slots = SINEW_NEW(arena, uint32_t, small->scalar_count);
    float *stills = SINEW_NEW(arena, float, 4 * (plan->tracks.count + SINEW_LANES));
    small_patch *patches = SINEW_NEW(arena, small_patch, plan->tracks.count);
    fit->values = SINEW_NEW(arena, small_value, small_value_count(small));
    if (!constants || !slots || !stills || !patches || !fit->values)
        return false;
    for (small_value *value = fit->values; value < fit->values + small_value_count(small);
         value++) {
        value->samples = SINEW_NEW(arena, float, plan->frames.frame_count);
        value->residuals = SINEW_NEW(arena, float, plan->frames.frame_count);
        value->peaks = SINEW_NEW(arena, float, small_segment_count(plan->frames.frame_count));
        if (!value->samples || !value->residuals || !value->peaks)
            return false;
    }
    gather_rotations(fit, stills, patches);
    gather_scalars(fit, constants, slots);
    return true;
}

/* Writes its knots `stride` apart, and finds the residuals that the decoder's own spline leaves. */
static void fit_value(const spline_fitter *fitter, small_value *value, int16_t *knots,
                      size_t stride)
{
    sinew_spline_fit(fitter, value->samples);
    double least = fitter->knots[0], most = least;
    for (uint32_t i = 1; i < fitter->knot_count; i++) {
        least = SINEW_MIN(least, fitter->knots[i]);
        most = SINEW_MAX(most, fitter->knots[i]);
    }
    value->offset = (float)((least + most) / 2);
    value->knot_scale =
        (float)fmax(fmax(most - value->offset, value->offset - least) / INT16_MAX, FLT_MIN);
    for (size_t i = 0; i < fitter->knot_count; i++)
        knots[i * stride] = (int16_t)lround((fitter->knots[i] - value->offset) / value->knot_scale);

    memset(value->peaks, 0, small_segment_count(fitter->frame_count) * sizeof *value->peaks);
    for (uint32_t frame = 0; frame < fitter->frame_count; frame++) {
        float w[3], *peak = &value->peaks[frame / SEGMENT_FRAMES];
        const int16_t *at = knots + spline_locate(fitter, frame, w) * stride;
        float spline =
            (float)at[0] * w[0] + (float)at[stride] * w[1] + (float)at[2 * stride] * w[2];
        value->residuals[frame] =
            value->samples[frame] - (spline * value->knot_scale + value->offset);
        *peak = SINEW_MAX(*peak, fabsf(value->residuals[frame]));
    }
}

/* Fits every value with knots 2^shift frames apart, and counts the bits that the clip would take.
 */
static bool fit_all(sinew_arena *arena, small_fit *fit, uint32_t shift, float coarseness,
                    uint64_t *bits)
{
    uint32_t frame_count = fit->plan->frames.frame_count;
    size_t value_count = small_value_count(&fit->tracks);
    spline_fitter fitter;
    fit->tracks.knot_shift = shift;
    int16_t *knots =
        SINEW_NEW(arena, int16_t, (size_t)small_knot_shorts(&fit->tracks, frame_count));
    fit->tracks.knots = knots;
    if (!knots || !sinew_spline_prepare(arena, frame_count, shift, &fitter))
        return false;

    *bits = 16 * (uint64_t)fitter.knot_count * value_count;
    for (size_t i = 0; i < value_count; i++) {
        small_value *value = &fit->values[i];
        fit_value(&fitter, value, knots + i, value_count);
        for (uint32_t first = 0; first < frame_count; first += SEGMENT_FRAMES)
            *bits += (uint64_t)SINEW_MIN(frame_count - first, SEGMENT_FRAMES) *
                     nibble_width(width_nibble(value->peaks[first / SEGMENT_FRAMES] /
                                               (coarseness * value->allowance)));
    }
    return true;
}

small_fit *sinew_fit_small(sinew_arena *arena, const pack_plan *plan, float likely_coarseness)
{
    small_fit *fit = SINEW_NEW(arena, small_fit, 1);
    if (!fit)
        return NULL;
    fit->plan = plan;
    if (!choose_values(arena, fit))
        return NULL;
    uint32_t best = 1;
    uint64_t bits, fewest = UINT64_MAX;
    for (uint32_t shift = 1; shift <= WIDEST_KNOT_SHIFT && shift <= best + 2; shift++) {
        if (!fit_all(arena, fit, shift, likely_coarseness, &bits))
            return NULL;
        best = bits < fewest ? shift : best;
        fewest = SINEW_MIN(bits, fewest);
    }
    return fit_all(arena, fit, best, likely_coarseness, &bits) ? fit : NULL;
}
