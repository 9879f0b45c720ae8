#include "support/chain.h"

#include "model/model.h"

static float height_of(uint32_t joint)
{
    return 1 - powf(0.7f, (float)joint);
}

static void add_triangles(test_bed *bed, sinew_scene *scene)
{
    sinew_vec3 positions[3 * CHAIN_JOINTS];
    sinew_influence influences[3 * CHAIN_JOINTS][2];
    sinew_affine inverse_binds[CHAIN_JOINTS];
    uint32_t joints[CHAIN_JOINTS];
    for (uint32_t joint = 0; joint < CHAIN_JOINTS; joint++) {
        float y = height_of(joint), reach = 0.2f * (1 - y);
        const sinew_vec3 corners[] = {{reach, y, 0}, {0, y + reach, 0}, {0, y, reach}};
        for (uint32_t i = 0; i < 3; i++) {
            float shared = joint > 0 ? 0.2f * (float)i : 0;
            positions[3 * joint + i] = corners[i];
            influences[3 * joint + i][0] = (sinew_influence){joint, 1 - shared};
            influences[3 * joint + i][1] = (sinew_influence){joint > 0 ? joint - 1 : 0, shared};
        }
        joints[joint] = joint;
        inverse_binds[joint] = (sinew_affine){{{1, 0, 0, 0}, {0, 1, 0, -y}, {0, 0, 1, 0}}};
    }
    sinew_skin skin = {sizeof skin, "chain", CHAIN_JOINTS, joints, inverse_binds};
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = SINEW_COUNT(positions);
    mesh.positions = positions;
    mesh.influences_per_vertex = 2;
    mesh.influences = (const sinew_influence *)influences;
    mesh.morph_count = 1;
    mesh.morphs = &(sinew_morph){"swell", 1, NULL, &(sinew_vec3){0, 0, 0.5f}};
    add_placed_mesh(bed, scene, &mesh, 0, assert_added(bed, sinew_scene_add_skin(scene, &skin)));
}

sinew_scene *chain_scene(test_bed *bed, bool skinned)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    assert_ok(bed, scene);
    add_bone(bed, scene, "0", SINEW_NONE, (sinew_vec3){0});
    for (uint32_t joint = 1; joint < CHAIN_JOINTS; joint++)
        add_bone(bed, scene, sinew_arena_format(bed->arena, "%u", joint), joint - 1,
                 (sinew_vec3){0, height_of(joint) - height_of(joint - 1), 0});
    if (skinned)
        add_triangles(bed, scene);
    return scene;
}

float *even_times(test_bed *bed, uint32_t count, float end)
{
    float *times = SINEW_NEW(bed->arena, float, count);
    for (uint32_t i = 1; i < count; i++)
        times[i] = (float)((double)end * i / (count - 1));
    return times;
}

sinew_track wandering_rotation(test_bed *bed, uint64_t *seed, uint32_t joint, uint32_t count,
                               const float *times, float angle)
{
    sinew_quat *keys = SINEW_NEW(bed->arena, sinew_quat, count), at = {0, 0, 0, 1};
    for (uint32_t i = 0; i < count; i++) {
        sinew_vec3 axis = quat_rotate(random_rotation(seed), (sinew_vec3){1, 0, 0});
        keys[i] = at = quat_normalize(quat_mul(at, sinew_quat_from_axis(axis, angle)));
    }
    return keyed_track(SINEW_ROTATION, joint, SINEW_LINEAR, count, times, (const float *)keys);
}

uint32_t add_sway(test_bed *bed, sinew_scene *scene, uint64_t seed)
{
    enum { KEYS = 21 };
    const float ends[] = {0, 1}, slide[] = {0, 0, 0, 0.3f, 0.1f, -0.2f};
    const float *times = even_times(bed, KEYS, 1);
    sinew_track tracks[CHAIN_JOINTS + 2];
    uint32_t count = 0;
    for (; count < CHAIN_JOINTS; count++)
        tracks[count] = wandering_rotation(bed, &seed, count, KEYS, times, 0.08f);
    tracks[count++] = keyed_track(SINEW_TRANSLATION, 0, SINEW_LINEAR, 2, ends, slide);
    if (sinew_scene_counts(scene)->channels > 0)
        tracks[count++] = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 2, ends, ends);
    return add_named_clip(bed, scene, "sway", tracks, count);
}

sinew_model *pack_scene(sinew_context *context, const sinew_scene *scene, sinew_packing packing,
                        sinew_budget bound)
{
    sinew_pack_options options = sinew_pack_defaults();
    options.packing = packing;
    options.max_error = bound;
    sinew_model *model = sinew_scene_pack(context, scene, &options);
    if (!model)
        fail_msg("%s", sinew_context_error(context));
    return model;
}

static void *allocate_in_arena(void *arena, size_t bytes)
{
    return sinew_arena_take(arena, bytes, 1);
}

static void leave_in_arena(void *arena, void *memory)
{
    (void)arena, (void)memory;
}

const sinew_model *pack_every_way(test_bed *bed, const sinew_scene *scene, sinew_simd simd)
{
    sinew_context_options options = sinew_context_defaults();
    options.allocator = (sinew_allocator){allocate_in_arena, leave_in_arena, bed->arena};
    options.simd = simd;
    sinew_context *context = sinew_context_create(&options);
    uint32_t count = sinew_scene_counts(scene)->clips;
    const sinew_clip **clips = SINEW_NEW(bed->arena, const sinew_clip *, 3 * (size_t)count);
    sinew_model *model = NULL;
    for (sinew_packing packing = SINEW_PACK_NONE; packing <= SINEW_PACK_FAST; packing++) {
        model = pack_scene(context, scene, packing, (sinew_budget){0});
        for (uint32_t i = 0; i < count; i++)
            clips[packing * count + i] = model->clips[i];
    }
    model->clips = clips;
    model->info.counts.clips = 3 * count;
    return model;
}
