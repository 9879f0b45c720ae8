/* A test's context and files. */
#include "support/bed.h"

#include "io/read.h"
#include "io/write.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *allocate_counted(void *user, size_t bytes)
{
    test_bed *bed = user;
    void *memory = ++bed->allocations == bed->failing_allocation ? NULL : malloc(bytes);
    bed->live_blocks += memory != NULL;
    return memory;
}

static void release_counted(void *user, void *memory)
{
    ((test_bed *)user)->live_blocks--;
    free(memory);
}

static void keep_warning(void *user, const char *message)
{
    test_bed *bed = user;
    size_t length = strlen(bed->warnings);
    snprintf(bed->warnings + length, sizeof bed->warnings - length, "%s\n", message);
}

sinew_context_options bed_options(test_bed *bed)
{
    sinew_context_options options = sinew_context_defaults();
    options.allocator = (sinew_allocator){allocate_counted, release_counted, bed};
    options.warn = keep_warning;
    options.user = bed;
    return options;
}

int bed_open(void **state)
{
    static test_bed bed;
    static sinew_arena arena;
    arena = (sinew_arena){.context = sinew_context_create(NULL)};
    bed = (test_bed){.arena = &arena};
    sinew_context_options options = bed_options(&bed);
    bed.context = sinew_context_create(&options);
    *state = &bed;
    return arena.context && bed.context && bed_make_folder(&bed) ? 0 : -1;
}

int bed_close(void **state)
{
    test_bed *bed = *state;
    bed_remove_folder(bed);
    sinew_context_destroy(bed->context);
    sinew_arena_release(bed->arena);
    sinew_context_destroy(bed->arena->context);
    if (bed->live_blocks != 0)
        print_error("%ld blocks were not released\n", bed->live_blocks);
    return bed->live_blocks == 0 ? 0 : -1;
}

const char *bed_path(test_bed *bed, const char *name)
{
    return sinew_arena_format(bed->arena, "%s/%s", bed->folder, name);
}

const char *bed_write(test_bed *bed, const char *name, const void *data, size_t size)
{
    const char *path = bed_path(bed, name);
    if (!sinew_write_file(bed->arena->context, path, &(sinew_bytes){data, size}, 1))
        fail_msg("%s", sinew_context_error(bed->arena->context));
    return path;
}

const char *bed_write_text(test_bed *bed, const char *name, const char *text)
{
    return bed_write(bed, name, text, strlen(text));
}

sinew_bytes bed_read(test_bed *bed, const char *path)
{
    sinew_bytes contents = {0};
    if (!sinew_read_file(bed->arena, path, &contents))
        fail_msg("%s: %s", path, sinew_context_error(bed->arena->context));
    contents.data =
        (uint8_t *)sinew_arena_text(bed->arena, (const char *)contents.data, contents.size);
    return contents;
}

bool bed_exists(test_bed *bed, const char *name)
{
    return access(bed_path(bed, name), F_OK) == 0;
}
