/* Reading bake.json. */
#include "bake/files/files.h"
#include "bake/files/names.h"
#include "io/counted.h"
#include "io/json.h"
#include "io/read.h"
#include "io/text.h"

enum { LARGEST_SIDE = 1 << 16 };

typedef struct reader {
    sinew_context *context;
    sinew_arena *arena; /* for the names of files */
    sinew_bake *bake;
    bake_files *files;
} reader;

static bool require_all(const reader *r, const json_t *json, const char *const *keys)
{
    for (; *keys; keys++)
        if (!sinew_json_require(r->context, json, *keys))
            return false;
    return true;
}

/* An absent one leaves `*text` as it was. */
static bool keep_text(const reader *r, const json_t *json, const char *key, const char **text)
{
    const char *found = NULL;
    return sinew_json_string(r->context, json, key, &found) &&
           (!found || (*text = sinew_arena_string(&r->bake->arena, found)));
}

/* A bake's files are replaced along with it, so it may name none outside its folder. */
static bool keep_file_name(sinew_arena *arena, const json_t *json, const char **kept)
{
    const char *name = json_string_value(json);
    if (!name || !*name || *name == '.' || strpbrk(name, "/\\"))
        return sinew_fail(arena->context, "a file's name is missing, or is not a plain name");
    return (*kept = sinew_arena_string(arena, name)) != NULL;
}

static bool read_file_names(const reader *r, const json_t *json, const char *key, name_list *names)
{
    json_t *list = NULL;
    bool ok = sinew_json_array(r->context, json, key, &list);
    const char *name;
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        ok = keep_file_name(r->arena, json_array_get(list, i), &name) &&
             SINEW_PUSH(r->arena, names, name);
    return ok;
}

static bool read_events(const reader *r, const json_t *json, sinew_clip_info *clip)
{
    json_t *list = NULL;
    if (!sinew_json_objects(r->context, json, "events", &list))
        return false;
    sinew_event *events = SINEW_NEW(&r->bake->arena, sinew_event, json_array_size(list));
    clip->events = events;
    for (clip->event_count = 0; events && clip->event_count < json_array_size(list);
         clip->event_count++) {
        const json_t *item = json_array_get(list, clip->event_count);
        sinew_event *event = &events[clip->event_count];
        event->name = "";
        if (!keep_text(r, item, "name", &event->name) ||
            !sinew_json_float(r->context, item, "time", &event->time))
            return sinew_blame(r->context, "event %u", clip->event_count);
    }
    return events != NULL;
}

static bool read_clip(const reader *r, const json_t *json, uint32_t index)
{
    sinew_bake_clip_info *clip = &r->bake->clips[index];
    sinew_clip_info *info = &r->bake->clip_infos[index];
    const json_t *error = sinew_json_get(json, "error"), *bounds = sinew_json_get(json, "bounds");
    info->name = "";
    clip->uneven = sinew_json_get(json, "times") != NULL;
    if (!sinew_json_require(r->context, json, "bounds") ||
        !sinew_json_uint(r->context, json, "first_frame", &clip->first_frame) ||
        !sinew_json_uint(r->context, json, "frames", &clip->frame_count) ||
        !sinew_json_float(r->context, json, "end", &info->end) ||
        !sinew_json_float(r->context, json, "period", &info->period) ||
        !sinew_json_bool(r->context, json, "loops", &info->loops) ||
        !keep_text(r, json, "name", &info->name) ||
        !sinew_json_floats(r->context, bounds, "min", &clip->bounds.min, 3) ||
        !sinew_json_floats(r->context, bounds, "max", &clip->bounds.max, 3) ||
        !sinew_json_float(r->context, json, "seam", &clip->seam) ||
        !sinew_json_float(r->context, error, "on_frames", &clip->error.on_frames) ||
        !sinew_json_float(r->context, error, "between_frames", &clip->error.between_frames))
        return false;
    clip->bounds = sinew_box_change_axes(clip->bounds, sinew_axes_invert(r->bake->axes));
    return read_events(r, json, info);
}

static bool read_clips(const reader *r, const json_t *root)
{
    json_t *clips = NULL;
    if (!sinew_json_objects(r->context, root, "clips", &clips) ||
        !sinew_bake_allocate_clips(r->bake, (uint32_t)json_array_size(clips)))
        return false;
    for (uint32_t i = 0; i < r->bake->info.clip_count; i++)
        if (!read_clip(r, json_array_get(clips, i), i))
            return sinew_blame(r->context, "clip %u", i);
    return true;
}

static bool read_sides(const reader *r, const json_t *json, uint32_t *width, uint32_t *height)
{
    return sinew_json_uint(r->context, json, "width", width) &&
           sinew_json_uint(r->context, json, "height", height) &&
           ((*width > 0 && *width <= LARGEST_SIDE && *height > 0 && *height <= LARGEST_SIDE) ||
            sinew_fail(r->context, "a side is not from 1 to %d", LARGEST_SIDE));
}

static bool suits(sinew_bake_format format, sinew_texel texel)
{
    switch (format) {
    case SINEW_BAKE_EXR:
        return texel <= SINEW_TEXEL_FLOAT;
    case SINEW_BAKE_PNG8:
        return texel == SINEW_TEXEL_UNORM8;
    case SINEW_BAKE_PNG16:
        return texel == SINEW_TEXEL_UNORM16;
    default:
        return format != SINEW_BAKE_ANY_FORMAT &&
               (format == SINEW_BAKE_PNG_SPLIT) == (texel == SINEW_TEXEL_SPLIT);
    }
}

static bool read_layers(const reader *r, const json_t *json)
{
    sinew_vat *vat = &r->bake->vat;
    if (!suits(r->bake->info.format, vat->texel))
        return sinew_fail(r->context, "its format cannot hold its texel");
    for (int i = 0;
         i < SINEW_VAT_TEXTURES && (i == 0 || sinew_json_get(json, bake_texture_keys[i])); i++) {
        if (!read_file_names(r, json, bake_texture_keys[i], &r->files->layers[i]))
            return false;
        if (r->files->layers[i].count != vat->layer_count)
            return sinew_fail(r->context, "\"%s\" does not list %u %s", bake_texture_keys[i],
                              COUNTED(vat->layer_count, "file", "files"));
        vat->texture_count++;
    }
    return true;
}

static bool read_foreign(const reader *r, const json_t *json)
{
    const bake_target *target = sinew_find_target(r->bake->info.target);
    foreign_shape *shape = &r->bake->shape;
    int texel = 0;
    r->bake->foreign = target ? target->foreign : NULL;
    r->bake->vat.texture_count = 2;
    if (!read_sides(r, json, &shape->width, &shape->height) ||
        !sinew_json_uint(r->context, json, "normals_row", &shape->normals_row) ||
        !sinew_json_choice(r->context, json, "texel", sinew_bake_texels, SINEW_TEXEL_SPLIT, &texel))
        return false;
    shape->texel = (sinew_texel)texel;
    return (r->bake->foreign && r->bake->vat.texel == SINEW_TEXEL_FLOAT &&
            suits(r->bake->info.format, shape->texel)) ||
           sinew_fail(r->context, "\"foreign\" is not a layout of the target");
}

static bool read_textures(const reader *r, const json_t *json)
{
    sinew_vat *vat = &r->bake->vat;
    int format = 0, texel = 0;
    if (!require_all(r, json,
                     (const char *[]){"format", "texel", "frames", "frames_per_page", NULL}) ||
        !sinew_json_choice(r->context, json, "format", sinew_bake_formats,
                           SINEW_COUNT(sinew_bake_formats), &format) ||
        !sinew_json_choice(r->context, json, "texel", sinew_bake_texels,
                           SINEW_COUNT(sinew_bake_texels), &texel) ||
        !read_sides(r, json, &vat->width, &vat->height) ||
        !sinew_json_uint(r->context, json, "frames", &vat->frame_count) ||
        !sinew_json_uint(r->context, json, "frames_per_page", &vat->frames_per_page))
        return false;
    if (vat->frame_count == 0 || vat->frame_count > INT32_MAX || vat->frames_per_page == 0)
        return sinew_fail(r->context, "there are no frames, or too many");
    r->bake->info.format = (sinew_bake_format)format;
    vat->texel = (sinew_texel)texel;
    vat->layer_count =
        ((vat->frame_count - 1) / vat->frames_per_page + 1) * layers_per_page(vat->texel);
    const json_t *foreign = sinew_json_get(json, "foreign");
    return foreign ? read_foreign(r, foreign) : read_layers(r, json);
}

static bool read_mesh(const reader *r, const json_t *json)
{
    sinew_bake_info *info = &r->bake->info;
    json_t *list = NULL;
    if (!keep_file_name(r->arena, sinew_json_get(json, "file"), &r->files->mesh) ||
        !sinew_json_require(r->context, json, "address_uv_set") ||
        !sinew_json_index(r->context, json, "address_uv_set", SINEW_MAX_UV_SETS,
                          &info->address_uv_set) ||
        !sinew_json_objects(r->context, json, "lods", &list))
        return false;
    sinew_bake_lod *lods = SINEW_NEW(&r->bake->arena, sinew_bake_lod, json_array_size(list));
    for (info->lods = lods; lods && info->lod_count < json_array_size(list); info->lod_count++) {
        const json_t *item = json_array_get(list, info->lod_count);
        sinew_bake_lod *lod = &lods[info->lod_count];
        if (!keep_file_name(&r->bake->arena, sinew_json_get(item, "file"), &lod->file) ||
            !sinew_json_uint(r->context, item, "triangles", &lod->triangle_count) ||
            !sinew_json_float(r->context, item, "error", &lod->error))
            return sinew_blame(r->context, "LOD %u", info->lod_count);
    }
    return lods != NULL;
}

static bool read_axes(const reader *r, const json_t *rows)
{
    engine_axes *axes = &r->bake->axes;
    unsigned seen = 0, count = 0;
    for (size_t i = 0; i < 9; i++) {
        const float value =
            (float)json_number_value(json_array_get(json_array_get(rows, i / 3), i % 3));
        if (value == 0)
            continue;
        axes->unit = count++ == 0 ? fabsf(value) : axes->unit;
        axes->sources[i / 3] = (uint8_t)(i % 3);
        axes->signs[i / 3] = value < 0 ? -1 : 1;
        seen |= fabsf(value) == axes->unit && isnormal(value) ? 1U << i / 3 | 8U << i % 3 : 0;
    }
    return (count == 3 && seen == 63) ||
           sinew_fail(r->context, "\"axes\" does more than swap, mirror and scale");
}

static bool read_sockets(const reader *r, const json_t *root)
{
    json_t *list = NULL;
    if (!sinew_json_array(r->context, root, "sockets", &list))
        return false;
    const char **names = SINEW_NEW(&r->bake->arena, const char *, json_array_size(list));
    r->bake->info.socket_names = names;
    r->bake->vat.socket_count = (uint32_t)json_array_size(list);
    for (size_t i = 0; names && i < json_array_size(list); i++)
        if (!(names[i] =
                  sinew_arena_string(&r->bake->arena, json_string_value(json_array_get(list, i)))))
            return false;
    return names != NULL;
}

static bool check_kind(const reader *r, const json_t *root)
{
    const char *signature = json_string_value(sinew_json_get(root, "format"));
    if (!signature || strcmp(signature, BAKE_SIGNATURE) != 0)
        return sinew_fail(r->context, "it does not describe a bake of sinew's");
    return sinew_json_require(r->context, root, "version") &&
           sinew_json_version(r->context, root, BAKE_VERSION);
}

static bool read_root(const reader *r, const json_t *root)
{
    sinew_bake_info *info = &r->bake->info;
    sinew_vat *vat = &r->bake->vat;
    const json_t *table = sinew_json_get(root, "table"),
                 *motion = sinew_json_get(root, "root_motion");
    return check_kind(r, root) &&
           require_all(r, root,
                       (const char *[]){"axes", "mesh", "table", "textures", "clips", NULL}) &&
           sinew_json_float(r->context, root, "size", &info->source_size) &&
           keep_text(r, root, "reason", &info->reason) &&
           keep_text(r, root, "target", &info->target) &&
           keep_text(r, motion, "joint", &info->root_joint) &&
           sinew_json_bool(r->context, motion, "removed", &info->in_place) &&
           read_axes(r, sinew_json_get(root, "axes")) && read_sockets(r, root) &&
           read_file_names(r, root, "files", &r->files->extras) &&
           (read_mesh(r, sinew_json_get(root, "mesh")) || sinew_blame(r->context, "mesh")) &&
           ((keep_file_name(r->arena, sinew_json_get(table, "file"), &r->files->table) &&
             read_sides(r, table, &vat->table_width, &vat->table_height)) ||
            sinew_blame(r->context, "table")) &&
           (read_textures(r, sinew_json_get(root, "textures")) ||
            sinew_blame(r->context, "textures")) &&
           read_clips(r, root);
}

bool sinew_manifest_read(sinew_arena *arena, bake_origin origin, sinew_bake *bake,
                         bake_files *files)
{
    sinew_bytes text;
    json_t *root = NULL;
    *files = (bake_files){0};
    if (!sinew_read_linked_file(arena, origin.manifest, BAKE_MANIFEST, origin.root, &text))
        return false;
    if (sinew_decode_text(arena, text, &text))
        root = sinew_json_parse(arena->context, text);
    bool ok = (root && read_root(&(reader){arena->context, arena, bake, files}, root)) ||
              sinew_blame(arena->context, BAKE_MANIFEST);
    json_decref(root);
    return ok;
}
