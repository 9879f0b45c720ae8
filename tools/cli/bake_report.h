/* What sinew bake says of the bake that it wrote. */
#ifndef SINEW_CLI_BAKE_REPORT_H
#define SINEW_CLI_BAKE_REPORT_H

#include "app.h"

/* From SINEW_BAKE_EXR on, and from SINEW_TEXEL_HALF on. */
#define BAKE_FORMAT_WORDS "exr|png8|png16|png-split|ktx2|raw"
#define BAKE_PRECISION_WORDS "half|float|8|16"

void print_bake_report(const sinew_bake *bake, const char *folder, double seconds);
json_t *describe_bake(const app *a, const sinew_bake *bake, const char *folder, double seconds);

#endif
