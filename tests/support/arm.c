#include "support/arm.h"

uint32_t add_bone(test_bed *bed, sinew_scene *scene, const char *name, uint32_t parent,
                  sinew_vec3 at)
{
    sinew_joint joint = sinew_joint_defaults();
    joint.name = name;
    joint.parent = parent;
    joint.kind = SINEW_JOINT_BONE;
    joint.rest.translation = at;
    return assert_added(bed, sinew_scene_add_joint(scene, &joint));
}

uint32_t add_placed_mesh(test_bed *bed, sinew_scene *scene, const sinew_geometry *mesh,
                         uint32_t joint, uint32_t skin)
{
    sinew_part part = sinew_part_defaults();
    part.joint = joint;
    part.skin = skin;
    part.mesh = assert_added(bed, sinew_scene_add_mesh(scene, mesh));
    return assert_added(bed, sinew_scene_add_part(scene, &part));
}

uint32_t add_named_clip(test_bed *bed, sinew_scene *scene, const char *name,
                        const sinew_track *tracks, uint32_t count)
{
    sinew_clip_info info = sinew_clip_defaults();
    info.name = name;
    return assert_added(bed, sinew_scene_add_clip(scene, &info, tracks, count));
}

sinew_track keyed_track(sinew_property property, uint32_t target, sinew_interpolation interpolation,
                        uint32_t key_count, const float *times, const float *values)
{
    sinew_track track = sinew_track_defaults();
    track.property = property;
    track.target = target;
    track.interpolation = interpolation;
    track.key_count = key_count;
    track.times = times;
    track.values = values;
    return track;
}

sinew_geometry one_triangle(void)
{
    static const sinew_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.name = "triangle";
    mesh.vertex_count = 3;
    mesh.positions = corners;
    return mesh;
}

sinew_model *finish_scene(test_bed *bed, sinew_scene *scene)
{
    assert_ok(bed, scene);
    sinew_model *model = bed_compile(bed, scene);
    sinew_scene_destroy(scene);
    return model;
}

static void add_sleeve(test_bed *bed, sinew_scene *scene)
{
    static const sinew_vec3 positions[] = {{0, 0, 0},    {0, 0.5f, 0}, {1, 0, 0},
                                           {1, 0.5f, 0}, {2, 0, 0},    {2, 0.5f, 0}};
    static const sinew_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1},
                                         {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const sinew_vec2 uvs[] = {{0, 1}, {0, 0}, {0.5f, 1}, {0.5f, 0}, {1, 1}, {1, 0}};
    static const uint32_t indices[] = {0, 2, 3, 0, 3, 1, 2, 4, 5, 2, 5, 3};
    static const sinew_influence influences[6][2] = {
        {{0, 1}}, {{0, 1}}, {{0, 0.5f}, {1, 0.5f}}, {{0, 0.5f}, {1, 0.5f}}, {{1, 1}}, {{1, 1}}};
    const sinew_affine inverse_binds[] = {AFFINE_IDENTITY,
                                          {{{1, 0, 0, -1}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};

    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = 2;
    skin.joints = (const uint32_t[]){0, 1};
    skin.inverse_binds = inverse_binds;
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.name = "sleeve";
    mesh.vertex_count = 6;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs[0] = uvs;
    mesh.index_count = SINEW_COUNT(indices);
    mesh.indices = indices;
    mesh.influences_per_vertex = 2;
    mesh.influences = (const sinew_influence *)influences;
    mesh.morph_count = 1;
    mesh.morphs = &(sinew_morph){"bulge", 1, (const uint32_t[]){3}, &(sinew_vec3){0, 0, 1}};
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
}

sinew_scene *arm_scene(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_ok(bed, scene);
    sinew_joint hand = sinew_joint_defaults();
    hand.name = "hand";
    hand.parent =
        add_bone(bed, scene, "elbow", add_bone(bed, scene, "shoulder", SINEW_NONE, (sinew_vec3){0}),
                 (sinew_vec3){1, 0, 0});
    hand.rest.translation.x = 1;
    uint32_t on_hand = assert_added(bed, sinew_scene_add_joint(scene, &hand));
    add_sleeve(bed, scene);
    sinew_geometry prop = one_triangle();
    add_placed_mesh(bed, scene, &prop, on_hand, SINEW_NONE);

    const float half = sqrtf(0.5f), turn[] = {0, 0, 0, 1, 0, 0, half, half}, unit[] = {0, 1},
                early[] = {0, 0.5f};
    sinew_track bend = keyed_track(SINEW_ROTATION, 1, SINEW_LINEAR, 2, unit, turn);
    sinew_track swell = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, early, unit);
    add_named_clip(bed, scene, "bend", &bend, 1);
    add_named_clip(bed, scene, "swell", &swell, 1);
    return scene;
}

sinew_model *arm_model(test_bed *bed)
{
    return finish_scene(bed, arm_scene(bed));
}
