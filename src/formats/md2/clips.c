/* Clips, which exist only in the names of frames. */
#include "formats/md2/reader.h"

#define FRAMES_PER_SECOND 10.0f

enum { MOST_KEYS = 4 };

typedef struct frame_name {
    const char *text;
    size_t stem;     /* the length before the last digits */
    uint64_t number; /* those digits */
    bool in_series;  /* like pain201, which is frame 01 of pain2 */
} frame_name;

static frame_name split_name(const sinew_scene *scene, uint32_t frame)
{
    frame_name name = {.text = sinew_scene_channel(scene, frame)->name};
    size_t length = strlen(name.text);
    name.stem = length;
    while (name.stem > 0 && name.text[name.stem - 1] >= '0' && name.text[name.stem - 1] <= '9')
        name.stem--;
    for (size_t i = name.stem; i < length; i++)
        name.number = name.number * 10 + (uint64_t)(name.text[i] - '0');
    name.in_series = length - name.stem == 3 && name.number >= 100;
    return name;
}

/* A count that merely passes 100 goes on; a leap to another hundred starts the next series. */
static bool continues(const frame_name *first, const frame_name *last, const frame_name *next)
{
    if (next->stem != first->stem || memcmp(next->text, first->text, first->stem) != 0)
        return false;
    if (next->number == last->number + 1 || next->number / 100 == last->number / 100)
        return true;
    return !first->in_series && !(next->in_series && next->number % 100 == 1);
}

typedef struct frame_keys {
    float times[MOST_KEYS], weights[MOST_KEYS];
} frame_keys;

/* A frame's weight peaks at its own time, and the first frame's again to close the loop. */
static sinew_track fade_frame(uint32_t frame, uint32_t count, frame_keys *keys)
{
    const uint32_t of_first[MOST_KEYS] = {0, 1, count - 1, count};
    const uint32_t of_other[MOST_KEYS] = {frame - 1, frame, frame + 1, frame + 1};
    const uint32_t *steps = frame == 0 ? of_first : of_other;
    sinew_track track = sinew_track_defaults();
    track.property = SINEW_CHANNEL;
    track.times = keys->times;
    track.values = keys->weights;
    for (int i = 0; i < MOST_KEYS; i++) {
        float time = (float)steps[i] / FRAMES_PER_SECOND;
        if (track.key_count > 0 && time <= keys->times[track.key_count - 1])
            continue;
        keys->times[track.key_count] = time;
        keys->weights[track.key_count++] = steps[i] % count == frame ? 1 : 0;
    }
    return track;
}

static bool add_clip(const sinew_source *source, const frame_name *name, uint32_t first,
                     uint32_t count)
{
    sinew_clip_info info = sinew_clip_defaults();
    size_t length = name->stem + name->in_series;
    info.name = length > 0 ? sinew_arena_text(source->scratch, name->text, length) : "frames";
    info.end = (float)(count - 1) / FRAMES_PER_SECOND;
    info.period = (float)count / FRAMES_PER_SECOND;
    info.loops = true;
    sinew_track *tracks = SINEW_NEW(source->scratch, sinew_track, count);
    frame_keys *keys = SINEW_NEW(source->scratch, frame_keys, count);
    if (!info.name || !tracks || !keys)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        tracks[i] = fade_frame(i, count, &keys[i]);
        tracks[i].target = first + i;
    }
    return sinew_scene_add_clip(source->scene, &info, tracks, count) != SINEW_NONE;
}

bool sinew_md2_add_clips(const sinew_source *source)
{
    uint32_t frame_count = sinew_scene_counts(source->scene)->channels;
    for (uint32_t start = 0, stop; start < frame_count; start = stop) {
        frame_name first = split_name(source->scene, start), last = first;
        for (stop = start + 1; stop < frame_count; stop++) {
            frame_name next = split_name(source->scene, stop);
            if (!continues(&first, &last, &next))
                break;
            last = next;
        }
        if (!add_clip(source, &first, start, stop - start))
            return false;
    }
    return true;
}
