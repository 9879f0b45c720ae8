#include "rig/body/stance.h"

#include <sinew/retarget.h>

bool sinew_model_find_roles(sinew_context *context, const sinew_model *model, const char **roles)
{
    sinew_arena scratch = {.context = context};
    rig_body body;
    stance standing; /* which tells the sides where names do not */
    const uint32_t count = sinew_model_describe(model)->counts.joints;
    const bool ok =
        sinew_within_limit(context, count, MOST_BODY_JOINTS, "joints in a body") &&
        sinew_find_body(&scratch, model, &(role_claims){0}, &body) &&
        (!sinew_body_is_whole(&body) || (sinew_stance_open(&scratch, model, NULL, &standing) &&
                                         sinew_stance_measure(&scratch, &body, false, &standing)));
    for (uint32_t i = 0; ok && i < count; i++) {
        const uint32_t role = sinew_body_role(&body, i);
        roles[i] = role == SINEW_NONE ? "" : sinew_role_names[role];
    }
    sinew_arena_release(&scratch);
    return ok;
}
