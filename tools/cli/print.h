/* Printing for people and for programs. */
#ifndef SINEW_CLI_PRINT_H
#define SINEW_CLI_PRINT_H

#include "common/words.h"

#include <jansson.h>
#include <stdio.h>

/* Text from a file or an argument, with control characters and stray bytes escaped. Returns how
 * many characters. */
int print_text(FILE *stream, const char *text);
/* The same on standard output, padded with spaces to `width`. */
void print_column(const char *text, int width);
/* The columns that print_text would take. */
int text_width(const char *text);

/* Any bytes as a JSON string; those that are not UTF-8 become question marks. */
json_t *json_text(const char *text);
json_t *json_index(uint32_t index); /* null for SINEW_NONE */
json_t *json_vec3(sinew_vec3 v);

/* The array with the item appended; NULL, with both released, if either is NULL. */
json_t *json_with(json_t *array, json_t *item);

/* Prints the document on standard output and releases it. False for NULL, which is what jansson's
 * builders give when memory runs out. */
bool print_json(json_t *document);

#endif
