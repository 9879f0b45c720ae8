/* What a command works on: a model's file or a bake's folder, behind one set of calls. */
#ifndef SINEW_COMMON_SUBJECT_H
#define SINEW_COMMON_SUBJECT_H

#include "peek.h"

#include <sinew/assets.h>

typedef struct subject {
    const char *path;
    const sinew_model *model; /* for a bake, its static mesh */
    const sinew_model_info *info;
    sinew_bake *bake; /* or NULL */
    uint32_t clip_count;

    /* What subject_play left. A bake has only vertices. */
    sinew_affine *matrices; /* of every joint */
    sinew_affine *palette;
    float *vertices;

    sinew_model *own_model;
    sinew_pose *pose;
} subject;

/* Takes over a model or else a bake. False when memory runs out; `s` may be closed either way. */
bool subject_adopt(sinew_context *context, subject *s, sinew_model *model, sinew_bake *bake);
void subject_close(subject *s);

sinew_clip_info subject_clip(const subject *s, uint32_t clip);

/* Poses a model at `seconds` of a clip, up to its period, or at rest for SINEW_NONE. */
void subject_pose(subject *s, uint32_t clip, float seconds);
/* Poses it likewise, and deforms it. */
void subject_play(subject *s, uint32_t clip, float seconds, const sinew_deform_options *options);

#endif
