#include "compile/decompile.h"
#include "edit/copy.h"
#include "edit/even_keys.h"
#include "edit/track_math.h"
#include "graph/node.h"

#include <sinew/record.h>

/* A loop's ends may differ by this: an angle, a share of the size, or a plain number. */
#define SEAM_WITHIN 1e-3f

/* The graph is updated this often, whatever the rate of the keys, and for at most a day. */
enum { UPDATE_RATE = 120, LONGEST_SECONDS = 86400 };

typedef struct recorder {
    sinew_arena *arena;
    const sinew_graph *graph;
    const sinew_record_options *options;
    sinew_runner *runner;
    void *state;
    sinew_hooks hooks, given;
    float *origins; /* for each cue: its parameter when it started */
    double now, step_end;
    double next_cue; /* when one next starts or ends */
    ground_frame place;
    SINEW_LIST(sinew_event) events;
    bool failed;
} recorder;

static void keep_event(void *user, const sinew_crossing *crossing)
{
    recorder *r = user;
    const float time = (float)r->step_end - r->options->start;
    if (time > 0 || r->options->start == 0)
        r->failed = r->failed ||
                    !SINEW_PUSH(r->arena, &r->events, (sinew_event){crossing->event.name, time});
}

/* Springs and inertia make poses within an update, whose hooks are the recorder's. These pass them
 * on. */

static void pass_on_request(void *user, const sinew_pose_request *request)
{
    const sinew_hooks *given = &((recorder *)user)->given;
    if (given->on_pose)
        given->on_pose(given->user, request);
}

static void pass_on_ground(void *user, uint32_t foot, sinew_vec3 ankle, sinew_ground *ground)
{
    const sinew_hooks *given = &((recorder *)user)->given;
    if (given->find_ground)
        given->find_ground(given->user, foot, ankle, ground);
}

static const sinew_placement *pass_on_bodies(void *user, const sinew_pose_request *request)
{
    const sinew_hooks *given = &((recorder *)user)->given;
    return given->find_bodies ? given->find_bodies(given->user, request) : NULL;
}

static sinew_foreign_pose pass_on_source(void *user, const sinew_pose_request *request)
{
    const sinew_hooks *given = &((recorder *)user)->given;
    return given->find_source ? given->find_source(given->user, request) : (sinew_foreign_pose){0};
}

/* Sets the parameters for now, as they were last set for `before`. */
static void follow_cues(recorder *r, double before)
{
    r->next_cue = INFINITY;
    for (uint32_t i = 0; i < r->options->cue_count; i++) {
        const sinew_cue *cue = &r->options->cues[i];
        double own = r->now < cue->start ? cue->start : r->now < cue->end ? cue->end : INFINITY;
        r->next_cue = fmin(r->next_cue, own);
        if (r->now < cue->start || before >= cue->end)
            continue;
        if (before < cue->start)
            r->origins[i] = sinew_graph_get(r->graph, r->state, cue->parameter);
        float t = r->now < cue->end ? (float)((r->now - cue->start) / (cue->end - cue->start)) : 1;
        sinew_graph_set(r->graph, r->state, cue->parameter,
                        r->origins[i] * (1 - t) + cue->value * t);
    }
}

static void update(recorder *r, double until)
{
    r->step_end = until;
    double seconds = seconds_of_ticks((double)(ticks_of_step(until) - ticks_of_step(r->now)));
    sinew_travel travel = sinew_runner_update(r->runner, r->state, seconds, &r->hooks);
    r->place = sinew_frame_then(r->place, frame_of_travel(travel));
    r->now = until;
}

static void play_until(recorder *r, double until)
{
    while (r->now < until) {
        double before = r->now, next = (floor(before * UPDATE_RATE + 1e-3) + 1) / UPDATE_RATE;
        update(r, fmin(fmin(next, r->next_cue), until));
        follow_cues(r, before);
    }
    update(r, until);
}

static void rewind_recorder(recorder *r)
{
    sinew_runner_reset(r->runner, r->state);
    r->now = 0;
    r->place = (ground_frame){0};
    r->events.count = 0;
    follow_cues(r, -1);
    update(r, 0);
}

static bool check_options(const recorder *r)
{
    const sinew_record_options *o = r->options;
    sinew_context *context = r->arena->context;
    for (uint32_t i = 0; i < o->cue_count; i++) {
        const sinew_cue *cue = &o->cues[i];
        const sinew_parameter *parameter = sinew_graph_parameter(r->graph, cue->parameter);
        if (!parameter || !isfinite(cue->value))
            return sinew_fail(context,
                              "cue %d has an unknown parameter, or a value that is not finite",
                              (int)(cue - o->cues));
        if (!(cue->start >= 0 && cue->start <= cue->end && cue->end <= LONGEST_SECONDS))
            return sinew_fail(context,
                              "\"%s\" is set from %g to %g seconds, but times must rise from 0 to "
                              "at most %d, a day",
                              parameter->name, cue->start, cue->end, LONGEST_SECONDS);
    }

    return (o->rate > 0 && isfinite(o->rate) && isfinite(o->step) && o->start >= 0 &&
            o->start <= LONGEST_SECONDS && o->start + o->duration <= LONGEST_SECONDS) ||
           sinew_fail(context,
                      "a recording needs a rate above 0, and must lie between 0 and a day");
}

static float choose_duration(recorder *r)
{
    if (r->options->duration >= 0)
        return r->options->duration;
    float last = r->options->start;
    for (uint32_t i = 0; i < r->options->cue_count; i++)
        last = SINEW_MAX(last, r->options->cues[i].end);
    sinew_node_status status = sinew_node_status_defaults();
    rewind_recorder(r);
    play_until(r, last);
    sinew_runner_inspect(r->runner, r->state, 0, &status);
    return last - r->options->start +
           (status.duration <= LONGEST_SECONDS ? (float)status.duration : 1);
}

static void put_travel_back(const recorder *r, sinew_pose *pose)
{
    const sinew_quat turn = sinew_quat_from_axis((sinew_vec3){0, 1, 0}, r->place.turn);
    for (uint32_t i = 0; i < pose->skeleton->joint_count; i++) {
        sinew_transform local = sinew_pose_joint(pose, i);
        if (pose->skeleton->parents[i] != SINEW_NONE)
            continue;
        local.translation =
            vec3_add(travel_of_frame(r->place).move, quat_rotate(turn, local.translation));
        local.rotation = quat_mul(turn, local.rotation);
        sinew_pose_set_joint(pose, i, &local);
    }
}

/* A track for each property of each joint of the model, and each channel. */
static sinew_track *make_tracks(const recorder *r, uint32_t count, uint32_t key_count,
                                const float *times)
{
    const uint32_t of_joints = 3 * r->graph->model->skeleton->joint_count;
    sinew_track *tracks = SINEW_NEW(r->arena, sinew_track, count);
    for (uint32_t i = 0; tracks && i < count; i++) {
        sinew_track *t = &tracks[i];
        *t = sinew_track_defaults();
        t->property = i < of_joints ? (sinew_property)(i % 3) : SINEW_CHANNEL;
        t->target = i < of_joints ? i / 3 : i - of_joints;
        t->key_count = key_count;
        t->times = times;
        t->values = SINEW_NEW(r->arena, float, key_count *track_key_width(t));
        if (!t->values)
            return NULL;
    }
    return tracks;
}

static void keep_key(const sinew_pose *pose, sinew_track *t, uint32_t key)
{
    const float *from = pose_floats(pose) + track_slot(pose->skeleton, t->property, t->target);
    for (size_t i = 0; i < track_key_width(t); i++)
        ((float *)t->values)[key * track_key_width(t) + i] = from[i * SINEW_LANES];
}

/* Leaves one key in a track that holds still, and gives joints their places in the scene. Returns
 * whether it ends as it starts. */
static bool finish_track(const sinew_model *model, sinew_track *t)
{
    const size_t width = track_key_width(t), before_last = (t->key_count - 1) * width;
    const bool closes = value_distance(t->property, t->values, t->values + before_last) <=
                        SEAM_WITHIN * (t->property == SINEW_TRANSLATION ? model->info.size : 1);
    sinew_shorten_still_track(t);
    t->target = t->property == SINEW_CHANNEL ? t->target : model->info.source_joints[t->target];
    return closes;
}

static bool record(recorder *r, sinew_scene *scene)
{
    const sinew_model *model = r->graph->model;
    const uint32_t track_count = 3 * model->skeleton->joint_count + model->skeleton->channel_count;
    sinew_clip_info info = sinew_clip_defaults();
    info.name = r->options->name;
    info.end = choose_duration(r);
    const double apart = r->options->step > 0
                             ? r->options->step
                             : info.end / fmax(ceil((double)info.end * r->options->rate - 1e-3), 1);

    sinew_pose pose;
    uint32_t key_count = 0;
    const float *times = sinew_even_times(r->arena, info.end, apart, track_count, &key_count);
    sinew_track *tracks = times ? make_tracks(r, track_count, key_count, times) : NULL;
    if (!tracks || !sinew_pose_place(r->arena, model->skeleton, &pose))
        return false;
    rewind_recorder(r);
    for (uint32_t key = 0; key < key_count; key++) {
        play_until(r, seconds_of_ticks((double)(sinew_ticks_of_float(r->options->start) +
                                                sinew_ticks_of_float(times[key]))));
        sinew_runner_evaluate(r->runner, r->state, &r->given, &pose);
        if (!r->options->in_place)
            put_travel_back(r, &pose);
        for (uint32_t i = 0; i < track_count; i++)
            keep_key(&pose, &tracks[i], key);
    }
    info.loops = key_count > 1;
    for (uint32_t i = 0; i < track_count; i++)
        info.loops = finish_track(model, &tracks[i]) && info.loops;
    for (size_t i = 0; i < r->events.count; i++)
        r->events.items[i].time = SINEW_MIN(r->events.items[i].time, info.end);
    info.events = r->events.items;
    info.event_count = (uint32_t)r->events.count;
    return !r->failed && sinew_scene_add_clip(scene, &info, tracks, track_count) != SINEW_NONE;
}

sinew_scene *sinew_graph_record(sinew_context *context, const sinew_graph *graph,
                                const sinew_record_options *options)
{
    sinew_record_options own = sinew_record_defaults();
    sinew_adopt(&own, options);
    sinew_arena arena = {.context = context};
    recorder r = {&arena,
                  graph,
                  &own,
                  sinew_runner_create(context, graph),
                  sinew_arena_new(&arena, graph->info.state_bytes, 1),
                  .origins = SINEW_NEW(&arena, float, own.cue_count)};
    r.hooks = (sinew_hooks){sizeof r.hooks, keep_event, pass_on_request, &r, pass_on_ground,
                            pass_on_bodies, NULL,       pass_on_source};
    r.given = sinew_hooks_defaults();
    sinew_adopt(&r.given, own.hooks);
    sinew_model without_clips = *graph->model;
    without_clips.info.counts.clips = 0;
    sinew_scene *scene = sinew_scene_create(context);
    bool ok = scene && r.runner && r.state && r.origins && check_options(&r) &&
              sinew_decompile(scene, &without_clips) && record(&r, scene);
    sinew_runner_destroy(r.runner);
    sinew_arena_release(&arena);
    return scene_if(ok, scene);
}
