#include "troupe.h"

#include "render/vectors.h"

#include <stdlib.h>

#define MOST_VERTEX_BYTES 500e6
#define LEAST_RADIUS 0.1f
#define WIDENING 0.4f

uint32_t troupe_most_live(const asset *a)
{
    return (uint32_t)fmin(fmax(MOST_VERTEX_BYTES / (double)figure_deformed_size(&a->figure), 1),
                          MOST_IN_TROUPE);
}

void troupe_close(troupe *t)
{
    sinew_crowd_destroy(t->crowd);
    free(t->channels);
    free(t->palettes);
    free(t->characters);
    free(t->layers);
    free(t->instances);
    free(t->members);
    asset_release(t->asset);
    *t = (troupe){0};
}

static const motion *motion_of(const troupe *t, const member *m)
{
    return asset_motion(t->asset, t->only_clip == EVERY_CLIP ? m->motion : t->only_clip);
}

bool troupe_cast(troupe *t, sinew_context *context, asset *a, uint32_t count, uint32_t only_clip)
{
    if (t->asset == a && t->count == count && t->only_clip == only_clip)
        return true;
    troupe_close(t);
    t->asset = asset_share(a);
    t->only_clip = only_clip;
    t->members = small_block(count, sizeof *t->members);
    t->instances = small_block(count, sizeof *t->instances);
    const bool mixed = only_clip == EVERY_CLIP;
    const float radius = (mixed ? &a->envelope : asset_motion(a, only_clip))->radius / a->size;
    crowd_arrange(&(crowd_plan){count, mixed ? a->subject.clip_count : 1, 0,
                                fmaxf(radius, LEAST_RADIUS), WIDENING},
                  t->members);
    if (!a->subject.bake) {
        t->layers = small_block(count, sizeof *t->layers);
        t->characters = small_block(count, sizeof *t->characters);
        t->palettes =
            calloc((size_t)count * a->subject.info->matrix_count + 1, sizeof *t->palettes);
        t->channels = calloc((size_t)count * a->subject.info->counts.channels + 1, sizeof(float));
        t->crowd = sinew_crowd_create(context, a->subject.model);
        if (!t->palettes || !t->channels || !t->crowd)
            return false;
    }
    t->count = count;
    return true;
}

void troupe_pose(troupe *t, double clock, const sinew_affine *turntable)
{
    for (uint32_t i = 0; i < t->count; i++) {
        const member *m = &t->members[i];
        const motion *own = motion_of(t, m);
        const double cycles = own->period > 0 ? clock / own->period + m->phase : 0;
        const float seconds = (float)(cycles - floor(cycles)) * own->period;
        const sinew_affine place =
            stand_on(m->spot, motion_anchor(own, seconds), 1 / t->asset->size, m->heading);
        t->instances[i] = (instance){product(turntable, &place), {own->clip}, {seconds}};
        if (t->crowd) {
            t->layers[i] = (sinew_layer){own->clip, seconds, 1};
            t->characters[i] = (sinew_character){&t->layers[i], 1};
        }
    }
    if (t->crowd)
        sinew_crowd_pose(t->crowd, t->characters, t->count, 0, t->palettes, t->channels);
}

void troupe_frame(const troupe *t, const sinew_affine *turntable, framing *f)
{
    for (const member *m = t->members; m < t->members + t->count; m++)
        motion_frame(motion_of(t, m), transformed(turntable, m->spot), 1 / t->asset->size, f);
}
