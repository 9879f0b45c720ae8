/* A piece grows from one face, by the faces that bring it the fewest new joints. */
#include "base/math.h"
#include "edit/copy.h"
#include "edit/mesh_math.h"

typedef struct cutter {
    sinew_arena *arena; /* for this part alone */
    sinew_scene *copy;
    const sinew_part *part;
    const sinew_geometry *mesh;
    const sinew_skin *skin;
    uint32_t max_count, corners, face_count;
    uint32_t *pieces; /* for each face, from 1; 0 until it has one */

    /* The piece in hand. The slot after the skin's stands for the part's own joint, which vertices
     * with no weight follow, and which glTF must add to the skin. */
    uint32_t piece, used_count;
    uint32_t *used;        /* for each slot, the latest piece that has it */
    uint32_t *seen, visit; /* for each slot, the latest count that met it */
} cutter;

/* How many joints the face would bring, which it does if `take`. */
static uint32_t count_new_joints(cutter *c, uint32_t face, bool take)
{
    const sinew_geometry *mesh = c->mesh;
    uint32_t count = 0;
    if (++c->visit == 0) {
        memset(c->seen, 0, ((size_t)c->skin->joint_count + 1) * sizeof *c->seen);
        c->visit = 1;
    }
    for (uint32_t corner = 0; corner < c->corners; corner++) {
        const sinew_influence *own =
            &mesh->influences[(size_t)mesh->indices[face * c->corners + corner] *
                              mesh->influences_per_vertex];
        for (uint32_t i = 0; i < mesh->influences_per_vertex && (i == 0 || own[i].weight > 0);
             i++) {
            const uint32_t slot = own[i].weight > 0 ? own[i].joint : c->skin->joint_count;
            count += c->used[slot] != c->piece && c->seen[slot] != c->visit;
            c->seen[slot] = c->visit;
            c->used[slot] = take ? c->piece : c->used[slot];
        }
    }
    return count;
}

static bool grow_piece(cutter *c, uint32_t seed)
{
    c->piece++;
    c->used_count = count_new_joints(c, seed, true);
    c->pieces[seed] = c->piece;
    if (c->used_count > c->max_count)
        return sinew_fail(
            c->arena->context,
            "face %u alone needs %u joints, which is over %u: limit the influences too", seed,
            c->used_count, c->max_count);
    for (uint32_t allowed = 0; allowed <= c->max_count - c->used_count;) {
        uint32_t fewest = UINT32_MAX;
        const uint32_t before = c->used_count;
        for (uint32_t face = seed; face < c->face_count; face++) {
            const uint32_t count = c->pieces[face] ? UINT32_MAX : count_new_joints(c, face, false);
            if (count <= allowed && count <= c->max_count - c->used_count) {
                c->used_count += count_new_joints(c, face, true);
                c->pieces[face] = c->piece;
            } else {
                fewest = SINEW_MIN(fewest, count);
            }
        }
        /* New joints may have made earlier faces free. */
        allowed = c->used_count > before ? 0 : fewest;
    }
    return true;
}

/* Returns each slot's place in the new skin. */
static uint32_t *add_skin(const cutter *c, sinew_arena *arena)
{
    uint32_t *places = SINEW_NEW(arena, uint32_t, c->skin->joint_count),
             *joints = SINEW_NEW(arena, uint32_t, c->used_count);
    sinew_affine *inverse_binds = SINEW_NEW(arena, sinew_affine, c->used_count);
    sinew_skin skin = {sizeof skin, c->skin->name, 0, joints, inverse_binds};
    if (!places || !joints || !inverse_binds)
        return NULL;
    for (uint32_t slot = 0; slot < c->skin->joint_count; slot++) {
        if (c->used[slot] == c->piece) {
            places[slot] = skin.joint_count;
            joints[skin.joint_count] = c->skin->joints[slot];
            inverse_binds[skin.joint_count++] = c->skin->inverse_binds[slot];
        }
    }
    return skin.joint_count == 0 || sinew_scene_add_skin(c->copy, &skin) != SINEW_NONE ? places
                                                                                       : NULL;
}

static bool add_piece(const cutter *c, sinew_arena *arena)
{
    sinew_geometry mesh = *c->mesh;
    const uint32_t next_skin = c->copy->counts.skins, *places = add_skin(c, arena);
    uint32_t *numbers = SINEW_NEW(arena, uint32_t, mesh.vertex_count),
             *vertices = SINEW_NEW(arena, uint32_t, mesh.vertex_count);
    uint32_t *indices = SINEW_NEW(arena, uint32_t, mesh.index_count), index_count = 0,
             vertex_count = 0;
    if (!places || !numbers || !vertices || !indices)
        return false;
    for (uint32_t i = 0; i < mesh.index_count; i++)
        if (c->pieces[i / c->corners] == c->piece)
            numbers[indices[index_count++] = mesh.indices[i]] = 1;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        if (numbers[i])
            vertices[numbers[i] = vertex_count++] = i;
    for (uint32_t i = 0; i < index_count; i++)
        indices[i] = numbers[indices[i]];
    sinew_influence *influences = sinew_select_vertices(arena, &mesh, vertices, vertex_count)
                                      ? sinew_own_influences(arena, &mesh)
                                      : NULL;
    for (size_t i = 0; influences && i < (size_t)vertex_count * mesh.influences_per_vertex; i++)
        influences[i].joint = influences[i].weight > 0 ? places[influences[i].joint] : 0;
    mesh.indices = indices;
    mesh.index_count = index_count;
    return influences &&
           sinew_scene_place_mesh(c->copy, &mesh, *c->part,
                                  c->copy->counts.skins > next_skin ? next_skin : SINEW_NONE);
}

static bool cut_part(sinew_scene *copy, const sinew_scene *scene, const sinew_part *part,
                     uint32_t max_count)
{
    sinew_arena arena = {.context = copy->arena.context};
    cutter c = {&arena,
                copy,
                part,
                sinew_scene_mesh(scene, part->mesh),
                sinew_scene_skin(scene, part->skin),
                max_count};
    c.corners = topology_corners(c.mesh->topology);
    c.face_count = c.mesh->index_count / c.corners;
    c.pieces = SINEW_NEW(&arena, uint32_t, c.face_count);
    c.used = SINEW_NEW(&arena, uint32_t, (size_t)c.skin->joint_count + 1);
    c.seen = SINEW_NEW(&arena, uint32_t, (size_t)c.skin->joint_count + 1);
    bool ok = c.pieces && c.used && c.seen;
    for (uint32_t face = 0; ok && face < c.face_count; face++) {
        sinew_arena of_piece = {.context = arena.context};
        ok = c.pieces[face] || (grow_piece(&c, face) && add_piece(&c, &of_piece));
        sinew_arena_release(&of_piece);
    }
    sinew_arena_release(&arena);
    return ok || sinew_blame(copy->arena.context, "mesh \"%s\"", c.mesh->name);
}

static bool fits(const sinew_scene *scene, const sinew_part *part, uint32_t max_count)
{
    const sinew_geometry *mesh = sinew_scene_mesh(scene, part->mesh);
    const uint32_t count = scene->skins.items[part->skin].joint_count;
    for (uint32_t i = 0; count == max_count && i < mesh->vertex_count; i++)
        if (!vertex_is_weighted(mesh, i))
            return false;
    return count <= max_count;
}

/* Bones stay in skins, for the sake of importers that know a bone by that. */
static bool add_skins_of_other_bones(sinew_arena *arena, sinew_scene *copy, uint32_t max_count)
{
    const uint32_t count = copy->counts.joints;
    sinew_affine *matrices = sinew_scene_rest_matrices(arena, copy);
    uint32_t *bones = SINEW_NEW(arena, uint32_t, count), bone_count = 0;
    bool *listed = SINEW_NEW(arena, bool, count), ok = matrices && bones && listed;
    for (size_t i = 0; ok && i < copy->skins.count; i++)
        for (uint32_t k = 0; k < copy->skins.items[i].joint_count; k++)
            listed[copy->skins.items[i].joints[k]] = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        if (listed[i] || copy->joints.items[i].kind != SINEW_JOINT_BONE)
            continue;
        const sinew_affine rest = matrices[i];
        sinew_affine_invert(&rest, &matrices[bone_count]);
        bones[bone_count++] = i;
    }
    for (uint32_t first = 0, length; ok && first < bone_count; first += length) {
        length = SINEW_MIN(max_count, bone_count - first);
        ok = sinew_scene_add_skin(copy, &(sinew_skin){sizeof(sinew_skin), "bones", length,
                                                      bones + first, matrices + first}) !=
             SINEW_NONE;
    }
    return ok;
}

sinew_scene *sinew_scene_limit_joints(sinew_context *context, const sinew_scene *scene,
                                      uint32_t max_count)
{
    sinew_arena scratch = {.context = context};
    uint32_t *meshes = SINEW_NEW(&scratch, uint32_t, scene->counts.meshes);
    uint32_t *skins = SINEW_NEW(&scratch, uint32_t, scene->counts.skins); /* 1 + the copy's, or 0 */
    sinew_scene *copy = meshes && skins ? sinew_scene_start_copy(context, scene) : NULL;
    bool ok = copy &&
              (max_count > 0 || sinew_fail(context, "a skin must keep at least one joint")) &&
              sinew_scene_copy_joints(copy, scene) && sinew_scene_copy_fittings(copy, scene, NULL);
    for (uint32_t i = 0; ok && i < scene->counts.parts; i++) {
        sinew_part part = scene->parts.items[i];
        const bool skinned = part_is_skinned(scene, &part);
        if (skinned && !fits(scene, &part, max_count)) {
            ok = cut_part(copy, scene, &part, max_count);
            continue;
        }
        if (skinned && !skins[part.skin])
            ok = (skins[part.skin] =
                      sinew_scene_add_skin(copy, sinew_scene_skin(scene, part.skin)) + 1) != 0;
        part.skin = skinned ? skins[part.skin] - 1 : SINEW_NONE;
        ok = ok && sinew_scene_copy_part(copy, scene, part, meshes);
    }
    ok = ok && add_skins_of_other_bones(&scratch, copy, max_count) &&
         sinew_scene_copy_clips(copy, scene);
    sinew_arena_release(&scratch);
    return scene_if(ok, copy);
}
