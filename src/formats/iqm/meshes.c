/* Meshes, their materials, and the skin that they share. */
#include "base/math.h"
#include "base/table.h"
#include "formats/iqm/reader.h"
#include "formats/picture.h"
#include "io/bytes.h"
#include "io/counted.h"
#include "io/path.h"
#include "scene/scene.h"

typedef struct mesh_reader {
    iqm_array arrays[IQM_KINDS];
    sinew_table materials; /* by name */
    sinew_part part;
} mesh_reader;

static bool names_image(const char *name)
{
    static const char *const extensions[] = {".png", ".tga",  ".pcx",  ".bmp",
                                             ".jpg", ".jpeg", ".webp", ".dds"};
    for (size_t i = 0; i < SINEW_COUNT(extensions); i++)
        if (sinew_path_has_extension(name, extensions[i]))
            return true;
    return false;
}

/* A material is only a name, which by custom is that of its image, with or without the extension.
 */
static uint32_t find_material(const iqm_reader *r, mesh_reader *m, const char *name)
{
    uint32_t next = sinew_scene_counts(r->source->scene)->materials;
    uint32_t index = sinew_table_intern(r->scratch, &m->materials, name, strlen(name), next);
    if (index != next)
        return index;
    sinew_bytes file = {0};
    bool is_image = names_image(name);
    const char *image = is_image ? name : sinew_arena_format(r->scratch, "%s.png", name);
    if (!image || (*name && !sinew_find_picture(r->source, image, &file)) ||
        (is_image && file.size == 0 && !sinew_warn_of_picture(r->source, name)))
        return SINEW_NONE;
    return sinew_add_picture_material(r->source, name, file);
}

/* The mesh takes the span of vertices that its triangles use, whatever span it claims. */
static bool read_triangles(const iqm_reader *r, const iqm_mesh *record, sinew_geometry *mesh,
                           uint32_t *first_vertex)
{
    static const size_t counter_clockwise[3] = {0, 2, 1};
    const iqm_header *h = &r->header;
    if ((uint64_t)record->first_triangle + record->triangle_count > h->triangle_count)
        return sinew_fail(r->context, "it has %u %s from %u, but there are %u",
                          COUNTED(record->triangle_count, "triangle", "triangles"),
                          record->first_triangle, h->triangle_count);
    if (!sinew_within_limit(r->context, record->triangle_count, UINT32_MAX / 3, "triangles"))
        return false;
    mesh->index_count = 3 * record->triangle_count;
    uint32_t *indices = SINEW_NEW(r->scratch, uint32_t, mesh->index_count);
    if (!indices)
        return false;
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t i = 0; i < mesh->index_count; i++) {
        size_t triangle = record->first_triangle + i / 3;
        indices[i] =
            load_u32(iqm_record(r, h->triangles_at, 3 * triangle + counter_clockwise[i % 3], 4));
        if (indices[i] >= h->vertex_count)
            return sinew_fail(r->context, "triangle %zu names vertex %u of %u", triangle,
                              indices[i], h->vertex_count);
        least = SINEW_MIN(least, indices[i]);
        most = SINEW_MAX(most, indices[i]);
    }
    for (size_t i = 0; i < mesh->index_count; i++)
        indices[i] -= least;
    mesh->indices = indices;
    mesh->vertex_count = most - least + 1;
    *first_vertex = least;
    return true;
}

static bool read_mesh(const iqm_reader *r, mesh_reader *m, const iqm_mesh *record)
{
    sinew_geometry mesh = sinew_geometry_defaults();
    uint32_t first_vertex;
    mesh.name = sinew_iqm_text(r, record->name);
    const char *material = mesh.name ? sinew_iqm_text(r, record->material) : NULL;
    if (!material || !read_triangles(r, record, &mesh, &first_vertex) ||
        !sinew_iqm_read_vertices(r, m->arrays, first_vertex, &mesh))
        return false;
    mesh.material = find_material(r, m, material);
    if (mesh.material == SINEW_NONE)
        return false;
    m->part.mesh = sinew_scene_add_mesh(r->source->scene, &mesh);
    return m->part.mesh != SINEW_NONE &&
           sinew_scene_add_part(r->source->scene, &m->part) != SINEW_NONE;
}

/* The joints' rest pose is the bind pose. */
static bool add_skin(const iqm_reader *r, uint32_t *index)
{
    sinew_skin skin = sinew_skin_defaults();
    skin.joint_count = r->header.joint_count;
    uint32_t *joints = SINEW_NEW(r->scratch, uint32_t, skin.joint_count), flat = 0;
    sinew_affine *matrices = sinew_scene_rest_matrices(r->scratch, r->source->scene);
    if (!joints || !matrices)
        return false;
    for (uint32_t i = 0; i < skin.joint_count; i++) {
        sinew_affine inverse = AFFINE_IDENTITY;
        flat += !sinew_affine_invert(&matrices[i], &inverse);
        matrices[i] = inverse;
        joints[i] = i;
    }
    sinew_warn_count(r->context, flat, "joint has no size at rest, and is bound at the origin",
                     "joints have no size at rest, and are bound at the origin");
    skin.joints = joints;
    skin.inverse_binds = matrices;
    *index = sinew_scene_add_skin(r->source->scene, &skin);
    return *index != SINEW_NONE;
}

bool sinew_iqm_read_meshes(const iqm_reader *r)
{
    const iqm_header *h = &r->header;
    if (h->mesh_count == 0)
        return true;
    mesh_reader m = {.part = sinew_part_defaults()};
    sinew_joint holder = sinew_joint_defaults();
    holder.name = sinew_path_stem(r->scratch, r->source->path);
    if (!holder.name || !sinew_iqm_find_arrays(r, m.arrays) ||
        (h->joint_count && m.arrays[IQM_JOINTS].width && !add_skin(r, &m.part.skin)))
        return false;
    m.part.joint = sinew_scene_add_joint(r->source->scene, &holder);
    if (m.part.joint == SINEW_NONE)
        return false;
    uint32_t empty = 0;
    for (uint32_t i = 0; i < h->mesh_count; i++) {
        iqm_mesh record;
        memcpy(&record, iqm_record(r, h->meshes_at, i, sizeof record), sizeof record);
        if (record.triangle_count == 0)
            empty++;
        else if (!read_mesh(r, &m, &record))
            return sinew_blame(r->context, "mesh %u", i);
    }
    sinew_warn_count(r->context, empty, "mesh without triangles is left out",
                     "meshes without triangles are left out");
    return true;
}
