/* What the command needs of the operating system. All text is UTF-8, each `char *` result is for
 * free, and a call that fails leaves the cause in errno. */
#ifndef SINEW_COMMON_SYSTEM_H
#define SINEW_COMMON_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What may end the folder in a path. */
#ifdef _WIN32
#define PATH_SEPARATORS "/\\:"
#else
#define PATH_SEPARATORS "/"
#endif

/* Call it first. The arguments that it leaves last as long as the process. */
bool system_start(int *argc, char ***argv);
/* Whether standard error is one that understands escape sequences. */
bool errors_go_to_terminal(void);
/* NULL if it is unset or empty. */
char *environment_text(const char *name);

/* All zeros for what is absent, and for a pipe or a device. */
typedef struct file_facts {
    bool is_file, is_folder;
    uint64_t size;
} file_facts;

file_facts facts_of(const char *path);
/* Fails as ENOENT if it is absent. */
bool may_write(const char *path);
/* Of something that exists, with no link in it, and with slashes between its parts. */
char *absolute_path(const char *path);
FILE *open_to_read(const char *path);

/* A new one, in the place that the system has for them. */
char *make_temporary_folder(void);
/* A file, or an empty folder. */
void remove_path(const char *path);

/* Runs a program with nothing for its streams, and waits. `words` end with NULL, and the first is
 * looked for on the path. The program is ended if was_interrupted. False if it cannot be run. */
bool run_quietly(const char *const *words, bool *succeeded);

#endif
