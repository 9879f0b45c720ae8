/* Animations, with KHR_animation_pointer. */
#include "anim/track.h"
#include "formats/gltf/accessor.h"
#include "io/counted.h"
#include "io/text.h"

typedef struct clip_reader {
    gltf_reader *r;
    sinew_arena arena; /* for this clip alone */
    json_t *samplers;
    SINEW_LIST(sinew_track) tracks;
    sinew_table driven; /* the track for each (property, target) */
    uint32_t repeated, untargeted;
    bool starts_early;
} clip_reader;

/* A sampler's keys, each `width` floats, or three times as many if cubic. */
typedef struct keys {
    sinew_track track;
    size_t width;
} keys;

static bool read_sampler(clip_reader *c, const json_t *json, unsigned widths, keys *read)
{
    sinew_context *context = c->r->context;
    gltf_accessor input, output;
    int interpolation = SINEW_LINEAR;
    if (!sinew_json_choice(context, json, "interpolation", sinew_gltf_interpolations,
                           SINEW_COUNT(sinew_gltf_interpolations), &interpolation) ||
        !sinew_json_require(context, json, "input") ||
        !sinew_json_require(context, json, "output") ||
        !sinew_gltf_open(c->r, &c->arena, json, "input", GLTF_SCALAR, &input) ||
        !sinew_gltf_open(c->r, &c->arena, json, "output", widths, &output) ||
        !sinew_within(context, output.count, max_keys, "keys"))
        return false;
    uint64_t elements = (uint64_t)input.count * (interpolation == SINEW_CUBIC ? 3 : 1);
    bool arrays = output.width == 1; /* only scalars may come several to a key */
    if (elements == 0 || output.count == 0 ||
        (arrays ? output.count % elements != 0 : output.count != elements))
        return sinew_fail(context, "it has %u output %s for %u %s",
                          COUNTED(output.count, "value", "values"),
                          COUNTED(input.count, "key", "keys"));

    *read = (keys){sinew_track_defaults(), (size_t)(output.count / elements) * output.width};
    read->track.interpolation = (sinew_interpolation)interpolation;
    read->track.key_count = input.count;
    read->track.times = sinew_gltf_floats(&c->arena, &input, gltf_all(&input));
    read->track.values = sinew_gltf_floats(&c->arena, &output, gltf_all(&output));
    c->starts_early |= read->track.times && read->track.times[0] < -1e-4f; /* beyond rounding */
    return read->track.times && read->track.values;
}

static bool read_keys(clip_reader *c, const json_t *channel, unsigned widths, keys *read)
{
    sinew_context *context = c->r->context;
    uint32_t index = 0;
    if (!sinew_json_require(context, channel, "sampler") ||
        !sinew_json_index(context, channel, "sampler", json_array_size(c->samplers), &index))
        return false;
    return read_sampler(c, json_array_get(c->samplers, index), widths, read) ||
           sinew_blame(context, "sampler %u", index);
}

/* Of two tracks for one target the later wins, as it does in players that apply them in turn. */
static bool add_track(clip_reader *c, sinew_track track, sinew_property property, uint32_t target)
{
    const uint32_t key[] = {property, target};
    uint32_t index =
        sinew_table_intern(&c->arena, &c->driven, key, sizeof key, (uint32_t)c->tracks.count);
    track.property = property;
    track.target = target;
    if (index >= c->tracks.count)
        return index != SINEW_NONE && SINEW_PUSH(&c->arena, &c->tracks, track);
    c->tracks.items[index] = track;
    c->repeated++;
    return true;
}

/* Drives a float channel with one component of the keys. */
static bool add_component(clip_reader *c, const keys *all, size_t component, uint32_t channel)
{
    sinew_track track = all->track;
    size_t count = (size_t)track.key_count * (track.interpolation == SINEW_CUBIC ? 3 : 1);
    float *values = SINEW_NEW(&c->arena, float, count);
    for (size_t i = 0; values && i < count; i++)
        values[i] = track.values[i * all->width + component];
    track.values = values;
    return values && add_track(c, track, SINEW_CHANNEL, channel);
}

/* Drives `count` consecutive float channels. */
static bool drive_channels(clip_reader *c, const json_t *channel, uint32_t first, uint32_t count)
{
    keys read;
    if (count == 0) {
        c->untargeted++;
        return true;
    }
    if (!read_keys(c, channel, GLTF_SCALAR, &read))
        return false;
    if (read.width != count)
        return sinew_fail(c->r->context, "its keys have %zu %s for %u morph %s",
                          COUNTED(read.width, "weight", "weights"),
                          COUNTED(count, "target", "targets"));
    for (uint32_t i = 0; i < count; i++)
        if (!add_component(c, &read, i, first + i))
            return false;
    return true;
}

static bool drive_node(clip_reader *c, const json_t *channel, const gltf_node *node,
                       sinew_property property)
{
    keys read;
    if (property == SINEW_CHANNEL)
        return drive_channels(c, channel, node->first_channel, node->morph_count);
    return read_keys(c, channel, 1U << property_width(property), &read) &&
           add_track(c, read.track, property, node->joint);
}

/* What a JSON pointer names in the document, or NULL. */
static const json_t *resolve(const json_t *json, const char *pointer)
{
    while (json && *pointer == '/') {
        const char *token = ++pointer;
        pointer += strcspn(pointer, "/");
        int64_t index;
        if (json_is_array(json) && sinew_parse_integer(token, pointer, &index) == pointer)
            json = json_array_get(json, (size_t)index);
        else
            json = json_object_getn(json, token, (size_t)(pointer - token));
    }
    return json;
}

/* The float channel of that name, which is its pointer; `first_key` stands in for a rest value. */
static uint32_t find_pointer_channel(gltf_reader *r, const char *name, float first_key)
{
    uint32_t next = sinew_scene_counts(r->scene)->channels;
    uint32_t found = sinew_table_intern(r->scratch, &r->pointer_channels, name, strlen(name), next);
    if (found != next)
        return found;
    const json_t *stored = resolve(r->root, name);
    sinew_channel channel = sinew_channel_defaults();
    channel.name = name;
    channel.rest = json_is_number(stored) ? (float)json_number_value(stored) : first_key;
    return sinew_scene_add_channel(r->scene, &channel);
}

static bool drive_property(clip_reader *c, const json_t *channel, const char *pointer)
{
    keys read;
    if (!read_keys(c, channel, GLTF_SCALAR | GLTF_VEC2 | GLTF_VEC3 | GLTF_VEC4, &read))
        return false;
    const float *first_key =
        read.track.values + (read.track.interpolation == SINEW_CUBIC ? read.width : 0);
    for (size_t i = 0; i < read.width; i++) {
        const char *name =
            read.width == 1 ? pointer : sinew_arena_format(&c->arena, "%s/%zu", pointer, i);
        uint32_t target = name ? find_pointer_channel(c->r, name, first_key[i]) : SINEW_NONE;
        if (target == SINEW_NONE || !add_component(c, &read, i, target))
            return false;
    }
    return true;
}

/* What follows `prefix` and a number at the start of `text`, or NULL. */
static const char *match_numbered(const char *text, const char *prefix, int64_t *number)
{
    if (strncmp(text, prefix, strlen(prefix)) != 0)
        return NULL;
    return sinew_parse_integer(text + strlen(prefix), text + strlen(text), number);
}

static bool drive_pointer(clip_reader *c, const json_t *channel, const char *pointer)
{
    int64_t index, weight;
    const char *rest = match_numbered(pointer, "/nodes/", &index);
    if (!rest || *rest != '/')
        return drive_property(c, channel, pointer);
    if ((uint64_t)index >= json_array_size(c->r->json.nodes))
        return sinew_fail(c->r->context, "the pointer %s names no node", pointer);
    const gltf_node *node = &c->r->nodes[index];
    for (sinew_property property = 0; property <= SINEW_CHANNEL; property++)
        if (strcmp(rest + 1, sinew_gltf_paths[property]) == 0)
            return drive_node(c, channel, node, property);
    if (match_numbered(rest, "/weights/", &weight))
        return drive_channels(c, channel, node->first_channel + (uint32_t)weight,
                              (uint64_t)weight < node->morph_count);
    return drive_property(c, channel, pointer);
}

static bool read_channel(clip_reader *c, const json_t *channel)
{
    gltf_reader *r = c->r;
    const json_t *target = sinew_json_get(channel, "target");
    const char *pointer = NULL;
    uint32_t node = SINEW_NONE;
    int property = 0;
    if (!sinew_json_require(r->context, channel, "target") ||
        !sinew_json_string(r->context, gltf_extension(target, "KHR_animation_pointer"), "pointer",
                           &pointer) ||
        !sinew_json_index(r->context, target, "node", json_array_size(r->json.nodes), &node))
        return false;
    if (pointer)
        return drive_pointer(c, channel, pointer);
    if (node == SINEW_NONE) {
        c->untargeted++;
        return true;
    }
    return sinew_json_require(r->context, target, "path") &&
           sinew_json_choice(r->context, target, "path", sinew_gltf_paths,
                             SINEW_COUNT(sinew_gltf_paths), &property) &&
           drive_node(c, channel, &r->nodes[node], (sinew_property)property);
}

static bool read_timing(clip_reader *c, const json_t *extras, sinew_clip_info *info)
{
    sinew_context *context = c->r->context;
    json_t *events = NULL;
    if (!sinew_json_float(context, extras, "end", &info->end) ||
        !sinew_json_float(context, extras, "period", &info->period) ||
        !sinew_json_bool(context, extras, "loops", &info->loops) ||
        !sinew_json_objects(context, extras, "events", &events))
        return false;

    sinew_event *read = SINEW_NEW(&c->arena, sinew_event, json_array_size(events));
    info->events = read;
    for (; read && info->event_count < json_array_size(events); info->event_count++, read++) {
        const json_t *event = json_array_get(events, info->event_count);
        if (!sinew_json_string(context, event, "name", &read->name) ||
            !sinew_json_float(context, event, "time", &read->time))
            return false;
    }
    return read != NULL;
}

static bool read_free_tracks(clip_reader *c, const json_t *extras)
{
    sinew_context *context = c->r->context;
    json_t *tracks = NULL;
    bool ok = sinew_json_objects(context, extras, "tracks", &tracks);
    for (size_t i = 0; ok && i < json_array_size(tracks); i++) {
        const json_t *track = json_array_get(tracks, i);
        uint32_t channel = 0;
        ok = sinew_json_require(context, track, "channel") &&
             sinew_json_index(context, track, "channel", c->r->free_channel_count, &channel) &&
             drive_channels(c, track, c->r->first_free_channel + channel, 1);
    }
    return ok;
}

static bool read_tracks(clip_reader *c, const json_t *json)
{
    sinew_context *context = c->r->context;
    json_t *channels = c->samplers = NULL;
    if (!sinew_json_objects(context, json, "samplers", &c->samplers) ||
        !sinew_json_objects(context, json, "channels", &channels))
        return false;
    for (size_t i = 0; i < json_array_size(channels); i++)
        if (!read_channel(c, json_array_get(channels, i)))
            return sinew_blame(context, "channel %zu", i);
    return read_free_tracks(c, gltf_extras(json)) || sinew_blame(context, "extras");
}

/* `json` is an animation or a group, whose tracks have been read. */
static bool add_clip(clip_reader *c, const json_t *json, const json_t *timing)
{
    sinew_context *context = c->r->context;
    sinew_clip_info info = sinew_clip_defaults();
    info.name = "";
    if (!sinew_json_string(context, json, "name", &info.name))
        return false;
    if (!read_timing(c, timing, &info))
        return sinew_blame(context, "extras");

    if (c->starts_early)
        sinew_warn(context, "clip \"%s\": it has keys before time 0, and plays only from 0",
                   info.name);
    if (c->repeated)
        sinew_warn(context, "clip \"%s\": %u %s target", info.name,
                   COUNTED(c->repeated, "channel is replaced by a later one with its",
                           "channels are replaced by later ones with their"));
    if (c->untargeted)
        sinew_warn(context, "clip \"%s\": %u %s left out", info.name,
                   COUNTED(c->untargeted, "channel that drives nothing is",
                           "channels that drive nothing are"));
    return sinew_scene_add_clip(c->r->scene, &info, c->tracks.items, (uint32_t)c->tracks.count) !=
           SINEW_NONE;
}

/* Channels that are no morph weights, as sinew's writer lists them. */
static bool read_free_channels(gltf_reader *r)
{
    json_t *channels = NULL;
    if (!sinew_json_objects(r->context, gltf_extras(r->root), "channels", &channels))
        return false;
    r->first_free_channel = sinew_scene_counts(r->scene)->channels;
    for (; r->free_channel_count < json_array_size(channels); r->free_channel_count++) {
        const json_t *json = json_array_get(channels, r->free_channel_count);
        sinew_channel channel = sinew_channel_defaults();
        uint32_t node = SINEW_NONE;
        if (!sinew_json_string(r->context, json, "name", &channel.name) ||
            !sinew_json_float(r->context, json, "rest", &channel.rest) ||
            !sinew_json_index(r->context, json, "node", json_array_size(r->json.nodes), &node))
            return false;
        channel.joint = node == SINEW_NONE ? SINEW_NONE : r->nodes[node].joint;
        if (sinew_scene_add_channel(r->scene, &channel) == SINEW_NONE)
            return false;
    }
    return true;
}

/* Sets each animation's group, or leaves it NULL. */
static bool find_groups(const gltf_reader *r, const json_t **group_of)
{
    json_t *groups = NULL;
    if (!sinew_json_objects(r->context, gltf_extras(r->root), "groups", &groups))
        return false;
    for (size_t i = 0; i < json_array_size(groups); i++) {
        json_t *members = NULL;
        bool ok = sinew_json_array(r->context, json_array_get(groups, i), "animations", &members);
        for (size_t k = 0; ok && k < json_array_size(members); k++) {
            uint32_t member = 0;
            ok = sinew_json_as_index(r->context, json_array_get(members, k), "an animation",
                                     json_array_size(r->json.animations), &member) &&
                 (!group_of[member] ||
                  sinew_fail(r->context, "animation %u is in a group already", member));
            if (ok)
                group_of[member] = json_array_get(groups, i);
        }
        if (!ok)
            return sinew_blame(r->context, "group %zu", i);
    }
    return true;
}

/* A group is one clip, in the place of its first member. */
static bool read_clip(clip_reader *c, size_t index, const json_t *group)
{
    const json_t *animations = c->r->json.animations, *own = json_array_get(animations, index);
    const json_t *members = sinew_json_get(group, "animations");
    if (group && (size_t)json_number_value(json_array_get(members, 0)) != index)
        return true;
    for (size_t i = 0; i < (group ? json_array_size(members) : 1); i++) {
        const size_t member = group ? (size_t)json_number_value(json_array_get(members, i)) : index;
        if (!read_tracks(c, json_array_get(animations, member)))
            return sinew_blame(c->r->context, "animation %zu", member);
    }
    return add_clip(c, group ? group : own, group ? group : gltf_extras(own)) ||
           sinew_blame(c->r->context, "animation %zu", index);
}

bool sinew_gltf_read_animations(gltf_reader *r)
{
    const size_t count = json_array_size(r->json.animations);
    const json_t **group_of = SINEW_NEW(r->scratch, const json_t *, count);
    bool ok = group_of && ((read_free_channels(r) && find_groups(r, group_of)) ||
                           sinew_blame(r->context, "extras"));
    for (size_t i = 0; ok && i < count; i++) {
        clip_reader c = {.r = r, .arena = {.context = r->context}};
        ok = read_clip(&c, i, group_of[i]);
        sinew_arena_release(&c.arena);
    }
    return ok;
}
