/* The header and the text block. */
#include "formats/iqm/reader.h"
#include "io/bytes.h"

bool sinew_iqm_detect(sinew_bytes start)
{
    return bytes_start_with(start, "INTERQUAKEMODEL");
}

const char *sinew_iqm_text(const iqm_reader *r, uint32_t offset)
{
    uint32_t size = r->header.text_bytes;
    if (offset == 0 && size == 0)
        return "";
    const uint8_t *text = offset < size ? iqm_record(r, r->header.text_at, offset, 1) : NULL;
    if (text && memchr(text, 0, size - offset))
        return (const char *)text;
    sinew_set_error(r->context, SINEW_ERROR_DATA,
                    "a name at byte %u of the text runs past the text's %u bytes", offset, size);
    return NULL;
}

static bool read_header(iqm_reader *r)
{
    sinew_bytes bytes = r->source->bytes;
    iqm_header *h = &r->header;
    if (!sinew_iqm_detect(bytes))
        return sinew_fail(r->context, "byte 0: an IQM file starts with \"INTERQUAKEMODEL\"");
    if (bytes.size < sizeof *h)
        return sinew_fail(r->context, "byte %zu: the file ends in its header", bytes.size);
    memcpy(h, bytes.data, sizeof *h);
    if (h->version != 1 && h->version != 2)
        return sinew_fail_as(r->context, SINEW_ERROR_UNSUPPORTED,
                             "byte 16: it is IQM version %u, and only 1 and 2 are known",
                             h->version);
    r->channel_count = h->version == 1 ? 9 : 10;
    return sinew_check_block(r->source, "bytes of text", h->text_at, h->text_bytes, 1) &&
           sinew_check_block(r->source, "meshes", h->meshes_at, h->mesh_count, sizeof(iqm_mesh)) &&
           sinew_check_block(r->source, "vertex arrays", h->arrays_at, h->array_count,
                             sizeof(iqm_array)) &&
           sinew_check_block(r->source, "triangles", h->triangles_at, h->triangle_count, 12) &&
           sinew_check_block(r->source, "joints", h->joints_at, h->joint_count,
                             iqm_joint_bytes(r)) &&
           sinew_check_block(r->source, "poses", h->poses_at, h->pose_count, iqm_pose_bytes(r)) &&
           sinew_check_block(r->source, "animations", h->clips_at, h->clip_count,
                             sizeof(iqm_clip)) &&
           sinew_check_block(r->source, "frames", h->frames_at, h->frame_count,
                             2 * (uint64_t)h->frame_width);
}

bool sinew_iqm_read(const sinew_source *source)
{
    iqm_reader r = {.source = source, .context = source->context, .scratch = source->scratch};
    return read_header(&r) && sinew_iqm_read_motion(&r) && sinew_iqm_read_meshes(&r);
}
