#include "playback.h"

#include "names.h"
#include "render/vectors.h"

layer layer_of(uint32_t clip)
{
    return (layer){clip, LAYER_BLEND, SINEW_NONE, 1, 1, true};
}

/* A single pose would look as if nothing played. A plain idle or walk shows a character best. */
static float appeal_of(sinew_clip_info clip)
{
    const float plainness = 1 / (float)(strlen(clip.name) + 1);
    if (clip.period < 0.2f)
        return -1;
    if (text_matches(clip.name, "idle"))
        return 1 + plainness;
    return text_matches(clip.name, "walk") ? plainness : 0;
}

playback playback_start(const asset *a)
{
    uint32_t best = a->subject.clip_count > 0 ? 0 : SINEW_NONE;
    for (uint32_t i = 1; i < a->subject.clip_count; i++)
        if (appeal_of(asset_clip(a, i)) > appeal_of(asset_clip(a, best)))
            best = i;
    return (playback){{layer_of(best)}, 1, .speed = 1, .playing = true};
}

void playback_carry_over(playback *p, const asset *from, const asset *to)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->layer_count; i++) {
        layer l = p->layers[i];
        const bool was_clip = l.clip != SINEW_NONE || from->subject.clip_count == 0;
        l.clip = asset_match_clip(from, l.clip, to);
        l.mask = asset_match_joint(from, l.mask, to);
        if (!was_clip || l.clip != SINEW_NONE)
            p->layers[kept++] = l;
        else if (i == 0)
            p->layers[kept++] = playback_start(to).layers[0];
    }
    p->layer_count = kept;
}

float playback_length(const playback *p, const asset *a)
{
    const sinew_clip_info clip = asset_clip(a, p->layers->clip);
    return p->mode == SINEW_PLAY_LOOP ? clip.period : clip.end;
}

/* A loop that is exactly at its end shows that, so that the last frame can be looked at. */
static float fold(double time, double length, uint32_t mode)
{
    if (length <= 0 || mode == SINEW_PLAY_ONCE || time == length)
        return (float)fmin(fmax(time, 0), length);
    const double lap = mode == SINEW_PLAY_LOOP ? length : 2 * length,
                 within = time - floor(time / lap) * lap;
    return (float)(within > length ? lap - within : within);
}

float playback_seconds(const playback *p, const asset *a, uint32_t layer_index)
{
    const layer *l = &p->layers[layer_index];
    const float length = playback_length(p, a), lead = fold(p->clock, length, p->mode),
                period = asset_clip(a, l->clip).period;
    if (layer_index == 0)
        return lead;
    return l->in_step && length > 0 ? lead / length * period
                                    : fold(p->clock * l->speed, period, SINEW_PLAY_LOOP);
}

void playback_choose(playback *p, uint32_t clip)
{
    p->layers->clip = clip;
    p->clock = 0;
    p->playing = p->playing || p->mode == SINEW_PLAY_ONCE;
}

static bool is_over(const playback *p, const asset *a)
{
    return p->mode == SINEW_PLAY_ONCE &&
           (p->speed < 0 ? p->clock <= 0 : p->clock >= playback_length(p, a));
}

void playback_toggle(playback *p, const asset *a)
{
    p->playing = !p->playing;
    if (p->playing && is_over(p, a))
        p->clock = p->speed < 0 ? playback_length(p, a) : 0;
}

void playback_advance(playback *p, const asset *a, double seconds)
{
    p->clock += seconds * p->speed;
    if (is_over(p, a)) {
        p->clock = playback_seconds(p, a, 0);
        p->playing = false;
    }
}

void playback_step(playback *p, const asset *a, int way)
{
    const float rate = asset_frame_rate(a, p->layers->clip), length = playback_length(p, a),
                now = playback_seconds(p, a, 0), slack = 0.05f;
    const float frame = way > 0 ? floorf(now * rate + slack) + 1 : ceilf(now * rate - slack) - 1;
    const bool wraps = p->mode == SINEW_PLAY_LOOP && (way > 0 ? length - now : now) * rate < slack;
    p->playing = false;
    playback_seek(p, a, !wraps ? frame / rate : way > 0 ? 0 : length);
}

void playback_seek(playback *p, const asset *a, float seconds)
{
    p->clock = fminf(fmaxf(seconds, 0), playback_length(p, a));
}

static void sample(const asset *a, uint32_t clip, float seconds, sinew_pose *pose)
{
    if (clip == SINEW_NONE)
        sinew_pose_reset(pose);
    else
        sinew_clip_sample(sinew_model_clip(a->subject.model, clip), seconds, pose);
}

/* What is added is how the clip differs from its own first frame. */
static void lay_over(const layer *l, sinew_context *context, const asset *a, sinew_pose *own,
                     sinew_pose *spare, sinew_pose *out)
{
    sinew_mask *mask = l->mask == SINEW_NONE ? NULL : sinew_mask_create(context, a->skeleton);
    if (mask)
        sinew_mask_set_branch(mask, l->mask, 1);
    if (l->kind == LAYER_ADD) {
        sample(a, l->clip, 0, spare);
        sinew_pose_subtract(own, spare, own);
        sinew_pose_add(out, own, l->weight, mask, out);
    } else {
        sinew_pose_lerp(out, own, l->weight, mask, out);
    }
    sinew_mask_destroy(mask);
}

sinew_vec3 playback_mix(const playback *p, sinew_context *context, const asset *a,
                        sinew_pose *const *spares, sinew_pose *out)
{
    float weights[MOST_LAYERS], total = 0;
    sinew_vec3 anchor = asset_motion(a, SINEW_NONE)->anchors[0];
    for (uint32_t i = 0; i < p->layer_count; i++) {
        const layer *l = &p->layers[i];
        const float seconds = playback_seconds(p, a, i);
        sample(a, l->clip, seconds, spares[i]);
        weights[i] = l->kind == LAYER_BLEND ? fmaxf(l->weight, 0) : 0;
        total += weights[i];
        if (weights[i] > 0)
            anchor = between(anchor, motion_anchor(asset_motion(a, l->clip), seconds),
                             weights[i] / total);
    }
    sinew_pose_average((const sinew_pose *const *)spares, weights, p->layer_count, true, out);
    for (uint32_t i = 1; i < p->layer_count; i++)
        if (p->layers[i].kind != LAYER_BLEND)
            lay_over(&p->layers[i], context, a, spares[i], spares[0], out);
    return anchor;
}
