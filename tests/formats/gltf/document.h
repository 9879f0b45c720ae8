/* Small glTF files, made by hand. In JSON given here, ' stands for ". */
#ifndef SINEW_TESTS_FORMATS_GLTF_DOCUMENT_H
#define SINEW_TESTS_FORMATS_GLTF_DOCUMENT_H

#include "io/buffer.h"
#include "support/bed.h"

enum { I8 = 5120, U8 = 5121, I16 = 5122, U16 = 5123, U32 = 5125, F32 = 5126 };

typedef struct document {
    test_bed *bed;
    sinew_buffer data, views, accessors;
    uint32_t view_count, accessor_count;
} document;

/* With accessor 0 holding the triangle (0,0,0) (1,0,0) (0,1,0). */
document document_begin(test_bed *bed);

/* Each returns the next index. `more` is further members, each after a comma. */
uint32_t add_view(document *d, const void *bytes, size_t size, const char *more);
uint32_t add_accessor(document *d, const char *members);
uint32_t add_array(document *d, const char *type, int component, size_t count, const void *bytes,
                   size_t size, const char *more);

/* ADD(&d, "VEC3", F32, float, 2, "", 1, 2, 3, 4, 5, 6) */
#define ADD(d, type, component, c_type, count, more, ...)                                          \
    add_array(d, type, component, count, (const c_type[]){__VA_ARGS__},                            \
              sizeof((const c_type[]){__VA_ARGS__}), more)
#define ADD_FLOATS(d, type, count, ...) ADD(d, type, F32, float, count, "", __VA_ARGS__)

/* Members for one node that shows one primitive, whose attributes and members go on after POSITION.
 */
#define ONE_MESH(attributes, members)                                                              \
    "'nodes':[{'name':'n','mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':"          \
    "0" attributes "}" members "}]}]"

/* The file, with these further top-level members. A NULL `uri` puts the data in a data URI. */
const char *document_text(document *d, const char *members, const char *uri);
sinew_bytes document_glb(document *d, const char *members);

/* Read as "test.glb". The first two fail the test on an error; the last returns the error. */
sinew_scene *document_scene(document *d, const char *members);
sinew_model *document_model(document *d, const char *members);
const char *document_error(document *d, const char *members);

#endif
