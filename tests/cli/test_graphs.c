#include "support/puppet.h"

#include <stdlib.h>

/* The puppet's spine is at 0 in clip a and at 10 in b. */
static void write_files(test_bed *bed)
{
    sinew_scene *scene = puppet_scene(bed);
    sinew_geometry triangle = one_triangle();
    add_placed_mesh(bed, scene, &triangle, 1, SINEW_NONE);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "p.glb"), NULL));
    sinew_scene_destroy(scene);
    sinew_blueprint *graph =
        read_blueprint(bed, "{'parameters': {'t': 0, 'off': 'trigger'}, 'root': {'type': "
                            "'machine', 'states': {'on': {'type': "
                            "'lerp', 'weight': 't', 'from': 'a', 'to': 'b'}, 'off': 'c'}, "
                            "'transitions': [{'to': 'off', "
                            "'when': 'off', 'fade': 1, 'style': 'linear'}]}}");
    assert_ok(bed, sinew_blueprint_save(bed->context, graph, bed_path(bed, "g.json")));
    sinew_blueprint_destroy(graph);
}

static double posed_x(test_bed *bed)
{
    const char *text = (const char *)bed_read(bed, bed_path(bed, "o.obj")).data;
    return strtod(strstr(text, "\nv ") + 3, NULL);
}

TEST(pose_plays_a_graph_through_its_settings)
{
    write_files(bed);
    assert_int_equal(
        bed_run(bed, "pose", "p.glb", "--graph", "g.json", "--set", "t=0.25", "-o", "o.obj"), 0);
    assert_near(posed_x(bed), 2.5, 1e-5);
    assert_int_equal(bed_run(bed, "pose", "p.glb", "--graph", "g.json", "--set", "t=0.5", "--set",
                             "t=1@1:3", "--set", "off=true@1.9", "--time", "2", "-o", "o.obj"),
                     0);
    assert_near(posed_x(bed), 0.9 * 7.5 + 0.1 * 100, 1e-4);
    assert_string_equal(bed->err, "");
    assert_int_equal(
        bed_run(bed, "pose", "p.glb", "--graph", "g.json", "--set", "t=1@1e6", "-o", "o.obj"), 1);
    assert_contains(
        bed->err,
        "\"t\" is set from 1e+06 to 1e+06 seconds, but times must rise from 0 to at most 86400");
}

TEST(a_graph_goes_into_a_sinew_file_and_out_again)
{
    write_files(bed);
    assert_int_equal(bed_run(bed, "convert", "p.glb", "--graph", "g.json", "-o", "p.sinew"), 0);
    assert_int_equal(bed_run(bed, "convert", "p.sinew", "--pack", "fast", "-o", "q.sinew"), 0);
    assert_int_equal(bed_run(bed, "pose", "q.sinew", "--set", "t=1", "-o", "o.obj"), 0);
    assert_near(posed_x(bed), 10, 1e-3);
    assert_int_equal(bed_run(bed, "info", "q.sinew"), 0);
    assert_contains(bed->out, "It holds a graph.");
    assert_int_equal(bed_run(bed, "convert", "q.sinew", "-o", "back.json"), 0);
    assert_string_equal(bed_read(bed, bed_path(bed, "back.json")).data,
                        bed_read(bed, bed_path(bed, "g.json")).data);
    assert_int_equal(bed_run(bed, "convert", "q.sinew", "-o", "q.glb"), 0);
    assert_contains(bed->err, "glTF holds no graph");
    assert_int_equal(bed_run(bed, "convert", "q.sinew", "--clip", "a", "-o", "r.sinew"), 1);
    assert_contains(bed->err, "there is no clip \"b\"");
}

TEST(bake_and_render_take_a_graph_as_one_clip)
{
    write_files(bed);
    assert_int_equal(
        bed_run(bed, "bake", "p.glb", "--graph", "g.json", "--set", "t=1@0:2", "-o", "baked"), 0);
    assert_int_equal(bed_run(bed, "info", "baked"), 0);
    assert_contains(bed->out, "graph: 4 s");
    assert_int_equal(
        bed_run(bed, "pose", "baked", "--clip", "graph", "--time", "0.5", "-o", "o.obj"), 0);
    assert_near(posed_x(bed), 2.5, 0.02);
    assert_int_equal(bed_run(bed, "render", "p.glb", "--graph", "g.json", "--time", "1", "--size",
                             "16x16", "-o", "o.png"),
                     0);
}

TEST(mistakes_are_named)
{
    write_files(bed);
    const struct {
        const char *graph, *set;
        int status;
        const char *message;
    } cases[] = {
        {"g.json", "t", 2, "--set takes"},
        {"g.json", "t=1@3:2", 2, "--set takes"},
        {"g.json", "u=1", 1, "g.json: there is no parameter \"u\" for --set; it has t, off"},
        {"g.json", "off=0.5", 1, "\"off\" is no number"},
        {"none.json", "t=1", 1, "none.json"},
        {"bad.json", "t=1", 1, "bad.json: root: there is no clip \"bb\"; the nearest is \"b\""}};
    bed_write_text(bed, "bad.json", "{\"root\": \"bb\"}");
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        assert_int_equal(bed_run(bed, "pose", "p.glb", "--graph", cases[i].graph, "--set",
                                 cases[i].set, "-o", "o.obj"),
                         cases[i].status);
        assert_contains(bed->err, cases[i].message);
    }
    assert_int_equal(bed_run(bed, "pose", "p.glb", "--set", "t=1", "-o", "o.obj"), 1);
    assert_contains(bed->err, "it holds no graph");
    assert_int_equal(bed_run(bed, "bake", "p.glb", "--graph", "g.json", "--clip", "a", "-o", "b"),
                     2);
    assert_false(bed_exists(bed, "o.obj"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(pose_plays_a_graph_through_its_settings),
        BED_TEST(a_graph_goes_into_a_sinew_file_and_out_again),
        BED_TEST(bake_and_render_take_a_graph_as_one_clip),
        BED_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
