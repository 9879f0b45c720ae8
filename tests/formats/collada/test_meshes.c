#include "document.h"

#include <stdio.h>

#define SHOW "<node id='n'><instance_geometry url='#g'/></node>"
#define VERTEX INPUT("VERTEX", "g-v", 0)

/* The corners of a square of side 4, then those of one of side 2 within it. */
static const char *make_squares(test_bed *bed, const char *primitives, const char *rest,
                                const char *nodes)
{
    return make_document(
        bed,
        sinew_arena_format(
            bed->arena, GEOMETRY("g", "0 0 0 4 0 0 4 4 0 0 4 0 1 1 0 3 1 0 3 3 0 1 3 0", "%s") "%s",
            primitives, rest),
        nodes);
}

/* Every triangle must face +Z. */
static double front_area(const sinew_geometry *mesh)
{
    double area = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
        float twice =
            triangle_normal(mesh->positions[at[0]], mesh->positions[at[1]], mesh->positions[at[2]])
                .z;
        assert_true(twice >= 0);
        area += twice / 2;
    }
    return area;
}

TEST(every_kind_of_face_covers_its_area_facing_front)
{
    const struct {
        const char *text;
        double area;
    } cases[] = {
        {"<triangles>" VERTEX "<p>0 1 2</p></triangles>", 8},
        {"<polylist>" VERTEX "<vcount>4 3</vcount><p>0 1 2 3 4 5 6</p></polylist>", 18},
        {"<polygons>" VERTEX "<p>0 1 4 3</p></polygons>", 4},
        {"<polygons>" VERTEX "<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph></polygons>", 12},
        {"<tristrips>" VERTEX "<p>0 1 3 2</p></tristrips>", 16},
        {"<trifans>" VERTEX "<p>0 1 2 3</p><p>4 5 6</p></trifans>", 18},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_scene *scene = read_document(bed, make_squares(bed, cases[i].text, "", SHOW));
        assert_ok(bed, scene);
        assert_near(front_area(sinew_scene_mesh(scene, 0)), cases[i].area, 0);
        sinew_scene_destroy(scene);
    }
    assert_no_warning(bed);
}

/* The corner that is nearest to the last hole lies behind a long slot. */
TEST(a_cut_to_a_hole_crosses_no_edge)
{
    const char *plate = GEOMETRY(
        "g",
        "0 0 0 20 0 0 20 20 0 0 20 0  4 9 0 5 9 0 5 10 0 4 10 0 "
        "6 1 0 7 1 0 7 19 0 6 19 0  8 9 0 9 9 0 9 10 0 8 10 0",
        "<polygons>" VERTEX
        "<ph><p>0 1 2 3</p><h>4 5 6 7</h><h>8 9 10 11</h><h>12 13 14 15</h></ph></polygons>");
    sinew_scene *scene = read_document(bed, make_document(bed, plate, SHOW));
    assert_ok(bed, scene);
    assert_near(front_area(sinew_scene_mesh(scene, 0)), 400 - 1 - 18 - 1, 0);
    sinew_scene_destroy(scene);
}

/* Each cell of a grid has a square hole at a random place. They come in no order, either way round.
 */
TEST(a_plate_with_many_holes_is_covered)
{
    enum { ROWS = 70, HOLES = ROWS * ROWS, CELL = 16, HOLE = 5, SIDE = ROWS * CELL, STRIDE = 1013 };
    char *points = SINEW_NEW(bed->arena, char, 64 * (HOLES + 1)), *p = points,
         *holes = SINEW_NEW(bed->arena, char, 64 * HOLES), *h = holes;
    uint64_t seed = 1;
    p += sprintf(p, "0 0 0 %d 0 0 %d %d 0 0 %d 0", SIDE, SIDE, SIDE, SIDE);
    for (uint32_t i = 0; i < HOLES; i++) {
        const uint32_t cell = i * STRIDE % HOLES, first = 4 * (i + 1), flip = 2 * (i % 2);
        const uint32_t x = cell % ROWS * CELL + 1 + random_below(&seed, CELL - HOLE - 1),
                       y = cell / ROWS * CELL + 1 + random_below(&seed, CELL - HOLE - 1);
        p += sprintf(p, " %u %u 0 %u %u 0 %u %u 0 %u %u 0", x, y, x + HOLE, y, x + HOLE, y + HOLE,
                     x, y + HOLE);
        h += sprintf(h, "<h>%u %u %u %u</h>", first, first + 1 + flip, first + 2, first + 3 - flip);
    }
    const char *plate = sinew_arena_format(
        bed->arena, GEOMETRY("g", "%s", "<polygons>" VERTEX "<ph><p>0 1 2 3</p>%s</ph></polygons>"),
        points, holes);
    sinew_scene *scene = read_document(bed, make_document(bed, plate, SHOW));
    assert_ok(bed, scene);
    assert_near(front_area(sinew_scene_mesh(scene, 0)), SIDE * SIDE - HOLES * HOLE * HOLE, 0);
    assert_no_warning(bed);
    sinew_scene_destroy(scene);
}

TEST(lines_stay_lines_and_instances_share_a_mesh)
{
    sinew_scene *scene =
        read_document(bed, make_squares(bed,
                                        "<lines>" VERTEX "<p>0 1</p></lines><linestrips>" VERTEX
                                        "<p>4 5 6</p></linestrips>",
                                        "", SHOW "<node><instance_node url='#n'/></node>"));
    assert_ok(bed, scene);
    assert_int_equal(sinew_scene_mesh(scene, 0)->topology, SINEW_LINES);
    assert_int_equal(sinew_scene_mesh(scene, 0)->index_count, 6);
    assert_int_equal(sinew_scene_counts(scene)->meshes, 1);
    assert_int_equal(sinew_scene_counts(scene)->parts, 2);
    sinew_scene_destroy(scene);
}

static const char *make_painted(test_bed *bed)
{
    bed_write_text(bed, "oak wood.png", "oak");
    return make_squares(
        bed,
        FLOATS("uv", 2, "0 0.25") "<triangles material='M'>" VERTEX INPUT(
            "TEXCOORD", "uv", 1) "<input semantic='TEXCOORD' source='#uv' offset='1' set='5'/><p>0 "
                                 "0 1 0 2 0</p></triangles>",
        "<image id='i'><init_from>file:///C:/art/oak%20wood.png</init_from></image>"
        "<image id='j'><init_from><hex>4a 4B</hex></init_from></image>"
        "<effect id='e'><profile_COMMON><newparam "
        "sid='f'><surface><init_from>i</init_from></surface></newparam>"
        "<newparam "
        "sid='s'><sampler2D><source>f</source><wrap_s>MIRROR</wrap_s></sampler2D></newparam>"
        "<newparam sid='t'><sampler2D><instance_image url='#j'/></sampler2D></newparam>"
        "<technique><phong><emission><texture texture='t'/></emission><diffuse><texture "
        "texture='s' texcoord='UV'/></diffuse>"
        "<shininess><float>30</float></shininess><transparent opaque='RGB_ZERO'><color>.5 .5 .5 "
        "1</color></transparent>"
        "<transparency><float>0.5</float></transparency></phong></technique></profile_COMMON></"
        "effect>"
        "<material id='g' name='oak'><instance_effect url='#e'/></material>",
        "<node><instance_geometry url='#g'><bind_material><technique_common><instance_material "
        "symbol='M' target='#g'>"
        "<bind_vertex_input semantic='UV' "
        "input_set='5'/></instance_material></technique_common></bind_material></"
        "instance_geometry></node>");
}

TEST(materials_of_both_versions_reach_their_images)
{
    sinew_scene *scene = read_document(bed, make_painted(bed));
    assert_ok(bed, scene);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    const sinew_material *oak = sinew_scene_material(scene, mesh->material);
    assert_near(mesh->uvs[1][0].y, 0.75, 0);
    assert_string_equal(oak->name, "oak");
    assert_near(oak->metallic, 0, 0);
    assert_near(oak->roughness, 0.5, 1e-6);
    assert_near(oak->base_color.w, 0.75, 1e-6);
    assert_int_equal(oak->alpha, SINEW_ALPHA_BLEND);
    assert_int_equal(oak->maps[SINEW_MAP_BASE_COLOR].uv_set, 1);
    assert_int_equal(oak->maps[SINEW_MAP_BASE_COLOR].wrap_u, SINEW_WRAP_MIRROR);
    assert_memory_equal(sinew_scene_image(scene, oak->maps[SINEW_MAP_BASE_COLOR].image)->file.data,
                        "oak", 3);
    assert_memory_equal(sinew_scene_image(scene, oak->maps[SINEW_MAP_EMISSIVE].image)->file.data,
                        "JK", 2);
    assert_no_warning(bed);
    sinew_scene_destroy(scene);
}

static const char *make_morph(test_bed *bed, const char *method)
{
    return sinew_arena_format(
        bed->arena,
        TRIANGLE("g", "1 0 0 0 1 0 0 0 1") TRIANGLE(
            "wide",
            "3 0 0 0 1 0 0 0 1") "<controller id='m'><morph source='#g' method='%s'>" NAMES("m-t",
                                                                                            "wide")
            FLOATS("m-w", 1, "0.5") "<targets>" INPUT("MORPH_TARGET", "m-t", 0)
                INPUT("MORPH_WEIGHT", "m-w", 0) "</targets></morph></controller>%s",
        method, make_animation(bed, "a", "m-w(0)", "0 1", 1, "0 2", "LINEAR", NULL));
}

TEST(morphs_follow_their_method)
{
    sinew_model *model = load_document(bed, make_morph(bed, "RELATIVE"),
                                       "<node><instance_controller url='#m'/></node>");
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 0).position, 2.5, 0, 0, 1e-6);
    sinew_model_destroy(model);
    model = load_document(bed, make_morph(bed, "NORMALIZED"), SHOW); /* as Blender writes it */
    assert_vec3_near(bed_vertex(bed, model, SINEW_NONE, 0, 0, 0).position, 2, 0, 0, 1e-6);
    assert_vec3_near(bed_vertex(bed, model, 0, 1, 0, 0).position, 5, 0, 0, 1e-6);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

/* Vertex 0 follows the bone, vertex 1 half follows it, and vertex 2 has no weights. */
static const char *make_skinned(test_bed *bed)
{
    return make_document(
        bed,
        sinew_arena_format(
            bed->arena,
            "%s<controller id='k'><skin source='#m'><bind_shape_matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 "
            "0 1</bind_shape_matrix>" NAMES("k-j", "bone")
                FLOATS("k-m", 16, "1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 1")
                    FLOATS("k-w", 1, "1 0.5") "<joints>" INPUT("JOINT", "k-j", 0)
                        INPUT("INV_BIND_MATRIX", "k-m",
                              0) "</joints><vertex_weights>" INPUT("JOINT", "k-j", 0)
                            INPUT("WEIGHT", "k-w", 1) "<vcount>1 2 0</vcount><v>0 0 0 1 -1 "
                                                      "1</v></vertex_weights></skin></controller>",
            make_morph(bed, "NORMALIZED")),
        "<node id='other' sid='bone'/><node id='own' sid='bone'><translate>0 5 0</translate></node>"
        "<node><translate>9 9 9</translate><instance_controller "
        "url='#k'><skeleton>#own</skeleton></instance_controller></node>");
}

TEST(a_skin_follows_its_own_skeleton_after_its_morph)
{
    sinew_model *model = bed_load(bed, bed_write_text(bed, "a.dae", make_skinned(bed)));
    assert_vec3_near(bed_vertex(bed, model, 0, 0.5f, 0, 0).position, 6, 4, 0, 1e-5);
    assert_vec3_near(bed_vertex(bed, model, 0, 0.5f, 0, 1).position, 0, 4, 0, 1e-5);
    assert_vec3_near(bed_vertex(bed, model, 0, 0.5f, 0, 2).position, 0, 0, 2, 1e-5);
    assert_no_warning(bed);
    sinew_model_destroy(model);
}

TEST(faults_give_their_line)
{
    const char *const cases[][2] = {
        {"<triangles>" VERTEX "<p>0 1 8</p></triangles>",
         "line 2: <p>: index 2 names row 8 of \"g-p\", which has 8"},
        {"<triangles>" VERTEX "<p>0 1</p></triangles>",
         "whole triangles cannot be made of 2 corners"},
        {"<polylist>" VERTEX "<vcount>4</vcount><p>0 1 2</p></polylist>",
         "adds up to 4 corners, but it has 3"},
        {"<lines>" VERTEX INPUT("NORMAL", "lost", 0) "<p>0 1</p></lines>",
         "there is no source \"#lost\""},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        assert_null(read_document(bed, make_squares(bed, cases[i][0], "", SHOW)));
        assert_error(bed, cases[i][1]);
    }
}

TEST(damage_is_survived)
{
    const char *const texts[] = {make_skinned(bed), make_painted(bed)};
    for (size_t i = 0; i < SINEW_COUNT(texts); i++)
        bed_damage(bed, (sinew_bytes){(const uint8_t *)texts[i], strlen(texts[i])}, "a.dae");
}

TEST(a_second_set_of_colours_is_a_warning)
{
    sinew_model_destroy(
        load_document(bed,
                      GEOMETRY("g", "0 0 0 1 0 0 0 1 0",
                               "<triangles>" INPUT("VERTEX", "g-v", 0) INPUT("COLOR", "g-p", 0)
                                   INPUT("COLOR", "g-p", 0) "<p>0 1 2</p></triangles>"),
                      "<node><instance_geometry url='#g'/></node>"));
    assert_warned(bed, "a set of colours beyond the first is left out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(every_kind_of_face_covers_its_area_facing_front),
        BED_TEST(a_cut_to_a_hole_crosses_no_edge),
        BED_TEST(a_plate_with_many_holes_is_covered),
        BED_TEST(lines_stay_lines_and_instances_share_a_mesh),
        BED_TEST(materials_of_both_versions_reach_their_images),
        BED_TEST(morphs_follow_their_method),
        BED_TEST(a_skin_follows_its_own_skeleton_after_its_morph),
        BED_TEST(faults_give_their_line),
        BED_TEST(damage_is_survived),
        BED_TEST(a_second_set_of_colours_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
