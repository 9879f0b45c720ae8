/* Joints, poses and clips. */
#include "base/math.h"
#include "formats/iqm/reader.h"
#include "formats/z_up.h"
#include "io/bytes.h"
#include "io/counted.h"

enum { MOST_CHANNELS = 10, LOOP_FLAG = 1, UNSTATED_RATE = 25 };

/* How one joint's transform is packed into each frame. */
typedef struct iqm_pose {
    uint32_t parent, mask;
    size_t column; /* of its first stored channel */
    float offsets[MOST_CHANNELS], scales[MOST_CHANNELS];
} iqm_pose;

static uint32_t load_parent(const uint8_t *at)
{
    return load_u32(at) > INT32_MAX ? SINEW_NONE : load_u32(at);
}

static sinew_transform make_transform(const iqm_reader *r, const float *channels)
{
    sinew_vec3 axis = vec3_load(channels + 3);
    float w = r->header.version == 1 ? -sqrtf(fmaxf(1 - vec3_dot(axis, axis), 0)) : channels[6];
    sinew_quat rotation = quat_normalize((sinew_quat){axis.x, axis.y, axis.z, w});
    return transform_from_z_up((sinew_transform){vec3_load(channels), rotation,
                                                 vec3_load(channels + r->channel_count - 3)});
}

static sinew_transform decode_pose(const iqm_reader *r, const iqm_pose *pose, size_t frame)
{
    float channels[MOST_CHANNELS];
    size_t cell = frame * r->header.frame_width + pose->column;
    for (size_t i = 0; i < MOST_CHANNELS; i++) {
        channels[i] = pose->offsets[i];
        if (pose->mask >> i & 1)
            channels[i] +=
                pose->scales[i] * (float)load_u16(iqm_record(r, r->header.frames_at, cell++, 2));
    }
    return make_transform(r, channels);
}

static bool read_poses(const iqm_reader *r, iqm_pose *poses)
{
    const iqm_header *h = &r->header;
    size_t column = 0, row_bytes = 4 * r->channel_count;
    for (uint32_t i = 0; i < h->pose_count; i++) {
        const uint8_t *at = iqm_record(r, h->poses_at, i, iqm_pose_bytes(r));
        iqm_pose *pose = &poses[i];
        *pose =
            (iqm_pose){load_parent(at), load_u32(at + 4) & ((1U << r->channel_count) - 1), column};
        memcpy(pose->offsets, at + 8, row_bytes);
        memcpy(pose->scales, at + 8 + row_bytes, row_bytes);
        if (!floats_are_finite(pose->offsets, MOST_CHANNELS))
            return sinew_fail(r->context, "pose %u: it holds NaN or infinity", i);
        for (uint32_t bits = pose->mask; bits; bits &= bits - 1)
            column++;
    }
    return h->frame_count == 0 || column == h->frame_width ||
           sinew_fail(r->context, "header: a frame has %u %s, but the poses use %zu",
                      COUNTED(h->frame_width, "channel", "channels"), column);
}

static bool read_joint(const iqm_reader *r, uint32_t index, sinew_joint *joint)
{
    const uint8_t *at = iqm_record(r, r->header.joints_at, index, iqm_joint_bytes(r));
    float channels[MOST_CHANNELS] = {0};
    memcpy(channels, at + 8, 4 * r->channel_count);
    if (!floats_are_finite(channels, MOST_CHANNELS))
        return sinew_fail(r->context, "its transform holds NaN or infinity");
    joint->name = sinew_iqm_text(r, load_u32(at));
    joint->parent = load_parent(at + 4);
    joint->rest = make_transform(r, channels);
    return joint->name != NULL;
}

/* A file of animation alone has only poses: its joints have no names, and rest in the first frame.
 */
static bool add_joints(const iqm_reader *r, const iqm_pose *poses)
{
    const iqm_header *h = &r->header;
    if (h->joint_count && h->pose_count && h->joint_count != h->pose_count)
        return sinew_fail(r->context, "header: it has %u %s for %u %s",
                          COUNTED(h->pose_count, "pose", "poses"),
                          COUNTED(h->joint_count, "joint", "joints"));
    for (uint32_t i = 0; i < SINEW_MAX(h->joint_count, h->pose_count); i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.kind = SINEW_JOINT_BONE;
        if (h->joint_count == 0) {
            joint.parent = poses[i].parent;
            joint.rest =
                h->frame_count ? decode_pose(r, &poses[i], 0) : make_transform(r, poses[i].offsets);
        } else if (!read_joint(r, i, &joint)) {
            return sinew_blame(r->context, "joint %u", i);
        }
        if (joint.parent != SINEW_NONE && joint.parent >= i)
            return sinew_fail(r->context, "joint %u: its parent, %u, does not come before it", i,
                              joint.parent);
        if (h->pose_count && poses[i].parent != joint.parent)
            return sinew_fail(r->context, "joint %u: its pose has another parent", i);
        if (sinew_scene_add_joint(r->source->scene, &joint) == SINEW_NONE)
            return false;
    }
    return true;
}

/* A joint's three tracks. What the frames do not store gets one key. */
static bool read_tracks(const iqm_reader *r, sinew_arena *arena, const iqm_clip *clip,
                        const iqm_pose *pose, uint32_t key_count, sinew_track tracks[3])
{
    uint32_t scale_bits = 7U << (r->channel_count - 3);
    const uint32_t stored[3] = {pose->mask & 7, pose->mask & ~(7 | scale_bits),
                                pose->mask & scale_bits};
    if (pose->mask == 0)
        key_count = 1;
    sinew_vec3 *translations = sinew_arena_take(arena, key_count, sizeof *translations);
    sinew_quat *rotations = sinew_arena_take(arena, key_count, sizeof *rotations);
    sinew_vec3 *scales = sinew_arena_take(arena, key_count, sizeof *scales);
    if (!translations || !rotations || !scales)
        return false;
    for (uint32_t key = 0; key < key_count; key++) {
        sinew_transform t = decode_pose(r, pose, clip->first_frame + key % clip->frame_count);
        translations[key] = t.translation;
        rotations[key] = t.rotation;
        scales[key] = t.scale;
    }
    const void *values[3] = {translations, rotations, scales};
    for (int i = 0; i < 3; i++) {
        tracks[i] = sinew_track_defaults();
        tracks[i].property = (sinew_property)i;
        tracks[i].key_count = stored[i] ? key_count : 1;
        tracks[i].values = values[i];
    }
    return true;
}

static bool add_clip(const iqm_reader *r, sinew_arena *arena, const iqm_clip *clip,
                     const iqm_pose *poses, sinew_clip_info *info)
{
    uint32_t key_count = r->header.frame_width ? clip->frame_count + info->loops : 1;
    uint32_t track_count = clip->frame_count ? 3 * r->header.pose_count : 0;
    float *times = SINEW_NEW(arena, float, key_count);
    sinew_track *tracks = SINEW_NEW(arena, sinew_track, track_count);
    if (!times || !tracks)
        return false;
    for (uint32_t key = 0; key < key_count; key++)
        times[key] = (float)key / clip->rate;
    for (uint32_t i = 0; i < track_count; i++) {
        if (i % 3 == 0 && !read_tracks(r, arena, clip, &poses[i / 3], key_count, &tracks[i]))
            return false;
        tracks[i].target = i / 3;
        tracks[i].times = times;
    }
    info->end = clip->frame_count ? (float)(clip->frame_count - 1) / clip->rate : 0;
    info->period = info->loops ? (float)clip->frame_count / clip->rate : info->end;
    return sinew_scene_add_clip(r->source->scene, info, tracks, track_count) != SINEW_NONE;
}

static bool read_clip(const iqm_reader *r, iqm_clip clip, const iqm_pose *poses, uint32_t *rateless)
{
    sinew_clip_info info = sinew_clip_defaults();
    info.name = sinew_iqm_text(r, clip.name);
    info.loops = clip.flags & LOOP_FLAG;
    if (!info.name)
        return false;
    if ((uint64_t)clip.first_frame + clip.frame_count > r->header.frame_count)
        return sinew_fail(r->context, "it plays %u %s from %u, but there are %u",
                          COUNTED(clip.frame_count, "frame", "frames"), clip.first_frame,
                          r->header.frame_count);
    if (!(clip.rate > 0 && isfinite(clip.rate))) {
        *rateless += clip.frame_count > 1;
        clip.rate = UNSTATED_RATE;
    }
    sinew_arena arena = {.context = r->context};
    bool ok = add_clip(r, &arena, &clip, poses, &info);
    sinew_arena_release(&arena);
    return ok;
}

bool sinew_iqm_read_motion(const iqm_reader *r)
{
    const iqm_header *h = &r->header;
    iqm_pose *poses = SINEW_NEW(r->scratch, iqm_pose, h->pose_count);
    if (!poses || !read_poses(r, poses) || !add_joints(r, poses))
        return false;
    /* Frames that no animation names are one clip. */
    uint32_t count = h->clip_count ? h->clip_count : h->frame_count && h->pose_count, rateless = 0;
    for (uint32_t i = 0; i < count; i++) {
        iqm_clip clip = {.frame_count = h->frame_count};
        if (h->clip_count)
            memcpy(&clip, iqm_record(r, h->clips_at, i, sizeof clip), sizeof clip);
        if (!read_clip(r, clip, poses, &rateless))
            return sinew_blame(r->context, "animation %u", i);
    }
    if (rateless)
        sinew_warn(r->context, "%u %s at %d frames a second",
                   COUNTED(rateless, "animation has no frame rate, and plays",
                           "animations have no frame rate, and play"),
                   UNSTATED_RATE);
    return true;
}
