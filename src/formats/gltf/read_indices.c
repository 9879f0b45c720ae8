/* A primitive's indices: strips, fans and loops become lists. */
#include "base/sort.h"
#include "formats/gltf/primitive.h"
#include "io/counted.h"

static uint64_t count_listed(gltf_mode mode, uint64_t count)
{
    switch (mode) {
    case GLTF_LINES:
        return count - count % 2;
    case GLTF_LINE_LOOP:
        return count < 2 ? 0 : 2 * count;
    case GLTF_LINE_STRIP:
        return count < 2 ? 0 : 2 * (count - 1);
    case GLTF_TRIANGLES:
        return count - count % 3;
    case GLTF_TRIANGLE_STRIP:
    case GLTF_TRIANGLE_FAN:
        return count < 3 ? 0 : 3 * (count - 2);
    default:
        return count;
    }
}

/* Which of the primitive's `count` indices is the list's `i`th. */
static uint32_t position_of(gltf_mode mode, uint32_t i, uint32_t count)
{
    uint32_t triangle = i / 3, corner = i % 3;
    switch (mode) {
    case GLTF_LINE_LOOP:
    case GLTF_LINE_STRIP:
        return (i + 1) / 2 % count;
    case GLTF_TRIANGLE_STRIP: /* every other triangle swaps two corners, to face the same way */
        return triangle + (triangle % 2 ? (3 - corner) % 3 : corner);
    case GLTF_TRIANGLE_FAN:
        return corner == 2 ? 0 : triangle + corner + 1;
    default:
        return i;
    }
}

/* Primitives may each use a little of one large vertex array. They keep only that little, in order,
 * or their cost would be the product of the two. */
static bool pick_used_vertices(gltf_primitive *p, uint32_t *indices, uint32_t count)
{
    uint32_t *used = SINEW_COPY(&p->arena, indices, count), used_count = 0;
    if (!used)
        return false;
    qsort(used, count, sizeof *used, compare_indices);
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || used[i] != used[used_count - 1])
            used[used_count++] = used[i];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *found =
            bsearch(&indices[i], used, used_count, sizeof *used, compare_indices);
        indices[i] = (uint32_t)(found - used);
    }
    p->picks = (gltf_picks){used, used_count};
    return true;
}

bool sinew_gltf_read_indices(gltf_primitive *p, const gltf_accessor *indices)
{
    sinew_context *context = p->r->context;
    uint32_t mode = GLTF_TRIANGLES;
    if (!sinew_json_index(context, p->json, "mode", GLTF_MODE_COUNT, &mode))
        return false;
    p->geometry.topology = mode >= GLTF_TRIANGLES ? SINEW_TRIANGLES
                           : mode >= GLTF_LINES   ? SINEW_LINES
                                                  : SINEW_POINTS;
    if (p->draco) /* which always gives a list */
        mode = GLTF_TRIANGLES;

    uint32_t given_count = indices->width ? indices->count : p->source_vertex_count;
    uint64_t count = count_listed(mode, given_count);
    if (!sinew_within_limit(context, count,
                            SINEW_MIN(8ULL * context->options.max_vertices, INT32_MAX), "indices"))
        return false;
    if (count < given_count)
        sinew_warn(context, "mesh \"%s\": %u %s left out", p->geometry.name,
                   COUNTED(given_count - (uint32_t)count,
                           "index at its end completes nothing, and is",
                           "indices at its end complete nothing, and are"));
    const uint32_t *given = NULL;
    if (indices->width) {
        given = sinew_gltf_integers(&p->arena, indices, gltf_all(indices));
        if (!given)
            return sinew_blame(context, "indices: accessor %u", indices->index);
    }

    uint32_t *listed = SINEW_NEW(&p->arena, uint32_t, count);
    if (!listed)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = position_of(mode, i, given_count);
        listed[i] = given ? given[at] : at;
        if (listed[i] >= p->source_vertex_count)
            return sinew_fail(context, "index %u names vertex %u of %u", at, listed[i],
                              p->source_vertex_count);
    }
    p->geometry.indices = listed;
    p->geometry.index_count = (uint32_t)count;
    p->picks = (gltf_picks){NULL, p->source_vertex_count};
    return count >= p->source_vertex_count || pick_used_vertices(p, listed, (uint32_t)count);
}
