#include "graph/terms.h"

#include "anim/blend.h"
#include "model/model.h"

bool sinew_gather_whole(sinew_runner *r, const site *at, float weight)
{
    if (!r->flattening)
        r->wholes[r->terms.wholes++] = (whole_term){*at, weight};
    else if (!r->obstacle)
        r->obstacle = at->node->path;
    return !r->flattening;
}

float sinew_drop_nothing(sinew_runner *r, term_mark mark)
{
    uint32_t kept = mark.layers;
    float dropped = 0;
    for (uint32_t i = mark.layers; i < r->terms.layers; i++) {
        if (r->layers[i].clip == SINEW_NONE)
            dropped += r->layers[i].weight;
        else
            r->layers[kept++] = r->layers[i];
    }
    r->terms.layers = kept;
    return dropped;
}

bool sinew_wholes_may_be_nothing(const sinew_runner *r, term_mark mark)
{
    while (mark.wholes < r->terms.wholes && !r->wholes[mark.wholes].at.node->may_be_nothing)
        mark.wholes++;
    return mark.wholes < r->terms.wholes;
}

/* Terms are counted through the layers since `mark`, and on through the wholes. */
static float *term_weight(const sinew_runner *r, term_mark mark, uint32_t term)
{
    uint32_t layer_count = r->terms.layers - mark.layers;
    return term < layer_count ? &r->layers[mark.layers + term].weight
                              : &r->wholes[mark.wholes + term - layer_count].weight;
}

static void make_term(sinew_runner *r, term_mark mark, uint32_t term, sinew_pose *out)
{
    const sinew_graph *graph = r->graph;
    uint32_t layer_count = r->terms.layers - mark.layers;
    if (term >= layer_count) {
        const site *at = &r->wholes[mark.wholes + term - layer_count].at;
        at->node->class->render(r, at, out);
        return;
    }
    const sinew_layer *layer = &r->layers[mark.layers + term];
    if (layer->clip == SINEW_NONE) {
        if (r->beneath)
            sinew_pose_copy(r->beneath, out);
        else
            sinew_pose_reset(out);
        return;
    }
    const reel *played = graph->reels[layer->clip];
    sinew_clip_sample(graph->model->clips[layer->clip], layer->seconds, out);
    if (graph->root_motion.joint != SINEW_NONE)
        sinew_trail_remove(&played->trail, &played->line, layer->seconds, graph->root_motion.joint,
                           out);
}

/* The same mean as of layers alone, heaviest first, with each term made on its own. */
static void blend_one_by_one(sinew_runner *r, term_mark mark, uint32_t count, sinew_pose *out)
{
    const blend_task task = whole_pose_task(out);
    sinew_pose *made = r->next_pose++;
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += *term_weight(r, mark, i);
    for (uint32_t done = 0; done < count; done++) {
        uint32_t next = 0;
        for (uint32_t i = 1; i < count; i++)
            next = *term_weight(r, mark, i) > *term_weight(r, mark, next) ? i : next;
        blend_term term =
            pose_term(pose_floats(made), (float)(*term_weight(r, mark, next) / total));
        *term_weight(r, mark, next) = 0;
        make_term(r, mark, next, made);
        out->skeleton->kernels->add_terms(&task, &term, 1, done == 0);
    }
    out->skeleton->kernels->finish(&task);
    r->next_pose--;
}

void sinew_blend_terms(sinew_runner *r, term_mark mark, sinew_pose *out)
{
    const sinew_model *model = r->graph->model;
    const sinew_character layers = {r->layers + mark.layers, r->terms.layers - mark.layers};
    const uint32_t whole_count = r->terms.wholes - mark.wholes,
                   count = layers.layer_count + whole_count;
    if (count == 1) {
        make_term(r, mark, 0, out);
    } else if (count > 1 &&
               (whole_count > 0 || r->beneath || r->graph->root_motion.joint != SINEW_NONE)) {
        blend_one_by_one(r, mark, count, out);
    } else {
        const blend_task task = whole_pose_task(out);
        sinew_blend_layers(&task, model->clips, model->info.counts.clips, layers, r->spares);
    }
    r->terms = mark;
}

void sinew_evaluate_node(sinew_runner *r, const site *at, sinew_pose *out)
{
    term_mark mark = r->terms;
    gather_node(r, at, 1);
    sinew_blend_terms(r, mark, out);
}

void sinew_evaluate_over(sinew_runner *r, const site *at, const sinew_pose *beneath,
                         sinew_pose *out)
{
    const sinew_pose *outer = r->beneath;
    r->beneath = at->node->may_be_nothing ? beneath : NULL;
    sinew_evaluate_node(r, at, out);
    r->beneath = outer;
}
