/* One table of joints for every skinned mesh. */
#include "edit/copy.h"
#include "edit/mesh_math.h"
#include "edit/null_bone.h"

/* Two bindings are one if they put the mesh's far corners within this share of its size. */
#define SAME_BINDING 2e-6f

typedef struct joiner {
    sinew_arena scratch;
    const sinew_scene *scene; /* which has a null bone */
    sinew_scene *copy;
    uint32_t max_span;
    SINEW_LIST(uint32_t) joints;
    SINEW_LIST(sinew_affine) inverse_binds;
    uint32_t *firsts;      /* for each joint, its first place in the table, or SINEW_NONE */
    uint32_t *holders;     /* for each joint, the root that takes its skinned parts; or itself */
    uint32_t **places;     /* for each part, those of its skin's joints */
    sinew_affine *rebinds; /* for each part, what its vertices go through to suit them */
} joiner;

static bool binds_alike(const sinew_affine *a, const sinew_affine *b, const sinew_affine *rebind,
                        sinew_box box)
{
    const sinew_affine rebound = sinew_affine_mul(b, rebind);
    const float size = vec3_length(affine_direction(a, vec3_max(box.max, vec3_scale(box.min, -1))));
    for (int i = 0; i < 8; i++) {
        const sinew_vec3 corner = {i & 1 ? box.min.x : box.max.x, i & 2 ? box.min.y : box.max.y,
                                   i & 4 ? box.min.z : box.max.z};
        if (!(vec3_distance(affine_point(a, corner), affine_point(&rebound, corner)) <=
              SAME_BINDING * size))
            return false;
    }
    return true;
}

/* A mesh's joints may be those of the table, bound in another space of the mesh's own. */
static sinew_affine find_rebind(const joiner *j, const sinew_skin *skin, const bool *used,
                                sinew_box box)
{
    const sinew_affine none = AFFINE_IDENTITY;
    sinew_affine undo;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const uint32_t place = j->firsts[skin->joints[i]];
        if (!used[i] || place == SINEW_NONE || place == 0)
            continue;
        if (binds_alike(&skin->inverse_binds[i], &j->inverse_binds.items[place], &none, box) ||
            !sinew_affine_invert(&j->inverse_binds.items[place], &undo))
            return none;
        const sinew_affine rebind = sinew_affine_mul(&undo, &skin->inverse_binds[i]);
        return affine_determinant(&rebind) > 0 && !used[0] ? rebind : none;
    }
    return none;
}

/* A place that binds the joint so, or SINEW_NONE. */
static uint32_t find_place(const joiner *j, uint32_t joint, const sinew_affine *inverse_bind,
                           const sinew_affine *rebind, sinew_box box)
{
    for (size_t i = j->firsts[joint]; i < j->joints.count; i++)
        if (j->joints.items[i] == joint &&
            binds_alike(inverse_bind, &j->inverse_binds.items[i], rebind, box))
            return (uint32_t)i;
    return SINEW_NONE;
}

static uint32_t append(joiner *j, uint32_t joint, const sinew_affine *inverse_bind)
{
    const uint32_t place = (uint32_t)j->joints.count;
    j->firsts[joint] = SINEW_MIN(j->firsts[joint], place);
    return SINEW_PUSH(&j->scratch, &j->joints, joint) &&
                   SINEW_PUSH(&j->scratch, &j->inverse_binds, *inverse_bind)
               ? place
               : SINEW_NONE;
}

/* Finds the joints that the table has already, and returns how long the part's span would be. */
static uint32_t share_places(const joiner *j, uint32_t part, const bool *used, sinew_box box)
{
    const sinew_skin *skin = sinew_scene_skin(j->scene, j->scene->parts.items[part].skin);
    uint32_t least = UINT32_MAX, most = 0, next = (uint32_t)j->joints.count;
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const uint32_t found = i == 0 ? 0
                                      : find_place(j, skin->joints[i], &skin->inverse_binds[i],
                                                   &j->rebinds[part], box);
        const uint32_t place = found != SINEW_NONE ? found : next;
        next += found == SINEW_NONE && (used[i] || j->firsts[skin->joints[i]] == SINEW_NONE);
        j->places[part][i] = found;
        least = used[i] ? SINEW_MIN(least, place) : least;
        most = used[i] ? SINEW_MAX(most, place) : most;
    }
    return most - least + 1;
}

static bool enter_part(joiner *j, uint32_t part)
{
    const sinew_geometry *mesh = sinew_scene_mesh(j->scene, j->scene->parts.items[part].mesh);
    const sinew_skin *skin = sinew_scene_skin(j->scene, j->scene->parts.items[part].skin);
    bool *used = SINEW_NEW(&j->scratch, bool, skin->joint_count);
    uint32_t *places = j->places[part] = SINEW_NEW(&j->scratch, uint32_t, skin->joint_count);
    if (!used || !places)
        return false;
    sinew_box box = BOX_EMPTY;
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influences_per_vertex; i++) {
        used[mesh->influences[i].joint] |= mesh->influences[i].weight > 0;
        box = box_include(box, mesh->positions[i / mesh->influences_per_vertex]);
    }
    j->rebinds[part] = find_rebind(j, skin, used, box);
    const bool shares = share_places(j, part, used, box) <= j->max_span;
    sinew_affine undo = AFFINE_IDENTITY;
    j->rebinds[part] = shares ? j->rebinds[part] : undo;
    sinew_affine_invert(&j->rebinds[part], &undo);
    /* A whole armature goes in together, unless the span has no room for bones that it does not
     * use. */
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const bool is_new = j->firsts[skin->joints[i]] == SINEW_NONE;
        if (shares ? places[i] != SINEW_NONE || !(used[i] || is_new) : !used[i])
            continue;
        const sinew_affine inverse_bind = sinew_affine_mul(&skin->inverse_binds[i], &undo);
        places[i] = append(j, skin->joints[i], &inverse_bind);
        if (places[i] == SINEW_NONE)
            return false;
    }
    return true;
}

static bool enter_other_bones(joiner *j)
{
    const sinew_affine *matrices = sinew_scene_rest_matrices(&j->scratch, j->scene);
    for (uint32_t i = 0; matrices && i < j->scene->counts.joints; i++) {
        sinew_affine inverse_bind = AFFINE_IDENTITY;
        sinew_affine_invert(&matrices[i], &inverse_bind);
        if (j->scene->joints.items[i].kind == SINEW_JOINT_BONE && j->firsts[i] == SINEW_NONE &&
            append(j, i, &inverse_bind) == SINEW_NONE)
            return false;
    }
    return matrices != NULL;
}

/* A joint that does nothing but hold skinned meshes goes to the root. Any other stays, and a new
 * root takes them. */
static bool add_joints(joiner *j)
{
    const sinew_scene *scene = j->scene;
    bool *holds = SINEW_NEW(&j->scratch, bool, scene->counts.joints),
         *busy = SINEW_NEW(&j->scratch, bool, scene->counts.joints);
    if (!holds || !busy || !sinew_scene_copy_joints(j->copy, scene))
        return false;
    for (const sinew_part *part = scene->parts.items; part != SINEW_END(&scene->parts); part++)
        (part_is_skinned(scene, part) ? holds : busy)[part->joint] = true;
    for (uint32_t i = 0; i < scene->counts.joints; i++)
        if (scene->joints.items[i].parent != SINEW_NONE)
            busy[scene->joints.items[i].parent] = true;
    for (uint32_t i = 0; i < scene->counts.joints; i++) {
        sinew_joint root = sinew_joint_defaults();
        root.name = j->copy->joints.items[i].name;
        root.humanoid = "";
        j->holders[i] = i;
        if (!holds[i])
            continue;
        if (!busy[i] && j->firsts[i] == SINEW_NONE && !sinew_joint_is_driven(scene, i)) {
            j->copy->joints.items[i] = root;
            continue;
        }
        root.name = sinew_arena_format(&j->scratch, "%s_MESH", root.name);
        j->holders[i] = root.name ? sinew_scene_add_joint(j->copy, &root) : SINEW_NONE;
        if (j->holders[i] == SINEW_NONE)
            return false;
    }
    return true;
}

static bool add_part(const joiner *j, sinew_arena *arena, uint32_t index)
{
    sinew_part part = j->scene->parts.items[index];
    sinew_geometry mesh = *sinew_scene_mesh(j->scene, part.mesh);
    sinew_influence *influences = sinew_own_influences(arena, &mesh);
    for (size_t i = 0; influences && i < (size_t)mesh.vertex_count * mesh.influences_per_vertex;
         i++)
        influences[i].joint = influences[i].weight > 0 ? j->places[index][influences[i].joint] : 0;
    part.joint = j->holders[part.joint];
    for (uint32_t i = 0; i < mesh.morph_count; i++)
        j->copy->channels.items[part.first_channel + i].joint = part.joint;
    return influences &&
           (affine_is_identity(&j->rebinds[index]) ||
            sinew_move_vertices(arena, &mesh, true, &j->rebinds[index])) &&
           sinew_scene_place_mesh(j->copy, &mesh, part, 0);
}

static bool join(joiner *j)
{
    const sinew_scene *scene = j->scene;
    uint32_t *meshes = SINEW_NEW(&j->scratch, uint32_t, scene->counts.meshes);
    j->firsts = SINEW_NEW(&j->scratch, uint32_t, scene->counts.joints);
    j->holders = SINEW_NEW(&j->scratch, uint32_t, scene->counts.joints);
    j->places = SINEW_NEW(&j->scratch, uint32_t *, scene->counts.parts);
    j->rebinds = SINEW_NEW(&j->scratch, sinew_affine, scene->counts.parts);
    if (!meshes || !j->firsts || !j->holders || !j->places || !j->rebinds)
        return false;
    memset(j->firsts, 0xFF, scene->counts.joints * sizeof *j->firsts);
    bool ok = append(j, sinew_find_null_bone(scene), &AFFINE_IDENTITY) != SINEW_NONE;
    for (uint32_t i = 0; ok && i < scene->counts.parts; i++)
        ok = !part_is_skinned(scene, &scene->parts.items[i]) || enter_part(j, i);
    ok = ok && enter_other_bones(j) && add_joints(j) &&
         sinew_scene_copy_fittings(j->copy, scene, NULL) &&
         sinew_scene_add_skin(j->copy,
                              &(sinew_skin){sizeof(sinew_skin), "joints", (uint32_t)j->joints.count,
                                            j->joints.items, j->inverse_binds.items}) != SINEW_NONE;
    for (uint32_t i = 0; ok && i < scene->counts.parts; i++) {
        sinew_arena arena = {.context = j->scratch.context};
        sinew_part rigid = scene->parts.items[i];
        rigid.skin = SINEW_NONE;
        ok = j->places[i] ? add_part(j, &arena, i)
                          : sinew_scene_copy_part(j->copy, scene, rigid, meshes);
        sinew_arena_release(&arena);
    }
    return ok && sinew_scene_copy_clips(j->copy, scene);
}

sinew_scene *sinew_scene_join_skins(sinew_context *context, const sinew_scene *scene,
                                    uint32_t max_span)
{
    sinew_scene *nulled = sinew_scene_add_null_bone(context, scene);
    joiner j = {{.context = context},
                nulled,
                nulled ? sinew_scene_start_copy(context, scene) : NULL,
                max_span};
    const bool ok = j.copy && join(&j);
    sinew_arena_release(&j.scratch);
    sinew_scene_destroy(nulled);
    return scene_if(ok, j.copy);
}
