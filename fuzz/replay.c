/* sinew-replay [--damage] TARGET FILE...: runs inputs through a target, with no fuzzer.
 *
 * One that loads is run again for each job, with allocations failing in turn; and with --damage,
 * cut at many lengths and with single bytes altered. */
#include "base/crc32.h"
#include "base/table.h"
#include "harness/rework.h"
#include "harness/targets.h"
#include "io/read.h"

#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

enum { CUTS = 40, ALTERATIONS = 40, MAX_FRAMES = 10 };

typedef struct famine {
    sinew_arena *arena;
    sinew_table *seen; /* the call stacks that have been failed, over all inputs */
    SINEW_LIST(size_t) to_fail;
    size_t count, failing;
} famine;

/* Inputs share most of their allocations, so each is failed once for each way of reaching it. */
static bool note_allocation(void *user)
{
    famine *f = user;
    void *frames[MAX_FRAMES] = {0};
    backtrace(frames, MAX_FRAMES);
    const uint32_t fresh = (uint32_t)f->seen->count;
    if (sinew_table_intern(f->arena, f->seen, frames, sizeof frames, fresh) == fresh &&
        !SINEW_PUSH(f->arena, &f->to_fail, f->count))
        abort();
    f->count++;
    return true;
}

static bool refuse_one(void *user)
{
    famine *f = user;
    return f->count++ != f->failing;
}

static void starve(const fuzz_target *target, sinew_bytes input, uint32_t job, famine *f)
{
    run_target(target, &(trial){input, job, note_allocation, f});
    for (size_t i = 0; i < f->to_fail.count; i++) {
        f->count = 0;
        f->failing = f->to_fail.items[i];
        run_target(target, &(trial){input, job, refuse_one, f});
    }
}

static void cut_and_alter(const fuzz_target *target, sinew_bytes input)
{
    for (size_t i = 0; i < CUTS; i++)
        run_target(target, &(trial){{input.data, input.size * i / CUTS}});
    uint8_t *bytes = (uint8_t *)input.data;
    for (uint32_t i = 0, random = sinew_crc32(bytes, input.size); i < ALTERATIONS; i++) {
        random = random * 1664525 + 1013904223;
        uint8_t *at = bytes + (random >> 8) % input.size;
        const uint8_t was = *at;
        *at = (uint8_t)(was >= '0' && was <= '9' ? '0' + (random >> 20) % 10 : random >> 24);
        run_target(target, &(trial){input});
        *at = was;
    }
}

int main(int argc, char **argv)
{
    const bool damage = argc > 1 && strcmp(argv[1], "--damage") == 0;
    const int first_file = 2 + damage;
    const fuzz_target *target = argc > first_file ? find_target(argv[first_file - 1]) : NULL;
    if (!target) {
        fputs("Usage: sinew-replay [--damage] TARGET FILE...\n", stderr);
        return 2;
    }
    sinew_arena arena = {.context = sinew_context_create(NULL)};
    sinew_table seen = {0};
    int loaded = 0, done = first_file;
    for (sinew_bytes input; done < argc && sinew_read_file(&arena, argv[done], &input); done++) {
        fprintf(stderr, "%s\n", argv[done]);
        if (!run_target(target, &(trial){input}))
            continue;
        loaded++;
        for (uint32_t job = 1; job <= (target->takes_jobs ? REWORK_JOBS : 1); job++)
            starve(target, input, job, &(famine){&arena, &seen});
        if (damage)
            cut_and_alter(target, input);
    }
    if (done < argc)
        fprintf(stderr, "%s: %s\n", argv[done], sinew_context_error(arena.context));
    printf("%s: %d inputs, of which %d load; %zu allocations failed\n", target->name,
           done - first_file, loaded, seen.count);
    sinew_arena_release(&arena);
    sinew_context_destroy(arena.context);
    return done < argc || (damage && loaded == 0);
}
