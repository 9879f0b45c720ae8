#include "walker.h"

#include "model/archive.h"
#include "support/chain.h"

enum { KEYS = 33, VERTICES = 300, INFLUENCES = 4 };

static uint32_t scene_joint(const person *p, person_part part, int side)
{
    return sinew_model_describe(p->model)->source_joints[p->joints[part][side]];
}

static float wave(double cycles)
{
    double sine, cosine;
    sinew_sin_cos(2 * SINEW_PI * cycles, &sine, &cosine);
    return (float)sine;
}

static void add_gait(test_bed *bed, const person *p, const char *name, float seconds,
                     sinew_vec3 velocity)
{
    static const struct {
        person_part part;
        float mean, swing, lag; /* radians about X, and cycles */
    } swings[] = {{P_UPPER_LEG, -0.2f, 0.4f, 0},
                  {P_LOWER_LEG, 0.5f, 0.4f, 0.25f},
                  {P_FOOT, -0.2f, 0.2f, 0.6f},
                  {P_UPPER_ARM, 0, 0.3f, 0.5f}};
    const float *times = even_times(bed, KEYS, seconds);
    const uint32_t hips = scene_joint(p, P_HIPS, 0);
    sinew_track tracks[2 * SINEW_COUNT(swings) + 2];
    uint32_t count = 0;
    for (; count < 2 * SINEW_COUNT(swings); count++) {
        const uint32_t i = count / 2, side = count % 2;
        sinew_quat *keys = SINEW_NEW(bed->arena, sinew_quat, KEYS);
        for (int key = 0; key < KEYS; key++) {
            const float swing = wave((double)key / (KEYS - 1) - swings[i].lag + 0.5 * side);
            keys[key] = sinew_quat_from_axis((sinew_vec3){1, 0, 0},
                                             swings[i].mean + swings[i].swing * swing);
        }
        tracks[count] = keyed_track(SINEW_ROTATION, scene_joint(p, swings[i].part, (int)side),
                                    SINEW_LINEAR, KEYS, times, (const float *)keys);
    }
    sinew_vec3 places[KEYS];
    float breaths[KEYS];
    for (int key = 0; key < KEYS; key++) {
        places[key] = vec3_add(sinew_scene_joint(p->scene, hips)->rest.translation,
                               vec3_scale(velocity, times[key]));
        places[key].y += 0.02f * wave(2.0 * key / (KEYS - 1));
        breaths[key] = 0.5f + 0.5f * wave((double)key / (KEYS - 1));
    }
    tracks[count++] =
        keyed_track(SINEW_TRANSLATION, hips, SINEW_LINEAR, KEYS, times, (const float *)places);
    tracks[count++] = keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, KEYS, times, breaths);
    add_named_clip(bed, p->scene, name, tracks, count);
}

static sinew_vec3 random_direction(uint64_t *seed)
{
    return quat_rotate(random_rotation(seed), (sinew_vec3){1, 0, 0});
}

/* Each vertex lies near a joint, and follows it and up to three of those above it. */
static void add_skin(test_bed *bed, const person *p)
{
    const sinew_model_info *info = sinew_model_describe(p->model);
    const sinew_skeleton *skeleton = sinew_model_skeleton(p->model);
    const uint32_t joint_count = info->counts.joints;
    sinew_affine *rest = SINEW_NEW(bed->arena, sinew_affine, joint_count);
    sinew_affine *inverse_binds = SINEW_NEW(bed->arena, sinew_affine, joint_count);
    sinew_pose *pose = sinew_pose_create(bed->context, skeleton);
    sinew_pose_to_model(pose, joint_count, rest);
    sinew_pose_destroy(pose);
    for (uint32_t i = 0; i < joint_count; i++)
        assert_true(sinew_affine_invert(&rest[i], &inverse_binds[i]));

    uint64_t seed = 1;
    sinew_vec3 positions[VERTICES], normals[VERTICES], swells[VERTICES];
    sinew_vec4 tangents[VERTICES];
    sinew_influence influences[VERTICES][INFLUENCES] = {0};
    for (uint32_t v = 0; v < VERTICES; v++) {
        uint32_t joint = random_below(&seed, joint_count);
        normals[v] = random_direction(&seed);
        positions[v] = vec3_add(affine_column(&rest[joint], 3), vec3_scale(normals[v], 0.05f));
        swells[v] = vec3_scale(random_direction(&seed), 0.02f);
        const sinew_vec3 across = vec3_perpendicular(normals[v]);
        tangents[v] = (sinew_vec4){across.x, across.y, across.z, 1};
        float left = 1;
        for (uint32_t k = 0; left > 0; k++, joint = skeleton->parents[joint]) {
            const bool last = k == v % INFLUENCES || skeleton->parents[joint] == SINEW_NONE;
            influences[v][k] = (sinew_influence){joint, last ? left : 0.6f * left};
            left -= influences[v][k].weight;
        }
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = VERTICES;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.tangents = tangents;
    mesh.influences_per_vertex = INFLUENCES;
    mesh.influences = (const sinew_influence *)influences;
    mesh.morph_count = 1;
    mesh.morphs = &(sinew_morph){"breath", VERTICES, NULL, swells, swells};
    const sinew_skin skin = {sizeof skin, "skin", joint_count, info->source_joints, inverse_binds};
    add_placed_mesh(bed, p->scene, &mesh, 0,
                    assert_added(bed, sinew_scene_add_skin(p->scene, &skin)));
}

sinew_bytes walker_file(test_bed *bed)
{
    person *p = person_open(bed, (person_build){STYLE_UNREAL});
    add_skin(bed, p);
    add_gait(bed, p, "walk", 1, (sinew_vec3){0, 0, WALK_SPEED});
    add_gait(bed, p, "run", 0.7f, (sinew_vec3){0, 0, RUN_SPEED});
    add_gait(bed, p, "sidle", 1.2f, (sinew_vec3){SIDLE_SPEED, 0, 0});
    sinew_bytes file;
    assert_true(
        sinew_model_encode(bed->arena, pack_every_way(bed, p->scene, SINEW_SIMD_NONE), &file));
    person_close(p);
    return file;
}
