#include "texts.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void *insist(void *block)
{
    if (!block) {
        fputs("sinew: out of memory\n", stderr);
        _Exit(1);
    }
    return block;
}

void *small_block(size_t count, size_t size)
{
    return insist(calloc(count + 1, size));
}

void *grow_block(void *block, size_t count, size_t size)
{
    return insist(realloc(block, (count + 1) * size));
}

char *text_format(const char *format, ...)
{
    char *text = NULL;
    size_t size;
    FILE *stream = insist(open_memstream(&text, &size));
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fclose(stream);
    return insist(text);
}

bool text_matches(const char *text, const char *query)
{
    for (size_t length; *(query += strspn(query, " ")); query += length) {
        const char *at = text;
        length = strcspn(query, " ");
        while (*at && strncasecmp(at, query, length) != 0)
            at++;
        if (!*at)
            return false;
    }
    return true;
}

void text_list_add(text_list *list, const char *text)
{
    list->items = grow_block(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = insist(strdup(text));
}

void text_list_add_new(text_list *list, const char *text)
{
    if (!text_list_has(list, text))
        text_list_add(list, text);
}

bool text_list_has(const text_list *list, const char *text)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

void text_list_clear(text_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (text_list){0};
}
