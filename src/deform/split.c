#include "base/wide_plain.h"

#include "deform/split_wide.h"

void sinew_split_palette(const sinew_affine *palette, uint32_t count, sinew_split *splits)
{
    for (uint32_t i = 0; i < count; i++)
        split_lanes(&palette[i], &splits[i]);
}
