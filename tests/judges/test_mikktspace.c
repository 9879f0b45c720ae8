/* sinew's tangents against npm's build of the original MikkTSpace. Given files as arguments, it
 * judges their meshes instead. */
#include "device/deformer.h"
#include "support/arm.h"
#include "support/kernels.h"

static const char node_path[] = "NODE_PATH=" SINEW_ROOT "/build/node/node_modules";
static const char script[] = SINEW_ROOT "/tests/judges/mikktspace.js";
static char **files;

typedef struct corner {
    sinew_vec3 position, normal;
    sinew_vec2 uv;
} corner;

/* Unindexed triangles, and the original's tangents for them. */
typedef struct soup {
    corner *corners;
    uint32_t count;
    const sinew_vec4 *original;
} soup;

typedef struct tally {
    size_t corners, misses;
    size_t repaired; /* where the original gives no unit vector across the normal */
    size_t unjudged; /* of those, where it gives no direction across it at all */
} tally;

static void ask_original(test_bed *bed, soup *s)
{
    bed_write(bed, "in", s->corners, s->count * sizeof *s->corners);
    assert_int_equal(
        bed_run_words(bed, (const char *[]){"env", node_path, "node", script, "in", "out", NULL}),
        0);
    sinew_bytes out = bed_read(bed, bed_path(bed, "out"));
    assert_int_equal(out.size, s->count * sizeof *s->original);
    s->original = sinew_arena_copy(bed->arena, out.data, s->count, sizeof *s->original);
}

/* A corner with no usable UVs gets +X from the original whatever its normal, so directions are
 * compared across the normal. */
static void judge(const soup *s, const sinew_vec4 *ours, tally *t)
{
    for (uint32_t i = 0; i < s->count; i++) {
        sinew_vec3 normal = s->corners[i].normal, want = vec3_load((const float *)&s->original[i]);
        t->repaired += vec3_is_zero(want) || fabsf(vec3_dot(normal, want)) > sin(SINEW_DEGREE);
        want = vec3_sub(want, vec3_scale(normal, vec3_dot(normal, want)));
        float cosine = vec3_dot(vec3_normalize(want), vec3_load((const float *)&ours[i]));
        if (vec3_length(want) < 0.05f)
            t->unjudged++;
        else
            t->misses += !(cosine >= cos(SINEW_DEGREE)) || ours[i].w != s->original[i].w;
        t->corners++;
    }
}

static bool passes(const char *what, tally t)
{
    print_message("%s: %zu of %zu corners are over a degree off; %zu are repaired, %zu unjudged\n",
                  what, t.misses, t.corners, t.repaired, t.unjudged);
    return t.misses * 10000 <= t.corners - t.unjudged;
}

static sinew_surface describe(const soup *s, sinew_vec4 *tangents, sinew_stream streams[4])
{
    const size_t stride = sizeof(corner);
    streams[0] =
        (sinew_stream){SINEW_USAGE_POSITION, SINEW_FLOAT32, 3, &s->corners->position, stride};
    streams[1] = (sinew_stream){SINEW_USAGE_NORMAL, SINEW_FLOAT32, 3, &s->corners->normal, stride};
    streams[2] = (sinew_stream){SINEW_USAGE_UV, SINEW_FLOAT32, 2, &s->corners->uv, stride};
    streams[3] = (sinew_stream){SINEW_USAGE_TANGENT, SINEW_FLOAT32, 4, tangents, sizeof *tangents};
    sinew_surface surface = sinew_surface_defaults();
    surface.vertex_count = s->count;
    surface.streams = streams;
    surface.stream_count = 4;
    return surface;
}

static tally judge_generated(test_bed *bed, const soup *s, tally t)
{
    sinew_stream streams[4];
    sinew_vec4 *ours = SINEW_NEW(bed->arena, sinew_vec4, s->count);
    sinew_surface surface = describe(s, ours, streams);
    assert_ok(bed, sinew_tangents_generate(bed->context, &surface, ours));
    judge(s, ours, &t);
    return t;
}

typedef struct motion {
    soup rest, posed;
    tally *t;
} motion;

static void judge_recomputed(test_bed *bed, sinew_context *context, const void *data)
{
    const motion *m = data;
    sinew_stream streams[4];
    sinew_vec4 *ours = SINEW_NEW(bed->arena, sinew_vec4, m->rest.count);
    sinew_surface surface = describe(&m->rest, ours, streams);
    sinew_tangent_plan *plan = sinew_tangent_plan_create(context, &surface);
    describe(&m->posed, ours, streams);
    assert_true(plan && sinew_tangents_recompute(context, plan, streams, 4));
    sinew_tangent_plan_destroy(plan);
    judge(&m->posed, ours, m->t);
}

static soup unindex(test_bed *bed, const sinew_mesh_info *mesh, const posed_vertex *vertices)
{
    soup s = {SINEW_NEW(bed->arena, corner, mesh->index_count), mesh->index_count};
    for (uint32_t i = 0; i < s.count; i++) {
        uint32_t v = mesh->indices[i];
        s.corners[i] =
            (corner){vertices[v].position, vertices[v].normal, mesh->uvs[mesh->tangent_uv_set][v]};
    }
    ask_original(bed, &s);
    return s;
}

static bool has_uv_triangles(const sinew_mesh_info *mesh)
{
    return mesh->topology == SINEW_TRIANGLES && mesh->uvs[mesh->tangent_uv_set];
}

static const posed_vertex *deform_on_device(test_bed *bed, graphics_api api,
                                            const sinew_model *model, uint32_t clip)
{
    const sinew_model_info *info = sinew_model_describe(model);
    sinew_affine *palette = SINEW_NEW(bed->arena, sinew_affine, info->matrix_count);
    float *channels = SINEW_NEW(bed->arena, float, info->counts.channels);
    float *vertices = sinew_arena_new(bed->arena, info->padded_vertex_count, sizeof(posed_vertex));
    sinew_crowd *crowd = sinew_crowd_create(bed->context, model);
    assert_ok(bed, crowd);
    sinew_crowd_pose(crowd, &(sinew_character){&(sinew_layer){clip, 0.3f, 1}, 1}, 1, 0, palette,
                     channels);
    sinew_crowd_destroy(crowd);

    sinew_deform_options deform = sinew_deform_defaults();
    deform.layout = SINEW_LAYOUT_TANGENT;
    deform.normals = SINEW_NORMALS_EXACT;
    sinew_gpu_options options = sinew_gpu_defaults();
    options.deform = &deform;
    options.mikktspace = true;
    options.cpu_fallback = false;
    fault why;
    device_deformer *d = device_deformer_open(api, bed->context, model, &options, &why);
    if (!d || !device_deform(d, palette, channels, 1, vertices, &why) ||
        !device_deformer_close(d, &why))
        fail_msg("%s", why.text);
    return (const void *)vertices;
}

/* Compiling splits the vertices whose corners differ in tangent only where there is a normal map,
 * so every mesh gets one. It takes the scene. */
static sinew_model *compile_with_normal_maps(test_bed *bed, sinew_scene *scene)
{
    assert_ok(bed, scene);
    sinew_image image = sinew_image_defaults();
    sinew_material material = sinew_material_defaults();
    image.file = (sinew_bytes){(const uint8_t *)"never decoded", 1};
    material.maps[SINEW_MAP_NORMAL].image = assert_added(bed, sinew_scene_add_image(scene, &image));
    uint32_t mapped = assert_added(bed, sinew_scene_add_material(scene, &material));
    for (uint32_t i = 0; sinew_scene_mesh(scene, i); i++)
        ((sinew_geometry *)sinew_scene_mesh(scene, i))->material = mapped;
    return finish_scene(bed, scene);
}

/* The compute pass of each API, on the vertices that it deformed. It takes the scene. */
static bool judge_devices(test_bed *bed, sinew_scene *scene)
{
#if !defined(SINEW_HAVE_GL) || !defined(SINEW_HAVE_VULKAN)
    sinew_scene_destroy(scene);
    print_message("this needs libepoxy-dev, libvulkan-dev and glslc\n");
    skip();
#endif
    sinew_model *model = compile_with_normal_maps(bed, scene);
    uint32_t clip = sinew_model_describe(model)->counts.clips - 1;
    bool ok = true;
    for (graphics_api api = API_GL; api <= API_VULKAN; api++) {
        const posed_vertex *posed = deform_on_device(bed, api, model, clip);
        tally t = {0};
        for (uint32_t i = 0; sinew_model_part(model, i); i++) {
            const sinew_part *part = sinew_model_part(model, i);
            const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model, part->mesh));
            if (!has_uv_triangles(mesh))
                continue;
            const soup s = unindex(bed, mesh, posed + part->first_vertex);
            sinew_vec4 *ours = SINEW_NEW(bed->arena, sinew_vec4, s.count);
            for (uint32_t k = 0; k < s.count; k++)
                ours[k] = posed[part->first_vertex + mesh->indices[k]].tangent;
            judge(&s, ours, &t);
        }
        ok = passes(api == API_GL ? "  OpenGL" : "  Vulkan", t) && ok &&
             (files || t.corners > 10000);
    }
    sinew_model_destroy(model);
    return ok;
}

/* At rest, and recomputed by each set of kernels partway through the last clip. */
static bool judge_file(test_bed *bed, const char *path)
{
    sinew_model *model = bed_load(bed, path);
    const sinew_counts *counts = &sinew_model_describe(model)->counts;
    const posed_vertex *rest = bed_deform(bed, model, SINEW_NONE, 0);
    const posed_vertex *posed =
        bed_deform(bed, model, counts->clips ? counts->clips - 1 : SINEW_NONE, 0.3f);
    tally generated = {0}, recomputed = {0};
    for (uint32_t i = 0; i < counts->parts; i++) {
        const sinew_part *part = sinew_model_part(model, i);
        const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model, part->mesh));
        if (!has_uv_triangles(mesh))
            continue;
        motion m = {unindex(bed, mesh, rest + part->first_vertex),
                    unindex(bed, mesh, posed + part->first_vertex), &recomputed};
        generated = judge_generated(bed, &m.rest, generated);
        for_each_context(bed, &m, judge_recomputed);
    }
    sinew_model_destroy(model);
    print_message("%s\n", path);
    bool ok = passes("  at rest", generated);
    ok = judge_devices(bed, sinew_scene_load(bed->context, path, NULL)) && ok;
    return passes("  posed", recomputed) && ok && (files || generated.corners > 10000);
}

TEST(real_meshes_agree_at_rest_and_posed)
{
    bool ok = files || judge_file(bed, SINEW_DEMO);
    for (char **path = files; path && *path; path++)
        ok = judge_file(bed, *path) && ok;
    assert_true(ok);
}

enum { SIDE = 48 };

/* A rippled sheet whose UVs fold over several times each way. A `rough` one has points that fall on
 * their neighbours, in space or in UV. */
static corner sheet_corner(uint32_t column, uint32_t row, bool rough)
{
    uint64_t seed = 1 + row * (SIDE + 1) + column;
    uint32_t flaw = rough && column % 2 ? random_below(&seed, 8) : 2;
    if (flaw == 0)
        return sheet_corner(column - 1, row, rough);
    float x = (float)column + random_between(&seed, -0.3f, 0.3f),
          y = (float)row + random_between(&seed, -0.3f, 0.3f);
    corner c = {{x, y, 2 * sinf(0.4f * x) + cosf(0.7f * y)},
                vec3_normalize((sinew_vec3){-0.8f * cosf(0.4f * x), 0.7f * sinf(0.7f * y), 1}),
                {fabsf((float)(column % 16) - 8) / 8, fabsf((float)(row % 24) - 12) / 12}};
    if (flaw == 1)
        c.uv = sheet_corner(column - 1, row, rough).uv;
    return c;
}

static soup make_sheet(test_bed *bed, bool rough)
{
    static const uint8_t steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    soup s = {SINEW_NEW(bed->arena, corner, (size_t)9 * SIDE * SIDE)};
    for (uint32_t i = 0; i < 6 * SIDE * SIDE; i++)
        s.corners[s.count++] =
            sheet_corner(i / 6 % SIDE + steps[i % 6][0], i / 6 / SIDE + steps[i % 6][1], rough);
    /* Some triangles come twice, so that edges have more than two. */
    for (uint32_t i = 0; rough && i < 2 * SIDE * SIDE; i += 7, s.count += 3)
        memcpy(s.corners + s.count, s.corners + 3 * (size_t)i, 3 * sizeof(corner));
    ask_original(bed, &s);
    return s;
}

static sinew_scene *scene_of(test_bed *bed, const soup *s)
{
    sinew_vec3 *positions = SINEW_NEW(bed->arena, sinew_vec3, s->count);
    sinew_vec3 *normals = SINEW_NEW(bed->arena, sinew_vec3, s->count);
    sinew_vec2 *uvs = SINEW_NEW(bed->arena, sinew_vec2, s->count);
    for (uint32_t i = 0; i < s->count; i++) {
        positions[i] = s->corners[i].position;
        normals[i] = s->corners[i].normal;
        uvs[i] = s->corners[i].uv;
    }
    sinew_geometry mesh = sinew_geometry_defaults();
    mesh.vertex_count = s->count;
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.uvs[0] = uvs;
    sinew_scene *scene = sinew_scene_create(bed->context);
    add_placed_mesh(bed, scene, &mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    return scene;
}

TEST(mirrored_uvs_and_degenerate_triangles_agree)
{
    soup smooth = make_sheet(bed, false), rough = make_sheet(bed, true);
    assert_true(passes("mirrored", judge_generated(bed, &smooth, (tally){0})));
    assert_true(judge_devices(bed, scene_of(bed, &smooth)));
    assert_true(passes("degenerate", judge_generated(bed, &rough, (tally){0})));
    assert_true(judge_devices(bed, scene_of(bed, &rough)));
}

TEST(the_judge_can_fail)
{
    soup s = make_sheet(bed, false);
    for (uint32_t i = 0; i < s.count; i++)
        s.corners[i].uv.y += 0.05f * s.corners[i].uv.x;
    assert_true(judge_generated(bed, &s, (tally){0}).misses > s.count / 2);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(real_meshes_agree_at_rest_and_posed),
        BED_TEST(mirrored_uvs_and_degenerate_triangles_agree),
        BED_TEST(the_judge_can_fail),
    };
    files = argc > 1 ? argv + 1 : NULL;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
