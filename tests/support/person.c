#include "support/person.h"

#include "support/arm.h"

#include <stdio.h>

/* A "%s" is the side; a part with no name is absent. */
typedef struct naming {
    const char *sides[2];
    const char *parts[P_FINGERS];
    const char *finger_format, *fingers[5];
} naming;

static const naming namings[STYLE_COUNT] = {
    {{"Left", "Right"},
     {NULL,
      "mixamorig:Hips",
      "mixamorig:Spine",
      NULL,
      "mixamorig:Spine1",
      "mixamorig:Spine2",
      "mixamorig:Neck",
      NULL,
      "mixamorig:Head",
      "mixamorig:HeadTop_End",
      "mixamorig:%sShoulder",
      "mixamorig:%sArm",
      NULL,
      "mixamorig:%sForeArm",
      NULL,
      "mixamorig:%sHand",
      NULL,
      "mixamorig:%sUpLeg",
      NULL,
      "mixamorig:%sLeg",
      "mixamorig:%sFoot",
      "mixamorig:%sToeBase",
      "mixamorig:%sToe_End"},
     "mixamorig:%%sHand%s%d",
     {"Thumb", "Index", "Middle", "Ring", "Pinky"}},
    {{"l", "r"},
     {"root",
      "pelvis",
      "spine_01",
      "spine_02",
      "spine_03",
      "spine_04",
      "neck_01",
      "neck_02",
      "head",
      NULL,
      "clavicle_%s",
      "upperarm_%s",
      "upperarm_twist_01_%s",
      "lowerarm_%s",
      "lowerarm_twist_01_%s",
      "hand_%s",
      NULL,
      "thigh_%s",
      "thigh_twist_01_%s",
      "calf_%s",
      "foot_%s",
      "ball_%s",
      NULL},
     "%s_0%d_%%s",
     {"thumb", "index", "middle", "ring", "pinky"}},
    {{"L", "R"},
     {"root",
      "DEF-spine",
      "DEF-spine.001",
      NULL,
      "DEF-spine.002",
      "DEF-spine.003",
      "DEF-spine.004",
      "DEF-spine.005",
      "DEF-spine.006",
      NULL,
      "DEF-shoulder.%s",
      "DEF-upper_arm.%s",
      "DEF-upper_arm.%s.001",
      "DEF-forearm.%s",
      "DEF-forearm.%s.001",
      "DEF-hand.%s",
      NULL,
      "DEF-thigh.%s",
      "DEF-thigh.%s.001",
      "DEF-shin.%s",
      "DEF-foot.%s",
      "DEF-toe.%s",
      NULL},
     "DEF-%s.0%d.%%s",
     {"thumb", "f_index", "f_middle", "f_ring", "f_pinky"}},
    {{"left", "right"},
     {"root", "hips",       "spine",      NULL,         NULL,     "chest",      "neck", NULL,
      "head", NULL,         "%sShoulder", "%sUpperArm", NULL,     "%sLowerArm", NULL,   "%sHand",
      NULL,   "%sUpperLeg", NULL,         "%sLowerLeg", "%sFoot", "%sToes",     NULL}},
    {{"l", "r"}, {NULL,        "root",      "lowerback", NULL,       "upperback",  "thorax",
                  "lowerneck", "upperneck", "head",      "head_end", "%sclavicle", "%shumerus",
                  NULL,        "%sradius",  NULL,        "%swrist",  "%shipjoint", "%sfemur",
                  NULL,        "%stibia",   "%sfoot",    "%stoes",   "%stoes_end"}},
    {{"L", "R"},
     {NULL,
      "Bip01 Pelvis",
      "Bip01 Spine",
      "Bip01 Spine1",
      NULL,
      "Bip01 Spine2",
      "Bip01 Neck",
      NULL,
      "Bip01 Head",
      "Bip01 HeadNub",
      "Bip01 %s Clavicle",
      "Bip01 %s UpperArm",
      NULL,
      "Bip01 %s Forearm",
      NULL,
      "Bip01 %s Hand",
      NULL,
      "Bip01 %s Thigh",
      NULL,
      "Bip01 %s Calf",
      "Bip01 %s Foot",
      "Bip01 %s Toe0",
      "Bip01 %s Toe0Nub"},
     "Bip01 %%s Finger%s%d",
     {"0", "1", "2", "3", "4"}},
    {{"Left", "Right"},
     {NULL,   "Hips",  NULL,       NULL,         NULL,      "Chest",   NULL, NULL,
      "Head", NULL,    "%sCollar", "%sShoulder", NULL,      "%sElbow", NULL, "%sWrist",
      NULL,   "%sHip", NULL,       "%sKnee",     "%sAnkle", NULL,      NULL}},
    {{"l", "r"},
     {NULL,
      "hip",
      "abdomenLower",
      "abdomenUpper",
      "chestLower",
      "chestUpper",
      "neckLower",
      "neckUpper",
      "head",
      NULL,
      "%sCollar",
      "%sShldrBend",
      "%sShldrTwist",
      "%sForearmBend",
      "%sForearmTwist",
      "%sHand",
      NULL,
      "%sThighBend",
      "%sThighTwist",
      "%sShin",
      "%sFoot",
      "%sToe",
      NULL},
     "%%s%s%d",
     {"Thumb", "Index", "Mid", "Ring", "Pinky"}},
    {{"", ""}, {"",   "", "",   NULL, "", "", "",   NULL, "", NULL, "", "",
                NULL, "", NULL, "",   "", "", NULL, "",   "", "",   ""}},
    {{"", ""},
     {NULL, "", "", "", "",   "", "", NULL, "", NULL, "",  "",
      "",   "", "", "", NULL, "", "", "",   "", "",   NULL},
     "%.0s%.0d",
     {"", "", "", "", ""}},
};

static person_part parent_of(person_part part)
{
    if (part >= P_FINGERS)
        return (part - P_FINGERS) % 3 ? part - 1 : P_HAND;
    return part == P_COLLAR ? P_CHEST : part == P_HIP ? P_HIPS : part - 1;
}

static bool is_sided(person_part part)
{
    return part >= P_COLLAR;
}

/* On the left, in a T-pose. */
static sinew_vec3 t_place(const person_build *b, person_part part)
{
    static const sinew_vec3 places[P_FINGERS] = {{0, 0, 0},           {0, 1, 0},
                                                 {0, 1.08f, 0},       {0, 1.16f, 0},
                                                 {0, 1.24f, 0},       {0, 1.32f, 0},
                                                 {0, 1.5f, 0},        {0, 1.55f, 0},
                                                 {0, 1.6f, 0},        {0, 1.8f, 0},
                                                 {0.03f, 1.45f, 0},   {0.18f, 1.45f, 0},
                                                 {0.32f, 1.45f, 0},   {0.46f, 1.45f, 0},
                                                 {0.59f, 1.45f, 0},   {0.72f, 1.45f, 0},
                                                 {0, 1, 0},           {0.09f, 0.94f, 0},
                                                 {0.09f, 0.72f, 0},   {0.09f, 0.51f, 0},
                                                 {0.09f, 0.08f, 0},   {0.09f, 0.02f, 0.13f},
                                                 {0.09f, 0.02f, 0.2f}};
    if (part >= P_FINGERS) {
        const int finger = (int)(part - P_FINGERS) / 3;
        const float along = 0.03f * (float)((part - P_FINGERS) % 3);
        return finger == 0 ? (sinew_vec3){0.74f + 0.7f * along, 1.45f, 0.02f + 0.7f * along}
                           : (sinew_vec3){0.81f + along, 1.45f, 0.02f * (float)(2 - finger)};
    }
    sinew_vec3 place = places[part];
    place.x += part >= P_UPPER_LEG ? b->wider_hips : 0;
    place.y += part != P_ROOT && part < P_UPPER_LEG2 ? b->longer_thighs : 0;
    return place;
}

static sinew_vec3 side_place(const person_build *b, person_part part, int side)
{
    sinew_vec3 place = t_place(b, part);
    place.y += part >= P_FINGERS ? b->longer_thighs : 0;
    place.x *= side ? -1 : 1;
    return place;
}

enum { REST = -1, KEYS = 9 };

static sinew_quat about(float x, float y, float z, double angle)
{
    return sinew_quat_from_axis((sinew_vec3){x, y, z}, angle);
}

/* The same for every build. */
static sinew_quat dance_turn(person_part part, int side, int key)
{
    uint64_t seed = 1000 * (uint64_t)key + 10 * (uint64_t)part + (uint64_t)side + 1;
    const float first = random_between(&seed, 0.3f, 1.2f);
    const sinew_quat any = sinew_quat_slerp(QUAT_IDENTITY, random_rotation(&seed), 0.15f);
    if (part == P_LOWER_LEG)
        return about(1, 0, 0, first);
    const bool holds = part == P_ROOT || part == P_HIP || part == P_UPPER_ARM2 ||
                       part == P_LOWER_ARM2 || part == P_UPPER_LEG2;
    return holds ? QUAT_IDENTITY : any;
}

typedef struct figure_pose {
    sinew_transform parts[PART_COUNT][2]; /* in its own space; rotations are frames */
} figure_pose;

/* Bends a leg of two equal bones until its ankle is where it rests. */
static void stand_on(const person_build *b, figure_pose *f, int side)
{
    const sinew_vec3 hip = f->parts[P_UPPER_LEG][side].translation,
                     ankle = side_place(b, P_FOOT, side);
    const float half = (t_place(b, P_UPPER_LEG).y - ankle.y) / 2;
    const sinew_vec3 up = vec3_normalize(vec3_sub(hip, ankle));
    const sinew_quat lean = quat_normalize((sinew_quat){up.z, 0, -up.x, 1 + up.y});
    const double cosine = fmin(vec3_distance(hip, ankle) / 2 / half, 1);
    const double bend = sinew_atan2(double_sqrt(1 - cosine * cosine), cosine);
    f->parts[P_UPPER_LEG][side].rotation = quat_mul(lean, about(1, 0, 0, -bend));
}

static figure_pose strike(const person_build *b, int clip, int key)
{
    figure_pose f;
    double phase, cosine;
    sinew_sin_cos(key * SINEW_PI / 4, &phase, &cosine);
    for (person_part part = P_ROOT; part < PART_COUNT; part++) {
        for (int side = 0; side < 2; side++) {
            const person_part above = part == P_ROOT ? part : parent_of(part);
            const sinew_transform parent =
                part == P_ROOT ? TRANSFORM_IDENTITY : f.parts[above][side];
            sinew_quat turn = clip == CLIP_DANCE ? dance_turn(part, is_sided(part) ? side : 0, key)
                                                 : QUAT_IDENTITY;
            sinew_vec3 way = vec3_sub(side_place(b, part, side), side_place(b, above, side));
            if (clip == REST && part == P_UPPER_ARM)
                turn = about(0, 0, side ? 1 : -1, b->arm_drop);
            if (clip != REST && part == P_HIPS)
                way = vec3_add(way, clip == CLIP_DANCE
                                        ? (sinew_vec3){0.1f * (float)key, -0.05f, 0.3f * (float)key}
                                        : (sinew_vec3){0.05f * (float)phase, -0.06f, 0});
            if (clip == CLIP_TWIST && part == P_HIPS)
                turn = about(0, 1, 0, 0.5 * phase);
            sinew_transform *own = &f.parts[part][side];
            *own =
                (sinew_transform){vec3_add(parent.translation, quat_rotate(parent.rotation, way)),
                                  quat_mul(parent.rotation, turn),
                                  {1, 1, 1}};
            if (clip == CLIP_TWIST && part == P_UPPER_LEG)
                stand_on(b, &f, side);
            if (clip == CLIP_TWIST && part == P_LOWER_LEG) {
                const sinew_vec3 up =
                    vec3_normalize(vec3_sub(own->translation, side_place(b, P_FOOT, side)));
                own->rotation = quat_normalize((sinew_quat){up.z, 0, -up.x, 1 + up.y});
            }
            if (clip == CLIP_TWIST && part == P_FOOT)
                own->rotation = QUAT_IDENTITY;
        }
    }
    return f;
}

/* From a part's frame to its joint's own axes. */
static sinew_transform own_axes(const person_build *b, person_part part, int side)
{
    uint64_t seed = b->axes * 977 + 2 * (uint64_t)part + (uint64_t)side;
    sinew_transform axes = TRANSFORM_IDENTITY;
    axes.rotation = b->axes ? random_rotation(&seed) : axes.rotation;
    axes.scale.y = b->flips_right && side && is_sided(part) ? -1 : 1;
    return axes;
}

static sinew_affine in_model(const person_build *b, const figure_pose *f, person_part part,
                             int side)
{
    const sinew_transform own = f->parts[part][side], axes = own_axes(b, part, side);
    return sinew_affine_from_transform(
        &(sinew_transform){vec3_scale(quat_rotate(b->stage, own.translation), b->unit),
                           quat_mul(quat_mul(b->stage, own.rotation), axes.rotation), axes.scale});
}

typedef struct bone {
    person_part part;
    int side;
    uint32_t parent;
} bone;

typedef struct rigger {
    test_bed *bed;
    person *p;
    bone bones[4 * PART_COUNT];
    uint32_t count;
    uint32_t originals[PART_COUNT][2]; /* Rigify's ORG- bones */
} rigger;

static sinew_transform local_of(const rigger *r, const figure_pose *f, const bone *b)
{
    sinew_affine own = in_model(&r->p->build, f, b->part, b->side), undo = AFFINE_IDENTITY;
    if (b->parent != SINEW_NONE) {
        const sinew_affine parent =
            in_model(&r->p->build, f, r->bones[b->parent].part, r->bones[b->parent].side);
        assert_true(sinew_affine_invert(&parent, &undo));
    }
    own = sinew_affine_mul(&undo, &own);
    return sinew_affine_to_transform(&own);
}

static uint32_t nearest_joint(uint32_t (*joints)[2], person_part part, int side)
{
    for (; part != P_ROOT && joints[part][is_sided(part) ? side : 0] == SINEW_NONE;)
        part = parent_of(part);
    return joints[part][is_sided(part) ? side : 0];
}

static uint32_t add_joint(rigger *r, bone b, const char *name)
{
    const person_build *build = &r->p->build;
    const figure_pose rest = strike(build, build->rests_in_dance ? CLIP_DANCE : REST, 0);
    sinew_joint joint = sinew_joint_defaults();
    joint.kind = SINEW_JOINT_BONE;
    joint.parent = b.parent;
    joint.rest = local_of(r, &rest, &b);
    if (build->rests_lying && b.parent == SINEW_NONE)
        joint.rest = (sinew_transform){
            {0, 0, 0}, quat_mul(about(1, 0, 0, -SINEW_PI / 2), joint.rest.rotation), {1, 1, 1}};
    joint.name = build->style == STYLE_VRM ? sinew_arena_format(r->bed->arena, "node%u", r->count)
                 : build->style >= STYLE_NAMELESS ? ""
                                                  : name;
    joint.humanoid = build->style == STYLE_VRM && b.part != P_ROOT ? name : "";
    r->bones[r->count] = b;
    assert_added(r->bed, sinew_scene_add_joint(r->p->scene, &joint));
    return r->count++;
}

static void add_part(rigger *r, person_part part, int side)
{
    const rig_style style = r->p->build.style;
    const naming *n = &namings[style];
    char format[64], name[64];
    r->p->joints[part][side] = r->originals[part][side] = SINEW_NONE;
    if ((part < P_FINGERS ? !n->parts[part] : !n->finger_format) || (side && !is_sided(part)))
        return;
    if (part < P_FINGERS)
        snprintf(format, sizeof format, "%s", n->parts[part]);
    else
        snprintf(format, sizeof format, n->finger_format, n->fingers[(part - P_FINGERS) / 3],
                 (part - P_FINGERS) % 3 + 1);
    snprintf(name, sizeof name, format, n->sides[side]);

    const bool twist = part == P_UPPER_ARM2 || part == P_LOWER_ARM2 || part == P_UPPER_LEG2;
    person_part above = part == P_ROOT ? part : parent_of(part);
    if (style == STYLE_UNREAL && (part == P_LOWER_ARM || part == P_HAND || part == P_LOWER_LEG))
        above--;
    if (style == STYLE_BIPED && (part == P_UPPER_LEG || part == P_COLLAR))
        above = part == P_COLLAR ? P_NECK : P_SPINE1;
    bone b = {part, side, part == P_ROOT ? SINEW_NONE : nearest_joint(r->p->joints, above, side)};
    if (style == STYLE_RIGIFY && part != P_ROOT && !twist) {
        const uint32_t original = nearest_joint(r->originals, above, side);
        const bone twin = {part, side, original == SINEW_NONE ? b.parent : original};
        r->originals[part][side] =
            add_joint(r, twin, sinew_arena_format(r->bed->arena, "ORG%s", name + 3));
        if (part == P_COLLAR || part == P_UPPER_ARM || part == P_UPPER_LEG)
            b.parent = original;
    }
    r->p->joints[part][side] = add_joint(r, b, name);
}

static void add_clip(rigger *r, int clip)
{
    const uint32_t keys = clip == CLIP_DANCE ? 5 : KEYS;
    static const float times[KEYS] = {0, 0.25f, 0.5f, 0.75f, 1, 1.25f, 1.5f, 1.75f, 2};
    sinew_track *tracks = SINEW_NEW(r->bed->arena, sinew_track, 2 * r->count);
    for (uint32_t key = 0; key < keys; key++) {
        const figure_pose f = strike(&r->p->build, clip, (int)key);
        for (uint32_t i = 0; i < 2 * r->count; i++) {
            const sinew_transform local = local_of(r, &f, &r->bones[i / 2]);
            if (key == 0)
                tracks[i] = (sinew_track){sizeof *tracks,
                                          (sinew_property)(i % 2),
                                          i / 2,
                                          SINEW_LINEAR,
                                          keys,
                                          times,
                                          SINEW_NEW(r->bed->arena, float, 4 * KEYS)};
            if (i % 2)
                quat_store((float *)tracks[i].values + 4 * key, local.rotation);
            else
                vec3_store((float *)tracks[i].values + 3 * key, local.translation);
        }
    }
    sinew_clip_info info = sinew_clip_defaults();
    info.name = clip == CLIP_DANCE ? "dance" : clip == CLIP_TWIST ? "twist" : "still";
    info.events = &(sinew_event){"clap", 0.5f};
    info.event_count = 1;
    assert_added(r->bed, sinew_scene_add_clip(r->p->scene, &info, tracks, 2 * r->count));
}

static void add_skin(rigger *r)
{
    enum { MOST = 2 * PART_COUNT };
    const person_build *b = &r->p->build;
    const figure_pose bound = strike(b, REST, 0);
    uint32_t joints[MOST];
    sinew_affine inverse_binds[MOST];
    sinew_vec3 positions[3 * MOST];
    sinew_influence influences[3 * MOST];
    sinew_skin skin = {sizeof skin, "skin", 0, joints, inverse_binds};
    for (uint32_t i = 2; i < MOST; i++) {
        const person_part part = (person_part)(i / 2);
        if (r->p->joints[part][i % 2] == SINEW_NONE || part == P_CROWN || part == P_TOE_TIP)
            continue;
        const sinew_affine matrix = in_model(b, &bound, part, (int)i % 2);
        const uint32_t slot = skin.joint_count++;
        joints[slot] = r->p->joints[part][i % 2];
        assert_true(sinew_affine_invert(&matrix, &inverse_binds[slot]));
        for (uint32_t k = 0; k < 3; k++) {
            positions[3 * slot + k] =
                vec3_add(affine_column(&matrix, 3),
                         vec3_scale(affine_column(&matrix, (int)k), 0.01f * b->unit));
            influences[3 * slot + k] = (sinew_influence){slot, 1};
        }
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = 3 * skin.joint_count;
    mesh.positions = positions;
    mesh.influences_per_vertex = 1;
    mesh.influences = influences;
    sinew_joint holder = sinew_joint_defaults();
    holder.name = "body";
    sinew_joint prop = {sizeof prop, "prop", r->p->joints[P_HAND][0], SINEW_JOINT_PLAIN,
                        TRANSFORM_IDENTITY};
    const sinew_geometry triangle = one_triangle();
    add_placed_mesh(r->bed, r->p->scene, &triangle,
                    assert_added(r->bed, sinew_scene_add_joint(r->p->scene, &prop)), SINEW_NONE);
    sinew_part part = sinew_part_defaults();
    part.joint = assert_added(r->bed, sinew_scene_add_joint(r->p->scene, &holder));
    part.mesh = assert_added(r->bed, sinew_scene_add_mesh(r->p->scene, &mesh));
    part.skin = assert_added(r->bed, sinew_scene_add_skin(r->p->scene, &skin));
    assert_added(r->bed, sinew_scene_add_part(r->p->scene, &part));
}

person *person_open(test_bed *bed, person_build build)
{
    person *p = SINEW_NEW(bed->arena, person, 1);
    build.unit = build.unit > 0 ? build.unit : 1;
    build.stage = quat_normalize(build.stage);
    *p = (person){build, sinew_scene_create(bed->context)};
    rigger r = {bed, p};
    /* The right side comes first, so that order gives nothing away. */
    for (person_part part = P_ROOT; part < PART_COUNT; part++)
        for (int side = 2; side-- > 0;)
            add_part(&r, part, side);
    add_clip(&r, CLIP_DANCE);
    add_clip(&r, CLIP_TWIST);
    if (build.has_still_clip)
        add_clip(&r, REST);
    if (build.skinned)
        add_skin(&r);
    p->model = bed_compile(bed, p->scene);
    const sinew_model_info *info = sinew_model_describe(p->model);
    for (uint32_t joint = 0, *slots = &p->joints[0][0], i = 0; i < 2 * PART_COUNT; i++) {
        for (joint = 0; slots[i] != SINEW_NONE && info->source_joints[joint] != slots[i];)
            joint++;
        slots[i] = slots[i] == SINEW_NONE ? SINEW_NONE : joint;
    }
    return p;
}

void person_close(person *p)
{
    sinew_model_destroy(p->model);
    sinew_scene_destroy(p->scene);
}

static sinew_affine matrix_of(test_bed *bed, const person *p, const sinew_pose *pose,
                              person_part part, int side)
{
    const uint32_t joint = p->joints[part][side];
    assert_int_not_equal(joint, SINEW_NONE);
    sinew_affine *matrices = SINEW_NEW(bed->arena, sinew_affine, joint + 1);
    sinew_pose_to_model(pose, joint + 1, matrices);
    return matrices[joint];
}

sinew_vec3 person_place(test_bed *bed, const person *p, const sinew_pose *pose, person_part part,
                        int side)
{
    const sinew_affine matrix = matrix_of(bed, p, pose, part, side);
    return vec3_scale(quat_rotate(quat_conjugate(p->build.stage), affine_column(&matrix, 3)),
                      1 / p->build.unit);
}

sinew_vec3 person_axis(test_bed *bed, const person *p, const sinew_pose *pose, person_part part,
                       int side, sinew_vec3 axis)
{
    const sinew_affine matrix = matrix_of(bed, p, pose, part, side);
    const sinew_transform axes = own_axes(&p->build, part, side);
    axis = vec3_mul(quat_rotate(quat_conjugate(axes.rotation), axis), axes.scale);
    return quat_rotate(quat_conjugate(p->build.stage), affine_direction(&matrix, axis));
}
