#ifndef SINEW_TIMING_CLOCK_H
#define SINEW_TIMING_CLOCK_H

/* A monotonic clock. */
double seconds_now(void);

#endif
