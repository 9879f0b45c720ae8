#include "formats/fbx/fbx.h"

#include "formats/fbx/reader.h"
#include "io/bytes.h"

static bool starts_with_keyword(sinew_bytes text, const char *keyword)
{
    char start[32] = {0};
    memcpy(start, text.data, SINEW_MIN(text.size, strlen(keyword)));
    return fbx_same(start, keyword);
}

/* Text opens with a comment that names the format, or with the header after any other comments. */
bool sinew_fbx_detect(sinew_bytes start)
{
    if (bytes_start_with(start, FBX_BINARY_MAGIC))
        return true;
    bool in_comment = false;
    for (; start.size > 0; start.data++, start.size--) {
        uint8_t c = *start.data;
        if (c == ';' && !in_comment && starts_with_keyword(start, "; FBX "))
            return true;
        in_comment = c == ';' || (in_comment && c != '\n');
        if (!in_comment && c > ' ')
            return starts_with_keyword(start, "FBXHeaderExtension:");
    }
    return false;
}

bool sinew_fbx_read(const sinew_source *source)
{
    fbx_reader r = {source, source->context, source->scratch, source->scene};
    return sinew_fbx_open(r.scratch, source->bytes, &r.document) && sinew_fbx_read_nodes(&r) &&
           sinew_fbx_find_videos(&r) && sinew_fbx_read_parts(&r) &&
           sinew_fbx_find_user_properties(&r) && sinew_fbx_read_takes(&r) &&
           sinew_apply_inheritance(r.scene, r.inherit_modes.items, FBX_TOLERANCE) &&
           sinew_fbx_warn(&r);
}
