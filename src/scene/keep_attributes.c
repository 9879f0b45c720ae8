/* A bad position is an error. Other attributes only shade, so they are repaired. */
#include "base/math.h"
#include "io/counted.h"
#include "scene/keep_mesh.h"

/* A copy in which NaN and infinity have become 0, with a warning. */
static void *keep_finite(sinew_arena *arena, const sinew_geometry *mesh, const void *items,
                         size_t width, const char *what)
{
    size_t count = mesh->vertex_count * width, repairs = 0;
    float *copy = sinew_arena_copy(arena, items, count, sizeof *copy);
    if (!copy)
        return NULL;
    for (size_t i = 0; (i += sinew_first_not_finite(copy + i, count - i)) < count; repairs++)
        copy[i] = 0;
    if (repairs)
        sinew_warn(arena->context, "mesh \"%s\": its %s held %zu NaN or infinite %s, now 0",
                   mesh->name, what, COUNTED(repairs, "number", "numbers"));
    return copy;
}

/* Directions that already have unit length keep their bits. Returns false if it has no length. */
static bool make_unit(sinew_vec3 *direction)
{
    float square = vec3_dot(*direction, *direction);
    if (!(square > 1e-24f && square < FLT_MAX))
        return false;
    if (fabsf(square - 1) > 1e-6f)
        *direction = vec3_normalize(*direction);
    return true;
}

static sinew_vec3 *sum_face_normals(sinew_arena *arena, const sinew_geometry *mesh)
{
    sinew_vec3 *sums = SINEW_NEW(arena, sinew_vec3, mesh->vertex_count);
    if (!sums || mesh->topology != SINEW_TRIANGLES)
        return sums;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        sinew_vec3 normal =
            triangle_normal(mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]]);
        for (int corner = 0; corner < 3; corner++)
            sums[at[corner]] = vec3_add(sums[at[corner]], normal);
    }
    return sums;
}

static bool keep_normals(sinew_arena *arena, sinew_geometry *mesh)
{
    sinew_vec3 *normals = keep_finite(arena, mesh, mesh->normals, 3, "normals");
    if (!normals)
        return false;
    mesh->normals = normals;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        missing += !make_unit(&normals[i]);
    if (missing == 0)
        return true;

    sinew_arena scratch = {.context = arena->context};
    sinew_vec3 *of_faces = sum_face_normals(&scratch, mesh);
    for (uint32_t i = 0; of_faces && i < mesh->vertex_count; i++)
        if (!make_unit(&normals[i]))
            normals[i] = make_unit(&of_faces[i]) ? of_faces[i] : (sinew_vec3){0, 1, 0};
    sinew_arena_release(&scratch);
    sinew_warn(arena->context, "mesh \"%s\": %u %s faces", mesh->name,
               COUNTED(missing, "normal had no length, and now follows its",
                       "normals had no length, and now follow their"));
    return of_faces != NULL;
}

static bool keep_tangents(sinew_arena *arena, sinew_geometry *mesh)
{
    if (!mesh->normals) {
        sinew_warn(arena->context, "mesh \"%s\": its tangents are left out, as it has no normals",
                   mesh->name);
        mesh->tangents = NULL;
        return true;
    }
    sinew_vec4 *tangents = keep_finite(arena, mesh, mesh->tangents, 4, "tangents");
    if (!tangents)
        return false;
    mesh->tangents = tangents;
    uint32_t missing = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        sinew_vec3 direction = {tangents[i].x, tangents[i].y, tangents[i].z};
        if (!make_unit(&direction)) {
            direction = vec3_perpendicular(mesh->normals[i]);
            missing++;
        }
        tangents[i] =
            (sinew_vec4){direction.x, direction.y, direction.z, tangents[i].w < 0 ? -1.0f : 1.0f};
    }
    if (missing)
        sinew_warn(
            arena->context, "mesh \"%s\": %u %s made up", mesh->name,
            COUNTED(missing, "tangent had no length, and was", "tangents had no length, and were"));
    return true;
}

static bool keep_uvs(sinew_arena *arena, sinew_geometry *mesh)
{
    for (int set = 0; set < SINEW_MAX_UV_SETS; set++) {
        if (!mesh->uvs[set])
            continue;
        if (set > 0 && !mesh->uvs[set - 1])
            return sinew_fail(arena->context, "it has UV set %d but not %d", set, set - 1);
        mesh->uvs[set] = keep_finite(arena, mesh, mesh->uvs[set], 2, "UVs");
        if (!mesh->uvs[set])
            return false;
    }
    return true;
}

bool sinew_keep_attributes(sinew_arena *arena, sinew_geometry *mesh)
{
    size_t bad = sinew_first_not_finite(mesh->positions, 3 * (size_t)mesh->vertex_count) / 3;
    if (bad < mesh->vertex_count)
        return sinew_fail(arena->context, "the position of vertex %zu is NaN or infinite", bad);
    mesh->positions = SINEW_COPY(arena, mesh->positions, mesh->vertex_count);
    if (!mesh->positions)
        return false;
    if (mesh->colors) {
        mesh->colors = keep_finite(arena, mesh, mesh->colors, 4, "colours");
        if (!mesh->colors)
            return false;
    }
    return (!mesh->normals || keep_normals(arena, mesh)) &&
           (!mesh->tangents || keep_tangents(arena, mesh)) && keep_uvs(arena, mesh);
}
