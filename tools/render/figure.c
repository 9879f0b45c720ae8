#include "figure.h"

#include "streams.h"

#include <stdlib.h>

enum { TEXTURE_ALBEDOS, TEXTURE_ENVIRONMENT };

/* The most that a device may ask of a uniform block. */
enum { BLOCK_ALIGNMENT = 256 };

/* Of all its images, since a small file can name one large image many times. */
enum { MAX_PIXELS = 1 << 29 };

typedef struct builder {
    sinew_context *context;
    const figure_options *options;
    figure *figure;
    bool out_of_memory;
    uint64_t pixel_count; /* decoded so far */
} builder;

static texture_use table_use(uint32_t index, sinew_filter filter)
{
    return (texture_use){index, table_sampling(filter)};
}

static texture_use add_texels(figure *f, texture t)
{
    f->textures[f->texture_count] = t;
    return table_use(f->texture_count++, SINEW_FILTER_NEAREST);
}

static bool add_frame_textures(figure *f, const figure_options *options)
{
    texture_use *uses = f->frame_textures;
    uses[FRAME_ALBEDOS] = table_use(TEXTURE_ALBEDOS, SINEW_FILTER_LINEAR);
    uses[FRAME_ENVIRONMENT] = table_use(TEXTURE_ENVIRONMENT, SINEW_FILTER_LINEAR);
    f->texture_count = TEXTURE_ENVIRONMENT + 1;
    /* What a bake lacks is never read, and any texture of the kind will do. */
    const sinew_vat *vat = options->bake ? options->bake->vat : NULL;
    for (uint32_t i = 0; i < SINEW_VAT_TEXTURES; i++)
        uses[FRAME_VAT_MOTION + i] = vat && i < vat->texture_count
                                         ? add_texels(f, texture_of_vat(vat, i))
                                         : uses[FRAME_ENVIRONMENT];
    uses[FRAME_VAT_TABLE] = vat ? add_texels(f, texture_of_vat_table(vat)) : uses[FRAME_ALBEDOS];
    return tabulate_albedos(&f->textures[TEXTURE_ALBEDOS]) &&
           filter_environment(options->light, &f->textures[TEXTURE_ENVIRONMENT]);
}

static sinew_pixels *decode(builder *b, uint32_t index)
{
    const figure_options *o = b->options;
    if (b->pixel_count >= MAX_PIXELS) {
        o->undecodable(o->user, index, "those before it already take 2 GiB");
        return NULL;
    }
    sinew_pixels *pixels =
        sinew_pixels_decode(b->context, sinew_model_image(b->figure->model, index)->file);
    if (pixels)
        b->pixel_count += (uint64_t)pixels->width * pixels->height;
    else
        o->undecodable(o->user, index, sinew_context_error(b->context));
    return pixels;
}

static uint32_t find_texture(void *user, uint32_t index, bool srgb)
{
    builder *b = user;
    figure *f = b->figure;
    decoded_image *image = &f->images[index];
    if (!image->tried)
        *image = (decoded_image){.pixels = decode(b, index), .tried = true};
    if (!image->pixels)
        return SINEW_NONE;
    if (!image->textures[srgb]) {
        image->textures[srgb] = f->texture_count;
        b->out_of_memory |=
            !texture_of_image(image->pixels, srgb, &f->textures[f->texture_count++]);
    }
    return image->textures[srgb];
}

static size_t reserve(figure *f, size_t size)
{
    size_t at = f->statics_size;
    f->statics_size += (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    return at;
}

static size_t indices_size(const look *l)
{
    return l->mesh->index_count * sizeof *l->mesh->indices;
}

static bool add_looks(sinew_context *context, const figure_options *options, figure *f)
{
    builder b = {context, options, f};
    look_source source = {f->model, f->layout, options->bake, find_texture, &b};
    for (uint32_t i = 0; i < f->info->counts.parts; i++) {
        uint32_t mesh = sinew_model_part(f->model, i)->mesh;
        look *l = &f->looks[mesh];
        if (l->mesh)
            continue;
        *l = look_of(&source, mesh);
        l->indices_at = reserve(f, indices_size(l));
        l->attributes_at = reserve(f, static_stream_size(l));
        l->surface_at = reserve(f, sizeof l->surface);
    }
    return !b.out_of_memory;
}

static bool write_statics(figure *f)
{
    f->statics = calloc(f->statics_size + 1, 1);
    if (!f->statics)
        return false;
    for (const look *l = f->looks; l < f->looks + f->info->counts.meshes; l++) {
        if (!l->mesh)
            continue;
        if (l->mesh->index_count > 0)
            memcpy(f->statics + l->indices_at, l->mesh->indices, indices_size(l));
        write_static_stream(l, f->statics + l->attributes_at);
        memcpy(f->statics + l->surface_at, &l->surface, sizeof l->surface);
    }
    return true;
}

bool figure_open(sinew_context *context, const sinew_model *model, const figure_options *options,
                 figure *f)
{
    const sinew_model_info *info = sinew_model_describe(model);
    *f = (figure){
        .model = model,
        .info = info,
        .layout = options->layout,
        .looks = calloc(info->counts.meshes + 1, sizeof *f->looks),
        .textures =
            calloc(2 * (size_t)info->counts.images + FRAME_TEXTURE_COUNT, sizeof *f->textures),
        .images = calloc(info->counts.images + 1, sizeof *f->images),
    };
    return f->looks && f->textures && f->images && add_frame_textures(f, options) &&
           add_looks(context, options, f) && write_statics(f);
}

void figure_close(figure *f)
{
    for (uint32_t i = 0; i < f->texture_count; i++)
        texture_close(&f->textures[i]);
    for (uint32_t i = 0; f->images && i < f->info->counts.images; i++)
        sinew_pixels_destroy(f->images[i].pixels);
    free(f->images);
    free(f->statics);
    free(f->textures);
    free(f->looks);
}
