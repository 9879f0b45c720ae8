#include "play.h"

enum { MAX_CLIPS = 4, GRAPH_STEPS = 12 };

/* Each as large as the headers ask for, and no larger. */
typedef struct buffers {
    sinew_affine *matrices, *palette;
    float *channels, *vertices;
} buffers;

static buffers make_buffers(trial *t, const sinew_model *model)
{
    const sinew_model_info *info = sinew_model_describe(model);
    return (buffers){SCRATCH(t, sinew_affine, info->counts.joints),
                     SCRATCH(t, sinew_affine, info->matrix_count),
                     SCRATCH(t, float, info->counts.channels),
                     SCRATCH(t, float, (size_t)info->padded_vertex_count *SINEW_LAYOUT_TANGENT)};
}

/* `variant` picks among the options. */
static void deform(const sinew_model *model, sinew_pose *pose, uint32_t variant, const buffers *b)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    options.normals = (sinew_normals)(variant % 3);
    options.skinning = (sinew_skinning)(variant % 4);
    options.max_morphs = variant % 2;
    sinew_pose_to_model(pose, UINT32_MAX, b->matrices);
    sinew_model_palette(model, b->matrices, b->palette);
    sinew_model_deform(model, b->palette, sinew_pose_channels(pose), &options, b->vertices);
    sinew_model_bounds(model, b->palette, sinew_pose_channels(pose), &options);
}

static void hear_event(void *user, const sinew_crossing *crossing)
{
    *(size_t *)user += strlen(crossing->event.name);
}

static void play_clips(const sinew_model *model, sinew_pose *pose, const buffers *b)
{
    size_t heard = 0;
    const sinew_hooks hooks = {sizeof hooks, hear_event, .user = &heard};
    for (uint32_t i = 0; i < MAX_CLIPS && sinew_model_clip(model, i); i++) {
        const sinew_clip *clip = sinew_model_clip(model, i);
        const float period = sinew_clip_describe(clip)->period;
        sinew_player player = sinew_player_start(model, i, (sinew_play_mode)(i % 3), 1);
        sinew_player_advance(model, &player, 2.37 * period, &hooks);
        sinew_clip_sample(clip, 0, pose);
        sinew_clip_sample(clip, period, pose);
        sinew_clip_sample(clip, sinew_player_locate(model, &player).layer.seconds, pose);
        deform(model, pose, i + 1, b);
    }
}

static void play_crowd(trial *t, const sinew_model *model, const buffers *b)
{
    const sinew_layer layers[] = {{0, 0.1f, 1}, {sinew_model_wrap_clip(model, -1), 0.6f, 2}};
    sinew_crowd *crowd = sinew_crowd_create(t->context, model);
    if (!REQUIRED(t, crowd))
        return;
    for (uint32_t detail = 0; detail < SINEW_DETAIL_LEVELS; detail++)
        sinew_crowd_pose(crowd, &(sinew_character){layers, 2}, 1, detail, b->palette, b->channels);
    sinew_crowd_deform(crowd, b->palette, b->channels, 1, NULL, b->vertices);
    sinew_crowd_destroy(crowd);
}

static void play_springs(trial *t, const sinew_model *model, sinew_pose *pose, const buffers *b)
{
    sinew_springs *springs = sinew_springs_create(t->context, model, NULL);
    if (!CHECKED(t, springs))
        return;
    void *state = SCRATCH(t, uint8_t, sinew_springs_state_bytes(springs));
    sinew_springs_reset(springs, state);
    for (int frame = 0; frame < 2; frame++)
        sinew_springs_update(springs, state, b->matrices, NULL, 0.04);
    sinew_springs_apply(springs, state, 1, pose);
    sinew_springs_destroy(springs);
}

/* What an engine's own deformer would ask for. */
static void copy_meshes(trial *t, const sinew_model *model)
{
    const sinew_mesh *mesh;
    for (uint32_t i = 0; i < MAX_CLIPS && (mesh = sinew_model_mesh(model, i)); i++) {
        const sinew_mesh_info *info = sinew_mesh_describe(mesh);
        const size_t count = info->padded_vertex_count;
        sinew_mesh_copy_rest(mesh, SINEW_LAYOUT_TANGENT,
                             SCRATCH(t, float, count *SINEW_LAYOUT_TANGENT));
        sinew_mesh_copy_influences(mesh, 4, SCRATCH(t, sinew_influence, count * 4));
        sinew_mesh_copy_shares(mesh, SCRATCH(t, float, count));
        sinew_mesh_copy_morph(mesh, 0, SCRATCH(t, uint32_t, count), SCRATCH(t, sinew_vec3, count),
                              NULL, NULL);
    }
}

void play_model(trial *t, const sinew_model *model)
{
    const buffers b = make_buffers(t, model);
    sinew_pose *pose = sinew_pose_create(t->context, sinew_model_skeleton(model));
    if (!REQUIRED(t, pose))
        return;
    deform(model, pose, 0, &b);
    play_clips(model, pose, &b);
    play_springs(t, model, pose, &b);
    sinew_pose_destroy(pose);
    play_crowd(t, model, &b);
    copy_meshes(t, model);
    if (!sinew_model_describe(model)->has_graph)
        return;
    sinew_blueprint *blueprint = sinew_model_to_blueprint(t->context, model);
    if (CHECKED(t, blueprint))
        play_graph(t, model, blueprint);
    sinew_blueprint_destroy(blueprint);
}

static void step_graph(trial *t, const sinew_graph *graph, sinew_runner *runner, sinew_pose *pose)
{
    static const float values[] = {0, 1, 0.4f, -2, 1e9f}, seconds[] = {0, 0.016f, 0.3f, 7};
    const sinew_graph_info *info = sinew_graph_describe(graph);
    void *state = SCRATCH(t, uint8_t, info->state_bytes);
    sinew_layer *layers = SCRATCH(t, sinew_layer, info->max_layers);
    size_t heard = 0;
    const sinew_hooks hooks = {sizeof hooks, hear_event, .user = &heard};
    sinew_request request = sinew_request_defaults();
    sinew_node_status status = sinew_node_status_defaults();

    sinew_runner_reset(runner, state);
    for (uint32_t step = 0; step < GRAPH_STEPS; step++) {
        for (uint32_t i = 0; i < info->parameter_count; i++)
            sinew_graph_set(graph, state, i, values[(step / 2 + i) % SINEW_COUNT(values)]);
        request.clip = step % 2;
        sinew_runner_enqueue(runner, state, step, &request);
        sinew_runner_update(runner, state, seconds[step % SINEW_COUNT(seconds)], &hooks);
        sinew_runner_evaluate(runner, state, &hooks, pose);
        sinew_runner_flatten(runner, state, layers);
        sinew_runner_inspect(runner, state, step, &status);
        if (step % 5 == 4)
            sinew_runner_seek(runner, state, step / 5, 1.5, SINEW_CYCLES);
    }
}

bool play_graph(trial *t, const sinew_model *model, const sinew_blueprint *blueprint)
{
    sinew_graph *graph = sinew_graph_create(t->context, model, blueprint);
    if (!CHECKED(t, graph))
        return false;
    sinew_runner *runner = sinew_runner_create(t->context, graph);
    if (REQUIRED(t, runner)) {
        sinew_pose *pose = sinew_pose_create(t->context, sinew_model_skeleton(model));
        if (REQUIRED(t, pose))
            step_graph(t, graph, runner, pose);
        sinew_pose_destroy(pose);
    }
    sinew_runner_destroy(runner);
    sinew_graph_destroy(graph);
    return true;
}

void play_bake(trial *t, const sinew_bake *bake)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    float *vertices = make_buffers(t, info->model).vertices;
    sinew_bake_deform(bake, NULL, SINEW_LAYOUT_TANGENT, vertices);
    for (uint32_t clip = 0; clip < SINEW_MIN(info->clip_count, MAX_CLIPS); clip++) {
        const float period = sinew_bake_clip(bake, clip)->clip->period;
        sinew_vat_moment moment = {clip, sinew_vat_wrap(info->vat, clip, 2.37 * period), 0, 1e9f};
        for (int fade = 0; fade < 2; fade++) {
            moment.fade = 0.5f * (float)fade;
            sinew_bake_deform(bake, &moment, SINEW_LAYOUT_TANGENT, vertices);
            sinew_vat_socket(info->vat, &moment, 0);
        }
        sinew_vat_root(info->vat, clip, moment.seconds);
    }
}
