#include "formats/source.h"

#include "base/crc32.h"
#include "io/bytes.h"
#include "io/path.h"
#include "io/read.h"

bool sinew_source_run(sinew_source source, bool (*read)(const sinew_source *source))
{
    sinew_context *context = source.context;
    sinew_meter meter = {source.bytes.size};
    sinew_table credited = {0};
    source.credited = &credited;
    context->meter = &meter;
    const bool ok = read(&source);
    context->meter = NULL;
    return ok;
}

bool sinew_source_credit(const sinew_source *source, sinew_bytes data, uint32_t times)
{
    enum { SAMPLE_BYTES = 4096 };
    const uint64_t mark[] = {data.size, sinew_crc32(data.data, SINEW_MIN(data.size, SAMPLE_BYTES)),
                             times};
    if (!source->credited || sinew_table_find(source->credited, mark, sizeof mark) != SINEW_NONE)
        return true;
    source->context->meter->earned += (uint64_t)data.size * times;
    return sinew_table_intern(source->scratch, source->credited, mark, sizeof mark, 0) !=
           SINEW_NONE;
}

bool sinew_source_read_linked(const sinew_source *source, const char *name, sinew_bytes *contents)
{
    /* Its memory is counted afterwards, when it has added to the allowance. */
    sinew_context *context = source->context;
    sinew_meter *meter = context->meter;
    context->meter = NULL;
    const bool ok = sinew_read_linked_file(source->scratch, source->path, name,
                                           source->options->root, contents);
    context->meter = meter;
    return ok && sinew_source_credit(source, *contents, 1) && sinew_spend(context, contents->size);
}

bool sinew_source_add_linked_image(const sinew_source *source, const char *name, const char *title,
                                   uint32_t *image)
{
    sinew_context *context = source->context;
    sinew_image added = sinew_image_defaults();
    *image = SINEW_NONE;
    if (!sinew_source_read_linked(source, name, &added.file)) {
        if (context->status != SINEW_ERROR_FILE)
            return false;
        sinew_warn(context, "an image is left out: %s", context->error);
        return true;
    }
    if (added.file.size == 0) {
        sinew_warn(context, "an image is left out: \"%s\" is empty", name);
        return true;
    }
    added.name = title ? title : sinew_path_stem(source->scratch, name);
    if (added.name)
        *image = sinew_scene_add_image(source->scene, &added);
    return *image != SINEW_NONE;
}

bool sinew_check_block(const sinew_source *source, const char *what, uint32_t at, uint32_t count,
                       uint64_t size)
{
    return count == 0 || bytes_hold(source->bytes, at, count, size) ||
           sinew_fail(source->context, "byte %u: the %s (%u) do not fit in the file's %zu bytes",
                      at, what, count, source->bytes.size);
}

void sinew_warn_count(sinew_context *context, uint64_t count, const char *one, const char *many)
{
    if (count > 0)
        sinew_warn(context, "%llu %s", (unsigned long long)count, count == 1 ? one : many);
}
