/* The viewer's small change: strings, lists of them, and little blocks. Memory for these cannot be
 * done without, so lacking it ends the program. What may be large comes from calloc, and can fail.
 */
#ifndef SINEW_VIEWER_TEXTS_H
#define SINEW_VIEWER_TEXTS_H

#include "device/printf_like.h"

#include <sinew/base.h>
#include <stdio.h>

/* Zeroed; and with its contents kept. Each is for free. */
void *small_block(size_t count, size_t size);
void *grow_block(void *block, size_t count, size_t size);

PRINTF_LIKE(1, 2) char *text_format(const char *format, ...);

/* Whether `text` has each word of `query` in it, in any case. */
bool text_matches(const char *text, const char *query);

typedef struct text_list {
    char **items;
    uint32_t count;
} text_list;

void text_list_add(text_list *list, const char *text);
/* Unless it is there already. */
void text_list_add_new(text_list *list, const char *text);
bool text_list_has(const text_list *list, const char *text);
void text_list_clear(text_list *list);

#endif
