#include "gpu/crowds.h"

enum { MORPHS = 5 };
static const double tolerance = 5e-5;

static sinew_vec3 random_vector(uint64_t *seed, float reach)
{
    sinew_vec3 v;
    v.x = random_between(seed, -reach, reach);
    v.y = random_between(seed, -reach, reach);
    v.z = random_between(seed, -reach, reach);
    return v;
}

static const sinew_morph *random_morphs(test_bed *bed, uint64_t *seed, uint32_t count)
{
    sinew_morph *morphs = SINEW_NEW(bed->arena, sinew_morph, MORPHS);
    for (uint32_t m = 0; m < MORPHS; m++) {
        uint32_t *vertices = SINEW_NEW(bed->arena, uint32_t, count), moved = 0;
        sinew_vec3 *deltas = SINEW_NEW(bed->arena, sinew_vec3, 3 * count);
        for (uint32_t i = 0; i < 3 * count; i++)
            deltas[i] = random_vector(seed, 0.03f);
        /* The first moves every vertex and the last none. */
        for (uint32_t i = 0; m + 1 < MORPHS && i < count; i++)
            if (random_below(seed, 1 + m * m * m) == 0)
                vertices[moved++] = i;
        morphs[m] = (sinew_morph){"", moved, vertices, deltas, deltas + count, deltas + 2 * count};
    }
    return morphs;
}

static const sinew_influence *random_influences(test_bed *bed, uint64_t *seed, uint32_t count,
                                                uint32_t joints, uint32_t each)
{
    sinew_influence *all = SINEW_NEW(bed->arena, sinew_influence, count * each);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        uint32_t used = vertex == 0 ? each : 1 + random_below(seed, each),
                 first = random_below(seed, joints - used + 1);
        float sum = (float)(used * (used + 1)) / 2;
        for (uint32_t i = 0; i < used; i++)
            all[vertex * each + i] = (sinew_influence){first + i, (float)(i + 1) / sum};
    }
    return all;
}

static sinew_geometry sheet(test_bed *bed, uint64_t *seed, uint32_t side)
{
    uint32_t count = side * side, *indices = SINEW_NEW(bed->arena, uint32_t, 6 * count);
    sinew_vec3 *positions = SINEW_NEW(bed->arena, sinew_vec3, count);
    sinew_vec3 *normals = SINEW_NEW(bed->arena, sinew_vec3, count);
    sinew_vec4 *tangents = SINEW_NEW(bed->arena, sinew_vec4, count);
    sinew_vec2 *uvs = SINEW_NEW(bed->arena, sinew_vec2, count);
    float *shares = SINEW_NEW(bed->arena, float, count);
    sinew_geometry mesh = sinew_geometry_defaults();
    for (uint32_t i = 0, row = 0; i < count; i++) {
        row += i == (row + 1) * side;
        uint32_t column = i - row * side;
        float x = 2 * (float)column / (float)(side - 1) - 1,
              y = 2 * (float)row / (float)(side - 1) - 1;
        positions[i] = vec3_add((sinew_vec3){x, y, 0}, random_vector(seed, 0.2f / (float)side));
        normals[i] = vec3_normalize(vec3_add((sinew_vec3){0, 0, 1}, random_vector(seed, 0.2f)));
        tangents[i] = (sinew_vec4){1, 0, 0, x < 0 ? -1.0f : 1.0f};
        uvs[i] = (sinew_vec2){fabsf(x), y};
        shares[i] = fminf(1, fmaxf(0, random_between(seed, -0.3f, 1.3f)));
        const uint32_t square[] = {i, i + 1, i + side, i + 1, i + side + 1, i + side};
        for (int corner = 0; column + 1 < side && row + 1 < side && corner < 6; corner++)
            indices[mesh.index_count++] = square[corner];
    }
    mesh.vertex_count = count;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.tangents = tangents;
    mesh.uvs[0] = uvs;
    mesh.indices = indices;
    mesh.skinning = SINEW_SKINNING_MIXED;
    mesh.dual_quaternion_shares = shares;
    mesh.morph_count = MORPHS;
    mesh.morphs = random_morphs(bed, seed, count);
    return mesh;
}

static void place_again(test_bed *bed, sinew_scene *scene, uint32_t joint, uint32_t skin)
{
    sinew_part part = sinew_part_defaults();
    part.joint = joint;
    part.skin = skin;
    assert_added(bed, sinew_scene_add_part(scene, &part));
}

sinew_model *sheet_model(test_bed *bed, uint32_t side, uint32_t joints, uint32_t influences)
{
    uint64_t seed = 1;
    sinew_scene *scene = sinew_scene_create(bed->context);
    uint32_t *bones = SINEW_NEW(bed->arena, uint32_t, joints);
    for (uint32_t i = 0; i < joints; i++)
        bones[i] = add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0});
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = joints;
    skin.joints = bones;
    sinew_geometry mesh = sheet(bed, &seed, side), triangle = one_triangle(), points = triangle;
    mesh.influences_per_vertex = influences;
    mesh.influences = random_influences(bed, &seed, mesh.vertex_count, joints, influences);
    points.topology = SINEW_POINTS;
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
    add_placed_mesh(bed, scene, &triangle, 1, SINEW_NONE);
    add_placed_mesh(bed, scene, &points, 0, SINEW_NONE);
    place_again(bed, scene, 1, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
    return finish_scene(bed, scene);
}

sinew_model *lone_mesh_model(test_bed *bed, const sinew_geometry *mesh, uint32_t parts)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_placed_mesh(bed, scene, mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    for (uint32_t i = 1; i < parts; i++)
        place_again(bed, scene, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}), SINEW_NONE);
    return finish_scene(bed, scene);
}

posed_crowd random_crowd(test_bed *bed, const sinew_model *model, uint32_t count, uint64_t seed)
{
    const sinew_model_info *info = sinew_model_describe(model);
    posed_crowd c = {model, count, SINEW_NEW(bed->arena, sinew_affine, count * info->matrix_count),
                     SINEW_NEW(bed->arena, float, count * info->counts.channels)};
    for (uint32_t character = 0; character < count; character++) {
        /* Joints stay near one rotation, so that no blend of them is close to singular. */
        sinew_quat common = random_rotation(&seed);
        for (uint32_t i = 0; i < info->matrix_count; i++) {
            sinew_transform t = {random_vector(&seed, 0.02f)};
            t.rotation = quat_normalize(quat_add(common, quat_scale(random_rotation(&seed), 0.3f)));
            t.scale = vec3_add((sinew_vec3){character % 3 == 2 ? -1.0f : 1.0f, 1, 1},
                               random_vector(&seed, 0.3f));
            c.palettes[character * info->matrix_count + i] = sinew_affine_from_transform(&t);
        }
    }
    for (uint32_t i = 0; i < count * info->counts.channels; i++)
        c.channels[i] = random_below(&seed, 3) == 0 ? 0 : random_between(&seed, -1, 1.5f);
    return c;
}

sinew_gpu_options strict_options(uint32_t count, const sinew_deform_options *deform)
{
    sinew_gpu_options options = sinew_gpu_defaults();
    options.deform = deform;
    options.max_characters = count;
    options.cpu_fallback = false;
    return options;
}

const sinew_deform_options *everything(void)
{
    static sinew_deform_options options;
    options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    options.normals = SINEW_NORMALS_EXACT;
    return &options;
}

static size_t count_vertices(const posed_crowd *c)
{
    return (size_t)c->count * sinew_model_describe(c->model)->padded_vertex_count;
}

float *vertex_room(test_bed *bed, const posed_crowd *c)
{
    size_t bytes = count_vertices(c) * SINEW_LAYOUT_TANGENT * sizeof(float);
    return memset(sinew_arena_take(bed->arena, bytes, 1), 0xFF, bytes);
}

static void recompute_tangents(test_bed *bed, const posed_crowd *c, const sinew_part *part,
                               const float *vertices)
{
    const sinew_mesh *mesh = sinew_model_mesh(c->model, part->mesh);
    if (!sinew_mesh_describe(mesh)->uvs[0])
        return;
    sinew_tangent_plan *plan = sinew_mesh_plan_tangents(bed->context, mesh);
    assert_ok(bed, plan);
    for (size_t i = part->first_vertex; i < count_vertices(c); i += count_vertices(c) / c->count) {
        const posed_vertex *v = (const posed_vertex *)vertices + i;
        const sinew_stream streams[] = {
            {SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, &v->position, sizeof *v},
            {SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, &v->normal, sizeof *v},
            {SINEW_USAGE_TANGENT, SINEW_FLOAT32, 4, &v->tangent, sizeof *v}};
        assert_ok(bed, sinew_tangents_recompute(bed->context, plan, streams, SINEW_COUNT(streams)));
    }
    sinew_tangent_plan_destroy(plan);
}

const float *deform_on_cpu(test_bed *bed, const posed_crowd *c, const sinew_gpu_options *options)
{
    float *vertices = vertex_room(bed, c);
    sinew_crowd *crowd = sinew_crowd_create(bed->context, c->model);
    assert_ok(bed, crowd);
    sinew_crowd_deform(crowd, c->palettes, c->channels, c->count, options->deform, vertices);
    sinew_crowd_destroy(crowd);
    for (uint32_t i = 0; options->mikktspace && sinew_model_part(c->model, i); i++)
        recompute_tangents(bed, c, sinew_model_part(c->model, i), vertices);
    return vertices;
}

void assert_like_cpu(test_bed *bed, const posed_crowd *c, const sinew_gpu_options *options,
                     const float *vertices)
{
    const float *wanted = deform_on_cpu(bed, c, options);
    size_t layout = options->deform ? options->deform->layout : SINEW_LAYOUT_NORMAL;
    for (size_t i = 0; i < count_vertices(c) * layout; i++) {
        /* Short edges magnify the rounding of positions. */
        bool recomputed = options->mikktspace && i % layout >= SINEW_LAYOUT_NORMAL;
        if (!(fabsf(vertices[i] - wanted[i]) <= tolerance * (recomputed ? 20 : 1)))
            fail_msg("float %zu of vertex %zu is %g, and %g on the CPU", i % layout, i / layout,
                     vertices[i], wanted[i]);
    }
}

void assert_probed(test_bed *bed, const posed_crowd *now, const posed_crowd *before,
                   uint32_t characters, const probed *found)
{
    const sinew_gpu_options options = strict_options(1, everything());
    const posed_vertex *here = (const void *)deform_on_cpu(bed, now, &options);
    const posed_vertex *there = before ? (const void *)deform_on_cpu(bed, before, &options) : NULL;
    uint32_t count = sinew_model_describe(now->model)->padded_vertex_count;
    for (uint32_t character = 0; character < characters; character++) {
        for (uint32_t vertex = 0; vertex <= count; vertex++, found++) {
            size_t i = (size_t)character * count + vertex;
            bool exists = character < now->count && vertex < count;
            bool existed = exists && before && character < before->count;
            sinew_vec3 position = exists ? here[i].position : (sinew_vec3){0};
            assert_vec3_same(found->position, position, tolerance);
            assert_vec3_same(found->previous, existed ? there[i].position : position, tolerance);
        }
    }
}
