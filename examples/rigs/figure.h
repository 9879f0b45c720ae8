/* What the examples share: a model in one pose. */
#ifndef FIGURE_H
#define FIGURE_H

#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct figure {
    sinew_context *context;
    sinew_model *model;
    const sinew_skeleton *skeleton;
    sinew_pose *pose;
    sinew_affine *matrices;
} figure;

static inline void figure_require(const figure *f, bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", sinew_context_error(f->context));
        exit(1);
    }
}

/* Takes the program's one argument, and ends it on any failure. */
static inline figure figure_open(int argc, char **argv)
{
    figure f;
    f.context = sinew_context_create(NULL);
    f.model = sinew_model_load(f.context, argc == 2 ? argv[1] : "assets/demo.glb", NULL);
    figure_require(&f, f.model != NULL);
    f.skeleton = sinew_model_skeleton(f.model);
    f.pose = sinew_pose_create(f.context, f.skeleton);
    f.matrices =
        (sinew_affine *)calloc(sinew_skeleton_joint_count(f.skeleton), sizeof(sinew_affine));
    return f;
}

static inline uint32_t figure_joint(const figure *f, const char *name)
{
    const uint32_t joint = sinew_skeleton_find_joint(f->skeleton, name);
    if (joint == SINEW_NONE) {
        fprintf(stderr, "The model has no joint \"%s\"\n", name);
        exit(1);
    }
    return joint;
}

static inline sinew_limb figure_limb(const figure *f, const char *end)
{
    sinew_limb limb = {SINEW_NONE, SINEW_NONE, figure_joint(f, end), {0, 0, 0}};
    figure_require(f, sinew_limb_complete(f->context, f->model, &limb));
    return limb;
}

/* The first clip stands in for one that the model lacks. */
static inline void figure_sample(figure *f, const char *name, float seconds)
{
    const uint32_t index = sinew_model_find_clip(f->model, name);
    const sinew_clip *clip = sinew_model_clip(f->model, index == SINEW_NONE ? 0 : index);
    if (clip)
        sinew_clip_sample(clip, seconds, f->pose);
    sinew_pose_to_model(f->pose, UINT32_MAX, f->matrices);
}

static inline void figure_print(figure *f, const char *label, uint32_t joint)
{
    sinew_pose_to_model(f->pose, UINT32_MAX, f->matrices);
    const sinew_affine *m = &f->matrices[joint];
    printf("%s: %.3f %.3f %.3f\n", label, m->m[0][3], m->m[1][3], m->m[2][3]);
}

static inline void figure_close(figure *f)
{
    free(f->matrices);
    sinew_pose_destroy(f->pose);
    sinew_model_destroy(f->model);
    sinew_context_destroy(f->context);
}

#endif
