/* Small COLLADA documents, put together from pieces of text. */
#ifndef SINEW_TESTS_COLLADA_DOCUMENT_H
#define SINEW_TESTS_COLLADA_DOCUMENT_H

#include "support/bed.h"

#define ACCESSOR(stride) "<technique_common><accessor stride='" #stride "'/></technique_common>"
#define FLOATS(id, stride, text)                                                                   \
    "<source id='" id "'><float_array>" text "</float_array>" ACCESSOR(stride) "</source>"
#define NAMES(id, text) "<source id='" id "'><Name_array>" text "</Name_array></source>"
#define INPUT(semantic, id, offset)                                                                \
    "<input semantic='" semantic "' source='#" id "' offset='" #offset "'/>"
#define GEOMETRY(id, points, rest)                                                                 \
    "<geometry id='" id "'><mesh>" FLOATS(id "-p", 3, points) "<vertices id='" id "-v'>" INPUT(    \
        "POSITION", id "-p", 0) "</vertices>" rest "</mesh></geometry>"
#define TRIANGLE(id, points)                                                                       \
    GEOMETRY(id, points, "<triangles>" INPUT("VERTEX", id "-v", 0) "<p>0 1 2</p></triangles>")

/* Skips the test in a build without expat. `nodes` is on line 3. */
const char *make_document(test_bed *bed, const char *libraries, const char *nodes);
/* An <animation> called `id`. Tangents may be NULL. */
const char *make_animation(test_bed *bed, const char *id, const char *target, const char *times,
                           int width, const char *values, const char *kinds, const char *tangents);

sinew_scene *read_document(test_bed *bed, const char *text);
sinew_model *load_document(test_bed *bed, const char *libraries, const char *nodes);
/* Where a point in a joint's space is. */
sinew_vec3 place(test_bed *bed, const sinew_model *model, uint32_t clip, float time,
                 const char *joint, sinew_vec3 point);

#endif
