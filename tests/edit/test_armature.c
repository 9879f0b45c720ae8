/* Rest nodes, the null bone, limits, spans and groups. */
#include "alike.h"
#include "support/person.h"

#include "io/json.h"

TEST(rest_nodes_leave_every_kind_of_key_as_it_plays)
{
    sinew_scene *scene = keyed_scene(bed), *split = sinew_scene_split_rest(bed->context, scene);
    assert_near(largest_distance(bed, scene, split), 0, 2e-5);
    const sinew_joint *own = sinew_scene_joint(scene, joint_named(scene, "elbow"));
    const sinew_joint *bone = sinew_scene_joint(split, joint_named(split, "elbow")),
                      *rest = sinew_scene_joint(split, bone->parent);
    assert_string_equal(rest->name, "elbow_REST");
    assert_int_equal(rest->parent, joint_named(split, "shoulder"));
    assert_vec3_same(rest->rest.translation, own->rest.translation, 0);
    assert_vec3_near(rest->rest.scale, 1, 1, 1, 0);
    assert_vec3_near(bone->rest.translation, 0, 0, 0, 0);
    assert_near(bone->rest.rotation.w, 1, 0);
    assert_vec3_same(bone->rest.scale, own->rest.scale, 0);
    assert_int_equal(sinew_scene_joint(split, joint_named(split, "hand"))->parent,
                     joint_named(split, "elbow"));
    for (uint32_t i = 0; i < 3; i++) {
        const sinew_track *track = sinew_clip_track(sinew_scene_clip(split, 4), i);
        assert_int_equal(track->interpolation, SINEW_CUBIC);
        assert_int_equal(track->key_count, 3);
    }
    sinew_scene *twice = sinew_scene_split_rest(bed->context, split);
    assert_int_equal(sinew_scene_counts(twice)->joints, sinew_scene_counts(split)->joints);
    sinew_scene_destroy(twice);
    sinew_scene_destroy(split);
    sinew_scene_destroy(scene);
}

TEST(a_split_export_is_within_a_hundred_thousandth_of_the_size)
{
    for (rig_style style = 0; style < STYLE_COUNT; style++) {
        person *p =
            person_open(bed, (person_build){style, 3 + style, style % 2 ? 100 : 1,
                                            .flips_right = style % 3 == 0, .skinned = true});
        sinew_scene *split = sinew_scene_split_rest(bed->context, p->scene),
                    *loaded = through_gltf(bed, split, NULL);
        assert_near(largest_distance(bed, p->scene, loaded), 0,
                    1e-5 * sinew_model_describe(p->model)->size);
        assert_no_warning(bed);
        sinew_scene_destroy(loaded);
        sinew_scene_destroy(split);
        person_close(p);
    }
}

/* A strip along X on `bones` of a chain, from `first`, with its last vertex unweighted if `loose`.
 * It is stored `shift` away from where it is bound. Each vertex has three influences. */
static void add_strip(test_bed *bed, sinew_scene *scene, uint32_t first, uint32_t bones,
                      float shift, bool loose, uint32_t holder)
{
    enum { MOST = 16 };
    sinew_vec3 positions[2 * MOST], normals[2 * MOST];
    sinew_vec2 uvs[2 * MOST];
    sinew_influence influences[2 * MOST][3];
    uint32_t indices[6 * MOST], joints[MOST];
    sinew_affine inverse_binds[MOST];
    for (uint32_t i = 0; i < 2 * bones; i++) {
        const uint32_t bone = i / 2;
        positions[i] = (sinew_vec3){(float)(first + bone), (float)(i % 2) + shift, (float)holder};
        normals[i] = (sinew_vec3){0, 0, 1};
        uvs[i] = (sinew_vec2){(float)i, 0};
        for (uint32_t k = 0; k < 3; k++)
            influences[i][k] = (sinew_influence){(bone + k) % bones, loose && i + 1 == 2 * bones ? 0
                                                                     : k == 0 ? 0.5f
                                                                     : k == 1 ? 0.3f
                                                                              : 0.2f};
        memcpy(indices + 3 * i, (uint32_t[]){i, i + 1 + !(i % 2), i + 1 + i % 2},
               3 * sizeof *indices);
        joints[bone] = first + bone;
        inverse_binds[bone] =
            (sinew_affine){{{1, 0, 0, -(float)(first + bone)}, {0, 1, 0, -shift}, {0, 0, 1, 0}}};
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.name = "strip";
    mesh.vertex_count = 2 * bones;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs[0] = uvs;
    mesh.index_count = 3 * (2 * bones - 2);
    mesh.indices = indices;
    mesh.influences_per_vertex = 3;
    mesh.influences = (const sinew_influence *)influences;
    mesh.morph_count = 1;
    mesh.morphs = &(sinew_morph){"puff", 2, (uint32_t[]){0, 2 * bones - 1}, normals};
    add_placed_mesh(
        bed, scene, &mesh, holder,
        assert_added(bed, sinew_scene_add_skin(scene, &(sinew_skin){sizeof(sinew_skin), "", bones,
                                                                    joints, inverse_binds})));
}

/* Twelve bones that curl, with a strip on them all that has a loose vertex, and one on the last
 * four. A third strip is on an armature of its own, and a rigid triangle on bone 5. */
static sinew_scene *strip_scene(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    static const float times[] = {0, 1}, curl[] = {0, 0, 0, 1, 0, 0.28f, 0, 0.96f};
    sinew_track tracks[16];
    for (uint32_t i = 0; i < 15; i++) {
        add_bone(bed, scene, sinew_arena_format(bed->arena, "b%u", i), i % 12 ? i - 1 : SINEW_NONE,
                 (sinew_vec3){i % 12 ? 1 : (float)i, 0, 0});
        tracks[i] = keyed_track(SINEW_ROTATION, i, SINEW_LINEAR, 2, times, curl);
    }
    sinew_joint holder = sinew_joint_defaults();
    holder.rest = (sinew_transform){{0, 0, 3}, {0, 0.6f, 0, 0.8f}, {2, 2, 2}};
    for (uint32_t i = 0; i < 3; i++) {
        holder.name = sinew_arena_format(bed->arena, "holder%u", i);
        holder.parent = i == 2 ? 3 : SINEW_NONE;
        add_strip(bed, scene,
                  i == 0   ? 0
                  : i == 1 ? 8
                           : 12,
                  i == 0   ? 12
                  : i == 1 ? 4
                           : 3,
                  i == 1 ? 5 : 0, i == 0, assert_added(bed, sinew_scene_add_joint(scene, &holder)));
    }
    const sinew_geometry triangle = one_triangle();
    add_placed_mesh(bed, scene, &triangle, 5, SINEW_NONE);
    tracks[15] = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, times, times);
    add_named_clip(bed, scene, "curl", tracks, 16);
    return scene;
}

TEST(the_null_bone_takes_loose_vertices_where_they_are)
{
    sinew_scene *scene = strip_scene(bed), *nulled = sinew_scene_add_null_bone(bed->context, scene);
    assert_near(largest_distance(bed, scene, nulled), 0, 1e-5);
    assert_no_warning(bed);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(sinew_scene_skin(nulled, i)->joints[0], joint_named(nulled, "NULL_BONE"));
    const sinew_geometry *mesh = sinew_scene_mesh(nulled, 0);
    assert_int_equal(mesh->influences[23 * 3].joint, 0);
    assert_near(mesh->influences[23 * 3].weight, 1, 0);
    assert_vec3_near(mesh->normals[23], 0.96, 0, 0.28, 1e-6);
    sinew_scene *twice = sinew_scene_add_null_bone(bed->context, nulled);
    assert_int_equal(sinew_scene_skin(twice, 0)->joint_count, 13);
    assert_near(largest_distance(bed, scene, twice), 0, 1e-5);
    sinew_scene_destroy(twice);
    sinew_scene_destroy(nulled);
    sinew_scene_destroy(scene);

    scene = odd_scene(bed);
    nulled = sinew_scene_add_null_bone(bed->context, scene);
    assert_warned(bed, "moved with \"shoulder\", and now hold still");
    sinew_scene_destroy(nulled);
    sinew_scene_destroy(scene);
}

TEST(the_heaviest_influences_stay_and_sum_to_one)
{
    sinew_scene *scene = strip_scene(bed),
                *cut = sinew_scene_limit_influences(bed->context, scene, 2);
    assert_ok(bed, cut);
    const sinew_geometry *mesh = sinew_scene_mesh(cut, 0);
    assert_int_equal(mesh->influences_per_vertex, 2);
    assert_int_equal(mesh->influences[5].joint, 2);
    assert_near(mesh->influences[4].weight, 0.625, 1e-6);
    assert_near(mesh->influences[5].weight, 0.375, 1e-6);
    assert_near(mesh->influences[46].weight, 0, 0);
    assert_int_equal(sinew_scene_mesh(scene, 0)->influences_per_vertex, 3);
    assert_no_warning(bed);
    assert_null(sinew_scene_limit_influences(bed->context, scene, 0));
    sinew_scene_destroy(cut);
    sinew_scene_destroy(scene);
}

static uint32_t count_indices(const sinew_scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < sinew_scene_counts(scene)->parts; i++)
        count += sinew_scene_mesh(scene, sinew_scene_part(scene, i)->mesh)->index_count;
    return count;
}

TEST(pieces_fit_the_palette_and_move_as_the_whole)
{
    sinew_scene *scene = strip_scene(bed);
    for (uint32_t most = 5; most <= 13; most++) {
        sinew_scene *cut = sinew_scene_limit_joints(bed->context, scene, most),
                    *loaded = through_gltf(bed, cut, NULL);
        for (uint32_t i = 0; i < sinew_scene_counts(loaded)->skins; i++)
            assert_in_range(sinew_scene_skin(loaded, i)->joint_count, 1, most);
        assert_int_equal(count_indices(loaded), count_indices(scene));
        assert_in_range(sinew_scene_counts(cut)->parts, most == 13 ? 4 : 5,
                        most == 13 ? 4 : 5 + 12 / (most - 3));
        assert_near(largest_distance(bed, scene, loaded), 0, 1e-5);
        assert_near(largest_distance(bed, loaded, scene), 0, 1e-5);
        sinew_scene_destroy(loaded);
        sinew_scene_destroy(cut);
    }
    assert_no_warning(bed);
    assert_null(sinew_scene_limit_joints(bed->context, scene, 3));
    assert_error(bed, "mesh \"strip\": face 0 alone needs 4 joints");
    sinew_scene_destroy(scene);
}

static json_t *saved_json(test_bed *bed, const sinew_scene *scene,
                          const sinew_save_options *options)
{
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "saved.gltf"), options));
    json_t *json = sinew_json_parse(bed->context, bed_read(bed, bed_path(bed, "saved.gltf")));
    assert_ok(bed, json);
    return json;
}

typedef struct span {
    double base, count, influences;
} span;

static span span_of(json_t *root, size_t mesh, size_t primitive)
{
    span s = {-1};
    json_t *primitives =
        json_object_get(json_array_get(json_object_get(root, "meshes"), mesh), "primitives");
    json_unpack(json_array_get(primitives, primitive), "{s{s{s{sF sF sF}}}}", "extras", "sinew",
                "span", "base", &s.base, "count", &s.count, "influences", &s.influences);
    return s;
}

TEST(one_table_serves_every_mesh_by_its_span)
{
    sinew_scene *scene = strip_scene(bed),
                *joined = sinew_scene_join_skins(bed->context, scene, UINT32_MAX);
    sinew_scene *loaded = through_gltf(bed, joined, NULL);
    assert_near(largest_distance(bed, scene, loaded), 0, 2e-5);
    assert_no_warning(bed);
    assert_int_equal(sinew_scene_counts(loaded)->skins, 1);
    assert_int_equal(sinew_scene_skin(loaded, 0)->joint_count, 16);
    assert_int_equal(sinew_scene_skin(loaded, 0)->joints[0], joint_named(loaded, "NULL_BONE"));
    for (uint32_t i = 0; i < 4; i++) {
        const sinew_part *part = sinew_scene_part(loaded, i);
        const sinew_joint *joint = sinew_scene_joint(loaded, part->joint);
        if (part->skin == SINEW_NONE) {
            assert_string_equal(joint->name, "b5");
            continue;
        }
        assert_int_equal(joint->parent, SINEW_NONE);
        assert_memory_equal(&joint->rest, &TRANSFORM_IDENTITY, sizeof joint->rest);
        assert_non_null(sinew_scene_mesh(loaded, part->mesh)->normals);
    }
    json_t *json = saved_json(bed, joined, NULL);
    const span spans[] = {{-1}, {0, 13, 3}, {9, 4, 3}, {13, 3, 3}};
    for (size_t i = 0; i < SINEW_COUNT(spans); i++) {
        const span got = span_of(json, i, 0);
        assert_memory_equal(&got, &spans[i], sizeof got);
    }
    json_decref(json);
    sinew_scene_destroy(loaded);
    sinew_scene_destroy(joined);
    sinew_scene_destroy(scene);
}

TEST(spans_fit_the_palette_too)
{
    sinew_scene *scene = strip_scene(bed), *nulled = sinew_scene_add_null_bone(bed->context, scene);
    sinew_scene *cut = sinew_scene_limit_joints(bed->context, nulled, 6),
                *joined = sinew_scene_join_skins(bed->context, cut, 6);
    sinew_scene *loaded = through_gltf(bed, joined, NULL);
    assert_near(largest_distance(bed, scene, loaded), 0, 2e-5);
    json_t *json = saved_json(bed, joined, NULL);
    uint32_t count = 0;
    for (size_t mesh = 0; mesh < json_array_size(json_object_get(json, "meshes")); mesh++)
        for (size_t i = 0; span_of(json, mesh, i).base >= 0; i++, count++)
            assert_in_range((int)span_of(json, mesh, i).count, 1, 6);
    assert_int_equal(count, sinew_scene_counts(cut)->parts - 1);
    json_decref(json);
    sinew_scene *all[] = {scene, nulled, cut, joined, loaded};
    for (size_t i = 0; i < SINEW_COUNT(all); i++)
        sinew_scene_destroy(all[i]);
}

TEST(a_group_has_an_animation_for_each_bone_and_plays_as_one)
{
    sinew_save_options options = sinew_save_defaults();
    options.per_bone_clips = true;
    sinew_scene *scene = strip_scene(bed);
    json_t *json = saved_json(bed, scene, &options), *members = NULL;
    const char *name = "";
    assert_int_equal(json_unpack(json, "{s{s{s[{ss so}!]}}}", "extras", "sinew", "groups", "name",
                                 &name, "animations", &members),
                     0);
    assert_string_equal(name, "curl");
    assert_int_equal(json_array_size(members), 16);
    assert_int_equal(json_array_size(json_object_get(json, "animations")), 16);
    assert_string_equal(json_string_value(json_object_get(
                            json_array_get(json_object_get(json, "animations"), 3), "name")),
                        "curl/b3");
    json_array_append_new(members, json_integer(2));
    json_dump_file(json, bed_path(bed, "twice.gltf"), 0);
    assert_null(sinew_scene_load(bed->context, bed_path(bed, "twice.gltf"), NULL));
    assert_error(bed, "animation 2 is in a group already");
    json_decref(json);
    sinew_scene_destroy(scene);

    scene = keyed_scene(bed);
    sinew_scene *whole = through_gltf(bed, scene, NULL),
                *grouped = through_gltf(bed, scene, &options);
    assert_near(largest_distance(bed, whole, grouped), 0, 1e-6);
    const sinew_clip_info *odd = sinew_clip_describe(sinew_scene_clip(grouped, 2));
    assert_string_equal(odd->name, "odd");
    assert_true(odd->loops && odd->end == 1 && odd->period == 1.5f && odd->event_count == 1);
    sinew_model *models[] = {finish_scene(bed, whole), finish_scene(bed, grouped)};
    assert_near(bed_channel(bed, models[1], 2, 0.5f, "heat"),
                bed_channel(bed, models[0], 2, 0.5f, "heat"), 0);
    assert_true(bed_channel(bed, models[1], 2, 0.5f, "heat") > 0);
    sinew_model_destroy(models[0]);
    sinew_model_destroy(models[1]);
    sinew_scene_destroy(scene);
}

TEST(a_short_member_holds_its_last_key_to_the_end)
{
    static const float times[] = {0, 0.5f, 2},
                       cubic[] = {0, 0, 0, 1, 0, 0, 3, 0, 0, 1, 0, 0, 2, 0, 0, 9, 9, 9};
    sinew_scene *scene = arm_scene(bed);
    const sinew_track tracks[] = {keyed_track(SINEW_TRANSLATION, 1, SINEW_CUBIC, 2, times, cubic),
                                  keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 3, times, cubic)};
    add_named_clip(bed, scene, "uneven", tracks, 2);
    sinew_save_options options = sinew_save_defaults();
    options.per_bone_clips = true;
    sinew_scene *loaded = through_gltf(bed, scene, &options);
    assert_near(largest_distance(bed, scene, loaded), 0, 1e-6);
    for (uint32_t i = 0; i < 2; i++)
        assert_near(sinew_clip_track(sinew_scene_clip(loaded, 2), i)->times[2], 2, 0);
    sinew_scene_destroy(loaded);
    sinew_scene_destroy(scene);
}

static sinew_scene *make_edit(test_bed *bed, const sinew_scene *scene, int edit)
{
    sinew_context *c = bed->context;
    switch (edit) {
    case 0:
        return sinew_scene_split_rest(c, scene);
    case 1:
        return sinew_scene_join_skins(c, scene, 8);
    case 2:
        return sinew_scene_limit_joints(c, scene, 8);
    case 3:
        return sinew_scene_limit_influences(c, scene, 1);
    case 4:
        return sinew_scene_mirror_clips(c, scene, NULL);
    case 5:
        return sinew_scene_trim_clips(c, scene, 0.2f, 0.7f);
    default:
        return sinew_scene_extract_root_motion(
            c, scene, &(sinew_root_motion_options){sizeof(sinew_root_motion_options), 0, true});
    }
}

TEST(an_edit_never_changes_its_source_and_never_leaks)
{
    sinew_scene *scene = strip_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "before.glb"), NULL));
    for (int edit = 0; edit < 7; edit++) {
        sinew_scene *edited = NULL;
        for (long i = 1; !edited; i++) {
            bed->failing_allocation = bed->allocations + i;
            edited = make_edit(bed, scene, edit);
            assert_true(edited || sinew_context_status(bed->context) == SINEW_ERROR_MEMORY);
        }
        sinew_scene_destroy(edited);
    }
    bed->failing_allocation = 0;
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "after.glb"), NULL));
    const sinew_bytes before = bed_read(bed, bed_path(bed, "before.glb")),
                      after = bed_read(bed, bed_path(bed, "after.glb"));
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(rest_nodes_leave_every_kind_of_key_as_it_plays),
        BED_TEST(a_split_export_is_within_a_hundred_thousandth_of_the_size),
        BED_TEST(the_null_bone_takes_loose_vertices_where_they_are),
        BED_TEST(the_heaviest_influences_stay_and_sum_to_one),
        BED_TEST(pieces_fit_the_palette_and_move_as_the_whole),
        BED_TEST(one_table_serves_every_mesh_by_its_span),
        BED_TEST(spans_fit_the_palette_too),
        BED_TEST(a_group_has_an_animation_for_each_bone_and_plays_as_one),
        BED_TEST(a_short_member_holds_its_last_key_to_the_end),
        BED_TEST(an_edit_never_changes_its_source_and_never_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
