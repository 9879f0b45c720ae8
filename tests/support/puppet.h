/* A puppet whose every pose can be worked out by hand, and one character that a graph plays on it.
 *
 * The joints are "root", "spine" and "head", each on the one before; the channels are "v" and
 * "smile". Each clip holds the spine and the head at its `level` along X, and takes "v" from the
 * level up by 1 a second.
 *
 *     clip     seconds  level  other
 *     a        1        0      events "start" at 0, "mid" at 0.5 and "end" at 1
 *     b        2        10     the spine is turned 90 degrees about Z
 *     c        0.5      100
 *     still    0        7      an event "pop"
 */
#ifndef SINEW_TESTS_PUPPET_H
#define SINEW_TESTS_PUPPET_H

#include "support/arm.h"

enum { CLIP_A, CLIP_B, CLIP_C, CLIP_STILL };

sinew_scene *puppet_scene(test_bed *bed);

typedef struct puppet {
    test_bed *bed;
    sinew_model *model;
    sinew_graph *graph;
    sinew_runner *runner;
    sinew_pose *pose;
    void *state;
    sinew_hooks hooks;
    char heard[4096];    /* the events since it was last asked, each followed by a space */
    uint64_t crossings;  /* of all events */
    float latest_weight; /* of an event */
    sinew_travel place;
} puppet;

/* JSON in tests is written with single quotes. This fails the test only if it has no memory. */
sinew_blueprint *read_blueprint(test_bed *bed, const char *json);

/* It takes over the scene, which is the puppet's if NULL. With NULL for `json` it has no graph. */
puppet *puppet_open(test_bed *bed, sinew_scene *scene, const char *json);
void puppet_close(puppet *p);

void puppet_set(puppet *p, const char *parameter, float value);
/* In `steps` equal ones. */
void puppet_play(puppet *p, double seconds, int steps);
/* What `heard` was. */
const char *puppet_events(puppet *p);

float puppet_channel(puppet *p, const char *name);
sinew_transform puppet_joint(puppet *p, const char *name);
/* The weight of all a clip's layers, and the time of the heaviest; it must flatten exactly. */
sinew_layer puppet_layer(puppet *p, uint32_t clip);
/* Of a node that must be running; NULL is the root. */
sinew_node_status puppet_status(puppet *p, const char *node);

#define assert_layer(p, clip, want_seconds, want_weight)                                           \
    (assert_near(puppet_layer(p, clip).seconds, want_seconds, 2e-6),                               \
     assert_near(puppet_layer(p, clip).weight, want_weight, 2e-6))
#define assert_state(p, node, name) assert_string_equal(puppet_status(p, node).state, name)
#define assert_heard(p, events) assert_string_equal(puppet_events(p), events)

#endif
