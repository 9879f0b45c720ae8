/* A finished bake against its source, through its own mesh and the runtime's decoder. */
#include "bake/make/baker.h"

enum { FRAMES_PER_JOB = 12 };

typedef struct measuring {
    const baker *b;
    const sinew_bake *bake;
    sinew_vat_vertices mesh; /* the bake's vertices, in the source's order */
    uint32_t clip;
} measuring;

static bool order_mesh(sinew_arena *scratch, const draft *d, measuring *m)
{
    const sinew_model *model = m->bake->model;
    const uint32_t count = baker_vertex_count(m->b);
    uint32_t *places = SINEW_NEW(scratch, uint32_t, count); /* each is 1 more, and 0 for padding */
    sinew_vec2 *addresses = SINEW_NEW(scratch, sinew_vec2, count);
    float *rest = SINEW_NEW(scratch, float, 3 * (size_t)count);
    if (!places || !addresses || !rest)
        return false;
    for (uint32_t p = 0; p < model->info.counts.parts; p++) {
        const sinew_mesh_info *mesh = part_mesh(model, &model->parts[p]);
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            places[d->origins[p][mesh->source_vertices[v]]] = model->parts[p].first_vertex + v + 1;
    }
    for (size_t v = 0, place = 0; v < count; v++) {
        place = places[v] > 0 ? places[v] - 1 : place;
        addresses[v] = m->bake->mesh.addresses[place];
        vec3_store(rest + 3 * v, vec3_load(m->bake->mesh.rest + place * m->bake->mesh.layout));
    }
    m->mesh = (sinew_vat_vertices){count, addresses, rest, SINEW_LAYOUT_POSITION};
    return true;
}

static void decode(const measuring *m, uint32_t index, decoded_frame *out)
{
    const sinew_vat *vat = &m->bake->vat;
    const vat_clip *clip = vat_clip_of(vat, m->clip);
    const uint32_t frame = (uint32_t)clip->first_frame + index;
    const sinew_vec4 root = vat_record_of(vat, frame)->root;
    out->at = take_frame_time(&m->b->takes[m->clip], index);
    out->root = (sinew_travel){{root.x, root.y, root.z}, root.w};
    sinew_vat_deform_at(vat, &(vat_instant){1, {{{frame, frame, 0}, &clip->coding, 1}}}, &m->mesh,
                        SINEW_LAYOUT_POSITION, out->positions);
}

static void measure_frames(void *data, uint32_t index, uint32_t worker)
{
    const measuring *m = data;
    const baker *b = m->b;
    const take *t = &b->takes[m->clip];
    bench *own = &b->benches[worker];
    const uint32_t first = index * FRAMES_PER_JOB,
                   end = SINEW_MIN(first + FRAMES_PER_JOB, t->frame_count);
    decoded_frame frames[2] = {own->frames[0], own->frames[1]};
    decode(m, first, &frames[0]);
    for (uint32_t frame = first; frame < end; frame++) {
        own->bounds = box_union(own->bounds, b->loops->bound(frames[0].positions, m->mesh.count));
        own->error.on_frames = fmaxf(own->error.on_frames, sinew_error_on(b, own, t, &frames[0]));
        if (frame + 1 == t->frame_count)
            break;
        decode(m, frame + 1, &frames[1]);
        own->error.between_frames =
            fmaxf(own->error.between_frames, sinew_error_between(b, own, t, frames, INFINITY));
        const decoded_frame older = frames[0];
        frames[0] = frames[1];
        frames[1] = older;
    }
}

static bool measure_clip(measuring *m, sinew_bake_clip_info *clip)
{
    const baker *b = m->b;
    const take *t = &b->takes[m->clip];
    bench *first = b->benches, *end = first + sinew_worker_count(b->context);
    for (bench *own = first; own < end; own++) {
        own->bounds = BOX_EMPTY;
        own->error = (sinew_bake_error){0};
    }
    if (!sinew_baker_run(b, "measuring", t, measure_frames, m,
                         (t->frame_count - 1) / FRAMES_PER_JOB + 1))
        return false;
    clip->bounds = BOX_EMPTY;
    clip->error = (sinew_bake_error){0};
    for (const bench *own = first; own < end; own++) {
        clip->bounds = box_union(clip->bounds, own->bounds);
        clip->error.on_frames = fmaxf(clip->error.on_frames, own->error.on_frames);
        clip->error.between_frames = fmaxf(clip->error.between_frames, own->error.between_frames);
    }
    decode(m, 0, &first->frames[0]);
    decode(m, t->frame_count - 1, &first->frames[1]);
    clip->seam = sinew_baker_distance(b, first->frames[0].positions, first->frames[1].positions);
    return (floats_are_finite(&clip->error, 2) && isfinite(clip->seam)) ||
           sinew_fail(b->context, "clip \"%s\" is too large for floats", t->info.name);
}

bool sinew_baker_measure(baker *b, const draft *d, sinew_bake *bake)
{
    sinew_arena scratch = {.context = b->context};
    measuring m = {b, bake};
    bool ok = order_mesh(&scratch, d, &m);
    for (; ok && m.clip < b->take_count; m.clip++)
        ok = measure_clip(&m, &bake->clips[m.clip]);
    sinew_arena_release(&scratch);
    return ok;
}
