#include "graph/survey.h"

enum { SURVEY_RATE = 120, MOST_STEPS = 1 << 20 };

bool sinew_survey_open(sinew_arena *arena, const sinew_model *model, uint32_t clip, survey *s)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    s->clip = sinew_model_clip(model, clip);
    double steps = s->clip ? ceil(sinew_clip_describe(s->clip)->period * SURVEY_RATE - 0.01) : 1;
    s->step_count = (uint32_t)(steps > 1 ? SINEW_MIN(steps, MOST_STEPS) : 1);
    s->matrices = SINEW_NEW(arena, sinew_affine, skeleton->joint_count);
    if (!s->matrices || !sinew_pose_place(arena, skeleton, &s->pose))
        return false;
    sinew_pose_to_model(&s->pose, UINT32_MAX, s->matrices);
    return true;
}

void sinew_survey_go_to(survey *s, uint32_t step)
{
    double period = sinew_clip_describe(s->clip)->period;
    sinew_clip_sample(s->clip, (float)(period * step / s->step_count), &s->pose);
    sinew_pose_to_model(&s->pose, UINT32_MAX, s->matrices);
}
