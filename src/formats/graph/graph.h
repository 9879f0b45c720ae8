/* What reading and writing a graph's JSON share. */
#ifndef SINEW_FORMATS_GRAPH_GRAPH_H
#define SINEW_FORMATS_GRAPH_GRAPH_H

#include "graph/schema.h"
#include "io/json.h"

#include <sinew/load.h>

enum { GRAPH_VERSION = 1 };

/* Whether a record of that kind of node has the field under its key. */
static inline bool field_is_in_json(const field *f, sinew_node_kind kind)
{
    return f->key && (f->kinds == 0 || f->kinds >> kind & 1);
}

#endif
