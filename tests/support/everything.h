/* A graph for the puppet with every kind of node and every field, in single quotes. */
#ifndef SINEW_TESTS_EVERYTHING_H
#define SINEW_TESTS_EVERYTHING_H

static const char everything_json[] =
    "{'version': 1, 'parameters': {'x': 0.5, 'y': -1, 'on': true, 'hit': 'trigger'},"
    "'masks': {'top': {'spine': 0.5, 'v': 1}}, 'events': [{'clip': 'b', 'name': 'mid', 'time': "
    "0.25}],"
    "'markers': ['mid'], 'root_motion': {'joint': 'root', 'turn': true, 'rise': true}, 'nodes': {"
    "'move': {'type': 'space2d', 'x': 'x', 'y': 'y', 'sync': true, 'inputs': [{'play': 'a'}, "
    "  {'x': 1, 'play': {'type': 'speed', 'speed': 'y', 'input': 'b'}}, {'y': 1, 'play': {'type': "
    "  'space1d', 'x': 'y', 'inputs': [{'play': 'c'}, {'x': 2, 'play': {'clip': 'b', 'start': "
    "0.5}}]}}]},"
    "'c': {'type': 'set', 'normalize': false, 'inputs': [{'weight': 'x', 'play': {'clip': 'c'}}, "
    "  {'play': {'clip': 'a', 'time': 'y', 'unit': 'cycles'}}]},"
    "'actions': {'type': 'queue', 'max_playing': 2, 'capacity': 2},"
    "'inner': {'type': 'machine', 'initial': 'two', 'states': {'one': 'move', 'two': {'clip': 'b', "
    "'mode': "
    "  'ping-pong', 'speed': 'x'}}, 'transitions': [{'to': 'one', 'when': 'x > y', 'style': "
    "'inertial'}, "
    "  {'from': 'one', 'to': 'two', 'when': 'x <= y', 'sync': true}]},"
    "'body': {'type': 'machine', 'max_playing': 3, 'states': {'in': 'inner', 'out': {'type': "
    "'lerp', 'weight': 'x', "
    "  'slerp': true, 'from': 'move', 'to': 'still'}}, 'transitions': [{'from': 'in/one', 'to': "
    "'out', 'when': 'not on', "
    "  'exit_time': 0.5, 'fade': 0.4, 'style': 'linear', 'start': 0.25, 'interruptible': false}, "
    "  {'to': 'in/one', 'when': 'hit', 'restart': true}, {'from': 'out', 'to': 'in', 'when': 'on', "
    "'style': 'inertial'}]}},"
    "'root': {'type': 'layer', 'mask': 'top', 'base': {'type': 'additive', 'weight': 'y', "
    "'reference': 'a', "
    "  'reference_time': 0.5, 'base': 'body', 'over': {'type': 'callback', 'input': 'a'}}, 'over': "
    "{'type': 'channel', "
    "  'weight': 'on', 'value': 'x', 'add': true, 'channel': 'smile', 'input': {'type': 'lerp', "
    "'weight': 0.5, "
    "  'from': 'actions', 'to': null}}}}";

#endif
