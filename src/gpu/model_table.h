/* The model's table: all that the shaders read and no frame changes. */
#ifndef SINEW_GPU_MODEL_TABLE_H
#define SINEW_GPU_MODEL_TABLE_H

#include "gpu/core.h"

typedef SINEW_LIST(texel) model_table;

/* Builds it in `arena`, for the device of that name. Fails too if the shaders could not run there,
 * or address the poses' table. */
bool sinew_gpu_build_model_table(gpu_core *core, const char *device, sinew_arena *arena,
                                 model_table *table);

#endif
