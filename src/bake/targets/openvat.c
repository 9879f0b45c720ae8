/* OpenVAT's layout, in Blender's axes: strips of vertices, each with a row for every frame, and the
 * normals in the lower half or in a file of their own. */
#include "bake/targets/foreign.h"

static bool arrange(sinew_context *context, const sinew_bake_options *options, uint32_t vertices,
                    uint32_t frames, foreign_shape *shape)
{
    enum { NARROWEST = 64 };
    const uint32_t side = options->max_side;
    uint32_t width = vertices, height = frames;
    if (vertices > side || options->power_of_two) {
        width = SINEW_MIN(power_of_two_from(SINEW_MAX(vertices, NARROWEST)),
                          power_of_two_from(side / 2 + 1));
        height = power_of_two_from((uint64_t)((vertices - 1) / width + 1) * frames);
    }
    const bool packed = height <= side / 2;
    shape->width = width;
    shape->height = packed ? 2 * height : height;
    shape->normals_row = packed ? height : 0;
    return height <= side ||
           sinew_fail_as(context, SINEW_ERROR_LIMIT,
                         "openvat has one texture, which would be %u by %u; raise "
                         "`max_side`, or choose fewer clips or a lower `rate`",
                         width, height);
}

static void place(const foreign_shape *shape, uint32_t frames, uint32_t vertex, uint32_t at[2])
{
    at[0] = vertex % shape->width;
    at[1] = vertex / shape->width * frames;
}

static float tenths_above(float value)
{
    return fmaxf(ceilf(value * 10), 1) / 10;
}

/* Outward to tenths. X is even about 0, since the Unity graph mirrors it by swapping its ends. */
static sinew_box widen(sinew_box offsets)
{
    const float x = tenths_above(fmaxf(-offsets.min.x, offsets.max.x));
    return (sinew_box){{-x, -tenths_above(-offsets.min.y), -tenths_above(-offsets.min.z)},
                       {x, tenths_above(offsets.max.y), tenths_above(offsets.max.z)}};
}

/* Frames count from 1, and a range has both its ends. A loop leaves out its last, which is its
 * first. */
static json_t *describe_clip(const sinew_bake_clip_info *baked)
{
    const sinew_clip_info *clip = baked->clip;
    const uint32_t steps = baked->frame_count - 1;
    const float rate = steps > 0 ? (float)steps / clip->period : 1;
    const json_int_t count = clip->loops && steps > 0 ? steps : 1 + lroundf(clip->end * rate);
    return json_pack("{sI sI so sb}", "startFrame", (json_int_t)baked->first_frame + 1, "endFrame",
                     baked->first_frame + count, "framerate", sinew_json_new_float(rate), "looping",
                     clip->loops);
}

static json_t *describe(json_builder *builder, const sinew_bake *bake, sinew_box range)
{
    json_t *root =
        json_pack("{s{so so sI} s{}}", "os-remap", "Min", sinew_json_new_floats(&range.min, 3),
                  "Max", sinew_json_new_floats(&range.max, 3), "Frames",
                  (json_int_t)bake->vat.frame_count, "animations");
    json_t *clips = json_object_get(root, "animations");
    for (uint32_t i = 0; i < bake->info.clip_count; i++) {
        json_t *name = json_string(bake->clips[i].clip->name);
        while (name &&
               (json_string_length(name) == 0 || json_object_get(clips, json_string_value(name)))) {
            json_t *numbered = json_sprintf("%s_%u", json_string_value(name), i);
            json_decref(name);
            name = numbered;
        }
        sinew_json_set(builder, clips, json_string_value(name), describe_clip(&bake->clips[i]));
        json_decref(name);
    }
    return root;
}

static bool read_range(sinew_context *context, const json_t *json, sinew_box *range)
{
    const json_t *remap = sinew_json_get(json, "os-remap");
    return sinew_json_require(context, remap, "Min") && sinew_json_require(context, remap, "Max") &&
           sinew_json_floats(context, remap, "Min", &range->min, 3) &&
           sinew_json_floats(context, remap, "Max", &range->max, 3);
}

/* Its Godot shaders read the second UV set, and its Unity graph the third. */
static const foreign_layout layout = {
    "mesh_vat", "mesh_vnrm", "mesh-remap_info.json", 2, false, arrange, place, widen,
    describe,   read_range};

static const storage storages[] = {{SINEW_BAKE_EXR, SINEW_TEXEL_HALF},
                                   {SINEW_BAKE_EXR, SINEW_TEXEL_FLOAT},
                                   {SINEW_BAKE_PNG8, SINEW_TEXEL_UNORM8},
                                   {SINEW_BAKE_PNG16, SINEW_TEXEL_UNORM16},
                                   {0}};

const bake_target sinew_openvat_target = {
    "openvat", {{0, 2, 1}, {1, -1, 1}, 1}, storages, .foreign = &layout};
