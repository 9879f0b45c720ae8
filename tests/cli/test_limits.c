/* Small files that ask for too much. The command must refuse each by a limit, before it runs out of
 * a gigabyte of address space. */
#include "io/buffer.h"
#include "support/bed.h"

#include <stdio.h>
#include <zlib.h>

#ifdef SINEW_INSTRUMENTED /* a sanitizer reserves terabytes */
#define SCRIPT "exec \"$@\" --threads 2"
#else
#define SCRIPT "ulimit -v 1000000 && exec \"$@\" --threads 2"
#endif

#define run_capped(bed, ...)                                                                       \
    bed_run_words(bed, (const char *[]){"sh", "-c", SCRIPT, "sh", SINEW_COMMAND, __VA_ARGS__, NULL})

#define assert_refused(bed, reason, ...)                                                           \
    do {                                                                                           \
        assert_int_equal(run_capped(bed, __VA_ARGS__), 1);                                         \
        assert_contains((bed)->err, reason);                                                       \
        assert_string_equal(strchr((bed)->err, '\n'), "\n");                                       \
    } while (0)

#define FORMAT(bed, ...) sinew_arena_format((bed)->arena, __VA_ARGS__)

/* Each @ in `item` becomes its number, and each + the next. */
static const char *repeat(test_bed *bed, const char *item, const char *between, int count)
{
    sinew_buffer text = {.arena = bed->arena};
    for (int i = 0; i < count; i++) {
        sinew_buffer_string(&text, i ? between : "");
        for (const char *c = item; *c; c++)
            sinew_buffer_string(&text, *c == '@' || *c == '+' ? FORMAT(bed, "%d", i + (*c == '+'))
                                                              : FORMAT(bed, "%c", *c));
    }
    sinew_buffer_extend(&text, 1);
    return (const char *)text.bytes.items;
}

/* An apostrophe stands for a double quote. */
static const char *write_gltf(test_bed *bed, const char *members)
{
    char *text = FORMAT(bed, "{'asset':{'version':'2.0'},%s}", members);
    for (char *c = text; (c = strchr(c, '\''));)
        *c = '"';
    return bed_write_text(bed, "a.gltf", text);
}

#define POINTS "{'mode':0,'attributes':{'POSITION':0}}"

/* An accessor with no view is all zeros, however many. */
static const char *write_zeros(test_bed *bed, const char *count, int primitives, int nodes)
{
    return write_gltf(bed, FORMAT(bed,
                                  "'accessors':[{'type':'VEC3','componentType':5126,'count':%s}],"
                                  "'meshes':[{'primitives':[%s]}],'nodes':[%s]",
                                  count, repeat(bed, POINTS, ",", primitives),
                                  repeat(bed, "{'mesh':0}", ",", nodes)));
}

TEST(vertices_that_are_only_claimed)
{
    assert_refused(bed, "(max_vertices); --limits can", "info",
                   write_zeros(bed, "4000000000", 1, 1));
    assert_refused(bed, "(max_expansion)", "info", write_zeros(bed, "60000000", 1, 1));
    assert_refused(bed, "(max_expansion)", "info", write_zeros(bed, "50000", 1000, 1));
    assert_refused(bed, "(max_expansion)", "info", write_zeros(bed, "50000", 1, 1000));
}

TEST(frames_that_are_only_claimed)
{
    const int32_t md2[17] = {0x32504449, 8,       1,  1,  1 << 30, 0,  1 << 27, 1, 1 << 28,
                             0,          1 << 30, 68, 68, 68,      68, 68,      68};
    assert_refused(bed, "do not fit", "info", bed_write(bed, "a.md2", md2, sizeof md2));

    /* With no channels, a frame takes no bytes, and so it must take no time. */
    const uint32_t iqm[31 + 22 + 5] = {
        0x45544E49,       0x41555152, 0x4F4D454B, 0x4C4544, 2,          sizeof iqm,
        [19] = 1,         124,        1,          124 + 88, 4000000000, [31] = UINT32_MAX,
        [55] = 4000000000};
    assert_int_equal(bed_run(bed, "info", bed_write(bed, "a.iqm", iqm, sizeof iqm)), 0);
    assert_contains(bed->out, "Clips: 1");

    /* A wrong count is a common fault, and is repaired. */
    bed_write_text(bed, "a.bvh",
                   "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n}\n"
                   "MOTION\nFrames: 4000000000\nFrame Time: 0.1\n1\n2\n");
    assert_int_equal(bed_run(bed, "info", "a.bvh"), 0);
    assert_contains(bed->out, "0.1 s");
}

static void put_u32(sinew_buffer *file, size_t value, bool big_endian)
{
    for (int i = 0; i < 4; i++)
        sinew_buffer_append(file, &(uint8_t){(uint8_t)(value >> 8 * (big_endian ? 3 - i : i))}, 1);
}

/* A zlib stream of that many mebibytes of zeros, made by repeating the first's block. */
static sinew_bytes deflate_zeros(test_bed *bed, size_t mebibytes)
{
    uint8_t block[2048];
    z_stream z = {SINEW_NEW(bed->arena, uint8_t, 1 << 20), 1 << 20, .next_out = block,
                  sizeof block};
    assert_int_equal(deflateInit(&z, Z_BEST_COMPRESSION), Z_OK);
    assert_int_equal(deflate(&z, Z_FULL_FLUSH), Z_OK);
    deflateEnd(&z);
    sinew_buffer stream = {.arena = bed->arena};
    sinew_buffer_append(&stream, block, 2);
    for (size_t i = 0; i < mebibytes; i++)
        sinew_buffer_append(&stream, block + 2, z.total_out - 2);
    sinew_buffer_append(&stream, "\3\0", 2);
    put_u32(&stream, (mebibytes << 20) % 65521 << 16 | 1, true);
    return sinew_buffer_bytes(&stream);
}

/* It and all its children run to `end`. */
static void put_fbx_record(sinew_buffer *file, size_t end, const char *name, size_t value_count,
                           size_t value_bytes)
{
    put_u32(file, end, false);
    put_u32(file, value_count, false);
    put_u32(file, value_bytes, false);
    sinew_buffer_append(file, &(uint8_t){(uint8_t)strlen(name)}, 1);
    sinew_buffer_string(file, name);
}

TEST(a_deflated_array_of_a_gigabyte)
{
    static const char geometry[] = "L\1\0\0\0\0\0\0\0S\0\0\0\0S\4\0\0\0Mesh",
                      model[] = "L\2\0\0\0\0\0\0\0S\0\0\0\0S\4\0\0\0Mesh",
                      link[] = "S\2\0\0\0OOL\1\0\0\0\0\0\0\0L\2\0\0\0\0\0\0\0";
    const sinew_bytes zeros = deflate_zeros(bed, 1200);
    sinew_buffer file = {.arena = bed->arena};
    sinew_buffer_append(&file, "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0", 27);
    size_t end = 27 + 24 + 14 + sizeof link - 1;
    put_fbx_record(&file, end, "Connections", 0, 0);
    put_fbx_record(&file, end, "C", 3, sizeof link - 1);
    sinew_buffer_append(&file, link, sizeof link - 1);
    const size_t model_end = end + 20 + 18 + sizeof model - 1;
    end = model_end + 21 + sizeof geometry - 1 + 21 + 13 + zeros.size;
    put_fbx_record(&file, end, "Objects", 0, 0);
    put_fbx_record(&file, model_end, "Model", 3, sizeof model - 1);
    sinew_buffer_append(&file, model, sizeof model - 1);
    put_fbx_record(&file, end, "Geometry", 3, sizeof geometry - 1);
    sinew_buffer_append(&file, geometry, sizeof geometry - 1);
    put_fbx_record(&file, end, "Vertices", 1, 13 + zeros.size);
    sinew_buffer_string(&file, "d");
    put_u32(&file, (1200 << 20) / 8, false);
    put_u32(&file, 1, false);
    put_u32(&file, zeros.size, false);
    sinew_buffer_append(&file, zeros.data, zeros.size);
    sinew_buffer_extend(&file, 13);
    assert_refused(bed, "(max_expansion)", "info",
                   bed_write(bed, "a.fbx", file.bytes.items, file.bytes.count));
}

static void put_png_chunk(sinew_buffer *file, const char *type, sinew_bytes contents)
{
    put_u32(file, contents.size, true);
    const size_t start = file->bytes.count;
    sinew_buffer_string(file, type);
    sinew_buffer_append(file, contents.data, contents.size);
    put_u32(file, crc32(0, file->bytes.items + start, (uInt)contents.size + 4), true);
}

TEST(a_png_of_a_billion_pixels)
{
    static const uint8_t header[] = {0, 0, 0x7F, 0xFF, 0, 0, 0x80, 0, 8, 0, 0, 0, 0};
    sinew_buffer file = {.arena = bed->arena};
    sinew_buffer_string(&file, "\x89PNG\r\n\x1A\n");
    put_png_chunk(&file, "IHDR", (sinew_bytes){header, sizeof header});
    put_png_chunk(&file, "IDAT", deflate_zeros(bed, 1024));
    put_png_chunk(&file, "IEND", (sinew_bytes){header, 0});
    assert_null(sinew_pixels_decode(bed->context, sinew_buffer_bytes(&file)));
    assert_error(bed, "32767 by 32768: 1073709056 pixels pass the limit of 268435456 (max_pixels)");
}

TEST(compressed_meshes_that_claim_too_much)
{
#if defined(SINEW_HAVE_DRACO) && defined(SINEW_HAVE_MESHOPTIMIZER)
    /* Edgebreaker 2.2, of 2^27 vertices and 2^28 faces. */
    static const char draco[] = "DRACO\2\2\1\1\0\0\0\x80\x80\x80\x40\x80\x80\x80\x80\1\0\1\1\1\1\1";
    bed_write(bed, "a.bin", draco, 28);
#define PACKED(view, primitive)                                                                    \
    "'buffers':[{'uri':'a.bin','byteLength':28}],'bufferViews':[{'buffer':0,'byteLength':28" view  \
    "}],'accessors':[{'type':'SCALAR','componentType':5125,'count':1},{'bufferView':0,'type':'"    \
    "VEC3',"                                                                                       \
    "'componentType':5126,'count':1}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes'" \
    ":"                                                                                            \
    "{'POSITION':1}" primitive "}]}]"
    write_gltf(bed, PACKED("", ",'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'"
                               "attributes':{'POSITION':0}}}"));
    assert_refused(bed, "(max_expansion)", "info", "a.gltf");
    write_gltf(bed, PACKED(",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':28,'"
                           "mode':'ATTRIBUTES',"
                           "'byteStride':12,'count':300000000}}",
                           ""));
    assert_refused(bed, "(max_expansion)", "info", "a.gltf");
#else
    print_message("skipped: built without Draco or meshoptimizer\n");
    skip();
#endif
}

TEST(xml_entities_and_nodes_that_double)
{
#ifdef SINEW_HAVE_EXPAT
    bed_write_text(bed, "a.dae",
                   FORMAT(bed, "<!DOCTYPE COLLADA [%s<!ENTITY e60 'x'>]><COLLADA>&e0;</COLLADA>",
                          repeat(bed, "<!ENTITY e@ '&e+;&e+;'>", "", 60)));
    assert_refused(bed, "defines entities", "info", "a.dae");
    bed_write_text(
        bed, "a.dae",
        FORMAT(bed,
               "<COLLADA><library_nodes>%s<node id='n70'/></library_nodes><library_visual_scenes>"
               "<visual_scene><node><instance_node "
               "url='#n0'/></node></visual_scene></library_visual_scenes></COLLADA>",
               repeat(bed,
                      "<node id='n@'><instance_node url='#n+'/><instance_node url='#n+'/></node>",
                      "", 70)));
    assert_refused(bed, "(max_joints)", "info", "a.dae");
#else
    print_message("skipped: built without expat\n");
    skip();
#endif
}

TEST(nesting)
{
    enum { LEVELS = 1500 };
    write_gltf(bed, FORMAT(bed, "'nodes':[{}],'extras':%s%s", repeat(bed, "[", "", LEVELS),
                           repeat(bed, "]", "", LEVELS)));
    assert_refused(bed, "1024 levels (max_depth)", "info", "a.gltf");
    assert_int_equal(bed_run(bed, "info", "a.gltf", "--limits", "max_depth=1501"), 0);
    assert_refused(bed, "(max_depth)", "info", "a.gltf", "--limits", "max_depth=1500");
    assert_refused(bed, "nested past", "info",
                   write_gltf(bed, FORMAT(bed, "'extras':%s", repeat(bed, "[", "", 100000))));
    assert_refused(bed, "(max_depth)", "info",
                   bed_write_text(bed, "a.fbx", repeat(bed, "A: {\n", "", 100000)));
}

/* A clip of two keys, thirty years apart. */
static void write_ages(test_bed *bed)
{
    bed_write(bed, "a.bin", (const float[]){0, 1e9f, 0, 0, 0, 1, 1, 1}, 32);
    write_gltf(
        bed,
        "'buffers':[{'uri':'a.bin','byteLength':32}],'bufferViews':[{'buffer':0,'byteLength':32}],"
        "'accessors':[{'bufferView':0,'byteOffset':8,'type':'VEC3','componentType':5126,'count':2},"
        "{'bufferView':0,'type':'SCALAR','componentType':5126,'count':2}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[" POINTS "]}],'animations':[{'samplers':[{'input':1,'output':0}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
}

TEST(a_long_clip_costs_as_its_keys_do)
{
    write_ages(bed);
    assert_int_equal(run_capped(bed, "bake", "a.gltf", "--max-error", "1mm", "-o", "out"), 0);
    assert_int_equal(run_capped(bed, "convert", "a.gltf", "--pack", "fast", "-o", "a.sinew"), 0);
    assert_contains(bed->out, "keyed");

    write_zeros(bed, "60000000", 1, 1);
    assert_int_equal(rename(bed_path(bed, "a.gltf"), bed_path(bed, "out/mesh.glb")), 0);
    assert_refused(bed, "(max_expansion)", "info", "out");
}

TEST(counts_that_multiply)
{
#define FBX(definitions, objects, links)                                                           \
    "; FBX 7.4.0 project file\nDefinitions: {\n" definitions "}\nObjects: {\n" objects             \
    "}\nConnections: {\n" links "}\n"
    bed_write_text(
        bed, "a.fbx",
        FORMAT(bed,
               FBX("",
                   "Model: 1,\"\",\"\"\nAnimationStack: 2,\"\",\"\"\nAnimationLayer: "
                   "3,\"\",\"\"\nAnimationCurveNode: 4,\"\",\"\"\n",
                   "C: \"OO\",1,0\n%s"),
               repeat(bed, "C: \"OO\",3,2\nC: \"OO\",4,3\nC: \"OP\",4,1,\"Lcl Translation\"\n", "",
                      1000)));
    assert_refused(bed, "(max_expansion)", "info", "a.fbx");
    bed_write_text(
        bed, "a.fbx",
        FORMAT(
            bed,
            FBX("ObjectType: \"Model\" {\nPropertyTemplate: \"\" {\nProperties70: {\n%s}\n}\n}\n",
                "%s", ""),
            repeat(bed, "P: \"a\"\n", "", 20000), repeat(bed, "Model: +,\"\",\"\"\n", "", 5000)));
    assert_refused(bed, "the template of its Model objects", "info", "a.fbx");

    /* A vertex with no weight follows its own node, so each part needs its own copy of the skin. */
    bed_write(bed, "a.bin", (const uint16_t[32]){999, [12] = 65535}, 64);
    write_gltf(bed,
               FORMAT(bed,
                      "'buffers':[{'uri':'a.bin','byteLength':64}],'bufferViews':[{'buffer':0,'"
                      "byteLength':64}],"
                      "'accessors':[{'type':'VEC3','componentType':5126,'count':2},{'bufferView':0,"
                      "'type':'VEC4','componentType':5123,'count':2},"
                      "{'bufferView':0,'byteOffset':24,'type':'VEC4','componentType':5123,'"
                      "normalized':true,'count':2}],"
                      "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'"
                      "WEIGHTS_0':2}}]}],"
                      "'skins':[{'joints':[%s]}],'nodes':[%s]",
                      repeat(bed, "@", ",", 1000), repeat(bed, "{'mesh':0,'skin':0}", ",", 1000)));
    assert_refused(bed, "matrices pass the limit", "info", "a.gltf", "--limits", "max_joints=1e5");
}

/* One of 200 joints drifts for ten minutes. Its poses at every frame would take 144 MB. */
TEST(a_sinew_file_may_swell_as_far_as_it_was_packed)
{
    enum { KEYS = 18000, JOINTS = 200 };
    float *times = SINEW_NEW(bed->arena, float, KEYS);
    for (int key = 0; key < KEYS; key++)
        times[key] = (float)key / 30;
    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_joint joint = sinew_joint_defaults();
    joint.rest.translation.y = 1;
    for (int i = 0; i < JOINTS; i++)
        joint.parent = assert_added(bed, sinew_scene_add_joint(scene, &joint));
    sinew_vec3 *places = SINEW_NEW(bed->arena, sinew_vec3, KEYS);
    for (int key = 0; key < KEYS; key++)
        places[key].x = times[key];
    const sinew_track track = {sizeof track, SINEW_TRANSLATION, 0, SINEW_LINEAR, KEYS,
                               times,        &places->x};
    const sinew_clip_info info = sinew_clip_defaults();
    assert_added(bed, sinew_scene_add_clip(scene, &info, &track, 1));
    sinew_model *packed = sinew_scene_pack(bed->context, scene, NULL);
    assert_ok(bed,
              packed && sinew_model_save(bed->context, packed, bed_path(bed, "a.sinew"), NULL));
    assert_int_equal(sinew_clip_describe_storage(sinew_model_clip(packed, 0))->packing,
                     SINEW_PACK_SMALL);
    assert_int_equal(
        run_capped(bed, "convert", "a.sinew", "--limits", "max_expansion=1", "-o", "a.glb"), 0);
    sinew_model_destroy(packed);
    sinew_scene_destroy(scene);
}

TEST(bakes_and_graphs_of_absurd_size)
{
    assert_refused(bed, "(max_bytes)", "bake", SINEW_DEMO, "--mode", "vertex", "--rate", "9999",
                   "-o", "out");
    assert_false(bed_exists(bed, "out"));

    write_ages(bed);
    assert_refused(bed, "(max_bytes)", "bake", "a.gltf", "--rate", "30", "-o", "out");
    assert_refused(bed, "(max_keys)", "convert", "a.gltf", "--bake-step", "0.01", "-o", "out.glb");

    char *graph =
        FORMAT(bed, "{\"version\":1,\"root\":\"n0\",\"nodes\":{%s,\"n50\":{\"clip\":\"walk\"}}}",
               repeat(bed, "\"n@\":{\"type\":\"lerp\",\"from\":\"n+\",\"to\":\"n+\"}", ",", 50));
    assert_refused(bed, "32768", "pose", SINEW_DEMO, "--graph",
                   bed_write_text(bed, "a.json", graph), "-o", "a.obj");
}

TEST(each_limit_can_be_changed)
{
    static const char *const names[] = {"max_bytes", "max_vertices", "max_joints", "max_keys",
                                        "max_depth"};
    for (size_t i = 0; i < SINEW_COUNT(names); i++)
        assert_refused(bed, FORMAT(bed, "(%s)", names[i]), "info", SINEW_DEMO, "--limits",
                       FORMAT(bed, "max_expansion=1,%s=2", names[i]));
    assert_refused(bed, "(max_vertices)", "info", write_zeros(bed, "50000", 1, 2000), "--limits",
                   "max_expansion=1e9");

    static const char *const wrong[] = {"max_keys", "max_keys=",   "max_keys=0", "max_keys=1.5",
                                        "keys=1",   "max_keys=1,", "max_keys=1k"};
    for (size_t i = 0; i < SINEW_COUNT(wrong); i++)
        assert_int_equal(bed_run(bed, "info", SINEW_DEMO, "--limits", wrong[i]), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(vertices_that_are_only_claimed),
        BED_TEST(frames_that_are_only_claimed),
        BED_TEST(a_deflated_array_of_a_gigabyte),
        BED_TEST(a_png_of_a_billion_pixels),
        BED_TEST(compressed_meshes_that_claim_too_much),
        BED_TEST(xml_entities_and_nodes_that_double),
        BED_TEST(nesting),
        BED_TEST(a_long_clip_costs_as_its_keys_do),
        BED_TEST(counts_that_multiply),
        BED_TEST(a_sinew_file_may_swell_as_far_as_it_was_packed),
        BED_TEST(bakes_and_graphs_of_absurd_size),
        BED_TEST(each_limit_can_be_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
