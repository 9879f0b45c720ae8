/* Playing the clips into the textures: once to find each clip's range, and once to store it. */
#include "bake/bake.h"
#include "base/half.h"
#include "base/math.h"
#include "compile/figure.h"
#include "compile/snapshot.h"

enum { FRAMES_PER_BATCH = 128 }; /* between two reports of progress */

typedef struct frame_bounds {
    sinew_box offsets, positions;
    bool finite;
} frame_bounds;

typedef struct sampler {
    sinew_bake *bake;
    figure *figures;        /* one for each worker */
    const sinew_vec3 *rest; /* of each deformed vertex */
    uint32_t vertex_count;

    /* The batch in hand. */
    const sinew_clip *source;
    sinew_vat_clip *clip;
    uint32_t first_frame;
    frame_bounds bounds[FRAMES_PER_BATCH];
} sampler;

static const float *play(const sampler *s, uint32_t index, uint32_t worker, sinew_layout layout)
{
    figure *f = &s->figures[worker];
    sinew_figure_play(f, s->source, vat_frame_time(s->clip, s->first_frame + index), layout);
    return f->vertices;
}

static void bound_frame(void *data, uint32_t index, uint32_t worker)
{
    sampler *s = data;
    const float *vertices = play(s, index, worker, SINEW_LAYOUT_POSITION);
    frame_bounds bounds = {BOX_EMPTY, BOX_EMPTY,
                           floats_are_finite(vertices, 3 * (size_t)s->vertex_count)};
    for (size_t i = 0; i < s->vertex_count; i++) {
        sinew_vec3 position = vec3_load(vertices + 3 * i);
        bounds.offsets = box_include(bounds.offsets, vec3_sub(position, s->rest[i]));
        bounds.positions = box_include(bounds.positions, position);
    }
    s->bounds[index] = bounds;
}

/* Writes `count` texels, at most a run's worth, from RGBA floats. */
enum { RUN = 64 };
static void store_run(uint8_t *texels, sinew_texel texel, const float rgba[4 * RUN], size_t count)
{
    uint16_t halves[4 * RUN];
    if (texel == SINEW_TEXEL_HALF)
        for (size_t i = 0; i < SINEW_COUNT(halves); i++)
            halves[i] = half_from_float(rgba[i]);
    memcpy(texels, texel == SINEW_TEXEL_HALF ? (const void *)halves : rgba, count * texel);
}

static void store_frame(void *data, uint32_t index, uint32_t worker)
{
    const sampler *s = data;
    const sinew_vat *vat = &s->bake->vat;
    const float *vertices = play(s, index, worker, SINEW_LAYOUT_NORMAL);
    const sinew_vec3 scale = s->clip->scale, inverse = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    size_t texel_count = (size_t)vat->width * vat->rows_per_frame;
    size_t start = (size_t)(s->clip->first_frame + s->first_frame + index) * texel_count;

    for (size_t first = 0; first < texel_count; first += RUN) {
        float rgba[BAKE_TEXTURE_COUNT][4 * RUN] = {{0}};
        for (size_t i = 0; i < RUN && first + i < s->vertex_count; i++) {
            const float *vertex = vertices + (first + i) * SINEW_LAYOUT_NORMAL;
            sinew_vec3 offset = vec3_sub(vec3_load(vertex + ROW_POSITION), s->rest[first + i]);
            vec3_store(&rgba[BAKE_OFFSETS][4 * i], vec3_mul(offset, inverse));
            vec3_store(&rgba[BAKE_NORMALS][4 * i], vec3_load(vertex + ROW_NORMAL));
            rgba[BAKE_OFFSETS][4 * i + 3] = rgba[BAKE_NORMALS][4 * i + 3] = 1;
        }
        for (int texture = 0; texture < BAKE_TEXTURE_COUNT; texture++)
            store_run(s->bake->textures[texture] + (start + first) * vat->texel, vat->texel,
                      rgba[texture], SINEW_MIN(RUN, texel_count - first));
    }
}

static uint32_t run_batch(sampler *s, sinew_job *job)
{
    uint32_t count = SINEW_MIN(FRAMES_PER_BATCH, s->clip->frame_count - s->first_frame);
    sinew_parallel_for(s->bake->arena.context, job, s, count);
    return count;
}

/* Each clip's frames are played twice, and `pass` is 0 or 1. */
static bool report_progress(const sampler *s, int pass)
{
    double played = (double)pass * s->clip->frame_count +
                    SINEW_MIN(s->first_frame + FRAMES_PER_BATCH, s->clip->frame_count);
    return sinew_progress(s->bake->arena.context, "baking",
                          (float)((s->clip->first_frame + played / 2) / s->bake->vat.frame_count));
}

/* The largest size on an axis, so that texels span -1 to 1 and a still vertex is exactly 0. */
static float scale_for(float least, float most)
{
    float largest = fmaxf(fabsf(least), fabsf(most));
    return largest > 1e-30f ? largest : 1;
}

static bool bound_clip(sampler *s)
{
    sinew_vat_clip *clip = s->clip;
    clip->offset_bounds = clip->bounds = BOX_EMPTY;
    for (s->first_frame = 0; s->first_frame < clip->frame_count;
         s->first_frame += FRAMES_PER_BATCH) {
        for (uint32_t i = 0, count = run_batch(s, bound_frame); i < count; i++) {
            if (!s->bounds[i].finite || !floats_are_finite(&s->bounds[i].offsets, 6))
                return sinew_fail(s->bake->arena.context,
                                  "clip \"%s\": frame %u is too large for floats", clip->name,
                                  s->first_frame + i);
            clip->offset_bounds = box_union(clip->offset_bounds, s->bounds[i].offsets);
            clip->bounds = box_union(clip->bounds, s->bounds[i].positions);
        }
        if (!report_progress(s, 0))
            return false;
    }
    const sinew_vec3 *least = &clip->offset_bounds.min, *most = &clip->offset_bounds.max;
    clip->scale = (sinew_vec3){scale_for(least->x, most->x), scale_for(least->y, most->y),
                               scale_for(least->z, most->z)};
    /* Widened by what rounding to a texel can add, so that they hold the decoded vertices too. */
    sinew_vec3 rounding = vec3_scale(vec3_max(*most, vec3_scale(*least, -1)), 0x1p-11f);
    clip->bounds =
        (sinew_box){vec3_sub(clip->bounds.min, rounding), vec3_add(clip->bounds.max, rounding)};
    return true;
}

static bool store_clip(sampler *s)
{
    for (s->first_frame = 0; s->first_frame < s->clip->frame_count;
         s->first_frame += FRAMES_PER_BATCH) {
        run_batch(s, store_frame);
        if (!report_progress(s, 1))
            return false;
    }
    return true;
}

/* Also sets the sampler's `rest`. */
static sinew_scene *make_mesh(sinew_arena *scratch, sampler *s)
{
    figure *f = s->figures;
    sinew_vec3 *rest = SINEW_NEW(scratch, sinew_vec3, s->vertex_count);
    sinew_vec2 *addresses = SINEW_NEW(scratch, sinew_vec2, s->vertex_count);
    if (!rest || !addresses)
        return NULL;
    sinew_figure_play(f, NULL, 0, SINEW_LAYOUT_TANGENT);
    for (size_t i = 0; i < s->vertex_count; i++) {
        size_t row = i / s->bake->vat.width, column = i % s->bake->vat.width;
        rest[i] = vec3_load(f->vertices + i * SINEW_LAYOUT_TANGENT);
        addresses[i] = (sinew_vec2){(float)column, (float)row};
    }
    s->rest = rest;
    return sinew_take_snapshot(scratch->context,
                               &(snapshot){f->model, f->palette, SINEW_LAYOUT_TANGENT, f->vertices,
                                           addresses, s->bake->info.address_uv_set});
}

sinew_scene *sinew_bake_sample(sinew_bake *bake, const sinew_model *model,
                               const sinew_bake_options *options)
{
    sinew_context *context = bake->arena.context;
    sinew_arena scratch = {.context = context};
    sampler s = {.bake = bake,
                 .figures = sinew_figures_create(&scratch, model, SINEW_LAYOUT_TANGENT,
                                                 sinew_worker_count(context)),
                 .vertex_count = model->info.padded_vertex_count};
    sinew_scene *mesh = s.figures ? make_mesh(&scratch, &s) : NULL;
    for (uint32_t i = 0; mesh && i < bake->info.clip_count; i++) {
        s.source = bake_source_clip(model, options, i);
        s.clip = &bake->clips[i];
        if (!bound_clip(&s) || !store_clip(&s)) {
            sinew_scene_destroy(mesh);
            mesh = NULL;
        }
    }
    sinew_arena_release(&scratch);
    return mesh;
}
