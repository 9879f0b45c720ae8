/* The order of a bake's steps. */
#include "bake/make/baker.h"

#include <sinew/compile.h>

/* Frames are chosen by a rehearsal of the decoder, which differs from it in the last bits. */
#define FIRST_AIM 0.998f
#define LEAST_AIM 0.5f

static bool check_options(sinew_context *context, const sinew_model *model,
                          const sinew_bake_options *o)
{
    if (model->info.vertex_count == 0)
        return sinew_fail(context,
                          "there is no mesh to bake; add these clips to a character first");
    if ((o->clips ? o->clip_count : model->info.counts.clips) == 0)
        return sinew_fail(context, "there is no clip to bake; add some to this character first");
    if (!(o->rate >= 0 && o->rate < INFINITY) || !(o->max_error.amount >= 0) || o->max_side == 0 ||
        (unsigned)o->format > SINEW_BAKE_RAW || (unsigned)o->mode > SINEW_BAKE_BONE ||
        (unsigned)o->texel > SINEW_TEXEL_SPLIT)
        return sinew_fail(context,
                          "the bake's rate, budget, size, format, mode or texel is not valid");
    if (o->uneven && (o->rate > 0 || o->max_error.amount == 0))
        return sinew_fail(context, "uneven frames need `max_error`, and no `rate`");
    for (uint32_t i = 0; i < o->socket_count; i++)
        if (!sinew_check_index(context, "socket's joint", o->sockets[i], model->info.counts.joints))
            return false;
    return o->root_joint == SINEW_NONE ||
           sinew_check_index(context, "root joint", o->root_joint, model->info.counts.joints);
}

static bool make_benches(baker *b)
{
    const uint32_t count = sinew_worker_count(b->context);
    const size_t most_texels =
        SINEW_MAX(baker_vertex_count(b), VAT_BONE_TEXELS * (size_t)b->model->info.matrix_count);
    const figure *figures = sinew_figures_create(&b->arena, b->model, SINEW_LAYOUT_TANGENT, count);
    b->benches = figures ? SINEW_NEW(&b->arena, bench, count) : NULL;
    for (uint32_t i = 0; b->benches && i < count; i++) {
        bench *own = &b->benches[i];
        own->figure = figures[i];
        own->codes = sinew_arena_take(&b->arena, most_texels, sizeof(rgba));
        for (int frame = 0; frame < 2; frame++)
            own->frames[frame].positions =
                sinew_arena_take(&b->arena, baker_vertex_count(b), sizeof(sinew_vec3));
        if (!own->codes || !own->frames[0].positions || !own->frames[1].positions ||
            !sinew_pose_place(&b->arena, b->model->skeleton, &own->start))
            return false;
    }
    return b->benches != NULL;
}

bool sinew_baker_open(sinew_context *context, const sinew_model *model,
                      const sinew_bake_options *options, const bake_target *target, baker *b)
{
    *b = (baker){context, {.context = context}, model, sinew_bake_defaults(), target};
    sinew_adopt(&b->options, options);
    const sinew_budget budget = b->options.max_error;
    b->budget = budget.of_size ? budget.amount * model->info.size : budget.amount;
    b->loops = sinew_bake_loops(context->options.simd);
    b->foreign = target ? target->foreign : NULL;
    b->aim = FIRST_AIM * b->budget;
    return check_options(context, model, &b->options) && sinew_baker_choose_uv_set(b) &&
           make_benches(b) && sinew_baker_list_takes(b) && sinew_baker_rig(b) &&
           sinew_baker_find_slots(b);
}

void sinew_baker_close(baker *b)
{
    sinew_arena_release(&b->arena);
}

typedef struct batch {
    sinew_job *job;
    void *data;
    uint32_t first;
} batch;

static void run_in_batch(void *data, uint32_t index, uint32_t worker)
{
    const batch *own = data;
    own->job(own->data, own->first + index, worker);
}

bool sinew_baker_run(const baker *b, const char *task, const take *t, sinew_job *job, void *data,
                     size_t count)
{
    const size_t size = 128 * (size_t)sinew_worker_count(b->context);
    for (size_t first = 0; first < count; first += size) {
        float done = (float)(t - b->takes) + (float)first / (float)count;
        if (!sinew_progress(b->context, task, done / (float)b->take_count))
            return false;
        sinew_parallel_for(b->context, run_in_batch, &(batch){job, data, (uint32_t)first},
                           (uint32_t)SINEW_MIN(size, count - first));
    }
    return true;
}

bool sinew_baker_draft(baker *b, draft *d)
{
    vat_header header;
    *d = (draft){sinew_bake_begin(b->context)};
    return d->bake && sinew_baker_choose_storage(b) && sinew_baker_lay_out(b, d->bake, &header) &&
           sinew_baker_fill(b, &header, d->bake) && sinew_baker_make_mesh(b, d);
}

verdict sinew_baker_judge(baker *b, const draft *d, sinew_bake *bake)
{
    if (!bake || !sinew_baker_measure(b, d, bake))
        return BAKE_FAILS;
    float largest = 0;
    for (const sinew_bake_clip_info *c = bake->clips; c < bake->clips + b->take_count; c++)
        largest = fmaxf(largest, fmaxf(c->error.on_frames, c->error.between_frames));
    if (b->budget == 0 || largest <= b->budget)
        return BAKE_HOLDS;
    b->aim -= fmaxf(2 * (largest - b->budget), 0.02f * b->budget);
    if (b->aim >= LEAST_AIM * b->budget)
        return BAKE_AGAIN;
    sinew_set_error(b->context, SINEW_ERROR_DATA,
                    "an error of %g cannot be met, for rounding; allow %.2g", b->budget,
                    2 * largest);
    return BAKE_FAILS;
}

sinew_bake *sinew_bake_create(sinew_context *context, const sinew_model *model,
                              const sinew_bake_options *options)
{
    baker b;
    draft d = {0};
    verdict outcome = sinew_baker_open(context, model, options, NULL, &b) ? BAKE_AGAIN : BAKE_FAILS;
    while (outcome == BAKE_AGAIN) {
        bool made = sinew_baker_draft(&b, &d) &&
                    sinew_bake_attach(d.bake, sinew_scene_compile(context, d.mesh));
        outcome = made ? sinew_baker_judge(&b, &d, d.bake) : BAKE_FAILS;
        sinew_scene_destroy(d.mesh);
        if (outcome != BAKE_HOLDS)
            sinew_bake_destroy(d.bake);
    }
    sinew_baker_close(&b);
    return outcome == BAKE_HOLDS ? d.bake : NULL;
}
