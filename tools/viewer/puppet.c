#include "puppet.h"

#include "names.h"

#include <stdlib.h>

#define GRAPH_STEP (1.0 / 30)

static void release_buffers(puppet *p)
{
    for (int i = 0; i < MOST_LAYERS; i++)
        sinew_pose_destroy(p->spares[i]);
    free(p->overrides);
    asset_release(p->asset);
}

static void keep_settings(const puppet *from, puppet *to)
{
    to->playback = from->playback;
    to->handles = from->handles;
    to->joint = asset_match_joint(from->asset, from->joint, to->asset);
    playback_carry_over(&to->playback, from->asset, to->asset);
    handles_carry_over(&to->handles, from->asset, to->asset);
    for (uint32_t i = 0; sinew_skeleton_channel(from->asset->skeleton, i); i++) {
        const uint32_t same =
            isnan(from->overrides[i]) ? SINEW_NONE : asset_match_channel(from->asset, i, to->asset);
        if (same != SINEW_NONE)
            to->overrides[same] = from->overrides[i];
    }
}

bool puppet_wear(puppet *p, sinew_context *context, asset *a, bool carry_over)
{
    const uint32_t channels = a->subject.info->counts.channels;
    puppet next = {a,
                   playback_start(a),
                   p->graph,
                   p->plays_graph,
                   small_block(channels, sizeof *next.overrides),
                   .joint = SINEW_NONE};
    bool ok = true;
    for (int i = 0; i < MOST_LAYERS; i++)
        ok = ok && (next.spares[i] = sinew_pose_create(context, a->skeleton));
    for (uint32_t i = 0; i < channels; i++)
        next.overrides[i] = NAN;
    if (ok && carry_over && p->asset)
        keep_settings(p, &next);
    release_buffers(ok ? p : &next);
    if (ok)
        *p = next;
    return ok;
}

void puppet_release(puppet *p)
{
    live_graph_destroy(p->graph);
    release_buffers(p);
}

bool puppet_fits_graph(const puppet *p)
{
    return p->graph && p->graph->asset == p->asset;
}

live_graph *puppet_graph(const puppet *p)
{
    return p->plays_graph && p->scene == SCENE_SOLO && puppet_fits_graph(p) ? p->graph : NULL;
}

sinew_layer puppet_lead(const puppet *p)
{
    const live_graph *g = puppet_graph(p);
    sinew_node_status status = sinew_node_status_defaults();
    if (g && sinew_runner_inspect(g->runner, g->state, 0, &status))
        return (sinew_layer){status.clip, status.seconds, 1};
    return (sinew_layer){p->playback.layers->clip, playback_seconds(&p->playback, p->asset, 0), 1};
}

bool puppet_moves(const puppet *p)
{
    bool lasts = p->asset && puppet_graph(p);
    for (uint32_t i = 0; p->asset && i < p->playback.layer_count; i++)
        lasts = lasts || asset_clip(p->asset, p->playback.layers[i].clip).period > 0;
    return lasts;
}

void puppet_choose_clip(puppet *p, uint32_t clip)
{
    playback_choose(&p->playback, clip);
    p->plays_graph = false;
}

void puppet_advance(puppet *p, double seconds)
{
    if (puppet_graph(p))
        live_graph_advance(p->graph, seconds * fabsf(p->playback.speed));
    else if (p->scene == SCENE_CROWD) /* whose clips loop, whatever the mode */
        p->playback.clock += seconds * p->playback.speed;
    else
        playback_advance(&p->playback, p->asset, seconds);
}

void puppet_step(puppet *p, int way)
{
    p->playback.playing = false;
    if (!puppet_graph(p))
        playback_step(&p->playback, p->asset, way);
    else if (way > 0)
        live_graph_advance(p->graph, GRAPH_STEP);
}

void puppet_rewind(puppet *p)
{
    p->playback.clock = 0;
    if (puppet_graph(p))
        live_graph_restart(p->graph, p->graph);
}

static void add_users_touches(puppet *p, subject *s)
{
    float *channels = sinew_pose_channels(s->pose);
    for (uint32_t i = 0; i < s->info->counts.channels; i++)
        channels[i] = isnan(p->overrides[i]) ? channels[i] : p->overrides[i];
    handles_solve(&p->handles, p->asset, p->anchor, s->pose);
}

void puppet_pose(puppet *p, sinew_context *context)
{
    subject *s = &p->asset->subject;
    const live_graph *g = puppet_graph(p);
    p->place = g ? g->place : (sinew_travel){{0}};
    if (p->scene != SCENE_SOLO || s->bake) {
        const uint32_t clip = p->playback.layers->clip;
        const float seconds = playback_seconds(&p->playback, p->asset, 0);
        p->anchor = motion_anchor(asset_motion(p->asset, clip), seconds);
        subject_pose(s, s->bake ? SINEW_NONE : clip, seconds);
        return;
    }
    if (g) {
        sinew_runner_evaluate(g->runner, g->state, NULL, s->pose);
        p->anchor = p->asset->motions->anchors[0];
    } else {
        p->anchor = playback_mix(&p->playback, context, p->asset, p->spares, s->pose);
    }
    add_users_touches(p, s);
    sinew_pose_to_model(s->pose, s->info->counts.joints, s->matrices);
    sinew_model_palette(s->model, s->matrices, s->palette);
}
