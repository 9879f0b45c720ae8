/* The engines that cannot run here: the shaders in their bakes, through glslang and then on OpenGL.
 */
#include "probe.h"

#include <stdlib.h>

#define must_run(bed, ...) run_or_fail(bed, (const char *[]){__VA_ARGS__, NULL})

static const char judges[] = SINEW_ROOT "/tests/judges";

static void run_or_fail(test_bed *bed, const char *const *words)
{
    if (bed_run_words(bed, words) != 0)
        fail_msg("%s failed:\n%s%s", words[0], bed->out, bed->err);
}

static const char *text_of(test_bed *bed, const char *name)
{
    return (const char *)bed_read(bed, bed_path(bed, name)).data;
}

static const char *checked_glsl(test_bed *bed, const char *name, const char *text)
{
    bed_write_text(bed, name, text);
    must_run(bed, "glslangValidator", name);
    return text;
}

static probe hlsl_probe(test_bed *bed, const char *definition, sinew_affine axes)
{
    must_run(bed, "glslangValidator", "-D", "-V", "-S", "vert", "-e", "main", "--auto-map-bindings",
             definition, "-Ibake0", "-o", "probe.spv",
             sinew_arena_format(bed->arena, "%s/probe.hlsl", judges));
    must_run(bed, "spirv-cross", "--version", "330", "--no-420pack-extension", "probe.spv");
    return (probe){.vertex = bed->out, .outputs = {"position", "normal", "tangent"}, .axes = axes};
}

TEST(godot_4s_shader_plays_this_frame_and_the_one_before)
{
    static const char vertex[] =
        "in vec3 a_position, a_normal;\nin vec4 a_tangent;\nin vec2 a_texCoord1;\n"
        "out vec3 position, normal;\nout vec4 tangent;\n"
        "void main() {\n"
        "    vec3 along = a_tangent.xyz, across = a_tangent.w * cross(a_normal, along);\n"
        "    normal = a_normal;\n"
        "    position = sinew_play(0, vec4(0.0), a_texCoord1, a_position, normal, along, across);\n"
        "    tangent = vec4(along, a_tangent.w);\n"
        "}\n";
    bake_list *bakes = bake_every_way(bed, "godot4");
    const char *whole = sinew_arena_format(bed->arena, "#version 330\n%s%s",
                                           text_of(bed, "bake0/sinew_vat.gdshaderinc"), vertex);
    probe p = {.vertex = checked_glsl(bed, "godot.vert", whole),
               .outputs = {"position", "normal", "tangent"},
               .axes = AFFINE_IDENTITY};
    assert_probe_plays(bed, &p, bakes);
    p.a_frame_later = true;
    assert_probe_plays(bed, &p, bakes);
    destroy_bakes(bakes);
}

TEST(unitys_shader_and_graph_functions_play_with_x_mirrored)
{
    static const char *const entries[] = {"-DUNITY", "-DGRAPH", "-DGRAPH_CLIP"};
    bake_list *bakes = bake_every_way(bed, "unity");
    for (size_t i = 0; i < SINEW_COUNT(entries); i++) {
        probe p = hlsl_probe(bed, entries[i],
                             (sinew_affine){{{-1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
        p.one_clip = i == 2;
        assert_probe_plays(bed, &p, bakes);
    }
    destroy_bakes(bakes);
}

/* The last number in the row of the walk's curve table. */
static double last_key(test_bed *bed, const char *row)
{
    const char *at = strstr(text_of(bed, "bake0/CT_Clip2.csv"), row);
    assert_non_null(at);
    for (at = strchr(at, '\n'); at[-1] != ',';)
        at--;
    return strtod(at, NULL);
}

TEST(unreals_custom_node_plays_what_its_script_imports_in_centimetres_with_z_up)
{
    const sinew_affine axes = {{{100, 0, 0, 0}, {0, 0, 100, 0}, {0, 100, 0, 0}}};
    bake_list *bakes = bake_every_way(bed, "unreal");
    must_run(bed, "python3", sinew_arena_format(bed->arena, "%s/in_mock_unreal.py", judges),
             "bake0", "bake1", "bake2", "bake3");
    probe p = hlsl_probe(bed, "-DUNREAL", axes);
    p.pages = PAGES_IN_TILES;
    assert_probe_plays(bed, &p, bakes);

    for (const baked *b = bakes->items; b < bakes->items + bakes->count; b++) {
        sinew_box box;
        memcpy(&box, bed_read(bed, bed_path(bed, in_bake(bed, b, "bounds.bin"))).data, sizeof box);
        for (uint32_t v = 0; v < ROLES * b->vertex_count; v++)
            assert_near(
                box_diagonal(box_include(box, affine_direction(&axes, b->posed[v].position))),
                box_diagonal(box), 1e-2);
    }
    sinew_model *mesh = bed_load(bed, bed_path(bed, "bake0/SM_Character.glb"));
    assert_string_equal(sinew_model_material(mesh, 1)->name, "Slot1");
    assert_non_null(sinew_mesh_describe(sinew_model_mesh(mesh, 1))->uvs[1]);
    sinew_model_destroy(mesh);
    assert_near(last_key(bed, "RootX"), 40, 1e-3);
    assert_near(last_key(bed, "RootY"), 100, 1e-3);
    assert_near(last_key(bed, "RootTurn"), -2 * atan(0.4), 1e-5);
    destroy_bakes(bakes);
}

TEST(libgdxs_shader_plays_from_buffer_textures_and_from_arrays)
{
    static const char *const prefixes[] = {"#version 330\n#define SINEW_BUFFER\n",
                                           "#version 320 es\n#define SINEW_BUFFER\n",
                                           "#version 330\n", "#version 300 es\n"};
    bake_list *bakes = bake_every_way(bed, "libgdx");
    const char *vertex = text_of(bed, "bake0/crowd.vert"),
               *fragment = text_of(bed, "bake0/crowd.frag");
    for (size_t i = 0; i < SINEW_COUNT(prefixes); i++) {
        const probe p = {
            .vertex = checked_glsl(bed, "gdx.vert",
                                   sinew_arena_format(bed->arena, "%s%s", prefixes[i], vertex)),
            .fragment =
                checked_glsl(bed, "gdx.frag",
                             sinew_arena_format(bed->arena, "%s%s%s", prefixes[i],
                                                i % 3 ? "" : "#define SINEW_DEPTH\n", fragment)),
            .outputs = {"v_position", "v_normal", "v_tangent"},
            .pages = i < 2 ? PAGES_IN_BUFFER : PAGES_IN_ARRAY,
            .axes = AFFINE_IDENTITY};
        assert_probe_plays(bed, &p, bakes);
    }
    destroy_bakes(bakes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(godot_4s_shader_plays_this_frame_and_the_one_before),
        BED_TEST(unitys_shader_and_graph_functions_play_with_x_mirrored),
        BED_TEST(unreals_custom_node_plays_what_its_script_imports_in_centimetres_with_z_up),
        BED_TEST(libgdxs_shader_plays_from_buffer_textures_and_from_arrays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
