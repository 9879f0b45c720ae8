#include "app.h"

#include "common/blender.h"
#include "common/builder.h"
#include "common/interrupt.h"
#include "common/system.h"
#include "context_limits.h"
#include "flag_names.h"
#include "large_pages.h"
#include "print.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

static void clear_progress(app *a)
{
    if (a->progress_shown) {
        fputs("\r\033[K", stderr);
        fflush(stderr);
    }
    a->progress_shown = false;
}

static void print_message(app *a, const char *prefix, const char *message)
{
    clear_progress(a);
    fflush(stdout);
    fputs(prefix, stderr);
    print_text(stderr, message);
    fputc('\n', stderr);
}

static void show_warnings(app *a)
{
    while (a->warnings_shown < json_array_size(a->warnings))
        print_message(a, "sinew: warning: ",
                      json_string_value(json_array_get(a->warnings, a->warnings_shown++)));
}

/* Returns whether the same warning is held already, which then says how often it came. */
static bool count_repeat(app *a, const char *message)
{
    json_t *warning = NULL;
    json_int_t count = 0;
    json_unpack(json_object_get(a->repeats, message), "[oI]", &warning, &count);
    if (!warning)
        return false;
    json_t *text = json_text(message),
           *counted =
               text ? json_sprintf("%s (%lld times)", json_string_value(text), (long long)++count)
                    : NULL;
    json_string_set(warning, json_string_value(counted));
    json_object_set_new_nocheck(a->repeats, message, json_pack("[OI]", warning, count));
    json_decref(counted);
    json_decref(text);
    return true;
}

static void hold_warning(app *a, const char *message)
{
    if (count_repeat(a, message))
        return;
    json_t *warning = json_text(message);
    if (json_array_append_new(a->warnings, warning) == 0)
        json_object_set_new_nocheck(a->repeats, message, json_pack("[OI]", warning, (json_int_t)1));
    else
        print_message(a, "sinew: warning: ", message);
}

static void hear_warning(void *user, const char *message)
{
    char *worded = with_flag_names(message);
    hold_warning(user, worded ? worded : message);
    free(worded);
}

void app_warn(app *a, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hold_warning(a, message);
}

void app_progress(app *a, const char *task, float done)
{
    enum { BAR_WIDTH = 30 };
    if (!errors_go_to_terminal())
        return;
    show_warnings(a);
    if (done >= 1) {
        clear_progress(a);
        return;
    }
    fputs("\r[", stderr);
    for (int i = 0; i < BAR_WIDTH; i++)
        fputc((float)i < done * BAR_WIDTH ? '#' : ' ', stderr);
    fprintf(stderr, "] %s\033[K", task);
    fflush(stderr);
    a->progress_shown = true;
}

static bool hear_progress(void *user, const char *task, float done)
{
    app_progress(user, task, done);
    return !was_interrupted();
}

static void hear_of_input(void *user, const char *path)
{
    json_array_append_new(((app *)user)->inputs, json_string_nocheck(path));
}

int app_refuse(app *a, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    builder message = {0};
    builder_add_list(&message, format, arguments);
    va_end(arguments);
    print_message(a, "sinew: ", message.text ? message.text : "out of memory");
    free(message.text);
    return EXIT_FAILED;
}

int app_blame(app *a, const char *path)
{
    char *error = with_flag_names(sinew_context_error(a->context));
    if (!error)
        return app_out_of_memory(a);
    const bool is_adjustable =
        sinew_context_status(a->context) == SINEW_ERROR_LIMIT && strstr(error, " (max_");
    app_refuse(a, "%s%s%s%s", path, *path ? ": " : "", error,
               is_adjustable ? "; --limits can raise it" : "");
    free(error);
    return EXIT_FAILED;
}

int app_fail(app *a)
{
    return app_blame(a, "");
}

int app_out_of_memory(app *a)
{
    return app_refuse(a, "out of memory");
}

static bool create_context(app *a)
{
    sinew_context_options options = a->limits;
    options.simd = a->kernels ? a->kernels[a->backend] : SINEW_SIMD_BEST;
    options.allocator = large_page_allocator();
    options.warn = hear_warning;
    options.progress = hear_progress;
    options.reading = hear_of_input;
    options.user = a;

    sinew_context *for_pool = sinew_context_create(NULL);
    a->pool = for_pool ? sinew_pool_create(for_pool, a->threads) : NULL;
    sinew_context_destroy(for_pool);
    if (!a->pool)
        return false;
    options.workers = a->workers = sinew_pool_workers(a->pool);
    a->context = sinew_context_create(&options);
    return a->context != NULL;
}

int app_start(app *a, const usage *how)
{
    const char *limits = NULL;
    const flag common[] = {
        {"--root", "DIR", "also allow files that the asset names to lie under DIR",
         .text = &a->load.root},
        {"--skin", "IMAGE", "the image for an MD2 model, in place of the one that it names",
         .text = &a->load.md2_skin},
        {"--bvh-add-offsets", NULL, "add a BVH joint's position channels to its OFFSET",
         .on = &a->load.bvh_add_offsets},
        {"--limits", "NAME=N,...",
         "change the limits that an error names, such as max_vertices=1e8", .text = &limits},
        {"--threads", "N",
         a->threads ? "threads to work on (default: 1)"
                    : "threads to work on (default: every core)",
         .count = &a->threads, .least = 1, .most = 1024},
        {0},
    };
    a->load = sinew_load_defaults();
    a->limits = sinew_context_defaults();
    a->words = calloc(count_lists(how) * (size_t)a->argc + 1, sizeof *a->words);
    a->warnings = json_array();
    a->inputs = json_array();
    a->repeats = json_object();
    if (!a->words || !a->warnings || !a->inputs || !a->repeats)
        return app_out_of_memory(a);
    int status = parse_flags(how, common, a->argc, a->argv, a->words, &a->files);
    if (status == CARRY_ON && limits)
        status = parse_limits(how->command, limits, &a->limits);
    if (status != CARRY_ON)
        return status;
    return create_context(a) ? CARRY_ON : app_out_of_memory(a);
}

int app_finish(app *a, int status)
{
    clear_progress(a);
    if (status == EXIT_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = app_refuse(a, "standard output: cannot write it: %s", strerror(errno));
    if (status == EXIT_OK)
        show_warnings(a);
    sinew_context_destroy(a->context);
    sinew_pool_destroy(a->pool);
    json_decref(a->repeats);
    json_decref(a->warnings);
    json_decref(a->inputs);
    free(a->words);
    allow_interrupts();
    return status;
}

static void refuse_load(app *a, const char *path)
{
    if (strcmp(base_name(path), "bake.json") == 0)
        app_refuse(a, "%s: to use a bake, name its folder", path);
    else
        app_fail(a);
}

static sinew_scene *load_blend_file(app *a, const char *path)
{
    fault why;
    defer_interrupts();
    sinew_scene *scene = load_through_blender(a->context, path, &a->load, &why);
    allow_interrupts();
    if (!scene)
        app_refuse(a, "%s", why.text);
    else if (*why.text)
        app_warn(a, "%s", why.text);
    return scene;
}

sinew_scene *app_load_scene(app *a, const char *path)
{
    if (is_blend_file(path))
        return load_blend_file(a, path);
    sinew_scene *scene = sinew_scene_load(a->context, path, &a->load);
    if (!scene)
        refuse_load(a, path);
    return scene;
}

sinew_model *app_load_model(app *a, const char *path)
{
    sinew_model *model = NULL;
    if (!is_blend_file(path)) {
        model = sinew_model_load(a->context, path, &a->load);
        if (!model)
            refuse_load(a, path);
        return model;
    }
    sinew_scene *scene = load_blend_file(a, path);
    if (scene)
        model = sinew_scene_compile(a->context, scene);
    if (scene && !model)
        app_blame(a, path);
    sinew_scene_destroy(scene);
    return model;
}
