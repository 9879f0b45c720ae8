/* Watching a model's joints through a clip, while a graph is built. */
#ifndef SINEW_GRAPH_SURVEY_H
#define SINEW_GRAPH_SURVEY_H

#include "anim/skeleton.h"
#include "graph/clock.h"

typedef struct survey {
    const sinew_clip *clip;
    uint32_t step_count; /* over the period, at a rate that most keys fall on */
    sinew_pose pose;
    sinew_affine *matrices; /* of every joint, in model space */
} survey;

/* Starts at rest. A `clip` of SINEW_NONE stays so. */
bool sinew_survey_open(sinew_arena *arena, const sinew_model *model, uint32_t clip, survey *s);
void sinew_survey_go_to(survey *s, uint32_t step);

#endif
