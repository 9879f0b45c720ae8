/* Write a character for an engine with rest nodes, one table of joints, at most 12 of them and 2
 * influences to a draw, and an animation for each bone. Give CHARACTER OUT.glb. */
#include <sinew/assets.h>
#include <stdio.h>

/* An edit leaves its source alone, so a chain of them lets go of each in turn. */
static bool step(sinew_scene **scene, sinew_scene *edited)
{
    sinew_scene_destroy(*scene);
    *scene = edited;
    return edited != NULL;
}

int main(int argc, char **argv)
{
    sinew_context *c = sinew_context_create(NULL);
    sinew_scene *scene = argc == 3 ? sinew_scene_load(c, argv[1], NULL) : NULL;
    sinew_save_options options = sinew_save_defaults();
    options.per_bone_clips = true;
    const bool ok = scene && step(&scene, sinew_scene_limit_influences(c, scene, 2)) &&
                    step(&scene, sinew_scene_split_rest(c, scene)) &&
                    step(&scene, sinew_scene_add_null_bone(c, scene)) &&
                    step(&scene, sinew_scene_limit_joints(c, scene, 12)) &&
                    step(&scene, sinew_scene_join_skins(c, scene, 12)) &&
                    sinew_scene_save(c, scene, argv[2], &options);
    if (!ok)
        fprintf(stderr, "Give a character and a name to write. %s\n", sinew_context_error(c));
    sinew_scene_destroy(scene);
    sinew_context_destroy(c);
    return !ok;
}
