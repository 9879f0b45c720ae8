/* The slopes of cubic keys: stored, automatic, or by tension, continuity and bias. */
#include "formats/fbx/curve.h"

#include <math.h>

/* A key between its neighbours. At an end of the curve, the missing one is the key itself. */
typedef struct key_view {
    const fbx_key *previous, *key, *next;
    double left, right; /* the secants; 0 where there is none */
} key_view;

static double secant(const fbx_key *from, const fbx_key *to)
{
    return to->time > from->time ? ((double)to->value - from->value) / (to->time - from->time) : 0;
}

static key_view view_key(const fbx_curve *curve, uint32_t index)
{
    const fbx_key *key = &curve->keys[index];
    const fbx_key *previous = key - (index > 0), *next = key + (index + 1 < curve->key_count);
    return (key_view){previous, key, next, secant(previous, key), secant(key, next)};
}

static bool is_end(const key_view *v)
{
    return v->previous->time >= v->key->time || v->next->time <= v->key->time;
}

/* Kochanek and Bartels, 1984. `side` is -1 for the slope that arrives and 1 for the other. */
static double tcb_slope(const key_view *v, double side)
{
    double tension = v->key->data[0], continuity = side * v->key->data[1], bias = v->key->data[2];
    double sum = (1 + bias) * (1 + continuity) * v->left + (1 - bias) * (1 - continuity) * v->right;
    return (1 - tension) * sum / (is_end(v) ? 1 : 2);
}

/* A bias of 100 turns the slope to the right secant, and -100 to the left. Past 500 it also
 * steepens by the square of the excess, which lets an editor tilt a key on a flat curve. */
static double lean(const key_view *v, double slope, double bias)
{
    double pull = is_end(v) ? 0 : (bias > 0 ? v->right : v->left) - slope;
    double excess = fmax(fabs(bias) - 500, 0);
    double steepening = copysign(excess * excess / 250, fabs(pull) > 1e-5 ? pull : bias);
    return slope + pull * fabs(bias) / 100 + steepening;
}

/* The steepest slope, up to `slope`, whose handles stay between the neighbours' values. */
static double without_overshoot(const key_view *v, double slope)
{
    double sign = slope < 0 ? -1 : 1, size = fabs(slope);
    if (v->previous->next_weight > 0)
        size = fmin(size, sign * v->left / v->previous->next_weight);
    if (v->key->right_weight > 0)
        size = fmin(size, sign * v->right / v->key->right_weight);
    return sign * fmax(size, 0);
}

static double automatic_slope(const key_view *v, double bias)
{
    uint32_t flags = v->key->flags;
    if (is_end(v) && (flags & FBX_KEY_NO_OVERSHOOT))
        return 0;
    if (!is_end(v) && (flags & FBX_KEY_CLAMP) && (v->left == 0 || v->right == 0))
        return 0;
    double slope = secant(v->previous, v->next);
    if (!(flags & FBX_KEY_TIME_INDEPENDENT)) {
        if (!is_end(v)) {
            double along = (v->key->time - v->previous->time) / (v->next->time - v->previous->time);
            slope = (slope + (1 - along) * v->left + along * v->right) / 2;
        }
        slope = lean(v, slope, bias);
    }
    return flags & FBX_KEY_NO_OVERSHOOT ? without_overshoot(v, slope) : slope;
}

static bool is_stored(const fbx_key *key)
{
    return !(key->flags & FBX_KEY_CUBIC) || (key->flags & FBX_KEY_USER);
}

float sinew_fbx_left_slope(const fbx_curve *curve, uint32_t key)
{
    key_view v = view_key(curve, key);
    float given =
        v.previous == v.key || (v.previous->flags & FBX_KEY_TCB) ? 0 : v.previous->data[1];
    if (v.key->flags & FBX_KEY_TCB)
        return (float)tcb_slope(&v, -1);
    return is_stored(v.key) ? given : (float)automatic_slope(&v, -given);
}

float sinew_fbx_right_slope(const fbx_curve *curve, uint32_t key)
{
    key_view v = view_key(curve, key);
    if (v.key->flags & FBX_KEY_TCB)
        return (float)tcb_slope(&v, 1);
    return is_stored(v.key) ? v.key->data[0] : (float)automatic_slope(&v, v.key->data[0]);
}
