#include "bake_report.h"

#include "print.h"

#include <math.h>

static const char *const format_names[] = {"", "exr", "png8", "png16", "png-split", "ktx2", "raw"};
static const char *const texel_names[] = {"half", "float", "unorm8", "unorm16", "split"};

static double rate_of(const sinew_bake_clip_info *baked)
{
    return baked->clip->period > 0 ? (baked->frame_count - 1) / (double)baked->clip->period : 0;
}

static const char *mode_of(const sinew_vat *vat)
{
    return vat->bone_count > 0 ? "bone" : "vertex";
}

static sinew_bake_error largest_error(const sinew_bake *bake)
{
    sinew_bake_error largest = {0, 0};
    for (uint32_t i = 0; i < sinew_bake_describe(bake)->clip_count; i++) {
        const sinew_bake_error *error = &sinew_bake_clip(bake, i)->error;
        largest.on_frames = fmaxf(largest.on_frames, error->on_frames);
        largest.between_frames = fmaxf(largest.between_frames, error->between_frames);
    }
    return largest;
}

static void print_clips(const sinew_bake *bake)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    int width = text_width("clip");
    for (uint32_t i = 0; i < info->clip_count; i++) {
        int own = text_width(sinew_bake_clip(bake, i)->clip->name);
        width = own > width ? own : width;
    }
    printf("  %-*s  %-5s  %6s  %8s  %-22s  %s\n", width, "clip", "plays", "frames", "rate",
           "error on frames", "between frames");
    for (uint32_t i = 0; i < info->clip_count; i++) {
        const sinew_bake_clip_info *baked = sinew_bake_clip(bake, i);
        printf("  ");
        print_column(*baked->clip->name ? baked->clip->name : "-", width);
        printf("  %-5s  %6u  ", baked->clip->loops ? "loop" : "once", baked->frame_count);
        if (baked->uneven)
            printf("%8s", "uneven");
        else
            printf("%5.4g Hz", rate_of(baked));
        printf("  %-22s  %s\n", format_error(baked->error.on_frames, info->source_size).text,
               format_error(baked->error.between_frames, info->source_size).text);
    }
}

static void print_textures(const sinew_bake_info *info)
{
    const sinew_vat *vat = info->vat;
    printf("\nMode: %s, as ", mode_of(vat));
    print_text(stdout, info->reason);
    if (vat->bone_count > 0)
        printf(".\nTextures: %s", format_count(vat->bone_count, "bone", "bones").text);
    else
        printf(".\nTextures: offsets%s",
               vat->texture_count > 2 ? ", normals and tangents" : " and normals");
    printf(" as %s, %u x %u %s", format_names[info->format], info->width, info->height,
           texel_names[info->texel]);
    if (info->page_count > 1)
        printf(", in %u pages", info->page_count);
    printf("; %s on the GPU.\n", format_bytes(info->texture_bytes).text);
}

void print_bake_report(const sinew_bake *bake, const char *folder, double seconds)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    const sinew_bake_error error = largest_error(bake);
    printf("Baked %s and %s into ",
           format_count(sinew_model_describe(info->model)->vertex_count, "vertex", "vertices").text,
           format_count(info->vat->frame_count, "frame", "frames").text);
    print_text(stdout, folder);
    printf(" in %.2f s.\n\n", seconds);
    print_clips(bake);
    print_textures(info);
    if (info->in_place) {
        printf("Root motion: taken out of ");
        print_text(stdout, info->root_joint);
        printf(", and kept as a curve.\n");
    }
    for (uint32_t i = 0; i < info->lod_count; i++)
        printf("LOD %u: %s, off by about %s at rest.\n", i + 1,
               format_count(info->lods[i].triangle_count, "triangle", "triangles").text,
               format_error(info->lods[i].error, info->source_size).text);
    printf("Largest error, decoded from the written files: %s on frames, %s between them.\n",
           format_error(error.on_frames, info->source_size).text,
           format_error(error.between_frames, info->source_size).text);
}

static json_t *describe_error(sinew_bake_error error)
{
    return json_pack("{sf sf}", "on_frames", error.on_frames, "between_frames",
                     error.between_frames);
}

json_t *describe_bake(const app *a, const sinew_bake *bake, const char *folder, double seconds)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    const sinew_vat *vat = info->vat;
    json_t *clips = json_array(), *lods = json_array();
    for (uint32_t i = 0; i < info->clip_count; i++) {
        const sinew_bake_clip_info *baked = sinew_bake_clip(bake, i);
        clips = json_with(clips,
                          json_pack("{ss sI sf sb sb sf so}", "name", baked->clip->name, "frames",
                                    (json_int_t)baked->frame_count, "rate", rate_of(baked),
                                    "uneven", baked->uneven, "loops", baked->clip->loops, "seam",
                                    baked->seam, "error", describe_error(baked->error)));
    }
    for (uint32_t i = 0; i < info->lod_count; i++)
        lods = json_with(lods,
                         json_pack("{sI sf}", "triangles", (json_int_t)info->lods[i].triangle_count,
                                   "error", info->lods[i].error));
    /* clang-format off */
    return json_pack("{so ss so ss ss ss sf sI sI sI sI sI sI sI so so so sf sO}",
        "folder", json_text(folder),
        "mode", mode_of(vat),
        "reason", json_text(info->reason),
        "target", info->target,
        "format", format_names[info->format],
        "texel", texel_names[info->texel],
        "size", info->source_size,
        "vertices", (json_int_t)sinew_model_describe(info->model)->vertex_count,
        "bones", (json_int_t)vat->bone_count,
        "frames", (json_int_t)vat->frame_count,
        "width", (json_int_t)info->width,
        "height", (json_int_t)info->height,
        "pages", (json_int_t)info->page_count,
        "gpu_bytes", (json_int_t)info->texture_bytes,
        "error", describe_error(largest_error(bake)),
        "clips", clips,
        "lods", lods,
        "seconds", seconds,
        "warnings", a->warnings);
    /* clang-format on */
}
