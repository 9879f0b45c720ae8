/* libFuzzer's way in. The environment's SINEW_FUZZ_TARGET names the target. */
#include "harness/rework.h"
#include "harness/targets.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static const fuzz_target *target;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    const char *name = getenv("SINEW_FUZZ_TARGET");
    target = name ? find_target(name) : NULL;
    if (target)
        return 0;
    for (size_t i = 0; target_at(i); i++)
        puts(target_at(i)->name);
    fputs("Set SINEW_FUZZ_TARGET to one of these.\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Most of the time should go to the parser. */
    const uint32_t job = (uint32_t)(size % (5 * REWORK_JOBS));
    run_target(target, &(trial){{data, size}, job <= REWORK_JOBS ? job : 0});
    return 0;
}

static bool is_in_number(uint8_t c)
{
    return (c >= '0' && c <= '9') || c == '.' || c == '-';
}

/* Half the time, a number in text becomes one that parsers get wrong. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const char *const numbers[] = {"0",
                                          "1",
                                          "2",
                                          "3",
                                          "4",
                                          "5",
                                          "7",
                                          "-1",
                                          "0.5",
                                          "255",
                                          "256",
                                          "65535",
                                          "65536",
                                          "2147483647",
                                          "1e-45",
                                          "1e-20",
                                          "1e-7",
                                          "1e7",
                                          "1e20",
                                          "2147483648",
                                          "4294967295",
                                          "4294967296",
                                          "3e38",
                                          "-3e38",
                                          "1e300",
                                          "-0.0",
                                          "-2147483649",
                                          "9223372036854775807",
                                          "-9223372036854775808"};
    const char *number = numbers[seed / 2 % SINEW_COUNT(numbers)];
    const size_t length = strlen(number);
    size_t start = size > 0 && seed % 2 ? seed / 64 % size : size;
    while (start < size && !is_in_number(data[start]))
        start++;
    if (start == size || size + length > max_size)
        return LLVMFuzzerMutate(data, size, max_size);

    size_t end = start;
    while (start > 0 && is_in_number(data[start - 1]))
        start--;
    while (end < size && is_in_number(data[end]))
        end++;
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)number[i];
    return size - (end - start) + length;
}
