#include "sleeve.h"

enum {
    JOINTS = 3,
    HALF = SLEEVE_SPOKES / 2,
    INDICES = 6 * (SLEEVE_RINGS - 1) * (SLEEVE_SPOKES - 2)
};

#define LENGTH 2.0
#define BONE 0.7f

/* Each joint's turn in the pose: none, 30 degrees about Z, and 60 about Y. */
static const sinew_quat turns[JOINTS] = {
    {0, 0, 0, 1}, {0, 0, 0.25881905f, 0.96592583f}, {0, 0.5f, 0, 0.8660254f}};

/* `angle` is from the front, and `height` from 0 to 1. */
static sinew_vec3 point_at(double angle, double height, double weight)
{
    double radius = 0.4 + 0.1 * weight * sin(M_PI * height) * (1 + 0.5 * sin(angle));
    double wrung = angle - 0.6 * weight * height;
    return (sinew_vec3){(float)(radius * sin(wrung)),
                        (float)(LENGTH * height + 0.08 * weight * sin(2 * angle)),
                        (float)(radius * cos(wrung))};
}

sleeve *sleeve_shape(test_bed *bed, float weight)
{
    const double step = 0.01;
    sleeve *s = SINEW_NEW(bed->arena, sleeve, 1);
    for (int i = 0; i < SLEEVE_VERTICES; i++) {
        int ring = i / SLEEVE_SPOKES;
        float side = i % SLEEVE_SPOKES < HALF ? 1 : -1;
        double u = i % HALF / (HALF - 1.0), height = ring / (SLEEVE_RINGS - 1.0),
               angle = side * M_PI * u;
        sinew_vec3 round = vec3_normalize(vec3_sub(point_at(angle + step, height, weight),
                                                   point_at(angle - step, height, weight)));
        sinew_vec3 up = vec3_sub(point_at(angle, height + step, weight),
                                 point_at(angle, height - step, weight));
        s->positions[i] = point_at(angle, height, weight);
        s->normals[i] = vec3_normalize(vec3_cross(round, up));
        s->tangents[i] = (sinew_vec4){side * round.x, side * round.y, side * round.z, side};
        s->uvs[i] = (sinew_vec2){(float)(4 * u), (float)(6 * (1 - height))};
    }
    return s;
}

static void weigh(int vertex, sinew_influence pair[2])
{
    int ring = vertex / SLEEVE_SPOKES;
    float along = float_clamp(2.6f * (float)ring / (SLEEVE_RINGS - 1) - 0.4f, 0, JOINTS - 1);
    uint32_t lower = along > 1;
    pair[0] = (sinew_influence){lower, 1 - (along - (float)lower)};
    pair[1] = (sinew_influence){lower + 1, along - (float)lower};
}

/* A joint turns about the origin, and then shifts. */
typedef struct move {
    sinew_quat turn;
    sinew_vec3 shift;
} move;

static move move_of(uint32_t joint)
{
    move m = {turns[0]};
    for (; joint > 0; joint--) {
        sinew_vec3 pivot = {0, BONE * (float)joint, 0};
        m.turn = quat_mul(turns[joint], m.turn);
        m.shift = vec3_add(pivot, quat_rotate(turns[joint], vec3_sub(m.shift, pivot)));
    }
    return m;
}

/* A point has a `w` of 1, and a direction of 0. */
static sinew_vec3 skinned(sinew_skinning method, int vertex, sinew_vec3 v, float w)
{
    sinew_influence pair[2];
    weigh(vertex, pair);
    sinew_vec3 linear = {0};
    sinew_quat real = {0}, dual = {0}; /* the dual part is doubled */
    for (int i = 0; i < 2; i++) {
        move m = move_of(pair[i].joint);
        sinew_vec3 shift = vec3_scale(m.shift, w);
        sinew_quat weighted = quat_scale(m.turn, pair[i].weight);
        linear =
            vec3_add(linear, vec3_scale(vec3_add(quat_rotate(m.turn, v), shift), pair[i].weight));
        real = quat_add(real, weighted);
        dual = quat_add(dual, quat_mul((sinew_quat){shift.x, shift.y, shift.z, 0}, weighted));
    }
    if (method == SINEW_SKINNING_LINEAR)
        return linear;
    sinew_quat shift = quat_scale(quat_mul(dual, quat_conjugate(real)), 1 / quat_dot(real, real));
    return vec3_add(quat_rotate(quat_normalize(real), v), (sinew_vec3){shift.x, shift.y, shift.z});
}

static sinew_vec3 direction_of(sinew_vec4 tangent)
{
    return (sinew_vec3){tangent.x, tangent.y, tangent.z};
}

sleeve *sleeve_posed(test_bed *bed, sinew_skinning method)
{
    sleeve *s = sleeve_shape(bed, 1);
    for (int i = 0; i < SLEEVE_VERTICES; i++) {
        /* A normal is across two directions in the surface, however they were stretched. */
        sinew_vec3 t = direction_of(s->tangents[i]), b = vec3_cross(s->normals[i], t);
        t = vec3_normalize(skinned(method, i, t, 0));
        s->positions[i] = skinned(method, i, s->positions[i], 1);
        s->normals[i] = vec3_normalize(vec3_cross(t, skinned(method, i, b, 0)));
        s->tangents[i] = (sinew_vec4){t.x, t.y, t.z, s->tangents[i].w};
    }
    return s;
}

/* One dome. Green points up the image. */
static sinew_texture add_dome(test_bed *bed, sinew_scene *scene)
{
    enum { SIDE = 32 };
    uint8_t texels[SIDE][SIDE][4];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            sinew_vec3 n = {(2 * (float)x + 1) / SIDE - 1, 1 - (2 * (float)y + 1) / SIDE, 0};
            n = vec3_length(n) < 0.8f ? n : (sinew_vec3){0};
            const float unit[4] = {n.x, n.y, sqrtf(1 - vec3_dot(n, n)), 1};
            for (int c = 0; c < 4; c++)
                texels[y][x][c] = (uint8_t)lroundf(127.5f * (unit[c] + 1));
        }
    return add_image(bed, scene, (sinew_pixels){SIDE, SIDE, texels[0][0]});
}

static uint32_t add_finish(test_bed *bed, sinew_scene *scene, finish f)
{
    sinew_material m = sinew_material_defaults();
    m.double_sided = true;
    m.base_color = (sinew_vec4){0.9f, 0.55f, 0.25f, 1};
    m.roughness = 0.45f;
    m.maps[SINEW_MAP_NORMAL] = add_dome(bed, scene);
    if (f == FINISH_LAYERED) {
        m.maps[SINEW_MAP_BASE_COLOR] =
            add_texture(bed, scene, (uint32_t[]){0x2060C0, 0x20A0C0, 0x2080E0, 0x6060E0});
        m.maps[SINEW_MAP_CLEARCOAT_NORMAL] = m.maps[SINEW_MAP_NORMAL];
        m.base_color = (sinew_vec4){1, 1, 1, 1};
        m.metallic = 0;
        m.roughness = m.sheen_roughness = 0.6f;
        m.sheen_color = (sinew_vec3){0.3f, 0.2f, 0.2f};
        m.clearcoat = 1;
        m.clearcoat_roughness = m.clearcoat_normal_scale = 0.3f;
    }
    return assert_added(bed, sinew_scene_add_material(scene, &m));
}

static sinew_geometry geometry_of(test_bed *bed, const sleeve *s, bool with_tangents)
{
    static const uint32_t quad[2][6] = {
        {0, 1, SLEEVE_SPOKES + 1, 0, SLEEVE_SPOKES + 1, SLEEVE_SPOKES},
        {0, SLEEVE_SPOKES + 1, 1, 0, SLEEVE_SPOKES, SLEEVE_SPOKES + 1}};
    uint32_t *indices = SINEW_NEW(bed->arena, uint32_t, INDICES), *next = indices;
    for (uint32_t i = 0; i < SLEEVE_VERTICES - SLEEVE_SPOKES; i++)
        for (int corner = 0; i % HALF < HALF - 1 && corner < 6; corner++)
            *next++ = i + quad[i / HALF % 2][corner];
    sinew_geometry g = sinew_geometry_defaults();
    g.vertex_count = SLEEVE_VERTICES;
    g.positions = s->positions;
    g.normals = s->normals;
    g.tangents = with_tangents ? s->tangents : NULL;
    g.uvs[0] = s->uvs;
    g.index_count = INDICES;
    g.indices = indices;
    return g;
}

static void add_sleeve(test_bed *bed, sinew_scene *scene, finish f, sinew_geometry g, uint32_t skin)
{
    sinew_joint joint = sinew_joint_defaults();
    sinew_part part = sinew_part_defaults();
    g.material = add_finish(bed, scene, f);
    part.joint = assert_added(bed, sinew_scene_add_joint(scene, &joint));
    part.mesh = assert_added(bed, sinew_scene_add_mesh(scene, &g));
    part.skin = skin;
    assert_added(bed, sinew_scene_add_part(scene, &part));
}

void write_still_sleeve(test_bed *bed, finish f, const sleeve *s, bool with_tangents)
{
    sinew_scene *scene = start_scene(bed);
    add_sleeve(bed, scene, f, geometry_of(bed, s, with_tangents), SINEW_NONE);
    save_scene(bed, scene);
}

static uint32_t add_joints(test_bed *bed, sinew_scene *scene)
{
    uint32_t joints[JOINTS];
    sinew_affine inverse_binds[JOINTS];
    sinew_joint joint = sinew_joint_defaults();
    for (int i = 0; i < JOINTS; i++) {
        joints[i] = joint.parent = assert_added(bed, sinew_scene_add_joint(scene, &joint));
        inverse_binds[i] =
            (sinew_affine){{{1, 0, 0, 0}, {0, 1, 0, -BONE * (float)i}, {0, 0, 1, 0}}};
        joint.rest.translation.y = BONE;
    }
    sinew_skin skin = {sizeof skin, "sleeve", JOINTS, joints, inverse_binds};
    return assert_added(bed, sinew_scene_add_skin(scene, &skin));
}

/* A clip without its first key holds the last. */
static void add_clip(test_bed *bed, sinew_scene *scene, uint32_t first_key)
{
    static const float ends[] = {0, 1};
    sinew_quat keys[JOINTS][2];
    sinew_track tracks[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++) {
        keys[i][0] = turns[0];
        keys[i][1] = turns[i];
        tracks[i] = sinew_track_defaults();
        tracks[i].property = i == 0 ? SINEW_CHANNEL : SINEW_ROTATION;
        tracks[i].target = i;
        tracks[i].key_count = 2 - first_key;
        tracks[i].times = ends;
        tracks[i].values = i == 0 ? &ends[first_key] : (const float *)&keys[i][first_key];
    }
    sinew_clip_info clip = sinew_clip_defaults();
    assert_added(bed, sinew_scene_add_clip(scene, &clip, tracks, JOINTS));
}

void write_sleeve(test_bed *bed, finish f, bool with_tangents)
{
    const sleeve *rest = sleeve_shape(bed, 0), *swollen = sleeve_shape(bed, 1);
    sinew_vec3 moves[SLEEVE_VERTICES], tilts[SLEEVE_VERTICES], swerves[SLEEVE_VERTICES];
    sinew_influence influences[SLEEVE_VERTICES][2];
    for (int i = 0; i < SLEEVE_VERTICES; i++) {
        moves[i] = vec3_sub(swollen->positions[i], rest->positions[i]);
        tilts[i] = vec3_sub(swollen->normals[i], rest->normals[i]);
        swerves[i] = vec3_sub(direction_of(swollen->tangents[i]), direction_of(rest->tangents[i]));
        weigh(i, influences[i]);
    }
    sinew_geometry g = geometry_of(bed, rest, with_tangents);
    g.influences_per_vertex = 2;
    g.influences = influences[0];
    g.morph_count = 1;
    g.morphs = &(sinew_morph){"swell", SLEEVE_VERTICES, NULL,
                              moves,   tilts,           with_tangents ? swerves : NULL};
    sinew_scene *scene = start_scene(bed);
    add_sleeve(bed, scene, f, g, add_joints(bed, scene));
    add_clip(bed, scene, 1);
    add_clip(bed, scene, 0);
    save_scene(bed, scene);
}
