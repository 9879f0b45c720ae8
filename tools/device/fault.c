#include "fault.h"

#include <stdarg.h>
#include <stdio.h>

void fault_set(fault *f, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(f->text, sizeof f->text, format, arguments);
    va_end(arguments);
}
