#include "trail.h"

#include "render/vectors.h"

#include <stdlib.h>

/* As shares of the size. */
#define STILL 1e-4f
#define STRIDE 0.01f

static void place_joints(const puppet *p, uint32_t clip, float share, sinew_affine *matrices)
{
    const sinew_clip *played = sinew_model_clip(p->asset->subject.model, clip);
    sinew_pose_reset(p->spares[0]);
    if (played)
        sinew_clip_sample(played, share * sinew_clip_describe(played)->end, p->spares[0]);
    sinew_pose_to_model(p->spares[0], UINT32_MAX, matrices);
}

/* The first joint that goes anywhere, which is above any other. */
static uint32_t find_root(const puppet *p, uint32_t clip, sinew_affine *start, sinew_affine *later)
{
    const uint32_t count = p->asset->subject.info->counts.joints;
    uint32_t root = count;
    place_joints(p, clip, 0, start);
    for (int i = 1; i <= 7; i++) {
        place_joints(p, clip, (float)i / 7, later);
        for (uint32_t joint = 0; joint < root; joint++)
            if (length(difference(origin_of(&start[joint]), origin_of(&later[joint]))) >
                STILL * p->asset->size)
                root = joint;
    }
    return root < count ? root : 0;
}

static void trace_clip(trail *t, const puppet *p, uint32_t clip)
{
    const subject *s = &p->asset->subject;
    sinew_affine *matrices = small_block(2 * (size_t)s->info->counts.joints, sizeof *matrices);
    t->clip = clip;
    t->joint = find_root(p, clip, matrices, matrices + s->info->counts.joints);
    for (t->count = 0; !t->graph && t->count < TRAIL_POINTS; t->count++) {
        const float share = (float)t->count / (TRAIL_POINTS - 1);
        if (s->bake) {
            const sinew_vec4 root = sinew_vat_root(sinew_bake_describe(s->bake)->vat, clip,
                                                   share * asset_clip(p->asset, clip).end);
            t->points[t->count] = vec3_at(&root.x);
        } else {
            place_joints(p, clip, share, matrices);
            t->points[t->count] = origin_of(&matrices[t->joint]);
        }
    }
    free(matrices);
}

void trail_follow(trail *t, const puppet *p)
{
    const live_graph *graph = puppet_graph(p);
    const uint32_t clip = puppet_lead(p).clip;
    if (t->count == 0 || t->graph != graph || (!graph && t->clip != clip)) {
        t->graph = graph;
        trace_clip(t, p, clip);
    }
    if (!graph)
        return;
    const sinew_affine place = sinew_travel_to_affine(p->place);
    const sinew_vec3 now = transformed(&place, origin_of(&p->asset->subject.matrices[t->joint]));
    if (t->count > 0 && length(difference(now, t->points[t->count - 1])) < STRIDE * p->asset->size)
        return;
    if (t->count == TRAIL_POINTS)
        memmove(t->points, t->points + 1, --t->count * sizeof *t->points);
    t->points[t->count++] = now;
}
