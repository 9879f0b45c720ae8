/* Looking up what a blueprint names. */
#ifndef SINEW_GRAPH_NAMES_H
#define SINEW_GRAPH_NAMES_H

#include "base/context.h"

typedef struct name_list {
    const char *const *names;
    uint32_t count;
} name_list;

/* The first of that name, or SINEW_NONE. */
uint32_t sinew_name_index(name_list list, const char *name);

/* Fails with "there is no `what` ..." and the nearest name of the list. NULL is a missing name. */
bool sinew_look_up(sinew_context *context, name_list list, const char *what, const char *name,
                   uint32_t *index);

#endif
