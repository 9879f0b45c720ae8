#include "bake/targets/foreign.h"

#include "bake/files/files.h"
#include "bake/rounding.h"
#include "io/read.h"
#include "io/text.h"

/* A bake's offsets and normals as another tool has them. */
typedef struct transcoding {
    sinew_arena scratch;
    const sinew_bake *bake;
    sinew_box range;
    texel_image images[2]; /* the second is the first again, if that holds both */
    const char *names[2];
} transcoding;

static bool open_images(transcoding *t, sinew_arena *for_names)
{
    const foreign_layout *layout = t->bake->foreign;
    const foreign_shape *shape = &t->bake->shape;
    for (int i = 0; i < 2; i++) {
        texel_image *image = &t->images[i];
        *image = (texel_image){shape->width, shape->height, shape->texel, t->images[0].texels};
        if (i > 0 && shape->normals_row > 0)
            break;
        image->texels = sinew_arena_new(&t->scratch, shape->height, image_row_bytes(image));
        t->names[i] =
            sinew_arena_format(for_names, "%s.%s", i ? layout->normals_stem : layout->offsets_stem,
                               sinew_texel_codec(t->bake->info.format)->extension);
        if (!image->texels || !t->names[i])
            return false;
    }
    return true;
}

static sinew_vec3 load_shares(sinew_texel texel, const uint8_t *at)
{
    float shares[3];
    for (size_t c = 0; c < 3; c++) {
        uint32_t bits = 0;
        memcpy(&bits, at + c * sinew_texel_bytes(texel) / 4, sinew_texel_bytes(texel) / 4);
        shares[c] = texel == SINEW_TEXEL_FLOAT  ? float_from_bits(bits)
                    : texel == SINEW_TEXEL_HALF ? half_to_float((uint16_t)bits)
                                                : (float)bits / texel_levels(texel);
    }
    return vec3_load(shares);
}

/* Between one of our texels and one of theirs, which spans `box`. */
static void transcode_texel(sinew_texel texel, sinew_box box, bool writing, rgba *ours,
                            uint8_t *theirs)
{
    const sinew_vec3 extent = vec3_sub(box.max, box.min);
    if (!writing) {
        vec3_store(ours->at, vec3_add(box.min, vec3_mul(extent, load_shares(texel, theirs))));
        return;
    }
    const float top = fmaxf(texel_levels(texel), 1);
    const sinew_vec3 above = vec3_scale(vec3_sub(vec3_load(ours->at), box.min), top);
    const rgba codes = {{above.x / extent.x, above.y / extent.y, above.z / extent.z, top}};
    store_codes(&(sinew_vat){.texel = texel}, &codes, 1, theirs);
}

/* Every frame of some vertices. False for one that points outside either layout. */
static bool transcode(const transcoding *t, const sinew_vec2 *const *uvs, uint32_t count,
                      bool writing)
{
    const sinew_vat *vat = &t->bake->vat;
    const foreign_shape *shape = &t->bake->shape;
    const uint32_t across = t->bake->foreign->frames_across ? vat->frame_count - 1 : 0;
    const uint32_t down = vat->frame_count - 1 - across;
    const sinew_vec2 *addresses = uvs[t->bake->info.address_uv_set];
    const sinew_box boxes[2] = {t->range, {{-1, -1, -1}, {1, 1, 1}}};
    const size_t size = sinew_texel_bytes(shape->texel),
                 step = across > 0 ? size : size * shape->width;
    for (uint32_t v = 0; addresses && v < count; v++) {
        const double x = (double)uvs[1][v].x * shape->width,
                     y = (double)uvs[1][v].y * shape->height;
        const sinew_vec2 own = addresses[v];
        if (!(x >= 0 && x + across < shape->width && y >= 0 &&
              y + down + shape->normals_row < shape->height && own.x >= 0 &&
              own.x < (float)vat->width && own.y >= 0 && own.y < (float)vat->rows_per_frame))
            return false;
        for (uint32_t i = 0; i < 2; i++) {
            uint8_t *theirs =
                t->images[i].texels +
                (((size_t)y + (size_t)i * shape->normals_row) * shape->width + (size_t)x) * size;
            for (uint32_t frame = 0; frame < vat->frame_count; frame++)
                transcode_texel(shape->texel, boxes[i], writing,
                                (rgba *)vat_frame_of(vat, i, frame) + (size_t)own.y * vat->width +
                                    (size_t)own.x,
                                theirs + frame * step);
        }
    }
    return addresses != NULL;
}

static sinew_box bound_offsets(const sinew_vat *vat)
{
    sinew_box box = {{0}};
    const rgba *texels = vat->textures[SINEW_VAT_MOTION];
    for (size_t i = 0; i < (size_t)vat->layer_count * vat->width * vat->height; i++)
        box = box_include(box, vec3_load(texels[i].at));
    return box;
}

bool sinew_foreign_write(sinew_arena *arena, const sinew_bake *bake, const sinew_scene *mesh,
                         bake_files *files, const char *manifest)
{
    const foreign_layout *layout = bake->foreign;
    transcoding t = {{.context = arena->context}, bake, layout->widen(bound_offsets(&bake->vat))};
    bool ok = open_images(&t, arena);
    for (uint32_t i = 0; ok && i < sinew_scene_counts(mesh)->meshes; i++)
        transcode(&t, sinew_scene_mesh(mesh, i)->uvs, sinew_scene_mesh(mesh, i)->vertex_count,
                  true);
    for (int i = 0; ok && i < 2 && t.names[i]; i++)
        ok = sinew_image_write(arena, sinew_texel_codec(bake->info.format), t.images[i], manifest,
                               t.names[i]) &&
             SINEW_PUSH(arena, &files->extras, t.names[i]);
    sinew_arena_release(&t.scratch);
    const char *path = ok ? sinew_bake_path(arena, manifest, layout->side_file) : NULL;
    json_builder builder = {0};
    return path && SINEW_PUSH(arena, &files->extras, layout->side_file) &&
           sinew_json_write_file(arena->context, &builder,
                                 layout->describe(&builder, bake, t.range), path);
}

static bool read_range(transcoding *t, bake_origin origin)
{
    sinew_context *context = t->scratch.context;
    const foreign_layout *layout = t->bake->foreign;
    sinew_bytes text;
    if (!sinew_read_linked_file(&t->scratch, origin.manifest, layout->side_file, origin.root,
                                &text))
        return false;
    json_t *json =
        sinew_decode_text(&t->scratch, text, &text) ? sinew_json_parse(context, text) : NULL;
    bool ok = (json && layout->read_range(context, json, &t->range)) ||
              sinew_blame(context, "%s", layout->side_file);
    json_decref(json);
    return ok;
}

bool sinew_foreign_read(const sinew_bake *bake, const sinew_model *mesh, bake_origin origin)
{
    sinew_context *context = bake->arena.context;
    transcoding t = {{.context = context}, bake};
    bool ok = read_range(&t, origin) && open_images(&t, &t.scratch);
    for (int i = 0; ok && i < 2; i++) {
        memset((void *)bake->vat.textures[i], 0,
               bake->vat.layer_count * vat_layer_bytes(&bake->vat));
        ok = !t.names[i] || sinew_image_read(context, sinew_texel_codec(bake->info.format),
                                             t.images[i], origin, t.names[i]);
    }
    for (const sinew_mesh *m = mesh->meshes; ok && m < mesh->meshes + mesh->info.counts.meshes; m++)
        ok = (m->info.uvs[1] && transcode(&t, m->info.uvs, m->info.vertex_count, false)) ||
             sinew_fail(context, "mesh \"%s\": a vertex points outside the textures", m->info.name);
    sinew_arena_release(&t.scratch);
    return ok;
}
