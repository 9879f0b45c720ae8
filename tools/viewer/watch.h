/* Noticing that files have changed. It looks at paths, so it does not matter whether an editor
 * writes a file in place or renames another over it. */
#ifndef SINEW_VIEWER_WATCH_H
#define SINEW_VIEWER_WATCH_H

#include "texts.h"

typedef struct watch {
    text_list paths;
    struct watched_file *files;
} watch;

/* From how it is now, which may be absent. */
void watch_add(watch *w, const char *path);
void watch_clear(watch *w);

/* True once for a change, when the files have been left alone since the call before. */
bool watch_poll(watch *w);

#endif
