#include "notice.h"

#include "timing/clock.h"

#include <stdarg.h>
#include <stdio.h>

#define SHOWN_SECONDS 5

void notice_tell(notice *n, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(n->message.text, sizeof n->message.text, format, arguments);
    va_end(arguments);
    n->is_error = false;
    n->until = seconds_now() + SHOWN_SECONDS;
}

void notice_complain(notice *n, const fault *why)
{
    *n = (notice){*why, true};
}

void notice_dismiss(notice *n)
{
    *n = (notice){0};
}

bool notice_expire(notice *n)
{
    const bool expires = *n->message.text && !n->is_error && seconds_now() >= n->until;
    if (expires)
        notice_dismiss(n);
    return expires;
}
