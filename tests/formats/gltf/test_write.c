#include "io/image_kind.h"
#include "support/oddities.h"

static const char *save(test_bed *bed, const sinew_scene *scene, const char *name)
{
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, name), NULL));
    return bed_path(bed, name);
}

/* Every vertex of the source has one of the copy's within `tolerance`, whatever the parts' order.
 */
static void assert_same_motion(test_bed *bed, const sinew_model *source, const sinew_model *copy,
                               uint32_t clip, double tolerance)
{
    uint32_t count = sinew_model_describe(source)->padded_vertex_count;
    assert_int_equal(sinew_model_describe(copy)->padded_vertex_count, count);
    for (int step = 0; step <= 160; step++) {
        const posed_vertex *want = bed_deform(bed, source, clip, (float)step / 100),
                           *got = bed_deform(bed, copy, clip, (float)step / 100);
        for (uint32_t i = 0; i < count; i++) {
            float nearest = INFINITY;
            for (uint32_t k = 0; k < count; k++)
                nearest = fminf(nearest, vec3_distance(want[i].position, got[k].position));
            assert_near(nearest, 0, tolerance);
        }
    }
}

TEST(what_gltf_can_say_comes_back_exactly_and_the_rest_within_the_budget)
{
    sinew_scene *scene = odd_scene(bed);
    sinew_model *source = bed_compile(bed, scene);
    for (const char *const *name = (const char *const[]){"out.glb", "out.GLTF", NULL}; *name;
         name++) {
        sinew_model *copy = bed_load(bed, save(bed, scene, *name));
        for (uint32_t clip = 0; clip < 4; clip++)
            assert_same_motion(bed, source, copy, clip,
                               clip == 2 ? 1e-4 * sinew_model_describe(source)->size : 0);
        assert_near(bed_channel(bed, copy, 2, 0.35f, "heat"), 4, 1e-6);
        assert_near(bed_channel(bed, copy, 0, 0, "heat"), 3, 0);
        assert_near(bed_channel(bed, copy, 2, nextafterf(0.7f, 0), "a"), 0.2f, 0);
        assert_near(bed_channel(bed, copy, 2, 0.7f, "a"), 1, 0);
        sinew_model_destroy(copy);
    }
    assert_no_warning(bed);
    sinew_model_destroy(source);
    sinew_scene_destroy(scene);
}

TEST(names_kinds_flags_and_materials_come_back)
{
    sinew_scene *scene = odd_scene(bed);
    sinew_scene *copy = sinew_scene_load(bed->context, save(bed, scene, "out.glb"), NULL);
    assert_ok(bed, copy);
    uint32_t own = 0;
    for (uint32_t i = 0; i < sinew_scene_counts(copy)->joints; i++) {
        const sinew_joint *joint = sinew_scene_joint(copy, i);
        if (joint->kind == SINEW_JOINT_HELPER)
            continue;
        assert_string_equal(joint->name, sinew_scene_joint(scene, own)->name);
        assert_int_equal(joint->kind, sinew_scene_joint(scene, own++)->kind);
    }
    assert_int_equal(own, sinew_scene_counts(scene)->joints);

    const sinew_clip_info *clip = sinew_clip_describe(sinew_scene_clip(copy, 2));
    assert_true(clip->end == 1 && clip->period == 1.5f && clip->loops &&
                clip->events->time == 0.25f);
    assert_string_equal(clip->events->name, "step");
    assert_string_equal(sinew_scene_copyright(copy), "nobody");
    assert_true(sinew_scene_mesh(copy, 2)->morphs_are_frames);
    assert_int_equal(sinew_scene_mesh(copy, 2)->skinning, SINEW_SKINNING_MIXED);

    const size_t after_name = offsetof(sinew_material, maps);
    assert_string_equal(sinew_scene_material(copy, 0)->name, "odd \"paint\"");
    assert_memory_equal((const char *)sinew_scene_material(copy, 0) + after_name,
                        (const char *)sinew_scene_material(scene, 0) + after_name,
                        sizeof(sinew_material) - after_name);
    assert_int_equal(sinew_image_kind(sinew_scene_image(copy, 0)->file), IMAGE_PNG);
    sinew_pixels *pixels = sinew_pixels_decode(bed->context, sinew_scene_image(copy, 0)->file);
    assert_memory_equal(pixels->rgba, "\xFF\0\0\xFF", 4);
    sinew_pixels_destroy(pixels);
    sinew_scene_destroy(copy);
    sinew_scene_destroy(scene);
}

TEST(bones_without_a_mesh_are_listed_in_a_skin)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "knee", add_bone(bed, scene, "hip", SINEW_NONE, (sinew_vec3){0, 1, 0}),
             (sinew_vec3){0, -0.5f, 0});
    sinew_scene *copy = sinew_scene_load(bed->context, save(bed, scene, "out.glb"), NULL);
    assert_int_equal(sinew_scene_skin(copy, 0)->joint_count, 2);
    assert_vec3_near(affine_column(&sinew_scene_skin(copy, 0)->inverse_binds[1], 3), 0, -0.5, 0, 0);
    sinew_scene_destroy(copy);
    sinew_scene_destroy(scene);
}

TEST(converting_a_written_file_gives_the_same_bytes)
{
    sinew_scene *scene = arm_scene(bed);
    const sinew_geometry prop = one_triangle();
    add_placed_mesh(bed, scene, &prop, 0, SINEW_NONE);
    add_placed_mesh(bed, scene, &prop, 1, SINEW_NONE);
    const char *path = save(bed, scene, "first.gltf");
    sinew_scene *copy = sinew_scene_load(bed->context, path, NULL);
    assert_ok(bed, copy);
    assert_string_equal((const char *)bed_read(bed, save(bed, copy, "second.gltf")).data,
                        (const char *)bed_read(bed, path).data);
    sinew_scene_destroy(copy);
    sinew_scene_destroy(scene);
}

TEST(a_failed_allocation_leaves_no_file)
{
    sinew_scene *scene = odd_scene(bed);
    long first = bed->allocations;
    sinew_bytes whole = bed_read(bed, save(bed, scene, "whole.glb"));
    for (long i = 1, count = bed->allocations - first; i <= count; i++) {
        bed->failing_allocation = bed->allocations + i;
        assert_false(sinew_scene_save(bed->context, scene, bed_path(bed, "out.glb"), NULL));
        assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_MEMORY);
        assert_false(bed_exists(bed, "out.glb"));
    }
    sinew_scene_destroy(scene);
    bed_damage(bed, whole, "odd.glb");
}

TEST(obj_has_each_vertex_once_and_names_stay_on_their_line)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_geometry mesh = one_triangle();
    mesh.name = "a\nv 9 9 9";
    mesh.uvs[0] = (const sinew_vec2[]){{0, 0}, {1, 0}, {0, 0.25f}};
    uint32_t joint = add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0.1234567f, 0, 0});
    add_placed_mesh(bed, scene, &mesh, joint, SINEW_NONE);
    mesh.name = "dots";
    mesh.topology = SINEW_POINTS;
    mesh.vertex_count = 1;
    add_placed_mesh(bed, scene, &mesh, joint, SINEW_NONE);
    assert_string_equal((const char *)bed_read(bed, save(bed, scene, "out.obj")).data,
                        "o a_v_9_9_9\nv 0.1234567 0 0\nv 1.1234567 0 0\nv 0.1234567 1 0\nvt 0 "
                        "1\nvt 1 1\nvt 0 0.75\nf 1/1 2/2 3/3\n"
                        "o dots\nv 0.1234567 0 0\np 4\n");
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(what_gltf_can_say_comes_back_exactly_and_the_rest_within_the_budget),
        BED_TEST(names_kinds_flags_and_materials_come_back),
        BED_TEST(bones_without_a_mesh_are_listed_in_a_skin),
        BED_TEST(converting_a_written_file_gives_the_same_bytes),
        BED_TEST(a_failed_allocation_leaves_no_file),
        BED_TEST(obj_has_each_vertex_once_and_names_stay_on_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
