/* A crowd whose distant characters update less often. Their clocks lose nothing by it, since a long
 * step gives what the short ones would.
 *     distant_crowd assets/demo.glb examples/graphs/upper_body.json */
#include "character.h"

enum { COUNT = 900, RINGS = 3, FRAMES = 120 };

int main(int argc, char **argv)
{
    character c = character_open(argc, argv);
    const sinew_graph_info *graph = sinew_graph_describe(c.graph);
    const size_t matrix_count = sinew_model_describe(c.model)->matrix_count;
    sinew_crowd *crowd = sinew_crowd_create(c.context, c.model);
    char *states = malloc(COUNT * graph->state_bytes);
    sinew_layer *layers = malloc(sizeof *layers * COUNT * graph->max_layers);
    sinew_affine *palettes = malloc(sizeof *palettes * COUNT * matrix_count);
    sinew_character due[COUNT / RINGS];
    for (size_t i = 0; i < COUNT; i++)
        sinew_runner_reset(c.runner, states + i * graph->state_bytes);

    /* Characters lie in order of distance. Each frame poses all of ring 0, half of ring 1 and a
     * quarter of ring 2, each at a lower level of detail. The others keep their palettes. */
    int posed = 0;
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t ring = 0; ring < RINGS; ring++) {
            const uint32_t every = 1U << ring, size = COUNT / RINGS / every;
            const size_t first = ring * COUNT / RINGS + frame % every * size;
            for (size_t i = first; i < first + size; i++) {
                void *state = states + i * graph->state_bytes;
                sinew_layer *own = layers + i * graph->max_layers;
                sinew_runner_update(c.runner, state, every / 60.0, NULL);
                due[i - first] =
                    (sinew_character){own, sinew_runner_flatten(c.runner, state, own).layer_count};
            }
            sinew_crowd_pose(crowd, due, size, ring, palettes + first * matrix_count, NULL);
            posed += (int)size;
        }
    }
    printf("Posed %d of %d a frame. The nearest is at %.4f s, and the furthest at %.4f s.\n",
           posed / FRAMES, COUNT, layers->seconds, layers[(COUNT - 1) * graph->max_layers].seconds);
    free(palettes), free(layers), free(states);
    sinew_crowd_destroy(crowd);
    character_close(&c);
}
