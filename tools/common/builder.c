#include "builder.h"

#include <stdio.h>
#include <stdlib.h>

static bool make_room(builder *b, size_t more)
{
    if (b->capacity - b->length > more)
        return true;
    const size_t capacity = b->length + b->length / 2 + more + 1;
    char *grown = realloc(b->text, capacity);
    if (grown) {
        b->text = grown;
        b->capacity = capacity;
    }
    return grown != NULL;
}

void builder_add_list(builder *b, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int more = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (b->has_failed || more < 0 || !make_room(b, (size_t)more)) {
        free(b->text);
        *b = (builder){.has_failed = true};
        return;
    }
    vsnprintf(b->text + b->length, (size_t)more + 1, format, arguments);
    b->length += (size_t)more;
}

void builder_add(builder *b, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    builder_add_list(b, format, arguments);
    va_end(arguments);
}

char *build_text(const char *format, ...)
{
    builder b = {0};
    va_list arguments;
    va_start(arguments, format);
    builder_add_list(&b, format, arguments);
    va_end(arguments);
    return b.text;
}
