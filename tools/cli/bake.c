/* sinew bake */
#include "graphs.h"
#include "interrupt.h"
#include "print.h"
#include "timing/clock.h"

#include <math.h>
#include <stdlib.h>

typedef struct request {
    const char *output;
    word_list clips;
    int mode, format, precision;
    graph_request graph;
    double rate, duration;
    uint32_t max_side;
    bool as_json;
} request;

static const char *const format_names[] = {"exr", "raw"};

static double rate_of(const sinew_vat_clip *clip)
{
    return clip->period > 0 ? (clip->frame_count - 1) / (double)clip->period : 0;
}

static uint32_t count_pages(const sinew_vat *vat)
{
    return (vat->frame_count - 1) / vat->frames_per_page + 1;
}

static sinew_bake_error largest_error(const sinew_bake *bake)
{
    sinew_bake_error largest = {0, 0};
    for (uint32_t i = 0; i < sinew_bake_describe(bake)->clip_count; i++) {
        const sinew_bake_error *error = sinew_bake_clip_error(bake, i);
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
        int own = text_width(sinew_bake_clip(bake, i)->name);
        width = own > width ? own : width;
    }
    printf("  %-*s  %6s  %8s  %-22s  %s\n", width, "clip", "frames", "rate", "error on frames",
           "between frames");
    for (uint32_t i = 0; i < info->clip_count; i++) {
        const sinew_vat_clip *clip = sinew_bake_clip(bake, i);
        const sinew_bake_error *error = sinew_bake_clip_error(bake, i);
        printf("  ");
        print_column(*clip->name ? clip->name : "-", width);
        printf("  %6u  %5.4g Hz  %-22s  %s\n", clip->frame_count, rate_of(clip),
               format_error(error->on_frames, info->source_size).text,
               format_error(error->between_frames, info->source_size).text);
    }
}

static void print_report(const sinew_bake *bake, const request *r, double seconds)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    const sinew_vat *vat = info->vat;
    sinew_bake_error error = largest_error(bake);
    printf("Baked %s and %s into ",
           format_count(sinew_model_describe(info->model)->vertex_count, "vertex", "vertices").text,
           format_count(vat->frame_count, "frame", "frames").text);
    print_text(stdout, r->output);
    printf(" in %.2f s.\n\n", seconds);
    print_clips(bake);
    printf("\nTextures: offsets and normals, %u x %u %s RGBA", vat->width,
           vat->frames_per_page * vat->rows_per_frame, r->precision ? "float" : "half");
    if (count_pages(vat) > 1)
        printf(", in %u pages each", count_pages(vat));
    printf("; %s on the GPU. Addresses are in TEXCOORD_%u.\n",
           format_bytes(info->texture_bytes).text, info->address_uv_set);
    printf("Largest error, decoded from the written files: %s on frames, %s between them.\n",
           format_error(error.on_frames, info->source_size).text,
           format_error(error.between_frames, info->source_size).text);
}

static json_t *describe_error(sinew_bake_error error)
{
    return json_pack("{sf sf}", "on_frames", error.on_frames, "between_frames",
                     error.between_frames);
}

static json_t *describe_report(const app *a, const sinew_bake *bake, const request *r,
                               double seconds)
{
    const sinew_bake_info *info = sinew_bake_describe(bake);
    const sinew_vat *vat = info->vat;
    json_t *clips = json_array();
    for (uint32_t i = 0; clips && i < info->clip_count; i++) {
        const sinew_vat_clip *clip = sinew_bake_clip(bake, i);
        clips =
            json_with(clips, json_pack("{ss sI sf so}", "name", clip->name, "frames",
                                       (json_int_t)clip->frame_count, "rate", rate_of(clip),
                                       "error", describe_error(*sinew_bake_clip_error(bake, i))));
    }
    /* clang-format off */
    return json_pack("{so ss ss sf sI sI sI sI sI sI so so sf sO}",
        "folder", json_text(r->output),
        "mode", "vertex",
        "format", format_names[r->format],
        "size", info->source_size,
        "vertices", (json_int_t)sinew_model_describe(info->model)->vertex_count,
        "frames", (json_int_t)vat->frame_count,
        "width", (json_int_t)vat->width,
        "height", (json_int_t)vat->frames_per_page * vat->rows_per_frame,
        "pages", (json_int_t)count_pages(vat),
        "gpu_bytes", (json_int_t)info->texture_bytes,
        "error", describe_error(largest_error(bake)),
        "clips", clips,
        "seconds", seconds,
        "warnings", a->warnings);
    /* clang-format on */
}

static int bake(app *a, const subject *s, const request *r, double started)
{
    sinew_bake_options options = sinew_bake_defaults();
    uint32_t *clips = subject_find_clips(a, s, r->clips, &options.clip_count);
    if (!clips)
        return EXIT_FAILED;
    options.clips = clips;
    options.rate = (float)r->rate;
    options.format = (sinew_bake_format)r->format;
    options.texel = r->precision ? SINEW_TEXEL_FLOAT : SINEW_TEXEL_HALF;
    options.max_side = r->max_side;
    defer_interrupts();
    sinew_bake *baked = sinew_bake_write(a->context, s->model, &options, r->output);
    free(clips);
    if (!baked)
        return app_refuse(a, "%s: %s", s->path, sinew_context_error(a->context));

    int status = EXIT_OK;
    app_progress(a, "", 1);
    if (!r->as_json)
        print_report(baked, r, seconds_now() - started);
    else if (!print_json(describe_report(a, baked, r, seconds_now() - started)))
        status = app_out_of_memory(a);
    sinew_bake_destroy(baked);
    return status;
}

int command_bake(app *a)
{
    double started = seconds_now();
    request r = {.max_side = sinew_bake_defaults().max_side};
    const flag flags[] = {
        {"-o", "DIR", "the folder to write: new, empty, or an earlier bake", .required = true,
         .text = &r.output},
        {"--clip", "C", "a clip's name or 0-based index; repeat for more (default: all)",
         .texts = &r.clips},
        GRAPH_FLAGS(r.graph),
        {"--duration", "S", "how long to play a graph (default: one cycle after the last --set)",
         .number = &r.duration, .least = 0.001, .most = 3600},
        {"--mode", "auto|vertex", "what the textures hold; both give vertex textures",
         .choice = &r.mode},
        {"--rate", "HZ", "frames a second (default: a multiple of the key rate, from 48)",
         .number = &r.rate, .least = 0.001, .most = 100000},
        {"--format", "exr|raw", "the textures' files (default: exr)", .choice = &r.format},
        {"--precision", "half|float", "of each component (default: half)", .choice = &r.precision},
        {"--max-side", "N", "of a texture; more frames go to more pages (default: 4096)",
         .count = &r.max_side, .least = 1, .most = 65536},
        {"--json", NULL, "print the report as JSON", .on = &r.as_json},
        {0},
    };
    int status =
        app_start(a, &(usage){"bake", "FILE", 1, 1,
                              "Writes animation textures, mesh.glb and bake.json, then decodes "
                              "those files and reports\n"
                              "how far they are from the source.",
                              "sinew bake hero.glb --clip walk --clip run -o hero-baked", flags});
    if (status == CARRY_ON)
        status = check_graph_request("bake", &r.graph, r.clips.count > 0);
    if (status != CARRY_ON)
        return status;
    if (r.duration > 0 && !wants_graph(&r.graph))
        return misuse("bake", "--duration is for a graph");

    sinew_record_options recording = sinew_record_defaults();
    recording.duration = r.duration > 0 ? (float)r.duration : recording.duration;
    recording.rate = fmaxf((float)r.rate, recording.rate);
    recording.in_place = true;
    subject s;
    bool ready = subject_open_model(a, a->files.items[0], &s) &&
                 subject_record_graph(a, &s, &r.graph, recording);
    status = ready ? bake(a, &s, &r, started) : EXIT_FAILED;
    subject_close(&s);
    return status;
}
