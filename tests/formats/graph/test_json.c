#include "base/crc32.h"
#include "io/json.h"
#include "support/everything.h"
#include "support/puppet.h"

#define MACHINE(transition)                                                                        \
    "{'parameters': {'speed': 0, 'jump': 'trigger'}, 'root': {'type': 'machine', 'states': "       \
    "{'idle': 'a', 'walk': 'b'}, 'transitions': [" transition "]}}"

TEST(each_fault_is_refused_with_its_path_and_the_nearest_name)
{
    static const char *const cases[][2] = {
        {"{'root': 'Stil'}", "root: there is no clip \"Stil\"; the nearest is \"still\""},
        {"{'root': '4'}", "root: there is no clip \"4\""},
        {"{'nodes': {'move': 'a'}, 'root': {'type': 'set', 'inputs': [{'play': 'move'}, {'play': "
         "'mvoe'}]}}",
         "root.inputs[1].play: there is no clip or node \"mvoe\"; the nearest is \"move\""},
        {"{'parameters': {'x': 0, 'speed': 0}, 'root': {'clip': 'a', 'speed': 'sped'}}",
         "root.speed: there is no parameter \"sped\"; the nearest is \"speed\""},
        {"{'root': {'clip': 'a', 'time': 't'}}",
         "root.time: there is no parameter \"t\", nor any other"},
        {"{'parameters': {'hit': 'trigger'}, 'root': {'clip': 'a', 'speed': 'hit'}}",
         "root.speed: \"hit\" is a trigger"},
        {"{'nodes': {'p': {'type': 'speed', 'input': 'q'}, 'q': {'type': 'speed', 'input': 'p'}}, "
         "'root': 'p'}",
         "nodes.p: it is an input of itself, by way of q"},
        {MACHINE("{'from': 'idle', 'to': 'wlak'}"),
         "root.transitions[0].to: there is no state \"wlak\"; the nearest is \"walk\""},
        {MACHINE("{'from': 'idle/x', 'to': 'walk'}"),
         "root.transitions[0].from: \"idle\" is no machine"},
        {MACHINE("{'from': 'idle'}"), "root.transitions[0].to: it names no state"},
        {MACHINE("{'to': 'walk', 'when': 'jmup'}"),
         ".when: there is no parameter \"jmup\"; the nearest is \"jump\""},
        {MACHINE("{'to': 'walk', 'when': 'speed'}"), ".when: \"speed\" is a number"},
        {MACHINE("{'to': 'walk', 'when': 'jump > 0'}"), ".when: \"jump\" is no number"},
        {MACHINE("{'to': 'walk', 'when': 'jump jump'}"),
         ".when: \"and\" or \"or\" should come before \"jump\""},
        {MACHINE("{'to': 'walk', 'when': 'speed > 1 and'}"),
         ".when: a parameter should come at its end"},
        {MACHINE("{'to': 'walk', 'fade': -1}"), "root.transitions[0].fade: -1 is not from 0"},
        {MACHINE("{'to': 'walk', 'exit_time': -2}"),
         "root.transitions[0].exit_time: -2 is not from 0"},
        {MACHINE("{'to': 'walk', 'fade': '1'}"), "root.transitions[0].fade: it should be a number"},
        {MACHINE("{'to': 'walk', 'exittime': 1}"),
         "there is no field \"exittime\"; the nearest is \"exit_time\""},
        {"{'root': {'type': 'layer', 'base': 'a', 'over': {'type': 'machine', 'states': {'a': 'a', "
         "'b': {'type': 'speed', 'input': {'type': 'queue'}}}, 'transitions': [{'to': 'a', "
         "'style': 'inertial'}]}}}",
         "root.over.transitions[0].style: state \"b\" may let the base beneath it show"},
        {"{'root': {'type': 'space1d', 'inputs': [{'play': 'a'}]}}", "root.x: it is missing"},
        {"{'root': {'type': 'lerp', 'weight': 7, 'from': 0, 'to': 1}}",
         "root.weight: 7 is not from 0 to 1"},
        {"{'root': {'type': 'layer', 'weight': -1, 'base': 0, 'over': 1}}",
         "root.weight: -1 is not from 0 to 1"},
        {"{'root': {'type': 'callback', 'weight': 2}}", "root.weight: 2 is not from 0 to 1"},
        {"{'root': {'type': 'set', 'inputs': [{'play': 1, 'weight': -1}]}}",
         "root.inputs[0].weight: -1 is not from 0"},
        {"{'parameters': {'t': 0}, 'root': {'clip': 'a', 'time': 't', 'speed': 2}}",
         "root.speed: it can do nothing"},
        {"{'root': {'clip': 'a', 'unit': 'cycles'}}", "root.unit: it needs a \"time\""},
        {"{'root': {'type': 'additive', 'reference_time': 1, 'base': 0, 'over': 1}}",
         "root.reference_time: it needs"},
        {"{'nodes': {'p': 'q', 'q': 'p'}, 'root': 'p'}",
         "nodes.p: it names nodes that only name one another"},
        {"{'root': 1.5}", "root: it should be a name, a clip's index"},
        {MACHINE("{'to': 'walk', 'when': 'speed > 1e'}"), ".when: there is no parameter \"1e\""},

        {"{'root': {'type': 'machine', 'states': {}}}", "root.states: it is missing or empty"},
        {"{'root': {'type': 'machine', 'states': ['a']}}", "root.states: it should be an object"},
        {"{'root': {'type': 'blend1d'}}",
         "root.type: there is no type \"blend1d\"; the nearest is"},
        {"{'root': {'type': 'lerp', 'from': 'a'}}", "root.to: it is missing"},
        {"{'root': {'from': 'a'}}", "root: it has neither"},
        {"{'root': {'clip': 'a', 'sync': true}}", "root: there is no field \"sync\""},
        {"{'root': {'clip': 'a', 'mode': 'pingpong'}}", "the nearest is \"ping-pong\""},
        {"{'root': {'type': 'queue', 'capacity': 1.5}}",
         "root.capacity: it should be a whole number"},
        {"{'root': {'type': 'queue', 'max_playing': 9}}", "root.max_playing: 9 is not from 2 to 8"},
        {"{'root': {'type': 'space1d', 'x': 0, 'inputs': [{'play': 'a'}, {'play': 'b'}]}}",
         "root.inputs[1]: input 0 is at the same place"},
        {"{'root': {'type': 'layer', 'mask': 'arms', 'base': 'a', 'over': 'b'}}",
         "root.mask: there is no mask"},
        {"{'root': {'type': 'channel', 'channel': 'smiel'}}", "the nearest is \"smile\""},
        {"{'masks': {'top': {'Head': 1}}, 'root': 'a'}",
         "masks.top: there is no joint or channel \"Head\"; the nearest is \"head\""},
        {"{'masks': {'top': {'head': 2}}, 'root': 'a'}", "masks.top.head: 2 is not from 0 to 1"},
        {"{'events': [{'clip': 'a', 'name': 'x', 'time': 3}], 'root': 'a'}",
         "events[0].time: 3 is not from 0 to 1"},
        {"{'markers': ['hed'], 'root': 'a'}", "markers: there is no event or joint \"hed\""},
        {"{'root_motion': {}, 'root': 'a'}", "root_motion.joint: it is missing"},
        {"{'parameters': {'a b': 0}, 'root': 'a'}", "parameters.a b: a name is one word"},
        {"{'parameters': {'x': 'float'}, 'root': 'a'}",
         "parameters.x: it should be a number, true, false"},
        {"{'paramters': {}, 'root': 'a'}", "the nearest is \"parameters\""},
        {"{'version': 2, 'root': 'a'}", "it is of version 2"},
        {"{'root': 'a',\n 'root': 'b'}", "line 2"},
        {"{}", "root: it is missing"},
    };
    sinew_model *model = finish_scene(bed, puppet_scene(bed));
    for (size_t i = 0; i < SINEW_COUNT(cases); i++) {
        sinew_blueprint *blueprint = read_blueprint(bed, cases[i][0]);
        assert_null(blueprint ? sinew_graph_create(bed->context, model, blueprint) : NULL);
        assert_error(bed, cases[i][1]);
        sinew_blueprint_destroy(blueprint);
    }
    sinew_model_destroy(model);
}

TEST(a_mark_notes_and_unused_nodes_do_no_harm)
{
    puppet_close(puppet_open(bed, NULL,
                             "\xEF\xBB\xBF{'_': 'a note',\r\n'nodes': {'spare': 'b'}, "
                             "'root': {'clip': 'a', '_editor': [1, 2]}}"));
    assert_string_equal(bed->warnings, "nodes.spare: the graph does not use it\n");
}

TEST(a_graph_that_doubles_at_each_level_is_refused)
{
    sinew_model *model = finish_scene(bed, puppet_scene(bed));
    sinew_blueprint *b = sinew_blueprint_create(bed->context);
    b->root = sinew_blueprint_add_player(b, "a");
    for (int i = 0; i < 40; i++) {
        sinew_node *lerp = sinew_blueprint_add_node(b, SINEW_NODE_LERP);
        sinew_blueprint_add_input(b, lerp, b->root);
        sinew_blueprint_add_input(b, lerp, b->root);
        b->root = lerp;
    }
    assert_null(sinew_graph_create(bed->context, model, b));
    assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_LIMIT);
    assert_false(sinew_blueprint_save(bed->context, b, bed_path(bed, "huge.json")));
    assert_false(bed_exists(bed, "huge.json"));
    sinew_blueprint_destroy(b);
    sinew_model_destroy(model);
}

/* The source has no default in it, so what is saved must be the same JSON. */
static void assert_saves(test_bed *bed, const sinew_blueprint *blueprint, const char *json)
{
    char *source = sinew_arena_string(bed->arena, json);
    for (char *at = source; (at = strchr(at, '\''));)
        *at = '"';
    assert_ok(bed, sinew_blueprint_save(bed->context, blueprint, bed_path(bed, "saved.json")));
    json_t *want = sinew_json_parse_typed(bed->context,
                                          (sinew_bytes){(uint8_t *)source, strlen(source)}),
           *got = sinew_json_parse_typed(bed->context, bed_read(bed, bed_path(bed, "saved.json")));
    assert_true(want && json_equal(got, want));
    json_decref(want);
    json_decref(got);
}

static const char *save_with_graph(test_bed *bed)
{
    sinew_model *model = finish_scene(bed, puppet_scene(bed));
    sinew_blueprint *blueprint = read_blueprint(bed, everything_json);
    sinew_save_options options = sinew_save_defaults();
    options.graph = blueprint;
    assert_null(sinew_model_to_blueprint(bed->context, model));
    assert_ok(bed, sinew_model_save(bed->context, model, bed_path(bed, "with.sinew"), &options));
    assert_saves(bed, blueprint, everything_json);
    blueprint->root->mask = "none";
    assert_false(sinew_model_save(bed->context, model, bed_path(bed, "with.sinew"), &options));
    assert_error(bed, "with.sinew: its graph: root.mask: there is no mask");
    sinew_blueprint_destroy(blueprint);
    sinew_model_destroy(model);
    return bed_path(bed, "with.sinew");
}

TEST(every_field_survives_json_and_a_sinew_file)
{
    sinew_model *model = bed_load(bed, save_with_graph(bed));
    assert_ok(bed, sinew_model_save(bed->context, model, bed_path(bed, "again.sinew"), NULL));
    sinew_model_destroy(model);
    model = bed_load(bed, bed_path(bed, "again.sinew"));
    sinew_blueprint *blueprint = sinew_model_to_blueprint(bed->context, model);
    assert_ok(bed, blueprint);
    assert_saves(bed, blueprint, everything_json);
    sinew_blueprint_destroy(blueprint);
    sinew_model_destroy(model);
}

/* Takes over the blueprint. Returns whether it played. */
static bool try_playing(test_bed *bed, const sinew_model *model, sinew_blueprint *blueprint)
{
    sinew_graph *graph = blueprint ? sinew_graph_create(bed->context, model, blueprint) : NULL;
    sinew_record_options options = sinew_record_defaults();
    options.duration = 0.05f;
    sinew_scene *scene = graph ? sinew_graph_record(bed->context, graph, &options) : NULL;
    sinew_scene_destroy(scene);
    sinew_graph_destroy(graph);
    sinew_blueprint_destroy(blueprint);
    return scene != NULL;
}

TEST(an_altered_section_is_refused_or_plays)
{
    const sinew_bytes file = bed_read(bed, save_with_graph(bed));
    uint8_t *copy = sinew_arena_take(bed->arena, file.size / 64 + 1, 64);
    uint64_t seed = 1, section[2];
    memcpy(section, file.data + 32 + 6 * 24 + 8, sizeof section);
    int played = 0;
    for (int i = 0; i < 1500; i++) {
        memcpy(copy, file.data, file.size);
        copy[section[0] + random_below(&seed, (uint32_t)section[1])] ^=
            (uint8_t)(1 << random_below(&seed, 8));
        uint32_t checksum = sinew_crc32(copy + 16, file.size - 16);
        memcpy(copy + 12, &checksum, sizeof checksum);
        sinew_model *model = sinew_model_open(bed->context, (sinew_bytes){copy, file.size});
        assert_ok(bed, model);
        played += try_playing(bed, model, sinew_model_to_blueprint(bed->context, model));
        sinew_model_destroy(model);
    }
    assert_in_range(played, 100, 1400);
}

TEST(each_allocation_may_fail)
{
    sinew_model *model = finish_scene(bed, puppet_scene(bed));
    for (long failing = 1;; failing++) {
        bed->failing_allocation = bed->allocations + failing;
        if (try_playing(bed, model, read_blueprint(bed, everything_json)))
            break;
        assert_int_equal(sinew_context_status(bed->context), SINEW_ERROR_MEMORY);
    }
    assert_true(bed->allocations < bed->failing_allocation);
    sinew_model_destroy(model);
}

TEST(an_index_or_another_nodes_name_may_stand_for_a_node)
{
    const char *const graphs[] = {"{'root': 1}",
                                  "{'root': {'type': 'set', 'inputs': [{'play': 1}]}}",
                                  "{'nodes': {'p': 'q', 'q': {'clip': 'b'}}, 'root': 'p'}",
                                  "{'nodes': {'p': 'b', 'b': 'b'}, 'root': 'p'}"};
    for (size_t i = 0; i < SINEW_COUNT(graphs); i++) {
        puppet *p = puppet_open(bed, NULL, graphs[i]);
        assert_layer(p, CLIP_B, 0, 1);
        puppet_close(p);
    }
}

static sinew_node *add_over(sinew_blueprint *b, sinew_node_kind kind, sinew_node *input)
{
    sinew_node *node = sinew_blueprint_add_node(b, kind);
    sinew_blueprint_add_input(b, node, input);
    return node;
}

TEST(each_add_makes_its_record_with_the_defaults)
{
    sinew_blueprint *b = sinew_blueprint_create(bed->context);
    sinew_node *springs = add_over(b, SINEW_NODE_SPRINGS, sinew_blueprint_add_player(b, "a")),
               *feet = add_over(b, SINEW_NODE_FEET, springs),
               *chain = add_over(b, SINEW_NODE_CHAIN, feet);
    b->root = sinew_blueprint_add_node(b, SINEW_NODE_MACHINE);
    sinew_blueprint_add_input(b, b->root, chain)->state = "up";
    sinew_blueprint_add_input(b, b->root, sinew_blueprint_add_player(b, "b"))->state = "down";
    sinew_blueprint_add_transition(b, b->root, "up", "down", "fall");
    sinew_blueprint_add_limit(b, chain, "neck");
    sinew_blueprint_add_leg(b, feet, "ankle");
    sinew_blueprint_add_chain(b, springs, "tail");
    sinew_blueprint_add_collider(b, springs, "hip");
    sinew_blueprint_add_parameter(b, "fall", SINEW_PARAMETER_TRIGGER);
    sinew_blueprint_add_mask_part(b, "top", "spine", 0.5f);
    sinew_blueprint_add_event(b, "b", "thud", 0.25f);
    sinew_blueprint_add_marker(b, "thud");
    assert_saves(
        bed, b,
        "{'version': 1, 'parameters': {'fall': 'trigger'}, 'masks': {'top': {'spine': 0.5}},"
        "'events': [{'clip': 'b', 'name': 'thud', 'time': 0.25}], 'markers': ['thud'],"
        "'root': {'type': 'machine', 'states': {'down': 'b', 'up': {"
        "  'type': 'chain', 'target': [0, 0, 0], 'limits': [{'joint': 'neck'}], 'input': {"
        "  'type': 'feet', 'legs': [{'joint': 'ankle'}], 'input': {"
        "  'type': 'springs', 'chains': [{'joint': 'tail'}],"
        "  'colliders': [{'joint': 'hip'}], 'input': 'a'}}}},"
        "'transitions': [{'from': 'up', 'to': 'down', 'when': 'fall'}]}}");
    sinew_blueprint_destroy(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BED_TEST(each_fault_is_refused_with_its_path_and_the_nearest_name),
        BED_TEST(a_mark_notes_and_unused_nodes_do_no_harm),
        BED_TEST(a_graph_that_doubles_at_each_level_is_refused),
        BED_TEST(every_field_survives_json_and_a_sinew_file),
        BED_TEST(an_altered_section_is_refused_or_plays),
        BED_TEST(each_allocation_may_fail),
        BED_TEST(an_index_or_another_nodes_name_may_stand_for_a_node),
        BED_TEST(each_add_makes_its_record_with_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
