/* The lines that show the ground, a skeleton, bounds and a path. */
#ifndef SINEW_VIEWER_MARKS_H
#define SINEW_VIEWER_MARKS_H

#include "../asset.h"
#include "paint.h"

/* Squares of a round length on the floor, which fade with distance from `middle`. */
void mark_grid(line_list *lines, sinew_vec3 middle, float size);
float grid_spacing(float size);

/* Bones, or in a model without any every joint. */
bool joint_is_marked(const asset *a, uint32_t joint);
/* As the asset is posed now. `selected` may be SINEW_NONE. */
void mark_skeleton(line_list *lines, const asset *a, uint32_t selected);

void mark_box(line_list *lines, sinew_box box);
/* With its shadow on the floor at `floor`. */
void mark_path(line_list *lines, const sinew_vec3 *points, uint32_t count, float floor, float size);

#endif
