/* What the GPU examples share that has nothing to do with deforming. */
#ifndef SINEW_EXAMPLES_CHORES_H
#define SINEW_EXAMPLES_CHORES_H

#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 256 }; /* of a picture */

/* Ends the program with the reason unless `ok`. */
static inline void require(bool ok, const char *reason)
{
    if (!ok) {
        fprintf(stderr, "%s\n", reason);
        exit(EXIT_FAILURE);
    }
}

/* Zeroed. */
static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    require(memory, "out of memory");
    return memory;
}

typedef struct posed_model {
    sinew_context *context;
    sinew_model *model;
    const sinew_model_info *info;
    sinew_affine *palettes;
    float *channels;
} posed_model;

static inline posed_model load_and_pose(const char *path, const sinew_character *characters,
                                        uint32_t count)
{
    posed_model m = {sinew_context_create(NULL)};
    require(m.context, "out of memory");
    m.model = sinew_model_load(m.context, path, NULL);
    sinew_crowd *crowd = m.model ? sinew_crowd_create(m.context, m.model) : NULL;
    require(crowd, sinew_context_error(m.context));
    m.info = sinew_model_describe(m.model);
    require(m.info->vertex_count > 0, "the file has no mesh");
    m.palettes = allocate((size_t)count * m.info->matrix_count, sizeof *m.palettes);
    m.channels = allocate((size_t)count * m.info->counts.channels, sizeof *m.channels);
    sinew_crowd_pose(crowd, characters, count, 0, m.palettes, m.channels);
    sinew_crowd_destroy(crowd);
    return m;
}

static inline void unload(posed_model *m)
{
    free(m->channels);
    free(m->palettes);
    sinew_model_destroy(m->model);
    sinew_context_destroy(m->context);
}

/* For a shader: the centre of the model at rest, and its size. */
static inline sinew_vec4 centre_and_size(const sinew_model_info *info)
{
    sinew_box b = info->bounds;
    return (sinew_vec4){(b.min.x + b.max.x) / 2, (b.min.y + b.max.y) / 2, (b.min.z + b.max.z) / 2,
                        info->size};
}

static inline void save_picture(const posed_model *m, void *rgba, const char *path)
{
    bool saved = sinew_pixels_save(m->context, &(sinew_pixels){SIDE, SIDE, rgba}, 1, 0, path);
    require(saved, sinew_context_error(m->context));
}

#endif
