/* play FILE...: plays each .sinew file and its graph with every set of kernels, and prints which
 * set ran and a hash of every bit that it made. It uses the runtime alone. */
#include <inttypes.h>
#include <sinew/sinew.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHARACTERS = 9, FRAMES = 30, MOST_BYTES = 16 << 20 };

static void *required(void *object, const sinew_context *context)
{
    if (object)
        return object;
    fprintf(stderr, "play: %s\n",
            context ? sinew_context_error(context) : "no such file or memory");
    exit(1);
}

static void *zeros(size_t count, size_t size)
{
    return required(calloc(count + 1, size), NULL);
}

/* FNV-1a */
static uint64_t hashed(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
    return hash;
}

static uint64_t play_crowd(sinew_context *context, const sinew_model *model,
                           sinew_skinning skinning)
{
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_layer layers[CHARACTERS][2];
    sinew_character characters[CHARACTERS];
    for (int i = 0; i < CHARACTERS; i++) {
        layers[i][0] = (sinew_layer){sinew_model_wrap_clip(model, i), (float)i / 7, 0.7f};
        layers[i][1] = (sinew_layer){sinew_model_wrap_clip(model, i + 1), (float)i / 11, 0.3f};
        characters[i] = (sinew_character){layers[i], 2};
    }
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    options.skinning = skinning;

    const size_t float_count = (size_t)CHARACTERS * info->padded_vertex_count * options.layout;
    sinew_crowd *crowd = required(sinew_crowd_create(context, model), context);
    sinew_affine *palettes = zeros(info->matrix_count, CHARACTERS * sizeof *palettes);
    float *channels = zeros(info->counts.channels, CHARACTERS * sizeof *channels);
    float *vertices = zeros(float_count, sizeof *vertices);
    sinew_crowd_pose(crowd, characters, CHARACTERS, 0, palettes, channels);
    sinew_crowd_deform(crowd, palettes, channels, CHARACTERS, &options, vertices);
    const uint64_t hash = hashed(0, vertices, float_count * sizeof *vertices);
    free(vertices), free(channels), free(palettes);
    sinew_crowd_destroy(crowd);
    return hash;
}

static uint64_t play_graph(sinew_context *context, const sinew_model *model)
{
    const uint32_t joint_count = sinew_model_describe(model)->counts.joints;
    sinew_blueprint *blueprint = required(sinew_model_to_blueprint(context, model), context);
    sinew_graph *graph = required(sinew_graph_create(context, model, blueprint), context);
    sinew_runner *runner = required(sinew_runner_create(context, graph), context);
    sinew_pose *pose = required(sinew_pose_create(context, sinew_model_skeleton(model)), context);
    void *state = zeros(sinew_graph_describe(graph)->state_bytes, 1);
    sinew_affine *matrices = zeros(joint_count, sizeof *matrices);

    uint64_t hash = 0;
    sinew_runner_reset(runner, state);
    for (int frame = 0; frame < FRAMES; frame++) {
        sinew_runner_update(runner, state, 1.0 / FRAMES, NULL);
        sinew_runner_evaluate(runner, state, NULL, pose);
        sinew_pose_to_model(pose, joint_count, matrices);
        hash = hashed(hash, matrices, joint_count * sizeof *matrices);
    }
    free(matrices), free(state);
    sinew_pose_destroy(pose);
    sinew_runner_destroy(runner);
    sinew_graph_destroy(graph);
    sinew_blueprint_destroy(blueprint);
    return hash;
}

static void play(sinew_bytes file, sinew_simd simd)
{
    sinew_context_options options = sinew_context_defaults();
    options.simd = simd;
    sinew_context *context = required(sinew_context_create(&options), NULL);
    sinew_model *model = required(sinew_model_open(context, file), context);
    printf("kernels %d for %d: %016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n",
           (int)sinew_context_simd(context), (int)simd,
           play_crowd(context, model, SINEW_SKINNING_LINEAR),
           play_crowd(context, model, SINEW_SKINNING_DUAL_QUATERNION), play_graph(context, model));
    sinew_model_destroy(model);
    sinew_context_destroy(context);
}

int main(int argc, char **argv)
{
    static _Alignas(64) uint8_t contents[MOST_BYTES];
    for (int i = 1; i < argc; i++) {
        FILE *stream = required(fopen(argv[i], "rb"), NULL);
        const sinew_bytes file = {contents, fread(contents, 1, sizeof contents, stream)};
        fclose(stream);
        for (int simd = SINEW_SIMD_BEST; simd <= SINEW_SIMD_WASM; simd++)
            play(file, (sinew_simd)simd);
    }
    return 0;
}
