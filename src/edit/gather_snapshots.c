#include "edit/copy.h"
#include "edit/mesh_math.h"

static bool add_snapshot(sinew_scene *whole, const sinew_scene *snapshot, const char *name)
{
    sinew_context *context = whole->arena.context;
    const sinew_counts *counts = &snapshot->counts;
    if (counts->skins || counts->channels || counts->clips ||
        counts->materials != whole->counts.materials)
        return sinew_fail(context, "\"%s\" is no snapshot of the same model", name);
    sinew_joint joint = sinew_joint_defaults();
    joint.name = name;
    const uint32_t root = sinew_scene_add_joint(whole, &joint);
    bool ok = root != SINEW_NONE;
    for (uint32_t i = 0; ok && i < counts->joints; i++) {
        joint = snapshot->joints.items[i];
        joint.parent = joint.parent == SINEW_NONE ? root : root + 1 + joint.parent;
        ok = sinew_scene_add_joint(whole, &joint) != SINEW_NONE;
    }
    for (uint32_t i = 0; ok && i < counts->parts; i++) {
        sinew_part part = snapshot->parts.items[i];
        part.joint += root + 1;
        ok = sinew_scene_place_mesh(whole, sinew_scene_mesh(snapshot, part.mesh), part, SINEW_NONE);
    }
    return ok;
}

sinew_scene *sinew_scene_gather_snapshots(sinew_context *context,
                                          const sinew_scene *const *snapshots,
                                          const char *const *names, uint32_t count)
{
    sinew_scene *whole =
        count > 0 ? sinew_scene_start_copy(context, snapshots[0]) : sinew_scene_create(context);
    bool ok = whole != NULL;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = add_snapshot(whole, snapshots[i], names[i]);
    return scene_if(ok, whole);
}
