#include "formats/iqm/reader.h"
#include "io/buffer.h"
#include "support/bed.h"

typedef struct recipe {
    uint32_t version;
    bool no_mesh, no_motion;
} recipe;

static uint32_t put(sinew_buffer *file, const void *data, size_t size)
{
    uint32_t at = (uint32_t)file->bytes.count;
    sinew_buffer_append(file, data, size);
    return at;
}

/* Version 1 has no w. */
static void put_channels(sinew_buffer *file, const float channels[10], uint32_t version)
{
    put(file, channels, 6 * sizeof(float));
    put(file, channels + (version == 1 ? 7 : 6), (version == 1 ? 3 : 4) * sizeof(float));
}

/* A clockwise triangle whose last corner, at (1, 0, 2), follows the arm alone. */
static void put_mesh(sinew_buffer *file, iqm_header *h)
{
    const double positions[] = {0, 0, 0, 0, 0, 2, 1, 0, 2};
    const uint16_t uvs[] = {0, 0, 0, 0, 0x3800, 0x3C00}; /* halves: 0.5 and 1 */
    const int8_t normals[] = {0, -127, 0, 0, -127, 0, 0, -127, 0};
    const uint16_t joints[] = {0, 9, 0, 1, 1, 0};
    const uint8_t weights[] = {255, 0, 51, 204, 255, 0};
    const uint32_t triangle[] = {0, 1, 2};
    iqm_array arrays[] = {{IQM_POSITION, 0, 8, 3},
                          {IQM_UV, 0, 6, 2},
                          {IQM_NORMAL, 0, 0, 3},
                          {IQM_JOINTS, 0, 3, 2},
                          {IQM_WEIGHTS, 0, 1, 2}};
    arrays[0].at = put(file, positions, sizeof positions);
    arrays[1].at = put(file, uvs, sizeof uvs);
    arrays[2].at = put(file, normals, sizeof normals);
    arrays[3].at = put(file, joints, sizeof joints);
    arrays[4].at = put(file, weights, sizeof weights);
    h->arrays_at = put(file, arrays, sizeof arrays);
    h->triangles_at = put(file, triangle, sizeof triangle);
    h->meshes_at = put(file, &(iqm_mesh){1, 15, 0, 3, 0, 1}, sizeof(iqm_mesh));
    h->array_count = SINEW_COUNT(arrays);
    h->vertex_count = 3;
    h->triangle_count = h->mesh_count = 1;

    h->joint_count = 2;
    h->joints_at = put(file, (int32_t[]){1, -7}, 8);
    put_channels(file, (float[]){0, 0, 0, 0, 0, 0, -1, 1, 1, 1}, h->version);
    put(file, (int32_t[]){6, 0}, 8);
    put_channels(file, (float[]){0, 0, 2, 0, 0, 0, -1, 1, 1, 1}, h->version);
}

/* The root moves 0, 4 and 8 along Y; the arm is turned a quarter about Z and doubled along X. */
static void put_motion(sinew_buffer *file, iqm_header *h)
{
    const float root_half = sqrtf(0.5f);
    const iqm_clip clips[] = {{10, 0, 3, 10, 1}, {0, 1, 2, 4, 0}};
    h->poses_at = put(file, (int32_t[]){-1, 2}, 8);
    put_channels(file, (float[]){0, -1, 0, 0, 0, 0, -1, 1, 1, 1}, h->version);
    put_channels(file, (float[10]){0, 0.5f}, h->version);
    put(file, (int32_t[]){0, 0}, 8);
    put_channels(file, (float[]){0, 0, 2, 0, 0, -root_half, -root_half, 2, 1, 1}, h->version);
    put_channels(file, (float[10]){0}, h->version);
    h->frames_at = put(file, (uint16_t[]){2, 10, 18}, 6);
    h->clips_at = put(file, clips, sizeof clips);
    h->pose_count = h->clip_count = 2;
    h->frame_count = 3;
    h->frame_width = 1;
}

static sinew_bytes make_iqm(test_bed *bed, recipe how)
{
    static const char text[] = "\0root\0arm\0walk\0hide";
    iqm_header h = {"INTERQUAKEMODEL", how.version, .text_bytes = sizeof text};
    sinew_buffer file = {.arena = bed->arena};
    put(&file, &h, sizeof h);
    h.text_at = put(&file, text, sizeof text);
    if (!how.no_mesh)
        put_mesh(&file, &h);
    if (!how.no_motion)
        put_motion(&file, &h);
    memcpy(file.bytes.items, &h, sizeof h);
    return sinew_buffer_bytes(&file);
}

static sinew_model *load(test_bed *bed, recipe how)
{
    sinew_bytes file = make_iqm(bed, how);
    return bed_load(bed, bed_write(bed, "beast.iqm", file.data, file.size));
}

TEST(both_versions_play_alike)
{
    for (uint32_t version = 1; version <= 2; version++) {
        sinew_model *model = load(bed, (recipe){version});
        assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 2).position, 1, 2, 0, 1e-6);
        assert_vec3_near(bed_vertex(bed, model, 0, 0.05f, 0, 2).position, 0, 2, -4, 1e-5);
        assert_vec3_near(bed_vertex(bed, model, 0, 0.275f, 0, 0).position, 0, 0, -2, 1e-5);
        assert_vec3_near(bed_vertex(bed, model, 1, 9, 0, 0).position, 0, 0, -8, 1e-5);
        const sinew_clip_info *walk = sinew_clip_describe(sinew_model_clip(model, 0));
        assert_string_equal(walk->name, "walk");
        assert_true(walk->loops);
        assert_near(walk->end, 0.2, 1e-7);
        assert_near(walk->period, 0.3, 1e-7);
        assert_near(sinew_clip_describe(sinew_model_clip(model, 1))->period, 0.25, 0);
        sinew_model_destroy(model);
    }
    assert_no_warning(bed);
}

TEST(a_mesh_alone_has_its_arrays_and_its_picture)
{
    bed_write_text(bed, "hide.tga", "picture");
    sinew_scene *scene =
        sinew_scene_read(bed->context, make_iqm(bed, (recipe){2, .no_motion = true}),
                         bed_path(bed, "beast.iqm"), NULL);
    assert_ok(bed, scene);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    const sinew_vec3 *p = mesh->positions;
    assert_vec3_near(mesh->normals[0], 0, 0, 1, 0);
    assert_vec3_near(triangle_normal(p[mesh->indices[0]], p[mesh->indices[1]], p[mesh->indices[2]]),
                     0, 0, 2, 0);
    assert_near(mesh->uvs[0][2].x, 0.5, 0);
    assert_near(mesh->influences[2].weight, 0.8, 1e-6);
    assert_int_equal(sinew_scene_material(scene, 0)->maps[SINEW_MAP_BASE_COLOR].image, 0);
    assert_int_equal(sinew_scene_counts(scene)->clips, 0);
    sinew_scene_destroy(scene);
}

TEST(animation_alone_has_a_joint_for_each_pose)
{
    sinew_model *model = load(bed, (recipe){2, .no_mesh = true});
    assert_int_equal(sinew_model_describe(model)->counts.joints, 2);
    assert_int_equal(sinew_model_describe(model)->counts.clips, 2);
    assert_vec3_near(sinew_skeleton_joint(sinew_model_skeleton(model), 1)->rest.translation, 0, 2,
                     0, 0);
    sinew_model_destroy(model);
}

TEST(animation_alone_drives_a_mesh_alone)
{
    sinew_bytes mesh = make_iqm(bed, (recipe){2, .no_motion = true});
    sinew_bytes motion = make_iqm(bed, (recipe){2, .no_mesh = true});
    bed_write(bed, "mesh.iqm", mesh.data, mesh.size);
    bed_write(bed, "walk.iqm", motion.data, motion.size);
    assert_int_equal(bed_run(bed, "convert", "mesh.iqm", "walk.iqm", "-o", "both.glb"), 0);
    sinew_model *model = bed_load(bed, bed_path(bed, "both.glb"));
    assert_vec3_near(bed_vertex(bed, model, 0, 0.05f, 0, 2).position, 0, 2, -4, 1e-5);
    sinew_model_destroy(model);
}

static sinew_scene *read_altered(test_bed *bed, size_t at, uint32_t value)
{
    sinew_bytes file = make_iqm(bed, (recipe){2});
    memcpy((uint8_t *)file.data + at, &value, sizeof value);
    return sinew_scene_read(bed->context, file, "beast.iqm", NULL);
}

TEST(faults_are_named)
{
    iqm_header h;
    memcpy(&h, make_iqm(bed, (recipe){2}).data, sizeof h);
    const struct {
        size_t at;
        uint32_t value;
        const char *message;
    } cases[] = {
        {offsetof(iqm_header, version), 3, "IQM version 3"},
        {offsetof(iqm_header, frame_width), 2, "a frame has 2 channels, but the poses use 1"},
        {offsetof(iqm_header, vertex_count), 1000, "vertex array 0: byte"},
        {h.joints_at, 99, "joint 0: a name at byte 99"},
        {h.joints_at + 4, 1, "joint 0: its parent, 1,"},
        {h.triangles_at, 3, "mesh 0: triangle 0 names vertex 3 of 3"},
        {h.clips_at + 4, 1, "animation 0: it plays 3 frames from 1"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        assert_null(read_altered(bed, cases[i].at, cases[i].value));
        assert_error(bed, cases[i].message);
    }
    sinew_scene_destroy(read_altered(bed, h.clips_at + offsetof(iqm_clip, rate), 0));
    assert_warned(bed, "no frame rate");
}

TEST(damage_is_survived)
{
    bed_damage(bed, make_iqm(bed, (recipe){2}), "beast.iqm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(both_versions_play_alike),
        BED_TEST(a_mesh_alone_has_its_arrays_and_its_picture),
        BED_TEST(animation_alone_has_a_joint_for_each_pose),
        BED_TEST(animation_alone_drives_a_mesh_alone),
        BED_TEST(faults_are_named),
        BED_TEST(damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
