/* What the panels remember from one frame to the next. */
#ifndef SINEW_VIEWER_PANELS_MEMORY_H
#define SINEW_VIEWER_PANELS_MEMORY_H

#include "../texts.h"

#include <limits.h>

typedef enum tab {
    TAB_VIEW,
    TAB_MIX,
    TAB_MORPHS,
    TAB_IK,
    TAB_GRAPH,
    TAB_BAKE,
    TAB_CROWD,
    TAB_SAVE,
    TAB_COUNT
} tab;

enum { QUERY_BYTES = 64, CURVE_POINTS = 400 };

typedef struct browser {
    bool is_open, is_fresh;
    char path[PATH_MAX];
    char *folder;      /* that is listed */
    text_list entries; /* a folder's ends in a slash */
} browser;

/* What a panel's costly contents were made for. All zeros is nothing. */
typedef struct made_for {
    uint32_t generation, first, second, third;
} made_for;

typedef struct plot {
    uint32_t property;
    made_for key;
    float values[3][CURVE_POINTS];
    float least, most;
} plot;

typedef struct preview {
    uint32_t texture, page;
    made_for key;
    uint32_t image; /* OpenGL's */
} preview;

typedef struct panel_memory {
    tab tab;
    float drawer_height; /* in lines */
    bool shows_keys, shows_warnings;
    char clip_query[QUERY_BYTES], joint_query[QUERY_BYTES], morph_query[QUERY_BYTES];
    bool reveals_clip, reveals_joint; /* the list must scroll to the one that is chosen */
    made_for picture_key;
    uint32_t dragged_handle;
    sinew_vec2 node_scroll;
    uint32_t leading_node;
    char save_name[PATH_MAX];
    uint32_t save_format, save_height;
    float save_seconds;
    browser browser;
    plot plot;
    preview preview;
} panel_memory;

panel_memory panel_memory_start(void);
void panel_memory_close(panel_memory *m);

/* Returns whether it was another, and makes it this. */
bool remake_for(made_for *key, made_for wanted);

#endif
