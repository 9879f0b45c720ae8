/* Geometry, and the controllers and materials that dress it. */
#ifndef SINEW_FORMATS_COLLADA_MESH_H
#define SINEW_FORMATS_COLLADA_MESH_H

#include "formats/collada/reader.h"
#include "scene/polygons.h"

enum { SLOT_POINT, SLOT_NORMAL, SLOT_COLOR, SLOT_UV, SLOT_COUNT = SLOT_UV + SINEW_MAX_UV_SETS };

/* The polygons of one primitive element. */
typedef struct dae_run {
    const char *symbol; /* of their material */
    size_t end;         /* in the batch's polygons */
} dae_run;

/* Consecutive primitive elements that draw on the same sources. */
typedef struct dae_batch {
    const dae_source *sources[SLOT_COUNT];
    uint32_t uv_sets[SINEW_MAX_UV_SETS]; /* the file's number for each */
    index_list corners[SLOT_COUNT];
    index_list sizes;
    SINEW_LIST(dae_run) runs;
} dae_batch;

/* A geometry's `made`. */
typedef struct dae_geometry {
    uint32_t point_count;
    const sinew_vec3 *points;
    SINEW_LIST(dae_batch) batches;
    xml_element *spare_morph; /* a <morph> of it that nothing uses */
} dae_geometry;

dae_geometry *sinew_dae_geometry(dae_reader *r, xml_element *element);
/* Appends a primitive element's polygons, if that is what it is. */
bool sinew_dae_read_primitive(dae_reader *r, const xml_element *element,
                              const xml_element *vertices, dae_geometry *geometry);
/* Fills in the polygons and what their corners have. */
bool sinew_dae_fill_polygons(sinew_arena *arena, const dae_geometry *geometry,
                             const dae_batch *batch, polygon_mesh *mesh);

/* A morph's `made`. All its instances share its channels. */
typedef struct dae_morph {
    uint32_t count, first_channel;
    const sinew_morph *targets;
} dae_morph;

/* Adds its channels, on `joint`, when it is first met. */
const dae_morph *sinew_dae_morph(dae_reader *r, xml_element *element, const dae_geometry *base,
                                 uint32_t joint);

/* A skin's `made`. A vertex that no joint moves is given to one more slot, after the joints. */
typedef struct dae_skin {
    const dae_source *names, *inverse_binds;
    sinew_affine bind_shape;
    SINEW_LIST(point_influence) influences;
    bool uses_last_slot;
} dae_skin;

const dae_skin *sinew_dae_skin(dae_reader *r, xml_element *element, uint32_t point_count);

/* Finds placements by what skins call them. Start one zeroed. */
typedef struct joint_finder {
    sinew_table keys[3];          /* sids, ids and names, into `lists` */
    SINEW_LIST(index_list) lists; /* of placements, rising */
    const sinew_affine *matrices; /* of the scene's joints, at rest */
} joint_finder;

/* Adds the skin as one <instance_controller>, at a placement, binds it. Is its index. */
uint32_t sinew_dae_bind_skin(dae_reader *r, joint_finder *finder, const xml_element *skin,
                             const xml_element *instance, uint32_t placement);

/* The scene's material for an <instance_material>, or without one for the symbol; or SINEW_NONE. */
bool sinew_dae_material(dae_reader *r, const xml_element *binding, const char *symbol,
                        const dae_batch *batch, uint32_t *index);

/* Sets the image and sampling that a <texture> of `effect` leads to. */
bool sinew_dae_texture(dae_reader *r, const xml_element *effect, const xml_element *element,
                       sinew_texture *texture);

#endif
