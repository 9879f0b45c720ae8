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

/* Released memory counts too, so this also bounds the time that a small file can take. */
bool sinew_spend(sinew_context *context, uint64_t bytes)
{
    const double free_bytes = 128 << 20, spent = (double)context->bytes_spent + (double)bytes;
    if (!context->file)
        return true;
    if (spent > free_bytes + (double)context->bytes_read * context->options.max_expansion)
        return sinew_fail_as(context, SINEW_ERROR_LIMIT,
                             "its %" PRIu64
                             " bytes would swell to %.0f MB or more, past the limit of %" PRIu32
                             " times (max_expansion)",
                             context->bytes_read, spent / 1e6, context->options.max_expansion);
    context->bytes_spent += bytes;
    return true;
}
