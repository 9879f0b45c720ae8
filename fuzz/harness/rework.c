#include "rework.h"

#include "play.h"

/* A scene that an edit made, which must compile and play. */
static void use_edited(trial *t, sinew_scene *edited)
{
    if (!CHECKED(t, edited))
        return;
    sinew_model *model = sinew_scene_compile(t->context, edited);
    if (CHECKED(t, model))
        play_model(t, model);
    sinew_model_destroy(model);
    sinew_scene_destroy(edited);
}

static void export(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    (void)model;
    CHECKED(t, sinew_scene_save(t->context, scene, "a.obj", NULL));
    if (!CHECKED(t, sinew_scene_save(t->context, scene, "a.glb", NULL)))
        return;
    sinew_scene *again = sinew_scene_read(t->context, trial_written(), "a.glb", NULL);
    if (REQUIRED(t, again))
        use_edited(t, again);
}

static void pack(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    (void)model;
    sinew_pack_options options = sinew_pack_defaults();
    options.packing = (sinew_packing)(t->input.size % 3);
    options.max_error = (sinew_budget){0.01f, true};
    sinew_model *packed = sinew_scene_pack(t->context, scene, &options);
    if (CHECKED(t, packed) && REQUIRED(t, sinew_model_save(t->context, packed, "a.sinew", NULL))) {
        sinew_model *opened = sinew_model_open(t->context, trial_written());
        if (REQUIRED(t, opened)) {
            play_model(t, opened);
            use_edited(t, sinew_model_to_scene(t->context, opened));
        }
        sinew_model_destroy(opened);
    }
    sinew_model_destroy(packed);
}

static void bake(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    (void)scene;
    sinew_bake_options options = sinew_bake_defaults();
    options.mode = (sinew_bake_mode)(t->input.size % 3);
    options.rate = 2;
    options.locals = options.mode == SINEW_BAKE_BONE;
    sinew_bake *made = sinew_bake_create(t->context, model, &options);
    if (CHECKED(t, made))
        play_bake(t, made);
    sinew_bake_destroy(made);
}

static void edit_clips(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    (void)model;
    use_edited(t, sinew_scene_trim_clips(t->context, scene, 0.1f, 0.7f));
    use_edited(t, sinew_scene_resample_clips(t->context, scene, 0.4, 0, -1));
    use_edited(t, sinew_scene_merge_clips(t->context, scene, scene, "again"));
    use_edited(t, sinew_scene_extract_root_motion(t->context, scene, NULL));
    use_edited(t, sinew_scene_scale(t->context, scene, 3));
}

static void edit_armature(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    (void)model;
    use_edited(t, sinew_scene_split_rest(t->context, scene));
    use_edited(t, sinew_scene_add_null_bone(t->context, scene));
    use_edited(t, sinew_scene_limit_influences(t->context, scene, 1));
    use_edited(t, sinew_scene_limit_joints(t->context, scene, 3));
    use_edited(t, sinew_scene_join_skins(t->context, scene, 4));
}

static void rig(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    use_edited(t, sinew_scene_mirror_clips(t->context, scene, NULL));
    sinew_ragdoll *ragdoll = sinew_ragdoll_create(t->context, model, NULL);
    CHECKED(t, ragdoll);
    sinew_ragdoll_destroy(ragdoll);
    sinew_retarget *retarget = sinew_retarget_create(t->context, model, model, NULL);
    if (CHECKED(t, retarget))
        use_edited(t, sinew_scene_retarget(t->context, scene, retarget, NULL, NULL));
    sinew_retarget_destroy(retarget);
}

static void compare(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    (void)scene;
    const sinew_diff_side side = {model, NULL, sinew_model_wrap_clip(model, 0)};
    sinew_difference difference = sinew_difference_defaults();
    CHECKED(t, sinew_diff(t->context, &side, &side, &difference));
}

/* These jobs rightly take long on a long clip, which a fuzzer would take for a hang. */
static bool is_small(const sinew_model *model)
{
    const sinew_model_info *info = sinew_model_describe(model);
    double seconds = 0;
    for (uint32_t i = 0; i < info->counts.clips; i++)
        seconds += sinew_clip_describe(sinew_model_clip(model, i))->period;
    return info->padded_vertex_count <= 512 && info->counts.joints <= 128 && seconds <= 20;
}

void rework(trial *t, const sinew_scene *scene, const sinew_model *model)
{
    static void (*const jobs[])(trial *, const sinew_scene *, const sinew_model *) = {
        export, pack, bake, edit_clips, edit_armature, rig, compare};
    _Static_assert(SINEW_COUNT(jobs) == REWORK_JOBS, "rework.h counts them");
    if (t->job > 0 && is_small(model))
        jobs[t->job - 1](t, scene, model);
}
