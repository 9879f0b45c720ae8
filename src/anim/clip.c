#include "anim/clip.h"

#include "anim/kernels.h"
#include "base/math.h"

#include <sinew/blend.h>

const sinew_clip_info *sinew_clip_describe(const sinew_clip *clip)
{
    return &clip->info;
}

uint32_t sinew_clip_track_count(const sinew_clip *clip)
{
    return clip->track_count;
}

const sinew_track *sinew_clip_track(const sinew_clip *clip, uint32_t index)
{
    return index < clip->track_count ? &clip->tracks[index] : NULL;
}

const sinew_clip_storage *sinew_clip_describe_storage(const sinew_clip *clip)
{
    return &clip->storage;
}

static void sample_keyed(const sinew_clip *clip, float time, sinew_pose *pose)
{
    const float *searched = NULL;
    key_place place = {0};
    for (const sinew_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        float *target =
            pose_floats(pose) + track_slot(pose->skeleton, track->property, track->target);
        size_t width = (size_t)property_width(track->property);
        float value[4] = {0};
        if (track->interpolation == SINEW_CURVES) {
            for (size_t i = 0; i < width; i++)
                value[i] = target[i * SINEW_LANES];
            sinew_track_evaluate(track, time, value);
        } else {
            if (track->times != searched)
                place = sinew_keys_locate(track->times, track->key_count, time);
            searched = track->times;
            sinew_track_interpolate(track, place, value);
        }
        for (size_t i = 0; i < width; i++)
            target[i * SINEW_LANES] = value[i];
    }
}

bool sinew_clip_sample(const sinew_clip *clip, float seconds, sinew_pose *pose)
{
    const sinew_skeleton *skeleton = pose->skeleton;
    if (!clip || !clip_fits(clip, skeleton))
        return false;
    if (clip->storage.packing == SINEW_PACK_FAST) {
        blend_task task = whole_pose_task(pose);
        blend_term term = fast_term(&clip->fast, clip_locate(clip, seconds), 1);
        skeleton->kernels->add_terms(&task, &term, 1, true);
        skeleton->kernels->finish(&task);
    } else {
        sinew_pose_reset(pose);
        if (clip->storage.packing == SINEW_PACK_SMALL)
            skeleton->kernels->sample_small(&clip->small, clip_locate(clip, seconds),
                                            pose_floats(pose));
    }
    sample_keyed(clip, float_clamp(seconds, 0, clip->info.period), pose);
    return !clip->reference || sinew_pose_subtract(pose, clip->reference, pose);
}
