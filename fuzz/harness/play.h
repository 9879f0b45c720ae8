/* What a game does with something that has loaded. */
#ifndef SINEW_FUZZ_PLAY_H
#define SINEW_FUZZ_PLAY_H

#include "trial.h"

/* With its springs, and its graph if it has one. */
void play_model(trial *t, const sinew_model *model);
/* Returns whether the blueprint suits the model. */
bool play_graph(trial *t, const sinew_model *model, const sinew_blueprint *blueprint);
void play_bake(trial *t, const sinew_bake *bake);

#endif
