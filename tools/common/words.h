/* Amounts as people read them, and the parts of a path. */
#ifndef SINEW_COMMON_WORDS_H
#define SINEW_COMMON_WORDS_H

#include <sinew/base.h>

/* Returned by value, to be used within one expression: printf("%s", format_bytes(n).text). */
typedef struct short_text {
    char text[48];
} short_text;

short_text format_length(double metres);                                    /* "0.25 mm" */
short_text format_bytes(uint64_t bytes);                                    /* "1.5 MB" */
short_text format_count(uint32_t count, const char *one, const char *many); /* "2 meshes" */
/* A length, and its share of a model's size: "0.25 mm (0.012%)". A size of 0 has no shares. */
short_text format_error(double metres, double size);

/* The largest of 1, 2, 5, 10 and so on, up or down, that is not above it. */
float round_length(float most);

/* Which of `extensions` (".obj|.glb") the path ends in, in any case; or -1. */
int find_extension(const char *path, const char *extensions);
/* What follows its folder. */
const char *base_name(const char *path);

/* The number below `count` that a word of digits alone gives, or SINEW_NONE. */
uint32_t parse_index(const char *word, uint32_t count);

#endif
