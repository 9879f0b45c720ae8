/* Phase: a clip's time by its markers, so that clips of any length and rhythm keep in step.
 *
 * Each leading marker is at a whole phase, and the markers between two of them are evenly spread.
 * Without markers, and unless it loops, a clip's phase is its normalised time. */
#ifndef SINEW_GRAPH_GAIT_H
#define SINEW_GRAPH_GAIT_H

#include "base/arena.h"
#include "graph/clock.h"
#include "graph/names.h"

/* A marker, and the ticks for a whole cycle at the rate that holds until the next. */
typedef struct beat {
    double phase, ticks, slope;
} beat;

typedef struct gait {
    const beat *beats; /* from the first leading marker, and then that one a period later */
    uint32_t beat_count;
    uint32_t cycles; /* in a period */
} gait;

/* A clip's way on from some phase. All but `room` are in ticks. */
typedef struct stretch {
    double slope;   /* for a cycle, at the present rate */
    double room;    /* the phase over which that holds */
    double mean;    /* for a cycle, over the whole clip */
    double elapsed; /* since phase 0 */
} stretch;

/* From those of the timeline's events that `markers` names. */
bool sinew_gait_build(sinew_arena *arena, const timeline *line, name_list markers, gait *out);

spot sinew_gait_spot(const gait *g, const timeline *line, sinew_play_mode mode, double phase);
double sinew_gait_phase(const gait *g, const timeline *line, sinew_play_mode mode, spot at);
stretch sinew_gait_stretch(const gait *g, const timeline *line, sinew_play_mode mode, double phase,
                           bool backward);

#endif
