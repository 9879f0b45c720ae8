/* A node's transform elements, and how they become joints. */
#ifndef SINEW_FORMATS_COLLADA_STACK_H
#define SINEW_FORMATS_COLLADA_STACK_H

#include "formats/collada/reader.h"

typedef enum step_kind {
    STEP_TRANSLATE,
    STEP_ROTATE,
    STEP_SCALE,
    STEP_MATRIX,
    STEP_LOOKAT,
    STEP_SKEW,
    STEP_KINDS
} step_kind;

enum { STEP_MOST_VALUES = 16, ROTATE_ANGLE = 3 };

/* One transform element; its element's `made`, if it is animated. */
typedef struct dae_step {
    step_kind kind;
    bool is_animated;
    bool is_split, is_twist; /* the halves of a matrix that shears; the twist comes second */
    float values[STEP_MOST_VALUES];
    sinew_transform rest;
    const xml_element *element;
    struct dae_link *link;
    struct dae_drive *drive; /* what moves it in the clip being made, or NULL */
} dae_step;

/* A run of steps whose product never shears, and so fits one joint. Most nodes have one link. */
typedef struct dae_link {
    dae_step *steps;
    size_t step_count;
    sinew_transform rest;
    index_list joints; /* one for each placement of the node */
    bool is_driven;    /* in the clip being made */
} dae_link;

typedef SINEW_LIST(dae_link) link_list;

/* Steps that do nothing and never will are left out. There is always a link. */
bool sinew_dae_read_stack(dae_reader *r, const xml_element *node, link_list *links);

/* How many numbers the element holds, or 0 if it is not a transform. */
uint32_t sinew_dae_step_width(const xml_element *element);
/* Whether a matrix, lookat or skew with these numbers shears by more than rounding. */
bool sinew_dae_step_shears(step_kind kind, const float *values);
/* Drops any shear. */
sinew_transform sinew_dae_step_transform(step_kind kind, const float *values);
/* Splits any matrix into a transform and a twist, which acts first. `twist` comes in as a guess,
 * and the nearest answer is taken, so that neighbouring keys stay close. */
sinew_transform sinew_dae_split_shear(const sinew_affine *matrix, sinew_quat *twist);
/* `b` acts first. Exact within a link. */
sinew_transform sinew_dae_compose(const sinew_transform *a, const sinew_transform *b);

/* From a 4x4 matrix written row by row. */
static inline sinew_affine affine_from_rows(const float *values)
{
    sinew_affine matrix;
    memcpy(&matrix, values, sizeof matrix);
    return matrix;
}

static inline sinew_affine source_matrix(const dae_source *source, size_t row)
{
    float values[12];
    for (uint32_t i = 0; i < SINEW_COUNT(values); i++)
        values[i] = source_float(source, row, i);
    return affine_from_rows(values);
}

#endif
