/* Tests that several programs run, each on a device of its own kind. Mesa reads what version to
 * pretend to be once in a process. */
#ifndef SINEW_TESTS_GPU_SUITES_H
#define SINEW_TESTS_GPU_SUITES_H

#include "device/deformer.h"

/* Hides any other OpenGL driver, since only Mesa can pretend. */
void use_only_mesa(void);

/* Each of the rest returns the number of failures. */

/* What holds on every API. `path` is the one that the device should take. */
int run_deform_suite(graphics_api api, sinew_gpu_path path);
/* That, and what is particular to OpenGL. `version` is what the context's should begin with. */
int run_gl_suites(const char *version, sinew_gpu_path path);
/* One skipped test. */
int skip_without(const char *name);

#endif
