#include "base/context.h"

#include "base/cpu.h"

#include <stdlib.h>

static void *allocate_from_libc(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void release_to_libc(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static void run_in_turn(void *user, sinew_job *job, void *data, uint32_t count)
{
    (void)user;
    for (uint32_t index = 0; index < count; index++)
        job(data, index, 0);
}

sinew_context *sinew_context_create(const sinew_context_options *options)
{
    sinew_context_options own = sinew_context_defaults();
    sinew_adopt(&own, options);
    if (!own.allocator.allocate || !own.allocator.release)
        own.allocator = (sinew_allocator){allocate_from_libc, release_to_libc, NULL};
    if (!own.workers.run || own.workers.worker_count == 0)
        own.workers = (sinew_workers){run_in_turn, 1, NULL};
    own.simd = sinew_cpu_choose(own.simd);

    sinew_context *context = own.allocator.allocate(own.allocator.user, sizeof *context);
    if (context)
        *context = (sinew_context){.options = own};
    return context;
}

void sinew_context_destroy(sinew_context *context)
{
    if (context)
        context->options.allocator.release(context->options.allocator.user, context);
}

sinew_simd sinew_context_simd(const sinew_context *context)
{
    return context->options.simd;
}

void sinew_parallel_for(sinew_context *context, sinew_job *job, void *data, uint32_t count)
{
    const sinew_workers *workers = &context->options.workers;
    if (count > 1)
        workers->run(workers->user, job, data, count);
    else
        run_in_turn(NULL, job, data, count);
}
