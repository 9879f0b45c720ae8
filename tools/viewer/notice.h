/* The message over the viewport. An error stays until it is dismissed or put right. */
#ifndef SINEW_VIEWER_NOTICE_H
#define SINEW_VIEWER_NOTICE_H

#include "device/fault.h"

typedef struct notice {
    fault message; /* or empty */
    bool is_error;
    double until;
} notice;

PRINTF_LIKE(2, 3) void notice_tell(notice *n, const char *format, ...);
void notice_complain(notice *n, const fault *why);
void notice_dismiss(notice *n);
/* True if it went just now. */
bool notice_expire(notice *n);

#endif
