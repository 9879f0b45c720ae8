#include "graph/inertia.h"

#include "graph/terms.h"

#define MOMENT_TICKS (SINEW_TICKS_PER_SECOND / 480.0)

/* Plays a copy of the machine, which switches nothing and fires nothing. Each moment's pose goes
 * into `moments`, or with `subtract` is taken from what is there. */
static void try_out(sinew_runner *r, const site *machine, bool backward, bool subtract,
                    sinew_pose *moments)
{
    const site copy = {machine->node, memcpy(r->trial_state, machine->state, machine->node->bytes)};
    const uint32_t switches_left = r->switches_left;
    sinew_pose *pose = r->next_pose++;
    r->switches_left = 0;
    for (int i = 0; i < INERTIA_MOMENTS; i++) {
        sinew_evaluate_node(r, &copy, subtract ? pose : &moments[i]);
        if (subtract)
            sinew_pose_subtract(&moments[i], pose, &moments[i]);
        advance_node(r, &copy, &(step){.ticks = backward ? -MOMENT_TICKS : MOMENT_TICKS});
    }
    r->switches_left = switches_left;
    r->next_pose--;
}

void sinew_inertia_remember(sinew_runner *r, const site *machine, bool backward)
{
    r->next_pose += INERTIA_MOMENTS;
    try_out(r, machine, backward, false, r->next_pose - INERTIA_MOMENTS);
}

/* Makes each rotation the one of its two quaternions that is nearer to that of `other`, or for NULL
 * to the identity. */
static void align(sinew_pose *pose, const sinew_pose *other)
{
    for (uint32_t i = 0; i < pose->skeleton->joint_count; i++) {
        sinew_transform own = joint_get(pose->groups, i);
        if (quat_dot(own.rotation, other ? joint_get(other->groups, i).rotation : QUAT_IDENTITY) <
            0) {
            own.rotation = quat_scale(own.rotation, -1);
            joint_put(pose->groups, i, &own);
        }
    }
}

static void add_identity(const sinew_skeleton *skeleton, float *floats, float times)
{
    for (size_t group = 0; group < groups_for(skeleton->joint_count); group++)
        for (size_t i = (ROW_ROTATION + 3) * SINEW_LANES; i < GROUP_FLOATS; i++)
            floats[group * GROUP_FLOATS + i] += times;
}

void sinew_inertia_start(sinew_runner *r, const site *machine, bool backward, double ticks,
                         inertia *own)
{
    sinew_pose *moments = r->next_pose - INERTIA_MOMENTS;
    const size_t count = moments->skeleton->float_count;
    own->left = 0;
    try_out(r, machine, backward, true, moments);
    for (int i = 0; i < INERTIA_MOMENTS; i++)
        align(&moments[i], i ? &moments[i - 1] : NULL);

    /* The smaller of two changes, so that a stepped key or a loop's seam is not taken for speed. */
    for (size_t i = 0; i < count; i++) {
        float first = pose_floats(&moments[1])[i] - pose_floats(&moments[0])[i],
              second = pose_floats(&moments[2])[i] - pose_floats(&moments[1])[i];
        own->history[i] = pose_floats(moments)[i];
        own->history[count + i] =
            (fabsf(first) < fabsf(second) ? first : second) * (float)(ticks / MOMENT_TICKS);
    }
    add_identity(moments->skeleton, own->history, -1);
    own->left = own->length = ticks;
    r->next_pose = moments;
}

/* What is left of an offset at `t`, by the quintic that starts from its value and slope and comes
 * to rest with no acceleration. It never grows or passes 0: a slope away from 0 is dropped, and a
 * steep one shortens the time. */
static float die_away(float value, float slope, float t)
{
    const float steepest = 2.5f, fall = value != 0 ? SINEW_MAX(-slope / value, 0) : 0;
    if (fall > steepest)
        t = float_clamp(t * SINEW_MIN(fall / steepest, FLT_MAX), 0, 1);
    const float left = 1 - t;
    return value * left * left * left *
           (1 + 3 * t + 6 * t * t - SINEW_MIN(fall, steepest) * t * (1 + 3 * t));
}

void sinew_inertia_apply(sinew_runner *r, const inertia *own, sinew_pose *pose)
{
    const float t = 1 - (float)(own->left / own->length);
    const size_t count = pose->skeleton->float_count;
    float *offset = pose_floats(r->next_pose);
    for (size_t i = 0; i < count; i++)
        offset[i] = die_away(own->history[i], own->history[count + i], t);
    add_identity(pose->skeleton, offset, 1);
    sinew_pose_add(pose, r->next_pose, 1, NULL, pose);
}
