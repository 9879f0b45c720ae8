/* Has a compiler that can do so check a function's arguments against its format. */
#ifndef SINEW_DEVICE_PRINTF_LIKE_H
#define SINEW_DEVICE_PRINTF_LIKE_H

#if defined(__clang__)
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#elif defined(__GNUC__) /* to MinGW, "printf" is the one from before C99 */
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

#endif
