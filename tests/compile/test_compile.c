#include "model/model.h"
#include "support/arm.h"

TEST(joints_that_move_vertices_come_first_and_tracks_follow_them)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    uint32_t camera = add_bone(bed, scene, "camera", SINEW_NONE, (sinew_vec3){0});
    uint32_t root = add_bone(bed, scene, "root", SINEW_NONE, (sinew_vec3){0});
    add_bone(bed, scene, "socket", root, (sinew_vec3){0});
    uint32_t holder = add_bone(bed, scene, "holder", root, (sinew_vec3){0});
    sinew_geometry mesh = one_triangle();
    add_placed_mesh(bed, scene, &mesh, holder, SINEW_NONE);
    sinew_track track = keyed_track(SINEW_TRANSLATION, holder, SINEW_STEP, 1, (const float[]){0},
                                    (const float[]){0, 0, 4});
    add_named_clip(bed, scene, "", &track, 1);

    sinew_model *model = finish_scene(bed, scene);
    const sinew_model_info *info = sinew_model_describe(model);
    assert_int_equal(info->needed_joint_count, 2);
    assert_memory_equal(info->source_joints, ((const uint32_t[]){root, holder, camera, 2}),
                        4 * sizeof(uint32_t));
    assert_vec3_near(bed_vertex(bed, model, 0, 0, 0, 1).position, 1, 0, 4, 0);
    assert_near(info->size, sqrt(2), 1e-6);
    sinew_model_destroy(model);
}

TEST(vertices_with_no_weight_stay_so_in_the_scene_and_follow_their_node)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_geometry mesh = one_triangle();
    mesh.influences_per_vertex = 1;
    mesh.influences = (const sinew_influence[]){{0, 1}, {0, 0}, {0, 1}};
    uint32_t part = add_placed_mesh(
        bed, scene, &mesh, add_bone(bed, scene, "far", SINEW_NONE, (sinew_vec3){0, 0, 9}), 0);
    sinew_part rigid = *sinew_scene_part(scene, part);
    rigid.skin = SINEW_NONE;
    assert_added(bed, sinew_scene_add_part(scene, &rigid));
    assert_near(sinew_scene_mesh(scene, rigid.mesh)->influences[1].weight, 0, 0);

    sinew_model *model = finish_scene(bed, scene);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, part, 1).position, 1, 0, 9, 0);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, part, 2).position, 0, 1, 0, 0);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, part + 1, 2).position, 0, 1, 9, 0);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 0, 4).position, 1, 1, 0, 1e-6);
    sinew_model_destroy(model);
}

TEST(reordering_keeps_faces_and_attributes_with_their_vertices)
{
    sinew_scene *scene = arm_scene(bed);
    sinew_model *model = bed_compile(bed, scene);
    const sinew_geometry *source = sinew_scene_mesh(scene, 0);
    const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model, 0));
    assert_int_equal(mesh->vertex_count, 6);
    for (uint32_t i = 0; i < source->index_count; i++) {
        assert_int_equal(mesh->source_vertices[mesh->indices[i]], source->indices[i]);
        assert_memory_equal(&mesh->uvs[0][mesh->indices[i]], &source->uvs[0][source->indices[i]],
                            sizeof(sinew_vec2));
    }
    sinew_model_destroy(model);
    sinew_scene_destroy(scene);
}

TEST(leftovers_share_a_block_with_sets_that_hold_their_joints)
{
    /* Four vertices each of {0,1}, {2,3}, {2} and {0} fit two blocks of two joints. */
    sinew_influence influences[16][2] = {{{0}}};
    sinew_vec3 positions[16] = {{0}};
    for (uint32_t i = 0; i < 16; i++) {
        influences[i][0] =
            (sinew_influence){i % 4 == 1 || i % 4 == 2 ? 2 : 0, i % 4 < 2 ? 0.5f : 1};
        influences[i][1] = (sinew_influence){influences[i][0].joint + 1, i % 4 < 2 ? 0.5f : 0};
    }
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = 4;
    skin.joints = (const uint32_t[4]){add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0})};
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = 16;
    mesh.positions = positions;
    mesh.influences_per_vertex = 2;
    mesh.influences = (const sinew_influence *)influences;
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
    sinew_model *model = finish_scene(bed, scene);
    assert_memory_equal(model->meshes->influence_starts, ((const uint32_t[]){0, 2, 4}),
                        3 * sizeof(uint32_t));
    sinew_model_destroy(model);
}

/* A square of two triangles with no normals; vertex 4 is unused, and a morph lifts vertex 3. */
static sinew_model *square(test_bed *bed, sinew_vec3 scale)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint joint = sinew_joint_defaults();
    joint.rest.scale = scale;
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = 5;
    mesh.positions = (const sinew_vec3[]){{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {9, 9, 9}};
    mesh.index_count = 6;
    mesh.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    mesh.morph_count = 1;
    mesh.morphs = &(sinew_morph){"lift", 1, (const uint32_t[]){3}, &(sinew_vec3){0, 0, 1}};
    add_placed_mesh(bed, scene, &mesh, assert_added(bed, sinew_scene_add_joint(scene, &joint)),
                    SINEW_NONE);
    sinew_track track =
        keyed_track(SINEW_CHANNEL, 0, SINEW_STEP, 1, (const float[]){0}, (const float[]){1});
    add_named_clip(bed, scene, "", &track, 1);
    return finish_scene(bed, scene);
}

TEST(triangles_without_normals_get_flat_ones_in_morphs_too)
{
    sinew_model *model = square(bed, (sinew_vec3){1, 1, 1});
    const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model, 0));
    const posed_vertex *lifted = bed_deform(bed, model, 0, 0);
    const double third = 1 / sqrt(3);
    assert_int_equal(mesh->vertex_count, 6);
    assert_near(sinew_model_describe(model)->size, sqrt(2), 1e-6);
    for (int corner = 0; corner < 3; corner++) {
        assert_vec3_near(lifted[mesh->indices[corner]].normal, 0, 0, 1, 1e-6);
        assert_vec3_near(lifted[mesh->indices[3 + corner]].normal, third, -third, third, 1e-6);
    }
    sinew_model_destroy(model);
}

TEST(a_snapshot_has_the_source_order_and_mirrored_faces_turn_over)
{
    sinew_model *model = square(bed, (sinew_vec3){-2, 1, 1});
    const sinew_affine palette = {{{-2, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    sinew_scene *scene = sinew_model_snapshot(bed->context, model, &palette, SINEW_LAYOUT_TANGENT,
                                              (const float *)bed_deform(bed, model, 0, 0));
    assert_ok(bed, scene);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    assert_int_equal(mesh->vertex_count, 4);
    assert_vec3_near(mesh->positions[1], -2, 0, 0, 0);
    assert_vec3_near(mesh->positions[3], 0, 1, 1, 0);
    assert_memory_equal(mesh->indices, ((const uint32_t[]){0, 2, 1, 0, 3, 2}),
                        6 * sizeof(uint32_t));
    assert_null(mesh->normals);
    sinew_scene_destroy(scene);
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(joints_that_move_vertices_come_first_and_tracks_follow_them),
        BED_TEST(vertices_with_no_weight_stay_so_in_the_scene_and_follow_their_node),
        BED_TEST(reordering_keeps_faces_and_attributes_with_their_vertices),
        BED_TEST(leftovers_share_a_block_with_sets_that_hold_their_joints),
        BED_TEST(triangles_without_normals_get_flat_ones_in_morphs_too),
        BED_TEST(a_snapshot_has_the_source_order_and_mirrored_faces_turn_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
