/* The files that are open: loading them in the background, and again when they change. */
#ifndef SINEW_VIEWER_FILES_H
#define SINEW_VIEWER_FILES_H

#include "loading.h"

typedef struct viewer viewer;

typedef struct files {
    sinew_load_options options;
    const char *first_clip; /* to choose when the first character has come, or NULL */

    text_list paths; /* as a loading's */
    text_list warnings;
    watch watch;
    task task;
    text_list queued; /* for when the task is free, with: */
    intent queued_intent;
    bool needs_reload;

    char *graph_path;  /* or NULL */
    bool graph_is_new; /* it was asked for, and has not been shown */
    bool graph_is_due;
    fault graph_error; /* of its latest version, or empty */
    text_list graph_warnings;
    watch graph_watch;
    task graph_task;
} files;

/* Any .json among them is a graph, or stands for its bake. */
void files_request(files *f, const char *const *paths, uint32_t count, intent why);
/* In place of any other; NULL only forgets that one's file. */
void files_open_graph(files *f, const char *path);
void files_close_graph(viewer *v);

/* Starts the work that is due, and takes in what has finished. Returns whether anything changed. */
bool files_tend(viewer *v);
void files_close(files *f);

/* The character's name, without its folder; and the same without its extension, for free. */
const char *files_title(const files *f);
char *files_stem(const files *f);

#endif
