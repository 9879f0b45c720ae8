#include "io/exr.h"

#include "io/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <openexr.h>
#include <stdio.h>
#include <unistd.h>

static const char *const channel_names[] = {"R", "G", "B", "A"};

static bool refuse(exr_picture *picture, const char *why)
{
    if (!*picture->why)
        snprintf(picture->why, sizeof picture->why, "%s", why);
    return false;
}

/* The library would print its complaints, each of which also comes back as a result code. */
static void keep_quiet(exr_const_context_t context, exr_result_t code, const char *message)
{
    (void)context, (void)code, (void)message;
}

static bool succeeded(exr_picture *picture, exr_result_t result)
{
    return result == EXR_ERR_SUCCESS || refuse(picture, exr_get_default_error_message(result));
}

static exr_pixel_type_t pixel_type(const exr_picture *picture)
{
    return picture->texel == SINEW_TEXEL_HALF ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT;
}

/* Points a chunk's channels, which the file keeps by name, at the picture's rows from `y`. Returns
 * a bit for each of R, G, B and A that it has. */
static unsigned aim_channels(const exr_picture *picture, int y, exr_coding_channel_info_t *channels,
                             int count)
{
    size_t component_bytes = picture->texel / 4,
           row_bytes = (size_t)picture->width * picture->texel;
    unsigned found = 0;
    for (exr_coding_channel_info_t *channel = channels; channel < channels + count; channel++) {
        channel->decode_to_ptr = NULL;
        for (size_t i = 0; i < 4; i++) {
            if (strcmp(channel->channel_name, channel_names[i]) != 0 || channel->x_samples != 1 ||
                channel->y_samples != 1)
                continue;
            channel->decode_to_ptr = picture->texels + (size_t)y * row_bytes + i * component_bytes;
            channel->user_data_type = (uint16_t)pixel_type(picture);
            channel->user_bytes_per_element = (int16_t)component_bytes;
            channel->user_pixel_stride = (int32_t)picture->texel;
            channel->user_line_stride = (int32_t)row_bytes;
            found |= 1U << i;
        }
    }
    return found;
}

static bool write_header(exr_picture *p, exr_context_t file)
{
    int part;
    bool ok =
        succeeded(p, exr_add_part(file, NULL, EXR_STORAGE_SCANLINE, &part)) &&
        succeeded(p, exr_initialize_required_attr_simple(
                         file, 0, (int32_t)p->width, (int32_t)p->height, EXR_COMPRESSION_ZIP)) &&
        /* The low bits of such data are noise, on which a slower level gains little. */
        succeeded(p, exr_set_zip_compression_level(file, 0, 1));
    for (size_t i = 0; ok && i < 4; i++)
        ok = succeeded(p, exr_add_channel(file, 0, channel_names[i], pixel_type(p),
                                          EXR_PERCEPTUALLY_LINEAR, 1, 1));
    return ok && succeeded(p, exr_write_header(file));
}

static bool write_chunks(exr_picture *p, exr_context_t file)
{
    exr_encode_pipeline_t encoder = {0};
    exr_chunk_info_t chunk = {0};
    bool ok = true;
    for (int y = 0; ok && y < (int)p->height; y += chunk.height) {
        ok = succeeded(p, exr_write_scanline_chunk_info(file, 0, y, &chunk)) &&
             succeeded(p, (y == 0 ? exr_encoding_initialize : exr_encoding_update)(file, 0, &chunk,
                                                                                   &encoder)) &&
             aim_channels(p, y, encoder.channels, encoder.channel_count) &&
             succeeded(p, exr_encoding_choose_default_routines(file, 0, &encoder)) &&
             succeeded(p, exr_encoding_run(file, 0, &encoder));
    }
    exr_encoding_destroy(file, &encoder);
    return ok;
}

/* The library would write the file itself, but not say why it could not. */
typedef struct output {
    exr_picture *picture;
    int file;
} output;

static bool refuse_by_errno(exr_picture *picture)
{
    char words[sizeof picture->why] = "";
    strerror_r(errno, words, sizeof words);
    return refuse(picture, words);
}

static int64_t write_bytes(exr_const_context_t context, void *user, const void *buffer,
                           uint64_t size, uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    const output *out = user;
    for (uint64_t done = 0; done < size;) {
        ssize_t written =
            pwrite(out->file, (const char *)buffer + done, size - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR) {
            refuse_by_errno(out->picture);
            return -1;
        }
        done += written > 0 ? (uint64_t)written : 0;
    }
    return (int64_t)size;
}

static bool encode(output *out)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    exr_context_t file = NULL;
    setup.error_handler_fn = keep_quiet;
    setup.user_data = out;
    setup.write_fn = write_bytes;
    if (!succeeded(out->picture,
                   exr_start_write(&file, "texture", EXR_WRITE_FILE_DIRECTLY, &setup)))
        return false;
    bool ok = write_header(out->picture, file) && write_chunks(out->picture, file);
    return succeeded(out->picture, exr_finish(&file)) && ok;
}

bool sinew_exr_write(exr_picture *picture, const char *path)
{
    output out = {picture, open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    if (out.file < 0)
        return refuse_by_errno(picture);
    bool ok = encode(&out);
    return (close(out.file) == 0 || refuse_by_errno(picture)) && ok;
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

static bool read_chunks(exr_picture *p, exr_context_t file)
{
    exr_attr_box2i_t window;
    if (!succeeded(p, exr_get_data_window(file, 0, &window)))
        return false;
    if (window.min.x != 0 || window.min.y != 0 || window.max.x != (int)p->width - 1 ||
        window.max.y != (int)p->height - 1)
        return refuse(p, "it does not have the stated width and height");

    exr_decode_pipeline_t decoder = {0};
    exr_chunk_info_t chunk = {0};
    bool ok = true;
    for (int y = 0; ok && y < (int)p->height; y += chunk.height) {
        ok = succeeded(p, exr_read_scanline_chunk_info(file, 0, y, &chunk)) &&
             succeeded(p, (y == 0 ? exr_decoding_initialize : exr_decoding_update)(file, 0, &chunk,
                                                                                   &decoder)) &&
             ((aim_channels(p, y, decoder.channels, decoder.channel_count) & 7) == 7 ||
              refuse(p, "it lacks one of the channels R, G and B")) &&
             succeeded(p, exr_decoding_choose_default_routines(file, 0, &decoder)) &&
             succeeded(p, exr_decoding_run(file, 0, &decoder));
    }
    exr_decoding_destroy(file, &decoder);
    return ok;
}

bool sinew_exr_decode(exr_picture *picture, sinew_bytes file)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    exr_context_t context = NULL;
    setup.error_handler_fn = keep_quiet;
    setup.user_data = &file;
    setup.read_fn = read_bytes;
    setup.size_fn = file_size;
    if (!succeeded(picture, exr_start_read(&context, "texture", &setup)))
        return false;
    bool ok = read_chunks(picture, context);
    exr_finish(&context);
    return ok;
}
