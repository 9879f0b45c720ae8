#include "trials.h"

#include "require.h"
#include "timing/loose_mesh.h"
#include "timing/workloads.h"

#include <math.h>

/* The crowd fills more than one job, and leaves part of a batch of lanes. */
enum { MOMENTS = 101, POSES = 8, CHARACTERS = 43 };

static void record(float_list *list, const void *floats, size_t count)
{
    if (count == 0)
        return;
    if (count > list->capacity - list->count) {
        list->capacity = 2 * (list->count + count);
        list->at = require(realloc(list->at, list->capacity * sizeof(float)));
    }
    memcpy(list->at + list->count, floats, count * sizeof(float));
    list->count += count;
}

static void record_matrices(outcome *out, const sinew_affine *matrices, size_t count)
{
    for (size_t i = 0; i < 3 * count; i++) {
        const float *row = matrices[i / 3].m[i % 3];
        record(&out->others, row, 3);
        record(&out->lengths, row + 3, 1);
    }
}

/* From -1 to 1. */
static float noise(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) * 0x1p-23f - 1;
}

/* Sheared and scaled, but near enough to the identity, or to a mirror, that no blend of them
 * collapses. */
static sinew_affine *make_matrices(size_t count, float size, bool mirrored)
{
    uint32_t seed = 1;
    sinew_affine *matrices = allocate(count, sizeof *matrices);
    for (size_t i = 0; i < count; i++) {
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++)
                matrices[i].m[row][column] = noise(&seed) * (column == 3 ? size : 0.2f);
            matrices[i].m[row][row] += mirrored ? -1.0f : 1.0f;
        }
    }
    return matrices;
}

static sinew_transform make_transform(uint32_t *seed, float size)
{
    float v[10], square = 0;
    for (int i = 0; i < 10; i++)
        v[i] = noise(seed);
    for (int i = 3; i < 7; i++)
        square += v[i] * v[i];
    float length = sqrtf(square);
    return (sinew_transform){
        .translation = {v[0] * size, v[1] * size, v[2] * size},
        .rotation = {v[3] / length, v[4] / length, v[5] / length, v[6] / length},
        .scale = {copysignf(1, v[7]) + 0.1f * v[8], 1 + 0.1f * v[9], 1 - 0.1f * v[7]}};
}

static void sample_clips(const kernel_set *set, outcome *out)
{
    const sinew_counts *counts = &sinew_model_describe(set->model)->counts;
    sinew_pose *pose = require(sinew_pose_create(set->context, sinew_model_skeleton(set->model)));
    for (uint32_t i = 0; i < counts->clips * MOMENTS; i++) {
        const sinew_clip *clip = sinew_model_clip(set->model, i / MOMENTS);
        float share = (float)(i % MOMENTS) / (MOMENTS - 1);
        sinew_clip_sample(clip, share * sinew_clip_describe(clip)->period, pose);
        for (uint32_t joint = 0; joint < counts->joints; joint++) {
            sinew_transform local = sinew_pose_joint(pose, joint);
            record(&out->lengths, &local.translation, 3);
            record(&out->others, &local.rotation, 4);
            record(&out->others, &local.scale, 3);
        }
        record(&out->others, sinew_pose_channels(pose), counts->channels);
    }
    sinew_pose_destroy(pose);
}

static void walk_hierarchy(const kernel_set *set, outcome *out)
{
    const sinew_model_info *info = sinew_model_describe(set->model);
    sinew_pose *pose = require(sinew_pose_create(set->context, sinew_model_skeleton(set->model)));
    sinew_affine *matrices = allocate(info->counts.joints, sizeof *matrices);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < POSES && i < info->counts.joints; i++) {
        uint32_t count = info->counts.joints - i; /* to end in each of the lanes */
        for (uint32_t joint = 0; joint < count; joint++) {
            sinew_transform local = make_transform(&seed, info->size);
            sinew_pose_set_joint(pose, joint, &local);
        }
        sinew_pose_to_model(pose, count, matrices);
        record_matrices(out, matrices, count);
    }
    release_aligned(matrices);
    sinew_pose_destroy(pose);
}

static void make_palette(const kernel_set *set, outcome *out)
{
    const sinew_model_info *info = sinew_model_describe(set->model);
    sinew_affine *matrices = make_matrices(info->counts.joints, info->size, false);
    sinew_affine *palette = allocate(info->matrix_count, sizeof *palette);
    sinew_model_palette(set->model, matrices, palette);
    record_matrices(out, palette, info->matrix_count);
    release_aligned(palette);
    release_aligned(matrices);
}

/* Characters of no layers up to three, `at_once` to a call, at each level of detail. */
static void pose_characters(const kernel_set *set, uint32_t at_once, outcome *out)
{
    const sinew_model_info *info = sinew_model_describe(set->model);
    sinew_layer layers[CHARACTERS][BLENDED_CLIPS];
    sinew_character characters[CHARACTERS];
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        characters[i] = cast_character(set->model, i, 0, layers[i]);
        if (i % 7 < characters[i].layer_count)
            characters[i].layer_count = i % 7;
    }
    size_t matrix_count = (size_t)at_once * info->matrix_count;
    size_t channel_count = (size_t)at_once * info->counts.channels;
    sinew_crowd *crowd = require(sinew_crowd_create(set->context, set->model));
    sinew_affine *palettes = allocate(matrix_count, sizeof *palettes);
    float *channels = allocate(channel_count, sizeof *channels);
    for (uint32_t detail = 0; detail < SINEW_DETAIL_LEVELS; detail++) {
        for (uint32_t first = 0; first < CHARACTERS; first += at_once) {
            sinew_crowd_pose(crowd, characters + first, at_once, detail, palettes, channels);
            record_matrices(out, palettes, matrix_count);
            record(&out->others, channels, channel_count);
        }
    }
    release_aligned(channels);
    release_aligned(palettes);
    sinew_crowd_destroy(crowd);
}

static void blend_singly(const kernel_set *set, outcome *out)
{
    pose_characters(set, 1, out);
}

static void blend_in_lanes(const kernel_set *set, outcome *out)
{
    pose_characters(set, CHARACTERS, out);
}

static void record_vertices(outcome *out, const float *vertices, size_t count, sinew_layout layout)
{
    for (size_t i = 0; i < count * layout; i += layout) {
        record(&out->lengths, vertices + i, 3);
        record(&out->others, vertices + i + 3, layout - 3);
    }
}

/* NaN, where nothing is written. */
static float *make_output(size_t count, sinew_layout layout)
{
    return memset(allocate(count, layout * sizeof(float)), 0xFF, count * layout * sizeof(float));
}

/* Every weight is up to `most_weight` either way. It frees the palette. */
static void deform(const kernel_set *set, sinew_deform_options options, sinew_affine *palette,
                   float most_weight, outcome *out)
{
    const sinew_model_info *info = sinew_model_describe(set->model);
    float *channels = allocate(info->counts.channels, sizeof *channels);
    float *vertices = make_output(info->padded_vertex_count, options.layout);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < info->counts.channels; i++)
        channels[i] = most_weight * noise(&seed);
    sinew_model_deform(set->model, palette, channels, &options, vertices);
    record_vertices(out, vertices, info->padded_vertex_count, options.layout);
    release_aligned(vertices);
    release_aligned(channels);
    release_aligned(palette);
}

static sinew_affine *sheared_palette(const kernel_set *set, bool mirrored)
{
    const sinew_model_info *info = sinew_model_describe(set->model);
    return make_matrices(info->matrix_count, info->size, mirrored);
}

/* Turned by up to `angle` either way about each axis in turn, and scaled uniformly. */
static sinew_affine *turned_palette(const kernel_set *set, float angle)
{
    sinew_affine *palette = sheared_palette(set, false);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < sinew_model_describe(set->model)->matrix_count; i++) {
        float(*m)[4] = palette[i].m, scale = 1 + 0.2f * noise(&seed);
        for (int k = 0; k < 9; k++)
            m[k / 3][k % 3] = k % 4 ? 0 : scale;
        for (int axis = 0; axis < 3; axis++) {
            float turn = angle * noise(&seed), *a = m[axis], *b = m[(axis + 1) % 3];
            for (int k = 0; k < 3; k++) {
                float turned = cosf(turn) * a[k] - sinf(turn) * b[k];
                b[k] = sinf(turn) * a[k] + cosf(turn) * b[k];
                a[k] = turned;
            }
        }
    }
    return palette;
}

static void morph(const kernel_set *set, outcome *out)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    if (sinew_model_describe(set->model)->counts.channels > 0)
        deform(set, options, sheared_palette(set, false), 1, out);
}

/* Each way to carry normals, stored plainly, and then mirrored and streamed. */
static void skin(const kernel_set *set, sinew_layout layout, outcome *out)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = layout;
    options.skinning = SINEW_SKINNING_LINEAR;
    for (int i = 0; i < 2 * (SINEW_NORMALS_EXACT + 1); i++) {
        options.normals = (sinew_normals)(i / 2);
        options.streaming = i % 2;
        options.orthogonal_tangents = !options.streaming;
        deform(set, options, sheared_palette(set, i % 2), 0, out);
    }
}

static void skin_positions(const kernel_set *set, outcome *out)
{
    skin(set, SINEW_LAYOUT_POSITION, out);
}

static void skin_normals(const kernel_set *set, outcome *out)
{
    skin(set, SINEW_LAYOUT_NORMAL, out);
}

static void skin_tangents(const kernel_set *set, outcome *out)
{
    skin(set, SINEW_LAYOUT_TANGENT, out);
}

static const sinew_layout layouts[] = {SINEW_LAYOUT_POSITION, SINEW_LAYOUT_NORMAL,
                                       SINEW_LAYOUT_TANGENT};

/* Small turns take the short way; some wide ones, and stretches, do not. */
static void skin_dual(const kernel_set *set, outcome *out)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.skinning = SINEW_SKINNING_DUAL_QUATERNION;
    for (int i = 0; i < 4; i++) {
        options.layout = layouts[i < 3 ? i : 1];
        options.normals = i < 2 ? SINEW_NORMALS_FAST : SINEW_NORMALS_EXACT;
        options.streaming = i % 2;
        deform(set, options, turned_palette(set, 0.4f), 0, out);
        deform(set, options, i == 1 ? turned_palette(set, 3) : sheared_palette(set, i % 2), 0, out);
    }
}

/* With the first weight as the share, and for any method but linear one dense target and one
 * sparse. */
static void deform_loose(const kernel_set *set, const loose_mesh *loose,
                         const sinew_affine *palette, const sinew_deform_options *options,
                         outcome *out)
{
    const sinew_vec3 *deltas = loose->inputs[SINEW_USAGE_NORMAL].data;
    uint32_t *some = allocate(loose->vertex_count, sizeof *some), count = 0;
    for (uint32_t vertex = 0; vertex < loose->vertex_count; vertex++)
        if (vertex % 19 > 0)
            some[count++] = vertex;
    sinew_stream inputs[LOOSE_INPUTS + 1], outputs[3];
    memcpy(inputs, loose->inputs, sizeof loose->inputs);
    inputs[LOOSE_INPUTS] = inputs[LOOSE_INPUTS - 1];
    inputs[LOOSE_INPUTS].usage = SINEW_USAGE_SHARE;
    inputs[LOOSE_INPUTS].components = 1;

    float *vertices = make_output(loose->vertex_count, options->layout);
    sinew_deform_job job = loose_mesh_job(loose, palette, options->layout, vertices, outputs);
    job.inputs = inputs;
    job.input_count++;
    job.morphs = (const sinew_morph[]){{"", loose->vertex_count, NULL, deltas, deltas},
                                       {"", count, some, deltas, NULL, deltas}};
    job.morph_weights = (const float[]){0.2f, -0.1f};
    job.morph_count = options->skinning == SINEW_SKINNING_LINEAR ? 0 : 2;
    if (!sinew_deform(set->context, &job, options))
        give_up("cannot deform", sinew_context_error(set->context));
    record_vertices(out, vertices, loose->vertex_count, options->layout);
    release_aligned(vertices);
    release_aligned(some);
}

static void deform_alone(const kernel_set *set, outcome *out)
{
    sinew_affine *palette = sheared_palette(set, false);
    sinew_deform_options options = sinew_deform_defaults();
    for (uint32_t mesh = 0; mesh < sinew_model_describe(set->model)->counts.meshes; mesh++) {
        loose_mesh loose;
        require(loose_mesh_make(sinew_model_mesh(set->model, mesh), &loose) ? &loose : NULL);
        for (int i = 0; i < 4; i++) {
            options.layout = layouts[i < 3 ? i : 1];
            options.normals = (sinew_normals)(i / 2 * 2);
            options.skinning = (sinew_skinning)i;
            deform_loose(set, &loose, palette, &options, out);
        }
        loose_mesh_free(&loose);
    }
    release_aligned(palette);
}

/* On a rough sheet of its own: in a real mesh some sums cancel, and rounding is all that is left.
 */
static void recompute_tangents(const kernel_set *set, outcome *out)
{
    enum { SIDE = 21, CORNERS = 6 * (SIDE - 1) * (SIDE - 1) };
    static const uint32_t steps[] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
    float vertices[SIDE * SIDE][8], tangents[SIDE * SIDE][4];
    uint32_t indices[CORNERS], seed = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        const int even[8] = {x, y, 0, 0, 0, 1, abs(x - SIDE / 2), y};
        for (int k = 0; k < 8; k++)
            vertices[i][k] = (float)even[k] + 0.2f * noise(&seed);
    }
    for (uint32_t i = 0; i < CORNERS; i++)
        indices[i] = i / 6 + i / 6 / (SIDE - 1) + steps[i % 6];
    const sinew_stream streams[] = {
        {SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, &vertices[0][0], sizeof *vertices},
        {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, &vertices[0][3], sizeof *vertices},
        {SINEW_USAGE_UV, SINEW_FLOAT32, 2, &vertices[0][6], sizeof *vertices},
        {SINEW_USAGE_TANGENT, SINEW_FLOAT32, 4, tangents, sizeof *tangents}};
    sinew_surface surface = {sizeof surface, SIDE * SIDE, streams, 4, CORNERS, indices};
    sinew_tangent_plan *plan = require(sinew_tangent_plan_create(set->context, &surface));
    if (!sinew_tangents_recompute(set->context, plan, streams, 4))
        give_up("cannot recompute tangents", sinew_context_error(set->context));
    record(&out->others, tangents, sizeof tangents / sizeof(float));
    sinew_tangent_plan_destroy(plan);
}

const trial trials[] = {
    {"Sampling", sample_clips},
    {"Hierarchy", walk_hierarchy},
    {"Palette", make_palette},
    {"Blending, singly", blend_singly},
    {"Blending, crowd in lanes", blend_in_lanes},
    {"Morphing", morph},
    {"Skinning positions", skin_positions},
    {"Skinning with normals", skin_normals},
    {"Skinning with tangents", skin_tangents},
    {"Dual quaternions", skin_dual},
    {"Stand-alone deformer", deform_alone},
    {"Recomputing tangents", recompute_tangents},
    {0},
};
