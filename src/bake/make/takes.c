/* The clips to bake, as they are played for it: with the root's curve apart, and loops closed. */
#include "bake/make/baker.h"

#include <sinew/blend.h>

/* A clip ends as it starts if no vertex differs by these shares: of the size, and of how far it
 * strays meanwhile. Loops that were made by eye are off by about 1%. */
#define SEAM_OF_SIZE 0.02f
#define SEAM_OF_MOTION 0.2f
#define LONGEST_CLOSING_STEP 0.1f

static const sinew_vec3 up = {0, 1, 0};

/* The move and the turn over the ground that carry the root from rest to where the pose has it. */
static sinew_travel find_root(const baker *b, figure *f)
{
    sinew_travel place = {{0}};
    if (b->root == SINEW_NONE)
        return place;
    sinew_pose_to_model(&f->pose, b->root + 1, f->matrices);
    sinew_vec3 rest = b->root_rest.translation;
    if (b->options.root_turns) {
        sinew_quat now = sinew_affine_to_transform(&f->matrices[b->root]).rotation;
        sinew_quat change = quat_mul(now, quat_conjugate(b->root_rest.rotation));
        place.turn = (float)(2 * sinew_atan2(change.y, change.w));
        rest = quat_rotate(sinew_quat_from_axis(up, place.turn), rest);
    }
    place.move = vec3_sub(affine_column(&f->matrices[b->root], 3), rest);
    place.move.y = 0;
    return place;
}

static void carry_pose(sinew_pose *pose, sinew_travel by)
{
    const sinew_quat turn = sinew_quat_from_axis(up, by.turn);
    for (uint32_t joint = 0; joint < pose->skeleton->joint_count; joint++) {
        if (pose->skeleton->parents[joint] != SINEW_NONE)
            continue;
        sinew_transform local = joint_get(pose->groups, joint);
        local.translation = vec3_add(quat_rotate(turn, local.translation), by.move);
        local.rotation = quat_mul(turn, local.rotation);
        joint_put(pose->groups, joint, &local);
    }
}

/* Leaves the pose in place, if the bake is. */
static sinew_travel sample(const baker *b, figure *f, const take *t, float seconds)
{
    sinew_clip_sample(t->source, seconds, &f->pose);
    sinew_travel root = find_root(b, f);
    if (b->options.in_place)
        carry_pose(&f->pose, sinew_travel_invert(root));
    return root;
}

/* From the source's last pose to its first, while the root keeps its mean pace. */
static sinew_travel close_loop(const baker *b, bench *own, const take *t, float seconds)
{
    figure *f = &own->figure;
    const float last = t->source->info.period;
    const sinew_travel start = sample(b, f, t, 0);
    sinew_pose_copy(&f->pose, &own->start);
    sinew_travel root = sample(b, f, t, last);
    sinew_pose_slerp(&f->pose, &own->start, (seconds - last) / (t->info.period - last), NULL,
                     &f->pose);
    if (!b->options.in_place)
        return find_root(b, f);
    root.move = vec3_lerp(start.move, root.move, seconds / last);
    return root;
}

sinew_travel sinew_baker_pose(const baker *b, bench *own, const take *t, float seconds,
                              const sinew_travel *removed)
{
    figure *f = &own->figure;
    const float last = t->source->info.period;
    sinew_travel root = seconds > last && t->info.period > last ? close_loop(b, own, t, seconds)
                                                                : sample(b, f, t, seconds);
    if (b->options.in_place && removed)
        carry_pose(&f->pose, sinew_travel_then(sinew_travel_invert(*removed), root));
    sinew_pose_to_model(&f->pose, UINT32_MAX, f->matrices);
    sinew_model_palette(f->model, f->matrices, f->palette);
    return root;
}

const float *sinew_baker_deform(bench *own, sinew_layout layout)
{
    figure *f = &own->figure;
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = layout;
    options.normals = SINEW_NORMALS_EXACT;
    sinew_model_deform(f->model, f->palette, f->pose.channels, &options, f->vertices);
    return f->vertices;
}

static bool may_jump(const sinew_clip *clip)
{
    for (const sinew_track *t = clip->tracks; t < clip->tracks + clip->track_count; t++) {
        if (t->interpolation == SINEW_STEP && t->key_count > 1)
            return true;
        for (int c = 0; t->interpolation == SINEW_CURVES && c < 3; c++)
            for (uint32_t key = 0; key + 1 < t->curves[c].key_count; key++)
                if (t->curves[c].keys[key].segment == SINEW_SEGMENT_CONSTANT)
                    return true;
    }
    return false;
}

static bool open_take(baker *b, uint32_t clip, take *t)
{
    if (!sinew_check_index(b->context, "clip", clip, b->model->info.counts.clips))
        return false;
    *t = (take){.source = b->model->clips[clip], .info = b->model->clips[clip]->info};
    t->may_jump = may_jump(t->source);
    return SINEW_PUSH(&b->arena, &t->knots, 0) &&
           SINEW_PUSH(&b->arena, &t->knots, t->info.period) &&
           sinew_append_clip_times(&b->arena, &t->knots, t->source);
}

static void mark_moving_joints(const baker *b, const take *t, bool *moves)
{
    enum { LOOKS = 17 };
    bench *own = b->benches;
    sinew_clip_sample(t->source, 0, &own->start);
    for (uint32_t look = 1; look <= LOOKS; look++) {
        sinew_clip_sample(t->source, even_time(t, look, LOOKS).time, &own->figure.pose);
        for (uint32_t joint = 0; joint < b->model->info.needed_joint_count; joint++)
            moves[joint] |= vec3_distance(joint_get(own->start.groups, joint).translation,
                                          joint_get(own->figure.pose.groups, joint).translation) >
                            1e-5f * b->model->info.size;
    }
}

/* The highest joint that moves, of those that carry most of the character. */
static bool choose_root(baker *b)
{
    const uint32_t count = b->model->info.needed_joint_count,
                   *parents = b->model->skeleton->parents;
    bool *moves = SINEW_NEW(&b->arena, bool, count);
    uint32_t *carried = SINEW_NEW(&b->arena, uint32_t, count);
    if (!moves || !carried)
        return false;
    for (uint32_t i = 0; i < b->take_count; i++)
        mark_moving_joints(b, &b->takes[i], moves);
    for (uint32_t i = 0; i < b->model->info.matrix_count; i++)
        if (b->model->palette_joints[i] < count)
            carried[b->model->palette_joints[i]] = 1;
    uint32_t total = 0;
    for (uint32_t joint = count; joint-- > 0;)
        *(parents[joint] == SINEW_NONE ? &total : &carried[parents[joint]]) += carried[joint];
    for (uint32_t joint = 0; joint < count && b->root == SINEW_NONE; joint++)
        b->root = moves[joint] && 2 * carried[joint] > total ? joint : SINEW_NONE;
    return true;
}

static bool place_root(baker *b)
{
    b->root = b->options.root_joint;
    if (b->root == SINEW_NONE && !choose_root(b))
        return false;
    if (b->root != SINEW_NONE) {
        sinew_figure_pose(&b->benches->figure, NULL, 0);
        b->root_rest = sinew_affine_to_transform(&b->benches->figure.matrices[b->root]);
    } else if (b->options.in_place) {
        sinew_warn(b->context,
                   "no joint carries the character about, so no root motion is taken out");
    }
    return true;
}

static bool ends_as_it_starts(const baker *b, const take *t)
{
    bench *own = b->benches;
    float *first = own->frames[0].positions;
    sinew_baker_pose(b, own, t, 0, NULL);
    memcpy(first, sinew_baker_deform(own, SINEW_LAYOUT_POSITION),
           baker_vertex_count(b) * sizeof(sinew_vec3));
    enum { LOOKS = 7 };
    float seam = 0, furthest = 0;
    for (uint32_t look = 1; look <= LOOKS; look++) {
        sinew_baker_pose(b, own, t, even_time(t, look, LOOKS).time, NULL);
        seam = sinew_baker_distance(b, first, sinew_baker_deform(own, SINEW_LAYOUT_POSITION));
        furthest = fmaxf(furthest, seam);
    }
    return seam <= fminf(SEAM_OF_SIZE * b->model->info.size, SEAM_OF_MOTION * furthest);
}

static bool decide_looping(baker *b, take *t, sinew_bake_looping looping)
{
    if (t->info.period == 0)
        return true;
    bool seamless = ends_as_it_starts(b, t);
    t->info.loops =
        looping == SINEW_BAKE_AS_IT_ENDS ? t->info.loops || seamless : looping == SINEW_BAKE_LOOP;
    if (looping == SINEW_BAKE_LOOP && !seamless) {
        const float *last = &t->knots.items[t->knots.count - 1];
        t->info.period += fminf(last[0] - last[-1], LONGEST_CLOSING_STEP);
        if (!SINEW_PUSH(&b->arena, &t->knots, t->info.period))
            return false;
    }
    t->key_steps = sinew_count_key_steps(&t->knots, t->info.period);
    return true;
}

bool sinew_baker_list_takes(baker *b)
{
    const sinew_bake_options *o = &b->options;
    b->take_count = o->clips ? o->clip_count : b->model->info.counts.clips;
    b->takes = SINEW_NEW(&b->arena, take, b->take_count);
    bool ok = b->takes != NULL;
    for (uint32_t i = 0; ok && i < b->take_count; i++)
        ok = open_take(b, o->clips ? o->clips[i] : i, &b->takes[i]);
    ok = ok && place_root(b);
    for (uint32_t i = 0; ok && i < b->take_count; i++)
        ok = decide_looping(b, &b->takes[i],
                            o->looping ? o->looping[o->clips ? o->clips[i] : i]
                                       : SINEW_BAKE_AS_IT_ENDS);
    return ok;
}
