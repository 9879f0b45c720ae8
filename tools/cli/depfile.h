/* Telling a build system which files went into an output. */
#ifndef SINEW_CLI_DEPFILE_H
#define SINEW_CLI_DEPFILE_H

#include "app.h"

/* Writes one rule in Make's syntax, whole or not at all: `name` in `folder` needs the command's
 * files, and every other that the app has read and that is still there. Prints its own error. */
bool write_depfile(app *a, const char *path, const char *folder, const char *name);

#endif
