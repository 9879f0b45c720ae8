/* A file as objects with properties and links between them, alike for versions 6 and 7. */
#ifndef SINEW_FORMATS_FBX_DOCUMENT_H
#define SINEW_FORMATS_FBX_DOCUMENT_H

#include "base/table.h"
#include "formats/fbx/record.h"

/* It brought numbers as ids, and animation as objects. */
enum { FBX_VERSION_7 = 7000 };

typedef enum fbx_kind {
    FBX_OTHER,
    FBX_ROOT,
    FBX_MODEL,
    FBX_MESH,
    FBX_SHAPE,
    FBX_SKIN,
    FBX_CLUSTER,
    FBX_BLEND_SHAPE,
    FBX_BLEND_CHANNEL,
    FBX_MATERIAL,
    FBX_TEXTURE,
    FBX_VIDEO,
    FBX_STACK,
    FBX_LAYER,
    FBX_CURVE_NODE,
    FBX_CURVE
} fbx_kind;

typedef struct fbx_object fbx_object;

/* One end's view of a connection. Lists keep the file's order. */
typedef struct fbx_link {
    fbx_object *object;   /* at the other end */
    const char *property; /* of the destination, or empty */
    const struct fbx_link *next;
} fbx_link;

struct fbx_object {
    fbx_kind kind;
    const char *name, *subclass;
    const fbx_record *record;
    const fbx_record *properties, *defaults; /* the first of its own, and of its template's */
    const fbx_link *sources, *destinations;
    /* What the reader has made of it, or NULL. */
    struct fbx_node *node;
    struct fbx_weight *weight;
};

typedef struct fbx_document {
    fbx_record file;
    uint32_t version;
    bool is_text;
    double ticks_per_second;
    fbx_object settings;
    SINEW_LIST(fbx_object) objects; /* the first is the root */
    sinew_table ids;
    size_t repeated_ids;
} fbx_document;

bool sinew_fbx_open(sinew_arena *arena, sinew_bytes file, fbx_document *document);

/* The object that a record's value names, or NULL. */
fbx_object *sinew_fbx_object(const fbx_document *document, const fbx_record *record, size_t index);

/* The first link to an object of that kind, from `link` on; or NULL. */
static inline const fbx_link *fbx_find_link(const fbx_link *link, fbx_kind kind)
{
    while (link && link->object->kind != kind)
        link = link->next;
    return link;
}

#define FBX_EACH_LINK(each, links, kind)                                                           \
    for (const fbx_link *(each) = fbx_find_link(links, kind); (each);                              \
         (each) = fbx_find_link((each)->next, kind))

/* A property's values as a record of their own. */
fbx_record sinew_fbx_property_values(const fbx_record *property);
/* The same by name, from the object or else its template; with no values if neither has it. */
fbx_record sinew_fbx_property(const fbx_object *object, const char *name);

double sinew_fbx_property_real(const fbx_object *object, const char *name, double absent);
int64_t sinew_fbx_property_integer(const fbx_object *object, const char *name, int64_t absent);
sinew_vec3 sinew_fbx_property_vec3(const fbx_object *object, const char *name, float absent);

#endif
