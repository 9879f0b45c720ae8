/* The node that plays clips one at a time, by priority. */
#ifndef SINEW_GRAPH_QUEUE_H
#define SINEW_GRAPH_QUEUE_H

#include "graph/node.h"

/* For a queue's site. False if it is full, or the request is not valid. */
bool sinew_queue_add(const sinew_runner *r, const site *at, const sinew_request *request);

#endif
