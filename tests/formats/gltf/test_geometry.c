#include "compile/snapshot.h"
#include "formats/gltf/document.h"

TEST(strided_quantised_and_normalised_attributes_decode)
{
    document d = document_begin(bed);
    /* A position of shorts, a normal of signed bytes and UVs of unsigned bytes, in 16 bytes. */
    static const struct {
        int16_t position[4];
        int8_t normal[4];
        uint8_t uv[4];
    } vertices[] = {{{-300, 2, 3}, {-128, 0, 0}, {255, 51}},
                    {{4, 5, 6}, {0, 127, 0}},
                    {{7, 8, 10}, {0, 0, -127}}};
    add_view(&d, vertices, sizeof vertices - 2, ",'byteStride':16");
    add_accessor(&d, "'bufferView':1,'type':'VEC3','componentType':5122,'count':3");
    add_accessor(&d, "'bufferView':1,'byteOffset':8,'type':'VEC3','componentType':5120,'normalized'"
                     ":true,'count':3");
    add_accessor(&d, "'bufferView':1,'byteOffset':12,'type':'VEC2','componentType':5121,'"
                     "normalized':true,'count':3");
    ADD(&d, "VEC2", I16, int16_t, 3, ",'normalized':true", -32768, 32767, 0, 0, 0, 0);
    ADD(&d, "VEC3", U16, uint16_t, 3, ",'normalized':true", 65535, 0, 13107, 0, 0, 0, 0, 0, 0);
    sinew_scene *scene =
        document_scene(&d, "'nodes':[{'mesh':0}],'extensionsRequired':['KHR_mesh_quantization'],"
                           "'meshes':[{'primitives':[{'attributes':{'POSITION':1,'NORMAL':2,'"
                           "TEXCOORD_0':3,'TEXCOORD_1':4,'COLOR_0':5}}]}]");
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    assert_vec3_near(mesh->positions[0], -300, 2, 3, 0);
    assert_vec3_near(mesh->positions[2], 7, 8, 10, 0);
    assert_vec3_near(mesh->normals[0], -1, 0, 0, 0);
    assert_vec3_near(mesh->normals[2], 0, 0, -1, 0);
    assert_memory_equal(mesh->uvs[0], (&(sinew_vec2){1, 0.2f}), sizeof(sinew_vec2));
    assert_memory_equal(mesh->uvs[1], (&(sinew_vec2){-1, 1}), sizeof(sinew_vec2));
    assert_memory_equal(mesh->colors, (&(sinew_vec4){1, 0, 0.2f, 1}), sizeof(sinew_vec4));
    assert_no_warning(bed);
    sinew_scene_destroy(scene);
}

TEST(sparse_values_lie_over_a_view_or_over_zeros)
{
    document d = document_begin(bed);
    add_view(&d, (const uint8_t[]){0, 2}, 2, "");
    add_view(&d, (const float[]){0, 0, 5, 0, 0, 7}, 24, "");
#define SPARSE                                                                                     \
    "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,'indices':{'bufferView':1,'" \
    "componentType':5121},'values':{'bufferView':2}}"
    add_accessor(&d, "'bufferView':0," SPARSE);
    add_accessor(&d, SPARSE);
    sinew_model *model = document_model(
        &d, "'nodes':[{'mesh':0},{'mesh':0,'weights':[-1,0]}],'meshes':[{'weights':[2,0],"
            "'extras':{'targetNames':['up','none']},'primitives':[{'attributes':{'POSITION':1},'"
            "targets':[{'POSITION':2},{}]}]}]");
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 0).position, 0, 0, 15, 0);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 1).position, 1, 0, 0, 0);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 2).position, 0, 0, 21, 0);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 1, 2).position, 0, 0, 0, 0);
    assert_near(bed_channel(bed, model, SINEW_NONE, 0, "up"), 2, 0);
    sinew_model_destroy(model);
}

TEST(every_primitive_mode_becomes_a_list)
{
    static const struct {
        sinew_topology topology;
        uint32_t count, indices[8];
    } modes[] = {
        {SINEW_POINTS, 4, {0, 1, 2, 3}},
        {SINEW_LINES, 4, {0, 1, 2, 3}},
        {SINEW_LINES, 8, {0, 1, 1, 2, 2, 3, 3, 0}},
        {SINEW_LINES, 6, {0, 1, 1, 2, 2, 3}},
        {SINEW_TRIANGLES, 3, {0, 1, 2}},
        {SINEW_TRIANGLES, 6, {0, 1, 2, 1, 3, 2}},
        {SINEW_TRIANGLES, 6, {1, 2, 0, 2, 3, 0}},
    };
    document d = document_begin(bed);
    ADD_FLOATS(&d, "VEC3", 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    for (size_t mode = 0; mode < SINEW_COUNT(modes); mode++) {
        sinew_scene *scene =
            document_scene(&d, sinew_arena_format(bed->arena,
                                                  "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'"
                                                  "attributes':{'POSITION':1},'mode':%zu}]}]",
                                                  mode));
        const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
        assert_int_equal(mesh->topology, modes[mode].topology);
        assert_int_equal(mesh->index_count, modes[mode].count);
        assert_memory_equal(mesh->indices, modes[mode].indices,
                            modes[mode].count * sizeof(uint32_t));
        sinew_scene_destroy(scene);
    }
    assert_warned(bed, "1 index at its end completes nothing");
}

TEST(a_primitive_keeps_only_its_share_of_a_large_vertex_array)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "VEC3", 5, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 1, 0);
    ADD(&d, "SCALAR", U32, uint32_t, 3, "", 4, 1, 3);
    sinew_scene *scene =
        document_scene(&d, "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION'"
                           ":1},'indices':2,'targets':[{'POSITION':1}]}]}]");
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    assert_int_equal(mesh->vertex_count, 3);
    assert_vec3_near(mesh->positions[mesh->indices[0]], 4, 1, 0, 0);
    assert_vec3_near(mesh->morphs->positions[1], 3, 0, 0, 0);
    sinew_scene_destroy(scene);
}

TEST(skins_ignore_their_node_and_count_every_set_of_weights)
{
    document d = document_begin(bed);
    ADD(&d, "VEC4", U8, uint8_t, 3, "", 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD(&d, "VEC4", U8, uint8_t, 3, ",'normalized':true", 255, 0, 0, 0, 51, 0, 0, 0, 0, 0, 0, 0);
    ADD(&d, "VEC4", U16, uint16_t, 3, "", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&d, "VEC4", 3, 0, 0, 0, 0, 0, 0, 0, 0.8f, 0, 0, 0, 0);
    ADD_FLOATS(&d, "MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 0, 0, 1, 0,
               0, 0, 0, 1, 0, 0, 0, 0, 1);
    /* The child comes first, in the file and in the skin; its parent is a matrix that doubles. */
    sinew_model *model =
        document_model(&d, "'nodes':[{'name':'child','translation':[0,3,0]},{'children':[0],'"
                           "matrix':[2,0,0,0,0,2,0,0,0,0,2,0,10,0,0,1]},"
                           "{'mesh':0,'skin':0,'translation':[0,0,100]},{'mesh':0,'skin':1}],"
                           "'skins':[{'joints':[0,1],'inverseBindMatrices':5},{'joints':[1,0]}],"
                           "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'"
                           "WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}]");
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 0).position, 10, 4, 0, 1e-6);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 1).position, 12, 0.8 * 4, 0, 1e-5);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 2).position, 0, 1, 100, 0);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 1, 1).position, 12, 0.2 * 6, 0, 1e-5);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(only_the_default_scene_is_shown_and_instances_are_placed)
{
    document d = document_begin(bed);
    ADD_FLOATS(&d, "VEC3", 2, 0, 0, 1, 0, 0, 2);
    sinew_model *model = document_model(
        &d,
        "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],"
        "'nodes':[{'mesh':1},{'children':[2],'scale':[1,1,5]},{'mesh':0,'extensions':{'EXT_mesh_"
        "gpu_instancing':{'attributes':{'TRANSLATION':1}}}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'_HEAT':0}}]},{'primitives':[]}]");
    assert_int_equal(sinew_model_describe(model)->counts.parts, 2);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 1, 1).position, 1, 0, 10, 0);
    assert_warned(bed, "1 mesh is left out, as the default scene does not show it");
    assert_warned(bed, "the attribute _HEAT is left out");
    sinew_model_destroy(model);
}

/* `count` copies of a pattern, comma-separated, in which each # is the copy's number. */
static const char *repeat(test_bed *bed, int count, const char *pattern)
{
    sinew_buffer text = {.arena = bed->arena};
    for (int i = 0; i < count; i++) {
        for (const char *c = pattern; *c; c++)
            sinew_buffer_string(&text, *c == '#' ? sinew_arena_format(bed->arena, "%d", i)
                                                 : (const char[]){*c, 0});
        sinew_buffer_append(&text, i + 1 < count ? "," : "", 1);
    }
    return (const char *)text.bytes.items;
}

TEST(nothing_is_cut_at_128_joints_8_targets_256_meshes_or_64_materials)
{
    document d = document_begin(bed);
    ADD(&d, "VEC4", U8, uint8_t, 3, "", 128, 0, 0, 0, 128, 0, 0, 0, 128, 0, 0, 0);
    ADD_FLOATS(&d, "VEC4", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    sinew_model *model = document_model(
        &d, sinew_arena_format(
                bed->arena, "'nodes':[%s],'skins':[{'joints':[%s]}],'materials':[%s],'meshes':[%s]",
                repeat(bed, 257, "{'mesh':#,'skin':0,'translation':[0,0,#]}"),
                repeat(bed, 129, "#"), repeat(bed, 65, "{'name':'m#'}"),
                repeat(bed, 257,
                       sinew_arena_format(
                           bed->arena,
                           "{'weights':[0,0,0,0,0,0,0,0,#],'primitives':[{'material':64,'targets':["
                           "%s],'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}",
                           repeat(bed, 9, "{'POSITION':0}")))));
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 256, 1).position, 257, 0, 128, 0);
    assert_string_equal(
        sinew_model_material(model, sinew_mesh_describe(sinew_model_mesh(model, 256))->material)
            ->name,
        "m64");
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(an_attribute_left_out_of_many_primitives_is_one_warning)
{
    document d = document_begin(bed);
    const char *primitives = repeat(bed, 40, "{'attributes':{'POSITION':0,'_HEAT':0}}");
    sinew_scene_destroy(document_scene(
        &d, sinew_arena_format(bed->arena, "'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}]",
                               primitives)));
    assert_warned(bed, "the attribute _HEAT is left out of 40 primitives\n");
    assert_string_equal(strchr(bed->warnings, '\n'), "\n");
}

/* Which way along Z a part's first triangle faces, once the scene is posed at rest. */
static float facing(test_bed *bed, const sinew_scene *scene, uint32_t part)
{
    sinew_scene *flat = sinew_scene_flatten(bed->context, scene);
    assert_ok(bed, flat);
    const sinew_geometry *mesh = sinew_scene_mesh(flat, sinew_scene_part(flat, part)->mesh);
    const uint32_t *at = mesh->indices;
    float z =
        triangle_normal(mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]]).z;
    sinew_scene_destroy(flat);
    return z > 0 ? 1 : -1;
}

TEST(the_node_of_a_skinned_mesh_decides_its_winding_also_when_written)
{
    document d = document_begin(bed);
    ADD(&d, "VEC4", U8, uint8_t, 3, "", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS(&d, "VEC4", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    sinew_scene *scene = document_scene(
        &d,
        "'nodes':[{},{'scale':[-1,1,1]},{'mesh':0,'skin':0},{'mesh':0,'skin':0,'scale':[1,1,-1]},"
        "{'mesh':0,'skin':1},{'mesh':0,'skin':1,'scale':[1,1,-1]}],"
        "'skins':[{'joints':[0]},{'joints':[1]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]");
    const char *path = bed_path(bed, "again.glb");
    assert_ok(bed, sinew_scene_save(bed->context, scene, path, NULL));
    sinew_scene *again = sinew_scene_load(bed->context, path, NULL);
    assert_ok(bed, again);
    /* The corners run counter-clockwise from +Z, and clockwise once skin 1 has mirrored X. The
     * front is counter-clockwise, or clockwise for a mirrored node. */
    static const float fronts[] = {1, -1, -1, 1};
    for (uint32_t part = 0; part < SINEW_COUNT(fronts); part++) {
        assert_near(facing(bed, scene, part), fronts[part], 0);
        assert_near(facing(bed, again, part), fronts[part], 0);
    }
    sinew_scene_destroy(again);
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(strided_quantised_and_normalised_attributes_decode),
        BED_TEST(sparse_values_lie_over_a_view_or_over_zeros),
        BED_TEST(every_primitive_mode_becomes_a_list),
        BED_TEST(a_primitive_keeps_only_its_share_of_a_large_vertex_array),
        BED_TEST(skins_ignore_their_node_and_count_every_set_of_weights),
        BED_TEST(only_the_default_scene_is_shown_and_instances_are_placed),
        BED_TEST(nothing_is_cut_at_128_joints_8_targets_256_meshes_or_64_materials),
        BED_TEST(an_attribute_left_out_of_many_primitives_is_one_warning),
        BED_TEST(the_node_of_a_skinned_mesh_decides_its_winding_also_when_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
