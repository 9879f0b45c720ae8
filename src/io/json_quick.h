/* A quicker way to the document that jansson's parser would give, through simdjson. */
#ifndef SINEW_IO_JSON_QUICK_H
#define SINEW_IO_JSON_QUICK_H

#include <jansson.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every number becomes a real. NULL for a text that is wrong or only unusual, and for want of
 * memory: jansson's parser then decides, and says why. */
json_t *sinew_json_parse_quickly(const void *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
