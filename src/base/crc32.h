/* CRC-32, as in zlib and PNG. */
#ifndef SINEW_BASE_CRC32_H
#define SINEW_BASE_CRC32_H

#include <stddef.h>
#include <stdint.h>

uint32_t sinew_crc32(const uint8_t *bytes, size_t size);

#endif
