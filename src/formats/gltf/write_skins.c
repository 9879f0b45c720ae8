#include "base/math.h"
#include "formats/gltf/hierarchy.h"

static uint32_t count_skins(const gltf_writer *w)
{
    return (uint32_t)json_array_size(json_object_get(w->root, "skins"));
}

/* Adds a joint to the latest skin. glTF lists a node once, so a repeat gets a helper under it. */
static void list_joint(hierarchy *h, json_t *skin, uint32_t joint, uint32_t first_joint)
{
    gltf_writer *w = h->w;
    bool repeated = h->last_skin[joint] == count_skins(w);
    h->last_skin[joint] = count_skins(w);
    if (h->root_of[joint] != h->root_of[first_joint])
        h->gathered[h->root_of[joint]] = h->gathered[h->root_of[first_joint]] = true;
    gltf_append(w, skin, "joints",
                json_integer(repeated ? sinew_gltf_add_helper(w, joint, "") : joint));
}

static void store_column_major(float m[16], const sinew_affine *matrix)
{
    for (int column = 0; column < 4; column++) {
        vec3_store(m + 4 * column, affine_column(matrix, column));
        m[4 * column + 3] = column == 3 ? 1 : 0;
    }
}

static bool add_skin(hierarchy *h, const sinew_skin *skin, uint32_t spare_joint)
{
    gltf_writer *w = h->w;
    size_t count = (size_t)skin->joint_count + (spare_joint != SINEW_NONE);
    float *matrices = SINEW_NEW(w->scratch, float, 16 * count);
    if (!matrices)
        return false;
    json_t *json = sinew_gltf_add(w, w->root, "skins", skin->name);
    for (size_t i = 0; i < count; i++) {
        bool spare = i == skin->joint_count;
        list_joint(h, json, spare ? spare_joint : skin->joints[i], skin->joints[0]);
        store_column_major(matrices + 16 * i, spare ? &AFFINE_IDENTITY : &skin->inverse_binds[i]);
    }
    uint32_t accessor =
        sinew_gltf_add_accessor(w, gltf_float_array(matrices, count, 16), GLTF_NO_TARGET);
    gltf_set(w, json, "inverseBindMatrices", json_integer(accessor));
    return true;
}

uint32_t sinew_gltf_write_skin(hierarchy *h, uint32_t skin, uint32_t spare_joint)
{
    const uint32_t key[] = {skin, spare_joint}, next = (uint32_t)h->skins.count;
    uint32_t index = sinew_table_intern(h->w->scratch, &h->skins, key, sizeof key, next);
    h->skin_written[skin] = true;
    if (index == next && !add_skin(h, &h->w->scene->skins.items[skin], spare_joint))
        return SINEW_NONE;
    return index;
}

/* Bound at rest, so that an importer builds its armature in that pose. */
static bool add_skin_of_loose_bones(hierarchy *h)
{
    gltf_writer *w = h->w;
    const sinew_scene *scene = w->scene;
    sinew_affine *matrices = sinew_scene_rest_matrices(w->scratch, scene);
    uint32_t *bones = SINEW_NEW(w->scratch, uint32_t, scene->counts.joints), count = 0;
    if (!matrices || !bones)
        return false;
    for (uint32_t joint = 0; joint < scene->counts.joints; joint++) {
        if (scene->joints.items[joint].kind != SINEW_JOINT_BONE || h->last_skin[joint])
            continue;
        if (!sinew_affine_invert(&matrices[joint], &matrices[count]))
            matrices[count] = AFFINE_IDENTITY;
        bones[count++] = joint;
    }
    sinew_skin skin = {
        .name = "bones", .joint_count = count, .joints = bones, .inverse_binds = matrices};
    return count == 0 || add_skin(h, &skin, SINEW_NONE);
}

bool sinew_gltf_write_other_skins(hierarchy *h)
{
    for (uint32_t skin = 0; skin < h->w->scene->counts.skins; skin++)
        if (!h->skin_written[skin] && sinew_gltf_write_skin(h, skin, SINEW_NONE) == SINEW_NONE)
            return false;
    return add_skin_of_loose_bones(h);
}
