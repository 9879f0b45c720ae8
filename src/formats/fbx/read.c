#include "formats/fbx/fbx.h"

#include "formats/fbx/reader.h"
#include "io/buffer.h"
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

/* Appends to a list that is parted by commas. */
static void list_count(sinew_buffer *list, size_t count, const char *one, const char *many)
{
    if (count == 0)
        return;
    const char *entry = sinew_arena_format(list->arena, "%s%zu %s", list->bytes.count ? ", " : "",
                                           count, count == 1 ? one : many);
    if (entry)
        sinew_buffer_string(list, entry);
    else
        list->failed = true;
}

static bool subclass_has(const fbx_object *object, const char *word)
{
    return strstr(object->subclass, word) != NULL;
}

/* One warning for all that a scene has no place for. */
static bool warn_of_omissions(fbx_reader *r)
{
    size_t cameras = 0, lights = 0, splines = 0, constraints = 0, caches = 0;
    for (size_t i = 1; i < r->document.objects.count; i++) {
        const fbx_object *object = &r->document.objects.items[i];
        if (object->node) {
            cameras += fbx_same(object->subclass, "Camera");
            lights += fbx_same(object->subclass, "Light");
            splines += subclass_has(object, "Nurb") || subclass_has(object, "Patch") ||
                       fbx_same(object->subclass, "Line");
        }
        constraints += fbx_same(object->record->name, "Constraint");
        caches += fbx_same(object->subclass, "VertexCacheDeformer");
    }
    sinew_buffer list = {.arena = r->scratch};
    list_count(&list, cameras, "camera", "cameras");
    list_count(&list, lights, "light", "lights");
    list_count(&list, splines, "spline curve or surface", "spline curves or surfaces");
    list_count(&list, constraints, "constraint", "constraints");
    list_count(&list, caches, "vertex cache", "vertex caches");
    list_count(&list, r->tally.unused_textures, "texture with no place in the material",
               "textures with no place in the material");
    list_count(&list, r->tally.unused_curves, "curve that drives no transform or blend shape",
               "curves that drive no transform or blend shape");
    if (!list.failed && list.bytes.count > 0)
        sinew_warn(r->context, "left out: %.*s", (int)list.bytes.count,
                   (const char *)list.bytes.items);
    return !list.failed;
}

static void warn_of_repairs(const fbx_reader *r)
{
    const struct {
        size_t count;
        const char *what;
    } repairs[] = {
        {r->document.repeated_ids, "objects repeat an earlier one's id, and are left out"},
        {r->tally.extra_parents, "links give a model a second parent, and are left out"},
        {r->tally.loose_clusters, "skin clusters have no joint, and are left out"},
        {r->tally.unbound_clusters,
         "skin clusters have no matrix, and are bound in the stored pose"},
        {r->tally.stray_points, "weights or offsets name no vertex, and are left out"},
        {r->tally.stray_values, "corners name a normal, UV or colour that does not exist"},
        {r->tally.unusable_elements,
         "sets of normals, UVs or colours are too many or of an unknown mapping, and are left out"},
    };
    for (size_t i = 0; i < SINEW_COUNT(repairs); i++)
        if (repairs[i].count > 0)
            sinew_warn(r->context, "%zu %s", repairs[i].count, repairs[i].what);
}

bool sinew_fbx_read(const sinew_source *source)
{
    fbx_reader r = {source, source->context, source->scratch, source->scene};
    if (!sinew_fbx_open(r.scratch, source->bytes, &r.document) || !sinew_fbx_read_nodes(&r) ||
        !sinew_fbx_find_videos(&r) || !sinew_fbx_read_parts(&r) || !sinew_fbx_read_takes(&r) ||
        !sinew_apply_inheritance(r.scene, r.inherit_modes.items, FBX_TOLERANCE))
        return false;
    warn_of_repairs(&r);
    return warn_of_omissions(&r);
}
