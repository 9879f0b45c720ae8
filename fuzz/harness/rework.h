/* What a tool does with a scene that has loaded: export, pack, edit, retarget and bake it. */
#ifndef SINEW_FUZZ_REWORK_H
#define SINEW_FUZZ_REWORK_H

#include "trial.h"

enum { REWORK_JOBS = 7 };

/* Does the trial's job, from 1 to REWORK_JOBS, unless the model is large or its clips are long. */
void rework(trial *t, const sinew_scene *scene, const sinew_model *model);

#endif
