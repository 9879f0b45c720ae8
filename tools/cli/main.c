#include "app.h"
#include "common/system.h"
#include "json_memory.h"

#include <stdio.h>

static const struct {
    const char *name, *summary;
    int (*run)(app *a);
    bool reads_on_threads;
} commands[] = {
    {"info", "list a file's joints, meshes, morphs, materials and clips", command_info},
    {"pose", "write one deformed frame as .obj or .glb", command_pose},
    {"convert", "write any character, with clips from other files, as glTF or .sinew",
     command_convert},
    {"retarget", "put the clips of one rig on another", command_retarget},
    {"bake", "write animation textures, and state their error", command_bake},
    {"diff", "measure the distance between two versions of an animation", command_diff},
    {"bench", "time a character on this machine", command_bench},
    {"render", "draw a character or a crowd as .png, .webp or .gif", command_render},
    {"view", "play, inspect, mix and bake a character in a window", command_view, true},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void explain(FILE *stream)
{
    fputs("sinew takes an animated character from a file to a crowd on screen.\n\n"
          "Usage: sinew COMMAND FILE [options]\n\nCommands:\n",
          stream);
    for (int i = 0; i < COMMAND_COUNT; i++)
        fprintf(stream, "  %-10s%s\n", commands[i].name, commands[i].summary);
    fputs("\n'sinew COMMAND --help' explains one, with an example.\n", stream);
}

static int run(app *a, const char *command)
{
    static char help[] = "--help";
    if (strcmp(command, "help") == 0 && a->argc > 0) { /* as COMMAND --help */
        command = a->argv[0];
        a->argv[0] = help;
    }

    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(command, commands[i].name) != 0)
            continue;
        if (!commands[i].reads_on_threads)
            json_memory_install();
        return commands[i].run(a);
    }
    if (strcmp(command, "--help") == 0 || strcmp(command, "-h") == 0 ||
        strcmp(command, "help") == 0)
        explain(stdout);
    else if (strcmp(command, "--version") == 0)
        puts("sinew " SINEW_VERSION);
    else
        return misuse("", "there is no command '%s'", command);
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    if (!system_start(&argc, &argv)) {
        fputs("sinew: out of memory\n", stderr);
        return EXIT_FAILED;
    }
    if (argc < 2) {
        explain(stderr);
        return EXIT_USAGE;
    }
    app a = {.argc = argc - 2, .argv = argv + 2};
    return app_finish(&a, run(&a, argv[1]));
}
