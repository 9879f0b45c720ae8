#include "anim/clip.h"

#include "base/math.h"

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

static int first_row(sinew_property property)
{
    return property == SINEW_TRANSLATION ? ROW_TRANSLATION
           : property == SINEW_ROTATION  ? ROW_ROTATION
                                         : ROW_SCALE;
}

static void read_target(const sinew_pose *pose, const sinew_track *track, float value[4])
{
    if (track->property == SINEW_CHANNEL)
        value[0] = pose->channels[track->target];
    else
        joint_read(pose->groups, track->target, first_row(track->property), value,
                   property_width(track->property));
}

static void write_target(sinew_pose *pose, const sinew_track *track, const float value[4])
{
    if (track->property == SINEW_CHANNEL)
        pose->channels[track->target] = value[0];
    else if (track->property == SINEW_ROTATION)
        joint_write(pose->groups, track->target, ROW_ROTATION, value, 4);
    else
        joint_write(pose->groups, track->target, first_row(track->property), value, 3);
}

bool sinew_clip_sample(const sinew_clip *clip, float seconds, sinew_pose *pose)
{
    if (clip->joint_count > pose->skeleton->joint_count ||
        clip->channel_count > pose->skeleton->channel_count)
        return false;
    sinew_pose_reset(pose);
    float time = float_clamp(seconds, 0, clip->info.period);

    const float *searched = NULL;
    key_place place = {0};
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const sinew_track *track = &clip->tracks[i];
        float value[4] = {0};
        if (track->interpolation == SINEW_CURVES) {
            read_target(pose, track, value);
            sinew_track_evaluate(track, time, value);
        } else {
            if (track->times != searched)
                place = sinew_keys_locate(track->times, track->key_count, time);
            searched = track->times;
            sinew_track_interpolate(track, place, value);
        }
        write_target(pose, track, value);
    }
    return true;
}
