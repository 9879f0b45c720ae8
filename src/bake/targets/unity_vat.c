/* The plain layout of many Unity shaders: 8 bits, a column for each frame and a row for each
 * vertex, from the bottom as Unity counts them, with one least and one greatest offset for all
 * three axes. */
#include "bake/targets/foreign.h"

static bool arrange(sinew_context *context, const sinew_bake_options *options, uint32_t vertices,
                    uint32_t frames, foreign_shape *shape)
{
    shape->width = options->power_of_two ? power_of_two_from(frames) : frames;
    shape->height = options->power_of_two ? power_of_two_from(vertices) : vertices;
    const uint32_t side = SINEW_MAX(shape->width, shape->height);
    return side <= options->max_side ||
           sinew_fail_as(context, SINEW_ERROR_LIMIT,
                         "unity-vat has one texture, which would be %u by %u; use `max_side` %u, "
                         "or `target` unity",
                         shape->width, shape->height, side);
}

static void place(const foreign_shape *shape, uint32_t frames, uint32_t vertex, uint32_t at[2])
{
    (void)frames;
    at[0] = 0;
    at[1] = shape->height - 1 - vertex;
}

static sinew_box range_between(float least, float most)
{
    return (sinew_box){{least, least, least}, {most, most, most}};
}

/* A little, so that a byte stands for 0. */
static sinew_box widen(sinew_box offsets)
{
    const float least = fminf(offsets.min.x, fminf(offsets.min.y, offsets.min.z));
    const float most = fmaxf(offsets.max.x, fmaxf(offsets.max.y, offsets.max.z));
    const float step = most - least > 1e-30f ? (most - least) / 254 : 1,
                zero = ceilf(-least / step);
    return range_between(0 - zero * step, (255 - zero) * step);
}

static json_t *describe(json_builder *builder, const sinew_bake *bake, sinew_box range)
{
    (void)builder;
    return json_pack("{so so sI}", "min", sinew_json_new_float(range.min.x), "max",
                     sinew_json_new_float(range.max.x), "frames",
                     (json_int_t)bake->vat.frame_count);
}

static bool read_range(sinew_context *context, const json_t *json, sinew_box *range)
{
    float least = 0, most = 0;
    bool ok = sinew_json_require(context, json, "min") &&
              sinew_json_require(context, json, "max") &&
              sinew_json_float(context, json, "min", &least) &&
              sinew_json_float(context, json, "max", &most);
    *range = range_between(least, most);
    return ok;
}

static const foreign_layout layout = {"offsets", "normals", "vat.json", 1,        true,
                                      arrange,   place,     widen,      describe, read_range};

static const storage storages[] = {{SINEW_BAKE_PNG8, SINEW_TEXEL_UNORM8}, {0}};

const bake_target sinew_unity_vat_target = {
    "unity-vat", {{0, 1, 2}, {-1, 1, 1}, 1}, storages, .foreign = &layout};
