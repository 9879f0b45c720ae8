/* Samplers, as scalar curves or as poses. */
#include "base/math.h"
#include "formats/collada/animation.h"
#include "io/counted.h"

/* As a cosine; less is the rounding of keys written with few digits. */
#define VISIBLE_SHEAR 5e-4f

typedef enum key_kind { KEY_LINEAR, KEY_STEP, KEY_BEZIER, KEY_HERMITE, KEY_OTHER } key_kind;

typedef struct sampler {
    const xml_element *element;
    const dae_source *times, *values, *kinds, *ins, *outs;
    uint32_t count, width;
    dae_source reshaped; /* `values`, where its accessor has one number to a row */
} sampler;

static key_kind kind_of_key(const sampler *s, size_t key)
{
    static const char *const names[KEY_OTHER] = {"LINEAR", "STEP", "BEZIER", "HERMITE"};
    if (!s->kinds || s->kinds->count == 0)
        return KEY_LINEAR;
    const char *name = source_name(s->kinds, SINEW_MIN(key, s->kinds->count - 1));
    key_kind kind = 0;
    while (kind < KEY_OTHER && !sinew_equal_ignoring_case(name, names[kind]))
        kind++;
    return (kind == KEY_BEZIER || kind == KEY_HERMITE) && !(s->ins && s->outs) ? KEY_LINEAR : kind;
}

static bool read_optional(dae_reader *r, const sampler *s, const char *semantic, uint32_t width,
                          const dae_source **source)
{
    const xml_element *input = sinew_xml_child_with(s->element, "input", "semantic", semantic);
    if (!input)
        return true;
    *source = sinew_dae_source(r, input, width);
    if (!*source)
        return false;
    if (width > 0 && (*source)->count == 0)
        *source = NULL;
    else if (width > 0 && (*source)->count < s->count)
        return dae_fail(r, input, "it has %u tangents for %u %s", (*source)->count,
                        COUNTED(s->count, "key", "keys"));
    return true;
}

/* The values of one key may be written as several rows of one number. */
static void reshape_values(sampler *s)
{
    uint32_t width = s->count ? s->values->count / s->count : 0;
    if (s->values->stride != 1 || width < 2 || width > DAE_MOST_COLUMNS ||
        s->values->count % s->count != 0)
        return;
    s->reshaped = *s->values;
    s->reshaped.stride = s->reshaped.width = width;
    s->reshaped.count = s->count;
    for (uint32_t i = 0; i < width; i++)
        s->reshaped.columns[i] = i;
    s->values = &s->reshaped;
}

static bool check_keys(dae_reader *r, const sampler *s)
{
    if (s->values->count < s->count)
        return dae_fail(r, s->element, "it has %u %s for %u %s",
                        COUNTED(s->values->count, "value", "values"),
                        COUNTED(s->count, "key", "keys"));
    bool has_spline = false;
    for (uint32_t key = 0; key < s->count; key++) {
        float time = source_float(s->times, key, 0);
        bool is_finite = fabsf(time) < 1e30f;
        for (uint32_t i = 0; i < s->width; i++)
            is_finite = is_finite && isfinite(source_float(s->values, key, i));
        if (!is_finite)
            return dae_fail(r, s->element, "key %u holds NaN or infinity", key);
        if (key > 0 && time < source_float(s->times, key - 1, 0))
            return dae_fail(r, s->element, "key %u comes earlier than key %u", key, key - 1);
        has_spline = has_spline || kind_of_key(s, key) == KEY_OTHER;
    }
    if (has_spline)
        sinew_dae_note(r, NOTE_SPLINE, s->element);
    return true;
}

static bool read_sampler(dae_reader *r, sampler *s)
{
    s->times = sinew_dae_input(r, s->element, "INPUT", 1);
    s->values = s->times ? sinew_dae_input(r, s->element, "OUTPUT", 1) : NULL;
    if (!s->values)
        return false;
    s->count = s->times->count;
    reshape_values(s);
    s->width = s->values->width;
    static const char *const ends[] = {"pre_behavior", "post_behavior"};
    for (size_t i = 0; i < SINEW_COUNT(ends); i++)
        if (!xml_says(s->element, ends[i], "") && !xml_says(s->element, ends[i], "CONSTANT") &&
            !xml_says(s->element, ends[i], "UNDEFINED"))
            sinew_dae_note(r, NOTE_EXTRAPOLATION, s->element);
    return read_optional(r, s, "INTERPOLATION", 0, &s->kinds) &&
           read_optional(r, s, "IN_TANGENT", s->width, &s->ins) &&
           read_optional(r, s, "OUT_TANGENT", s->width, &s->outs) && check_keys(r, s);
}

/* The handle of `key` that points at its neighbour at time `toward`. A Bezier tangent is the handle
 * itself, and a Hermite one three times the way to it; old files give values without times. */
static sinew_vec2 find_handle(const sampler *s, const dae_source *tangents, key_kind kind,
                              size_t key, uint32_t component, float toward)
{
    float time = source_float(s->times, key, 0), third = (toward >= time ? 1.0f : -1.0f) / 3;
    bool has_times = tangents->width >= 2 * s->width;
    sinew_vec2 handle = {float_lerp(time, toward, 1.0f / 3),
                         source_float(tangents, key, has_times ? 2 * component + 1 : component)};
    if (has_times)
        handle.x = source_float(tangents, key, 2 * component);
    if (kind == KEY_HERMITE) {
        handle.x = has_times ? time + third * handle.x : handle.x;
        handle.y = source_float(s->values, key, component) + third * handle.y;
    }
    return handle;
}

static bool make_curve(dae_reader *r, const sampler *s, uint32_t component, sinew_curve *curve)
{
    sinew_curve_key *keys = SINEW_NEW(r->scratch, sinew_curve_key, s->count);
    if (!keys)
        return false;
    for (size_t i = 0; i < s->count; i++) {
        sinew_vec2 point = {source_float(s->times, i, 0), source_float(s->values, i, component)};
        keys[i] = (sinew_curve_key){point.x, point.y, point, point};
    }
    for (size_t i = 0; i + 1 < s->count; i++) {
        key_kind kind = kind_of_key(s, i);
        if (kind == KEY_STEP)
            keys[i].segment = SINEW_SEGMENT_CONSTANT;
        if (kind != KEY_BEZIER && kind != KEY_HERMITE)
            continue;
        keys[i].segment = SINEW_SEGMENT_BEZIER;
        keys[i].out = find_handle(s, s->outs, kind, i, component, keys[i + 1].time);
        keys[i + 1].in = find_handle(s, s->ins, kind, i + 1, component, keys[i].time);
        if (!floats_are_finite(&keys[i].out, 2) || !floats_are_finite(&keys[i + 1].in, 2))
            return dae_fail(r, s->element, "a tangent after key %zu is NaN or infinite", i);
    }
    *curve = (sinew_curve){keys, s->count};
    return true;
}

/* A STEP key is repeated just before the next one. */
static void append_key(const sampler *s, size_t key, const sinew_transform *pose, pose_keys *poses)
{
    float time = source_float(s->times, key, 0);
    sinew_dae_append_pose(poses, time, pose);
    if (key + 1 == s->count || kind_of_key(s, key) != KEY_STEP)
        return;
    float until = nextafterf(source_float(s->times, key + 1, 0), -INFINITY);
    if (until > time)
        sinew_dae_append_pose(poses, until, pose);
}

static bool make_poses(dae_reader *r, const sampler *s, dae_channel *channel)
{
    size_t most = s->count;
    bool shears = false;
    for (size_t key = 0; key < s->count; key++) {
        sinew_affine matrix = source_matrix(s->values, key);
        shears = shears || sinew_affine_shear(&matrix) > VISIBLE_SHEAR;
        most += kind_of_key(s, key) == KEY_STEP;
    }
    if (!sinew_dae_start_poses(r->scratch, most, &channel->poses) ||
        (shears && !sinew_dae_start_poses(r->scratch, most, &channel->twists)))
        return false;
    channel->target->has_sheared_keys |= shears;
    sinew_transform twist = TRANSFORM_IDENTITY;
    for (size_t key = 0; key < s->count; key++) {
        sinew_affine matrix = source_matrix(s->values, key);
        sinew_transform pose = shears ? sinew_dae_split_shear(&matrix, &twist.rotation)
                                      : sinew_affine_to_transform(&matrix);
        append_key(s, key, &pose, &channel->poses);
        if (shears)
            append_key(s, key, &twist, &channel->twists);
    }
    return true;
}

bool sinew_dae_read_keys(dae_reader *r, const xml_element *element, dae_channel *channel)
{
    sampler s = {.element = sinew_dae_follow(r, element, "source", "sampler")};
    if (!s.element)
        return dae_fail(r, element, "there is no sampler \"%s\"",
                        sinew_xml_attribute(element, "source"));
    if (!read_sampler(r, &s))
        return false;
    if (s.count == 0)
        return true;
    channel->last_time = source_float(s.times, s.count - 1, 0);
    if (xml_is(channel->target, "matrix") && channel->first == 0 && s.width == 16)
        return make_poses(r, &s, channel);
    if (xml_is(channel->target, "rotate") && s.width == 1 &&
        !strpbrk(sinew_path_name(sinew_xml_attribute(element, "target")), ".("))
        channel->first = ROTATE_ANGLE;
    channel->curve_count = s.width;
    channel->curves = SINEW_NEW(r->scratch, sinew_curve, s.width);
    for (uint32_t i = 0; channel->curves && i < s.width; i++)
        if (!make_curve(r, &s, i, &channel->curves[i]))
            return false;
    return channel->curves != NULL;
}
