/* Springs: joints that swing after the animation, for hair and tails. They move as VRM's do at 60
 * frames a second, whatever the frame rate and the scale.
 *
 * The springs are immutable, and threads share them. Each character has a *state*: one block,
 * aligned to 8, with no pointer in it, which may be copied, saved and restored. A frame is
 *
 *     sinew_pose_to_model(pose, UINT32_MAX, matrices);
 *     sinew_springs_update(springs, state, matrices, &place, seconds);
 *     sinew_springs_apply(springs, state, 1, pose);
 *
 * Only creating allocates. */
#ifndef SINEW_SPRINGS_H
#define SINEW_SPRINGS_H

#include "model.h"

typedef struct sinew_springs sinew_springs;

/* One with settings to start from and no contacts. Its tail is at the joint's first child, or else
 * as far again as the joint is from its parent. */
SINEW_API sinew_spring sinew_spring_for(const sinew_skeleton *skeleton, uint32_t joint);

/* It copies `set`; NULL is the model's own. The model must outlive it. */
SINEW_API sinew_springs *sinew_springs_create(sinew_context *context, const sinew_model *model,
                                              const sinew_spring_set *set);
SINEW_API void sinew_springs_destroy(sinew_springs *springs);

SINEW_API size_t sinew_springs_state_bytes(const sinew_springs *springs);
/* The next update starts them still, where the animation has them. So does one after a teleport,
 * and after numbers that are not finite. */
SINEW_API void sinew_springs_reset(const sinew_springs *springs, void *state);

/* `matrices` are every joint's in model space, before the springs. `place` takes that to the world,
 * and NULL is the identity. Of a longer step, only the last second is played. */
SINEW_API void sinew_springs_update(const sinew_springs *springs, void *state,
                                    const sinew_affine *matrices, const sinew_affine *place,
                                    double seconds);

/* Turns the joints by what the latest update found. Returns false for a pose of another skeleton.
 */
SINEW_API bool sinew_springs_apply(const sinew_springs *springs, const void *state, float weight,
                                   sinew_pose *pose);

#endif
