/* Making a bake, step by step. Preparing happens once. The rest is tried again, with less allowed,
 * if what was written misses the budget. */
#ifndef SINEW_BAKE_MAKE_BAKER_H
#define SINEW_BAKE_MAKE_BAKER_H

#include "bake/make/loops.h"
#include "bake/targets/foreign.h"
#include "compile/figure.h"
#include "compile/times.h"

#include <sinew/graph.h>

/* The two differ for the first frame of a jump, which holds what is there just before. */
typedef struct frame_time {
    float time, sampled;
} frame_time;

/* The least and the most that a clip's values reach, with components as in vat_coding. */
typedef struct value_range {
    rgba least, most;
} value_range;

/* One clip to bake. */
typedef struct take {
    const sinew_clip *source;
    sinew_clip_info info; /* whose period is past the source's, if a step closes the loop */
    time_list knots;      /* where it may bend, with both ends */
    bool may_jump;
    uint32_t key_steps; /* the fewest even steps that land on every key, or 0 */

    value_range range;
    vat_coding coding;
    uint32_t frame_count;
    const frame_time *times; /* NULL if the frames are even */
} take;

/* A matrix of the palette that moves a vertex. */
typedef struct bone {
    uint32_t matrix;
    sinew_affine undo; /* the inverse of what placed its vertices in the static mesh */
    sinew_vec3 pivot;  /* their middle, where rounding is made up for */
} bone;

/* A frame, as a decoder has it. */
typedef struct decoded_frame {
    frame_time at;
    sinew_travel root;
    float *positions; /* in the source's order */
} decoded_frame;

/* One worker's room, and what it has found so far. */
typedef struct bench {
    figure figure;
    sinew_pose start;
    rgba *codes; /* of one frame of one texture */
    decoded_frame frames[2];

    value_range range;
    sinew_box bounds;
    sinew_bake_error error;
    float worst_time;
} bench;

typedef struct baker {
    sinew_context *context;
    sinew_arena arena;
    const sinew_model *model;
    sinew_bake_options options;
    const bake_target *target;     /* or NULL */
    float budget;                  /* or 0 */
    float aim;                     /* a little less */
    float allowance;               /* what that leaves for choosing frames */
    const foreign_layout *foreign; /* the target's, or NULL */
    sinew_texel foreign_texel;
    const bake_loops *loops;
    bench *benches;

    take *takes;
    uint32_t take_count;
    uint32_t root; /* the joint, or SINEW_NONE */
    sinew_transform root_rest;

    const char *reason;
    uint32_t bone_count; /* 0 in vertex mode */
    const bone *bones;
    const uint32_t *matrix_bones; /* for each of the palette, or SINEW_NONE */
    float pivot_reach;            /* the largest sum of a pivot's sizes on the three axes */

    /* The static mesh: what poses it, and its vertices in the source's deformed order. */
    const sinew_affine *static_palette;
    const float *static_channels, *rest, *rest_positions;
    uint32_t texture_count, address_uv_set;

    /* Vertices that always move alike share a slot: a texel of a frame, or influences in the table.
     */
    uint32_t slot_count;
    const uint32_t *vertex_slots, *slot_vertices;
    uint32_t influence_texels;
    const rgba *influences; /* that many for each slot */

    storage storage;
} baker;

static inline uint32_t baker_vertex_count(const baker *b)
{
    return b->model->info.padded_vertex_count;
}

static inline uint32_t baker_frame_texels(const baker *b)
{
    return b->bone_count > 0 ? VAT_BONE_TEXELS * b->bone_count : b->slot_count;
}

static inline frame_time even_time(const take *t, uint32_t step, uint32_t steps)
{
    float time = step == 0 ? 0 : (float)((double)t->info.period * step / steps);
    return (frame_time){time, time};
}

static inline frame_time take_frame_time(const take *t, uint32_t frame)
{
    return t->times ? t->times[frame] : even_time(t, frame, t->frame_count - 1);
}

/* baker.c. Close it whether or not it opens. */
bool sinew_baker_open(sinew_context *context, const sinew_model *model,
                      const sinew_bake_options *options, const bake_target *target, baker *b);
void sinew_baker_close(baker *b);
/* One try: a bake with its `vat` open and no model yet, and the static mesh. Destroy both. */
typedef struct draft {
    sinew_bake *bake;
    sinew_scene *mesh;
    const uint32_t *const *origins; /* for each mesh and vertex, the source's deformed vertex */
} draft;
bool sinew_baker_draft(baker *b, draft *d);
typedef enum verdict { BAKE_HOLDS, BAKE_AGAIN, BAKE_FAILS } verdict;
/* Measures the bake that came of a draft. */
verdict sinew_baker_judge(baker *b, const draft *d, sinew_bake *bake);
/* Runs a job for each index, in batches between which it reports progress through the takes. */
bool sinew_baker_run(const baker *b, const char *task, const take *t, sinew_job *job, void *data,
                     size_t count);

/* takes.c: the clips, and the source at a time. */
bool sinew_baker_list_takes(baker *b);
/* Poses the bench's figure, and returns the root's curve. If the bake is in place, the figure is
 * less `removed`, or for NULL less that curve. */
sinew_travel sinew_baker_pose(const baker *b, bench *own, const take *t, float seconds,
                              const sinew_travel *removed);
/* Deforms it. */
const float *sinew_baker_deform(bench *own, sinew_layout layout);

/* rigging.c: the mode, the bones and the static pose. */
bool sinew_baker_rig(baker *b);
/* slots.c */
bool sinew_baker_find_slots(baker *b);

/* codes.c: from the posed figure to texels. */
/* Sets each take's range from these times of it, or for NULL from its frames. */
bool sinew_baker_survey(baker *b, take *t, const time_list *times);
void sinew_baker_set_codings(baker *b);
/* Fills the bench's codes. In vertex mode `vertices` are the figure's, in `layout`. */
void sinew_baker_code(const baker *b, bench *own, const take *t, sinew_vat_texture texture,
                      const float *vertices, sinew_layout layout);
/* What a frame at `frame->at` would decode to. */
void sinew_baker_rehearse(const baker *b, bench *own, const take *t, decoded_frame *frame);

/* errors.c: how far decoded frames are from the source. Each is infinite if either is not finite.
 */
float sinew_baker_distance(const baker *b, const float *first, const float *second);
float sinew_error_on(const baker *b, bench *own, const take *t, const decoded_frame *frame);
/* It may stop once it is above `enough`. Sets the bench's `worst_time`. */
float sinew_error_between(const baker *b, bench *own, const take *t, const decoded_frame frames[2],
                          float enough);
/* The most that frames at a take's knots would be off. */
bool sinew_baker_rounding(baker *b, const take *t, float *largest);

/* storage.c: the kind of texel, and with it each take's frames. */
bool sinew_baker_choose_storage(baker *b);

/* frames.c and uneven.c. Those that search return false only on failure, and say if they found any.
 */
uint32_t sinew_default_steps(const take *t, float rate);
bool sinew_find_even_frames(baker *b, take *t, bool *found);
bool sinew_holds_evenly(baker *b, const take *t, uint32_t steps, bool *holds);
bool sinew_find_uneven_frames(baker *b, take *t, bool *found);

/* layout.c: the sizes of `vat`. With sides that are powers of two, takes may gain frames. */
bool sinew_baker_lay_out(baker *b, sinew_bake *bake, vat_header *header);
/* fill.c */
bool sinew_baker_fill(baker *b, const vat_header *header, sinew_bake *bake);
/* mesh.c */
bool sinew_baker_choose_uv_set(baker *b);
bool sinew_baker_make_mesh(baker *b, draft *d);
/* measure.c: sets each clip's error, bounds and seam. */
bool sinew_baker_measure(baker *b, const draft *d, sinew_bake *bake);

#endif
