/* A bake in another engine's axes. They only swap, mirror and scale, so codes trade places and
 * signs, and the unit goes to the table. */
#include "bake/bake.h"

static bool mirrors(engine_axes axes)
{
    bool swaps = (axes.sources[0] + 1) % 3 != axes.sources[1];
    return swaps != (axes.signs[0] * axes.signs[1] * axes.signs[2] < 0);
}

engine_axes sinew_axes_invert(engine_axes axes)
{
    engine_axes inverse = {.unit = 1 / axes.unit};
    for (uint8_t i = 0; i < 3; i++) {
        inverse.sources[axes.sources[i]] = i;
        inverse.signs[axes.sources[i]] = axes.signs[i];
    }
    return inverse;
}

static void change_vector(void *vector, engine_axes axes, float factor)
{
    float *xyz = vector, before[3] = {xyz[0], xyz[1], xyz[2]};
    for (int i = 0; i < 3; i++)
        xyz[i] = before[axes.sources[i]] * (float)axes.signs[i] * factor + 0.0f; /* never -0 */
}

static engine_axes without_signs(engine_axes axes)
{
    memset(axes.signs, 1, sizeof axes.signs);
    return axes;
}

sinew_box sinew_box_change_axes(sinew_box box, engine_axes axes)
{
    change_vector(&box.min, axes, axes.unit);
    change_vector(&box.max, axes, axes.unit);
    return (sinew_box){vec3_min(box.min, box.max), vec3_max(box.min, box.max)};
}

static void change_matrix(sinew_affine *matrix, engine_axes axes)
{
    const sinew_affine before = *matrix;
    for (int row = 0; row < 3; row++) {
        memcpy(matrix->m[row], before.m[axes.sources[row]], sizeof matrix->m[row]);
        change_vector(matrix->m[row], axes, axes.signs[row]);
        matrix->m[row][3] *= (float)axes.signs[row] * axes.unit;
    }
}

sinew_vec4 sinew_root_change_axes(sinew_vec4 root, engine_axes axes)
{
    change_vector(&root, axes, axes.unit);
    root.w = mirrors(axes) ? 0 - root.w : root.w;
    return root;
}

static void change_record(vat_record *record, uint32_t transform_count, engine_axes axes)
{
    const float handedness = mirrors(axes) ? -1 : 1;
    record->root = sinew_root_change_axes(record->root, axes);
    for (vat_transform *t = record->transforms; t < record->transforms + transform_count; t++) {
        change_vector(&t->translation, axes, axes.unit);
        change_vector(&t->rotation, axes, handedness);
        change_vector(&t->scale, without_signs(axes), 1);
    }
}

/* A component's bits, whatever its type. */
static uint32_t load_code(const sinew_vat *vat, const uint8_t *texel, size_t component)
{
    size_t bytes = sinew_texel_bytes(vat->texel) / 4;
    uint32_t code = 0;
    memcpy(&code, texel + component * bytes, bytes);
    return vat->texel == SINEW_TEXEL_SPLIT ? code << 8 | texel[vat_layer_bytes(vat) + component]
                                           : code;
}

static void store_code(const sinew_vat *vat, uint8_t *texel, size_t component, uint32_t code)
{
    size_t bytes = sinew_texel_bytes(vat->texel) / 4;
    if (vat->texel == SINEW_TEXEL_SPLIT) {
        texel[vat_layer_bytes(vat) + component] = (uint8_t)code;
        code >>= 8;
    }
    memcpy(texel + component * bytes, &code, bytes);
}

/* A whole-numbered code is negated by taking it from `ceiling`. */
static uint32_t negate_code(sinew_texel texel, uint32_t code, uint32_t ceiling)
{
    return texel == SINEW_TEXEL_HALF    ? code ^ 1U << 15
           : texel == SINEW_TEXEL_FLOAT ? code ^ 1U << 31
                                        : ceiling - SINEW_MIN(code, ceiling);
}

/* `count` texels, which for a bone's three axes also trade places among themselves. */
static void change_texels(const sinew_vat *vat, uint8_t *first, size_t count, engine_axes axes)
{
    const size_t size = sinew_texel_bytes(vat->texel);
    const uint32_t ceiling = (uint32_t)texel_levels(vat->texel) & (count == 3 ? ~1U : ~0U);
    uint32_t codes[3][3];
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            codes[i][c] = load_code(vat, first + i * size, c);
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 3; c++) {
            uint32_t code = codes[count == 3 ? axes.sources[i] : 0][axes.sources[c]];
            bool negated = axes.signs[c] * (count == 3 ? axes.signs[i] : 1) < 0;
            store_code(vat, first + i * size, c,
                       negated ? negate_code(vat->texel, code, ceiling) : code);
        }
    }
}

static void change_frame(const sinew_vat *vat, uint8_t *frame, engine_axes axes)
{
    const size_t size = sinew_texel_bytes(vat->texel);
    for (size_t bone = 0; bone < vat->bone_count; bone++) {
        change_texels(vat, frame + VAT_BONE_TEXELS * bone * size, 3, axes);
        change_texels(vat, frame + (VAT_BONE_TEXELS * bone + 3) * size, 1, axes);
    }
    for (size_t i = 0; vat->bone_count == 0 && i < (size_t)vat->width * vat->rows_per_frame; i++)
        change_texels(vat, frame + i * size, 1, axes);
}

vat_coding sinew_coding_change_axes(vat_coding coding, sinew_texel texel, engine_axes axes)
{
    change_vector(&coding.scale, without_signs(axes), axes.unit);
    change_vector(&coding.zero, without_signs(axes), 1);
    for (int i = 0; i < 3; i++)
        if (axes.signs[i] < 0)
            coding.zero.at[i] = texel_levels(texel) - coding.zero.at[i];
    return coding;
}

void sinew_vat_change_axes(const sinew_vat *vat, engine_axes axes)
{
    const engine_axes same = GLTF_AXES;
    if (memcmp(axes.sources, same.sources, 3) == 0 && memcmp(axes.signs, same.signs, 3) == 0 &&
        axes.unit == same.unit)
        return;
    for (vat_clip *clip = vat_clip_of(vat, 0); clip < vat_clip_of(vat, vat->clip_count); clip++)
        clip->coding = sinew_coding_change_axes(clip->coding, vat->texel, axes);
    for (uint32_t bone = 0; vat->joint_count > 0 && bone < vat->bone_count; bone++)
        change_matrix(&vat_bind_of(vat, bone)->matrix, axes);
    for (uint32_t frame = 0; frame < vat->frame_count; frame++) {
        change_record(vat_record_of(vat, frame), vat->socket_count + vat->joint_count, axes);
        for (uint32_t texture = 0; texture < vat->texture_count; texture++)
            change_frame(vat, vat_frame_of(vat, texture, frame), axes);
    }
}
