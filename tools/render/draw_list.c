#include "draw_list.h"

#include "vectors.h"

#include <stdlib.h>

#define POINTS_ACROSS 200 /* the picture's height, in points' widths */
#define LEAST_POINT_SIZE 3

bool draw_list_open(draw_list *list, const figure *f)
{
    /* A mesh may be drawn in every pass, and mirrored, shadeless and untextured or not. */
    *list = (draw_list){f, .max_variants = f->info->counts.meshes * PASS_COUNT * 8};
    list->variants = calloc(list->max_variants + 1, sizeof *list->variants);
    return list->variants != NULL;
}

static bool make_room(draw_list *list, size_t count)
{
    for (int i = 0; count > list->draws_room && i < PASS_COUNT; i++) {
        draw *grown = realloc(list->draws[i], count * sizeof *grown);
        if (!grown)
            return false;
        list->draws[i] = grown;
    }
    list->draws_room = count > list->draws_room ? count : list->draws_room;
    return true;
}

static bool list_instances(draw_list *list, const shot *s)
{
    size_t count = s->instance_count, size = 2 * count * sizeof(instance);
    if (size > list->instances_room) {
        free(list->instances);
        list->instances = malloc(size);
        list->instances_room = list->instances ? size : 0;
        if (!list->instances)
            return false;
    }
    for (size_t i = 0; i < count; i++)
        list->instances[i] = list->instances[2 * count - 1 - i] = s->instances[i];
    list->instance_count = s->own_vertices ? 1 : s->instance_count;
    list->instances_size = size;
    return true;
}

static sinew_box part_bounds(const figure *f, const sinew_part *part, const shot *s)
{
    const sinew_mesh_info *mesh = f->looks[part->mesh].mesh;
    if (s->palette)
        return sinew_mesh_bounds(
            sinew_model_mesh(f->model, part->mesh), s->palette + part->first_matrix,
            mesh->morph_count ? s->channels + part->first_channel : NULL, NULL);
    sinew_box box = empty_box();
    for (size_t v = 0; v < mesh->vertex_count; v++)
        enclose(&box, vec3_at(s->vertices + (part->first_vertex + v) * f->layout));
    return box;
}

/* Of its middle. */
static float part_depth(const figure *f, const sinew_part *part, const shot *s, const instance *in)
{
    sinew_box box = part_bounds(f, part, s);
    sinew_vec3 middle = scaled(sum(box.min, box.max), 0.5f);
    sinew_vec4 forward = s->view.forward;
    return dot(transformed(&in->place, middle), (sinew_vec3){forward.x, forward.y, forward.z});
}

/* Equals keep the order of their parts, which is that of their vertices. */
static int furthest_first(const void *a, const void *b)
{
    const draw *left = a, *right = b;
    size_t first = left->offsets[STREAM_DEFORMED], second = right->offsets[STREAM_DEFORMED];
    int order = (left->depth < right->depth) - (left->depth > right->depth);
    return order ? order : (first > second) - (first < second);
}

/* Only what decides where the shadow falls, so that most meshes share one shader. */
static uint32_t shadow_features(uint32_t features)
{
    uint32_t alpha = features & FEATURE_CUTOFF ? FEATURE_CUTOFF | 1U << MAP_BASE_COLOR : 0;
    return FEATURE_SHADOW_PASS | (features & (FORMAT_FEATURES | FEATURE_BONES | FEATURE_LOCALS |
                                              FEATURE_SPLIT_TEXELS | alpha));
}

static bool is_mirrored(const sinew_affine *matrices, uint32_t count)
{
    uint32_t mirrors = 0;
    for (const sinew_affine *a = matrices; a < matrices + count; a++)
        mirrors += dot(vec3_at(a->m[0]), cross(vec3_at(a->m[1]), vec3_at(a->m[2]))) < 0;
    return 2 * mirrors > count;
}

static uint32_t find_variant(draw_list *list, variant v)
{
    for (uint32_t i = 0; i < list->variant_count; i++) {
        const variant *known = &list->variants[i];
        if (known->features == v.features && known->topology == v.topology &&
            known->mirrored == v.mirrored && known->culls == v.culls)
            return i;
    }
    list->variants[list->variant_count] = v;
    return list->variant_count++;
}

static void add(draw_list *list, pass which, draw d, variant v, uint32_t features)
{
    v.features = features;
    d.variant = find_variant(list, v);
    list->draws[which][list->counts[which]++] = d;
}

static uint32_t shown_features(uint32_t features, const shot *s)
{
    const uint32_t maps = (1U << MAP_COUNT) - 1;
    return (s->untextured ? (features & ~maps) | FEATURE_BARE : features) |
           (s->shadeless ? FEATURE_UNLIT : 0);
}

/* `copy` says which vertices, where each instance has its own. */
static void add_part(draw_list *list, const sinew_part *part, const shot *s, size_t copy)
{
    const figure *f = list->figure;
    const look *l = &f->looks[part->mesh];
    if (l->mesh->index_count == 0)
        return;
    variant v = {
        .topology = l->mesh->topology,
        .mirrored =
            s->palette && is_mirrored(s->palette + part->first_matrix, l->mesh->matrix_count),
        .culls = !l->double_sided,
    };
    const size_t first_vertex = copy * f->info->padded_vertex_count + part->first_vertex;
    const uint32_t features = shown_features(l->features, s);
    draw d = {part->mesh, .offsets = {[STREAM_DEFORMED] = sizeof(float) * f->layout * first_vertex,
                                      [STREAM_STATIC] = l->attributes_at,
                                      [STREAM_INSTANCES] = copy * sizeof(instance)}};
    add(list, PASS_SHADOW, d, v, shadow_features(features));
    if (s->only_shadows)
        return;
    add(list, PASS_SOLID, d, v, features);
    if (l->blends) {
        d.depth = part_depth(f, part, s, &s->instances[copy]);
        d.offsets[STREAM_INSTANCES] += s->own_vertices ? 0 : list->instances_size / 2;
        add(list, PASS_BLEND, d, v, features | FEATURE_BLEND_PASS);
    }
}

bool draw_list_fill(draw_list *list, const shot *s, uint32_t height)
{
    memset(list->counts, 0, sizeof list->counts);
    const size_t parts = list->figure->info->counts.parts,
                 count = parts * (s->own_vertices ? s->instance_count : 1);
    if (!list_instances(list, s) || !make_room(list, count + 1))
        return false;
    list->view = s->view;
    list->view.point_size = fmaxf((float)height / POINTS_ACROSS, LEAST_POINT_SIZE);
    for (size_t i = 0; i < count; i++)
        add_part(list, sinew_model_part(list->figure->model, (uint32_t)(i % parts)), s, i / parts);
    qsort(list->draws[PASS_BLEND], list->counts[PASS_BLEND], sizeof(draw), furthest_first);
    return true;
}

void draw_list_close(draw_list *list)
{
    for (int i = 0; i < PASS_COUNT; i++)
        free(list->draws[i]);
    free(list->instances);
    free(list->variants);
}
