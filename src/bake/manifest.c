/* bake.json, which docs/bake-format.md describes. */
#include "bake/bake.h"
#include "io/counted.h"
#include "io/json.h"
#include "io/read.h"
#include "io/text.h"
#include "io/write.h"

#define SIGNATURE "sinew-bake"
enum { VERSION = 1, LARGEST_SIDE = 1 << 16 };

static const char *const format_names[] = {"exr", "raw"};
static const char *const texel_names[] = {"half", "float"};
static const char *const texture_names[BAKE_TEXTURE_COUNT] = {"offsets", "normals"};

static json_t *describe_box(const sinew_box *box)
{
    return json_pack("{so so}", "min", sinew_json_new_floats(&box->min, 3), "max",
                     sinew_json_new_floats(&box->max, 3));
}

static json_t *describe_clip(const sinew_bake *bake, uint32_t index)
{
    const sinew_vat_clip *clip = &bake->clips[index];
    const sinew_bake_error *error = &bake->errors[index];
    float rate = clip->period > 1e-30f ? (float)(clip->frame_count - 1) / clip->period : 0;
    /* clang-format off */
    return json_pack("{ss sI sI so so so sb so so so s{so so}}",
        "name", clip->name,
        "first_frame", (json_int_t)clip->first_frame,
        "frames", (json_int_t)clip->frame_count,
        "rate", sinew_json_new_float(rate),
        "end", sinew_json_new_float(clip->end),
        "period", sinew_json_new_float(clip->period),
        "loops", clip->loops,
        "scale", sinew_json_new_floats(&clip->scale, 3),
        "offset_bounds", describe_box(&clip->offset_bounds),
        "bounds", describe_box(&clip->bounds),
        "error", "on_frames", sinew_json_new_float(error->on_frames),
                 "between_frames", sinew_json_new_float(error->between_frames));
    /* clang-format on */
}

static json_t *describe(json_builder *builder, const sinew_bake *bake, const bake_files *files)
{
    const sinew_vat *vat = &bake->vat;
    /* clang-format off */
    json_t *root = json_pack("{ss si ss ss so s{ss sI} s{ss ss sI sI sI sI}}",
        "format", SIGNATURE,
        "version", VERSION,
        "generator", "sinew " SINEW_VERSION,
        "mode", "vertex",
        "size", sinew_json_new_float(bake->info.source_size),
        "mesh", "file", files->mesh,
                "address_uv_set", (json_int_t)bake->info.address_uv_set,
        "textures", "format", format_names[files->format],
                    "texel", texel_names[vat->texel == SINEW_TEXEL_FLOAT],
                    "width", (json_int_t)vat->width,
                    "rows_per_frame", (json_int_t)vat->rows_per_frame,
                    "frames", (json_int_t)vat->frame_count,
                    "frames_per_page", (json_int_t)vat->frames_per_page);
    /* clang-format on */
    for (int i = 0; i < BAKE_TEXTURE_COUNT; i++) {
        json_t *pages =
            sinew_json_list(builder, json_object_get(root, "textures"), texture_names[i]);
        for (size_t page = 0; page < files->pages[i].count; page++)
            sinew_json_push(builder, pages, json_string(files->pages[i].items[page]));
    }
    for (uint32_t i = 0; i < bake->info.clip_count; i++)
        sinew_json_push(builder, sinew_json_list(builder, root, "clips"), describe_clip(bake, i));
    return root;
}

bool sinew_manifest_write(const sinew_bake *bake, const bake_files *files, const char *path)
{
    sinew_arena scratch = {.context = bake->arena.context};
    sinew_buffer text = {.arena = &scratch};
    json_builder builder = {0};
    json_t *root = describe(&builder, bake, files);
    bool ok = sinew_json_dump(&builder, root, true, &text) &&
              sinew_write_file(scratch.context, path,
                               &(sinew_bytes){text.bytes.items, text.bytes.count}, 1);
    json_decref(root);
    sinew_arena_release(&scratch);
    return ok;
}

static bool require_all(sinew_context *context, const json_t *json, const char *const *keys)
{
    for (; *keys; keys++)
        if (!sinew_json_require(context, json, *keys))
            return false;
    return true;
}

static bool read_box(sinew_context *context, const json_t *json, const char *key, sinew_box *box)
{
    return sinew_json_floats(context, sinew_json_get(json, key), "min", &box->min, 3) &&
           sinew_json_floats(context, sinew_json_get(json, key), "max", &box->max, 3);
}

static bool read_clip(sinew_bake *bake, const json_t *json, uint32_t index)
{
    sinew_context *context = bake->arena.context;
    sinew_vat_clip *clip = &bake->clips[index];
    const json_t *error = sinew_json_get(json, "error");
    if (!require_all(
            context, json,
            (const char *[]){"first_frame", "frames", "end", "period", "scale", "bounds", NULL}) ||
        !sinew_json_string(context, json, "name", &clip->name) ||
        !sinew_json_uint(context, json, "first_frame", &clip->first_frame) ||
        !sinew_json_uint(context, json, "frames", &clip->frame_count) ||
        !sinew_json_float(context, json, "end", &clip->end) ||
        !sinew_json_float(context, json, "period", &clip->period) ||
        !sinew_json_bool(context, json, "loops", &clip->loops) ||
        !sinew_json_floats(context, json, "scale", &clip->scale, 3) ||
        !read_box(context, json, "offset_bounds", &clip->offset_bounds) ||
        !read_box(context, json, "bounds", &clip->bounds) ||
        !sinew_json_float(context, error, "on_frames", &bake->errors[index].on_frames) ||
        !sinew_json_float(context, error, "between_frames", &bake->errors[index].between_frames))
        return false;
    if (clip->frame_count == 0 ||
        (uint64_t)clip->first_frame + clip->frame_count > bake->vat.frame_count)
        return sinew_fail(context, "its frames are not among the textures' %u",
                          bake->vat.frame_count);
    if (clip->end < 0 || clip->period < clip->end)
        return sinew_fail(context, "its end is not between 0 and its period");
    bake->info.measured = bake->info.measured && error;
    clip->name = sinew_arena_string(&bake->arena, clip->name);
    return clip->name != NULL;
}

/* A bake's files are replaced along with it, so it may name none outside its folder. */
static const char *keep_file_name(sinew_arena *arena, const json_t *json)
{
    const char *name = json_string_value(json);
    if (name && *name && *name != '.' && !strpbrk(name, "/\\"))
        return sinew_arena_string(arena, name);
    sinew_set_error(arena->context, SINEW_ERROR_DATA,
                    "a file's name is missing, or is not a plain name");
    return NULL;
}

static bool read_pages(sinew_arena *arena, const json_t *json, const sinew_vat *vat,
                       bake_files *files)
{
    for (int i = 0; i < BAKE_TEXTURE_COUNT; i++) {
        const json_t *pages = sinew_json_get(json, texture_names[i]);
        if (json_array_size(pages) != vat_page_count(vat))
            return sinew_fail(arena->context, "\"%s\" does not list %u %s", texture_names[i],
                              COUNTED(vat_page_count(vat), "file", "files"));
        for (size_t page = 0; page < json_array_size(pages); page++) {
            const char *name = keep_file_name(arena, json_array_get(pages, page));
            if (!name || !SINEW_PUSH(arena, &files->pages[i], name))
                return false;
        }
    }
    return true;
}

static bool read_textures(sinew_arena *arena, const json_t *json, sinew_vat *vat, bake_files *files)
{
    sinew_context *context = arena->context;
    int format = 0, is_float = 0;
    if (!require_all(context, json,
                     (const char *[]){"format", "texel", "width", "rows_per_frame", "frames",
                                      "frames_per_page", NULL}) ||
        !sinew_json_choice(context, json, "format", format_names, SINEW_COUNT(format_names),
                           &format) ||
        !sinew_json_choice(context, json, "texel", texel_names, SINEW_COUNT(texel_names),
                           &is_float) ||
        !sinew_json_uint(context, json, "width", &vat->width) ||
        !sinew_json_uint(context, json, "rows_per_frame", &vat->rows_per_frame) ||
        !sinew_json_uint(context, json, "frames", &vat->frame_count) ||
        !sinew_json_uint(context, json, "frames_per_page", &vat->frames_per_page))
        return false;
    uint64_t height = (uint64_t)vat->rows_per_frame * vat->frames_per_page;
    if (vat->width == 0 || vat->width > LARGEST_SIDE || height == 0 || height > LARGEST_SIDE ||
        vat->frame_count == 0)
        return sinew_fail(context, "there are no frames, or a side is not from 1 to %d",
                          LARGEST_SIDE);
    files->format = (sinew_bake_format)format;
    vat->texel = is_float ? SINEW_TEXEL_FLOAT : SINEW_TEXEL_HALF;
    return read_pages(arena, json, vat, files);
}

static bool check_kind(sinew_context *context, const json_t *root)
{
    const char *signature = json_string_value(sinew_json_get(root, "format"));
    uint32_t version = 0;
    int mode;
    if (!signature || strcmp(signature, SIGNATURE) != 0)
        return sinew_fail(context, "it does not describe a bake of sinew's");
    if (!sinew_json_uint(context, root, "version", &version))
        return false;
    if (version != VERSION)
        return sinew_fail_as(context, SINEW_ERROR_UNSUPPORTED,
                             "it is of version %u, and this sinew reads version %d", version,
                             VERSION);
    return sinew_json_choice(context, root, "mode", (const char *[]){"vertex"}, 1, &mode);
}

static bool read_root(sinew_arena *arena, const json_t *root, sinew_bake *bake, bake_files *files)
{
    sinew_context *context = arena->context;
    const json_t *mesh = sinew_json_get(root, "mesh");
    json_t *clips = NULL;
    if (!check_kind(context, root) ||
        !require_all(context, root, (const char *[]){"mesh", "textures", "clips", NULL}) ||
        !sinew_json_float(context, root, "size", &bake->info.source_size) ||
        !sinew_json_objects(context, root, "clips", &clips))
        return false;
    files->mesh = keep_file_name(arena, sinew_json_get(mesh, "file"));
    if (!files->mesh || !sinew_json_require(context, mesh, "address_uv_set") ||
        !sinew_json_index(context, mesh, "address_uv_set", SINEW_MAX_UV_SETS,
                          &bake->info.address_uv_set))
        return sinew_blame(context, "mesh");
    if (!read_textures(arena, sinew_json_get(root, "textures"), &bake->vat, files))
        return sinew_blame(context, "textures");

    if (!sinew_bake_allocate_clips(bake, (uint32_t)json_array_size(clips)))
        return false;
    bake->info.measured = true;
    for (uint32_t i = 0; i < bake->info.clip_count; i++)
        if (!read_clip(bake, json_array_get(clips, i), i))
            return sinew_blame(context, "clip %u", i);
    return true;
}

bool sinew_manifest_read(sinew_arena *arena, const char *path, sinew_bake *bake, bake_files *files)
{
    sinew_bytes text;
    json_t *root = NULL;
    *files = (bake_files){0};
    if (sinew_read_file(arena, path, &text) && sinew_decode_text(arena, text, &text))
        root = sinew_json_parse(arena->context, text);
    bool ok =
        (root && read_root(arena, root, bake, files)) || sinew_blame(arena->context, BAKE_MANIFEST);
    json_decref(root);
    return ok;
}
