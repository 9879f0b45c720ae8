#include "loading.h"

#include "common/blender.h"
#include "common/words.h"
#include "paths.h"

#include <embedded_demo.h>
#include <stdlib.h>

/* A motion that names this share of a character's bones was made for its rig. */
#define SAME_RIG 0.8f

static sinew_scene *read_scene(task *t, const loading *l, const char *path)
{
    sinew_scene *scene;
    if (*path && is_blend_file(path)) {
        scene = load_through_blender(t->context, path, &l->options, &t->why);
        if (scene && *t->why.text)
            text_list_add(&t->warnings, t->why.text);
        return scene;
    }
    scene = *path
                ? sinew_scene_load(t->context, path, &l->options)
                : sinew_scene_read(t->context, (sinew_bytes){demo, sizeof demo}, "demo.glb", NULL);
    if (!scene)
        task_fail(t, NULL);
    return scene;
}

static const char *without_namespace(const char *name)
{
    return strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
}

static bool has_joint(const sinew_scene *scene, const char *name)
{
    for (uint32_t i = 0; sinew_scene_joint(scene, i); i++)
        if (strcmp(without_namespace(sinew_scene_joint(scene, i)->name), without_namespace(name)) ==
            0)
            return true;
    return false;
}

static bool is_same_rig(const sinew_scene *character, const sinew_scene *moves)
{
    uint32_t bones = 0, named = 0;
    for (uint32_t i = 0; sinew_scene_joint(character, i); i++) {
        const sinew_joint *joint = sinew_scene_joint(character, i);
        bones += joint->kind == SINEW_JOINT_BONE;
        named += joint->kind == SINEW_JOINT_BONE && *joint->name && has_joint(moves, joint->name);
    }
    return (float)named >= SAME_RIG * (float)bones;
}

static sinew_scene *retarget(sinew_context *context, const sinew_scene *character,
                             const sinew_scene *moves)
{
    sinew_model *source = sinew_scene_compile(context, moves),
                *target = source ? sinew_scene_compile(context, character) : NULL;
    sinew_retarget *way = target ? sinew_retarget_create(context, source, target, NULL) : NULL;
    sinew_retarget_clip_options options = sinew_retarget_clip_defaults();
    options.keep_own = true;
    sinew_scene *scene = way ? sinew_scene_retarget(context, character, way, &options, NULL) : NULL;
    sinew_retarget_destroy(way);
    sinew_model_destroy(target);
    sinew_model_destroy(source);
    return scene;
}

static sinew_scene *add_clips(task *t, loading *l, const sinew_scene *character, const char *path)
{
    sinew_scene *moves = read_scene(t, l, path);
    if (!moves)
        return NULL;
    char *title = stem_of(path);
    const uint32_t count = sinew_scene_counts(moves)->clips;
    const bool merges = count == 0 || is_same_rig(character, moves);
    sinew_scene *scene = merges ? sinew_scene_merge_clips(t->context, character, moves, title)
                                : retarget(t->context, character, moves);
    if (!scene)
        task_fail(t, path);
    l->newest_clip = sinew_scene_counts(character)->clips;
    snprintf(l->note, sizeof l->note, "%s %s from %s", merges ? "Added" : "Retargeted",
             format_count(count, "clip", "clips").text, base_name(path));
    free(title);
    sinew_scene_destroy(moves);
    return scene;
}

static sinew_model *assemble(task *t, loading *l)
{
    const char *path = l->paths.items[0];
    sinew_scene *scene = read_scene(t, l, path);
    for (uint32_t i = 1; scene && i < l->paths.count; i++) {
        sinew_scene *richer = add_clips(t, l, scene, l->paths.items[i]);
        if (!richer && (i < l->first_new || l->intent == INTENT_RELOAD) && !t->cancelled) {
            text_list_add(&t->warnings, t->why.text); /* the character does not depend on it */
            continue;
        }
        sinew_scene_destroy(scene);
        scene = richer;
    }
    sinew_model *model = scene ? sinew_scene_compile(t->context, scene) : NULL;
    if (scene && !model)
        task_fail(t, path);
    sinew_scene_destroy(scene);
    return model;
}

/* One that cannot be read counts, so that opening it gives the reason. */
static bool is_character(task *t, const loading *l, const char *path)
{
    sinew_scene *scene = is_folder(path) ? NULL : read_scene(t, l, path);
    const bool is = !scene || sinew_scene_counts(scene)->parts > 0;
    sinew_scene_destroy(scene);
    return is;
}

/* The first dropped file with a mesh is a new character, and the others are its motions. */
static void interpret_drop(task *t, loading *l)
{
    uint32_t character = l->first_new;
    while (character < l->paths.count && !is_character(t, l, l->paths.items[character]))
        character++;
    l->intent = character == l->paths.count && l->first_new > 0 ? INTENT_ADD : INTENT_OPEN;
    text_list_clear(&t->warnings);
    watch_clear(&t->inputs);
    if (character == l->paths.count)
        return;
    text_list paths = {0};
    text_list_add(&paths, l->paths.items[character]);
    for (uint32_t i = l->first_new; i < l->paths.count; i++)
        if (i != character)
            text_list_add(&paths, l->paths.items[i]);
    text_list_clear(&l->paths);
    l->paths = paths;
    l->first_new = 0;
}

static bool make_asset(task *t, loading *l)
{
    const char *path = l->paths.items[0];
    sinew_model *model = NULL;
    sinew_bake *bake = NULL;
    if (is_folder(path) && l->paths.count > 1)
        return FAULT(&t->why, "%s: a bake cannot take more clips", path);
    if (is_folder(path))
        bake = sinew_bake_load(t->context, path, &l->options);
    else if (l->paths.count == 1 && *path && !is_blend_file(path))
        model = sinew_model_load(t->context, path, &l->options);
    else if (!(model = assemble(t, l)))
        return false;
    if (!model && !bake)
        return task_fail(t, NULL);
    l->result = asset_create(t, model, bake);
    const fault cause = t->why;
    return l->result || FAULT(&t->why, "%s: %s", path, cause.text);
}

bool load_files(task *t, void *data)
{
    loading *l = data;
    if (l->intent == INTENT_DROP)
        interpret_drop(t, l);
    for (uint32_t i = 0; i < l->paths.count; i++)
        watch_add(&t->inputs, l->paths.items[i]);
    if (make_asset(t, l))
        return true;
    if (sinew_context_status(t->context) == SINEW_ERROR_FILE) { /* it may yet arrive */
        char *folder = folder_of(l->paths.items[0]);
        watch_add(&t->inputs, folder);
        free(folder);
    }
    return false;
}

void loading_destroy(loading *l)
{
    if (!l)
        return;
    text_list_clear(&l->paths);
    asset_release(l->result);
    free(l);
}
