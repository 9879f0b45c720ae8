/* The shortcuts. One table serves to obey them and to show them. */
#ifndef SINEW_VIEWER_KEYS_H
#define SINEW_VIEWER_KEYS_H

#include "viewer.h"

typedef struct shortcut {
    const char *keys, *does;
    bool is_basic; /* always in sight */
    /* A character, or a key from GLFW_KEY_ESCAPE on. With none it only tells of the mouse. */
    int codes[SHADING_COUNT];
    /* It is told which of the codes came. Without it, the display's flag at this offset turns over.
     */
    void (*obey)(viewer *v, int which);
    size_t flag;
} shortcut;

/* Ends with one that has no keys. */
extern const shortcut shortcuts[];

void obey_key(viewer *v, const input *event);

#endif
