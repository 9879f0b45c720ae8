/* Running a check under each set of kernels that this CPU has. */
#ifndef SINEW_TESTS_KERNELS_H
#define SINEW_TESTS_KERNELS_H

#include "support/bed.h"

/* Makes a context for each, plain C first, and says which ones the CPU lacks. */
void for_each_context(test_bed *bed, const void *data,
                      void check(test_bed *bed, sinew_context *context, const void *data));

/* Compiles the scene with each of those. */
void for_each_kernel_set(test_bed *bed, const sinew_scene *scene,
                         void check(test_bed *bed, const sinew_scene *scene,
                                    const sinew_model *model));

#endif
