/* Errors at a JSON path. `owner` has a `context`, and `key` follows the path unless it is NULL. */
#ifndef SINEW_GRAPH_PATH_H
#define SINEW_GRAPH_PATH_H

#include "base/context.h"

static inline void prefix_path(sinew_context *context, const char *path, const char *key)
{
    if (*path || key)
        sinew_prefix_error(context, "%s%s%s", path, *path && key ? "." : "", key ? key : "");
}

/* Both are false, like sinew_blame and sinew_fail. */
#define BLAME_AT(owner, path, key) (prefix_path((owner)->context, path, key), false)
#define FAIL_AT(owner, path, key, ...)                                                             \
    (sinew_set_error((owner)->context, SINEW_ERROR_DATA, __VA_ARGS__), BLAME_AT(owner, path, key))

#endif
