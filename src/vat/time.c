/* From times to frames, and what the table keeps for each frame. */
#include "vat/table.h"

float sinew_vat_wrap(const sinew_vat *vat, uint32_t clip, double seconds)
{
    if (clip >= vat->clip_count)
        return 0;
    const vat_clip *c = vat_clip_of(vat, clip);
    if (c->loops == 0 || c->period == 0)
        return seconds > 0 ? (float)SINEW_MIN(seconds, c->end) : 0;
    double wrapped = double_is_finite(seconds) ? fmod(seconds, c->period) : 0;
    return (float)(wrapped < 0 ? wrapped + c->period : wrapped);
}

static sinew_frames search_times(const sinew_vat *vat, uint32_t first, uint32_t last, float time)
{
    for (uint32_t high = last; first < high;) {
        uint32_t middle = (first + high + 1) / 2;
        if (vat_record_of(vat, middle)->time <= time)
            first = middle;
        else
            high = middle - 1;
    }
    uint32_t second = SINEW_MIN(first + 1, last);
    float from = vat_record_of(vat, first)->time, to = vat_record_of(vat, second)->time;
    return (sinew_frames){first, second, share_or_zero((time - from) / (to - from))};
}

sinew_frames sinew_vat_locate(const sinew_vat *vat, uint32_t clip, float seconds)
{
    if (clip >= vat->clip_count)
        return (sinew_frames){0};
    const vat_clip *c = vat_clip_of(vat, clip);
    uint32_t first = (uint32_t)c->first_frame, steps = (uint32_t)c->frame_count - 1;
    float time = float_clamp(seconds, 0, c->period);
    if (c->uneven != 0)
        return search_times(vat, first, first + steps, time);
    double place = time > 0 ? (double)time / c->period * steps : 0;
    uint32_t step = (uint32_t)place;
    return (sinew_frames){first + step, first + SINEW_MIN(step + 1, steps), (float)(place - step)};
}

static bool add_clip(const sinew_vat *vat, uint32_t clip, float seconds, float weight,
                     vat_instant *instant)
{
    if (weight == 0)
        return true;
    if (clip >= vat->clip_count)
        return false;
    instant->clips[instant->count].frames = sinew_vat_locate(vat, clip, seconds);
    instant->clips[instant->count].coding = &vat_clip_of(vat, clip)->coding;
    instant->clips[instant->count++].weight = weight;
    return true;
}

bool sinew_vat_find_instant(const sinew_vat *vat, const sinew_vat_moment *moment,
                            vat_instant *instant)
{
    float fade = float_clamp(moment->fade, 0, 1);
    *instant = (vat_instant){0};
    return add_clip(vat, moment->clip, moment->seconds, 1 - fade, instant) &&
           add_clip(vat, moment->next_clip, moment->next_seconds, fade, instant);
}

static sinew_transform mix(sinew_transform a, sinew_transform b, float share)
{
    float side = quat_dot(a.rotation, b.rotation) < 0 ? -1 : 1;
    sinew_quat sum =
        quat_add(quat_scale(a.rotation, 1 - share), quat_scale(b.rotation, side * share));
    return (sinew_transform){vec3_lerp(a.translation, b.translation, share), quat_normalize(sum),
                             vec3_lerp(a.scale, b.scale, share)};
}

static sinew_transform kept(const sinew_vat *vat, uint32_t frame, uint32_t index)
{
    const vat_transform *t = &vat_record_of(vat, frame)->transforms[index];
    return (sinew_transform){t->translation, t->rotation, t->scale};
}

static sinew_transform played(const sinew_vat *vat, sinew_frames frames, uint32_t index)
{
    return mix(kept(vat, frames.first, index), kept(vat, frames.second, index), frames.factor);
}

sinew_transform sinew_vat_transform_at(const sinew_vat *vat, const vat_instant *instant,
                                       uint32_t index)
{
    sinew_transform first = played(vat, instant->clips[0].frames, index);
    return instant->count == 1
               ? first
               : mix(first, played(vat, instant->clips[1].frames, index), instant->clips[1].weight);
}

sinew_transform sinew_vat_socket(const sinew_vat *vat, const sinew_vat_moment *moment,
                                 uint32_t socket)
{
    vat_instant instant;
    return socket < vat->socket_count && sinew_vat_find_instant(vat, moment, &instant)
               ? sinew_vat_transform_at(vat, &instant, socket)
               : TRANSFORM_IDENTITY;
}

sinew_vec4 sinew_vat_root(const sinew_vat *vat, uint32_t clip, float seconds)
{
    if (clip >= vat->clip_count)
        return (sinew_vec4){0};
    sinew_frames frames = sinew_vat_locate(vat, clip, seconds);
    sinew_vec4 a = vat_record_of(vat, frames.first)->root,
               b = vat_record_of(vat, frames.second)->root;
    return (sinew_vec4){float_lerp(a.x, b.x, frames.factor), float_lerp(a.y, b.y, frames.factor),
                        float_lerp(a.z, b.z, frames.factor), float_lerp(a.w, b.w, frames.factor)};
}
