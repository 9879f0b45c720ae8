#include "base/math.h"
#include "base/table.h"
#include "compile/compiler.h"
#include "compile/mesh.h"

typedef struct part_compiler {
    model_compiler *c;
    sinew_mesh *meshes;
    uint32_t *compiled; /* 1 + the model's mesh for each scene mesh, rigid and skinned; or 0 */
    sinew_table ranges; /* of the palette, by what they hold */
    SINEW_LIST(uint32_t) joints;
    SINEW_LIST(sinew_affine) inverse_binds;
} part_compiler;

static bool compile_mesh_once(part_compiler *p, sinew_part *part)
{
    const scene_mesh *source = &p->c->scene->meshes.items[part->mesh];
    bool skinned = part->skin != SINEW_NONE;
    uint32_t *compiled = &p->compiled[2 * (size_t)part->mesh + skinned];
    if (*compiled == 0) {
        *compiled = ++p->c->model->info.counts.meshes;
        if (!sinew_compile_mesh(p->c->arena, source,
                                sinew_scene_material(p->c->scene, source->geometry.material),
                                skinned, &p->meshes[*compiled - 1]))
            return sinew_blame(p->c->arena->context, "mesh \"%s\"", source->geometry.name);
    }
    part->mesh = *compiled - 1;
    return true;
}

static bool add_matrix(part_compiler *p, uint32_t joint, sinew_affine inverse_bind)
{
    return sinew_within(p->c->arena->context, p->joints.count + 1, max_joints, "matrices") &&
           SINEW_PUSH(p->c->scratch, &p->joints, joint) &&
           SINEW_PUSH(p->c->scratch, &p->inverse_binds, inverse_bind);
}

/* Parts of one skin share its range. One with unweighted vertices needs its own joint right after
 * the `skin_size` that it uses; a rigid part is the case where that is none. */
static bool place_in_palette(part_compiler *p, sinew_part *part, uint32_t skin_size)
{
    const sinew_skin *skin = sinew_scene_skin(p->c->scene, part->skin);
    bool needs_own_joint = !skin || p->meshes[part->mesh].info.matrix_count > skin_size;
    uint32_t count = !skin ? 0 : needs_own_joint ? skin_size : skin->joint_count;
    const uint32_t key[] = {part->skin, count, needs_own_joint ? part->joint : SINEW_NONE};

    part->first_matrix =
        sinew_table_intern(p->c->scratch, &p->ranges, key, sizeof key, (uint32_t)p->joints.count);
    if (part->first_matrix != p->joints.count)
        return part->first_matrix != SINEW_NONE;
    for (uint32_t i = 0; i < count; i++)
        if (!add_matrix(p, skin->joints[i], skin->inverse_binds[i]))
            return false;
    return !needs_own_joint || add_matrix(p, part->joint, AFFINE_IDENTITY);
}

static bool compile_part(part_compiler *p, sinew_part *part)
{
    return compile_mesh_once(p, part) &&
           place_in_palette(p, part, p->meshes[part->mesh].skin_size) &&
           sinew_model_place_part(p->c->arena->context, &p->c->model->info,
                                  &p->meshes[part->mesh].info, part);
}

bool sinew_compile_parts(model_compiler *c)
{
    const sinew_counts *counts = &c->scene->counts;
    sinew_model *model = c->model;
    part_compiler p = {
        .c = c,
        .meshes =
            SINEW_NEW(c->arena, sinew_mesh, SINEW_MIN(2 * (size_t)counts->meshes, counts->parts)),
        .compiled = SINEW_NEW(c->scratch, uint32_t, 2 * (size_t)counts->meshes),
    };
    c->parts = SINEW_COPY(c->arena, c->scene->parts.items, counts->parts);
    if (!p.meshes || !p.compiled || !c->parts)
        return false;
    model->info.counts.meshes = 0;
    for (uint32_t i = 0; i < counts->parts; i++)
        if (!compile_part(&p, &c->parts[i]))
            return false;

    c->palette_joints = SINEW_COPY(c->arena, p.joints.items, p.joints.count);
    model->meshes = p.meshes;
    model->parts = c->parts;
    model->palette_joints = c->palette_joints;
    model->inverse_binds = SINEW_COPY(c->arena, p.inverse_binds.items, p.inverse_binds.count);
    model->info.matrix_count = (uint32_t)p.joints.count;
    return c->palette_joints && model->inverse_binds;
}
