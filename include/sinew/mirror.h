/* Mirroring: a pose with its left and right exchanged, on a rig with any joint axes. Twice is the
 * identity. A mirror is immutable, and threads may share it. Only creating one allocates. */
#ifndef SINEW_MIRROR_H
#define SINEW_MIRROR_H

#include "model.h"

typedef struct sinew_mirror sinew_mirror;

typedef struct sinew_mirror_options {
    size_t size;
    /* From one side to the other, in model space; 0 finds it. A body's own is never overruled. */
    sinew_vec3 across;
} sinew_mirror_options;

static inline sinew_mirror_options sinew_mirror_defaults(void)
{
    sinew_mirror_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    return options;
}

/* Pairs joints by their names, their roles and their places, and channels by their names and their
 * joints. The model must outlive it. */
SINEW_API sinew_mirror *sinew_mirror_create(sinew_context *context, const sinew_model *model,
                                            const sinew_mirror_options *options);
SINEW_API void sinew_mirror_destroy(sinew_mirror *mirror);

/* The one on the other side; itself, in the middle. A joint that hangs on one side alone, such as a
 * prop in a hand, has SINEW_NONE and keeps its own motion. So has an index out of range. */
SINEW_API uint32_t sinew_mirror_joint(const sinew_mirror *mirror, uint32_t joint);
SINEW_API uint32_t sinew_mirror_channel(const sinew_mirror *mirror, uint32_t channel);

/* `out` may be `pose`. Returns false, and writes nothing, for a pose of another skeleton. */
SINEW_API bool sinew_mirror_pose(const sinew_mirror *mirror, const sinew_pose *pose,
                                 sinew_pose *out);

#endif
