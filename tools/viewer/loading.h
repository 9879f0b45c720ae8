/* The work of making an asset from files: a character, and motions for it. */
#ifndef SINEW_VIEWER_LOADING_H
#define SINEW_VIEWER_LOADING_H

#include "asset.h"

typedef enum intent {
    INTENT_OPEN,   /* the first file is the character */
    INTENT_RELOAD, /* the same, and the view stays */
    INTENT_ADD,    /* the new files give clips to the character that is open */
    INTENT_DROP    /* they do if they have no mesh; otherwise they are opened */
} intent;

typedef struct loading {
    /* The character, which is the demo if its path is empty, and then the motions. Those from
     * `first_new` on are new. The work settles what a drop means, in these and in the intent. */
    text_list paths;
    uint32_t first_new;
    intent intent;
    sinew_load_options options;

    asset *result;
    uint32_t newest_clip; /* the first that the last motion gave, if there are motions */
    char note[256];       /* what became of the new motions */
} loading;

task_work load_files;
void loading_destroy(loading *l);

#endif
