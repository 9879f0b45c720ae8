/* What a file holds that a scene has no place for, and what was repaired. */
#include "formats/fbx/reader.h"
#include "io/buffer.h"
#include "io/counted.h"

typedef struct finding {
    size_t count;
    const char *one, *many;
} finding;

typedef struct census {
    size_t cameras, lights, splines, constraints, caches, texture_layers, color_sets;
    size_t hidden, lod_groups, smoothed, subdivided, additive, solo;
} census;

static bool subclass_has(const fbx_object *object, const char *word)
{
    return strstr(object->subclass, word) != NULL;
}

static size_t count_after_first(const fbx_link *links, fbx_kind kind)
{
    size_t count = 0;
    FBX_EACH_LINK (link, links, kind)
        count++;
    return count > 0 ? count - 1 : 0;
}

static void count_in_model(const fbx_object *model, census *c)
{
    bool has_mesh = fbx_same(model->subclass, "Mesh");
    c->cameras += fbx_same(model->subclass, "Camera");
    c->lights += fbx_same(model->subclass, "Light");
    c->splines += subclass_has(model, "Nurb") || subclass_has(model, "Patch") ||
                  fbx_same(model->subclass, "Line");
    c->lod_groups += fbx_same(model->subclass, "LodGroup");
    c->hidden += has_mesh && sinew_fbx_property_real(model, "Visibility", 1) == 0;
}

static void count_in_mesh(const fbx_record *mesh, census *c)
{
    const fbx_record *colors = fbx_child(mesh, "LayerElementColor");
    while (colors && (colors = sinew_fbx_find(colors->next, colors->name)))
        c->color_sets++;
    c->smoothed +=
        fbx_child(mesh, "LayerElementSmoothing") && !fbx_child(mesh, "LayerElementNormal");
    c->subdivided += sinew_fbx_integer(fbx_child(mesh, "Smoothness"), 0, 0) > 0;
}

static census take_census(const fbx_document *document)
{
    census c = {0};
    for (size_t i = 1; i < document->objects.count; i++) {
        const fbx_object *object = &document->objects.items[i];
        if (object->node)
            count_in_model(object, &c);
        if (object->node || object->kind == FBX_MESH)
            count_in_mesh(object->record, &c);
        if (fbx_same(object->record->name, "LayeredTexture"))
            c.texture_layers += count_after_first(object->sources, FBX_TEXTURE);
        c.constraints += fbx_same(object->record->name, "Constraint");
        c.caches += fbx_same(object->subclass, "VertexCacheDeformer");
        c.additive += object->kind == FBX_CLUSTER &&
                      fbx_same(fbx_child_text(object->record, "Mode"), "Additive");
        c.solo += object->kind == FBX_LAYER && sinew_fbx_property_integer(object, "Solo", 0);
    }
    return c;
}

/* One warning for all of them. */
static bool warn_of_omissions(fbx_reader *r, const census *c)
{
    const finding omissions[] = {
        {c->cameras, "camera", "cameras"},
        {c->lights, "light", "lights"},
        {c->splines, "spline curve or surface", "spline curves or surfaces"},
        {c->constraints, "constraint", "constraints"},
        {c->caches, "vertex cache", "vertex caches"},
        {c->color_sets, "further set of vertex colours", "further sets of vertex colours"},
        {c->texture_layers, "further layer of a texture", "further layers of textures"},
        {r->tally.unused_textures, "texture with no place in the material",
         "textures with no place in the material"},
        {r->tally.unused_curves, "curve that drives no transform, blend shape or user number",
         "curves that drive no transform, blend shape or user number"},
    };
    sinew_buffer list = {.arena = r->scratch};
    for (const finding *f = omissions; f < omissions + SINEW_COUNT(omissions); f++) {
        if (f->count == 0)
            continue;
        const char *entry = sinew_arena_format(r->scratch, "%s%zu %s", list.bytes.count ? ", " : "",
                                               COUNTED(f->count, f->one, f->many));
        if (!entry)
            return false;
        sinew_buffer_string(&list, entry);
    }
    if (!list.failed && list.bytes.count > 0)
        sinew_warn(r->context, "left out: %.*s", (int)list.bytes.count,
                   (const char *)list.bytes.items);
    return !list.failed;
}

bool sinew_fbx_warn(fbx_reader *r)
{
    const census c = take_census(&r->document);
    const finding changes[] = {
        {r->document.repeated_ids, "object repeats an earlier one's id, and is left out",
         "objects repeat an earlier one's id, and are left out"},
        {r->tally.extra_parents, "link gives a model a second parent, and is left out",
         "links give a model a second parent, and are left out"},
        {r->tally.loose_clusters, "skin cluster has no joint, and is left out",
         "skin clusters have no joint, and are left out"},
        {r->tally.unbound_clusters, "skin cluster has no matrix, and is bound in the stored pose",
         "skin clusters have no matrix, and are bound in the stored pose"},
        {r->tally.stray_points, "weight or offset names no vertex, and is left out",
         "weights or offsets name no vertex, and are left out"},
        {r->tally.stray_values, "corner names a normal, UV or colour that does not exist",
         "corners name a normal, UV or colour that does not exist"},
        {r->tally.unusable_elements,
         "set of normals, UVs or colours is one too many or of an unknown mapping, and is left out",
         "sets of normals, UVs or colours are too many or of an unknown mapping, and are left out"},
        {c.hidden, "hidden mesh is shown", "hidden meshes are shown"},
        {c.lod_groups, "LOD group shows all its levels", "LOD groups show all their levels"},
        {c.smoothed, "mesh has smoothing groups but no normals, and is shaded flat",
         "meshes have smoothing groups but no normals, and are shaded flat"},
        {c.subdivided, "subdivision surface is read as its cage",
         "subdivision surfaces are read as their cages"},
        {c.additive, "additive skin cluster is read as a normalised one",
         "additive skin clusters are read as normalised ones"},
        {c.solo, "solo animation layer plays with the others",
         "solo animation layers play with the others"},
    };
    for (const finding *f = changes; f < changes + SINEW_COUNT(changes); f++)
        sinew_warn_count(r->context, f->count, f->one, f->many);
    return warn_of_omissions(r, &c);
}
