/* The part of cmocka that the runtime's tests use, for targets that have no cmocka and perhaps no
 * setjmp. So the first failure ends the program. */
#ifndef SINEW_TESTS_SUITE_CMOCKA_H
#define SINEW_TESTS_SUITE_CMOCKA_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    int (*setup)(void **state), (*teardown)(void **state);
};

#define cmocka_unit_test_setup_teardown(run, setup, teardown)                                      \
    {                                                                                              \
#run, run, setup, teardown                                                                 \
    }

/* Only lists the cases. They run once every program has listed its own. */
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    list_cases(tests, sizeof(tests) / sizeof *(tests))
int list_cases(const struct CMUnitTest *tests, size_t count);

_Noreturn void _fail(const char *file, int line);
_Noreturn void skip_because(const char *reason);

#define skip() skip_because("as it says above")
#define print_message printf
#define print_error printf
#define fail_msg(...) (printf(__VA_ARGS__), putchar('\n'), _fail(__FILE__, __LINE__))

#define assert_true(condition)                                                                     \
    check_true((condition) ? true : false, #condition, __FILE__, __LINE__)
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_int_equal(a, b) check_integers((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_in_range(value, least, most)                                                        \
    check_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), __FILE__, __LINE__)
#define assert_string_equal(a, b) check_strings(a, b, __FILE__, __LINE__)
#define assert_memory_equal(a, b, size) check_memory(a, b, size, __FILE__, __LINE__)

void check_true(bool holds, const char *condition, const char *file, int line);
void check_integers(uintmax_t a, uintmax_t b, const char *file, int line);
void check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line);
void check_strings(const char *a, const char *b, const char *file, int line);
void check_memory(const void *a, const void *b, size_t size, const char *file, int line);

#endif
