#include "fixture.h"

/* clang-format off */
#define ELEMENT(name, mapping, reference, lists)                                                   \
    "LayerElement" name " {\nMappingInformationType: '" mapping "'\n"                              \
    "ReferenceInformationType: '" reference "'\n" lists "}\n"
#define CLUSTER(id, points, weights)                                                               \
    OBJECT("Deformer", id, "", "Cluster", "Indexes: " points "\nWeights: " weights "\n"            \
           "Transform: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1\n")
#define SHAPE(id, name, points, offsets)                                                           \
    OBJECT("Geometry", id, name, "Shape", "Indexes: " points "\nVertices: " offsets "\n")
#define BLEND_SHAPE(channel)                                                                       \
    MODEL(1, "a", "") TRIANGLE(2, "") OBJECT("Deformer", 3, "", "BlendShape", "")                  \
    OBJECT("Deformer", 4, "smile", "BlendShapeChannel", channel)
#define BLEND_SHAPE_LINKS LINK(1, 0) LINK(2, 1) LINK(3, 2) LINK(4, 3)

static const char decorated[] = MODEL(1, "a", "") TRIANGLE(2,
    ELEMENT("Normal: 0", "AllSame", "Direct", "Normals: 0,0,1\n")
    ELEMENT("Tangent: 0", "ByPolygon", "Direct", "Tangents: 1,0,0\n")
    ELEMENT("Binormal: 0", "ByPolygon", "Direct", "Binormals: 0,-1,0\n")
    ELEMENT("Color: 0", "ByVertice", "Direct", "Colors: 1,0,0,1, 0,1,0,0.5, 0,0,1,1\n")
    ELEMENT("UV: 1", "AllSame", "Direct", "UV: 9,1\n")
    ELEMENT("UV: 0", "ByPolygonVertex", "IndexToDirect", "UV: 0,0, 0.5,0.25\nUVIndex: 1,0,-1\n"));

static const char two_materials[] =
    MODEL(1, "a", "") MODEL(2, "b", "") MODEL(3, "c", "")
    OBJECT("Geometry", 4, "", "Mesh", "Vertices: 0,0,0, 1,0,0, 1,1,0, 0,1,0, 2,0,0\n"
           "PolygonVertexIndex: 0,1,2,-4, 1,4,-3\n"
           ELEMENT("Material: 0", "ByPolygon", "IndexToDirect", "Materials: 1,0\n"))
    OBJECT("Material", 5, "red", "", "") OBJECT("Material", 6, "blue", "", "")
    OBJECT("Deformer", 7, "", "BlendShape", "") OBJECT("Deformer", 8, "s", "BlendShapeChannel", "")
    SHAPE(9, "", "1", "0,0,1");
static const char two_materials_links[] =
    LINK(4, 1) LINK(4, 2) LINK(4, 3) LINK(5, 1) LINK(6, 1) LINK(5, 2) LINK(6, 2) LINK(5, 3)
    LINK(7, 4) LINK(8, 7) LINK(9, 8);

static const char two_skins[] =
    MODEL(1, "a", P("Lcl Translation", "0,0,9") P("GeometricScaling", "2,2,2")) TRIANGLE(2, "")
    MODEL(3, "left", P("Lcl Translation", "4,0,0")) MODEL(4, "up", P("Lcl Translation", "0,8,0"))
    OBJECT("Deformer", 5, "", "Skin", "") OBJECT("Deformer", 6, "", "Skin", "")
    CLUSTER(7, "0,1", "3,1") CLUSTER(8, "0", "1");
static const char two_skins_links[] =
    LINK(2, 1) LINK(5, 2) LINK(6, 2) LINK(7, 5) LINK(8, 6) LINK(3, 7) LINK(4, 8);

/* The first vertex is shared by a still joint and one that has made a quarter turn. */
#define TWISTED(skin)                                                                              \
    MODEL(1, "a", "") TRIANGLE(2, "") MODEL(3, "turned", P("Lcl Rotation", "0,0,90"))              \
    OBJECT("Deformer", 5, "", "Skin", skin) CLUSTER(7, "0,1", "0.5,1") CLUSTER(8, "0", "0.5")
static const char twisted_links[] = LINK(2, 1) LINK(5, 2) LINK(7, 5) LINK(8, 5) LINK(1, 7) LINK(3, 8);

/* The channel runs from -50 to 150 in four seconds. */
static const char in_betweens[] =
    BLEND_SHAPE("FullWeights: 50,100\n") SHAPE(5, "half", "0", "0,1,0") SHAPE(6, "", "0", "0,0,1")
    TAKE("0", S4) CURVE(10, 11, KEYS("0," S4, "-50,150"));
static const char in_betweens_links[] = BLEND_SHAPE_LINKS LINK(5, 4) LINK(6, 4) TAKE_LINKS
    CURVE_LINKS(10, 11, "d|DeformPercent", 91, 4, "DeformPercent");

static const char driven_twice[] =
    BLEND_SHAPE("FullWeights: 100,50\n") SHAPE(5, "", "0,1", "0,0,1, 0,0,1")
    TAKE("0", S1) CURVE(10, 11, KEYS("0," S1, "0,100")) CURVE(12, 13, KEYS("0," S1, "0,100"));
static const char driven_twice_links[] = BLEND_SHAPE_LINKS LINK(5, 4) TAKE_LINKS
    CURVE_LINKS(10, 11, "d|DeformPercent", 91, 4, "DeformPercent")
    CURVE_LINKS(12, 13, "d|smile", 91, 2, "smile");
/* clang-format on */

TEST(maps_layer_elements)
{
    loaded file = fbx_load(bed, decorated, LINK(2, 1));
    const sinew_geometry *mesh = sinew_scene_mesh(file.scene, 0);
    assert_vec3_near(mesh->normals[2], 0, 0, 1, 0);
    assert_near(mesh->tangents[1].x, 1, 0);
    assert_near(mesh->tangents[1].w, -1, 0);
    assert_near(mesh->colors[1].w, 0.5, 0);
    assert_near(mesh->uvs[0][0].x, 0.5, 0);
    assert_near(mesh->uvs[0][0].y, 0.75, 0);
    assert_near(mesh->uvs[1][2].x, 9, 0);
    assert_no_warning(bed);
    fbx_unload(file);
}

TEST(instances_share_meshes_and_channels)
{
    loaded file = fbx_load(bed, two_materials, two_materials_links);
    const sinew_counts *counts = sinew_scene_counts(file.scene);
    assert_int_equal(counts->meshes, 3);
    assert_int_equal(counts->parts, 5);
    assert_int_equal(counts->materials, 2);
    assert_int_equal(counts->channels, 1);
    const sinew_geometry *quad = sinew_scene_mesh(file.scene, 0);
    assert_int_equal(quad->index_count, 6);
    assert_string_equal(sinew_scene_material(file.scene, quad->material)->name, "blue");
    assert_int_equal(sinew_scene_mesh(file.scene, 2)->index_count, 9);
    fbx_unload(file);
}

TEST(a_geometric_transform_spares_the_children)
{
    loaded file = fbx_load(
        bed, MODEL(1, "a", P("GeometricTranslation", "0,5,0")) TRIANGLE(2, "") MODEL(3, "b", ""),
        LINK(2, 1) LINK(3, 1));
    assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 0), 1, 5, 0, 1e-6);
    assert_vec3_near(fbx_point(bed, file, AT_REST, "b", 0, 0, 0), 0, 0, 0, 0);
    fbx_unload(file);
}

TEST(merges_skins)
{
    loaded file = fbx_load(bed, two_skins, two_skins_links);
    assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 0), 2 + 3, 2, 0, 1e-6);
    assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 1), 4, 2, 0, 1e-6);
    assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 2), 0, 0, 9 + 2, 1e-6);
    assert_no_warning(bed);
    fbx_unload(file);
}

TEST(skins_by_the_named_method)
{
    static const char *const files[] = {
        TWISTED("SkinningType: 'Linear'"),
        TWISTED("SkinningType: 'Blend'\nIndexes: 0\nBlendWeights: 0.5"),
        TWISTED("SkinningType: 'DualQuaternion'"),
    };
    for (int i = 0; i < 3; i++) {
        loaded file = fbx_load(bed, files[i], twisted_links);
        double reach = 0.5 + (sqrt(0.5) - 0.5) * i / 2;
        assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 0), reach, reach, 0, 1e-6);
        fbx_unload(file);
    }
}

TEST(repairs_a_broken_cluster)
{
    loaded file =
        fbx_load(bed,
                 MODEL(1, "a", "") TRIANGLE(2, "") MODEL(3, "b", P("Lcl Translation", "4,0,0"))
                     OBJECT("Deformer", 5, "", "Skin", "")
                         OBJECT("Deformer", 7, "", "Cluster", "Indexes: 0,3\nWeights: 1,1"),
                 LINK(2, 1) LINK(5, 2) LINK(7, 5) LINK(3, 7));
    assert_vec3_near(fbx_vertex(bed, file, AT_REST, 0, 0), 1, 0, 0, 1e-6);
    assert_warned(bed, "bound in the stored pose");
    assert_warned(bed, "1 weight or offset names no vertex");
    fbx_unload(file);
}

TEST(moves_through_in_betweens)
{
    loaded file = fbx_load(bed, in_betweens, in_betweens_links);
    assert_vec3_near(fbx_vertex(bed, file, 0, 0, 0), 1, -1, 0, 1e-4);
    assert_vec3_near(fbx_vertex(bed, file, 1.5f, 0, 0), 1, 0.5, 0, 1e-4);
    assert_vec3_near(fbx_vertex(bed, file, 2.5f, 0, 0), 1, 0.5, 0.5, 1e-4);
    assert_vec3_near(fbx_vertex(bed, file, 4, 0, 0), 1, -1, 2, 1e-4);
    assert_near(bed_channel(bed, file.model, 0, 2, "half"), 1, 1e-4);
    assert_near(bed_channel(bed, file.model, 0, 3, "smile"), 1, 1e-4);
    fbx_unload(file);
}

TEST(reads_shapes_as_blender_writes_them)
{
    loaded file = fbx_load(bed, driven_twice, driven_twice_links);
    assert_near(fbx_vertex(bed, file, 0.5f, 0, 0).z, 0.5, 1e-6);
    assert_near(fbx_vertex(bed, file, 0.5f, 0, 1).z, 0.25, 1e-6);
    assert_no_warning(bed);
    fbx_unload(file);
}

TEST(refuses_a_corner_with_no_point)
{
    const char *objects = MODEL(1, "a", "")
        OBJECT("Geometry", 2, "", "Mesh", "Vertices: 0,0,0\nPolygonVertexIndex: 0,0,-8");
    fbx_refuse(bed, text_bytes(fbx_text(bed, "", objects, LINK(2, 1))),
               "mesh \"a\": corner 2 names point 7 of 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(maps_layer_elements),
        BED_TEST(instances_share_meshes_and_channels),
        BED_TEST(a_geometric_transform_spares_the_children),
        BED_TEST(merges_skins),
        BED_TEST(skins_by_the_named_method),
        BED_TEST(repairs_a_broken_cluster),
        BED_TEST(moves_through_in_betweens),
        BED_TEST(reads_shapes_as_blender_writes_them),
        BED_TEST(refuses_a_corner_with_no_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
