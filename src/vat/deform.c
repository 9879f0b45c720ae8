/* Decoding vertices, a run and a frame at a time, in loops that compilers vectorise. */
#include "base/half.h"
#include "deform/mesh.h"
#include "vat/table.h"

enum { RUN = 64, CACHED_BONES = 256 };

/* What codes stand for, which decides their scale and their zero. */
typedef enum value_kind { OFFSETS, AXES, DIRECTIONS } value_kind;

static void load_codes(const sinew_vat *vat, const uint8_t *frame, const uint32_t *texels,
                       size_t count, rgba *codes)
{
    uint16_t shorts[4 * RUN];
    float *out = (float *)codes;
    if (vat->texel == SINEW_TEXEL_FLOAT) {
        for (size_t i = 0; i < count; i++)
            memcpy(&codes[i], frame + sizeof(rgba) * texels[i], sizeof(rgba));
    } else if (sinew_texel_bytes(vat->texel) == 4) {
        const size_t low = vat->texel == SINEW_TEXEL_SPLIT ? vat_layer_bytes(vat) : 0;
        for (size_t i = 0; i < count; i++)
            for (size_t c = 0, at = 4 * (size_t)texels[i]; c < 4; c++, at++)
                codes[i].at[c] = (float)(low ? frame[at] << 8 | frame[low + at] : frame[at]);
    } else {
        for (size_t i = 0; i < count; i++)
            memcpy(shorts + 4 * i, frame + 8 * (size_t)texels[i], 8);
        if (vat->texel == SINEW_TEXEL_HALF)
            for (size_t i = 0; i < 4 * count; i++)
                out[i] = half_to_float(shorts[i]);
        else
            for (size_t i = 0; i < 4 * count; i++)
                out[i] = shorts[i];
    }
}

static void mix_codes(const sinew_vat *vat, sinew_vat_texture texture, sinew_frames frames,
                      const uint32_t *texels, size_t count, rgba *codes)
{
    load_codes(vat, vat_frame_of(vat, texture, frames.first), texels, count, codes);
    if (frames.factor == 0)
        return;
    rgba later[RUN];
    load_codes(vat, vat_frame_of(vat, texture, frames.second), texels, count, later);
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < 4; c++)
            codes[i].at[c] = float_lerp(codes[i].at[c], later[i].at[c], frames.factor);
}

static void sum_texels(const sinew_vat *vat, const vat_instant *instant, sinew_vat_texture texture,
                       value_kind kind, const uint32_t *texels, size_t count, rgba *sums)
{
    memset(sums, 0, count * sizeof *sums);
    for (uint32_t clip = 0; clip < instant->count; clip++) {
        rgba codes[RUN], scale, zero;
        const float *scales = instant->clips[clip].coding->scale.at;
        const float *zeros = instant->clips[clip].coding->zero.at;
        for (int c = 0; c < 4; c++) {
            int own = kind == AXES ? 3 : c;
            scale.at[c] = instant->clips[clip].weight * (kind == DIRECTIONS ? 1 : scales[own]);
            zero.at[c] = kind == DIRECTIONS ? texel_levels(vat->texel) / 2 : zeros[own];
        }
        mix_codes(vat, texture, instant->clips[clip].frames, texels, count, codes);
        for (size_t i = 0; i < count; i++)
            for (int c = 0; c < 4; c++)
                sums[i].at[c] += scale.at[c] * (codes[i].at[c] - zero.at[c]);
    }
}

/* Consecutive vertices, and the texel that each one's address names. */
typedef struct run {
    size_t count;
    uint32_t texels[RUN];
    const float *rest;
    float *out;
    size_t rest_stride, out_stride;
} run;

static bool find_texels(const sinew_vec2 *addresses, uint32_t width, uint32_t height, run *r)
{
    for (size_t i = 0; i < r->count; i++) {
        /* Rounded, since an importer may have stored the whole numbers loosely. */
        float column = addresses[i].x + 0.5f, row = addresses[i].y + 0.5f;
        if (!(column >= 0 && column < (float)width && row >= 0 && row < (float)height))
            return false;
        r->texels[i] = (uint32_t)(int32_t)row * width + (uint32_t)(int32_t)column;
    }
    return true;
}

static void offset_vertices(const sinew_vat *vat, const vat_instant *instant, const run *r)
{
    rgba sums[RUN];
    sum_texels(vat, instant, SINEW_VAT_MOTION, OFFSETS, r->texels, r->count, sums);
    for (size_t i = 0; i < r->count; i++)
        vec3_store(r->out + i * r->out_stride,
                   vec3_add(vec3_load(r->rest + i * r->rest_stride), vec3_load(sums[i].at)));

    for (uint32_t texture = SINEW_VAT_NORMALS, row = ROW_NORMAL; row + 3 <= r->out_stride;
         texture++, row += 3) {
        bool baked = texture < vat->texture_count;
        if (baked)
            sum_texels(vat, instant, texture, DIRECTIONS, r->texels, r->count, sums);
        for (size_t i = 0; i < r->count; i++)
            vec3_store(
                r->out + i * r->out_stride + row,
                vec3_normalize(vec3_load(baked ? sums[i].at : r->rest + i * r->rest_stride + row)));
    }
}

/* Each is a matrix less the identity, by columns. A bone's place is its index, wrapped. */
typedef struct bone_cache {
    uint32_t bones[CACHED_BONES];
    rgba columns[CACHED_BONES][4];
} bone_cache;

static void walk_chain(const sinew_vat *vat, const vat_instant *instant, uint32_t bone,
                       rgba columns[4])
{
    const vat_transform *joints = vat_record_of(vat, 0)->transforms + vat->socket_count;
    sinew_affine matrix = vat_bind_of(vat, bone)->matrix;
    for (int32_t joint = (int32_t)vat_bind_of(vat, bone)->joint; joint >= 0;
         joint = (int32_t)joints[joint].parent) {
        sinew_transform local = sinew_vat_transform_at(vat, instant, vat->socket_count + joint);
        sinew_affine step = sinew_affine_from_transform(&local);
        matrix = sinew_affine_mul(&step, &matrix);
    }
    for (int column = 0; column < 4; column++) {
        columns[column] = (rgba){{0}};
        for (int row = 0; row < 3; row++)
            columns[column].at[row] = matrix.m[row][column] - (float)(row == column);
    }
}

static const rgba *find_bone(const sinew_vat *vat, const vat_instant *instant, bone_cache *cache,
                             uint32_t bone)
{
    rgba *columns = cache->columns[bone % CACHED_BONES];
    if (cache->bones[bone % CACHED_BONES] == bone)
        return columns;
    cache->bones[bone % CACHED_BONES] = bone;
    const uint32_t first = VAT_BONE_TEXELS * bone,
                   texels[] = {first, first + 1, first + 2, first + 3};
    if (instant->count > 1 && vat->joint_count > 0) {
        walk_chain(vat, instant, bone, columns);
    } else {
        sum_texels(vat, instant, SINEW_VAT_MOTION, AXES, texels, 3, columns);
        sum_texels(vat, instant, SINEW_VAT_MOTION, OFFSETS, texels + 3, 1, columns + 3);
    }
    return columns;
}

static void carry(const rgba change[4], const float *rest, size_t layout, float *out)
{
    sinew_affine m = affine_from_columns(vec3_load(change[0].at), vec3_load(change[1].at),
                                         vec3_load(change[2].at), vec3_load(change[3].at));
    vec3_store(out, vec3_add(vec3_load(rest), affine_point(&m, vec3_load(rest))));
    if (layout == SINEW_LAYOUT_POSITION)
        return;
    for (int i = 0; i < 3; i++)
        m.m[i][i] += 1;
    vec3_store(out + ROW_NORMAL, sinew_affine_normal(&m, vec3_load(rest + ROW_NORMAL)));
    if (layout == SINEW_LAYOUT_TANGENT)
        vec3_store(out + ROW_TANGENT,
                   vec3_normalize(affine_direction(&m, vec3_load(rest + ROW_TANGENT))));
}

static bool skin_vertices(const sinew_vat *vat, const vat_instant *instant, bone_cache *cache,
                          const run *r)
{
    const size_t texel_count = (size_t)vat_header_of(vat)->influence_texels;
    for (size_t i = 0; i < r->count; i++) {
        if (r->texels[i] + texel_count > (size_t)vat->table_width * vat->table_height)
            return false;
        const float *influences = (const float *)(vat->table + r->texels[i]);
        rgba change[4] = {{{0}}};
        for (const float *at = influences; at < influences + 4 * texel_count; at++) {
            if (!(*at >= 0 && *at < (float)vat->bone_count))
                return false;
            int32_t bone = (int32_t)*at;
            float weight = 2 * (*at - (float)bone);
            if (weight == 0)
                break;
            const rgba *columns = find_bone(vat, instant, cache, (uint32_t)bone);
            for (int column = 0; column < 4; column++)
                for (int c = 0; c < 4; c++)
                    change[column].at[c] += weight * columns[column].at[c];
        }
        carry(change, r->rest + i * r->rest_stride, r->out_stride, r->out + i * r->out_stride);
    }
    return true;
}

bool sinew_vat_deform_at(const sinew_vat *vat, const vat_instant *instant,
                         const sinew_vat_vertices *mesh, sinew_layout layout, float *vertices)
{
    bone_cache cache;
    memset(cache.bones, 0xFF, sizeof cache.bones);
    run r = {.rest_stride = mesh->layout, .out_stride = layout};
    for (size_t first = 0; first < mesh->count; first += RUN) {
        r.count = SINEW_MIN(RUN, mesh->count - first);
        r.rest = mesh->rest + first * mesh->layout;
        r.out = vertices + first * layout;
        if (vat->bone_count > 0) {
            if (!find_texels(mesh->addresses + first, vat->table_width, vat->table_height, &r) ||
                !skin_vertices(vat, instant, &cache, &r))
                return false;
        } else {
            if (!find_texels(mesh->addresses + first, vat->width, vat->rows_per_frame, &r))
                return false;
            offset_vertices(vat, instant, &r);
        }
        for (size_t i = 0; layout == SINEW_LAYOUT_TANGENT && i < r.count; i++)
            r.out[i * layout + ROW_TANGENT_SIGN] = r.rest[i * r.rest_stride + ROW_TANGENT_SIGN];
    }
    return true;
}

bool sinew_vat_deform(const sinew_vat *vat, const sinew_vat_moment *moment,
                      const sinew_vat_vertices *mesh, sinew_layout layout, float *vertices)
{
    vat_instant instant;
    return is_layout(layout) && is_layout(mesh->layout) && layout <= mesh->layout &&
           sinew_vat_find_instant(vat, moment, &instant) &&
           sinew_vat_deform_at(vat, &instant, mesh, layout, vertices);
}
