/* What the files of the COLLADA reader share. They run in this order: the document is indexed, the
 * channels mark what they animate, nodes become joints, meshes are placed, and clips are made. */
#ifndef SINEW_FORMATS_COLLADA_READER_H
#define SINEW_FORMATS_COLLADA_READER_H

#include "base/table.h"
#include "formats/collada/collada.h"
#include "formats/collada/xml.h"

typedef SINEW_LIST(uint32_t) index_list;
typedef SINEW_LIST(xml_element *) element_list;

/* Repairs and omissions, each of which is counted and told once. */
typedef enum dae_note {
    NOTE_SHORT_ARRAY,
    NOTE_WRONG_COUNT,
    NOTE_INNER_UNITS,
    NOTE_LOST_INSTANCE,
    NOTE_NOT_A_MESH,
    NOTE_SHORT_POLYGON,
    NOTE_UV_SETS,
    NOTE_COLOR_SETS,
    NOTE_LOST_JOINT,
    NOTE_LOST_MATERIAL,
    NOTE_LOST_TEXTURE,
    NOTE_SHADER,
    NOTE_INVISIBLE,
    NOTE_OTHER_TARGET,
    NOTE_SPLINE,
    NOTE_EXTRAPOLATION,
    NOTE_SHEAR,
    NOTE_CAMERA_OR_LIGHT,
    NOTE_PHYSICS,
    NOTE_KINDS
} dae_note;

/* A node in the scene; one that is instanced has several. They lie in depth-first order. */
typedef struct dae_placement {
    xml_element *node;
    uint32_t joint;
    uint32_t parent, end;          /* placements: its descendants stop before `end` */
    const element_list *instances; /* the node's, of geometry and controllers */
} dae_placement;

typedef struct dae_reader {
    const sinew_source *source;
    sinew_context *context;
    sinew_arena *scratch;
    sinew_scene *scene;
    xml_element *root;

    element_list identified;
    sinew_table ids, repeated_ids; /* into `identified`; the second by kind and id */
    element_list channels, clips, morphs, controller_uses;
    struct {
        size_t count, first_line;
    } notes[NOTE_KINDS];

    sinew_transform to_scene; /* from the document's axes and units */
    SINEW_LIST(dae_placement) placements;
    sinew_table materials; /* by element and UV sets */
} dae_reader;

/* Fails with the element's line and name, then a cause or the one already given. */
#define dae_blame(r, element)                                                                      \
    sinew_blame((r)->context, "line %zu: <%s>", (element)->line, (element)->name)
#define dae_fail(r, element, ...)                                                                  \
    (sinew_set_error((r)->context, SINEW_ERROR_DATA, __VA_ARGS__), dae_blame(r, element))

/* document.c */

bool sinew_dae_index(dae_reader *r);
void sinew_dae_note(dae_reader *r, dae_note note, const xml_element *element);
void sinew_dae_tell_notes(const dae_reader *r);
/* The element called `kind` (any, if NULL) with that id, which may start with '#'; or NULL. */
xml_element *sinew_dae_find(const dae_reader *r, const char *id, const char *kind);
/* The same for the id in an attribute. */
xml_element *sinew_dae_follow(const dae_reader *r, const xml_element *from, const char *attribute,
                              const char *kind);
/* Its name, else its id, else its sid. */
const char *sinew_dae_name(const xml_element *element);

/* sources.c */

enum { DAE_MOST_COLUMNS = 32 };

/* `count` rows of `width` numbers or names, seen through an accessor. */
typedef struct dae_source {
    xml_element *element, *array;
    const float *floats;
    const char *const *names;
    uint32_t count, width;
    size_t stride;
    uint32_t columns[DAE_MOST_COLUMNS];
} dae_source;

static inline float source_float(const dae_source *source, size_t row, uint32_t column)
{
    return source->floats[row * source->stride + source->columns[column]];
}

static inline const char *source_name(const dae_source *source, size_t row)
{
    return source->names[row * source->stride + source->columns[0]];
}

/* The source that an <input> names: of names if `width` is 0, else of at least so many numbers. */
const dae_source *sinew_dae_source(dae_reader *r, const xml_element *input, uint32_t width);
/* The same for the <input> of `holder` with that semantic, which must be there. */
const dae_source *sinew_dae_input(dae_reader *r, const xml_element *holder, const char *semantic,
                                  uint32_t width);
/* The element's text as `least` to `most` finite numbers. */
bool sinew_dae_floats(const dae_reader *r, const xml_element *element, float *values, size_t least,
                      size_t most);
/* Replaces the list by the element's text. -1 becomes SINEW_NONE. */
bool sinew_dae_indices(const dae_reader *r, const xml_element *element, index_list *indices);
/* Each leaves `value` alone if the attribute is absent. */
bool sinew_dae_number(const dae_reader *r, const xml_element *element, const char *attribute,
                      double *value);
bool sinew_dae_count(const dae_reader *r, const xml_element *element, const char *attribute,
                     uint32_t *value);

/* The steps, from the files of their names. */

bool sinew_dae_mark_animated(dae_reader *r);
bool sinew_dae_read_nodes(dae_reader *r);
bool sinew_dae_read_parts(dae_reader *r);
bool sinew_dae_read_clips(dae_reader *r);

#endif
