/* What a command works on: a model's file or a bake's folder, behind one set of calls. */
#ifndef SINEW_CLI_SUBJECT_H
#define SINEW_CLI_SUBJECT_H

#include "app.h"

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

/* Functions that take the app print their own error when they return false or NULL. */

/* `s` may be closed whether or not this succeeds. */
bool subject_open(app *a, const char *path, subject *s);
/* The same, but a folder is refused. */
bool subject_open_model(app *a, const char *path, subject *s);
/* Closes what it holds, and takes over a model or else a bake that was made from that. */
bool subject_replace(app *a, subject *s, sinew_model *model, sinew_bake *bake);
void subject_close(subject *s);

sinew_clip_info subject_clip(const subject *s, uint32_t clip);

/* By 0-based index or else by name. The error lists the clips. */
bool subject_find_clip(app *a, const subject *s, const char *word, uint32_t *clip);
/* The clips that `words` name, or every clip if there are none. Free the result. */
uint32_t *subject_find_clips(app *a, const subject *s, word_list words, uint32_t *count);

/* Poses a model at `seconds` of a clip, up to its period, or at rest for SINEW_NONE. */
void subject_pose(subject *s, uint32_t clip, float seconds);
/* Poses it likewise, and deforms it. */
void subject_play(subject *s, uint32_t clip, float seconds, const sinew_deform_options *options);

#endif
