#include "definition.h"
#include "support/kernels.h"

#include <stdlib.h>

enum { JOINTS = 12, MOST_STREAMS = 10, UNTOUCHED = 0xA5 };

/* Streams that each end where their memory does, for the sanitizer to guard. */
typedef struct buffers {
    uint32_t vertex_count, count;
    size_t gap; /* bytes before the first vertex, and between vertices */
    sinew_stream streams[MOST_STREAMS];
} buffers;

static size_t bytes_of(sinew_scalar type)
{
    return type == SINEW_UINT8 || type == SINEW_UNORM8     ? 1
           : type == SINEW_UINT16 || type == SINEW_UNORM16 ? 2
                                                           : 4;
}

static const sinew_stream *add_stream(buffers *b, sinew_usage usage, sinew_scalar type,
                                      uint32_t components)
{
    size_t stride = components * bytes_of(type) + b->gap;
    char *memory = filled_memory(b->vertex_count * stride, UNTOUCHED);
    b->streams[b->count] = (sinew_stream){usage, type, components, memory + b->gap, stride};
    return &b->streams[b->count++];
}

static void free_streams(buffers *b)
{
    for (uint32_t i = 0; i < b->count; i++)
        free((char *)b->streams[i].data - b->gap);
}

static char *place(const sinew_stream *stream, size_t vertex, size_t component)
{
    return (char *)stream->data + vertex * stream->stride + component * bytes_of(stream->type);
}

/* Returns the value that the stream then holds. */
static float put(const sinew_stream *stream, size_t vertex, size_t component, float value)
{
    float one = stream->type == SINEW_UNORM8    ? 255.0f
                : stream->type == SINEW_UNORM16 ? 65535.0f
                                                : 1;
    uint32_t steps = (uint32_t)(fabsf(value) * one + 0.5f);
    bool is_float = stream->type == SINEW_FLOAT32;
    memcpy(place(stream, vertex, component), is_float ? (void *)&value : &steps,
           bytes_of(stream->type));
    return is_float ? value : (float)steps / one;
}

static void add_floats(buffers *b, sinew_usage usage, uint32_t components, const void *items)
{
    const sinew_stream *stream = add_stream(b, usage, SINEW_FLOAT32, components);
    for (size_t v = 0; items && v < b->vertex_count; v++)
        memcpy(place(stream, v, 0), (const float *)items + v * components,
               components * sizeof(float));
}

/* Each vertex's `count` heaviest influences, lightest first, in sets of `per_set`. Returns them as
 * stored, heaviest first; none but the first weighs as much. */
static const sinew_influence *add_influences(test_bed *bed, uint64_t *seed, buffers *b,
                                             const sinew_geometry *mesh, uint32_t count,
                                             uint32_t per_set)
{
    static const sinew_scalar fractions[] = {SINEW_FLOAT32, SINEW_UNORM8, SINEW_UNORM16};
    sinew_influence *stored =
        SINEW_NEW(bed->arena, sinew_influence, (size_t)count * b->vertex_count);
    for (uint32_t first = 0; first < count; first += per_set) {
        uint32_t components = SINEW_MIN(per_set, count - first);
        const sinew_stream *joints =
            add_stream(b, SINEW_USAGE_JOINTS, SINEW_UINT8 + random_below(seed, 3), components);
        const sinew_stream *weights =
            add_stream(b, SINEW_USAGE_WEIGHTS, fractions[random_below(seed, 3)], components);
        for (size_t i = 0; i < (size_t)components * b->vertex_count; i++) {
            size_t v = i / components, rank = count - 1 - first - i % components;
            sinew_influence own = rank < mesh->influences_per_vertex
                                      ? mesh->influences[v * mesh->influences_per_vertex + rank]
                                      : (sinew_influence){0};
            own.weight = put(weights, v, i % components, 0.9f * own.weight + (rank ? 0 : 0.1f));
            put(joints, v, i % components,
                own.weight > 0 || v < b->vertex_count / 2 ? (float)own.joint : 255);
            stored[v * count + rank] = own;
        }
    }
    return stored;
}

static void read_vertex(const buffers *b, const sinew_stream *outputs, uint32_t count, size_t v,
                        float *got)
{
    for (uint32_t i = 0; i < count; i++) {
        memcpy(got + 3 * (size_t)i, place(&outputs[i], v, 0), outputs[i].components * sizeof *got);
        for (size_t k = 1; k <= b->gap; k++)
            assert_int_equal((uint8_t) * (place(&outputs[i], v, 0) - k), UNTOUCHED);
    }
}

/* Every other round is of the commonest kind: one set, linear, fast normals and no morph. */
static void check_round(test_bed *bed, sinew_context *context, const sinew_geometry *mesh,
                        uint32_t round)
{
    static const uint32_t counts[] = {1, 2, 3, 4, 4, 4, 8, 9}, gaps[] = {0, 0, 4, 3};
    static const sinew_layout layouts[] = {SINEW_LAYOUT_POSITION, SINEW_LAYOUT_NORMAL,
                                           SINEW_LAYOUT_TANGENT};
    uint64_t seed = round + 1000 * mesh->vertex_count;
    const bool common = round % 2;
    const uint32_t count = counts[round / 2 % 8],
                   output_count = 1 + random_below(&seed, common ? 2 : 3);
    const sinew_layout layout = layouts[output_count - 1];
    buffers in = {mesh->vertex_count, 0, gaps[random_below(&seed, 4)]}, out = in;
    add_floats(&in, SINEW_USAGE_POSITION, 3, mesh->positions);
    add_floats(&in, SINEW_USAGE_NORMAL, 3, mesh->normals);
    add_floats(&in, SINEW_USAGE_TANGENT, 4, mesh->tangents);
    const sinew_influence *influences =
        add_influences(bed, &seed, &in, mesh, count, round % 3 && !common ? 4 : count);
    const sinew_stream *shares =
        add_stream(&in, SINEW_USAGE_SHARE, round % 5 ? SINEW_UNORM8 : SINEW_FLOAT32, 1);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        put(shares, v, 0, mesh->dual_quaternion_shares[v]);

    /* In place, in a buffer each, or interleaved. */
    sinew_stream outputs[3];
    uint32_t where = random_below(&seed, 3);
    const sinew_stream *all =
        where == 2 ? add_stream(&out, SINEW_USAGE_WEIGHTS, SINEW_FLOAT32, layout) : NULL;
    for (uint32_t i = 0; i < output_count; i++) {
        outputs[i] = where == 1 ? *add_stream(&out, (sinew_usage)i, SINEW_FLOAT32, 3 + i / 2)
                                : in.streams[i];
        if (all)
            outputs[i] = (sinew_stream){(sinew_usage)i, SINEW_FLOAT32, 3 + i / 2,
                                        place(all, 0, 3 * (size_t)i), all->stride};
    }

    sinew_deform_options options = sinew_deform_defaults();
    options.skinning = common ? SINEW_SKINNING_LINEAR : (sinew_skinning)random_below(&seed, 4);
    options.normals = common ? SINEW_NORMALS_FAST : (sinew_normals)random_below(&seed, 3);
    options.orthogonal_tangents = random_below(&seed, 2);
    known_pose pose = random_pose(
        bed, &seed, JOINTS,
        random_below(&seed,
                     options.skinning == SINEW_SKINNING_DUAL_QUATERNION ? POSE_KINDS : POSE_WILD));
    const float *weights = common ? NULL : random_weights(bed, &seed, 1 + random_below(&seed, 3));
    sinew_deform_job job = {sizeof job,   mesh->vertex_count, in.streams, in.count,     outputs,
                            output_count, pose.palette,       JOINTS,     mesh->morphs, weights,
                            MORPHS};
    long allocations = bed->allocations;
    assert_true(sinew_deform(context, &job, &options));
    assert_int_equal(bed->allocations, allocations);

    const posed_vertex *morphed = morph_by_definition(bed, mesh, weights);
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        float got[SINEW_LAYOUT_TANGENT];
        read_vertex(all ? &(buffers){0} : &in, outputs, output_count, v, got);
        assert_vertex_near(got,
                           skin_by_definition(&pose, influences + v * count, count,
                                              mesh->dual_quaternion_shares[v], morphed[v],
                                              &options),
                           layout);
    }
    free_streams(&out);
    free_streams(&in);
}

static void check_rounds(test_bed *bed, sinew_context *context, const void *mesh)
{
    for (uint32_t round = 0; round < 320; round++)
        check_round(bed, context, mesh, round);
}

TEST(it_follows_the_definition_for_every_type_stride_and_method)
{
    static const uint32_t sizes[] = {2, 8, 64, 139};
    for (size_t i = 0; i < SINEW_COUNT(sizes); i++) {
        sinew_scene *scene = random_scene(bed, sizes[i], JOINTS, SINEW_LAYOUT_TANGENT);
        for_each_context(bed, sinew_scene_mesh(scene, 0), check_rounds);
        sinew_scene_destroy(scene);
    }
}

enum { FEW = 70 };

/* Points along X that follow one joint, which lifts them by 1. */
typedef struct small_job {
    sinew_vec3 positions[FEW], out[FEW];
    uint16_t joints[FEW][2];
    float weights[FEW][2];
    sinew_affine palette[2];
    sinew_stream inputs[4], outputs[2];
    sinew_deform_job job;
} small_job;

static small_job *make_small_job(test_bed *bed)
{
    small_job *s = SINEW_NEW(bed->arena, small_job, 1);
    for (int i = 0; i < FEW; i++) {
        s->positions[i].x = (float)i;
        s->weights[i][0] = s->joints[i][0] = 1;
    }
    s->palette[0] = s->palette[1] = AFFINE_IDENTITY;
    s->palette[1].m[1][3] = 1;
    s->inputs[0] = (sinew_stream){SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, s->positions, 12};
    s->inputs[1] = (sinew_stream){SINEW_USAGE_JOINTS, SINEW_UINT16, 2, s->joints, 4};
    s->inputs[2] = (sinew_stream){SINEW_USAGE_WEIGHTS, SINEW_FLOAT32, 2, s->weights, 8};
    s->outputs[0] = (sinew_stream){SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, s->out, 12};
    s->job = (sinew_deform_job){sizeof s->job, FEW, s->inputs, 3, s->outputs, 1, s->palette, 2};
    return s;
}

TEST(weights_joints_and_palette_may_each_be_absent)
{
    small_job *s = make_small_job(bed);
    s->inputs[1].components = 1;
    s->job.input_count = 2;
    assert_ok(bed, sinew_deform(bed->context, &s->job, NULL));
    assert_vec3_near(s->out[69], 69, 1, 0, 0);

    s->job.input_count = 1;
    s->palette[0].m[2][3] = 5;
    assert_ok(bed, sinew_deform(bed->context, &s->job, NULL));
    assert_vec3_near(s->out[69], 69, 0, 5, 0);

    s->job.palette = NULL;
    s->job.morphs = &(sinew_morph){.count = FEW - 1, .positions = s->positions};
    s->job.morph_weights = &(float){-3};
    s->job.morph_count = 1;
    assert_ok(bed, sinew_deform(bed->context, &s->job, NULL));
    for (int i = 0; i < FEW; i++)
        assert_vec3_near(s->out[i], i < FEW - 1 ? -2 * i : i, 0, 0, 0);

    s->job.vertex_count = s->job.morph_count = 0;
    s->inputs[0].data = s->outputs[0].data = NULL;
    assert_ok(bed, sinew_deform(bed->context, &s->job, NULL));
}

static void check_interleaved(test_bed *bed, sinew_context *context, const void *data)
{
    const sinew_affine turn = {{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 7}}};
    sinew_vec3 vertices[2][2 * FEW + 1] = {{{0}}};
    for (int i = 0; i < 2 * FEW; i++)
        vertices[0][i] = (sinew_vec3){(float)i, 1, 2};
    for (int to = 1; to >= 0; to--) { /* to another buffer, and then in place */
        const sinew_stream streams[] = {
            {SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, &vertices[0][0], 24},
            {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, &vertices[0][1], 24},
            {SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, &vertices[to][0], 24},
            {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, &vertices[to][1], 24}};
        sinew_vec3 *after = &vertices[to][(size_t)2 * FEW];
        after->x = 42;
        sinew_deform_job job = sinew_deform_job_defaults();
        job.vertex_count = FEW;
        job.inputs = streams;
        job.outputs = streams + 2;
        job.input_count = job.output_count = 2;
        job.palette = &turn;
        job.matrix_count = 1;
        assert_true(sinew_deform(context, &job, NULL));
        for (int i = 0; i < 2 * FEW; i++)
            assert_vec3_near(vertices[to][i], -1, i, i % 2 ? 2 : 9, 0);
        assert_near(after->x, 42, 0);
    }
    (void)bed, (void)data;
}

TEST(interleaved_vertices_overwrite_neither_their_input_nor_what_follows)
{
    for_each_context(bed, NULL, check_interleaved);
}

TEST(only_the_largest_morphs_are_applied_if_asked)
{
    small_job *s = make_small_job(bed);
    const sinew_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const sinew_morph morphs[] = {
        {"", 1, NULL, axes}, {"", 1, NULL, axes + 1}, {"", 1, NULL, axes + 2}};
    float dropped = -1;
    s->job.morphs = morphs;
    s->job.morph_weights = (const float[]){0.5f, -0.25f, -2};
    s->job.morph_count = 3;
    s->job.dropped_weight = &dropped;
    sinew_deform_options options = sinew_deform_defaults();
    options.max_morphs = 2;
    assert_ok(bed, sinew_deform(bed->context, &s->job, &options));
    assert_vec3_near(s->out[0], 0.5, 1, -2, 0);
    assert_near(dropped, 0.25, 0);
}

static void check_bad_values(test_bed *bed, sinew_context *context, const void *data)
{
    sinew_deform_options options = sinew_deform_defaults();
    for (options.skinning = SINEW_SKINNING_LINEAR;
         options.skinning <= SINEW_SKINNING_DUAL_QUATERNION; options.skinning++) {
        small_job *s = make_small_job(bed);
        s->joints[66][1] = 2;
        s->weights[3][0] = 0;
        assert_true(sinew_deform(context, &s->job, &options));
        assert_vec3_near(s->out[66], 66, 1, 0, 0);
        assert_vec3_near(s->out[3], 0, 0, 0, 0);
        s->weights[66][1] = 0.5f;
        assert_false(sinew_deform(context, &s->job, &options));
        assert_string_equal(sinew_context_error(context),
                            "vertex 66 weighs a joint past the palette of 2");
    }
    (void)data;
}

TEST(a_joint_past_the_palette_is_an_error_if_it_has_weight)
{
    for_each_context(bed, NULL, check_bad_values);
}

#define assert_refused(change, error)                                                              \
    do {                                                                                           \
        small_job *s = make_small_job(bed);                                                        \
        change;                                                                                    \
        check_refused(bed, s, error);                                                              \
    } while (0)

static void check_refused(test_bed *bed, const small_job *s, const char *error)
{
    assert_false(sinew_deform(bed->context, &s->job, NULL));
    assert_error(bed, error);
    assert_vec3_near(s->out[0], 0, 0, 0, 0);
}

TEST(a_stream_that_makes_no_sense_is_refused_before_any_write)
{
    assert_refused(s->inputs[0].stride = 8, "input 0: a stride of 8 is less than the 12 bytes");
    assert_refused(s->outputs[0].stride = 0, "output 0: a stride of 0 is less than the 12 bytes");
    assert_refused(s->inputs[2].stride = (size_t)-8, "takes the weights past the end of memory");
    assert_refused(s->inputs[1].data = NULL, "input 1: the joints have no data");
    assert_refused(s->inputs[1].type = SINEW_FLOAT32, "joints must be integers");
    assert_refused(s->inputs[2].type = SINEW_UINT8, "must be floats or normalised integers");
    assert_refused(s->inputs[0].components = 2, "positions cannot have 2 components");
    assert_refused(s->inputs[0].usage = (sinew_usage)8, "its usage or type is unknown");
}

TEST(so_are_streams_that_do_not_fit_together)
{
    assert_refused(s->inputs[2].components = 1, "in unequal numbers, 2 and 1");
    assert_refused(s->inputs[2] = s->inputs[0], "input 2: it is a second stream of positions");
    assert_refused(s->outputs[0] = s->inputs[2], "output 0: weights are not deformed");
    assert_refused(s->outputs[0].usage = SINEW_USAGE_NORMAL, "no normals among the inputs");
    assert_refused(s->job.output_count = 0, "there are no outputs");
    assert_refused(s->job.matrix_count = 0, "no palette");

    sinew_deform_options options = sinew_deform_defaults();
    options.skinning = SINEW_SKINNING_MIXED;
    assert_false(sinew_deform(bed->context, &make_small_job(bed)->job, &options));
    assert_error(bed, "no shares to mix by");
}

TEST(so_is_a_live_morph_that_makes_no_sense)
{
    small_job *s = make_small_job(bed);
    uint32_t vertices[] = {4, 4};
    float weight = 1;
    s->job.morphs = &(sinew_morph){"", 2, vertices, s->positions};
    s->job.morph_weights = &weight;
    s->job.morph_count = 1;
    check_refused(bed, s, "morph target 0: its vertices are not in rising order");
    vertices[1] = FEW;
    check_refused(bed, s, "morph target 0: it moves vertex 70 of 70");
    weight = NAN;
    check_refused(bed, s, "the weight of morph target 0 is NaN or infinite");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(it_follows_the_definition_for_every_type_stride_and_method),
        BED_TEST(weights_joints_and_palette_may_each_be_absent),
        BED_TEST(interleaved_vertices_overwrite_neither_their_input_nor_what_follows),
        BED_TEST(only_the_largest_morphs_are_applied_if_asked),
        BED_TEST(a_joint_past_the_palette_is_an_error_if_it_has_weight),
        BED_TEST(a_stream_that_makes_no_sense_is_refused_before_any_write),
        BED_TEST(so_are_streams_that_do_not_fit_together),
        BED_TEST(so_is_a_live_morph_that_makes_no_sense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
