#include "stage.h"

typedef struct player {
    test_bed *bed;
    const sinew_model *model;
    const sinew_bake *bake; /* or NULL */
    sinew_affine *matrices, *palette;
    float *channels, *vertices;
} player;

static void pose_model(const player *p, uint32_t clip, float seconds)
{
    const sinew_model_info *info = sinew_model_describe(p->model);
    sinew_pose *pose = sinew_pose_create(p->bed->context, sinew_model_skeleton(p->model));
    assert_ok(p->bed, pose);
    if (clip != SINEW_NONE)
        sinew_clip_sample(sinew_model_clip(p->model, clip), seconds, pose);
    sinew_pose_to_model(pose, info->counts.joints, p->matrices);
    sinew_model_palette(p->model, p->matrices, p->palette);
    for (uint32_t i = 0; i < info->counts.channels; i++)
        p->channels[i] = sinew_pose_channels(pose)[i];
    sinew_pose_destroy(pose);
}

sinew_deform_options deform_as_the_command(void)
{
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_TANGENT;
    options.normals = SINEW_NORMALS_EXACT;
    return options;
}

static void play(void *user, uint32_t clip, float seconds, need wanted)
{
    const player *p = user;
    if (p->bake) {
        assert_true(sinew_bake_deform(
            p->bake, clip == SINEW_NONE ? NULL : &(sinew_vat_moment){clip, seconds},
            SINEW_LAYOUT_TANGENT, p->vertices));
        return;
    }
    sinew_deform_options options = deform_as_the_command();
    pose_model(p, clip, seconds);
    if (wanted != NEED_POSE)
        sinew_model_deform(p->model, p->palette, p->channels, &options, p->vertices);
}

actor hire(test_bed *bed, const sinew_model *model, const sinew_bake *bake)
{
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_layout layout = SINEW_LAYOUT_TANGENT;
    size_t floats = (size_t)layout * info->padded_vertex_count;
    player *p = SINEW_NEW(bed->arena, player, 1);
    *p = (player){bed, model, bake, .vertices = SINEW_NEW(bed->arena, float, floats)};
    if (!bake) {
        p->matrices = SINEW_NEW(bed->arena, sinew_affine, info->counts.joints);
        p->palette = SINEW_NEW(bed->arena, sinew_affine, info->matrix_count);
        p->channels = SINEW_NEW(bed->arena, float, info->counts.channels + 1);
    }
    return (actor){play,   p,          p->vertices, info->padded_vertex_count,
                   layout, p->palette, p->channels};
}

static void ignore_progress(void *user, float done)
{
    (void)user, (void)done;
}

const sinew_pixels *try_to_draw(test_bed *bed, graphics api, const sinew_model *model, show *s,
                                take t, fault *why)
{
    figure_options options = {s->actor.layout, s->bake ? sinew_bake_describe(s->bake) : NULL,
                              t.light ? t.light : open_air};
    figure f;
    assert_true(figure_open(bed->context, model, &options, &f));
    size_t size = (size_t)4 * t.side * t.side;
    sinew_pixels *frames = SINEW_NEW(bed->arena, sinew_pixels, s->frame_count);
    for (uint32_t i = 0; i < s->frame_count; i++)
        frames[i] = (sinew_pixels){t.side, t.side, SINEW_NEW(bed->arena, uint8_t, size)};
    bool ok = film_show(&f, s, &(film){frames, api, t.gpu, bed->context, ignore_progress}, why);
    figure_close(&f);
    return ok ? frames : NULL;
}

const sinew_pixels *draw_on(test_bed *bed, graphics api, const sinew_model *model, show *s, take t)
{
    fault why;
    const sinew_pixels *frames = try_to_draw(bed, api, model, s, t, &why);
    if (!frames)
        fail_msg("%s", why.text);
    return frames;
}

const sinew_pixels *draw_on_each(test_bed *bed, const sinew_model *model, show *s, take t)
{
    const sinew_pixels *first = NULL;
    for (graphics api = FIRST_API; api <= LAST_API; api++) {
        const sinew_pixels *frames = draw_on(bed, api, model, s, t);
        first = first ? first : frames;
        for (uint32_t i = 0; frames && i < s->frame_count; i++)
            assert_pictures_match(frames[i], first[i]);
    }
    return first;
}
