#include "fixture.h"

#include <ctype.h>

/* clang-format off */

/* A bone that slides 4 along X in 2 seconds, and carries a triangle whose first corner a blend
 * shape holds half of 2 along Y. */
static const char objects[] =
    MODEL(1, "bone", "") MODEL(2, "body", "")
    TRIANGLE(3, "LayerElementUV: 0 { MappingInformationType: 'ByVertice'\nUV: 0,0,1,0,0,1 }\n")
    OBJECT("Deformer", 4, "", "Skin", "")
    OBJECT("Deformer", 5, "", "Cluster", "Indexes: *3 { a: 0,1,2 }\nWeights: *3 { a: 1,1,1 }\n"
           "Transform: *16 { a: 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,-1e+1,1 }\n")
    OBJECT("Deformer", 6, "", "BlendShape", "")
    OBJECT("Deformer", 7, "lift", "BlendShapeChannel", "DeformPercent: 50\n")
    OBJECT("Geometry", 8, "up", "Shape", "Indexes: *1 { a: 0 }\nVertices: *3 { a: 0,2,0 }\n")
    OBJECT("Material", 9, "paint", "", "")
    MODEL(12, "tip", P("InheritType", "2"))
    TAKE("0", S2) CURVE(10, 11, KEYS("0," S2, "0,4") "Post-Extrapolation: { Type: M }\n")
    CURVE(13, 14, KEYS("0," S2, "1,3"));
static const char links[] =
    LINK(1, 0) LINK(2, 0) LINK(3, 2) LINK(4, 3) LINK(5, 4) LINK(1, 5) LINK(6, 3) LINK(7, 6)
    LINK(8, 7) LINK(9, 2) LINK(12, 1) TAKE_LINKS
    CURVE_LINKS(10, 11, "d|X", 91, 1, "Lcl Translation")
    CURVE_LINKS(13, 14, "d|X", 91, 1, "Lcl Scaling");

/* The same motion in version 6, by keys of each kind. */
static const char version_6[] =
    "FBXHeaderExtension: { FBXVersion: 6100 }\n"
    "Objects: {\n"
    "Model: 'Model::bone', 'Limb' { Properties60: {\n"
    "  Property: 'Lcl Translation', 'Lcl Translation', 'A+', 0,0,-10 } }\n"
    "Model: 'Model::body', 'Mesh' { Properties60: { Property: 'lift', 'Number', 'A+', 0 }\n"
    "  Vertices: 2,0,0,0,1,0\n,0,0,1\nPolygonVertexIndex: 0,1,-3\n"
    "  Shape: 'lift' { Indexes: 0\nVertices: 0,2,0 } }\n"
    "Deformer: 'Deformer::skin', 'Skin' { }\n"
    "Deformer: 'SubDeformer::cluster', 'Cluster' { Indexes: 0,1,2\nWeights: 1,1,1\n"
    "  Transform: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }\n"
    "GlobalSettings: { Properties60: { Property: 'UnitScaleFactor', 'double', '', 100 } }\n"
    "}\nConnections: {\n"
    "Connect: 'OO', 'Model::bone', 'Model::Scene'\nConnect: 'OO', 'Model::body', 'Model::Scene'\n"
    "Connect: 'OO', 'Deformer::skin', 'Model::body'\n"
    "Connect: 'OO', 'SubDeformer::cluster', 'Deformer::skin'\n"
    "Connect: 'OO', 'Model::bone', 'SubDeformer::cluster'\n"
    "}\nTakes: { Take: 'take' { LocalTime: 0," S2 "\n"
    "Model: 'Model::bone' { Channel: 'Transform' { Channel: 'T' {\n"
    "  Channel: 'X' { KeyVer: 4005\nKey: 0,0,U,s,2,2,a,0.25,0.5," S2 ",4,L }\n"
    "  Channel: 'Z' { KeyVer: 4005\nKey: 0,-9,U,a,n," S2 ",-11,U,a,n }\n"
    "  Channel: 'Y' { KeyVer: 4005\nKey: 0,7,C,n," S2 ",0,C,s } } } }\n"
    "Model: 'Model::body' { Channel: 'lift' { Key: 0,0,L," S2 ",100,L } } } }\n";

/* clang-format on */

static void check_sample(test_bed *bed, sinew_bytes bytes)
{
    loaded file = fbx_load_bytes(bed, bytes);
    assert_vec3_near(fbx_vertex(bed, file, 1, 0, 0), 4, 1, -10, 1e-5);
    assert_string_equal(sinew_clip_describe(sinew_scene_clip(file.scene, 0))->name, "take");
    assert_no_warning(bed);
    fbx_unload(file);
}

TEST(reads_text_and_every_binary_form)
{
    const char *text = fbx_text(bed, "", objects, links);
    check_sample(bed, text_bytes(text));
    for (int i = 0; i < 8; i++)
        check_sample(bed, fbx_binary(bed, text, (binary_form){i & 1 ? 7500 : 7400, i & 2, i & 4}));
}

TEST(reads_version_6)
{
    const char *text = fbx_quote(bed, version_6);
    check_sample(bed, text_bytes(text));
    check_sample(bed, fbx_binary(bed, text, (binary_form){6100}));
}

TEST(takes_any_case_and_white_space)
{
    const char *text = fbx_text(bed, "", objects, links);
    char *changed = SINEW_NEW(bed->arena, char, 5 * strlen(text)), *to = changed;
    to = stpcpy(to, "\xEF\xBB\xBF");
    for (bool quoted = false; *text; text++) {
        quoted ^= *text == '"';
        if (*text == '\n')
            to = stpcpy(to, "\r\n\r\n\t");
        else
            *to++ = (char)(quoted ? *text : toupper(*text));
    }
    check_sample(bed, text_bytes(changed));
}

TEST(unescapes_names)
{
    loaded file = fbx_load(bed, MODEL(1, "a &quot;b&quot;; c::d", ""), LINK(1, 0));
    assert_string_equal(sinew_scene_joint(file.scene, 1)->name, "a \"b\"; c::d");
    fbx_unload(file);
}

TEST(gives_the_line_of_bad_text)
{
    fbx_refuse(bed, text_bytes("Objects: {\n\nA: \"b }"), "line 3: a string has no closing quote");
    fbx_refuse(bed, text_bytes("Objects: {\nA: 1, @ }"), "line 2: a value cannot begin");
    fbx_refuse(bed, text_bytes("Objects: {\nA: 1"), "cut short within \"Objects\"");
    fbx_refuse(bed, text_bytes("Objects: { }\n}"), "line 2: a name and a colon");
    fbx_refuse(bed, text_bytes("Other: 1"), "no Objects");
    fbx_refuse(bed, text_bytes("FBXHeaderExtension: { FBXVersion: 5800 }"), "version 5800");

    char *deep = SINEW_NEW(bed->arena, char, 3 * 2000 + 1), *to = deep;
    for (int i = 0; i < 2000; i++)
        to = stpcpy(to, "A:{");
    fbx_refuse(bed, text_bytes(deep), "levels of nesting");
}

TEST(refuses_bad_binary)
{
    const char *text = fbx_text(bed, "", objects, links);
    sinew_bytes file = fbx_binary(bed, text, (binary_form){7400, .deflated = true});
    fbx_refuse(bed, (sinew_bytes){file.data, file.size - 1}, "the file is cut short");

    uint8_t *copy = SINEW_COPY(bed->arena, file.data, file.size), *count = copy;
    while (memcmp(count, "Verticesd", 9) != 0)
        count++;
    count += 9;
    count[0]++;
    fbx_refuse(bed, (sinew_bytes){copy, file.size}, "Vertices: it does not inflate to its 10");
    count[3] = 0x10;
    fbx_refuse(bed, (sinew_bytes){copy, file.size}, "cannot hold 268435466 numbers");
    copy[20] = ' ';
    fbx_refuse(bed, (sinew_bytes){copy, file.size}, "saved as text");
}

TEST(survives_damage)
{
    const char *text = fbx_text(bed, "", objects, links), *old = fbx_quote(bed, version_6);
    bed_damage(bed, text_bytes(text), "a.fbx");
    bed_damage(bed, fbx_binary(bed, text, (binary_form){7500, .deflated = true}), "a.fbx");
    bed_damage(bed, text_bytes(old), "a.fbx");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(reads_text_and_every_binary_form),
        BED_TEST(reads_version_6),
        BED_TEST(takes_any_case_and_white_space),
        BED_TEST(unescapes_names),
        BED_TEST(gives_the_line_of_bad_text),
        BED_TEST(refuses_bad_binary),
        BED_TEST(survives_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
