#include "bundle.h"

enum { MARK_BYTES = sizeof BUNDLE_MARK - 1 };

static sinew_bytes after(sinew_bytes bytes, size_t count)
{
    return (sinew_bytes){bytes.data + count, bytes.size - count};
}

sinew_bytes bundle_first(sinew_bytes bundle)
{
    const uint8_t *mark = memmem(bundle.data, bundle.size, BUNDLE_MARK, MARK_BYTES);
    return mark ? (sinew_bytes){bundle.data, (size_t)(mark - bundle.data)} : bundle;
}

bool bundle_find(sinew_bytes bundle, const char *name, sinew_bytes *contents)
{
    const size_t length = strlen(name);
    for (sinew_bytes file = bundle_first(bundle); file.size < bundle.size;) {
        bundle = after(bundle, file.size + MARK_BYTES);
        file = bundle_first(bundle);
        if (file.size > length && memcmp(file.data, name, length) == 0 &&
            file.data[length] == '\n') {
            *contents = after(file, length + 1);
            return true;
        }
    }
    return false;
}
