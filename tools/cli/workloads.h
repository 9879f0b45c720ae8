/* The work that `sinew bench` times. */
#ifndef SINEW_CLI_WORKLOADS_H
#define SINEW_CLI_WORKLOADS_H

#include "subject.h"

/* Each is the best of many rounds, in nanoseconds of wall time; 0 where there are no vertices. */
typedef struct timings {
    double pose_per_character;
    double skin_per_vertex, hot_skin_per_vertex, store_floor_per_vertex;
    uint32_t skinned_characters;
} timings;

/* Poses `count` characters. Prints its own error when it returns false. */
bool time_workloads(app *a, const subject *s, uint32_t count, timings *result);

#endif
