/* Telling a build system which files went into a bake. Each call prints its own error. */
#ifndef SINEW_CLI_DEPFILE_H
#define SINEW_CLI_DEPFILE_H

#include "app.h"

/* Refuses a path that holds anything but an earlier depfile, or that cannot be written once the
 * bake's `folder` is there. */
bool check_depfile(app *a, const char *path, const char *folder);

/* Writes one rule in Make's syntax, whole or not at all: the bake's manifest needs the command's
 * files, and every other that the app has read and that is still there. */
bool write_depfile(app *a, const char *path, const char *folder);

#endif
