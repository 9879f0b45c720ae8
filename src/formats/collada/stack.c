#include "formats/collada/stack.h"

#include "base/math.h"

/* Less than this, as a cosine or a share, is the rounding of a matrix written with six digits. */
#define ROUNDING 2e-5f

typedef SINEW_LIST(dae_step) step_list;

static const struct {
    const char *name;
    uint32_t width;
} kinds[STEP_KINDS] = {{"translate", 3}, {"rotate", 4}, {"scale", 3},
                       {"matrix", 16},   {"lookat", 9}, {"skew", 7}};

static step_kind find_kind(const xml_element *element)
{
    step_kind kind = 0;
    while (kind < STEP_KINDS && !xml_is(element, kinds[kind].name))
        kind++;
    return kind;
}

uint32_t sinew_dae_step_width(const xml_element *element)
{
    step_kind kind = find_kind(element);
    return kind < STEP_KINDS ? kinds[kind].width : 0;
}

/* An eye, a point of interest and an up direction; the node looks down its own -Z. */
static sinew_affine look_at(const float *values)
{
    sinew_vec3 eye = vec3_load(values), z = vec3_normalize(vec3_sub(eye, vec3_load(values + 3)));
    if (vec3_is_zero(z))
        z.z = 1;
    sinew_vec3 x = vec3_normalize(vec3_cross(vec3_load(values + 6), z));
    if (vec3_is_zero(x))
        x = vec3_perpendicular(z);
    return affine_from_columns(x, vec3_cross(z, x), z, eye);
}

/* RenderMan's: points slide along the second axis so that the first turns by the angle. */
static sinew_affine skew(const float *values)
{
    sinew_vec3 turned = vec3_normalize(vec3_load(values + 1)),
               slide = vec3_normalize(vec3_load(values + 4));
    float along = vec3_dot(turned, slide), from[3], to[3];
    sinew_vec3 across = vec3_sub(turned, vec3_scale(slide, along));
    double before = sinew_atan2(along, vec3_length(across)), sine, cosine;
    sinew_sin_cos(before + values[0] * SINEW_DEGREE, &sine, &cosine);
    sinew_affine matrix = AFFINE_IDENTITY;
    if (values[0] == 0 || vec3_length(across) < ROUNDING)
        return matrix;
    vec3_store(from, vec3_normalize(across));
    vec3_store(to, vec3_scale(slide, (float)(sine / cosine) - along / vec3_length(across)));
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            matrix.m[row][column] += to[row] * from[column];
    return matrix;
}

static sinew_affine step_matrix(step_kind kind, const float *values)
{
    return kind == STEP_LOOKAT ? look_at(values)
           : kind == STEP_SKEW ? skew(values)
                               : affine_from_rows(values);
}

bool sinew_dae_step_shears(step_kind kind, const float *values)
{
    sinew_affine matrix = kind >= STEP_MATRIX ? step_matrix(kind, values) : AFFINE_IDENTITY;
    return sinew_affine_shear(&matrix) > 5 * ROUNDING;
}

sinew_transform sinew_dae_step_transform(step_kind kind, const float *values)
{
    sinew_transform transform = TRANSFORM_IDENTITY;
    sinew_vec3 first = vec3_load(values);
    if (kind == STEP_TRANSLATE) {
        transform.translation = first;
    } else if (kind == STEP_SCALE) {
        transform.scale = first;
    } else if (kind != STEP_ROTATE) {
        sinew_affine matrix = step_matrix(kind, values);
        transform = sinew_affine_to_transform(&matrix);
    } else if (!vec3_is_zero(first) && values[ROTATE_ANGLE] != 0) {
        transform.rotation =
            sinew_quat_from_axis(vec3_normalize(first), values[ROTATE_ANGLE] * SINEW_DEGREE);
    }
    return transform;
}

sinew_transform sinew_dae_compose(const sinew_transform *a, const sinew_transform *b)
{
    sinew_vec3 offset = quat_rotate(a->rotation, vec3_mul(a->scale, b->translation));
    return (sinew_transform){vec3_add(a->translation, offset), quat_mul(a->rotation, b->rotation),
                             vec3_mul(a->scale, b->scale)};
}

/* One-sided Jacobi sweeps find the rotation V for which M V has its columns at right angles. */
sinew_transform sinew_dae_split_shear(const sinew_affine *matrix, sinew_quat *twist)
{
    enum { SWEEPS = 6 };
    sinew_transform turn = TRANSFORM_IDENTITY;
    turn.rotation = quat_conjugate(*twist);
    for (int i = 0;; i++) {
        sinew_affine turning = sinew_affine_from_transform(&turn);
        sinew_affine turned = sinew_affine_mul(matrix, &turning);
        if (i == 3 * SWEEPS) {
            *twist = quat_conjugate(turn.rotation);
            return sinew_affine_to_transform(&turned);
        }
        sinew_vec3 p = affine_column(&turned, (i + 1) % 3), q = affine_column(&turned, (i + 2) % 3);
        if (fabsf(vec3_dot(p, q)) <= 4 * FLT_EPSILON * vec3_length(p) * vec3_length(q))
            continue;
        float axis[3] = {0}, gap = vec3_dot(p, p) - vec3_dot(q, q);
        axis[i % 3] = gap < 0 ? -1 : 1;
        double angle = sinew_atan2(2 * vec3_dot(p, q), fabsf(gap)) / 2;
        turn.rotation =
            quat_normalize(quat_mul(turn.rotation, sinew_quat_from_axis(vec3_load(axis), angle)));
    }
}

static bool turns(const sinew_transform *t)
{
    return t->rotation.x != 0 || t->rotation.y != 0 || t->rotation.z != 0;
}

static bool does_nothing(const sinew_transform *t)
{
    return vec3_is_zero(t->translation) && !turns(t) && t->scale.x == 1 && t->scale.y == 1 &&
           t->scale.z == 1;
}

/* A matrix that shears, at rest or in a key, becomes two steps that do not. */
static bool read_step(dae_reader *r, const xml_element *element, step_list *steps)
{
    dae_step step = {
        .kind = find_kind(element), .is_animated = element->is_animated, .element = element};
    if (!sinew_dae_floats(r, element, step.values, kinds[step.kind].width, kinds[step.kind].width))
        return false;
    step.rest = sinew_dae_step_transform(step.kind, step.values);
    if (step.is_animated && step.kind == STEP_SKEW)
        sinew_dae_note(r, NOTE_SHEAR, element);
    step.is_split = element->has_sheared_keys || sinew_dae_step_shears(step.kind, step.values);
    if (!step.is_split)
        return (!step.is_animated && does_nothing(&step.rest)) ||
               SINEW_PUSH(r->scratch, steps, step);
    dae_step twist = {STEP_MATRIX, step.is_animated, .is_twist = true, .rest = TRANSFORM_IDENTITY};
    sinew_affine matrix = step_matrix(step.kind, step.values);
    step.rest = sinew_dae_split_shear(&matrix, &twist.rest.rotation);
    return SINEW_PUSH(r->scratch, steps, step) && SINEW_PUSH(r->scratch, steps, twist);
}

static bool may_turn(const dae_step *step)
{
    return turns(&step->rest) ||
           (step->is_animated && step->kind != STEP_TRANSLATE && step->kind != STEP_SCALE);
}

static bool may_stretch(const dae_step *step)
{
    sinew_vec3 s = step->rest.scale;
    return fabsf(s.x - s.y) + fabsf(s.x - s.z) > ROUNDING * fabsf(s.x) ||
           (step->is_animated && step->kind >= STEP_SCALE);
}

/* A turn after an uneven scale would shear, so it starts a new link. */
static bool make_links(dae_reader *r, const step_list *steps, link_list *links)
{
    dae_link link = {.steps = steps->items, .rest = TRANSFORM_IDENTITY};
    bool stretched = false;
    for (size_t i = 0; i < steps->count; i++) {
        dae_step *step = &steps->items[i];
        if (stretched && may_turn(step)) {
            if (!SINEW_PUSH(r->scratch, links, link))
                return false;
            link = (dae_link){.steps = step, .rest = TRANSFORM_IDENTITY};
            stretched = false;
        }
        stretched = stretched || may_stretch(step);
        link.rest = sinew_dae_compose(&link.rest, &step->rest);
        link.step_count++;
    }
    return SINEW_PUSH(r->scratch, links, link);
}

bool sinew_dae_read_stack(dae_reader *r, const xml_element *node, link_list *links)
{
    step_list steps = {0};
    for (const xml_element *e = node->first_child; e; e = e->next)
        if (sinew_dae_step_width(e) && !read_step(r, e, &steps))
            return false;
    if (!make_links(r, &steps, links))
        return false;
    /* Nothing moves in memory any more, so the animated elements can be tied to their steps. */
    xml_element *element = node->first_child;
    for (dae_link *link = links->items; link != SINEW_END(links); link++) {
        for (size_t i = 0; i < link->step_count; i++) {
            link->steps[i].link = link;
            if (!link->steps[i].is_animated || link->steps[i].is_twist)
                continue;
            while (element &&
                   (element->made || !element->is_animated || !sinew_dae_step_width(element)))
                element = element->next;
            if (element)
                element->made = &link->steps[i];
        }
    }
    return true;
}
