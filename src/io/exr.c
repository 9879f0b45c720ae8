#include "io/bytes.h"
#include "io/texels.h"
#include "io/write.h"

#include <openexr.h>

static const char *const channel_names[] = {"R", "G", "B", "A"};

enum { CHUNK_ROWS = 16 }; /* of ZIP */

/* The library would print its complaints, each of which also comes back as a result code. */
static void keep_quiet(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code, (void)message;
}

static bool succeeded(sinew_context *context, exr_result_t result)
{
    return result == EXR_ERR_SUCCESS ||
           sinew_fail(context, "%s", exr_get_default_error_message(result));
}

static exr_pixel_type_t pixel_type(const texel_image *image)
{
    return image->texel == SINEW_TEXEL_HALF ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
}

/* Points a chunk's channels, which the file keeps by name, at the image's rows from `y`. Returns
 * whether it has all four. */
static bool aim_channels(const texel_image *image, int y, exr_coding_channel_info_t *channels,
                         int count)
{
    size_t texel_bytes = sinew_texel_bytes(image->texel), row_bytes = image_row_bytes(image);
    unsigned found = 0;
    for (exr_coding_channel_info_t *channel = channels; channel < channels + count; channel++) {
        channel->decode_to_ptr = NULL;
        for (size_t i = 0; i < 4; i++) {
            if (strcmp(channel->channel_name, channel_names[i]) != 0 || channel->x_samples != 1 ||
                channel->y_samples != 1)
                continue;
            channel->decode_to_ptr = image->texels + (size_t)y * row_bytes + i * texel_bytes / 4;
            channel->user_data_type = (uint16_t)pixel_type(image);
            channel->user_bytes_per_element = (int16_t)(texel_bytes / 4);
            channel->user_pixel_stride = (int32_t)texel_bytes;
            channel->user_line_stride = (int32_t)row_bytes;
            found |= 1U << i;
        }
    }
    return found == 15;
}

/* Chunks are compressed a few at a time, and then written in order. */
typedef struct chunk_encoder {
    exr_encode_pipeline_t pipeline;
    exr_context_t file;
    exr_result_t result;
    sinew_bytes compressed;
} chunk_encoder;

static exr_result_t keep_chunk(exr_encode_pipeline_t *pipeline)
{
    ((chunk_encoder *)pipeline)->compressed =
        (sinew_bytes){pipeline->compressed_buffer, pipeline->compressed_bytes};
    return EXR_ERR_SUCCESS;
}

static void encode_chunk(void *encoders, uint32_t index, uint32_t worker)
{
    chunk_encoder *e = (chunk_encoder *)encoders + index;
    e->pipeline.yield_until_ready_fn = NULL;
    e->pipeline.write_fn = keep_chunk;
    e->result = exr_encoding_run(e->file, 0, &e->pipeline);
    (void)worker;
}

static bool aim_encoder(sinew_context *context, const texel_image *image, int y, chunk_encoder *e)
{
    exr_chunk_info_t chunk;
    return succeeded(context, exr_write_scanline_chunk_info(e->file, 0, y, &chunk)) &&
           succeeded(context, (e->pipeline.channels
                                   ? exr_encoding_update
                                   : exr_encoding_initialize)(e->file, 0, &chunk, &e->pipeline)) &&
           aim_channels(image, y, e->pipeline.channels, e->pipeline.channel_count) &&
           succeeded(context, exr_encoding_choose_default_routines(e->file, 0, &e->pipeline));
}

static bool write_chunks(sinew_context *context, const texel_image *image, exr_context_t file)
{
    const uint32_t most = 4 * sinew_worker_count(context);
    chunk_encoder *encoders = sinew_allocate(context, most, sizeof *encoders);
    bool ok = encoders != NULL;
    for (uint32_t i = 0; ok && i < most; i++)
        encoders[i] = (chunk_encoder){.file = file};
    for (uint32_t y = 0; ok && y < image->height; y += most * CHUNK_ROWS) {
        uint32_t count = SINEW_MIN(most, (image->height - y - 1) / CHUNK_ROWS + 1);
        for (uint32_t i = 0; ok && i < count; i++)
            ok = aim_encoder(context, image, (int)(y + i * CHUNK_ROWS), &encoders[i]);
        if (ok)
            sinew_parallel_for(context, encode_chunk, encoders, count);
        for (const chunk_encoder *e = encoders; ok && e < encoders + count; e++)
            ok = succeeded(context, e->result) &&
                 succeeded(context,
                           exr_write_scanline_chunk(file, 0, e->pipeline.chunk.start_y,
                                                    e->compressed.data, e->compressed.size));
        ok = ok && sinew_progress(context, "compressing", (float)y / (float)image->height);
    }
    for (uint32_t i = 0; encoders && i < most; i++)
        exr_encoding_destroy(file, &encoders[i].pipeline);
    sinew_release(encoders);
    return ok;
}

static bool write_header(sinew_context *context, const texel_image *image, exr_context_t file)
{
    int part;
    bool ok = succeeded(context, exr_add_part(file, NULL, EXR_STORAGE_SCANLINE, &part)) &&
              succeeded(context, exr_initialize_required_attr_simple(file, 0, (int32_t)image->width,
                                                                     (int32_t)image->height,
                                                                     EXR_COMPRESSION_ZIP)) &&
              /* The low bits of such data are noise, on which a slower level gains little. */
              succeeded(context, exr_set_zip_compression_level(file, 0, 1));
    for (size_t i = 0; ok && i < 4; i++)
        ok = succeeded(context, exr_add_channel(file, 0, channel_names[i], pixel_type(image),
                                                EXR_PERCEPTUALLY_LINEAR, 1, 1));
    return ok && succeeded(context, exr_write_header(file));
}

/* Room for a file in which no chunk shrinks. What is not used is never touched. */
typedef struct output {
    uint8_t *data;
    size_t size, capacity;
} output;

static int64_t write_bytes(exr_const_context_t context, void *user, const void *buffer,
                           uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    output *out = user;
    if (offset + size > out->capacity)
        return -1;
    memcpy(out->data + offset, buffer, size);
    out->size = SINEW_MAX(out->size, offset + size);
    return (int64_t)size;
}

static bool encode(sinew_context *context, const texel_image *image, output *out)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    exr_context_t file = NULL;
    setup.error_handler_fn = keep_quiet;
    setup.user_data = out;
    setup.write_fn = write_bytes;
    if (!succeeded(context, exr_start_write(&file, "texture", EXR_WRITE_FILE_DIRECTLY, &setup)))
        return false;
    bool ok = write_header(context, image, file) && write_chunks(context, image, file);
    exr_result_t finished = exr_finish(&file);
    return ok && succeeded(context, finished);
}

bool sinew_exr_write(sinew_context *context, const texel_image *image, const char *path)
{
    const size_t header_bytes = 1024;
    output out = {.capacity = header_bytes + image_bytes(image).size + image->height};
    out.data = sinew_allocate(context, out.capacity, 1);
    bool ok = ((out.data && encode(context, image, &out)) || sinew_blame(context, "%s", path)) &&
              sinew_write_file(context, path, &(sinew_bytes){out.data, out.size}, 1);
    sinew_release(out.data);
    return ok;
}

static int64_t file_size(exr_const_context_t context, void *file)
{
    (void)context;
    return (int64_t)((const sinew_bytes *)file)->size;
}

static int64_t read_bytes(exr_const_context_t context, void *user, void *buffer, uint64_t size,
                          uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    const sinew_bytes *file = user;
    if (offset >= file->size)
        return 0;
    size = bytes_hold(*file, offset, size, 1) ? size : file->size - offset;
    memcpy(buffer, file->data + offset, size);
    return (int64_t)size;
}

/* Each job takes every `job_count`th chunk. */
typedef struct decoding {
    const texel_image *image;
    exr_context_t file;
    int32_t chunk_rows;
    uint32_t job_count;
    exr_result_t *results;
} decoding;

static void decode_chunks(void *data, uint32_t index, uint32_t worker)
{
    const decoding *d = data;
    exr_decode_pipeline_t pipeline = {0};
    exr_result_t result = EXR_ERR_SUCCESS;
    for (int64_t y = (int64_t)index * d->chunk_rows; !result && y < d->image->height;
         y += (int64_t)d->job_count * d->chunk_rows) {
        exr_chunk_info_t chunk;
        result = exr_read_scanline_chunk_info(d->file, 0, (int)y, &chunk);
        if (!result)
            result = (pipeline.channels ? exr_decoding_update
                                        : exr_decoding_initialize)(d->file, 0, &chunk, &pipeline);
        if (!result && !aim_channels(d->image, (int)y, pipeline.channels, pipeline.channel_count))
            result = EXR_ERR_MISSING_REQ_ATTR;
        if (!result)
            result = exr_decoding_choose_default_routines(d->file, 0, &pipeline);
        if (!result)
            result = exr_decoding_run(d->file, 0, &pipeline);
    }
    exr_decoding_destroy(d->file, &pipeline);
    d->results[index] = result;
    (void)worker;
}

static bool read_chunks(sinew_context *context, const texel_image *image, exr_context_t file)
{
    decoding d = {image, file, .job_count = sinew_worker_count(context)};
    exr_attr_box2i_t window;
    exr_chunk_info_t first; /* asking for it reads the table of chunks, which the jobs share */
    if (!succeeded(context, exr_get_data_window(file, 0, &window)))
        return false;
    if (window.min.x != 0 || window.min.y != 0 || window.max.x != (int)image->width - 1 ||
        window.max.y != (int)image->height - 1)
        return sinew_fail(context, "it does not have the stated width and height");
    if (!succeeded(context, exr_get_scanlines_per_chunk(file, 0, &d.chunk_rows)) ||
        !succeeded(context, exr_read_scanline_chunk_info(file, 0, 0, &first)))
        return false;
    d.results = sinew_allocate(context, d.job_count, sizeof *d.results);
    bool ok = d.results != NULL;
    if (ok)
        sinew_parallel_for(context, decode_chunks, &d, d.job_count);
    for (uint32_t i = 0; ok && i < d.job_count; i++)
        ok = d.results[i] == EXR_ERR_MISSING_REQ_ATTR
                 ? sinew_fail(context, "it lacks one of the channels R, G, B and A")
                 : succeeded(context, d.results[i]);
    sinew_release(d.results);
    return ok;
}

bool sinew_exr_decode(sinew_context *context, sinew_bytes file, const texel_image *image)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    exr_context_t opened = NULL;
    setup.error_handler_fn = keep_quiet;
    setup.user_data = &file;
    setup.read_fn = read_bytes;
    setup.size_fn = file_size;
    if (!succeeded(context, exr_start_read(&opened, "texture", &setup)))
        return false;
    bool ok = read_chunks(context, image, opened);
    exr_finish(&opened);
    return ok;
}
