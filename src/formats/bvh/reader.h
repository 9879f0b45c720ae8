/* What the files of the BVH reader share. */
#ifndef SINEW_FORMATS_BVH_READER_H
#define SINEW_FORMATS_BVH_READER_H

#include "formats/bvh/bvh.h"
#include "formats/words.h"

enum { BVH_MOST_CHANNELS = 9 }; /* of a joint */

typedef struct bvh_channel {
    sinew_property property;
    int axis;
} bvh_channel;

typedef struct bvh_joint {
    const char *name;
    uint32_t parent;
    float offset[3];
    bvh_channel channels[BVH_MOST_CHANNELS];
    uint32_t channel_count;
} bvh_joint;

typedef struct bvh_reader {
    const sinew_source *source;
    sinew_context *context;
    const char *at, *end;
    char newline; /* a carriage return in files that have no line feed */
    SINEW_LIST(bvh_joint) joints;
    SINEW_LIST(uint32_t) columns; /* the joints that have channels, in a frame's order */
    size_t frame_width;
} bvh_reader;

/* The number of the line that holds `at`. It counts from the start, so it is for messages. */
size_t sinew_bvh_line(const bvh_reader *r, const char *at);

/* Reads the frames from `r->at` on into a clip. `stated` is how many the file claims. */
bool sinew_bvh_read_frames(const bvh_reader *r, double stated, double frame_time);

#endif
