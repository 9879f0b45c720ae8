#include "support/puppet.h"

#include <stdio.h>

static void add_clip(test_bed *bed, sinew_scene *scene, const char *name, float seconds,
                     float level, const sinew_event *events, uint32_t event_count)
{
    const float times[] = {0, seconds}, values[] = {level, level + seconds}, at[] = {level, 0, 0};
    const float half = sqrtf(0.5f), turned[] = {0, 0, half, half};
    const sinew_track tracks[] = {
        keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, seconds > 0 ? 2 : 1, times, values),
        keyed_track(SINEW_TRANSLATION, 1, SINEW_LINEAR, 1, times, at),
        keyed_track(SINEW_TRANSLATION, 2, SINEW_LINEAR, 1, times, at),
        keyed_track(SINEW_ROTATION, 1, SINEW_LINEAR, 1, times, turned)};
    sinew_clip_info info = sinew_clip_defaults();
    info.name = name;
    info.events = events;
    info.event_count = event_count;
    assert_added(bed, sinew_scene_add_clip(scene, &info, tracks, level == 10 ? 4 : 3));
}

sinew_scene *puppet_scene(test_bed *bed)
{
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_bone(bed, scene, "root", SINEW_NONE, (sinew_vec3){0});
    add_bone(bed, scene, "spine", 0, (sinew_vec3){-4, 0, 0});
    add_bone(bed, scene, "head", 1, (sinew_vec3){-4, 0, 0});
    for (int i = 0; i < 2; i++) {
        sinew_channel channel = {sizeof channel, i ? "smile" : "v", SINEW_NONE, i ? 0.25f : -4};
        assert_added(bed, sinew_scene_add_channel(scene, &channel));
    }
    add_clip(bed, scene, "a", 1, 0, (const sinew_event[]){{"end", 1}, {"start", 0}, {"mid", 0.5f}},
             3);
    add_clip(bed, scene, "b", 2, 10, NULL, 0);
    add_clip(bed, scene, "c", 0.5f, 100, NULL, 0);
    add_clip(bed, scene, "still", 0, 7, &(sinew_event){"pop", 0}, 1);
    return scene;
}

sinew_blueprint *read_blueprint(test_bed *bed, const char *json)
{
    char *text = sinew_arena_string(bed->arena, json);
    for (char *at = text; (at = strchr(at, '\''));)
        *at = '"';
    return sinew_blueprint_read(bed->context, (sinew_bytes){(const uint8_t *)text, strlen(text)});
}

static void hear(void *user, const sinew_crossing *crossing)
{
    puppet *p = user;
    size_t used = strlen(p->heard);
    snprintf(p->heard + used, sizeof p->heard - used, "%s ", crossing->event.name);
    p->crossings += crossing->count;
    p->latest_weight = crossing->weight;
}

puppet *puppet_open(test_bed *bed, sinew_scene *scene, const char *json)
{
    puppet *p = SINEW_NEW(bed->arena, puppet, 1);
    p->bed = bed;
    p->model = finish_scene(bed, scene ? scene : puppet_scene(bed));
    p->pose = sinew_pose_create(bed->context, sinew_model_skeleton(p->model));
    p->hooks = (sinew_hooks){sizeof p->hooks, hear, NULL, p};
    if (!json)
        return p;
    sinew_blueprint *blueprint = read_blueprint(bed, json);
    assert_ok(bed, blueprint);
    p->graph = sinew_graph_create(bed->context, p->model, blueprint);
    assert_ok(bed, p->graph);
    sinew_blueprint_destroy(blueprint);
    p->runner = sinew_runner_create(bed->context, p->graph);
    p->state = sinew_arena_take(bed->arena, sinew_graph_describe(p->graph)->state_bytes, 1);
    sinew_runner_reset(p->runner, p->state);
    return p;
}

void puppet_close(puppet *p)
{
    sinew_runner_destroy(p->runner);
    sinew_graph_destroy(p->graph);
    sinew_pose_destroy(p->pose);
    sinew_model_destroy(p->model);
}

void puppet_set(puppet *p, const char *parameter, float value)
{
    assert_true(sinew_graph_set(p->graph, p->state, sinew_graph_find_parameter(p->graph, parameter),
                                value));
}

void puppet_play(puppet *p, double seconds, int steps)
{
    for (int i = 0; i < steps; i++)
        p->place = sinew_travel_then(
            p->place, sinew_runner_update(p->runner, p->state, seconds / steps, &p->hooks));
}

const char *puppet_events(puppet *p)
{
    const char *heard = sinew_arena_string(p->bed->arena, p->heard);
    p->heard[0] = '\0';
    return heard;
}

float puppet_channel(puppet *p, const char *name)
{
    assert_true(sinew_runner_evaluate(p->runner, p->state, &p->hooks, p->pose));
    return sinew_pose_channels(
        p->pose)[sinew_skeleton_find_channel(sinew_model_skeleton(p->model), name)];
}

sinew_transform puppet_joint(puppet *p, const char *name)
{
    assert_true(sinew_runner_evaluate(p->runner, p->state, &p->hooks, p->pose));
    return sinew_pose_joint(p->pose,
                            sinew_skeleton_find_joint(sinew_model_skeleton(p->model), name));
}

sinew_layer puppet_layer(puppet *p, uint32_t clip)
{
    sinew_layer *layers =
        SINEW_NEW(p->bed->arena, sinew_layer, sinew_graph_describe(p->graph)->max_layers);
    sinew_flattening flat = sinew_runner_flatten(p->runner, p->state, layers);
    sinew_layer sum = {clip, 0, 0};
    float heaviest = 0;
    assert_null(flat.obstacle);
    for (const sinew_layer *each = layers; each < layers + flat.layer_count; each++) {
        sum.weight += each->clip == clip ? each->weight : 0;
        if (each->clip == clip && each->weight > heaviest) {
            heaviest = each->weight;
            sum.seconds = each->seconds;
        }
    }
    return sum;
}

sinew_node_status puppet_status(puppet *p, const char *node)
{
    sinew_node_status status = sinew_node_status_defaults();
    assert_true(sinew_runner_inspect(p->runner, p->state,
                                     node ? sinew_graph_find_node(p->graph, node) : 0, &status));
    return status;
}
