#include "support/mast.h"

enum { BONES = 6, ROWS = 12, VERTICES = 2 * ROWS, INDICES = 6 * (ROWS - 1) };

static void add_strip(test_bed *bed, sinew_scene *scene)
{
    static const uint32_t quad[] = {0, 1, 2, 2, 1, 3};
    sinew_vec3 positions[VERTICES], normals[VERTICES];
    sinew_vec4 tangents[VERTICES];
    sinew_influence influences[VERTICES][BONES];
    sinew_affine inverse_binds[BONES];
    uint32_t joints[BONES], indices[INDICES];
    for (uint32_t v = 0; v < VERTICES; v++) {
        const uint32_t row = v / 2;
        const float y = (float)row / 4, reach = v % 2 ? 3 : 0.6f;
        positions[v] = (sinew_vec3){v % 2 ? 0.4f : 0, y, 0.1f};
        normals[v] = (sinew_vec3){0, 0.6f, 0.8f};
        tangents[v] = (sinew_vec4){1, 0, 0, -1};
        float sum = 0;
        for (uint32_t j = 0; j < BONES; j++) {
            influences[v][j] = (sinew_influence){j, fmaxf(reach - fabsf(y - 0.5f * (float)j), 0)};
            sum += influences[v][j].weight;
        }
        for (uint32_t j = 0; j < BONES; j++)
            influences[v][j].weight /= sum;
    }
    for (uint32_t j = 0; j < BONES; j++) {
        joints[j] = j;
        inverse_binds[j] =
            (sinew_affine){{{1, 0, 0, 0}, {0, 1, 0, -0.5f * (float)j}, {0, 0, 1, 0}}};
    }
    for (uint32_t i = 0; i < INDICES; i++)
        indices[i] = i / 6 * 2 + quad[i % 6];
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.name = "strip";
    mesh.vertex_count = VERTICES;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.tangents = tangents;
    mesh.index_count = INDICES;
    mesh.indices = indices;
    mesh.influences_per_vertex = BONES;
    mesh.influences = (const sinew_influence *)influences;
    sinew_material material = sinew_material_defaults();
    material.double_sided = true;
    mesh.material = assert_added(bed, sinew_scene_add_material(scene, &material));
    const sinew_skin skin = {sizeof skin, "", BONES, joints, inverse_binds};
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
}

static void add_clips(test_bed *bed, sinew_scene *scene)
{
    enum { KEYS = 11 };
    const float half = sqrtf(0.5f), ends[] = {0, 1}, slide[] = {0, 0, 0, 3, 0.1f, -2},
                about_y[] = {0, 0, 0, 1, 0, half, 0, half}, squash[] = {1, 1, 1, 1.4f, 0.6f, 1},
                bowed[] = {0, 0, sqrtf(0.75f), 0.5f, 0, 0, sqrtf(0.75f), 0.5f},
                moments[] = {0, 0.3f}, hop[] = {0, 0, 0, 0, 1, 0};
    uint64_t seed = 7;
    sinew_track tracks[BONES + 2] = {
        keyed_track(SINEW_ROTATION, 0, SINEW_LINEAR, 2, ends, about_y)};
    for (uint32_t j = 1; j < BONES; j++)
        tracks[j] = wandering_rotation(bed, &seed, j, KEYS, even_times(bed, KEYS, 1), 0.1f);
    tracks[BONES] = keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 2, ends, slide);
    tracks[BONES + 1] = keyed_track(SINEW_SCALE, 3, SINEW_LINEAR, 2, ends, squash);
    sinew_clip_info info = sinew_clip_defaults();
    info.name = "sway";
    info.events = &(sinew_event){"creak", 0.25f};
    info.event_count = 1;
    assert_added(bed, sinew_scene_add_clip(scene, &info, tracks, BONES + 2));
    tracks[0] = keyed_track(SINEW_ROTATION, 1, SINEW_LINEAR, 2, ends, bowed);
    add_named_clip(bed, scene, "bow", tracks, 1);
    tracks[0] = keyed_track(SINEW_TRANSLATION, 0, SINEW_STEP, 2, moments, hop);
    tracks[1] = keyed_track(SINEW_ROTATION, 2, SINEW_LINEAR, 2, ends, about_y);
    add_named_clip(bed, scene, "hop", tracks, 2);
}

sinew_scene *mast_scene(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_ok(bed, scene);
    sinew_joint joint = sinew_joint_defaults();
    for (uint32_t j = 0; j < BONES; j++) {
        joint.name = sinew_arena_format(bed->arena, "%u", j);
        joint.rest.translation.y = j > 0 ? 0.5f : 0;
        joint.rest.rotation = sinew_quat_from_axis((sinew_vec3){1, 0, 0}, j == 2 ? 0.5 : 0);
        joint.parent = assert_added(bed, sinew_scene_add_joint(scene, &joint));
    }
    const uint32_t post = add_bone(bed, scene, "post", SINEW_NONE, (sinew_vec3){-2, 0, 0.7f});
    add_strip(bed, scene);
    const sinew_geometry prop = one_triangle();
    add_placed_mesh(bed, scene, &prop, BONES - 1, SINEW_NONE);
    add_placed_mesh(bed, scene, &prop, post, SINEW_NONE);
    add_clips(bed, scene);
    return scene;
}

sinew_model *mast_model(test_bed *bed)
{
    return finish_scene(bed, mast_scene(bed));
}

sinew_bake *bake_model(test_bed *bed, const sinew_model *model, const sinew_bake_options *options)
{
    sinew_bake *bake = sinew_bake_create(bed->context, model, options);
    assert_ok(bed, bake);
    return bake;
}

sinew_bake *write_bake(test_bed *bed, const sinew_model *model, const sinew_bake_options *options,
                       const char *name)
{
    sinew_bake *bake = sinew_bake_write(bed->context, model, bed_path(bed, name), options);
    assert_ok(bed, bake);
    return bake;
}

const posed_vertex *play_bake(test_bed *bed, const sinew_bake *bake, const sinew_vat_moment *moment)
{
    const uint32_t count =
        sinew_model_describe(sinew_bake_describe(bake)->model)->padded_vertex_count;
    posed_vertex *vertices = SINEW_NEW(bed->arena, posed_vertex, count);
    assert_true(sinew_bake_deform(bake, moment, SINEW_LAYOUT_TANGENT, (float *)vertices));
    return vertices;
}

sinew_vec3 bake_miss(test_bed *bed, const sinew_model *model, const sinew_bake *bake, uint32_t clip,
                     float seconds)
{
    const posed_vertex *source = bed_deform(bed, model, clip, seconds);
    const posed_vertex *baked = play_bake(bed, bake, &(sinew_vat_moment){clip, seconds});
    const uint32_t count =
        sinew_model_describe(sinew_bake_describe(bake)->model)->padded_vertex_count;
    sinew_vec3 most = {0};
    for (const posed_vertex *v = source;
         v < source + sinew_model_describe(model)->padded_vertex_count; v++) {
        const posed_vertex *near = baked;
        for (const posed_vertex *other = baked; other < baked + count; other++)
            if (vec3_distance(other->position, v->position) <
                vec3_distance(near->position, v->position))
                near = other;
        const sinew_vec3 tangent = vec3_load(&v->tangent.x);
        const sinew_vec3 miss = {
            vec3_distance(near->position, v->position), vec3_distance(near->normal, v->normal),
            vec3_is_zero(tangent) ? 0 : vec3_distance(vec3_load(&near->tangent.x), tangent)};
        assert_true(floats_are_finite(&miss, 3));
        most = vec3_max(most, miss);
    }
    return most;
}
