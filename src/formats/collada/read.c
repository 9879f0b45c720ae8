#include "formats/collada/reader.h"

enum { SNIFFED_BYTES = 4096 };

bool sinew_collada_detect(sinew_bytes start)
{
    static const char tag[] = "<COLLADA";
    size_t size = SINEW_MIN(start.size, SNIFFED_BYTES), at = 0;
    while (at < size && start.data[at] <= ' ')
        at++;
    if (at == size || start.data[at] != '<')
        return false;
    for (; at + strlen(tag) <= size; at++)
        if (memcmp(start.data + at, tag, strlen(tag)) == 0)
            return true;
    return false;
}

bool sinew_collada_read(const sinew_source *source)
{
    dae_reader r = {source, source->context, source->scratch, source->scene};
    r.root = sinew_xml_parse(r.scratch, source->bytes);
    if (!r.root)
        return false;
    if (!xml_is(r.root, "COLLADA"))
        return dae_fail(&r, r.root, "the root of a COLLADA file is <COLLADA>");
    const xml_element *copyright = sinew_xml_descendant(xml_child(r.root, "asset"), "copyright");
    if (!sinew_scene_set_copyright(r.scene, xml_text(copyright)) || !sinew_dae_index(&r) ||
        !sinew_dae_mark_animated(&r) || !sinew_dae_read_nodes(&r) || !sinew_dae_read_parts(&r) ||
        !sinew_dae_read_clips(&r))
        return false;
    sinew_dae_tell_notes(&r);
    return true;
}
