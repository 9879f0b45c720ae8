#include "trial.h"

#include "bundle.h"
#include "io/path.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_LIVE_BYTES = 256 << 20, SIZE_NOTE_BYTES = 16 };

static trial *current;
static sinew_bytes written;

void trial_abort(const trial *t, const char *fault, const char *call)
{
    fprintf(stderr, "%s: %s\nThe latest error: %s\n", fault, call, sinew_context_error(t->context));
    abort();
}

static void *allocate(void *user, size_t bytes)
{
    trial *t = user;
    const bool is_allowed = !t->context || !t->may_allocate || t->may_allocate(t->user);
    char *block = is_allowed && bytes < MAX_LIVE_BYTES - t->live_bytes
                      ? malloc(SIZE_NOTE_BYTES + bytes)
                      : NULL;
    t->starved |= !block;
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    t->live_bytes += bytes;
    return block + SIZE_NOTE_BYTES;
}

static void release(void *user, void *memory)
{
    char *block = (char *)memory - SIZE_NOTE_BYTES;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    ((trial *)user)->live_bytes -= bytes;
    free(block);
}

static bool open_file(void *user, const char *path, sinew_bytes *contents)
{
    const trial *t = user;
    *contents = t->file;
    return strcmp(path, TRIAL_FOLDER "/bake.json") == 0 ||
           bundle_find(t->input, sinew_path_name(path), contents);
}

static void check_line(const trial *t, const char *line)
{
    for (const char *c = line; *c; c++)
        if ((unsigned char)*c < ' ')
            trial_abort(t, "a message has a control character", line);
}

static void hear_warning(void *user, const char *message)
{
    check_line(user, message);
}

void *trial_scratch(trial *t, size_t count, size_t size)
{
    void *memory = sinew_arena_new(&t->scratch, count, size);
    if (!memory)
        trial_abort(t, "the harness has no memory", sinew_context_error(t->scratch.context));
    return memory;
}

void trial_begin(trial *t)
{
    sinew_context_options options = sinew_context_defaults();
    options.allocator = (sinew_allocator){allocate, release, t};
    options.files = (sinew_files){open_file, NULL, t};
    options.warn = hear_warning;
    options.user = t;
    options.simd = t->input.size % 2 ? SINEW_SIMD_BEST : SINEW_SIMD_NONE;
    options.max_bytes = 16 << 20;
    options.max_vertices = options.max_keys = 1 << 16;
    options.max_joints = 1 << 12;

    current = t;
    t->context = NULL;
    t->context = sinew_context_create(&options);
    t->scratch = (sinew_arena){.context = sinew_context_create(NULL)};
    const sinew_bytes first = bundle_first(t->input);
    uint8_t *copy = malloc(first.size + !first.size);
    if (!t->context || !t->scratch.context || !copy)
        abort();
    t->file = (sinew_bytes){memcpy(copy, first.data, first.size), first.size};
}

void trial_end(trial *t)
{
    if (t->starved)
        trial_abort(t, "an allocation failed", "in a call that is not CHECKED");
    free((void *)t->file.data);
    sinew_arena_release(&t->scratch);
    sinew_context_destroy(t->scratch.context);
    sinew_context_destroy(t->context);
    current = NULL;
    if (t->live_bytes > 0) {
        fprintf(stderr, "%zu bytes were not released\n", t->live_bytes);
        abort();
    }
}

void trial_note(trial *t, bool succeeded, const char *call)
{
    const sinew_status status = sinew_context_status(t->context);
    if (t->starved && (succeeded || status != SINEW_ERROR_MEMORY))
        trial_abort(t, "a failed allocation was not reported", call);
    if (!succeeded && (status == SINEW_OK || !*sinew_context_error(t->context)))
        trial_abort(t, "a failure has no reason", call);
    check_line(t, sinew_context_error(t->context));
    t->starved = false;
    if (succeeded) /* so that no later failure lives on an earlier one's reason */
        sinew_set_error(t->context, SINEW_OK, "%s", "");
}

void trial_demand_excuse(const trial *t, const char *call)
{
    const sinew_status status = sinew_context_status(t->context);
    if (status != SINEW_ERROR_MEMORY && status != SINEW_ERROR_LIMIT)
        trial_abort(t, "this must not fail", call);
}

/* The linker puts this in the place of sinew_write_file. */
bool keep_written(sinew_context *context, const char *path, const sinew_bytes *pieces,
                  size_t piece_count) __asm__("__wrap_sinew_write_file");

bool keep_written(sinew_context *context, const char *path, const sinew_bytes *pieces,
                  size_t piece_count)
{
    (void)context, (void)path;
    size_t size = 0;
    for (size_t i = 0; i < piece_count; i++)
        size += pieces[i].size;
    uint8_t *at = trial_scratch(current, size / 64 + 1, 64);
    written = (sinew_bytes){at, size};
    for (size_t i = 0; i < piece_count; at += pieces[i++].size)
        if (pieces[i].size > 0)
            memcpy(at, pieces[i].data, pieces[i].size);
    return true;
}

sinew_bytes trial_written(void)
{
    return written;
}
