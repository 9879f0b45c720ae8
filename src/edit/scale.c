/* A uniform scale commutes with every rotation and scale in the hierarchy, so it can be folded into
 * translations and positions. */
#include "base/math.h"
#include "edit/copy.h"

/* Multiplies `count` floats, `stride` apart, in an array that the caller owns. */
static bool multiply(const void *owned, size_t count, size_t stride, float factor)
{
    float *values = (float *)owned;
    bool finite = true;
    for (size_t i = 0; values && i < count; i++) {
        values[i * stride] *= factor;
        finite = finite && isfinite(values[i * stride]);
    }
    return finite;
}

static bool scale_rest(sinew_scene *scene, float factor)
{
    bool ok = true;
    for (size_t i = 0; i < scene->joints.count; i++)
        ok &= multiply(&scene->joints.items[i].rest.translation, 3, 1, factor);
    for (size_t i = 0; i < scene->springs.spring_count; i++) {
        const sinew_spring *spring = &scene->springs.springs[i];
        ok &= multiply(&spring->tail, 3, 1, factor) && multiply(&spring->radius, 1, 1, factor);
    }
    for (size_t i = 0; i < scene->springs.collider_count; i++) {
        const sinew_collider *collider = &scene->springs.colliders[i];
        ok &= multiply(&collider->from, 3, 1, factor) && multiply(&collider->to, 3, 1, factor) &&
              multiply(&collider->radius, 1, 1, factor);
    }
    for (size_t i = 0; i < scene->skins.count; i++) {
        const sinew_skin *skin = &scene->skins.items[i];
        ok &= multiply((const float *)skin->inverse_binds + 3, 3 * (size_t)skin->joint_count, 4,
                       factor);
    }
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const sinew_geometry *mesh = &scene->meshes.items[i].geometry;
        ok &= multiply(mesh->positions, 3 * (size_t)mesh->vertex_count, 1, factor);
        for (uint32_t k = 0; k < mesh->morph_count; k++)
            ok &= multiply(mesh->morphs[k].positions, 3 * (size_t)mesh->morphs[k].count, 1, factor);
    }
    return ok;
}

static bool scale_translations(const sinew_clip *clip, float factor)
{
    const size_t stride = sizeof(sinew_curve_key) / sizeof(float);
    bool ok = true;
    for (const sinew_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        if (track->property != SINEW_TRANSLATION)
            continue;
        ok &= multiply(track->values, track->key_count * track_key_width(track), 1, factor);
        for (int i = 0; i < track_curve_count(track); i++) {
            const sinew_curve *curve = &track->curves[i];
            if (curve->key_count > 0)
                ok &= multiply(&curve->keys->value, curve->key_count, stride, factor) &&
                      multiply(&curve->keys->in.y, curve->key_count, stride, factor) &&
                      multiply(&curve->keys->out.y, curve->key_count, stride, factor);
        }
    }
    return ok;
}

sinew_scene *sinew_scene_scale(sinew_context *context, const sinew_scene *scene, float factor)
{
    if (!(factor > 0))
        return scene_if(sinew_fail(context, "a scale must be above 0"), NULL);
    sinew_scene *copy = sinew_scene_copy_without_clips(context, scene);
    bool ok = copy != NULL, finite = ok && scale_rest(copy, factor);
    for (uint32_t i = 0; ok && finite && i < scene->counts.clips; i++) {
        ok = sinew_scene_copy_clip(copy, scene->clips.items[i]);
        finite = ok && scale_translations(copy->clips.items[i], factor);
    }
    return scene_if(ok && (finite || sinew_fail(context, "that scale is too large for floats")),
                    copy);
}
