#include "graph/feet.h"

#include "graph/survey.h"

#define ANKLE_HEIGHT 0.15f /* the most, as a share of the model's height */
#define LEAST_LIFT 0.01f   /* of a foot that steps, as a share of the size */
/* Shares of a foot's lift: above the first it swings, and below the second it may stand. */
#define SWINGING 0.5f
#define STANDING 0.25f

static float height_of(const survey *s, uint32_t joint)
{
    return s->matrices[joint].m[1][3];
}

static float side_of(const survey *s, uint32_t joint)
{
    return s->matrices[joint].m[0][3];
}

static bool insert_foot(sinew_arena *arena, const survey *s, uint32_t joint, joint_list *feet)
{
    if (!SINEW_PUSH(arena, feet, joint))
        return false;
    uint32_t *place = &feet->items[feet->count - 1];
    for (; place > feet->items && side_of(s, place[-1]) < side_of(s, joint); place--)
        place[0] = place[-1];
    *place = joint;
    return true;
}

/* Most feet hang from a leg. Failing those, some rigs have theirs on the root, to either side. */
static bool list_feet(sinew_arena *arena, sinew_arena *scratch, const survey *s,
                      const sinew_model_info *info, joint_list *feet)
{
    /* Joints that move no vertex are controls, and may lie anywhere. */
    const uint32_t count = info->vertex_count ? info->needed_joint_count : info->counts.joints;
    const sinew_joint *joints = s->pose.skeleton->joints;
    const float ankle = float_lerp(info->bounds.min.y, info->bounds.max.y, ANKLE_HEIGHT);
    bool *raised = SINEW_NEW(scratch, bool, count); /* it, or something that it carries */
    if (!raised)
        return false;
    for (uint32_t i = count; i-- > 0;) {
        raised[i] = raised[i] || height_of(s, i) > ankle;
        if (raised[i] && joints[i].parent != SINEW_NONE)
            raised[joints[i].parent] = true;
    }
    for (int on_legs = 1; on_legs >= 0 && feet->count < 2; on_legs--) {
        feet->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t parent = joints[i].parent;
            if (raised[i] || !*joints[i].name || parent == SINEW_NONE || !raised[parent])
                continue;
            bool is_foot = on_legs ? joints[i].kind == SINEW_JOINT_BONE && height_of(s, parent) > ankle
                                   : fabsf(side_of(s, i) - side_of(s, parent)) > LEAST_LIFT * info->size;
            if (is_foot && !insert_foot(arena, s, i, feet))
                return false;
        }
    }
    feet->count = feet->count < 2 ? 0 : feet->count;
    return true;
}

bool sinew_find_feet(sinew_arena *arena, const sinew_model *model, joint_list *feet)
{
    sinew_arena scratch = {.context = arena->context};
    survey s;
    bool ok = sinew_survey_open(&scratch, model, SINEW_NONE, &s) &&
              list_feet(arena, &scratch, &s, sinew_model_describe(model), feet);
    sinew_arena_release(&scratch);
    return ok;
}

/* A foot through a loop: its height, and its place over the ground as seen from the body. */
typedef struct footpath {
    sinew_vec3 *points; /* at the start of each step, and at the end of the last */
    uint32_t step_count;
    float standing, swinging; /* heights */
    sinew_vec3 stance;        /* the way that it goes while it stands, or 0 */
} footpath;

static sinew_vec3 stride_at(const footpath *path, uint32_t step)
{
    sinew_vec3 stride = vec3_sub(path->points[step + 1], path->points[step]);
    return (sinew_vec3){stride.x, 0, stride.z};
}

/* Returns false for a foot that does not step, or does not loop. */
static bool size_up(footpath *path, float size)
{
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < path->step_count; i++) {
        low = fminf(low, path->points[i].y);
        high = fmaxf(high, path->points[i].y);
    }
    path->standing = float_lerp(low, high, STANDING);
    path->swinging = float_lerp(low, high, SWINGING);
    for (uint32_t i = 0; i < path->step_count; i++)
        if (path->points[i].y < float_lerp(low, path->standing, 0.25f))
            path->stance = vec3_add(path->stance, stride_at(path, i));
    if (vec3_length(path->stance) < LEAST_LIFT * size)
        path->stance = (sinew_vec3){0};
    float seam = fabsf(path->points[path->step_count].y - path->points->y);
    return high - low > LEAST_LIFT * size && seam < STANDING * (high - low);
}

/* A walking foot swings low well before it lands, so it must also have started back. The first time
 * round only finds out whether the loop starts in a swing. */
static bool list_landings(sinew_arena *arena, const footpath *path, const char *name, double period,
                          event_list *events)
{
    bool swung = false;
    for (uint32_t i = 0; i < 2 * path->step_count; i++) {
        uint32_t step = i % path->step_count;
        float height = path->points[step].y;
        bool lands =
            swung && height < path->standing && vec3_dot(stride_at(path, step), path->stance) >= 0;
        swung = (swung && !lands) || height > path->swinging;
        if (lands && i >= path->step_count &&
            !SINEW_PUSH(arena, events,
                        (sinew_event){name, (float)(period * step / path->step_count)}))
            return false;
    }
    return true;
}

/* The lowest joint that all the feet hang from, or SINEW_NONE. */
static uint32_t find_body(const sinew_skeleton *skeleton, const joint_list *feet)
{
    uint32_t body = skeleton->parents[feet->items[0]];
    for (size_t i = 1; i < feet->count; i++) {
        for (uint32_t other = feet->items[i]; other != body && body != SINEW_NONE;) {
            if (other == SINEW_NONE || other < body)
                body = skeleton->parents[body];
            else
                other = skeleton->parents[other];
        }
    }
    return body;
}

static footpath *trace(sinew_arena *scratch, survey *s, const joint_list *feet)
{
    const uint32_t body = find_body(s->pose.skeleton, feet);
    footpath *paths = SINEW_NEW(scratch, footpath, feet->count);
    for (size_t i = 0; paths && i < feet->count; i++) {
        paths[i] = (footpath){SINEW_NEW(scratch, sinew_vec3, s->step_count + 1), s->step_count};
        if (!paths[i].points)
            return NULL;
    }
    for (uint32_t step = 0; paths && step <= s->step_count; step++) {
        sinew_survey_go_to(s, step);
        sinew_vec3 from =
            body == SINEW_NONE ? (sinew_vec3){0} : affine_column(&s->matrices[body], 3);
        from.y = 0;
        for (size_t i = 0; i < feet->count; i++)
            paths[i].points[step] = vec3_sub(affine_column(&s->matrices[feet->items[i]], 3), from);
    }
    return paths;
}

bool sinew_find_footfalls(sinew_arena *arena, const sinew_model *model, uint32_t clip,
                          const joint_list *feet, event_list *events)
{
    if (feet->count == 0)
        return true;
    sinew_arena scratch = {.context = arena->context};
    survey s;
    footpath *paths =
        sinew_survey_open(&scratch, model, clip, &s) ? trace(&scratch, &s, feet) : NULL;
    size_t before = events->count, each = 0;
    bool ok = paths != NULL, even = true;
    for (size_t i = 0; ok && even && i < feet->count; i++) {
        even = size_up(&paths[i], sinew_model_describe(model)->size);
        ok = list_landings(arena, &paths[i], s.pose.skeleton->joints[feet->items[i]].name,
                           sinew_clip_describe(s.clip)->period, events);
        each = i == 0 ? events->count - before : each;
        even = even && events->count - before == each * (i + 1);
    }
    events->count = even ? events->count : before;
    sinew_arena_release(&scratch);
    return ok;
}
