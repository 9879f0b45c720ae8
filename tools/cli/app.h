/* What every command runs within: its arguments, the library's context, and messages. */
#ifndef SINEW_CLI_APP_H
#define SINEW_CLI_APP_H

#include "common/words.h"
#include "flags.h"

#include <jansson.h>
#include <sinew/assets.h>

typedef struct app {
    int argc; /* after the command's name */
    char **argv;
    word_list files;
    sinew_load_options load;
    sinew_context_options limits; /* the defaults, but for --limits */

    /* A command may set these before it starts. 0 threads means one for each core. */
    uint32_t threads;
    int backend;               /* the place of --backend's word */
    const sinew_simd *kernels; /* for each of those words; NULL means the best */

    sinew_context *context;
    sinew_workers workers;
    /* Held back until the command succeeds or shows progress, so that a failure is one line. */
    json_t *warnings;
    json_t *inputs; /* the paths of the files that were read */

    json_t *repeats; /* for each message: its item of `warnings`, and how often it came */
    size_t warnings_shown;
    bool progress_shown;
    const char **words;
    sinew_pool *pool;
} app;

/* Parses the arguments and makes the context. Returns CARRY_ON or the exit status. */
int app_start(app *a, const usage *how);
/* Releases everything, shows the warnings, and returns the final exit status. */
int app_finish(app *a, int status);

/* Each prints one line and returns EXIT_FAILED: the context's error, the same after the file that
 * it is about, or one of the command's own. */
int app_fail(app *a);
int app_blame(app *a, const char *path);
PRINTF_LIKE(2, 3) int app_refuse(app *a, const char *format, ...);
int app_out_of_memory(app *a);

PRINTF_LIKE(2, 3) void app_warn(app *a, const char *format, ...);
/* Draws a bar on a terminal, and nothing elsewhere. */
void app_progress(app *a, const char *task, float done);

/* Any file that the library reads, or a .blend. Prints its own error when it returns NULL. */
sinew_scene *app_load_scene(app *a, const char *path);
sinew_model *app_load_model(app *a, const char *path);

int command_bake(app *a);
int command_bench(app *a);
int command_convert(app *a);
int command_diff(app *a);
int command_info(app *a);
int command_pose(app *a);
int command_render(app *a);
int command_retarget(app *a);
int command_view(app *a);

#endif
