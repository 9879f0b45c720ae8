/* The hierarchy, and the heading of the motion. */
#include "base/math.h"
#include "formats/bvh/reader.h"

size_t sinew_bvh_line(const bvh_reader *r, const char *at)
{
    size_t line = 1;
    for (const char *c = (const char *)r->source->bytes.data; c < at; c++)
        line += *c == r->newline;
    return line;
}

static bool ends_word(char c)
{
    return is_blank(c) || c == '{' || c == '}' || c == ':';
}

/* Passes `word`, given in small letters, if it comes next in any case. */
static bool accept_word(bvh_reader *r, const char *word)
{
    const char *at = r->at = skip_blanks(r->at, r->end);
    for (; *word; word++, at++)
        if (at == r->end || (*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at) != *word)
            return false;
    if (at < r->end && !ends_word(*at) && !ends_word(at[-1]))
        return false;
    r->at = at;
    return true;
}

static bool expected(const bvh_reader *r, const char *what)
{
    if (r->at == r->end)
        return sinew_fail(r->context, "expected %s, but the file ends", what);
    return sinew_fail(r->context, "expected %s, but found \"%.*s\"", what,
                      shown_length(r->at, r->end), r->at);
}

static bool read_number(bvh_reader *r, double *value)
{
    const char *stop = r->at = skip_blanks(r->at, r->end);
    while (stop < r->end && !ends_word(*stop))
        stop++;
    if (!sinew_parse_number_word(r->at, stop, value) || fabs(*value) > FLT_MAX)
        return expected(r, "a number");
    r->at = stop;
    return true;
}

/* A name runs to the end of its line or to a brace, and may hold spaces. */
static const char *read_name(bvh_reader *r)
{
    const char *start = skip_blanks(r->at, r->end), *stop = start;
    for (r->at = start; r->at < r->end && *r->at != r->newline && *r->at != '{'; r->at++)
        if (!is_blank(*r->at))
            stop = r->at + 1;
    return sinew_arena_text(r->source->scratch, start, (size_t)(stop - start));
}

static bool open_joint(bvh_reader *r, uint32_t *current, bool is_end_site)
{
    sinew_arena *scratch = r->source->scratch;
    bvh_joint joint = {.name = read_name(r), .parent = *current};
    if (joint.name && is_end_site)
        joint.name = sinew_arena_format(scratch, "%.200s_end", r->joints.items[*current].name);
    if (!joint.name)
        return false;
    if (!accept_word(r, "{"))
        return expected(r, "\"{\"");
    *current = (uint32_t)r->joints.count;
    return sinew_within(r->context, r->joints.count + 1, max_joints, "joints") &&
           SINEW_PUSH(scratch, &r->joints, joint);
}

static bool read_offset(bvh_reader *r, bvh_joint *joint)
{
    for (int axis = 0; axis < 3; axis++) {
        double value;
        if (!read_number(r, &value))
            return false;
        joint->offset[axis] = (float)value;
    }
    return true;
}

static bool read_channel(bvh_reader *r, bvh_channel *channel)
{
    static const char *const names[] = {"xposition", "yposition", "zposition",
                                        "xrotation", "yrotation", "zrotation",
                                        "xscale",    "yscale",    "zscale"};
    for (int i = 0; i < (int)SINEW_COUNT(names); i++) {
        if (accept_word(r, names[i])) {
            *channel = (bvh_channel){(sinew_property)(i / 3), i % 3};
            return true;
        }
    }
    return expected(r, "a channel such as Xposition or Zrotation");
}

static bool read_channels(bvh_reader *r, uint32_t index)
{
    bvh_joint *joint = &r->joints.items[index];
    double count;
    if (joint->channel_count > 0)
        return sinew_fail(r->context, "joint \"%s\" has CHANNELS twice", joint->name);
    if (!read_number(r, &count))
        return false;
    if (count < 0 || count > BVH_MOST_CHANNELS || count != floor(count))
        return sinew_fail(r->context, "a joint has 0 to %d channels", BVH_MOST_CHANNELS);
    while (joint->channel_count < count)
        if (!read_channel(r, &joint->channels[joint->channel_count++]))
            return false;
    r->frame_width += joint->channel_count;
    return count == 0 || SINEW_PUSH(r->source->scratch, &r->columns, index);
}

/* One statement within the braces of joint `*current`. */
static bool read_statement(bvh_reader *r, uint32_t *current)
{
    if (accept_word(r, "offset"))
        return read_offset(r, &r->joints.items[*current]);
    if (accept_word(r, "channels"))
        return read_channels(r, *current);
    if (accept_word(r, "joint"))
        return open_joint(r, current, false);
    if (accept_word(r, "end") || accept_word(r, "endsite"))
        return open_joint(r, current, true);
    if (!accept_word(r, "}"))
        return expected(r, "OFFSET, CHANNELS, JOINT, End Site or \"}\"");
    *current = r->joints.items[*current].parent;
    return true;
}

static bool read_hierarchy(bvh_reader *r)
{
    if (!accept_word(r, "hierarchy"))
        return expected(r, "HIERARCHY");
    while (accept_word(r, "root") || accept_word(r, "joint")) {
        uint32_t current = SINEW_NONE;
        if (!open_joint(r, &current, false))
            return false;
        while (current != SINEW_NONE)
            if (!read_statement(r, &current))
                return false;
        accept_word(r, "hierarchy"); /* some writers repeat it before each root */
    }
    return r->joints.count > 0 || expected(r, "ROOT");
}

static bool read_heading(bvh_reader *r, double *frame_count, double *frame_time)
{
    if (!accept_word(r, "motion"))
        return expected(r, "ROOT or MOTION");
    if (!accept_word(r, "frames"))
        return expected(r, "\"Frames:\"");
    accept_word(r, ":");
    if (!read_number(r, frame_count))
        return false;
    if (!accept_word(r, "frametime") && !(accept_word(r, "frame") && accept_word(r, "time")))
        return expected(r, "\"Frame Time:\"");
    accept_word(r, ":");
    return read_number(r, frame_time);
}

static bool add_joints(const bvh_reader *r)
{
    for (size_t i = 0; i < r->joints.count; i++) {
        sinew_joint joint = sinew_joint_defaults();
        joint.name = r->joints.items[i].name;
        joint.parent = r->joints.items[i].parent;
        joint.kind = SINEW_JOINT_BONE;
        joint.rest.translation = vec3_load(r->joints.items[i].offset);
        if (sinew_scene_add_joint(r->source->scene, &joint) == SINEW_NONE)
            return false;
    }
    return true;
}

bool sinew_bvh_detect(sinew_bytes start)
{
    bvh_reader r = {.at = (const char *)start.data, .end = (const char *)start.data + start.size};
    return accept_word(&r, "hierarchy");
}

bool sinew_bvh_read(const sinew_source *source)
{
    const char *text = (const char *)source->bytes.data;
    bvh_reader r = {source, source->context, text, text + source->bytes.size};
    r.newline = memchr(text, '\n', source->bytes.size) ? '\n' : '\r';
    double frame_count = 0, frame_time = 0;
    bool ok = read_hierarchy(&r);
    if (ok && r.at == r.end)
        sinew_warn(r.context, "it has no MOTION, and so no clip");
    else if (!ok || !read_heading(&r, &frame_count, &frame_time))
        return sinew_blame(r.context, "line %zu", sinew_bvh_line(&r, r.at));
    return add_joints(&r) && sinew_bvh_read_frames(&r, frame_count, frame_time);
}
