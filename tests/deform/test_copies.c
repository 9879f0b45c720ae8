/* What a mesh tells other deformers. */
#include "definition.h"
#include "support/arm.h"

TEST(the_copies_are_the_scenes_data_in_the_meshs_order)
{
    sinew_scene *scene = random_scene(bed, 523, 12, SINEW_LAYOUT_TANGENT);
    sinew_model *model = bed_compile(bed, scene);
    const sinew_geometry *source = sinew_scene_mesh(scene, 0);
    const sinew_mesh *mesh = sinew_model_mesh(model, 0);
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);
    const size_t count = info->padded_vertex_count, per_vertex = info->max_influences;
    posed_vertex *vertices = SINEW_NEW(bed->arena, posed_vertex, count);
    sinew_influence *influences = SINEW_NEW(bed->arena, sinew_influence, count * per_vertex);
    float *shares = SINEW_NEW(bed->arena, float, count);
    sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_TANGENT, (float *)vertices);
    sinew_mesh_copy_influences(mesh, info->max_influences, influences);
    sinew_mesh_copy_shares(mesh, shares);

    const posed_vertex *rest = morph_by_definition(bed, source, NULL);
    for (size_t i = 0; i < count; i++) {
        size_t v = info->source_vertices[i];
        const sinew_influence unweighted[MOST_INFLUENCES] = {{info->matrix_count - 1, 1}};
        const sinew_influence *own = source->influences + v * per_vertex;
        assert_memory_equal(&vertices[i], &rest[v], sizeof *rest);
        assert_memory_equal(influences + i * per_vertex, own->weight > 0 ? own : unweighted,
                            per_vertex * sizeof *own);
        assert_near(shares[i], source->dual_quaternion_shares[v], 0);
    }

    uint32_t *moved = SINEW_NEW(bed->arena, uint32_t, count);
    sinew_vec3 *deltas = SINEW_NEW(bed->arena, sinew_vec3, 3 * count);
    assert_true(info->morphs_move_normals && info->morphs_move_tangents);
    for (uint32_t morph = 0; morph < MORPHS; morph++) {
        float weights[MORPHS] = {0};
        weights[morph] = 1;
        const posed_vertex *want = morph_by_definition(bed, source, weights);
        uint32_t entries =
            sinew_mesh_copy_morph(mesh, morph, moved, deltas, deltas + count, deltas + 2 * count);
        assert_int_equal(sinew_mesh_copy_morph(mesh, morph, NULL, NULL, NULL, NULL), entries);
        assert_in_range(entries, source->morphs[morph].count,
                        source->morphs[morph].count + count - info->vertex_count);
        for (size_t i = 0; i < entries; i++) {
            const posed_vertex *from = &vertices[moved[i]],
                               *to = &want[info->source_vertices[moved[i]]];
            assert_true(i == 0 || moved[i] > moved[i - 1]);
            assert_vec3_same(vec3_add(from->position, deltas[i]), to->position, 0);
            assert_vec3_same(vec3_add(from->normal, deltas[count + i]), to->normal, 0);
            assert_near(from->tangent.z + deltas[2 * count + i].z, to->tangent.z, 0);
        }
    }
    assert_int_equal(sinew_mesh_copy_morph(mesh, MORPHS, moved, NULL, NULL, NULL), 0);
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
}

static void assert_stream(const sinew_stream *stream, sinew_usage usage, uint32_t components,
                          const void *data, size_t stride)
{
    assert_true(stream->usage == usage && stream->type == SINEW_FLOAT32);
    assert_int_equal(stream->components, components);
    assert_ptr_equal(stream->data, data);
    assert_int_equal(stream->stride, stride);
}

TEST(a_mesh_describes_only_the_attributes_that_it_has)
{
    const sinew_vec2 uvs[3] = {{0}};
    const sinew_vec4 colors[3] = {{0}};
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_geometry triangle = one_triangle();
    triangle.uvs[0] = triangle.uvs[1] = uvs;
    triangle.colors = colors;
    add_placed_mesh(bed, scene, &triangle, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    sinew_model *model = finish_scene(bed, scene);
    const sinew_mesh *mesh = sinew_model_mesh(model, 0);
    const sinew_mesh_info *info = sinew_mesh_describe(mesh);

    float vertices[SINEW_LANES * SINEW_LAYOUT_TANGENT] = {0};
    sinew_stream streams[SINEW_MAX_MESH_STREAMS];
    assert_int_equal(sinew_mesh_streams(mesh, SINEW_LAYOUT_TANGENT, vertices, streams), 5);
    assert_stream(&streams[0], SINEW_USAGE_POSITION, 3, vertices, 40);
    assert_stream(&streams[1], SINEW_USAGE_NORMAL, 3, vertices + 3, 40);
    assert_stream(&streams[2], SINEW_USAGE_UV, 2, info->uvs[0], 8);
    assert_stream(&streams[3], SINEW_USAGE_UV, 2, info->uvs[1], 8);
    assert_stream(&streams[4], SINEW_USAGE_COLOR, 4, info->colors, 16);
    assert_int_equal(sinew_mesh_streams(mesh, SINEW_LAYOUT_POSITION, vertices, streams), 4);
    assert_int_equal(sinew_mesh_streams(mesh, SINEW_LAYOUT_NORMAL, NULL, streams), 3);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(the_copies_are_the_scenes_data_in_the_meshs_order),
        BED_TEST(a_mesh_describes_only_the_attributes_that_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
