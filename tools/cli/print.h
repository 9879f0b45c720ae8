/* Printing for people and for programs. */
#ifndef SINEW_CLI_PRINT_H
#define SINEW_CLI_PRINT_H

#include <jansson.h>
#include <sinew/base.h>
#include <stdio.h>

/* Text from a file or an argument, with control characters escaped. Returns how many characters. */
int print_text(FILE *stream, const char *text);
/* The same on standard output, padded with spaces to `width`. */
void print_column(const char *text, int width);
/* The columns that print_text would take. */
int text_width(const char *text);

/* Returned by value, to be used within one expression: printf("%s", format_bytes(n).text). */
typedef struct short_text {
    char text[48];
} short_text;

short_text format_length(double metres);                                    /* "0.25 mm" */
short_text format_bytes(uint64_t bytes);                                    /* "1.5 MB" */
short_text format_count(uint32_t count, const char *one, const char *many); /* "2 meshes" */
/* A length, and its share of a model's size: "0.25 mm (0.012%)". A size of 0 has no shares. */
short_text format_error(double metres, double size);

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
