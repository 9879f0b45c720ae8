#include "base/half.h"
#include "base/math.h"

#include <sinew/vat.h>

sinew_vat_frames sinew_vat_locate(const sinew_vat_clip *clip, float seconds)
{
    uint32_t last = clip->frame_count > 0 ? clip->frame_count - 1 : 0;
    double along =
        clip->period > 0 ? float_clamp(seconds, 0, clip->period) / (double)clip->period : 0;
    double position = along > 0 ? along * last : 0;
    uint32_t frame = (uint32_t)position;
    return (sinew_vat_frames){clip->first_frame + frame,
                              clip->first_frame + SINEW_MIN(frame + 1, last),
                              (float)(position - frame)};
}

/* The same texel of two frames. */
typedef struct frame_pair {
    const char *first, *second;
    float factor;
} frame_pair;

static frame_pair pair_in(const sinew_vat *vat, const void *texture, sinew_vat_frames frames)
{
    size_t frame_bytes = (size_t)vat->width * vat->rows_per_frame * vat->texel;
    return (frame_pair){(const char *)texture + frames.first * frame_bytes,
                        (const char *)texture + frames.second * frame_bytes, frames.factor};
}

static SINEW_ALWAYS_INLINE sinew_vec3 fetch(const sinew_vat *vat, frame_pair pair, size_t index)
{
    float both[8], mixed[4];
    if (vat->texel == SINEW_TEXEL_HALF) {
        uint16_t halves[8];
        memcpy(halves, pair.first + index * SINEW_TEXEL_HALF, SINEW_TEXEL_HALF);
        memcpy(halves + 4, pair.second + index * SINEW_TEXEL_HALF, SINEW_TEXEL_HALF);
        for (int i = 0; i < 8; i++)
            both[i] = half_to_float(halves[i]);
    } else {
        memcpy(both, pair.first + index * SINEW_TEXEL_FLOAT, SINEW_TEXEL_FLOAT);
        memcpy(both + 4, pair.second + index * SINEW_TEXEL_FLOAT, SINEW_TEXEL_FLOAT);
    }
    for (int i = 0; i < 4; i++)
        mixed[i] = float_lerp(both[i], both[i + 4], pair.factor);
    return vec3_load(mixed);
}

bool sinew_vat_sample(const sinew_vat *vat, const sinew_vat_clip *clip, float seconds,
                      const sinew_vec3 *rest, const sinew_vec2 *addresses, uint32_t count,
                      sinew_layout layout, float *vertices)
{
    bool with_normals = layout == SINEW_LAYOUT_NORMAL;
    if ((!with_normals && layout != SINEW_LAYOUT_POSITION) || clip->frame_count == 0 ||
        (uint64_t)clip->first_frame + clip->frame_count > vat->frame_count)
        return false;
    sinew_vat_frames frames = sinew_vat_locate(clip, seconds);
    frame_pair offsets = pair_in(vat, vat->offsets, frames);
    frame_pair normals = with_normals ? pair_in(vat, vat->normals, frames) : offsets;

    for (uint32_t i = 0; i < count; i++, vertices += layout) {
        /* Rounded, since an importer may have stored the whole numbers loosely. */
        float column = addresses[i].x + 0.5f, row = addresses[i].y + 0.5f;
        if (!(column >= 0 && column < (float)vat->width && row >= 0 &&
              row < (float)vat->rows_per_frame))
            return false;
        size_t texel = (size_t)(uint32_t)row * vat->width + (uint32_t)column;
        sinew_vec3 offset = vec3_mul(fetch(vat, offsets, texel), clip->scale);
        vec3_store(vertices, vec3_add(rest[i], offset));
        if (with_normals)
            vec3_store(vertices + 3, vec3_normalize(fetch(vat, normals, texel)));
    }
    return true;
}
