/* Writing bake.json. */
#include "bake/files/files.h"
#include "bake/files/names.h"
#include "io/json.h"

static json_t *describe_names(json_builder *builder, const char *const *names, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        sinew_json_push(builder, list, json_string(names[i]));
    return list;
}

static json_t *describe_axes(json_builder *builder, engine_axes axes)
{
    json_t *rows = json_array();
    for (int i = 0; i < 3; i++) {
        float row[3] = {0};
        row[axes.sources[i]] = (float)axes.signs[i] * axes.unit;
        sinew_json_push(builder, rows, sinew_json_new_floats(row, 3));
    }
    return rows;
}

static void describe_frames(json_builder *builder, const sinew_bake *bake,
                            const sinew_bake_clip_info *clip, json_t *json)
{
    const sinew_vat *vat = &bake->vat;
    const uint32_t end = clip->first_frame + clip->frame_count;
    const sinew_vec4 start = vat_record_of(vat, clip->first_frame)->root;
    bool moves = false;
    for (uint32_t frame = clip->first_frame; frame < end; frame++) {
        const sinew_vec4 root = vat_record_of(vat, frame)->root;
        moves |= root.x != start.x || root.y != start.y || root.z != start.z || root.w != start.w;
    }
    for (uint32_t frame = clip->first_frame; frame < end; frame++) {
        const vat_record *record = vat_record_of(vat, frame);
        const sinew_vec4 root = sinew_root_change_axes(record->root, bake->axes);
        if (clip->uneven)
            sinew_json_push(builder, sinew_json_list(builder, json, "times"),
                            sinew_json_new_float(record->time));
        if (moves)
            sinew_json_push(builder, sinew_json_list(builder, json, "root_motion"),
                            sinew_json_new_floats(&root, 4));
    }
}

static json_t *describe_clip(json_builder *builder, const sinew_bake *bake, uint32_t index)
{
    const sinew_bake_clip_info *baked = &bake->clips[index];
    const sinew_clip_info *clip = baked->clip;
    const vat_coding coding = sinew_coding_change_axes(vat_clip_of(&bake->vat, index)->coding,
                                                       bake->vat.texel, bake->axes);
    const sinew_box bounds = sinew_box_change_axes(baked->bounds, bake->axes);
    const float rate = clip->period > 1e-30f ? (float)(baked->frame_count - 1) / clip->period : 0;
    /* clang-format off */
    json_t *json = json_pack("{ss sI sI so so so sb so so s{so so} so s{so so} s[]}",
        "name", clip->name,
        "first_frame", (json_int_t)baked->first_frame,
        "frames", (json_int_t)baked->frame_count,
        "rate", sinew_json_new_float(rate),
        "end", sinew_json_new_float(clip->end),
        "period", sinew_json_new_float(clip->period),
        "loops", clip->loops,
        "scale", sinew_json_new_floats(&coding.scale, 4),
        "zero", sinew_json_new_floats(&coding.zero, 4),
        "bounds", "min", sinew_json_new_floats(&bounds.min, 3),
                  "max", sinew_json_new_floats(&bounds.max, 3),
        "seam", sinew_json_new_float(baked->seam),
        "error", "on_frames", sinew_json_new_float(baked->error.on_frames),
                 "between_frames", sinew_json_new_float(baked->error.between_frames),
        "events");
    /* clang-format on */
    for (const sinew_event *event = clip->events; event < clip->events + clip->event_count; event++)
        sinew_json_push(
            builder, json_object_get(json, "events"),
            json_pack("{ss so}", "name", event->name, "time", sinew_json_new_float(event->time)));
    describe_frames(builder, bake, baked, json);
    return json;
}

static json_t *describe_textures(json_builder *builder, const sinew_bake *bake,
                                 const bake_files *files)
{
    const sinew_vat *vat = &bake->vat;
    /* clang-format off */
    json_t *json = json_pack("{ss ss sI sI sI sI sI}",
        "format", sinew_bake_formats[bake->info.format],
        "texel", sinew_bake_texels[vat->texel],
        "width", (json_int_t)vat->width,
        "height", (json_int_t)vat->height,
        "rows_per_frame", (json_int_t)vat->rows_per_frame,
        "frames", (json_int_t)vat->frame_count,
        "frames_per_page", (json_int_t)vat->frames_per_page);
    /* clang-format on */
    if (bake->foreign)
        sinew_json_set(builder, json, "foreign",
                       json_pack("{ss sI sI sI}", "texel", sinew_bake_texels[bake->shape.texel],
                                 "width", (json_int_t)bake->shape.width, "height",
                                 (json_int_t)bake->shape.height, "normals_row",
                                 (json_int_t)bake->shape.normals_row));
    for (int i = 0; i < SINEW_VAT_TEXTURES; i++)
        if (files->layers[i].count > 0)
            sinew_json_set(builder, json, bake_texture_keys[i],
                           describe_names(builder, files->layers[i].items, files->layers[i].count));
    return json;
}

static json_t *describe(json_builder *builder, const sinew_bake *bake, const bake_files *files)
{
    const sinew_bake_info *info = &bake->info;
    const sinew_vat *vat = &bake->vat;
    /* clang-format off */
    json_t *root = json_pack("{ss si ss ss ss ss so so s{ss sI s[]} s{ss sI sI} so sI sI so s{ss? sb} so}",
        "format", BAKE_SIGNATURE,
        "version", BAKE_VERSION,
        "generator", "sinew " SINEW_VERSION,
        "mode", vat->bone_count > 0 ? "bone" : "vertex",
        "reason", info->reason,
        "target", info->target,
        "axes", describe_axes(builder, bake->axes),
        "size", sinew_json_new_float(info->source_size),
        "mesh", "file", files->mesh,
                "address_uv_set", (json_int_t)info->address_uv_set,
                "lods",
        "table", "file", files->table,
                 "width", (json_int_t)vat->table_width,
                 "height", (json_int_t)vat->table_height,
        "textures", describe_textures(builder, bake, files),
        "bones", (json_int_t)vat->bone_count,
        "joints", (json_int_t)vat->joint_count,
        "sockets", describe_names(builder, info->socket_names, vat->socket_count),
        "root_motion", "joint", info->root_joint,
                       "removed", info->in_place,
        "files", describe_names(builder, files->extras.items, files->extras.count));
    /* clang-format on */
    for (const sinew_bake_lod *lod = info->lods; lod && lod < info->lods + info->lod_count; lod++)
        sinew_json_push(builder, json_object_get(json_object_get(root, "mesh"), "lods"),
                        json_pack("{ss sI so}", "file", lod->file, "triangles",
                                  (json_int_t)lod->triangle_count, "error",
                                  sinew_json_new_float(lod->error)));
    for (uint32_t i = 0; i < info->clip_count; i++)
        sinew_json_push(builder, sinew_json_list(builder, root, "clips"),
                        describe_clip(builder, bake, i));
    return root;
}

bool sinew_manifest_write(const sinew_bake *bake, const bake_files *files, const char *manifest)
{
    json_builder builder = {0};
    return sinew_json_write_file(bake->arena.context, &builder, describe(&builder, bake, files),
                                 manifest);
}
