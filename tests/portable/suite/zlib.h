/* The CRC-32 of RFC 1952, for targets that have no zlib. */
#ifndef SINEW_TESTS_SUITE_ZLIB_H
#define SINEW_TESTS_SUITE_ZLIB_H

#include <stdint.h>

typedef unsigned uInt;

static inline uint32_t crc32(uint32_t crc, const uint8_t *bytes, uInt size)
{
    static uint32_t of_byte[256];
    for (uint32_t byte = 1; !of_byte[255]; byte++) {
        of_byte[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            of_byte[byte] = of_byte[byte] >> 1 ^ (of_byte[byte] & 1 ? 0xEDB88320 : 0);
    }
    crc = ~crc;
    for (uInt i = 0; i < size; i++)
        crc = crc >> 8 ^ of_byte[(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}

#endif
