#include "memory.h"

#include <epoxy/gl.h>
#include <sinew/clip.h>
#include <stdlib.h>

panel_memory panel_memory_start(void)
{
    return (panel_memory){.drawer_height = 14,
                          .dragged_handle = SINEW_NONE,
                          .save_height = 480,
                          .plot = {SINEW_ROTATION}};
}

void panel_memory_close(panel_memory *m)
{
    glDeleteTextures(1, &m->preview.image);
    text_list_clear(&m->browser.entries);
    free(m->browser.folder);
}

bool remake_for(made_for *key, made_for wanted)
{
    const bool differs = memcmp(key, &wanted, sizeof wanted) != 0;
    *key = wanted;
    return differs;
}
