#include "blender.h"

#include "interrupt.h"
#include "words.h"

#include <embedded_scripts.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool is_blend_file(const char *path)
{
    struct stat status;
    char start[8] = "";
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    /* One that Blender compressed starts as gzip or Zstandard does, and only its name tells. */
    bool compressed = size >= 4 && (memcmp(start, "\x1F\x8B", 2) == 0 ||
                                    memcmp(start, "\x28\xB5\x2F\xFD", 4) == 0);
    return strcmp(start, "BLENDER") == 0 ||
           (compressed && find_extension(path, ".blend|.blend1") >= 0);
}

/* A temporary folder, and the two files that Blender may leave in it. */
typedef struct exchange {
    char folder[PATH_MAX], target[PATH_MAX + 16], complaint[PATH_MAX + 16];
} exchange;

/* Ours, but with the system's programs first: a distribution's Blender takes its modules from the
 * first Python on the path, and a virtual environment's lacks them. One block, or NULL. */
static char **make_environment(void)
{
    static const char start[] = "PATH=/usr/bin:";
    const char *given = getenv("PATH"), *rest = given ? given : "/bin";
    size_t count = 0, kept = 1;
    while (environ[count])
        count++;
    const size_t length = sizeof start + strlen(rest);
    char **variables = calloc(1, (count + 2) * sizeof *variables + length);
    if (!variables)
        return NULL;
    variables[0] = (char *)(variables + count + 2);
    snprintf(variables[0], length, "%s%s", start, rest);
    for (size_t i = 0; i < count; i++)
        if (strncmp(environ[i], start, strlen("PATH=")) != 0)
            variables[kept++] = environ[i];
    return variables;
}

/* Returns 0 with the exit status set, or an errno. */
static int run_blender(const char *program, const char *source, const exchange *x, int *status)
{
    const char *const words[] = {program,
                                 "--background",
                                 "--factory-startup",
                                 "--disable-autoexec",
                                 "-noaudio",
                                 "--python-exit-code",
                                 "1",
                                 "--python-expr",
                                 script_blender_export_py,
                                 "--",
                                 source,
                                 x->target,
                                 x->complaint,
                                 NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    char **variables = make_environment();
    error = variables
                ? posix_spawnp(&child, program, &actions, NULL, (char *const *)words, variables)
                : ENOMEM;
    free(variables);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, status, 0) < 0) {
        error = errno == EINTR ? 0 : errno;
        if (!error && was_interrupted())
            kill(child, SIGTERM);
    }
    return error;
}

static void read_complaint(const exchange *x, char *text, int size)
{
    FILE *file = fopen(x->complaint, "r");
    if (file) {
        if (!fgets(text, size, file))
            *text = '\0';
        fclose(file);
    }
}

/* Read from memory, so that messages name the user's file and not the temporary one. */
static sinew_scene *read_export(sinew_context *context, const char *path,
                                const sinew_load_options *options, const exchange *x, fault *why)
{
    struct stat status = {0};
    int file = open(x->target, O_RDONLY | O_CLOEXEC);
    void *bytes = file >= 0 && fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    if (file >= 0)
        close(file);
    if (bytes == MAP_FAILED) {
        fault_set(why, "%s: Blender wrote no glTF file for it", path);
        return NULL;
    }
    sinew_scene *scene =
        sinew_scene_read(context, (sinew_bytes){bytes, (size_t)status.st_size}, path, options);
    munmap(bytes, (size_t)status.st_size);
    if (!scene)
        fault_set(why, "%s", sinew_context_error(context));
    return scene;
}

static bool export_file(const char *path, const exchange *x, fault *why)
{
    const char *chosen = getenv("SINEW_BLENDER"), *program = chosen && *chosen ? chosen : "blender";
    char source[PATH_MAX], complaint[512] = "";
    int status = 0,
        error = realpath(path, source) ? run_blender(program, source, x, &status) : errno;
    read_complaint(x, complaint, sizeof complaint);
    if (was_interrupted())
        return FAULT(why, "%s: reading it was interrupted", path);
    if (error)
        return FAULT(why,
                     "%s: a .blend file needs Blender, and '%s' could not be run (%s); install it, "
                     "set SINEW_BLENDER to its path, or export glTF from Blender",
                     path, program, strerror(error));
    if (status != 0)
        return FAULT(why, "%s: Blender could not export it: %s", path,
                     *complaint ? complaint : "it stopped without saying why");
    if (*complaint)
        fault_set(why, "%s: %s", path, complaint);
    return true;
}

sinew_scene *load_through_blender(sinew_context *context, const char *path,
                                  const sinew_load_options *options, fault *why)
{
    const char *temporary = getenv("TMPDIR");
    exchange x;
    *why->text = '\0';
    snprintf(x.folder, sizeof x.folder, "%s/sinew-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(x.folder)) {
        fault_set(why, "%s: cannot make a temporary folder: %s", path, strerror(errno));
        return NULL;
    }
    snprintf(x.target, sizeof x.target, "%s/export.glb", x.folder);
    snprintf(x.complaint, sizeof x.complaint, "%s/complaint.txt", x.folder);
    sinew_scene *scene =
        export_file(path, &x, why) ? read_export(context, path, options, &x, why) : NULL;
    unlink(x.target);
    unlink(x.complaint);
    rmdir(x.folder);
    return scene;
}
