#include "graph/feet.h"

#include "graph/survey.h"
#include "rig/ik/limb.h"

/* Shares of the body's height. */
#define ANKLE_HEIGHT 0.15f /* the most */
#define SOLE_SPREAD 0.06f  /* between the lowest points of two feet, and not of a hanging hand */
#define LEAST_LIFT 0.015f  /* of a foot that steps */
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

/* The bones of a body at rest. Others, which move no vertex, are controls and may lie anywhere. */
typedef struct body {
    const survey *rest;
    uint32_t joint_count;
    float floor, height;
} body;

static bool is_bone(const body *b, uint32_t joint)
{
    return b->rest->pose.skeleton->joints[joint].kind == SINEW_JOINT_BONE;
}

static body measure_body(const sinew_model *model, const survey *rest)
{
    const sinew_model_info *info = sinew_model_describe(model);
    body b = {rest, info->vertex_count ? info->needed_joint_count : info->counts.joints};
    sinew_box box = BOX_EMPTY;
    for (uint32_t i = 0; i < b.joint_count; i++)
        box = is_bone(&b, i) ? box_include(box, affine_column(&rest->matrices[i], 3)) : box;
    b.floor = box.min.y;
    b.height = box_is_empty(box) ? info->size : box.max.y - box.min.y;
    return b;
}

/* The heights of a joint and of all that it carries. */
typedef struct reach {
    float low, high;
} reach;

typedef enum ankle_kind { NO_ANKLE, ON_THE_ROOT, ON_A_LEG } ankle_kind;

/* A low branch on a leg; or, as some rigs have their feet, on the root and to one side. */
static ankle_kind find_ankle(const body *b, const reach *reaches, uint32_t joint)
{
    const sinew_joint *own = &b->rest->pose.skeleton->joints[joint];
    const float ankle = b->floor + ANKLE_HEIGHT * b->height;
    if (!is_bone(b, joint) || !*own->name || own->parent == SINEW_NONE ||
        reaches[joint].high > ankle || reaches[own->parent].high <= ankle)
        return NO_ANKLE;
    if (height_of(b->rest, own->parent) > ankle)
        return ON_A_LEG;
    float aside = fabsf(side_of(b->rest, joint) - side_of(b->rest, own->parent));
    return aside > LEAST_LIFT * b->height ? ON_THE_ROOT : NO_ANKLE;
}

static bool list_lowest(sinew_arena *arena, sinew_arena *scratch, body b, joint_list *feet)
{
    reach *reaches = SINEW_NEW(scratch, reach, b.joint_count);
    if (!reaches)
        return false;
    for (uint32_t i = 0; i < b.joint_count; i++)
        reaches[i] = (reach){height_of(b.rest, i), height_of(b.rest, i)};
    for (uint32_t i = b.joint_count; i-- > 0;) {
        uint32_t parent = b.rest->pose.skeleton->parents[i];
        if (parent != SINEW_NONE)
            reaches[parent] = (reach){float_min(reaches[parent].low, reaches[i].low),
                                      float_max(reaches[parent].high, reaches[i].high)};
    }
    float sole = FLT_MAX;
    for (uint32_t i = 0; i < b.joint_count; i++)
        sole = find_ankle(&b, reaches, i) != NO_ANKLE ? float_min(sole, reaches[i].low) : sole;
    for (ankle_kind kind = ON_A_LEG; kind != NO_ANKLE && feet->count == 0; kind--)
        for (uint32_t i = 0; i < b.joint_count; i++)
            if (find_ankle(&b, reaches, i) == kind &&
                reaches[i].low <= sole + SOLE_SPREAD * b.height &&
                !insert_foot(arena, b.rest, i, feet))
                return false;
    return true;
}

/* Roles tell an ankle from a joint halfway up the shin. The lowest joints serve a creature with
 * more legs, or with a third bone in each. */
bool sinew_find_feet(sinew_arena *arena, const sinew_model *model, joint_list *feet)
{
    sinew_arena scratch = {.context = arena->context};
    survey s;
    uint32_t ends[4], end_count = 0;
    bool ok = sinew_survey_open(&scratch, model, SINEW_NONE, &s) &&
              list_lowest(arena, &scratch, measure_body(model, &s), feet) &&
              sinew_find_standing_ends(&scratch, model, ends, &end_count);
    sinew_arena_release(&scratch);
    if (ok && (end_count == 2 || end_count > feet->count)) {
        feet->count = 0;
        for (uint32_t i = 0; ok && i < end_count; i++)
            ok = SINEW_PUSH(arena, feet, ends[i]);
    }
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
static bool size_up(footpath *path, float height)
{
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < path->step_count; i++) {
        low = float_min(low, path->points[i].y);
        high = float_max(high, path->points[i].y);
    }
    path->standing = float_lerp(low, high, STANDING);
    path->swinging = float_lerp(low, high, SWINGING);
    for (uint32_t i = 0; i < path->step_count; i++)
        if (path->points[i].y < float_lerp(low, path->standing, 0.25f))
            path->stance = vec3_add(path->stance, stride_at(path, i));
    if (vec3_length(path->stance) < LEAST_LIFT * height)
        path->stance = (sinew_vec3){0};
    float seam = fabsf(path->points[path->step_count].y - path->points->y);
    return high - low > LEAST_LIFT * height && seam < STANDING * (high - low);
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
static uint32_t find_hub(const sinew_skeleton *skeleton, const joint_list *feet)
{
    uint32_t hub = skeleton->parents[feet->items[0]];
    for (size_t i = 1; i < feet->count; i++) {
        for (uint32_t other = feet->items[i]; other != hub && hub != SINEW_NONE;) {
            if (other == SINEW_NONE || other < hub)
                hub = skeleton->parents[hub];
            else
                other = skeleton->parents[other];
        }
    }
    return hub;
}

static footpath *trace(sinew_arena *scratch, survey *s, const joint_list *feet)
{
    const uint32_t hub = find_hub(s->pose.skeleton, feet);
    footpath *paths = SINEW_NEW(scratch, footpath, feet->count);
    for (size_t i = 0; paths && i < feet->count; i++) {
        paths[i] = (footpath){SINEW_NEW(scratch, sinew_vec3, s->step_count + 1), s->step_count};
        if (!paths[i].points)
            return NULL;
    }
    for (uint32_t step = 0; paths && step <= s->step_count; step++) {
        sinew_survey_go_to(s, step);
        sinew_vec3 from = hub == SINEW_NONE ? (sinew_vec3){0} : affine_column(&s->matrices[hub], 3);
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
    bool opened = sinew_survey_open(&scratch, model, clip, &s);
    const float height = opened ? measure_body(model, &s).height : 0;
    footpath *paths = opened ? trace(&scratch, &s, feet) : NULL;
    size_t before = events->count, each = 0;
    bool ok = paths != NULL, even = true;
    for (size_t i = 0; ok && even && i < feet->count; i++) {
        even = size_up(&paths[i], height);
        ok = list_landings(arena, &paths[i], s.pose.skeleton->joints[feet->items[i]].name,
                           sinew_clip_describe(s.clip)->period, events);
        each = i == 0 ? events->count - before : each;
        even = even && events->count - before == each * (i + 1);
    }
    events->count = even ? events->count : before;
    sinew_arena_release(&scratch);
    return ok;
}
