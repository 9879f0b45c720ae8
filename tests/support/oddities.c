#include "support/oddities.h"

static uint32_t add_odd_material(test_bed *bed, sinew_scene *scene)
{
    /* One red pixel, in three planes of two bytes. */
    static const uint8_t pcx[134] = {10, 5, 0, 8, [65] = 3, [66] = 2, [128] = 255};
    sinew_image image = sinew_image_defaults();
    image.file = (sinew_bytes){pcx, sizeof pcx};
    sinew_material material = sinew_material_defaults();
    material.name = "odd \"paint\"";
    material.maps[SINEW_MAP_BASE_COLOR].image =
        assert_added(bed, sinew_scene_add_image(scene, &image));
    material.maps[SINEW_MAP_BASE_COLOR].uv_set = 1;
    material.maps[SINEW_MAP_BASE_COLOR].rotation = 0.5f;
    material.maps[SINEW_MAP_BASE_COLOR].wrap_v = SINEW_WRAP_MIRROR;
    material.maps[SINEW_MAP_BASE_COLOR].minify = SINEW_FILTER_NEAREST;
    material.maps[SINEW_MAP_BASE_COLOR].mipmap = SINEW_FILTER_LINEAR;
    material.alpha = SINEW_ALPHA_MASK;
    material.alpha_cutoff = material.clearcoat = material.transmission = material.specular = 0.25f;
    material.emissive = material.sheen_color = material.specular_color =
        (sinew_vec3){0.1f, 0.2f, 0.3f};
    material.emissive_strength = material.ior = 2;
    return assert_added(bed, sinew_scene_add_material(scene, &material));
}

static void add_odd_part(test_bed *bed, sinew_scene *scene)
{
    sinew_skin skin = sinew_skin_defaults();
    uint32_t root = add_bone(bed, scene, "elbow", SINEW_NONE, (sinew_vec3){0, 0, 1});
    add_bone(bed, scene, "tip", root, (sinew_vec3){0, 1, 0});
    skin.joint_count = 3;
    skin.joints = (const uint32_t[]){1, root, 1};
    sinew_geometry mesh = one_triangle();
    mesh.material = add_odd_material(bed, scene);
    mesh.influences_per_vertex = 2;
    mesh.influences =
        (const sinew_influence[]){{0, 0.5f}, {1, 0.5f}, {0}, {0}, {2, 0.75f}, {1, 0.25f}};
    mesh.skinning = SINEW_SKINNING_MIXED;
    mesh.dual_quaternion_shares = (const float[]){1, 0, 0.5f};
    mesh.morph_count = 2;
    mesh.morphs =
        (const sinew_morph[]){{"a", 3, NULL, (const sinew_vec3[]){{0, 0, 1}, {0, 0, 1}, {0, 0, 2}}},
                              {"b", 1, (const uint32_t[]){2}, &(sinew_vec3){1, 0, 0}}};
    mesh.morphs_are_frames = true;
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
}

sinew_scene *odd_scene(test_bed *bed)
{
    sinew_scene *scene = arm_scene(bed);
    add_odd_part(bed, scene);
    sinew_channel heat = sinew_channel_defaults();
    heat.name = "heat";
    heat.rest = 3;

    const float times[] = {0, 0.7f}, other_times[] = {0.2f, 1}, rising[] = {0, 8},
                cubic[] = {0, 0, 2, -1, 1, 0};
    const sinew_curve_key spin[] = {{-1, (float)(-4 * SINEW_PI)}, {2, (float)(8 * SINEW_PI)}},
                          nod[] = {{0, 0}, {1, 1}};
    sinew_track tracks[] = {
        keyed_track(SINEW_ROTATION, 0, SINEW_CURVES, 0, NULL, NULL),
        keyed_track(SINEW_CHANNEL, 1, SINEW_STEP, 2, times, other_times),
        keyed_track(SINEW_CHANNEL, 2, SINEW_CUBIC, 2, other_times, cubic),
        keyed_track(SINEW_CHANNEL, assert_added(bed, sinew_scene_add_channel(scene, &heat)),
                    SINEW_LINEAR, 2, times, rising),
    };
    tracks[0].curves[0] = (sinew_curve){nod, 2};
    tracks[0].curves[1] = (sinew_curve){spin, 2};
    sinew_clip_info info = {sizeof info, "odd", 1, 1.5f, true, &(sinew_event){"step", 0.25f}, 1};
    assert_added(bed, sinew_scene_add_clip(scene, &info, tracks, SINEW_COUNT(tracks)));
    add_named_clip(bed, scene, "empty", NULL, 0);
    assert_ok(bed, sinew_scene_set_copyright(scene, "nobody"));
    return scene;
}
