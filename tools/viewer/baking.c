#include "baking.h"

#include "render/vectors.h"

#include <stdlib.h>

baking *baking_create(asset *source, sinew_bake_options options, uint32_t only_clip,
                      const char *folder)
{
    baking *b = small_block(1, sizeof *b);
    *b = (baking){asset_share(source), options, only_clip,
                  folder ? text_format("%s", folder) : NULL};
    b->options.clips = only_clip == SINEW_NONE ? NULL : &b->only_clip;
    b->options.clip_count = only_clip != SINEW_NONE;
    return b;
}

bool make_bake(task *t, void *data)
{
    baking *b = data;
    const sinew_model *model = b->source->subject.model;
    sinew_bake *bake = b->folder ? sinew_bake_write(t->context, model, b->folder, &b->options)
                                 : sinew_bake_create(t->context, model, &b->options);
    if (!bake)
        return task_fail(t, NULL);
    b->result = asset_create(t, NULL, bake);
    if (!b->result)
        return false;
    b->partners = calloc(b->result->subject.info->padded_vertex_count + 1, sizeof *b->partners);
    const sinew_diff_side source = {model, NULL, b->only_clip == SINEW_NONE ? 0 : b->only_clip};
    return (b->partners &&
            sinew_diff_pair(t->context, &(sinew_diff_side){NULL, bake, 0}, &source, b->partners)) ||
           task_fail(t, "the bake cannot be compared with its source");
}

void baking_destroy(baking *b)
{
    if (!b)
        return;
    asset_release(b->result);
    asset_release(b->source);
    free(b->partners);
    free(b->folder);
    free(b);
}

uint32_t baking_clip(const baking *b, uint32_t source_clip)
{
    return b->only_clip == SINEW_NONE ? source_clip : source_clip == b->only_clip ? 0 : SINEW_NONE;
}

sinew_affine baking_place(const baking *b, uint32_t clip, float seconds)
{
    const sinew_bake_info *info = sinew_bake_describe(b->result->subject.bake);
    const sinew_vec4 root =
        info->in_place ? sinew_vat_root(info->vat, clip, seconds) : (sinew_vec4){0};
    return sinew_travel_to_affine((sinew_travel){{root.x, root.y, root.z}, root.w});
}

float baking_compare(const baking *b, const sinew_affine *place, float *distances)
{
    const subject *source = &b->source->subject, *baked = &b->result->subject;
    sinew_deform_options options = sinew_deform_defaults();
    options.layout = SINEW_LAYOUT_POSITION;
    sinew_model_deform(source->model, source->palette, sinew_pose_channels(source->pose), &options,
                       source->vertices);
    float largest = 0;
    for (size_t i = 0; i < baked->info->padded_vertex_count; i++) {
        const sinew_vec3 own =
            transformed(place, vec3_at(baked->vertices + i * SINEW_LAYOUT_TANGENT));
        distances[i] =
            b->partners[i] == SINEW_NONE
                ? 0
                : length(difference(own, vec3_at(source->vertices + 3 * (size_t)b->partners[i])));
        largest = fmaxf(largest, distances[i]);
    }
    return largest;
}
