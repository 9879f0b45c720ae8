/* The forms of the caller's influences that get loops of their own. */
#ifndef SINEW_DEFORM_FORMS_H
#define SINEW_DEFORM_FORMS_H

#include "deform/kernels.h"
#include "deform/streams.h"

/* The direct way keeps a copy of the palette, by columns. */
enum { COLUMN_FLOATS = 16, MOST_DIRECT_MATRICES = 256 };

/* What a blending loop is specialised for. */
typedef struct blend_form {
    sinew_scalar joints, weights;
    uint32_t components;
    bool unweighted; /* a lone joint, whose weight need not be read */
} blend_form;

/* Lists the common forms, which get loops of their own, as X(fields). With 0 components, a form
 * takes any number. */
#define COMMON_COUNTS(X, joints, weights)                                                          \
    X(joints, weights, 1, true)                                                                    \
    X(joints, weights, 2) X(joints, weights, 3) X(joints, weights, 4) X(joints, weights, 0)
#define COMMON_FORMS(X)                                                                            \
    COMMON_COUNTS(X, SINEW_UINT8, SINEW_FLOAT32)                                                   \
    COMMON_COUNTS(X, SINEW_UINT16, SINEW_FLOAT32)                                                  \
    X(SINEW_UINT8, SINEW_UNORM8, 4)                                                                \
    X(SINEW_UINT8, SINEW_UNORM16, 4)                                                               \
    X(SINEW_UINT16, SINEW_UNORM16, 4) X(SINEW_UINT32, SINEW_FLOAT32, 0)

static SINEW_ALWAYS_INLINE blend_form form_of_set(const influence_set *set)
{
    return (blend_form){set->joints.type, set->weights.type, set->joints.components,
                        set->weights.stride == 0};
}

/* Whether a common form covers `own`. If so, it takes own's number of components. */
static SINEW_ALWAYS_INLINE bool covers(blend_form *common, blend_form own)
{
    if (common->components == 0)
        common->components = own.components;
    return common->joints == own.joints && common->weights == own.weights &&
           common->components == own.components && common->unweighted == own.unweighted;
}

/* Whether two weights from the `nth` are both +0. */
static SINEW_ALWAYS_INLINE bool pair_is_unused(const char *weights, sinew_scalar type, uint32_t nth)
{
    uint64_t bits;
    if (type != SINEW_FLOAT32)
        return (read_integer(weights, type, nth) | read_integer(weights, type, nth + 1)) == 0;
    memcpy(&bits, weights + nth * sizeof(float), sizeof bits);
    return bits == 0;
}

#endif
