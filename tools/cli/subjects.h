/* Opening a command's subject, and finding its clips. */
#ifndef SINEW_CLI_SUBJECTS_H
#define SINEW_CLI_SUBJECTS_H

#include "app.h"
#include "common/subject.h"

/* Functions that take the app print their own error when they return false or NULL. */

/* `s` may be closed whether or not this succeeds. */
bool subject_open(app *a, const char *path, subject *s);
/* The same, but a folder is refused. */
bool subject_open_model(app *a, const char *path, subject *s);
/* Closes what it holds, and takes over a model or else a bake that was made from that. */
bool subject_replace(app *a, subject *s, sinew_model *model, sinew_bake *bake);

/* By 0-based index or else by name. The error lists the clips. */
bool subject_find_clip(app *a, const subject *s, const char *word, uint32_t *clip);
/* The clips that `words` name, or every clip if there are none. Free the result. */
uint32_t *subject_find_clips(app *a, const subject *s, word_list words, uint32_t *count);

#endif
