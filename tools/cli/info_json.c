/* sinew info --json */
#include "info.h"
#include "print.h"

static json_t *describe_joint(const subject *s, uint32_t index)
{
    const sinew_joint *joint = sinew_skeleton_joint(sinew_model_skeleton(s->model), index);
    return json_pack("{ss so ss ss*}", "name", joint->name, "parent", json_index(joint->parent),
                     "kind", joint_kind_names[joint->kind], "humanoid",
                     *joint->humanoid ? joint->humanoid : NULL);
}

static json_t *describe_channel(const subject *s, uint32_t index)
{
    const sinew_channel *channel = sinew_skeleton_channel(sinew_model_skeleton(s->model), index);
    return json_pack("{ss so sf}", "name", channel->name, "joint", json_index(channel->joint),
                     "rest", channel->rest);
}

static json_t *describe_mesh(const subject *s, uint32_t index)
{
    const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(s->model, index));
    int uv_sets = 0;
    while (uv_sets < SINEW_MAX_UV_SETS && mesh->uvs[uv_sets])
        uv_sets++;
    return json_pack("{ss ss sI sI so sb sb sb si ss sI sI}", "name", mesh->name, "topology",
                     topology_names[mesh->topology], "vertices", (json_int_t)mesh->vertex_count,
                     "indices", (json_int_t)mesh->index_count, "material",
                     json_index(mesh->material), "normals",
                     mesh->has_normals && !mesh->flat_normals, "tangents", mesh->has_tangents,
                     "colors", mesh->colors != NULL, "uv_sets", uv_sets, "skinning",
                     skinning_names[mesh->skinning], "max_influences",
                     (json_int_t)mesh->max_influences, "morphs", (json_int_t)mesh->morph_count);
}

static json_t *describe_part(const subject *s, uint32_t index)
{
    const sinew_part *part = sinew_model_part(s->model, index);
    return json_pack("{so so so so}", "joint", json_index(part->joint), "mesh",
                     json_index(part->mesh), "skin", json_index(part->skin), "first_channel",
                     json_index(part->first_channel));
}

static json_t *describe_skin(const subject *s, uint32_t index)
{
    const sinew_skin *skin = sinew_model_skin(s->model, index);
    return json_pack("{ss sI}", "name", skin->name, "joints", (json_int_t)skin->joint_count);
}

static json_t *describe_material(const subject *s, uint32_t index)
{
    const sinew_material *material = sinew_model_material(s->model, index);
    const sinew_vec4 *color = &material->base_color;
    return json_pack("{ss s[ffff] sf sf so so}", "name", material->name, "base_color", color->x,
                     color->y, color->z, color->w, "metallic", material->metallic, "roughness",
                     material->roughness, "base_color_image",
                     json_index(material->maps[SINEW_MAP_BASE_COLOR].image), "normal_image",
                     json_index(material->maps[SINEW_MAP_NORMAL].image));
}

static json_t *describe_image(const subject *s, uint32_t index)
{
    const sinew_image *image = sinew_model_image(s->model, index);
    return json_pack("{ss sI}", "name", image->name, "bytes", (json_int_t)image->file.size);
}

static json_t *describe_clip(const subject *s, uint32_t index)
{
    sinew_clip_info clip = subject_clip(s, index);
    json_t *object =
        json_pack("{ss sf sf sb sI}", "name", clip.name, "duration", clip.end, "period",
                  clip.period, "loops", clip.loops, "events", (json_int_t)clip.event_count);
    if (!object || s->bake)
        return object;
    const sinew_clip_storage *storage =
        sinew_clip_describe_storage(sinew_model_clip(s->model, index));
    if (json_object_update_new(
            object, json_pack("{ss sI sf}", "packing", packing_names[storage->packing], "bytes",
                              (json_int_t)storage->bytes, "error", storage->error)) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *list(const subject *s, uint32_t count, json_t *describe(const subject *, uint32_t))
{
    json_t *array = json_array();
    for (uint32_t i = 0; array && i < count; i++)
        array = json_with(array, describe(s, i));
    return array;
}

/* One entry for each morph weight, which the parts of one source mesh share. */
static json_t *list_morphs(const subject *s)
{
    json_t *array = json_array();
    uint32_t listed = 0;
    for (uint32_t i = 0; i < s->info->counts.parts; i++) {
        const sinew_part *part = sinew_model_part(s->model, i);
        const sinew_mesh_info *mesh = sinew_mesh_describe(sinew_model_mesh(s->model, part->mesh));
        for (uint32_t k = 0; array && k < mesh->morph_count; k++) {
            if (part->first_channel + k < listed)
                continue;
            listed = part->first_channel + k + 1;
            array = json_with(array, json_pack("{ss so so}", "name", mesh->morph_names[k], "mesh",
                                               json_index(part->mesh), "channel",
                                               json_index(part->first_channel + k)));
        }
    }
    return array;
}

json_t *describe_as_json(const app *a, const subject *s)
{
    const sinew_model_info *info = s->info;
    const sinew_counts *counts = &info->counts;
    /* clang-format off */
    return json_pack("{so sf s{so so} sI ss sb so so so so so so so so so sO}",
        "file", json_text(s->path),
        "size", info->size,
        "bounds", "min", json_vec3(info->bounds.min), "max", json_vec3(info->bounds.max),
        "vertices", (json_int_t)info->vertex_count,
        "copyright", info->copyright,
        "has_graph", info->has_graph,
        "joints", list(s, counts->joints, describe_joint),
        "meshes", list(s, counts->meshes, describe_mesh),
        "parts", list(s, counts->parts, describe_part),
        "skins", list(s, counts->skins, describe_skin),
        "morphs", list_morphs(s),
        "channels", list(s, counts->channels, describe_channel),
        "materials", list(s, counts->materials, describe_material),
        "images", list(s, counts->images, describe_image),
        "clips", list(s, s->clip_count, describe_clip),
        "warnings", a->warnings);
    /* clang-format on */
}
