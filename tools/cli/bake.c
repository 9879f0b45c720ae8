/* sinew bake */
#include "bake_report.h"
#include "common/interrupt.h"
#include "depfile.h"
#include "graphs.h"
#include "print.h"
#include "timing/clock.h"

#include <math.h>
#include <stdlib.h>

/* A choice is its word's place, or -1 if the flag is absent. */
typedef struct request {
    sinew_bake_options options;
    const char *output, *root_joint, *depfile;
    word_list clips, loops, onces, sockets;
    int mode, format, precision, target, tangents;
    graph_request graph;
    double rate, duration;
    bool as_json;

    /* What `options` points to. */
    uint32_t *clip_indices, *socket_joints;
    sinew_bake_looping *looping;
} request;

static bool find_joint(app *a, const subject *s, const char *name, uint32_t *joint)
{
    *joint = sinew_skeleton_find_joint(sinew_model_skeleton(s->model), name);
    if (*joint == SINEW_NONE)
        app_refuse(a, "%s: it has no joint \"%s\"; sinew info lists them", s->path, name);
    return *joint != SINEW_NONE;
}

static bool is_baked(const sinew_bake_options *o, uint32_t clip)
{
    for (uint32_t i = 0; i < o->clip_count; i++)
        if (o->clips[i] == clip)
            return true;
    return false;
}

static bool mark_clips(app *a, const subject *s, request *r, word_list words,
                       sinew_bake_looping mark)
{
    sinew_bake_looping *looping = r->looping;
    for (uint32_t i = 0, clip; i < words.count; i++) {
        if (!subject_find_clip(a, s, words.items[i], &clip))
            return false;
        if (looping[clip] != SINEW_BAKE_AS_IT_ENDS && looping[clip] != mark) {
            app_refuse(a, "clip \"%s\" is given to both --loop and --once", words.items[i]);
            return false;
        }
        looping[clip] = mark;
        if (!is_baked(&r->options, clip))
            app_warn(a, "%s has no effect on clip \"%s\", which --clip leaves out",
                     mark == SINEW_BAKE_LOOP ? "--loop" : "--once", subject_clip(s, clip).name);
    }
    return true;
}

static bool find_names(app *a, const subject *s, request *r)
{
    sinew_bake_options *o = &r->options;
    o->looping = r->looping = calloc(s->clip_count + 1, sizeof *r->looping);
    o->sockets = r->socket_joints = calloc(r->sockets.count + 1, sizeof *r->socket_joints);
    if (!r->looping || !r->socket_joints) {
        app_out_of_memory(a);
        return false;
    }
    for (; o->socket_count < r->sockets.count; o->socket_count++)
        if (!find_joint(a, s, r->sockets.items[o->socket_count],
                        &r->socket_joints[o->socket_count]))
            return false;
    o->clips = r->clip_indices = subject_find_clips(a, s, r->clips, &o->clip_count);
    return o->clips && (!r->root_joint || find_joint(a, s, r->root_joint, &o->root_joint)) &&
           mark_clips(a, s, r, r->loops, SINEW_BAKE_LOOP) &&
           mark_clips(a, s, r, r->onces, SINEW_BAKE_ONCE);
}

static int bake(app *a, const subject *s, request *r, double started)
{
    sinew_bake_options *o = &r->options;
    o->mode = (sinew_bake_mode)r->mode;
    o->rate = (float)r->rate;
    o->format = (sinew_bake_format)(r->format + 1);
    o->has_texel = r->precision >= 0;
    o->texel = o->has_texel ? (sinew_texel)r->precision : o->texel;
    o->tangents = (sinew_bake_tangents)r->tangents;
    o->target = sinew_bake_target_name((uint32_t)r->target);
    if (!find_names(a, s, r) || (r->depfile && !check_depfile(a, r->depfile, r->output)))
        return EXIT_FAILED;
    defer_interrupts();
    sinew_bake *baked = sinew_bake_write(a->context, s->model, r->output, o);
    if (!baked)
        return app_blame(a, s->path);

    int status = !r->depfile || write_depfile(a, r->depfile, r->output) ? EXIT_OK : EXIT_FAILED;
    if (o->locals && sinew_bake_describe(baked)->vat->bone_count == 0)
        app_warn(a, "--locals has no effect on vertex textures, which cross-fade by positions");
    app_progress(a, "", 1);
    if (status == EXIT_OK && !r->as_json)
        print_bake_report(baked, r->output, seconds_now() - started);
    else if (status == EXIT_OK &&
             !print_json(describe_bake(a, baked, r->output, seconds_now() - started)))
        status = app_out_of_memory(a);
    sinew_bake_destroy(baked);
    return status;
}

static int parse(app *a, request *r)
{
    char targets[128] = "";
    for (uint32_t i = 0; sinew_bake_target_name(i); i++)
        snprintf(targets + strlen(targets), sizeof targets - strlen(targets), "%s%s", i ? "|" : "",
                 sinew_bake_target_name(i));
    sinew_bake_options *o = &r->options;
    const flag flags[] = {
        {"-o", "DIR", "the folder to write: new, empty, or an earlier bake", .required = true,
         .text = &r->output},
        {"--clip", "C", "a clip's name or 0-based index; repeat for more (default: all)",
         .texts = &r->clips},
        GRAPH_FLAGS(r->graph),
        {"--duration", "S", "how long to play a graph (default: one cycle after the last --set)",
         .number = &r->duration, .least = 0.001, .most = 3600},
        {"--target", targets, "add what that engine needs, and write in its axes",
         .choice = &r->target},
        {"--mode", "auto|vertex|bone", "what the textures hold (default: bones if they suffice)",
         .choice = &r->mode},
        {"--max-error", "E", "choose the rates and the format to hold this: 1mm or 0.1%",
         .budget = &o->max_error},
        {"--rate", "HZ", "frames a second (default: a multiple of the key rate, from 48)",
         .number = &r->rate, .least = 0.001, .most = 100000},
        {"--uneven", NULL, "with --max-error, put frames only where they are needed",
         .on = &o->uneven},
        {"--format", BAKE_FORMAT_WORDS, "the textures' files (default: exr)", .choice = &r->format},
        {"--precision", BAKE_PRECISION_WORDS,
         "of each component (default: half, and float for bones)", .choice = &r->precision},
        {"--max-side", "N", "of a texture; more frames go to more pages (default: 4096)",
         .count = &o->max_side, .least = 1, .most = 65536},
        {"--pot", NULL, "make each side a power of two, by sampling more densely",
         .on = &o->power_of_two},
        {"--tangents", "auto|always|never", "in vertex mode (default: with a normal map)",
         .choice = &r->tangents},
        {"--locals", NULL, "in bone mode, add local transforms for true cross-fades",
         .on = &o->locals},
        {"--loop", "C", "make this clip a loop, closing it if need be; may repeat",
         .texts = &r->loops},
        {"--once", "C", "make it stop at its end, even if that is as it starts",
         .texts = &r->onces},
        {"--socket", "JOINT", "keep this joint's transform, to attach props to; may repeat",
         .texts = &r->sockets},
        {"--in-place", NULL, "take the root's travel out of the clips; its curve is kept",
         .on = &o->in_place},
        {"--root-joint", "JOINT", "the root (default: the highest joint that moves)",
         .text = &r->root_joint},
        {"--root-turn", NULL, "the root's turning belongs to its curve too", .on = &o->root_turns},
        {"--lods", "N", "add N meshes, each with half the triangles of the last",
         .count = &o->lod_count, .most = 8},
        {"--depfile", "FILE", "list the files that were read, for Make or Ninja",
         .text = &r->depfile},
        {"--json", NULL, "print the report as JSON", .on = &r->as_json},
        {0},
    };
    int status = app_start(
        a, &(usage){"bake", "FILE", 1, 1,
                    "Writes animation textures, mesh.glb and bake.json, then decodes those files "
                    "and reports\n"
                    "how far they are from the source.",
                    "sinew bake hero.glb --max-error 1mm --target three -o hero-baked", flags});
    if (status == CARRY_ON)
        status = check_graph_request("bake", &r->graph, r->clips.count > 0);
    if (status == CARRY_ON && r->duration > 0 && !wants_graph(&r->graph))
        return misuse("bake", "--duration is for a graph");
    return status;
}

int command_bake(app *a)
{
    double started = seconds_now();
    request r = {sinew_bake_defaults(), .format = -1, .precision = -1, .target = -1};
    int status = parse(a, &r);
    if (status != CARRY_ON)
        return status;
    sinew_record_options recording = sinew_record_defaults();
    recording.duration = r.duration > 0 ? (float)r.duration : recording.duration;
    recording.rate = fmaxf((float)r.rate, recording.rate);
    recording.in_place = true;
    subject s;
    bool ready = subject_open_model(a, a->files.items[0], &s) &&
                 subject_record_graph(a, &s, &r.graph, recording);
    status = ready ? bake(a, &s, &r, started) : EXIT_FAILED;
    subject_close(&s);
    free(r.clip_indices);
    free(r.socket_joints);
    free(r.looping);
    return status;
}
