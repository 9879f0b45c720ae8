/* An input is a file, and then each file that it names: BUNDLE_MARK, a base name, a line break and
 * the contents. Nothing in that is a length, so a fuzzer may insert and delete anywhere. */
#ifndef SINEW_FUZZ_BUNDLE_H
#define SINEW_FUZZ_BUNDLE_H

#include <sinew/base.h>

#define BUNDLE_MARK "\n--file:"
#define BUNDLE_GLB_CHUNK "BIN" /* the name of the binary chunk of a GLB that was taken apart */

sinew_bytes bundle_first(sinew_bytes bundle);
bool bundle_find(sinew_bytes bundle, const char *name, sinew_bytes *contents);

#endif
