/* suite [PROGRAM]: runs the cases of all the runtime's test programs, or of one such as rig/ik. */
#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

/* The build renames each program's main, and lists them in programs.h. */
#define PROGRAM(name, function) int function(void);
#include "programs.h"
#undef PROGRAM

enum { MOST_CASES = 1024 };

static struct {
    struct CMUnitTest test;
    const char *program;
} cases[MOST_CASES];
static size_t case_count, current, skipped_count;
static const char *program_being_listed;

int list_cases(const struct CMUnitTest *tests, size_t count)
{
    assert_true(count <= MOST_CASES - case_count);
    for (size_t i = 0; i < count; i++, case_count++) {
        cases[case_count].test = tests[i];
        cases[case_count].program = program_being_listed;
    }
    return 0;
}

static _Noreturn void run_the_rest(void)
{
    for (; current < case_count; current++) {
        const struct CMUnitTest *test = &cases[current].test;
        void *state = NULL;
        printf("%s: %s\n", cases[current].program, test->name);
        fflush(stdout); /* so that a crash has a name */
        assert_int_equal(test->setup(&state), 0);
        test->run(&state);
        assert_int_equal(test->teardown(&state), 0);
    }
    printf("%zu cases passed, and %zu were skipped.\n", case_count - skipped_count, skipped_count);
    exit(case_count > skipped_count ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* Nothing can jump out of the case, so the later ones run on top of it. */
void skip_because(const char *reason)
{
    printf("    skipped: %s\n", reason);
    skipped_count++;
    current++;
    run_the_rest();
}

void _fail(const char *file, int line)
{
    printf("%s:%d: FAILED\n", file, line);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
#define PROGRAM(name, function)                                                                    \
    program_being_listed = name;                                                                   \
    if (argc < 2 || strcmp(argv[1], name) == 0)                                                    \
        function();
#include "programs.h"
    run_the_rest();
}
