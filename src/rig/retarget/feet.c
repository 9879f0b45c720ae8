/* Keeping planted feet planted.
 *
 * Two bodies of unlike build do not have their ankles in the same place, even to scale, and the gap
 * changes as the hips turn and the knees bend. That is the slide. So the gap is frozen while the
 * source's foot is planted, and given back while it swings. */
#include "rig/retarget/retarget.h"

/* In legs, and legs a second. A foot is planted below the first of a pair, and free above the
 * second. */
static const float speeds[] = {0.8f, 1.3f}, heights[] = {0.06f, 0.12f};
/* Below the first height, an ankle is exactly as far above the floor as the source's. */
static const float floor_heights[] = {0.12f, 0.4f};
#define STRICTER_ALOFT 3.0f /* a foot well off the floor may be on a stair, but may be swimming */
#define LEAST_DRAG 0.15f    /* how far a held foot may be from its place, on equally wide hips */

#define RECOVERY_RATE 25.0f /* of a free foot, a second */
#define SURELY_STILL 0.1f   /* seconds */

typedef struct foot_state {
    sinew_vec3 source;    /* its ankle, scaled */
    sinew_vec3 gap, held; /* from there to the target's: left alone, and as planted */
    float freedom;        /* 0 to 1 */
    float still_seconds;  /* on the floor */
} foot_state;

typedef struct feet_state {
    foot_state feet[2];
    float started;
} feet_state;

_Static_assert(sizeof(feet_state) <= sizeof(sinew_footing), "a footing has outgrown its room");

static float ramp(float value, const float ends[2])
{
    return float_clamp((value - ends[0]) / (ends[1] - ends[0]), 0, 1);
}

static float height_of(const stance *s, sinew_vec3 ankle)
{
    return vec3_dot(vec3_sub(ankle, s->origin), s->up) / s->leg;
}

/* A walk on the spot drags its planted foot, so a low foot is planted however fast it goes; unless
 * the other stands still, and then this one is shuffling. */
static void judge_foot(const stance *s, foot_state *foot, bool other_stands, sinew_vec3 source,
                       float seconds)
{
    const float lifted = ramp(height_of(s, source), heights),
                speed = vec3_distance(source, foot->source) / s->leg / seconds;
    const float moves = ramp(
        speed * float_lerp(1, STRICTER_ALOFT, ramp(height_of(s, source), floor_heights)), speeds);
    foot->freedom = moves * (other_stands ? 1 : lifted);
    foot->still_seconds = moves + lifted > 0 ? 0 : foot->still_seconds + seconds;
}

static void hold_foot(const sinew_retarget *r, foot_state *foot, sinew_vec3 gap, float seconds)
{
    const float follow = seconds > 0 ? foot->freedom : 1;
    sinew_vec3 lag =
        vec3_sub(vec3_add(foot->held, vec3_scale(vec3_sub(gap, foot->gap), follow)), gap);
    lag = vec3_scale(lag, 1 / (1 + RECOVERY_RATE * foot->freedom * float_max(seconds, 0)));
    /* A body that turns far on planted feet must drag them, or cross its legs. */
    const float most =
        r->target.stance.leg * (LEAST_DRAG + fabsf(hip_width(&r->target) - hip_width(&r->source)));
    foot->held = vec3_add(gap, vec3_scale(lag, most / float_max(vec3_length(lag), most)));
    foot->gap = gap;
}

static void step_feet(const sinew_retarget *r, const sinew_pose *source, const sinew_pose *target,
                      float seconds, feet_state *state)
{
    const stance *s = &r->target.stance;
    const bool stands[] = {state->feet[0].still_seconds > SURELY_STILL,
                           state->feet[1].still_seconds > SURELY_STILL};
    for (uint32_t side = 0; side < 2; side++) {
        foot_state *foot = &state->feet[side];
        const sinew_vec3 leader = source_place(r, source, ROLE_FOOT, side);
        sinew_vec3 gap = vec3_sub(target_place(r, target, ROLE_FOOT, side), leader);
        gap = vec3_lerp(vec3_across(gap, s->up), gap, ramp(height_of(s, leader), floor_heights));
        if (seconds > 0)
            judge_foot(s, foot, stands[!side], leader, seconds);
        hold_foot(r, foot, gap, seconds);
        foot->source = leader;
    }
    state->started = 1;
}

bool sinew_foot_is_planted(const sinew_footing *footing, uint32_t side)
{
    feet_state state;
    memcpy(&state, footing, sizeof state);
    return state.feet[side].freedom == 0;
}

bool sinew_retarget_plant(const sinew_retarget *r, const sinew_pose *source, float seconds,
                          sinew_footing *footing, sinew_pose *target)
{
    if (source->skeleton != r->source_model->skeleton ||
        target->skeleton != r->target_model->skeleton)
        return false;
    if (r->info.match != SINEW_MATCH_BODY)
        return true;
    feet_state state;
    memcpy(&state, footing, sizeof state);
    step_feet(r, source, target, state.started > 0 ? finite_or_zero(seconds) : 0, &state);
    if (!floats_are_finite(&state, sizeof state / sizeof(float))) {
        *footing = (sinew_footing){{0}};
        return true;
    }
    memcpy(footing, &state, sizeof state);
    const sinew_vec3 goals[] = {vec3_add(state.feet[0].source, state.feet[0].held),
                                vec3_add(state.feet[1].source, state.feet[1].held)};
    sinew_reach_feet(r, goals, target);
    return true;
}
