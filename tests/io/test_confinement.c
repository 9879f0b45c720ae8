/* Every format that names files tries every way out of its folder. */
#include "formats/iqm/reader.h"
#include "io/buffer.h"
#include "support/mast.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef sinew_bytes asset_maker(test_bed *bed, const char *name);

static sinew_bytes bytes_of(const char *text)
{
    return (sinew_bytes){(const uint8_t *)text, strlen(text)};
}

static const char *escaped(test_bed *bed, const char *name)
{
    const char *uri = "";
    for (; *name; name++)
        uri = sinew_arena_format(bed->arena, "%s%%%02x", uri, *name);
    return uri;
}

static sinew_bytes gltf_buffer(test_bed *bed, const char *name)
{
    return bytes_of(sinew_arena_format(
        bed->arena,
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"%s\", \"byteLength\": 4}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 4}], \"images\": [{\"bufferView\": 0}]}",
        escaped(bed, name)));
}

static sinew_bytes gltf_image(test_bed *bed, const char *name)
{
    return bytes_of(sinew_arena_format(
        bed->arena, "{\"asset\": {\"version\": \"2.0\"}, \"images\": [{\"uri\": \"%s\"}]}",
        escaped(bed, name)));
}

static sinew_bytes fbx_texture(test_bed *bed, const char *name)
{
    return bytes_of(sinew_arena_format(
        bed->arena,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
        "Model: 1, \"Model::a\", \"Mesh\" {\n}\nGeometry: 2, \"Geometry::\", \"Mesh\" {\n"
        "Vertices: *9 { a: 1.0,0,0, 0,1,0, 0,0,1 }\nPolygonVertexIndex: *3 { a: 0,1,-3 }\n}\n"
        "Material: 3, \"Material::m\", \"\" {\n}\n"
        "Texture: 4, \"Texture::\", \"\" {\nRelativeFilename: \"%s\"\n}\n}\nConnections: {\n"
        "C: \"OO\", 2, 1\nC: \"OO\", 3, 1\nC: \"OP\", 4, 3, \"DiffuseColor\"\n}\n",
        name));
}

#ifdef SINEW_HAVE_EXPAT
static sinew_bytes collada_image(test_bed *bed, const char *name)
{
    return bytes_of(sinew_arena_format(
        bed->arena,
        "<COLLADA><library_images><image id='i'><init_from>file://%s</init_from></image>"
        "</library_images><library_effects><effect id='e'><profile_COMMON><technique><phong>"
        "<diffuse><texture texture='i'/></diffuse></phong></technique></profile_COMMON></effect>"
        "</library_effects><library_materials><material id='m'><instance_effect url='#e'/>"
        "</material></library_materials><library_geometries><geometry id='g'><mesh>"
        "<source id='p'><float_array>1 0 0 0 1 0 0 0 1</float_array><technique_common>"
        "<accessor stride='3'/></technique_common></source><vertices id='v'>"
        "<input semantic='POSITION' source='#p'/></vertices><triangles material='M'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh>"
        "</geometry></library_geometries><library_visual_scenes><visual_scene><node>"
        "<instance_geometry url='#g'><bind_material><technique_common>"
        "<instance_material symbol='M' target='#m'/></technique_common></bind_material>"
        "</instance_geometry></node></visual_scene></library_visual_scenes></COLLADA>",
        escaped(bed, name)));
}
#endif

/* Its field for the name is short, so an absolute one may not fit. */
static sinew_bytes md2_skin(test_bed *bed, const char *name)
{
    struct {
        uint32_t header[17];
        char skin[64];
        int16_t uv[2];
        uint16_t triangle[6];
        float placement[6];
        char frame[16];
        uint8_t points[12];
    } file = {{0x32504449, 8, 8, 8, 52, 1, 3, 1, 1, 0, 1, 68, 132, 136, 148},
              .triangle = {0, 1, 2},
              .placement = {1, 1, 1},
              .points = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    if (snprintf(file.skin, sizeof file.skin, "%s", name) >= (int)sizeof file.skin)
        return (sinew_bytes){0};
    return (sinew_bytes){SINEW_COPY(bed->arena, &file, 1), sizeof file};
}

static sinew_bytes iqm_material(test_bed *bed, const char *name)
{
    typedef struct iqm_file {
        iqm_header header;
        iqm_mesh mesh;
        iqm_array array;
        float positions[9];
        uint32_t triangle[3];
        char text[512];
    } iqm_file;
    iqm_file file = {{"INTERQUAKEMODEL", 2, .text_bytes = sizeof file.text,
                      .text_at = offsetof(iqm_file, text), .mesh_count = 1,
                      .meshes_at = offsetof(iqm_file, mesh), .array_count = 1, .vertex_count = 3,
                      .arrays_at = offsetof(iqm_file, array), .triangle_count = 1,
                      .triangles_at = offsetof(iqm_file, triangle)},
                     {0, 1, 0, 3, 0, 1},
                     {IQM_POSITION, 0, 7, 3, offsetof(iqm_file, positions)},
                     {1, 0, 0, 0, 1, 0, 0, 0, 1},
                     {0, 1, 2}};
    snprintf(file.text + 1, sizeof file.text - 1, "%s", name);
    return (sinew_bytes){SINEW_COPY(bed->arena, &file, 1), sizeof file};
}

static void note_outside(void *user, const char *path)
{
    if (strstr(path, "/away/"))
        *(bool *)user = true;
}

static bool opens_outside(test_bed *bed, sinew_bytes asset, const char *root)
{
    bool opened = false;
    sinew_context_options listening = sinew_context_defaults();
    listening.reading = note_outside;
    listening.user = &opened;
    sinew_context *context = sinew_context_create(&listening);
    sinew_load_options options = sinew_load_defaults();
    options.root = root;
    sinew_scene *scene = sinew_scene_read(context, asset, bed_path(bed, "in/asset"), &options);
    if (root && !scene)
        fail_msg("%s", sinew_context_error(context));
    sinew_scene_destroy(scene);
    sinew_context_destroy(context);
    return opened;
}

static void make_link(test_bed *bed, const char *target, const char *name)
{
    assert_int_equal(symlink(target, bed_path(bed, name)), 0);
}

static void make_folder(test_bed *bed, const char *name)
{
    assert_int_equal(mkdir(bed_path(bed, name), 0777), 0);
}

/* With a root each name does lead outside, so it is the confinement that stops it. */
TEST(no_format_opens_a_file_outside_unless_a_root_allows_it)
{
    asset_maker *const makers[] = {gltf_buffer,  gltf_image, fbx_texture, md2_skin, iqm_material,
#ifdef SINEW_HAVE_EXPAT
                                   collada_image
#endif
    };
    make_folder(bed, "in"), make_folder(bed, "in/sub");
    make_folder(bed, "away"), make_folder(bed, "away/sub");
    const char *absolute = bed_write_text(bed, "away/a.png", "private");
    make_link(bed, "../away/a.png", "in/file.png");
    make_link(bed, "../away", "in/folder");
    make_link(bed, "../away/sub", "in/deep");
    const char *const names[] = {
        "../away/a.png", "sub/../../away/a.png", "..\\away\\a.png", absolute,
        "file.png",      "lost/FILE.PNG",        "folder/a.png",    "deep/../a.png"};
    for (size_t maker = 0; maker < SINEW_COUNT(makers); maker++) {
        for (size_t i = 0; i < SINEW_COUNT(names); i++) {
            const sinew_bytes asset = makers[maker](bed, names[i]);
            if (asset.data &&
                (opens_outside(bed, asset, NULL) || !opens_outside(bed, asset, bed->folder)))
                fail_msg("maker %zu, name %s", maker, names[i]);
        }
    }
}

TEST(no_file_of_a_bake_may_be_a_link_to_one_outside)
{
    static const char *const names[] = {"bake.json", "mesh.glb", "table.exr", "offsets.exr"};
    sinew_model *model = arm_model(bed);
    sinew_bake_destroy(write_bake(bed, model, NULL, "out"));
    for (size_t i = 0; i < SINEW_COUNT(names); i++) {
        const char *name = sinew_arena_format(bed->arena, "out/%s", names[i]);
        assert_int_equal(rename(bed_path(bed, name), bed_path(bed, "outside")), 0);
        make_link(bed, "../outside", name);
        assert_null(sinew_bake_load(bed->context, bed_path(bed, "out"), NULL));
        assert_error(bed, sinew_arena_format(bed->arena, "\"%s\" lies outside", names[i]));
        assert_int_equal(rename(bed_path(bed, "outside"), bed_path(bed, name)), 0);
    }
    sinew_model_destroy(model);
}

TEST(a_root_allows_a_bake_of_links_into_a_store)
{
    static const char *const targets[] = {"three", "openvat"};
    for (size_t i = 0; i < SINEW_COUNT(targets); i++) {
        const char *store = targets[i], *links = sinew_arena_format(bed->arena, "%s-links", store);
        assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--clip", "0", "--rate", "2", "--target",
                                 store, "-o", store),
                         0);
        assert_int_equal(
            bed_run_words(bed, (const char *[]){"cp", "-Rs", bed_path(bed, store), links, NULL}),
            0);
        /* The working folder is always allowed, so the command runs in the folder of links. */
        const char *script = "cd \"$1\" && shift && exec \"$0\" info . \"$@\"";
        assert_int_equal(
            bed_run_words(bed, (const char *[]){"sh", "-c", script, SINEW_COMMAND, links, NULL}),
            1);
        assert_contains(bed->err, "--root");
        assert_int_equal(
            bed_run_words(bed, (const char *[]){"sh", "-c", script, SINEW_COMMAND, links, "--root",
                                                bed_path(bed, store), NULL}),
            0);
    }
}

TEST(an_earlier_bake_cannot_have_files_outside_removed)
{
    static const char list[] = "\"files\": [";
    sinew_model *model = arm_model(bed);
    sinew_bake_destroy(write_bake(bed, model, NULL, "out"));
    make_link(bed, "..", "out/up");
    const char *const names[] = {"../mine", "..\\\\mine", "up/mine",
                                 bed_write_text(bed, "mine", "mine")};
    const char *text = (const char *)bed_read(bed, bed_path(bed, "out/bake.json")).data,
               *rest = strstr(text, list) + strlen(list);
    for (size_t i = 0; i < SINEW_COUNT(names); i++) {
        bed_write_text(bed, "out/bake.json",
                       sinew_arena_format(bed->arena, "%.*s\"%s\"%s", (int)(rest - text), text,
                                          names[i], rest));
        assert_null(sinew_bake_write(bed->context, model, bed_path(bed, "out"), NULL));
        assert_error(bed, "is not a plain name");
        assert_true(bed_exists(bed, "mine"));
    }
    sinew_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(no_format_opens_a_file_outside_unless_a_root_allows_it),
        BED_TEST(no_file_of_a_bake_may_be_a_link_to_one_outside),
        BED_TEST(a_root_allows_a_bake_of_links_into_a_store),
        BED_TEST(an_earlier_bake_cannot_have_files_outside_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
