/* --limits, which sets the context's by their own names. */
#ifndef SINEW_CLI_CONTEXT_LIMITS_H
#define SINEW_CLI_CONTEXT_LIMITS_H

#include <sinew/context.h>

/* From "max_keys=1e9,max_depth=64". Returns CARRY_ON, or the exit status after a complaint. */
int parse_limits(const char *command, const char *text, sinew_context_options *options);

#endif
