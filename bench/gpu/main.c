/* sinew-bench-gpu [FILE...]: what a frame of a crowd costs on each graphics API.
 *
 * It runs a large crowd of each file's model, after small ones of three that differ only in their
 * number of vertices. Draws and bytes are the same on any device within its limits. Times are the
 * named device's alone, and stand beside one core's for the same vertices. */
#include "../require.h"
#include "device/deformer.h"
#include "timing/clock.h"

#include <inttypes.h>
#include <math.h>
#include <sinew/assets.h>

enum { JOINTS = 64, INFLUENCES = 4, SMALL_CROWD = 16, LARGE_CROWD = 1000, FRAMES = 9 };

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
    release_aligned(influences);
    release_aligned(positions);
    return sinew_scene_add_part(scene, &part) != SINEW_NONE;
}

static sinew_model *make_column(sinew_context *context, uint32_t count)
{
    sinew_scene *scene = require(sinew_scene_create(context));
    sinew_model *model = add_column(scene, count) ? sinew_scene_compile(context, scene) : NULL;
    sinew_scene_destroy(scene);
    return model;
}

typedef struct posed_crowd {
    sinew_crowd *crowd;
    uint32_t count;
    sinew_affine *palettes;
    float *channels;
} posed_crowd;

static posed_crowd pose_crowd(sinew_context *context, const sinew_model *model, uint32_t count)
{
    const sinew_model_info *info = sinew_model_describe(model);
    const posed_crowd c = {require(sinew_crowd_create(context, model)), count,
                           allocate(info->matrix_count, count * sizeof *c.palettes),
                           allocate(info->counts.channels, count * sizeof *c.channels)};
    sinew_layer layers[LARGE_CROWD];
    sinew_character characters[LARGE_CROWD];
    for (uint32_t i = 0; i < count; i++) {
        layers[i] = (sinew_layer){0, 0.04f * (float)(i % SMALL_CROWD), 1};
        characters[i] = (sinew_character){&layers[i], 1};
    }
    sinew_crowd_pose(c.crowd, characters, count, 0, c.palettes, c.channels);
    return c;
}

/* Each gives the least time of a frame, in seconds. */

static double time_device(const posed_crowd *c, device_deformer *d)
{
    double least = INFINITY;
    for (int frame = 0; frame < FRAMES; frame++) {
        fault why;
        double start = seconds_now();
        if (!device_deform(d, c->palettes, c->channels, c->count, NULL, &why))
            give_up("deforming", why.text);
        least = fmin(least, seconds_now() - start);
    }
    return least;
}

static double time_core(const posed_crowd *c, uint32_t vertex_count)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.streaming = true;
    float *vertices = allocate((size_t)vertex_count * c->count, options.layout * sizeof(float));
    double least = INFINITY;
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = seconds_now();
        sinew_crowd_deform(c->crowd, c->palettes, c->channels, c->count, &options, vertices);
        least = fmin(least, seconds_now() - start);
    }
    release_aligned(vertices);
    return least;
}

/* Takes the model. */
static void run(sinew_context *context, const char *name, sinew_model *model, uint32_t count)
{
    if (!model)
        give_up(name, sinew_context_error(context));
    const sinew_model_info *info = sinew_model_describe(model);
    const posed_crowd c = pose_crowd(context, model, count);
    const double core_seconds = time_core(&c, info->padded_vertex_count);
    sinew_gpu_options options = sinew_gpu_defaults();
    options.max_characters = count;
    options.cpu_fallback = false;
    for (graphics_api api = API_GL; api <= API_VULKAN; api++) {
        fault why;
        device_deformer *d = device_deformer_open(api, context, model, &options, &why);
        printf("%-20s %6u %9u  %-7s", name, count, info->vertex_count,
               api == API_GL ? "OpenGL" : "Vulkan");
        if (!d) {
            printf("not run: %s\n", why.text);
            continue;
        }
        double seconds = time_device(&c, d);
        const sinew_gpu_report *report = device_deformer_report(d);
        printf("%6u %10" PRIu64 " %11" PRIu64 " %8.3f %8.3f  %s%s\n", report->frame_draws,
               report->frame_bytes, report->model_bytes, 1e3 * seconds, 1e3 * core_seconds,
               device_deformer_name(d),
               strstr(device_deformer_name(d), "llvmpipe") ? ", which is no GPU" : "");
        if (!device_deformer_close(d, &why))
            give_up(name, why.text);
    }
    release_aligned(c.channels);
    release_aligned(c.palettes);
    sinew_crowd_destroy(c.crowd);
    sinew_model_destroy(model);
}

int main(int argc, char **argv)
{
    sinew_context *context = require(sinew_context_create(NULL));
    printf(
        "A frame with positions and normals, from its upload until the device has finished.\n\n");
    printf("%-20s %6s %9s  %-7s%6s %10s %11s %8s %8s  %s\n", "model", "crowd", "vertices", "API",
           "draws", "bytes", "bytes once", "ms", "core's", "device");
    for (uint32_t count = 1000; count <= 100000; count *= 10)
        run(context, "column", make_column(context, count), SMALL_CROWD);
    for (int i = 1; i < argc; i++)
        run(context, argv[i], sinew_model_load(context, argv[i], NULL), LARGE_CROWD);
    sinew_context_destroy(context);
}
