#include "base/math.h"
#include "io/counted.h"
#include "scene/keep_mesh.h"

/* Enough for weights stored in bytes or written with three digits. */
#define UNREMARKABLE_SUM_ERROR 2e-3

static bool comes_before(sinew_influence a, sinew_influence b)
{
    return a.weight > b.weight || (a.weight == b.weight && a.joint < b.joint);
}

/* Writes a vertex's positive influences, one for each joint and heaviest first, and counts them. */
static uint32_t gather(const sinew_influence *given, uint32_t count, sinew_influence *kept)
{
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        sinew_influence influence = given[i];
        if (influence.weight <= 0)
            continue;
        uint32_t at = 0;
        while (at < kept_count && kept[at].joint != influence.joint)
            at++;
        if (at < kept_count)
            influence.weight += kept[at].weight;
        else
            kept_count++;
        for (; at > 0 && comes_before(influence, kept[at - 1]); at--)
            kept[at] = kept[at - 1];
        kept[at] = influence;
    }
    return kept_count;
}

/* Returns whether the sum was far enough from 1 to mention. */
static bool normalize(sinew_influence *influences, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += influences[i].weight;
    if (count == 1 || fabs(sum - 1) > FLT_EPSILON)
        for (uint32_t i = 0; i < count; i++)
            influences[i].weight = (float)(influences[i].weight / sum);
    return count > 0 && fabs(sum - 1) > UNREMARKABLE_SUM_ERROR;
}

static bool repeats_joint(const sinew_influence *influences, uint32_t index)
{
    for (uint32_t i = 0; i < index; i++)
        if (influences[i].joint == influences[index].joint && influences[i].weight > 0)
            return true;
    return false;
}

/* Finds how many influences a vertex needs at most, and how large a skin. */
static bool survey(sinew_context *context, scene_mesh *mesh, uint32_t *most)
{
    const sinew_geometry *geometry = &mesh->geometry;
    const sinew_influence *influence = geometry->influences;
    uint32_t negative = 0;
    for (uint32_t vertex = 0; vertex < geometry->vertex_count; vertex++) {
        uint32_t used = 0;
        for (uint32_t i = 0; i < geometry->influences_per_vertex; i++, influence++) {
            if (!(fabsf(influence->weight) < 1e30f))
                return sinew_fail(context, "a weight of vertex %u is NaN or infinite", vertex);
            negative += influence->weight < 0;
            if (influence->weight <= 0)
                continue;
            if (influence->joint >= INT32_MAX)
                return sinew_fail(context, "vertex %u names joint %u", vertex, influence->joint);
            mesh->skin_size = SINEW_MAX(mesh->skin_size, influence->joint + 1);
            used += !repeats_joint(influence - i, i);
        }
        *most = SINEW_MAX(*most, used);
    }
    if (negative)
        sinew_warn(context, "mesh \"%s\": %u negative %s left out", geometry->name,
                   COUNTED(negative, "weight is", "weights are"));
    return true;
}

static bool keep_shares(sinew_arena *arena, sinew_geometry *mesh)
{
    if (mesh->skinning != SINEW_SKINNING_MIXED) {
        mesh->dual_quaternion_shares = NULL;
        return true;
    }
    if (!mesh->dual_quaternion_shares)
        return sinew_fail(arena->context, "its skinning is mixed, but it has no shares to mix by");
    float *shares = SINEW_COPY(arena, mesh->dual_quaternion_shares, mesh->vertex_count);
    if (!shares)
        return false;
    mesh->dual_quaternion_shares = shares;
    uint32_t outside = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        outside += !(shares[i] >= 0 && shares[i] <= 1);
        shares[i] = float_clamp(shares[i], 0, 1);
    }
    if (outside)
        sinew_warn(arena->context, "mesh \"%s\": %u dual quaternion %s clamped to 0..1", mesh->name,
                   COUNTED(outside, "share was", "shares were"));
    return true;
}

bool sinew_keep_influences(sinew_arena *arena, scene_mesh *mesh)
{
    sinew_geometry *geometry = &mesh->geometry;
    uint32_t most = 0, repaired = 0;
    if (geometry->influences && !survey(arena->context, mesh, &most))
        return false;
    sinew_influence *kept = sinew_arena_new(arena, geometry->vertex_count, most * sizeof *kept);
    if (!kept)
        return false;
    for (size_t vertex = 0; most > 0 && vertex < geometry->vertex_count; vertex++) {
        sinew_influence *own = kept + vertex * most;
        uint32_t given = geometry->influences_per_vertex;
        repaired += normalize(own, gather(geometry->influences + vertex * given, given, own));
    }
    if (repaired)
        sinew_warn(arena->context,
                   "mesh \"%s\": the weights of %u %s did not sum to 1, and were rescaled",
                   geometry->name, COUNTED(repaired, "vertex", "vertices"));

    geometry->influences = most > 0 ? kept : NULL;
    geometry->influences_per_vertex = most;
    if (geometry->skinning == SINEW_SKINNING_DEFAULT || most == 0)
        geometry->skinning = SINEW_SKINNING_LINEAR;
    return keep_shares(arena, geometry);
}
