/* A bake from inside. make/ fills one from a model, and files/ writes and reads it. */
#ifndef SINEW_BAKE_BAKE_H
#define SINEW_BAKE_BAKE_H

#include "bake/targets/target.h"
#include "model/model.h"
#include "vat/table.h"

/* The textures of another tool's layout. */
typedef struct foreign_shape {
    uint32_t width, height;
    uint32_t normals_row; /* where they start, below the offsets; or 0 if they have a file of their
                             own */
    sinew_texel texel;
} foreign_shape;

struct sinew_bake {
    sinew_arena arena; /* holds all but the model and the texels, this struct too */
    sinew_bake_info info;
    sinew_vat vat;
    uint8_t *texels; /* of all the textures, in a block of their own */
    sinew_bake_clip_info *clips;
    sinew_clip_info *clip_infos;          /* which those point to */
    engine_axes axes;                     /* of its files */
    const struct foreign_layout *foreign; /* of its files; or NULL */
    foreign_shape shape;

    sinew_model *model;
    sinew_vat_vertices mesh; /* the model's deformed vertices, with tangents */
};

/* Building one up, in this order. */
sinew_bake *sinew_bake_begin(sinew_context *context);
bool sinew_bake_allocate_clips(sinew_bake *bake, uint32_t count);
/* For the sizes in `vat`. The table is zeroed, and the textures are not. They go in `texels`, if
 * that is set already. */
bool sinew_bake_allocate_texels(sinew_bake *bake);
/* Once `vat` is open: takes over the static mesh, which may be NULL after a failure. */
bool sinew_bake_attach(sinew_bake *bake, sinew_model *model);

/* Takes the table and the textures of a bake that is open from glTF's axes to an engine's, or back.
 * No code loses anything. */
void sinew_vat_change_axes(const sinew_vat *vat, engine_axes axes);
engine_axes sinew_axes_invert(engine_axes axes);
sinew_box sinew_box_change_axes(sinew_box box, engine_axes axes);
sinew_vec4 sinew_root_change_axes(sinew_vec4 root, engine_axes axes);
vat_coding sinew_coding_change_axes(vat_coding coding, sinew_texel texel, engine_axes axes);

static inline const sinew_mesh_info *part_mesh(const sinew_model *model, const sinew_part *part)
{
    return &model->meshes[part->mesh].info;
}

#endif
