/* Decoders written from the layouts' descriptions alone, over the files. */
#include "base/half.h"
#include "io/bytes.h"
#include "support/mast.h"

#include <jansson.h>

static double number(const json_t *json, const char *key)
{
    return json_number_value(json_object_get(json, key));
}

static sinew_vec3 vector(const json_t *json, const char *key)
{
    float xyz[3];
    for (size_t i = 0; i < 3; i++)
        xyz[i] = (float)json_number_value(json_array_get(json_object_get(json, key), i));
    return vec3_load(xyz);
}

static const char *in_bake(test_bed *bed, const char *name)
{
    return bed_path(bed, sinew_arena_format(bed->arena, "out/%s", name));
}

/* The bytes of a PNG file's pixel, by the decoder of pictures. */
static sinew_vec3 pixel(test_bed *bed, const char *name, double x, double y)
{
    sinew_pixels *pixels = sinew_pixels_decode(bed->context, bed_read(bed, in_bake(bed, name)));
    assert_ok(bed, pixels);
    assert_true(x < pixels->width && y < pixels->height);
    const uint8_t *at = pixels->rgba + 4 * ((size_t)y * pixels->width + (size_t)x);
    const sinew_vec3 bytes = {at[0], at[1], at[2]};
    sinew_pixels_destroy(pixels);
    return bytes;
}

typedef struct decoder {
    test_bed *bed;
    const json_t *textures;
    const sinew_vec4 *table;
    uint32_t table_width, frame;
} decoder;

static sinew_vec3 code(const decoder *d, const char *texture, uint32_t column, uint32_t row)
{
    const json_t *files = json_object_get(d->textures, texture);
    const sinew_vec4 layout = d->table[1];
    const uint32_t page = d->frame / (uint32_t)layout.z,
                   y = d->frame % (uint32_t)layout.z * (uint32_t)layout.y + row;
    if (d->table[0].y == 4)
        return vec3_add(
            vec3_scale(pixel(d->bed, json_string_value(json_array_get(files, 2 * (size_t)page)),
                             column, y),
                       256),
            pixel(d->bed, json_string_value(json_array_get(files, 2 * (size_t)page + 1)), column,
                  y));
    const uint8_t *texel =
        bed_read(d->bed, in_bake(d->bed, json_string_value(json_array_get(files, page)))).data +
        8 * ((size_t)y * (size_t)layout.x + column);
    return (sinew_vec3){half_to_float(load_u16(texel)), half_to_float(load_u16(texel + 2)),
                        half_to_float(load_u16(texel + 4))};
}

static sinew_vec3 decode(const decoder *d, sinew_vec2 address, sinew_vec3 rest)
{
    const sinew_vec4 scale = d->table[5], zero = d->table[6];
    const uint32_t column = (uint32_t)address.x, row = (uint32_t)address.y,
                   width = (uint32_t)d->table[1].x;
    if (d->table[3].x == 0)
        return vec3_add(rest, vec3_mul(vec3_load(&scale.x), vec3_sub(code(d, "motion", column, row),
                                                                     vec3_load(&zero.x))));
    const float *influences = (const float *)&d->table[row * d->table_width + column],
                by[] = {rest.x, rest.y, rest.z};
    sinew_vec3 sum = rest;
    for (uint32_t i = 0; i < 4 * (uint32_t)d->table[3].y; i++) {
        const uint32_t bone = (uint32_t)influences[i];
        for (uint32_t n = 4 * bone; n < 4 * bone + 4; n++) {
            sinew_vec3 term = code(d, "motion", n % width, n / width);
            term = n % 4 == 3 ? vec3_mul(vec3_load(&scale.x), vec3_sub(term, vec3_load(&zero.x)))
                              : vec3_scale(vec3_sub(term, (sinew_vec3){zero.w, zero.w, zero.w}),
                                           scale.w * by[n % 4]);
            sum = vec3_add(sum, vec3_scale(term, 2 * (influences[i] - (float)bone)));
        }
    }
    return sum;
}

/* The arm's parts are one mesh: the sleeve's six vertices, and then the prop's three. */
enum { BLENDED = 3, TIP = 7 };

static sinew_scene *bake_bend(test_bed *bed, sinew_bake_options options)
{
    sinew_model *model = arm_model(bed);
    options.rate = 4;
    options.clips = (const uint32_t[]){0, 0};
    options.clip_count = 2;
    options.looping = (const sinew_bake_looping[]){SINEW_BAKE_ONCE};
    sinew_bake_destroy(write_bake(bed, model, &options, "out"));
    sinew_model_destroy(model);
    sinew_scene *scene = sinew_scene_load(bed->context, in_bake(bed, "mesh.glb"), NULL);
    assert_ok(bed, scene);
    return scene;
}

static sinew_vec3 bent(uint32_t vertex, uint32_t frame)
{
    const float c = (float)cos(frame * SINEW_PI / 8), s = (float)sin(frame * SINEW_PI / 8);
    return vertex == TIP ? (sinew_vec3){1 + 2 * c, 2 * s, 0}
                         : (sinew_vec3){1 - s / 4, (1 + c) / 4, 0};
}

TEST(our_files_decode_as_documented_over_wrapped_rows_and_pages)
{
    for (int i = 0; i < 4; i++) {
        sinew_bake_options options = sinew_bake_defaults();
        options.mode = i % 2 ? SINEW_BAKE_BONE : SINEW_BAKE_VERTEX;
        options.format = i / 2 ? SINEW_BAKE_PNG_SPLIT : SINEW_BAKE_RAW;
        options.has_texel = options.format == SINEW_BAKE_RAW;
        options.max_side = 7;
        sinew_scene *scene = bake_bend(bed, options);
        const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
        json_t *manifest = json_load_file(in_bake(bed, "bake.json"), 0, NULL);
        decoder d = {bed, json_object_get(manifest, "textures"),
                     (const sinew_vec4 *)bed_read(bed, in_bake(bed, "table.bin")).data,
                     (uint32_t)number(json_object_get(manifest, "table"), "width")};
        assert_true(d.table[1].y == 2 && d.table[4].y == 5 && d.table[1].z < 5);
        for (; d.frame < 5; d.frame++)
            for (uint32_t v = BLENDED; v <= TIP; v += TIP - BLENDED)
                assert_vec3_same(decode(&d, mesh->uvs[1][v], mesh->positions[v]), bent(v, d.frame),
                                 i / 2 ? 1e-4 : 2e-3);
        assert_near(mesh->uvs[0][3].x, 0.5, 0);
        json_decref(manifest);
        sinew_scene_destroy(scene);
    }
}

static sinew_vec3 signed_unit(sinew_vec3 bytes)
{
    return vec3_sub(vec3_scale(bytes, 2.0f / 255), (sinew_vec3){1, 1, 1});
}

/* In Blender's axes. A frame is a step of 1 / H, and packed normals are H / 2 further down. */
TEST(openvat_decodes_as_its_shaders_do)
{
    for (int wrapped = 0; wrapped < 3; wrapped++) {
        sinew_bake_options options = sinew_bake_defaults();
        options.target = "openvat";
        options.format = SINEW_BAKE_PNG8;
        options.max_side = wrapped == 1 ? 16 : 4096;
        options.power_of_two = wrapped == 2;
        sinew_scene *scene = bake_bend(bed, options);
        const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
        json_t *info = json_load_file(in_bake(bed, "mesh-remap_info.json"), 0, NULL);
        const json_t *remap = json_object_get(info, "os-remap");
        const json_t *second = json_object_get(json_object_get(info, "animations"), "bend_1");
        const sinew_vec3 least = vector(remap, "Min"), most = vector(remap, "Max");
        const double width = wrapped == 2 ? 64 : 9, height = wrapped == 2 ? 32 : wrapped ? 10 : 20;
        assert_near(least.x, -most.x, 0);
        assert_near(most.z, 2, 0.11);
        assert_near(number(second, "endFrame"), number(remap, "Frames"), 0);
        assert_near(number(second, "endFrame") - number(second, "startFrame"),
                    number(second, "framerate"), 0);
        assert_memory_equal(mesh->uvs[1], mesh->uvs[2], mesh->vertex_count * sizeof(sinew_vec2));

        const double x = mesh->uvs[1][TIP].x * width,
                     y = mesh->uvs[1][TIP].y * height + number(second, "endFrame") - 1;
        const sinew_vec3 offset =
            vec3_add(least, vec3_mul(vec3_sub(most, least),
                                     vec3_scale(pixel(bed, "mesh_vat.png", x, y), 1.0f / 255)));
        assert_vec3_same(
            vec3_add(mesh->positions[TIP], (sinew_vec3){offset.x, offset.z, -offset.y}),
            bent(TIP, 4), 0.011);
        assert_vec3_near(signed_unit(wrapped == 1 ? pixel(bed, "mesh_vnrm.png", x, y)
                                                  : pixel(bed, "mesh_vat.png", x, y + height / 2)),
                         0, -1, 0, 0.01);
        json_decref(info);
        sinew_scene_destroy(scene);
    }
}

/* In Unity's axes, which mirror X, and with its rows, which count from the bottom. */
TEST(unity_vat_has_a_row_for_each_vertex_and_a_column_for_each_frame)
{
    sinew_bake_options options = sinew_bake_defaults();
    options.target = "unity-vat";
    sinew_scene *scene = bake_bend(bed, options);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    json_t *info = json_load_file(in_bake(bed, "vat.json"), 0, NULL);
    const float least = (float)number(info, "min"),
                step = ((float)number(info, "max") - least) / 255;
    for (uint32_t frame = 0; frame < 5; frame++) {
        for (uint32_t v = BLENDED; v <= TIP; v += TIP - BLENDED) {
            const sinew_vec3 offset =
                vec3_add(vec3_scale(pixel(bed, "offsets.png", frame, 8 - v), step),
                         (sinew_vec3){least, least, least});
            assert_vec3_same(
                vec3_add(mesh->positions[v], (sinew_vec3){-offset.x, offset.y, offset.z}),
                bent(v, frame), 0.006);
            assert_near((1 - mesh->uvs[1][v].y) * 9, v + 0.5, 1e-5);
        }
    }
    assert_vec3_near(signed_unit(pixel(bed, "normals.png", 2, 0)), 0, 0, 1, 0.01);
    json_decref(info);
    sinew_scene_destroy(scene);
}

TEST(another_tools_layout_is_read_back_and_holds_its_budget)
{
    sinew_model *model = arm_model(bed);
    for (int i = 0; i < 3; i++) {
        sinew_bake_options options = sinew_bake_defaults();
        options.target = i ? "openvat" : "unity-vat";
        options.max_error.amount = i == 2 ? 3e-4f : 0.02f;
        sinew_bake_destroy(write_bake(bed, model, &options, "out"));
        sinew_bake *bake = sinew_bake_load(bed->context, bed_path(bed, "out"), NULL);
        assert_ok(bed, bake);
        assert_int_equal(sinew_bake_describe(bake)->texel,
                         i == 2 ? SINEW_TEXEL_UNORM16 : SINEW_TEXEL_UNORM8);
        assert_true(sinew_bake_clip(bake, 0)->error.on_frames > options.max_error.amount / 50);
        for (int look = 0; look <= 50; look++)
            assert_near(bake_miss(bed, model, bake, 0, (float)look / 50).x, 0,
                        options.max_error.amount);
        sinew_bake_destroy(bake);
    }
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(our_files_decode_as_documented_over_wrapped_rows_and_pages),
        BED_TEST(openvat_decodes_as_its_shaders_do),
        BED_TEST(unity_vat_has_a_row_for_each_vertex_and_a_column_for_each_frame),
        BED_TEST(another_tools_layout_is_read_back_and_holds_its_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
