/* Modes, and what a game needs beside positions. */
#include "support/mast.h"

static sinew_bake_options in_mode(sinew_bake_mode mode)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.mode = mode;
    options.has_texel = true;
    options.texel = SINEW_TEXEL_FLOAT;
    options.tangents = SINEW_BAKE_TANGENTS_ALWAYS;
    return options;
}

static void assert_mode(test_bed *bed, const sinew_model *model, uint32_t clip, bool bones,
                        const char *reason)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.clips = &clip;
    options.clip_count = 1;
    sinew_bake *bake = bake_model(bed, model, &options);
    assert_int_equal(sinew_bake_describe(bake)->vat->bone_count > 0, bones);
    assert_string_equal(sinew_bake_describe(bake)->reason, reason);
    assert_near(sinew_bake_clip(bake, 0)->error.on_frames, 0, bones ? 1e-5 : 2e-3);
    sinew_bake_destroy(bake);
}

TEST(bones_are_chosen_where_they_reproduce_the_clips)
{
    sinew_scene *scene = arm_scene(bed);
    const sinew_track held = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, (const float[]){0, 1},
                                         (const float[]){1, 1});
    const uint32_t holding = add_named_clip(bed, scene, "hold", &held, 1);
    sinew_model *model = bed_compile(bed, scene);
    assert_mode(bed, model, 0, true, "bones reproduce the clips");
    assert_mode(bed, model, holding, true, "bones reproduce the clips");
    assert_mode(bed, model, 1, false, "clip \"swell\" drives the morph target \"bulge\"");
    sinew_model_destroy(model);

    sinew_geometry twisted = *sinew_scene_mesh(scene, 0);
    twisted.skinning = SINEW_SKINNING_DUAL_QUATERNION;
    add_placed_mesh(bed, scene, &twisted, 0, 0);
    model = finish_scene(bed, scene);
    assert_mode(bed, model, 0, false, "mesh \"sleeve\" is skinned by dual quaternions");
    sinew_model_destroy(model);
}

TEST(both_modes_give_the_sources_positions_normals_and_tangents)
{
    sinew_model *model = mast_model(bed);
    for (sinew_bake_mode mode = SINEW_BAKE_VERTEX; mode <= SINEW_BAKE_BONE; mode++) {
        const sinew_bake_options options = in_mode(mode);
        sinew_bake *bake = write_bake(bed, model, &options, "out");
        assert_vec3_near(bake_miss(bed, model, bake, MAST_SWAY, 0.8f), 0, 0, 0, 1e-5);
        assert_vec3_near(bake_miss(bed, model, bake, MAST_BOW, 1), 0, 0, 0, 1e-5);
        /* The two triangles have one material, and so one draw. */
        assert_int_equal(sinew_model_describe(sinew_bake_describe(bake)->model)->counts.parts, 2);
        sinew_difference difference = sinew_difference_defaults();
        assert_ok(bed, sinew_diff(bed->context, &(sinew_diff_side){model},
                                  &(sinew_diff_side){NULL, bake}, &difference));
        assert_near(difference.largest, sinew_bake_clip(bake, 0)->error.between_frames, 1e-5);
        sinew_bake_destroy(bake);
    }
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(a_still_vertex_stays_exactly_still_and_bounds_hold_all)
{
    sinew_model *model = mast_model(bed);
    uint64_t seed = 5;
    for (int i = 0; i < 10; i++) {
        sinew_bake_options options = in_mode(i % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX);
        options.texel = (sinew_texel)(i / 2);
        sinew_bake *bake = write_bake(bed, model, &options, "out");
        const sinew_box bounds = sinew_bake_clip(bake, MAST_SWAY)->bounds;
        const posed_vertex *rest = play_bake(bed, bake, NULL);
        for (int look = 0, on_post = 0; look < 20; look++) {
            const posed_vertex *now =
                play_bake(bed, bake, &(sinew_vat_moment){MAST_SWAY, random_between(&seed, 0, 1)});
            for (uint32_t v = 0; v < 32; v++) {
                assert_vec3_same(vec3_max(vec3_min(now[v].position, bounds.max), bounds.min),
                                 now[v].position, 1e-6);
                if (rest[v].position.x < -0.5f && ++on_post)
                    assert_vec3_same(now[v].position, rest[v].position, 0);
            }
            assert_true(on_post >= 3);
        }
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(a_part_that_rests_at_a_scale_of_zero_still_bakes_as_bones)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint joint = sinew_joint_defaults();
    joint.rest.scale = (sinew_vec3){0};
    const sinew_geometry mesh = one_triangle();
    add_placed_mesh(bed, scene, &mesh, assert_added(bed, sinew_scene_add_joint(scene, &joint)),
                    SINEW_NONE);
    const sinew_track grow = keyed_track(SINEW_SCALE, 0, SINEW_LINEAR, 2, (const float[]){0, 1},
                                         (const float[]){0, 0, 0, 0.01f, 0.01f, 0.01f});
    add_named_clip(bed, scene, "", &grow, 1);
    sinew_model *model = finish_scene(bed, scene);
    const sinew_bake_options options = in_mode(SINEW_BAKE_BONE);
    sinew_bake *bake = bake_model(bed, model, &options);
    assert_near(bake_miss(bed, model, bake, 0, 0.5f).x, 0, 1e-8);
    sinew_bake_destroy(bake);
    sinew_model_destroy(model);
}

/* Of the arm's prop, whose tip is 2 from the elbow. */
static sinew_vec3 find_tip(test_bed *bed, const sinew_bake *bake, sinew_vat_moment moment)
{
    const posed_vertex *rest = play_bake(bed, bake, NULL);
    uint32_t tip = 0;
    while (rest[tip].position.x != 3)
        tip++;
    return play_bake(bed, bake, &moment)[tip].position;
}

TEST(a_cross_fade_mixes_positions_or_with_locals_keeps_lengths)
{
    sinew_model *model = arm_model(bed);
    for (int i = 0; i < 3; i++) {
        sinew_bake_options options = in_mode(i ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX);
        options.clips = (const uint32_t[]){0, 0};
        options.clip_count = 2;
        options.locals = i == 2;
        sinew_bake *bake = write_bake(bed, model, &options, "out");
        const double reach = options.locals ? sqrt(2) : 1;
        assert_vec3_near(find_tip(bed, bake, (sinew_vat_moment){0, 0, 1, 1, 0.5f}), 1 + reach,
                         reach, 0, 1e-5);
        assert_vec3_near(find_tip(bed, bake, (sinew_vat_moment){0, 0, 1, 1, 1e-7f}), 3, 0, 0, 1e-5);
        assert_vec3_near(find_tip(bed, bake, (sinew_vat_moment){99, 0, 1, 1, 1}), 1, 2, 0, 1e-5);
        assert_false(sinew_bake_deform(bake, &(sinew_vat_moment){0, 0, 2, 0, 0.5f},
                                       SINEW_LAYOUT_POSITION, NULL));
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(root_motion_comes_out_as_a_curve_that_puts_it_back)
{
    sinew_model *model = mast_model(bed);
    const uint32_t top = sinew_skeleton_find_joint(sinew_model_skeleton(model), "2");
    for (int i = 0; i < 4; i++) {
        sinew_bake_options options = in_mode(i % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX);
        options.in_place = true;
        options.root_turns = i / 2;
        options.sockets = &top;
        options.socket_count = 1;
        sinew_bake *bake = write_bake(bed, model, &options, "out");
        const sinew_bake_info *info = sinew_bake_describe(bake);
        const sinew_vec4 root = sinew_vat_root(info->vat, MAST_SWAY, 0.5f);
        assert_string_equal(info->root_joint, "0");
        assert_string_equal(info->socket_names[0], "2");
        assert_vec3_near(vec3_load(&root.x), 1.5, 0, -1, 1e-6);
        assert_near(root.w, options.root_turns ? SINEW_PI / 4 : 0, 1e-6);

        const sinew_affine back =
            sinew_travel_to_affine((sinew_travel){{root.x, root.y, root.z}, root.w});
        const sinew_affine joint = bed_joint(bed, model, MAST_SWAY, 0.5f, "2");
        const sinew_transform socket =
            sinew_vat_socket(info->vat, &(sinew_vat_moment){MAST_SWAY, 0.5f}, 0);
        assert_vec3_same(affine_point(&back, socket.translation), affine_column(&joint, 3), 1e-5);
        assert_vec3_same(
            affine_direction(&back, quat_rotate(socket.rotation, (sinew_vec3){1, 0, 0})),
            affine_column(&joint, 0), 1e-5);
        const posed_vertex *played = play_bake(bed, bake, &(sinew_vat_moment){MAST_SWAY, 0.5f});
        const sinew_vec3 corner = bed_vertex(bed, model, MAST_SWAY, 0.5f, 1, 1).position;
        float nearest = INFINITY;
        for (uint32_t v = 0; v < 32; v++)
            nearest =
                fminf(nearest, vec3_distance(affine_point(&back, played[v].position), corner));
        assert_near(nearest, 0, 1e-5);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(loops_wrap_without_a_seam_and_one_shots_hold_their_last_pose)
{
    sinew_model *model = mast_model(bed);
    sinew_bake_options options = in_mode(SINEW_BAKE_BONE);
    sinew_bake *bake = write_bake(bed, model, &options, "out");
    const sinew_vat *vat = sinew_bake_describe(bake)->vat;
    const sinew_clip_info *sway = sinew_bake_clip(bake, MAST_SWAY)->clip;
    assert_true(!sway->loops && sway->event_count == 1 && sway->events->time == 0.25f);
    assert_string_equal(sway->events->name, "creak");
    assert_near(sinew_vat_wrap(vat, MAST_SWAY, 1e9), 1, 0);
    assert_near(sinew_vat_wrap(vat, MAST_BOW, 86400e3 + 0.25), 0.25, 0);
    assert_near(sinew_vat_wrap(vat, MAST_BOW, -0.25), 0.75, 0);
    assert_near(sinew_vat_wrap(vat, MAST_BOW, NAN), 0, 0);
    sinew_bake_destroy(bake);

    options.looping =
        (const sinew_bake_looping[]){SINEW_BAKE_LOOP, SINEW_BAKE_ONCE, SINEW_BAKE_AS_IT_ENDS};
    for (int in_place = 0; in_place < 2; in_place++) {
        options.in_place = in_place;
        bake = write_bake(bed, model, &options, "out");
        const sinew_bake_clip_info *closed = sinew_bake_clip(bake, MAST_SWAY);
        assert_true(closed->clip->loops && !sinew_bake_clip(bake, MAST_BOW)->clip->loops);
        assert_near(closed->clip->period, 1.1, 1e-6);
        assert_near(closed->seam, 0, 1e-5);
        assert_near(sinew_vat_root(sinew_bake_describe(bake)->vat, MAST_SWAY, 2).x,
                    in_place ? 3.3 : 0, 1e-5);
        assert_true(in_place || bake_miss(bed, model, bake, MAST_SWAY, 1).x < 1e-5);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

static void need_meshoptimizer(void)
{
#ifndef SINEW_HAVE_MESHOPTIMIZER
    print_message("this needs libmeshoptimizer-dev\n");
    skip();
#endif
}

/* The vertices of its first mesh. */
static const sinew_vec3 *play_lod(test_bed *bed, const sinew_bake *bake, const sinew_model *lod,
                                  uint32_t clip, float seconds)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    const sinew_mesh *mesh = sinew_model_mesh(lod, 0);
    const sinew_mesh_info *coarse = sinew_mesh_describe(mesh);
    float *rest = SINEW_NEW(bed->arena, float, 3 * (size_t)coarse->padded_vertex_count);
    sinew_vec3 *played = SINEW_NEW(bed->arena, sinew_vec3, coarse->vertex_count);
    sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_POSITION, rest);
    const sinew_vat_vertices vertices = {coarse->vertex_count, coarse->uvs[info->address_uv_set],
                                         rest, SINEW_LAYOUT_POSITION};
    assert_true(sinew_vat_deform(info->vat, &(sinew_vat_moment){clip, seconds}, &vertices,
                                 SINEW_LAYOUT_POSITION, (float *)played));
    return played;
}

TEST(coarser_meshes_play_from_the_same_textures)
{
    need_meshoptimizer();
    sinew_model *model = bed_load(bed, SINEW_DEMO);
    sinew_bake_options options = sinew_bake_defaults();
    options.rate = 1;
    options.lod_count = 2;
    sinew_bake *bake = write_bake(bed, model, &options, "out");
    const sinew_bake_info *info = sinew_bake_describe(bake);
    assert_in_range(info->lods[1].triangle_count, 1, info->lods[0].triangle_count * 3 / 4);
    sinew_model *lod = bed_load(bed, bed_path(bed, "out/mesh-lod2.glb"));
    const sinew_mesh_info *coarse = sinew_mesh_describe(sinew_model_mesh(lod, 0));
    const sinew_vec3 *played = play_lod(bed, bake, lod, 3, 1);
    const posed_vertex *source = bed_deform(bed, model, 3, 1);
    for (uint32_t v = 0; v < coarse->vertex_count; v += 7) {
        float nearest = INFINITY;
        for (uint32_t i = 0; i < sinew_model_describe(model)->padded_vertex_count; i++)
            nearest = fminf(nearest, vec3_distance(played[v], source[i].position));
        assert_near(nearest, 0, 1e-3);
    }
    sinew_bake_destroy(bake);
    options.lod_count = 0;
    sinew_bake_destroy(write_bake(bed, model, &options, "out"));
    assert_false(bed_exists(bed, "out/mesh-lod1.glb"));
    sinew_model_destroy(lod);
    sinew_model_destroy(model);
}

/* Two sheets of 8 by 8 flat-shaded squares, a little rough, that touch along x = 8. The second
 * rises by 100. */
static sinew_model *rough_sheets(test_bed *bed)
{
    enum { SIDE = 8, CORNERS = 6 * SIDE * SIDE };
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    sinew_scene *scene = sinew_scene_create(bed->context);
    for (int sheet = 0; sheet < 2; sheet++) {
        sinew_vec3 positions[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            const int x = SIDE * sheet + i / 6 % SIDE + steps[i % 6][0],
                      y = i / 6 / SIDE + steps[i % 6][1];
            positions[i] =
                (sinew_vec3){(float)x, (float)y, 0.01f * sinf((float)(x * x + 7 * y * y))};
        }
        sinew_geometry mesh = sinew_geometry_defaults();
        mesh.positions = positions;
        mesh.vertex_count = CORNERS;
        add_placed_mesh(bed, scene, &mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                        SINEW_NONE);
    }
    const sinew_track rise =
        keyed_track(SINEW_TRANSLATION, 1, SINEW_LINEAR, 2, (const float[]){0, 1},
                    (const float[]){0, 0, 0, 0, 0, 100});
    add_named_clip(bed, scene, "rise", &rise, 1);
    return finish_scene(bed, scene);
}

TEST(flat_faces_are_simplified_and_parts_that_touch_stay_apart)
{
    need_meshoptimizer();
    sinew_model *model = rough_sheets(bed);
    for (sinew_bake_mode mode = SINEW_BAKE_VERTEX; mode <= SINEW_BAKE_BONE; mode++) {
        sinew_bake_options options = sinew_bake_defaults();
        options.mode = mode;
        options.rate = 1;
        options.lod_count = 2;
        sinew_bake *bake = write_bake(bed, model, &options, "out");
        assert_in_range(sinew_bake_describe(bake)->lods[0].triangle_count, 100, 128);
        assert_in_range(sinew_bake_describe(bake)->lods[1].triangle_count, 50, 64);
        sinew_model *lod = bed_load(bed, bed_path(bed, "out/mesh-lod2.glb"));
        const sinew_mesh_info *coarse = sinew_mesh_describe(sinew_model_mesh(lod, 0));
        const sinew_vec3 *played = play_lod(bed, bake, lod, 0, 1);
        for (uint32_t i = 0; i < coarse->index_count; i++)
            assert_near(played[coarse->indices[i]].z, played[coarse->indices[i - i % 3]].z, 0.2);
        sinew_model_destroy(lod);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

TEST(a_lod_that_saves_nothing_is_warned_of)
{
    need_meshoptimizer();
    sinew_model *model = arm_model(bed);
    sinew_bake_options options = sinew_bake_defaults();
    options.lod_count = 4; /* of five triangles */
    sinew_bake_destroy(write_bake(bed, model, &options, "out"));
    assert_warned(bed, "saves next to nothing");
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(bones_are_chosen_where_they_reproduce_the_clips),
        BED_TEST(both_modes_give_the_sources_positions_normals_and_tangents),
        BED_TEST(a_still_vertex_stays_exactly_still_and_bounds_hold_all),
        BED_TEST(a_part_that_rests_at_a_scale_of_zero_still_bakes_as_bones),
        BED_TEST(a_cross_fade_mixes_positions_or_with_locals_keeps_lengths),
        BED_TEST(root_motion_comes_out_as_a_curve_that_puts_it_back),
        BED_TEST(loops_wrap_without_a_seam_and_one_shots_hold_their_last_pose),
        BED_TEST(coarser_meshes_play_from_the_same_textures),
        BED_TEST(flat_faces_are_simplified_and_parts_that_touch_stay_apart),
        BED_TEST(a_lod_that_saves_nothing_is_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
