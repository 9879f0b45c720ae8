/* Text on the heap. */
#ifndef SINEW_COMMON_BUILDER_H
#define SINEW_COMMON_BUILDER_H

#include "device/printf_like.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* Empty when zeroed. Free its text, which is NULL until something is added, and for good once
 * memory has run out. */
typedef struct builder {
    char *text;
    size_t length, capacity;
    bool has_failed;
} builder;

PRINTF_LIKE(2, 3) void builder_add(builder *b, const char *format, ...);
PRINTF_LIKE(2, 0) void builder_add_list(builder *b, const char *format, va_list arguments);

/* For free; NULL when memory runs out. */
PRINTF_LIKE(1, 2) char *build_text(const char *format, ...);

#endif
