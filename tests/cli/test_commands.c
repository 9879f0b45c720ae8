#include "support/arm.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void save_arm(test_bed *bed, const char *name)
{
    sinew_scene *scene = arm_scene(bed);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, name), NULL));
    sinew_scene_destroy(scene);
}

/* The `index`th v line of an OBJ file. */
static sinew_vec3 obj_vertex(test_bed *bed, const char *name, int index)
{
    char *at = (char *)bed_read(bed, bed_path(bed, name)).data;
    for (int i = 0; i <= index; i++) {
        at = strstr(at, "\nv ");
        assert_ok(bed, at);
        at += 2;
    }
    float x = strtof(at, &at), y = strtof(at, &at);
    return (sinew_vec3){x, y, strtof(at, NULL)};
}

/* A number in the JSON that the latest command printed, by a path such as "clips.0.duration". An
 * array counts as its length. */
static double printed(test_bed *bed, const char *path)
{
    json_t *root = json_loads(bed->out, 0, NULL), *at = root;
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        at = json_is_array(at) ? json_array_get(at, strtoul(path, NULL, 10))
                               : json_object_getn(at, path, length);
    }
    double value = json_is_array(at)    ? (double)json_array_size(at)
                   : json_is_number(at) ? json_number_value(at)
                                        : NAN;
    json_decref(root);
    return value;
}

static void assert_one_line(test_bed *bed, const char *part)
{
    assert_contains(bed->err, part);
    assert_string_equal(strchr(bed->err, '\n'), "\n");
    assert_string_equal(bed->out, "");
}

TEST(pose_writes_a_clamped_frame_of_the_mesh_or_the_bones)
{
    save_arm(bed, "mon bras \xC3\xA9.GLB");
    assert_int_equal(bed_run(bed, "pose", "mon bras \xC3\xA9.GLB", "-o", "rest.obj"), 0);
    assert_vec3_near(obj_vertex(bed, "rest.obj", 5), 2, 0.5, 0, 0);

    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "pose", "--clip=bend", "--time", "99", "arm.glb", "--backend",
                             "scalar", "-o", "a.obj"),
                     0);
    assert_vec3_near(obj_vertex(bed, "a.obj", 3), 0.75, 0.25, 0, 1e-6);
    assert_int_equal(bed_run(bed, "pose", "arm.glb", "--clip", "0", "--time", "1", "--skinning",
                             "dqs", "-o", "a.glb"),
                     0);
    assert_int_equal(bed_run(bed, "pose", "a.glb", "-o", "a.obj"), 0);
    assert_vec3_near(obj_vertex(bed, "a.obj", 3), 1 - sqrt(0.125), sqrt(0.125), 0, 1e-6);
    assert_int_equal(bed_run(bed, "pose", "arm.glb", "--joints", "-o", "a.obj"), 0);
    assert_string_equal((const char *)bed_read(bed, bed_path(bed, "a.obj")).data,
                        "o joints\nv 0 0 0\nv 1 0 0\np 1\np 2\n");
    assert_string_equal(bed->err, "");
}

/* The demo's first mesh in mid-run. */
static const posed_vertex *pose_demo(test_bed *bed, const char *tangents, uint32_t *count)
{
    assert_int_equal(bed_run(bed, "pose", SINEW_DEMO, "--clip", "run", "--time", "0.2",
                             "--tangents", tangents, "-o", "a.glb"),
                     0);
    sinew_scene *scene = sinew_scene_load(bed->context, bed_path(bed, "a.glb"), NULL);
    const sinew_geometry *mesh = sinew_scene_mesh(scene, 0);
    posed_vertex *vertices = SINEW_NEW(bed->arena, posed_vertex, mesh->vertex_count);
    for (*count = 0; *count < mesh->vertex_count; ++*count)
        vertices[*count] =
            (posed_vertex){mesh->positions[*count], mesh->normals[*count], mesh->tangents[*count]};
    sinew_scene_destroy(scene);
    return vertices;
}

TEST(pose_recomputes_tangents_and_limits_morphs)
{
    uint32_t count, near = 0, same = 0;
    const posed_vertex *skinned = pose_demo(bed, "orthogonal", &count);
    const posed_vertex *recomputed = pose_demo(bed, "mikktspace", &count);
    for (uint32_t i = 0; i < count; i++) {
        sinew_vec3 tangent = vec3_load((const float *)&recomputed[i].tangent);
        float cosine = vec3_dot(tangent, vec3_load((const float *)&skinned[i].tangent));
        assert_near(vec3_dot(tangent, recomputed[i].normal), 0, 1e-4);
        near += cosine > 0.9f && recomputed[i].tangent.w == skinned[i].tangent.w;
        same += cosine > 0.9999f;
    }
    assert_true(near > count * 0.9 && same < count);

    sinew_scene *scene = sinew_scene_create(bed->context);
    sinew_geometry mesh = one_triangle();
    const sinew_morph morphs[] = {{"a", 1, NULL, &(sinew_vec3){0, 1, 0}},
                                  {"b", 1, NULL, &(sinew_vec3){0, 0, 1}}};
    mesh.morphs = morphs;
    mesh.morph_count = 2;
    add_placed_mesh(bed, scene, &mesh, add_bone(bed, scene, "", SINEW_NONE, (sinew_vec3){0}),
                    SINEW_NONE);
    const sinew_track tracks[] = {
        keyed_track(SINEW_CHANNEL, 0, SINEW_LINEAR, 1, &(float){0}, &(float){0.25f}),
        keyed_track(SINEW_CHANNEL, 1, SINEW_LINEAR, 1, &(float){0}, &(float){-2})};
    add_named_clip(bed, scene, "both", tracks, 2);
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "two.glb"), NULL));
    sinew_scene_destroy(scene);
    assert_int_equal(
        bed_run(bed, "pose", "two.glb", "--clip", "0", "--max-morphs", "1", "-o", "a.obj"), 0);
    assert_vec3_near(obj_vertex(bed, "a.obj", 0), 0, 0, -2, 0);
    assert_one_line(bed, "--max-morphs left out a weight of 0.25");
    assert_int_equal(bed_run(bed, "pose", "two.glb", "--tangents", "mikktspace", "-o", "a.glb"), 0);
    assert_one_line(bed, "--tangents has no effect");
}

TEST(info_lists_everything_and_escapes_control_characters)
{
    sinew_scene *scene = arm_scene(bed);
    add_bone(bed, scene, "\033[31mred", 0, (sinew_vec3){0});
    assert_ok(bed, sinew_scene_save(bed->context, scene, bed_path(bed, "arm.glb"), NULL));
    sinew_scene_destroy(scene);
    assert_int_equal(bed_run(bed, "info", "arm.glb"), 0);
    assert_contains(bed->out, "  shoulder\n    elbow\n      hand [plain]\n    \\x1B[31mred\n");
    assert_contains(bed->out, "swell: 0.5 s");
    assert_contains(bed->out, "up to 2 influences, 1 morph");
    assert_contains(bed->out, "3 vertices, 1 triangle\n");

    assert_int_equal(bed_run(bed, "info", "arm.glb", "--json"), 0);
    assert_near(printed(bed, "joints"), 4, 0);
    assert_near(printed(bed, "meshes.0.vertices"), 6, 0);
    assert_near(printed(bed, "morphs"), 1, 0);
    assert_near(printed(bed, "clips.1.duration"), 0.5, 0);
    assert_near(printed(bed, "size"), sqrt(10), 1e-6);
    assert_near(printed(bed, "warnings"), 0, 0);
}

TEST(a_bake_is_posed_listed_and_compared_like_a_file)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "bake", "arm.glb", "--clip", "swell", "--clip", "bend", "--rate",
                             "2", "--json", "-o", "out"),
                     0);
    double stated = printed(bed, "error.between_frames");
    assert_near(stated, 2 * (1 - cos(SINEW_PI / 8)), 1e-3);
    assert_int_equal(bed_run(bed, "diff", "arm.glb", "out", "--json"), 0);
    assert_near(printed(bed, "clips.0.largest"), stated, 1e-6);
    assert_near(printed(bed, "clips.0.second"), 1, 0);
    assert_int_equal(bed_run(bed, "pose", "out", "--clip", "bend", "--time", "0.25", "-o", "a.obj"),
                     0);
    assert_vec3_near(obj_vertex(bed, "a.obj", 4), 1.5 + sqrt(0.125), sqrt(0.125), 0, 1e-3);
    assert_int_equal(bed_run(bed, "info", "out"), 0);
    assert_contains(bed->out, "0  swell");
    assert_int_equal(bed_run(bed, "info", "out/bake.json"), 1);
    assert_one_line(bed, "out/bake.json: to use a bake, name its folder");
}

static sinew_scene *pose_run(test_bed *bed, const char *source)
{
    assert_int_equal(bed_run(bed, "pose", source, "--clip", "run", "-o", "a.glb"), 0);
    return sinew_scene_load(bed->context, bed_path(bed, "a.glb"), NULL);
}

TEST(a_posed_bake_has_the_tangents_that_it_moves)
{
    sinew_scene *source = pose_run(bed, SINEW_DEMO);
    const sinew_geometry *lantern = sinew_scene_mesh(source, 0);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--clip", "run", "--rate", "1", "--mode",
                                 i == 0 ? "bone" : "vertex", "--tangents", i < 2 ? "auto" : "never",
                                 "-o", "out"),
                         0);
        sinew_scene *posed = pose_run(bed, "out");
        const sinew_vec4 *tangents = sinew_scene_mesh(posed, 0)->tangents;
        assert_int_equal(tangents != NULL, i < 2);
        for (uint32_t v = 0; tangents && v < lantern->vertex_count; v++) {
            const sinew_vec4 own = lantern->tangents[v];
            assert_vec3_near(vec3_load(&tangents[v].x), own.x, own.y, own.z, 2e-3);
            assert_near(tangents[v].w, own.w, 0);
        }
        sinew_scene_destroy(posed);
    }
    sinew_scene_destroy(source);
}

TEST(a_bake_has_the_same_bytes_on_any_number_of_threads)
{
    assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--clip", "run", "--max-side", "100",
                             "--rate", "6", "--threads", "1", "-o", "one"),
                     0);
    assert_contains(bed->out, "Largest error, decoded from the written files: ");
    assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--clip", "run", "--max-side", "100",
                             "--rate", "6", "--threads", "5", "-o", "five"),
                     0);
    assert_int_equal(bed_run_words(bed, (const char *[]){"diff", "-r", "one", "five", NULL}), 0);
    for (int uneven = 0; uneven < 2; uneven++) {
        for (int i = 0; i < 2; i++)
            assert_int_equal(bed_run(bed, "bake", SINEW_DEMO, "--clip", "run", "--mode", "vertex",
                                     "--max-error", "1cm", "--format", "png16",
                                     uneven ? "--uneven" : "--pot", "--threads", i ? "5" : "1",
                                     "-o", i ? "five" : "one"),
                             0);
        assert_int_equal(bed_run_words(bed, (const char *[]){"diff", "-r", "one", "five", NULL}),
                         0);
    }
}

TEST(bake_names_its_joints_and_clips_and_lists_what_it_read)
{
    save_arm(bed, "my $arm.glb");
    assert_int_equal(bed_run(bed, "bake", "my $arm.glb", "--clip", "bend", "--socket", "hand",
                             "--loop", "0", "--depfile", "out.d", "--json", "-o", "out"),
                     0);
    assert_near(printed(bed, "bones"), 3, 0);
    assert_near(printed(bed, "clips.0.seam"), 0, 1e-6);
    assert_contains((const char *)bed_read(bed, bed_path(bed, "out/bake.json")).data, "\"hand\"");
    const char *rule = (const char *)bed_read(bed, bed_path(bed, "out.d")).data;
    assert_contains(rule, "out/bake.json: \\\n  /");
    assert_string_equal(strrchr(rule, '/'), "/my\\ $$arm.glb\n");
    assert_int_equal(bed_run(bed, "bake", "my $arm.glb", "--socket", "foot", "-o", "out"), 1);
    assert_one_line(bed, "it has no joint \"foot\"");
    assert_int_equal(
        bed_run(bed, "bake", "my $arm.glb", "--loop", "0", "--once", "bend", "-o", "out"), 1);
    assert_one_line(bed, "both --loop and --once");
    assert_int_equal(bed_run(bed, "bake", "my $arm.glb", "--clip", "swell", "--loop", "0",
                             "--root-turn", "-o", "out"),
                     0);
    assert_contains(bed->err, "--loop has no effect on clip \"bend\", which --clip leaves out");
}

TEST(advice_names_flags_where_the_library_names_fields)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "bake", "arm.glb", "--max-side", "2", "-o", "out"), 1);
    assert_contains(bed->err, "9 texels do not fit 2 by 2; raise --max-side to 3\n");
    assert_int_equal(bed_run(bed, "bake", "arm.glb", "--uneven", "-o", "out"), 1);
    assert_string_equal(bed->err,
                        "sinew: arm.glb: uneven frames need --max-error, and no --rate\n");
}

TEST(convert_adds_selects_and_scales)
{
    save_arm(bed, "arm.glb");
    save_arm(bed, "more.gltf");
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "more.gltf", "--clip", "more/bend",
                             "--scale", "10", "--max-error", "0.1mm", "-o", "out.gltf"),
                     0);
    assert_contains(bed->out, "1 clip.");
    assert_int_equal(bed_run(bed, "pose", "out.gltf", "--clip", "0", "--time", "1", "-o", "a.obj"),
                     0);
    assert_vec3_near(obj_vertex(bed, "a.obj", 4), 10, 10, 0, 1e-5);
}

TEST(convert_packs_within_the_bound_and_info_says_how)
{
    static const char *const packings[] = {"small", "fast", "none"}, *const forms[] = {
                                                                         "small", "fast", "keyed"};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(bed_run(bed, "convert", SINEW_DEMO, "--clip", "run", "--pack", packings[i],
                                 "--max-error", "0.5mm", "-o", "a.sinew"),
                         0);
        assert_contains(bed->out, forms[i]);
        assert_string_equal(bed->err, "");
        assert_int_equal(bed_run(bed, "info", "a.sinew"), 0);
        assert_contains(bed->out, sinew_arena_format(bed->arena, "; %s, ", forms[i]));
        assert_int_equal(bed_run(bed, "info", "a.sinew", "--json"), 0);
        double error = printed(bed, "clips.0.error");
        assert_true(i < 2 ? error > 0 && error <= 5e-4 : error == 0);
        assert_in_range(printed(bed, "clips.0.bytes"), 1,
                        bed_read(bed, bed_path(bed, "a.sinew")).size);
    }
}

TEST(a_sinew_file_is_posed_and_converted_back)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--pack", "fast", "-o", "arm.sinew"), 0);
    assert_int_equal(bed_run(bed, "convert", "arm.sinew", "-o", "back.glb"), 0);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(bed_run(bed, "pose", i ? "back.glb" : "arm.sinew", "--clip", "bend",
                                 "--time", "1", "-o", "a.obj"),
                         0);
        assert_vec3_near(obj_vertex(bed, "a.obj", 5), 0.5, 1, 0, 4e-4);
    }
}

TEST(a_bad_bound_packing_or_sinew_file_is_one_line)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(
        bed_run(bed, "convert", "arm.glb", "--max-error", "0.00001mm", "-o", "a.sinew"), 1);
    assert_one_line(bed, "the best reachable is");
    assert_false(bed_exists(bed, "a.sinew"));
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--pack", "tiny", "-o", "a.sinew"), 2);
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--pack", "fast", "-o", "a.glb"), 2);

    assert_int_equal(bed_run(bed, "convert", "arm.glb", "-o", "a.sinew"), 0);
    sinew_bytes file = bed_read(bed, bed_path(bed, "a.sinew"));
    bed_write(bed, "cut.sinew", file.data, file.size - 1);
    assert_int_equal(bed_run(bed, "info", "cut.sinew"), 1);
    assert_one_line(bed, "cut.sinew: the file is cut short");
}

TEST(bench_reports_its_fields_even_without_clips)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "pose", "arm.glb", "-o", "still.glb"), 0);
    assert_int_equal(bed_run(bed, "bench", "still.glb", "--crowd", "20", "--json"), 0);
    assert_near(printed(bed, "vertices"), 9, 0);
    assert_near(printed(bed, "joints"), 2, 0);
    assert_near(printed(bed, "threads"), 1, 0);
    assert_true(printed(bed, "pose_ns_per_character") > 0 &&
                printed(bed, "skin_ns_per_vertex") > 0 &&
                printed(bed, "store_floor_ns_per_vertex") > 0);
}

TEST(bench_packs_a_source_file_and_takes_a_sinew_file_as_it_is)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "bench", "arm.glb", "--crowd", "50", "--threads", "2"), 0);
    assert_contains(bed->out, "three fast clips blended");
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--pack", "none", "-o", "arm.sinew"), 0);
    assert_int_equal(bed_run(bed, "bench", "arm.sinew", "--crowd", "1"), 0);
    assert_contains(bed->out, "three keyed clips blended");
}

TEST(bad_input_is_one_line_and_exit_1_and_leaves_the_output_alone)
{
    save_arm(bed, "arm.glb");
    sinew_bytes whole = bed_read(bed, bed_path(bed, "arm.glb"));
    bed_write(bed, "cut.glb", whole.data, 100);
    bed_write_text(bed, "out.obj", "before");
    assert_int_equal(bed_run(bed, "pose", "cut.glb", "-o", "out.obj"), 1);
    assert_one_line(bed, "sinew: cut.glb: the file is cut short at byte 100");
    assert_int_equal(bed_run(bed, "pose", "arm.glb", "--clip", "2", "-o", "out.obj"), 1);
    assert_one_line(bed, "arm.glb: there is no clip \"2\"; it has 0 \"bend\", 1 \"swell\"");
    assert_string_equal((const char *)bed_read(bed, bed_path(bed, "out.obj")).data, "before");

    assert_int_equal(bed_run(bed, "info", "gone.glb"), 1);
    assert_one_line(bed, "gone.glb: cannot open it: ");
    assert_int_equal(bed_run(bed, "pose", "arm.glb", "-o", "no/where.obj"), 1);
    assert_one_line(bed, "no/where.obj: cannot write it: ");
    assert_int_equal(bed_run(bed, "render", "cut.glb", "-o", "no/where.png"), 1);
    assert_one_line(bed, "no/where.png: cannot write it: "); /* before any work */
    assert_int_equal(bed_run(bed, "bake", "arm.glb", "-o", "no/where"), 1);
    assert_one_line(bed, "no/where: cannot write it: ");
    assert_int_equal(bed_run(bed, "pose", "arm.glb", "-o", "still.glb"), 0);
    assert_int_equal(bed_run(bed, "bake", "still.glb", "-o", "out"), 1);
    assert_one_line(bed, "still.glb: there is no clip to bake");
    assert_false(bed_exists(bed, "out"));
}

TEST(a_blend_file_without_blender_says_so)
{
    bed_write_text(bed, "hero.dat", "BLENDER-v304");
    assert_int_equal(bed_run_words(bed, (const char *[]){"env", "SINEW_BLENDER=./absent",
                                                         SINEW_COMMAND, "info", "hero.dat", NULL}),
                     1);
    assert_one_line(bed, "hero.dat: a .blend file needs Blender");
}

TEST(blender_finds_the_systems_python_before_any_other)
{
    bed_write_text(bed, "hero.blend", "BLENDER-v304");
    chmod(bed_write_text(bed, "echo", "#!/bin/sh\nprintf %s \"$PATH\" >path\n"), 0755);
    bed_run_words(bed, (const char *[]){"env", "SINEW_BLENDER=./echo", "PATH=/venv/bin",
                                        SINEW_COMMAND, "info", "hero.blend", NULL});
    assert_string_equal((const char *)bed_read(bed, bed_path(bed, "path")).data,
                        "/usr/bin:/venv/bin");
}

TEST(bad_usage_is_exit_2_and_each_command_has_help)
{
    static const char *const cases[][7] = {
        {"no command 'dance'", "dance"},
        {"pose needs FILE", "pose"},
        {"pose needs -o OUT", "pose", "a.glb"},
        {"'b.glb' is one file too many", "info", "a.glb", "b.glb"},
        {"no option '--jason'", "info", "a.glb", "--jason"},
        {"--time takes a number such as 1.5, not '0,5'", "pose", "a.glb", "--time", "0,5"},
        {"--time needs a value", "pose", "a.glb", "--time"},
        {"ends in .obj or .glb", "pose", "a.glb", "-o", "a.fbx"},
        {"--format takes exr|png8|", "bake", "a.glb", "--format", "gif"},
        {"--rate takes a number from", "bake", "a.glb", "--rate", "0"},
        {"--max-error takes a length", "convert", "a.glb", "--max-error", "3ft"},
    };
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        const char *const *words = cases[i];
        assert_int_equal(bed_run(bed, words[1], words[2], words[3], words[4]), 2);
        assert_one_line(bed, words[0]);
    }
    for (const char *const *command = (const char *const[]){"info", "pose", "convert", "bake",
                                                            "diff", "render", "bench", NULL};
         *command; command++) {
        assert_int_equal(bed_run(bed, "help", *command), 0);
        const char *by_word = bed->out;
        assert_int_equal(bed_run(bed, *command, "--help"), 0);
        assert_string_equal(bed->out, by_word);
        assert_contains(bed->out,
                        sinew_arena_format(bed->arena, "Example:\n  sinew %s ", *command));
    }
}

TEST(a_repeated_warning_is_counted_and_given_once)
{
    bed_write_text(bed, "a.gltf",
                   "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"rotation\":[0,0,0,2]},"
                   "{\"rotation\":[0,0,0,2]},{\"rotation\":[0,0,0,3]}]}");
    assert_int_equal(bed_run(bed, "info", "a.gltf", "--json"), 0);
    assert_near(printed(bed, "warnings"), 1, 0);
    assert_contains(bed->err, "was normalised (3 times)\n");
}

TEST(an_error_that_is_not_zero_never_prints_as_zero)
{
    save_arm(bed, "arm.glb");
    assert_int_equal(bed_run(bed, "convert", "arm.glb", "--scale", "1e-9", "-o", "tiny.glb"), 0);
    assert_int_equal(bed_run(bed, "bake", "tiny.glb", "-o", "out"), 0);
    assert_null(strstr(bed->out, "0.000000 mm"));
}

TEST(on_a_terminal_the_progress_bar_is_erased_before_the_report)
{
    save_arm(bed, "arm.glb");
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) {
        print_message("there is no pseudo-terminal\n");
        skip();
    }
    assert_int_equal(
        bed_run_words(bed, (const char *[]){"sh", "-c",
                                            "\"$0\" bake arm.glb --clip 0 -o out >\"$1\" 2>&1",
                                            SINEW_COMMAND, ptsname(terminal), NULL}),
        0);
    char shown[4096] = "";
    size_t size = 0;
    for (ssize_t got; (got = read(terminal, shown + size, sizeof shown - 1 - size)) > 0;)
        size += (size_t)got;
    close(terminal);
    assert_contains(shown, "] baking");
    assert_contains(shown, "\r\033[KBaked ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(pose_writes_a_clamped_frame_of_the_mesh_or_the_bones),
        BED_TEST(pose_recomputes_tangents_and_limits_morphs),
        BED_TEST(info_lists_everything_and_escapes_control_characters),
        BED_TEST(a_bake_is_posed_listed_and_compared_like_a_file),
        BED_TEST(a_posed_bake_has_the_tangents_that_it_moves),
        BED_TEST(a_bake_has_the_same_bytes_on_any_number_of_threads),
        BED_TEST(bake_names_its_joints_and_clips_and_lists_what_it_read),
        BED_TEST(advice_names_flags_where_the_library_names_fields),
        BED_TEST(convert_adds_selects_and_scales),
        BED_TEST(convert_packs_within_the_bound_and_info_says_how),
        BED_TEST(a_sinew_file_is_posed_and_converted_back),
        BED_TEST(a_bad_bound_packing_or_sinew_file_is_one_line),
        BED_TEST(bench_reports_its_fields_even_without_clips),
        BED_TEST(bench_packs_a_source_file_and_takes_a_sinew_file_as_it_is),
        BED_TEST(bad_input_is_one_line_and_exit_1_and_leaves_the_output_alone),
        BED_TEST(a_blend_file_without_blender_says_so),
        BED_TEST(blender_finds_the_systems_python_before_any_other),
        BED_TEST(bad_usage_is_exit_2_and_each_command_has_help),
        BED_TEST(a_repeated_warning_is_counted_and_given_once),
        BED_TEST(an_error_that_is_not_zero_never_prints_as_zero),
        BED_TEST(on_a_terminal_the_progress_bar_is_erased_before_the_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
