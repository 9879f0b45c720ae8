/* Checking a table, so that playing need not. */
#include "base/context.h"
#include "vat/table.h"

enum { LARGEST_WHOLE_FLOAT = 1 << 24 };

static bool is_whole(float value, double least, double most)
{
    return value >= least && value <= most && value == floorf(value);
}

static bool read_header(sinew_context *context, sinew_vat *vat, uint64_t texel_count)
{
    if (texel_count < VAT_TEXELS(vat_header) || texel_count > LARGEST_WHOLE_FLOAT ||
        !floats_are_finite(vat->table, 4 * (size_t)texel_count))
        return sinew_fail(context,
                          "it is too short or too long, or has a number that is not finite");
    const vat_header *header = vat_header_of(vat);
    if (header->version != VAT_VERSION)
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                             "it is of version %g, and this sinew reads version %d",
                             header->version, VAT_VERSION);
    for (size_t i = 0; i < sizeof *header / sizeof(float); i++)
        if (!is_whole(((const float *)header)[i], 0, LARGEST_WHOLE_FLOAT))
            return sinew_fail(context, "number %zu of its header is no count", i);
    vat->texture_count = (uint32_t)header->texture_count;
    vat->rows_per_frame = (uint32_t)header->rows_per_frame;
    vat->frames_per_page = (uint32_t)header->frames_per_page;
    vat->frame_count = (uint32_t)header->frame_count;
    vat->clip_count = (uint32_t)header->clip_count;
    vat->socket_count = (uint32_t)header->socket_count;
    vat->bone_count = (uint32_t)header->bone_count;
    vat->joint_count = (uint32_t)header->joint_count;
    return (vat->texel <= SINEW_TEXEL_SPLIT && header->texel == (float)vat->texel &&
            header->levels == texel_levels(vat->texel)) ||
           sinew_fail(context, "it is for textures of another texel");
}

static bool check_textures(sinew_context *context, const sinew_vat *vat)
{
    bool present = vat->bone_count > 0 ? vat->texture_count == 1
                                       : vat->texture_count == 2 || vat->texture_count == 3;
    for (uint32_t i = 0; present && i < vat->texture_count; i++)
        present = vat->textures[i] != NULL;
    if (!present)
        return sinew_fail(context, "a texture that it needs is missing");
    uint64_t pages = vat->layer_count / layers_per_page(vat->texel);
    uint64_t frame_texels = (uint64_t)vat->width * vat->rows_per_frame;
    return (vat_header_of(vat)->width == (float)vat->width && frame_texels > 0 &&
            frame_texels >= (uint64_t)VAT_BONE_TEXELS * vat->bone_count &&
            (uint64_t)vat->rows_per_frame * vat->frames_per_page <= vat->height &&
            vat->frame_count > 0 && vat->frame_count <= pages * vat->frames_per_page) ||
           sinew_fail(context, "its frames do not fit textures of %u by %u by %u", vat->width,
                      vat->height, vat->layer_count);
}

static bool check_extents(sinew_context *context, const sinew_vat *vat, uint64_t texel_count)
{
    const vat_header *header = vat_header_of(vat);
    uint64_t transforms = (uint64_t)vat->socket_count + vat->joint_count;
    uint64_t binds = vat->joint_count > 0 ? vat->bone_count : 0;
    return (VAT_TEXELS(vat_header) + (uint64_t)vat->clip_count * VAT_TEXELS(vat_clip) <=
                texel_count &&
            (uint64_t)header->first_bind + binds * VAT_TEXELS(vat_bind) <= texel_count &&
            (uint64_t)header->record_size >=
                VAT_TEXELS(vat_record) + transforms * VAT_TEXELS(vat_transform) &&
            (uint64_t)header->first_record + (uint64_t)header->record_size * vat->frame_count <=
                texel_count) ||
           sinew_fail(context, "its clips, bones or records run past its end");
}

static bool check_clip(sinew_context *context, const sinew_vat *vat, const vat_clip *clip)
{
    if (!is_whole(clip->first_frame, 0, vat->frame_count) ||
        !is_whole(clip->frame_count, 1, (double)vat->frame_count - clip->first_frame))
        return sinew_fail(context, "its frames are not among the textures' %u", vat->frame_count);
    if (clip->end < 0 || clip->period < clip->end)
        return sinew_fail(context, "its end is not between 0 and its period");
    return true;
}

static bool check_joints(sinew_context *context, const sinew_vat *vat)
{
    bool ok = true;
    for (uint32_t bone = 0; vat->joint_count > 0 && bone < vat->bone_count; bone++)
        ok = ok && is_whole(vat_bind_of(vat, bone)->joint, 0, vat->joint_count - 1);
    for (uint32_t frame = 0; frame < vat->frame_count; frame++) {
        const vat_transform *joints = vat_record_of(vat, frame)->transforms + vat->socket_count;
        for (uint32_t joint = 0; joint < vat->joint_count; joint++)
            ok = ok && is_whole(joints[joint].parent, -1, (double)joint - 1);
    }
    return ok || sinew_fail(context, "a bone has no joint, or a joint comes before its parent");
}

bool sinew_vat_open(sinew_context *context, sinew_vat *vat)
{
    uint64_t texel_count = vat->table ? (uint64_t)vat->table_width * vat->table_height : 0;
    bool ok = read_header(context, vat, texel_count) && check_textures(context, vat) &&
              check_extents(context, vat, texel_count) && check_joints(context, vat);
    for (uint32_t i = 0; ok && i < vat->clip_count; i++)
        ok = check_clip(context, vat, vat_clip_of(vat, i)) || sinew_blame(context, "clip %u", i);
    return ok || sinew_blame(context, "the table");
}
