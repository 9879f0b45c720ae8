/* The files in 1/ were written by sinew 1.0, and every later sinew must read them. Never change or
 * remake one: a new version of a format gets a folder of its own.
 *
 * odd.sinew is odd_scene, and mast-png16 the mast. The rest are of support/arm.h's arm, with a bare
 * leg, a spring on its elbow and a third clip, "wave", which `shape_at` defines at each 64th of its
 * second. The bone bakes have only "bend", and a socket on the hand. keyed.sinew holds the graph of
 * graph.json. */
#include "io/json.h"
#include "support/mast.h"
#include "support/oddities.h"

#define STORED(name) SINEW_ROOT "/tests/stored/1/" name

enum { BEND, SWELL, WAVE, CLIP_COUNT };
enum { SLEEVE_VERTICES = 6, VERTICES = 9 };

typedef struct shape {
    double angle;   /* of the elbow, about Z */
    double rise;    /* of the shoulder */
    double stretch; /* of the hand along its X, beyond 1 */
    double bulge;
} shape;

static shape shape_at(uint32_t clip, double t)
{
    if (clip == WAVE)
        return (shape){sin(2 * SINEW_PI * t), t * t, t, 4 * t * (1 - t)};
    return clip == BEND ? (shape){.angle = t * SINEW_PI / 2} : (shape){.bulge = fmin(2 * t, 1)};
}

/* The sleeve's vertices, then the triangle's. */
static sinew_vec3 vertex_of(shape s, uint32_t vertex)
{
    static const struct {
        double x, y, elbow_weight;
    } rest[VERTICES] = {{0, 0, 0},   {0, 0.5, 0}, {1, 0, 0.5}, {1, 0.5, 0.5}, {2, 0, 1},
                        {2, 0.5, 1}, {2, 0, 1},   {3, 0, 1},   {2, 1, 1}};
    const double x = rest[vertex].x - 1 + (vertex == 7 ? s.stretch : 0), y = rest[vertex].y,
                 w = rest[vertex].elbow_weight;
    return (sinew_vec3){(float)(1 + (1 - w) * x + w * (x * cos(s.angle) - y * sin(s.angle))),
                        (float)(s.rise + (1 - w) * y + w * (x * sin(s.angle) + y * cos(s.angle))),
                        vertex == 3 ? (float)s.bulge : 0};
}

/* Vertices are known by their parts and their places in the source. */
static void assert_shape(const sinew_model *model, const posed_vertex *vertices, shape s,
                         double tolerance)
{
    assert_int_equal(sinew_model_describe(model)->vertex_count, VERTICES);
    for (uint32_t i = 0, first = 0; i < sinew_model_describe(model)->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(model, i);
        const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(model, part->mesh));
        for (uint32_t k = 0; k < mesh->vertex_count; k++) {
            const posed_vertex *got = &vertices[part->first_vertex + k];
            assert_vec3_same(got->position, vertex_of(s, first + mesh->source_vertices[k]),
                             tolerance);
            assert_vec3_near(got->normal, 0, 0, 1, 0.01);
        }
        first += mesh->vertex_count;
    }
}

TEST(keyed_small_and_fast_clips_play)
{
    static const char *const paths[] = {STORED("keyed.sinew"), STORED("small.sinew"),
                                        STORED("fast.sinew")};
    for (sinew_packing packing = SINEW_PACK_NONE; packing <= SINEW_PACK_FAST; packing++) {
        sinew_model *model = bed_load(bed, paths[packing]);
        assert_int_equal(sinew_clip_describe_storage(sinew_model_clip(model, WAVE))->packing,
                         packing);
        for (uint32_t clip = 0; clip < CLIP_COUNT; clip++)
            for (int key = 0; key <= 64; key++)
                assert_shape(model, bed_deform(bed, model, clip, (float)key / 64),
                             shape_at(clip, key / 64.0), packing == SINEW_PACK_NONE ? 1e-5 : 1e-3);
        sinew_model_destroy(model);
    }
    assert_no_warning(bed);
}

TEST(the_skeleton_the_skin_and_the_springs_are_read)
{
    sinew_model *model = bed_load(bed, STORED("keyed.sinew"));
    const sinew_skeleton *skeleton = sinew_model_skeleton(model);
    const uint32_t shoulder = sinew_skeleton_find_joint(skeleton, "shoulder"),
                   elbow = sinew_skeleton_find_joint(skeleton, "elbow");
    assert_int_equal(sinew_skeleton_joint_count(skeleton), 6);
    assert_int_equal(sinew_skeleton_joint(skeleton, elbow)->parent, shoulder);
    assert_string_equal(sinew_skeleton_channel(skeleton, 0)->name, "bulge");
    assert_null(sinew_skeleton_channel(skeleton, 1));
    assert_int_equal(sinew_model_skin(model, 0)->joints[1], elbow);
    assert_vec3_near(affine_column(&sinew_model_skin(model, 0)->inverse_binds[1], 3), -1, 0, 0, 0);
    assert_null(sinew_model_skin(model, 1));

    const sinew_spring spring = {elbow, shoulder, {1, 0, 0}, 0.125f, 5, {0, -2, 0}, 0.25f, 0, 1};
    const sinew_collider collider = {shoulder, {0, -1, 0}, {1, -1, 0}, 0.5f};
    const sinew_spring_set *set = sinew_model_springs(model);
    assert_true(set->spring_count == 1 && set->collider_count == 1 && set->contact_count == 1);
    assert_memory_equal(set->springs, &spring, sizeof spring);
    assert_memory_equal(set->colliders, &collider, sizeof collider);
    sinew_model_destroy(model);
}

TEST(curves_mixed_skinning_and_materials_are_as_in_their_source)
{
    sinew_model *stored = bed_load(bed, STORED("odd.sinew")),
                *source = finish_scene(bed, odd_scene(bed));
    const uint32_t odd = 2, vertex_counts[] = {6, 3, 3};
    for (int step = 0; step <= 30; step++)
        for (uint32_t part = 0; part < SINEW_COUNT(vertex_counts); part++)
            for (uint32_t i = 0; i < vertex_counts[part]; i++)
                assert_vec3_same(bed_vertex(bed, stored, odd, (float)step / 20, part, i).position,
                                 bed_vertex(bed, source, odd, (float)step / 20, part, i).position,
                                 1e-5);
    const sinew_clip_info *clip = sinew_clip_describe(sinew_model_clip(stored, odd));
    assert_true(clip->loops && clip->end == 1 && clip->period == 1.5f && clip->event_count == 1);
    assert_near(bed_channel(bed, stored, odd, 0.35f, "heat"), 4, 1e-6);
    assert_memory_equal(sinew_model_material(stored, 0)->maps,
                        sinew_model_material(source, 0)->maps, sizeof(sinew_texture));
    const sinew_bytes image = sinew_model_image(source, 0)->file;
    assert_int_equal(sinew_model_image(stored, 0)->file.size, image.size);
    assert_memory_equal(sinew_model_image(stored, 0)->file.data, image.data, image.size);
    sinew_model_destroy(source);
    sinew_model_destroy(stored);
}

/* Every bake has frames at a clip's ends, and an even one at each eighth of a second. */
TEST(vertex_and_bone_bakes_play)
{
    static const struct {
        const char *folder;
        uint32_t clip_count;
        double tolerance;
    } bakes[] = {
        {STORED("vertex-exr"), CLIP_COUNT, 2e-3},
        {STORED("vertex-png-split"), CLIP_COUNT, 1e-4},
        {STORED("vertex-png8"), CLIP_COUNT, 1e-2},
        {STORED("bone-ktx2"), 1, 1e-5},
        {STORED("bone-raw"), 1, 4e-3},
    };
    for (size_t i = 0; i < SINEW_COUNT(bakes); i++) {
        sinew_bake *bake = sinew_bake_load(bed->context, bakes[i].folder, NULL);
        assert_ok(bed, bake);
        const sinew_bake_info *info = sinew_bake_describe(bake);
        assert_int_equal(info->clip_count, bakes[i].clip_count);
        assert_int_equal(info->vat->socket_count, info->vat->bone_count > 0);
        for (uint32_t clip = 0; clip < info->clip_count; clip++) {
            for (int frame = 0; frame <= 8; frame++) {
                const sinew_vat_moment moment = {clip, (float)frame / 8};
                const shape s = shape_at(clip, moment.seconds);
                assert_shape(info->model, play_bake(bed, bake, &moment), s, bakes[i].tolerance);
                if (info->vat->socket_count > 0)
                    assert_vec3_same(sinew_vat_socket(info->vat, &moment, 0).translation,
                                     vertex_of(s, SLEEVE_VERTICES), bakes[i].tolerance);
            }
        }
        sinew_bake_destroy(bake);
    }
    assert_no_warning(bed);
}

TEST(a_bake_with_tangents_on_several_pages_is_as_its_source)
{
    sinew_model *source = mast_model(bed);
    sinew_bake *bake = sinew_bake_load(bed->context, STORED("mast-png16"), NULL);
    assert_ok(bed, bake);
    const sinew_bake_info *info = sinew_bake_describe(bake);
    assert_true(info->page_count > 1 && info->vat->texture_count == SINEW_VAT_TEXTURES);
    for (int frame = 0; frame <= 4; frame++)
        assert_vec3_near(bake_miss(bed, source, bake, MAST_SWAY, (float)frame / 4), 0, 0, 0, 1e-3);
    sinew_bake_destroy(bake);
    sinew_model_destroy(source);
}

/* graph.json spells out no default, so a blueprint that has it all is saved as the same JSON. */
static void assert_is_whole(test_bed *bed, const sinew_blueprint *blueprint)
{
    uint32_t kinds = 0;
    for (const sinew_node *node = blueprint->nodes; node; node = node->next)
        kinds |= 1u << node->kind;
    assert_int_equal(kinds, (2u << SINEW_NODE_MIRROR) - 1);
    assert_ok(bed, sinew_blueprint_save(bed->context, blueprint, bed_path(bed, "saved.json")));
    json_t *want = sinew_json_parse(bed->context, bed_read(bed, STORED("graph.json"))),
           *got = sinew_json_parse(bed->context, bed_read(bed, bed_path(bed, "saved.json")));
    assert_true(want && json_equal(got, want));
    json_decref(want);
    json_decref(got);
}

/* It starts on three quarters of "bend" and a quarter of "swell", and adds x, 0.5, to the bulge. A
 * trigger then takes the hand to (x, 1.25, 0). */
static void assert_plays(test_bed *bed, const sinew_model *model, const sinew_blueprint *blueprint)
{
    sinew_graph *graph = sinew_graph_create(bed->context, model, blueprint);
    assert_ok(bed, graph);
    sinew_record_options options = sinew_record_defaults();
    options.cues = &(sinew_cue){sinew_graph_find_parameter(graph, "hit"), 1, 0.5f, 0.5f};
    options.cue_count = 1;
    options.duration = 1.5f;
    sinew_model *played = finish_scene(bed, sinew_graph_record(bed->context, graph, &options));
    const shape blend = {.angle = 0.75 * shape_at(BEND, 0.25).angle,
                         .bulge = 0.25 * shape_at(SWELL, 0.25).bulge + 0.5};
    assert_shape(played, bed_deform(bed, played, 0, 0.25f), blend, 1e-4);
    const sinew_affine hand = bed_joint(bed, played, 0, 1.25f, "hand");
    assert_vec3_near(affine_column(&hand, 3), 0.5, 1.25, 0, 1e-4);
    sinew_model_destroy(played);
    sinew_graph_destroy(graph);
}

TEST(a_graph_with_every_kind_of_node_plays_from_json_and_from_a_sinew_file)
{
    sinew_model *model = bed_load(bed, STORED("keyed.sinew"));
    for (int from_json = 0; from_json < 2; from_json++) {
        sinew_blueprint *blueprint = from_json
                                         ? sinew_blueprint_load(bed->context, STORED("graph.json"))
                                         : sinew_model_to_blueprint(bed->context, model);
        assert_ok(bed, blueprint);
        assert_is_whole(bed, blueprint);
        assert_plays(bed, model, blueprint);
        sinew_blueprint_destroy(blueprint);
    }
    sinew_model_destroy(model);
}

static const char *spell(test_bed *bed, sinew_name_pairs pairs)
{
    const char *text = "";
    for (const sinew_name_pair *p = pairs.items; p < pairs.items + pairs.count; p++)
        text = sinew_arena_format(bed->arena, "%s%s=%s;", text, p->from, p->to ? p->to : "");
    return text;
}

TEST(a_map_is_read)
{
    sinew_rig_map *map = sinew_rig_map_load(bed->context, STORED("map.json"));
    assert_ok(bed, map);
    assert_string_equal(spell(bed, map->source_roles), "root=shoulder;head=;");
    assert_string_equal(spell(bed, map->target_roles), "leftHand=#2;");
    assert_string_equal(spell(bed, map->joints), "elbow=hand;hand=;");
    sinew_rig_map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(keyed_small_and_fast_clips_play),
        BED_TEST(the_skeleton_the_skin_and_the_springs_are_read),
        BED_TEST(curves_mixed_skinning_and_materials_are_as_in_their_source),
        BED_TEST(vertex_and_bone_bakes_play),
        BED_TEST(a_bake_with_tangents_on_several_pages_is_as_its_source),
        BED_TEST(a_graph_with_every_kind_of_node_plays_from_json_and_from_a_sinew_file),
        BED_TEST(a_map_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
