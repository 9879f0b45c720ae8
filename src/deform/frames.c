#include "deform/mesh.h"

#include <math.h>

/* What rounding leaves of a weight that should be 0. */
#define NEGLIGIBLE 1e-5f

bool sinew_mesh_frames(const sinew_mesh *mesh, const float *weights, sinew_frames *frames)
{
    if (!mesh->info.morphs_are_frames || mesh->info.morph_count == 0)
        return false;
    uint32_t live[2], count = 0;
    float shares[2], of_rest = 1;
    for (uint32_t i = 0; weights && i < mesh->info.morph_count; i++) {
        if (i == mesh->rest_frame || !(fabsf(weights[i]) > NEGLIGIBLE))
            continue;
        if (count == 2)
            return false;
        live[count] = i;
        shares[count++] = weights[i];
        of_rest -= weights[i];
    }
    /* Whatever the weights leave of 1 is the rest shape's, which takes a frame's place too. */
    if (!(fabsf(of_rest) <= NEGLIGIBLE)) {
        if (count == 2 || mesh->rest_frame == SINEW_NONE)
            return false;
        *frames = count ? (sinew_frames){mesh->rest_frame, live[0], shares[0]}
                        : (sinew_frames){mesh->rest_frame, mesh->rest_frame, 0};
        return true;
    }
    *frames = count == 2 ? (sinew_frames){live[0], live[1], shares[1]}
                         : (sinew_frames){live[0], live[0], 0};
    return true;
}
