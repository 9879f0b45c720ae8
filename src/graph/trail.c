/* Extracting a clip's root motion. The trail is sampled, but the pose is taken less that same
 * trail, so that the two together put every joint exactly where the clip does. */
#include "graph/survey.h"
#include "graph/travel.h"

static const sinew_vec3 up = {0, 1, 0};

/* Packing leaves less than this, as a share of the size, in a joint that holds still. */
#define STILL_WITHIN 1e-3f

static sinew_affine parent_matrix(const survey *s, uint32_t joint)
{
    uint32_t parent = s->pose.skeleton->parents[joint];
    return parent == SINEW_NONE ? AFFINE_IDENTITY : s->matrices[parent];
}

/* The frame that carries the joint from `rest` to `now`, with the turn nearest `last_turn`. */
static sinew_travel find_place(root_motion root, const sinew_transform *rest,
                               const sinew_affine *matrix, float last_turn)
{
    sinew_transform now = sinew_affine_to_transform(matrix);
    sinew_travel place = NO_TRAVEL;
    if (root.turns) {
        sinew_quat change = quat_mul(now.rotation, quat_conjugate(rest->rotation));
        place.turn = (float)nearest_turn(2 * sinew_atan2(change.y, change.w), last_turn);
    }
    place.move = vec3_sub(now.translation,
                          quat_rotate(sinew_quat_from_axis(up, place.turn), rest->translation));
    place.move.y = root.rises ? place.move.y : 0;
    return place;
}

static bool holds_still(const trail *t, const sinew_affine *parent, float size)
{
    bool still = true;
    for (int i = 0; i < 4; i++) {
        sinew_vec3 first = affine_column(&t->parent, i);
        still = still && vec3_distance(first, affine_column(parent, i)) <=
                             STILL_WITHIN * (i < 3 ? vec3_length(first) : size);
    }
    return still;
}

static bool follow_root(sinew_arena *arena, const sinew_model *model, survey *s, root_motion root,
                        trail *t)
{
    const sinew_joint *joints = s->pose.skeleton->joints;
    const sinew_transform rest = sinew_affine_to_transform(&s->matrices[root.joint]);
    sinew_travel *places = SINEW_NEW(arena, sinew_travel, (size_t)s->step_count + 1);
    if (!places)
        return false;
    sinew_survey_go_to(s, 0);
    *t = (trail){places, s->step_count, parent_matrix(s, root.joint)};
    if (!sinew_affine_invert(&t->parent, &t->undo_parent))
        return sinew_fail(arena->context, "what is above the joint has a scale of 0");
    t->up = vec3_scale(vec3_normalize(affine_direction(&t->undo_parent, up)),
                       affine_determinant(&t->parent) < 0 ? -1 : 1);

    for (uint32_t step = 0; step <= s->step_count; step++) {
        sinew_survey_go_to(s, step);
        sinew_affine parent = parent_matrix(s, root.joint);
        if (!holds_still(t, &parent, sinew_model_describe(model)->size))
            return sinew_fail(arena->context, "\"%s\" moves above the joint; name a higher one",
                              joints[joints[root.joint].parent].name);
        places[step] =
            find_place(root, &rest, &s->matrices[root.joint], step ? places[step - 1].turn : 0);
    }
    return true;
}

bool sinew_trail_build(sinew_arena *arena, const sinew_model *model, const timeline *line,
                       root_motion root, trail *out)
{
    sinew_arena scratch = {.context = arena->context};
    survey s;
    bool ok = sinew_survey_open(&scratch, model, line->clip, &s) &&
              follow_root(arena, model, &s, root, out);
    sinew_arena_release(&scratch);
    return ok;
}

ground_frame sinew_trail_at(const trail *t, const timeline *line, double ticks)
{
    double steps = line->period > 0 ? ticks / (double)line->period * t->step_count : 0;
    uint32_t step = steps < t->step_count ? (uint32_t)steps : t->step_count - 1;
    ground_frame a = frame_of_travel(t->places[step]), b = frame_of_travel(t->places[step + 1]);
    double share = steps - step;
    return (ground_frame){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share,
                          a.z + (b.z - a.z) * share, a.turn + (b.turn - a.turn) * share};
}

/* A closing key after the clip's end leads back to its start, which is no travel. */
static ground_frame place_within(const trail *t, const timeline *line, int64_t ticks)
{
    return sinew_trail_at(t, line, (double)SINEW_MIN(ticks, line->end));
}

sinew_travel sinew_trail_travel(const trail *t, const timeline *line, sinew_play_mode mode,
                                const passage *covered)
{
    ground_frame from = place_within(t, line, spot_clip_ticks(line, mode, covered->from)),
                 to = place_within(t, line, spot_clip_ticks(line, mode, covered->to));
    if (mode == SINEW_PLAY_LOOP && covered->to.laps != covered->from.laps) {
        ground_frame lap = sinew_frame_then(place_within(t, line, line->end),
                                            sinew_frame_invert(place_within(t, line, 0)));
        to = sinew_frame_then(sinew_frame_repeat(lap, covered->to.laps - covered->from.laps), to);
    }
    return travel_of_frame(
        sinew_frame_then((ground_frame){.turn = -from.turn},
                         (ground_frame){to.x - from.x, to.y - from.y, to.z - from.z, to.turn}));
}

void sinew_trail_remove(const trail *t, const timeline *line, float seconds, uint32_t joint,
                        sinew_pose *pose)
{
    sinew_travel place =
        travel_of_frame(sinew_trail_at(t, line, (double)seconds * SINEW_TICKS_PER_SECOND));
    sinew_transform local = joint_get(pose->groups, joint);
    sinew_vec3 at = vec3_sub(affine_point(&t->parent, local.translation), place.move);
    if (place.turn != 0) {
        sinew_quat back = sinew_quat_from_axis(up, -place.turn);
        sinew_vec3 axis = vec3_scale(t->up, back.y);
        at = quat_rotate(back, at);
        local.rotation = quat_mul((sinew_quat){axis.x, axis.y, axis.z, back.w}, local.rotation);
    }
    local.translation = affine_point(&t->undo_parent, at);
    joint_put(pose->groups, joint, &local);
}
