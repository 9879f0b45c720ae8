/* Root motion: moves over the ground, and the trail that a clip's root leaves. */
#ifndef SINEW_GRAPH_TRAVEL_H
#define SINEW_GRAPH_TRAVEL_H

#include "base/arena.h"
#include "graph/clock.h"

#include <sinew/graph.h>

#define NO_TRAVEL ((sinew_travel){{0, 0, 0}, 0})

/* A sinew_travel in doubles, in which a short step of a long trail keeps its digits. */
typedef struct ground_frame {
    double x, y, z, turn;
} ground_frame;

ground_frame sinew_frame_then(ground_frame first, ground_frame second);
ground_frame sinew_frame_invert(ground_frame frame);
/* `frame` taken `times` over, or its inverse for a negative number. */
ground_frame sinew_frame_repeat(ground_frame frame, int64_t times);

/* The same heading as `turn`, within half a circle of `other`. */
static inline double nearest_turn(double turn, double other)
{
    return turn - 2 * SINEW_PI * floor((turn - other) / (2 * SINEW_PI) + 0.5);
}

static inline ground_frame frame_of_travel(sinew_travel t)
{
    return (ground_frame){t.move.x, t.move.y, t.move.z, t.turn};
}

static inline sinew_travel travel_of_frame(ground_frame f)
{
    return (sinew_travel){{(float)f.x, (float)f.y, (float)f.z}, (float)f.turn};
}

static inline sinew_travel travel_add(sinew_travel sum, sinew_travel term, float weight)
{
    return (sinew_travel){vec3_add(sum.move, vec3_scale(term.move, weight)),
                          sum.turn + term.turn * weight};
}

/* What is taken out of the pose. */
typedef struct root_motion {
    uint32_t joint; /* SINEW_NONE for nothing */
    bool turns, rises;
} root_motion;

/* Where a clip has the character's own frame, in model space. The pose less this is in place. */
typedef struct trail {
    const sinew_travel *places; /* evenly from 0 to the period, with turns that do not wrap */
    uint32_t step_count;
    sinew_affine parent, undo_parent; /* of the joint, throughout the clip */
    sinew_vec3 up;                    /* in the parent's space */
} trail;

/* Fails if something above the joint moves in the clip. */
bool sinew_trail_build(sinew_arena *arena, const sinew_model *model, const timeline *line,
                       root_motion root, trail *out);

ground_frame sinew_trail_at(const trail *t, const timeline *line, double ticks);
sinew_travel sinew_trail_travel(const trail *t, const timeline *line, sinew_play_mode mode,
                                const passage *covered);
/* Takes it out of the clip's pose at `seconds`. */
void sinew_trail_remove(const trail *t, const timeline *line, float seconds, uint32_t joint,
                        sinew_pose *pose);

#endif
