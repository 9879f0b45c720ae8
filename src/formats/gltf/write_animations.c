/* Clips as animations. A track that glTF can say goes as it is; any other is resampled. */
#include "base/math.h"
#include "formats/gltf/writer.h"
#include "scene/resample.h"

typedef struct animation_writer {
    gltf_writer *w;
    tolerances tolerances;
    uint32_t *free_index; /* for each channel, its place in our extras; SINEW_NONE for a weight */

    /* All keys share one buffer view, and equal times one accessor. */
    uint32_t view;
    sinew_buffer keys;
    sinew_table timelines;

    /* The clip in hand. */
    sinew_arena arena;
    const sinew_clip *clip;
    const sinew_track **track_of; /* each channel, or NULL */
    json_t *json;                 /* the animation in hand */
    float last_time;
    json_t *group;    /* that stands for the clip, or NULL if it is one animation */
    json_t **members; /* of the group: each node's, or NULL */
} animation_writer;

static bool is_sayable(const sinew_track *track, float period)
{
    if (track->interpolation == SINEW_CURVES || track->times[0] < 0 ||
        track->times[track->key_count - 1] > period)
        return false;
    if (track->interpolation != SINEW_CUBIC)
        return true;
    for (size_t key = 0; track->property == SINEW_ROTATION && key < track->key_count; key++) {
        sinew_quat value = quat_load(track->values + 12 * key + 4);
        if (fabsf(quat_dot(value, value) - 1) > 0.01f)
            return false;
    }
    return track->key_count > 1;
}

/* Replaces the track by linear keys. */
static bool linearize(animation_writer *a, sinew_track *track)
{
    return sinew_resample_track(&a->arena, a->w->scene, a->clip->info.period,
                                tolerance_of(&a->tolerances, track->property, track->target),
                                track);
}

static uint32_t add_keys(animation_writer *a, const float *values, size_t count, size_t width)
{
    gltf_writer *w = a->w;
    uint32_t accessor =
        sinew_gltf_add_accessor(w, gltf_float_array(NULL, count, width), GLTF_NO_TARGET);
    json_t *json = gltf_element(w, "accessors", accessor);
    gltf_set(w, json, "bufferView", json_integer(a->view));
    gltf_set(w, json, "byteOffset", json_integer((json_int_t)a->keys.bytes.count));
    sinew_buffer_append(&a->keys, values, count * width * sizeof *values);
    return accessor;
}

/* Makes the node's member of the group the animation in hand. Returns whether it is new. */
static bool enter_member(animation_writer *a, uint32_t node)
{
    gltf_writer *w = a->w;
    const bool is_new = a->group && !a->members[node];
    if (is_new) {
        const char *name =
            json_string_value(json_object_get(gltf_element(w, "nodes", node), "name"));
        name = name ? sinew_arena_format(&a->arena, "%s/%s", a->clip->info.name, name)
                    : sinew_arena_format(&a->arena, "%s/#%u", a->clip->info.name, node);
        w->builder.failed |= !name;
        gltf_append(
            w, a->group, "animations",
            json_integer((json_int_t)json_array_size(json_object_get(w->root, "animations"))));
        a->members[node] = sinew_gltf_add(w, w->root, "animations", name ? name : "");
    }
    a->json = a->group ? a->members[node] : a->json;
    return is_new;
}

/* Holds its last key to the end of the clip, so that all of a group's members loop together. */
static void lengthen(animation_writer *a, sinew_track *track, size_t values_per_key)
{
    const size_t count = track->key_count, width = track_key_width(track) * values_per_key;
    if (track->times[count - 1] >= a->clip->info.period)
        return;
    float *times = SINEW_NEW(&a->arena, float, count + 1),
          *values = SINEW_NEW(&a->arena, float, (count + 1) * width);
    a->w->builder.failed |= !times || !values;
    if (!times || !values)
        return;
    memcpy(times, track->times, count * sizeof *times);
    times[count] = a->clip->info.period;
    /* A cubic's slopes on either side of the hold stay 0. */
    const size_t slope = track->interpolation == SINEW_CUBIC ? width / 3 : 0;
    memcpy(values, track->values, (count * width - slope) * sizeof *values);
    memcpy(values + count * width + slope, values + (count - 1) * width + slope,
           (width - 2 * slope) * sizeof *values);
    track->key_count++;
    track->times = times;
    track->values = values;
}

/* `values_per_key` is 1, or the number of weights. */
static json_t *add_sampler(animation_writer *a, const sinew_track *track, size_t values_per_key)
{
    gltf_writer *w = a->w;
    uint32_t next = (uint32_t)json_array_size(json_object_get(w->root, "accessors"));
    uint32_t input = sinew_table_intern(w->scratch, &a->timelines, track->times,
                                        track->key_count * sizeof *track->times, next);
    if (input == SINEW_NONE)
        return NULL;
    if (input == next)
        sinew_gltf_bound(w, add_keys(a, track->times, track->key_count, 1),
                         gltf_float_array(track->times, track->key_count, 1), false);
    a->last_time = fmaxf(a->last_time, track->times[track->key_count - 1]);

    size_t count =
        track->key_count * values_per_key * (track->interpolation == SINEW_CUBIC ? 3 : 1);
    uint32_t output = add_keys(a, track->values, count, (size_t)property_width(track->property));
    json_t *sampler =
        json_pack("{sI sI}", "input", (json_int_t)input, "output", (json_int_t)output);
    if (track->interpolation != SINEW_LINEAR)
        gltf_set(w, sampler, "interpolation",
                 json_string(sinew_gltf_interpolations[track->interpolation]));
    return json_integer(gltf_append(w, a->json, "samplers", sampler));
}

static void add_channel(animation_writer *a, const sinew_track *track, uint32_t node,
                        size_t values_per_key)
{
    sinew_track own = *track;
    if (enter_member(a, node))
        lengthen(a, &own, values_per_key);
    gltf_append(a->w, a->json, "channels",
                json_pack("{so s{sI ss}}", "sampler", add_sampler(a, &own, values_per_key),
                          "target", "node", (json_int_t)node, "path",
                          sinew_gltf_paths[track->property]));
}

static bool write_track(animation_writer *a, sinew_track track)
{
    if (!is_sayable(&track, a->clip->info.period) && !linearize(a, &track))
        return false;
    if (track.property != SINEW_CHANNEL)
        add_channel(a, &track, track.target, 1);
    else
        gltf_append(a->w, sinew_gltf_own_extras(a->w, a->json), "tracks",
                    json_pack("{sI so}", "channel", (json_int_t)a->free_index[track.target],
                              "sampler", add_sampler(a, &track, 1)));
    return true;
}

/* glTF drives all of a node's weights with one sampler. Where their tracks have the same keys, this
 * interleaves them. */
static bool interleave_weights(animation_writer *a, const morphed_node *node, sinew_track *merged)
{
    size_t rows = merged->key_count * track_key_width(merged);
    float *values = SINEW_NEW(&a->arena, float, rows * node->count);
    for (size_t i = 0; values && i < node->count; i++) {
        const sinew_track *track = a->track_of[node->first_channel + i];
        float rest = a->w->scene->channels.items[node->first_channel + i].rest;
        for (size_t row = 0; row < rows; row++) {
            bool is_slope = merged->interpolation == SINEW_CUBIC && row % 3 != 1;
            values[row * node->count + i] = track ? track->values[row] : is_slope ? 0 : rest;
        }
    }
    merged->values = values;
    return values != NULL;
}

/* And where they differ, this makes each linear and takes all of them at every key of any. */
static bool unite_weights(animation_writer *a, const morphed_node *node, sinew_track *merged)
{
    sinew_track *linear = SINEW_NEW(&a->arena, sinew_track, node->count);
    time_list times = {0};
    if (!linear)
        return false;
    for (uint32_t i = 0; i < node->count; i++) {
        if (!a->track_of[node->first_channel + i])
            continue;
        linear[i] = *a->track_of[node->first_channel + i];
        bool ready =
            linear[i].interpolation == SINEW_LINEAR && is_sayable(&linear[i], a->clip->info.period);
        if ((!ready && !linearize(a, &linear[i])) ||
            !sinew_append_key_times(&a->arena, &times, &linear[i]))
            return false;
    }
    if (!times.items)
        return sinew_fail(a->w->context, "its morph weights have no keys");
    size_t key_count = sinew_sort_times(times.items, times.count);
    float *values = SINEW_NEW(&a->arena, float, key_count * node->count);
    for (size_t at = 0; values && at < key_count * node->count; at++) {
        size_t i = at % node->count;
        float value[4] = {a->w->scene->channels.items[node->first_channel + i].rest};
        if (linear[i].key_count > 0)
            sinew_track_evaluate(&linear[i], times.items[at / node->count], value);
        values[at] = value[0];
    }
    *merged = (sinew_track){.property = SINEW_CHANNEL,
                            .interpolation = SINEW_LINEAR,
                            .key_count = (uint32_t)key_count,
                            .times = times.items,
                            .values = values};
    return values != NULL;
}

static bool write_weights(animation_writer *a, const morphed_node *node)
{
    const sinew_track *first = NULL;
    bool alike = true;
    for (uint32_t i = 0; i < node->count; i++) {
        const sinew_track *track = a->track_of[node->first_channel + i];
        first = first ? first : track;
        if (track)
            alike = alike && track->times == first->times &&
                    track->interpolation == first->interpolation &&
                    is_sayable(track, a->clip->info.period);
    }
    if (!first)
        return true;
    sinew_track merged = *first;
    if (!(alike ? interleave_weights : unite_weights)(a, node, &merged))
        return false;
    add_channel(a, &merged, node->node, node->count);
    return true;
}

/* An animation needs a channel, so one with none holds the first node at rest. */
static void add_idle_channel(animation_writer *a)
{
    const sinew_joint *joint = sinew_scene_joint(a->w->scene, 0);
    float rest[3] = {0};
    if (joint)
        vec3_store(rest, joint->rest.translation);
    add_channel(a, &(sinew_track){.key_count = 1, .times = &a->clip->info.period, .values = rest},
                0, 1);
}

static json_t *extras_of(animation_writer *a)
{
    return a->group ? a->group : sinew_gltf_own_extras(a->w, a->json);
}

static void write_extras(animation_writer *a)
{
    gltf_writer *w = a->w;
    const sinew_clip_info *info = &a->clip->info;
    if (info->end != a->last_time || info->period != info->end) {
        gltf_set(w, extras_of(a), "end", sinew_json_new_float(info->end));
        gltf_set(w, extras_of(a), "period", sinew_json_new_float(info->period));
    }
    if (info->loops)
        gltf_set(w, extras_of(a), "loops", json_true());
    for (uint32_t i = 0; i < info->event_count; i++)
        gltf_append(w, extras_of(a), "events",
                    json_pack("{ss so}", "name", info->events[i].name, "time",
                              sinew_json_new_float(info->events[i].time)));
}

static bool open_clip(animation_writer *a)
{
    gltf_writer *w = a->w;
    a->last_time = 0;
    a->track_of = SINEW_NEW(&a->arena, const sinew_track *, w->scene->counts.channels);
    if (!w->per_bone_clips) {
        a->json = sinew_gltf_add(w, w->root, "animations", a->clip->info.name);
        return a->track_of != NULL;
    }
    a->json = NULL;
    a->group = sinew_gltf_add(w, sinew_gltf_own_extras(w, w->root), "groups", a->clip->info.name);
    a->members = SINEW_NEW(&a->arena, json_t *, json_array_size(json_object_get(w->root, "nodes")));
    return a->track_of && a->members;
}

/* Channels that are no morph weights come last, to join whichever animation is then in hand. */
static bool write_clip(animation_writer *a)
{
    gltf_writer *w = a->w;
    const sinew_track *tracks = a->clip->tracks, *end = tracks + a->clip->track_count;
    bool ok = open_clip(a);
    for (const sinew_track *track = tracks; ok && track < end; track++) {
        if (track->property != SINEW_CHANNEL)
            ok = write_track(a, *track);
        else if (a->free_index[track->target] == SINEW_NONE)
            a->track_of[track->target] = track;
    }
    for (size_t i = 0; ok && i < w->morphed.count; i++)
        ok = write_weights(a, &w->morphed.items[i]);
    if (ok && !json_object_get(a->json, "channels"))
        add_idle_channel(a);
    for (const sinew_track *track = tracks; ok && track < end; track++)
        if (track->property == SINEW_CHANNEL && a->free_index[track->target] != SINEW_NONE)
            ok = write_track(a, *track);
    if (ok)
        write_extras(a);
    return ok;
}

/* Lists in our extras the channels that are no morph weights. */
static uint32_t *write_free_channels(gltf_writer *w)
{
    uint32_t *free_index = SINEW_NEW(w->scratch, uint32_t, w->scene->counts.channels);
    for (size_t i = 0; free_index && i < w->morphed.count; i++)
        memset(free_index + w->morphed.items[i].first_channel, 0xFF,
               w->morphed.items[i].count * sizeof *free_index);
    for (uint32_t i = 0; free_index && i < w->scene->counts.channels; i++) {
        const sinew_channel *channel = &w->scene->channels.items[i];
        if (free_index[i] == SINEW_NONE)
            continue;
        json_t *json = json_pack("{ss so}", "name", channel->name, "rest",
                                 sinew_json_new_float(channel->rest));
        if (channel->joint != SINEW_NONE)
            gltf_set(w, json, "node", json_integer(channel->joint));
        free_index[i] = gltf_append(w, sinew_gltf_own_extras(w, w->root), "channels", json);
    }
    return free_index;
}

bool sinew_gltf_write_animations(gltf_writer *w)
{
    animation_writer a = {.w = w,
                          .free_index = write_free_channels(w),
                          .view =
                              (uint32_t)json_array_size(json_object_get(w->root, "bufferViews")),
                          .keys = {.arena = w->scratch},
                          .arena = {.context = w->context}};
    if (!a.free_index || w->scene->counts.clips == 0)
        return a.free_index != NULL;
    if (!sinew_find_tolerances_within(w->scratch, w->scene, w->max_error, &a.tolerances))
        return false;
    for (uint32_t i = 0; i < w->scene->counts.clips; i++) {
        a.clip = w->scene->clips.items[i];
        bool ok = write_clip(&a);
        sinew_arena_release(&a.arena);
        if (!ok)
            return sinew_blame(w->context, "clip \"%s\"", a.clip->info.name);
    }
    sinew_gltf_add_view(w, sinew_buffer_bytes(&a.keys), GLTF_NO_TARGET);
    return !a.keys.failed;
}
