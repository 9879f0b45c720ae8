/* Keys that hold whole transforms. */
#include "anim/track.h"
#include "base/math.h"
#include "formats/collada/animation.h"

bool sinew_dae_start_poses(sinew_arena *arena, size_t most, pose_keys *poses)
{
    *poses = (pose_keys){.times = SINEW_NEW(arena, float, most)};
    for (sinew_property property = 0; property < SINEW_CHANNEL; property++) {
        poses->values[property] =
            sinew_arena_new(arena, most, property_width(property) * sizeof(float));
        if (!poses->values[property])
            return false;
    }
    return poses->times != NULL;
}

void sinew_dae_append_pose(pose_keys *poses, float time, const sinew_transform *pose)
{
    size_t key = poses->count++;
    poses->times[key] = time;
    vec3_store(poses->values[SINEW_TRANSLATION] + 3 * key, pose->translation);
    quat_store(poses->values[SINEW_ROTATION] + 4 * key, pose->rotation);
    vec3_store(poses->values[SINEW_SCALE] + 3 * key, pose->scale);
}

sinew_track sinew_dae_pose_track(const pose_keys *poses, sinew_property property)
{
    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.key_count = poses->count;
    track.times = poses->times;
    track.values = poses->values[property];
    return track;
}

sinew_transform sinew_dae_pose_at(const pose_keys *poses, float time)
{
    float values[3][4];
    key_place place = sinew_keys_locate(poses->times, poses->count, time);
    for (int property = 0; property < 3; property++) {
        sinew_track track = sinew_dae_pose_track(poses, (sinew_property)property);
        sinew_track_interpolate(&track, place, values[property]);
    }
    return (sinew_transform){vec3_load(values[0]), quat_load(values[1]), vec3_load(values[2])};
}
