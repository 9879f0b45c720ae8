/* Recomputing on the CPU the tangents that a figure's normal maps use. */
#ifndef SINEW_RENDER_MIKKTSPACE_H
#define SINEW_RENDER_MIKKTSPACE_H

#include "figure.h"

typedef struct mikktspace {
    sinew_context *context;
    const figure *figure;
    sinew_tangent_plan **plans; /* for each mesh, or NULL */
} mikktspace;

/* On failure the context has the reason, unless the C library ran out of memory. It may be closed
 * either way. */
bool mikktspace_open(mikktspace *m, sinew_context *context, const figure *f);
void mikktspace_close(mikktspace *m);

/* `vertices` are the figure's, deformed. */
void mikktspace_apply(const mikktspace *m, float *vertices);

#endif
