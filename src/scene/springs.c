#include "model/spring_set.h"
#include "scene/scene.h"

bool sinew_scene_set_springs(sinew_scene *scene, const sinew_spring_set *springs)
{
    return sinew_spring_set_check(scene->arena.context, springs, scene->counts.joints) &&
           sinew_spring_set_copy(&scene->arena, springs, NULL, &scene->springs);
}

const sinew_spring_set *sinew_scene_springs(const sinew_scene *scene)
{
    return &scene->springs;
}
