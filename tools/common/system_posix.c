#include "system.h"

#ifndef _WIN32
#include "builder.h"
#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

bool system_start(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    signal(SIGXFSZ, SIG_IGN); /* a file past its size limit is then a failed write like any other */
    return true;
}

bool errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}

char *environment_text(const char *name)
{
    const char *text = getenv(name);
    return text && *text ? strdup(text) : NULL;
}

file_facts facts_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (file_facts){0};
    const bool is_file = S_ISREG(status.st_mode);
    return (file_facts){is_file, S_ISDIR(status.st_mode), is_file ? (uint64_t)status.st_size : 0};
}

bool may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

char *absolute_path(const char *path)
{
    return realpath(path, NULL);
}

FILE *open_to_read(const char *path)
{
    return fopen(path, "rb");
}

char *make_temporary_folder(void)
{
    const char *home = getenv("TMPDIR");
    char *folder = build_text("%s/sinew-XXXXXX", home && *home ? home : "/tmp");
    if (!folder || mkdtemp(folder))
        return folder;
    free(folder);
    return NULL;
}

void remove_path(const char *path)
{
    remove(path);
}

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

/* Returns 0 or an errno. */
static int spawn(const char *const *words, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    char **variables = make_environment();
    error = variables
                ? posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, variables)
                : ENOMEM;
    free(variables);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool run_quietly(const char *const *words, bool *succeeded)
{
    pid_t child = 0;
    const int error = spawn(words, &child);
    if (error) {
        errno = error;
        return false;
    }
    int status = 0;
    pid_t ended;
    do {
        if (was_interrupted())
            kill(child, SIGTERM);
        ended = waitpid(child, &status, 0);
    } while (ended < 0 && errno == EINTR);
    *succeeded = status == 0;
    return ended == child;
}
#endif
