/* Adding images, materials and the copyright notice. */
#include "base/math.h"
#include "scene/scene.h"

static bool check_image(sinew_scene *scene, sinew_image *image)
{
    if (!image->file.data || image->file.size == 0)
        return sinew_fail(scene->arena.context, "the image is empty");
    image->file.data = SINEW_COPY(&scene->arena, image->file.data, image->file.size);
    return image->file.data && sinew_keep_name(&scene->arena, &image->name);
}

uint32_t sinew_scene_add_image(sinew_scene *scene, const sinew_image *image)
{
    sinew_image own = sinew_image_defaults();
    sinew_adopt(&own, image);
    if (!check_image(scene, &own) || !SINEW_PUSH(&scene->arena, &scene->images, own))
        return sinew_scene_refuse(scene, "image", own.name);
    return scene->counts.images++;
}

static bool check_texture(const sinew_scene *scene, const sinew_texture *texture)
{
    sinew_context *context = scene->arena.context;
    const uint32_t images[] = {texture->image, texture->fallback_image};
    for (size_t i = 0; i < SINEW_COUNT(images); i++)
        if (images[i] != SINEW_NONE &&
            !sinew_check_index(context, "image", images[i], scene->images.count))
            return false;
    const float numbers[] = {texture->offset.x, texture->offset.y, texture->scale.x,
                             texture->scale.y, texture->rotation};
    if (!floats_are_finite(numbers, SINEW_COUNT(numbers)))
        return sinew_fail(context, "a texture's transform holds NaN or infinity");
    if ((unsigned)texture->wrap_u > SINEW_WRAP_MIRROR ||
        (unsigned)texture->wrap_v > SINEW_WRAP_MIRROR ||
        (unsigned)texture->magnify > SINEW_FILTER_LINEAR ||
        (unsigned)texture->minify > SINEW_FILTER_LINEAR ||
        (unsigned)texture->mipmap > SINEW_FILTER_LINEAR)
        return sinew_fail(context, "a texture has an unknown wrap or filter");
    return sinew_check_index(context, "UV set", texture->uv_set, SINEW_MAX_UV_SETS);
}

static bool factors_are_finite(const sinew_material *m)
{
    const float scalars[] = {m->metallic,
                             m->roughness,
                             m->normal_scale,
                             m->occlusion_strength,
                             m->emissive_strength,
                             m->alpha_cutoff,
                             m->clearcoat,
                             m->clearcoat_roughness,
                             m->clearcoat_normal_scale,
                             m->sheen_roughness,
                             m->transmission,
                             m->ior,
                             m->specular};
    return floats_are_finite(scalars, SINEW_COUNT(scalars)) &&
           floats_are_finite(&m->base_color, 4) && floats_are_finite(&m->emissive, 3) &&
           floats_are_finite(&m->sheen_color, 3) && floats_are_finite(&m->specular_color, 3);
}

static bool check_material(sinew_scene *scene, sinew_material *material)
{
    for (int map = 0; map < SINEW_MAX_MAPS; map++)
        if (!check_texture(scene, &material->maps[map]))
            return false;
    if (!factors_are_finite(material))
        return sinew_fail(scene->arena.context, "a factor is NaN or infinite");
    if ((unsigned)material->alpha > SINEW_ALPHA_BLEND)
        return sinew_fail(scene->arena.context, "%d is not an alpha mode", (int)material->alpha);
    return sinew_keep_name(&scene->arena, &material->name);
}

uint32_t sinew_scene_add_material(sinew_scene *scene, const sinew_material *material)
{
    sinew_material own = sinew_material_defaults();
    sinew_adopt(&own, material);
    if (!check_material(scene, &own) || !SINEW_PUSH(&scene->arena, &scene->materials, own))
        return sinew_scene_refuse(scene, "material", own.name);
    return scene->counts.materials++;
}

bool sinew_scene_set_copyright(sinew_scene *scene, const char *copyright)
{
    if (!sinew_keep_name(&scene->arena, &copyright))
        return false;
    scene->copyright = copyright;
    return true;
}
