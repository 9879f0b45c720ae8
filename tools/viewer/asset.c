#include "asset.h"

#include "render/bones.h"

#include <stdlib.h>

#define USUAL_RATE 30.0f

/* Of all clips together, so that measuring takes about a tenth of a second. */
#define MEASURED_VERTICES 5e6f
/* A floor this near to 0, as a share of the size, is taken to be the file's own. */
#define NEAR_GROUND 0.05f
#define LONGEST_MARKED_SECONDS 30

static void play(void *user, uint32_t clip, float seconds, need wanted)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_POSITION;
    (void)wanted;
    subject_play(user, clip, seconds, &options);
}

static void lower_to_ground(motion *m)
{
    m->height = fmaxf(m->height + m->anchors->y, 0);
    m->depth = fmaxf(m->depth - m->anchors->y, 0);
    for (uint32_t i = 0; i < m->sample_count; i++)
        m->anchors[i].y = 0;
}

static int compare_floats(const void *a, const void *b)
{
    const float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

static void find_extents(asset *a, uint32_t count)
{
    float *radii = small_block(2 * (size_t)count, sizeof *radii), *heights = radii + count;
    for (uint32_t i = 0; i < count; i++) {
        radii[i] = a->motions[i].radius;
        heights[i] = a->motions[i].height;
        a->size = fmaxf(a->size, a->motions[i].size);
    }
    qsort(radii, count, sizeof *radii, compare_floats);
    qsort(heights, count, sizeof *heights, compare_floats);
    a->envelope = (motion){.radius = radii[count - 1], .height = heights[count - 1]};
    a->usual = (motion){.radius = radii[count / 2], .height = heights[count * 3 / 4]};
    a->size = isnormal(a->size) ? a->size : 1;
    free(radii);
}

/* Where most clips stand on y = 0, that is the floor for all, so that one which floats is seen to.
 */
static void measure(asset *a)
{
    subject *s = &a->subject;
    const uint32_t count = s->clip_count + 1, shown = s->clip_count > 0 ? s->clip_count : 1;
    const float samples = MEASURED_VERTICES / (float)count / (float)s->info->padded_vertex_count;
    const actor player = {play, s, s->vertices, s->info->padded_vertex_count,
                          SINEW_LAYOUT_POSITION};
    uint32_t grounded = 0;
    for (uint32_t i = 0; i < count; i++) {
        motion *m = &a->motions[i];
        m->clip = i < s->clip_count ? i : SINEW_NONE;
        m->period = asset_clip(a, m->clip).period;
        motion_measure(m, &player, (uint32_t)fminf(fmaxf(samples, 3), MAX_MOTION_SAMPLES));
        grounded += i < shown && fabsf(m->anchors->y) <= NEAR_GROUND * m->size;
    }
    for (uint32_t i = 0; 2 * grounded >= shown && i < count; i++)
        lower_to_ground(&a->motions[i]);
    find_extents(a, shown);
}

/* A graph that keeps its clips in step finds their footfalls. */
static sinew_graph *find_markers(sinew_context *context, const asset *a)
{
    typedef char digits[12];
    sinew_blueprint *blueprint = sinew_blueprint_create(context);
    if (!blueprint)
        return NULL;
    digits *names = small_block(a->subject.clip_count, sizeof *names);
    blueprint->root = sinew_blueprint_add_node(blueprint, SINEW_NODE_SET);
    blueprint->root->sync = true;
    for (uint32_t i = 0; i < a->subject.clip_count; i++) {
        snprintf(names[i], sizeof *names, "%u", i);
        if (a->motions[i].period <= LONGEST_MARKED_SECONDS)
            sinew_blueprint_add_input(blueprint, blueprint->root,
                                      sinew_blueprint_add_player(blueprint, names[i]));
    }
    sinew_graph *graph = sinew_graph_create(context, a->subject.model, blueprint);
    sinew_blueprint_destroy(blueprint);
    free(names);
    return graph;
}

typedef struct branch {
    uint32_t size;
    uint32_t next, depth; /* in the tree, of its next child */
} branch;

static void list_tree(asset *a)
{
    const uint32_t count = a->subject.info->counts.joints;
    branch *branches = small_block(count + 1, sizeof *branches);
    a->tree = small_block(count, sizeof *a->tree);
    for (uint32_t i = count; i-- > 0;) {
        const uint32_t parent = sinew_skeleton_joint(a->skeleton, i)->parent;
        branches[parent == SINEW_NONE ? count : parent].size += ++branches[i].size;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t parent = sinew_skeleton_joint(a->skeleton, i)->parent;
        branch *above = &branches[parent == SINEW_NONE ? count : parent];
        a->tree[above->next] = (tree_place){i, above->depth};
        a->tree_depth = above->depth > a->tree_depth ? above->depth : a->tree_depth;
        branches[i].next = above->next + 1;
        branches[i].depth = above->depth + 1;
        above->next += branches[i].size;
    }
    free(branches);
}

/* A model that has no body or no feet is no less good, so nobody hears of it. */
static void find_anatomy(asset *a)
{
    sinew_context *quiet = sinew_context_create(NULL);
    const uint32_t count = a->subject.info->counts.joints;
    a->roles = small_block(count, sizeof *a->roles);
    if (!quiet || !sinew_model_find_roles(quiet, a->subject.model, a->roles))
        for (uint32_t i = 0; i < count; i++)
            a->roles[i] = "";
    for (uint32_t i = 0; i < count; i++)
        a->has_bones =
            a->has_bones || sinew_skeleton_joint(a->skeleton, i)->kind == SINEW_JOINT_BONE;
    if (quiet && !a->subject.bake)
        a->markers = find_markers(quiet, a);
    sinew_context_destroy(quiet);
}

static void warn_of_image(void *user, uint32_t image, const char *why)
{
    task *t = user;
    char *text = text_format("image %u is left out: %s", image, why);
    text_list_add_new(&t->warnings, text);
    free(text);
}

static bool open_figures(task *t, asset *a)
{
    figure_options options = {SINEW_LAYOUT_TANGENT, NULL, open_air, warn_of_image, t};
    if (!figure_open(t->context, a->subject.model, &options, &a->figure))
        return false;
    options.bake = a->subject.bake ? sinew_bake_describe(a->subject.bake) : NULL;
    return !options.bake || figure_open(t->context, a->subject.model, &options, &a->crowd_figure);
}

static bool furnish(task *t, asset *a, sinew_model *model, sinew_bake *bake)
{
    const sinew_model_info *info = model ? sinew_model_describe(model) : NULL;
    a->has_graph = info && info->has_graph;
    a->is_bare = info && info->vertex_count == 0;
    if (a->is_bare) {
        const bool is_empty = info->counts.joints == 0;
        sinew_model *bones = is_empty ? NULL : bones_create(t->context, model);
        sinew_model_destroy(model);
        if (!bones)
            return is_empty ? FAULT(&t->why, "it has nothing to draw") : task_fail(t, NULL);
        model = bones;
    }
    if (!subject_adopt(t->context, &a->subject, model, bake) ||
        !(a->motions = calloc(a->subject.clip_count + 1, sizeof *a->motions)) ||
        !open_figures(t, a))
        return FAULT(&t->why, "out of memory");
    a->skeleton = sinew_model_skeleton(a->subject.model);
    measure(a);
    list_tree(a);
    find_anatomy(a);
    return true;
}

asset *asset_create(task *t, sinew_model *model, sinew_bake *bake)
{
    asset *a = asset_share(small_block(1, sizeof *a));
    if (furnish(t, a, model, bake))
        return a;
    asset_release(a);
    return NULL;
}

asset *asset_share(asset *a)
{
    a->users++;
    return a;
}

void asset_release(asset *a)
{
    if (!a || --a->users > 0)
        return;
    sinew_graph_destroy(a->markers);
    figure_close(&a->crowd_figure);
    figure_close(&a->figure);
    subject_close(&a->subject);
    free(a->motions);
    free(a->tree);
    free((void *)a->roles);
    free(a);
}

const motion *asset_motion(const asset *a, uint32_t clip)
{
    return &a->motions[clip == SINEW_NONE ? a->subject.clip_count : clip];
}

sinew_clip_info asset_clip(const asset *a, uint32_t clip)
{
    return clip == SINEW_NONE ? (sinew_clip_info){.name = "Rest pose"}
                              : subject_clip(&a->subject, clip);
}

static uint32_t count_keys(const sinew_track *track)
{
    return track->interpolation == SINEW_CURVES ? track->curves->key_count : track->key_count;
}

static float key_time(const sinew_track *track, uint32_t key)
{
    return track->interpolation == SINEW_CURVES ? track->curves->keys[key].time : track->times[key];
}

static float rate_or(float rate, float fallback)
{
    return rate >= 9.9f && rate <= 241 && fabsf(rate - roundf(rate)) < 0.1f ? rate : fallback;
}

/* The track with the most keys has them evenly, or else at least starts with one frame. */
float asset_frame_rate(const asset *a, uint32_t clip)
{
    if (a->subject.bake && clip != SINEW_NONE) {
        const float steps = (float)sinew_bake_clip(a->subject.bake, clip)->frame_count - 1;
        return rate_or(steps / asset_clip(a, clip).period, USUAL_RATE);
    }
    const sinew_clip *keyed = sinew_model_clip(a->subject.model, clip);
    const sinew_track *fullest = NULL;
    for (uint32_t i = 0; keyed && i < sinew_clip_track_count(keyed); i++)
        if (count_keys(sinew_clip_track(keyed, i)) > (fullest ? count_keys(fullest) : 1))
            fullest = sinew_clip_track(keyed, i);
    if (!fullest)
        return USUAL_RATE;
    const uint32_t last = count_keys(fullest) - 1;
    const float start = key_time(fullest, 0);
    return rate_or((float)last / (key_time(fullest, last) - start),
                   rate_or(1 / (key_time(fullest, 1) - start), USUAL_RATE));
}

uint32_t asset_tree_place(const asset *a, uint32_t joint)
{
    for (uint32_t i = 0; i < a->subject.info->counts.joints; i++)
        if (a->tree[i].joint == joint)
            return i;
    return SINEW_NONE;
}
