/* Clips: the <animation_clip>s, or else all the channels as one. */
#include "base/math.h"
#include "formats/collada/animation.h"
#include "formats/collada/mesh.h"
#include "io/counted.h"

static bool gather_channels(sinew_arena *arena, const xml_element *animation,
                            element_list *channels)
{
    for (xml_element *e = animation->first_child; e; e = e->next)
        if ((xml_is(e, "channel") && !SINEW_PUSH(arena, channels, e)) ||
            (xml_is(e, "animation") && !gather_channels(arena, e, channels)))
            return false;
    return true;
}

static bool gather_clip(clip_maker *clip, const xml_element *element, element_list *channels)
{
    dae_reader *r = clip->reader;
    sinew_table seen = {0};
    for (const xml_element *e = xml_child(element, "instance_animation"); e; e = xml_next(e)) {
        const xml_element *animation = sinew_dae_follow(r, e, "url", "animation");
        uint32_t next = (uint32_t)seen.count;
        uint32_t index = sinew_table_intern(clip->arena, &seen, &animation, sizeof animation, next);
        if (!animation)
            sinew_dae_note(r, NOTE_LOST_INSTANCE, e);
        if (index == SINEW_NONE ||
            (animation && index == next && !gather_channels(clip->arena, animation, channels)))
            return false;
    }
    return true;
}

/* A channel whose target is not in the scene ends up with no keys. */
static bool check_channel(dae_reader *r, const xml_element *element, dae_channel *channel)
{
    if (channel->is_checked)
        return true;
    if (!channel->target || !channel->target->made) {
        sinew_dae_note(r, NOTE_OTHER_TARGET, element);
        *channel = (dae_channel){.is_checked = true};
        return true;
    }
    channel->is_checked = true;
    uint32_t width = xml_is(channel->target, "morph")
                         ? ((const dae_morph *)channel->target->made)->count
                         : sinew_dae_step_width(channel->target);
    return channel->curve_count == 0 || (uint64_t)channel->first + channel->curve_count <= width ||
           dae_fail(r, element, "it drives %u %s from %u, but \"%s\" has %u",
                    COUNTED(channel->curve_count, "number", "numbers"), channel->first,
                    sinew_xml_attribute(element, "target"), width);
}

/* Of two channels that drive one number, the later counts. */
static bool drive_weights(clip_maker *clip, const dae_channel *channel, sinew_table *driven)
{
    const dae_morph *morph = channel->target->made;
    for (uint32_t i = 0; i < channel->curve_count; i++) {
        sinew_track track = sinew_track_defaults();
        track.property = SINEW_CHANNEL;
        track.interpolation = SINEW_CURVES;
        track.target = morph->first_channel + channel->first + i;
        uint32_t at = sinew_table_intern(clip->arena, driven, &track.target, sizeof track.target,
                                         (uint32_t)clip->tracks.count);
        if (at == SINEW_NONE ||
            !sinew_dae_crop_curve(clip->arena, &channel->curves[i], clip->window, track.curves))
            return false;
        if (at < clip->tracks.count)
            clip->tracks.items[at] = track;
        else if (!SINEW_PUSH(clip->arena, &clip->tracks, track))
            return false;
    }
    return true;
}

static bool start_drive(clip_maker *clip, dae_step *step)
{
    if (!step->link->is_driven && !SINEW_PUSH(clip->arena, &clip->links, step->link))
        return false;
    step->link->is_driven = true;
    if (!step->drive)
        step->drive = SINEW_NEW(clip->arena, dae_drive, 1);
    return step->drive != NULL;
}

/* Under keys that do not shear, the twist of a split matrix is undone. */
static bool drive_twist(clip_maker *clip, const dae_channel *channel, dae_step *twist)
{
    if (!start_drive(clip, twist))
        return false;
    if (channel->twists.count > 0)
        return sinew_dae_crop_poses(clip->arena, &channel->twists, clip->window,
                                    &twist->drive->poses);
    if (!sinew_dae_start_poses(clip->arena, 1, &twist->drive->poses))
        return false;
    sinew_dae_append_pose(&twist->drive->poses, 0, &TRANSFORM_IDENTITY);
    return true;
}

static bool drive_step(clip_maker *clip, const dae_channel *channel)
{
    dae_step *step = channel->target->made;
    if (!start_drive(clip, step) || (step->is_split && !drive_twist(clip, channel, step + 1)))
        return false;
    for (uint32_t i = 0; i < channel->curve_count; i++)
        if (!sinew_dae_crop_curve(clip->arena, &channel->curves[i], clip->window,
                                  &step->drive->curves[channel->first + i]))
            return false;
    return channel->poses.count == 0 ||
           sinew_dae_crop_poses(clip->arena, &channel->poses, clip->window, &step->drive->poses);
}

static bool make_tracks(clip_maker *clip, const element_list *channels)
{
    sinew_table driven_weights = {0};
    for (size_t i = 0; i < channels->count; i++) {
        const dae_channel *channel = channels->items[i]->made;
        if (channel->curve_count == 0 && channel->poses.count == 0)
            continue;
        if (xml_is(channel->target, "morph") ? !drive_weights(clip, channel, &driven_weights)
                                             : !drive_step(clip, channel))
            return false;
    }
    for (size_t i = 0; i < clip->links.count; i++) {
        dae_link *link = clip->links.items[i];
        if (!sinew_dae_add_tracks(clip, link))
            return false;
        link->is_driven = false;
        for (size_t k = 0; k < link->step_count; k++)
            link->steps[k].drive = NULL;
    }
    return true;
}

/* A clip without an end stops at its last key. */
static bool find_window(clip_maker *clip, const xml_element *element, const element_list *channels)
{
    dae_reader *r = clip->reader;
    double start = 0, end = 0;
    if (!sinew_dae_number(r, element, "start", &start))
        return false;
    end = start;
    for (size_t i = 0; i < channels->count; i++) {
        dae_channel *channel = channels->items[i]->made;
        if (!check_channel(r, channels->items[i], channel))
            return false;
        end = fmax(end, channel->last_time);
    }
    if (!sinew_dae_number(r, element, "end", &end))
        return false;
    if (element && !(end >= start && end - start < 1e30))
        return dae_fail(r, element, "it ends before it starts, or never");
    clip->window = (time_window){(float)start, (float)end - (float)start};
    return true;
}

/* `element` is NULL for the clip of a file that lists none. */
static bool make_clip(clip_maker *clip, const xml_element *element)
{
    dae_reader *r = clip->reader;
    element_list channels = element ? (element_list){0} : r->channels;
    sinew_clip_info info = sinew_clip_defaults();
    info.name = element ? sinew_dae_name(element) : sinew_path_stem(clip->arena, r->source->path);
    if (!info.name || !gather_clip(clip, element, &channels) ||
        !find_window(clip, element, &channels) || !make_tracks(clip, &channels))
        return false;
    info.end = clip->window.length;
    return (!element && clip->tracks.count == 0) ||
           sinew_scene_add_clip(r->scene, &info, clip->tracks.items,
                                (uint32_t)clip->tracks.count) != SINEW_NONE;
}

bool sinew_dae_read_clips(dae_reader *r)
{
    tolerances shared = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < SINEW_MAX(r->clips.count, 1); i++) {
        sinew_arena arena = {.context = r->context};
        clip_maker clip = {r, &arena, &shared};
        ok = make_clip(&clip, r->clips.count ? r->clips.items[i] : NULL);
        sinew_arena_release(&arena);
    }
    return ok;
}
