/* sinew-bench-gpu [FILE...]: what a frame of a crowd costs on each graphics API.
 *
 * It runs each file's model, after three that differ only in their number of vertices. Draws and
 * bytes are the same on any device within its limits. Times are the named device's alone. */
#include "../require.h"
#include "device/deformer.h"
#include "timing/clock.h"

#include <inttypes.h>
#include <math.h>
#include <sinew/assets.h>

enum { JOINTS = 64, INFLUENCES = 4, CROWD = 16, FRAMES = 5 };

/* A column of points on a chain of joints. */
static bool add_column(sinew_scene *scene, uint32_t count)
{
    uint32_t joints[JOINTS];
    sinew_joint joint = sinew_joint_defaults();
    for (uint32_t i = 0; i < JOINTS; i++)
        joints[i] = joint.parent = sinew_scene_add_joint(scene, &joint);
    sinew_vec3 *positions = allocate(count, sizeof *positions);
    sinew_influence *influences = allocate(count, INFLUENCES * sizeof *influences);
    for (uint32_t i = 0; i < count; i++) {
        float height = (float)i / (float)count;
        positions[i] = (sinew_vec3){0, height, 0};
        for (uint32_t k = 0; k < INFLUENCES; k++)
            influences[i * INFLUENCES + k] = (sinew_influence){
                (uint32_t)(height * (JOINTS - INFLUENCES)) + k, 1.0f / INFLUENCES};
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = count;
    mesh.positions = mesh.normals = positions;
    mesh.influences_per_vertex = INFLUENCES;
    mesh.influences = influences;
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = JOINTS;
    skin.joints = joints;
    sinew_part part = sinew_part_defaults();
    part.mesh = sinew_scene_add_mesh(scene, &mesh);
    part.skin = sinew_scene_add_skin(scene, &skin);
    free(influences);
    free(positions);
    return sinew_scene_add_part(scene, &part) != SINEW_NONE;
}

static sinew_model *make_column(sinew_context *context, uint32_t count)
{
    sinew_scene *scene = require(sinew_scene_create(context));
    sinew_model *model = add_column(scene, count) ? sinew_scene_compile(context, scene) : NULL;
    sinew_scene_destroy(scene);
    return model;
}

/* The least time of a frame, in seconds. Posing is not counted. */
static double time_frames(sinew_context *context, const sinew_model *model, device_deformer *d)
{
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_affine *palettes = allocate(info->matrix_count, CROWD * sizeof *palettes);
    float *channels = allocate(info->counts.channels, CROWD * sizeof *channels);
    sinew_layer layers[CROWD];
    sinew_character characters[CROWD];
    for (int i = 0; i < CROWD; i++) {
        layers[i] = (sinew_layer){0, 0.04f * (float)i, 1};
        characters[i] = (sinew_character){&layers[i], 1};
    }
    sinew_crowd *crowd = require(sinew_crowd_create(context, model));
    sinew_crowd_pose(crowd, characters, CROWD, 0, palettes, channels);
    sinew_crowd_destroy(crowd);

    double least = INFINITY;
    for (int frame = 0; frame < FRAMES; frame++) {
        fault why;
        double start = seconds_now();
        if (!device_deform(d, palettes, channels, CROWD, NULL, &why))
            give_up("deforming", why.text);
        least = fmin(least, seconds_now() - start);
    }
    free(channels);
    free(palettes);
    return least;
}

/* Takes the model. */
static void run(sinew_context *context, const char *name, sinew_model *model)
{
    if (!model)
        give_up(name, sinew_context_error(context));
    sinew_gpu_options options = sinew_gpu_defaults();
    options.max_characters = CROWD;
    options.cpu_fallback = false;
    for (graphics_api api = API_GL; api <= API_VULKAN; api++) {
        fault why;
        device_deformer *d = device_deformer_open(api, context, model, &options, &why);
        printf("%-20s %9u  %-7s", name, sinew_model_describe(model)->vertex_count,
               api == API_GL ? "OpenGL" : "Vulkan");
        if (!d) {
            printf("not run: %s\n", why.text);
            continue;
        }
        double seconds = time_frames(context, model, d);
        const sinew_gpu_report *report = device_deformer_report(d);
        printf("%6u %12" PRIu64 " %12" PRIu64 " %9.2f  %s%s\n", report->frame_draws,
               report->frame_bytes, report->model_bytes, 1e3 * seconds, device_deformer_name(d),
               strstr(device_deformer_name(d), "llvmpipe") ? ", which is no GPU" : "");
        if (!device_deformer_close(d, &why))
            give_up(name, why.text);
    }
    sinew_model_destroy(model);
}

int main(int argc, char **argv)
{
    sinew_context *context = require(sinew_context_create(NULL));
    printf("A frame of %d characters, with positions and normals.\n\n", CROWD);
    printf("%-20s %9s  %-7s%6s %12s %12s %9s  %s\n", "model", "vertices", "API", "draws", "bytes",
           "bytes once", "ms", "device");
    for (uint32_t count = 1000; count <= 100000; count *= 10)
        run(context, "column", make_column(context, count));
    for (int i = 1; i < argc; i++)
        run(context, argv[i], sinew_model_load(context, argv[i], NULL));
    sinew_context_destroy(context);
}
