#include "compile/snapshot.h"

#include "base/math.h"
#include "base/sort.h"
#include "compile/figure.h"
#include "scene/scene.h"

typedef struct placed_vertex {
    uint32_t source, place;
} placed_vertex;

/* One part on its way back to the source's order. */
typedef struct unsorting {
    sinew_arena *scratch;
    const snapshot *job;
    const sinew_part *part;
    const sinew_mesh *mesh;
    bool welding; /* what compiling made up goes, and the vertices that it split join again */
    uint32_t *place_of, count;
    bool ok;
} unsorting;

static int compare_placed(const void *a, const void *b)
{
    const placed_vertex *left = a, *right = b;
    int order = compare_indices(&left->source, &right->source);
    return order ? order : compare_indices(&left->place, &right->place);
}

/* Whether most of the part's weight is on matrices that mirror. */
static bool is_mirrored(const unsorting *u)
{
    const sinew_mesh *mesh = u->mesh;
    double balance = 0;
    for (uint32_t i = 0; u->job->palette && i < mesh->influence_starts[mesh->block_count]; i++) {
        bool mirrors =
            affine_determinant(&u->job->palette[u->part->first_matrix + mesh->joints[i]]) < 0;
        for (int lane = 0; lane < SINEW_LANES; lane++)
            balance += mirrors ? mesh->weights[i].at[lane] : -mesh->weights[i].at[lane];
    }
    return balance > 0;
}

/* Finds the order of the vertices, and returns the indices in it. */
static uint32_t *unsort(unsorting *u)
{
    const sinew_mesh_info *info = &u->mesh->info;
    placed_vertex *sorted = SINEW_NEW(u->scratch, placed_vertex, info->vertex_count);
    uint32_t *vertex_at = SINEW_NEW(u->scratch, uint32_t, info->vertex_count);
    uint32_t *indices = SINEW_NEW(u->scratch, uint32_t, info->index_count);
    u->place_of = SINEW_NEW(u->scratch, uint32_t, info->vertex_count);
    if (!sorted || !vertex_at || !indices || !u->place_of)
        return NULL;

    for (uint32_t place = 0; place < info->vertex_count; place++)
        sorted[place] = (placed_vertex){info->source_vertices[place], place};
    qsort(sorted, info->vertex_count, sizeof *sorted, compare_placed);
    for (uint32_t i = 0; i < info->vertex_count; i++) {
        if (!u->welding || i == 0 || sorted[i].source != sorted[i - 1].source)
            u->place_of[u->count++] = sorted[i].place;
        vertex_at[sorted[i].place] = u->count - 1;
    }
    bool reversed = info->topology == SINEW_TRIANGLES && is_mirrored(u);
    for (uint32_t i = 0; i < info->index_count; i++) {
        uint32_t corner = i % 3;
        indices[i] = vertex_at[info->indices[reversed ? i - corner + (3 - corner) % 3 : i]];
    }
    return indices;
}

/* `width` floats of each vertex, from items `stride` floats apart; zeros if there are no items. */
static void *gather(unsorting *u, const void *items, size_t stride, size_t width)
{
    float *gathered = SINEW_NEW(u->scratch, float, u->count *width);
    for (size_t i = 0; gathered && items && i < u->count; i++)
        memcpy(gathered + i * width, (const float *)items + u->place_of[i] * stride,
               width * sizeof *gathered);
    u->ok = u->ok && gathered;
    return gathered;
}

/* A part that a scale of zero hides has no directions left, which is no fault to warn of. */
static void *gather_directions(unsorting *u, const float *first, size_t width)
{
    float *gathered = gather(u, first, u->job->layout, width);
    for (size_t i = 0; gathered && i < u->count; i++)
        if (vec3_length(vec3_load(gathered + i * width)) < 1e-9f)
            vec3_store(gathered + i * width,
                       width == 3 ? (sinew_vec3){0, 1, 0} : (sinew_vec3){1, 0, 0});
    return gathered;
}

static void gather_attributes(unsorting *u, sinew_geometry *geometry)
{
    const snapshot *job = u->job;
    const sinew_mesh_info *info = &u->mesh->info;
    const float *vertices = job->vertices + (size_t)u->part->first_vertex * job->layout;
    geometry->vertex_count = u->count;
    geometry->positions = gather(u, vertices, job->layout, 3);
    if (info->has_normals && job->layout >= SINEW_LAYOUT_NORMAL &&
        !(u->welding && info->flat_normals))
        geometry->normals = gather_directions(u, vertices + ROW_NORMAL, 3);
    if (info->has_tangents && job->layout >= SINEW_LAYOUT_TANGENT && !u->welding)
        geometry->tangents = gather_directions(u, vertices + ROW_TANGENT, 4);
    if (info->colors)
        geometry->colors = gather(u, info->colors, 4, 4);
    for (uint32_t set = 0; set < SINEW_MAX_UV_SETS; set++)
        if (info->uvs[set] || (job->addresses && set < job->address_uv_set))
            geometry->uvs[set] = gather(u, info->uvs[set], 2, 2);
    if (job->addresses)
        geometry->uvs[job->address_uv_set] =
            gather(u, job->addresses + u->part->first_vertex, 2, 2);
}

const uint32_t *sinew_unsort_mesh(sinew_arena *arena, const snapshot *job, const sinew_part *part,
                                  const sinew_mesh *mesh, sinew_geometry *geometry)
{
    bool drops_tangents = mesh->info.generated_tangents && job->layout < SINEW_LAYOUT_TANGENT;
    unsorting u = {.scratch = arena,
                   .job = job,
                   .part = part,
                   .mesh = mesh,
                   .welding = (mesh->info.flat_normals || drops_tangents) && !job->addresses};
    *geometry = sinew_geometry_defaults();
    geometry->name = mesh->info.name;
    geometry->topology = mesh->info.topology;
    geometry->material = mesh->info.material;
    geometry->index_count = mesh->info.index_count;
    geometry->indices = unsort(&u);
    u.ok = geometry->indices != NULL;
    if (u.ok)
        gather_attributes(&u, geometry);
    return u.ok ? u.place_of : NULL;
}

static uint32_t add_mesh(sinew_scene *scene, const snapshot *job, const sinew_part *part)
{
    sinew_arena scratch = {.context = scene->arena.context};
    sinew_geometry geometry;
    uint32_t added =
        sinew_unsort_mesh(&scratch, job, part, &job->model->meshes[part->mesh], &geometry)
            ? sinew_scene_add_mesh(scene, &geometry)
            : SINEW_NONE;
    sinew_arena_release(&scratch);
    return added;
}

static bool add_parts(sinew_scene *scene, const snapshot *job)
{
    const sinew_model *model = job->model;
    sinew_part added = sinew_part_defaults();
    for (uint32_t i = 0; i < model->info.counts.parts; i++) {
        const sinew_part *part = &model->parts[i];
        if (i == 0 || part->joint != part[-1].joint) {
            sinew_joint joint = sinew_joint_defaults();
            joint.name = model->skeleton->joints[part->joint].name;
            added.joint = sinew_scene_add_joint(scene, &joint);
            if (added.joint == SINEW_NONE)
                return false;
        }
        added.mesh = add_mesh(scene, job, part);
        if (added.mesh == SINEW_NONE || sinew_scene_add_part(scene, &added) == SINEW_NONE)
            return false;
    }
    return true;
}

bool sinew_copy_looks(sinew_scene *scene, const sinew_model *model)
{
    for (uint32_t i = 0; i < model->info.counts.images; i++)
        if (sinew_scene_add_image(scene, &model->images[i]) == SINEW_NONE)
            return false;
    for (uint32_t i = 0; i < model->info.counts.materials; i++)
        if (sinew_scene_add_material(scene, &model->materials[i]) == SINEW_NONE)
            return false;
    return sinew_scene_set_copyright(scene, model->info.copyright);
}

static sinew_scene *take_snapshot(sinew_context *context, const snapshot *job)
{
    sinew_scene *scene = sinew_scene_create(context);
    if (scene && sinew_copy_looks(scene, job->model) && add_parts(scene, job))
        return scene;
    sinew_scene_destroy(scene);
    return NULL;
}

sinew_scene *sinew_model_snapshot(sinew_context *context, const sinew_model *model,
                                  const sinew_affine *palette, sinew_layout layout,
                                  const float *vertices)
{
    return take_snapshot(
        context,
        &(snapshot){.model = model, .palette = palette, .layout = layout, .vertices = vertices});
}

sinew_scene *sinew_scene_flatten(sinew_context *context, const sinew_scene *scene)
{
    sinew_arena scratch = {.context = context};
    sinew_model *model = sinew_scene_compile(context, scene);
    figure *rest = model ? sinew_figures_create(&scratch, model, SINEW_LAYOUT_NORMAL, 1) : NULL;
    sinew_scene *flat = NULL;
    if (rest) {
        sinew_figure_play(rest, NULL, 0, SINEW_LAYOUT_NORMAL);
        flat = sinew_model_snapshot(context, model, rest->palette, SINEW_LAYOUT_NORMAL,
                                    rest->vertices);
    }
    sinew_arena_release(&scratch);
    sinew_model_destroy(model);
    return flat;
}
