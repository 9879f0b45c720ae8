#include "support/sail.h"

#include "io/buffer.h"

void write_sail(test_bed *bed)
{
    static const uint32_t header[] = {0x32504449, 8, 8,  8,  52, 0,  3, 1, 1,
                                      0,          4, 68, 68, 72, 84, 0, 0};
    static const uint16_t uv_and_triangle[] = {0, 0, 0, 1, 2, 0, 0, 0};
    static const uint8_t points[] = {0, 0, 0, 52, 0, 0, 40, 52, 0, 30, 0, 52};
    static const struct {
        float scale[3], shift[3];
        char name[16];
    } frames[] = {{{1, 1, 1}, {0, 0, 0}, "a1"},
                  {{1, 1, 1}, {0, 0, 10}, "a2"},
                  {{1, 1, 1}, {0, 0, -10}, "b1"},
                  {{1, 1, 1}, {0, 0, -20}, "b2"}};
    sinew_buffer file = {.arena = bed->arena};
    sinew_buffer_append(&file, header, sizeof header);
    sinew_buffer_append(&file, uv_and_triangle, sizeof uv_and_triangle);
    for (size_t i = 0; i < SINEW_COUNT(frames); i++) {
        sinew_buffer_append(&file, &frames[i], sizeof *frames);
        sinew_buffer_append(&file, points, sizeof points);
    }
    bed_write(bed, "sail.md2", sinew_buffer_bytes(&file).data, sinew_buffer_bytes(&file).size);
}
