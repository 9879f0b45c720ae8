#include <sinew/sinew.h>

#include <stdio.h>

typedef struct vertex {
    sinew_vec3 position, normal;
    uint8_t joints[4], weights[4];
} vertex;

void deform(sinew_context *context, vertex *rest, vertex *posed, uint32_t vertex_count,
            const sinew_affine *palette, uint32_t joint_count)
{
#include "block_1.h"
}

void recompute(sinew_context *context, const sinew_mesh *mesh, const sinew_affine *palette,
               const float *weights, float *vertices)
{
#include "block_2.h"
}
