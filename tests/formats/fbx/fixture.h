/* Small FBX files, written as text and turned into binary on request. */
#ifndef SINEW_TESTS_FBX_FIXTURE_H
#define SINEW_TESTS_FBX_FIXTURE_H

#include "support/bed.h"

/* In the texts below, an apostrophe stands for a double quote. */

#define PROPERTIES(list) "Properties70: {\n" list "}\n"
#define P(name, values) "P: '" name "', '', '', '', " values "\n"
#define OBJECT(record, id, name, subclass, body)                                                   \
    record ": " #id ", '" record "::" name "', '" subclass "' {\n" body "}\n"
#define MODEL(id, name, properties)                                                                \
    "Model: " #id ", 'Model::" name "', 'LimbNode' {\n" PROPERTIES(properties) "}\n"
#define LINK(source, destination) "C: 'OO', " #source ", " #destination "\n"
#define LINK_TO(source, destination, property)                                                     \
    "C: 'OP', " #source ", " #destination ", '" property "'\n"

/* The points (1, 0, 0), (0, 1, 0) and (0, 0, 1). */
#define CORNERS "Vertices: *9 { a: 1.0,0,0, 0,1,0, 0,0,1 }\nPolygonVertexIndex: *3 { a: 0,1,-3 }\n"
#define TRIANGLE(id, body) OBJECT("Geometry", id, "", "Mesh", CORNERS body)

/* Times, in ticks. */
#define S1 "46186158000"
#define S2 "92372316000"
#define S3 "138558474000"
#define S4 "184744632000"

/* Stack 90 with layer 91; the second macro links them. */
#define TAKE(start, stop)                                                                          \
    OBJECT("AnimationStack", 90, "take", "",                                                       \
           PROPERTIES(P("LocalStart", start) P("LocalStop", stop)))                                \
    OBJECT("AnimationLayer", 91, "base", "", "")
#define TAKE_LINKS LINK(91, 90)
#define KEYS(times, values) "KeyTime: *0 { a: " times " }\nKeyValueFloat: *0 { a: " values " }\n"
/* A curve node and its one curve; the second macro links them between a layer and a property. */
#define CURVE(node, curve, body)                                                                   \
    OBJECT("AnimationCurveNode", node, "", "", "") OBJECT("AnimationCurve", curve, "", "", body)
#define CURVE_LINKS(node, curve, component, layer, target, property)                               \
    LINK(node, layer) LINK_TO(node, target, property) LINK_TO(curve, node, component)

/* A file of version 7 whose unit is the metre, unless `settings` says otherwise. */
const char *fbx_text(test_bed *bed, const char *settings, const char *objects, const char *links);
/* Any text, with its apostrophes turned. */
const char *fbx_quote(test_bed *bed, const char *text);

typedef struct binary_form {
    uint32_t version;
    bool big_endian, deflated;
} binary_form;

sinew_bytes fbx_binary(test_bed *bed, const char *text, binary_form form);

static inline sinew_bytes text_bytes(const char *text)
{
    return (sinew_bytes){(const uint8_t *)text, strlen(text)};
}

/* A scene and its model. */
typedef struct loaded {
    sinew_scene *scene;
    sinew_model *model;
} loaded;

/* Each fails the test unless the file loads. */
loaded fbx_load_bytes(test_bed *bed, sinew_bytes file);
loaded fbx_load(test_bed *bed, const char *objects, const char *links);
void fbx_unload(loaded file);

/* Fails the test unless the file is refused, for a reason that holds `reason`. */
void fbx_refuse(test_bed *bed, sinew_bytes file, const char *reason);

/* Where a joint takes a point of its own, in the first clip or, for a negative time, at rest. */
sinew_vec3 fbx_point(test_bed *bed, loaded file, float seconds, const char *joint, float x, float y,
                     float z);
/* The same for a vertex of a part. */
sinew_vec3 fbx_vertex(test_bed *bed, loaded file, float seconds, uint32_t part, uint32_t vertex);

#define AT_REST (-1.0f)

#endif
