/* sinew-bench-retarget: one pose from a rig of 60 joints onto another of 60, whose names, axes,
 * rest pose, spine and neck differ. */
#include "../require.h"
#include "timing/clock.h"

#include <math.h>
#include <sinew/assets.h>

enum { JOINTS = 60, REPEATS = 1000 };

typedef struct rigger {
    sinew_scene *scene;
    float arm_drop;
    bool turned; /* every joint's axes are half a turn about Y from its parent's */
    bool backward[JOINTS];
} rigger;

/* `way` is in model space. */
static uint32_t add(rigger *r, const char *name, const char *side, uint32_t parent, sinew_vec3 way)
{
    char whole[64];
    snprintf(whole, sizeof whole, r->turned ? "%s_%s" : "%s%s", name, side);
    const bool backward = parent != SINEW_NONE && r->backward[parent];
    sinew_joint joint = sinew_joint_defaults();
    joint.name = whole;
    joint.kind = SINEW_JOINT_BONE;
    joint.parent = parent;
    joint.rest.translation = backward ? (sinew_vec3){-way.x, way.y, -way.z} : way;
    joint.rest.rotation = r->turned ? (sinew_quat){0, 1, 0, 0} : joint.rest.rotation;
    const uint32_t index = sinew_scene_add_joint(r->scene, &joint);
    if (index >= JOINTS)
        give_up("cannot make the rig", "a joint was refused");
    r->backward[index] = backward != r->turned;
    return index;
}

static void add_side(rigger *r, uint32_t hips, uint32_t chest, uint32_t head, float x)
{
    static const char *const fingers[] = {"Thumb", "Index", "Middle", "Ring", "Pinky"};
    const char *side = x > 0 ? "Left" : "Right";
    const sinew_vec3 arm = {0.27f * x * cosf(r->arm_drop), -0.27f * sinf(r->arm_drop), 0};
    add(r, "Eye", side, head, (sinew_vec3){0.03f * x, 0.08f, 0.08f});
    uint32_t joint = add(r, "Clavicle", side, chest, (sinew_vec3){0.03f * x, 0.1f, 0});
    joint = add(r, "UpperArm", side, joint, (sinew_vec3){0.15f * x, 0, 0});
    const uint32_t hand = add(r, "Hand", side, add(r, "Forearm", side, joint, arm), arm);
    for (int i = 0; i < 15; i++)
        joint = add(r, fingers[i / 3], side, i % 3 ? joint : hand,
                    (sinew_vec3){arm.x / 8, arm.y / 8, i % 3 ? 0 : 0.04f - 0.007f * (float)i});
    joint = add(r, "Thigh", side, hips, (sinew_vec3){0.09f * x, -0.06f, 0});
    joint = add(r, "Calf", side, joint, (sinew_vec3){0, -0.43f, 0.01f});
    joint = add(r, "Foot", side, joint, (sinew_vec3){0, -0.43f, -0.01f});
    add(r, "Toe", side, joint, (sinew_vec3){0, -0.06f, 0.13f});
}

/* The spine and the neck have eight joints between them. */
static sinew_model *make_rig(sinew_context *context, int spine_count, bool other)
{
    rigger r = {require(sinew_scene_create(context)), other ? 0.7f : 0, other};
    const uint32_t hips = add(&r, "Hips", "", add(&r, "Root", "", SINEW_NONE, (sinew_vec3){0}),
                              (sinew_vec3){0, 1, 0});
    uint32_t joint = hips, chest = hips;
    for (int i = 0; i < 8; i++) {
        joint = add(&r, i < spine_count ? "Spine" : "Neck", "", joint, (sinew_vec3){0, 0.07f, 0});
        chest = i < spine_count ? joint : chest;
    }
    const uint32_t head = add(&r, "Head", "", joint, (sinew_vec3){0, 0.05f, 0});
    add(&r, "Jaw", "", head, (sinew_vec3){0, 0, 0.04f});
    add_side(&r, hips, chest, head, 1);
    add_side(&r, hips, chest, head, -1);
    sinew_model *model = sinew_scene_compile(context, r.scene);
    if (!model)
        give_up("cannot make the rig", sinew_context_error(context));
    sinew_scene_destroy(r.scene);
    return model;
}

static void *count_allocation(void *count, size_t bytes)
{
    ++*(long *)count;
    return malloc(bytes);
}

static void release(void *count, void *memory)
{
    (void)count;
    free(memory);
}

int main(void)
{
    long allocations = 0;
    sinew_context_options options = sinew_context_defaults();
    options.allocator = (sinew_allocator){count_allocation, release, &allocations};
    sinew_context *context = require(sinew_context_create(&options));
    sinew_model *from = make_rig(context, 5, false), *to = make_rig(context, 6, true);
    sinew_retarget *retarget = sinew_retarget_create(context, from, to, NULL);
    if (!retarget)
        give_up("cannot retarget", sinew_context_error(context));
    sinew_pose *source = require(sinew_pose_create(context, sinew_model_skeleton(from)));
    sinew_pose *target = require(sinew_pose_create(context, sinew_model_skeleton(to)));
    uint32_t linked = 0;
    for (uint32_t i = 0; i < sinew_model_describe(to)->counts.joints; i++) {
        sinew_transform local = sinew_pose_joint(source, i);
        local.rotation = (sinew_quat){0.1f, 0.1f, i % 2 ? 0.1f : -0.1f, sqrtf(0.97f)};
        sinew_pose_set_joint(source, i, &local);
        linked += sinew_retarget_joint(retarget, i)->source != SINEW_NONE;
    }

    sinew_footing footing = {{0}};
    double best[2] = {INFINITY, INFINITY};
    allocations = 0;
    for (double start = seconds_now(); seconds_now() - start < 1;) {
        for (int plants = 0; plants < 2; plants++) {
            const double before = seconds_now();
            for (int i = 0; i < REPEATS; i++) {
                sinew_retarget_pose(retarget, source, target);
                if (plants)
                    sinew_retarget_plant(retarget, source, 1 / 60.0f, &footing, target);
            }
            best[plants] = fmin(best[plants], 1e6 * (seconds_now() - before) / REPEATS);
        }
    }
    printf("\nRetargeting a pose of %u joints, %u of them linked, with %ld allocations.\n"
           "The best round in microseconds\n\n  %-24s %6.2f\n  %-24s %6.2f\n",
           sinew_model_describe(to)->counts.joints, linked, allocations, "The pose", best[0],
           "And planting its feet", best[1]);
    sinew_pose_destroy(source);
    sinew_pose_destroy(target);
    sinew_retarget_destroy(retarget);
    sinew_model_destroy(from);
    sinew_model_destroy(to);
    sinew_context_destroy(context);
    return allocations == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
