#include "flag_names.h"

#include "common/builder.h"

#include <string.h>

static const struct {
    const char *field, *flag;
} names[] = {
    {"`clips`", "--clip"},          {"`format`", "--format"},     {"`locals`", "--locals"},
    {"`max_error`", "--max-error"}, {"`max_side`", "--max-side"}, {"`mode`", "--mode"},
    {"`rate`", "--rate"},           {"`root`", "--root"},         {"`target`", "--target"},
    {"`texel`", "--precision"},
};

/* Adds the flag of the field that `text` starts with, or else one character. Returns the rest. */
static const char *add_start(builder *out, const char *text)
{
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strncmp(text, names[i].field, strlen(names[i].field)) == 0) {
            builder_add(out, "%s", names[i].flag);
            return text + strlen(names[i].field);
        }
    }
    builder_add(out, "%c", *text);
    return text + 1;
}

char *with_flag_names(const char *message)
{
    builder out = {0};
    for (const char *quote; (quote = strchr(message, '`')); message = add_start(&out, quote))
        builder_add(&out, "%.*s", (int)(quote - message), message);
    builder_add(&out, "%s", message);
    return out.text;
}
