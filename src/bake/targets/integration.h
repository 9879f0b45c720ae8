/* The files of integrations/, and shaders/vat.glsl, which are built into the library. They hold
 * nothing of a model's: they read bake.json when they run. */
#ifndef SINEW_BAKE_TARGETS_INTEGRATION_H
#define SINEW_BAKE_TARGETS_INTEGRATION_H

#include "bake/targets/target.h"

typedef struct rewording {
    const char *from, *to;
} rewording;

/* `path` is in the project, and must be one of those files. */
const char *sinew_integration_text(const char *path);

/* Adds each file whose path starts with `prefix` to the bake, under its base name. The rewordings
 * are made in turn; one without `from` ends them, and they may be NULL. */
bool sinew_integration_add(const target_job *job, const char *prefix, const rewording *words);

extern const bake_target sinew_three_target, sinew_godot3_target, sinew_godot4_target,
    sinew_unity_target, sinew_unreal_target, sinew_libgdx_target;

#endif
