/* meshopt and Draco, on data from those libraries' own encoders. */
#include "formats/gltf/document.h"

#ifdef SINEW_HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>

/* A view of `size` bytes that is nowhere but in its compressed form. */
static void add_packed(document *d, const uint8_t *packed, size_t size, const char *members)
{
    add_view(d, packed, size,
             sinew_arena_format(d->bed->arena,
                                ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':"
                                "%zu,'byteLength':%zu,%s}}",
                                d->data.bytes.count, size, members));
}

#define PACKED_MESH                                                                                \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':1,'NORMAL':2},'"      \
    "indices':3}]}]"

static document packed_document(test_bed *bed, uint8_t version, const char *position_members)
{
    const float positions[] = {0, 0, 7, 1, 0, 0, 0, 1, 0},
                normals[] = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0};
    uint8_t packed[1024];
    int8_t octahedral[12];
    document d = document_begin(bed);
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, positions, 3, 12);
    packed[0] |= version;
    add_packed(&d, packed, size, position_members);
    meshopt_encodeFilterOct(octahedral, 3, 4, 8, normals);
    add_packed(&d, packed, meshopt_encodeVertexBuffer(packed, sizeof packed, octahedral, 3, 4),
               "'mode':'ATTRIBUTES','filter':'OCTAHEDRAL','count':3,'byteStride':4");
    add_packed(&d, packed,
               meshopt_encodeIndexBuffer(packed, sizeof packed, (const unsigned[]){0, 1, 2}, 3),
               "'mode':'TRIANGLES','count':3,'byteStride':2");
    add_accessor(&d, "'bufferView':1,'type':'VEC3','componentType':5126,'count':3");
    add_accessor(&d,
                 "'bufferView':2,'type':'VEC3','componentType':5120,'normalized':true,'count':3");
    add_accessor(&d, "'bufferView':3,'type':'SCALAR','componentType':5123,'count':3");
    return d;
}
#endif

TEST(meshopt_views_decode_and_an_unknown_codec_is_refused_by_name)
{
#ifdef SINEW_HAVE_MESHOPTIMIZER
    const char *positions = "'mode':'ATTRIBUTES','count':3,'byteStride':12";
    document d = packed_document(bed, 0, positions);
    sinew_scene *scene = document_scene(&d, PACKED_MESH);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    assert_vec3_near(mesh->positions[0], 0, 0, 7, 0);
    assert_vec3_near(mesh->normals[0], 1, 0, 0, 1e-6);
    assert_int_equal(mesh->indices[0] + mesh->indices[1] + mesh->indices[2], 3);
    sinew_scene_destroy(scene);
    bed_damage(bed, document_glb(&d, PACKED_MESH), "packed.glb");

    d = packed_document(bed, 9, positions);
    assert_contains(document_error(&d, PACKED_MESH), "version 9 of the vertex codec");
    d = packed_document(bed, 0, "'mode':'ATTRIBUTES','count':3,'byteStride':13");
    assert_contains(document_error(&d, PACKED_MESH), "a stride of 13 do not suit");
#else
    print_message("skipped: built without meshoptimizer\n");
    skip();
#endif
}

TEST(a_draco_primitive_decodes)
{
    bed_write_text(bed, "in.obj", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3\n");
    if (bed_run_words(bed, (const char *[]){"draco_encoder", "-i", "in.obj", "-o", "out.drc", "-qp",
                                            "0", NULL}) != 0) {
        print_message("skipped: draco_encoder is not installed (Debian's draco package)\n");
        skip();
    }
    sinew_bytes packed = bed_read(bed, bed_path(bed, "out.drc"));
    document d = document_begin(bed);
    add_view(&d, packed.data, packed.size, "");
    add_accessor(&d, "'type':'VEC3','componentType':5126,'count':3");
#define DRACO_MESH(view, id)                                                                       \
    "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':1},"                  \
    "'extensions':{'KHR_draco_mesh_compression':{'bufferView':" #view                              \
    ",'attributes':{'POSITION':" #id "}}}}]}]"
#ifdef SINEW_HAVE_DRACO
    sinew_scene *scene = document_scene(&d, DRACO_MESH(1, 0));
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    const uint32_t *corners = mesh->indices;
    assert_vec3_near(triangle_normal(mesh->positions[corners[0]], mesh->positions[corners[1]],
                                     mesh->positions[corners[2]]),
                     0, 0, 2, 1e-6);
    sinew_scene_destroy(scene);
    assert_contains(document_error(&d, DRACO_MESH(1, 5)), "Draco's attribute 5 is absent");
    assert_contains(document_error(&d, DRACO_MESH(0, 0)), "Draco cannot decode it");
#else
    assert_contains(document_error(&d, DRACO_MESH(1, 0)), "libdraco-dev");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(meshopt_views_decode_and_an_unknown_codec_is_refused_by_name),
        BED_TEST(a_draco_primitive_decodes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
