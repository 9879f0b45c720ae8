#include "io/image_kind.h"

#include "io/bytes.h"

image_kind sinew_image_kind(sinew_bytes file)
{
    if (bytes_start_with(file, "\x89PNG"))
        return IMAGE_PNG;
    if (bytes_start_with(file, "\xFF\xD8\xFF"))
        return IMAGE_JPEG;
    if (bytes_start_with(file, "RIFF") && file.size >= 12 && memcmp(file.data + 8, "WEBP", 4) == 0)
        return IMAGE_WEBP;
    if (bytes_start_with(file, "\xABKTX 20"))
        return IMAGE_KTX2;
    if (bytes_start_with(file, "BM"))
        return IMAGE_BMP;
    /* PCX: a maker's byte, a version up to 5, and whether it is run-length coded. */
    if (file.size >= 128 && file.data[0] == 10 && file.data[1] <= 5 && file.data[2] <= 1)
        return IMAGE_PCX;
    return IMAGE_OTHER;
}
