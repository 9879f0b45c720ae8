/* Containers, linked files, materials, and what is wrong with a file. */
#include "formats/gltf/document.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

static void assert_is_triangle(test_bed *bed, const char *path)
{
    sinew_model *model = bed_load(bed, path);
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 1).position, 1.5, 0, 0, 0);
    sinew_model_destroy(model);
}

#define MOVED_TRIANGLE                                                                             \
    "'nodes':[{'mesh':0,'translation':[0.5,0,0]}],'meshes':[{'primitives':[{'attributes':{'"       \
    "POSITION':0}}]}]"

TEST(marks_line_ends_extensions_and_accents_change_nothing)
{
    document d = document_begin(bed);
    sinew_bytes glb = document_glb(&d, MOVED_TRIANGLE);
    assert_is_triangle(bed, bed_write(bed, "binary.txt", glb.data, glb.size));
    assert_is_triangle(bed,
                       bed_write_text(bed, "inline.GLB", document_text(&d, MOVED_TRIANGLE, NULL)));

    bed_write(bed,
              "donn\xC3\xA9"
              "es 1.bin",
              d.data.bytes.items, d.data.bytes.count);
    const char *text = document_text(&d, "\r\n\t" MOVED_TRIANGLE "\r\n", "donn%C3%A9es%201.bin");
    assert_is_triangle(bed,
                       bed_write_text(bed, "h\xC3\xA9ros un.GLTF",
                                      sinew_arena_format(bed->arena, "\xEF\xBB\xBF\r\n%s", text)));
    assert_no_warning(bed);
}

TEST(a_decimal_comma_locale_changes_nothing)
{
    char probe[8];
    const char *const make[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./comma", NULL};
    setenv("LOCPATH", bed->folder, 1);
    if (bed_run_words(bed, make) != 0 || !setlocale(LC_NUMERIC, "comma")) {
        print_message(
            "skipped: localedef cannot make a German locale (Debian's locales package)\n");
        skip();
    }
    snprintf(probe, sizeof probe, "%.1f", 0.5);
    assert_string_equal(probe, "0,5");

    document d = document_begin(bed);
    sinew_scene *scene = document_scene(&d, MOVED_TRIANGLE);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "out.gltf"), NULL));
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "out.obj"), NULL));
    sinew_scene_destroy(scene);
    assert_is_triangle(bed, bed_path(bed, "out.gltf"));
    assert_contains((const char *)bed_read(bed, bed_path(bed, "out.obj")).data, "\nv 1.5 0 0\n");
    setlocale(LC_NUMERIC, "C");
}

TEST(materials_keep_their_factors_textures_and_images)
{
    document d = document_begin(bed);
    add_view(&d, "\xFF\xD8\xFF jpeg", 8, "");
    add_view(&d, "\xABKTX 20\xBB", 8, "");
    bed_write_text(bed, "a b.png", "\x89PNG file");
    sinew_scene *scene = document_scene(
        &d, "'images':[{'uri':'gone.png'},{'bufferView':1},{'uri':'a%20b.png'},{'uri':'data:image/"
            "png;base64,iVBORw=='},{'bufferView':2}],"
            "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9985}],"
            "'textures':[{'source':0},{'source':1,'sampler':0},{'source':2,'extensions':{'KHR_"
            "texture_basisu':{'source':4}}}],"
            "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,'"
            "occlusionTexture':{'index':0},'normalTexture':{'index':2,'scale':3},"
            "'pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,1],'metallicFactor':0,'"
            "baseColorTexture':{'index':1,"
            "'extensions':{'KHR_texture_transform':{'offset':[0,0.5],'rotation':2,'texCoord':1}}}},"
            "'extensions':{'KHR_materials_unlit':{},'KHR_materials_ior':{'ior':1.25},'KHR_"
            "materials_sheen':{'sheenColorFactor':[0,1,0]}}}]");
    const sinew_material *material = sinew_scene_material(scene, 0);
    const sinew_texture *color = &material->maps[SINEW_MAP_BASE_COLOR],
                        *normal = &material->maps[SINEW_MAP_NORMAL];
    const sinew_texture want = {0,
                                SINEW_NONE,
                                1,
                                {0, 0.5f},
                                {1, 1},
                                2,
                                SINEW_WRAP_CLAMP,
                                SINEW_WRAP_MIRROR,
                                SINEW_FILTER_NEAREST,
                                SINEW_FILTER_LINEAR,
                                SINEW_FILTER_NEAREST};
    assert_memory_equal(color, &want, sizeof want);
    assert_memory_equal(sinew_scene_image(scene, normal->image)->file.data, "\xABKTX", 4);
    assert_memory_equal(sinew_scene_image(scene, normal->fallback_image)->file.data, "\x89PNG file",
                        9);
    assert_memory_equal(sinew_scene_image(scene, 2)->file.data, "\x89PNG", 4);
    assert_int_equal(material->maps[SINEW_MAP_OCCLUSION].image, SINEW_NONE);
    assert_true(material->alpha == SINEW_ALPHA_MASK && material->double_sided && material->unlit);
    assert_vec3_near(
        ((sinew_vec3){material->base_color.x, material->metallic, material->roughness}), 0.5, 0, 1,
        0);
    assert_vec3_near(((sinew_vec3){material->normal_scale, material->ior, material->sheen_color.y}),
                     3, 1.25, 1, 0);
    assert_warned(bed, "an image is left out: \"gone.png\" was not found");
    assert_warned(bed, "image 4 is KTX2");
    sinew_scene_destroy(scene);
}

#define ANIMATED(input, output, path)                                                              \
    "'nodes':[{'name':'n'}],'animations':[{'samplers':[{'input':" #input ",'output':" #output      \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"

TEST(each_fault_is_an_error_with_its_place_and_cause)
{
    document d = document_begin(bed);
    ADD(&d, "SCALAR", U16, uint16_t, 3, "", 0, 1, 3);
    ADD_FLOATS(&d, "SCALAR", 3, 0, 1, 2);
    ADD_FLOATS(&d, "VEC3", 3, 0, 0, 0, 0, NAN, 0, 0, 0, 0);
    add_accessor(&d, "'bufferView':0,'byteOffset':4,'type':'VEC3','componentType':5126,'count':3");
    add_accessor(&d, "'type':'VEC3','componentType':5126,'count':4000000000");
    ADD(&d, "VEC4", U8, uint8_t, 3, "", 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
    static const char *const cases[][2] = {
        {ONE_MESH("", ",'indices':1"), "mesh 0: primitive 0: index 2 names vertex 3 of 3"},
        {ONE_MESH("", ",'indices':70"),
         "mesh 0: primitive 0: \"indices\" names number 70, but there are 7"},
        {ONE_MESH("", ",'indices':2"), "indices: accessor 2: it holds floats"},
        {ONE_MESH("", ",'material':-1"), "\"material\" is not a whole number"},
        {ONE_MESH(",'NORMAL':4", ""),
         "NORMAL: accessor 4: 3 elements from byte 4 run past its view's 36 bytes"},
        {ONE_MESH(",'NORMAL':2", ""), "NORMAL: accessor 2: a SCALAR cannot serve here"},
        {ONE_MESH(",'NORMAL':5", ""), "NORMAL has 4000000000 elements for 3 vertices"},
        {ONE_MESH(",'JOINTS_0':6", ""), "only one of JOINTS_0 and WEIGHTS_0"},
        {"'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':5}}]}]",
         "4000000000 vertices pass the limit"},
        {"'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}],'meshes':[{'primitives':[{'"
         "attributes':{'POSITION':0,'JOINTS_0':6,'WEIGHTS_0':6}}]}]",
         "node 0: a vertex of mesh \"\" names joint 1 of a skin with 1"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "it is its own ancestor, in a cycle"},
        {"'nodes':[{'children':[0]}]", "node 0: it is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "node 1: its child 2 is also node 0's"},
        {"'nodes':[{'scale':[1,1]}]", "node 0: \"scale\" is not an array of 3 numbers"},
        {"'nodes':[{}],'skins':[{'joints':[0,9]}]",
         "skin 0: \"joints\" names number 9, but there is 1"},
        {ANIMATED(2, 3, "translation"),
         "animation 0: translation of joint \"n\": the value of key 1 is NaN"},
        {ANIMATED(2, 0, "rotation"),
         "animation 0: channel 0: sampler 0: output: accessor 0: a VEC3 cannot"},
        {ANIMATED(2, 0, "colour"), "\"path\" has the unknown value \"colour\""},
        {"'extensionsRequired':['ACME_hair']", "sinew does not read the extension ACME_hair"},
        {"'nodes':[{,}]", "JSON line 5, column 11"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++)
        assert_contains(document_error(&d, cases[i][0]), cases[i][1]);
}

TEST(a_missing_or_short_buffer_and_a_cut_file_are_errors)
{
    document d = document_begin(bed);
    const char *path = bed_write_text(bed, "a.gltf", document_text(&d, MOVED_TRIANGLE, "a.bin"));
    assert_null(sinew_model_load(bed->context, path, NULL));
    assert_error(bed, "buffer 0: \"a.bin\" was not found");
    bed_write(bed, "a.bin", d.data.bytes.items, 35);
    assert_null(sinew_model_load(bed->context, path, NULL));
    assert_error(bed, "a.bin is cut short: it has 35 bytes of 36");

    sinew_bytes glb = document_glb(&d, MOVED_TRIANGLE);
    for (glb.size--; glb.size > 0; glb.size--)
        assert_null(sinew_scene_read(bed->context, glb, "cut.glb", NULL));
    assert_null(sinew_model_load(
        bed->context, bed_write_text(bed, "old.gltf", "{\"asset\":{\"version\":\"1.0\"}}"), NULL));
    assert_error(bed, "it needs glTF 1.0");
    assert_null(sinew_model_load(bed->context, bed_write_text(bed, "notes.txt", "hello"), NULL));
    assert_error(bed, "notes.txt: it is not in a format that sinew reads");
}

TEST(escapes_that_a_c_string_cannot_hold_are_replaced)
{
    document d = document_begin(bed);
    sinew_scene *scene = document_scene(
        &d, "'extras':{'\\u0000':0},'nodes':[{'name':'a\\u0000b\\ud83d\\ud83d\\ude00\\\\u0000'}]");
    assert_string_equal(sinew_scene_joint(scene, 0)->name, "a\uFFFDb\uFFFD\U0001F600\\u0000");
    assert_warned(bed, "its JSON has 3 NULs or lone surrogates");
    sinew_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(marks_line_ends_extensions_and_accents_change_nothing),
        BED_TEST(a_decimal_comma_locale_changes_nothing),
        BED_TEST(materials_keep_their_factors_textures_and_images),
        BED_TEST(each_fault_is_an_error_with_its_place_and_cause),
        BED_TEST(a_missing_or_short_buffer_and_a_cut_file_are_errors),
        BED_TEST(escapes_that_a_c_string_cannot_hold_are_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
