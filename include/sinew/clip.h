/* A clip: tracks that drive joints and channels over time. It is immutable and keeps no cursor, so
 * threads may share it and a seek costs nothing. */
#ifndef SINEW_CLIP_H
#define SINEW_CLIP_H

#include "pose.h"

typedef struct sinew_clip sinew_clip;

/* What a track drives, and how many floats a value of it has. */
typedef enum sinew_property {
    SINEW_TRANSLATION, /* 3 */
    SINEW_ROTATION,    /* 4: a quaternion */
    SINEW_SCALE,       /* 3 */
    SINEW_CHANNEL      /* 1 */
} sinew_property;

typedef enum sinew_interpolation {
    SINEW_LINEAR, /* rotations slerp along the short arc */
    SINEW_STEP,   /* a key holds from its own time until the next key's */
    SINEW_CUBIC,  /* Hermite: a key is three values, in-slope, value and out-slope, per second */
    SINEW_CURVES  /* one scalar curve for each component; rotations are Euler angles */
} sinew_interpolation;

/* How a scalar curve goes from a key to the next. */
typedef enum sinew_segment {
    SINEW_SEGMENT_LINEAR,
    SINEW_SEGMENT_CONSTANT,
    SINEW_SEGMENT_BEZIER
} sinew_segment;

/* Handles are points (time, value), not offsets from the key. A Bezier segment runs from a key by
 * its `out` handle and the next key's `in` handle; their times lie within the segment. */
typedef struct sinew_curve_key {
    float time, value;
    sinew_vec2 in, out;
    sinew_segment segment;
} sinew_curve_key;

/* A curve with no keys leaves its component at rest; an Euler angle with none is 0. */
typedef struct sinew_curve {
    const sinew_curve_key *keys;
    uint32_t key_count;
} sinew_curve;

/* The first letter acts first, about fixed axes: XYZ is the matrix Rz Ry Rx. */
typedef enum sinew_euler_order {
    SINEW_EULER_XYZ,
    SINEW_EULER_XZY,
    SINEW_EULER_YZX,
    SINEW_EULER_YXZ,
    SINEW_EULER_ZXY,
    SINEW_EULER_ZYX
} sinew_euler_order;

/* Key times rise strictly. Before its first key and after its last, a track holds that key. */
typedef struct sinew_track {
    size_t size;
    sinew_property property;
    uint32_t target; /* a joint, or a channel for SINEW_CHANNEL */
    sinew_interpolation interpolation;

    /* For every interpolation but SINEW_CURVES. */
    uint32_t key_count;
    const float *times;
    const float *values;

    /* For SINEW_CURVES: x, y and z, or curves[0] alone for a channel. Angles interpolate before
     * they become a rotation, pre_rotation * euler * post_rotation, so that whole turns survive. */
    sinew_curve curves[3];
    sinew_euler_order euler_order;
    sinew_quat pre_rotation, post_rotation;
} sinew_track;

/* A named moment of a clip, such as a footfall. */
typedef struct sinew_event {
    const char *name;
    float time;
} sinew_event;

/* A clip's time starts at 0. */
typedef struct sinew_clip_info {
    size_t size;
    const char *name;
    float end;    /* where playing once stops; when building, negative means at the last key */
    float period; /* where a loop wraps, not before `end`; when building, negative means `end` */
    bool loops;   /* the source marks it as a loop */
    const sinew_event *events; /* a scene keeps them in order of time */
    uint32_t event_count;
} sinew_clip_info;

typedef enum sinew_packing {
    SINEW_PACK_NONE,  /* the source's keys, exactly */
    SINEW_PACK_SMALL, /* for size */
    SINEW_PACK_FAST   /* for speed */
} sinew_packing;

/* How a clip is stored. */
typedef struct sinew_clip_storage {
    sinew_packing packing;
    uint64_t bytes;        /* of its keys, packed or not */
    uint64_t source_bytes; /* of the keys that it was packed from */
    float error;           /* the largest distance from its source that packing measured */
} sinew_clip_storage;

static inline sinew_track sinew_track_defaults(void)
{
    sinew_track track;
    memset(&track, 0, sizeof track);
    track.size = sizeof track;
    track.pre_rotation.w = track.post_rotation.w = 1;
    return track;
}

static inline sinew_clip_info sinew_clip_defaults(void)
{
    sinew_clip_info info;
    memset(&info, 0, sizeof info);
    info.size = sizeof info;
    info.end = info.period = -1;
    return info;
}

SINEW_API const sinew_clip_info *sinew_clip_describe(const sinew_clip *clip);

SINEW_API const sinew_clip_storage *sinew_clip_describe_storage(const sinew_clip *clip);

/* The clip's keyed tracks: in a packed clip, only those that packing could not hold. */
SINEW_API uint32_t sinew_clip_track_count(const sinew_clip *clip);
SINEW_API const sinew_track *sinew_clip_track(const sinew_clip *clip, uint32_t index);

/* Sets the whole pose to the clip at `seconds`, clamped to 0..period; NaN counts as 0. What the
 * clip does not drive is at rest. Returns false, and writes nothing, for a NULL clip, or a pose of
 * a skeleton that the clip cannot be for. Allocates nothing. */
SINEW_API bool sinew_clip_sample(const sinew_clip *clip, float seconds, sinew_pose *pose);

/* A clip that samples to `clip` less `reference`, for sinew_pose_add. It copies the reference, and
 * shares the keys of `clip`, which must outlive it. */
SINEW_API sinew_clip *sinew_clip_create_additive(sinew_context *context, const sinew_clip *clip,
                                                 const sinew_pose *reference);
/* Only for a clip made that way. */
SINEW_API void sinew_clip_destroy(sinew_clip *clip);

#endif
