/* sinew-bench-morphs: what morph targets cost while their weight is 0. It times four live targets
 * in a mesh that has only those, and in one that has sixty. */
#include "../require.h"
#include "timing/clock.h"
#include "timing/loose_mesh.h"

#include <math.h>
#include <sinew/compile.h>

enum { VERTICES = 4096, MOVED = VERTICES / 4, LIVE = 4, MANY = 60, JOINTS = 32, REPEATS = 16 };
enum { IN_MODEL, ALONE, DEFORMERS };

typedef struct contender {
    sinew_scene *scene;
    sinew_model *model;
    loose_mesh loose;
    float weights[MANY];
    double best[DEFORMERS];
} contender;

/* Each target moves eight of every 32 vertices, so that none can be passed over by its place. */
static void add_mesh(sinew_scene *scene, uint32_t target_count)
{
    static sinew_vec3 directions[VERTICES];
    static sinew_influence influences[VERTICES][2];
    static uint32_t moved[MOVED];
    sinew_morph targets[MANY];
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t joint = i * (JOINTS - 1) / VERTICES;
        directions[i] = (sinew_vec3){sinf((float)i), cosf((float)i), 0};
        influences[i][0] = (sinew_influence){joint, 0.75f};
        influences[i][1] = (sinew_influence){joint + 1, 0.25f};
    }
    for (uint32_t i = 0; i < MOVED; i++)
        moved[i] = i / 8 * 32 + i % 8;
    for (uint32_t i = 0; i < target_count; i++)
        targets[i] = (sinew_morph){"", MOVED, moved, directions + i, directions + i};
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = VERTICES;
    mesh.positions = mesh.normals = directions;
    mesh.influences_per_vertex = 2;
    mesh.influences = (const sinew_influence *)influences;
    mesh.morph_count = target_count;
    mesh.morphs = targets;
    sinew_scene_add_mesh(scene, &mesh);
}

/* An add that fails makes the last one fail too. */
static contender enter(sinew_context *context, uint32_t target_count)
{
    contender c = {require(sinew_scene_create(context)), .best = {INFINITY, INFINITY}};
    sinew_joint joint = sinew_joint_defaults();
    sinew_skin skin = sinew_skin_defaults();
    sinew_part part = sinew_part_defaults();
    uint32_t joints[JOINTS];
    for (int i = 0; i < JOINTS; i++)
        joints[i] = sinew_scene_add_joint(c.scene, &joint);
    skin.joints = joints;
    skin.joint_count = JOINTS;
    sinew_scene_add_skin(c.scene, &skin);
    add_mesh(c.scene, target_count);
    part.skin = 0;
    if (sinew_scene_add_part(c.scene, &part) != SINEW_NONE)
        c.model = sinew_scene_compile(context, c.scene);
    if (!c.model || !loose_mesh_make(sinew_model_mesh(c.model, 0), &c.loose))
        give_up("cannot make the mesh", sinew_context_error(context));
    for (uint32_t i = 1; i <= LIVE; i++)
        c.weights[i * target_count / LIVE - 1] = 0.5f;
    return c;
}

static void run_round(sinew_context *context, contender *c, const sinew_affine *palette, float *out)
{
    sinew_stream outputs[3];
    sinew_deform_job job = loose_mesh_job(&c->loose, palette, SINEW_LAYOUT_NORMAL, out, outputs);
    job.morphs = sinew_scene_mesh(c->scene, 0)->morphs;
    job.morph_count = sinew_scene_mesh(c->scene, 0)->morph_count;
    job.morph_weights = c->weights;
    for (int deformer = 0; deformer < DEFORMERS; deformer++) {
        double start = seconds_now();
        for (int i = 0; i < REPEATS; i++) {
            if (deformer == IN_MODEL)
                sinew_model_deform(c->model, palette, c->weights, NULL, out);
            else if (!sinew_deform(context, &job, NULL))
                give_up("cannot deform", sinew_context_error(context));
        }
        c->best[deformer] =
            fmin(c->best[deformer], 1e9 * (seconds_now() - start) / (REPEATS * VERTICES));
    }
}

int main(void)
{
    static const char *const titles[DEFORMERS] = {"A model's mesh", "The stand-alone deformer"};
    sinew_context *context = require(sinew_context_create(NULL));
    contender both[] = {enter(context, LIVE), enter(context, MANY)};
    float *out = allocate(VERTICES, SINEW_LAYOUT_NORMAL * sizeof *out);
    sinew_affine palette[JOINTS];
    for (int i = 0; i < JOINTS; i++)
        palette[i] = (sinew_affine){{{1, 0, 0, (float)i}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    for (double start = seconds_now(); seconds_now() - start < 1;)
        for (int i = 0; i < 2; i++)
            run_round(context, &both[i], palette, out);

    printf(
        "\nMorphing and skinning %d vertices, of which each target moves a quarter.\n"
        "The best round in nanoseconds a vertex\n\n  %-26s %d live of %d  %d live of %d  ratio\n",
        VERTICES, "", LIVE, LIVE, LIVE, MANY);
    for (int i = 0; i < DEFORMERS; i++)
        printf("  %-26s %11.2f %13.2f %5.2fx\n", titles[i], both[0].best[i], both[1].best[i],
               both[1].best[i] / both[0].best[i]);
    for (int i = 0; i < 2; i++) {
        loose_mesh_free(&both[i].loose);
        sinew_model_destroy(both[i].model);
        sinew_scene_destroy(both[i].scene);
    }
    release_aligned(out);
    sinew_context_destroy(context);
    return EXIT_SUCCESS;
}
