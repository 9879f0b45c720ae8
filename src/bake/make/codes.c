/* From a posed figure to the codes that texels hold, and back. */
#include "bake/make/baker.h"
#include "bake/rounding.h"

/* The bone's matrix less the identity, which is exactly 0 where it is as it placed the mesh. */
static sinew_affine find_change(const baker *b, const bench *own, const bone *which)
{
    const sinew_affine *now = &own->figure.palette[which->matrix];
    sinew_affine change;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            change.m[row][column] =
                now->m[row][column] - b->static_palette[which->matrix].m[row][column];
    return sinew_affine_mul(&change, &which->undo);
}

static void include_value(value_range *range, int component, float value)
{
    range->least.at[component] = SINEW_MIN(range->least.at[component], value);
    range->most.at[component] = SINEW_MAX(range->most.at[component], value);
}

static void survey_bones(const baker *b, bench *own)
{
    for (const bone *which = b->bones; which < b->bones + b->bone_count; which++) {
        const sinew_affine change = find_change(b, own, which);
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                include_value(&own->range, column == 3 ? row : 3, change.m[row][column]);
    }
}

static void survey_offsets(const baker *b, bench *own)
{
    const float *positions = sinew_baker_deform(own, SINEW_LAYOUT_POSITION),
                *rest = b->rest_positions;
    float *offsets = own->frames[0].positions;
    for (size_t i = 0, count = 3 * (size_t)baker_vertex_count(b); i < count; i++)
        offsets[i] = positions[i] - rest[i];
    const sinew_box box = b->loops->bound(offsets, baker_vertex_count(b));
    const float corners[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    for (int i = 0; i < 6; i++)
        include_value(&own->range, i % 3, corners[i]);
}

typedef struct surveying {
    const baker *b;
    const take *t;
    const time_list *times;
} surveying;

static void survey_time(void *data, uint32_t index, uint32_t worker)
{
    const surveying *s = data;
    bench *own = &s->b->benches[worker];
    sinew_baker_pose(s->b, own, s->t,
                     s->times ? s->times->items[index] : take_frame_time(s->t, index).sampled,
                     NULL);
    (s->b->bone_count > 0 ? survey_bones : survey_offsets)(s->b, own);
}

bool sinew_baker_survey(baker *b, take *t, const time_list *times)
{
    bench *end = b->benches + sinew_worker_count(b->context);
    for (bench *own = b->benches; own < end; own++)
        own->range = (value_range){0};
    if (!sinew_baker_run(b, "surveying", t, survey_time, &(surveying){b, t, times},
                         times ? times->count : t->frame_count))
        return false;
    t->range = (value_range){0};
    for (const bench *own = b->benches; own < end; own++) {
        for (int c = 0; c < 4; c++) {
            include_value(&t->range, c, own->range.least.at[c]);
            include_value(&t->range, c, own->range.most.at[c]);
        }
    }
    return floats_are_finite(&t->range, 8) ||
           sinew_fail(b->context, "clip \"%s\" is too large for floats", t->info.name);
}

/* Halves span -1 to 1. Whole numbers span the range, with one of them exactly at 0. */
static void set_coding(sinew_texel texel, float least, float most, int component,
                       vat_coding *coding)
{
    const float levels = texel_levels(texel), largest = fmaxf(-least, most);
    float scale = texel == SINEW_TEXEL_FLOAT ? 1 : largest, zero = 0;
    if (levels > 0 && component == 3) { /* even about 0, for other axes to negate */
        zero = floorf(levels / 2);
        scale = largest / zero;
    } else if (levels > 0 && largest > 0) {
        scale = (most - least) / (levels - 1);
        zero = ceilf(-least / scale);
    }
    coding->scale.at[component] = scale > 1e-30f ? scale : 1;
    coding->zero.at[component] = scale > 1e-30f || component == 3 ? zero : 0;
}

/* Frames that fall between the times of a survey may reach further, and whole numbers would cut
 * them. */
static value_range widen(value_range range, sinew_texel texel)
{
    const float factor = texel_levels(texel) == 0 ? 1 : texel == SINEW_TEXEL_UNORM8 ? 1.02f : 1.25f;
    for (int c = 0; c < 4; c++) {
        const float more = (factor - 1) / 2 * (range.most.at[c] - range.least.at[c]);
        range.least.at[c] -= more;
        range.most.at[c] += more;
    }
    return range;
}

void sinew_baker_set_codings(baker *b)
{
    const sinew_texel texel = b->storage.texel;
    for (take *t = b->takes; t < b->takes + b->take_count; t++) {
        const value_range widened = widen(t->range, b->budget > 0 ? texel : SINEW_TEXEL_FLOAT),
                          *r = &widened;
        set_coding(texel, r->least.at[3], r->most.at[3], 3, &t->coding);
        /* A bone's origin has room to make up for the rounding of its axes. */
        bool rounds_axes = texel_levels(texel) > 0 && r->least.at[3] < r->most.at[3];
        float room = rounds_axes ? t->coding.scale.at[3] / 2 * b->pivot_reach : 0;
        for (int c = 0; c < 3; c++)
            set_coding(texel, r->least.at[c] - room, r->most.at[c] + room, c, &t->coding);
    }
}

static float opaque(sinew_texel texel)
{
    return fmaxf(texel_levels(texel), 1);
}

/* Already rounded. The origin takes up what that does to the axes, as seen from the pivot. */
static void code_bones(const baker *b, bench *own, const vat_coding *coding)
{
    const sinew_texel texel = b->storage.texel;
    const float *scale = coding->scale.at, *zero = coding->zero.at;
    for (uint32_t i = 0; i < b->bone_count; i++) {
        const sinew_affine change = find_change(b, own, &b->bones[i]);
        const float pivot[3] = {b->bones[i].pivot.x, b->bones[i].pivot.y, b->bones[i].pivot.z};
        rgba *codes = own->codes + (size_t)VAT_BONE_TEXELS * i;
        for (int row = 0; row < 3; row++) {
            float origin = change.m[row][3];
            for (int column = 0; column < 3; column++) {
                float value = change.m[row][column];
                float code = round_code(texel, value / scale[3] + zero[3], 2 * zero[3]);
                codes[column].at[row] = code;
                origin += (value - (code - zero[3]) * scale[3]) * pivot[column];
            }
            codes[3].at[row] =
                round_code(texel, origin / scale[row] + zero[row], texel_levels(texel));
        }
        for (int column = 0; column < VAT_BONE_TEXELS; column++)
            codes[column].at[3] = opaque(texel);
    }
}

void sinew_baker_code(const baker *b, bench *own, const take *t, sinew_vat_texture texture,
                      const float *vertices, sinew_layout layout)
{
    if (b->bone_count > 0) {
        code_bones(b, own, &t->coding);
        return;
    }
    const bool is_offset = texture == SINEW_VAT_MOTION;
    const float middle = texel_levels(b->storage.texel) / 2, alpha = opaque(b->storage.texel);
    sinew_vec3 factor = vec3_scale((sinew_vec3){1, 1, 1}, fmaxf(middle, 1));
    sinew_vec3 zero = {middle, middle, middle};
    if (is_offset) {
        const float *scale = t->coding.scale.at;
        factor = (sinew_vec3){1 / scale[0], 1 / scale[1], 1 / scale[2]};
        zero = vec3_load(t->coding.zero.at);
    }
    const uint32_t *slot_vertices = b->slot_vertices;
    const float *rest = b->rest_positions, *first = vertices + 3 * (size_t)texture;
    rgba *codes = own->codes;
    for (size_t slot = 0, count = b->slot_count; slot < count; slot++) {
        const size_t vertex = slot_vertices[slot];
        sinew_vec3 value = vec3_load(first + vertex * layout);
        if (is_offset)
            value = vec3_sub(value, vec3_load(rest + 3 * vertex));
        value = vec3_add(vec3_mul(value, factor), zero);
        codes[slot] = (rgba){{value.x, value.y, value.z, alpha}};
    }
}

static void decode_offsets(const baker *b, bench *own, const vat_coding *coding, float *positions)
{
    const sinew_texel texel = b->storage.texel;
    const float levels = texel_levels(texel);
    float *codes = (float *)own->codes;
    for (size_t i = 0, count = 4 * (size_t)b->slot_count; i < count; i++)
        codes[i] = round_code(texel, codes[i], levels);
    const sinew_vec3 scale = vec3_load(coding->scale.at), zero = vec3_load(coding->zero.at);
    for (size_t v = 0, count = baker_vertex_count(b); v < count; v++) {
        sinew_vec3 code = vec3_load(codes + 4 * (size_t)b->vertex_slots[v]);
        vec3_store(positions + 3 * v, vec3_add(vec3_load(b->rest_positions + 3 * v),
                                               vec3_mul(scale, vec3_sub(code, zero))));
    }
}

/* With the model's own kernels, which are many times faster than a bake's decoder. */
static void decode_bones(const baker *b, bench *own, const vat_coding *coding, float *positions)
{
    sinew_affine *palette = own->figure.palette;
    for (uint32_t i = 0; i < b->model->info.matrix_count; i++) {
        if (b->matrix_bones[i] == SINEW_NONE)
            continue;
        const rgba *codes = own->codes + (size_t)VAT_BONE_TEXELS * b->matrix_bones[i];
        sinew_affine matrix = AFFINE_IDENTITY;
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++) {
                int c = column == 3 ? row : 3;
                matrix.m[row][column] +=
                    coding->scale.at[c] * (codes[column].at[row] - coding->zero.at[c]);
            }
        palette[i] = sinew_affine_mul(&matrix, &b->static_palette[i]);
    }
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_POSITION;
    options.skinning = SINEW_SKINNING_LINEAR;
    sinew_model_deform(b->model, palette, b->static_channels, &options, positions);
}

void sinew_baker_rehearse(const baker *b, bench *own, const take *t, decoded_frame *frame)
{
    frame->root = sinew_baker_pose(b, own, t, frame->at.sampled, NULL);
    const float *vertices =
        b->bone_count > 0 ? NULL : sinew_baker_deform(own, SINEW_LAYOUT_POSITION);
    sinew_baker_code(b, own, t, SINEW_VAT_MOTION, vertices, SINEW_LAYOUT_POSITION);
    (b->bone_count > 0 ? decode_bones : decode_offsets)(b, own, &t->coding, frame->positions);
}
