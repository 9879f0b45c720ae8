#include <sinew/assets.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    sinew_context *context = sinew_context_create(NULL);
    sinew_model *model = sinew_model_load(context, argc > 1 ? argv[1] : "assets/demo.glb", NULL);
    if (!model) {
        fprintf(stderr, "%s\n", sinew_context_error(context));
        return 1;
    }
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_crowd *crowd = sinew_crowd_create(context, model);
    sinew_affine *palette = calloc(info->matrix_count, sizeof *palette);
    float *morphs = calloc(info->counts.channels, sizeof *morphs);
    float *vertices = calloc(info->padded_vertex_count + 1, SINEW_LAYOUT_NORMAL * sizeof(float));
    for (int frame = 0; frame < 60; frame++) { /* pose, skin, and print the first vertex */
        sinew_layer layer = {.clip = 0, .seconds = (float)frame / 60, .weight = 1};
        sinew_crowd_pose(crowd, &(sinew_character){&layer, 1}, 1, 0, palette, morphs);
        sinew_crowd_deform(crowd, palette, morphs, 1, NULL, vertices);
        printf("%g %g %g\n", vertices[0], vertices[1], vertices[2]);
    }
    free(vertices), free(morphs), free(palette);
    sinew_crowd_destroy(crowd), sinew_model_destroy(model), sinew_context_destroy(context);
}
