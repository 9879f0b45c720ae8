/* Why a device, or something that works on one, failed: one line. */
#ifndef SINEW_DEVICE_FAULT_H
#define SINEW_DEVICE_FAULT_H

#include "printf_like.h"

#include <stdbool.h>

typedef struct fault {
    char text[2048];
} fault;

PRINTF_LIKE(2, 3) void fault_set(fault *f, const char *format, ...);
/* Is false, to be returned. */
#define FAULT(f, ...) (fault_set(f, __VA_ARGS__), false)

#endif
