#include "alike.h"

#include "scene/scene.h"

uint32_t joint_named(const sinew_scene *scene, const char *name)
{
    for (uint32_t i = 0; i < sinew_scene_counts(scene)->joints; i++)
        if (strcmp(sinew_scene_joint(scene, i)->name, name) == 0)
            return i;
    fail_msg("there is no joint \"%s\"", name);
    return SINEW_NONE;
}

static void add_keys(test_bed *bed, sinew_scene *scene, uint32_t joint, sinew_interpolation how,
                     uint64_t *seed)
{
    static const float times[] = {0.1f, 0.4f, 0.9f};
    float values[3][36];
    sinew_curve_key keys[9][3];
    sinew_track tracks[3];
    for (int p = 0; p < 3; p++) {
        for (int i = 0; i < 36; i++)
            values[p][i] = random_between(seed, 0.5f, 1.5f);
        for (int i = 0; p == SINEW_ROTATION && i < 36; i += 4)
            quat_store(values[p] + i, quat_normalize(quat_load(values[p] + i)));
        tracks[p] = keyed_track((sinew_property)p, joint, how, how == SINEW_CURVES ? 0 : 3, times,
                                values[p]);
        for (int i = 0; how == SINEW_CURVES && i < 6; i++) { /* Z has no curve */
            const float time = times[i % 3] + 0.03f * (float)(i > 2), value = values[p][i];
            keys[3 * p + i / 3][i % 3] = (sinew_curve_key){time,
                                                           value,
                                                           {time - 0.05f, value + 0.1f},
                                                           {time + 0.1f, value + 0.2f},
                                                           SINEW_SEGMENT_BEZIER};
            tracks[p].curves[i / 3] = (sinew_curve){keys[3 * p + i / 3], 3};
        }
    }
    add_named_clip(bed, scene,
                   how == SINEW_CUBIC  ? "cubic"
                   : how == SINEW_STEP ? "step"
                                       : "curves",
                   tracks, 3);
}

sinew_scene *keyed_scene(test_bed *bed)
{
    sinew_scene *scene = odd_scene(bed);
    const uint32_t elbow = joint_named(scene, "elbow");
    uint64_t seed = 7;
    scene->joints.items[elbow].rest =
        (sinew_transform){{1, 0.2f, -0.1f}, random_rotation(&seed), {1.5f, 0.5f, 2}};
    add_keys(bed, scene, elbow, SINEW_CUBIC, &seed);
    add_keys(bed, scene, elbow, SINEW_STEP, &seed);
    add_keys(bed, scene, elbow, SINEW_CURVES, &seed);
    return scene;
}

float largest_distance(test_bed *bed, const sinew_scene *a, const sinew_scene *b)
{
    assert_ok(bed, a && b);
    assert_int_equal(sinew_scene_counts(a)->clips, sinew_scene_counts(b)->clips);
    sinew_model *first = bed_compile(bed, a), *second = bed_compile(bed, b);
    float largest = 0;
    for (uint32_t i = 0; i <= sinew_scene_counts(a)->clips; i++) {
        sinew_difference found = sinew_difference_defaults();
        assert_ok(bed, sinew_diff(bed->context, &(sinew_diff_side){first, NULL, i - 1},
                                  &(sinew_diff_side){second, NULL, i - 1}, &found));
        assert_int_not_equal(found.vertex, SINEW_NONE);
        largest = fmaxf(largest, found.largest);
    }
    sinew_model_destroy(first);
    sinew_model_destroy(second);
    return largest;
}

sinew_scene *through_gltf(test_bed *bed, const sinew_scene *scene,
                          const sinew_save_options *options)
{
    assert_ok(bed,
              scene && sinew_scene_save(bed->context, scene, bed_path(bed, "saved.glb"), options));
    sinew_scene *loaded = sinew_scene_load(bed->context, bed_path(bed, "saved.glb"), NULL);
    assert_ok(bed, loaded);
    return loaded;
}
