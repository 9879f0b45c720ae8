/* Choosing clips by what the user typed. A failure prints its own error, which lists the clips. */
#ifndef SINEW_CLI_CLIPS_H
#define SINEW_CLI_CLIPS_H

#include "app.h"

typedef struct clip_list {
    const char *path;
    uint32_t count;
    const char *(*name)(const void *owner, uint32_t clip);
    const void *owner;
} clip_list;

/* By 0-based index, or else by name. */
bool find_clip(app *a, const clip_list *clips, const char *word, uint32_t *clip);

/* The clips that `words` name, each once, or every clip if there are none. Free the result. */
uint32_t *find_clips(app *a, const clip_list *clips, word_list words, uint32_t *count);

#endif
