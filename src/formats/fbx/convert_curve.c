/* A curve is written out segment by segment. Extrapolation is further copies of its segments,
 * moved, raised or turned round, so it needs no approximation. */
#include "base/math.h"
#include "formats/fbx/curve.h"

/* A short cycle in a long take can ask for any number. */
enum { MOST_EXTRAPOLATED_KEYS = 1 << 20 };

typedef struct curve_writer {
    sinew_arena *arena;
    const fbx_curve *curve;
    double first, span; /* the time of the curve's first key, and from there to its last */
    float length;
    SINEW_LIST(sinew_curve_key) keys;
} curve_writer;

/* One copy of the curve. Cycle 0 is the curve itself, and those before it are negative. */
typedef struct cycle {
    double shift, rise;
    bool mirrored;
} cycle;

static cycle cycle_at(const curve_writer *w, int64_t index)
{
    const fbx_curve *curve = w->curve;
    const fbx_extrapolation *way = index < 0 ? &curve->before : &curve->after;
    double gain = (double)curve->keys[curve->key_count - 1].value - curve->keys[0].value;
    return (cycle){(double)index * w->span, way->type == 'A' ? (double)index * gain : 0,
                   way->type == 'M' && index % 2 != 0};
}

static sinew_vec2 place_key(const curve_writer *w, const cycle *c, uint32_t index)
{
    const fbx_key *key = &w->curve->keys[index];
    double time = c->mirrored ? 2 * w->first + w->span - key->time : key->time;
    return (sinew_vec2){(float)(time + c->shift), (float)(key->value + c->rise)};
}

static sinew_curve_key *last_key(const curve_writer *w)
{
    return &w->keys.items[w->keys.count - 1];
}

/* A key at the last one's time follows it as closely as a float can, unless it changes nothing. */
static bool add_key(curve_writer *w, sinew_vec2 at)
{
    if (w->keys.count > 0 && at.x <= last_key(w)->time) {
        if (at.y == last_key(w)->value)
            return true;
        at.x = last_key(w)->time == 0 ? FLT_MIN : nextafterf(last_key(w)->time, INFINITY);
    }
    return SINEW_PUSH(w->arena, &w->keys,
                      (sinew_curve_key){at.x, at.y, at, at, SINEW_SEGMENT_CONSTANT});
}

static sinew_vec2 handle(const sinew_curve_key *key, const sinew_curve_key *toward, float weight,
                         float slope)
{
    float reach = float_clamp(weight, 0, 1) * (toward->time - key->time);
    return (sinew_vec2){key->time + reach, key->value + reach * slope};
}

/* Shapes the latest segment as the one after the curve's key `index`. */
static void add_handles(const curve_writer *w, const cycle *c, uint32_t index)
{
    sinew_curve_key *to = last_key(w), *from = to - 1;
    const fbx_key *key = &w->curve->keys[index];
    float leaving = sinew_fbx_right_slope(w->curve, index);
    float arriving = sinew_fbx_left_slope(w->curve, index + 1);
    from->segment = SINEW_SEGMENT_BEZIER;
    from->out = c->mirrored ? handle(from, to, key->next_weight, -arriving)
                            : handle(from, to, key->right_weight, leaving);
    to->in = c->mirrored ? handle(to, from, key->right_weight, -leaving)
                         : handle(to, from, key->next_weight, arriving);
}

static bool add_segment(curve_writer *w, const cycle *c, uint32_t index)
{
    sinew_vec2 from = place_key(w, c, index + c->mirrored);
    sinew_vec2 to = place_key(w, c, index + !c->mirrored);
    if (to.x < 0 || from.x > w->length)
        return true;
    uint32_t flags = w->curve->keys[index].flags;
    bool steps = flags & FBX_KEY_CONSTANT;
    bool jumps_at_once = steps && ((flags & FBX_KEY_TAKES_NEXT) != 0) != c->mirrored;
    if (!add_key(w, from) || (jumps_at_once && !add_key(w, (sinew_vec2){from.x, to.y})))
        return false;
    bool has_length = to.x > last_key(w)->time;
    if (!add_key(w, to))
        return false;
    if (steps || !has_length)
        return true;
    if (flags & FBX_KEY_CUBIC)
        add_handles(w, c, index);
    else
        last_key(w)[-1].segment = SINEW_SEGMENT_LINEAR;
    return true;
}

/* Where a repeat jumps, the moment itself belongs to the cycle that starts there. */
static void make_way(const curve_writer *w, sinew_vec2 start)
{
    if (w->keys.count == 0 || last_key(w)->time < start.x || last_key(w)->value == start.y)
        return;
    float earlier = start.x == 0 ? -FLT_MIN : nextafterf(start.x, -INFINITY);
    if (w->keys.count == 1 || last_key(w)[-1].time < earlier)
        last_key(w)->time = earlier;
}

static bool add_cycle(curve_writer *w, int64_t index)
{
    cycle c = cycle_at(w, index);
    if (index != 1) /* but the curve's own last key keeps its moment */
        make_way(w, place_key(w, &c, c.mirrored ? w->curve->key_count - 1 : 0));
    for (uint32_t i = 0, count = w->curve->key_count - 1; i < count; i++)
        if (!add_segment(w, &c, c.mirrored ? count - 1 - i : i))
            return false;
    return true;
}

static double repetitions(const curve_writer *w, const fbx_extrapolation *way)
{
    if (w->span <= 0 || (way->type != 'R' && way->type != 'A' && way->type != 'M'))
        return 0;
    return way->repetitions < 0 ? INT32_MAX : (double)way->repetitions;
}

/* The cycle that is playing at a time, or the outermost one. */
static int64_t cycle_of(const curve_writer *w, double time)
{
    double index = w->span > 0 ? floor((time - w->first) / w->span) : 0;
    return fbx_truncate(
        fmax(-repetitions(w, &w->curve->before), fmin(index, repetitions(w, &w->curve->after))));
}

static bool add_cycles(curve_writer *w)
{
    int64_t first = cycle_of(w, 0), last = cycle_of(w, w->length);
    double extra = ((double)last - (double)first - 1) * w->curve->key_count;
    if (extra > MOST_EXTRAPOLATED_KEYS)
        return sinew_fail_as(w->arena->context, SINEW_ERROR_LIMIT,
                             "repeating it through the take needs more than %d keys",
                             MOST_EXTRAPOLATED_KEYS);
    for (int64_t index = first; index <= last; index++)
        if (!add_cycle(w, index))
            return false;
    if (w->keys.count > 0)
        return true;
    /* The take lies wholly to one side, where the nearer end holds. */
    cycle c = cycle_at(w, first);
    bool at_last_key = (w->first + c.shift < 0) != c.mirrored;
    return add_key(w, place_key(w, &c, at_last_key ? w->curve->key_count - 1 : 0));
}

/* The slope at which the curve passes one of its two end keys. */
static float end_slope(const fbx_curve *curve, bool last)
{
    if (curve->key_count < 2)
        return 0;
    uint32_t index = last ? curve->key_count - 2 : 0;
    const fbx_key *from = &curve->keys[index], *to = from + 1;
    if ((from->flags & FBX_KEY_CONSTANT) || to->time <= from->time)
        return 0;
    if (from->flags & FBX_KEY_CUBIC)
        return last ? sinew_fbx_left_slope(curve, index + 1) : sinew_fbx_right_slope(curve, index);
    return (float)((to->value - from->value) / (to->time - from->time));
}

/* The straight line from the take's start to the first key, or from the last key to its end. */
static bool add_slope(curve_writer *w, bool last)
{
    const fbx_key *key = &w->curve->keys[last ? w->curve->key_count - 1 : 0];
    sinew_vec2 own = {(float)key->time, key->value};
    float time = last ? w->length : 0;
    if ((last ? w->curve->after : w->curve->before).type != 'K' ||
        (last ? own.x >= time : own.x <= time))
        return true;
    sinew_vec2 far = {time, own.y + (time - own.x) * end_slope(w->curve, last)};
    if (!add_key(w, last ? own : far))
        return false;
    last_key(w)->segment = SINEW_SEGMENT_LINEAR;
    return add_key(w, last ? far : own);
}

static bool never_changes(const curve_writer *w)
{
    float value = w->keys.items[0].value;
    for (const sinew_curve_key *key = w->keys.items; key <= last_key(w); key++)
        if (key->value != value || key->in.y != value || key->out.y != value)
            return false;
    return true;
}

bool sinew_fbx_convert_curve(sinew_arena *arena, const fbx_curve *curve, float length,
                             sinew_curve *converted)
{
    *converted = (sinew_curve){0};
    if (curve->key_count == 0)
        return true;
    double first = curve->keys[0].time;
    curve_writer w = {arena, curve, first, curve->keys[curve->key_count - 1].time - first, length};
    if (!SINEW_RESERVE(arena, &w.keys, curve->key_count) || !add_slope(&w, false) ||
        !add_cycles(&w) || !add_slope(&w, true))
        return false;
    if (never_changes(&w)) {
        sinew_vec2 only = {0, w.keys.items[0].value};
        w.keys.count = 0;
        if (!add_key(&w, only))
            return false;
    }
    *converted = (sinew_curve){w.keys.items, (uint32_t)w.keys.count};
    return true;
}
