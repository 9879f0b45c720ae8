/* The files of the table and of each layer of each texture. */
#include "bake/files/files.h"
#include "io/path.h"
#include "io/read.h"

const codec *sinew_texel_codec(sinew_bake_format format)
{
    static const codec exr = {"exr", sinew_exr_write, sinew_exr_decode},
                       png = {"png", sinew_png_write_texels, sinew_png_decode_texels},
                       ktx2 = {"ktx2", sinew_ktx2_write, sinew_ktx2_decode},
                       raw = {"bin", sinew_raw_write, sinew_raw_decode};
    return format == SINEW_BAKE_EXR    ? &exr
           : format == SINEW_BAKE_KTX2 ? &ktx2
           : format == SINEW_BAKE_RAW  ? &raw
                                       : &png;
}

/* PNG holds no floats. */
static const codec *table_codec(sinew_bake_format format)
{
    return sinew_texel_codec(
        format == SINEW_BAKE_EXR || format == SINEW_BAKE_KTX2 ? format : SINEW_BAKE_RAW);
}

static texel_image table_image(const sinew_vat *vat)
{
    return (texel_image){vat->table_width, vat->table_height, SINEW_TEXEL_FLOAT,
                         (uint8_t *)vat->table};
}

static texel_image layer_image(const sinew_vat *vat, uint32_t texture, size_t layer)
{
    return (texel_image){vat->width, vat->height, vat->texel,
                         (uint8_t *)vat->textures[texture] + layer * vat_layer_bytes(vat)};
}

const char *sinew_bake_path(sinew_arena *arena, const char *manifest, const char *name)
{
    const char *folder = name ? sinew_path_folder(arena, manifest) : NULL;
    return folder ? sinew_path_join(arena, folder, name) : NULL;
}

/* "offsets.exr", "normals-2.ktx2", "bones-low.png" */
static const char *name_layer(sinew_arena *arena, const sinew_bake *bake, uint32_t texture,
                              uint32_t layer)
{
    static const char *const stems[] = {"offsets", "normals", "tangents"};
    const sinew_vat *vat = &bake->vat;
    const uint32_t per_page = layers_per_page(vat->texel);
    const char *page =
        vat->layer_count > per_page ? sinew_arena_format(arena, "-%u", layer / per_page) : "";
    const char *half = per_page == 1 ? "" : layer % 2 ? "-low" : "-high";
    return page ? sinew_arena_format(arena, "%s%s%s.%s",
                                     vat->bone_count > 0 ? "bones" : stems[texture], page, half,
                                     sinew_texel_codec(bake->info.format)->extension)
                : NULL;
}

bool sinew_image_write(sinew_arena *arena, const codec *c, texel_image image, const char *manifest,
                       const char *name)
{
    const char *path = sinew_bake_path(arena, manifest, name);
    return path && c->write(arena->context, &image, path);
}

bool sinew_texels_write(sinew_arena *arena, const sinew_bake *bake, bake_files *files,
                        const char *manifest)
{
    const sinew_vat *vat = &bake->vat;
    const sinew_bake_format format = bake->info.format;
    files->table = sinew_arena_format(arena, "table.%s", table_codec(format)->extension);
    bool ok =
        sinew_image_write(arena, table_codec(format), table_image(vat), manifest, files->table);
    for (uint32_t texture = 0; !bake->foreign && texture < vat->texture_count; texture++) {
        for (uint32_t layer = 0; ok && layer < vat->layer_count; layer++) {
            const char *name = name_layer(arena, bake, texture, layer);
            ok = sinew_image_write(arena, sinew_texel_codec(format),
                                   layer_image(vat, texture, layer), manifest, name) &&
                 SINEW_PUSH(arena, &files->layers[texture], name);
        }
    }
    return ok;
}

bool sinew_image_read(sinew_context *context, const codec *c, texel_image image, bake_origin origin,
                      const char *name)
{
    sinew_arena scratch = {.context = context};
    sinew_bytes file;
    const sinew_bytes room = c->decode == sinew_raw_decode ? image_bytes(&image) : (sinew_bytes){0};
    bool ok = sinew_read_linked_into(&scratch, origin.manifest, name, origin.root, room, &file) &&
              (c->decode(context, file, &image) || sinew_blame(context, "%s", name));
    sinew_arena_release(&scratch);
    return ok;
}

bool sinew_texels_read(const sinew_bake *bake, const bake_files *files, bake_origin origin)
{
    sinew_context *context = bake->arena.context;
    const sinew_vat *vat = &bake->vat;
    bool ok = sinew_image_read(context, table_codec(bake->info.format), table_image(vat), origin,
                               files->table);
    for (uint32_t texture = 0; texture < vat->texture_count; texture++)
        for (size_t layer = 0; ok && layer < files->layers[texture].count; layer++)
            ok = sinew_progress(context, "reading",
                                ((float)texture + (float)layer / (float)vat->layer_count) /
                                    (float)vat->texture_count) &&
                 sinew_image_read(context, sinew_texel_codec(bake->info.format),
                                  layer_image(vat, texture, layer), origin,
                                  files->layers[texture].items[layer]);
    return ok;
}
