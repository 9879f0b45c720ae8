/* L = T Roff Rp Rpre R Rpost^-1 Rp^-1 Soff Sp S Sp^-1, where the rightmost acts first. */
#include "formats/fbx/placement.h"

#include "anim/curve.h"
#include "base/math.h"

static const char *const slot_names[FBX_SLOTS] = {
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation",  "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot",
};

fbx_slot sinew_fbx_slot(const char *property)
{
    int slot = 0;
    while (slot < FBX_SLOTS && !fbx_same(property, slot_names[slot]))
        slot++;
    return (fbx_slot)slot;
}

fbx_placement sinew_fbx_placement(const fbx_object *model)
{
    fbx_placement placement = {
        .has_rotation_space = sinew_fbx_property_integer(model, "RotationActive", 1) &&
                              !sinew_fbx_property_integer(model, "RotationSpaceForLimitOnly", 0),
    };
    for (int slot = 0; slot < FBX_SLOTS; slot++)
        placement.slots[slot] =
            sinew_fbx_property_vec3(model, slot_names[slot], slot == FBX_SCALING ? 1 : 0);
    /* The orders are numbered as ours; a seventh, "spheric", acts as XYZ. */
    int64_t order = sinew_fbx_property_integer(model, "RotationOrder", 0);
    if (placement.has_rotation_space && order > 0 && order <= SINEW_EULER_ZYX)
        placement.order = (sinew_euler_order)order;
    return placement;
}

sinew_quat sinew_fbx_euler(sinew_vec3 degrees, sinew_euler_order order)
{
    if (vec3_is_zero(degrees))
        return QUAT_IDENTITY;
    return sinew_quat_from_euler(vec3_scale(degrees, (float)SINEW_DEGREE), order);
}

static sinew_quat space_rotation(const fbx_placement *placement, fbx_slot slot)
{
    return placement->has_rotation_space ? sinew_fbx_euler(placement->slots[slot], SINEW_EULER_XYZ)
                                         : QUAT_IDENTITY;
}

sinew_quat sinew_fbx_pre_rotation(const fbx_placement *placement)
{
    return space_rotation(placement, FBX_PRE_ROTATION);
}

sinew_quat sinew_fbx_post_rotation(const fbx_placement *placement)
{
    return quat_conjugate(space_rotation(placement, FBX_POST_ROTATION));
}

sinew_quat sinew_fbx_rotation(const fbx_placement *placement)
{
    sinew_quat own = sinew_fbx_euler(placement->slots[FBX_ROTATION], placement->order);
    return quat_mul(quat_mul(sinew_fbx_pre_rotation(placement), own),
                    sinew_fbx_post_rotation(placement));
}

sinew_vec3 sinew_fbx_pivot_arm(const fbx_placement *placement)
{
    const sinew_vec3 *slots = placement->slots;
    sinew_vec3 pivot = slots[FBX_SCALING_PIVOT];
    sinew_vec3 by_scaling = vec3_sub(pivot, vec3_mul(pivot, slots[FBX_SCALING]));
    return vec3_add(by_scaling, vec3_sub(slots[FBX_SCALING_OFFSET], slots[FBX_ROTATION_PIVOT]));
}

sinew_vec3 sinew_fbx_translation(const fbx_placement *placement)
{
    const sinew_vec3 *slots = placement->slots;
    sinew_vec3 arm = sinew_fbx_pivot_arm(placement);
    if (!vec3_is_zero(arm))
        arm = quat_rotate(sinew_fbx_rotation(placement), arm);
    sinew_vec3 pivot = vec3_add(slots[FBX_ROTATION_OFFSET], slots[FBX_ROTATION_PIVOT]);
    return vec3_add(slots[FBX_TRANSLATION], vec3_add(pivot, arm));
}

sinew_transform sinew_fbx_geometric_transform(const fbx_object *model)
{
    return (sinew_transform){
        sinew_fbx_property_vec3(model, "GeometricTranslation", 0),
        sinew_fbx_euler(sinew_fbx_property_vec3(model, "GeometricRotation", 0), SINEW_EULER_XYZ),
        sinew_fbx_property_vec3(model, "GeometricScaling", 1),
    };
}
