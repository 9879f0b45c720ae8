/* The targets whose input means nothing without a character: they use the demo's. */
#include "play.h"
#include "targets.h"

#include "base/crc32.h"

#include <stdlib.h>

static const sinew_model *demo(void)
{
    static sinew_model *model;
    if (!model) {
        sinew_context *context = sinew_context_create(NULL);
        model = sinew_model_load(context, SINEW_DEMO, NULL);
        sinew_context_destroy(context);
    }
    if (!model)
        abort();
    return model;
}

static uint32_t hash(const char *name)
{
    return sinew_crc32((const uint8_t *)name, strlen(name));
}

static void adapt_clip(const char **name)
{
    if (*name && sinew_model_find_clip(demo(), *name) == SINEW_NONE) {
        const uint32_t clip = sinew_model_wrap_clip(demo(), hash(*name));
        *name = sinew_clip_describe(sinew_model_clip(demo(), clip))->name;
    }
}

static void adapt_joint(const char **name)
{
    const sinew_skeleton *skeleton = sinew_model_skeleton(demo());
    if (*name && sinew_skeleton_find_joint(skeleton, *name) == SINEW_NONE)
        *name = sinew_skeleton_joint(skeleton, hash(*name) % sinew_skeleton_joint_count(skeleton))
                    ->name;
}

static void adapt_node(sinew_node *node)
{
    adapt_clip(&node->clip);
    adapt_clip(&node->reference);
    adapt_joint(&node->joint);
    adapt_joint(&node->root);
    adapt_joint(&node->target.joint);
    adapt_joint(&node->pole.joint);
    for (sinew_node_chain *chain = node->chains; chain; chain = chain->next)
        adapt_joint(&chain->joint);
    for (sinew_node_collider *collider = node->colliders; collider; collider = collider->next)
        adapt_joint(&collider->joint);
}

/* Puts names that the demo has in place of the others, so that more graphs get to play. */
static void adapt(sinew_blueprint *blueprint)
{
    adapt_joint(&blueprint->root_joint);
    for (sinew_node *node = blueprint->nodes; node; node = node->next)
        adapt_node(node);
    for (sinew_mask_part *part = blueprint->mask_parts; part; part = part->next)
        adapt_joint(&part->target);
    for (sinew_clip_event *event = blueprint->events; event; event = event->next)
        adapt_clip(&event->clip);
}

bool try_graph(trial *t, const char *path)
{
    (void)path;
    sinew_blueprint *blueprint = sinew_blueprint_read(t->context, t->file);
    if (!CHECKED(t, blueprint))
        return false;
    bool plays = play_graph(t, demo(), blueprint);
    if (!plays) {
        adapt(blueprint);
        plays = play_graph(t, demo(), blueprint);
    }
    if (plays && REQUIRED(t, sinew_blueprint_save(t->context, blueprint, "a.json"))) {
        sinew_blueprint *again = sinew_blueprint_read(t->context, trial_written());
        (void)REQUIRED(t, again);
        sinew_blueprint_destroy(again);
    }
    sinew_blueprint_destroy(blueprint);
    return true;
}

static void play_retarget(trial *t, const sinew_retarget *retarget)
{
    sinew_pose *source = sinew_pose_create(t->context, sinew_model_skeleton(demo()));
    if (!REQUIRED(t, source))
        return;
    sinew_pose *target = sinew_pose_create(t->context, sinew_model_skeleton(demo()));
    if (REQUIRED(t, target)) {
        sinew_clip_sample(sinew_model_clip(demo(), 1), 0.3f, source);
        sinew_retarget_pose(retarget, source, target);
        sinew_retarget_plant(retarget, source, 0.016f, &(sinew_footing){0}, target);
    }
    sinew_pose_destroy(target);
    sinew_pose_destroy(source);
}

bool try_map(trial *t, const char *path)
{
    (void)path;
    sinew_rig_map *map = sinew_rig_map_read(t->context, t->file);
    if (!CHECKED(t, map))
        return false;
    sinew_retarget_options options = sinew_retarget_defaults();
    options.map = map;
    sinew_retarget *retarget = sinew_retarget_create(t->context, demo(), demo(), &options);
    if (CHECKED(t, retarget))
        play_retarget(t, retarget);
    sinew_retarget_destroy(retarget);
    sinew_rig_map_destroy(map);
    return true;
}
