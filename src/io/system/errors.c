#undef _GNU_SOURCE /* whose strerror_r may leave the buffer empty */
#include "io/system/errors.h"

#include <errno.h>

void sinew_set_file_error(sinew_context *context, const char *action)
{
    char words[256] = "";
#ifdef _WIN32
    strerror_s(words, sizeof words, errno);
#else
    strerror_r(errno, words, sizeof words);
#endif
    sinew_set_error(context, SINEW_ERROR_FILE, "%s: %s", action, words);
}
