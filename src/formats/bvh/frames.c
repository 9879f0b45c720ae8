/* The frames: found by their lines, then parsed in parallel straight into keys. */
#include "anim/track.h"
#include "base/math.h"
#include "formats/bvh/reader.h"
#include "io/counted.h"
#include "io/path.h"

enum { FRAMES_PER_JOB = 256, UNSTATED_RATE = 30 };

/* A joint's keys, by property; NULL where it has no channel. */
typedef struct joint_keys {
    float *values[3];
} joint_keys;

typedef struct motion {
    const bvh_reader *reader;
    SINEW_LIST(const char *) starts; /* of each frame, and the end of the last */
    size_t frame_count;
    joint_keys *keys; /* for each column */
    bool *is_bad;     /* for each frame */
} motion;

static const char *next_line(const bvh_reader *r, const char *at)
{
    const char *stop = memchr(at, r->newline, (size_t)(r->end - at));
    return stop ? skip_blanks(stop, r->end) : r->end;
}

/* One, unless the writer wraps its frames. */
static size_t count_lines_of_frame(const bvh_reader *r, const char *at)
{
    size_t lines = 0, words = 0;
    for (const char *next; at < r->end && words < r->frame_width; at = next, lines++) {
        next = next_line(r, at);
        words += sinew_count_words(at, next);
    }
    return words == r->frame_width ? lines : 1;
}

static bool refuse_frame(const bvh_reader *r, const char *start, const char *end)
{
    for (const char *at = start; (at = skip_blanks(at, end)) < end; at = skip_word(at, end)) {
        double value;
        if (!sinew_parse_number_word(at, end, &value) || fabs(value) > FLT_MAX)
            return sinew_fail(r->context, "line %zu: expected a number, but found \"%.*s\"",
                              sinew_bvh_line(r, at), shown_length(at, end), at);
    }
    return sinew_fail(r->context, "line %zu: the frame has %zu numbers, but the joints have %zu %s",
                      sinew_bvh_line(r, start), sinew_count_words(start, end),
                      COUNTED(r->frame_width, "channel", "channels"));
}

static bool find_frames(motion *m)
{
    const bvh_reader *r = m->reader;
    const char *at = skip_blanks(r->at, r->end);
    size_t lines = count_lines_of_frame(r, at);
    while (SINEW_PUSH(r->source->scratch, &m->starts, at)) {
        if (at == r->end)
            return true;
        const char *start = at;
        for (size_t i = 0; i < lines; i++)
            at = next_line(r, at);
        /* Refusing a short frame now keeps the keys in proportion to the file. */
        if (at < r->end && (size_t)(at - start) < 2 * r->frame_width)
            return refuse_frame(r, start, at);
        m->frame_count++;
    }
    return false;
}

static sinew_quat turn_about(int axis, double degrees)
{
    double sine, cosine;
    sinew_sin_cos(degrees * (SINEW_DEGREE / 2), &sine, &cosine);
    float turn[4] = {0, 0, 0, (float)cosine};
    turn[axis] = (float)sine;
    return quat_load(turn);
}

/* Returns where the joint's numbers end, or NULL. */
static const char *parse_joint(const motion *m, size_t column, size_t frame, const char *at,
                               const char *end)
{
    const bvh_reader *r = m->reader;
    const bvh_joint *joint = &r->joints.items[r->columns.items[column]];
    float position[3], scale[3] = {1, 1, 1};
    sinew_quat rotation = QUAT_IDENTITY;
    memcpy(position, joint->offset, sizeof position);
    for (uint32_t i = 0; i < joint->channel_count; i++) {
        bvh_channel channel = joint->channels[i];
        double value;
        at = sinew_parse_number_word(skip_blanks(at, end), end, &value);
        if (!at || fabs(value) > FLT_MAX)
            return NULL;
        if (channel.property == SINEW_ROTATION)
            rotation = value == 0 ? rotation : quat_mul(rotation, turn_about(channel.axis, value));
        else if (channel.property == SINEW_SCALE)
            scale[channel.axis] = (float)value;
        else if (r->source->options->bvh_add_offsets)
            position[channel.axis] += (float)value;
        else
            position[channel.axis] = (float)value;
    }
    float *const *values = m->keys[column].values;
    if (values[SINEW_TRANSLATION])
        memcpy(values[SINEW_TRANSLATION] + 3 * frame, position, sizeof position);
    if (values[SINEW_ROTATION])
        quat_store(values[SINEW_ROTATION] + 4 * frame, rotation);
    if (values[SINEW_SCALE])
        memcpy(values[SINEW_SCALE] + 3 * frame, scale, sizeof scale);
    return at;
}

static void parse_frames(void *data, uint32_t job, uint32_t worker)
{
    (void)worker;
    const motion *m = data;
    size_t first = (size_t)job * FRAMES_PER_JOB;
    for (size_t frame = first; frame < SINEW_MIN(first + FRAMES_PER_JOB, m->frame_count); frame++) {
        const char *at = m->starts.items[frame], *end = m->starts.items[frame + 1];
        for (size_t column = 0; at && column < m->reader->columns.count; column++)
            at = parse_joint(m, column, frame, at, end);
        m->is_bad[frame] = !at || skip_blanks(at, end) < end;
    }
}

static bool make_room(motion *m)
{
    const bvh_reader *r = m->reader;
    sinew_arena *scratch = r->source->scratch;
    uint64_t key_count = 0;
    m->keys = SINEW_NEW(scratch, joint_keys, r->columns.count);
    m->is_bad = SINEW_NEW(scratch, bool, m->frame_count);
    if (!m->keys || !m->is_bad)
        return false;
    for (size_t column = 0; column < r->columns.count; column++) {
        const bvh_joint *joint = &r->joints.items[r->columns.items[column]];
        for (uint32_t i = 0; i < joint->channel_count; i++) {
            sinew_property property = joint->channels[i].property;
            float **values = &m->keys[column].values[property];
            if (*values)
                continue;
            key_count += m->frame_count;
            if (!sinew_within(r->context, key_count, max_keys, "keys"))
                return false;
            *values =
                sinew_arena_take(scratch, m->frame_count, property_width(property) * sizeof(float));
            if (!*values)
                return false;
        }
    }
    return true;
}

/* Whether the file stops before the frame's last number, or within it. */
static bool is_cut(const bvh_reader *r, const char *start)
{
    size_t words = sinew_count_words(start, r->end);
    return words < r->frame_width || (words == r->frame_width && strchr("+-.eE", r->end[-1]));
}

static bool check_frames(motion *m)
{
    const bvh_reader *r = m->reader;
    for (size_t frame = 0; frame < m->frame_count; frame++) {
        const char *start = m->starts.items[frame];
        if (!m->is_bad[frame])
            continue;
        if (frame == 0 || frame + 1 < m->frame_count || !is_cut(r, start))
            return refuse_frame(r, start, m->starts.items[frame + 1]);
        sinew_warn(r->context, "line %zu: the last frame is cut short, and is left out",
                   sinew_bvh_line(r, start));
        m->frame_count--;
    }
    return true;
}

static bool add_clip(const motion *m, double frame_time)
{
    const bvh_reader *r = m->reader;
    sinew_arena *scratch = r->source->scratch;
    sinew_clip_info info = sinew_clip_defaults();
    info.name = sinew_path_stem(scratch, r->source->path);
    info.end = (float)((double)(m->frame_count - 1) * frame_time);
    float *times = SINEW_NEW(scratch, float, m->frame_count);
    SINEW_LIST(sinew_track) tracks = {0};
    if (!info.name || !times)
        return false;
    for (size_t frame = 0; frame < m->frame_count; frame++)
        times[frame] = (float)((double)frame * frame_time);
    for (size_t i = 0; i < 3 * r->columns.count; i++) {
        sinew_track track = sinew_track_defaults();
        track.property = (sinew_property)(i % 3);
        track.target = r->columns.items[i / 3];
        track.times = times;
        track.values = m->keys[i / 3].values[i % 3];
        if (!track.values)
            continue;
        size_t width = track_key_width(&track),
               later_bytes = (m->frame_count - 1) * width * sizeof(float);
        bool is_still = memcmp(track.values, track.values + width, later_bytes) == 0;
        track.key_count = is_still ? 1 : (uint32_t)m->frame_count;
        if (!SINEW_PUSH(scratch, &tracks, track))
            return false;
    }
    return sinew_scene_add_clip(r->source->scene, &info, tracks.items, (uint32_t)tracks.count) !=
           SINEW_NONE;
}

bool sinew_bvh_read_frames(const bvh_reader *r, double stated, double frame_time)
{
    motion m = {.reader = r};
    if (r->frame_width == 0)
        return skip_blanks(r->at, r->end) == r->end ||
               refuse_frame(r, skip_blanks(r->at, r->end), r->end);
    if (!find_frames(&m) || !make_room(&m))
        return false;
    size_t found = m.frame_count;
    sinew_parallel_for(r->context, parse_frames, &m,
                       (uint32_t)((found + FRAMES_PER_JOB - 1) / FRAMES_PER_JOB));
    if (!check_frames(&m))
        return false;
    if (stated != (double)found)
        sinew_warn(r->context, "it claims %.0f %s, but holds %zu",
                   COUNTED(stated, "frame", "frames"), m.frame_count);
    if (frame_time <= 0 && m.frame_count > 1) {
        sinew_warn(r->context, "its frame time is not above 0, so it plays at %d frames a second",
                   UNSTATED_RATE);
        frame_time = 1.0 / UNSTATED_RATE;
    }
    return m.frame_count == 0 || add_clip(&m, frame_time);
}
