/* All that the runtime uses of a C library, for checking it where a system's own is not at hand.
 * dialects.sh includes this under the name of each standard header. */
#ifndef SINEW_TESTS_LIBC_H
#define SINEW_TESTS_LIBC_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define PRIu32 "u"
#define PRIu64 "llu"

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define isnormal __builtin_isnormal
double ceil(double), fabs(double), floor(double), sqrt(double), trunc(double);
float ceilf(float), fabsf(float), floorf(float), sqrtf(float), truncf(float);
double copysign(double, double), fmod(double, double);
float copysignf(float, float), nextafterf(float, float);

int snprintf(char *, size_t, const char *, ...), vsnprintf(char *, size_t, const char *, va_list);

int abs(int);
void *malloc(size_t), free(void *);
void qsort(void *, size_t, size_t, int (*)(const void *, const void *));
unsigned long long strtoull(const char *, char **, int);

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
char *strchr(const char *, int);
size_t strlen(const char *), strspn(const char *, const char *),
    strcspn(const char *, const char *);

#endif
