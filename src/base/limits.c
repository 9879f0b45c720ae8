#include "base/context.h"

#include <inttypes.h>

bool sinew_within_named(sinew_context *context, uint64_t count, uint64_t limit, const char *what,
                        const char *option)
{
    return count <= limit ||
           sinew_fail_as(context, SINEW_ERROR_LIMIT,
                         "%" PRIu64 " %s pass the limit of %" PRIu64 "%s%s%s", count, what, limit,
                         option ? " (" : "", option ? option : "", option ? ")" : "");
}

bool sinew_spend(sinew_context *context, uint64_t bytes)
{
    sinew_meter *meter = context->meter;
    if (!meter)
        return true;
    const double free_bytes = 128 << 20, spent = (double)meter->spent + (double)bytes;
    if (spent > free_bytes + (double)meter->earned * context->options.max_expansion)
        return sinew_fail_as(context, SINEW_ERROR_LIMIT,
                             "it would swell to %.0f MB or more, past the limit of %" PRIu32
                             " times its size (max_expansion)",
                             spent / 1e6, context->options.max_expansion);
    meter->spent += bytes;
    return true;
}
