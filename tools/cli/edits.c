#include "edits.h"

#include "print.h"

#include <math.h>
#include <stdlib.h>

int parse_range(const char *option, const char *text, float range[2])
{
    char *end;
    range[0] = strtof(text, &end);
    const bool parted = *end == ':';
    range[1] = parted && *++end ? strtof(end, &end) : INFINITY;
    if (parted && !*end && isfinite(range[0]) && range[0] >= 0 && range[0] <= range[1])
        return CARRY_ON;
    return misuse("convert", "%s takes rising seconds such as 0.5:2, not '%s'", option, text);
}

int check_edit_request(edit_request *r, const char *output)
{
    if (r->trim && parse_range("--trim", r->trim, r->range) != CARRY_ON)
        return EXIT_USAGE;
    if ((r->root_joint || r->root_turn) && r->root_motion < 0)
        return misuse("convert", "%s goes with --root-motion",
                      r->root_joint ? "--root-joint" : "--root-turn");
    if (r->per_bone_clips && find_extension(output, ".glb|.gltf") < 0)
        return misuse("convert", "--per-bone-clips is for a .glb or a .gltf");
    return CARRY_ON;
}

bool replace_scene(app *a, sinew_scene **scene, sinew_scene *edited, const char *path)
{
    sinew_scene_destroy(*scene);
    *scene = edited;
    if (!edited)
        app_blame(a, path);
    return edited != NULL;
}

static bool take(app *a, sinew_scene **scene, sinew_scene *edited)
{
    return replace_scene(a, scene, edited, a->files.items[0]);
}

bool trim_scene(app *a, sinew_scene **scene, const char *option, const float range[2])
{
    for (uint32_t i = 0; i < sinew_scene_counts(*scene)->clips; i++) {
        const sinew_clip_info *info = sinew_clip_describe(sinew_scene_clip(*scene, i));
        if (isfinite(range[1]) && range[1] > info->end + 1e-3f)
            app_warn(a, "clip \"%s\" ends at %g s, before %s does", info->name, (double)info->end,
                     option);
    }
    return take(a, scene, sinew_scene_trim_clips(a->context, *scene, range[0], range[1]));
}

static bool take_root_motion(app *a, sinew_scene **scene, const edit_request *r)
{
    sinew_root_motion_options options = sinew_root_motion_defaults();
    options.turns = r->root_turn;
    options.in_place = r->root_motion == 1;
    for (uint32_t i = sinew_scene_counts(*scene)->joints; r->root_joint && i-- > 0;)
        if (strcmp(sinew_scene_joint(*scene, i)->name, r->root_joint) == 0)
            options.joint = i;
    if (r->root_joint && options.joint == SINEW_NONE) {
        app_refuse(a, "%s: it has no joint \"%s\"; sinew info lists them", a->files.items[0],
                   r->root_joint);
        return false;
    }
    return take(a, scene, sinew_scene_extract_root_motion(a->context, *scene, &options));
}

static uint32_t most_influences(const sinew_model *model)
{
    uint32_t most = 0;
    for (uint32_t i = 0; i < sinew_model_describe(model)->counts.meshes; i++) {
        const uint32_t own = sinew_mesh_describe(sinew_model_mesh(model, i))->max_influences;
        most = own > most ? own : most;
    }
    return most;
}

/* At rest, and through every clip. */
static bool measure_cut(app *a, const sinew_scene *whole, const sinew_scene *cut, edit_request *r)
{
    sinew_model *before = sinew_scene_compile(a->context, whole);
    const bool changed = before && most_influences(before) > r->max_influences;
    sinew_model *after = changed ? sinew_scene_compile(a->context, cut) : NULL;
    bool ok = before && (after || !changed);
    for (uint32_t i = 0; ok && changed && i <= sinew_scene_counts(whole)->clips; i++) {
        sinew_difference difference = sinew_difference_defaults();
        const uint32_t clip = i > 0 ? i - 1 : SINEW_NONE;
        ok = sinew_diff(a->context, &(sinew_diff_side){.model = before, .clip = clip},
                        &(sinew_diff_side){.model = after, .clip = clip}, &difference);
        r->cut_error = fmaxf(r->cut_error, difference.largest);
    }
    app_progress(a, "", 1);
    r->cut_size = ok ? sinew_model_describe(before)->size : 0;
    sinew_model_destroy(before);
    sinew_model_destroy(after);
    return ok;
}

static bool cut_influences(app *a, sinew_scene **scene, edit_request *r)
{
    sinew_scene *cut = sinew_scene_limit_influences(a->context, *scene, r->max_influences);
    if (cut && !measure_cut(a, *scene, cut, r)) {
        sinew_scene_destroy(cut);
        cut = NULL;
    }
    return take(a, scene, cut);
}

bool wants_edits(const edit_request *r)
{
    return r->scale != 1 || r->trim || r->mirror || r->root_motion >= 0 || r->max_influences ||
           r->split_rest || r->null_bone || r->max_joints || r->spans;
}

bool make_edits(app *a, sinew_scene **scene, edit_request *r)
{
    sinew_context *c = a->context;
    return (r->scale == 1 || take(a, scene, sinew_scene_scale(c, *scene, (float)r->scale))) &&
           (!r->trim || trim_scene(a, scene, "--trim", r->range)) &&
           (!r->mirror || take(a, scene, sinew_scene_mirror_clips(c, *scene, NULL))) &&
           (r->root_motion < 0 || take_root_motion(a, scene, r)) &&
           (!r->max_influences || cut_influences(a, scene, r)) &&
           (!r->split_rest || take(a, scene, sinew_scene_split_rest(c, *scene))) &&
           (!(r->null_bone || r->spans) || take(a, scene, sinew_scene_add_null_bone(c, *scene))) &&
           (!r->max_joints || take(a, scene, sinew_scene_limit_joints(c, *scene, r->max_joints))) &&
           (!r->spans ||
            take(a, scene,
                 sinew_scene_join_skins(c, *scene, r->max_joints ? r->max_joints : UINT32_MAX)));
}

void print_edit_report(const edit_request *r)
{
    if (r->max_influences)
        printf("Keeping %s for each vertex moves none by more than %s.\n",
               format_count(r->max_influences, "influence", "influences").text,
               format_error(r->cut_error, r->cut_size).text);
}
