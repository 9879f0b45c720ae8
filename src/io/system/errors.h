/* From errno to a context's error. */
#ifndef SINEW_IO_SYSTEM_ERRORS_H
#define SINEW_IO_SYSTEM_ERRORS_H

#include "base/context.h"

/* Fails as SINEW_ERROR_FILE with `action` ("cannot read it") and the words for errno. */
void sinew_set_file_error(sinew_context *context, const char *action);
#define sinew_fail_file(context, action) (sinew_set_file_error(context, action), false)

#endif
