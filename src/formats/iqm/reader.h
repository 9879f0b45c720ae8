/* What the files of the IQM reader share. */
#ifndef SINEW_FORMATS_IQM_READER_H
#define SINEW_FORMATS_IQM_READER_H

#include "formats/iqm/iqm.h"

/* The records, as the file lays them out. */

typedef struct iqm_header {
    char magic[16];
    uint32_t version, file_bytes, flags;
    uint32_t text_bytes, text_at;
    uint32_t mesh_count, meshes_at;
    uint32_t array_count, vertex_count, arrays_at;
    uint32_t triangle_count, triangles_at, adjacency_at;
    uint32_t joint_count, joints_at;
    uint32_t pose_count, poses_at;
    uint32_t clip_count, clips_at;
    uint32_t frame_count, frame_width, frames_at, bounds_at;
    uint32_t comment_bytes, comment_at;
    uint32_t extension_count, extensions_at;
} iqm_header;

typedef struct iqm_mesh {
    uint32_t name, material, first_vertex, vertex_count, first_triangle, triangle_count;
} iqm_mesh;

typedef struct iqm_array {
    uint32_t type, flags, format, width, at;
} iqm_array;

typedef struct iqm_clip {
    uint32_t name, first_frame, frame_count;
    float rate;
    uint32_t flags;
} iqm_clip;

typedef struct iqm_reader {
    const sinew_source *source;
    sinew_context *context;
    sinew_arena *scratch;
    iqm_header header;
    size_t channel_count; /* of a transform: 10, or 9 in version 1, which stores no w */
} iqm_reader;

/* A name and a parent, then a transform. */
static inline size_t iqm_joint_bytes(const iqm_reader *r)
{
    return 8 + 4 * r->channel_count;
}

/* A parent and a mask, then each channel's offset, then each one's scale. */
static inline size_t iqm_pose_bytes(const iqm_reader *r)
{
    return 8 + 8 * r->channel_count;
}

/* Record `index` of a block that the header's check has covered. */
static inline const uint8_t *iqm_record(const iqm_reader *r, uint32_t at, size_t index, size_t size)
{
    return r->source->bytes.data + at + index * size;
}

/* The string at `offset` in the text block; NULL on failure. */
const char *sinew_iqm_text(const iqm_reader *r, uint32_t offset);

/* Joints and clips. The file's joints keep their indices. */
bool sinew_iqm_read_motion(const iqm_reader *r);
bool sinew_iqm_read_meshes(const iqm_reader *r);

/* The standard kinds of vertex array, as the file numbers them. */
enum {
    IQM_POSITION,
    IQM_UV,
    IQM_NORMAL,
    IQM_TANGENT,
    IQM_JOINTS,
    IQM_WEIGHTS,
    IQM_COLOR,
    IQM_KINDS
};

/* Finds and checks the array of each kind. One that is absent has a width of 0. */
bool sinew_iqm_find_arrays(const iqm_reader *r, iqm_array arrays[IQM_KINDS]);

/* Fills the mesh with its `vertex_count` vertices from `first` on, in the scene's axes. */
bool sinew_iqm_read_vertices(const iqm_reader *r, const iqm_array arrays[IQM_KINDS], uint32_t first,
                             sinew_geometry *mesh);

#endif
