#include "draw_list.h"

#include "vectors.h"

#include <stdlib.h>

static bool make_room(draw_list *list, uint32_t piece_count, uint32_t instance_count)
{
    for (int i = 0; i < PASS_COUNT; i++) {
        list->counts[i] = 0;
        if (!list->draws[i])
            list->draws[i] = calloc(piece_count + 1, sizeof(draw));
        if (!list->draws[i])
            return false;
    }
    free(list->reversed_instances);
    list->reversed_instances = calloc(instance_count + 1, sizeof(instance));
    return list->reversed_instances != NULL;
}

/* Of its middle, in the nearest instance. */
static float piece_depth(const figure *f, const piece *p, const shot *s)
{
    const float *vertices = s->vertices + (size_t)p->part->first_vertex * f->layout;
    sinew_vec3 middle = centroid(vertices, p->mesh->vertex_count, f->layout);
    sinew_vec4 forward = s->view.forward;
    return dot(transformed(&s->instances->place, middle),
               (sinew_vec3){forward.x, forward.y, forward.z});
}

static int furthest_first(const void *a, const void *b)
{
    const draw *left = a, *right = b;
    int order = (left->depth < right->depth) - (left->depth > right->depth);
    return order ? order : (left->piece > right->piece) - (left->piece < right->piece);
}

/* Only what decides where the shadow falls, so that most pieces share one shader. */
static uint32_t shadow_features(const piece *p)
{
    uint32_t alpha = FEATURE_CUTOFF | FEATURE_COLORS | 1U << SINEW_MAP_BASE_COLOR;
    uint32_t kept = FEATURE_BAKED | (p->features & FEATURE_CUTOFF ? alpha : 0);
    return FEATURE_SHADOW_PASS | (p->features & kept);
}

static bool is_mirrored(const piece *p, const sinew_affine *palette)
{
    uint32_t mirrors = 0;
    for (uint32_t i = 0; palette && i < p->mesh->matrix_count; i++) {
        const sinew_affine *a = &palette[p->part->first_matrix + i];
        mirrors += dot(vec3_at(a->m[0]), cross(vec3_at(a->m[1]), vec3_at(a->m[2]))) < 0;
    }
    return 2 * mirrors > p->mesh->matrix_count;
}

static void add(draw_list *list, pass which, draw d, uint32_t features)
{
    d.features = features;
    list->draws[which][list->counts[which]++] = d;
}

bool draw_list_fill(draw_list *list, const figure *f, const shot *s)
{
    if (!make_room(list, f->info->counts.parts, s->instance_count))
        return false;
    for (uint32_t i = 0; i < f->info->counts.parts; i++) {
        const piece *p = &f->pieces[i];
        draw d = {.piece = i, .mirrored = is_mirrored(p, s->palette), .culls = !p->double_sided};
        add(list, PASS_SHADOW, d, shadow_features(p));
        add(list, PASS_SOLID, d, p->features);
        if (p->blends) {
            d.depth = piece_depth(f, p, s);
            add(list, PASS_BLEND, d, p->features | FEATURE_BLEND_PASS);
        }
    }
    qsort(list->draws[PASS_BLEND], list->counts[PASS_BLEND], sizeof(draw), furthest_first);
    for (uint32_t i = 0; i < s->instance_count; i++)
        list->reversed_instances[i] = s->instances[s->instance_count - 1 - i];
    return true;
}

void draw_list_close(draw_list *list)
{
    for (int i = 0; i < PASS_COUNT; i++)
        free(list->draws[i]);
    free(list->reversed_instances);
}
