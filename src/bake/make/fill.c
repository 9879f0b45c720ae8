/* Playing the clips into the textures and the table. */
#include "bake/make/baker.h"
#include "graph/travel.h"

typedef struct filling {
    const baker *b;
    const sinew_vat *vat;
    const take *t;
    uint32_t first_frame;
} filling;

static vat_transform keep_transform(sinew_transform t, uint32_t parent)
{
    return (vat_transform){t.translation, parent == SINEW_NONE ? -1 : (float)parent, t.rotation,
                           t.scale};
}

static void fill_record(const filling *f, const figure *posed, vat_record *record)
{
    vat_transform *out = record->transforms;
    for (uint32_t i = 0; i < f->vat->socket_count; i++)
        *out++ = keep_transform(
            sinew_affine_to_transform(&posed->matrices[f->b->options.sockets[i]]), 0);
    for (uint32_t joint = 0; joint < f->vat->joint_count; joint++)
        *out++ = keep_transform(joint_get(posed->pose.groups, joint),
                                posed->pose.skeleton->parents[joint]);
}

/* From a texel of a frame to the end of `rows`, in each layer of its page. */
static void clear_texels(const sinew_vat *vat, uint8_t *frame, size_t first, size_t rows)
{
    const size_t size = sinew_texel_bytes(vat->texel);
    for (uint32_t layer = 0; layer < layers_per_page(vat->texel); layer++)
        memset(frame + layer * vat_layer_bytes(vat) + first * size, 0,
               (rows * vat->width - first) * size);
}

static void fill_frame(void *data, uint32_t index, uint32_t worker)
{
    const filling *f = data;
    const baker *b = f->b;
    const sinew_vat *vat = f->vat;
    const uint32_t frame = f->first_frame + index, place = frame % vat->frames_per_page;
    bench *own = &b->benches[worker];
    const frame_time at = take_frame_time(f->t, index);
    const sinew_travel root = sinew_baker_pose(b, own, f->t, at.sampled, NULL);
    vat_record *record = vat_record_of(vat, frame);
    record->time = at.time;
    record->root = (sinew_vec4){root.move.x, root.move.y, root.move.z, root.turn};
    fill_record(f, &own->figure, record);

    const sinew_layout layout =
        vat->texture_count > SINEW_VAT_TANGENTS ? SINEW_LAYOUT_TANGENT : SINEW_LAYOUT_NORMAL;
    const float *vertices = b->bone_count > 0 ? NULL : sinew_baker_deform(own, layout);
    const bool ends_page = place + 1 == vat->frames_per_page || frame + 1 == vat->frame_count;
    for (uint32_t texture = 0; texture < vat->texture_count; texture++) {
        uint8_t *texels = vat_frame_of(vat, texture, frame);
        sinew_baker_code(b, own, f->t, texture, vertices, layout);
        b->loops->store_codes(vat, own->codes, baker_frame_texels(b), texels);
        clear_texels(vat, texels, baker_frame_texels(b),
                     ends_page ? vat->height - place * vat->rows_per_frame : vat->rows_per_frame);
    }
}

static bool fill_clip(filling *f)
{
    if (!sinew_baker_run(f->b, "baking", f->t, fill_frame, f, f->t->frame_count))
        return false;
    float turn = 0;
    for (uint32_t frame = f->first_frame; frame < f->first_frame + f->t->frame_count; frame++) {
        sinew_vec4 *root = &vat_record_of(f->vat, frame)->root;
        turn = root->w = (float)nearest_turn(root->w, turn);
    }
    f->first_frame += f->t->frame_count;
    return true;
}

static bool describe_clip(const take *t, uint32_t first_frame, sinew_bake *bake, uint32_t index)
{
    *vat_clip_of(&bake->vat, index) =
        (vat_clip){(float)first_frame, (float)t->frame_count, t->info.period,        t->info.end,
                   t->coding,          t->info.loops,         t->times ? 1.0f : 0.0f};
    sinew_event *events = SINEW_COPY(&bake->arena, t->info.events, t->info.event_count);
    for (uint32_t i = 0; events && i < t->info.event_count; i++)
        if (!(events[i].name = sinew_arena_string(&bake->arena, events[i].name)))
            return false;
    sinew_clip_info *info = &bake->clip_infos[index];
    bake->clips[index] =
        (sinew_bake_clip_info){info, first_frame, t->frame_count, t->times != NULL};
    *info = t->info;
    info->events = events;
    info->name = sinew_arena_string(&bake->arena, t->info.name);
    return events && info->name;
}

static bool describe(const baker *b, sinew_bake *bake)
{
    const sinew_joint *joints = b->model->skeleton->joints;
    sinew_bake_info *info = &bake->info;
    const char **names = SINEW_NEW(&bake->arena, const char *, b->options.socket_count);
    bool ok = names && sinew_bake_allocate_clips(bake, b->take_count);
    for (uint32_t i = 0; ok && i < b->options.socket_count; i++)
        ok = (names[i] = sinew_arena_string(&bake->arena, joints[b->options.sockets[i]].name)) !=
             NULL;
    for (uint32_t i = 0, first = 0; ok && i < b->take_count; first += b->takes[i++].frame_count)
        ok = describe_clip(&b->takes[i], first, bake, i);
    if (ok && b->root != SINEW_NONE)
        ok = (info->root_joint = sinew_arena_string(&bake->arena, joints[b->root].name)) != NULL;
    info->socket_names = names;
    info->address_uv_set = b->address_uv_set;
    info->source_size = b->model->info.size;
    info->format = b->storage.format;
    info->in_place = b->options.in_place && b->root != SINEW_NONE;
    return ok && (info->reason = sinew_arena_string(&bake->arena, b->reason));
}

static void fill_bones(const baker *b, const sinew_vat *vat)
{
    if (b->bone_count > 0)
        memcpy(vat_clip_of(vat, b->take_count), b->influences,
               (size_t)b->slot_count * b->influence_texels * sizeof(rgba));
    for (uint32_t i = 0; vat->joint_count > 0 && i < b->bone_count; i++) {
        const bone *own = &b->bones[i];
        *vat_bind_of(vat, i) =
            (vat_bind){sinew_affine_mul(&b->model->inverse_binds[own->matrix], &own->undo),
                       (float)b->model->palette_joints[own->matrix]};
    }
}

bool sinew_baker_fill(baker *b, const vat_header *header, sinew_bake *bake)
{
    sinew_vat *vat = &bake->vat;
    for (uint32_t i = 0; b->budget == 0 && i < b->take_count; i++)
        if (!sinew_baker_survey(b, &b->takes[i], NULL))
            return false;
    sinew_baker_set_codings(b);
    if (!sinew_bake_allocate_texels(bake))
        return false;
    *vat_header_of(vat) = *header;
    vat->frame_count = (uint32_t)header->frame_count;
    vat->socket_count = (uint32_t)header->socket_count;
    vat->joint_count = (uint32_t)header->joint_count;
    fill_bones(b, vat);
    filling f = {b, vat};
    for (f.t = b->takes; f.t < b->takes + b->take_count; f.t++)
        if (!fill_clip(&f))
            return false;
    return describe(b, bake) && sinew_vat_open(b->context, vat);
}
